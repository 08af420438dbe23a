//! Perfect play on both sides: a matrix game in every position, from the turn limit backward.

use super::board::{Board, Pattern, Place};
use super::finding::{Chances, Finding, Probe};
use super::grid::Grid;
use super::matrix::{MOST, Matrix, Shares, Support, least, most};
use super::reach;
use super::work::{MOST_PERFECT_STEPS, Meter, PERFECT_STEP_COST, check_steps};
use crate::duel::{Mix, Moves, Outcome};
use crate::{PerSide, Result, Side};

/// Each side picks his mix from the scores less these penalties: for the chance of reaching the turn limit, and for
/// each turn that the bout is expected to last. They are large enough to stand clear of rounding, and so small that
/// they only choose among optimal mixes. Whatever they cost shows in the error bound.
const LIMIT_PENALTY: f64 = 1e-11;
const TURN_PENALTY: f64 = 1e-13;

const UNREACHED: u32 = u32::MAX;

/// What a place is worth on one turn.
#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    /// The score that your mixes guarantee, and the most that his allow.
    floor: f64,
    ceiling: f64,
    /// The rest describe the two played against each other.
    reaches_limit: f64,
    length: f64,
    chances: Chances,
}

impl Standing {
    fn at_limit(outcome: Option<Outcome>) -> Self {
        let chances = Chances::of(outcome.unwrap_or(Outcome::Draw));
        let reaches_limit = if outcome.is_none() { 1.0 } else { 0.0 };
        Self { floor: chances.score(), ceiling: chances.score(), reaches_limit, length: 0.0, chances }
    }

    /// What each side is trying to make large.
    #[inline]
    fn stakes(&self) -> PerSide<f64> {
        let penalty = LIMIT_PENALTY * self.reaches_limit + TURN_PENALTY * self.length;
        PerSide { you: self.chances.score() - penalty, foe: -self.chances.score() - penalty }
    }
}

#[derive(Clone)]
struct Layer {
    standings: Vec<Standing>,
    stakes: Vec<PerSide<f64>>,
}

/// A jump, as a step on the grid.
#[derive(Clone, Copy)]
struct Step {
    offset: isize,
    chance: f64,
}

/// A pattern, laid out on the grid.
struct Table {
    shape: PerSide<usize>,
    /// The first step of each pair of moves, row by row. Most pairs have no other.
    firsts: Vec<Step>,
    others: Vec<(PerSide<u8>, Step)>,
}

impl Table {
    fn new(pattern: &Pattern, grid: &Grid) -> Self {
        let mut table = Self { shape: pattern.shape(), firsts: Vec::new(), others: Vec::new() };
        for pair in 0..pattern.ends.len() {
            let moves = PerSide { you: (pair / table.shape.foe) as u8, foe: (pair % table.shape.foe) as u8 };
            let jumps = pattern.jumps[pattern.span(pair)].iter();
            let mut steps = jumps.map(|jump| Step { offset: grid.offset(pattern.mode, jump), chance: jump.chance });
            table.firsts.extend(steps.next());
            table.others.extend(steps.map(|step| (moves, step)));
        }
        table
    }

    /// Sets each side's matrix, in which his own moves are the rows.
    #[inline(always)]
    fn fill(&self, cell: usize, later: &Layer, matrices: &mut PerSide<Matrix>) {
        let PerSide { you: yours, foe: his } = matrices;
        (yours.rows, yours.columns, his.rows, his.columns) =
            (self.shape.you, self.shape.foe, self.shape.foe, self.shape.you);
        for ((row, steps), your_row) in (0..MOST).zip(self.firsts.chunks_exact(self.shape.foe)).zip(&mut yours.entries)
        {
            for ((step, your_entry), his_row) in steps.iter().zip(your_row).zip(&mut his.entries) {
                let stakes = later.stakes[cell.wrapping_add_signed(step.offset)];
                (*your_entry, his_row[row]) = (step.chance * stakes.you, step.chance * stakes.foe);
            }
        }
        for &(PerSide { you, foe }, step) in &self.others {
            let stakes = later.stakes[cell.wrapping_add_signed(step.offset)];
            yours.entries[you as usize][foe as usize] += step.chance * stakes.you;
            his.entries[foe as usize][you as usize] += step.chance * stakes.foe;
        }
    }

    /// The standing when both play their `shares`. The floor and ceiling are the best replies, which prove the mixes.
    #[inline(always)]
    fn play(&self, cell: usize, later: &Layer, shares: &PerSide<Shares>) -> Standing {
        let (mut standing, mut his_replies, mut your_replies) =
            (Standing { length: 1.0, ..Standing::default() }, [0.0; MOST], [0.0; MOST]);
        let mut follow = |row: usize, column: usize, step: Step| {
            let (yours, his) = (shares.you[row], shares.foe[column]);
            let next = &later.standings[cell.wrapping_add_signed(step.offset)];
            his_replies[column] += yours * step.chance * next.floor;
            your_replies[row] += his * step.chance * next.ceiling;
            let weight = yours * his * step.chance;
            if weight > 0.0 {
                standing.chances.add(weight, &next.chances);
                standing.reaches_limit += weight * next.reaches_limit;
                standing.length += weight * next.length;
            }
        };
        let his_moves: Moves = (0..self.shape.foe).filter(|&column| shares.foe[column] > 0.0).collect();
        for (row, steps) in self.firsts.chunks_exact(self.shape.foe).enumerate() {
            match shares.you[row] > 0.0 {
                true => steps.iter().enumerate().for_each(|(column, &step)| follow(row, column, step)),
                false => his_moves.iter().for_each(|column| follow(row, column, steps[column])),
            }
        }
        for &(PerSide { you, foe }, step) in &self.others {
            if shares.you[you as usize] > 0.0 || shares.foe[foe as usize] > 0.0 {
                follow(you.into(), foe.into(), step);
            }
        }
        let (floor, ceiling) = (
            least(his_replies[..self.shape.foe].iter().copied()),
            most(your_replies[..self.shape.you].iter().copied()),
        );
        Standing { floor, ceiling, ..standing }
    }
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
        let solved = Layer { stakes: standings.iter().map(Standing::stakes).collect(), standings };
        Ok(Self { grid, tables, spare: solved.clone(), solved, hints: vec![PerSide::default(); places] })
    }

    fn finding(&self, place: Place) -> Finding {
        let Standing { floor, ceiling, length, chances, .. } = self.solved.standings[self.grid.cell(place)];
        Finding { low: floor, high: ceiling, chances, length: Some(length), ..Finding::default() }
    }
}

/// Solves the turn that follows `played` others, and says how many steps of the tables that took.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn step_back(induction: &mut Induction, equilibrium: &mut Equilibrium, played: u32) -> usize {
    let Induction { grid, tables, solved: later, spare: now, hints } = induction;
    let (first_choice, mut work) = (equilibrium.first_choice(equilibrium.limit - played), 0);
    let mut matrices = PerSide::<Matrix>::default();
    for (slot, hints) in hints.iter_mut().enumerate() {
        let Reached { place, pattern, depth } = equilibrium.reached[slot];
        if depth > played || (equilibrium.is_unrolled && depth < played) {
            continue;
        }
        let (cell, table) = (grid.cell(place), &tables[pattern]);
        table.fill(cell, later, &mut matrices);
        let mut shares = PerSide::<Shares>::default();
        let you = equilibrium.choose(&matrices.you, &mut hints.you, &mut shares.you);
        let foe = equilibrium.choose(&matrices.foe, &mut hints.foe, &mut shares.foe);
        equilibrium.choices[first_choice + slot] = PerSide { you, foe };
        let standing = table.play(cell, later, &shares);
        (now.standings[cell], now.stakes[cell]) = (standing, standing.stakes());
        if let Some(score) = equilibrium.scores.get_mut(first_choice + slot) {
            *score = standing.chances.score();
        }
        work += (table.firsts.len() + table.others.len()).max(40);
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
        let mut reached: Vec<_> = places.filter_map(open).collect();
        let is_unrolled = board.is_unrolled();
        let steps = reached.len() as f64 * if is_unrolled { 1.0 } else { limit.into() };
        check_steps(steps, MOST_PERFECT_STEPS.min(meter.most() / PERFECT_STEP_COST))?;
        crate::order::sort_by_key(&mut reached, |reached| board.cell(reached.place));
        let mut slots = vec![UNREACHED; board.cell_count()];
        reached.iter().zip(0..).for_each(|(reached, slot)| slots[board.cell(reached.place)] = slot);
        Ok(Self { limit, slots, reached, is_unrolled, choices: Vec::new(), shares: Vec::new(), scores: Vec::new() })
    }

    /// Where the choices of a turn start. If only one turn's are held, they serve for whichever is at hand.
    fn first_choice(&self, turns_left: u32) -> usize {
        if self.choices.len() > self.reached.len() { (turns_left as usize - 1) * self.reached.len() } else { 0 }
    }

    /// Sets the optimal `shares` of the rows, and gives the entry for them in `choices`.
    #[inline(always)]
    fn choose(&mut self, matrix: &Matrix, hint: &mut Support, shares: &mut Shares) -> u32 {
        if let Some(row) = matrix.saddle_row() {
            shares[row] = 1.0;
            return row as u32;
        }
        *shares = matrix.optimal_rows(hint);
        self.shares.extend(&shares[..matrix.rows]);
        (MOST + self.shares.len() - matrix.rows) as u32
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
