//! One figure of a chart or a table, as far as it is known.

use crate::odds::{Chance, Mean};
use crate::text::plain_number;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    Chance(Chance),
    Amount(Mean),
    /// What some change adds to an amount, or takes from it.
    Change(Mean),
    /// Such as the cost of a win that cannot be had.
    Missing,
    /// The rules have a fault there.
    Fault,
}

impl From<Option<Mean>> for Datum {
    fn from(mean: Option<Mean>) -> Self {
        mean.map_or(Self::Missing, Self::Amount)
    }
}

impl Datum {
    /// The figure to draw. A chance that is proved only to lie in a wide range has none.
    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Chance(chance) => (chance.is_proved_to(0) || chance.margin.is_some()).then_some(chance.low),
            Self::Amount(mean) | Self::Change(mean) => Some(mean.value),
            Self::Missing | Self::Fault => None,
        }
    }

    pub fn margin(&self) -> Option<f64> {
        match self {
            Self::Chance(chance) => chance.margin,
            Self::Amount(mean) | Self::Change(mean) => mean.margin,
            Self::Missing | Self::Fault => None,
        }
    }

    pub fn chance(&self) -> Option<Chance> {
        if let Self::Chance(chance) = self { Some(*chance) } else { None }
    }

    pub fn text(&self, decimals: usize) -> String {
        match self {
            Self::Chance(chance) => chance.percent(decimals),
            Self::Amount(mean) => format!("{mean:.decimals$}"),
            Self::Change(mean) => format!("{mean:+.decimals$}"),
            Self::Missing => "-".to_owned(),
            Self::Fault => "fault".to_owned(),
        }
    }

    /// As a cell of CSV. A chance is from 0 to 1, and one that is not proved to six decimals is a range.
    pub(super) fn in_full(&self) -> String {
        match (self, self.value(), self.margin()) {
            (_, Some(value), Some(margin)) => format!("about {value:.4} (± {margin:.4})"),
            (Self::Chance(chance), ..) if chance.is_proved_to(4) => format!("{:.9}", chance.low),
            (Self::Chance(chance), ..) => format!("{:.9} to {:.9}", chance.low, chance.high),
            (_, value, _) => value.map(|value| plain_number(value, 6)).unwrap_or_default(),
        }
    }

    /// The mean of some chances or of some amounts, less those that are missing.
    pub(super) fn mean(all: &[Self]) -> Self {
        let chances: Vec<_> = all.iter().filter_map(Self::chance).collect();
        if !chances.is_empty() {
            let mut mean = Chance::default();
            chances.iter().for_each(|&chance| mean.add(1.0 / chances.len() as f64, chance));
            return Self::Chance(mean.clamped());
        }
        let amounts = || all.iter().filter_map(|each| Some(Mean::new(each.value()?, each.margin())));
        amounts().reduce(Mean::plus).map(|sum| sum.times(1.0 / amounts().count() as f64)).into()
    }
}

pub(super) fn transposed(rows: &[Vec<Datum>]) -> Vec<Vec<Datum>> {
    (0..rows.first().map_or(0, Vec::len)).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}
