//! Calls of a rule file's own functions.
//!
//! A function is read anew at each call, as a part of its caller. So it may do just what the caller may, its arguments
//! may be of any kind, and what runs a script never meets a call that could come back to itself.

use super::atom::Atom;
use super::lexer::{Token, tokens};
use super::parser::{Kind, Parser};
use super::{Checked, Definition, Flaw, Formula, Inlined, Instruction, Span, Statement};

/// The most text that the calls of one script may add to it.
const MOST_BYTES_INLINED: usize = 200_000;

impl<'a> Parser<'a> {
    pub(super) fn function_named(&self, name: &str) -> Option<usize> {
        self.words.functions.iter().position(|function| function.name == name)
    }

    /// The function's `name` has just been taken.
    pub(super) fn call_for_a_value(&mut self, function: usize, name: &Span) -> Checked<Atom> {
        if !self.words.functions[function].gives {
            let message = format!("{} does something, and gives no value", self.quoted(name));
            return Err(Flaw::new(
                name,
                message,
                "call it as a statement of its own, or give it `gives` in place of `does`",
            ));
        }
        let (first, mut arguments) = (self.lets.len(), Vec::new());
        self.arguments(function, name, |parser| {
            let (slot, value) = (parser.lets.len(), parser.formula()?);
            parser.add_let("", value.kind, value.span).is_passing = true;
            arguments.push((slot, value.formula));
            Ok(())
        })?;
        let gives = self.inline(function, name, first, Self::whole_formula)?;
        Ok((Formula::Call(arguments, Box::new(gives.formula)), gives.kind))
    }

    /// The function's `name` has just been taken.
    pub(super) fn call_as_a_statement(&mut self, function: usize, name: &Span) -> Checked<Instruction> {
        if self.words.functions[function].gives {
            let (message, written) = ("gives a value, and changes nothing", self.written(name));
            let advice = format!("use what it gives, as in `let x = {written}(...)`");
            return Err(Flaw::new(name, format!("`{written}` {message}"), advice));
        }
        let (first, mut arguments) = (self.lets.len(), Vec::new());
        self.arguments(function, name, |parser| {
            let start = parser.span();
            let instruction = parser.value_of_a_let("", start.clone())?;
            arguments.push(Statement { instruction, span: parser.since(start.start) });
            Ok(())
        })?;
        Ok(Instruction::Call(arguments, self.inline(function, name, first, Self::whole_script)?))
    }

    /// Makes a `let` for each argument. They have no names yet, so that a later argument cannot read an earlier one.
    fn arguments(
        &mut self,
        function: usize,
        name: &Span,
        mut read: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let (Definition { name: called, takes, .. }, first) = (&self.words.functions[function], self.lets.len());
        self.expect("(")?;
        self.bracketed(")", |parser| {
            while parser.peek() != Token::Sign(")") && parser.peek() != Token::End {
                match parser.take_a_list(&[Token::Sign(","), Token::Sign(")")]) {
                    Some(slot) => parser.add_let("", Kind::List, name.clone()).slot = slot,
                    None => read(parser)?,
                }
                if !parser.eat(",") {
                    break;
                }
            }
            Ok(())
        })?;
        let given = self.lets.len() - first;
        if given != takes.len() {
            let values = |count| format!("{count} value{}", if count == 1 { "" } else { "s" });
            let message = format!("`{called}` takes {}, and is given {given}", values(takes.len()));
            let advice = format!("write it as in `{called}({})`", takes.join(", "));
            return Err(Flaw::new(&self.since(name.start), message, advice));
        }
        for (argument, name) in self.lets[first..].iter_mut().zip(takes) {
            (argument.name, argument.is_read) = (name, true);
        }
        Ok(())
    }

    /// Reads the text of a function whose arguments are the `let`s from `first` on.
    fn inline<T>(
        &mut self,
        function: usize,
        name: &Span,
        first: usize,
        read: fn(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let (text, call, start) = (&self.words.functions[function].text, self.since(name.start), self.next_offset);
        self.check_call(function, &call)?;
        self.next_offset += text.len() + 1;
        self.facts.inlined.push(Inlined { function, start, call });
        let inner = (text.as_str(), start, tokens(text, start)?, 0, first);
        self.nested(
            |parser| &mut parser.blocks,
            |parser| {
                let outer =
                    (parser.text, parser.offset, std::mem::take(&mut parser.tokens), parser.next, parser.first_own_let);
                (parser.text, parser.offset, parser.tokens, parser.next, parser.first_own_let) = inner;
                parser.calls.push(function);
                let read = read(parser);
                parser.calls.pop();
                parser.end_lets(first);
                (parser.text, parser.offset, parser.tokens, parser.next, parser.first_own_let) = outer;
                read
            },
        )
    }

    fn check_call(&self, function: usize, call: &Span) -> Checked<()> {
        let name = |function: &usize| format!("`{}`", self.words.functions[*function].name);
        if let Some(earlier) = self.calls.iter().position(|open| *open == function) {
            let by_way_of: Vec<_> = self.calls[earlier + 1..].iter().map(name).collect();
            let way =
                if by_way_of.is_empty() { String::new() } else { format!(", by way of {}", by_way_of.join(" and ")) };
            let advice = "a function cannot, since it might never stop: to do something several times, use `repeat`";
            return Err(Flaw::new(call, format!("{} calls itself{way}", name(&function)), advice));
        }
        if self.facts.inlined.first().is_some_and(|first| self.next_offset - first.start > MOST_BYTES_INLINED) {
            let message =
                format!("the calls of this script come to more than {} kB of text", MOST_BYTES_INLINED / 1000);
            return Err(Flaw::new(call, message, "use `repeat` in place of calling a function many times"));
        }
        Ok(())
    }
}
