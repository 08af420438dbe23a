//! States, and the transitions between them.

use std::ops::Range;

use crate::duel::{Choices, Gauges, Moves, Outcome, Scope, Step, pairs};
use crate::{PerSide, Side};

/// All of a state but its lives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::odds) struct Mode {
    pub(in crate::odds) gauges: Gauges,
    /// The earliest turn number that is like this one.
    pub(in crate::odds) turn: u32,
    /// There if it lies between two steps of a turn.
    pub(in crate::odds) step: Option<Box<Step>>,
    /// How the bout has ended, unless someone has fallen.
    pub(in crate::odds) ending: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::odds) struct State {
    pub(in crate::odds) mode: u32,
    pub(in crate::odds) lives: PerSide<i32>,
}

impl State {
    #[inline(always)]
    pub(in crate::odds) fn after(self, transition: &Transition) -> Self {
        let lives = PerSide::from_fn(|side| self.lives[side].wrapping_sub(transition.wounds[side]).max(0));
        Self { mode: transition.mode, lives }
    }
}

/// A state to report on, `played` turns after the start. A turn that is under way counts as played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::odds) struct Query {
    pub(in crate::odds) state: State,
    pub(in crate::odds) played: u32,
    /// Whether it is asked about for its own sake, and not only as a state that another leads to.
    pub(in crate::odds) is_asked: bool,
}

impl Query {
    pub(in crate::odds) fn asked(state: State, played: u32) -> Self {
        Self { state, played, is_asked: true }
    }
}

/// One outcome of a step.
#[derive(Clone, Copy, Debug)]
pub(in crate::odds) struct Transition {
    pub(in crate::odds) mode: u32,
    /// The pair of moves that it belongs to, counted row by row.
    pub(in crate::odds) pair: u32,
    pub(in crate::odds) wounds: PerSide<i32>,
    pub(in crate::odds) chance: f64,
}

/// The transitions of each pair of moves: a row for each of yours, and a column for each of his.
#[derive(Clone, Debug)]
pub(in crate::odds) struct TransitionSet {
    pub(in crate::odds) mode: u32,
    pub(in crate::odds) scope: Scope,
    /// The moves of the rows and the columns. A side who passes, or whose habit is folded in, has none, and so gets one
    /// row or column. Between two steps of a turn, neither side has any.
    pub(in crate::odds) moves: PerSide<Moves>,
    /// Where the transitions of each pair end.
    pub(in crate::odds) ends: Vec<u32>,
    pub(in crate::odds) transitions: Vec<Transition>,
}

impl TransitionSet {
    #[inline]
    pub(in crate::odds) fn shape(&self) -> PerSide<usize> {
        PerSide::from_fn(|side| self.moves[side].len().max(1))
    }

    /// Where the transitions of one pair are.
    #[inline]
    pub(in crate::odds) fn span(&self, pair: usize) -> Range<usize> {
        pair.checked_sub(1).map_or(0, |earlier| self.ends[earlier] as usize)..self.ends[pair] as usize
    }

    /// The pair in which the `chooser` takes one option and the sides who do not choose make the moves of one case.
    #[inline]
    pub(in crate::odds) fn pair_of(&self, chooser: Option<Side>, option: usize, case: usize) -> usize {
        match chooser {
            Some(Side::You) => option * self.shape().foe + case,
            Some(Side::Foe) => case * self.shape().foe + option,
            None => case,
        }
    }

    /// Each pair of moves, with its transitions.
    pub(in crate::odds) fn by_pair(&self) -> impl Iterator<Item = (Choices, &[Transition])> {
        pairs(self.moves).enumerate().map(|(pair, moves)| (moves, &self.transitions[self.span(pair)]))
    }
}

/// Joins those of the transitions from `first` on that land alike.
pub(super) fn merge(transitions: &mut Vec<Transition>, first: usize) {
    let key = |transition: &Transition| (transition.mode, transition.wounds.foe, transition.wounds.you);
    transitions[first..].sort_unstable_by_key(|transition| (key(transition), transition.chance.to_bits()));
    let mut kept = first;
    for index in first..transitions.len() {
        if kept > first && key(&transitions[kept - 1]) == key(&transitions[index]) {
            transitions[kept - 1].chance += transitions[index].chance;
        } else {
            transitions[kept] = transitions[index];
            kept += 1;
        }
    }
    transitions.truncate(kept);
}
