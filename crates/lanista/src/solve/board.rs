//! The rules compiled for two fighters: every position as a cell, every turn as a jump between cells.

use crate::gladiators::{Bout, Exchange, Fighter, Manoeuvre, Mix, Outcome, Rules};
use crate::{PerSide, Side};

/// Your constitutions are worked this many at a time, so rows are a multiple of it long.
pub(super) const STRIDE: usize = 4;

/// What changes within a bout, apart from the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) range: u32,
    pub(super) constitution: PerSide<u32>,
}

impl Position {
    pub(super) fn of(bout: &Bout) -> Self {
        Self { range: bout.range(), constitution: PerSide::from_fn(|side| bout.fighter(side).constitution) }
    }
}

/// One outcome of a turn: how far the next cell is, and how likely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Jump {
    pub(super) by: isize,
    pub(super) chance: f64,
}

impl Jump {
    #[inline]
    pub(super) fn from(&self, cell: usize) -> usize {
        cell.wrapping_add_signed(self.by)
    }
}

/// The two outcomes of each pair of manoeuvres, yours first. The second has no chance unless a dodge is rolled.
pub(super) type Jumps = [[[Jump; 2]; 6]; 6];

/// Cells run along your constitution, then his, then the range. Below constitution 1 lies a margin of
/// finished bouts as deep as the worst wound, so that a jump is the same from every cell of a range.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) rules: Rules,
    /// With the greatest constitutions that are asked about.
    pub(super) fighters: PerSide<Fighter>,
    margin: PerSide<usize>,
    extent: PerSide<usize>,
    jumps: Vec<Jumps>,
}

impl Board {
    /// The open positions of a bout, without building anything.
    pub(super) fn positions(rules: &Rules, fighters: PerSide<Fighter>) -> f64 {
        f64::from(rules.greatest_range()) * f64::from(fighters.you.constitution) * f64::from(fighters.foe.constitution)
    }

    /// The depth of the margin on each side, and the whole extent.
    fn measure(rules: &Rules, fighters: PerSide<Fighter>) -> [PerSide<usize>; 2] {
        let living = PerSide {
            you: (fighters.you.constitution as usize).next_multiple_of(STRIDE),
            foe: fighters.foe.constitution as usize,
        };
        let margin = PerSide::from_fn(|side| living[side].min(rules.greatest_wound(&fighters[!side]) as usize));
        [margin, PerSide::from_fn(|side| margin[side] + living[side])]
    }

    /// The positions that take memory: the finished ones too.
    pub(super) fn all_positions(rules: &Rules, fighters: PerSide<Fighter>) -> f64 {
        let [_, extent] = Self::measure(rules, fighters);
        f64::from(rules.greatest_range()) * extent.you as f64 * extent.foe as f64
    }

    pub(super) fn new(rules: &Rules, fighters: PerSide<Fighter>) -> Self {
        let [margin, extent] = Self::measure(rules, fighters);
        let jumps_at = |range: u32| {
            Manoeuvre::ALL.map(|you| {
                Manoeuvre::ALL.map(|foe| {
                    let exchange = Exchange::new(rules, &fighters, range, PerSide { you, foe });
                    exchange.outcomes().map(|(chance, wounds)| {
                        let lost = PerSide::from_fn(|side| margin[side].min(wounds[side] as usize) as isize);
                        let rows = (exchange.range as isize - range as isize) * extent.foe as isize - lost.foe;
                        Jump { by: rows * extent.you as isize - lost.you, chance }
                    })
                })
            })
        };
        Self {
            rules: rules.clone(),
            fighters,
            margin,
            extent,
            jumps: (1..=rules.greatest_range()).map(jumps_at).collect(),
        }
    }

    /// The same board, where each manoeuvre of yours that is not `allowed` acts as the first that is.
    pub(super) fn restricted(mut self, allowed: &[Manoeuvre]) -> Self {
        for jumps in &mut self.jumps {
            *jumps =
                Manoeuvre::ALL.map(|yours| jumps[if allowed.contains(&yours) { yours } else { allowed[0] } as usize]);
        }
        self
    }

    pub(super) fn ranges(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.jumps.len() as u32
    }

    pub(super) fn jumps(&self, range: u32) -> &Jumps {
        &self.jumps[range as usize - 1]
    }

    pub(super) fn cell_count(&self) -> usize {
        self.jumps.len() * self.extent.foe * self.extent.you
    }

    /// The open cells in one row.
    pub(super) fn row_length(&self) -> usize {
        self.extent.you - self.margin.you
    }

    /// The cell in which you have 1 constitution. Your greater ones follow it.
    #[inline]
    pub(super) fn row(&self, range: u32, foe_constitution: u32) -> usize {
        let row = (range as usize - 1) * self.extent.foe + self.margin.foe + foe_constitution as usize - 1;
        row * self.extent.you + self.margin.you
    }

    #[inline]
    pub(super) fn cell(&self, position: Position) -> usize {
        self.row(position.range, position.constitution.foe) + position.constitution.you as usize - 1
    }

    pub(super) fn contains(&self, position: Position) -> bool {
        let within = |side| (1..=self.fighters[side].constitution).contains(&position.constitution[side]);
        self.ranges().contains(&position.range) && Side::BOTH.into_iter().all(within)
    }

    pub(super) fn range_of(&self, cell: usize) -> u32 {
        (cell / (self.extent.foe * self.extent.you)) as u32 + 1
    }

    /// A value for every cell, from how the bout stands in it.
    pub(super) fn layer<T: Clone>(&self, value: impl Fn(Option<Outcome>) -> T) -> Vec<T> {
        let mut cells = Vec::with_capacity(self.cell_count());
        for row in self.ranges().flat_map(|_| 0..self.extent.foe) {
            for (you, count) in [(false, self.margin.you), (true, self.row_length())] {
                let outcome = Outcome::of(PerSide { you, foe: row >= self.margin.foe });
                cells.resize(cells.len() + count, value(outcome));
            }
        }
        cells
    }

    /// Sets what a win is worth for each constitution that you may have left, from 1 up.
    pub(super) fn set_wins<T: Copy>(&self, layer: &mut [T], worth: &[T]) {
        for plane in layer.chunks_exact_mut(self.extent.foe * self.extent.you) {
            for row in plane.chunks_exact_mut(self.extent.you).take(self.margin.foe) {
                row[self.margin.you..][..worth.len()].copy_from_slice(worth);
            }
        }
    }
}

/// The expected figures one turn on from `cell`, when both sides mix.
#[inline]
pub(super) fn expect<const N: usize>(jumps: &Jumps, layer: &[[f64; N]], cell: usize, mixes: PerSide<&Mix>) -> [f64; N] {
    let mut sum = [0.0; N];
    for (row, yours) in jumps.iter().zip(mixes.you).filter(|(_, share)| **share > 0.0) {
        for (outcomes, his) in row.iter().zip(mixes.foe).filter(|(_, share)| **share > 0.0) {
            for jump in outcomes.iter().filter(|jump| jump.chance > 0.0) {
                let (weight, next) = (yours * his * jump.chance, &layer[jump.from(cell)]);
                sum = std::array::from_fn(|lane| sum[lane] + weight * next[lane]);
            }
        }
    }
    sum
}

/// One figure, one turn on from `cell`, for each pair of manoeuvres.
#[inline]
pub(super) fn table(jumps: &Jumps, cell: usize, figure: impl Fn(usize) -> f64) -> [[f64; 6]; 6] {
    jumps.map(|row| {
        row.map(|[plain, dodged]| plain.chance * figure(plain.from(cell)) + dodged.chance * figure(dodged.from(cell)))
    })
}
