//! The legal plays of Battle of Numbers, and when a game is over.

use std::ops::RangeInclusive;

use crate::{Error, Result, Side};

/// The largest goal, play limit or smallest play: 10^18.
pub const LARGEST: u64 = 1_000_000_000_000_000_000;

/// What may be played, and who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) least: u64,
    pub(super) limit: u64,
    pub(super) last_wins: bool,
}

impl Rules {
    /// A play runs from `least` to `limit`. Leaving 0 or less loses, or with `last_wins` wins.
    pub fn new(least: u64, limit: u64, last_wins: bool) -> Result<Self> {
        check_range("the smallest play", least)?;
        check_range("the play limit", limit)?;
        if limit < least {
            return Err(Error::invalid(format!("the play limit, {limit}, is below the smallest play, {least}")));
        }
        Ok(Self { least, limit, last_wins })
    }

    /// The legal plays. One may be more than is left.
    pub fn plays(&self) -> RangeInclusive<u64> {
        self.least..=self.limit
    }

    pub fn last_wins(&self) -> bool {
        self.last_wins
    }

    /// Fails unless a game can open at `goal`.
    pub(crate) fn check_opening(&self, goal: u64) -> Result<()> {
        check_range("the goal", goal)?;
        if goal <= self.least && !self.last_wins {
            return Err(Error::invalid(format!("the goal, {goal}, must exceed the smallest play, {}", self.least)));
        }
        Ok(())
    }

    /// What `side` leaves by taking `count` from `goal`, and the winner if that ends the game.
    pub(crate) fn take(&self, side: Side, goal: u64, count: u64) -> Result<(i64, Option<Side>)> {
        if !self.plays().contains(&count) {
            return Err(Error::illegal(format!("a play runs from {} to {}, not {count}", self.least, self.limit)));
        }
        let left = goal as i64 - count as i64;
        let winner = match (left, self.last_wins) {
            (..=0, true) => Some(side),
            (..=0, false) => Some(!side),
            // The other side could only overshoot, so the game does not wait for it.
            (_, false) if left as u64 <= self.least => Some(side),
            _ => None,
        };
        Ok((left, winner))
    }

    /// The goals that can be rolled: 15 to 114, or from just above a large smallest play.
    pub(crate) fn goals(least: u64) -> RangeInclusive<u64> {
        let lowest = (least + 1).clamp(15, LARGEST);
        lowest..=(lowest + 99).min(LARGEST)
    }

    /// The play limits that can be rolled.
    pub(crate) fn limits(least: u64) -> RangeInclusive<u64> {
        (least + 3).min(LARGEST)..=(least + 12).min(LARGEST)
    }
}

fn check_range(what: &str, number: u64) -> Result<()> {
    if !(1..=LARGEST).contains(&number) {
        return Err(Error::invalid(format!("{what} must be from 1 to 10^18, not {number}")));
    }
    Ok(())
}
