//! The solver's inner loop: one turn's figures for a run of neighbouring cells, from those of the turn after it.

use crate::duel::{Moves, Outcome};
use crate::odds::exact::lanes::{MOST_LANES, add_lanes, for_each_lane, greater};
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

/// What comes of that play as it is really made, with any slips: its floor, how much more it may be worth, its
/// expected turns, and your life at the end, where any end but a win counts as 0.
pub(super) type Actual = [f64; 4];
const DOUBT: usize = 1;
pub(super) const LIFE_LEFT: usize = 3;

pub(super) fn actual_of([floor, ceiling]: [f64; 2], life_left: f64) -> Actual {
    [floor, ceiling - floor, 0.0, life_left]
}

/// The figures of every cell on one turn. With 2 lanes it has the bounds alone, and with 3 a whole report.
#[derive(Clone)]
pub(super) struct Layer<const N: usize> {
    pub(super) lanes: Vec<[f64; N]>,
    /// These two are empty without a report.
    pub(super) endings: Vec<Endings>,
    pub(super) choices: Vec<u8>,
    /// It is empty unless the chooser slips, or the cost is asked for.
    pub(super) actual: Vec<Actual>,
}

/// A run of a layer's cells, for one core to work out.
pub(super) struct Block<'a, const N: usize> {
    pub(super) first: usize,
    lanes: &'a mut [[f64; N]],
    endings: &'a mut [Endings],
    choices: &'a mut [u8],
    actual: &'a mut [Actual],
    /// The chance that the chooser takes any option in place of the best.
    slips: f64,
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
            // No transition leaves the layer, so the `min` changes nothing. It lets the compiler drop a bounds check.
            let next = &later[first.wrapping_add_signed(offset).min(last_start)..][..K];
            let (sums, next) = (sums.as_flattened_mut(), next.as_flattened());
            for_each_lane!(lane in K * N => sums[lane] += chance * next[lane]);
        }
        sums
    }

    /// The sum for one cell in which an option is `chosen`, but with the chance `slips` any is taken.
    fn sum_with_slips(&self, chosen: usize, slips: f64, later: &[[f64; 4]], cell: usize) -> [f64; 4] {
        let mut sums = [0.0; 4];
        for option in 0..self.ends.len() {
            let share = slips / self.ends.len() as f64 + if option == chosen { 1.0 - slips } else { 0.0 };
            if share > 0.0 {
                sums = add_lanes(sums, share, self.sum::<1, 4>(option, later, cell)[0]);
            }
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
        match self.actual.get(cell).filter(|_| Self::REPORTS) {
            Some(actual) => [actual[FLOOR], actual[FLOOR] + actual[DOUBT]],
            None => [self.lanes[cell][FLOOR], self.lanes[cell][CEILING]],
        }
    }

    pub(super) fn value(&self, cell: usize) -> Value {
        let [low, high] = self.bounds(cell);
        let Some(chances) = self.endings.get(cell).copied().map(Chances::from_lanes) else {
            return Value { low, high, ..Value::default() };
        };
        // While the gap is open, play may be ending the bout only because the horizon is near.
        let actual = self.actual.get(cell);
        let length = actual.map_or(&self.lanes[cell][..], |actual| actual).get(LENGTH).copied();
        let (length, life_left) =
            (length.filter(|_| high - low <= TOLERANCE), actual.map_or(0.0, |actual| actual[LIFE_LEFT]));
        Value { low, high, chances, length, life_left, ..Value::default() }
    }

    /// Copies from `other` the figures of a state between two steps. Working it out added a turn to the length, which
    /// is taken off again, since a step is only a part of one.
    pub(super) fn take_step(&mut self, other: &Self, cell: usize) {
        self.lanes[cell] = other.lanes[cell];
        if Self::REPORTS {
            self.lanes[cell][..][LENGTH] -= 1.0;
            self.endings[cell] = other.endings[cell];
        }
        if let Some(actual) = self.actual.get_mut(cell) {
            *actual = other.actual[cell];
            actual[LENGTH] -= 1.0;
        }
    }

    pub(super) fn blocks(&mut self, length: usize, slips: f64) -> impl Iterator<Item = Block<'_, N>> {
        let (mut endings, mut choices) = (self.endings.chunks_mut(length), self.choices.chunks_mut(length));
        let mut actual = self.actual.chunks_mut(length);
        self.lanes.chunks_mut(length).enumerate().map(move |(index, lanes)| Block {
            first: index * length,
            lanes,
            endings: endings.next().unwrap_or_default(),
            choices: choices.next().unwrap_or_default(),
            actual: actual.next().unwrap_or_default(),
            slips,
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
                if self.actual.is_empty() {
                    self.follow::<W>(later, first + start, options);
                } else {
                    self.follow_in_full(later, first + start..first + start + W, options);
                }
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

    /// Works out the endings of some `cells`, and all that is [`Actual`] of them.
    #[inline(never)]
    fn follow_in_full(&mut self, later: &Layer<N>, cells: std::ops::Range<usize>, options: Options<'_>) {
        for cell in cells {
            let place = cell - self.first;
            let (chosen, lanes) = (self.choices[place].into(), &self.lanes[place][..]);
            let mut actual = options.sum_with_slips(chosen, self.slips, &later.actual, cell);
            // A choice that was made while the bounds were apart is in doubt by as much.
            actual[DOUBT] = actual[DOUBT].max(lanes[CEILING] - lanes[FLOOR]);
            actual[LENGTH] += 1.0;
            (self.actual[place], self.endings[place]) =
                (actual, options.sum_with_slips(chosen, self.slips, &later.endings, cell));
        }
    }
}
