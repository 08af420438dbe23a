//! One position's matrix game, from the figures of the turn after it; and its own figures, once both sides have mixed.

use crate::duel::Outcome;
use crate::odds::Chances;
use crate::odds::exact::lanes::{add_lanes, for_each_lane, greater, lesser};
use crate::odds::exact::matrix::{MOST, Matrix, SETTLED, Shares, least, most};
use crate::odds::exact::value::Value;
use crate::odds::model::TransitionSet;
use crate::{PerSide, Side};

/// Each side picks his mix from the scores less these penalties: for the chance of reaching the turn limit, and for
/// each turn that the bout is expected to last. They are large enough to stand clear of rounding, and so small that
/// they only choose among optimal mixes. Whatever they cost shows in the error bound.
const LIMIT_PENALTY: f64 = 1e-11;
const TURN_PENALTY: f64 = 1e-13;

/// Four views of your score, which are summed side by side.
pub(super) type Scores = [f64; 4];
/// With the penalties, as you want it high and as he wants it low.
const YOURS: usize = 0;
const HIS: usize = 1;
/// What your mixes guarantee, and the most that his allow.
const FLOOR: usize = 2;
const CEILING: usize = 3;

/// What comes of the two sides' mixes, played against each other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    reaches_limit: f64,
    length: f64,
    /// Yours at the end, where any end but a win counts as 0.
    life_left: f64,
    pub(super) chances: Chances,
}

impl Standing {
    /// For a bout that stops with this `outcome`, and so much of your `life`.
    pub(super) fn at_limit(outcome: Option<Outcome>, life: i32) -> Self {
        let (reaches_limit, chances) =
            (if outcome.is_none() { 1.0 } else { 0.0 }, Chances::of(outcome.unwrap_or(Outcome::Draw)));
        Self { reaches_limit, length: 0.0, life_left: chances.win * f64::from(life), chances }
    }

    #[inline(always)]
    pub(super) fn scores(&self, [floor, ceiling]: [f64; 2]) -> Scores {
        let penalty = LIMIT_PENALTY * self.reaches_limit + TURN_PENALTY * self.length;
        [self.chances.score() - penalty, self.chances.score() + penalty, floor, ceiling]
    }

    pub(super) fn value(&self, scores: Scores) -> Value {
        let (low, high) = (scores[FLOOR], scores[CEILING]);
        Value {
            low,
            high,
            chances: self.chances,
            length: Some(self.length),
            life_left: self.life_left,
            unfinished: self.reaches_limit,
            ..Value::default()
        }
    }

    /// The standing of a state that takes so many `turns`, when both play their `mixes` there.
    #[inline(always)]
    pub(super) fn after(
        turns: f64,
        set: &TransitionSet,
        targets: &[u32],
        later: &[Self],
        mixes: &PerSide<Mixed>,
    ) -> Self {
        let (mut standing, columns) = (Self { length: turns, ..Self::default() }, set.shape().foe);
        for &(row, yours) in mixes.you.moves() {
            for &(column, his) in mixes.foe.moves() {
                for index in set.span(row * columns + column) {
                    let (weight, next) = (yours * his * set.transitions[index].chance, &later[targets[index] as usize]);
                    standing.chances.add(weight, &next.chances);
                    standing.reaches_limit += weight * next.reaches_limit;
                    standing.length += weight * next.length;
                    standing.life_left += weight * next.life_left;
                }
            }
        }
        standing
    }
}

/// The moves that a side makes at all, by their place in his list, each with its chance.
#[derive(Default)]
pub(super) struct Mixed {
    count: usize,
    moves: [(usize, f64); MOST],
}

impl Mixed {
    #[inline(always)]
    pub(super) fn set_pure(&mut self, chosen: usize) {
        (self.count, self.moves[0]) = (1, (chosen, 1.0));
    }

    pub(super) fn set(&mut self, shares: &Shares) {
        self.count = 0;
        for (chosen, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            self.moves[self.count] = (chosen, share);
            self.count += 1;
        }
    }

    #[inline(always)]
    fn moves(&self) -> &[(usize, f64)] {
        &self.moves[..self.count]
    }
}

/// The scores after each pair of moves, in the position at hand.
pub(super) struct Payoffs {
    shape: PerSide<usize>,
    pairs: [Scores; MOST * MOST],
    /// The least in each row, and the most in each column.
    lowest: [Scores; MOST],
    highest: [Scores; MOST],
}

impl Payoffs {
    pub(super) const EMPTY: Self = Self {
        shape: PerSide { you: 0, foe: 0 },
        pairs: [[0.0; 4]; MOST * MOST],
        lowest: [[0.0; 4]; MOST],
        highest: [[0.0; 4]; MOST],
    };

    #[inline(always)]
    pub(super) fn fill(&mut self, set: &TransitionSet, targets: &[u32], later: &[Scores]) {
        self.shape = set.shape();
        let (mut sums, mut pair) = ([0.0; 4], u32::MAX);
        // Most pairs have one transition. Keeping the sum in hand, and storing it each time, spares a loop for each pair.
        for (transition, &target) in set.transitions.iter().zip(targets) {
            let earlier = if std::mem::replace(&mut pair, transition.pair) == pair { sums } else { [0.0; 4] };
            sums = add_lanes(earlier, transition.chance, later[target as usize]);
            self.pairs[pair as usize] = sums;
        }
        self.highest = [[f64::NEG_INFINITY; 4]; MOST];
        for row in 0..self.shape.you {
            let (mut lowest, pairs) = ([f64::INFINITY; 4], &self.pairs[row * self.shape.foe..][..self.shape.foe]);
            for (&scores, column) in pairs.iter().zip(&mut self.highest) {
                let mut highest = *column;
                for_each_lane!(lane in 4 => lowest[lane] = lesser(lowest[lane], scores[lane]));
                for_each_lane!(lane in 4 => highest[lane] = greater(highest[lane], scores[lane]));
                *column = highest;
            }
            self.lowest[row] = lowest;
        }
    }

    /// The first move of each side that is optimal on its own, if his game has a saddle point.
    #[inline(always)]
    pub(super) fn saddle(&self) -> PerSide<Option<usize>> {
        let (rows, columns) = (&self.lowest[..self.shape.you], &self.highest[..self.shape.foe]);
        let high_enough = least(columns.iter().map(|highest| highest[YOURS])) - SETTLED;
        let low_enough = most(rows.iter().map(|lowest| lowest[HIS])) + SETTLED;
        PerSide {
            you: rows.iter().position(|lowest| lowest[YOURS] >= high_enough),
            foe: columns.iter().position(|highest| highest[HIS] <= low_enough),
        }
    }

    /// Sets the game as `side` sees it: his moves are the rows, and he wants the entry high.
    pub(super) fn set_matrix(&self, side: Side, matrix: &mut Matrix) {
        (matrix.rows, matrix.columns) = (self.shape[side], self.shape[!side]);
        for row in 0..self.shape.you {
            for column in 0..self.shape.foe {
                let scores = &self.pairs[row * self.shape.foe + column];
                match side {
                    Side::You => matrix.entries[row][column] = scores[YOURS],
                    Side::Foe => matrix.entries[column][row] = -scores[HIS],
                }
            }
        }
    }

    /// The score after each side's best reply to the other's mix. These two prove the mixes.
    #[inline(always)]
    pub(super) fn bounds(&self, mixes: &PerSide<Mixed>) -> [f64; 2] {
        let at = |row: usize, column: usize| &self.pairs[row * self.shape.foe + column];
        let floor = match mixes.you.moves() {
            &[(row, _)] => self.lowest[row][FLOOR],
            rows => least(
                (0..self.shape.foe).map(|column| rows.iter().map(|&(row, share)| share * at(row, column)[FLOOR]).sum()),
            ),
        };
        let ceiling = match mixes.foe.moves() {
            &[(column, _)] => self.highest[column][CEILING],
            columns => most(
                (0..self.shape.you)
                    .map(|row| columns.iter().map(|&(column, share)| share * at(row, column)[CEILING]).sum()),
            ),
        };
        [floor, ceiling]
    }
}
