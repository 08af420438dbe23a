//! A table of characters, as authors keep it.

use schemars::JsonSchema;
use serde::Serialize;

use super::sheet::{self, BadCell, Field, HERO_WINS, MOST_CHARACTERS, Row, Sheet, fault, refuse_any};
use crate::duel::{Fighter, Player, Repertoire, Rules, Written};
use crate::{Error, Result, Side, text};

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Character {
    pub name: String,
    pub fighter: Fighter,
    /// Left out, he has the habit that the rules give a foe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<String>,
}

impl Character {
    /// One of the rules' named fighters, under his label.
    pub(crate) fn named(fighter: &Fighter) -> Self {
        let identity = fighter.identity.as_ref();
        let name = identity.map(|identity| identity.label.clone()).unwrap_or_default();
        Self { name, fighter: fighter.clone(), habit: identity.and_then(|identity| identity.habit.clone()) }
    }
}

/// A table of characters, read from CSV with the columns `name`, each attribute of some rules and, if wanted, `habit`
/// and `moves`.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    rules: Rules,
    characters: Vec<Character>,
    /// Kept so that a tuned copy has the author's other columns and unfinished rows.
    sheet: Sheet,
}

fn is_under(cell: &BadCell, field: Field) -> bool {
    cell.field.as_ref().is_some_and(|(own, _)| *own == field)
}

impl Roster {
    /// The largest roster file.
    pub const MOST_BYTES: usize = sheet::MOST_BYTES;

    /// Reads CSV as spreadsheets save it. An error names each bad cell by its row and column.
    pub fn parse(bytes: &[u8], rules: &Rules) -> Result<Self> {
        Self::excusing(&[Field::Target], bytes, rules)
    }

    /// The rules' own fighter for your seat, and after him their named fighters.
    pub fn of_rules(rules: &Rules) -> Result<Self> {
        let outline = rules.outline();
        let you = outline.you.as_ref().map(|you| match Character::named(&you.unrolled()) {
            named if named.name.is_empty() => Character { name: outline.wording.line("you", "").to_owned(), ..named },
            named => named,
        });
        let others = outline
            .fighters
            .iter()
            .map(Character::named)
            .filter(|other| you.as_ref().is_none_or(|you| you.name != other.name));
        let characters: Vec<_> = you.clone().into_iter().chain(others).collect();
        if characters.len() < 2 {
            return Err(Error::invalid("these rules name no fighters to compare")
                .suggest("give a roster, or add [fighters] to the rules"));
        }
        Self::parse(as_csv(rules, &characters).as_bytes(), rules)
    }

    /// [`Roster::parse`], for one who has yet to choose the rules that its habits belong to.
    pub(crate) fn parse_with_any_habits(bytes: &[u8], rules: &Rules) -> Result<Self> {
        Self::excusing(&[Field::Target, Field::Habit], bytes, rules)
    }

    /// Bad cells under the `excused` fields are no reason to refuse it.
    fn excusing(excused: &[Field], bytes: &[u8], rules: &Rules) -> Result<Self> {
        let mut sheet = Sheet::read(bytes, Some(rules))?;
        sheet.refusal.take().map_or(Ok(()), Err)?;
        refuse_any(sheet.bad_cells.iter().filter(|cell| !excused.iter().any(|&field| is_under(cell, field))))?;
        let characters: Vec<_> = sheet.rows.iter().filter_map(|row| row.character.clone()).collect();
        if characters.is_empty() {
            return Err(fault(format!("a roster has 1 to {MOST_CHARACTERS} characters, and this one has 0"))
                .suggest("give each a row, with his scores"));
        }
        Ok(Self { rules: rules.clone(), characters, sheet })
    }

    /// All that was skipped, guessed or ignored in reading the sheet. Show these to its author.
    pub fn notices(&self) -> &[String] {
        &self.sheet.notices
    }

    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// The character of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Character> {
        Ok(&self.characters[self.place_of(name)?])
    }

    /// A character of this name, or else a fighter such as `hp=30,potions=2`.
    pub(super) fn hero(&self, written: &Written) -> Result<Character> {
        let name = written.0.as_str().map_or_else(|| written.0.to_string(), |name| name.trim().to_owned());
        match (self.find(&name), self.rules.fighter_for(Side::You, written.clone())) {
            (Err(_), Ok(fighter)) => Ok(Character { name, fighter, habit: None }),
            (Err(_), Err(error)) if name.contains(['/', '=', '{']) => Err(error),
            (named, _) => named.cloned(),
        }
    }

    pub(crate) fn place_of(&self, name: &str) -> Result<usize> {
        let tidied = text::name(name).unwrap_or_default();
        self.characters.iter().position(|character| text::same_word(&character.name, &tidied)).ok_or_else(|| {
            fault(format!("the roster has no character named {}", text::quoted(name)))
                .suggest(text::suggestion(name, self.characters.iter().map(|character| character.name.as_str())))
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn habit_of<'a>(&'a self, character: &'a Character) -> &'a str {
        character.habit.as_deref().unwrap_or(self.rules.default_opponent())
    }

    /// What to say if the learner is among the habits.
    pub(super) fn about_the_learner(&self) -> Option<String> {
        let is_the_learner = |character| self.rules.is_the_learner(self.habit_of(character));
        self.characters.iter().any(is_the_learner).then(crate::odds::learner_notice)
    }

    pub(super) fn opponents(&self) -> Result<Vec<Player>> {
        self.characters.iter().map(|character| self.rules.stand_in(self.habit_of(character))).collect()
    }

    /// The chance in each character's `target` column, if he has one. An error names every bad target.
    pub(super) fn targets(&self) -> Result<Vec<Option<f64>>> {
        refuse_any(self.sheet.bad_cells.iter().filter(|cell| is_under(cell, Field::Target)))?;
        Ok(self.sheet.rows.iter().filter(|row| row.character.is_some()).map(|row| row.target).collect())
    }

    /// The characters as CSV, with nothing that a game does not use.
    pub(crate) fn publishable(&self) -> String {
        as_csv(&self.rules, &self.characters)
    }

    /// The sheet again, with `fighters` in place of the characters' own, and `chances` under `hero_wins`.
    pub(super) fn rewritten(&self, fighters: &[Fighter], chances: &[String]) -> String {
        let (columns, attributes) = (&self.sheet.columns, &self.rules.outline().attributes);
        let ours = columns.iter().position(|column| text::same_word(&column.heading, HERO_WINS));
        let with_ours = |mut cells: Vec<String>, cell: &str| {
            cells.resize(columns.len() + usize::from(ours.is_none()), String::new());
            cell.clone_into(&mut cells[ours.unwrap_or(columns.len())]);
            cells
        };
        let mut tuned = fighters.iter().zip(chances);
        let rewritten = |Row { cells, character, .. }: &Row| {
            let mut cells: Vec<_> = cells.iter().map(|cell| cell.text.clone()).collect();
            let Some((old, (new, chance))) = character.as_ref().and_then(|old| Some((old, tuned.next()?))) else {
                return cells;
            };
            for (cell, column) in cells.iter_mut().zip(columns) {
                let attribute = attributes.iter().position(|each| Some(&each.name) == column.field.as_ref());
                if let Some(changed) = attribute.filter(|&index| old.fighter.written(index) != new.written(index)) {
                    *cell = new.written(changed);
                }
            }
            with_ours(cells, chance)
        };
        let headings = with_ours(columns.iter().map(|column| column.heading.clone()).collect(), HERO_WINS);
        sheet::write_with(std::iter::once(headings).chain(self.sheet.rows.iter().map(rewritten)), self.sheet.delimiter)
    }
}

fn as_csv(rules: &Rules, characters: &[Character]) -> String {
    let (attributes, has_moves) =
        (&rules.outline().attributes, characters.iter().any(|each| each.fighter.repertoire.is_some()));
    let names = attributes.iter().map(|attribute| attribute.name.as_str());
    let headings = ["name"].into_iter().chain(names).chain(["habit"]).chain(has_moves.then_some(Repertoire::KEY));
    let row = |Character { name, fighter, habit }: &Character| {
        let scores = (0..attributes.len()).map(|attribute| fighter.written(attribute));
        let moves = has_moves.then(|| fighter.repertoire.as_ref().map(ToString::to_string).unwrap_or_default());
        [name.clone()].into_iter().chain(scores).chain([habit.clone().unwrap_or_default()]).chain(moves).collect()
    };
    sheet::write_with(std::iter::once(headings.map(str::to_owned).collect()).chain(characters.iter().map(row)), b',')
}
