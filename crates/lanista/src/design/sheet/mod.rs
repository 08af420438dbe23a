//! The one reader of sheets. A file, a workbook's sheet and a paste all come through here, and it gives back what it
//! read, cell by cell.

mod bad_cells;
mod delimited;
mod headings;
mod reading;
mod score;
mod summary;

use schemars::JsonSchema;
use serde::Serialize;

pub(super) use self::bad_cells::{BadCell, refuse_any};
use self::delimited::{Line, MOST_COLUMNS};
pub(super) use self::delimited::{is_workbook, write_with};
pub(super) use self::headings::{Field, Form, HERO_WINS};
#[cfg(feature = "workbook")]
pub(super) use self::score::UNCALCULATED;
use super::Character;
use crate::duel::Rules;
use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

/// The largest sheet.
pub(super) const MOST_BYTES: usize = 4 << 20;
pub(super) const MOST_CHARACTERS: usize = 1000;
const MOST_CELLS: usize = 1_000_000;

/// A sheet as it was read. It may have bad cells and lack columns, which a [`Roster`](super::Roster) may not.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Sheet {
    /// Empty if there are no headings. `rows` is then the plain grid, with its empty rows.
    pub(super) columns: Vec<Column>,
    /// Without titles, totals and further rows of headings.
    pub(super) rows: Vec<Row>,
    /// All that was skipped, guessed or ignored.
    pub(super) notices: Vec<String>,
    #[serde(skip)]
    pub(super) delimiter: u8,
    /// Why it is no roster, whatever its cells hold.
    #[serde(skip)]
    pub(super) refusal: Option<Error>,
    #[serde(skip)]
    pub(super) bad_cells: Vec<BadCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "SheetColumn")]
pub(super) struct Column {
    pub(super) heading: String,
    /// `name`, an attribute of the rules, `habit`, `moves` or `target`. Left out, the column is not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) field: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "SheetRow")]
pub(super) struct Row {
    /// As a spreadsheet shows it.
    pub(super) number: usize,
    /// Why the row is no character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) skipped: Option<String>,
    /// One for each column.
    pub(super) cells: Vec<Cell>,
    /// There if his name and every score could be read.
    #[serde(skip)]
    pub(super) character: Option<Character>,
    #[serde(skip)]
    pub(super) target: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "SheetCell")]
pub(super) struct Cell {
    /// As it is written.
    pub(super) text: String,
    /// What it is read as. For an empty score, that is the rules' own value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<String>,
    /// Why it cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fault: Option<String>,
}

impl Cell {
    fn unread(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

pub(super) fn fault(message: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Roster, message)
}

fn check_cells(rows: usize, columns: usize) -> Result<()> {
    if rows.saturating_mul(columns.max(1)) > MOST_CELLS {
        let message = format!("the sheet has {rows} rows of {columns} columns, and the limit is a million cells");
        return Err(Error::new(ErrorKind::TooLarge, message).suggest("copy the roster to a sheet of its own"));
    }
    Ok(())
}

/// Of `delimiters`, the last that splits some line into the most headings, and how many that is.
fn delimiter_among(delimiters: &[u8], text: &str, form: &Form) -> (usize, u8) {
    let headings = |&delimiter: &u8| {
        let in_line = |line: &str| form.headings_among(line.split(char::from(delimiter)).take(MOST_COLUMNS));
        (text.lines().take(MOST_CHARACTERS).map(in_line).max().unwrap_or(0), delimiter)
    };
    delimiters.iter().map(headings).max_by_key(|(count, _)| *count).unwrap_or((0, b','))
}

/// The most of a roster's headings that any row of `csv` has.
#[cfg(feature = "workbook")]
pub(super) fn most_headings(csv: &str, form: &Form) -> usize {
    let lines = delimited::read(csv, b',').unwrap_or_default();
    lines.iter().map(|line| form.telling_in(line)).max().unwrap_or(0)
}

/// CSV that a spreadsheet opens safely: no cell is run as a formula, and letters beyond ASCII keep their shape.
pub fn write_sheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    for_spreadsheets(&write_with(rows, b','))
}

/// Without a byte order mark, Excel misreads every letter beyond ASCII.
pub fn for_spreadsheets(csv: &str) -> String {
    format!("{}{csv}", if csv.is_ascii() { "" } else { "\u{feff}" })
}

impl Sheet {
    /// Reads CSV as spreadsheets save it. With no `rules`, only names, habits and targets are known columns.
    pub(crate) fn read(bytes: &[u8], rules: Option<&Rules>) -> Result<Self> {
        check_size("the roster", bytes.len(), MOST_BYTES)?;
        if is_workbook(bytes) {
            return Err(fault("this is a workbook, not CSV").suggest("use Save As in the spreadsheet, and choose CSV"));
        }
        let (csv, form) = (text::decode(bytes), Form::of(rules));
        if csv.contains('\0') && csv.contains(char::REPLACEMENT_CHARACTER)
            || csv.matches('\0').count() > csv.len() / 100
        {
            return Err(fault("this is not a sheet, or any other text").suggest("give a CSV, .xlsx or .ods file"));
        }
        let (_, delimiter) = delimiter_among(b"|\t;,", &csv, &form);
        let lines = delimited::read(&csv, delimiter)?;
        let mut sheet = match form.first_headings(&lines) {
            Some(top) => reading::read(lines, top, delimiter, form, rules)?,
            None => Self { refusal: Some(form.no_headings(&lines)), ..Self::grid(&lines, delimiter)? },
        };
        let names = sheet.rows.iter().filter_map(|row| Some(&row.character.as_ref()?.name));
        let cells = sheet.rows.iter().flat_map(|row| &row.cells).map(|cell| &cell.text);
        let samples = names.chain(sheet.columns.iter().map(|column| &column.heading)).chain(cells);
        let about_the_encoding = text::about_encoding(bytes, samples.map(String::as_str), "CSV UTF-8");
        sheet.notices.extend(about_the_encoding);
        Ok(sheet)
    }

    /// Reads cells that were copied. A spreadsheet parts them with tabs, so a comma is text unless it parts headings.
    pub(crate) fn pasted(text: &str, rules: Option<&Rules>) -> Result<Self> {
        check_size("what was pasted", text.len(), MOST_BYTES)?;
        let (text, form) = (text::decode(text.as_bytes()), Form::of(rules));
        let delimiter = match delimiter_among(b"|;,\t", &text, &form) {
            (2.., delimiter) => delimiter,
            _ => b'\t',
        };
        let lines = delimited::read(&text, delimiter)?;
        match form.pasted_headings(&lines) {
            Some(top) => reading::read(lines, top, delimiter, form, rules),
            None => Self::grid(&lines, delimiter),
        }
    }

    /// Every cell in its place. `lines` ends with the last line of the text, even if that is empty.
    fn grid(lines: &[Line], delimiter: u8) -> Result<Self> {
        let height = lines.last().map_or(0, |line| line.number);
        let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0).max(1);
        check_cells(height, width)?;
        let empty = |number| Row { number, cells: vec![Cell::default(); width], ..Row::default() };
        let mut rows: Vec<_> = (1..=height).map(empty).collect();
        for line in lines {
            rows[line.number - 1].cells = (0..width).map(|column| Cell::unread(line.cell(column))).collect();
        }
        let (columns, notices, bad_cells) = Default::default();
        Ok(Self { columns, rows, notices, delimiter, refusal: None, bad_cells })
    }
}
