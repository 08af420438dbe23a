//! Splits a script into tokens. What word processors make of signs and quotes is read as it was meant.

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, terminated};
use winnow::stream::Location;
use winnow::token::{take_till, take_while};
use winnow::{LocatingSlice, Parser};

use super::{Checked, Flaw, Span};
use crate::number::Number;
use crate::rules::script::pool::SELECTIONS;
use crate::text;

const MOST_LINES: usize = 500;

const QUOTES: [char; 8] = ['"', '“', '”', '„', '\'', '‘', '’', '‚'];

/// As each may be written, and as it is read. A longer one stands before any that it starts with.
const SIGNS: [(&str, &str); 42] = [
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("+=", "+="),
    ("-=", "-="),
    ("−=", "-="),
    ("–=", "-="),
    ("*=", "*="),
    ("/=", "/="),
    ("**", "**"),
    ("//", "//"),
    ("&&", "&&"),
    ("||", "||"),
    ("<>", "<>"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
    (":", ":"),
    (";", ";"),
    (".", "."),
    ("!", "!"),
    ("^", "**"),
    ("?", "?"),
    ("{", "{"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(Number),
    /// What stands between quotes, and where that starts.
    Text(&'a str, usize),
    Sign(&'static str),
    /// The start of a line, with its indentation.
    Line(&'a str),
    End,
}

type Input<'a> = LocatingSlice<&'a str>;
type Parsed<T> = winnow::Result<T, winnow::error::EmptyError>;

pub(crate) fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_a_space(letter: char) -> bool {
    letter != '\n' && (letter.is_whitespace() || letter == '\u{200b}')
}

/// As `d6` and `D20` do.
pub(super) fn looks_like_dice(word: &str) -> bool {
    word.strip_prefix(['d', 'D'])
        .is_some_and(|faces| !faces.is_empty() && faces.bytes().all(|digit| digit.is_ascii_digit()))
}

fn digits<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    alt(((digit1, opt(('.', digit1))).take(), ('.', digit1).take())).parse_next(input)
}

fn spaces<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    terminated(take_while(0.., is_a_space), opt(('#', take_till(0.., '\n')))).parse_next(input)
}

/// The length of the text that `line` starts with. It ends at the first quote after which a statement can end,
/// so that an apostrophe or a quotation may stand inside it.
fn text_length(line: &str) -> Option<(usize, usize)> {
    let is_double = line.starts_with(&QUOTES[..4]);
    let closers = line.match_indices(if is_double { &QUOTES[..4] } else { &QUOTES[4..] }).skip(1);
    let can_end = |&(at, quote): &(usize, &str)| {
        line[at + quote.len()..].trim_start().chars().next().is_none_or(|next| ";#".contains(next))
    };
    closers.clone().find(can_end).or(closers.last()).map(|(at, quote)| (at, at + quote.len()))
}

fn token<'a>(input: &mut Input<'a>, start: usize) -> Checked<Token<'a>> {
    let rest: &'a str = input;
    let first = rest.chars().next().unwrap_or_default();
    let span = |length: usize| start..start + length;
    if let Ok(Some(digits)) = opt(digits).parse_next(input) {
        let too_large = || Flaw::new(&span(digits.len()), "this number has too many digits", "keep to 18");
        return Number::parse(digits).map(Token::Number).ok_or_else(too_large);
    }
    let (token, length) = if is_in_a_word(first) {
        let word = rest.split(|letter| !is_in_a_word(letter)).next().unwrap_or(rest);
        (Token::Word(word), word.len())
    } else if QUOTES.contains(&first) {
        let line = rest.lines().next().unwrap_or(rest);
        let (end, length) = text_length(line).ok_or_else(|| {
            Flaw::new(&span(line.len()), "this text has no closing quote", "end it with one, on the same line")
        })?;
        (Token::Text(&line[first.len_utf8()..end], start + first.len_utf8()), length)
    } else if rest.starts_with("!==") {
        // As in `d6!==6`, where the `!` belongs to the die.
        (Token::Sign("!"), 1)
    } else {
        let (written, sign) = SIGNS.iter().find(|(written, _)| rest.starts_with(written)).ok_or_else(|| {
            let advice = if first == '}' {
                "a block is indented, and needs no braces"
            } else {
                "take it out, or start a comment with #"
            };
            Flaw::new(
                &span(first.len_utf8()),
                format!("{} means nothing in a script", text::quoted(&first.to_string())),
                advice,
            )
        })?;
        (Token::Sign(sign), written.len())
    };
    winnow::stream::Stream::next_slice(input, length);
    Ok(token)
}

/// Where the comments of a script are.
pub(crate) fn comments(script: &str) -> Vec<Span> {
    let spans = tokens(script, 0)
        .unwrap_or_default()
        .into_iter()
        .filter(|(token, _)| !matches!(token, Token::Line(_) | Token::End));
    let (mut comments, mut from) = (Vec::new(), 0);
    for span in spans.map(|(_, span)| span).chain(std::iter::once(script.len()..script.len())) {
        for line in script[from..span.start].split_inclusive('\n') {
            comments.extend(line.find('#').map(|start| from + start..from + line.trim_end().len()));
            from += line.len();
        }
        from = span.end;
    }
    comments
}

/// The tokens of `script`, which starts `offset` bytes into the whole. A line runs on while a bracket is open.
pub(super) fn tokens(script: &str, offset: usize) -> Checked<Vec<(Token<'_>, Span)>> {
    if let Some((at, _)) = script.trim_end().match_indices('\n').nth(MOST_LINES - 1) {
        return Err(Flaw::new(
            &(offset + at + 1..offset + script.len()),
            format!("the script has more than {MOST_LINES} lines"),
            "use a function, or a table, for what repeats",
        ));
    }
    let (mut input, mut tokens) = (LocatingSlice::new(script), Vec::new());
    let (mut starts_a_line, mut open_brackets) = (true, 0_usize);
    loop {
        let before = offset + input.current_token_start();
        let indentation = spaces(&mut input).unwrap_or_default();
        let start = offset + input.current_token_start();
        if input.is_empty() {
            let end = tokens.last().map_or(start, |(_, span): &(_, Span)| span.end);
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        }
        if let Parsed::Ok(Some(_)) = opt('\n').parse_next(&mut input) {
            starts_a_line |= open_brackets == 0;
            continue;
        }
        if std::mem::take(&mut starts_a_line) {
            tokens.push((Token::Line(indentation), before..start));
        }
        let token = token(&mut input, start)?;
        match token {
            Token::Sign("(" | "[") => open_brackets += 1,
            Token::Sign(")" | "]") => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        tokens.push((token, start..offset + input.current_token_start()));
    }
}

/// What follows `prefix`, if `text` starts with it in any letter case.
pub(super) fn strip<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// Whether `text` starts with something that is done to dice, such as `kh3`.
pub(super) fn starts_a_modifier(text: &str) -> bool {
    let mut all = SELECTIONS.iter().map(|(letters, _)| *letters).chain(["ro", "rr", "cs"]);
    all.any(|letters| strip(text, letters).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)))
}

/// Whether `text` starts with a `d` and its faces.
pub(super) fn starts_a_die(text: &str) -> bool {
    let Some(faces) = strip(text, "d") else { return false };
    let is_fate = strip(faces, "f").is_some_and(|rest| !rest.starts_with(is_in_a_word) || starts_a_modifier(rest));
    is_fate
        || faces.starts_with(|first: char| first.is_ascii_digit() || first == '%')
        || faces.trim_start_matches([' ', '\t']).starts_with('(')
}
