//! Statements in a turn that is played, and so has one state.

use smallvec::SmallVec;

use super::arithmetic::{overflow, rounds_of};
use super::pools::in_a_row;
use super::state::State;
use super::{Interpreter, Ran};
use crate::Result;
use crate::duel::{Teller, pick};
use crate::number::Number;
use crate::rules::script::language::{Block, Body, Formula, Instruction, Piece};
use crate::rules::script::program::Script;

/// A `repeat` could otherwise say a great deal.
const MOST_LINES_TOLD: usize = 1000;

impl Interpreter<'_, '_> {
    pub(super) fn perform(&mut self, script: &Script<Body>, state: &mut State) -> Result<()> {
        self.wounds_at_start = state.wounds;
        (0..script.body.lets).for_each(|_| state.lets.push(Number::ZERO));
        let done = self.perform_block(&script.body.block, state);
        state.forget_lets();
        if let Some(found) = &mut self.negative_blows {
            found.extend(self.in_this_script.drain(..).map(|span| (script.origin.clone(), span)));
        }
        done.map_err(|halt| self.error(script, halt))
    }

    fn perform_block(&mut self, block: &Block, state: &mut State) -> Ran<()> {
        for statement in block {
            if state.has_stopped() {
                break;
            }
            match &statement.instruction {
                Instruction::Assign(store, change, formula) => {
                    let value = self.checked_value(formula, state)?;
                    if self.negative_blows.is_some() && self.may_be_a_blow_that_heals(*store, *change, value, state) {
                        self.in_this_script.push(statement.span.clone());
                    }
                    self.assign(*store, *change, value, state).ok_or_else(|| overflow(&statement.span))?;
                }
                Instruction::If(arms, otherwise) => {
                    let mut taken = otherwise;
                    for (test, block) in arms {
                        if self.checked_value(test, state)?.is_true() {
                            taken = block;
                            break;
                        }
                    }
                    if !taken.is_empty() {
                        self.perform_block(taken, state)?;
                    }
                }
                Instruction::Sort(slot, notation) => {
                    let list = self.draw_list(notation, state)?;
                    state.set_list(*slot, list);
                }
                Instruction::Repeat(rounds, block) => {
                    for _ in 0..rounds_of(self.checked_value(rounds, state)?, &statement.span)? {
                        self.spend(block.len())?;
                        self.perform_block(block, state)?;
                    }
                }
                Instruction::Call(arguments, block) => {
                    self.spend(block.len())?;
                    self.perform_block(arguments, state)?;
                    self.perform_block(block, state)?;
                }
                Instruction::Again => self.program.go_again(&mut state.gauges),
                Instruction::Say(pieces) => self.say(pieces, state),
                Instruction::End(ending) => state.ending = Some(self.outcome(ending)),
                Instruction::Play(options) => state.played = self.draw_move(options, state)?,
            }
        }
        Ok(())
    }

    /// With only one move to play, it takes no draw.
    fn draw_move(&mut self, options: &[(usize, Formula)], state: &State) -> Ran<Option<usize>> {
        let shares = self.shares(options, state)?;
        let chances: SmallVec<[_; 4]> = shares.iter().map(|(_, share)| *share).collect();
        let drawn = self.teller.as_mut().filter(|_| shares.len() > 1).map_or(0, |teller| pick(&chances, teller.draw()));
        Ok(shares.get(drawn).map(|(index, _)| *index))
    }

    /// Tells a line. A `say` has no effect on the fight, so a blank that cannot be worked out is no error, and shows as
    /// `?`.
    fn say(&mut self, pieces: &[Piece], state: &State) {
        let teller = self.teller.as_ref().filter(|teller| teller.told.len() < MOST_LINES_TOLD);
        let Some(&&mut Teller { names, is_heard: true, .. }) = teller else { return };
        let (actor, mut line) = (self.actor, String::new());
        for piece in pieces {
            let mut value = |formula| self.checked_value(formula, state).ok();
            line += &match piece {
                Piece::Text(text) => text.clone(),
                Piece::Name(whose) => names[whose.side(actor)].to_owned(),
                Piece::NameOf(side) => names[*side].to_owned(),
                Piece::List(slot) => in_a_row(state.list(*slot)),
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
