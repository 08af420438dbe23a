//! Finds the transition set that serves for a state, among those that have been compiled.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::State;
use crate::duel::Scope;
use crate::{PerSide, Side};

type Entries = SmallVec<[(Scope, u32); 1]>;

/// Rules that read a life exactly have a set for each value of it. Those are found by that value, and the few that
/// serve for a range of both lives by going through them.
#[derive(Clone, Debug, Default)]
pub(super) struct SetCache {
    /// For each mode.
    ranges: Vec<Entries>,
    exact: FxHashMap<(u32, PerSide<Option<i32>>), Entries>,
}

fn among(entries: Option<&Entries>, lives: PerSide<i32>) -> Option<u32> {
    entries?.iter().find(|(scope, _)| scope.contains(lives)).map(|(_, set)| *set)
}

impl SetCache {
    #[inline]
    pub(super) fn find(&self, State { mode, lives }: State) -> Option<u32> {
        let (you, foe) = (Some(lives.you), Some(lives.foe));
        let keys = [PerSide { you: None, foe }, PerSide { you, foe: None }, PerSide { you, foe }];
        among(self.ranges.get(mode as usize), lives)
            .or_else(|| keys.into_iter().find_map(|key| among(self.exact.get(&(mode, key)), lives)))
    }

    pub(super) fn add(&mut self, mode: u32, scope: Scope, set: u32) {
        let key = PerSide::from_fn(|side| (scope.least[side] == scope.most[side]).then_some(scope.least[side]));
        if Side::BOTH.into_iter().any(|side| key[side].is_some()) {
            self.exact.entry((mode, key)).or_default().push((scope, set));
        } else {
            self.ranges.resize_with(self.ranges.len().max(mode as usize + 1), Entries::new);
            self.ranges[mode as usize].push((scope, set));
        }
    }
}
