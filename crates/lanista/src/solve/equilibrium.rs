//! Perfect play on both sides: a matrix game in every position, from the turn limit backward.

use std::array::from_fn;

use super::board::{Board, Jumps, expect, table};
use super::matchup::Probe;
use super::matrix::{Matrix, Support, least, most, optimal_rows, saddle_row};
use super::odds::{Analysis, Measure, Odds};
use super::tally::{BOTH_DIE, CEILING, DRAW, FLOOR, Full, LENGTH, LOSS, Tally};
use super::work::{Meter, PERFECT_STEP_COST};
use crate::gladiators::{Manoeuvre, Mix, Outcome, pure};
use crate::{PerSide, Side};

/// Each side picks his mix from the scores less these penalties: for the chance of a draw, and for each turn
/// that the bout is expected to last. They are large enough to stand clear of rounding, and so small that they
/// only choose among optimal mixes. Whatever they cost shows in the error bound.
const DRAW_PENALTY: f64 = 1e-11;
const TURN_PENALTY: f64 = 1e-13;

/// Here the floor is the score that your mixes guarantee, and the ceiling the most that his allow.
/// The other lanes describe the two played against each other.
type Lanes = [f64; 7];
const WIN: usize = 6;

const UNREACHED: u32 = u32::MAX;

/// Both sides' mixes in every position that the probes can lead to.
#[derive(Clone, Debug)]
pub(super) struct Equilibrium {
    /// For each cell, its place among the reachable ones.
    slots: Vec<u32>,
    /// By turns left and then by slot, where each side's mix is in `mixes`.
    choices: Vec<[u32; 2]>,
    /// The six pure mixes, which most positions share, and then the others.
    mixes: Vec<Mix>,
    reachable: Vec<Reachable>,
}

#[derive(Clone, Copy, Debug)]
struct Reachable {
    cell: usize,
    range: u32,
    /// The fewest turns in which it can be reached.
    depth: u32,
}

struct Layer {
    lanes: Vec<Lanes>,
    /// What each side is trying to make large.
    stakes: Vec<[f64; 2]>,
}

impl Equilibrium {
    /// Solves a bout with `limit` turns left at its start, and analyses each probe on the way.
    pub(super) fn solve(board: &Board, limit: u32, probes: &[Probe], meter: &Meter<'_>) -> (Self, Vec<Analysis>) {
        let reachable = reachable(board, probes);
        let mut slots = vec![UNREACHED; board.cell_count()];
        reachable.iter().zip(0..).for_each(|(place, slot)| slots[place.cell] = slot);
        let mut choices = vec![[0; 2]; reachable.len() * limit as usize];
        let mut mixes = Manoeuvre::ALL.map(pure).to_vec();
        let mut hints = vec![[Support::default(); 2]; reachable.len()];
        let (mut later, mut now) = (Layer::at_limit(board), Layer::at_limit(board));
        let mut analyses = vec![None; probes.len()];
        for (played, chosen) in (0..limit).rev().zip(choices.chunks_exact_mut(reachable.len().max(1))) {
            for ((place, chosen), hints) in reachable.iter().zip(&mut *chosen).zip(&mut hints) {
                if place.depth <= played {
                    let jumps = board.jumps(place.range);
                    *chosen = later.choose(jumps, place.cell, hints, &mut mixes);
                    now.set(place.cell, later.play(jumps, place.cell, *chosen, &mixes));
                }
            }
            for (probe, analysis) in probes.iter().zip(&mut analyses).filter(|(probe, _)| probe.played == played) {
                let cell = board.cell(probe.position);
                let scores = table(board.jumps(probe.position.range), cell, |next| score(&later.lanes[next]));
                let [yours, his] = chosen[slots[cell] as usize].map(|index| mixes[index as usize]);
                *analysis = Some(Analysis::new(odds(&now.lanes[cell]), &scores, yours, his));
            }
            std::mem::swap(&mut later, &mut now);
            meter.advance(Board::positions(&board.rules, board.fighters) * PERFECT_STEP_COST);
        }
        (Self { slots, choices, mixes, reachable }, analyses.into_iter().flatten().collect())
    }

    /// Whether `cell` was solved for a turn with `turns_left`.
    pub(super) fn covers(&self, cell: usize, turns_left: u32) -> bool {
        let limit = self.choices.len() / self.reachable.len().max(1);
        self.reachable.get(self.slots[cell] as usize).is_some_and(|place| (place.depth + turns_left) as usize <= limit)
    }

    /// The mix of `side`. It means nothing in a position that the probes cannot lead to.
    #[inline]
    pub(super) fn mix(&self, cell: usize, turns_left: u32, side: Side) -> &Mix {
        match self.slots[cell] {
            UNREACHED => &self.mixes[0],
            slot => {
                let chosen = self.choices[(turns_left as usize - 1) * self.reachable.len() + slot as usize];
                &self.mixes[chosen[side as usize] as usize]
            }
        }
    }
}

impl Layer {
    fn at_limit(board: &Board) -> Self {
        let lanes = board.layer(|outcome| {
            let outcome = outcome.unwrap_or(Outcome::Draw);
            let [win, _, loss, both_die, draw, length] = Full::last(Some(outcome));
            [outcome.score(), outcome.score(), loss, both_die, draw, length, win]
        });
        Self { stakes: lanes.iter().map(stakes).collect(), lanes }
    }

    #[inline]
    fn set(&mut self, cell: usize, lanes: Lanes) {
        (self.lanes[cell], self.stakes[cell]) = (lanes, stakes(&lanes));
    }

    /// Each side's mix in the turn before this layer, as its index in `mixes`.
    #[inline]
    fn choose(&self, jumps: &Jumps, cell: usize, hints: &mut [Support; 2], mixes: &mut Vec<Mix>) -> [u32; 2] {
        let mut matrices: [Matrix; 2] = [[[0.0; 6]; 6]; 2];
        for (you, row) in jumps.iter().enumerate() {
            for (foe, [plain, dodged]) in row.iter().enumerate() {
                let mut stakes = self.stakes[plain.from(cell)];
                if dodged.chance > 0.0 {
                    let other = self.stakes[dodged.from(cell)];
                    stakes = from_fn(|side| plain.chance * stakes[side] + dodged.chance * other[side]);
                }
                [matrices[0][you][foe], matrices[1][foe][you]] = stakes;
            }
        }
        from_fn(|side| {
            saddle_row(&matrices[side]).unwrap_or_else(|| {
                mixes.push(optimal_rows(&matrices[side], &mut hints[side]));
                mixes.len() - 1
            }) as u32
        })
    }

    /// The lanes of the turn before this layer. The floor and ceiling are the best replies, which prove the mixes.
    #[inline]
    fn play(&self, jumps: &Jumps, cell: usize, chosen: [u32; 2], mixes: &[Mix]) -> Lanes {
        let [you, foe] = chosen.map(|index| &mixes[index as usize]);
        let entry = |you: usize, foe: usize, lane: usize| {
            let [plain, dodged] = jumps[you][foe];
            plain.chance * self.lanes[plain.from(cell)][lane] + dodged.chance * self.lanes[dodged.from(cell)][lane]
        };
        let (mut his_replies, mut your_replies) = ([0.0; 6], [0.0; 6]);
        for played in 0..6 {
            if you[played] > 0.0 {
                his_replies = from_fn(|reply| his_replies[reply] + you[played] * entry(played, reply, FLOOR));
            }
            if foe[played] > 0.0 {
                your_replies = from_fn(|reply| your_replies[reply] + foe[played] * entry(reply, played, CEILING));
            }
        }
        let mut lanes = expect(jumps, &self.lanes, cell, PerSide { you, foe });
        (lanes[FLOOR], lanes[CEILING]) = (least(his_replies), most(your_replies));
        lanes[LENGTH] += 1.0;
        lanes
    }
}

#[inline]
fn score(lanes: &Lanes) -> f64 {
    super::odds::score(lanes[WIN], lanes[BOTH_DIE], lanes[DRAW])
}

#[inline]
fn stakes(lanes: &Lanes) -> [f64; 2] {
    let penalty = DRAW_PENALTY * lanes[DRAW] + TURN_PENALTY * lanes[LENGTH];
    [score(lanes) - penalty, -score(lanes) - penalty]
}

fn odds(lanes: &Lanes) -> Odds {
    let outcomes = [lanes[WIN], lanes[LOSS], lanes[BOTH_DIE], lanes[DRAW]];
    Odds::new(Measure::Score, outcomes, Some(lanes[LENGTH]), lanes[CEILING] - lanes[FLOOR])
}

/// The open cells that any manoeuvres can lead to from the probes, in order.
fn reachable(board: &Board, probes: &[Probe]) -> Vec<Reachable> {
    let mut closed = board.layer(|outcome| outcome.is_some());
    let mut found = Vec::new();
    let mut visit = |found: &mut Vec<Reachable>, cell: usize, depth| {
        if !std::mem::replace(&mut closed[cell], true) {
            found.push(Reachable { cell, range: board.range_of(cell), depth });
        }
    };
    probes.iter().for_each(|probe| visit(&mut found, board.cell(probe.position), 0));
    let mut next = 0;
    while let Some(&Reachable { cell, range, depth }) = found.get(next) {
        for jump in board.jumps(range).as_flattened().as_flattened() {
            visit(&mut found, jump.from(cell), depth + 1);
        }
        next += 1;
    }
    found.sort_unstable_by_key(|place| place.cell);
    found
}
