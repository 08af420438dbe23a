//! Formulas, from the loosest binding to the tightest, as in Python.

use super::lexer::Token;
use super::parser::{Kind, Parser};
use super::{Checked, Comparison, Flaw, Formula, Function, Operator, Span};
use crate::number::Number;

pub(super) const NEVER_NEGATIVE: Kind = Kind::Number { may_be_negative: false };
pub(super) const ANY_NUMBER: Kind = Kind::Number { may_be_negative: true };

pub(super) struct Typed {
    pub(super) formula: Formula,
    pub(super) kind: Kind,
    pub(super) span: Span,
}

/// A number that can be below 0 only if one of `parts` can.
pub(super) fn signed_as(mut parts: impl Iterator<Item = Kind>) -> Kind {
    Kind::Number { may_be_negative: parts.any(|kind| kind == ANY_NUMBER || kind == Kind::Unknown) }
}

impl Parser<'_> {
    pub(super) fn typed(&self, formula: Formula, kind: Kind, start: usize) -> Typed {
        Typed { formula, kind, span: self.since(start) }
    }

    /// All the tokens that are left, on however many lines.
    pub(super) fn whole_formula(&mut self) -> Checked<Typed> {
        self.tokens.retain(|(token, _)| !matches!(token, Token::Line(_)));
        let read = self.formula()?;
        if self.peek() == Token::End { Ok(read) } else { Err(self.unexpected("the end of the formula")) }
    }

    /// A whole formula that is not a move.
    pub(super) fn number(&mut self) -> Checked<Typed> {
        let read = self.formula()?;
        self.as_number(read)
    }

    pub(super) fn as_number(&self, read: Typed) -> Checked<Typed> {
        if read.kind == Kind::Move {
            let written = self.written(&read.span);
            let test = match (&read.formula, self.words.moves.first()) {
                (Formula::Number(_), _)
                    if self.purpose == super::Purpose::Habit || self.purpose == super::Purpose::When =>
                {
                    format!("their.last == {written}")
                }
                (Formula::Number(_), _) => format!("their.move == {written}"),
                (_, example) => format!("{written} == {}", example.map_or("none", String::as_str)),
            };
            return Err(Flaw::new(
                &read.span,
                format!("{} is a move, and is used as a number", self.quoted(&read.span)),
                format!("compare it, as in `{test}`"),
            ));
        }
        Ok(read)
    }

    pub(super) fn check_alike(&self, one: Kind, other: &Typed) -> Checked<()> {
        match (one, other.kind) {
            (Kind::Move, Kind::Move) | (Kind::Number { .. }, Kind::Number { .. }) => Ok(()),
            (Kind::Unknown, _) | (_, Kind::Unknown) => Ok(()),
            (Kind::Move, _) => {
                let names: Vec<_> = self.words.moves.iter().map(String::as_str).chain(["none"]).collect();
                Err(Flaw::new(
                    &other.span,
                    format!("{} is a number, and is used as a move", self.quoted(&other.span)),
                    format!("use one of {}", names.join(", ")),
                ))
            }
            _ => Err(Flaw::new(
                &other.span,
                format!("{} is a move, and is used as a number", self.quoted(&other.span)),
                "compare a move only with another, as in `their.last == none`",
            )),
        }
    }

    pub(super) fn formula(&mut self) -> Checked<Typed> {
        let (start, mut arms, mut kinds) = (self.span().start, Vec::new(), Vec::new());
        loop {
            let value = self.joined("or")?;
            kinds.first().map_or(Ok(()), |&first| self.check_alike(first, &value))?;
            kinds.push(value.kind);
            if !self.eat("if") {
                let kind = if value.kind == Kind::Move { Kind::Move } else { signed_as(kinds.into_iter()) };
                return Ok(if arms.is_empty() {
                    value
                } else {
                    self.typed(Formula::Choice(arms, Box::new(value.formula)), kind, start)
                });
            }
            let test = self.joined("or")?;
            arms.push([value.formula, self.as_number(test)?.formula]);
            self.expect("else")?;
        }
    }

    /// Parts joined by `or`, or by `and`.
    fn joined(&mut self, word: &str) -> Checked<Typed> {
        let (start, mut parts) = (self.span().start, Vec::new());
        loop {
            let part = if word == "or" { self.joined("and")? } else { self.negation()? };
            let goes_on = self.eat(word);
            if parts.is_empty() && !goes_on {
                return Ok(part);
            }
            parts.push(part);
            if !goes_on {
                break;
            }
        }
        self.check_each_is_a_test(word, &parts)?;
        let parts = parts.into_iter().map(|part| Ok(self.as_number(part)?.formula)).collect::<Checked<_>>()?;
        Ok(self.typed(if word == "or" { Formula::Any(parts) } else { Formula::All(parts) }, NEVER_NEGATIVE, start))
    }

    /// `roll == 19 or 20` would run, but is always true.
    fn check_each_is_a_test(&self, word: &str, parts: &[Typed]) -> Checked<()> {
        let is_plain = |part: &&Typed| matches!(part.formula, Formula::Number(number) if part.kind == Kind::Move || ![Number::ZERO, Number::ONE].contains(&number));
        let Some(plain) = parts.iter().find(is_plain) else { return Ok(()) };
        let written = |part: &Typed| self.written(&part.span);
        let advice = match written(&parts[0]).split_once("==").or(written(&parts[0]).split_once("!=")) {
            Some((subject, first)) => {
                let values: Vec<_> =
                    [first.trim()].into_iter().chain(parts[1..].iter().filter(is_plain).map(written)).collect();
                format!(
                    "write `{} {}in ({})`",
                    subject.trim(),
                    if written(&parts[0]).contains("==") { "" } else { "not " },
                    values.join(", ")
                )
            }
            None => format!("give each side of `{word}` a test of its own, or write `roll in (19, 20)`"),
        };
        Err(Flaw::new(
            &plain.span,
            format!("{} stands alone beside `{word}`, so nothing is compared with it", self.quoted(&plain.span)),
            advice,
        ))
    }

    fn negation(&mut self) -> Checked<Typed> {
        let start = self.span().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(|parser| &mut parser.brackets, Self::negation)?;
        Ok(self.typed(Formula::Apply(Function::Not, Box::new(self.as_number(inner)?.formula)), NEVER_NEGATIVE, start))
    }

    fn comparison_sign(&self) -> Option<Comparison> {
        let Token::Sign(sign @ ("==" | "!=" | "<" | "<=" | ">" | ">=")) = self.peek() else { return None };
        Some(Comparison {
            less: sign.starts_with(['<', '!']),
            equal: sign.ends_with('=') && sign != "!=",
            greater: sign.starts_with(['>', '!']),
        })
    }

    fn comparison(&mut self) -> Checked<Typed> {
        let (start, left) = (self.span().start, self.sum()?);
        let formula = if let Some(comparison) = self.comparison_sign() {
            self.take();
            let right = self.sum()?;
            let [left, right] = if comparison.less == comparison.greater {
                [left, right]
            } else {
                [self.as_number(left)?, self.as_number(right)?]
            };
            self.check_alike(left.kind, &right)?;
            Formula::Compare(comparison, Box::new([left.formula, right.formula]), self.since(start))
        } else if self.peek() == Token::Word("in")
            || [self.peek(), self.peek_at(1)] == [Token::Word("not"), Token::Word("in")]
        {
            let is_negated = self.eat("not");
            self.take();
            let closer = if self.eat("[") { "]" } else { self.expect("(").map(|()| ")")? };
            let options = self.list(closer)?;
            options.iter().try_for_each(|option| self.check_alike(left.kind, option))?;
            let options = options.into_iter().map(|option| option.formula).collect();
            let among = Formula::Among(Box::new(left.formula), options, self.since(start));
            if is_negated { Formula::Apply(Function::Not, Box::new(among)) } else { among }
        } else {
            return Ok(left);
        };
        if self.comparison_sign().is_some() {
            return Err(Flaw::new(
                &self.span(),
                "comparisons cannot be chained",
                "join two with `and`, as in `1 < roll and roll < 6`",
            ));
        }
        Ok(self.typed(formula, NEVER_NEGATIVE, start))
    }

    /// Formulas parted by commas, up to the bracket that closes the one just taken.
    pub(super) fn list(&mut self, closer: &'static str) -> Checked<Vec<Typed>> {
        self.bracketed(closer, |parser| {
            let mut items = vec![parser.formula()?];
            while parser.eat(",") && parser.peek() != Token::Sign(closer) {
                items.push(parser.formula()?);
            }
            Ok(items)
        })
    }

    fn sum(&mut self) -> Checked<Typed> {
        self.chain(&[("+", Operator::Plus), ("-", Operator::Minus)], Self::product)
    }

    fn product(&mut self) -> Checked<Typed> {
        self.chain(&[("*", Operator::Times), ("/", Operator::Over), ("%", Operator::Modulo)], Self::signed)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Checked<Typed>) -> Checked<Typed> {
        let (start, first, mut rest) = (self.span().start, operand(self)?, Vec::new());
        let mut kind = first.kind;
        while let Some(&(_, operator)) =
            operators.iter().find(|(sign, _)| matches!(self.peek(), Token::Sign(next) if next == *sign))
        {
            let sign = self.take().1;
            let next = operand(self)?;
            let next = self.as_number(next)?;
            kind = if operator == Operator::Minus { ANY_NUMBER } else { signed_as([kind, next.kind].into_iter()) };
            rest.push((operator, next.formula, sign.start..next.span.end));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.typed(Formula::Chain(Box::new(self.as_number(first)?.formula), rest), kind, start))
    }

    fn signed(&mut self) -> Checked<Typed> {
        let (start, is_negated) = (self.span().start, self.eat("-"));
        if !is_negated && !self.eat("+") {
            return self.atom();
        }
        let inner = self.nested(|parser| &mut parser.brackets, Self::signed)?;
        Ok(match self.as_number(inner)? {
            Typed { formula, kind, .. } if !is_negated => self.typed(formula, kind, start),
            Typed { formula: Formula::Number(number), .. } => {
                self.typed(Formula::Number(number.negated()), ANY_NUMBER, start)
            }
            Typed { formula, .. } => self.typed(Formula::Apply(Function::Negate, Box::new(formula)), ANY_NUMBER, start),
        })
    }
}
