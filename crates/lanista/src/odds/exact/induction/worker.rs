//! Works out one block of a layer: whole rows of a grid, or single states of a graph.

use std::sync::atomic::Ordering;

use super::layer::{Block, Layer, Options, Scratch};
use super::stencil::Blended;
use super::{Clock, Driver, HabitCache, Induction, Layout};
use crate::duel::{Mix, Moves, Scope, Situation};
use crate::odds::model::graph::{COST_OF_A_STATE, COST_OF_A_TRANSITION};
use crate::odds::model::grid::Grid;
use crate::odds::model::{State, TransitionSet, tolerate};
use crate::{PerSide, Result, Side};

/// One unit of work is a cell with about this many terms.
const TERMS_IN_A_UNIT: usize = 24;

pub(super) struct Worker<'a> {
    induction: &'a Induction<'a>,
    mixes: PerSide<Mix>,
    /// The chance of each case: a move of each side who does not choose.
    shares: Vec<f64>,
    blended: Blended,
    scratch: Box<Scratch>,
    work: f64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(induction: &'a Induction<'a>) -> Self {
        let (mixes, shares, blended, scratch) = Default::default();
        Self { induction, mixes, shares, blended, scratch, work: 0.0 }
    }

    #[inline(always)]
    fn situation(&self, state: State, clock: Clock) -> Situation<'a> {
        let model = self.induction.model;
        model.situation(state, model.setting.first_turn.saturating_add(clock.played_in_all))
    }

    /// Sets the chance of each case in `state`, and says whether it can be reached.
    #[inline(always)]
    fn weigh_cases(&mut self, set: &TransitionSet, state: State, at: &Situation<'_>, clock: Clock) -> Result<bool> {
        let Induction { model, drivers, met_a_fault, .. } = self.induction;
        let mut mixed = PerSide::<Moves>::default();
        for side in Side::BOTH {
            let (moves, mix) = (set.moves[side], &mut self.mixes[side]);
            match drivers[side] {
                Driver::Chooses | Driver::Folded => continue,
                Driver::Habit(habit) => {
                    if tolerate(model.rules().set_mix(habit, at, side, moves, mix))?.is_none() {
                        met_a_fault.store(true, Ordering::Relaxed);
                        return model.account_for(at).map(|_| false);
                    }
                }
                Driver::Perfect(_) if moves.is_empty() => continue,
                Driver::Perfect(equilibrium) => {
                    // The equilibrium has another mix in each state. Reading both lives keeps this one from being used
                    // for the neighbouring cells.
                    _ = Side::BOTH.map(|side| at.life(side));
                    if equilibrium.set_mix(model, state, clock.played, side, mix).is_none() {
                        return Ok(false);
                    }
                }
            }
            mix.slip(moves, model.setting.slips_of(side));
            mixed[side] = moves;
        }
        self.work += model.account_for(at)?;
        self.shares.clear();
        for yours in mixed.you.or_pass().map(|chosen| chosen.map_or(1.0, |index| self.mixes.you[index])) {
            if mixed.foe.is_empty() {
                self.shares.push(yours);
            }
            for index in mixed.foe.iter() {
                self.shares.push(yours * self.mixes.foe[index]);
            }
        }
        Ok(true)
    }

    /// Works out the states of a graph that have these `numbers`. Gives the work that it took.
    pub(super) fn states<const N: usize>(
        &mut self,
        mut block: Block<'_, N>,
        later: &Layer<N>,
        numbers: &[u32],
        clock: Clock,
    ) -> Result<f64> {
        let Induction { model, layout: Layout::Graph(reach), chooser, .. } = self.induction else { return Ok(0.0) };
        let (mut offsets, mut chances, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for number in numbers.iter().map(|&number| number as usize) {
            let (state, set) = (reach.graph.states[number], &model.sets[reach.graph.sets[number] as usize]);
            if model.mode(state).turn != model.counter(clock.played)
                || !self.weigh_cases(set, state, &self.situation(state, clock), clock)?
            {
                continue;
            }
            let targets = reach.targets(number, set.transitions.len());
            for option in 0..set.ends.len() / self.shares.len() {
                for (case, &share) in self.shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                    let span = set.span(set.pair_of(*chooser, option, case));
                    offsets.extend(targets[span.clone()].iter().map(|&target| target as isize - number as isize));
                    chances.extend(set.transitions[span].iter().map(|transition| share * transition.chance));
                }
                ends.push(offsets.len());
            }
            block.work_out_one(
                later,
                number,
                Options { offsets: &offsets, chances: &chances, ends: &ends },
                &mut self.scratch,
            );
            self.work += (COST_OF_A_STATE + offsets.len() as f64 * COST_OF_A_TRANSITION) / 2.0;
            offsets.clear();
            chances.clear();
            ends.clear();
        }
        Ok(std::mem::take(&mut self.work))
    }
}

/// Works out the rows of a grid, in runs of cells that have the same transitions and the same mixes. Gives the work that it took.
///
/// It is compiled a second time for AVX2. That has no fused multiply-add, so both give the same bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn rows<const N: usize>(
    worker: &mut Worker<'_>,
    block: Block<'_, N>,
    later: &Layer<N>,
    grid: &Grid,
    clock: Clock,
    cache: Option<&mut HabitCache>,
) -> Result<f64> {
    let Induction { model, drivers, .. } = worker.induction;
    let only_he_mixes = matches!(drivers, PerSide { you: Driver::Chooses | Driver::Folded, foe: Driver::Habit(_) });
    let (span, mut cache) = (block.span(), cache.filter(|_| only_he_mixes));
    let mut rows = Rows { worker, block, later, grid, clock, blended_for: None, terms: 0 };
    for (mode, foes) in grid.rows(span.start / grid.row_length()..span.end / grid.row_length()) {
        if !grid.is_due(model, mode, clock.played) {
            continue;
        }
        let (gauges, lives) = (&model.modes[mode as usize].gauges, model.most.foe as usize);
        let first_row = cache.as_mut().and_then(|cache| cache.first_row(gauges, clock.played_in_all, lives));
        for foe in foes {
            let mut you = 1;
            while you <= model.most.you {
                let cached = cache.as_deref_mut().zip(first_row.map(|first| first + foe as usize - 1));
                you = rows.run(State { mode, lives: PerSide { you, foe } }, cached)?;
            }
        }
    }
    Ok(std::mem::take(&mut rows.worker.work) + (rows.terms / TERMS_IN_A_UNIT) as f64)
}

struct Rows<'w, 'a, const N: usize> {
    worker: &'w mut Worker<'a>,
    block: Block<'w, N>,
    later: &'w Layer<N>,
    grid: &'w Grid,
    clock: Clock,
    /// The transition set that the worker has blended, and the lives for which its mixes hold.
    blended_for: Option<(usize, Scope)>,
    terms: usize,
}

impl<const N: usize> Rows<'_, '_, N> {
    /// Works out the run that starts at `state`, and gives your life at the start of the next.
    #[inline(always)]
    fn run(&mut self, state: State, cached: Option<(&mut HabitCache, usize)>) -> Result<i32> {
        let Induction { model, stencils, .. } = self.worker.induction;
        let Some(number) = self.grid.set(state) else { return Ok(state.lives.you + 1) };
        let scope = match self.blended_for {
            Some((blended, scope)) if blended == number && scope.contains(state.lives) => scope,
            _ => {
                let Some(scope) = self.blend(number, state, cached)? else { return Ok(state.lives.you + 1) };
                self.blended_for.insert((number, scope)).1
            }
        };
        let (end, stencil) = (1 + scope.most.you.min(model.sets[number].scope.most.you), &stencils[number]);
        let (first, count) = (self.grid.cell(state), (end - state.lives.you) as usize);
        let options =
            Options { offsets: &stencil.offsets, chances: self.worker.blended.as_flattened(), ends: &stencil.ends };
        self.block.work_out(self.later, first..first + count, options, &mut self.worker.scratch);
        self.terms += count.max(8) * stencil.offsets.len().max(TERMS_IN_A_UNIT / 2);
        Ok(end)
    }

    /// Blends a stencil with the mixes of `state`, if it can be reached. Gives the lives for which those hold.
    #[inline(always)]
    fn blend(
        &mut self,
        number: usize,
        state: State,
        cached: Option<(&mut HabitCache, usize)>,
    ) -> Result<Option<Scope>> {
        let (induction, worker) = (self.worker.induction, &mut *self.worker);
        let (set, stencil) = (&induction.model.sets[number], &induction.stencils[number]);
        if let Some((shares, scope)) = cached.as_ref().and_then(|(cache, row)| cache.recall(*row, set.moves.foe)) {
            stencil.blend(shares, &mut worker.blended);
            return Ok(Some(scope));
        }
        let at = worker.situation(state, self.clock);
        if !worker.weigh_cases(set, state, &at, self.clock)? {
            return Ok(None);
        }
        if let Some((cache, row)) = cached {
            cache.note(row, &at, set.moves.foe, &worker.shares);
        }
        stencil.blend(&worker.shares, &mut worker.blended);
        Ok(Some(at.scope()))
    }
}
