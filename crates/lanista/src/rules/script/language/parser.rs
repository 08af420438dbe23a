//! The state of reading one script: where it has got to, and which `let`s are in sight.

use super::lexer::{Token, starts_a_die, starts_a_modifier, tokens};
use super::{Body, Checked, Facts, Flaw, Formula, Purpose, Span, Vocabulary};
use crate::text;

const MOST_LEVELS: usize = 32;

/// What a formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number {
        may_be_negative: bool,
    },
    Move,
    /// Sorted dice.
    List,
    /// An argument of a function that nothing calls.
    Unknown,
}

pub(super) struct Let<'a> {
    pub(super) name: &'a str,
    pub(super) kind: Kind,
    /// Where its value is. That is its own place among the `let`s, unless it is another name for a list.
    pub(super) slot: usize,
    /// Whether it is an argument of a function that gives a value, and so lasts only for a formula.
    pub(super) is_passing: bool,
    pub(super) is_in_sight: bool,
    pub(super) is_read: bool,
    pub(super) span: Span,
}

pub(super) struct Parser<'a> {
    /// The script or the function at hand, and where its spans start.
    pub(super) text: &'a str,
    pub(super) offset: usize,
    pub(super) tokens: Vec<(Token<'a>, Span)>,
    pub(super) next: usize,
    pub(super) words: &'a Vocabulary,
    pub(super) purpose: Purpose,
    pub(super) lets: Vec<Let<'a>>,
    /// The first that the function at hand has made, and the most that there have been at once.
    pub(super) first_own_let: usize,
    pub(super) most_lets: usize,
    /// The functions that are being read, outermost first, and where the spans of the next one start.
    pub(super) calls: Vec<usize>,
    pub(super) next_offset: usize,
    /// How often the statement at hand is run by the `repeat`s around it, as far as their counts are fixed.
    pub(super) rounds: i64,
    pub(super) facts: Facts,
    /// What is being read that may have no dice.
    pub(super) forbids_dice: Option<&'static str>,
    /// Whether it is a blank of a `say`, which the solver never works out.
    pub(super) is_only_told: bool,
    pub(super) brackets: usize,
    pub(super) blocks: usize,
}

/// What was read, and what the script was found to do. The facts are given even after a flaw, since their calls are
/// needed to say in which function it lies.
pub(crate) type Reading<T> = (Checked<T>, Facts);

pub(crate) fn script(text: &str, purpose: Purpose, words: &Vocabulary) -> Reading<Body> {
    Parser::read(text, purpose, words, |parser| {
        let block = parser.whole_script()?;
        parser.end_lets(0);
        Ok(Body { block, lets: parser.most_lets })
    })
}

pub(crate) fn formula(text: &str, purpose: Purpose, words: &Vocabulary) -> Reading<Formula> {
    Parser::read(text, purpose, words, |parser| {
        let forbids_dice = matches!(purpose, Purpose::When | Purpose::Offer | Purpose::Worth);
        parser.forbids_dice = forbids_dice.then(|| purpose.described());
        let read = parser.whole_formula()?;
        Ok(parser.as_number(read)?.formula)
    })
}

/// Checks a function as if it were called for `purpose`, with arguments of any kind.
pub(crate) fn uncalled(function: usize, purpose: Purpose, words: &Vocabulary) -> Reading<()> {
    let definition = &words.functions[function];
    Parser::read(&definition.text, purpose, words, |parser| {
        parser.calls.push(function);
        definition.takes.iter().for_each(|name| _ = parser.add_let(name, Kind::Unknown, 0..0));
        if definition.gives { parser.whole_formula().map(drop) } else { parser.whole_script().map(drop) }
    })
}

impl<'a> Parser<'a> {
    fn read<T>(
        text: &'a str,
        purpose: Purpose,
        words: &'a Vocabulary,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Reading<T> {
        let mut parser = Self {
            text,
            offset: 0,
            tokens: Vec::new(),
            next: 0,
            words,
            purpose,
            lets: Vec::new(),
            first_own_let: 0,
            most_lets: 0,
            calls: Vec::new(),
            next_offset: text.len() + 1,
            rounds: 1,
            facts: Facts::default(),
            forbids_dice: None,
            is_only_told: false,
            brackets: 0,
            blocks: 0,
        };
        let read = tokens(text, 0).and_then(|tokens| {
            parser.tokens = tokens;
            read(&mut parser)
        });
        (read, parser.facts)
    }

    /// The `let`s that the script or the function at hand has made, in sight or not.
    pub(super) fn own_lets(&self) -> &[Let<'a>] {
        &self.lets[self.first_own_let..]
    }

    pub(super) fn let_named(&self, name: &str) -> Option<usize> {
        let own = self.own_lets().iter().position(|each| each.is_in_sight && each.name == name);
        own.map(|place| self.first_own_let + place)
    }

    pub(super) fn add_let(&mut self, name: &'a str, kind: Kind, span: Span) -> &mut Let<'a> {
        let slot = self.lets.len();
        self.lets.push(Let { name, kind, slot, is_passing: false, is_in_sight: true, is_read: false, span });
        self.most_lets = self.most_lets.max(slot + 1);
        &mut self.lets[slot]
    }

    /// Frees the slots from `first` on.
    pub(super) fn end_lets(&mut self, first: usize) {
        for Let { name, span, .. } in self.lets.drain(first..).filter(|each| !each.is_read) {
            self.facts.doubts.push(*Flaw::new(
                &span,
                format!("nothing reads `{name}`"),
                "use it below, or take it out",
            ));
        }
    }

    pub(super) fn written(&self, span: &Span) -> &'a str {
        &self.text[span.start - self.offset..span.end - self.offset]
    }

    /// The text from a place to its end.
    pub(super) fn rest_from(&self, place: usize) -> &'a str {
        &self.text[place - self.offset..]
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
        text::quoted(self.written(span))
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
            Token::Word(_) if starts_a_die(self.rest_from(span.start)) => {
                "for a number of dice that varies, put it in brackets with no space after, as in `(my.pool)d6`"
            }
            Token::Word(word) if starts_a_modifier(word) => {
                "it must follow dice, with no space between, as in `4d6kh3`"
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
        let is_on_a_later_line = self.written(&(opener.start..self.span().start.max(opener.start))).contains('\n');
        if self.eat(closer) {
            Ok(read)
        } else if is_on_a_later_line || matches!(self.peek(), Token::End | Token::Sign(":")) {
            Err(Flaw::new(&opener, "this bracket is never closed", format!("add `{closer}`")))
        } else {
            Err(self.unexpected(&format!("`{closer}`")))
        }
    }
}
