//! The smallest parts of a formula: numbers, dice, names and calls.

use super::formula::{ANY_NUMBER, NEVER_NEGATIVE, Typed, signed_as};
use super::lexer::Token;
use super::names::{FUNCTIONS, KEYWORDS};
use super::parser::{Kind, Parser};
use super::{Checked, Flaw, Formula, Function, MOST_DICE, MOST_FACES, Operator, Purpose, Span, Store, Whose};
use crate::number::Number;
use crate::{PerSide, Side, text};

type Atom = (Formula, Kind);

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Checked<Typed> {
        let span = self.span();
        let (formula, kind) = match self.peek() {
            Token::Number(number) => (self.take(), (Formula::Number(number), NEVER_NEGATIVE)).1,
            Token::Dice { count, faces } => {
                self.take();
                let has_no_faces =
                    self.words.as_in_0_2 && self.text[span.clone()].to_ascii_lowercase().ends_with("d00");
                self.dice(count, if has_no_faces { 0 } else { faces }, &span)?
            }
            Token::Sign("(") => {
                self.take();
                let inner = self.bracketed(")", Self::formula)?;
                (inner.formula, inner.kind)
            }
            Token::Word(word) if !KEYWORDS.contains(&word) || ["my", "their", "none", "turn"].contains(&word) => {
                self.take();
                self.named(word, &span)?
            }
            Token::Text(..) => {
                return Err(Flaw::new(
                    &span,
                    "text in quotes can stand only after `say`",
                    "write a move's name without quotes",
                ));
            }
            _ => return Err(self.unexpected("a number or a name")),
        };
        Ok(self.typed(formula, kind, span.start))
    }

    fn check_dice_allowed(&self, span: &Span) -> Checked<()> {
        let Some(what) = self.forbids_dice else { return Ok(()) };
        let advice = if what == "`when`" {
            "roll in `does`, and keep what it gives in a counter"
        } else {
            "roll first, with `let`, and use its name"
        };
        Err(Flaw::new(span, format!("{what} cannot have dice, and {} is rolled", self.quoted(span)), advice))
    }

    fn dice(&mut self, count: i64, faces: i64, span: &Span) -> Checked<Atom> {
        self.check_dice_allowed(span)?;
        if count > MOST_DICE || faces > MOST_FACES {
            return Err(Flaw::new(
                span,
                format!("{} is too large a roll", self.quoted(span)),
                format!("keep to {MOST_DICE} dice and {MOST_FACES} faces"),
            ));
        }
        let formula = if count < 1 || faces < 1 {
            let message = format!("{} is always 0", self.quoted(span));
            self.facts.doubts.push(*Flaw::new(span, message, "roll at least one die, with at least one face"));
            Formula::Number(Number::ZERO)
        } else {
            Formula::Dice { count, faces, listed: Default::default() }
        };
        Ok((formula, NEVER_NEGATIVE))
    }

    fn check_in_a_bout(&self, span: &Span) -> Checked<()> {
        let advice = match self.purpose {
            _ if self.purpose.is_in_a_bout() => return Ok(()),
            Purpose::Roll => "use only numbers, dice and tables",
            _ => "between bouts there are only `my` attributes and the tables",
        };
        let place = if self.purpose == Purpose::Offer { "a reward" } else { self.purpose.described() };
        Err(Flaw::new(span, format!("{} cannot be used in {place}", self.quoted(span)), advice))
    }

    fn named(&mut self, word: &'a str, span: &Span) -> Checked<Atom> {
        let words = self.words;
        if let Some(whose) = [("my", Whose::My), ("their", Whose::Their)].iter().find(|(known, _)| *known == word) {
            return self.member(whose.1, span.start);
        }
        if FUNCTIONS.contains(&word) || (["d", "D"].contains(&word) && self.peek() == Token::Sign("(")) {
            return self.call(word, span);
        }
        if let Some(slot) = self.lets.iter().position(|each| each.is_in_sight && each.name == word) {
            self.lets[slot].is_read = true;
            return Ok((Formula::Read(Store::Let(slot)), self.lets[slot].kind));
        }
        if let Some(index) = words.tables.iter().position(|(name, _)| name == word) {
            return self.entry(index, span);
        }
        let as_a_move =
            ["none"].into_iter().chain(words.moves.iter().map(String::as_str)).position(|name| name == word);
        let atom = match (as_a_move, words.counter(word, None)) {
            (Some(number), _) if self.purpose.is_in_a_bout() => {
                (Formula::Number(Number::from(number as i32)), Kind::Move)
            }
            (_, Some(gauge)) => self.gauge(PerSide::from_fn(|_| gauge)),
            _ if word == "turn" => (Formula::Turn, NEVER_NEGATIVE),
            _ => return Err(self.unknown(word, span)),
        };
        self.check_in_a_bout(span).map(|()| atom)
    }

    fn gauge(&mut self, gauges: PerSide<usize>) -> Atom {
        self.facts.counters.extend([gauges.you, gauges.foe]);
        (Formula::Read(Store::Gauge(gauges)), Kind::Number { may_be_negative: self.words.gauges[gauges.you].least < 0 })
    }

    fn is_a_fighters(&self, word: &str) -> bool {
        self.words.attributes.iter().any(|attribute| attribute.name == word)
            || self.words.counter(word, Some(Side::You)).is_some()
    }

    pub(super) fn unknown(&self, word: &str, span: &Span) -> Box<Flaw> {
        if self.lets.iter().any(|each| each.name == word) {
            return Flaw::new(
                span,
                format!("`{word}` is a `let` of a block that has ended"),
                format!("put `let {word} = 0` above that block, and assign it inside"),
            );
        }
        let advice = match word {
            _ if self.purpose == Purpose::Roll && self.words.tables.is_empty() => {
                "write a number, or dice such as `2d6+1`".to_owned()
            }
            _ if self.purpose != Purpose::Roll && (self.is_a_fighters(word) || ["move", "last"].contains(&word)) => {
                format!("say whose it is: `my.{word}` or `their.{word}`")
            }
            "you" | "foe" | "your" | "me" | "self" | "his" | "her" | "enemy" | "target"
                if self.peek() == Token::Sign(".") =>
            {
                "write `my` for the one whose script it is, and `their` for the other".to_owned()
            }
            "true" | "True" | "false" | "False" => "write 1 for true and 0 for false".to_owned(),
            "round" | "int" => "use `floor` or `ceil`".to_owned(),
            "random" | "rand" | "roll" if self.peek() == Token::Sign("(") => {
                "use dice, as in `d6`, or `chance(1/3)`".to_owned()
            }
            _ if self.peek() == Token::Sign("(") => text::suggestion(word, FUNCTIONS.into_iter().chain(["d"])),
            _ if word.starts_with(['d', 'D']) && word[1..].starts_with(|digit: char| digit.is_ascii_digit()) => {
                "write dice as `2d6`; to keep the higher of two, `max(d20, d20)`".to_owned()
            }
            _ => {
                let lets = self.lets.iter().filter(|each| each.is_in_sight).map(|each| each.name);
                let in_a_bout = self
                    .words
                    .counter_names(None)
                    .chain(self.words.moves.iter().map(String::as_str))
                    .chain(["my", "their", "turn", "none"]);
                let tables = self.words.tables.iter().map(|(name, _)| name.as_str());
                text::suggestion(
                    word,
                    lets.chain(tables).chain(in_a_bout.filter(|&name| self.purpose.is_in_a_bout() || name == "my")),
                )
            }
        };
        Flaw::new(span, format!("nothing is named {}", text::quoted(word)), advice)
    }

    /// What follows `my` or `their`.
    fn member(&mut self, whose: Whose, start: usize) -> Checked<Atom> {
        self.expect(".")?;
        let (words, (word, word_span)) = (self.words, self.word("an attribute or a counter")?);
        let (span, attribute) =
            (self.since(start), words.attributes.iter().position(|attribute| attribute.name == word));
        let is_my_attribute = whose != Whose::Their && attribute.is_some() && self.purpose != Purpose::Roll;
        if !is_my_attribute && (attribute.is_some() || self.is_a_fighters(word) || ["move", "last"].contains(&word)) {
            self.check_in_a_bout(&span)?;
        }
        let own = |gauge_of: &dyn Fn(Side) -> Option<usize>| {
            Some(PerSide { you: gauge_of(whose.side(Side::You))?, foe: gauge_of(whose.side(Side::Foe))? })
        };
        if let Some(index) = attribute {
            if words.attributes[index].dice {
                self.check_dice_allowed(&span)?;
            }
            return Ok((
                Formula::Read(Store::Attribute(whose, index)),
                if index == words.life { NEVER_NEGATIVE } else { ANY_NUMBER },
            ));
        }
        match (word, own(&|side| words.counter(word, Some(side)))) {
            (_, Some(gauges)) => Ok(self.gauge(gauges)),
            ("move", _) => self.check_move_is_known(whose, &span).map(|()| (Formula::Move(whose), Kind::Move)),
            ("last", _) => {
                self.facts.reads_last[whose as usize] |= !self.is_only_told;
                Ok((
                    Formula::Read(Store::Gauge(PerSide::from_fn(|actor| words.last_move[whose.side(actor)]))),
                    Kind::Move,
                ))
            }
            ("name", _) => {
                Err(Flaw::new(&span, "a name is text, and not a number", "use it alone between braces, in a `say`"))
            }
            _ if words.counter(word, None).is_some() => Err(Flaw::new(
                &span,
                format!("`{word}` is shared, and belongs to neither side"),
                format!("write `{word}` alone"),
            )),
            _ => {
                let known = words.attributes.iter().map(|attribute| attribute.name.as_str());
                let in_a_bout = words
                    .counter_names(Some(Side::You))
                    .step_by(2)
                    .chain(["move", "last"])
                    .filter(|_| self.purpose.is_in_a_bout());
                Err(Flaw::new(
                    &word_span,
                    format!("a fighter has no {}", text::quoted(word)),
                    text::suggestion(word, known.chain(in_a_bout)),
                ))
            }
        }
    }

    fn check_move_is_known(&self, whose: Whose, span: &Span) -> Checked<()> {
        let complaint = match self.purpose {
            Purpose::When | Purpose::Habit => {
                format!("is not yet chosen when {} is worked out", self.purpose.described())
            }
            Purpose::Turn | Purpose::First if self.words.alternates && whose == Whose::Their => {
                "is always `none` here, since turns alternate".to_owned()
            }
            _ => return Ok(()),
        };
        let instead = if whose == Whose::My { "my.last" } else { "their.last" };
        Err(Flaw::new(span, format!("{} {complaint}", self.quoted(span)), format!("use `{instead}`")))
    }

    fn entry(&mut self, index: usize, span: &Span) -> Checked<Atom> {
        let ((name, table), mut indices) = (&self.words.tables[index], Vec::new());
        while self.eat("[") {
            indices.push(self.bracketed("]", Self::number)?.formula);
        }
        if indices.len() != table.depth() {
            let needs = [
                "is one number, and takes no index",
                "is a list, and takes one index",
                "is a list of lists, and takes two indices",
            ];
            return Err(Flaw::new(
                &self.since(span.start),
                format!("`{name}` {}", needs[table.depth()]),
                format!("write `{name}{}`", "[1]".repeat(table.depth())),
            ));
        }
        self.facts.tables.push(index);
        Ok((Formula::Table(index, indices), Kind::Number { may_be_negative: table.has_a_negative() }))
    }

    fn call(&mut self, function: &str, name: &Span) -> Checked<Atom> {
        self.expect("(")?;
        if function == "full" {
            return self.full(name.start);
        }
        let arguments =
            self.list(")")?.into_iter().map(|argument| self.as_number(argument)).collect::<Checked<Vec<_>>>()?;
        let (span, kinds) =
            (self.since(name.start), arguments.iter().map(|argument| argument.kind).collect::<Vec<_>>());
        let (takes, example) = match function {
            "min" | "max" => (2..=usize::MAX, "(a, b)"),
            "sum" => (2..=2, "(5, d6 >= 5)"),
            "chance" => (1..=1, "(1/3)"),
            _ => (1..=1, "(x)"),
        };
        let mut formulas = arguments.into_iter().map(|argument| argument.formula);
        let (Some(first), true) = (formulas.next(), takes.contains(&kinds.len())) else {
            let count = [(1, "one value"), (2, "two values"), (usize::MAX, "two values or more")]
                .iter()
                .find(|(most, _)| most == takes.end());
            return Err(Flaw::new(
                &span,
                format!("`{function}` takes {}", count.map_or("", |count| count.1)),
                format!("write it as in `{function}{example}`"),
            ));
        };
        let fixed = |formula: &Formula| if let Formula::Number(number) = formula { Some(number.floor()) } else { None };
        Ok(match function {
            "min" | "max" => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                let kind = if operator == Operator::Max && kinds.contains(&NEVER_NEGATIVE) {
                    NEVER_NEGATIVE
                } else {
                    signed_as(kinds.into_iter())
                };
                (Formula::Chain(Box::new(first), formulas.map(|next| (operator, next, span.clone())).collect()), kind)
            }
            "abs" => (Formula::Apply(Function::Abs, Box::new(first)), NEVER_NEGATIVE),
            "floor" => (Formula::Apply(Function::Floor, Box::new(first)), kinds[0]),
            "ceil" => (Formula::Apply(Function::Ceil, Box::new(first)), kinds[0]),
            "chance" => self
                .check_dice_allowed(&span)
                .map(|()| (Formula::Chance(Box::new(first), span.clone()), NEVER_NEGATIVE))?,
            "sum" if fixed(&first).is_some_and(|count| count > MOST_DICE) => {
                return Err(Flaw::new(&span, "this sum has too many terms", format!("keep to {MOST_DICE}")));
            }
            "sum" => (
                Formula::Sum(Box::new([first, formulas.next().unwrap_or(Formula::Number(Number::ZERO))]), span),
                kinds[1],
            ),
            _ => match fixed(&first) {
                Some(faces) => self.dice(1, faces, &span)?,
                None => self
                    .check_dice_allowed(&span)
                    .map(|()| (Formula::Die(Box::new(first), span.clone()), NEVER_NEGATIVE))?,
            },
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
                let advice = format!("write it as in `full(my.{})`", self.words.attributes[self.words.life].name);
                Err(Flaw::new(&self.since(start), "`full` takes an attribute that is a number", advice))
            }
        }
    }
}
