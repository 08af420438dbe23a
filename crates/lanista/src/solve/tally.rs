//! What a sweep keeps for each position, as lanes of numbers that the processor can add side by side.

use super::TIE;
use super::matrix::most;
use crate::gladiators::Outcome;

/// The chance of winning, if every bout still open at the horizon is lost; and if every one is won.
pub(super) const FLOOR: usize = 0;
pub(super) const CEILING: usize = 1;
pub(super) const LOSS: usize = 2;
pub(super) const BOTH_DIE: usize = 3;
pub(super) const DRAW: usize = 4;
pub(super) const LENGTH: usize = 5;

pub(super) trait Tally<const N: usize> {
    /// The lanes of a finished bout, or with `None` of one that is open at the horizon.
    fn last(outcome: Option<Outcome>) -> [f64; N];

    /// The lanes of `K` positions, from those of each option in them.
    fn choose<const K: usize>(options: impl Iterator<Item = [[f64; N]; K]>) -> [[f64; N]; K];
}

/// The floor and the ceiling alone.
pub(super) struct Bounds;

impl Tally<2> for Bounds {
    fn last(outcome: Option<Outcome>) -> [f64; 2] {
        match outcome {
            None => [0.0, 1.0],
            Some(Outcome::Win) => [1.0; 2],
            Some(_) => [0.0; 2],
        }
    }

    #[inline(always)]
    fn choose<const K: usize>(options: impl Iterator<Item = [[f64; 2]; K]>) -> [[f64; 2]; K] {
        let mut best = [[0.0; 2]; K];
        for option in options {
            for (best, &lane) in best.as_flattened_mut().iter_mut().zip(option.as_flattened()) {
                *best = if *best > lane { *best } else { lane };
            }
        }
        best
    }
}

/// The bounds, and the outcomes and length of the play that earns the floor.
pub(super) struct Full;

impl Full {
    /// Among the options that tie for the best floor, the first of the shortest: so best play never dithers.
    #[inline]
    pub(super) fn pick(options: impl Iterator<Item = [f64; 6]> + Clone) -> (usize, [f64; 6]) {
        let good_enough = most(options.clone().map(|option| option[FLOOR])) - TIE;
        let mut chosen = (0, [f64::INFINITY; 6]);
        for (index, option) in options.enumerate() {
            if option[FLOOR] >= good_enough && option[LENGTH] < chosen.1[LENGTH] - TIE {
                chosen = (index, option);
            }
        }
        chosen
    }
}

impl Tally<6> for Full {
    fn last(outcome: Option<Outcome>) -> [f64; 6] {
        let [floor, ceiling] = Bounds::last(outcome);
        let is = |wanted| f64::from(u8::from(outcome == Some(wanted)));
        [floor, ceiling, is(Outcome::Loss), is(Outcome::BothDie), is(Outcome::Draw), 0.0]
    }

    #[inline(always)]
    fn choose<const K: usize>(options: impl Iterator<Item = [[f64; 6]; K]>) -> [[f64; 6]; K] {
        let (mut worths, mut count) = ([[[0.0; 6]; K]; 6], 0);
        for option in options {
            worths[count] = option;
            count += 1;
        }
        std::array::from_fn(|cell| {
            let options = worths[..count].iter().map(|option| option[cell]);
            let (_, mut lanes) = Self::pick(options.clone());
            lanes[CEILING] = most(options.map(|option| option[CEILING]));
            lanes[LENGTH] += 1.0;
            lanes
        })
    }
}
