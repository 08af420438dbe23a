//! Statements. Each takes a list of states to another, in which equal ones are merged.

use super::evaluate::overflow;
use super::state::State;
use super::{Halt, Machine, Ran, States, merge};
use crate::duel::{Outcome, pick};
use crate::number::Number;
use crate::rulebook::language::{Action, Block, Body, Ending, Formula, Piece, Statement};
use crate::rulebook::program::Script;
use crate::{PerSide, Result, Side};

/// The most numbers that the states of one turn may hold at once, counting what each needs besides its `let`s.
const MOST_NUMBERS_HELD: usize = 5_000_000;
const NUMBERS_IN_A_STATE: usize = 16;

/// What a script made of some gauges without asking about a life, with its wounds counted from 0.
struct Remembered {
    gauges: crate::duel::Gauges,
    results: States,
}

impl Machine<'_, '_> {
    /// Runs `script` for `side`, from each of `states` that has not stopped.
    pub(crate) fn run(&mut self, script: &Script<Body>, side: Side, states: States) -> Result<States> {
        self.actor = side;
        self.run_from_each(&script.body, states).map_err(|halt| self.error(script, halt))
    }

    fn run_from_each(&mut self, body: &Body, states: States) -> Ran<States> {
        let (mut all, mut remembered) = (States::new(), None::<Remembered>);
        for (start, weight) in states {
            if start.has_stopped() || body.block.is_empty() {
                all.push((start, weight));
                continue;
            }
            // After the first side's blow, most states differ only in their wounds.
            let known = match remembered.take().filter(|known| known.gauges == start.gauges && !self.asked_about_life) {
                Some(known) => known,
                None => Remembered { gauges: start.gauges.clone(), results: self.run_once(body, &start)? },
            };
            self.hold(known.results.len(), &all)?;
            let wounded = |state: &State| PerSide::from_fn(|side| state.wounds[side] + start.wounds[side]);
            all.extend(
                known
                    .results
                    .iter()
                    .map(|(state, chance)| (State { wounds: wounded(state), ..state.clone() }, weight * chance)),
            );
            remembered = Some(known);
        }
        merge(&mut all);
        Ok(all)
    }

    fn run_once(&mut self, body: &Body, start: &State) -> Ran<States> {
        (self.wounds_at_start, self.asked_about_life) = (start.wounds, false);
        let (mut stopped, state) =
            (States::new(), State { lets: smallvec::smallvec![Number::ZERO; body.lets], ..start.clone() });
        let mut results = self.block(&body.block, vec![(state, 1.0)], &mut stopped)?;
        results.append(&mut stopped);
        for (state, _) in &mut results {
            state.lets.clear();
            state.wounds = PerSide::from_fn(|side| state.wounds[side] - start.wounds[side]);
        }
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
            // A turn that is played may still tell of them.
            if self.teller.is_none() {
                for (state, _) in &mut states {
                    statement.last_use_of.iter().for_each(|&slot| state.lets[slot] = Number::ZERO);
                }
                merge(&mut states);
            }
        }
        Ok(states)
    }

    fn statement(&mut self, statement: &Statement, mut states: States, stopped: &mut States) -> Ran<States> {
        let mut next = States::new();
        match &statement.action {
            Action::Assign(store, change, formula) => {
                for (state, weight) in &mut states {
                    let spread = self.evaluate(formula, state)?;
                    self.spend(spread.len() * state.lets.len())?;
                    self.hold(spread.len(), &next)?;
                    let mut values = spread.iter();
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
            Action::If(arms, otherwise) => {
                for (test, block) in arms {
                    let taken = self.part(&mut states, test)?;
                    let results = self.block(block, taken, stopped)?;
                    self.hold(results.len(), &next)?;
                    next.extend(results);
                }
                states = self.block(otherwise, states, stopped)?;
            }
            Action::Say(pieces) => states.iter().for_each(|(state, _)| self.say(pieces, state)),
            Action::End(ending) => {
                let outcome = match ending {
                    Ending::Win => Outcome::won_by(self.actor),
                    Ending::Loss => Outcome::won_by(!self.actor),
                    Ending::Draw => Outcome::Draw,
                    Ending::Escape => PerSide { you: Outcome::YouEscape, foe: Outcome::FoeEscapes }[self.actor],
                };
                stopped
                    .extend(states.drain(..).map(|(state, chance)| (State { ending: Some(outcome), ..state }, chance)));
            }
            Action::Play(options) => {
                for (state, chance) in std::mem::take(&mut states) {
                    let shares = self.shares(options, &state)?;
                    self.hold(shares.len(), stopped)?;
                    stopped.extend(
                        shares
                            .iter()
                            .map(|&(index, share)| (State { played: Some(index), ..State::default() }, chance * share)),
                    );
                    states.extend(shares.is_empty().then_some((state, chance)));
                }
            }
        }
        states.append(&mut next);
        Ok(states)
    }

    /// Takes out of `states` the share of each in which `test` holds.
    fn part(&mut self, states: &mut States, test: &Formula) -> Ran<States> {
        let mut taken = States::new();
        for (state, chance) in states.iter_mut() {
            let [fails, holds] = self.evaluate(test, state)?.as_test();
            if holds > 0.0 {
                self.hold(1, &taken)?;
                taken.push((if fails > 0.0 { state.clone() } else { std::mem::take(state) }, *chance * holds));
            }
            *chance *= fails;
        }
        states.retain(|(_, chance)| *chance > 0.0);
        Ok(taken)
    }

    /// The chance of each of `options` that can be played.
    fn shares(&mut self, options: &[(usize, Formula)], state: &State) -> Ran<Vec<(usize, f64)>> {
        let (mut shares, available) = (Vec::new(), self.available);
        for (index, weight) in options.iter().filter(|(index, _)| available.contains(*index)) {
            shares.extend(
                self.evaluate(weight, state)?
                    .iter()
                    .map(|(weight, _)| (*index, weight.to_f64()))
                    .filter(|(_, weight)| *weight > 0.0),
            );
        }
        let total: f64 = shares.iter().map(|(_, weight)| weight).sum();
        shares.iter_mut().for_each(|(_, weight)| *weight /= total);
        if let Some(teller) = self.teller.as_mut().filter(|_| shares.len() > 1) {
            let drawn = pick(&shares.iter().map(|(_, share)| *share).collect::<Vec<_>>(), teller.draw());
            shares = vec![(shares[drawn].0, 1.0)];
        }
        Ok(shares)
    }

    /// It changes nothing else, so a blank that cannot be worked out is only shown as one.
    fn say(&mut self, pieces: &[Piece], state: &State) {
        let (Some(names), actor) = (self.teller.as_ref().map(|teller| teller.names), self.actor) else { return };
        let mut line = String::new();
        for piece in pieces {
            let mut value =
                |formula| self.evaluate(formula, state).ok().and_then(|spread| Some(spread.iter().next()?.0));
            line += &match piece {
                Piece::Text(text) => text.clone(),
                Piece::Name(whose) => names[whose.side(actor)].to_owned(),
                Piece::NameOf(side) => names[*side].to_owned(),
                Piece::Number(formula) => value(formula).map_or("?".to_owned(), |number| number.to_string()),
                Piece::Move(formula) => {
                    let index = value(formula).and_then(|number| (number.floor() as usize).checked_sub(1));
                    index.map_or("nothing".to_owned(), |index| self.program.outline.moves[index].label.clone())
                }
            };
        }
        self.teller.iter_mut().for_each(|teller| teller.say(actor, &line));
    }
}
