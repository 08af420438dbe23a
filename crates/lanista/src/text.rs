//! Text as people save it, and text that is safe to show.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::{Error, Result};

const LONGEST_NAME: usize = 100;
const LONGEST_QUOTE: usize = 40;

/// Reads a text file in any encoding that editors and spreadsheets save. Every kind of line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // DOS programs end a file with Ctrl-Z.
    decoded(bytes).0.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

fn decoded(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// What to say if [`decode`] had to guess a file's encoding. Its author can tell a wrong guess from the first of
/// `samples` that is not ASCII.
#[doc(hidden)]
pub fn about_encoding<'a>(bytes: &[u8], mut samples: impl Iterator<Item = &'a str>, format: &str) -> Option<String> {
    let sample = quoted(samples.find(|sample| !sample.is_ascii())?);
    // UTF-16 is never a guess, and its output encoding is UTF-8.
    let guess = Some(decoded(bytes).1).filter(|encoding| encoding.output_encoding() != UTF_8)?.name();
    Some(format!(
        "The file is not UTF-8, so it is read as {guess}, which gives {sample}. If that is wrong, save it as {format}."
    ))
}

/// Code that was copied from a web page, less its fence and the no-break spaces outside its quotes.
/// Every line keeps its number.
pub(crate) fn unpasted(pasted: &str) -> String {
    let line = |line: &str| match line.split_at(line.find(['"', '\'']).unwrap_or(line.len())) {
        (bare, _) if bare.trim_start().starts_with("```") => "\n".to_owned(),
        (bare, quoted) => format!("{}{quoted}\n", bare.replace('\u{a0}', " ")),
    };
    pasted.lines().map(line).collect()
}

/// Whether a character would steer a terminal, or reverse the text after it, instead of being shown.
pub(crate) fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of `text` that a terminal will only show: control characters become spaces or U+FFFD.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        _ if !steers(character) => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

/// `text` with spaces after it, to fill `width` columns of a terminal.
#[doc(hidden)]
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(unicode_width::UnicodeWidthStr::width(text))))
}

/// The start of a user's text, in quotes, for an error message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "..." } else { "" })
}

/// Drops the spaces around a text, those of no width too.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// Checks a name, and tidies it into one printable line.
pub(crate) fn name(text: &str) -> Result<String> {
    let name = printable(trimmed(text)).split_whitespace().collect::<Vec<_>>().join(" ");
    match name.chars().count() {
        0 => Err(Error::invalid("a name cannot be empty")),
        1..=LONGEST_NAME => Ok(name),
        _ => Err(Error::invalid(format!("the name {} is longer than {LONGEST_NAME} characters", quoted(&name)))),
    }
}

/// The letters of a text, with their case set aside.
pub(crate) fn folded(text: &str) -> impl Iterator<Item = char> + use<> {
    // Greek has another sigma for the end of a word.
    text.to_lowercase().chars().map(|letter| if letter == 'ς' { 'σ' } else { letter }).collect::<Vec<_>>().into_iter()
}

pub(crate) fn same_word(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() { one.eq_ignore_ascii_case(other) } else { folded(one).eq(folded(other)) }
}

/// The one of the `known` words that `word` may be a misspelling of, and how many letters differ.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<(usize, &'a str)> {
    let word: String = folded(word).take(LONGEST_NAME).collect();
    let distance = |option| (strsim::osa_distance(&word, &folded(option).collect::<String>()), option);
    known.into_iter().map(distance).min().filter(|(distance, _)| *distance <= (word.len() / 3).max(1))
}

/// What to say about a `word` that is none of the `known` ones.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some((_, option)) => format!("did you mean `{option}`?"),
        _ if known.len() > MOST_LISTED => format!("use one of {}, ...", known[..MOST_LISTED].join(", ")),
        _ => format!("use one of {}", known.join(", ")),
    }
}

/// A whole number as people type it and spreadsheets save it: `7`, `+7`, `7.0` or `7,00`.
/// `7.000` is not read, since half the world means seven thousand by it.
pub(crate) fn whole_number(text: &str) -> Option<u64> {
    let text = trimmed(text);
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    (decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0')).then(|| whole.parse().ok())?
}

/// [`whole_number`], or one below 0.
pub(crate) fn signed_number(text: &str) -> Option<i64> {
    let size = |digits| whole_number(digits).map(|size| i64::try_from(size).unwrap_or(i64::MAX));
    match trimmed(text).strip_prefix(['-', '−', '–']) {
        Some(digits) if !digits.starts_with('+') => size(digits).map(|size| -size),
        Some(_) => None,
        None => size(text),
    }
}

/// `a, b or c`.
pub(crate) fn one_or_other(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `a, b and c`, or `a, b and 7 more`.
pub(crate) fn listed(mut items: impl Iterator<Item = String>) -> String {
    const MOST_LISTED: usize = 100;
    let mut shown: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    shown.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// A large count as a person would say it, such as `9.7 billion`.
pub(crate) fn amount(count: f64) -> String {
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million"), (1e4, "thousand")];
    match units.into_iter().find(|(least, _)| count >= *least) {
        _ if count >= 1e15 => "more than a thousand trillion".to_owned(),
        Some((1e4, unit)) => format!("{:.0} {unit}", count / 1e3),
        Some((size, unit)) => format!("{} {unit}", format!("{:.1}", count / size).trim_end_matches(".0")),
        None => format!("{count:.0}"),
    }
}

/// A number with no more than so many `decimals`, and no zeros after the last.
pub fn plain_number(number: f64, decimals: usize) -> String {
    let written = format!("{number:.decimals$}");
    let trimmed = if decimals > 0 { written.trim_end_matches('0').trim_end_matches('.') } else { &written };
    if trimmed == "-0" { "0" } else { trimmed }.to_owned()
}

/// A finite number, with a decimal point or comma.
pub(crate) fn decimal(written: &str) -> Option<f64> {
    written.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a chance written as `70%`, `70` or `0.7`.
pub fn chance(written: &str) -> Result<f64> {
    let (number, marked) =
        trimmed(written).strip_suffix('%').map_or((trimmed(written), false), |number| (trimmed(number), true));
    match decimal(number) {
        Some(1.0) if !marked => {
            Err(Error::invalid(format!("{} may be 1% or certainty", quoted(written))).suggest("write 1% or 100%"))
        }
        Some(fraction @ 0.0..1.0) if !marked => Ok(fraction),
        Some(points @ 0.0..=100.0) => Ok(points / 100.0),
        _ => Err(Error::invalid(format!("{} is not a chance", quoted(written))).suggest("write it as 70% or 0.7")),
    }
}

/// A chance as a percentage, which shows as 0% or 100% only if it is one.
pub fn percent(chance: f64, decimals: usize) -> String {
    const NEGLIGIBLE: f64 = 1e-9;
    let step = 1.0 / 10_u32.pow(decimals.min(6) as u32) as f64;
    match 100.0 * chance.clamp(0.0, 1.0) + 0.0 {
        points if chance > NEGLIGIBLE && points <= step / 2.0 => format!("<{step:.decimals$}%"),
        points if chance < 1.0 - NEGLIGIBLE && points >= 100.0 - step / 2.0 => format!(">{:.decimals$}%", 100.0 - step),
        points => format!("{points:.decimals$}%"),
    }
}

pub(crate) fn capitalised(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "né – 5€\n";
        let units = || "\u{feff}né – 5€\r\n".encode_utf16();
        assert_eq!(decode(b"n\xe9 \x96 5\x80\r"), text);
        assert_eq!(decode(b"\xc2\xe8\xf2\xff\xe7\xfc,6"), "Витязь,6");
        assert_eq!(decode("\u{feff}né – 5€\n".as_bytes()), text);
        assert_eq!(decode(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);
        assert_eq!(decode(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), text);
        assert_eq!(decode(&units().chain([0x1A]).flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);
    }

    #[test]
    fn a_decimal_is_finite_and_may_have_a_comma() {
        assert_eq!(["2,5", "-.5", "1e999", "nan", "1,2,3"].map(decimal), [Some(2.5), Some(-0.5), None, None, None]);
    }

    #[test]
    fn case_is_set_aside_in_any_alphabet() {
        assert!(same_word("ΖΩΗΣ", "ζωης") && same_word("Épée", "éPÉE") && !same_word("épée", "epee"));
    }

    #[test]
    fn a_name_cannot_steer_a_terminal() {
        assert_eq!(name(" Big\r\n Bad\u{1b}[2J\u{202e} ").unwrap(), "Big Bad\u{fffd}[2J\u{fffd}");
    }

    #[test]
    fn only_a_certainty_shows_as_one() {
        let shown = [0.0, 1e-6, 0.5, 1.0 - 1e-6, 1.0].map(|chance| percent(chance, 1));
        assert_eq!(shown, ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
    }
}
