//! How many turns to look ahead in a bout that has no fixed end.

use super::TOLERANCE;
use super::tactic::Tactic;
use super::work::{MOST_STEPS, Meter};
use crate::gladiators::{Fighter, Manoeuvre, Rules};
use crate::{PerSide, Side};

const FIRST_GROWTH: f64 = 1.25;
const NEAR_MISS: f64 = 1e-5;
const FURTHEST: f64 = 200_000.0;

/// Steps worth spending on a bound that closes slowly: about half a second for one bout on its own.
pub(super) const PATIENCE: f64 = 1e7;

pub(super) const LEAST_PATIENCE: f64 = 3e5;

/// A larger bout may still have this many times the steps of its first attempt, and the largest this many.
const MOST_GROWTH: [f64; 2] = [30.0, 5.0];
const LARGE: f64 = 1e8;

/// A horizon that usually suffices. It decides only how soon the answer comes, never what it is worth.
pub(super) fn first_guess(rules: &Rules, fighters: PerSide<Fighter>, tactic: Tactic) -> u32 {
    let blows_needed = |striker: Side| {
        let hardest = |range| {
            let blow = |manoeuvre| rules.damage(&fighters[striker], manoeuvre, range);
            f64::from(blow(Manoeuvre::Bash).max(blow(Manoeuvre::Stab)))
        };
        let usual = (1..=rules.greatest_range()).map(hardest).sum::<f64>() / f64::from(rules.greatest_range());
        f64::from(fighters[!striker].constitution) / usual.max(1.0)
    };
    let (yours, his) = (blows_needed(Side::You), blows_needed(Side::Foe));
    let turns = match tactic {
        Tactic::Random => 45.0 + 9.0 * yours.min(1.3 * his),
        _ => 11.0 + 3.0 * yours.min(4.0 * his),
    };
    turns.min(FURTHEST) as u32
}

/// Calls `attempt` with ever further horizons, until the gap that it reports is small or the work is too much.
/// The meter already expects the first attempt.
pub(super) fn settle<T>(
    first: u32,
    steps: impl Fn(u32) -> f64,
    patience: f64,
    meter: &Meter<'_>,
    mut attempt: impl FnMut(u32) -> (T, f64),
) -> T {
    let [usual, large] = MOST_GROWTH.map(|growth| growth * steps(first));
    let budget = usual.min(large + LARGE).clamp(patience, MOST_STEPS);
    let (mut horizon, mut growth) = (first, FIRST_GROWTH);
    loop {
        let (answer, gap) = attempt(horizon);
        // A gap that has begun to close usually closes fast, so a near miss needs little more.
        growth = if gap < NEAR_MISS { growth } else { growth.max(1.6) };
        let further = (f64::from(horizon) * growth).ceil().min(FURTHEST) as u32;
        let at_the_turn_limit = steps(further) <= steps(horizon);
        if gap <= TOLERANCE || at_the_turn_limit || steps(further) > budget {
            return answer;
        }
        (horizon, growth) = (further, (growth * FIRST_GROWTH).min(3.0));
        meter.expect(steps(horizon));
    }
}
