use schemars::JsonSchema;
use serde::Serialize;

use super::sheet::{self, Row, column_letters};
use crate::error::check_size;
use crate::gladiators::{Fighter, Opponent, Rules};
use crate::{Error, ErrorKind, Result, text};

const MOST_CHARACTERS: usize = 1000;

/// Each column with the headings that mean it. The first four must be there.
const COLUMNS: [&[&str]; 6] =
    [&["name"], &["strength", "str"], &["constitution", "con"], &["dexterity", "dex"], &["habit"], &["target"]];
const NAME: usize = 0;
const ATTRIBUTES: [usize; 3] = [1, 2, 3];
const HABIT: usize = 4;
const TARGET: usize = 5;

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

/// A table of characters, read from CSV with the columns `name`, `strength`, `constitution`, `dexterity`
/// and, if wanted, `habit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    characters: Vec<Character>,
    /// The sheet as it came, so that a tuned copy keeps the author's other columns.
    delimiter: u8,
    header: Row,
    rows: Vec<Row>,
    columns: [Option<usize>; 6],
}

fn fault(message: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Roster, message)
}

/// Which of [`COLUMNS`] a heading means.
fn meaning(heading: &str) -> Option<usize> {
    let heading = text::trimmed(heading).trim_matches(['"', '*', ':', '#', ' ']);
    COLUMNS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(heading)))
}

/// How many of the needed headings are among `cells`.
fn headings_among<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let needed = cells.filter_map(meaning).filter(|&column| column < HABIT);
    needed.fold(0_u8, |found, column| found | 1 << column).count_ones() as usize
}

fn headings_in(row: &Row) -> usize {
    headings_among(row.cells.iter().map(String::as_str))
}

impl Roster {
    /// The largest roster file.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Reads CSV as spreadsheets save it. An error names the row and the column.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_size("the roster", bytes.len(), Self::MOST_BYTES)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(fault("this is a workbook, not CSV").suggest("use Save As in the spreadsheet, and choose CSV"));
        }
        let text = text::decode(bytes);
        // The delimiter is the one that splits some line into the most headings.
        let headings = |delimiter: u8| {
            let headings = |line: &str| headings_among(line.split(char::from(delimiter)).take(sheet::MOST_COLUMNS));
            text.lines().take(MOST_CHARACTERS).map(headings).max()
        };
        let delimiter =
            [b'|', b'\t', b';', b','].into_iter().max_by_key(|&delimiter| headings(delimiter)).unwrap_or(b',');
        let mut rows = sheet::read(&text, delimiter)?;
        let top = (0..rows.len())
            .rev()
            .max_by_key(|&index| headings_in(&rows[index]))
            .filter(|&top| headings_in(&rows[top]) > 0);
        let top = top.ok_or_else(|| {
            fault("the roster has no header row")
                .suggest("start it with the headings name, strength, constitution, dexterity")
        })?;
        let header = rows.drain(..=top).next_back().unwrap_or(Row { number: 0, cells: Vec::new() });
        let filled = |row: &Row| (0..row.cells.len()).filter(|&column| !row.cell(column).is_empty()).count();
        let is_a_remark = |row: &Row| row.cell(0).starts_with('#') && filled(row) == 1;
        rows.retain(|row| !is_a_remark(row) && headings_in(row) < HABIT);
        if !(1..=MOST_CHARACTERS).contains(&rows.len()) {
            return Err(fault(format!(
                "a roster has 1 to {MOST_CHARACTERS} characters, and this one has {}",
                rows.len()
            )));
        }
        let mut roster = Self { characters: Vec::new(), delimiter, columns: columns(&header)?, header, rows };
        for index in 0..roster.rows.len() {
            let character = roster.read_character(index)?;
            roster.characters.push(character);
        }
        if roster.ends_with_totals() {
            roster.characters.pop();
            roster.rows.pop();
        }
        Ok(roster)
    }

    /// Whether the last row is the spreadsheet's sums, and not a character.
    fn ends_with_totals(&self) -> bool {
        let Some((last, others)) = self.characters.split_last() else { return false };
        let sum = |attribute: usize| others.iter().map(|other| other.fighter.attributes()[attribute]).sum::<u32>();
        let is_named_so = ["total", "totals", "sum"].iter().any(|word| text::same_word(word, &last.name));
        is_named_so && last.fighter.attributes() == [0, 1, 2].map(sum)
    }

    fn read_character(&self, index: usize) -> Result<Character> {
        let row = &self.rows[index];
        if let Some(stray) = (self.header.cells.len()..row.cells.len()).find(|&column| !row.cell(column).is_empty()) {
            return Err(fault(format!(
                "row {}, column {}: there is a cell beyond the headings",
                row.number,
                column_letters(stray)
            ))
            .suggest(format!(
                "put quotes round a cell that has {:?} in it, or give the column a heading",
                char::from(self.delimiter)
            )));
        }
        let name = text::name(self.cell(index, NAME)).map_err(|error| self.blame(index, NAME, error))?;
        if let Some(twin) = self.characters.iter().position(|other| text::same_word(&other.name, &name)) {
            let error = fault(format!("{} is also the name in row {}", text::quoted(&name), self.rows[twin].number));
            return Err(self.blame(index, NAME, error.suggest("give each character a name of his own")));
        }
        let [strength, constitution, dexterity] = ATTRIBUTES.map(|column| {
            let (cell, allowed) = (self.cell(index, column), &Fighter::ATTRIBUTES[column - 1].1);
            whole_cell(cell).and_then(|value| value.try_into().ok()).filter(|value| allowed.contains(value)).ok_or_else(
                || {
                    let error = match cell.rsplit_once(['.', ',']) {
                        _ if cell.is_empty() => fault("the cell is empty"),
                        Some((_, decimals)) if decimals.len() == 3 => {
                            fault(format!("{} may be decimals or thousands", text::quoted(cell)))
                        }
                        _ => fault(format!("{} is not allowed here", text::quoted(cell))),
                    };
                    self.blame(
                        index,
                        column,
                        error.suggest(format!(
                            "write a whole number from {} to {}, in digits alone",
                            allowed.start(),
                            allowed.end()
                        )),
                    )
                },
            )
        });
        let habit = Some(self.cell(index, HABIT)).filter(|habit| !habit.is_empty()).map(text::printable);
        Ok(Character { name, fighter: Fighter::new(strength?, constitution?, dexterity?)?, habit })
    }

    fn cell(&self, index: usize, column: usize) -> &str {
        self.columns[column].map_or("", |column| self.rows[index].cell(column))
    }

    fn blame(&self, index: usize, column: usize, error: Error) -> Error {
        let letters = self.columns[column].map(column_letters).unwrap_or_default();
        error.within(
            ErrorKind::Roster,
            format!("row {}, column {letters} ({})", self.rows[index].number, COLUMNS[column][0]),
        )
    }

    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// The character of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Character> {
        self.characters.iter().find(|character| text::same_word(&character.name, name.trim())).ok_or_else(|| {
            fault(format!("the roster has no character named {}", text::quoted(name)))
                .suggest(text::suggestion(name, self.characters.iter().map(|character| character.name.as_str())))
        })
    }

    /// Fails if a character has a habit that `rules` do not.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        self.opponents(rules).map(drop)
    }

    pub(super) fn opponents(&self, rules: &Rules) -> Result<Vec<Opponent>> {
        let opponent = |(index, character): (usize, &Character)| {
            rules
                .opponent(character.habit.as_deref().unwrap_or(rules.default_opponent()))
                .map_err(|error| self.blame(index, HABIT, error))
        };
        self.characters.iter().enumerate().map(opponent).collect()
    }

    /// The chance in a character's `target` column, if he has one.
    pub(super) fn target(&self, index: usize) -> Result<Option<f64>> {
        let cell = Some(self.cell(index, TARGET)).filter(|cell| !cell.is_empty());
        cell.map(text::chance).transpose().map_err(|error| self.blame(index, TARGET, error))
    }

    /// The sheet again, with `fighters` in place of the characters' own and a column added or replaced.
    pub(super) fn rewritten(&self, fighters: &[Fighter], heading: &str, notes: &[String]) -> String {
        let width = self.header.cells.len();
        let place = (0..width).find(|&column| text::same_word(self.header.cell(column), heading)).unwrap_or(width);
        let with_note = |row: &Row, note: &str| {
            let mut cells = row.cells.clone();
            cells.resize(width.max(place + 1), String::new());
            note.clone_into(&mut cells[place]);
            cells
        };
        let rows = self.rows.iter().zip(fighters).zip(notes).map(|((row, fighter), note)| {
            let mut cells = with_note(row, note);
            for (column, value) in
                ATTRIBUTES.into_iter().filter_map(|column| self.columns[column]).zip(fighter.attributes())
            {
                cells[column] = value.to_string();
            }
            cells
        });
        sheet::write(std::iter::once(with_note(&self.header, heading)).chain(rows), self.delimiter)
    }
}

/// A whole number, also as a cell in scientific format saves it: `7E+00`.
fn whole_cell(cell: &str) -> Option<u64> {
    let scientific = || cell.replace(',', ".").parse::<f64>().ok().filter(|number| (*number as u64) as f64 == *number);
    if cell.contains(['E', 'e']) { scientific().map(|number| number as u64) } else { text::whole_number(cell) }
}

fn columns(header: &Row) -> Result<[Option<usize>; 6]> {
    let mut columns = [None; 6];
    for (column, meant) in header.cells.iter().enumerate().filter_map(|(column, cell)| Some((column, meaning(cell)?))) {
        if let Some(earlier) = columns[meant].replace(column) {
            let [earlier, column] = [earlier, column].map(column_letters);
            return Err(fault(format!(
                "row {}: columns {earlier} and {column} are both {}",
                header.number, COLUMNS[meant][0]
            ))
            .suggest("rename one of them"));
        }
    }
    match (0..HABIT).find(|&needed| columns[needed].is_none()).map(|missing| COLUMNS[missing][0]) {
        Some(missing) => Err(fault(format!("row {}: the header has no `{missing}` column", header.number))
            .suggest("a roster needs name, strength, constitution and dexterity")),
        None => Ok(columns),
    }
}
