//! The turn limit that perfect play brings where both sides choose unseen, and the rules have none.
//!
//! The usual one stays, unless over half of the bouts reach it and a longer one would decide them. Then it is doubled
//! until under a tenth do.

use super::LEAST_WORK;
use super::budget::Meter;
use super::estimate::{Sampler, Scenario, StrongPlay};
use super::limit_notice;
use super::model::tolerate;
use super::restricted_play::perfect_play;
use crate::duel::{Fighter, Habit, Moves, Player, Rules};
use crate::{PerSide, Result, Side};

/// If simple play ends most bouts within so many turns, those that reach the usual limit are stand-offs, which a longer
/// limit would not end either.
const BRISK: u32 = 7;
/// Nor does a limit help that is more than so many times as long as plain fighting takes.
const MOST_TIMES: u32 = 16;
const MOST_DOUBLINGS: u32 = 6;
const BOUTS_TRIED: u64 = 5;

/// The limit for these fighters, if it is longer than the usual one.
pub(crate) fn lengthened(rules: &Rules, fighters: &PerSide<Fighter>, meter: &Meter<'_>) -> Result<Option<u32>> {
    let Some(usual) = rules.outline().perfect_turn_limit() else { return Ok(None) };
    if !may_be_lengthened(rules, fighters)? {
        return Ok(None);
    }
    let limits = || (0..=MOST_DOUBLINGS).map(|doublings| usual << doublings);
    let mut plain = None;
    for turns in [usual / 2].into_iter().chain(limits()) {
        if can_finish_within(rules, fighters, turns, meter)? {
            plain = Some(turns);
            break;
        }
    }
    let Some(plain) = plain else { return Ok(None) };
    let mut decisive = None;
    for turns in limits().take_while(|&turns| turns <= MOST_TIMES * plain) {
        let part = meter.one_of(2 * MOST_DOUBLINGS as usize, LEAST_WORK).no_closer_than(0.03);
        let share = perfect_play(rules, fighters, Moves::ALL, Some(turns), &part)?.0.at_the_limit;
        if share <= 0.5 {
            decisive = Some(turns);
            if turns == usual || share < 0.1 {
                break;
            }
        }
    }
    Ok(decisive.filter(|&turns| turns > usual))
}

/// A quick test, which rules out a longer limit for most small fights.
pub(crate) fn may_be_lengthened(rules: &Rules, fighters: &PerSide<Fighter>) -> Result<bool> {
    let outline = rules.outline();
    Ok(outline.turn_limit.is_none()
        && !outline.alternates
        && !can_finish_within(rules, fighters, BRISK, &Meter::silent())?)
}

/// What to tell a player who meets perfect play in a bout that would have this `limit`. A game keeps to the usual one.
pub(crate) fn notices_for_a_game(rules: &Rules, fighters: &PerSide<Fighter>, limit: Option<u32>) -> Vec<String> {
    let (Some(notice), Some(usual)) = (limit_notice(rules, limit, None), rules.outline().perfect_turn_limit()) else {
        return Vec::new();
    };
    let are_too_tough = can_finish_within(rules, fighters, usual, &Meter::silent()).is_ok_and(|can| !can);
    let warning =
        are_too_tough.then(|| "These fighters are too tough to finish within it. Set a longer turn limit.".to_owned());
    [notice].into_iter().chain(warning).collect()
}

/// Whether most bouts end within `turns`, if both sides keep to the same move or both move at random.
fn can_finish_within(rules: &Rules, fighters: &PerSide<Fighter>, turns: u32, meter: &Meter<'_>) -> Result<bool> {
    let (outline, meter) = (rules.outline(), meter.part(0.0));
    let fighting =
        outline.moves_of(&fighters.you, Side::You).iter().filter(|&index| !outline.moves[index].only_escapes);
    for habit in fighting.map(Habit::Always).chain([Habit::Random]) {
        let scenario =
            Scenario::between(rules, fighters.clone(), PerSide::from_fn(|_| Player::Habit(habit)), Some(turns));
        let tally =
            tolerate(Sampler::new(&scenario, &StrongPlay::default(), &meter).watch(0..BOUTS_TRIED, |_, _, _| ()))?;
        if tally.is_some_and(|tally| tally.chances().lanes()[..3].iter().sum::<f64>() > 0.5) {
            return Ok(true);
        }
    }
    Ok(false)
}
