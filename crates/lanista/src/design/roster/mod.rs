//! A table of characters, as authors keep it.

mod headings;
mod listing;
mod reading;
mod score;
mod summary;

use schemars::JsonSchema;
use serde::Serialize;

pub(super) use self::headings::Form;
use self::headings::{Field, Header};
#[cfg(feature = "workbook")]
pub(super) use self::listing::listed;
use self::listing::refuse_any;
use super::sheet::{self, Row};
use crate::duel::{Fighter, Player, Rules};
use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

const MOST_CHARACTERS: usize = 1000;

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

/// A table of characters, read from CSV with the columns `name`, each attribute of some rules and, if wanted, `habit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    rules: Rules,
    characters: Vec<Character>,
    notices: Vec<String>,
    /// The sheet as it came, so that a tuned copy keeps the author's other columns and unfinished rows.
    delimiter: u8,
    headers: Vec<Header>,
    lines: Vec<Line>,
    /// Which of the lines each character is.
    places: Vec<usize>,
}

/// A row, and which of the headers it stands under.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    header: usize,
    row: Row,
}

fn fault(message: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Roster, message)
}

/// The delimiter that splits some line into the most headings.
fn delimiter_of(csv: &str, form: &Form) -> u8 {
    let headings = |delimiter: u8| {
        let headings = |line: &str| form.needed_among(line.split(char::from(delimiter)).take(sheet::MOST_COLUMNS));
        csv.lines().take(MOST_CHARACTERS).map(headings).max()
    };
    [b'|', b'\t', b';', b','].into_iter().max_by_key(|&delimiter| headings(delimiter)).unwrap_or(b',')
}

/// The most of a roster's headings that any row of `csv` has, and how many a roster needs.
#[cfg(feature = "workbook")]
pub(super) fn share_of_headings(csv: &str, form: &Form) -> (usize, usize) {
    let rows = sheet::read(csv, b',').unwrap_or_default();
    (rows.iter().map(|row| form.needed_in(row)).max().unwrap_or(0), form.needed().count())
}

impl Form {
    fn of(rules: &Rules) -> Self {
        Self::new(rules.outline().attributes.iter().map(|attribute| attribute.name.as_str()))
    }
}

impl Roster {
    /// The largest roster file.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Reads CSV as spreadsheets save it. An error names each bad cell by its row and column.
    pub fn parse(bytes: &[u8], rules: &Rules) -> Result<Self> {
        let roster = Self::parse_with_any_habits(bytes, rules)?;
        roster.opponents().map(|_| roster)
    }

    pub(crate) fn parse_with_any_habits(bytes: &[u8], rules: &Rules) -> Result<Self> {
        check_size("the roster", bytes.len(), Self::MOST_BYTES)?;
        if sheet::is_workbook(bytes) {
            return Err(fault("this is a workbook, not CSV").suggest("use Save As in the spreadsheet, and choose CSV"));
        }
        let csv = text::decode(bytes);
        let delimiter = delimiter_of(&csv, &Form::of(rules));
        let mut roster = reading::read(sheet::read(&csv, delimiter)?, delimiter, rules)?;
        let names = roster.characters.iter().map(|character| &character.name);
        let rows = roster.headers.iter().map(|header| &header.row).chain(roster.lines.iter().map(|line| &line.row));
        let samples = names.chain(rows.flat_map(|row| &row.cells)).map(String::as_str);
        roster.notices.extend(text::about_encoding(bytes, samples, "CSV UTF-8"));
        Ok(roster)
    }

    /// All that was skipped, guessed or ignored in reading the sheet. Show these to its author.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    fn cell(&self, index: usize, field: Field) -> &str {
        let line = &self.lines[self.places[index]];
        self.headers[line.header].cell(&line.row, field)
    }

    /// Reads each character's cell under `field`, or fails with all those that are bad.
    fn column<T>(&self, field: Field, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let (mut values, mut bad_cells) = (Vec::new(), Vec::new());
        for Line { header, row } in self.places.iter().map(|&place| &self.lines[place]) {
            let header = &self.headers[*header];
            match read(header.cell(row, field)) {
                Ok(value) => values.push(value),
                Err(error) => bad_cells.push(header.blame(row, field, error)),
            }
        }
        refuse_any(&bad_cells).map(|()| values)
    }

    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// The character of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Character> {
        Ok(&self.characters[self.place_of(name)?])
    }

    pub(crate) fn place_of(&self, name: &str) -> Result<usize> {
        self.characters.iter().position(|character| text::same_word(&character.name, name.trim())).ok_or_else(|| {
            fault(format!("the roster has no character named {}", text::quoted(name)))
                .suggest(text::suggestion(name, self.characters.iter().map(|character| character.name.as_str())))
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same roster under other `rules` with the same attributes. Fails if they lack one of its habits.
    pub(crate) fn under(&self, rules: Rules) -> Result<Self> {
        let roster = Self { rules, ..self.clone() };
        roster.opponents().map(|_| roster)
    }

    /// What to say if the learner is among the habits.
    pub(super) fn about_the_learner(&self) -> Option<String> {
        let mut habits = self
            .characters()
            .iter()
            .map(|character| character.habit.as_deref().unwrap_or(self.rules.default_opponent()));
        habits.any(|habit| self.rules.is_the_learner(habit)).then(crate::odds::learner_notice)
    }

    pub(super) fn opponents(&self) -> Result<Vec<Player>> {
        let rules = &self.rules;
        self.column(Field::Habit, |habit| {
            rules.stand_in(if habit.is_empty() { rules.default_opponent() } else { habit })
        })
    }

    /// The chance in a character's `target` column, if he has one. An error names every bad target.
    pub(super) fn target(&self, index: usize) -> Result<Option<f64>> {
        let read = |cell: &str| (!cell.is_empty()).then(|| text::chance(cell)).transpose();
        read(self.cell(index, Field::Target)).or_else(|_| Ok(self.column(Field::Target, read)?[index]))
    }

    /// The sheet again, with `fighters` in place of the characters' own and a column added or replaced.
    pub(super) fn rewritten(&self, fighters: &[Fighter], heading: &str, notes: &[String]) -> String {
        let (mut rows, mut last_header) = (Vec::new(), None);
        for (place, line) in self.lines.iter().enumerate() {
            let header = &self.headers[line.header];
            if last_header.replace(line.header) != Some(line.header) {
                rows.push(header.with_cell(&header.row, heading, heading));
            }
            let Ok(index) = self.places.binary_search(&place) else {
                rows.push(line.row.cells.clone());
                continue;
            };
            let mut cells = header.with_cell(&line.row, heading, &notes[index]);
            for attribute in 0..fighters[index].now.len() {
                let [old, new] =
                    [&self.characters[index].fighter, &fighters[index]].map(|fighter| fighter.written(attribute));
                let written = header.cell(&line.row, Field::Score(attribute));
                let says_more = score::before_modifier(written).is_some() || fighters[index].word(attribute).is_some();
                if let Some(column) = header.column(Field::Score(attribute)).filter(|_| old != new || !says_more) {
                    cells[column] = new;
                }
            }
            rows.push(cells);
        }
        sheet::write(rows, self.delimiter)
    }
}
