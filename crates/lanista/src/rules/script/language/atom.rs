//! The smallest parts of a formula: numbers and names, and where dice and calls begin.

use super::formula::{ANY_NUMBER, NEVER_NEGATIVE, Typed};
use super::lexer::{Token, starts_a_die};
use super::names::{FUNCTIONS, KEYWORDS, UNRESERVED_FUNCTIONS};
use super::parser::{Kind, Let, Parser};
use super::{Checked, Flaw, Formula, Purpose, Span, Store, Whose};
use crate::number::Number;
use crate::{PerSide, Side, text};

pub(super) type Atom = (Formula, Kind);

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Checked<Typed> {
        let span = self.span();
        let (formula, kind) = match self.peek() {
            Token::Number(number) => {
                self.take();
                self.with_any_dice((Formula::Number(number), NEVER_NEGATIVE), span.start)?
            }
            Token::Sign("(") => {
                self.take();
                let inner = self.bracketed(")", Self::formula)?;
                self.with_any_dice((inner.formula, inner.kind), span.start)?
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

    /// What has just been read from `start`, or dice if it is their count.
    fn with_any_dice(&mut self, (formula, kind): Atom, start: usize) -> Checked<Atom> {
        let count = self.typed(formula, kind, start);
        match starts_a_die(self.rest_from(count.span.end)) {
            true => self.dice(start, count.span.end, self.as_number(count)?.formula),
            false => Ok((count.formula, kind)),
        }
    }

    pub(super) fn check_dice_allowed(&self, span: &Span) -> Checked<()> {
        let Some(what) = self.forbids_dice else { return Ok(()) };
        let advice = if what.starts_with('`') {
            "roll in `does`, and keep what it gives in a counter"
        } else {
            "roll first, with `let`, and use its name"
        };
        Err(Flaw::new(span, format!("{what} cannot have dice, and {} is rolled", self.quoted(span)), advice))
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
        let is_called = self.peek() == Token::Sign("(");
        if let Some(function) = self.function_named(word).filter(|_| is_called) {
            return self.call_for_a_value(function, span);
        } else if FUNCTIONS.contains(&word) || UNRESERVED_FUNCTIONS.contains(&word) && is_called {
            return self.built_in(word, span);
        }
        let is_a_die = starts_a_die(self.rest_from(span.start));
        if is_a_die && (is_called || !self.is_a_name(word)) {
            return self.dice(span.start, span.start, Formula::Number(Number::ONE));
        } else if let Some(place) = self.let_named(word) {
            return self.read_let(place, span);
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

    /// Whether the file, or the script, has its own use for a word.
    fn is_a_name(&self, word: &str) -> bool {
        let words = self.words;
        self.let_named(word).is_some()
            || words.counter(word, None).is_some()
            || words.tables.iter().map(|(name, _)| name).chain(&words.moves).any(|name| name == word)
    }

    fn read_let(&mut self, place: usize, span: &Span) -> Checked<Atom> {
        self.lets[place].is_read = true;
        let Let { name, kind, slot, is_passing, .. } = self.lets[place];
        match (kind, self.eat("[")) {
            (Kind::List | Kind::Unknown, true) => {
                let index = self.bracketed("]", Self::number)?.formula;
                Ok((Formula::Entry(slot, Box::new(index)), ANY_NUMBER))
            }
            (Kind::List, false) => Err(Flaw::new(
                span,
                format!("`{name}` is a list of dice, and is used as a number"),
                format!("write `{name}[1]` for the highest"),
            )),
            (_, true) => Err(Flaw::new(
                span,
                format!("`{name}` is one value, and takes no index"),
                format!("for a list of dice, write `let {name} = sorted(3d6)`"),
            )),
            _ => Ok((if is_passing { Formula::Argument(slot) } else { Formula::Read(Store::Let(slot)) }, kind)),
        }
    }

    /// The slot of the list that is named next, if one of the signs that may follow it does.
    pub(super) fn take_a_list(&mut self, followers: &[Token<'_>]) -> Option<usize> {
        let Token::Word(word) = self.peek() else { return None };
        let place = self.let_named(word).filter(|&place| self.lets[place].kind == Kind::List)?;
        followers.contains(&self.peek_at(1)).then(|| {
            (self.next, self.lets[place].is_read) = (self.next + 1, true);
            self.lets[place].slot
        })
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
        if self.own_lets().iter().any(|each| each.name == word) {
            return Flaw::new(
                span,
                format!("`{word}` is a `let` of a block that has ended"),
                format!("put `let {word} = 0` above that block, and assign it inside"),
            );
        }
        let functions = || self.words.functions.iter().map(|function| function.name.as_str());
        let advice = match word {
            _ if self.function_named(word).is_some() => format!("to call the function, write `{word}()`"),
            _ if self.lets[..self.first_own_let].iter().any(|each| each.is_in_sight && each.name == word) => {
                format!("a function cannot see the `let`s of its caller: add `{word}` to its `takes`")
            }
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
            "int" => "use `floor`, `ceil` or `round`".to_owned(),
            "random" | "rand" | "roll" if self.peek() == Token::Sign("(") => {
                "use dice, as in `d6`, or `chance(1/3)`".to_owned()
            }
            _ if self.peek() == Token::Sign("(") => {
                text::suggestion(word, functions().chain(FUNCTIONS).chain(UNRESERVED_FUNCTIONS))
            }
            _ => {
                let lets = self.own_lets().iter().filter(|each| each.is_in_sight).map(|each| each.name);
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
            Purpose::Worth => "is over when the bout is won".to_owned(),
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
}
