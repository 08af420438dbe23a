//! Tables in plain text, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::text::pad;

/// Lines up `rows`: the first `text_columns` on the left, and the figures after them on the right.
pub fn table(rows: &[Vec<String>], text_columns: usize) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column < text_columns {
            true => pad(cell, width),
            false => " ".repeat(width - cell.width()) + cell,
        });
        format!("  {}", cells.collect::<Vec<_>>().join("  ")).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// One row, from cells of any printable kind.
#[doc(hidden)]
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub use row;
