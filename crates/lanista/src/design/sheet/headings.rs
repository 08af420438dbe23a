//! What the columns of a roster mean.

use std::sync::Arc;

use super::delimited::{Line, column_letters};
use super::fault;
use crate::duel::{Repertoire, Rules};
use crate::text::listed;
use crate::{ByName, Error, text};

/// The column that `tune` adds, which is no news to anyone when the tuned roster is read.
pub(in crate::design) const HERO_WINS: &str = "hero_wins";

const MOST_UNUSED_NAMED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::design) enum Field {
    Name,
    /// By its place among the attributes.
    Score(usize),
    Habit,
    Moves,
    Target,
}

/// The columns that a roster has under some rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::design) struct Form {
    attributes: Arc<[String]>,
    /// The attributes that have a default, and so need no column.
    optional: Arc<[usize]>,
    other_headings: Arc<ByName<Vec<String>>>,
    /// The heading that has been chosen for a column, in place of any other.
    chosen: Arc<[(String, String)]>,
    pub(super) has_moves: bool,
}

/// `Hit points` heads `hit_points`.
fn is_alike(cell: &str, heading: &str) -> bool {
    let letters = |word| text::folded(word).filter(|letter| !"_- ".contains(*letter));
    letters(bare(cell)).eq(letters(bare(heading)))
}

impl Form {
    pub(in crate::design) fn new<'a>(
        attributes: impl IntoIterator<Item = &'a str>,
        other_headings: &ByName<Vec<String>>,
    ) -> Self {
        Self {
            attributes: attributes.into_iter().map(str::to_owned).collect(),
            other_headings: other_headings.clone().into(),
            ..Self::default()
        }
    }

    pub(super) fn of(rules: Option<&Rules>) -> Self {
        let Some(outline) = rules.map(Rules::outline) else { return Self::default() };
        Self {
            optional: (0..outline.attributes.len())
                .filter(|&index| outline.attributes[index].default.is_some())
                .collect(),
            chosen: outline.columns[..].into(),
            has_moves: outline.takes_repertoires,
            ..Self::new(outline.attributes.iter().map(|each| each.name.as_str()), &outline.headings)
        }
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = Field> + use<> {
        (0..self.attributes.len()).map(Field::Score)
    }

    /// The columns by which a row is known to be a roster's headings.
    pub(in crate::design) fn telling(&self) -> impl Iterator<Item = Field> + use<> {
        [Field::Name].into_iter().chain(self.scores())
    }

    fn needed(&self) -> impl Iterator<Item = Field> {
        self.telling().filter(|field| !matches!(field, Field::Score(attribute) if self.optional.contains(attribute)))
    }

    /// An attribute that is called `target` takes that column.
    fn all(&self) -> impl Iterator<Item = Field> {
        let is_free = |field: &Field| self.attributes.iter().all(|name| !text::same_word(name, self.heading(*field)));
        self.telling().chain(
            [Field::Habit, Field::Target].into_iter().chain(self.has_moves.then_some(Field::Moves)).filter(is_free),
        )
    }

    pub(super) fn heading(&self, field: Field) -> &str {
        match field {
            Field::Name => "name",
            Field::Score(attribute) => &self.attributes[attribute],
            Field::Habit => "habit",
            Field::Moves => Repertoire::KEY,
            Field::Target => "target",
        }
    }

    fn chosen(&self, field: Field) -> Option<&str> {
        self.chosen.iter().rfind(|(name, _)| name == self.heading(field)).map(|(_, heading)| heading.as_str())
    }

    /// How well `cell` heads a field, with 0 the best: by its own name, and then by each other that the rules give.
    /// An attribute also goes by its first three letters, if no other starts so.
    fn rank(&self, field: Field, cell: &str) -> Option<usize> {
        let heading = self.heading(field);
        if let Some(chosen) = self.chosen(field) {
            return is_alike(cell, chosen).then_some(0);
        } else if self.chosen.iter().any(|(_, chosen)| is_alike(cell, chosen)) {
            return None;
        }
        let is_short_for = |name: &str| name.get(..3).is_some_and(|short| bare(cell).eq_ignore_ascii_case(short));
        let is_its_own = is_alike(cell, heading)
            || matches!(field, Field::Score(_))
                && is_short_for(heading)
                && self.attributes.iter().filter(|name| is_short_for(name)).count() == 1;
        // An attribute that a file adds to those it inherits keeps its own column.
        let others =
            self.other_headings.get(heading).filter(|_| !self.attributes.iter().any(|name| is_alike(cell, name)));
        if is_its_own { Some(0) } else { Some(1 + others?.iter().position(|other| is_alike(cell, other))?) }
    }

    fn is_headed(&self, field: Field, cell: &str) -> bool {
        self.rank(field, cell).is_some()
    }

    /// As by `Strenght`, `Names`, `STR (1-20)` or `Character name`, but not by `STR mod`, which is another number.
    fn is_nearly_headed(&self, field: Field, cell: &str) -> bool {
        const PADDING: [&str; 6] = ["character", "monster", "fighter", "creature", "score", "class"];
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
        is_near
            && self.chosen(field).is_none()
            && self.all().all(|other| other == field || !self.is_headed(other, cell))
    }

    fn count_among<'a>(
        &self,
        fields: impl Iterator<Item = Field>,
        cells: impl Iterator<Item = &'a str> + Clone,
    ) -> usize {
        let words = cells.filter(|cell| cell.contains(char::is_alphabetic));
        let is_found = |&field: &Field| {
            words.clone().any(|cell| self.is_headed(field, cell) || self.is_nearly_headed(field, cell))
        };
        fields.filter(is_found).count()
    }

    /// How many of a roster's headings are among `cells`.
    pub(super) fn headings_among<'a>(&self, cells: impl Iterator<Item = &'a str> + Clone) -> usize {
        self.count_among(self.all(), cells)
    }

    /// How many of the telling headings are in `line`.
    pub(super) fn telling_in(&self, line: &Line) -> usize {
        self.count_among(self.telling(), line.cells.iter().map(String::as_str))
    }

    pub(super) fn has_all_needed(&self, line: &Line) -> bool {
        let needed = self.needed().count();
        line.cells.len() >= needed && self.count_among(self.needed(), line.cells.iter().map(String::as_str)) == needed
    }

    /// The first line with every heading or, failing that, the one that comes nearest. Of those a title, which has
    /// one cell, comes last.
    pub(super) fn first_headings(&self, lines: &[Line]) -> Option<usize> {
        let is_whole = |line: &Line| self.has_all_needed(line) && self.telling_in(line) > 1;
        let nearness = |&index: &usize| {
            let line = &lines[index];
            (self.headings_among(line.cells.iter().map(String::as_str)), line.filled().count() > 1)
        };
        let headed = (0..lines.len()).rev().filter(|&index| self.telling_in(&lines[index]) > 0);
        lines.iter().position(is_whole).or_else(|| headed.max_by_key(nearness))
    }

    /// In a paste, a word that happens to be a heading is only a cell, unless it starts the paste or has company.
    pub(super) fn pasted_headings(&self, lines: &[Line]) -> Option<usize> {
        let is_a_heading = |cell| self.all().any(|field| self.is_headed(field, cell));
        let starts = lines.first().filter(|first| {
            first.filled().count() > 0 && first.filled().all(|column| is_a_heading(first.cell(column)))
        });
        let has_company = |&top: &usize| lines[top].filled().count() > 1;
        let top = self.first_headings(lines).filter(has_company).or(starts.map(|_| 0));
        top.filter(|top| top + 1 < lines.len())
    }

    pub(super) fn no_headings(&self, lines: &[Line]) -> Error {
        let first = lines.first().filter(|line| !line.cells.is_empty());
        let start = first.map(|line| format!("; row {} has {}", line.number, found_in(line)));
        fault(format!("the roster has no header row{}", start.unwrap_or_default())).suggest(self.advice())
    }

    fn advice(&self) -> String {
        format!("a roster needs the headings {}", listed(self.needed().map(|field| self.heading(field).to_owned())))
    }
}

fn bare(heading: &str) -> &str {
    text::trimmed(heading).trim_matches(['"', '*', ':', '#', ' '])
}

/// What is written across `row`, for a message.
fn found_in(row: &Line) -> String {
    listed(row.filled().map(|column| text::quoted(row.cell(column))))
}

/// A row of headings, with the column of each field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) row: Line,
    form: Form,
    columns: Vec<(Field, usize)>,
}

impl Header {
    /// With it comes the reason, if there is one, why no roster can have these headings.
    pub(super) fn read(row: Line, form: &Form) -> (Self, Option<Error>) {
        let (mut columns, mut missing, mut twice) = (Vec::new(), Vec::new(), None);
        for field in form.all() {
            let best = row.filled().filter_map(|column| form.rank(field, row.cell(column))).min();
            let mut found: Vec<_> =
                row.filled().filter(|&column| best.is_some() && form.rank(field, row.cell(column)) == best).collect();
            // A column of `Habits` may be prose about a character, so only names and scores are guessed.
            if found.is_empty() && form.telling().any(|telling| telling == field) {
                found = row.filled().filter(|&column| form.is_nearly_headed(field, row.cell(column))).collect();
            }
            if found.is_empty() && (form.needed().any(|needed| needed == field) || form.chosen(field).is_some()) {
                missing.push(form.chosen(field).unwrap_or(form.heading(field)));
            }
            columns.extend(found.first().map(|&column| (field, column)));
            if let [first, second, ..] = found[..] {
                let ([first, second], heading) = ([first, second].map(column_letters), form.heading(field));
                let message = format!("row {}: columns {first} and {second} are both {heading}", row.number);
                twice.get_or_insert_with(|| fault(message).suggest("rename one of them"));
            }
        }
        let incomplete = (!missing.is_empty()).then(|| {
            let unused: Vec<_> = row
                .filled()
                .filter(|&column| columns.iter().all(|(_, used)| *used != column))
                .map(|column| text::quoted(row.cell(column)))
                .collect();
            let (others, advice) = match unused.len() {
                0 => (format!("it has only {}", found_in(&row)), form.advice()),
                count => (
                    format!(
                        "{} not used: {}",
                        if count == 1 { "this column is" } else { "these columns are" },
                        unused[..count.min(MOST_UNUSED_NAMED)].join(", ")
                    ),
                    format!(
                        "{}. If it is for other rules, give those. If a column has another heading, name it under [headings] in the rules, or with --column",
                        form.advice()
                    ),
                ),
            };
            let missing = listed(missing.into_iter().map(|heading| format!("no `{heading}` column")));
            fault(format!("row {}: the header has {missing}; {others}", row.number)).suggest(advice)
        });
        (Self { row, form: form.clone(), columns }, twice.or(incomplete))
    }

    /// What a column is read as.
    pub(super) fn field(&self, column: usize) -> Option<Field> {
        self.columns.iter().find(|(_, known)| *known == column).map(|&(field, _)| field)
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == field).map(|&(_, column)| column)
    }

    pub(super) fn cell<'a>(&self, row: &'a Line, field: Field) -> &'a str {
        self.column(field).map_or("", |column| row.cell(column))
    }

    /// Whether `later` says nothing that this does not, as at the top of each printed page.
    pub(super) fn is_repeated_by(&self, later: &Line) -> bool {
        later.filled().all(|column| text::same_word(later.cell(column), self.row.cell(column)))
    }

    /// Names each heading that was guessed, and each column that is ignored though some of `rows` fill it.
    pub(super) fn notices<'a>(&self, rows: impl Iterator<Item = &'a Line>) -> Vec<String> {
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
        rows.flat_map(Line::filled)
            .filter(|&column| column < self.row.cells.len())
            .for_each(|column| unread[column] = true);
        self.columns.iter().for_each(|&(_, column)| unread[column] = false);
        let mut ignored: Vec<_> =
            (0..unread.len()).filter(|&column| unread[column] && heading(column) != HERO_WINS).collect();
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
