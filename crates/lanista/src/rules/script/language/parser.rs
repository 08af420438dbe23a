//! The state of reading one script: where it has got to, and which `let`s are in sight.

use super::lexer::{Token, tokens};
use super::{Body, Checked, Facts, Flaw, Formula, Purpose, Span, Vocabulary};
use crate::text;

const MOST_LEVELS: usize = 32;

/// What a formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number { may_be_negative: bool },
    Move,
}

pub(super) struct Let<'a> {
    pub(super) name: &'a str,
    pub(super) kind: Kind,
    pub(super) is_in_sight: bool,
    pub(super) is_read: bool,
    pub(super) span: Span,
}

pub(super) struct Parser<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<(Token<'a>, Span)>,
    pub(super) next: usize,
    pub(super) words: &'a Vocabulary,
    pub(super) purpose: Purpose,
    pub(super) lets: Vec<Let<'a>>,
    pub(super) facts: Facts,
    /// What is being read that may have no dice.
    pub(super) forbids_dice: Option<&'static str>,
    /// Whether it is a blank of a `say`, which the solver never works out.
    pub(super) is_only_told: bool,
    pub(super) brackets: usize,
    pub(super) blocks: usize,
}

pub(crate) fn script(text: &str, purpose: Purpose, words: &Vocabulary) -> Checked<(Body, Facts)> {
    let mut parser = Parser::new(text, purpose, words)?;
    let block = parser.whole_script()?;
    for Let { name, span, .. } in parser.lets.iter().filter(|each| !each.is_read) {
        parser.facts.doubts.push(*Flaw::new(span, format!("nothing reads `{name}`"), "use it below, or take it out"));
    }
    Ok((Body { block, lets: parser.lets.len() }, parser.facts))
}

pub(crate) fn formula(text: &str, purpose: Purpose, words: &Vocabulary) -> Checked<(Formula, Facts)> {
    let mut parser = Parser::new(text, purpose, words)?;
    parser.tokens.retain(|(token, _)| !matches!(token, Token::Line(_)));
    parser.forbids_dice = matches!(purpose, Purpose::When | Purpose::Offer).then_some("`when`");
    let formula = parser.number()?.formula;
    if parser.peek() != Token::End {
        return Err(parser.unexpected("the end of the formula"));
    }
    Ok((formula, parser.facts))
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, purpose: Purpose, words: &'a Vocabulary) -> Checked<Self> {
        let (lets, facts, forbids_dice, is_only_told) = Default::default();
        Ok(Self {
            text,
            tokens: tokens(text, 0)?,
            next: 0,
            words,
            purpose,
            lets,
            facts,
            forbids_dice,
            is_only_told,
            brackets: 0,
            blocks: 0,
        })
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    pub(super) fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.next + ahead).map_or(Token::End, |(token, _)| *token)
    }

    pub(super) fn span(&self) -> Span {
        match self.tokens[self.next.min(self.tokens.len() - 1)] {
            // What is missing at the end of a line is missing there, and not on the next.
            (Token::Line(_), _) if self.next > 0 => self.tokens[self.next - 1].1.end..self.tokens[self.next - 1].1.end,
            (_, ref span) => span.clone(),
        }
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: usize) -> Span {
        start..self.tokens[self.next.clamp(1, self.tokens.len()) - 1].1.end.max(start)
    }

    pub(super) fn quoted(&self, span: &Span) -> String {
        text::quoted(&self.text[span.clone()])
    }

    pub(super) fn take(&mut self) -> (Token<'a>, Span) {
        let taken = (self.peek(), self.span());
        self.next += 1;
        taken
    }

    /// Takes the next token if it is this word or sign.
    pub(super) fn eat(&mut self, wanted: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Word(next) | Token::Sign(next) if next == wanted);
        self.next += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Checked<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    pub(super) fn word(&mut self, wanted: &str) -> Checked<(&'a str, Span)> {
        match self.peek() {
            Token::Word(word) => Ok((word, self.take().1)),
            _ => Err(self.unexpected(wanted)),
        }
    }

    /// Says what stands where `wanted` should, and guesses at what was meant by it.
    pub(super) fn unexpected(&self, wanted: &str) -> Box<Flaw> {
        let span = self.span();
        let advice = match self.peek() {
            Token::Line(_) | Token::End => {
                return Flaw::new(&span, format!("the line ends where {wanted} should be"), format!("add {wanted}"));
            }
            Token::Sign("=") => {
                return Flaw::new(&span, "`=` assigns, and cannot stand in a formula", "to compare, write `==`");
            }
            Token::Sign("&&") => "write `and`",
            Token::Sign("||") => "write `or`",
            Token::Sign("!") => "write `not`",
            Token::Sign("<>") => "write `!=`",
            Token::Sign("//") => "write `floor(a / b)`; a comment starts with #",
            Token::Sign("**") => "there are no powers: multiply, or use a table",
            Token::Sign("?") => "write `A if TEST else B`",
            Token::Sign("{") => "a block starts with a colon, and is indented",
            Token::Sign("*=" | "/=") => "write it out, as in `x = x * 2`",
            Token::Word("is") => "write `==`",
            Token::Word("then") => "write a colon",
            Token::Word("else" | "elif") => "start it on a line of its own, under its `if`",
            Token::Word("d" | "D") | Token::Dice { .. } => "for a number of dice that varies, write `sum(COUNT, d6)`",
            Token::Word(word)
                if word.starts_with(['d', 'D']) && word[1..].starts_with(|digit: char| digit.is_ascii_digit()) =>
            {
                "write dice as `2d6`; to keep the higher of two, `max(d20, d20)`"
            }
            _ => "",
        };
        let advice = if advice.is_empty() { format!("write {wanted} here") } else { advice.to_owned() };
        Flaw::new(&span, format!("{} stands where {wanted} should be", self.quoted(&span)), advice)
    }

    /// Reads something one level further in, by the count that `level` picks.
    pub(super) fn nested<T>(
        &mut self,
        level: fn(&mut Self) -> &mut usize,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if *level(self) == MOST_LEVELS {
            return Err(Flaw::new(
                &self.span(),
                format!("this is nested more than {MOST_LEVELS} levels deep"),
                "work out a part first, with `let`",
            ));
        }
        *level(self) += 1;
        let read = read(self);
        *level(self) -= 1;
        read
    }

    /// Reads what stands in brackets. The opening one has just been taken.
    pub(super) fn bracketed<T>(&mut self, closer: &str, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let opener = self.tokens[self.next - 1].1.clone();
        let read = self.nested(|parser| &mut parser.brackets, read)?;
        let is_on_a_later_line = self.text[opener.start..self.span().start.max(opener.start)].contains('\n');
        if self.eat(closer) {
            Ok(read)
        } else if is_on_a_later_line || matches!(self.peek(), Token::End | Token::Sign(":")) {
            Err(Flaw::new(&opener, "this bracket is never closed", format!("add `{closer}`")))
        } else {
            Err(self.unexpected(&format!("`{closer}`")))
        }
    }
}
