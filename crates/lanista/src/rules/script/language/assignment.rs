//! Statements that give something a value.

use super::formula::{ANY_NUMBER, NEVER_NEGATIVE, Typed};
use super::lexer::Token;
use super::parser::{Kind, Parser};
use super::{Change, Checked, Flaw, Formula, Instruction, Purpose, Span, Store, unfit_name};
use crate::text;

impl<'a> Parser<'a> {
    pub(super) fn declaration(&mut self) -> Checked<Instruction> {
        let (words, (name, span)) = (self.words, self.word("a name")?);
        let taken_by = [
            (self.let_named(name).is_some(), "a `let` already"),
            (words.counter(name, None).is_some(), "a shared counter"),
            (words.tables.iter().any(|(table, _)| table == name), "a table"),
            (words.moves.iter().any(|known| known == name), "a move"),
        ];
        if let Some((complaint, advice)) = unfit_name(name) {
            return Err(Flaw::new(&span, format!("`{name}` {complaint}"), advice));
        } else if let Some((index, (_, owner))) = taken_by.iter().enumerate().find(|(_, (is_taken, _))| *is_taken) {
            let advice = if index < 2 {
                "give this another name, or leave out `let` to change that one"
            } else {
                "give this another name"
            };
            return Err(Flaw::new(&span, format!("`{name}` is {owner}"), advice));
        }
        self.expect("=")?;
        self.value_of_a_let(name, span)
    }

    /// Reads a formula or sorted dice, and makes a `let` of it.
    pub(super) fn value_of_a_let(&mut self, name: &'a str, span: Span) -> Checked<Instruction> {
        let sorts = [self.peek(), self.peek_at(1)] == [Token::Word("sorted"), Token::Sign("(")];
        if sorts && self.function_named("sorted").is_none() {
            self.next += 2;
            let dice = self.dice_to_sort()?;
            return Ok(Instruction::Sort(self.add_let(name, Kind::List, span).slot, dice));
        }
        let value = self.formula()?;
        Ok(Instruction::Assign(Store::Let(self.add_let(name, value.kind, span).slot), Change::Set, value.formula))
    }

    pub(super) fn assignment(&mut self, word: &str, span: &Span) -> Checked<Instruction> {
        let is_new = self.peek_at(1) == Token::Sign("=") && self.own_lets().iter().all(|each| each.name != word);
        if self.let_named(word).is_some_and(|place| self.lets[place].kind == Kind::List) {
            let message = format!("`{word}` is a list of dice, which cannot be changed");
            return Err(Flaw::new(span, message, format!("copy a die first, as in `let best = {word}[1]`")));
        }
        let target = self.atom().map_err(|flaw| {
            match flaw.message.starts_with("nothing is named") && !flaw.advice.contains('`') {
                true if is_new => Flaw::new(span, flaw.message, format!("to make it, write `let {word} = ...`")),
                _ if flaw.span == *span && !matches!(self.peek(), Token::Sign(_)) => Flaw::new(
                    span,
                    format!("`{word}` does not start a statement"),
                    text::suggestion(word, ["let", "if", "repeat", "again", "say", "end", "play"]),
                ),
                _ => flaw,
            }
        })?;
        let change = match self.peek() {
            Token::Sign("=") => Change::Set,
            Token::Sign("+=") => Change::Add,
            Token::Sign("-=") => Change::Subtract,
            Token::Sign("==") => {
                return Err(Flaw::new(&self.span(), "`==` compares, and changes nothing", "to assign, write `=`"));
            }
            _ if target.kind == Kind::Move && self.purpose == Purpose::Habit => {
                return Err(Flaw::new(span, "a move alone is not a statement", format!("write `play {word}`")));
            }
            _ => return Err(self.unexpected("`=`, `+=` or `-=`")),
        };
        let sign = self.take().1;
        if change == Change::Set {
            self.doubt_a_reversed_sign(&sign);
        }
        let (store, value) = (self.assignable(&target)?, self.formula()?);
        let target = if change == Change::Set { target } else { self.as_number(target)? };
        self.check_alike(target.kind, &value)?;
        let only_raises = change == Change::Add && value.kind == NEVER_NEGATIVE;
        match store {
            Store::Let(slot) if value.kind == ANY_NUMBER || change == Change::Subtract => {
                self.lets[slot].kind = ANY_NUMBER
            }
            Store::Attribute(_, index) if only_raises => self.facts.raises.push((index, self.since(span.start))),
            Store::Attribute(_, index) => self.facts.lowers.push(index),
            Store::Full(_, index) => self.facts.assigns_full.push(index),
            Store::Gauge(gauges) => self.facts.assigns_counters.extend([gauges.you, gauges.foe]),
            Store::Let(_) => {}
        }
        if let Store::Attribute(_, index) = store {
            self.facts.assigns.push(index);
        }
        Ok(Instruction::Assign(store, change, value.formula))
    }

    /// `x =- 3` sets `x` to -3. The `=` has just been taken.
    fn doubt_a_reversed_sign(&mut self, equals: &Span) {
        let (Token::Sign(sign @ ("-" | "+")), span) = (self.peek(), self.span()) else { return };
        if span.start == equals.end && (sign == "+" || self.rest_from(span.end).starts_with(char::is_whitespace)) {
            let message = format!("`={sign}` sets a new value, and the old one is lost");
            self.facts.doubts.push(*Flaw::new(&(equals.start..span.end), message, format!("write `{sign}=`")));
        }
    }

    fn assignable(&self, target: &Typed) -> Checked<Store> {
        let (complaint, advice) = match (&target.formula, self.purpose) {
            (Formula::Read(store @ Store::Let(_)), _) => return Ok(*store),
            (Formula::Read(_), Purpose::Habit) => {
                ("cannot be assigned in a habit", "a habit only chooses: change it in a move's `does`")
            }
            (Formula::Read(Store::Attribute(_, index)), _) if self.words.attributes[*index].dice => (
                "is dice, and cannot be assigned",
                "keep the change in a counter or another attribute, and add that to the roll",
            ),
            (Formula::Read(Store::Full(..)), Purpose::Turn | Purpose::Clash) => {
                ("can be assigned only in recovery or a reward", "for a bonus within a bout, use a counter")
            }
            (Formula::Read(store), _) if target.kind != Kind::Move => return Ok(*store),
            _ => ("cannot be assigned", "assign an attribute, a counter or a `let`"),
        };
        Err(Flaw::new(&target.span, format!("{} {complaint}", self.quoted(&target.span)), advice))
    }
}
