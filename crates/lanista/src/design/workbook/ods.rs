//! The markup of an `.ods` file, and its size.
//!
//! Such a file says how often a row, a cell or a space repeats, so a few bytes can stand for gigabytes. calamine spells
//! them all out, and so they are counted first.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::markup::{Block, BySheet, Markup};
use super::xlsx::attribute;
use super::{too_large, unreadable};
use crate::Result;
use crate::design::Roster;

/// What each place in a sheet's rectangle counts as, filled or not.
const BYTES_A_CELL: u64 = 4;

/// Where the reading has come to. Only what lies before the last filled cell is ever spelled out.
#[derive(Default)]
struct Count {
    /// Of finished sheets, and of all text.
    bytes: u64,
    rows: u64,
    columns: u64,
    filled_rows: u64,
    filled_columns: u64,
    row_repeats: u64,
    /// 0 outside a cell.
    cell_repeats: u64,
    /// Of the sheet at hand.
    name: String,
    markup: Markup,
    by_sheet: BySheet,
}

pub(super) fn markup(content: &str) -> Result<BySheet> {
    let (mut reader, mut count) = (Reader::from_str(content), Count::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(element) => count.enter(&element)?,
            Event::End(element) => count.leave(element.name().as_ref()),
            Event::Text(text) => count.add_text(text.len() as u64),
            Event::GeneralRef(_) => count.add_text(1),
            Event::Eof => return Ok(count.by_sheet),
            _ => {}
        }
        if count.total() > Roster::MOST_BYTES as u64 {
            return Err(too_large());
        }
    }
}

impl Count {
    fn total(&self) -> u64 {
        self.bytes.saturating_add(self.filled_rows.saturating_mul(self.filled_columns * BYTES_A_CELL))
    }

    fn add_text(&mut self, length: u64) {
        self.bytes = self.bytes.saturating_add(length.saturating_mul(self.row_repeats * self.cell_repeats));
    }

    /// The cells that the element at hand stands for.
    fn block(&self) -> Block {
        let last = |end: u64, count: u64| (end - count) as usize..end as usize;
        Block { rows: last(self.rows, self.row_repeats), columns: last(self.columns, self.cell_repeats) }
    }

    fn mark_cell(&mut self, cell: &BytesStart<'_>, [height, width]: [u64; 2]) {
        let block = self.block();
        if height * width > 1 {
            let spanning = |start: usize, length: u64| start..start.saturating_add(length as usize);
            let (rows, columns) = (spanning(block.rows.start, height), spanning(block.columns.start, width));
            self.markup.merged.push(Block { rows, columns });
        }
        match attribute(cell, "value-type").as_deref() {
            _ if cell
                .try_get_attribute("calcext:value-type")
                .is_ok_and(|kind| kind.is_some_and(|kind| kind.value == "error")) =>
            {
                self.markup.failed.push(block)
            }
            Some("percentage") => self.markup.percentages.push(block),
            None if attribute(cell, "formula").is_some() => self.markup.uncalculated.push(block),
            _ => {}
        }
    }

    fn leave(&mut self, element: &str) {
        match element {
            "table:table" => {
                let Self { name, markup, mut by_sheet, .. } =
                    std::mem::replace(self, Self { bytes: self.total(), ..Self::default() });
                by_sheet.insert(name, markup);
                self.by_sheet = by_sheet;
            }
            "table:table-cell" | "table:covered-table-cell" => self.cell_repeats = 0,
            _ => {}
        }
    }

    fn enter(&mut self, element: &BytesStart<'_>) -> Result<()> {
        let times = |key: &str| -> Result<u64> {
            let Some(times) = element.try_get_attribute(key).map_err(unreadable)? else { return Ok(1) };
            Ok(times.value.parse::<u32>().map_err(unreadable)?.max(1).into())
        };
        match element.name().as_ref() {
            // No spreadsheet puts a table in a cell, and it would upset the count.
            "table:table" | "table:table-row" if self.cell_repeats > 0 => return Err(unreadable(())),
            "table:table" => self.name = attribute(element, "name").unwrap_or_default(),
            "table:table-row" => {
                self.row_repeats = times("table:number-rows-repeated")?;
                (self.rows, self.columns) = (self.rows + self.row_repeats, 0);
                if attribute(element, "visibility").is_some_and(|visibility| visibility != "visible") {
                    self.markup.hidden_rows.push(self.block().rows);
                }
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_repeats = times("table:number-columns-repeated")?;
                self.columns += self.cell_repeats;
                self.mark_cell(element, [times("table:number-rows-spanned")?, times("table:number-columns-spanned")?]);
                for attribute in element.attributes().with_checks(false) {
                    let attribute = attribute.map_err(unreadable)?;
                    if attribute.key.as_ref().contains("value") || attribute.key.as_ref() == "table:formula" {
                        (self.filled_rows, self.filled_columns) = (self.rows, self.filled_columns.max(self.columns));
                        self.add_text(attribute.value.len() as u64);
                    }
                }
            }
            "text:s" => self.add_text(times("text:c")?),
            "text:p" | "text:tab" | "text:line-break" => self.add_text(1),
            _ => {}
        }
        Ok(())
    }
}
