//! From the rows of a sheet to characters, with a word for all that is passed over.

use super::headings::{self, Field, Form, Header};
use super::listing::{BadCell, listed, refuse_any};
use super::summary::{Above, Verdict};
use super::{Character, Line, MOST_CHARACTERS, Roster, fault, score};
use crate::design::sheet::Row;
use crate::duel::{Fighter, Rules};
use crate::{Result, text};

/// Why a row gets a notice.
#[derive(Clone, Copy, PartialEq)]
enum Remark {
    AboveHeadings,
    Headings,
    NoScores,
    Summary,
    Doubtful,
}

const REMARKS: [(Remark, &str); 5] = [
    (Remark::AboveHeadings, "Skipped, above the headings"),
    (Remark::Headings, "Read as headings for the rows below"),
    (Remark::NoScores, "Skipped, with no scores"),
    (Remark::Summary, "Skipped, as a summary of other rows"),
    (Remark::Doubtful, "Read as a character, though it may be a summary of other rows"),
];

struct Reading {
    roster: Roster,
    form: Form,
    above: Above,
    bad_cells: Vec<BadCell>,
    /// Each name so far, with the number of its row.
    names: Vec<(String, usize)>,
    remarks: Vec<(Remark, String)>,
    rows_with_scores: usize,
}

pub(super) fn read(rows: Vec<Row>, delimiter: u8, rules: &Rules) -> Result<Roster> {
    let form = Form::of(rules);
    let top = first_header(&rows, &form)?;
    let mut reading = Reading {
        roster: Roster {
            rules: rules.clone(),
            characters: vec![],
            notices: vec![],
            delimiter,
            headers: vec![],
            lines: vec![],
            places: vec![],
        },
        form,
        above: Above::default(),
        bad_cells: Vec::new(),
        names: Vec::new(),
        remarks: Vec::new(),
        rows_with_scores: 0,
    };
    for (index, row) in rows.into_iter().enumerate() {
        match index.cmp(&top) {
            // This line is there to tell Excel the delimiter.
            std::cmp::Ordering::Less if row.cell(0).starts_with("sep=") => {}
            std::cmp::Ordering::Less => reading.remark(Remark::AboveHeadings, &row, ""),
            std::cmp::Ordering::Equal => reading.roster.headers.push(Header::read(row, &reading.form)?),
            std::cmp::Ordering::Greater => reading.take(row)?,
        }
    }
    reading.finish()
}

/// The first row with every heading or, failing that, the one that comes nearest.
fn first_header(rows: &[Row], form: &Form) -> Result<usize> {
    let nearest = || (0..rows.len()).rev().max_by_key(|&index| form.needed_in(&rows[index]));
    match rows.iter().position(|row| form.has_all_needed(row)).or_else(nearest) {
        Some(top) if form.needed_in(&rows[top]) > 0 => Ok(top),
        _ => {
            let start = rows.first().map(|row| format!("; row {} has {}", row.number, headings::found_in(row)));
            Err(fault(format!("the roster has no header row{}", start.unwrap_or_default())).suggest(form.advice()))
        }
    }
}

impl Reading {
    fn header(&self) -> &Header {
        &self.roster.headers[self.roster.headers.len() - 1]
    }

    /// A row is known by its `name`, or else by the first thing in it.
    fn remark(&mut self, remark: Remark, row: &Row, name: &str) {
        let label = row.filled().next().filter(|_| name.is_empty()).map_or(name, |column| row.cell(column));
        self.remarks.push((remark, format!("row {} ({})", row.number, text::quoted(label))));
    }

    fn take(&mut self, row: Row) -> Result<()> {
        let name = self.header().cell(&row, Field::Name);
        let cells: Vec<_> = self.form.scores().map(|field| self.header().cell(&row, field)).collect();
        let has_figures = cells
            .iter()
            .any(|cell| score::figure(cell).is_some() || cell.starts_with(|first: char| first.is_ascii_digit()));
        if self.form.has_all_needed(&row) || !has_figures && !name.is_empty() && self.form.needed_in(&row) > 1 {
            self.remarks.push((Remark::Headings, format!("row {}", row.number)));
            self.above.end_group();
            if !self.header().is_repeated_by(&row) {
                self.roster.headers.push(Header::read(row, &self.form)?);
            }
            return Ok(());
        }
        let is_an_aside = !has_figures && (name.is_empty() || name.starts_with('#'));
        if is_an_aside || cells.iter().all(|cell| score::is_blank(cell)) {
            self.remark(Remark::NoScores, &row, name);
            self.above.end_group();
        } else {
            self.rows_with_scores += 1;
            if self.rows_with_scores > MOST_CHARACTERS {
                return Ok(());
            }
            match self.above.judge(name, &cells) {
                Verdict::Summary => {
                    self.remark(Remark::Summary, &row, name);
                    return Ok(());
                }
                Verdict::Doubtful => self.remark(Remark::Doubtful, &row, name),
                Verdict::Character => {}
            }
            if let Some(character) = self.character(&row) {
                self.above.add(character.fighter.now.to_vec());
                self.roster.characters.push(character);
                self.roster.places.push(self.roster.lines.len());
            }
        }
        self.roster.lines.push(Line { header: self.roster.headers.len() - 1, row });
        Ok(())
    }

    /// Nothing, if the row has a bad cell.
    fn character(&mut self, row: &Row) -> Option<Character> {
        if let Some(column) = row.filled().find(|&column| column >= self.header().row.cells.len()) {
            let error = fault("there is a cell beyond the headings").suggest(format!(
                "put quotes round a cell that has {:?} in it, or give the column a heading",
                char::from(self.roster.delimiter)
            ));
            self.bad_cells.push(BadCell { row: row.number, column, heading: None, error });
            return None;
        }
        let name = self.new_name(row);
        let name = self.accept(row, Field::Name, name);
        let mut scores = Vec::new();
        for (attribute, field) in self.form.scores().enumerate() {
            let score = score::read(self.header().cell(row, field), attribute, &self.roster.rules);
            scores.push(self.accept(row, field, score));
        }
        let habit = Some(self.header().cell(row, Field::Habit)).filter(|habit| !habit.is_empty()).map(text::printable);
        let fighter =
            Fighter::new(&self.roster.rules.outline().attributes, scores.into_iter().collect::<Option<Vec<_>>>()?);
        Some(Character { name: name?, fighter, habit })
    }

    fn new_name(&mut self, row: &Row) -> Result<String> {
        let name = text::name(self.header().cell(row, Field::Name))?;
        if let Some((_, twin)) = self.names.iter().find(|(other, _)| text::same_word(other, &name)) {
            return Err(fault(format!("{} is also the name in row {twin}", text::quoted(&name)))
                .suggest("give each character a name of his own"));
        }
        self.names.push((name.clone(), row.number));
        Ok(name)
    }

    fn accept<T>(&mut self, row: &Row, field: Field, read: Result<T>) -> Option<T> {
        read.map_err(|error| self.bad_cells.push(self.header().blame(row, field, error))).ok()
    }

    fn finish(mut self) -> Result<Roster> {
        let mut notices = Vec::new();
        for (remark, words) in REMARKS {
            let rows = self.remarks.iter().filter(|(made, _)| *made == remark).map(|(_, row)| row.clone());
            notices.extend(Some(listed(rows)).filter(|rows| !rows.is_empty()).map(|rows| format!("{words}: {rows}.")));
        }
        if !(1..=MOST_CHARACTERS).contains(&self.rows_with_scores) {
            let count = self.rows_with_scores;
            let error = fault(format!("a roster has 1 to {MOST_CHARACTERS} characters, and this one has {count}"));
            return Err(if count == 0 { error.suggest("give each a row, with his scores") } else { error });
        }
        refuse_any(&self.bad_cells)?;
        self.roster.notices = [self.about_columns(), notices, self.about_modifiers().into_iter().collect()].concat();
        Ok(self.roster)
    }

    fn about_columns(&self) -> Vec<String> {
        let lines: Vec<_> = self.roster.places.iter().map(|&place| &self.roster.lines[place]).collect();
        let mut notices = Vec::new();
        for block in lines.chunk_by(|one, next| one.header == next.header) {
            for notice in self.roster.headers[block[0].header].notices(block.iter().map(|line| &line.row)) {
                if !notices.contains(&notice) {
                    notices.push(notice);
                }
            }
        }
        notices
    }

    fn about_modifiers(&self) -> Option<String> {
        let roster = &self.roster;
        let mut cells = (0..roster.characters.len())
            .flat_map(|index| self.form.scores().map(move |field| roster.cell(index, field)));
        let (cell, score) = cells.find_map(|cell| Some((cell, score::before_modifier(cell)?)))?;
        Some(format!("Modifiers in brackets are ignored: {} is read as {}.", text::quoted(cell), text::quoted(score)))
    }
}
