//! Perfect play on both sides: a matrix game in every position, from the turn limit backward.

use super::board::{Board, Place};
use super::finding::{Finding, Probe};
use super::grid::Grid;
use super::matrix::{MOST, Matrix, Support};
use super::payoffs::{Mixed, Payoffs, Scores, Standing, Table};
use super::reach;
use super::work::{MOST_PERFECT_STEPS, Meter, PERFECT_STEP_COST, check_steps};
use crate::duel::{Mix, Moves};
use crate::{PerSide, Result, Side};

const UNREACHED: u32 = u32::MAX;

/// The figures of every cell on one turn.
#[derive(Clone)]
struct Layer {
    standings: Vec<Standing>,
    scores: Vec<Scores>,
}

/// An open place that the probes can lead to.
#[derive(Clone, Copy, Debug)]
struct Reached {
    place: Place,
    pattern: usize,
    /// The fewest turns that it takes.
    depth: u32,
}

/// The work in hand, between one turn and the one before it.
struct Induction {
    grid: Grid,
    /// For each pattern.
    tables: Vec<Table>,
    solved: Layer,
    spare: Layer,
    /// For each reached place, the supports that last worked there.
    hints: Vec<PerSide<Support>>,
}

impl Induction {
    fn at_limit(board: &Board, places: usize) -> Result<Self> {
        let grid = Grid::new(board)?;
        let tables = board.patterns.iter().map(|pattern| Table::new(pattern, &grid)).collect();
        let standings = grid.layer(board, Standing::at_limit);
        let solved =
            Layer { scores: standings.iter().map(|last| last.scores([last.chances.score(); 2])).collect(), standings };
        Ok(Self { grid, tables, spare: solved.clone(), solved, hints: vec![PerSide::default(); places] })
    }

    fn finding(&self, place: Place) -> Finding {
        let cell = self.grid.cell(place);
        self.solved.standings[cell].finding(self.solved.scores[cell])
    }
}

/// Solves the turn that follows `played` others, and says how many steps of the tables that took.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn step_back(induction: &mut Induction, equilibrium: &mut Equilibrium, played: u32) -> usize {
    let Induction { grid, tables, solved: later, spare: now, hints } = induction;
    let (first_choice, mut work) = (equilibrium.first_choice(equilibrium.limit - played), 0);
    let (mut payoffs, mut matrix, mut mixes) = (Payoffs::EMPTY, Matrix::default(), PerSide::<Mixed>::default());
    for (slot, hints) in hints.iter_mut().enumerate() {
        let Reached { place, pattern, depth } = equilibrium.reached[slot];
        if depth > played || (equilibrium.is_unrolled && depth < played) {
            continue;
        }
        let (cell, table) = (grid.cell(place), &tables[pattern]);
        payoffs.fill(table, cell, &later.scores);
        let saddle = payoffs.saddle();
        for side in Side::BOTH {
            equilibrium.choices[first_choice + slot][side] = if let Some(chosen) = saddle[side] {
                mixes[side].set_pure(chosen);
                chosen as u32
            } else {
                payoffs.set_matrix(side, &mut matrix);
                let shares = matrix.optimal_rows(&mut hints[side]);
                mixes[side].set(&shares);
                equilibrium.keep(&shares[..matrix.rows])
            };
        }
        let standing = table.play(cell, &later.standings, &mixes);
        (now.standings[cell], now.scores[cell]) = (standing, standing.scores(payoffs.bounds(&mixes)));
        if let Some(score) = equilibrium.scores.get_mut(first_choice + slot) {
            *score = standing.chances.score();
        }
        work += table.step_count().max(40);
    }
    std::mem::swap(later, now);
    work
}

/// Both sides' mixes in every position that the probes can lead to.
#[derive(Clone, Debug)]
pub(super) struct Equilibrium {
    limit: u32,
    /// For each cell of the board, its place among the reached ones.
    slots: Vec<u32>,
    reached: Vec<Reached>,
    /// Whether each place belongs to one turn, and so has one entry in `choices`.
    is_unrolled: bool,
    /// By turns left and then by slot: each side's one row, or [`MOST`] more than where his mix starts in `shares`.
    choices: Vec<PerSide<u32>>,
    shares: Vec<f64>,
    /// Your score, laid out as `choices` are. It is empty unless the mixes are kept.
    scores: Vec<f64>,
}

impl Equilibrium {
    /// Solves a bout with `limit` turns left at its start. Unless it is to `keep` the mixes, it has only the findings.
    pub(super) fn solve(
        board: &mut Board,
        limit: u32,
        probes: &[Probe],
        keep: bool,
        meter: &Meter<'_>,
    ) -> Result<(Self, Vec<Finding>)> {
        let mut equilibrium = Self::laid_out(board, limit, probes, meter)?;
        let mut induction = Induction::at_limit(board, equilibrium.reached.len())?;
        let mut findings: Vec<_> = probes.iter().map(|probe| induction.finding(probe.place)).collect();
        let last_probe = probes.iter().map(|probe| probe.played).max().unwrap_or(0);
        let layers = if keep && !equilibrium.is_unrolled { limit as usize } else { 1 };
        equilibrium.choices = vec![PerSide::default(); layers * equilibrium.reached.len()];
        equilibrium.scores = vec![0.0; if keep { equilibrium.choices.len() } else { 0 }];
        for played in (0..limit).rev() {
            if !keep {
                equilibrium.shares.clear();
            }
            let work = step_back(&mut induction, &mut equilibrium, played);
            for (probe, found) in
                probes.iter().zip(&mut findings).filter(|(probe, _)| played <= last_probe && probe.played == played)
            {
                let mix =
                    |side| equilibrium.mix(board, probe.place, limit - played, side).unwrap_or([0.0; Moves::MOST]);
                *found = Finding {
                    mixes: probe.is_asked.then(|| Box::new(PerSide::from_fn(mix))),
                    ..induction.finding(probe.place)
                };
            }
            meter.advance(work as f64 / 40.0 * PERFECT_STEP_COST + equilibrium.reached.len() as f64 / 4.0)?;
        }
        Ok((equilibrium, findings))
    }

    fn laid_out(board: &mut Board, limit: u32, probes: &[Probe], meter: &Meter<'_>) -> Result<Self> {
        let places = reach::places(board, probes, limit, meter)?.into_iter().filter(|probe| probe.played < limit);
        let open = |probe: Probe| {
            Some(Reached { place: probe.place, pattern: board.known_pattern(probe.place)?, depth: probe.played })
        };
        let found: Vec<_> = places.filter_map(open).collect();
        let is_unrolled = board.is_unrolled();
        let steps = found.len() as f64 * if is_unrolled { 1.0 } else { limit.into() };
        check_steps(steps, MOST_PERFECT_STEPS.min(meter.most() / PERFECT_STEP_COST))?;
        let mut slots = vec![UNREACHED; board.cell_count()];
        found.iter().zip(0..).for_each(|(reached, index)| slots[board.cell(reached.place)] = index);
        // In the order of their cells, neighbours are solved together.
        let mut reached = Vec::with_capacity(found.len());
        for slot in slots.iter_mut().filter(|slot| **slot != UNREACHED) {
            reached.push(found[*slot as usize]);
            *slot = reached.len() as u32 - 1;
        }
        Ok(Self { limit, slots, reached, is_unrolled, choices: Vec::new(), shares: Vec::new(), scores: Vec::new() })
    }

    /// Where the choices of a turn start. If only one turn's are held, they serve for whichever is at hand.
    fn first_choice(&self, turns_left: u32) -> usize {
        if self.choices.len() > self.reached.len() { (turns_left as usize - 1) * self.reached.len() } else { 0 }
    }

    /// Stores a mix, and gives the entry for it in `choices`.
    fn keep(&mut self, shares: &[f64]) -> u32 {
        self.shares.extend(shares);
        (MOST + self.shares.len() - shares.len()) as u32
    }

    /// The fewest turns in which each mode can be reached.
    pub(super) fn mode_depths(&self, board: &Board) -> Vec<u32> {
        let mut depths = vec![reach::NEVER; board.modes.len()];
        for Reached { place, depth, .. } in &self.reached {
            depths[place.mode as usize] = depths[place.mode as usize].min(*depth);
        }
        depths
    }

    /// Your score at an open place that the probes can lead to with so many turns left.
    pub(super) fn score(&self, board: &Board, place: Place, turns_left: u32) -> f64 {
        self.scores[self.first_choice(turns_left) + self.slots[board.cell(place)] as usize]
    }

    /// The mix of `side`, if the probes can lead to `place` with so many turns left.
    pub(super) fn mix(&self, board: &Board, place: Place, turns_left: u32, side: Side) -> Option<Mix> {
        let slot = *self.slots.get(board.cell(place))? as usize;
        let reached =
            self.reached.get(slot).filter(|reached| turns_left > 0 && reached.depth + turns_left <= self.limit)?;
        let choice = self.choices[self.first_choice(turns_left) + slot][side] as usize;
        let mut mix = [0.0; Moves::MOST];
        for (row, index) in board.patterns[reached.pattern].moves[side].iter().enumerate() {
            mix[index] =
                choice.checked_sub(MOST).map_or(f64::from(u8::from(row == choice)), |first| self.shares[first + row]);
        }
        Some(mix)
    }
}
