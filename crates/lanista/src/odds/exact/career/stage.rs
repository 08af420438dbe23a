//! One bout of a career: who can enter it, whom they meet, and the turns that it can cover.

use std::ops::Range;

use super::interlude::{Distribution, Interludes};
use crate::duel::{Fighter, Gauges, Player};
use crate::odds::exact::Matchup;
use crate::odds::model::sharing::Group;

pub(super) struct Stage {
    pub(super) is_first: bool,
    /// All who can enter it, and their groups.
    pub(super) entrants: Vec<Fighter>,
    pub(super) groups: Vec<Group>,
    pub(super) rivals: Vec<Rival>,
    /// For each group, how one of them can stand after a win. It is empty in the last bout.
    pub(super) wins: Vec<Vec<Win>>,
    pub(super) interludes: Interludes,
    /// The turns that can have been played before it.
    pub(super) starts: Range<u32>,
    /// Whether the turns played before it matter, here or later.
    pub(super) is_clocked: bool,
}

/// A group of foes.
pub(super) struct Rival {
    pub(super) group: Group,
    pub(super) player: Player,
    /// Each member, with the chance that he is the foe.
    pub(super) members: Vec<(Fighter, f64)>,
}

pub(super) struct Win {
    /// What is left of the attributes that a bout can change, and of life.
    pub(super) gauges: Gauges,
    pub(super) life: i32,
    pub(super) recovered: Distribution,
}

pub(super) fn meets_limit(matchup: &Matchup, horizon: u32) -> bool {
    matchup.limit.is_some_and(|limit| limit <= horizon || matchup.players.foe == Player::Perfect)
}

impl Stage {
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Group, &Rival)> {
        self.groups.iter().flat_map(|group| self.rivals.iter().map(move |rival| (group, rival)))
    }

    /// The turns that can have been played before this bout, up to the `horizon`. It is `None` if they do not matter.
    pub(super) fn turns(&self, horizon: u32) -> Option<Range<u32>> {
        let Range { start, end } = self.starts;
        self.is_clocked.then(|| start..end.min(horizon).max(start))
    }

    /// The turns that each sweep covers, and the starting turns that it answers for.
    /// One sweep serves every starting turn, unless the bout's own limit moves with its start.
    pub(super) fn sweeps(&self, matchup: &Matchup, horizon: u32) -> Vec<(Range<u32>, Range<u32>)> {
        let meets_limit = meets_limit(matchup, horizon);
        let turns_left = matchup.limit.filter(|_| meets_limit).unwrap_or(horizon);
        let own = |start| (start..start + turns_left, start..start + 1);
        match self.turns(horizon) {
            None => vec![own(0)],
            Some(starts) if meets_limit => starts.map(own).collect(),
            Some(starts) => vec![(starts.start..horizon.max(starts.start), starts)],
        }
    }

    /// The work of this bout, if all its models are as large as that of `largest`.
    pub(super) fn work(&self, largest: &Matchup, horizon: u32) -> f64 {
        let swept: f64 = self.sweeps(largest, horizon).iter().map(|(span, _)| span.len() as f64).sum();
        let of_one = match largest.is_steady() && !self.is_clocked {
            true => largest.work().unwrap_or(0.0),
            false => largest.positions() * largest.cost_of_a_position(swept),
        };
        self.bouts() * of_one
    }

    /// How many models it has.
    pub(super) fn bouts(&self) -> f64 {
        self.groups.len() as f64 * self.rivals.len() as f64
    }
}
