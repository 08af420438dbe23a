//! What the solver is asked about a place, and what it finds there.

use super::Measure;
use super::board::Place;
use super::lanes::add_lanes;
use super::worth::Victory;
use crate::duel::{Mix, Outcome};
use crate::{PerSide, Side};

/// A place to report on, `played` turns after the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Probe {
    pub(super) place: Place,
    pub(super) played: u32,
    /// Whether it is asked about for its own sake, and not only as a place that another leads to.
    pub(super) is_asked: bool,
}

impl Probe {
    pub(super) fn at(place: Place, played: u32) -> Self {
        Self { place, played, is_asked: false }
    }
}

/// How much to work out. Following one line of play costs several times as much as the bounds alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Bounds,
    Report,
}

/// The chances of all the ways to end but a plain draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chances {
    pub(super) win: f64,
    pub(super) loss: f64,
    pub(super) both_die: f64,
    /// Yours.
    pub(super) escape: f64,
}

impl Chances {
    pub(super) fn of(outcome: Outcome) -> Self {
        let is = |wanted| f64::from(u8::from(outcome == wanted));
        Self {
            win: is(Outcome::Win),
            loss: is(Outcome::Loss),
            both_die: is(Outcome::BothDie),
            escape: is(Outcome::YouEscape),
        }
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> [f64; 4] {
        [self.win, self.loss, self.both_die, self.escape]
    }

    #[inline(always)]
    pub(super) fn from_lanes([win, loss, both_die, escape]: [f64; 4]) -> Self {
        Self { win, loss, both_die, escape }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        *self = Self::from_lanes(add_lanes(self.lanes(), weight, other.lanes()));
    }

    /// A win, and half of all that is neither a win nor a loss.
    #[inline(always)]
    pub(super) fn score(&self) -> f64 {
        0.5 + 0.5 * (self.win - self.loss)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Finding {
    /// What the place is proved to be worth: at least this, and at most that.
    pub(super) low: f64,
    pub(super) high: f64,
    /// With a report: what comes of the play that was chosen, and its expected turns if that converged.
    pub(super) chances: Chances,
    pub(super) length: Option<f64>,
    /// The move of the side who chooses freely.
    pub(super) best: Option<usize>,
    /// In an equilibrium, if the probe is asked about.
    pub(super) mixes: Option<Box<PerSide<Mix>>>,
}

/// What each ending is worth to the side who chooses.
#[derive(Clone, Copy)]
pub(super) struct Stakes<'a> {
    pub(super) side: Side,
    pub(super) measure: Measure,
    pub(super) escape_worth: f64,
    /// In a career, what a win is worth.
    pub(super) victory: Option<&'a Victory>,
}

impl Stakes<'_> {
    pub(super) fn of(&self, outcome: Outcome) -> f64 {
        let yours = self.measure.of(outcome, self.escape_worth);
        if self.side == Side::You { yours } else { 1.0 - yours }
    }

    /// The part of a place's worth that comes from your escapes.
    pub(super) fn of_escape(&self, chance: f64) -> f64 {
        if self.measure == Measure::Worth { self.escape_worth * chance } else { 0.0 }
    }
}
