//! The solver's inner loop: one turn's figures for a run of neighbouring cells, from those of the turn after it.

use crate::duel::{Moves, Outcome};
use crate::odds::exact::lanes::{MOST_LANES, for_each_lane, greater};
use crate::odds::exact::value::{Objective, Value};
use crate::odds::model::grid::STRIDE;
use crate::odds::{Chances, TIE, TOLERANCE};

/// A state's worth if every bout still open at the horizon is worth nothing; and if every one is won.
const FLOOR: usize = 0;
const CEILING: usize = 1;
/// The expected turns of the play that earns the floor.
const LENGTH: usize = 2;

/// What comes of the play that earns the floor: the lanes of its [`Chances`].
pub(super) type Endings = [f64; 4];

pub(super) fn last_endings(outcome: Option<Outcome>) -> Endings {
    outcome.map(Chances::of).unwrap_or_default().lanes()
}

/// The figures of every cell on one turn. With 2 lanes it has the bounds alone, and with 3 a whole report.
#[derive(Clone)]
pub(super) struct Layer<const N: usize> {
    pub(super) lanes: Vec<[f64; N]>,
    /// These two are empty without a report.
    pub(super) endings: Vec<Endings>,
    pub(super) choices: Vec<u8>,
}

/// A run of a layer's cells, for one core to work out.
pub(super) struct Block<'a, const N: usize> {
    pub(super) first: usize,
    lanes: &'a mut [[f64; N]],
    endings: &'a mut [Endings],
    choices: &'a mut [u8],
}

/// The terms of a stencil, with their chances in the cells at hand.
#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub(super) offsets: &'a [isize],
    pub(super) chances: &'a [f64],
    pub(super) ends: &'a [usize],
}

impl Options<'_> {
    /// The sum of one option's terms, for `K` neighbouring cells.
    #[inline(always)]
    fn sum<const K: usize, const N: usize>(&self, option: usize, later: &[[f64; N]], first: usize) -> [[f64; N]; K] {
        let terms = option.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[option];
        let (offsets, chances) = (&self.offsets[terms.clone()], &self.chances[terms]);
        assert!(later.len() >= K);
        let (mut sums, last_start) = ([[0.0; N]; K], later.len() - K);
        for term in 0..offsets.len() {
            let (offset, chance) = (offsets[term], chances[term]);
            // No transition leaves the layer. Saying so spares a bounds check.
            let next = &later[first.wrapping_add_signed(offset).min(last_start)..][..K];
            let (sums, next) = (sums.as_flattened_mut(), next.as_flattened());
            for_each_lane!(lane in K * N => sums[lane] += chance * next[lane]);
        }
        sums
    }
}

/// Room for the sums of each option, kept from one run to the next.
pub(super) type Scratch = [[f64; MOST_LANES]; Moves::MOST_AVAILABLE];

impl<const N: usize> Layer<N> {
    pub(super) const REPORTS: bool = N > LENGTH;

    /// The lanes of a finished bout, or with `None` of one that is open at the horizon.
    pub(super) fn last_lanes(outcome: Option<Outcome>, objective: &Objective<'_>) -> [f64; N] {
        Self::with_bounds(outcome.map_or([0.0, 1.0], |outcome| [objective.of(outcome); 2]))
    }

    #[inline]
    pub(super) fn with_bounds(bounds: [f64; 2]) -> [f64; N] {
        std::array::from_fn(|lane| bounds.get(lane).copied().unwrap_or(0.0))
    }

    #[inline]
    pub(super) fn bounds(&self, cell: usize) -> [f64; 2] {
        [self.lanes[cell][FLOOR], self.lanes[cell][CEILING]]
    }

    pub(super) fn value(&self, cell: usize) -> Value {
        let [low, high] = self.bounds(cell);
        let Some(chances) = self.endings.get(cell).copied().map(Chances::from_lanes) else {
            return Value { low, high, ..Value::default() };
        };
        // While the gap is open, play may be ending the bout only because the horizon is near.
        let length = self.lanes[cell].get(LENGTH).copied().filter(|_| high - low <= TOLERANCE);
        Value { low, high, chances, length, ..Value::default() }
    }

    /// Takes the figures of a state between two steps from `other`. A step is not a turn.
    pub(super) fn take_step(&mut self, other: &Self, cell: usize) {
        self.lanes[cell] = other.lanes[cell];
        if Self::REPORTS {
            self.lanes[cell][..][LENGTH] -= 1.0;
            self.endings[cell] = other.endings[cell];
        }
    }

    pub(super) fn blocks(&mut self, length: usize) -> impl Iterator<Item = Block<'_, N>> {
        let (mut endings, mut choices) = (self.endings.chunks_mut(length), self.choices.chunks_mut(length));
        self.lanes.chunks_mut(length).enumerate().map(move |(index, lanes)| Block {
            first: index * length,
            lanes,
            endings: endings.next().unwrap_or_default(),
            choices: choices.next().unwrap_or_default(),
        })
    }
}

impl<const N: usize> Block<'_, N> {
    const REPORTS: bool = Layer::<N>::REPORTS;

    pub(super) fn span(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.lanes.len()
    }

    /// Works out one cell.
    #[inline(always)]
    pub(super) fn work_out_one(&mut self, later: &Layer<N>, cell: usize, options: Options<'_>, scratch: &mut Scratch) {
        self.cells::<1, 1>(later, cell, options, scratch);
    }

    /// Works out the cells of `run`, and perhaps up to three more after it.
    #[inline(always)]
    pub(super) fn work_out(
        &mut self,
        later: &Layer<N>,
        run: std::ops::Range<usize>,
        options: Options<'_>,
        scratch: &mut Scratch,
    ) {
        let mut first = run.start;
        while first < run.end {
            // As many cells at once as there are registers for.
            first += match (run.end - first).min(MOST_LANES / N).div_ceil(STRIDE) {
                3.. if !Self::REPORTS => self.cells::<{ 3 * STRIDE }, STRIDE>(later, first, options, scratch),
                2 => self.cells::<{ 2 * STRIDE }, STRIDE>(later, first, options, scratch),
                _ => self.cells::<STRIDE, STRIDE>(later, first, options, scratch),
            };
        }
    }

    /// Works out `K` neighbouring cells, choosing for `W` of them at a time, and says how many that was.
    #[inline(always)]
    fn cells<const K: usize, const W: usize>(
        &mut self,
        later: &Layer<N>,
        first: usize,
        options: Options<'_>,
        scratch: &mut Scratch,
    ) -> usize {
        if Self::REPORTS {
            for (option, kept) in (0..options.ends.len()).zip(scratch.iter_mut()) {
                kept[..K * N].copy_from_slice(options.sum::<K, N>(option, &later.lanes, first).as_flattened());
            }
            for start in (0..K).step_by(W) {
                self.choose::<W>(first + start, &scratch[..options.ends.len()], start * N);
                self.follow::<W>(later, first + start, options);
            }
            return K;
        }
        let mut best = [[0.0; N]; K];
        for option in 0..options.ends.len() {
            let sums = options.sum::<K, N>(option, &later.lanes, first);
            let (best, sums) = (best.as_flattened_mut(), sums.as_flattened());
            for_each_lane!(lane in K * N => best[lane] = greater(best[lane], sums[lane]));
        }
        self.lanes[first - self.first..][..K].copy_from_slice(&best);
        K
    }

    /// Of the options that tie for the best floor, takes the first of the shortest: so best play never dithers.
    /// It does so for `W` cells, whose `sums` start at lane `from`.
    #[inline(always)]
    fn choose<const W: usize>(&mut self, first: usize, sums: &[[f64; MOST_LANES]], from: usize) {
        let (mut floors, mut ceilings) = ([0.0; W], [0.0; W]);
        for sums in sums {
            let (sums, floors, ceilings) = (&sums[from..][..W * N], &mut floors[..], &mut ceilings[..]);
            for_each_lane!(cell in W => {
                floors[cell] = greater(floors[cell], sums[cell * N + FLOOR]);
                ceilings[cell] = greater(ceilings[cell], sums[cell * N + CEILING]);
            });
        }
        for cell in 0..W {
            let (good_enough, start) = (floors[cell] - TIE, from + cell * N);
            let (mut chosen, mut shortest) = (0, f64::INFINITY);
            for (option, sums) in sums.iter().enumerate() {
                if sums[start + FLOOR] >= good_enough && sums[start + LENGTH] < shortest - TIE {
                    (chosen, shortest) = (option, sums[start + LENGTH]);
                }
            }
            let lanes = &mut self.lanes[first - self.first + cell][..];
            (lanes[FLOOR], lanes[CEILING], lanes[LENGTH]) =
                (sums[chosen][start + FLOOR], ceilings[cell], shortest + 1.0);
            self.choices[first - self.first + cell] = chosen as u8;
        }
    }

    /// Works out the endings of `W` cells. Neighbours mostly choose alike, and are then done at once.
    #[inline(always)]
    fn follow<const W: usize>(&mut self, later: &Layer<N>, first: usize, options: Options<'_>) {
        let (choices, endings) =
            (&self.choices[first - self.first..][..W], &mut self.endings[first - self.first..][..W]);
        if choices.iter().all(|&choice| choice == choices[0]) {
            endings.copy_from_slice(&options.sum::<W, _>(choices[0].into(), &later.endings, first));
        } else {
            for cell in 0..W {
                [endings[cell]] = options.sum(choices[cell].into(), &later.endings, first + cell);
            }
        }
    }
}
