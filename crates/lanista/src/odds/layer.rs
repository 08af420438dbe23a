//! The solver's inner loop: one turn's figures for a run of neighbouring cells, from those of the turn after it.

use super::finding::{Chances, Finding, Stakes};
use super::grid::STRIDE;
use super::lanes::{MOST_LANES, add_lanes, for_each_lane, greater};
use super::{TIE, TOLERANCE};
use crate::duel::{Moves, Outcome};

/// A place's worth if every bout still open at the horizon is worth nothing; and if every one is won.
const FLOOR: usize = 0;
const CEILING: usize = 1;
/// The expected turns of the play that earns the floor.
const LENGTH: usize = 2;

/// What comes of the play that earns the floor. The chance of a win follows from the floor.
#[derive(Clone, Copy, Default)]
pub(super) struct Sequel {
    loss: f64,
    both_die: f64,
    escape: f64,
    /// The bout is still open at the horizon.
    open: f64,
}

impl Sequel {
    pub(super) fn of(outcome: Option<Outcome>) -> Self {
        let Chances { loss, both_die, escape, .. } = outcome.map(Chances::of).unwrap_or_default();
        Self { loss, both_die, escape, open: if outcome.is_none() { 1.0 } else { 0.0 } }
    }

    #[inline(always)]
    fn plus(self, weight: f64, other: Self) -> Self {
        let lanes = |sequel: Self| [sequel.loss, sequel.both_die, sequel.escape, sequel.open];
        let [loss, both_die, escape, open] = add_lanes(lanes(self), weight, lanes(other));
        Self { loss, both_die, escape, open }
    }
}

/// The figures of every cell on one turn. With 2 lanes it has the bounds alone, and with 3 a whole report.
#[derive(Clone)]
pub(super) struct Layer<const N: usize> {
    pub(super) lanes: Vec<[f64; N]>,
    /// These two are empty without a report.
    pub(super) sequels: Vec<Sequel>,
    pub(super) choices: Vec<u8>,
}

/// The terms of a pattern, with their chances in the cells at hand.
#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub(super) offsets: &'a [isize],
    pub(super) chances: &'a [f64],
    pub(super) ends: &'a [usize],
}

/// Room for the sums of each option, kept from one run to the next.
pub(super) type Scratch = [[f64; MOST_LANES]; Moves::MOST_AVAILABLE];

impl<const N: usize> Layer<N> {
    pub(super) const REPORTS: bool = N > LENGTH;

    /// The lanes of a finished bout, or with `None` of one that is open at the horizon.
    pub(super) fn last_lanes(outcome: Option<Outcome>, stakes: &Stakes<'_>) -> [f64; N] {
        Self::with_bounds(outcome.map_or([0.0, 1.0], |outcome| [stakes.of(outcome); 2]))
    }

    #[inline]
    pub(super) fn with_bounds(bounds: [f64; 2]) -> [f64; N] {
        std::array::from_fn(|lane| bounds.get(lane).copied().unwrap_or(0.0))
    }

    #[inline]
    pub(super) fn bounds(&self, cell: usize) -> [f64; 2] {
        [self.lanes[cell][FLOOR], self.lanes[cell][CEILING]]
    }

    pub(super) fn finding(&self, cell: usize, stakes: &Stakes<'_>) -> Finding {
        let [low, high] = self.bounds(cell);
        let Some(&Sequel { loss, both_die, escape, open }) = self.sequels.get(cell) else {
            return Finding { low, high, ..Finding::default() };
        };
        let chances = Chances { win: low - stakes.of_escape(escape), loss, both_die, escape };
        // While the gap is open, play may be ending the bout only because the horizon is near.
        let length = self.lanes[cell].get(LENGTH).copied().filter(|_| open <= TOLERANCE && high - low <= TOLERANCE);
        Finding { low, high, chances, length, ..Finding::default() }
    }

    /// Works out the cells of `run`, and perhaps up to three more after it.
    #[inline(always)]
    pub(super) fn work_out(
        &mut self,
        later: &Self,
        run: std::ops::Range<usize>,
        options: Options<'_>,
        scratch: &mut Scratch,
    ) {
        let mut first = run.start;
        while first < run.end {
            // As many cells at once as there are registers for.
            first += match (run.end - first).min(MOST_LANES / N).div_ceil(STRIDE) {
                3.. if !Self::REPORTS => self.cells::<{ 3 * STRIDE }>(later, first, options, scratch),
                2 => self.cells::<{ 2 * STRIDE }>(later, first, options, scratch),
                _ => self.cells::<STRIDE>(later, first, options, scratch),
            };
        }
    }

    /// Works out `K` neighbouring cells, and says how many that was.
    #[inline(always)]
    fn cells<const K: usize>(
        &mut self,
        later: &Self,
        first: usize,
        options: Options<'_>,
        scratch: &mut Scratch,
    ) -> usize {
        let (mut best, mut from, last_start) = ([[0.0; N]; K], 0, later.lanes.len() - K);
        for (&end, kept) in options.ends.iter().zip(scratch.iter_mut()) {
            let mut sums = [[0.0; N]; K];
            let (offsets, chances) = (&options.offsets[from..end], &options.chances[from..end]);
            for term in 0..offsets.len() {
                let (offset, chance) = (offsets[term], chances[term]);
                // No jump leaves the board. Saying so spares a bounds check.
                let next = &later.lanes[first.wrapping_add_signed(offset).min(last_start)..][..K];
                let (sums, next) = (sums.as_flattened_mut(), next.as_flattened());
                for_each_lane!(lane in K * N => sums[lane] += chance * next[lane]);
            }
            let (best, sums, kept) = (best.as_flattened_mut(), sums.as_flattened(), &mut kept[..]);
            for_each_lane!(lane in K * N => best[lane] = greater(best[lane], sums[lane]));
            if Self::REPORTS {
                for_each_lane!(lane in K * N => kept[lane] = sums[lane]);
            }
            from = end;
        }
        if Self::REPORTS {
            for (index, lanes) in best.iter_mut().enumerate() {
                self.follow(later, first + index, lanes, options, scratch.iter().map(|sums| &sums[index * N..][..N]));
            }
        }
        self.lanes[first..][..K].copy_from_slice(&best);
        K
    }

    /// Of the options that tie for the best floor, takes the first of the shortest: so best play never dithers.
    #[inline(always)]
    fn follow<'a>(
        &mut self,
        later: &Self,
        cell: usize,
        lanes: &mut [f64],
        options: Options<'_>,
        sums: impl Iterator<Item = &'a [f64]>,
    ) {
        let good_enough = lanes[FLOOR] - TIE;
        let (mut chosen, mut shortest) = (0, f64::INFINITY);
        for (option, sums) in sums.take(options.ends.len()).enumerate() {
            if sums[FLOOR] >= good_enough && sums[LENGTH] < shortest - TIE {
                (chosen, shortest, lanes[FLOOR]) = (option, sums[LENGTH], sums[FLOOR]);
            }
        }
        lanes[LENGTH] = shortest + 1.0;
        let terms = chosen.checked_sub(1).map_or(0, |earlier| options.ends[earlier])..options.ends[chosen];
        let (mut sequel, last) = (Sequel::default(), later.sequels.len() - 1);
        for (&offset, &chance) in options.offsets[terms.clone()].iter().zip(&options.chances[terms]) {
            sequel = sequel.plus(chance, later.sequels[cell.wrapping_add_signed(offset).min(last)]);
        }
        (self.sequels[cell], self.choices[cell]) = (sequel, chosen as u8);
    }
}
