//! Backward induction, for a bout in which the turn matters and at most one side chooses freely.
//!
//! It starts from the turn limit, or from a horizon at which every open bout is taken both as lost and as won. A sweep
//! then works out all states on one turn from the figures of the turn after it. Its blocks are shared among the cores.

mod habit_cache;
mod layer;
mod layout;
mod stencil;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};

pub(in crate::odds) use self::habit_cache::{HabitCache, OPPONENTS};
use self::layer::{LIFE_LEFT, Layer, actual_of, last_endings};
pub(in crate::odds) use self::layout::Layout;
use self::stencil::Stencil;
use self::worker::Worker;
use super::equilibrium::Equilibrium;
use super::value::{Detail, Objective, Value};
use super::victory::{Victory, Worths};
use crate::duel::{Habit, Outcome};
use crate::odds::budget::Meter;
use crate::odds::cores;
use crate::odds::model::reach::within;
use crate::odds::model::{Model, State};
use crate::{PerSide, Result, Side};

/// A turn with less work than twice this is left to one core.
const WORK_OF_A_BLOCK: f64 = 3e3;
const MOST_BLOCKS: f64 = 64.0;

/// How a side's moves are decided.
#[derive(Clone, Copy)]
pub(in crate::odds) enum Driver<'a> {
    /// He takes the best.
    Chooses,
    /// The model has folded his habit in.
    Folded,
    Habit(Habit),
    Perfect(&'a Equilibrium),
}

/// Where a turn stands in its bout, and in its career.
#[derive(Clone, Copy)]
pub(in crate::odds) struct Clock {
    /// The turns since the bout began, and since the career did.
    pub(in crate::odds) played: u32,
    pub(in crate::odds) played_in_all: u32,
}

/// All that the sweeps of one bout have in common.
pub(in crate::odds) struct Induction<'a> {
    model: &'a Model,
    layout: &'a Layout,
    drivers: PerSide<Driver<'a>>,
    chooser: Option<Side>,
    /// On a grid, for each transition set.
    stencils: Vec<Stencil>,
    objective: Objective<'a>,
    /// For each mode, in a career: what a win is planned to be worth, and what it is with slips.
    victories: Vec<&'a Worths>,
    victories_with_slips: Vec<&'a Worths>,
    /// The chance that the chooser slips.
    slips: f64,
    /// Whether a report also follows the play as it is really made.
    is_in_full: bool,
    /// The number of blocks in a layer.
    blocks: usize,
    /// Whether a habit has met a fault of the rules, perhaps where it can never be.
    met_a_fault: AtomicBool,
}

impl<'a> Induction<'a> {
    pub(in crate::odds) fn new(
        model: &'a Model,
        layout: &'a Layout,
        drivers: PerSide<Driver<'a>>,
        objective: Objective<'a>,
        detail: Detail,
    ) -> Self {
        let chooser = Side::BOTH.into_iter().find(|&side| matches!(drivers[side], Driver::Chooses));
        let stencils = match layout {
            Layout::Grid(grid) => model.sets.iter().map(|set| Stencil::new(set, grid, chooser)).collect(),
            Layout::Graph(_) => Vec::new(),
        };
        let by_mode = |victory: &'a Victory| {
            model.modes.iter().map(move |mode| victory.with(model.rules().outline(), &mode.gauges))
        };
        let [victories, victories_with_slips] =
            [objective.victory, objective.with_slips].map(|victory| victory.into_iter().flat_map(by_mode).collect());
        let slips = chooser.map_or(0.0, |side| model.setting.slips_of(side));
        // Where many bouts are solved at once, each has a core of its own.
        let is_shared = cores::ARE_SEVERAL && model.setting.bouts < 8.0;
        let blocks =
            if is_shared { (layout.cost_of_a_turn(model, 1) / WORK_OF_A_BLOCK).min(MOST_BLOCKS) as usize } else { 1 };
        Self {
            model,
            layout,
            drivers,
            chooser,
            stencils,
            objective,
            victories,
            victories_with_slips,
            slips,
            is_in_full: detail == Detail::Cost || slips > 0.0,
            blocks: blocks.max(1),
            met_a_fault: AtomicBool::new(false),
        }
    }

    pub(in crate::odds) fn met_a_fault(&self) -> bool {
        self.met_a_fault.load(Ordering::Relaxed)
    }
}

/// One pass back over the turns. With 2 lanes it finds the bounds alone, and with 3 a whole report.
pub(in crate::odds) struct Sweep<'a, const N: usize> {
    induction: &'a Induction<'a>,
    /// The turn that was worked out last, which is the one after the next to be worked out.
    solved: Layer<N>,
    spare: Layer<N>,
    /// One for each block.
    workers: Vec<Worker<'a>>,
}

impl<'a, const N: usize> Sweep<'a, N> {
    /// Starts from the `end`: the turn limit, where an open bout is drawn, or else a horizon, where it is unknown.
    pub(in crate::odds) fn new(
        induction: &'a Induction<'a>,
        end: Clock,
        is_the_limit: bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let Induction { model, layout, objective, .. } = induction;
        let judged = |outcome: Option<Outcome>| outcome.or(is_the_limit.then_some(Outcome::Draw));
        let mut lanes = layout.layer(model, |outcome| Layer::<N>::last_lanes(judged(outcome), objective));
        if let (Layout::Graph(reach), true) = (layout, objective.measure.grades_wins(model.rules().outline())) {
            for (cell, &state) in reach.graph.states.iter().enumerate() {
                if model.outcome(state) == Some(Outcome::Win) {
                    lanes[cell] = Layer::<N>::with_bounds([model.win_worth(state, meter)?; 2]);
                }
            }
        }
        let endings =
            if Layer::<N>::REPORTS { layout.layer(model, |outcome| last_endings(judged(outcome))) } else { Vec::new() };
        let mut solved = Layer { lanes, choices: vec![0; endings.len()], endings, actual: Vec::new() };
        if Layer::<N>::REPORTS && induction.is_in_full {
            solved.actual = (0..solved.lanes.len()).map(|cell| actual_of(solved.bounds(cell), 0.0)).collect();
            layout.visit_wins(model, &mut solved.actual, |actual, _, life| actual[LIFE_LEFT] = life as f64);
        }
        let workers = (0..induction.blocks).map(|_| Worker::new(induction)).collect();
        let mut sweep = Self { induction, spare: solved.clone(), solved, workers };
        sweep.complete(end, meter).map(|()| sweep)
    }

    /// What was found of `state`, on the turn that was worked out last, which has this `clock`.
    pub(in crate::odds) fn value(&self, state: State, clock: Clock) -> Value {
        let Induction { model, layout, objective, .. } = self.induction;
        let cell = layout.cell(state);
        let moves = layout.set(model, state, clock.played).map(|set| model.sets[set].moves[objective.side]);
        let best =
            moves.zip(self.solved.choices.get(cell)).and_then(|(moves, &choice)| moves.iter().nth(choice.into()));
        Value { best, ..self.solved.value(cell) }
    }

    #[inline]
    pub(in crate::odds) fn bounds(&self, cell: usize) -> [f64; 2] {
        self.solved.bounds(cell)
    }

    /// The option that was chosen in each cell.
    pub(in crate::odds) fn choices(&self) -> &[u8] {
        &self.solved.choices
    }

    /// Works out the turn of `clock`, from the one after it.
    pub(in crate::odds) fn step_back(
        &mut self,
        clock: Clock,
        cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<()> {
        let work = match self.induction.layout {
            Layout::Grid(grid) => {
                let (later, rows) =
                    (&self.solved, (self.solved.lanes.len() / grid.row_length()).div_ceil(self.workers.len()));
                let mut blocks =
                    self.spare.blocks(rows * grid.row_length(), self.induction.slips).zip(&mut self.workers);
                let work = match self.induction.blocks {
                    1 => blocks
                        .next()
                        .map_or(Ok(0.0), |(block, worker)| worker::rows(worker, block, later, grid, clock, cache))?,
                    _ => {
                        cores::map_all(blocks, |(block, worker)| worker::rows(worker, block, later, grid, clock, None))?
                            .iter()
                            .sum()
                    }
                };
                work + grid.modes() as f64 / 4.0
            }
            Layout::Graph(reach) => {
                self.work_out(reach.due(self.induction.model, &reach.positions, clock.played), clock)?
            }
        };
        std::mem::swap(&mut self.solved, &mut self.spare);
        meter.advance(work)?;
        self.complete(clock, meter)
    }

    /// Works out some states of a graph, into the spare layer.
    fn work_out(&mut self, numbers: &[u32], clock: Clock) -> Result<f64> {
        let (later, length) = (&self.solved, self.solved.lanes.len().div_ceil(self.workers.len()));
        let blocks = self
            .spare
            .blocks(length, self.induction.slips)
            .zip(&mut self.workers)
            .map(|(block, worker)| (within(numbers, block.span()), block, worker));
        let work = cores::map_all(blocks.filter(|(numbers, ..)| !numbers.is_empty()), |(numbers, block, worker)| {
            worker.states(block, later, numbers, clock)
        })?;
        Ok(1.0 + work.iter().sum::<f64>())
    }

    /// Adds to the layer of `clock` what a win is worth then, and the steps of the turn before, which lead into it.
    fn complete(&mut self, clock: Clock, meter: &Meter<'_>) -> Result<()> {
        let Induction { model, layout, victories, victories_with_slips, .. } = self.induction;
        if clock.played == 0 {
            return Ok(());
        }
        fn rows<'a>(by_mode: &[&'a Worths], clock: Clock) -> Vec<&'a [[f64; 2]]> {
            by_mode.iter().map(|worths| worths.row(clock.played_in_all)).collect()
        }
        if !victories.is_empty() {
            let rows = rows(victories, clock);
            layout.visit_wins(model, &mut self.solved.lanes, |lanes, mode, life| {
                *lanes = Layer::<N>::with_bounds(rows[mode][life - 1])
            });
        }
        if !victories_with_slips.is_empty() && !self.solved.actual.is_empty() {
            let rows = rows(victories_with_slips, clock);
            layout.visit_wins(model, &mut self.solved.actual, |actual, mode, life| {
                *actual = actual_of(rows[mode][life - 1], life as f64)
            });
        }
        let Layout::Graph(reach) = layout else { return Ok(()) };
        let before = Clock { played: clock.played - 1, played_in_all: clock.played_in_all - 1 };
        for step in &reach.steps {
            let numbers = reach.due(model, step, before.played);
            meter.advance(self.work_out(numbers, before)?)?;
            numbers.iter().for_each(|&number| self.solved.take_step(&self.spare, number as usize));
        }
        Ok(())
    }
}
