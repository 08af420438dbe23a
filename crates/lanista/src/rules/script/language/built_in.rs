//! Calls of the functions that the language has.

use super::atom::Atom;
use super::formula::{ANY_NUMBER, NEVER_NEGATIVE, signed_as};
use super::parser::Parser;
use super::{Checked, Flaw, Formula, Function, Operator, Span, Store};
use crate::rules::script::pool::MOST_DICE;

impl Parser<'_> {
    /// Its `name` has just been taken.
    pub(super) fn built_in(&mut self, function: &str, name: &Span) -> Checked<Atom> {
        self.expect("(")?;
        if function == "full" {
            return self.full(name.start);
        } else if function == "sorted" {
            let advice = "give it a name first, as in `let roll = sorted(3d6)`, and then read `roll[1]`";
            return Err(Flaw::new(name, "`sorted` gives a list, which cannot stand in a formula", advice));
        }
        let arguments =
            self.list(")")?.into_iter().map(|argument| self.as_number(argument)).collect::<Checked<Vec<_>>>()?;
        let (span, kinds) =
            (self.since(name.start), arguments.iter().map(|argument| argument.kind).collect::<Vec<_>>());
        let (takes, count, example) = match function {
            "min" | "max" => (2..=usize::MAX, "two values or more", "(a, b)"),
            "sum" => (2..=2, "two values", "(5, d6 >= 5)"),
            "clamp" => (3..=3, "three values", "(x, least, most)"),
            "chance" => (1..=1, "one value", "(1/3)"),
            _ => (1..=1, "one value", "(x)"),
        };
        if !takes.contains(&kinds.len()) {
            let advice = format!("write it as in `{function}{example}`");
            return Err(Flaw::new(&span, format!("`{function}` takes {count}"), advice));
        }
        let mut others: Vec<_> = arguments.into_iter().map(|argument| argument.formula).collect();
        let first = Box::new(others.remove(0));
        let chain = |first, operator, others: Vec<Formula>| {
            Formula::Chain(first, others.into_iter().map(|next| (operator, next, span.clone())).collect())
        };
        Ok(match function {
            "max" if kinds.contains(&NEVER_NEGATIVE) => (chain(first, Operator::Max, others), NEVER_NEGATIVE),
            "max" => (chain(first, Operator::Max, others), ANY_NUMBER),
            "min" => (chain(first, Operator::Min, others), signed_as(kinds.into_iter())),
            "clamp" => {
                let most = others.split_off(1);
                let raised = Box::new(chain(first, Operator::Max, others));
                (chain(raised, Operator::Min, most), signed_as(kinds[1..].iter().copied()))
            }
            "abs" => (Formula::Apply(Function::Abs, first), NEVER_NEGATIVE),
            "floor" => (Formula::Apply(Function::Floor, first), kinds[0]),
            "ceil" => (Formula::Apply(Function::Ceil, first), kinds[0]),
            "round" => (Formula::Apply(Function::Round, first), kinds[0]),
            "theirs" => (Formula::Apply(Function::Theirs, first), kinds[0]),
            "chance" => self.check_dice_allowed(&span).map(|()| (Formula::Chance(first, span), NEVER_NEGATIVE))?,
            _ if first.as_number().is_some_and(|count| count.floor() > MOST_DICE) => {
                return Err(Flaw::new(&span, "this sum has too many terms", format!("keep to {MOST_DICE}")));
            }
            _ => (Formula::Sum(Box::new([*first, others.remove(0)]), span), kinds[1]),
        })
    }

    fn full(&mut self, start: usize) -> Checked<Atom> {
        let inner = self.bracketed(")", Self::formula)?;
        match inner.formula {
            Formula::Read(Store::Attribute(whose, index)) if !self.words.attributes[index].dice => Ok((
                Formula::Read(Store::Full(whose, index)),
                if index == self.words.life { NEVER_NEGATIVE } else { ANY_NUMBER },
            )),
            _ => {
                let life = self.words.attributes.get(self.words.life).map_or("hp", |life| &life.name);
                let advice = format!("write it as in `full(my.{life})`");
                Err(Flaw::new(&self.since(start), "`full` takes an attribute that is a number", advice))
            }
        }
    }
}
