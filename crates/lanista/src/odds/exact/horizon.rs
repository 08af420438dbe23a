//! How many turns to look ahead in a bout that has no fixed end.
//!
//! Backward induction stops at a horizon, and takes each bout that is still open there both as lost and as won. That
//! gives a lower and an upper bound. The first horizon is a guess from the fighters' lives, and it grows until the
//! bounds meet or the work is too much.

use crate::dice::Seeded;
use crate::duel::{Fighter, Habit, Player, Rules, Situation, Teller};
use crate::odds::TOLERANCE;
use crate::odds::budget::Meter;
use crate::{PerSide, Result, Side};

const FIRST_GROWTH: f64 = 1.25;
const NEAR_MISS: f64 = 1e-5;
const FURTHEST: f64 = 200_000.0;

/// The life that a turn is taken to cost, where the rules do not say.
const USUAL_WOUND: f64 = 2.5;
/// For a longer life than this, so many turns are played to find that out.
const LONG_LIFE: i32 = 100;
const TURNS_SAMPLED: u32 = 60;

/// The work worth spending on a bound that closes slowly: about half a second for one bout on its own.
pub(in crate::odds) const PATIENCE: f64 = 1e7;

pub(in crate::odds) const LEAST_PATIENCE: f64 = 3e5;

/// A larger bout may still have this many times the work of its first attempt, and the largest this many.
const MOST_GROWTH: [f64; 2] = [30.0, 5.0];
const LARGE: f64 = 1e8;

/// A horizon that usually suffices. It decides only how soon the answer comes, never what it is worth.
pub(in crate::odds) fn first_guess(rules: &Rules, fighters: &PerSide<Fighter>, tactic: Player) -> u32 {
    let blows_needed = |striker: Side| {
        let usual = rules.duel().pace(fighters, striker).map(|pace| pace.usual);
        let life = fighters[!striker].now[rules.outline().life];
        let usual = usual.or_else(|| (life > LONG_LIFE).then(|| sampled_wound(rules, fighters, !striker).ok())?);
        f64::from(life) / usual.unwrap_or(USUAL_WOUND).max(1.0)
    };
    let (yours, his) = (blows_needed(Side::You), blows_needed(Side::Foe));
    let turns = match tactic {
        Player::Habit(Habit::Random | Habit::Named(_)) => 45.0 + 9.0 * yours.min(1.3 * his),
        _ => 11.0 + 3.0 * yours.min(4.0 * his),
    };
    turns.min(FURTHEST) as u32
}

/// The mean life that `side` loses in a turn of random play.
fn sampled_wound(rules: &Rules, fighters: &PerSide<Fighter>, side: Side) -> Result<f64> {
    let (outline, mut dice, mut total) = (rules.outline(), Seeded::new(0), 0.0);
    let (mut position, teller) = (outline.opening_position(fighters), &mut Teller::unheard(&mut dice));
    for turn in 1..=TURNS_SAMPLED {
        let at = Situation::new(fighters, outline.life, &position.gauges, position.lives, turn);
        let mut draw = |side| rules.draw_move(Habit::Random, &at, side, rules.available(&at, side)?, teller);
        let moves = PerSide { you: draw(Side::You)?, foe: draw(Side::Foe)? };
        let branch = rules.play(&at, moves, teller)?;
        total += f64::from(branch.wounds[side].clamp(0, position.lives[side]));
        position.gauges = branch.gauges;
    }
    Ok(total / f64::from(TURNS_SAMPLED))
}

/// How hard to work on a bound that closes slowly, or on an estimate's margin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Most of the answers will be thrown away.
    Search,
    /// Every answer will be shown.
    Show,
}

/// One try at an answer.
pub(in crate::odds) struct Attempt<T> {
    pub(in crate::odds) answer: T,
    /// How far apart its bounds still are.
    pub(in crate::odds) gap: f64,
    /// The work of each turn looked ahead, as it proved to be, over what was expected.
    pub(in crate::odds) overrun: f64,
}

/// Calls `attempt` with ever further horizons, until the gap that it reports is small or the work is too much.
/// The meter already expects the first attempt.
pub(in crate::odds) fn settle<T>(
    first: u32,
    work: impl Fn(u32) -> f64,
    patience: f64,
    meter: &Meter<'_>,
    mut attempt: impl FnMut(u32) -> Result<Attempt<T>>,
) -> Result<T> {
    let (mut horizon, mut growth) = (first, FIRST_GROWTH);
    loop {
        let Attempt { answer, gap, overrun } = attempt(horizon)?;
        let work = |horizon| work(horizon) * overrun.max(1.0);
        let [usual, large] = MOST_GROWTH.map(|growth| growth * work(first));
        let budget = usual.min(large + LARGE).max(patience).min(meter.left()).min(meter.allowance());
        // A gap that has begun to close usually closes fast, so a near miss needs little more.
        growth = if gap < NEAR_MISS { growth } else { growth.max(1.6) };
        let further = (f64::from(horizon) * growth).ceil().min(FURTHEST) as u32;
        let at_the_turn_limit = work(further) <= work(horizon);
        if gap <= TOLERANCE || at_the_turn_limit || work(further) > budget {
            return Ok(answer);
        }
        (horizon, growth) = (further, (growth * FIRST_GROWTH).min(3.0));
        meter.expect(work(horizon));
    }
}
