//! A layout of a board's places in which a jump is the same step from every cell.

use super::board::{Board, Jump, Place};
use super::work::check_positions;
use crate::duel::Outcome;
use crate::{PerSide, Result};

/// Your lives are worked at least this many at a time, so a row has room to run over.
pub(super) const STRIDE: usize = 4;

/// Cells run along your life, then his, then the mode. Below a life of 1 lies a margin of finished bouts, as deep as
/// the worst wound.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    margin: PerSide<usize>,
    extent: PerSide<usize>,
    modes: usize,
}

impl Grid {
    /// For the patterns that `board` has so far.
    pub(super) fn new(board: &Board) -> Result<Self> {
        let jumps = || board.patterns.iter().flat_map(|pattern| &pattern.jumps);
        let margin = PerSide::from_fn(|side| jumps().map(|jump| jump.wounds[side]).fold(1, i32::max) as usize);
        let mut extent = PerSide::from_fn(|side| margin[side] + board.most[side] as usize);
        // Margins are often as large as what they surround, and take memory too.
        check_positions(board.modes.len() as f64 * extent.you as f64 * extent.foe as f64)?;
        extent.you += STRIDE - 1;
        Ok(Self { margin, extent, modes: board.modes.len() })
    }

    pub(super) fn cell_count(&self) -> usize {
        self.modes * self.extent.foe * self.extent.you
    }

    pub(super) fn has(&self, place: Place) -> bool {
        (place.mode as usize) < self.modes
    }

    #[inline]
    pub(super) fn cell(&self, place: Place) -> usize {
        let row = place.mode as usize * self.extent.foe + self.margin.foe + place.lives.foe as usize - 1;
        row * self.extent.you + self.margin.you + place.lives.you as usize - 1
    }

    /// How far `jump` goes from any cell of `mode`.
    pub(super) fn offset(&self, mode: u32, jump: &Jump) -> isize {
        let rows = (jump.mode as isize - mode as isize) * self.extent.foe as isize - jump.wounds.foe as isize;
        rows * self.extent.you as isize - jump.wounds.you as isize
    }

    /// A value for every cell, from how the bout stands in it.
    pub(super) fn layer<T: Clone>(&self, board: &Board, value: impl Fn(Option<Outcome>) -> T) -> Vec<T> {
        let mut cells = Vec::with_capacity(self.cell_count());
        for mode in &board.modes[..self.modes] {
            for (foe, rows) in [(0, self.margin.foe), (1, self.extent.foe - self.margin.foe)] {
                let [fallen, living] = [0, 1].map(|you| value(Outcome::of(PerSide { you, foe }).or(mode.ending)));
                for _ in 0..rows {
                    cells.resize(cells.len() + self.margin.you, fallen.clone());
                    cells.resize(cells.len() + self.extent.you - self.margin.you, living.clone());
                }
            }
        }
        cells
    }

    /// The rows of a mode in which you have won, each from a life of 1 up.
    pub(super) fn wins<'a, T>(
        &self,
        board: &Board,
        mode: usize,
        layer: &'a mut [T],
    ) -> impl Iterator<Item = &'a mut [T]> {
        let rows = if board.modes[mode].ending == Some(Outcome::Win) { self.extent.foe } else { self.margin.foe };
        let (plane, margin) = (&mut layer[mode * self.extent.foe * self.extent.you..], self.margin.you);
        plane.chunks_exact_mut(self.extent.you).take(rows).map(move |row| &mut row[margin..])
    }
}
