//! What a script has changed so far in a turn, and lists of such states with their chances.
//!
//! A turn that is played has one state. One that is listed splits its states at each roll, and merges those that come
//! out equal.

use std::convert::Infallible;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::PerSide;
use crate::duel::{Gauges, Outcome, Rows};
use crate::number::Number;

/// One way in which things may stand, part of the way through a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) gauges: Gauges,
    /// The life lost so far in this turn. It is not held to what a side has, so that one state can serve for many lives.
    pub(crate) wounds: PerSide<i64>,
    pub(crate) lets: SmallVec<[Number; 8]>,
    pub(crate) lists: Rows,
    pub(crate) ending: Option<Outcome>,
    /// The move that a habit has played.
    pub(crate) played: Option<usize>,
    pub(crate) pause: Option<Pause>,
}

/// Where the listing of a script has stopped, to go on as a step of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pause {
    /// The box of its flow chart.
    pub(crate) place: u32,
    /// Who had fallen before the script began, and so cannot be healed by it.
    pub(crate) had_fallen: PerSide<bool>,
}

impl State {
    pub(super) fn list(&self, slot: usize) -> &[i32] {
        self.lists.iter().find(|(own, _)| *own == slot).map_or(&[], |(_, list)| list)
    }

    /// A die of a list, counted from 1. There is 0 past either end.
    pub(super) fn entry(&self, slot: usize, index: Number) -> Number {
        let die = usize::try_from(index.floor() - 1).ok().and_then(|place| self.list(slot).get(place));
        die.copied().unwrap_or(0).into()
    }

    pub(super) fn set_list(&mut self, slot: usize, list: Arc<[i32]>) {
        match self.lists.binary_search_by_key(&slot, |(own, _)| *own) {
            Ok(known) => self.lists[known].1 = list,
            Err(gap) => self.lists.insert(gap, (slot, list)),
        }
    }

    pub(super) fn forget_lets(&mut self) {
        self.lets.clear();
        self.lists.clear();
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.ending.is_some() || self.played.is_some() || self.pause.is_some()
    }
}

/// States, each with its chance.
pub(crate) type States = Vec<(State, f64)>;

impl From<&[i32]> for State {
    #[inline]
    fn from(gauges: &[i32]) -> Self {
        Self { gauges: Gauges::from_slice(gauges), ..Self::default() }
    }
}

// A turn that is played has a list of one state. The functions below move that list on whole where they can, so that it
// is allocated only once.

/// Takes out of `states` the share of each in which a test holds. `test` gives the chances that it fails and holds.
#[inline]
pub(crate) fn part<E>(states: &mut States, mut test: impl FnMut(&State) -> Result<[f64; 2], E>) -> Result<States, E> {
    let (mut taken, is_lone) = (States::new(), states.len() == 1);
    for (state, chance) in states.iter_mut() {
        match test(state)? {
            [0.0, _] if is_lone => return Ok(std::mem::take(states)),
            [_, 0.0] if is_lone => return Ok(taken),
            [fails, holds] => {
                if holds > 0.0 {
                    taken.push((if fails > 0.0 { state.clone() } else { std::mem::take(state) }, *chance * holds));
                }
                *chance *= fails;
            }
        }
    }
    states.retain(|(_, chance)| *chance > 0.0);
    Ok(taken)
}

/// [`part`], by a test that is certain.
#[inline]
pub(crate) fn take_out(states: &mut States, mut test: impl FnMut(&State) -> bool) -> States {
    let Ok(taken) = part::<Infallible>(states, |state| Ok(if test(state) { [0.0, 1.0] } else { [1.0, 0.0] }));
    taken
}

#[inline]
pub(crate) fn join(states: &mut States, mut more: States) {
    if states.is_empty() {
        *states = more;
    } else if !more.is_empty() {
        states.append(&mut more);
    }
}

/// Joins equal states, and keeps their order.
pub(crate) fn merge(states: &mut States) {
    const FEW: usize = 8;
    if states.len() < 2 {
        return;
    }
    let (mut kept, are_few) = (0, states.len() <= FEW);
    let mut by_hash = FxHashMap::with_capacity_and_hasher(if are_few { 0 } else { states.len() }, FxBuildHasher);
    for index in 0..states.len() {
        let state = &states[index].0;
        let twin = match are_few {
            true => states[..kept].iter().position(|(other, _)| other == state),
            false => Some(*by_hash.entry(FxBuildHasher.hash_one(state)).or_insert(kept))
                .filter(|&twin| twin < kept && states[twin].0 == *state),
        };
        match twin {
            Some(twin) => states[twin].1 += states[index].1,
            None => {
                if kept < index {
                    states.swap(kept, index);
                }
                kept += 1;
            }
        }
    }
    states.truncate(kept);
}
