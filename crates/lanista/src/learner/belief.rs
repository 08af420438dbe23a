//! How far the learner believes each account of your play, by Bayesian model averaging.
//!
//! Each pattern predicts your next move from counts of your past ones. Its odds against perfect play are the prior odds
//! times a likelihood ratio, in which older moves count for less.

use std::collections::BTreeMap;

use super::memory::Context;
use super::pattern::{PATTERNS, Pattern};
use crate::duel::{Mix, Moves};

/// Before any evidence, the odds that you have some pattern.
const PRIOR_ODDS: f64 = 0.2;
/// The share of a perfect player's moves that are taken to be random, so that no one move can rule perfect play out.
const SLIPS: f64 = 0.02;
/// How many moves' worth of weight a pattern gives to its first guess in a new situation.
const PRIOR_WEIGHT: f64 = 0.3;
/// The share of the evidence that lasts from one turn to the next, since people change their ways.
const DECAY: f64 = 0.95;
/// The greatest log likelihood ratio that a pattern keeps from earlier bouts. Perfect play is not known for those, so
/// their moves were compared with random play, which makes the patterns look better than they are.
const MOST_CARRIED_OVER: f64 = 4.0;

#[derive(Default)]
pub(super) struct Belief {
    /// For each pattern, the log likelihood ratio of your moves: under the pattern, against under perfect play.
    log_ratios: [f64; PATTERNS.len()],
    /// For each pattern and situation, how often you made each move. A pattern that points to one move, its echo, has
    /// two counts instead: how often you did not make that move, and how often you did.
    counts: BTreeMap<(usize, u64), Mix>,
    /// How often you made each move, in any situation.
    all_moves: Mix,
    /// For each pattern, its odds against perfect play.
    odds: [f64; PATTERNS.len()],
}

/// The shares of `counts` among the `available` moves, beside a `guess` that has the `weight` of so many moves.
fn shares(counts: &Mix, guess: &Mix, weight: f64, available: Moves) -> Mix {
    let (total, mut mix) = (weight + available.iter().map(|index| counts[index]).sum::<f64>(), Mix::default());
    available.iter().for_each(|index| mix[index] = (counts[index] + weight * guess[index]) / total);
    mix
}

fn evenly(available: Moves) -> Mix {
    let mut mix = Mix::default();
    available.iter().for_each(|index| mix[index] = 1.0 / available.len() as f64);
    mix
}

fn blend(one: &Mix, share_of_other: f64, other: &Mix) -> Mix {
    let mut blend = one.clone().scaled(1.0 - share_of_other);
    blend.add(share_of_other, other);
    blend
}

impl Belief {
    /// What each pattern expects of you.
    fn expectations(&self, context: &Context, perfect: &Mix) -> [Mix; PATTERNS.len()] {
        let usual = shares(&self.all_moves, &blend(perfect, 0.5, &evenly(context.available)), 4.0, context.available);
        std::array::from_fn(|number| {
            let pattern = PATTERNS[number];
            let counts = self.counts.get(&(number, pattern.situation(context))).cloned().unwrap_or_default();
            match (pattern, pattern.echo(context)) {
                (Pattern::Favours(_), _) => shares(&counts, &usual, PRIOR_WEIGHT, context.available),
                (_, Some(echo)) if context.available.len() > 1 => {
                    let [failed, held] = [counts[0], counts[1]];
                    let chance = (held + PRIOR_WEIGHT / 2.0) / (failed + held + PRIOR_WEIGHT);
                    let mut mix = shares(&usual, &usual, 0.0, context.available.without(echo)).scaled(1.0 - chance);
                    mix[echo] = chance;
                    mix
                }
                _ => usual.clone(),
            }
        })
    }

    /// Takes in that you made the move `chosen`, where `perfect` play, if it is known, had this mix.
    pub(super) fn observe(&mut self, context: &Context, perfect: Option<&Mix>, chosen: usize) {
        let even = evenly(context.available);
        let perfect = blend(perfect.unwrap_or(&even), SLIPS, &even);
        for (number, expected) in self.expectations(context, &perfect).iter().enumerate() {
            self.log_ratios[number] = DECAY * self.log_ratios[number] + libm::log(expected[chosen] / perfect[chosen]);
            let pattern = PATTERNS[number];
            let counts = self.counts.entry((number, pattern.situation(context))).or_default();
            match (pattern, pattern.echo(context)) {
                (Pattern::Favours(_), _) => counts[chosen] += 1.0,
                (_, Some(echo)) => counts[usize::from(echo == chosen)] += 1.0,
                (_, None) => {}
            }
        }
        self.all_moves[chosen] += 1.0;
        self.update_odds();
    }

    /// Lowers all the ratios by the same amount, until none is above [`MOST_CARRIED_OVER`].
    pub(super) fn cap_evidence(&mut self) {
        let excess = self.log_ratios.iter().fold(0.0, |most: f64, ratio| most.max(ratio - MOST_CARRIED_OVER));
        self.log_ratios.iter_mut().for_each(|ratio| *ratio -= excess);
        self.update_odds();
    }

    fn update_odds(&mut self) {
        self.odds = self.log_ratios.map(|ratio| PRIOR_ODDS / PATTERNS.len() as f64 * libm::exp(ratio));
    }

    /// The chance that you follow a pattern at all.
    pub(super) fn trust(&self) -> f64 {
        1.0 - 1.0 / (1.0 + self.odds.iter().sum::<f64>())
    }

    /// The chance of each of your moves: what perfect play and each pattern expect, weighted by their odds.
    pub(super) fn predict(&self, context: &Context, perfect: &Mix) -> Mix {
        let (mut predicted, mut odds) = (perfect.clone(), 1.0);
        for (expected, &weight) in self.expectations(context, perfect).iter().zip(&self.odds) {
            odds += weight;
            predicted = blend(&predicted, weight / odds, expected);
        }
        predicted
    }
}
