//! Dice as people write them, such as `4d6kh3` and `(my.pool)d10!cs>=8`.
//!
//! The notation runs letters, digits and signs together, so it is read from the text, and the tokens that it covers are
//! then skipped. Only its brackets hold ordinary formulas.

use std::sync::Arc;

use super::atom::Atom;
use super::formula::{ANY_NUMBER, NEVER_NEGATIVE};
use super::lexer::{is_in_a_word, strip};
use super::parser::Parser;
use super::{Checked, Flaw, Formula, Notation, Span};
use crate::number::Number;
use crate::rules::script::pool::{Explosion, Match, Reroll, SELECTIONS, Term};

const EXAMPLES: &str = "dice are written as in `2d6`, `4d6kh3`, `d6!`, `2d6ro<=2` and `6d10cs>=8`";

struct Cursor<'p, 'a> {
    parser: &'p mut Parser<'a>,
    /// Where the dice start, and how far they have been read.
    start: usize,
    at: usize,
    terms: Vec<(Term, Formula)>,
}

impl<'a> Parser<'a> {
    /// Dice whose `count` stands from `start` to the place of their `d`.
    pub(super) fn dice(&mut self, start: usize, d: usize, count: Formula) -> Checked<Atom> {
        let mut cursor = Cursor { parser: self, start, at: d + 1, terms: vec![(Term::Count, count)] };
        cursor.faces()?;
        while cursor.modifier()? {}
        let Cursor { terms, at, .. } = cursor;
        self.skip_to(at);
        let notation = Notation { terms, span: start..at, listed: Default::default() };
        self.check_dice_allowed(&notation.span)?;
        let kind = if notation.terms[1].0 == Term::Fate { ANY_NUMBER } else { NEVER_NEGATIVE };
        let Some(numbers) = notation.formulas().map(Formula::as_number).collect::<Option<Vec<_>>>() else {
            return Ok((Formula::Pool(Arc::new(notation)), kind));
        };
        let (pool, span) = (notation.pool(numbers), &notation.span);
        let formula = match (pool.fault(), pool.as_plain()) {
            (Some((complaint, advice)), _) => {
                return Err(Flaw::new(span, format!("{} {complaint}", self.quoted(span)), advice));
            }
            (_, Some((0, _) | (_, 0))) => {
                let message = format!("{} is always 0", self.quoted(span));
                self.facts.doubts.push(*Flaw::new(span, message, "roll at least one die, with at least one face"));
                Formula::Number(Number::ZERO)
            }
            (_, Some((count, faces))) => Formula::Dice { count, faces, listed: Default::default() },
            (_, None) => Formula::Pool(Arc::new(notation)),
        };
        Ok((formula, kind))
    }

    /// What stands in the brackets of `sorted`. The opening one has just been taken.
    pub(super) fn dice_to_sort(&mut self) -> Checked<Arc<Notation>> {
        let inner = self.bracketed(")", Self::formula)?;
        let number = |whole| Formula::Number(Number::whole(whole));
        match inner.formula {
            Formula::Dice { count, faces, .. } => Ok(Arc::new(Notation {
                terms: vec![(Term::Count, number(count)), (Term::Faces, number(faces))],
                span: inner.span,
                listed: Default::default(),
            })),
            Formula::Pool(notation) if !notation.terms.iter().any(|(term, _)| matches!(term, Term::Successes(_))) => {
                Ok(notation)
            }
            _ => Err(Flaw::new(
                &inner.span,
                format!("`sorted` takes dice of one kind, and {} is a number", self.quoted(&inner.span)),
                "write it as in `sorted(3d6)` or `sorted((my.pool)d10!)`, and add to each die as you read it",
            )),
        }
    }

    fn skip_to(&mut self, place: usize) {
        self.next = self.tokens.partition_point(|(_, span)| span.start < place);
    }
}

impl<'a> Cursor<'_, 'a> {
    fn rest(&self) -> &'a str {
        self.parser.rest_from(self.at)
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_next = strip(self.rest(), wanted).is_some();
        self.at += if is_next { wanted.len() } else { 0 };
        is_next
    }

    fn skip_spaces(&mut self) {
        while self.eat(" ") || self.eat("\t") {}
    }

    fn so_far(&self) -> &'a str {
        self.parser.written(&(self.start..self.at))
    }

    /// The dice to the end of their word.
    fn span(&self) -> Span {
        self.start..self.at + self.rest().find(|letter| !is_in_a_word(letter)).unwrap_or(self.rest().len())
    }

    fn flaw(&self, complaint: &str, advice: impl Into<String>) -> Box<Flaw> {
        Flaw::new(&self.span(), format!("{} {complaint}", self.parser.quoted(&self.span())), advice)
    }

    fn digits(&mut self) -> &'a str {
        let digits = self.rest().split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        self.at += digits.len();
        digits
    }

    /// Digits, or a formula in brackets.
    fn number(&mut self) -> Checked<Option<Formula>> {
        if self.eat("(") {
            self.parser.skip_to(self.at);
            let formula = self.parser.bracketed(")", Parser::number)?.formula;
            self.at = self.parser.since(self.start).end;
            return Ok(Some(formula));
        }
        let digits = self.digits();
        Ok((!digits.is_empty()).then(|| Formula::Number(Number::whole(digits.parse().unwrap_or(i32::MAX).into()))))
    }

    fn faces(&mut self) -> Checked<()> {
        let hundred = Formula::Number(100.into());
        self.skip_spaces();
        let is_double_zero =
            strip(self.rest(), "00").is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()));
        let term = if self.eat("f") {
            (Term::Fate, Formula::Number(Number::ZERO))
        } else if self.eat("%") || is_double_zero && !self.parser.words.as_in_0_2 && self.eat("00") {
            (Term::Faces, hundred)
        } else {
            (Term::Faces, self.number()?.ok_or_else(|| self.flaw("has no faces", EXAMPLES))?)
        };
        self.terms.push(term);
        Ok(())
    }

    /// Reads one, if one is next.
    fn modifier(&mut self) -> Checked<bool> {
        let selection = SELECTIONS.into_iter().find(|(letters, _)| self.eat(letters));
        let (term, number) = if let Some((_, selection)) = selection {
            (Term::Select(selection), self.number()?.unwrap_or(Formula::Number(Number::ONE)))
        } else if let Some((_, reroll)) =
            [("ro", Reroll::Once), ("rr", Reroll::UntilGone)].into_iter().find(|(letters, _)| self.eat(letters))
        {
            self.some_faces().map(|(faces, number)| (Term::Reroll(reroll, faces), number))?
        } else if self.eat("cs") {
            self.some_faces().map(|(faces, number)| (Term::Successes(faces), number))?
        } else if self.explodes() {
            let explosion = if self.explodes() { Explosion::SameDie } else { Explosion::NewDie };
            self.doubt_a_test_of_explosions();
            (Term::Explode(explosion), Formula::Number(Number::ZERO))
        } else {
            return self.check_the_end().map(|()| false);
        };
        let alike =
            self.terms.iter().filter(|(other, _)| std::mem::discriminant(other) == std::mem::discriminant(&term));
        if alike.count() > usize::from(matches!(term, Term::Select(_))) {
            return Err(self.flaw("says the same kind of thing twice", "say it once: `ro<=2` is for both 1 and 2"));
        }
        self.terms.push((term, number));
        Ok(true)
    }

    /// Takes a `!`, unless it starts the test `!=`.
    fn explodes(&mut self) -> bool {
        (!self.rest().starts_with("!=") || self.rest().starts_with("!==")) && self.eat("!")
    }

    /// In some rollers `d6!>=5` explodes on 5 and 6.
    fn doubt_a_test_of_explosions(&mut self) {
        if self.rest().starts_with(['>', '<', '≥', '≤']) {
            let advice = "only the top face explodes; if a test of the total is meant, put a space before its sign";
            let doubt = self.flaw("is followed by a test of its total, and not by the faces that explode", advice);
            self.parser.facts.doubts.push(*doubt);
        }
    }

    /// What follows `ro`, `rr` or `cs`.
    fn some_faces(&mut self) -> Checked<(Match, Formula)> {
        const SIGNS: [(&str, Match); 6] = [
            ("<=", Match::AtMost),
            ("≤", Match::AtMost),
            (">=", Match::AtLeast),
            ("≥", Match::AtLeast),
            ("==", Match::Exactly),
            ("=", Match::Exactly),
        ];
        let before = self.so_far();
        self.skip_spaces();
        let faces = SIGNS.into_iter().find(|(sign, _)| self.eat(sign)).map_or(Match::Exactly, |(_, faces)| faces);
        let strict = [("<", -1), (">", 1)].into_iter().find(|(sign, _)| self.eat(sign));
        self.skip_spaces();
        let is_negative = self.eat("-");
        let number = self.number()?.ok_or_else(|| {
            self.flaw("does not say which faces", format!("write `{before}1`, `{before}<=2` or `{before}>=5`"))
        })?;
        let number = match number.as_number() {
            Some(number) if is_negative => Formula::Number(number.negated()),
            None if is_negative => return Err(self.flaw("has a minus outside its brackets", "put it inside")),
            _ => number,
        };
        let Some((sign, step)) = strict else { return Ok((faces, number)) };
        let [with, without] = match number.as_number() {
            Some(face) => [face.floor(), face.floor() + step].map(|face| face.to_string()),
            None => ["(N)".to_owned(), format!("(N {step:+})")],
        };
        let advice = format!("write `{before}{sign}={with}` if it does, or `{before}{sign}={without}` if not");
        Err(self.flaw(&format!("may or may not include {with}: dice rollers disagree"), advice))
    }

    /// Refuses what other rollers would read as more notation.
    fn check_the_end(&mut self) -> Checked<()> {
        let (before, rest) = (self.so_far(), self.rest());
        if !rest.starts_with(is_in_a_word) {
            return Ok(());
        }
        let (whole, letter) = (self.span(), ["r", "k", "d"].into_iter().find(|letter| self.eat(letter)));
        let sign = ["<=", ">=", "<", ">"].into_iter().find(|sign| self.eat(sign));
        let (sign, digits) = (sign.map_or(String::new(), |sign| format!("{}=", &sign[..1])), self.digits());
        let number = if digits.is_empty() { "1" } else { digits };
        Err(match letter.filter(|_| !self.rest().starts_with(is_in_a_word)) {
            Some("r") => self.flaw(
                "may roll again once, or until those faces are gone: dice rollers disagree",
                format!("write `{before}ro{sign}{number}` for once, or `{before}rr{sign}{number}` for until"),
            ),
            Some(letter) => self.flaw(
                "does not say which dice",
                format!(
                    "write `{before}{letter}h{number}` for the highest, or `{before}{letter}l{number}` for the lowest"
                ),
            ),
            None => Flaw::new(&whole, format!("{} is not dice", self.parser.quoted(&whole)), EXAMPLES),
        })
    }
}
