//! One bout of a career: who can enter it, whom they meet, and the turns that it can cover.

use std::ops::Range;

use crate::duel::{Fighter, Gauges, Player};
use crate::odds::family::Family;
use crate::odds::matchup::{Matchup, Method};
use crate::odds::ordered::PLACE_COST;
use crate::odds::rest::{self, Rest, Spread};
use crate::odds::work;

pub(super) struct Stage {
    pub(super) is_first: bool,
    /// All who can enter it, and their families.
    pub(super) entrants: Vec<Fighter>,
    pub(super) families: Vec<Family>,
    pub(super) rivals: Vec<Rival>,
    /// For each family, how one of them can stand after a win. It is empty in the last bout.
    pub(super) wins: Vec<Vec<Win>>,
    pub(super) rest: Rest,
    /// The turns that can have been played before it.
    pub(super) starts: Range<u32>,
    /// Whether the turns played before it matter, here or later.
    pub(super) is_clocked: bool,
}

/// A family of foes.
pub(super) struct Rival {
    pub(super) family: Family,
    pub(super) player: Player,
    /// Each member, with the chance that he is the foe.
    pub(super) members: Vec<(Fighter, f64)>,
}

pub(super) struct Win {
    /// What is left of the attributes that a bout can change, and of life.
    pub(super) gauges: Gauges,
    pub(super) life: i32,
    pub(super) recovered: Spread,
}

pub(super) fn meets_limit(matchup: &Matchup, horizon: u32) -> bool {
    matchup.players.foe == Player::Perfect || matchup.limit.is_some_and(|limit| limit <= horizon)
}

impl Stage {
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Family, &Rival)> {
        self.families.iter().flat_map(|family| self.rivals.iter().map(move |rival| (family, rival)))
    }

    pub(super) fn turns(&self, horizon: u32) -> Option<Range<u32>> {
        self.is_clocked.then(|| rest::within_horizon(&self.starts, horizon))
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

    /// The work of this bout, if all its boards are as large as that of `largest`.
    pub(super) fn steps(&self, largest: &Matchup, horizon: u32) -> f64 {
        let swept: f64 = self.sweeps(largest, horizon).iter().map(|(span, _)| span.len() as f64).sum();
        let each_position = match largest.method() {
            Method::Ordered if !self.is_clocked => PLACE_COST,
            _ if largest.players.foe == Player::Perfect => {
                swept + f64::from(largest.limit.unwrap_or(0)) * work::PERFECT_STEP_COST
            }
            _ => swept,
        };
        self.families.len() as f64 * self.rivals.len() as f64 * largest.positions() * each_position
    }
}
