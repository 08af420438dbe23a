//! The states that have been reached, numbered in the order in which they were.

use rustc_hash::FxHashMap;

use super::census::{self, SizeGuess};
use super::{Model, Query, State, Transition};
use crate::odds::budget::{Meter, check_memory};
use crate::{PerSide, Result};

/// In place of the transition set of a state that is finished, or that is reached too late to matter.
pub(in crate::odds) const NO_SET: u32 = u32::MAX;
pub(in crate::odds) const UNSEEN: u32 = u32::MAX;

/// The work of following one transition, and that of a state besides its transitions.
pub(in crate::odds) const COST_OF_A_TRANSITION: f64 = 0.35;
pub(in crate::odds) const COST_OF_A_STATE: f64 = 8.0;

/// A mode gets a table of all its lives once it has reached one in so many of them.
const SPARSEST_TABLE: u64 = 48;
const BYTES_OF_A_SPARSE_ENTRY: usize = 24;

/// The search counts its work in parts of this size.
const WORK_BETWEEN_CHECKS: f64 = 2e4;
const SCRIPT_WORK_BETWEEN_CHECKS: u64 = 1_000_000;
/// The work after which each census is taken, and its turns. A longer one finds more of what is rare.
const CENSUSES: [(f64, u32); 2] = [(6e6, 12_000), (6e7, 200_000)];
/// The size of a fight is not judged until so many positions are expanded, since the first also pay for listings that
/// later ones share. The exception is where those listings have already taken this much work.
const FEWEST_TO_JUDGE_BY: usize = 100;
const LONG_LISTING: f64 = 2e7;
/// A census is rough, so only a fight that it finds this many times too large is given up.
const BENEFIT_OF_THE_DOUBT: f64 = 2.0;

/// The numbers of one mode's states, by their lives.
#[derive(Clone, Debug, Default)]
struct Numbers {
    dense: Vec<u32>,
    sparse: FxHashMap<PerSide<i32>, u32>,
    is_expanded: bool,
}

/// The work and the memory that a method will need for a graph once it is found. The search counts them in, so that it
/// gives up early on a graph that could be found but not solved.
#[derive(Clone, Copy, Debug)]
pub(in crate::odds) struct Footprint {
    /// How many times it will work through all of it.
    pub(in crate::odds) passes: f64,
    pub(in crate::odds) bytes_of_a_state: usize,
    pub(in crate::odds) bytes_of_a_transition: usize,
}

#[derive(Clone, Debug)]
pub(in crate::odds) struct Graph {
    pub(in crate::odds) states: Vec<State>,
    /// The transition set of each.
    pub(in crate::odds) sets: Vec<u32>,
    by_mode: Vec<Numbers>,
    /// The lives that each side can have, counting 0.
    extent: PerSide<usize>,
    footprint: Footprint,
    /// Where a census starts from, how many there have been, what the last found, and the work that is expected by it.
    starts: Vec<Query>,
    censuses: usize,
    size_guess: Option<SizeGuess>,
    expected: f64,
    index_bytes: usize,
    /// Of the states that have been expanded: those in which a turn begins, their modes, and the transitions of all.
    positions: usize,
    modes_of_positions: usize,
    pub(in crate::odds) transitions: usize,
    work: f64,
    unmetered: f64,
    /// The work of listing that the model had done when the search began, and will have at the next check.
    script_work_at_start: u64,
    next_check: u64,
}

impl Graph {
    pub(in crate::odds) fn new(model: &Model, queries: &[Query], footprint: Footprint) -> Self {
        Self {
            states: Vec::new(),
            sets: Vec::new(),
            by_mode: Vec::new(),
            extent: PerSide::from_fn(|side| model.most[side] as usize + 1),
            footprint,
            starts: queries.iter().filter(|query| query.is_asked).copied().collect(),
            censuses: 0,
            size_guess: None,
            expected: 0.0,
            index_bytes: 0,
            modes_of_positions: 0,
            positions: 0,
            transitions: 0,
            work: 0.0,
            unmetered: 0.0,
            script_work_at_start: model.script_work,
            next_check: model.script_work + SCRIPT_WORK_BETWEEN_CHECKS,
        }
    }

    pub(in crate::odds) fn len(&self) -> usize {
        self.states.len()
    }

    /// The work of one pass through it.
    pub(in crate::odds) fn cost(&self) -> f64 {
        self.len() as f64 * COST_OF_A_STATE + self.transitions as f64 * COST_OF_A_TRANSITION
    }

    #[inline(always)]
    fn cell(&self, lives: PerSide<i32>) -> usize {
        // It wraps only for lives that are too many ever to have a table.
        (lives.foe as usize).wrapping_mul(self.extent.you).wrapping_add(lives.you as usize)
    }

    /// The number of `state`, or [`UNSEEN`].
    #[inline(always)]
    pub(in crate::odds) fn number(&self, state: State) -> u32 {
        let Some(numbers) = self.by_mode.get(state.mode as usize) else { return UNSEEN };
        match numbers.dense.get(self.cell(state.lives)) {
            Some(&number) => number,
            None => numbers.sparse.get(&state.lives).copied().unwrap_or(UNSEEN),
        }
    }

    /// Adds to `targets` the number of the state that each of `transitions` leads to from `state`. All must have been seen.
    #[inline]
    pub(in crate::odds) fn follow(&self, state: State, transitions: &[Transition], targets: &mut Vec<u32>) {
        targets.extend(transitions.iter().map(|transition| self.number(state.after(transition))));
    }

    pub(in crate::odds) fn find(&self, state: State) -> Option<usize> {
        Some(self.number(state)).filter(|&number| number != UNSEEN).map(|number| number as usize)
    }

    /// Numbers a state that is new.
    #[inline]
    pub(in crate::odds) fn add(&mut self, state: State) -> u32 {
        let (number, cell, mode) = (self.len() as u32, self.cell(state.lives), state.mode as usize);
        self.states.push(state);
        self.sets.push(NO_SET);
        if mode >= self.by_mode.len() {
            self.by_mode.resize_with(mode + 1, Numbers::default);
        }
        match self.by_mode[mode].dense.get_mut(cell) {
            Some(entry) => *entry = number,
            None => self.add_sparse(state, number),
        }
        number
    }

    fn add_sparse(&mut self, state: State, number: u32) {
        let (mode, cells) = (state.mode as usize, self.extent.you as u64 * self.extent.foe as u64);
        self.by_mode[mode].sparse.insert(state.lives, number);
        self.index_bytes += BYTES_OF_A_SPARSE_ENTRY;
        if self.by_mode[mode].sparse.len() as u64 * SPARSEST_TABLE >= cells {
            let (sparse, mut dense) = (std::mem::take(&mut self.by_mode[mode].sparse), vec![UNSEEN; cells as usize]);
            self.index_bytes = self.index_bytes + size_of_val(&dense[..]) - sparse.len() * BYTES_OF_A_SPARSE_ENTRY;
            sparse.into_iter().for_each(|(lives, number)| dense[self.cell(lives)] = number);
            self.by_mode[mode].dense = dense;
        }
    }

    /// Finds the transition set of an open state. Fails as soon as the graph is seen to be too large.
    #[inline]
    pub(in crate::odds) fn expand(&mut self, number: u32, model: &mut Model, meter: &Meter<'_>) -> Result<u32> {
        let state = self.states[number as usize];
        let set = model.set_of(state, meter)?;
        let transitions = model.sets[set as usize].transitions.len();
        self.sets[number as usize] = set;
        if model.mode(state).step.is_none() {
            let is_new = !std::mem::replace(&mut self.by_mode[state.mode as usize].is_expanded, true);
            (self.positions, self.modes_of_positions) =
                (self.positions + 1, self.modes_of_positions + usize::from(is_new));
        }
        self.transitions += transitions;
        self.unmetered += COST_OF_A_STATE + transitions as f64 * COST_OF_A_TRANSITION;
        if self.unmetered > WORK_BETWEEN_CHECKS || model.script_work > self.next_check {
            self.check_size(model, meter).map_err(|error| model.explain(error))?;
        }
        Ok(set)
    }

    fn check_size(&mut self, model: &Model, meter: &Meter<'_>) -> Result<()> {
        (self.work, self.next_check) = (self.work + self.unmetered, model.script_work + SCRIPT_WORK_BETWEEN_CHECKS);
        meter.advance(std::mem::take(&mut self.unmetered))?;
        let Footprint { passes, bytes_of_a_state, bytes_of_a_transition } = self.footprint;
        let bytes = self.len() as f64 * (size_of::<State>() + size_of::<u32>() + bytes_of_a_state) as f64
            + self.transitions as f64 * bytes_of_a_transition as f64
            + self.index_bytes as f64;
        check_memory(bytes + model.bytes() as f64)?;
        meter.check(self.work * (1.0 + passes))?;
        let listing = (model.script_work - self.script_work_at_start) as f64 * super::COST_OF_SCRIPT_WORK;
        if let Some(&(after, turns)) = CENSUSES.get(self.censuses)
            && self.work * passes + listing > after
            && !self.starts.is_empty()
        {
            (self.size_guess, self.censuses) = (Some(census::take(model, &self.starts, turns)), self.censuses + 1);
        }
        let Some(SizeGuess { modes, positions_of_a_mode }) =
            self.size_guess.filter(|_| self.positions >= FEWEST_TO_JUDGE_BY || listing > LONG_LISTING)
        else {
            return Ok(());
        };
        let modes = modes.max(self.modes_of_positions as f64);
        let (growth, of_modes) =
            ((positions_of_a_mode * modes / self.positions as f64).max(1.0), modes / self.modes_of_positions as f64);
        let work = growth * self.work * (1.0 + passes) + of_modes * listing;
        meter.check(work * model.setting.bouts / BENEFIT_OF_THE_DOUBT)?;
        // The guess at the memory can be wrong. Where an exact answer was demanded, there is no estimate to turn to, so
        // the search goes on until memory really runs short.
        if meter.left().is_finite() {
            check_memory((growth * bytes + of_modes * model.bytes() as f64) / BENEFIT_OF_THE_DOUBT)?;
        }
        meter.expect((work - self.expected).max(0.0));
        self.expected = self.expected.max(work);
        Ok(())
    }
}
