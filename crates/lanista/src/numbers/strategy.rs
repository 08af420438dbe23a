//! The winning rule. Whatever one side takes, the other can bring the pair of plays to `least + limit`,
//! so the numbers that are safe to leave come round with that period.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;

use super::Rules;
use crate::decimal::{self, Decimal};

/// The numbers that win for whoever leaves them: runs of `width`, the lowest from `first`, one every `period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SafeNumbers {
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub first: u64,
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub width: u64,
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub period: u64,
}

impl SafeNumbers {
    /// Whether `number` is one of them.
    pub fn contains(&self, number: u64) -> bool {
        number.checked_sub(self.first).is_some_and(|above| above % self.period < self.width)
    }

    /// The runs that start at or below `goal`, highest first.
    pub fn down_from(&self, goal: u64) -> impl Iterator<Item = RangeInclusive<u64>> + use<> {
        let Self { first, width, period } = *self;
        let runs = goal.checked_sub(first).map_or(0, |above| above / period + 1);
        (0..runs).rev().map(move |run| first + run * period).map(move |low| low..=low.saturating_add(width - 1))
    }
}

impl Rules {
    /// The safe numbers above 0.
    pub fn safe_numbers(&self) -> SafeNumbers {
        let first = if self.last_wins { self.limit + 1 } else { 1 };
        SafeNumbers { first, width: self.least, period: self.least + self.limit }
    }

    /// How far `goal` lies above the start of the run of safe numbers at or below it.
    fn excess(&self, goal: u64) -> u64 {
        let SafeNumbers { first, period, .. } = self.safe_numbers();
        (goal % period + period - first % period) % period
    }

    /// Whether the side that leaves `goal` can force a win.
    pub fn is_safe(&self, goal: u64) -> bool {
        self.excess(goal) < self.least
    }

    /// The plays that force a win from `goal`, if any does.
    pub fn winning_plays(&self, goal: u64) -> Option<RangeInclusive<u64>> {
        if self.is_safe(goal) {
            return None;
        }
        let excess = self.excess(goal);
        let any_overshoot_wins = self.last_wins && goal <= self.limit;
        let most = if any_overshoot_wins { self.limit } else { excess.min(self.limit) };
        Some((excess + 1 - self.least).max(self.least)..=most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The winning plays from each goal, by search, from the rules as a player would state them.
    fn search(least: u64, limit: u64, last_wins: bool, highest: u64) -> Vec<Vec<u64>> {
        let mut winning: Vec<Vec<u64>> = vec![vec![]];
        for goal in 1..=highest {
            let wins = |&play: &u64| if play >= goal { last_wins } else { winning[(goal - play) as usize].is_empty() };
            winning.push((least..=limit).filter(wins).collect());
        }
        winning
    }

    #[test]
    fn the_formula_agrees_with_a_search_in_every_variant() {
        for (least, spread, last_wins) in
            (1..=7).flat_map(|a| (0..=13).flat_map(move |b| [(a, b, false), (a, b, true)]))
        {
            let rules = Rules::new(least, least + spread, last_wins).unwrap();
            let found = search(least, least + spread, last_wins, 150);
            let safe: Vec<u64> = rules.safe_numbers().down_from(150).flatten().collect();
            for goal in 1..=150 {
                let plays: Vec<u64> = rules.winning_plays(goal).into_iter().flatten().collect();
                assert_eq!(plays, found[goal as usize], "{rules:?} at {goal}");
                assert_eq!(rules.safe_numbers().contains(goal), plays.is_empty(), "{rules:?} at {goal}");
                assert_eq!(safe.contains(&goal), plays.is_empty(), "{rules:?} at {goal}");
            }
        }
    }

    #[test]
    fn the_largest_goal_is_answered() {
        // 10^18 = 1 (mod 13), since 10^6 is.
        assert_eq!(Rules::new(1, 12, false).unwrap().winning_plays(super::super::LARGEST), None);
    }
}
