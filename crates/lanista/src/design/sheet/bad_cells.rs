//! All the bad cells of a sheet, in one message of a readable length.

use super::Field;
use super::delimited::column_letters;
use crate::{Error, ErrorKind, Result};

/// Any further bad cell is given by its address alone.
const MOST_TOLD: usize = 20;
const MOST_SUGGESTIONS: usize = 4;

/// A cell that cannot be read, and why.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::design) struct BadCell {
    pub(super) row: usize,
    pub(super) column: usize,
    /// What the column is read as, with its name.
    pub(in crate::design) field: Option<(Field, String)>,
    pub(super) error: Error,
}

impl BadCell {
    fn told(&self) -> String {
        let heading = self.field.as_ref().map(|(_, heading)| format!(" ({heading})")).unwrap_or_default();
        format!("row {}, column {}{heading}: {}", self.row, column_letters(self.column), self.error.message())
    }

    fn address(&self) -> String {
        format!("{}{}", column_letters(self.column), self.row)
    }
}

/// Fails with every one of `cells`, so that an author can mend them all in one visit to the sheet.
pub(in crate::design) fn refuse_any<'a>(cells: impl Iterator<Item = &'a BadCell>) -> Result<()> {
    let cells: Vec<_> = cells.collect();
    let (first, others) = cells.split_at(cells.len().min(MOST_TOLD));
    let mut faults: Vec<_> = first.iter().map(|cell| cell.told()).collect();
    if !others.is_empty() {
        faults.push(format!("also {}", others.iter().map(|cell| cell.address()).collect::<Vec<_>>().join(", ")));
    }
    let message = match cells.len() {
        0 => return Ok(()),
        1 => faults.concat(),
        all => format!("{all} cells cannot be read: {}", faults.join("; ")),
    };
    let mut suggestions = Vec::new();
    for suggestion in cells.iter().filter_map(|cell| cell.error.suggestion()) {
        if suggestions.len() < MOST_SUGGESTIONS && !suggestions.contains(&suggestion) {
            suggestions.push(suggestion);
        }
    }
    let error = Error::listing(ErrorKind::Roster, &message);
    Err(if suggestions.is_empty() { error } else { error.suggest(suggestions.join("; ")) })
}
