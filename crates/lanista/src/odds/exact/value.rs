//! What best play aims at, and what the methods find of a state.

use super::victory::Victory;
use crate::duel::{Mix, Outcome};
use crate::odds::{Chance, Chances, Measure};
use crate::{PerSide, Side};

/// How much to work out. Following one line of play costs several times as much as the bounds alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::odds) enum Detail {
    Bounds,
    Report,
    /// A report, with the life that a win leaves.
    Cost,
}

/// What a method has found of one state.
#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct Value {
    /// What the state is proved to be worth: at least this, and at most that.
    pub(in crate::odds) low: f64,
    pub(in crate::odds) high: f64,
    /// With a report: what comes of the play that was chosen, and its expected turns if that converged.
    pub(in crate::odds) chances: Chances,
    pub(in crate::odds) length: Option<f64>,
    /// With the cost: the mean of your life at the end, where any end but a win counts as 0.
    pub(in crate::odds) life_left: f64,
    /// The move of the side who chooses freely.
    pub(in crate::odds) best: Option<usize>,
    /// In an equilibrium, if the state is asked about.
    pub(in crate::odds) mixes: Option<Box<PerSide<Mix>>>,
    /// In an equilibrium, the chance that the bout reaches its turn limit.
    pub(in crate::odds) unfinished: f64,
}

impl Value {
    pub(in crate::odds) fn chance(&self) -> Chance {
        Chance::between(self.low, self.high)
    }
}

/// What each ending is worth.
#[derive(Clone, Copy)]
pub(in crate::odds) struct Objective<'a> {
    /// The side to whom it is worth that.
    pub(in crate::odds) side: Side,
    pub(in crate::odds) measure: Measure,
    pub(in crate::odds) escape_worth: f64,
    /// In a career, what a win is worth.
    pub(in crate::odds) victory: Option<&'a Victory>,
    /// What it turns out to be worth, to one who slips in the later bouts and does not plan for that.
    pub(in crate::odds) with_slips: Option<&'a Victory>,
}

impl Objective<'_> {
    pub(in crate::odds) fn new(measure: Measure, escape_worth: f64) -> Self {
        Self { side: Side::You, measure, escape_worth, victory: None, with_slips: None }
    }

    pub(super) fn of(&self, outcome: Outcome) -> f64 {
        let yours = self.measure.of(outcome, self.escape_worth);
        if self.side == Side::You { yours } else { 1.0 - yours }
    }

    /// The part of a state's worth that comes from your escapes.
    fn of_escape(&self, chance: f64) -> f64 {
        if self.measure == Measure::Worth { self.escape_worth * chance } else { 0.0 }
    }

    /// Your measure, where a bout ends with these `chances`.
    pub(super) fn of_chances(&self, chances: &Chances) -> f64 {
        if self.measure == Measure::Score { chances.score() } else { chances.win + self.of_escape(chances.escape) }
    }
}
