//! Many findings in one message of a readable length.

use crate::design::sheet::column_letters;
use crate::{Error, ErrorKind, Result};

/// A longer list ends with a count.
const MOST_LISTED: usize = 100;
/// Any further bad cell is given by its address alone.
const MOST_TOLD: usize = 20;
const MOST_SUGGESTIONS: usize = 4;

/// `a, b and c`, or `a, b and 7 more`.
pub(in crate::design) fn listed(mut items: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    shown.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// A cell that cannot be read, and why.
pub(super) struct BadCell {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) heading: Option<String>,
    pub(super) error: Error,
}

impl BadCell {
    fn told(&self) -> String {
        let heading = self.heading.as_ref().map(|heading| format!(" ({heading})")).unwrap_or_default();
        format!("row {}, column {}{heading}: {}", self.row, column_letters(self.column), self.error.message())
    }

    fn address(&self) -> String {
        format!("{}{}", column_letters(self.column), self.row)
    }
}

/// Fails with every one of `cells`, so that an author can mend them all in one visit to the sheet.
pub(super) fn refuse_any(cells: &[BadCell]) -> Result<()> {
    let (first, others) = cells.split_at(cells.len().min(MOST_TOLD));
    let mut faults: Vec<_> = first.iter().map(BadCell::told).collect();
    if !others.is_empty() {
        faults.push(format!("also {}", others.iter().map(BadCell::address).collect::<Vec<_>>().join(", ")));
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
