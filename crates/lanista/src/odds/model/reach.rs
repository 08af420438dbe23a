//! Which states can be reached within some turns, and how soon: a breadth-first search.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::graph::{COST_OF_A_TRANSITION, Footprint, Graph, UNSEEN};
use super::{Model, Query, State};
use crate::duel::Moves;
use crate::odds::budget::Meter;
use crate::{PerSide, Result, Side};

/// The states that some queries can lead to, with the number of the state that each transition ends in.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Reach {
    pub(in crate::odds) graph: Graph,
    /// For each state, the fewest turns that are played before its own.
    pub(in crate::odds) depths: Vec<u32>,
    first_targets: Vec<u32>,
    targets: Vec<u32>,
    /// The open states in which a turn begins, by their numbers.
    pub(in crate::odds) positions: Vec<u32>,
    /// Those of each later step of a turn, the last step first. Each leads only to earlier lists, or to positions.
    pub(in crate::odds) steps: Vec<Vec<u32>>,
}

impl Reach {
    /// Searches for `turns`, for a method that will make so many `passes`, with so many bytes for each state.
    pub(in crate::odds) fn new(
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        (passes, bytes): (f64, usize),
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let found = Self::at_most(usize::MAX, model, queries, turns, (passes, bytes), meter)?;
        Ok(found.expect("memory runs out before the numbers do"))
    }

    /// [`Reach::new`], unless there are more than the `most` states.
    pub(in crate::odds) fn at_most(
        most: usize,
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        (passes, bytes): (f64, usize),
        meter: &Meter<'_>,
    ) -> Result<Option<Self>> {
        let footprint = Footprint {
            passes,
            bytes_of_a_state: bytes + 3 * size_of::<u32>(),
            bytes_of_a_transition: size_of::<u32>(),
        };
        let (depths, first_targets, targets, positions, steps) = Default::default();
        let mut reach =
            Self { graph: Graph::new(model, queries, footprint), depths, first_targets, targets, positions, steps };
        let depth_of = |query: &Query| query.played - u32::from(model.mode(query.state).step.is_some());
        let mut waiting: Vec<_> = queries.iter().map(|query| (depth_of(query), query.state)).collect();
        waiting.sort_by_key(|(depth, _)| std::cmp::Reverse(*depth));
        // The states to expand in this turn, and in the next.
        let (mut open, mut by_step) = ([Vec::new(), Vec::new()], BTreeMap::<u32, Vec<u32>>::new());
        for depth in 0..=turns {
            while let Some((_, state)) = waiting.pop_if(|(due, _)| *due <= depth) {
                reach.visit(model, state, depth, &mut open[0]);
            }
            // Neighbours then get numbers near each other, and lie together in memory.
            open[0].sort_unstable_by_key(|&number| {
                let State { mode, lives } = reach.graph.states[number as usize];
                (mode, lives.foe, lives.you)
            });
            while let Some(number) = open[0].pop().filter(|_| depth < turns) {
                let (state, set) = (reach.graph.states[number as usize], reach.graph.expand(number, model, meter)?);
                reach.first_targets[number as usize] = reach.targets.len() as u32;
                for transition in &model.sets[set as usize].transitions {
                    let (next, mut target) = (state.after(transition), reach.graph.number(state.after(transition)));
                    if target == UNSEEN {
                        let later = u32::from(model.mode(next).step.is_none());
                        target = reach.visit(model, next, depth + later, &mut open[later as usize]);
                    }
                    reach.targets.push(target);
                }
                match &model.mode(state).step {
                    Some(step) => by_step.entry(step.number).or_default().push(number),
                    None => reach.positions.push(number),
                }
                if reach.graph.len() > most {
                    return Ok(None);
                }
            }
            open.swap(0, 1);
            if open[0].is_empty() && waiting.is_empty() {
                break;
            }
        }
        reach.steps = by_step.into_values().rev().collect();
        reach.steps.iter_mut().chain([&mut reach.positions]).for_each(|numbers| numbers.sort_unstable());
        Ok(Some(reach))
    }

    fn visit(&mut self, model: &Model, state: State, depth: u32, open: &mut Vec<u32>) -> u32 {
        self.graph.find(state).map(|known| known as u32).unwrap_or_else(|| {
            let number = self.graph.add(state);
            self.depths.push(depth);
            self.first_targets.push(0);
            open.extend(model.outcome(state).is_none().then_some(number));
            number
        })
    }

    /// Where each of a state's `count` transitions ends.
    #[inline(always)]
    pub(in crate::odds) fn targets(&self, number: usize, count: usize) -> &[u32] {
        &self.targets[self.first_targets[number] as usize..][..count]
    }

    /// Those of a list of states that can have been reached after `played` turns.
    pub(in crate::odds) fn due<'a>(&self, model: &Model, numbers: &'a [u32], played: u32) -> &'a [u32] {
        let before = |depth: u32| numbers.partition_point(|&number| self.depths[number as usize] < depth);
        &numbers[if model.is_unrolled() { before(played) } else { 0 }..before(played + 1)]
    }
}

/// Those of some sorted `numbers` that lie in `range`.
pub(in crate::odds) fn within(numbers: &[u32], range: std::ops::Range<usize>) -> &[u32] {
    let before = |end: usize| numbers.partition_point(|&number| (number as usize) < end);
    &numbers[before(range.start)..before(range.end)]
}

/// Follows the bout turn by turn, and shows `visit` each open position that can be reached on each, as the habits
/// really play. It fails at the first fault of the rules that it meets.
pub(in crate::odds) fn by_turn(
    model: &mut Model,
    queries: &[Query],
    turns: u32,
    follows_habits: bool,
    meter: &Meter<'_>,
    mut visit: impl FnMut(Query) -> Result<()>,
) -> Result<()> {
    let (mut open, mut seen) = (Vec::<State>::new(), FxHashSet::default());
    let last_query = queries.iter().map(|query| query.played).max().unwrap_or(0);
    for played in 0..turns {
        let joining = queries.iter().filter(|query| played <= last_query && query.played == played);
        let joining = joining.map(|query| query.state).filter(|&state| model.mode(state).step.is_none());
        open.extend(joining.filter(|&state| seen.insert(state)));
        seen.clear();
        let mut in_this_turn = std::mem::take(&mut open);
        while let Some(state) = in_this_turn.pop() {
            if model.outcome(state).is_some() {
                continue;
            }
            if model.mode(state).step.is_none() {
                visit(Query::asked(state, played))?;
            }
            let set = model.set_of(state, meter)?;
            let (set, at) = (&model.sets[set as usize], model.situation(state, model.setting.first_turn + played));
            let mut made = PerSide::from_fn(|_| Moves::ALL);
            for side in Side::BOTH.into_iter().filter(|_| follows_habits) {
                if let Some(habit) = model.open_habit(side) {
                    made[side] = set.moves[side].played_by(&model.mix(habit, &at, side, set.moves[side])?);
                }
            }
            for (moves, transitions) in set.by_pair() {
                if Side::BOTH.into_iter().all(|side| moves[side].is_none_or(|index| made[side].contains(index))) {
                    for next in
                        transitions.iter().map(|transition| state.after(transition)).filter(|&next| seen.insert(next))
                    {
                        (if model.mode(next).step.is_some() { &mut in_this_turn } else { &mut open }).push(next);
                    }
                }
            }
            meter.advance(model.account_for(&at)? + 4.0 * COST_OF_A_TRANSITION * set.transitions.len() as f64)?;
        }
        if open.is_empty() && played >= last_query {
            break;
        }
    }
    Ok(())
}
