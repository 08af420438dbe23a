//! From calamine's cells to CSV.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::{self, Format};
use super::{too_large, unreadable};
use crate::Result;
use crate::design::{Roster, sheet};

pub(super) struct Book<'a> {
    reader: AnyReader<'a>,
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
        let reader = match archive::check(bytes)? {
            Format::Xlsx => AnyReader::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?.into()),
            Format::Ods => AnyReader::Ods(Ods::new(Cursor::new(bytes)).map_err(unreadable)?.into()),
        };
        Ok(Self { reader, room: Roster::MOST_BYTES })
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

    /// Empty, if the sheet is.
    pub(super) fn csv(&mut self, name: &str) -> Result<String> {
        let mut grid = Grid { rows: BTreeMap::new(), height: 0, width: 0, text: 0, room: self.room };
        match &mut self.reader {
            // Cell by cell, since a range would hold every empty place between two far corners.
            AnyReader::Xlsx(xlsx) => {
                let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
                while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                    let (row, column) = cell.get_position();
                    grid.put(row as usize, column as usize, &cell.get_value().clone().into())?;
                }
            }
            AnyReader::Ods(ods) => {
                let range = ods.worksheet_range(name).map_err(unreadable)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    grid.put((top as usize).saturating_add(row), left as usize + column, value)?;
                }
            }
        }
        self.room -= grid.size();
        Ok(grid.into_csv())
    }
}

struct Grid {
    rows: BTreeMap<usize, Vec<(usize, String)>>,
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

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let cell = written(value);
        if !cell.is_empty() {
            (self.height, self.width) = (self.height.max(row), self.width.max(column.saturating_add(1)));
            self.text += cell.len();
            self.rows.entry(row).or_default().push((column, cell));
        }
        if self.size() > self.room { Err(too_large()) } else { Ok(()) }
    }

    /// Every row is as wide as the widest, as a spreadsheet saves it.
    fn into_csv(self) -> String {
        let (mut csv, mut next) = (String::new(), 0);
        for (row, filled) in self.rows {
            let mut cells = vec![String::new(); self.width];
            filled.into_iter().for_each(|(column, cell)| cells[column] = cell);
            csv += &"\n".repeat(row - next);
            csv += &sheet::write([cells], b',');
            next = row + 1;
        }
        csv
    }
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
