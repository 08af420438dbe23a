//! The figures of a bout as the methods find them, and their mean over several.

use super::chance::clamped;
use super::estimate::Tally;
use super::exact::lanes::add_lanes;
use super::exact::{Detail, Value};
use super::{Chance, Mean, Measure, Odds};
use crate::duel::{Moves, Outcome, Outline};

/// Below this chance, ties between moves are lost in rounding, and nothing is said of what a win costs.
const RAREST_WIN: f64 = 1e-9;

/// The chances of all the ways to end but a plain draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chances {
    pub(super) win: f64,
    pub(super) loss: f64,
    pub(super) both_die: f64,
    /// Your escape. The foe's counts as a plain draw.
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

/// What is found of a bout, in a form that can be added up with weights.
#[derive(Clone, Debug)]
pub(super) struct Figures {
    pub(super) value: Chance,
    pub(super) chances: Chances,
    pub(super) length: Option<Mean>,
    /// If the cost was asked for: the life that you lose, where a bout that you do not win counts as 0.
    pub(super) life_lost: Option<Mean>,
    /// For each move, the `value` if you open with it wherever it is available.
    pub(super) values: Vec<Chance>,
    pub(super) offered: Moves,
    /// Under perfect play, the chance that the bout reaches its turn limit.
    pub(super) at_the_limit: f64,
    /// In an estimate: the bouts that were played, and the share of them that were left unfinished.
    pub(super) samples: Option<u64>,
    pub(super) unfinished: f64,
}

impl Figures {
    /// All zeros, to start a weighted sum from.
    pub(super) fn nothing(outline: &Outline) -> Self {
        Self { values: vec![Chance::default(); outline.moves.len()], ..Self::with_no_moves() }
    }

    /// [`Figures::nothing`], where the value of each move is not wanted.
    pub(super) fn with_no_moves() -> Self {
        let (value, chances, offered, at_the_limit, samples, unfinished) = Default::default();
        Self {
            value,
            chances,
            length: Some(Mean::default()),
            life_lost: Some(Mean::default()),
            values: Vec::new(),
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
            life_lost: tally.cost().map(|cost| cost.times(tally.chances().win)).or(Some(Mean::default())),
            at_the_limit: tally.at_the_limit(),
            samples: Some(tally.bouts),
            unfinished: tally.unfinished(),
            ..Self::nothing(outline)
        }
    }

    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        self.value.add(weight, other.value);
        self.chances.add(weight, &other.chances);
        self.length = self.length.zip(other.length).map(|(sum, length)| sum.plus(length.times(weight)));
        self.life_lost = self.life_lost.zip(other.life_lost).map(|(sum, lost)| sum.plus(lost.times(weight)));
        self.values.iter_mut().zip(&other.values).for_each(|(sum, &value)| sum.add(weight, value));
        self.offered = self.offered.union(other.offered);
        self.at_the_limit += weight * other.at_the_limit;
        self.samples = other.samples.map(|samples| self.samples.unwrap_or(0) + samples).or(self.samples);
        self.unfinished += weight * other.unfinished;
    }

    /// What is found of one way for a bout to begin, in which you have so much `life`.
    pub(super) fn solved(value: &Value, life: i32, detail: Detail) -> Self {
        let lost = value.chances.win * f64::from(life) - value.life_left;
        Self {
            value: value.chance(),
            chances: value.chances,
            length: value.length.map(|turns| Mean::new(turns, None)),
            life_lost: (detail == Detail::Cost).then_some(Mean::new(lost, None)),
            at_the_limit: value.unfinished,
            ..Self::with_no_moves()
        }
    }

    /// The mean life lost in the bouts that you win. It divides by the chance of a win, which magnifies any error, so
    /// it is `None` where that chance is tiny or not far above its error bound.
    pub(super) fn cost(&self) -> Option<Mean> {
        let unknown = if self.samples.is_some() { 0.0 } else { self.value.error_bound() };
        let is_known = self.chances.win > RAREST_WIN.max(1e3 * unknown);
        self.life_lost.filter(|_| is_known).map(|lost| lost.times(1.0 / self.chances.win))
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
            length: self.length.map(|length| length.value),
            length_margin: self.length.and_then(|length| length.margin),
            cost: self.cost().map(|cost| cost.value),
            cost_margin: self.cost().and_then(|cost| cost.margin),
            left: None,
            turns: None,
            uses: None,
            use_margins: None,
            detail_samples: None,
            values: each(|value| value.low),
            value_bounds: each(Chance::error_bound),
            value_margins: self.value.margin.map(|_| each(|value| value.margin.unwrap_or(0.0))),
            notices: Vec::new(),
        }
    }
}
