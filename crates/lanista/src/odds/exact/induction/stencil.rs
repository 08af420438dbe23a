//! A transition set as a sweep of the grid needs it: for each option of the side who chooses, the cells that it can lead to.

use crate::odds::exact::lanes::add_lanes;
use crate::odds::model::TransitionSet;
use crate::odds::model::grid::Grid;
use crate::{PerSide, Side};

/// Chances are blended this many at a time.
const BLOCK: usize = 8;

pub(super) struct Stencil {
    /// How far each term's cell is. Outcomes that end in the same cell are one term.
    pub(super) offsets: Vec<isize>,
    /// Where the terms of each option end.
    pub(super) ends: Vec<usize>,
    /// The chance of each term in each case, block by block. A case is a move of each side who does not choose.
    chances: Vec<[f64; BLOCK]>,
    pub(super) cases: usize,
}

impl Stencil {
    pub(super) fn new(set: &TransitionSet, grid: &Grid, chooser: Option<Side>) -> Self {
        let PerSide { you: rows, foe: columns } = set.shape();
        let (options, cases) = match chooser {
            Some(Side::You) => (rows, columns),
            Some(Side::Foe) => (columns, rows),
            None => (1, rows * columns),
        };
        let mut stencil = Self { offsets: Vec::new(), ends: Vec::new(), chances: Vec::new(), cases };
        let mut listed = Vec::new();
        for option in 0..options {
            for case in 0..cases {
                let pair = set.pair_of(chooser, option, case);
                let transitions = &set.transitions[set.span(pair)];
                listed.extend(
                    transitions.iter().map(|transition| (grid.offset(set.mode, transition), case, transition.chance)),
                );
            }
            listed.sort_unstable_by_key(|&(offset, case, _)| (offset, case));
            for alike in listed.chunk_by(|a, b| a.0 == b.0) {
                let (block, lane) = (stencil.offsets.len() / BLOCK, stencil.offsets.len() % BLOCK);
                stencil.chances.resize((block + 1) * cases, [0.0; BLOCK]);
                stencil.offsets.push(alike[0].0);
                alike.iter().for_each(|&(_, case, chance)| stencil.chances[block * cases + case][lane] += chance);
            }
            stencil.ends.push(stencil.offsets.len());
            listed.clear();
        }
        stencil
    }

    /// Sets the chance of each term, from the chance of each case.
    #[inline(always)]
    pub(super) fn blend(&self, shares: &[f64], blended: &mut Vec<[f64; BLOCK]>) {
        blended.clear();
        // This walks the blocks by hand because `chunks_exact` costs a division, which is slow in so hot a loop.
        let mut rest = &self.chances[..];
        while let Some(block) = rest.split_off(..self.cases) {
            let mut sums = [0.0; BLOCK];
            for (&chances, &share) in block.iter().zip(shares) {
                sums = add_lanes(sums, share, chances);
            }
            blended.push(sums);
        }
    }
}

pub(super) type Blended = Vec<[f64; BLOCK]>;
