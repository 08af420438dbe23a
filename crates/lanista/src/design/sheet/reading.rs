//! From the lines under a sheet's headings to characters, with a word for all that is passed over.

use std::sync::Arc;

use super::delimited::Line;
use super::headings::{Field, Form, Header};
use super::summary::{Above, Verdict};
use super::{BadCell, Cell, Column, MOST_CHARACTERS, Row, Sheet, check_cells, fault, score};
use crate::design::Character;
use crate::duel::{Attribute, Fighter, Outline, Rules, Stat, stat_as_text};
use crate::text::listed;
use crate::{Error, Result, Side, text};

/// Why a row or a cell gets a notice.
#[derive(Clone, Copy, PartialEq)]
enum Remark {
    AboveHeadings,
    Headings,
    NoScores,
    NotGiven,
    Summary,
    Doubtful,
    Default,
    Part,
}

const REMARKS: [(Remark, &str); 8] = [
    (Remark::AboveHeadings, "Skipped, above the headings"),
    (Remark::Headings, "Read as headings for the rows below"),
    (Remark::NoScores, "Skipped, with no scores"),
    (Remark::NotGiven, "Skipped, with a score that is not given"),
    (Remark::Summary, "Skipped, as a summary of other rows"),
    (Remark::Doubtful, "Read as a character, though it may be a summary of other rows"),
    (Remark::Default, "Taken from the rules"),
    (Remark::Part, "Some cells say more than is needed"),
];

/// A line, with what has been read of it. Its cells are still in the order of its own headings.
struct Taken {
    header: usize,
    line: Line,
    row: Row,
}

struct Reading<'a> {
    form: &'a Form,
    rules: Option<&'a Rules>,
    sheet: Sheet,
    headers: Vec<Header>,
    taken: Vec<Taken>,
    above: Above,
    /// Each name so far, with the number of its row.
    names: Vec<(String, usize)>,
    remarks: Vec<(Remark, String)>,
    /// The attributes of which a cell has been read in part. One example of each is enough.
    partly_read: Vec<usize>,
    characters: usize,
}

/// `top` is the place of the headings among `lines`.
pub(super) fn read(
    lines: Vec<Line>,
    top: usize,
    delimiter: u8,
    mut form: Form,
    rules: Option<&Rules>,
) -> Result<Sheet> {
    form.has_moves &= rules.is_some_and(|rules| lists_moves(&lines[top..], &form, rules.outline()));
    let form = &form;
    let (columns, rows, notices, bad_cells) = Default::default();
    let sheet = Sheet { columns, rows, notices, delimiter, refusal: None, bad_cells };
    let (headers, taken, above, names, remarks, partly_read) = Default::default();
    let mut reading = Reading { form, rules, sheet, headers, taken, above, names, remarks, partly_read, characters: 0 };
    for (index, line) in lines.into_iter().enumerate().filter(|(_, line)| !line.cells.is_empty()) {
        match index.cmp(&top) {
            // This line is there to tell Excel the delimiter.
            std::cmp::Ordering::Less if line.cell(0).starts_with("sep=") => {}
            std::cmp::Ordering::Less => reading.remark(Remark::AboveHeadings, &line, ""),
            std::cmp::Ordering::Equal => reading.take_headings(line),
            std::cmp::Ordering::Greater => reading.take(line),
        }
    }
    reading.finish()
}

/// A column of `Moves` may be prose, or a speed. It is read if the rules give fighters moves, or if any cell is a list of theirs.
fn lists_moves(lines: &[Line], form: &Form, outline: &Outline) -> bool {
    let (header, _) = Header::read(lines[0].clone(), form);
    let is_a_list = |line| {
        outline
            .repertoire(header.cell(line, Field::Moves))
            .is_ok_and(|list| list.only.is_some_and(|only| !only.is_empty()))
    };
    header.column(Field::Moves).is_some() && (outline.has_repertoires() || lines[1..].iter().any(is_a_list))
}

impl Reading<'_> {
    fn header(&self) -> &Header {
        &self.headers[self.headers.len() - 1]
    }

    fn take_headings(&mut self, line: Line) {
        let (header, refusal) = Header::read(line, self.form);
        self.headers.push(header);
        self.sheet.refusal = self.sheet.refusal.take().or(refusal);
    }

    /// A row is known by its `name`, or else by the first thing in it.
    fn remark(&mut self, remark: Remark, line: &Line, name: &str) {
        let label = line.filled().next().filter(|_| name.is_empty()).map_or(name, |column| line.cell(column));
        self.remarks.push((remark, format!("row {} ({})", line.number, text::quoted(label))));
    }

    fn take(&mut self, line: Line) {
        let (name, has_names) = (self.header().cell(&line, Field::Name), self.header().column(Field::Name).is_some());
        let has_scores = self.form.scores().any(|field| self.header().column(field).is_some());
        let cells: Vec<_> = self.form.scores().map(|field| self.header().cell(&line, field)).collect();
        let has_figures = cells
            .iter()
            .any(|cell| score::figure(cell).is_some() || cell.starts_with(|first: char| first.is_ascii_digit()));
        let needed = self.form.telling_in(&line);
        if needed > 1 && (self.form.has_all_needed(&line) || !has_figures && !name.is_empty())
            || needed > 0 && self.header().is_repeated_by(&line) && line.filled().count() > 1
        {
            self.remarks.push((Remark::Headings, format!("row {}", line.number)));
            self.above.end_group();
            if !self.header().is_repeated_by(&line) {
                self.take_headings(line);
            }
            return;
        }
        let is_an_aside = !has_figures && (name.is_empty() || name.starts_with('#'));
        let are_all_missing = has_scores && cells.iter().all(|cell| score::is_blank(cell) || self.is_not_given(cell));
        let not_given = self.form.scores().zip(&cells).find(|(_, cell)| self.is_not_given(cell));
        let row = if has_names && (is_an_aside || are_all_missing) {
            self.remark(Remark::NoScores, &line, name);
            self.above.end_group();
            Row { skipped: Some("it has no scores".to_owned()), ..Row::default() }
        } else if self.characters >= MOST_CHARACTERS {
            self.characters += 1;
            return;
        } else {
            match if has_names && has_scores { self.above.judge(name, &cells) } else { Verdict::Character } {
                Verdict::Summary => return self.remark(Remark::Summary, &line, name),
                Verdict::Doubtful => self.remark(Remark::Doubtful, &line, name),
                Verdict::Character => {}
            }
            match not_given {
                Some((field, cell)) => {
                    let why = format!("{} is {}", self.form.heading(field), text::quoted(cell));
                    self.remarks
                        .push((Remark::NotGiven, format!("row {} ({}, whose {why})", line.number, text::quoted(name))));
                    Row { skipped: Some(format!("its {why}")), ..Row::default() }
                }
                None => self.character(&line),
            }
        };
        self.taken.push(Taken { header: self.headers.len() - 1, line, row });
    }

    /// A word such as `none` may be the name of a number.
    fn is_not_given(&self, cell: &str) -> bool {
        let mut named = self.rules.iter().flat_map(|rules| rules.outline().whole_numbers());
        score::is_not_given(cell) && !named.any(|(name, _)| text::same_word(name, cell))
    }

    /// Whether a habit or a target is empty, or as good as that. A habit may be named `special`.
    fn is_left_out(&self, cell: &str) -> bool {
        score::is_blank(cell)
            || score::is_not_given(cell) && self.rules.is_none_or(|rules| rules.check_opponent(cell).is_err())
    }

    fn character(&mut self, line: &Line) -> Row {
        let width = self.header().row.cells.len();
        let mut row = Row { cells: vec![Cell::default(); width.max(line.cells.len())], ..Row::default() };
        self.characters += 1;
        if let Some(column) = line.filled().find(|&column| column >= width) {
            let error = fault("there is a cell beyond the headings").suggest(format!(
                "put quotes round a cell that has {:?} in it, or give the column a heading",
                char::from(self.sheet.delimiter)
            ));
            row.cells[column].fault = Some(error.to_string());
            self.sheet.bad_cells.push(BadCell { row: line.number, column, field: None, error });
            return row;
        }
        let name = self.field(line, &mut row, Field::Name, |reading, cell| {
            reading.new_name(cell, line.number).map(|name| (name.clone(), name))
        });
        let mut scores = Vec::new();
        for (attribute, field) in self.form.scores().enumerate() {
            scores.push(match self.header().column(field) {
                Some(_) => {
                    self.field(line, &mut row, field, |reading, cell| reading.score(cell, attribute, line.number))
                }
                None => self.rules.and_then(|rules| rules.outline().attributes[attribute].default.clone()),
            });
        }
        let (written, outline) = (self.header().cell(line, Field::Moves), self.rules.map(Rules::outline));
        let moves = outline.filter(|outline| {
            !score::is_blank(written) && (!score::is_not_given(written) || outline.repertoire(written).is_ok())
        });
        let moves = moves.and_then(|outline| {
            self.field(line, &mut row, Field::Moves, |_, cell| {
                outline.repertoire(cell).map(Arc::new).map(|list| (list.clone(), list.to_string()))
            })
        });
        let habit = self.optional(line, &mut row, Field::Habit, |reading, cell| {
            reading.rules.map_or(Ok(()), |rules| rules.check_opponent(cell)).map(|()| ((), text::printable(cell)))
        });
        row.target = self.optional(line, &mut row, Field::Target, |_, cell| {
            text::chance(cell).map(|chance| (chance, text::percent(chance, 1)))
        });
        // A habit that the rules lack is a bad cell, and yet the character is there for whoever has other rules.
        let written = self.header().cell(line, Field::Habit);
        let habit = (habit.is_some() || !self.is_left_out(written)).then(|| text::printable(written));
        let scores = scores.into_iter().collect::<Option<Vec<_>>>();
        if let (Some(name), Some(scores), Some(rules)) = (name, scores, self.rules) {
            let mut fighter = Fighter::new(&rules.outline().attributes, scores);
            fighter.repertoire = moves;
            self.above.add(fighter.now.to_vec());
            row.character = Some(Character { name, fighter, habit });
        }
        row
    }

    /// Reads the cell under `field`, and notes in `row` what came of it. `read` gives its value, and that as text.
    fn field<T>(
        &mut self,
        line: &Line,
        row: &mut Row,
        field: Field,
        read: impl FnOnce(&mut Self, &str) -> Result<(T, String)>,
    ) -> Option<T> {
        let column = self.header().column(field)?;
        match score::check_calculated(line.cell(column)).and_then(|()| read(self, line.cell(column))) {
            Ok((value, as_text)) => {
                row.cells[column].value = Some(as_text);
                Some(value)
            }
            Err(error) => {
                row.cells[column].fault = Some(error.to_string());
                let field = Some((field, self.form.heading(field).to_owned()));
                self.sheet.bad_cells.push(BadCell { row: line.number, column, field, error });
                None
            }
        }
    }

    /// [`Reading::field`], for a cell that may be empty.
    fn optional<T>(
        &mut self,
        line: &Line,
        row: &mut Row,
        field: Field,
        read: impl FnOnce(&mut Self, &str) -> Result<(T, String)>,
    ) -> Option<T> {
        if self.is_left_out(self.header().cell(line, field)) { None } else { self.field(line, row, field, read) }
    }

    fn new_name(&mut self, cell: &str, row: usize) -> Result<String> {
        let name = text::name(cell)?;
        if let Some((_, twin)) = self.names.iter().find(|(other, _)| text::same_word(other, &name)) {
            return Err(fault(format!("{} is also the name in row {twin}", text::quoted(&name)))
                .suggest("give each character a name of his own"));
        }
        self.names.push((name.clone(), row));
        Ok(name)
    }

    fn score(&mut self, cell: &str, attribute: usize, row: usize) -> Result<(Stat, String)> {
        let rules = self.rules.ok_or_else(|| Error::invalid("there are no rules to read it by"))?;
        let value = match score::read(cell, attribute, rules) {
            Err(_) if score::is_the_default(cell) => return self.default(rules, attribute, row),
            read => read?,
        };
        if let Some(part) = value.part.filter(|_| !self.partly_read.contains(&attribute)) {
            self.partly_read.push(attribute);
            self.remarks.push((Remark::Part, format!("{} is read as {}", text::quoted(cell), text::quoted(&part))));
        }
        let text = stat_as_text(&value.value);
        Ok((value.value, text))
    }

    /// With no default, the first character takes after the rules' `[you]`, and each other after their `[foe]`.
    fn default(&mut self, rules: &Rules, attribute: usize, row: usize) -> Result<(Stat, String)> {
        let (outline, side) = (rules.outline(), if self.characters == 1 { Side::You } else { Side::Foe });
        let of_the_seat = || outline.seat(side).map(|rolls| rolls.median().stat(attribute));
        let Attribute { default, default_is_inherited, .. } = &outline.attributes[attribute];
        // A default that built-in rules have gained must not change the cast of a project that extends them.
        let own_default = default.clone().filter(|_| !default_is_inherited);
        let stat = own_default.or_else(of_the_seat).or_else(|| default.clone()).ok_or_else(|| {
            fault("the cell is empty").suggest("fill it in, or give the rules a value for it under [defaults]")
        })?;
        let text = stat_as_text(&stat);
        self.remarks.push((Remark::Default, format!("{} {text} in row {row}", outline.attributes[attribute].name)));
        Ok((stat, text))
    }

    fn finish(mut self) -> Result<Sheet> {
        if self.characters > MOST_CHARACTERS {
            let count = self.characters;
            return Err(fault(format!("a roster has 1 to {MOST_CHARACTERS} characters, and this one has {count}")));
        }
        self.sheet.notices = self.about_columns();
        for (remark, words) in REMARKS {
            let made = listed(self.remarks.iter().filter(|(made, _)| *made == remark).map(|(_, what)| what.clone()));
            self.sheet.notices.extend((!made.is_empty()).then(|| format!("{words}: {made}.")));
        }
        let mut places: Vec<Vec<Option<usize>>> = Vec::new();
        for header in 0..self.headers.len() {
            places.push(self.place_columns(header)?);
        }
        let width = self.sheet.columns.len();
        for Taken { header, line, mut row } in self.taken {
            let mut read = std::mem::replace(&mut row.cells, vec![Cell::default(); width]).into_iter();
            for (column, place) in places[header].iter().enumerate() {
                let cell = Cell { text: line.cell(column).to_owned(), ..read.next().unwrap_or_default() };
                place.iter().for_each(|&place| row.cells[place] = cell.clone());
            }
            self.sheet.rows.push(Row { number: line.number, ..row });
        }
        Ok(self.sheet)
    }

    /// The lines that stand under one row of headings.
    fn under(&self, header: usize) -> &[Taken] {
        let [start, end] = [header, header + 1].map(|bound| self.taken.partition_point(|taken| taken.header < bound));
        &self.taken[start..end]
    }

    /// Finds each column of one row of headings among the sheet's columns, or adds it. One that is empty has no place.
    fn place_columns(&mut self, index: usize) -> Result<Vec<Option<usize>>> {
        let header = &self.headers[index];
        let mut is_used = Vec::new();
        for column in self.under(index).iter().map(|taken| &taken.line).chain([&header.row]).flat_map(Line::filled) {
            is_used.resize(is_used.len().max(column + 1), false);
            is_used[column] = true;
        }
        let (earlier, mut places) = (self.sheet.columns.len(), Vec::new());
        for (column, is_used) in is_used.into_iter().enumerate() {
            let field = header.field(column).map(|field| self.form.heading(field).to_owned());
            let new = Column { heading: header.row.cell(column).to_owned(), field };
            let is_the_same = |old: &Column| {
                old.field == new.field && (new.field.is_some() || text::same_word(&old.heading, &new.heading))
            };
            let known = self.sheet.columns[..earlier]
                .iter()
                .position(is_the_same)
                .filter(|place| !places.contains(&Some(*place)));
            places.push(is_used.then(|| {
                known.unwrap_or_else(|| {
                    self.sheet.columns.push(new);
                    self.sheet.columns.len() - 1
                })
            }));
        }
        check_cells(self.taken.len() + self.headers.len(), self.sheet.columns.len())?;
        Ok(places)
    }

    fn about_columns(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for (index, header) in self.headers.iter().enumerate() {
            let characters = self.under(index).iter().filter(|taken| taken.row.skipped.is_none());
            let attributes =
                self.rules.iter().flat_map(|rules| rules.outline().attributes.iter()).zip(self.form.scores());
            let missing =
                attributes.filter(|&(_, field)| header.column(field).is_none()).filter_map(|(attribute, _)| {
                    Some(format!("{} {}", attribute.name, stat_as_text(attribute.default.as_ref()?)))
                });
            let defaults = Some(listed(missing)).filter(|missing| !missing.is_empty());
            let defaults = defaults.map(|missing| format!("Taken from the rules, with no column: {missing}."));
            for notice in header.notices(characters.map(|taken| &taken.line)).into_iter().chain(defaults) {
                if !notices.contains(&notice) && notices.len() < MOST_CHARACTERS {
                    notices.push(notice);
                }
            }
        }
        notices
    }
}
