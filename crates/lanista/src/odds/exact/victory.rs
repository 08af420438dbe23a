//! What a win is worth, where that depends on what is left of the winner.
//!
//! In a career it is the chance of winning the later bouts. To find the life that a win costs, it is the share of his
//! life that he has left.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Side;
use crate::duel::{Gauges, Outline};

/// The floor and the ceiling of a chance of which nothing is known.
pub(in crate::odds) const UNKNOWN: [f64; 2] = [0.0, 1.0];

/// The floor and the ceiling of some chances, by the turns that the career has lasted.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Worths {
    /// The turns that have a row. Without them, one row serves for every turn.
    pub(in crate::odds) turns: Option<Range<u32>>,
    width: usize,
    /// The rows, and then one for all other turns, of which nothing is known.
    cells: Vec<[f64; 2]>,
}

impl Worths {
    pub(in crate::odds) fn new(turns: Option<Range<u32>>, width: usize, value: [f64; 2]) -> Self {
        let rows = turns.as_ref().map_or(1, Range::len);
        let mut cells = vec![value; rows * width];
        cells.resize((rows + 1) * width, UNKNOWN);
        Self { turns, width, cells }
    }

    pub(in crate::odds) fn rows_mut(&mut self) -> impl Iterator<Item = (u32, &mut [[f64; 2]])> {
        self.turns.clone().unwrap_or(0..1).zip(self.cells.chunks_exact_mut(self.width.max(1)))
    }

    fn start_of(&self, played: u32) -> usize {
        let row =
            |turns: &Range<u32>| if turns.contains(&played) { (played - turns.start) as usize } else { turns.len() };
        self.width * self.turns.as_ref().map_or(0, row)
    }

    pub(in crate::odds) fn row(&self, played: u32) -> &[[f64; 2]] {
        &self.cells[self.start_of(played)..][..self.width]
    }

    pub(in crate::odds) fn row_mut(&mut self, played: u32) -> &mut [[f64; 2]] {
        let start = self.start_of(played);
        &mut self.cells[start..][..self.width]
    }
}

/// What a win is worth, by what is left of the attributes that a bout can change. Each row runs from a life of 1 up.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Victory {
    pub(in crate::odds) known: FxHashMap<Gauges, Worths>,
    pub(in crate::odds) unknown: Worths,
}

impl Victory {
    /// A win is worth the share that is left of the `most` life.
    pub(super) fn by_life(most: i32) -> Self {
        let mut worths = Worths::new(None, most as usize, UNKNOWN);
        worths.row_mut(0).iter_mut().zip(1..).for_each(|(worth, life)| *worth = [f64::from(life) / f64::from(most); 2]);
        Self { known: FxHashMap::default(), unknown: worths }
    }

    pub(in crate::odds) fn key(outline: &Outline, gauges: &[i32]) -> Gauges {
        outline.attribute_gauges(Side::You).map(|(gauge, _)| gauges[gauge]).collect()
    }

    /// The floor and the ceiling of a win in a state with these `gauges` and this `life`, after so many turns.
    pub(super) fn bounds(&self, outline: &Outline, gauges: &[i32], life: i32, played: u32) -> [f64; 2] {
        self.with(outline, gauges).row(played)[life as usize - 1]
    }

    pub(in crate::odds) fn with(&self, outline: &Outline, gauges: &[i32]) -> &Worths {
        self.known.get(&Self::key(outline, gauges)).unwrap_or(&self.unknown)
    }
}
