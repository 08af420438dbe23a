//! Who beats whom in a roster.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Character, Roster};
use crate::duel::{Fighter, Habit, Player, Rules};
use crate::odds::{
    Accuracy, Chance, Effort, Meter, Method, Watch, accuracy_notices, escapes, limit_notice, turn_limit, wins,
};
use crate::{PerSide, Result, text};

/// The chance that each character of a row, played by you, beats each of a column, who plays by his habit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "BalanceTable")]
#[non_exhaustive]
pub struct Table {
    /// The whole roster, each with the habit that was used.
    pub characters: Vec<Character>,
    /// The names of those in your seat, and of those in the foe's.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// With the play that wins most: `best[row][column]`.
    pub best: Vec<Vec<f64>>,
    /// With random play: `random[row][column]`.
    pub random: Vec<Vec<f64>>,
    /// How much more than each cell of `best` its true chance may be.
    pub best_bounds: Vec<Vec<f64>>,
    /// The same for `random`.
    pub random_bounds: Vec<Vec<f64>>,
    /// Where the rules have an escape: how often you get away, if you value that as they do and play your best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escapes: Option<Vec<Vec<f64>>>,
    /// The same with random play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_escapes: Option<Vec<Vec<f64>>>,
    /// `estimate` if any cell is one.
    pub method: Method,
    /// If any cell of `best` is an estimate: the margin of each, which an exact one does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_margins: Option<Margins>,
    /// The same for `random`, `escapes` and `random_escapes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_margins: Option<Margins>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escape_margins: Option<Margins>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_escape_margins: Option<Margins>,
    /// The largest of any cell.
    pub error_bound: f64,
    pub notices: Vec<String>,
}

pub(super) type Margins = Vec<Vec<Option<f64>>>;

/// One figure for every cell of a table, with the words that go with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Its name in JSON and CSV.
    pub name: &'static str,
    pub title: &'static str,
    /// What each cell is, in a sentence that needs a full stop or a colon.
    pub meaning: &'static str,
    pub cells: Vec<Vec<Chance>>,
}

impl Table {
    /// Everyone against everyone. Where the rules give the two seats different moves, only the first character has yours.
    pub fn new(roster: &Roster, watch: Watch<'_>) -> Result<Self> {
        Self::of_heroes(roster, &[], watch)
    }

    /// The `heroes` against all the others. With none named, it is [`Table::new`].
    pub fn of_heroes(roster: &Roster, heroes: &[String], watch: Watch<'_>) -> Result<Self> {
        Self::with_accuracy(roster, heroes, Accuracy::default(), watch)
    }

    /// [`Table::of_heroes`], with a say in how each cell is answered.
    pub fn with_accuracy(roster: &Roster, heroes: &[String], accuracy: Accuracy, watch: Watch<'_>) -> Result<Self> {
        let (rules, characters, opponents) = (roster.rules(), roster.characters(), roster.opponents()?);
        let mut rows = heroes.iter().map(|name| roster.place_of(name)).collect::<Result<Vec<_>>>()?;
        let about_the_seats = (rows.is_empty() && characters.iter().any(|each| rules.outline().seats_differ_for(&each.fighter)) && characters.len() > 1).then(|| {
            rows.push(0);
            format!(
                "These rules give the two sides different moves, so only the first character, {}, has yours. Name other heroes to see theirs.",
                text::quoted(&characters[0].name)
            )
        });
        let everyone = || (0..characters.len()).collect::<Vec<_>>();
        let others: Vec<_> = everyone().into_iter().filter(|place| !rows.contains(place)).collect();
        let [rows, columns] = [rows, others].map(|places| if places.is_empty() { everyone() } else { places });

        let yours: Vec<_> = rows.iter().map(|&place| characters[place].fighter.clone()).collect();
        let foes: Vec<_> = columns.iter().map(|&place| (characters[place].fighter.clone(), opponents[place])).collect();
        let (tactics, may_escape) = ([Player::Best, Player::Habit(Habit::Random)], rules.outline().may_escape);
        let meter = Meter::asked(accuracy, watch)?;
        let part = || meter.part(if may_escape { 0.5 } else { 1.0 });
        let chances = wins(rules, &tactics, &yours, &foes, Effort::Show, &part())?;
        let escapes = may_escape.then(|| escapes(rules, &tactics, &yours, &foes, &part())).transpose()?;
        let [best_margins, random_margins] = [0, 1].map(|tactic| margins(&chances[tactic]));
        let [escape_margins, random_escape_margins] = [0, 1].map(|tactic| margins(&escapes.as_ref()?[tactic]));
        let is_estimated = [&best_margins, &random_margins, &escape_margins, &random_escape_margins]
            .iter()
            .any(|margins| margins.is_some());
        let [escapes, random_escapes] =
            [0, 1].map(|tactic| escapes.as_ref().map(|all| figures_and_bounds(&all[tactic]).0));
        let [(best, best_bounds), (random, random_bounds)] = [0, 1].map(|tactic| figures_and_bounds(&chances[tactic]));

        let all = || chances.iter().flatten().flatten().copied();
        let with_habit = |character: &Character| Character {
            habit: Some(roster.habit_of(character).to_owned()),
            ..character.clone()
        };
        let names = |places: &[usize]| places.iter().map(|&place| characters[place].name.clone()).collect();
        let about_the_cast = roster.notices().iter().cloned().chain(about_the_seats).chain(roster.about_the_learner());
        Ok(Self {
            characters: characters.iter().map(with_habit).collect(),
            rows: names(&rows),
            columns: names(&columns),
            best,
            random,
            best_bounds,
            random_bounds,
            escapes,
            random_escapes,
            method: if is_estimated { Method::Estimate } else { Method::Exact },
            best_margins,
            random_margins,
            escape_margins,
            random_escape_margins,
            error_bound: all().map(Chance::error_bound).fold(0.0, f64::max),
            notices: about_the_cast.chain(notices(rules, &yours, &foes, Player::Best, all())?).collect(),
        })
    }

    /// One cell of `best`, as far as it is known.
    pub fn best_chance(&self, row: usize, column: usize) -> Chance {
        Chance::of(self.best[row][column], self.best_bounds[row][column], margin(&self.best_margins, row, column))
    }

    /// One cell of `random`, as far as it is known.
    pub fn random_chance(&self, row: usize, column: usize) -> Chance {
        Chance::of(self.random[row][column], self.random_bounds[row][column], margin(&self.random_margins, row, column))
    }

    /// The place among `characters` of one of the `rows` or `columns`.
    pub fn place_of(&self, name: &str) -> usize {
        self.characters.iter().position(|character| character.name == name).unwrap_or_default()
    }

    /// All its figures, in the order in which to show them.
    pub fn panels(&self) -> Vec<Panel> {
        let panel = |name, title, meaning, cell: &dyn Fn(usize, usize) -> Chance| {
            let row = |row| (0..self.columns.len()).map(|column| cell(row, column)).collect();
            Panel { name, title, meaning, cells: (0..self.rows.len()).map(row).collect() }
        };
        let mut panels = vec![
            panel("best", "Best play", "With best play, the chance that each row beats each foe", &|row, column| {
                self.best_chance(row, column)
            }),
            panel(
                "random",
                "Random play",
                "With random play, the chance that each row beats each foe",
                &|row, column| self.random_chance(row, column),
            ),
        ];
        if let (Some(escapes), Some(random)) = (&self.escapes, &self.random_escapes) {
            panels[0].meaning = "With the play that wins most, the chance that each row beats each foe";
            let meaning = "How often each row gets away, if he values an escape as the rules do, and so may win less";
            panels.insert(
                1,
                panel("escapes", "Escapes", meaning, &|row, column| {
                    Chance::of(escapes[row][column], 0.0, margin(&self.escape_margins, row, column))
                }),
            );
            let meaning = "With random play, how often each row gets away";
            panels.push(panel("random_escapes", "Escapes at random", meaning, &|row, column| {
                Chance::of(random[row][column], 0.0, margin(&self.random_escape_margins, row, column))
            }));
        }
        panels
    }
}

pub(super) fn figures_and_bounds(chances: &[Vec<Chance>]) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
    let each =
        |figure: fn(Chance) -> f64| chances.iter().map(|row| row.iter().copied().map(figure).collect()).collect();
    (each(|chance| chance.low), each(Chance::error_bound))
}

/// The margin of each cell, if any is an estimate.
pub(super) fn margins(chances: &[Vec<Chance>]) -> Option<Margins> {
    let is_estimated = chances.iter().flatten().any(|chance| chance.margin.is_some());
    is_estimated.then(|| chances.iter().map(|row| row.iter().map(|chance| chance.margin).collect()).collect())
}

fn margin(margins: &Option<Margins>, row: usize, column: usize) -> Option<f64> {
    margins.as_ref()?[row][column]
}

/// What to say along with the `chances` of `yours`, who play by `tactic`, against `foes`.
pub(super) fn notices(
    rules: &Rules,
    yours: &[Fighter],
    foes: &[(Fighter, Player)],
    tactic: Player,
    chances: impl Iterator<Item = Chance>,
) -> Result<Vec<String>> {
    let mut notices =
        rules.notices_for(&PerSide { you: yours.to_vec(), foe: foes.iter().map(|(foe, _)| foe.clone()).collect() });
    let life = |fighter: &&Fighter| fighter.now[rules.outline().life];
    let perfect = foes.iter().filter(|(_, opponent)| *opponent == Player::Perfect).map(|(foe, _)| foe);
    if let (Some(you), Some(foe)) = (yours.iter().max_by_key(life), perfect.max_by_key(life)) {
        let may_be_longer = turn_limit::may_be_lengthened(rules, &PerSide { you: you.clone(), foe: foe.clone() })?;
        let longer = if may_be_longer {
            " Where most bouts would reach that and a longer limit decides them, it is doubled until few do."
        } else {
            ""
        };
        notices.extend(limit_notice(rules, rules.outline().turn_limit, None).map(|notice| notice + longer));
    }
    notices.extend(accuracy_notices(
        chances,
        &foes.iter().map(|&(_, foe)| PerSide { you: tactic, foe }).collect::<Vec<_>>(),
    ));
    Ok(notices)
}
