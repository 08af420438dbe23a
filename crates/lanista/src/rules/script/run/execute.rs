//! All that statements can do, for the solver. Each takes a list of states to another, in which equal ones are merged.

use smallvec::SmallVec;

use super::arithmetic::overflow;
use super::state::State;
use super::{Halt, Interpreter, Ran, States, join, merge, part, take_out};
use crate::duel::Outcome;
use crate::number::Number;
use crate::rules::script::language::{Block, Body, Ending, Formula, Instruction, Statement};
use crate::rules::script::program::Script;
use crate::{PerSide, Result, Side};

/// The most numbers that the states of one turn may hold at once, counting what each needs besides its `let`s.
const MOST_NUMBERS_HELD: usize = 5_000_000;
const NUMBERS_IN_A_STATE: usize = 16;

/// What a script made of `start` without asking about a life.
struct Remembered {
    start: State,
    results: States,
}

/// The chance of each move that a habit may play.
type Shares = SmallVec<[(usize, f64); 4]>;

impl Interpreter<'_, '_> {
    /// Runs `script` for `side`, from each of `states` that has not stopped.
    pub(crate) fn run(&mut self, script: &Script<Body>, side: Side, mut states: States) -> Result<States> {
        self.actor = side;
        if self.teller.is_some() {
            return states.iter_mut().try_for_each(|(state, _)| self.perform(script, state)).map(|()| states);
        }
        self.run_from_each(&script.body, states).map_err(|halt| self.error(script, halt))
    }

    fn run_from_each(&mut self, body: &Body, states: States) -> Ran<States> {
        match &states[..] {
            _ if body.block.is_empty() => return Ok(states),
            [(start, _)] if !start.has_stopped() => return self.run_once(body, states),
            _ => {}
        }
        let (mut all, mut remembered) = (States::new(), None::<Remembered>);
        for (start, weight) in states {
            if start.has_stopped() {
                all.push((start, weight));
                continue;
            }
            // After the first side's blow, most states differ only in their wounds.
            let still_holds = |known: &Remembered| known.start.gauges == start.gauges && !self.asked_about_life;
            let known = match remembered.take().filter(still_holds) {
                Some(known) => known,
                None => Remembered { results: self.run_once(body, vec![(start.clone(), 1.0)])?, start: start.clone() },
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

    /// Runs `body` from the one state in `lone`.
    fn run_once(&mut self, body: &Body, mut lone: States) -> Ran<States> {
        let (start, mut stopped) = (&mut lone[0].0, States::new());
        (self.wounds_at_start, self.asked_about_life) = (start.wounds, false);
        (0..body.lets).for_each(|_| start.lets.push(Number::ZERO));
        let mut results = self.block(&body.block, lone, &mut stopped)?;
        join(&mut results, stopped);
        results.iter_mut().for_each(|(state, _)| state.lets.clear());
        merge(&mut results);
        Ok(results)
    }

    /// Counts the making of `more` states, beside those `held`.
    fn hold(&mut self, more: usize, held: &States) -> Ran<()> {
        let size = NUMBERS_IN_A_STATE + held.first().map_or(0, |(state, _)| state.lets.len());
        if (held.len() + more).saturating_mul(size) > MOST_NUMBERS_HELD {
            return Err(Halt::TooMuchWork);
        }
        self.spend(more * size / 4)
    }

    fn block(&mut self, block: &Block, mut states: States, stopped: &mut States) -> Ran<States> {
        for statement in block {
            if states.is_empty() {
                break;
            }
            states = self.statement(statement, states, stopped)?;
            self.hold(0, stopped)?;
            for (state, _) in &mut states {
                statement.last_use_of.iter().for_each(|&slot| state.lets[slot] = Number::ZERO);
            }
            merge(&mut states);
        }
        Ok(states)
    }

    fn statement(&mut self, statement: &Statement, mut states: States, stopped: &mut States) -> Ran<States> {
        let mut next = States::new();
        match &statement.instruction {
            Instruction::Assign(store, change, formula) => {
                for (state, weight) in &mut states {
                    let distribution = self.evaluate(formula, state)?;
                    self.spend(distribution.len() * state.lets.len())?;
                    self.hold(distribution.len(), &next)?;
                    let mut values = distribution.iter();
                    let Some((first, its_chance)) = values.next() else { continue };
                    for (value, chance) in values {
                        let mut other = state.clone();
                        self.assign(*store, *change, value, &mut other).ok_or_else(|| overflow(&statement.span))?;
                        next.push((other, *weight * chance));
                    }
                    self.assign(*store, *change, first, state).ok_or_else(|| overflow(&statement.span))?;
                    *weight *= its_chance;
                }
            }
            Instruction::If(arms, otherwise) => {
                for (test, block) in arms {
                    let taken = part(&mut states, |state| self.evaluate(test, state).map(|test| test.as_test()))?;
                    self.hold(taken.len(), &states)?;
                    let results = self.block(block, taken, stopped)?;
                    self.hold(results.len(), &next)?;
                    join(&mut next, results);
                }
                states = self.block(otherwise, states, stopped)?;
            }
            Instruction::Say(_) => {}
            Instruction::End(ending) => {
                let outcome = self.outcome(ending);
                states.iter_mut().for_each(|(state, _)| state.ending = Some(outcome));
                join(stopped, std::mem::take(&mut states));
            }
            Instruction::Play(options) => {
                for (state, weight) in &mut states {
                    let shares = self.shares(options, state)?;
                    let Some((&first, others)) = shares.split_first() else { continue };
                    self.hold(shares.len(), stopped)?;
                    let played = |(index, share)| (State { played: Some(index), ..State::default() }, *weight * share);
                    stopped.extend(others.iter().copied().map(played));
                    (*state, *weight) = played(first);
                }
                join(stopped, take_out(&mut states, State::has_stopped));
            }
        }
        join(&mut states, next);
        Ok(states)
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
