//! Statements, and the blocks that indentation makes of them.

use super::formula::{ANY_NUMBER, NEVER_NEGATIVE, Typed};
use super::lexer::{Token, tokens};
use super::parser::{Kind, Let, Parser};
use super::{
    Block, Change, Checked, Ending, Flaw, Formula, Instruction, Piece, Purpose, Span, Statement, Store, Whose,
    unfit_name,
};
use crate::number::Number;
use crate::{Side, text};

const ENDINGS: [(&str, Ending); 4] =
    [("win", Ending::Win), ("loss", Ending::Loss), ("draw", Ending::Draw), ("escape", Ending::Escape)];

impl<'a> Parser<'a> {
    pub(super) fn whole_script(&mut self) -> Checked<Block> {
        let shared = self.check_indentation()?;
        let block = self.lines(shared)?;
        if self.peek() == Token::End { Ok(block) } else { Err(self.misindented()) }
    }

    /// Gives the width that every line shares. Beyond that, tabs and spaces cannot be told apart by eye.
    fn check_indentation(&self) -> Checked<usize> {
        let lines = || {
            self.tokens.iter().filter_map(|(token, span)| {
                if let Token::Line(indentation) = token { Some((*indentation, span)) } else { None }
            })
        };
        let first = lines().next().map_or("", |(indentation, _)| indentation);
        let in_common = |(other, _): (&str, _)| {
            first.chars().zip(other.chars()).take_while(|(a, b)| (*a == '\t') == (*b == '\t')).count()
        };
        let shared = lines().map(in_common).min().unwrap_or(0);
        let with = |tab: bool| {
            lines().find(|(indentation, _)| indentation.chars().skip(shared).any(|space| (space == '\t') == tab))
        };
        match (with(true), with(false)) {
            (Some((_, span)), Some(_)) => {
                Err(Flaw::new(span, "this line is indented with a tab, among spaces", "use spaces alone"))
            }
            _ => Ok(shared),
        }
    }

    fn indentation(&self) -> Option<usize> {
        if let Token::Line(indentation) = self.peek() { Some(indentation.chars().count()) } else { None }
    }

    fn misindented(&self) -> Box<Flaw> {
        let span = self.tokens.get(self.next + 1).map_or(self.span(), |(_, span)| span.clone());
        Flaw::new(
            &span,
            "this line is not indented as any before it is",
            "line it up with its block; a new block starts only after a colon",
        )
    }

    /// The lines that are indented by `width`.
    fn lines(&mut self, width: usize) -> Checked<Block> {
        let mut block = Vec::new();
        while self.indentation().is_some_and(|next| next >= width) {
            if self.indentation() != Some(width) {
                return Err(self.misindented());
            }
            self.take();
            self.rest_of_line(Some(width), &mut block)?;
        }
        Ok(block)
    }

    /// `width` is the line's indentation, if these statements start it.
    fn rest_of_line(&mut self, mut width: Option<usize>, block: &mut Block) -> Checked<()> {
        loop {
            let start = self.span().start;
            let instruction = if self.eat("if") { self.conditional(width)? } else { self.simple()? };
            block.push(Statement { instruction, span: self.since(start) });
            let is_parted = self.eat(";");
            match self.peek() {
                Token::Line(_) | Token::End => return Ok(()),
                _ if is_parted => width = None,
                _ => return Err(self.unexpected("the end of the statement")),
            }
        }
    }

    fn conditional(&mut self, width: Option<usize>) -> Checked<Instruction> {
        let mut arms = Vec::new();
        loop {
            let test = self.number()?.formula;
            arms.push((test, self.block(width)?));
            let Token::Word(word @ ("elif" | "else")) = self.peek_at(1) else { break };
            if width.is_none() || self.indentation() != width {
                break;
            }
            self.next += 2;
            if word == "else" && self.peek() == Token::Word("if") {
                return Err(Flaw::new(&self.span(), "`else` takes no test", "write `elif`"));
            } else if word == "else" {
                return Ok(Instruction::If(arms, self.block(width)?));
            }
        }
        Ok(Instruction::If(arms, Vec::new()))
    }

    /// A colon, and the rest of its line or the lines that are indented under it.
    fn block(&mut self, outer: Option<usize>) -> Checked<Block> {
        let (colon, lets) = (self.span(), self.lets.len());
        self.expect(":")?;
        let block = self.nested(
            |parser| &mut parser.blocks,
            |parser| match (parser.indentation(), parser.peek()) {
                (Some(width), _) if outer.is_some_and(|outer| width > outer) => parser.lines(width),
                (Some(_), _) | (_, Token::End) => Err(Flaw::new(
                    &colon,
                    "no block follows this colon",
                    "write it after the colon, or indent the lines below",
                )),
                (None, _) => {
                    let mut block = Vec::new();
                    parser.rest_of_line(None, &mut block).map(|()| block)
                }
            },
        )?;
        self.lets[lets..].iter_mut().for_each(|each| each.is_in_sight = false);
        Ok(block)
    }

    fn simple(&mut self) -> Checked<Instruction> {
        let (Token::Word(word), span) = (self.peek(), self.span()) else { return Err(self.unexpected("a statement")) };
        let misplaced = |advice: &str| {
            Err(Flaw::new(&span, format!("`{word}` cannot be used in {}", self.purpose.described()), advice))
        };
        match (word, self.purpose) {
            ("elif" | "else", _) => Err(Flaw::new(
                &span,
                format!("this `{word}` has no `if`"),
                "line it up under its `if`, with nothing between but that block",
            )),
            ("while" | "for" | "repeat" | "def" | "return", _)
                if !matches!(self.peek_at(1), Token::Sign("=" | "+=" | "-=")) =>
            {
                Err(Flaw::new(&span, "a script has no loops or functions", "to roll many times, write `sum(COUNT, X)`"))
            }
            ("end", Purpose::Habit | Purpose::Rest) => {
                misplaced("end a bout in a move's `does`, in `clash` or in `upkeep`")
            }
            ("play", Purpose::Turn | Purpose::Clash | Purpose::Rest) => {
                misplaced("only a habit chooses a move: put it under [habits]")
            }
            ("let" | "say" | "end" | "play", _) => {
                self.take();
                match word {
                    "let" => self.declaration(),
                    "say" => self.saying(),
                    "end" => self.ending(),
                    _ => self.play(),
                }
            }
            _ => self.assignment(word, &span),
        }
    }

    fn declaration(&mut self) -> Checked<Instruction> {
        if let Token::Dice { .. } = self.peek() {
            return Err(Flaw::new(
                &self.span(),
                format!("{} looks like a die", self.quoted(&self.span())),
                "give the `let` another name, such as `roll`",
            ));
        }
        let (words, (name, span)) = (self.words, self.word("a name")?);
        let taken_by = [
            (self.lets.iter().any(|each| each.is_in_sight && each.name == name), "a `let` already"),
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
        let value = self.formula()?;
        self.lets.push(Let { name, kind: value.kind, is_in_sight: true, is_read: false, span });
        Ok(Instruction::Assign(Store::Let(self.lets.len() - 1), Change::Set, value.formula))
    }

    fn assignment(&mut self, word: &str, span: &Span) -> Checked<Instruction> {
        let is_new = self.peek_at(1) == Token::Sign("=") && self.lets.iter().all(|each| each.name != word);
        let target = self.atom().map_err(|flaw| {
            match flaw.message.starts_with("nothing is named") && !flaw.advice.contains('`') {
                true if is_new => Flaw::new(span, flaw.message, format!("to make it, write `let {word} = ...`")),
                _ if flaw.span == *span && !matches!(self.peek(), Token::Sign(_)) => Flaw::new(
                    span,
                    format!("`{word}` does not start a statement"),
                    text::suggestion(word, ["let", "if", "say", "end", "play"]),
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
        if span.start == equals.end && (sign == "+" || self.text[span.end..].starts_with(char::is_whitespace)) {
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

    fn ending(&mut self) -> Checked<Instruction> {
        let (word, span) = self.word("`win`, `loss`, `draw` or `escape`")?;
        let unknown = || {
            Flaw::new(
                &span,
                format!("a bout cannot end in `{word}`"),
                text::suggestion(word, ENDINGS.map(|(name, _)| name)),
            )
        };
        ENDINGS.iter().find(|(name, _)| *name == word).map(|&(_, ending)| Instruction::End(ending)).ok_or_else(unknown)
    }

    fn play(&mut self) -> Checked<Instruction> {
        let mut options = Vec::new();
        loop {
            let ((word, span), moves) = (self.word("a move")?, &self.words.moves);
            let unknown = || {
                Flaw::new(
                    &span,
                    format!("there is no move named `{word}`"),
                    text::suggestion(word, moves.iter().map(String::as_str)),
                )
            };
            let (index, mut weight) =
                (moves.iter().position(|name| name == word).ok_or_else(unknown)?, Formula::Number(Number::ONE));
            if self.eat("(") {
                self.forbids_dice = Some("a weight");
                weight = self.bracketed(")", Self::number)?.formula;
                self.forbids_dice = None;
            }
            options.push((index, weight));
            if !self.eat(",") {
                return Ok(Instruction::Play(options));
            }
        }
    }

    fn saying(&mut self) -> Checked<Instruction> {
        let Token::Text(line, start) = self.peek() else { return Err(self.unexpected("text in quotes")) };
        self.take();
        let (mut pieces, mut rest) = (Vec::new(), line);
        while let Some((before, after)) = rest.split_once('{') {
            pieces.push(Piece::Text(before.replace("}}", "}")));
            if let Some(after) = after.strip_prefix('{') {
                pieces.push(Piece::Text("{".to_owned()));
                rest = after;
                continue;
            }
            let offset = start + line.len() - after.len();
            let unclosed =
                || Flaw::new(&(offset - 1..offset), "this brace is never closed", "add `}`, or write `{{` for a brace");
            let blank;
            (blank, rest) = after.split_once('}').ok_or_else(unclosed)?;
            pieces.push(self.blank(blank, offset)?);
        }
        pieces.push(Piece::Text(rest.replace("}}", "}")));
        Ok(Instruction::Say(pieces))
    }

    fn blank(&mut self, blank: &'a str, offset: usize) -> Checked<Piece> {
        match blank.trim() {
            "my.name" => return Ok(Piece::Name(Whose::My)),
            "their.name" if self.purpose.is_in_a_bout() => return Ok(Piece::Name(Whose::Their)),
            "you" => return Ok(Piece::NameOf(Side::You)),
            "foe" => return Ok(Piece::NameOf(Side::Foe)),
            _ => {}
        }
        let mut inner = tokens(blank, offset)?;
        inner.retain(|(token, _)| !matches!(token, Token::Line(_)));
        let outer = (std::mem::replace(&mut self.tokens, inner), std::mem::take(&mut self.next));
        (self.forbids_dice, self.is_only_told) = (Some("a blank"), true);
        let value = self.formula()?;
        if self.peek() != Token::End {
            return Err(self.unexpected("`}`"));
        }
        ((self.tokens, self.next), self.forbids_dice, self.is_only_told) = (outer, None, false);
        Ok(if value.kind == Kind::Move { Piece::Move(value.formula) } else { Piece::Number(value.formula) })
    }
}
