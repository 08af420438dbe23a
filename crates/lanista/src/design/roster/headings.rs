//! What the columns of a roster mean.

use std::sync::Arc;

use super::fault;
use super::listing::{BadCell, listed};
use crate::design::sheet::{Row, column_letters};
use crate::{Error, Result, text};

/// The column that `tune` adds, which is no news to anyone when the tuned roster is read.
const OUR_OWN: &str = "hero_wins";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    /// By its place among the attributes.
    Score(usize),
    Habit,
    Target,
}

/// The columns that a roster has under some rules: the names of their attributes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::design) struct Form(Arc<[String]>);

impl Form {
    pub(in crate::design) fn new<'a>(attributes: impl IntoIterator<Item = &'a str>) -> Self {
        Self(attributes.into_iter().map(str::to_owned).collect())
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = Field> + use<> {
        (0..self.0.len()).map(Field::Score)
    }

    pub(super) fn needed(&self) -> impl Iterator<Item = Field> + use<> {
        [Field::Name].into_iter().chain(self.scores())
    }

    /// An attribute that is called `target` takes that column.
    fn all(&self) -> impl Iterator<Item = Field> {
        let is_free = |field: &Field| self.0.iter().all(|name| !text::same_word(name, self.heading(*field)));
        self.needed().chain([Field::Habit, Field::Target].into_iter().filter(is_free))
    }

    pub(super) fn heading(&self, field: Field) -> &str {
        match field {
            Field::Name => "name",
            Field::Score(attribute) => &self.0[attribute],
            Field::Habit => "habit",
            Field::Target => "target",
        }
    }

    /// `Hit points` heads `hit_points`. An attribute also goes by its first three letters, if no other starts so.
    fn is_headed(&self, field: Field, cell: &str) -> bool {
        let letters = |word| text::folded(word).filter(|letter| !"_- ".contains(*letter));
        let (written, heading) = (bare(cell), self.heading(field));
        let is_short_for = |name: &str| name.get(..3).is_some_and(|short| written.eq_ignore_ascii_case(short));
        letters(written).eq(letters(heading))
            || matches!(field, Field::Score(_))
                && is_short_for(heading)
                && self.0.iter().filter(|name| is_short_for(name)).count() == 1
    }

    /// As by `Strenght`, `Names`, `STR (1-20)` or `Character name`, but not by `STR mod`, which is another number.
    fn is_nearly_headed(&self, field: Field, cell: &str) -> bool {
        const PADDING: [&str; 5] = ["character", "monster", "fighter", "creature", "score"];
        let unbracketed = cell.split(['(', '[']).next().unwrap_or_default();
        let words = unbracketed
            .split([' ', '_', '-', '.'])
            .filter(|word| !word.is_empty() && !PADDING.iter().any(|padding| padding.eq_ignore_ascii_case(word)));
        let (joined, heading) = (words.take(4).collect::<Vec<_>>().join("_"), self.heading(field));
        let (word, slips) = (bare(&joined), heading.len() / 5);
        let is_near = self.is_headed(field, word)
            || word.strip_suffix(['s', 'S']).is_some_and(|singular| singular.eq_ignore_ascii_case(heading))
            || word.len().abs_diff(heading.len()) <= slips
                && strsim::osa_distance(&word.to_ascii_lowercase(), heading) <= slips;
        is_near && self.all().all(|other| other == field || !self.is_headed(other, cell))
    }

    /// How many of the headings that a roster needs are among `cells`.
    pub(super) fn needed_among<'a>(&self, cells: impl Iterator<Item = &'a str> + Clone) -> usize {
        let words = cells.filter(|cell| cell.contains(char::is_alphabetic));
        self.needed()
            .filter(|&field| {
                words.clone().any(|cell| self.is_headed(field, cell) || self.is_nearly_headed(field, cell))
            })
            .count()
    }

    pub(super) fn needed_in(&self, row: &Row) -> usize {
        self.needed_among(row.cells.iter().map(String::as_str))
    }

    pub(super) fn has_all_needed(&self, row: &Row) -> bool {
        row.cells.len() >= self.needed().count() && self.needed_in(row) == self.needed().count()
    }

    pub(super) fn advice(&self) -> String {
        format!("a roster needs the headings {}", listed(self.needed().map(|field| self.heading(field).to_owned())))
    }
}

fn bare(heading: &str) -> &str {
    text::trimmed(heading).trim_matches(['"', '*', ':', '#', ' '])
}

/// What is written across `row`, for a message.
pub(super) fn found_in(row: &Row) -> String {
    listed(row.filled().map(|column| text::quoted(row.cell(column))))
}

/// A row of headings, with the column of each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) row: Row,
    form: Form,
    columns: Vec<(Field, usize)>,
}

impl Header {
    pub(super) fn read(row: Row, form: &Form) -> Result<Self> {
        let (mut columns, mut missing) = (Vec::new(), Vec::new());
        for field in form.all() {
            let is_needed = form.needed().any(|needed| needed == field);
            let mut found: Vec<_> = row.filled().filter(|&column| form.is_headed(field, row.cell(column))).collect();
            // A column of `Habits` may be prose about a character, so only what a roster cannot do without is guessed.
            if found.is_empty() && is_needed {
                found = row.filled().filter(|&column| form.is_nearly_headed(field, row.cell(column))).collect();
            }
            match found[..] {
                [] if is_needed => missing.push(format!("no `{}` column", form.heading(field))),
                [] => {}
                [column] => columns.push((field, column)),
                [first, second, ..] => {
                    let ([first, second], heading) = ([first, second].map(column_letters), form.heading(field));
                    return Err(fault(format!("row {}: columns {first} and {second} are both {heading}", row.number))
                        .suggest("rename one of them"));
                }
            }
        }
        if !missing.is_empty() {
            let (missing, found) = (listed(missing.into_iter()), found_in(&row));
            return Err(
                fault(format!("row {}: the header has {missing}; it has {found}", row.number)).suggest(form.advice())
            );
        }
        Ok(Self { row, form: form.clone(), columns })
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == field).map(|&(_, column)| column)
    }

    pub(super) fn cell<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        self.column(field).map_or("", |column| row.cell(column))
    }

    pub(super) fn blame(&self, row: &Row, field: Field, error: Error) -> BadCell {
        BadCell {
            row: row.number,
            column: self.column(field).unwrap_or(0),
            heading: Some(self.form.heading(field).to_owned()),
            error,
        }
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
        let guessed = self.columns.iter().filter(|&&(field, column)| !self.form.is_headed(field, heading(column)));
        let mut notices: Vec<_> = guessed
            .map(|&(field, column)| format!("Column {} is read as {}.", named(column), self.form.heading(field)))
            .collect();

        let mut unread = vec![false; self.row.cells.len()];
        rows.flat_map(Row::filled)
            .filter(|&column| column < self.row.cells.len())
            .for_each(|column| unread[column] = true);
        self.columns.iter().for_each(|&(_, column)| unread[column] = false);
        let mut ignored: Vec<_> =
            (0..unread.len()).filter(|&column| unread[column] && heading(column) != OUR_OWN).collect();
        for field in self.form.all().filter(|&field| self.column(field).is_none()) {
            if let Some(near) = ignored.iter().position(|&column| self.form.is_nearly_headed(field, heading(column))) {
                let column = named(ignored.remove(near));
                notices.push(format!(
                    "Column {column} is ignored. To have it read, head it `{}`.",
                    self.form.heading(field)
                ));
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
