//! The figures of a bout as the methods find them, and their mean over several.

use super::chance::clamped;
use super::estimate::Tally;
use super::exact::lanes::add_lanes;
use super::{Chance, Measure, Odds};
use crate::duel::{Moves, Outcome, Outline};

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

#[derive(Clone, Debug)]
pub(super) struct Figures {
    pub(super) value: Chance,
    pub(super) chances: Chances,
    pub(super) length: Option<f64>,
    /// If you make each move whenever it is available.
    pub(super) values: Vec<Chance>,
    pub(super) offered: Moves,
    /// Under perfect play, the chance that the bout reaches its turn limit.
    pub(super) at_the_limit: f64,
    /// In an estimate: the bouts that were played, and the share of them that were left unfinished.
    pub(super) samples: Option<u64>,
    pub(super) unfinished: f64,
}

impl Figures {
    pub(super) fn nothing(outline: &Outline) -> Self {
        let (value, chances, offered, at_the_limit, samples, unfinished) = Default::default();
        Self {
            value,
            chances,
            length: Some(0.0),
            values: vec![value; outline.moves.len()],
            offered,
            at_the_limit,
            samples,
            unfinished,
        }
    }

    pub(super) fn sampled(tally: &Tally, outline: &Outline) -> Self {
        Self {
            value: tally.chance(),
            chances: tally.chances(),
            length: tally.length(),
            at_the_limit: tally.at_the_limit(),
            samples: Some(tally.bouts),
            unfinished: tally.unfinished(),
            ..Self::nothing(outline)
        }
    }

    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        self.value.add(weight, other.value);
        self.chances.add(weight, &other.chances);
        self.length = self.length.zip(other.length).map(|(sum, length)| sum + weight * length);
        self.values.iter_mut().zip(&other.values).for_each(|(sum, &value)| sum.add(weight, value));
        self.offered = self.offered.and(other.offered);
        self.at_the_limit += weight * other.at_the_limit;
        self.samples = other.samples.map(|samples| self.samples.unwrap_or(0) + samples).or(self.samples);
        self.unfinished += weight * other.unfinished;
    }

    pub(super) fn odds(&self, outline: &Outline, measure: Measure) -> Odds {
        let [win, loss, both_die, escape] = self.chances.lanes().map(clamped);
        // What is left over may be no more than the rounding of the others.
        let draw = Some(1.0 - win - loss - both_die).filter(|&draw| draw > 1e-14).unwrap_or(0.0).max(escape);
        let each =
            |figure: fn(Chance) -> f64| outline.by_move(self.offered, |index| clamped(figure(self.values[index])));
        Odds {
            win,
            loss,
            both_die,
            draw,
            escape,
            score: clamped(win + (both_die + draw) / 2.0),
            worth: clamped(if measure.grades_wins(outline) {
                self.value.low
            } else {
                win + outline.escape_worth * escape
            }),
            measure,
            method: self.value.method(),
            error_bound: clamped(self.value.error_bound()),
            margin: self.value.margin,
            samples: self.samples,
            length: self.length,
            values: each(|value| value.low),
            value_bounds: each(Chance::error_bound),
            value_margins: self.value.margin.map(|_| each(|value| value.margin.unwrap_or(0.0))),
            notices: Vec::new(),
        }
    }
}
