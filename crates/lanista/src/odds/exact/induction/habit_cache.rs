//! The mixes of one foe's habit, kept while he meets several of your fighters.
//!
//! A habit that reads the turn is asked anew for every row of a sweep, and that costs as much as the row does.

use rustc_hash::FxHashMap;

use crate::duel::{Gauges, Moves, Scope, Situation};

/// The most groups of your fighters that share one cache, one after another.
pub(in crate::odds) const OPPONENTS: usize = 16;

const MOST_ROWS: usize = 1 << 16;

/// What he does with one life, on one turn, in one mode.
#[derive(Clone, Copy, Debug)]
struct Row {
    moves: Moves,
    scope: Scope,
    /// Where the chances of those moves start and end.
    span: (u32, u32),
}

#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct HabitCache {
    /// The row of a life of 1, for some gauges and a turn.
    first_rows: FxHashMap<(Gauges, u32), usize>,
    rows: Vec<Option<Row>>,
    shares: Vec<f64>,
}

impl HabitCache {
    /// The first of a row for each of his `lives`, unless there is no more room.
    pub(in crate::odds) fn first_row(&mut self, gauges: &[i32], turn: u32, lives: usize) -> Option<usize> {
        let (key, next) = ((Gauges::from_slice(gauges), turn), self.rows.len());
        self.first_rows.get(&key).copied().or_else(|| {
            (next + lives <= MOST_ROWS).then(|| {
                self.rows.resize(next + lives, None);
                self.first_rows.insert(key, next);
                next
            })
        })
    }

    /// The chance of each of `moves`, and the lives for which they hold.
    #[inline(always)]
    pub(in crate::odds) fn recall(&self, row: usize, moves: Moves) -> Option<(&[f64], Scope)> {
        let Row { scope, span: (start, end), .. } = self.rows[row].filter(|known| known.moves == moves)?;
        Some((&self.shares[start as usize..end as usize], scope))
    }

    /// Keeps `shares`, if they were found without a look at your fighter.
    pub(in crate::odds) fn note(&mut self, row: usize, at: &Situation<'_>, moves: Moves, shares: &[f64]) {
        if self.rows[row].is_none() && !at.has_read_you() {
            let span = (self.shares.len() as u32, (self.shares.len() + shares.len()) as u32);
            self.shares.extend(shares);
            self.rows[row] = Some(Row { moves, scope: at.scope(), span });
        }
    }
}
