//! What the columns of a roster mean.

use super::fault;
use super::listing::{BadCell, listed};
use crate::balance::sheet::{Row, column_letters};
use crate::gladiators::Fighter;
use crate::{Error, Result, text};

/// The column that `tune` adds, which is no news to anyone when the tuned roster is read.
const OUR_OWN: &str = "hero_wins";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    /// By its place in [`Fighter::ATTRIBUTES`].
    Score(usize),
    Habit,
    Target,
}

impl Field {
    pub(super) fn scores() -> impl Iterator<Item = Self> {
        (0..Fighter::ATTRIBUTES.len()).map(Self::Score)
    }

    pub(super) fn needed() -> impl Iterator<Item = Self> {
        [Self::Name].into_iter().chain(Self::scores())
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::needed().chain([Self::Habit, Self::Target])
    }

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Score(attribute) => Fighter::ATTRIBUTES[attribute].0,
            Self::Habit => "habit",
            Self::Target => "target",
        }
    }

    /// An attribute also goes by its first three letters.
    fn is_headed(self, cell: &str) -> bool {
        let (written, heading) = (bare(cell), self.heading());
        written.eq_ignore_ascii_case(heading)
            || matches!(self, Self::Score(_))
                && heading.get(..3).is_some_and(|short| written.eq_ignore_ascii_case(short))
    }

    /// As by `Strenght`, `Names`, `STR (1-20)` or `Character name`, but not by `STR mod`, which is another number.
    fn is_nearly_headed(self, cell: &str) -> bool {
        const PADDING: [&str; 5] = ["character", "monster", "fighter", "creature", "score"];
        let unbracketed = cell.split(['(', '[']).next().unwrap_or_default();
        let mut words = unbracketed
            .split([' ', '_', '-', '.'])
            .filter(|word| !word.is_empty() && !PADDING.iter().any(|padding| padding.eq_ignore_ascii_case(word)));
        let (Some(word), None) = (words.next().map(bare), words.next()) else { return false };
        let (heading, slips) = (self.heading(), self.heading().len() / 5);
        self.is_headed(word)
            || word.strip_suffix(['s', 'S']).is_some_and(|singular| singular.eq_ignore_ascii_case(heading))
            || word.len().abs_diff(heading.len()) <= slips
                && strsim::osa_distance(&word.to_ascii_lowercase(), heading) <= slips
    }
}

fn bare(heading: &str) -> &str {
    text::trimmed(heading).trim_matches(['"', '*', ':', '#', ' '])
}

/// How many of the headings that a roster needs are among `cells`.
pub(super) fn needed_among<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> usize {
    let words = cells.filter(|cell| cell.contains(|letter: char| letter.is_ascii_alphabetic()));
    Field::needed()
        .filter(|field| words.clone().any(|cell| field.is_headed(cell) || field.is_nearly_headed(cell)))
        .count()
}

pub(super) fn needed_in(row: &Row) -> usize {
    needed_among(row.cells.iter().map(String::as_str))
}

pub(super) fn has_all_needed(row: &Row) -> bool {
    row.cells.len() >= Field::needed().count() && needed_in(row) == Field::needed().count()
}

pub(super) fn advice() -> String {
    format!("a roster needs the headings {}", listed(Field::needed().map(|field| field.heading().to_owned())))
}

/// What is written across `row`, for a message.
pub(super) fn found_in(row: &Row) -> String {
    listed(row.filled().map(|column| text::quoted(row.cell(column))))
}

/// A row of headings, with the column of each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) row: Row,
    columns: Vec<(Field, usize)>,
}

impl Header {
    pub(super) fn read(row: Row) -> Result<Self> {
        let (mut columns, mut missing) = (Vec::new(), Vec::new());
        for field in Field::all() {
            let is_needed = Field::needed().any(|needed| needed == field);
            let mut found: Vec<_> = row.filled().filter(|&column| field.is_headed(row.cell(column))).collect();
            // A column of `Habits` may be prose about a character, so only what a roster cannot do without is guessed.
            if found.is_empty() && is_needed {
                found = row.filled().filter(|&column| field.is_nearly_headed(row.cell(column))).collect();
            }
            match found[..] {
                [] if is_needed => missing.push(format!("no `{}` column", field.heading())),
                [] => {}
                [column] => columns.push((field, column)),
                [first, second, ..] => {
                    let ([first, second], heading) = ([first, second].map(column_letters), field.heading());
                    return Err(fault(format!("row {}: columns {first} and {second} are both {heading}", row.number))
                        .suggest("rename one of them"));
                }
            }
        }
        if !missing.is_empty() {
            let (missing, found) = (listed(missing.into_iter()), found_in(&row));
            return Err(
                fault(format!("row {}: the header has {missing}; it has {found}", row.number)).suggest(advice())
            );
        }
        Ok(Self { row, columns })
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == field).map(|&(_, column)| column)
    }

    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        self.column(field).map_or("", |column| row.cell(column))
    }

    pub(super) fn blame(&self, row: &Row, field: Field, error: Error) -> BadCell {
        BadCell { row: row.number, column: self.column(field).unwrap_or(0), heading: Some(field.heading()), error }
    }

    /// The cells of `row`, with `cell` under `heading`, or after the last heading if there is no such one.
    pub(super) fn with_cell(&self, row: &Row, heading: &str, cell: &str) -> Vec<String> {
        let width = self.row.cells.len();
        let column = (0..width).find(|&column| text::same_word(self.row.cell(column), heading)).unwrap_or(width);
        let mut cells = row.cells.clone();
        cells.resize(width.max(column + 1), String::new());
        cell.clone_into(&mut cells[column]);
        cells
    }

    /// Whether `later` says nothing that this does not, as at the top of each printed page.
    pub(super) fn is_repeated_by(&self, later: &Row) -> bool {
        later.filled().all(|column| text::same_word(later.cell(column), self.row.cell(column)))
    }

    /// Names each heading that was guessed, and each column that is ignored though some of `rows` fill it.
    pub(super) fn notices<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Vec<String> {
        let heading = |column| self.row.cell(column);
        let named = |column| match heading(column) {
            "" => format!("{} (no heading)", column_letters(column)),
            heading => format!("{} ({})", column_letters(column), text::quoted(heading)),
        };
        let guessed = self.columns.iter().filter(|&&(field, column)| !field.is_headed(heading(column)));
        let mut notices: Vec<_> = guessed
            .map(|&(field, column)| format!("Column {} is read as {}.", named(column), field.heading()))
            .collect();

        let mut unread = vec![false; self.row.cells.len()];
        rows.flat_map(Row::filled)
            .filter(|&column| column < self.row.cells.len())
            .for_each(|column| unread[column] = true);
        self.columns.iter().for_each(|&(_, column)| unread[column] = false);
        let mut ignored: Vec<_> =
            (0..unread.len()).filter(|&column| unread[column] && heading(column) != OUR_OWN).collect();
        for field in Field::all().filter(|&field| self.column(field).is_none()) {
            if let Some(near) = ignored.iter().position(|&column| field.is_nearly_headed(heading(column))) {
                let column = named(ignored.remove(near));
                notices.push(format!("Column {column} is ignored. To have it read, head it `{}`.", field.heading()));
            }
        }
        match ignored[..] {
            [] => {}
            [column] => notices.push(format!("Column {} is ignored.", named(column))),
            _ => notices.push(format!("Columns {} are ignored.", listed(ignored.into_iter().map(named)))),
        }
        notices
    }
}
