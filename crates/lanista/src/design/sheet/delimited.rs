//! CSV as spreadsheets save it, and as they can safely open it.

use crate::{Error, ErrorKind, Result, text};

/// A cell that starts with one of these is run as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// As many as a spreadsheet has.
pub(super) const MOST_COLUMNS: usize = 16_384;

/// A row of the file, with its number as a spreadsheet shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

impl Line {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| text::trimmed(cell))
    }

    /// The columns in which there is something.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }
}

/// A zip file, or the container of an old or locked workbook.
pub(in crate::design) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// The lines that have anything in them, and then the last line of the text if that is empty.
pub(super) fn read(text: &str, delimiter: u8) -> Result<Vec<Line>> {
    // The reader lets an unclosed quote swallow the rest of the file. Then this line does not come back.
    const END: &str = "\u{3}";
    let text = format!("{}\n{END}", text.strip_suffix('\n').unwrap_or(text));
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut lines, mut number) = (Vec::new(), 0);
    for record in reader.records() {
        let record = record.map_err(|error| Error::new(ErrorKind::Roster, error.to_string()))?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        if record.len() > MOST_COLUMNS {
            return Err(Error::new(ErrorKind::TooLarge, format!("row {number} has more than {MOST_COLUMNS} columns")));
        }
        if record.iter().any(|cell| !text::trimmed(cell).is_empty()) {
            lines.push(Line { number, cells: record.iter().map(unguarded).collect() });
        }
    }
    if lines.pop().is_none_or(|last| last.cells != [END]) {
        return Err(Error::new(ErrorKind::Roster, format!("row {number} opens a quote that is never closed"))
            .suggest("close it, or write a quote inside a cell twice"));
    }
    if lines.last().is_none_or(|last| last.number < number - 1) {
        lines.push(Line { number: number - 1, cells: Vec::new() });
    }
    Ok(lines)
}

pub(in crate::design) fn write_with(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> String {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(delimiter).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row.iter().map(|cell| guarded(cell))).expect(IN_MEMORY));
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into_owned()
}

/// An apostrophe tells a spreadsheet that what follows is text.
fn guarded(cell: &str) -> String {
    let cell = cell.lines().map(text::printable).collect::<Vec<_>>().join("\n");
    let is_a_number = text::decimal(&cell).is_some();
    if cell.trim_start().starts_with(FORMULA_STARTS) && !is_a_number { format!("'{cell}") } else { cell }
}

fn unguarded(cell: &str) -> String {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(FORMULA_STARTS)).unwrap_or(cell).to_owned()
}

/// A column's letters, as a spreadsheet shows them.
pub(super) fn column_letters(column: usize) -> String {
    let before = if column >= 26 { column_letters(column / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
