//! Tells a row of totals or averages from a character.
//!
//! A label alone proves nothing, since a character may be called Max. Nor do figures alone, since a giant may be
//! worth two men. A row is a summary when the two agree.

use super::score;
use crate::text;

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    Median,
    Least,
    Greatest,
    Count,
}

const LABELS: [(Statistic, &str); 6] = [
    (
        Statistic::Sum,
        "total totals subtotal sum summe gesamt gesamtergebnis somme suma totale totaal итого всего 合計 合计 总计",
    ),
    (Statistic::Mean, "average averages avg mean mittelwert durchschnitt moyenne promedio media среднее 平均"),
    (Statistic::Median, "median"),
    (Statistic::Least, "min minimum lowest"),
    (Statistic::Greatest, "max maximum highest"),
    (Statistic::Count, "count"),
];

impl Statistic {
    /// `Goblins total` labels a sum, but `Average Joe` is somebody.
    fn labelled(name: &str) -> Option<Self> {
        let words: Vec<_> = name.split([' ', '-', ':', '.', '*', '(', ')']).filter(|word| !word.is_empty()).collect();
        let is_among =
            |labels: &str| labels.split(' ').any(|label| words.iter().any(|word| text::same_word(word, label)));
        let mut possible = LABELS.iter().filter(|(statistic, _)| *statistic == Self::Sum || words.len() == 1);
        possible.find(|(_, labels)| is_among(labels)).map(|&(statistic, _)| statistic)
    }

    /// Whether `figure` is this statistic of `values`, as far as rounding lets one tell.
    fn gives(self, figure: f64, mut values: Vec<i32>) -> bool {
        values.sort_by_key(|value| *value);
        let (count, at) = (values.len(), |index: usize| f64::from(values[index]));
        let sum = values.iter().copied().map(f64::from).sum();
        let exact = match self {
            Self::Sum => sum,
            Self::Mean => sum / count as f64,
            Self::Median => (at((count - 1) / 2) + at(count / 2)) / 2.0,
            Self::Least => at(0),
            Self::Greatest => at(count - 1),
            Self::Count => count as f64,
        };
        (figure - exact).abs() <= 0.5
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Character,
    /// Read as a character, but worth a word.
    Doubtful,
    Summary,
}

/// The scores that a summary could be a summary of.
#[derive(Default)]
pub(super) struct Above {
    scores: Vec<Vec<i32>>,
    /// Where the latest group of characters starts.
    group: usize,
    group_has_ended: bool,
    last_was_a_summary: bool,
}

impl Above {
    pub(super) fn add(&mut self, scores: Vec<i32>) {
        if std::mem::take(&mut self.group_has_ended) {
            self.group = self.scores.len();
        }
        self.scores.push(scores);
    }

    pub(super) fn end_group(&mut self) {
        self.group_has_ended = true;
    }

    /// What the next row is, from its name and its cells under the attributes.
    pub(super) fn judge(&mut self, name: &str, cells: &[&str]) -> Verdict {
        let is = |statistic: Statistic, fewest: usize| {
            [&self.scores[..], &self.scores[self.group..]].iter().filter(|rows| rows.len() >= fewest).any(|rows| {
                cells.iter().enumerate().filter(|(_, cell)| !score::is_blank(cell) && !score::is_not_given(cell)).all(
                    |(attribute, cell)| {
                        let values = || rows.iter().map(|scores| scores[attribute]).collect();
                        score::figure(cell).is_some_and(|figure| statistic.gives(figure, values()))
                    },
                )
            })
        };
        let may_be_a_man = text::same_word(name, "max") && !self.last_was_a_summary;
        let verdict = match Statistic::labelled(name) {
            Some(Statistic::Sum) if is(Statistic::Sum, 1) => Verdict::Summary,
            Some(statistic) if is(statistic, 2) && may_be_a_man => Verdict::Doubtful,
            Some(statistic) if is(statistic, 2) => Verdict::Summary,
            Some(Statistic::Sum | Statistic::Mean) => Verdict::Doubtful,
            None if name.is_empty() && (is(Statistic::Sum, 2) || is(Statistic::Mean, 2)) => Verdict::Summary,
            None if is(Statistic::Sum, 2) => Verdict::Doubtful,
            _ => Verdict::Character,
        };
        self.last_was_a_summary = verdict == Verdict::Summary;
        self.group_has_ended |= self.last_was_a_summary;
        verdict
    }
}
