//! A pattern as a sweep needs it: for each option of the side who chooses, the cells that it can lead to.

use super::board::Pattern;
use super::grid::Grid;
use super::lanes::add_lanes;
use crate::{PerSide, Side};

/// Chances are blended this many at a time.
const BLOCK: usize = 8;

pub(super) struct Terms {
    /// How far each term's cell is. Outcomes that end in the same cell are one term.
    pub(super) offsets: Vec<isize>,
    /// Where the terms of each option end.
    pub(super) ends: Vec<usize>,
    /// The chance of each term in each case, block by block. A case is a move of each side who does not choose.
    chances: Vec<[f64; BLOCK]>,
    pub(super) cases: usize,
}

impl Terms {
    pub(super) fn new(pattern: &Pattern, grid: &Grid, chooser: Option<Side>) -> Self {
        let PerSide { you: rows, foe: columns } = pattern.shape();
        let (options, cases) = match chooser {
            Some(Side::You) => (rows, columns),
            Some(Side::Foe) => (columns, rows),
            None => (1, rows * columns),
        };
        let mut terms = Self { offsets: Vec::new(), ends: Vec::new(), chances: Vec::new(), cases };
        let mut listed = Vec::new();
        for option in 0..options {
            for case in 0..cases {
                let pair = if chooser == Some(Side::Foe) { case * columns + option } else { option * cases + case };
                let jumps = &pattern.jumps[pattern.span(pair)];
                listed.extend(jumps.iter().map(|jump| (grid.offset(pattern.mode, jump), case, jump.chance)));
            }
            listed.sort_unstable_by_key(|&(offset, case, _)| (offset, case));
            for alike in listed.chunk_by(|a, b| a.0 == b.0) {
                let (block, lane) = (terms.offsets.len() / BLOCK, terms.offsets.len() % BLOCK);
                terms.chances.resize((block + 1) * cases, [0.0; BLOCK]);
                terms.offsets.push(alike[0].0);
                alike.iter().for_each(|&(_, case, chance)| terms.chances[block * cases + case][lane] += chance);
            }
            terms.ends.push(terms.offsets.len());
            listed.clear();
        }
        terms
    }

    /// Sets the chance of each term, from the chance of each case.
    #[inline(always)]
    pub(super) fn blend(&self, shares: &[f64], blended: &mut Vec<[f64; BLOCK]>) {
        blended.clear();
        // Unlike `chunks_exact`, this does not divide.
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
