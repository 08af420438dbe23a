//! Perfect play where the turn matters, or both choose unseen: backward induction with a zero-sum matrix game in every
//! position, after Shapley.
//!
//! Beside the score it works out each side's best reply to the other's mixes, over the whole bout. Those two bound the truth.

mod payoffs;

use self::payoffs::{Mixed, Payoffs, Scores, Standing};
use super::matrix::{MOST, Matrix, Support};
use super::value::Value;
use crate::duel::Mix;
use crate::odds::budget::{Meter, check_memory};
use crate::odds::cores;
use crate::odds::model::reach::{Reach, within};
use crate::odds::model::{Model, Query, State};
use crate::{PerSide, Result, Side};

/// The work of a position on one turn, if it has few transitions.
pub(in crate::odds) const COST_OF_A_GAME: f64 = 15.0;
const TRANSITIONS_OF_A_GAME: usize = 40;

/// The states that one core works out at a time.
const BLOCK: usize = 1024;
/// The memory of a state's figures, in both the layer that is solved and the spare one.
const BYTES_OF_A_STATE: usize = 186;

/// The figures of every state on one turn.
#[derive(Clone)]
struct Layer {
    standings: Vec<Standing>,
    scores: Vec<Scores>,
}

/// One block of a layer, to be worked out.
struct Task<'a> {
    first: usize,
    numbers: &'a [u32],
    standings: &'a mut [Standing],
    scores: &'a mut [Scores],
    /// For each state, the supports that last worked there.
    hints: &'a mut [PerSide<Support>],
}

/// What both sides do in one block of states, on one turn.
#[derive(Clone, Debug, Default)]
struct Mixes {
    /// For each state and side: the place of his move, if he is sure to make one. If he mixes, it is [`MOST`] plus the
    /// place in `shares` at which his mix starts.
    choices: Vec<PerSide<u32>>,
    shares: Vec<f64>,
    /// Your score.
    scores: Vec<f64>,
}

/// Both sides' mixes in every position that the queries can lead to.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Equilibrium {
    pub(in crate::odds) reach: Reach,
    /// By the turns played, and then by block.
    mixes: Vec<Vec<Mixes>>,
}

/// Where a bout stops.
#[derive(Clone, Copy)]
pub(in crate::odds) struct End {
    pub(in crate::odds) turns: u32,
    /// Whether an open bout is drawn there. At a horizon, it is unknown.
    pub(in crate::odds) is_the_limit: bool,
}

struct Induction<'a> {
    model: &'a Model,
    solved: Layer,
    spare: Layer,
    hints: Vec<PerSide<Support>>,
}

impl Equilibrium {
    /// Unless it is to `keep` the mixes, only the values are of use.
    pub(in crate::odds) fn solve(
        model: &mut Model,
        end: End,
        queries: &[Query],
        keep: bool,
        meter: &Meter<'_>,
    ) -> Result<(Self, Vec<Value>)> {
        let passes = if model.is_unrolled() { 1.0 } else { f64::from(end.turns) / 4.0 };
        let reach = Reach::new(model, queries, end.turns, (passes, BYTES_OF_A_STATE), meter)?;
        let mut induction = Induction::new(model, &reach, end);
        let mut equilibrium = Self { reach, mixes: vec![Vec::new(); end.turns as usize] };
        let due = |played| equilibrium.reach.due(model, &equilibrium.reach.positions, played).len() as f64;
        meter.check((0..end.turns).map(due).sum::<f64>() * COST_OF_A_GAME)?;
        let last_query = queries.iter().map(|query| query.played).max().unwrap_or(0);
        let (mut values, mut bytes) = (vec![Value::default(); queries.len()], 0);
        for played in (0..=end.turns).rev() {
            let reach = &equilibrium.reach;
            if played < end.turns {
                let is_kept = keep || played <= last_query;
                let mixes = induction.work_out(reach, &reach.positions, played, is_kept, meter)?;
                bytes += mixes.iter().map(|mixes| 16 * mixes.choices.len() + 8 * mixes.shares.len()).sum::<usize>();
                check_memory(bytes as f64)?;
                equilibrium.mixes[played as usize] = mixes;
                std::mem::swap(&mut induction.solved, &mut induction.spare);
            }
            if played > 0 {
                induction.add_steps(reach, played - 1, meter)?;
            }
            let asked = queries.iter().zip(&mut values).take_while(|_| played <= last_query.min(end.turns));
            for (query, value) in asked.filter(|(query, _)| query.played.min(end.turns) == played) {
                let number = reach.graph.number(query.state) as usize;
                let mix = |side| equilibrium.mix(model, query.state, played, side).unwrap_or_default();
                let mixes = query.is_asked.then(|| Box::new(PerSide::from_fn(mix)));
                *value = Value { mixes, ..induction.solved.standings[number].value(induction.solved.scores[number]) };
            }
        }
        Ok((equilibrium, values))
    }

    /// The block of a position that can be reached after `played` turns, and its place there.
    #[inline(always)]
    fn find(&self, model: &Model, state: State, played: u32) -> Option<(&Mixes, usize, usize)> {
        let number = self.reach.graph.find(state).filter(|&number| self.reach.depths[number] <= played)?;
        let mixes = self.mixes.get(played as usize)?.get(number / BLOCK)?;
        let is_solved = !mixes.choices.is_empty() && model.mode(state).turn == model.counter(played);
        is_solved.then_some((mixes, number % BLOCK, number))
    }

    /// Your score in an open position.
    pub(in crate::odds) fn score(&self, model: &Model, state: State, played: u32) -> Option<f64> {
        self.find(model, state, played).map(|(mixes, place, _)| mixes.scores[place])
    }

    /// The mix of `side` in an open position.
    pub(in crate::odds) fn mix(&self, model: &Model, state: State, played: u32, side: Side) -> Option<Mix> {
        let mut mix = Mix::default();
        self.set_mix(model, state, played, side, &mut mix).map(|()| mix)
    }

    /// [`Equilibrium::mix`], for an inner loop. It sets the chances of the available moves, and no others.
    #[inline(always)]
    pub(in crate::odds) fn set_mix(
        &self,
        model: &Model,
        state: State,
        played: u32,
        side: Side,
        mix: &mut Mix,
    ) -> Option<()> {
        let (mixes, place, number) = self.find(model, state, played)?;
        let choice = mixes.choices[place][side] as usize;
        for (row, index) in model.sets.get(self.reach.graph.sets[number] as usize)?.moves[side].iter().enumerate() {
            mix[index] =
                choice.checked_sub(MOST).map_or(f64::from(u8::from(row == choice)), |first| mixes.shares[first + row]);
        }
        Some(())
    }
}

impl<'a> Induction<'a> {
    fn new(model: &'a Model, reach: &Reach, end: End) -> Self {
        let standing = |state: &State| Standing::at_limit(model.outcome(*state), state.lives.you);
        let scores = reach.graph.states.iter().map(|state| {
            let (standing, is_over) = (standing(state), model.outcome(*state).is_some() || end.is_the_limit);
            standing.scores(if is_over { [standing.chances.score(); 2] } else { [0.0, 1.0] })
        });
        let solved = Layer { standings: reach.graph.states.iter().map(standing).collect(), scores: scores.collect() };
        Self { model, spare: solved.clone(), solved, hints: vec![PerSide::default(); reach.graph.len()] }
    }

    /// Works out those of `numbers` that are due after `played` turns, into the spare layer. Gives each block's mixes.
    fn work_out(
        &mut self,
        reach: &Reach,
        numbers: &[u32],
        played: u32,
        is_kept: bool,
        meter: &Meter<'_>,
    ) -> Result<Vec<Mixes>> {
        let (model, later, due) = (self.model, &self.solved, reach.due(self.model, numbers, played));
        let blocks = self
            .spare
            .standings
            .chunks_mut(BLOCK)
            .zip(self.spare.scores.chunks_mut(BLOCK))
            .zip(self.hints.chunks_mut(BLOCK));
        let tasks = blocks.enumerate().map(|(block, ((standings, scores), hints))| {
            let first = block * BLOCK;
            Task { first, numbers: within(due, first..first + BLOCK), standings, scores, hints }
        });
        let solve = |mut task: Task<'_>| {
            let block = task.first / BLOCK;
            let (mixes, work) = solve_block(&mut task, model, reach, later, played, is_kept);
            meter.advance(work).map(|()| (block, mixes))
        };
        let tasks = tasks.filter(|task| !task.numbers.is_empty());
        let solved = if due.len() < 2 * BLOCK { tasks.map(solve).collect() } else { cores::map_all(tasks, solve) }?;
        let mut all = Vec::new();
        for (block, mixes) in solved.into_iter().filter(|_| is_kept) {
            all.resize_with(block, Mixes::default);
            all.push(mixes);
        }
        meter.advance(1.0).map(|()| all)
    }

    /// Adds the later steps of the turn after `played` others, which lead into the layer that is solved.
    fn add_steps(&mut self, reach: &Reach, played: u32, meter: &Meter<'_>) -> Result<()> {
        for step in &reach.steps {
            self.work_out(reach, step, played, false, meter)?;
            for number in reach.due(self.model, step, played).iter().map(|&number| number as usize) {
                self.solved.standings[number] = self.spare.standings[number];
                self.solved.scores[number] = self.spare.scores[number];
            }
        }
        Ok(())
    }
}

/// Gives the mixes if they are kept, and the work that it took.
#[multiversion::multiversion(targets("x86_64+avx2"), dispatcher = "direct")]
fn solve_block(
    task: &mut Task<'_>,
    model: &Model,
    reach: &Reach,
    later: &Layer,
    played: u32,
    is_kept: bool,
) -> (Mixes, f64) {
    let size = if is_kept { task.hints.len() } else { 0 };
    let mut kept = Mixes { choices: vec![PerSide::default(); size], shares: Vec::new(), scores: vec![0.0; size] };
    let (mut payoffs, mut matrix, mut mixes) = (Payoffs::EMPTY, Matrix::default(), PerSide::<Mixed>::default());
    let (counter, mut transitions) = (model.counter(played), 0);
    for number in task.numbers.iter().map(|&number| number as usize) {
        let (mode, set) = (model.mode(reach.graph.states[number]), &model.sets[reach.graph.sets[number] as usize]);
        if mode.turn != counter {
            continue;
        }
        let (place, targets) = (number - task.first, reach.targets(number, set.transitions.len()));
        payoffs.fill(set, targets, &later.scores);
        let (saddle, mut choices) = (payoffs.saddle(), PerSide::<u32>::default());
        for side in Side::BOTH {
            if let Some(chosen) = saddle[side] {
                mixes[side].set_pure(chosen);
                choices[side] = chosen as u32;
            } else {
                payoffs.set_matrix(side, &mut matrix);
                let shares = matrix.optimal_rows(&mut task.hints[place][side]);
                mixes[side].set(&shares);
                choices[side] = (MOST + kept.shares.len()) as u32;
                kept.shares.extend(&shares[..if is_kept { matrix.rows } else { 0 }]);
            }
        }
        let standing =
            Standing::after(f64::from(u8::from(mode.step.is_none())), set, targets, &later.standings, &mixes);
        (task.standings[place], task.scores[place]) = (standing, standing.scores(payoffs.bounds(&mixes)));
        if is_kept {
            (kept.choices[place], kept.scores[place]) = (choices, standing.chances.score());
        }
        transitions += targets.len().max(TRANSITIONS_OF_A_GAME / 2);
    }
    (kept, transitions as f64 / TRANSITIONS_OF_A_GAME as f64 * COST_OF_A_GAME)
}
