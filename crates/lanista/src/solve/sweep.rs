//! Backward induction against a foe whose mix is known in every position.

use std::array::from_fn;
use std::marker::PhantomData;

use super::board::{Board, Jump, Jumps, Position, STRIDE, expect};
use super::equilibrium::Equilibrium;
use super::tactic::Tactic;
use super::tally::Tally;
use crate::gladiators::{Habit, Mix, Outcome};
use crate::{PerSide, Side};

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
            for constitution in 1..=self.board.fighters.foe.constitution {
                let start = self.board.row(range, constitution);
                match self.foe {
                    Foe::Habit(habit) => {
                        let foe = self.board.fighters.foe.with_constitution(constitution);
                        self.row_against_habit(range, start, habit.step_chance(foe, clock.turn));
                    }
                    Foe::Perfect(equilibrium) => self.row_against_perfect(range, start, equilibrium, clock),
                }
            }
        }
        std::mem::swap(&mut self.solved, &mut self.spare);
    }

    /// A habit does not look at your constitution, so one list of jumps serves the whole row.
    fn row_against_habit(&mut self, range: u32, start: usize, steps: f64) {
        let Terms { terms, ends } = &self.by_range[range as usize - 1];
        let blend =
            |term: &Term| Jump { by: term.by, chance: term.chances[0] * (1.0 - steps) + term.chances[1] * steps };
        self.row_jumps.clear();
        self.row_jumps.extend(terms.iter().map(blend));
        let row = self.spare[start..][..self.board.row_length()].as_chunks_mut::<STRIDE>().0;
        let mut worths = [[[0.0; N]; STRIDE]; 6];
        for (cells, first) in row.iter_mut().zip((start..).step_by(STRIDE)) {
            let mut from = 0;
            for (worth, &end) in worths.iter_mut().zip(ends) {
                *worth = gather(&self.row_jumps[from..end], &self.solved, first);
                from = end;
            }
            *cells = from_fn(|cell| T::choose(worths[..ends.len()].iter().map(|worth| worth[cell])));
        }
    }

    fn row_against_perfect(&mut self, range: u32, start: usize, equilibrium: &Equilibrium, clock: Clock) {
        let mut worths = [[0.0; N]; 6];
        for cell in start..start + self.board.row_length() {
            let foe = equilibrium.mix(cell, clock.turns_left, Side::Foe);
            for (worth, you) in worths.iter_mut().zip(&self.options) {
                *worth = expect(self.board.jumps(range), &self.solved, cell, PerSide { you, foe });
            }
            self.spare[cell] = T::choose(worths[..self.options.len()].iter().copied());
        }
    }
}

/// The solver's inner loop: the expected lanes after `jumps`, for neighbouring cells at once.
#[inline]
fn gather<const N: usize>(jumps: &[Jump], layer: &[[f64; N]], first: usize) -> [[f64; N]; STRIDE] {
    let mut sums = [[0.0; N]; STRIDE];
    for jump in jumps {
        let from = jump.from(first);
        let next = layer[from..from + STRIDE].as_flattened();
        for (sum, lane) in sums.as_flattened_mut().iter_mut().zip(next) {
            *sum += jump.chance * lane;
        }
    }
    sums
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
