//! The heat maps of a table of odds, and the same for a spreadsheet.

use super::chart::{Chart, Label, Shape};
use super::{BALANCE, Report};
use crate::design::datum::transposed;
use crate::design::seats::{Panel, Subject};
use crate::design::{Datum, Table, sheet};
use crate::text;

/// So many of those who beat everyone, or lose to everyone, are named in a sentence.
const MOST_NAMED: usize = 8;
const MEAN: &str = "Mean";

impl Table {
    /// One row for each figure and character, and one column for each foe. A chance is from 0 to 1. One that is not
    /// proved to six decimals is a range, such as `0.063 to 1`, and an estimate is such as `about 0.958 (± 0.003)`.
    pub fn to_csv(&self) -> String {
        let mut rows = vec![["tactic", "you"].into_iter().map(str::to_owned).chain(self.columns.clone()).collect()];
        for Panel { subject, cells } in &self.panels {
            for (name, cells) in self.rows.iter().zip(cells) {
                let first = [self.name_of(*subject).to_owned(), name.clone()];
                rows.push(first.into_iter().chain(cells.iter().map(Datum::in_full)).collect());
            }
        }
        sheet::write_with(rows, b',')
    }

    /// One self-contained page of heat maps.
    pub fn to_html(&self) -> String {
        self.report().to_html()
    }

    /// Where heroes meet a bestiary, each foe has a row, and the hardest comes first.
    pub fn report(&self) -> Report {
        let mut lead = vec!["Each hero is played by you, and each foe plays by his habit.".to_owned()];
        for (names, one, several) in [(&self.beats_all, "beats", "beat"), (&self.loses_to_all, "loses to", "lose to")] {
            let more = names.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!("{more} more"));
            let (who, verb) = (
                text::listed(names.iter().take(MOST_NAMED).cloned().chain(more)),
                if names.len() == 1 { one } else { several },
            );
            lead.extend((!names.is_empty()).then(|| format!("{who} {verb} every opponent more often than not.")));
        }
        // With random play asked for, its own tables would only be repeats.
        let is_a_repeat = |panel: &&Panel| {
            self.tactic == "random" && matches!(panel.subject, Subject::RandomWins | Subject::RandomEscapes)
        };
        let panels: Vec<_> = self.panels.iter().filter(|panel| !is_a_repeat(panel)).collect();
        let charts = match &self.rows[..] {
            [_] if self.rows != self.columns => vec![self.chart_of_a_hero(&panels)],
            _ => panels.into_iter().map(|panel| self.chart_of(panel)).collect(),
        };
        Report { title: BALANCE, lead, charts, notices: self.notices.clone() }
    }

    fn name_of(&self, subject: Subject) -> &str {
        match subject {
            Subject::Wins => &self.tactic,
            Subject::Cost => "cost",
            Subject::Length => "length",
            Subject::Escapes => "escapes",
            Subject::RandomWins => "random",
            Subject::RandomEscapes => "random_escapes",
        }
    }

    /// A figure's heading, and what it is.
    fn words_for(&self, subject: Subject) -> (String, String) {
        let (life, play) = &self.words;
        match subject {
            Subject::Wins => ("Wins".into(), format!("The chance that the hero wins, with {play}.")),
            Subject::Cost => {
                (format!("A win costs ({life})"), format!("The {life} that he loses in a bout that he wins."))
            }
            Subject::Length => ("Turns".into(), "How long a bout lasts, on the mean.".into()),
            Subject::Escapes if self.tactic == "best" => (
                "Escapes".into(),
                "How often he gets away, if he values that as the rules do, and so may win less.".into(),
            ),
            Subject::Escapes => ("Escapes".into(), "How often he gets away.".into()),
            Subject::RandomWins => ("Wins at random".into(), "The chance that the hero wins, with random play.".into()),
            Subject::RandomEscapes => ("Escapes at random".into(), "How often he gets away, with random play.".into()),
        }
    }

    fn label(&self, name: &str, as_a_foe: bool) -> Label {
        let character = self.characters.iter().find(|character| character.name == name);
        let note = character.map(|character| match &character.habit {
            Some(habit) if as_a_foe => habit.clone(),
            _ => format!("{:#}", character.fighter),
        });
        Label { name: name.to_owned(), note: note.unwrap_or_default() }
    }

    /// Each foe with his `cells`, from the hardest to the easiest, and then the mean of each column.
    fn by_difficulty(&self, cells: &[Vec<Datum>]) -> Vec<(Label, Vec<Datum>)> {
        let of_foe = |subject, foe: usize| {
            let panel = self.panels.iter().find(|panel| panel.subject == subject)?;
            Datum::mean(&panel.cells.iter().map(|row| row[foe]).collect::<Vec<_>>()).value()
        };
        // Among fights that are all but sure, the dearer is the harder, and then that which random play loses more.
        let ease = |foe| {
            let wins = of_foe(Subject::Wins, foe).map(|wins| (1e3 * wins).round());
            [wins, of_foe(Subject::Cost, foe).map(|cost| -cost), of_foe(Subject::RandomWins, foe)]
        };
        let mut order: Vec<_> = (0..self.columns.len()).map(|foe| (ease(foe), foe)).collect();
        order.sort_by(|one, other| one.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal));
        let rows = order.into_iter().map(|(_, foe)| (self.label(&self.columns[foe], true), cells[foe].clone()));
        rows.chain([mean_row(cells)]).collect()
    }

    /// A lone hero has a column for each figure.
    fn chart_of_a_hero(&self, panels: &[&Panel]) -> Chart {
        let cells = transposed(&panels.iter().map(|panel| panel.cells[0].clone()).collect::<Vec<_>>());
        let (title, headings) =
            (format!("{} against each foe", self.rows[0]), panels.iter().map(|panel| self.words_for(panel.subject).0));
        let escapes = self.escapes.as_ref().filter(|_| self.tactic == "best");
        let escapes =
            escapes.map_or("", |_| " Escapes are for other play, which flees when the rules make that worth more.");
        let chart = Chart::new(self.name_of(Subject::Wins), &title, Shape::HeatMap { mixed: true }, "Foe", headings);
        chart
            .with_rows(self.by_difficulty(&cells))
            .saying(format!("{}{escapes} The hardest foe is first.", self.words_for(Subject::Wins).1))
    }

    fn chart_of(&self, Panel { subject, cells }: &Panel) -> Chart {
        let is_a_bestiary = self.rows != self.columns;
        let mut cells = if is_a_bestiary { transposed(cells) } else { cells.clone() };
        cells.iter_mut().for_each(|row| row.push(Datum::mean(row)));
        let (axis, columns, rows): (_, Vec<_>, _) = if is_a_bestiary {
            ("Foe \\ hero", self.rows.iter().map(|name| name.as_str().into()).collect(), self.by_difficulty(&cells))
        } else {
            let rows =
                self.rows.iter().map(|name| self.label(name, false)).zip(cells.clone()).chain([mean_row(&cells)]);
            ("Hero \\ foe", self.columns.iter().map(|name| self.label(name, true)).collect(), rows.collect())
        };
        let ((title, meaning), shape) = (self.words_for(*subject), Shape::HeatMap { mixed: false });
        let chart = Chart::new(self.name_of(*subject), &title, shape, axis, columns.into_iter().chain([MEAN.into()]));
        chart.with_rows(rows).saying(meaning + if is_a_bestiary { " The hardest foe is first." } else { "" })
    }
}

fn mean_row(cells: &[Vec<Datum>]) -> (Label, Vec<Datum>) {
    (MEAN.into(), transposed(cells).iter().map(|column| Datum::mean(column)).collect())
}
