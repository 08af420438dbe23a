//! The fast path for small, dense fights: every pair of lives in every mode, laid out so that a transition is the same
//! distance from every cell. A whole row of your lives can then be worked at once.

use std::collections::VecDeque;

use super::graph::NO_SET;
use super::{Model, Query, State, Transition, tolerate};
use crate::duel::Outcome;
use crate::odds::budget::Meter;
use crate::{PerSide, Result};

/// Your lives are worked at least this many at a time, so a row has room to run over.
pub(in crate::odds) const STRIDE: usize = 4;

/// A grid has cells that can never be reached. Past these sizes, a graph of the others is likely to be less work.
const MOST_CELLS: f64 = 3e6;
const MOST_SCRIPT_WORK: u64 = 40_000_000;

/// The depth of a mode that cannot be reached in time.
const NEVER: u32 = u32::MAX;

/// Cells run along your life, then his, then the mode. Below a life of 1 lies a margin of finished bouts, as deep as
/// the worst wound.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Grid {
    margin: PerSide<usize>,
    extent: PerSide<usize>,
    most: PerSide<usize>,
    /// The fewest turns in which each mode can be reached.
    depths: Vec<u32>,
    /// The transition set of each open state, with no margins.
    sets: Vec<u32>,
    /// Whether the rules have a fault in some cell, which may never be reached.
    pub(in crate::odds) has_faults: bool,
}

impl Grid {
    /// For the modes that the queries can lead to within `turns`. It is `None` if they are too many, or a turn has steps.
    pub(in crate::odds) fn new(
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        meter: &Meter<'_>,
    ) -> Result<Option<Self>> {
        let (most, (margin, extent, sets)) = (PerSide::from_fn(|side| model.most[side] as usize), Default::default());
        let mut grid = Self { margin, extent, most, depths: vec![NEVER; model.modes.len()], sets, has_faults: false };
        let mut queue = VecDeque::new();
        for &Query { state, played, .. } in queries {
            if std::mem::replace(&mut grid.depths[state.mode as usize], if model.is_unrolled() { played } else { 0 })
                == NEVER
            {
                queue.push_back(state.mode);
            }
        }
        while let Some(mode) = queue.pop_front() {
            let depth = grid.depths[mode as usize];
            if depth >= turns || model.modes[mode as usize].ending.is_some() {
                continue;
            }
            let Some(sets) = grid.fill(model, mode, meter)? else { return Ok(None) };
            grid.depths.resize(model.modes.len(), NEVER);
            for transition in sets.into_iter().flat_map(|set| &model.sets[set as usize].transitions) {
                if grid.depths[transition.mode as usize] == NEVER {
                    grid.depths[transition.mode as usize] = depth + 1;
                    queue.push_back(transition.mode);
                }
            }
        }
        let transitions = || model.sets.iter().flat_map(|set| &set.transitions);
        grid.margin = PerSide::from_fn(|side| transitions().map(|each| each.wounds[side]).fold(1, i32::max) as usize);
        grid.extent = PerSide::from_fn(|side| grid.margin[side] + most[side]);
        let fits = !model.has_steps
            && grid.depths.len() as f64 * grid.extent.you as f64 * grid.extent.foe as f64 <= MOST_CELLS;
        grid.extent.you += STRIDE - 1;
        Ok(fits.then_some(grid))
    }

    /// Finds the transition set of every state of a mode. Gives those sets, unless the grid is given up.
    fn fill(&mut self, model: &mut Model, mode: u32, meter: &Meter<'_>) -> Result<Option<Vec<u32>>> {
        if model.modes.len() as f64 * self.most.you as f64 * self.most.foe as f64 > MOST_CELLS {
            return Ok(None);
        }
        self.sets.resize(model.modes.len() * self.most.you * self.most.foe, NO_SET);
        let mut found = Vec::new();
        for foe in 1..=model.most.foe {
            let mut you = 1;
            while you <= model.most.you {
                let state = State { mode, lives: PerSide { you, foe } };
                if let Some(known) = self.set(state) {
                    you = 1 + model.sets[known].scope.most.you;
                    continue;
                }
                let (scope, set) = model.set_and_scope(state, meter);
                if model.has_steps || model.script_work > MOST_SCRIPT_WORK {
                    return Ok(None);
                }
                match tolerate(set)? {
                    Some(set) => {
                        for foe in foe..=scope.most.foe {
                            let first = self.entry(State { mode, lives: PerSide { you, foe } });
                            self.sets[first..=first + (scope.most.you - you) as usize].fill(set);
                        }
                        found.push(set);
                    }
                    None => self.has_faults = true,
                }
                you = 1 + scope.most.you;
            }
        }
        Ok(Some(found))
    }

    #[inline(always)]
    fn entry(&self, State { mode, lives }: State) -> usize {
        (mode as usize * self.most.foe + lives.foe as usize - 1) * self.most.you + lives.you as usize - 1
    }

    /// The transition set of a state in which both live, if the rules have no fault there.
    #[inline(always)]
    pub(in crate::odds) fn set(&self, state: State) -> Option<usize> {
        self.sets.get(self.entry(state)).filter(|&&set| set != NO_SET).map(|&set| set as usize)
    }

    /// Whether a bout can be open in `mode` after `played` turns.
    #[inline]
    pub(in crate::odds) fn is_due(&self, model: &Model, mode: u32, played: u32) -> bool {
        self.depths.get(mode as usize).is_some_and(|&depth| depth <= played)
            && model.modes[mode as usize].turn == model.counter(played)
    }

    pub(in crate::odds) fn modes(&self) -> usize {
        self.depths.len()
    }

    /// The open cells of the modes that can be reached.
    pub(in crate::odds) fn open_cells(&self) -> f64 {
        (self.depths.iter().filter(|&&depth| depth != NEVER).count() * self.most.you * self.most.foe) as f64
    }

    pub(in crate::odds) fn row_length(&self) -> usize {
        self.extent.you
    }

    /// Each mode that has some of these `rows`, with the foe's lives in them.
    #[inline]
    pub(in crate::odds) fn rows(
        &self,
        rows: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (u32, std::ops::RangeInclusive<i32>)> {
        let modes = rows.start / self.extent.foe..rows.end.div_ceil(self.extent.foe);
        modes.map(move |mode| {
            let life_in = |row: usize| row as i32 - (mode * self.extent.foe + self.margin.foe) as i32 + 1;
            (mode as u32, life_in(rows.start).max(1)..=life_in(rows.end - 1).min(self.most.foe as i32))
        })
    }

    #[inline(always)]
    pub(in crate::odds) fn cell(&self, state: State) -> usize {
        let row = state.mode as usize * self.extent.foe + self.margin.foe + state.lives.foe as usize - 1;
        row * self.extent.you + self.margin.you + state.lives.you as usize - 1
    }

    /// How far `transition` goes from any cell of `mode`.
    pub(in crate::odds) fn offset(&self, mode: u32, transition: &Transition) -> isize {
        let rows =
            (transition.mode as isize - mode as isize) * self.extent.foe as isize - transition.wounds.foe as isize;
        rows * self.extent.you as isize - transition.wounds.you as isize
    }

    /// A value for every cell, from how the bout stands in it.
    pub(in crate::odds) fn layer<T: Clone>(&self, model: &Model, value: impl Fn(Option<Outcome>) -> T) -> Vec<T> {
        let mut cells = Vec::with_capacity(self.modes() * self.extent.foe * self.extent.you);
        for mode in &model.modes[..self.modes()] {
            for (foe, rows) in [(0, self.margin.foe), (1, self.extent.foe - self.margin.foe)] {
                let [fallen, living] = [0, 1].map(|you| value(Outcome::of(PerSide { you, foe }).or(mode.ending)));
                for _ in 0..rows {
                    cells.resize(cells.len() + self.margin.you, fallen.clone());
                    cells.resize(cells.len() + self.extent.you - self.margin.you, living.clone());
                }
            }
        }
        cells
    }

    /// The rows of a mode in which you have won, each from a life of 1 up.
    pub(in crate::odds) fn wins<'a, T>(
        &self,
        model: &Model,
        mode: usize,
        layer: &'a mut [T],
    ) -> impl Iterator<Item = &'a mut [T]> {
        let rows = if model.modes[mode].ending == Some(Outcome::Win) { self.extent.foe } else { self.margin.foe };
        let (cells, margin) = (&mut layer[mode * self.extent.foe * self.extent.you..], self.margin.you);
        cells.chunks_exact_mut(self.extent.you).take(rows).map(move |row| &mut row[margin..])
    }
}
