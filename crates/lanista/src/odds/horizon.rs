//! How many turns to look ahead in a bout that has no fixed end.

use super::TOLERANCE;
use super::work::Meter;
use crate::duel::{Fighter, Habit, Player, Rules};
use crate::{PerSide, Result, Side};

const FIRST_GROWTH: f64 = 1.25;
const NEAR_MISS: f64 = 1e-5;
const FURTHEST: f64 = 200_000.0;

/// The life that a turn is taken to cost, where the rules do not say.
const USUAL_WOUND: f64 = 2.5;

/// Steps worth spending on a bound that closes slowly: about half a second for one bout on its own.
pub(super) const PATIENCE: f64 = 1e7;

pub(super) const LEAST_PATIENCE: f64 = 3e5;

/// A larger bout may still have this many times the steps of its first attempt, and the largest this many.
const MOST_GROWTH: [f64; 2] = [30.0, 5.0];
const LARGE: f64 = 1e8;

/// A horizon that usually suffices. It decides only how soon the answer comes, never what it is worth.
pub(super) fn first_guess(rules: &Rules, fighters: &PerSide<Fighter>, tactic: Player) -> u32 {
    let blows_needed = |striker: Side| {
        let usual = rules.duel().pace(fighters, striker).map_or(USUAL_WOUND, |pace| pace.usual);
        f64::from(fighters[!striker].now[rules.outline().life]) / usual.max(1.0)
    };
    let (yours, his) = (blows_needed(Side::You), blows_needed(Side::Foe));
    let turns = match tactic {
        Player::Habit(Habit::Random | Habit::Named(_)) => 45.0 + 9.0 * yours.min(1.3 * his),
        _ => 11.0 + 3.0 * yours.min(4.0 * his),
    };
    turns.min(FURTHEST) as u32
}

/// One try at an answer.
pub(super) struct Attempt<T> {
    pub(super) answer: T,
    /// How far apart its bounds still are.
    pub(super) gap: f64,
    /// The work of each turn looked ahead, as it proved to be, over what was expected.
    pub(super) overrun: f64,
}

/// Calls `attempt` with ever further horizons, until the gap that it reports is small or the work is too much.
/// The meter already expects the first attempt.
pub(super) fn settle<T>(
    first: u32,
    steps: impl Fn(u32) -> f64,
    patience: f64,
    meter: &Meter<'_>,
    mut attempt: impl FnMut(u32) -> Result<Attempt<T>>,
) -> Result<T> {
    let (mut horizon, mut growth) = (first, FIRST_GROWTH);
    loop {
        let Attempt { answer, gap, overrun } = attempt(horizon)?;
        let steps = |horizon| steps(horizon) * overrun.max(1.0);
        let [usual, large] = MOST_GROWTH.map(|growth| growth * steps(first));
        let budget = usual.min(large + LARGE).max(patience).min(meter.most());
        // A gap that has begun to close usually closes fast, so a near miss needs little more.
        growth = if gap < NEAR_MISS { growth } else { growth.max(1.6) };
        let further = (f64::from(horizon) * growth).ceil().min(FURTHEST) as u32;
        let at_the_turn_limit = steps(further) <= steps(horizon);
        if gap <= TOLERANCE || at_the_turn_limit || steps(further) > budget {
            return Ok(answer);
        }
        (horizon, growth) = (further, (growth * FIRST_GROWTH).min(3.0));
        meter.expect(steps(horizon));
    }
}
