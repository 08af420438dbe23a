//! All that a script can do, for the solver.
//!
//! A list of states goes from box to box of the script's flow chart, and equal states are merged on the way. Once
//! they are many and the script has more to roll, the listing pauses, and the solver takes up the rest as a step of its own.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::arithmetic::{overflow, rounds_of};
use super::state::{Pause, State};
use super::{Distribution, Halt, Interpreter, Ran, States, join, merge, part, take_out};
use crate::duel::Outcome;
use crate::number::Number;
use crate::rules::script::flow_chart::{FlowChart, Node, Operation};
use crate::rules::script::language::{Body, Ending, Formula};
use crate::rules::script::program::Script;
use crate::{PerSide, Result, Side};

/// So many outcomes are cheaper to carry on with than to make a step of.
pub(crate) const FEW: usize = 8;

/// The most numbers that one list of states may hold, counting what each needs besides its `let`s.
const MOST_NUMBERS_HELD: usize = 5_000_000;
const NUMBERS_IN_A_STATE: usize = 16;

/// A roll that would make more states than this is listed to the end of the script for a batch of them at a time.
const BATCH: usize = 40_000;

/// What a script made of `start` without asking about a life.
struct Remembered {
    start: State,
    results: States,
}

/// The chance of each move that a habit may play.
type Shares = SmallVec<[(usize, f64); 4]>;

/// The states that wait at each box, the last box first.
#[derive(Default)]
struct Waiting(SmallVec<[(usize, States); 4]>);

impl Waiting {
    fn add(&mut self, place: usize, states: States) {
        match self.0.binary_search_by(|(other, _)| place.cmp(other)) {
            Ok(known) => join(&mut self.0[known].1, states),
            Err(_) if states.is_empty() => {}
            Err(gap) => self.0.insert(gap, (place, states)),
        }
    }
}

/// Whether pausing pays. A step is listed once for each set of `let`s, but can serve for many wounds. So it pays only
/// if there are many more `states` than sets of `let`s among them.
fn are_worth_a_step(states: &States) -> bool {
    let mut held = FxHashSet::default();
    states.len() > FEW
        && states.iter().all(|(state, _)| {
            held.insert((&state.lets, &state.lists));
            held.len() * FEW < states.len()
        })
}

impl Interpreter<'_, '_> {
    /// Runs `script` for `side`, from each of `states` that has not stopped.
    pub(crate) fn run(&mut self, script: &Script<Body>, side: Side, mut states: States) -> Result<States> {
        self.actor = side;
        if self.teller.is_some() {
            return states.iter_mut().try_for_each(|(state, _)| self.perform(script, state)).map(|()| states);
        }
        self.run_from_each(script, states).map_err(|halt| self.error(script, halt))
    }

    /// Goes on with a listing of `script` from a pause. The wounds so far are already taken from the lives.
    pub(crate) fn resume(&mut self, script: &Script<Body>, side: Side, pause: Pause, state: State) -> Result<States> {
        // A script cannot heal one who had fallen before it began, and finds that out from `wounds_at_start`. The real
        // wounds are gone by now, so these stand in. With -1 the answer is always that he had life. With 0 it is that
        // he had none, since one who had fallen still has none.
        (self.actor, self.wounds_at_start) =
            (side, PerSide::from_fn(|side| if pause.had_fallen[side] { 0 } else { -1 }));
        self.list(script.chart(self.program), pause.place as usize, vec![(state, 1.0)])
            .map_err(|halt| self.error(script, halt))
    }

    fn run_from_each(&mut self, script: &Script<Body>, states: States) -> Ran<States> {
        if matches!(&states[..], [(start, _)] if !start.has_stopped()) {
            return self.run_once(script, states);
        }
        let (mut all, mut remembered) = (States::new(), None::<Remembered>);
        for (start, weight) in states {
            if start.has_stopped() {
                all.push((start, weight));
                continue;
            }
            // After the first side's blow, most states differ only in their wounds. What the last run made of one
            // then holds for the next, unless that run asked about a life.
            let still_holds = |known: &Remembered| known.start.gauges == start.gauges && !self.asked_about_life;
            let known = match remembered.take().filter(still_holds) {
                Some(known) => known,
                None => {
                    Remembered { results: self.run_once(script, vec![(start.clone(), 1.0)])?, start: start.clone() }
                }
            };
            self.hold(known.results.len(), &all)?;
            for (state, chance) in &known.results {
                let wounds =
                    PerSide::from_fn(|side| state.wounds[side] - known.start.wounds[side] + start.wounds[side]);
                all.push((State { wounds, ..state.clone() }, weight * chance));
            }
            remembered = Some(known);
        }
        merge(&mut all);
        Ok(all)
    }

    /// Runs `script` from the one state in `lone`.
    fn run_once(&mut self, script: &Script<Body>, mut lone: States) -> Ran<States> {
        let start = &mut lone[0].0;
        (self.wounds_at_start, self.asked_about_life) = (start.wounds, false);
        start.lets.resize(script.body.lets, Number::ZERO);
        self.list(script.chart(self.program), 0, lone)
    }

    /// Counts the making of `more` states, beside those `held`.
    pub(super) fn hold(&mut self, more: usize, held: &States) -> Ran<()> {
        let size = NUMBERS_IN_A_STATE + held.first().map_or(0, |(state, _)| state.lets.len());
        if (held.len() + more).saturating_mul(size) > MOST_NUMBERS_HELD {
            return Err(Halt::TooMuchWork);
        }
        self.spend(more * size / 4)
    }

    /// Takes `states` from the box at `first` to the end of the script, or to a pause.
    fn list(&mut self, chart: &FlowChart, first: usize, states: States) -> Ran<States> {
        if chart.is_too_large {
            return Err(Halt::TooMuchWork);
        }
        let (mut waiting, mut done) = (Waiting::default(), States::new());
        waiting.add(first, states);
        while let Some((place, mut states)) = waiting.0.pop() {
            let Some(node) = chart.nodes.get(place) else {
                join(&mut done, states);
                break;
            };
            if states.len() > 1 {
                self.forget_and_merge(chart, place, &mut states)?;
            }
            if self.may_pause && place != first && node.ahead.multiplies && are_worth_a_step(&states) {
                let had_fallen =
                    PerSide::from_fn(|side| node.ahead.heals && !self.has_life(side, self.wounds_at_start[side], 1));
                states.iter_mut().for_each(|(state, _)| state.pause = Some(Pause { place: place as u32, had_fallen }));
                join(&mut done, states);
            } else if let Some(batch) = self.batch_for(chart, node, &states)? {
                self.list_in_batches(chart, place, &states, batch, &mut done)?;
            } else {
                self.operate(chart, node, states, &mut waiting, &mut done)?;
            }
            self.hold(0, &done)?;
        }
        done.iter_mut().filter(|(state, _)| state.pause.is_none()).for_each(|(state, _)| state.forget_lets());
        merge(&mut done);
        Ok(done)
    }

    /// Clears the `let`s that nothing will read, so that more states are equal.
    fn forget_and_merge(&mut self, chart: &FlowChart, place: usize, states: &mut States) -> Ran<()> {
        let slots = states[0].0.lets.len();
        for slot in (0..slots).filter(|&slot| !chart.needs(place, slot)) {
            states.iter_mut().for_each(|(state, _)| state.lets[slot] = Number::ZERO);
        }
        states.iter_mut().for_each(|(state, _)| state.lists.retain(|(slot, _)| chart.needs(place, *slot)));
        self.spend(states.len() * (NUMBERS_IN_A_STATE + slots) / 4)?;
        merge(states);
        Ok(())
    }

    /// How many of `states` to list at a time, if `node` would make too many of them all.
    fn batch_for(&mut self, chart: &FlowChart, node: &Node, states: &States) -> Ran<Option<usize>> {
        let outcomes = match &node.operation {
            _ if !node.has_dice || states.len() <= FEW => return Ok(None),
            Operation::Assign(_, _, formula, _) => self.evaluate(formula, &states[0].0)?.len(),
            Operation::Sort(slot, dice) => self.list_lists(dice, chart.places_read(*slot), &states[0].0)?.len(),
            _ => return Ok(None),
        };
        let batch = (BATCH / outcomes).max(FEW);
        Ok((states.len() > batch).then_some(batch))
    }

    fn list_in_batches(
        &mut self,
        chart: &FlowChart,
        place: usize,
        states: &States,
        batch: usize,
        done: &mut States,
    ) -> Ran<()> {
        for (number, some) in states.chunks(batch).enumerate() {
            let before = self.work;
            let results = self.list(chart, place, some.to_vec())?;
            self.hold(results.len(), done)?;
            join(done, results);
            merge(done);
            let batches_left = (states.len() / batch).saturating_sub(number + 1) as u64;
            self.foresee(batches_left.saturating_mul(self.work - before))?;
        }
        Ok(())
    }

    #[inline]
    fn values_at(&mut self, node: &Node, formula: &Formula, state: &State) -> Ran<Distribution> {
        if node.has_dice {
            self.evaluate(formula, state)
        } else {
            self.checked_value(formula, state).map(Distribution::Sure)
        }
    }

    fn operate(
        &mut self,
        chart: &FlowChart,
        node: &Node,
        mut states: States,
        waiting: &mut Waiting,
        done: &mut States,
    ) -> Ran<()> {
        match &node.operation {
            Operation::Assign(store, change, formula, span) => {
                let mut others = States::new();
                for (state, weight) in &mut states {
                    let distribution = self.values_at(node, formula, state)?;
                    self.hold(distribution.len(), &others)?;
                    let mut values = distribution.iter();
                    let Some((first, its_chance)) = values.next() else { continue };
                    for (value, chance) in values {
                        let mut other = state.clone();
                        self.assign(*store, *change, value, &mut other).ok_or_else(|| overflow(span))?;
                        others.push((other, *weight * chance));
                    }
                    self.assign(*store, *change, first, state).ok_or_else(|| overflow(span))?;
                    *weight *= its_chance;
                }
                join(&mut states, others);
            }
            Operation::Test(test, otherwise) => {
                let taken = part(&mut states, |state| self.values_at(node, test, state).map(|test| test.as_test()))?;
                self.hold(taken.len(), &states)?;
                waiting.add(*otherwise, std::mem::replace(&mut states, taken));
            }
            Operation::Sort(slot, dice) => {
                for (state, weight) in std::mem::take(&mut states) {
                    let lists = self.list_lists(dice, chart.places_read(*slot), &state)?;
                    self.hold(lists.len(), &states)?;
                    for (list, chance) in lists.iter() {
                        let mut sorted = state.clone();
                        sorted.set_list(*slot, list.clone());
                        states.push((sorted, weight * chance));
                    }
                }
            }
            Operation::Repeat(rounds, starts, span) => {
                for (state, weight) in std::mem::take(&mut states) {
                    let counts = self.values_at(node, rounds, &state)?;
                    self.hold(counts.len(), &states)?;
                    for (count, chance) in counts.iter() {
                        waiting.add(starts[rounds_of(count, span)? as usize], vec![(state.clone(), weight * chance)]);
                    }
                }
            }
            Operation::Again => states.iter_mut().for_each(|(state, _)| self.program.go_again(&mut state.gauges)),
            Operation::End(ending) => {
                let outcome = self.outcome(ending);
                states.iter_mut().for_each(|(state, _)| state.ending = Some(outcome));
                join(done, std::mem::take(&mut states));
            }
            Operation::Play(options) => {
                for (state, weight) in &mut states {
                    let shares = self.shares(options, state)?;
                    let Some((&first, others)) = shares.split_first() else { continue };
                    self.hold(shares.len(), done)?;
                    let played = |(index, share)| (State { played: Some(index), ..State::default() }, *weight * share);
                    done.extend(others.iter().copied().map(played));
                    (*state, *weight) = played(first);
                }
                join(done, take_out(&mut states, State::has_stopped));
            }
        }
        waiting.add(node.next, states);
        Ok(())
    }

    /// How `ending` ends the bout, as you see it.
    pub(super) fn outcome(&self, ending: &Ending) -> Outcome {
        match ending {
            Ending::Win => Outcome::won_by(self.actor),
            Ending::Loss => Outcome::won_by(!self.actor),
            Ending::Draw => Outcome::Draw,
            Ending::Escape => PerSide { you: Outcome::YouEscape, foe: Outcome::FoeEscapes }[self.actor],
        }
    }

    /// The chance of each of `options` that can be played. A weight has no dice.
    pub(super) fn shares(&mut self, options: &[(usize, Formula)], state: &State) -> Ran<Shares> {
        let (mut shares, available) = (Shares::new(), self.available);
        for (index, weight) in options.iter().filter(|(index, _)| available.contains(*index)) {
            let weight = self.checked_value(weight, state)?.to_f64();
            shares.extend((weight > 0.0).then_some((*index, weight)));
        }
        let total: f64 = shares.iter().map(|(_, weight)| weight).sum();
        shares.iter_mut().for_each(|(_, weight)| *weight /= total);
        Ok(shares)
    }
}
