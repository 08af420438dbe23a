//! Backward induction, turn by turn, where at most one side chooses freely and the other's mix is known.

use std::cell::{Cell, RefCell};

use super::board::{Board, Pattern, Place, tolerate};
use super::equilibrium::Equilibrium;
use super::finding::{Finding, Stakes};
use super::grid::Grid;
use super::layer::{Layer, Options, Scratch, last_sequel};
use super::reach::NEVER;
use super::repertoire::Repertoire;
use super::terms::{Blended, Terms};
use super::work::Meter;
use super::worth::Worth;
use crate::duel::{Habit, Mix, Moves, Outcome, Scope, Situation};
use crate::{PerSide, Result, Side};

/// One step of the meter is a cell with about this many terms.
const TERMS_IN_A_STEP: usize = 24;

/// How a side's moves are decided.
#[derive(Clone, Copy)]
pub(super) enum Driver<'a> {
    /// He takes the best.
    Chooses,
    /// The board has folded his habit in.
    Folded,
    Habit(Habit),
    Perfect(&'a Equilibrium),
}

/// Where a turn stands in its bout, and in its career.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The number that habits read.
    pub(super) turn: u32,
    /// Since the bout began, and since the career did.
    pub(super) played: u32,
    pub(super) played_in_all: u32,
    pub(super) turns_left: u32,
}

/// A board, laid out and compiled for sweeps.
pub(super) struct Course<'a> {
    pub(super) board: &'a Board,
    pub(super) grid: Grid,
    drivers: PerSide<Driver<'a>>,
    /// For each pattern.
    terms: Vec<Terms>,
    /// The fewest turns in which each mode can be reached.
    pub(super) depths: Vec<u32>,
    stakes: Stakes<'a>,
    /// For each mode, in a career.
    victories: Vec<&'a Worth>,
    /// Whether a habit has met a fault of the rules, perhaps where it can never be.
    pub(super) met_a_fault: Cell<bool>,
    pub(super) repertoire: RefCell<Option<Repertoire>>,
}

impl<'a> Course<'a> {
    pub(super) fn new(
        board: &'a Board,
        depths: Vec<u32>,
        drivers: PerSide<Driver<'a>>,
        stakes: Stakes<'a>,
        repertoire: Option<Repertoire>,
    ) -> Result<Self> {
        let grid = Grid::new(board)?;
        let chooser = Side::BOTH.into_iter().find(|&side| matches!(drivers[side], Driver::Chooses));
        let terms = board.patterns.iter().map(|pattern| Terms::new(pattern, &grid, chooser)).collect();
        let by_mode = |victory: &'a super::worth::Victory| {
            board.modes.iter().map(move |mode| victory.with(board.rules().outline(), &mode.gauges))
        };
        let victories = stakes.victory.into_iter().flat_map(by_mode).collect();
        let (met_a_fault, repertoire) = (Cell::new(false), RefCell::new(repertoire));
        Ok(Self { board, grid, drivers, terms, depths, stakes, victories, met_a_fault, repertoire })
    }

    /// The open positions that one turn works through.
    pub(super) fn positions(&self, turns: u32) -> f64 {
        let modes = self.depths.iter().filter(|&&depth| depth != NEVER).count() as f64;
        let each_turn = if self.board.is_unrolled() { modes / f64::from(turns.max(1)) } else { modes };
        each_turn * f64::from(self.board.most.you) * f64::from(self.board.most.foe)
    }
}

pub(super) struct Sweep<'a, const N: usize> {
    pub(super) course: &'a Course<'a>,
    /// The turn that was worked out last, which is the one after the next to be worked out.
    pub(super) solved: Layer<N>,
    spare: Layer<N>,
    mixes: PerSide<Mix>,
    shares: Vec<f64>,
    blended: Blended,
    scratch: Box<Scratch>,
    steps: f64,
}

impl<'a, const N: usize> Sweep<'a, N> {
    /// Starts at the turn limit, where an open bout is drawn, or else at a horizon, where it is unknown.
    pub(super) fn new(course: &'a Course<'a>, at_limit: bool) -> Self {
        let Course { board, grid, stakes, .. } = course;
        let judged = |outcome: Option<Outcome>| outcome.or(at_limit.then_some(Outcome::Draw));
        let lanes = grid.layer(board, |outcome| Layer::<N>::last_lanes(judged(outcome), stakes));
        let sequels =
            if Layer::<N>::REPORTS { grid.layer(board, |outcome| last_sequel(judged(outcome))) } else { Vec::new() };
        let solved = Layer { lanes, choices: vec![0; sequels.len()], sequels };
        Self {
            course,
            spare: solved.clone(),
            solved,
            mixes: PerSide::from_fn(|_| [0.0; Moves::MOST]),
            shares: Vec::new(),
            blended: Vec::new(),
            scratch: Box::default(),
            steps: 0.0,
        }
    }

    /// What was found at `place`, on the turn that was worked out last.
    pub(super) fn finding(&self, place: Place) -> Finding {
        let Course { board, grid, stakes, .. } = self.course;
        let cell = grid.cell(place);
        let moves = board.known_pattern(place).map(|pattern| board.patterns[pattern].moves[stakes.side]);
        let best =
            moves.zip(self.solved.choices.get(cell)).and_then(|(moves, &choice)| moves.iter().nth(choice.into()));
        Finding { best, ..self.solved.finding(cell, stakes) }
    }

    /// Works out the turn of `clock`, from the one after it.
    pub(super) fn step_back(&mut self, clock: Clock, meter: &Meter<'_>) -> Result<()> {
        let Course { board, grid, depths, victories, .. } = self.course;
        for (mode, worth) in victories.iter().enumerate() {
            let worth = worth.row(clock.played_in_all + 1);
            for row in grid.wins(board, mode, &mut self.solved.lanes) {
                row.iter_mut().zip(worth).for_each(|(lanes, &bounds)| *lanes = Layer::<N>::with_bounds(bounds));
            }
        }
        for (mode, &depth) in depths.iter().enumerate() {
            let is_due = if board.is_unrolled() { depth == clock.played } else { depth <= clock.played };
            if is_due && board.modes[mode].ending.is_none() {
                plane(self, mode as u32, clock)?;
            }
        }
        std::mem::swap(&mut self.solved, &mut self.spare);
        meter.advance(std::mem::take(&mut self.steps) + depths.len() as f64 / 4.0)
    }

    /// Sets the chance of each case at `place`, and says whether it can be reached.
    #[inline(always)]
    fn weigh_cases(&mut self, pattern: &Pattern, place: Place, at: &Situation<'_>, clock: Clock) -> Result<bool> {
        let Course { board, drivers, .. } = self.course;
        let mut mixed = PerSide::<Moves>::default();
        for side in Side::BOTH {
            let (moves, mix) = (pattern.moves[side], &mut self.mixes[side]);
            match drivers[side] {
                Driver::Chooses | Driver::Folded => continue,
                Driver::Habit(habit) => {
                    if tolerate(board.rules().set_mix(habit, at, side, moves, mix))?.is_none() {
                        self.course.met_a_fault.set(true);
                        return board.account_for(at).map(|_| false);
                    }
                }
                Driver::Perfect(equilibrium) => {
                    let Some(his) = equilibrium.mix(board, place, clock.turns_left, side) else { return Ok(false) };
                    // It is another mix in each place.
                    _ = Side::BOTH.map(|side| at.life(side));
                    *mix = his;
                }
            }
            mixed[side] = moves;
        }
        self.steps += board.account_for(at)?;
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
}

/// Works out one mode, in runs of cells that have the same pattern and the same mixes.
///
/// It is compiled a second time for AVX2. That has no fused multiply-add, so both give the same bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn plane<const N: usize>(sweep: &mut Sweep<'_, N>, mode: u32, clock: Clock) -> Result<()> {
    let Course { board, grid, terms, drivers, repertoire, .. } = sweep.course;
    let mut repertoire = repertoire.borrow_mut();
    let only_he_mixes = matches!(drivers, PerSide { you: Driver::Chooses | Driver::Folded, foe: Driver::Habit(_) });
    let mut known = repertoire.as_mut().filter(|_| only_he_mixes).and_then(|known| {
        Some((known.first_row(&board.modes[mode as usize].gauges, clock.turn, board.most.foe as usize)?, known))
    });
    let (mut blended_for, mut work) = (None::<(usize, Scope)>, 0);
    for foe in 1..=board.most.foe {
        let mut you = 1;
        while you <= board.most.you {
            let place = Place { mode, lives: PerSide { you, foe } };
            you += 1;
            let Some(number) = board.known_pattern(place) else { continue };
            let (pattern, terms) = (&board.patterns[number], &terms[number]);
            let scope = match blended_for {
                Some((blended, scope)) if blended == number && scope.contains(place.lives) => scope,
                _ => {
                    let (row, moves) = (foe as usize - 1, pattern.moves.foe);
                    let (shares, scope) =
                        match known.as_ref().and_then(|(first, known)| known.recall(first + row, moves)) {
                            Some(recalled) => recalled,
                            None => {
                                let at = board.situation(place, clock.turn);
                                if !sweep.weigh_cases(pattern, place, &at, clock)? {
                                    continue;
                                }
                                if let Some((first, known)) = &mut known {
                                    known.note(*first + row, &at, moves, &sweep.shares);
                                }
                                (&sweep.shares[..], at.scope())
                            }
                        };
                    terms.blend(shares, &mut sweep.blended);
                    blended_for.insert((number, scope)).1
                }
            };
            you = 1 + scope.most.you.min(pattern.scope.most.you);
            let (first, count) = (grid.cell(place), (you - place.lives.you) as usize);
            let options = Options { offsets: &terms.offsets, chances: sweep.blended.as_flattened(), ends: &terms.ends };
            sweep.spare.work_out(&sweep.solved, first..first + count, options, &mut sweep.scratch);
            work += count.max(8) * terms.offsets.len().max(TERMS_IN_A_STEP / 2);
        }
    }
    sweep.steps += (work / TERMS_IN_A_STEP) as f64;
    Ok(())
}
