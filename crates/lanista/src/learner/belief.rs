//! How far the learner believes each account of your play.

use std::collections::BTreeMap;

use super::memory::Signs;
use super::pattern::{PATTERNS, Pattern};
use crate::duel::{Mix, Moves};

/// Before any evidence, the odds that you have some pattern.
const FIRST_ODDS: f64 = 0.2;
/// How often a perfect player is allowed to slip.
const SLIPS: f64 = 0.02;
/// How many moves' worth of weight a pattern gives to its first guess in a new situation.
const FIRST_GUESS: f64 = 0.3;
/// The share of the evidence that lasts from one turn to the next, since people change their ways.
const LASTS: f64 = 0.95;
/// The greatest lead, as a logarithm, that a pattern keeps from earlier bouts. They were not held against perfect play.
const MOST_CARRIED_OVER: f64 = 4.0;

#[derive(Default)]
pub(super) struct Belief {
    /// For each pattern, the logarithm of how much better than perfect play it has foretold your moves.
    leads: [f64; PATTERNS.len()],
    /// For each pattern and situation: how often you made each move, or how often an echo failed and held.
    counts: BTreeMap<(usize, u64), Mix>,
    ever: Mix,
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
    fn expectations(&self, signs: &Signs, perfect: &Mix) -> [Mix; PATTERNS.len()] {
        let usual = shares(&self.ever, &blend(perfect, 0.5, &evenly(signs.available)), 4.0, signs.available);
        std::array::from_fn(|number| {
            let pattern = PATTERNS[number];
            let counts = self.counts.get(&(number, pattern.situation(signs))).cloned().unwrap_or_default();
            match (pattern, pattern.echo(signs)) {
                (Pattern::Favours(_), _) => shares(&counts, &usual, FIRST_GUESS, signs.available),
                (_, Some(echo)) if signs.available.len() > 1 => {
                    let [failed, held] = [counts[0], counts[1]];
                    let chance = (held + FIRST_GUESS / 2.0) / (failed + held + FIRST_GUESS);
                    let mut mix = shares(&usual, &usual, 0.0, signs.available.without(echo)).scaled(1.0 - chance);
                    mix[echo] = chance;
                    mix
                }
                _ => usual.clone(),
            }
        })
    }

    /// Takes in that you made the move `chosen`, where `perfect` play, if it is known, had this mix.
    pub(super) fn observe(&mut self, signs: &Signs, perfect: Option<&Mix>, chosen: usize) {
        let even = evenly(signs.available);
        let perfect = blend(perfect.unwrap_or(&even), SLIPS, &even);
        for (number, expected) in self.expectations(signs, &perfect).iter().enumerate() {
            self.leads[number] = LASTS * self.leads[number] + libm::log(expected[chosen] / perfect[chosen]);
            let pattern = PATTERNS[number];
            let counts = self.counts.entry((number, pattern.situation(signs))).or_default();
            match (pattern, pattern.echo(signs)) {
                (Pattern::Favours(_), _) => counts[chosen] += 1.0,
                (_, Some(echo)) => counts[usize::from(echo == chosen)] += 1.0,
                (_, None) => {}
            }
        }
        self.ever[chosen] += 1.0;
        self.weigh();
    }

    /// Holds the evidence so far to what earlier bouts can show.
    pub(super) fn doubt(&mut self) {
        let excess = self.leads.iter().fold(0.0, |most: f64, lead| most.max(lead - MOST_CARRIED_OVER));
        self.leads.iter_mut().for_each(|lead| *lead -= excess);
        self.weigh();
    }

    fn weigh(&mut self) {
        self.odds = self.leads.map(|lead| FIRST_ODDS / PATTERNS.len() as f64 * libm::exp(lead));
    }

    /// The chance that you follow a pattern at all.
    pub(super) fn trust(&self) -> f64 {
        1.0 - 1.0 / (1.0 + self.odds.iter().sum::<f64>())
    }

    /// The chance of each of your moves.
    pub(super) fn foretell(&self, signs: &Signs, perfect: &Mix) -> Mix {
        let (mut foretold, mut odds) = (perfect.clone(), 1.0);
        for (expected, &weight) in self.expectations(signs, perfect).iter().zip(&self.odds) {
            odds += weight;
            foretold = blend(&foretold, weight / odds, expected);
        }
        foretold
    }
}
