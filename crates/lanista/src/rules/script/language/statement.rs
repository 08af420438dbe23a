//! Statements, and the blocks that indentation makes of them.

use super::formula::{ANY_NUMBER, NEVER_NEGATIVE};
use super::lexer::{Token, tokens};
use super::parser::{Kind, Parser};
use super::{Block, Checked, Ending, Flaw, Formula, Instruction, MOST_ROUNDS, Piece, Purpose, Statement, Whose};
use crate::number::Number;
use crate::{Side, text};

/// Of `repeat`s that stand inside each other.
const MOST_ROUNDS_IN_ALL: i64 = 10_000;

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
            let instruction = if self.eat("if") {
                self.conditional(width)?
            } else if !self.is_assigned() && self.eat("repeat") {
                self.repetition(width)?
            } else {
                self.simple()?
            };
            block.push(Statement { instruction, span: self.since(start) });
            let is_parted = self.eat(";");
            match self.peek() {
                Token::Line(_) | Token::End => return Ok(()),
                _ if is_parted => width = None,
                _ => return Err(self.unexpected("the end of the statement")),
            }
        }
    }

    /// Whether the next word is given a value. It is then a name, even if a statement can start with it.
    fn is_assigned(&self) -> bool {
        matches!(self.peek_at(1), Token::Sign("=" | "+=" | "-="))
    }

    fn repetition(&mut self, width: Option<usize>) -> Checked<Instruction> {
        let (count, outer) = (self.number()?, self.rounds);
        let rounds = count.formula.as_number().map_or(1, |rounds| rounds.floor().max(1));
        if rounds > MOST_ROUNDS {
            return Err(Flaw::new(
                &count.span,
                format!("this repeats {rounds} times"),
                format!("keep to {MOST_ROUNDS}"),
            ));
        } else if outer * rounds > MOST_ROUNDS_IN_ALL {
            let message = format!("with the `repeat`s around it, this repeats {} times", outer * rounds);
            return Err(Flaw::new(&count.span, message, format!("keep to {MOST_ROUNDS_IN_ALL} in all")));
        }
        // The block is read once but runs many times, so any `let` may be below 0 from an earlier round.
        self.lets.iter_mut().filter(|each| each.kind == NEVER_NEGATIVE).for_each(|each| each.kind = ANY_NUMBER);
        self.rounds *= rounds;
        let block = self.block(width)?;
        self.rounds = outer;
        Ok(Instruction::Repeat(count.formula, block))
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
            _ if self.peek_at(1) == Token::Sign("(")
                && let Some(function) = self.function_named(word) =>
            {
                self.take();
                self.call_as_a_statement(function, &span)
            }
            ("while" | "for", _) if !self.is_assigned() => Err(Flaw::new(
                &span,
                format!("a script has no `{word}`"),
                "to do something several times, write `repeat 3:`",
            )),
            ("def" | "return", _) if !self.is_assigned() => Err(Flaw::new(
                &span,
                format!("a script has no `{word}`"),
                "a function is a table of its own, [functions.NAME], with `takes` and either `does` or `gives`",
            )),
            ("again", Purpose::Habit | Purpose::Rest) if !self.is_assigned() => misplaced("put it in a move's `does`"),
            ("again", _) if !self.is_assigned() && !self.words.alternates => Err(Flaw::new(
                &span,
                "`again` needs turns that alternate",
                "put `turns = \"alternate\"` under [bout], or strike twice with `repeat 2:`",
            )),
            ("again", _) if !self.is_assigned() => Ok((self.take(), Instruction::Again).1),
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
        let piece = match self.take_a_list(&[Token::End]) {
            Some(slot) => Piece::List(slot),
            None => self.formula().map(|value| {
                if value.kind == Kind::Move { Piece::Move(value.formula) } else { Piece::Number(value.formula) }
            })?,
        };
        if self.peek() != Token::End {
            return Err(self.unexpected("`}`"));
        }
        ((self.tokens, self.next), self.forbids_dice, self.is_only_told) = (outer, None, false);
        Ok(piece)
    }
}
