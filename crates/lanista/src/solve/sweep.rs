//! Backward induction against a foe whose mix is known in every position.

use std::array::from_fn;
use std::marker::PhantomData;

use super::board::{Board, Jump, Jumps, Position, STRIDE, expect};
use super::equilibrium::Equilibrium;
use super::tactic::Tactic;
use super::tally::Tally;
use crate::gladiators::{Habit, Mix, Outcome};
use crate::{PerSide, Side};

/// The sums that fit in a processor's vector registers.
const MOST_LANES: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Foe<'a> {
    Habit(&'a Habit),
    Perfect(&'a Equilibrium),
}

/// A habit reads the turn number, and perfect play the turns that are left.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) turn: u32,
    pub(super) turns_left: u32,
}

/// A cell that one option can lead to, and its chance in each of the foe's two moods.
struct Term {
    by: isize,
    chances: [f64; 2],
}

/// The terms of all options at one range. Those of each option end where `ends` says.
struct Terms {
    terms: Vec<Term>,
    ends: Vec<usize>,
}

pub(super) struct Sweep<'a, T, const N: usize> {
    board: &'a Board,
    foe: Foe<'a>,
    pub(super) options: Vec<Mix>,
    by_range: Vec<Terms>,
    /// The turn that was worked out last, which is the one after the next to be worked out.
    pub(super) solved: Vec<[f64; N]>,
    spare: Vec<[f64; N]>,
    row_jumps: Vec<Jump>,
    tally: PhantomData<T>,
}

impl<'a, T: Tally<N>, const N: usize> Sweep<'a, T, N> {
    /// Starts at the turn limit, where an open bout is drawn, or else at a horizon, where it is unknown.
    pub(super) fn new(board: &'a Board, foe: Foe<'a>, tactic: Tactic, at_limit: bool) -> Self {
        let options = tactic.options();
        let by_range = match foe {
            Foe::Habit(habit) => {
                let moods = |range| habit.moods(&board.rules, board.fighters.foe, range);
                board.ranges().map(|range| Terms::new(board.jumps(range), &options, moods(range))).collect()
            }
            Foe::Perfect(_) => Vec::new(),
        };
        let solved = board.layer(|outcome| T::last(outcome.or(at_limit.then_some(Outcome::Draw))));
        Self { board, foe, options, by_range, spare: solved.clone(), solved, row_jumps: Vec::new(), tally: PhantomData }
    }

    pub(super) fn foe_mix(&self, position: Position, clock: Clock) -> Mix {
        match self.foe {
            Foe::Habit(habit) => {
                let foe = self.board.fighters.foe.with_constitution(position.constitution.foe);
                habit.mix_for(&self.board.rules, foe, position.range, clock.turn)
            }
            Foe::Perfect(equilibrium) => *equilibrium.mix(self.board.cell(position), clock.turns_left, Side::Foe),
        }
    }

    /// Works out the turn of `clock`, from the one after it.
    pub(super) fn step_back(&mut self, clock: Clock) {
        for range in self.board.ranges() {
            match self.foe {
                Foe::Habit(habit) => rows_against_habit(self, range, habit, clock.turn),
                Foe::Perfect(equilibrium) => {
                    for constitution in 1..=self.board.fighters.foe.constitution {
                        self.row_against_perfect(range, self.board.row(range, constitution), equilibrium, clock);
                    }
                }
            }
        }
        std::mem::swap(&mut self.solved, &mut self.spare);
    }

    fn row_against_perfect(&mut self, range: u32, start: usize, equilibrium: &Equilibrium, clock: Clock) {
        for cell in start..start + self.board.row_length() {
            let foe = equilibrium.mix(cell, clock.turns_left, Side::Foe);
            let worth = |you| [expect(self.board.jumps(range), &self.solved, cell, PerSide { you, foe })];
            [self.spare[cell]] = T::choose(self.options.iter().map(worth));
        }
    }
}

/// A habit does not look at your constitution, so one list of jumps serves a whole row.
///
/// It is compiled a second time for AVX2. That has no fused multiply-add, so both give the same bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn rows_against_habit<T: Tally<N>, const N: usize>(sweep: &mut Sweep<'_, T, N>, range: u32, habit: &Habit, turn: u32) {
    let Sweep { board, by_range, solved, spare, row_jumps: jumps, .. } = sweep;
    let Terms { terms, ends } = &by_range[range as usize - 1];
    jumps.resize(terms.len(), Jump { by: 0, chance: 0.0 });
    for constitution in 1..=board.fighters.foe.constitution {
        let steps = habit.step_chance(board.fighters.foe.with_constitution(constitution), turn);
        for (jump, term) in jumps.iter_mut().zip(terms) {
            *jump = Jump { by: term.by, chance: term.chances[0] * (1.0 - steps) + term.chances[1] * steps };
        }
        let mut first = board.row(range, constitution);
        let end = first + board.row_length();
        while first < end {
            // As many cells at once as there are registers for.
            first += match (end - first).min(MOST_LANES / N) / STRIDE {
                3.. => cells::<T, N, { 3 * STRIDE }>(jumps, ends, solved, spare, first),
                2 => cells::<T, N, { 2 * STRIDE }>(jumps, ends, solved, spare, first),
                _ => cells::<T, N, STRIDE>(jumps, ends, solved, spare, first),
            };
        }
    }
}

/// The solver's inner loop: works out `K` neighbouring cells, and says how many that was.
#[inline(always)]
fn cells<T: Tally<N>, const N: usize, const K: usize>(
    jumps: &[Jump],
    ends: &[usize],
    solved: &[[f64; N]],
    out: &mut [[f64; N]],
    first: usize,
) -> usize {
    let (mut from, last_start) = (0, solved.len() - K);
    let worths = ends.iter().map(
        #[inline(always)]
        |&end| {
            let mut sums = [[0.0; N]; K];
            for jump in &jumps[std::mem::replace(&mut from, end)..end] {
                // No jump leaves the board. Saying so spares a bounds check.
                let next = &solved[jump.from(first).min(last_start)..][..K];
                for (sum, lane) in sums.as_flattened_mut().iter_mut().zip(next.as_flattened()) {
                    *sum += jump.chance * lane;
                }
            }
            sums
        },
    );
    out[first..][..K].copy_from_slice(&T::choose(worths));
    K
}

impl Terms {
    /// Outcomes that end in the same cell become one term, which leaves about four for each manoeuvre.
    fn new(jumps: &Jumps, options: &[Mix], moods: [Mix; 2]) -> Self {
        let (mut terms, mut ends) = (Vec::<Term>::new(), Vec::new());
        for option in options {
            let first = terms.len();
            for (row, &yours) in jumps.iter().zip(option).filter(|(_, share)| **share > 0.0) {
                for (his, jump) in row.iter().enumerate().flat_map(|(his, outcomes)| outcomes.map(|jump| (his, jump))) {
                    let chances = moods.map(|mood| yours * mood[his] * jump.chance);
                    match terms[first..].iter_mut().find(|term| term.by == jump.by) {
                        Some(term) => term.chances = from_fn(|mood| term.chances[mood] + chances[mood]),
                        None if chances != [0.0; 2] => terms.push(Term { by: jump.by, chances }),
                        None => {}
                    }
                }
            }
            ends.push(terms.len());
        }
        Self { terms, ends }
    }
}
