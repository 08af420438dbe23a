//! What a workbook says of its cells besides their values. calamine leaves it out, so it is read from the XML.

use std::collections::BTreeMap;
use std::ops::Range;

/// A block of cells, counted from 0.
#[derive(Clone)]
pub(super) struct Block {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

#[derive(Default)]
pub(super) struct Markup {
    pub(super) hidden_rows: Vec<Range<usize>>,
    pub(super) merged: Vec<Block>,
    pub(super) percentages: Vec<Block>,
    /// Formulas that no spreadsheet has worked out, as in a workbook that a script wrote.
    pub(super) uncalculated: Vec<Block>,
    /// Formulas that failed. In an `.ods` file they have an empty value.
    pub(super) failed: Vec<Block>,
}

/// The markup of each sheet, by its name.
pub(super) type BySheet = BTreeMap<String, Markup>;
