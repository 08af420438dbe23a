//! From calamine's cells to CSV.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::{self, Format};
use super::markup::{BySheet, Markup};
use super::{too_large, unreadable};
use crate::Result;
use crate::design::{Roster, sheet};

pub(super) struct Book<'a> {
    reader: AnyReader<'a>,
    markup: BySheet,
    /// The bytes of CSV that may still be made, over all sheets. One shared text can fill any number of cells.
    room: usize,
}

enum AnyReader<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    Ods(Box<Ods<Cursor<&'a [u8]>>>),
}

pub(super) struct Tab {
    pub(super) name: String,
    pub(super) is_hidden: bool,
}

impl<'a> Book<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let (format, markup) = archive::open(bytes)?;
        let reader = match format {
            Format::Xlsx => AnyReader::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?.into()),
            Format::Ods => AnyReader::Ods(Ods::new(Cursor::new(bytes)).map_err(unreadable)?.into()),
        };
        Ok(Self { reader, markup, room: Roster::MOST_BYTES })
    }

    /// The sheets that have cells, as a chart does not.
    pub(super) fn tabs(&self) -> Vec<Tab> {
        let sheets = match &self.reader {
            AnyReader::Xlsx(xlsx) => xlsx.sheets_metadata(),
            AnyReader::Ods(ods) => ods.sheets_metadata(),
        };
        let tab = |sheet: &calamine::Sheet| Tab {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
        };
        sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(tab).collect()
    }

    /// The sheet as CSV, which is empty if the sheet is, and the numbers of the hidden rows that it leaves out.
    pub(super) fn csv(&mut self, name: &str) -> Result<(String, Vec<usize>)> {
        let mut grid = Grid { rows: BTreeMap::new(), height: 0, width: 0, text: 0, room: self.room };
        match &mut self.reader {
            // Cell by cell, since a range would hold every empty place between two far corners.
            AnyReader::Xlsx(xlsx) => {
                let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
                while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
                    let ((row, column), value) = (cell.get_position(), written(&cell.get_value().clone().into()));
                    let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                    let is_a_percentage = format.is_some_and(|format| multiplies_by_100(&format.format_code));
                    grid.put(row as usize, column as usize, if is_a_percentage { percentage(&value) } else { value })?;
                }
            }
            AnyReader::Ods(ods) => {
                let range = ods.worksheet_range(name).map_err(unreadable)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    grid.put((top as usize).saturating_add(row), left as usize + column, written(value))?;
                }
            }
        }
        let hidden = grid.follow(&self.markup.remove(name).unwrap_or_default())?;
        self.room -= grid.size();
        Ok((grid.into_csv(), hidden))
    }
}

struct Grid {
    rows: BTreeMap<usize, BTreeMap<usize, String>>,
    height: usize,
    width: usize,
    /// The bytes in all the cells.
    text: usize,
    room: usize,
}

impl Grid {
    /// As CSV, with its commas and line ends.
    fn size(&self) -> usize {
        self.rows.len().saturating_mul(self.width).saturating_add(self.height).saturating_add(self.text)
    }

    fn put(&mut self, row: usize, column: usize, cell: String) -> Result<()> {
        if !cell.is_empty() {
            (self.height, self.width) = (self.height.max(row), self.width.max(column.saturating_add(1)));
            self.text += cell.len();
            self.rows.entry(row).or_default().insert(column, cell);
        }
        if self.size() > self.room { Err(too_large()) } else { Ok(()) }
    }

    /// Makes the cells what the spreadsheet shows. Gives the numbers of the hidden rows that had anything in them.
    fn follow(&mut self, markup: &Markup) -> Result<Vec<usize>> {
        for block in &markup.percentages {
            let rows = self.rows.range_mut(block.rows.clone());
            rows.flat_map(|(_, row)| row.range_mut(block.columns.clone()))
                .for_each(|(_, cell)| *cell = percentage(cell));
        }
        let uncalculated = markup.uncalculated.iter().map(|block| (block, sheet::UNCALCULATED));
        for (block, shown) in uncalculated.chain(markup.failed.iter().map(|block| (block, "#ERROR!"))) {
            for row in block.rows.clone() {
                block.columns.clone().try_for_each(|column| self.put(row, column, shown.to_owned()))?;
            }
        }
        for block in markup.merged.iter().filter(|block| !block.rows.is_empty()) {
            let (top, left) = (block.rows.start, block.columns.start);
            let Some(value) = self.rows.get(&top).and_then(|row| row.get(&left)).cloned() else { continue };
            // Text that runs across a row is a title, and no value of each column.
            let right = if value.parse::<f64>().is_ok() { block.columns.end.min(self.width) } else { left + 1 };
            for row in self.rows.range(block.rows.clone()).map(|(&row, _)| row).collect::<Vec<_>>() {
                (left..right).try_for_each(|column| self.put(row, column, value.clone()))?;
            }
        }
        let mut hidden = Vec::new();
        for rows in &markup.hidden_rows {
            hidden.extend(self.rows.extract_if(rows.clone(), |_, _| true).map(|(row, _)| row + 1));
        }
        Ok(hidden)
    }

    /// Every row is as wide as the widest, as a spreadsheet saves it.
    fn into_csv(self) -> String {
        let (mut csv, mut next) = (String::new(), 0);
        for (row, filled) in self.rows {
            let mut cells = vec![String::new(); self.width];
            filled.into_iter().for_each(|(column, cell)| cells[column] = cell);
            csv += &"\n".repeat(row - next);
            csv += &sheet::write_with([cells], b',');
            next = row + 1;
        }
        csv
    }
}

/// A `%` that is quoted or escaped is only shown.
fn multiplies_by_100(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}

/// `0.7` as `70%`.
fn percentage(value: &str) -> String {
    value.parse::<f64>().map_or_else(|_| value.to_owned(), |share| written(&Data::Float(100.0 * share)) + "%")
}

fn written(value: &Data) -> String {
    match value {
        // A spreadsheet shows 15 digits, so a formula's 6.999999999999999 is 7 to its author.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        // Its serial number would pass for a score.
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            match (hour, minute) {
                (0, 0) => format!("{year}-{month:02}-{day:02}"),
                _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
            }
        }
        other => other.to_string(),
    }
}
