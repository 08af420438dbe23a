//! Text as people save it, and text that is safe to show.

use crate::{Error, Result};

const LONGEST_NAME: usize = 100;
const LONGEST_QUOTE: usize = 40;

/// What Windows-1252 puts at bytes 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Reads a text file saved as UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
/// Every kind of line ending becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, ..] => String::from_utf8_lossy(bytes).into_owned(),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| windows_1252(byte)).collect(),
        },
    };
    // DOS programs end a file with Ctrl-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

fn windows_1252(byte: u8) -> char {
    WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(char::from(byte))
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

/// The one way in which letter case is set aside. Each other way would add its own tables to the WebAssembly.
pub(crate) fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

pub(crate) fn same_word(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// What to say about a `word` that is none of the `known` ones.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let word: String = folded(word).take(LONGEST_NAME).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let distances =
        known.iter().map(|option| (strsim::osa_distance(&word, &folded(option).collect::<String>()), option));
    match distances.min() {
        Some((distance, option)) if distance <= (word.len() / 3).max(1) => format!("did you mean `{option}`?"),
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

/// Reads a chance written as `70%`, `70` or `0.7`.
pub fn chance(written: &str) -> Result<f64> {
    let (number, marked) =
        trimmed(written).strip_suffix('%').map_or((trimmed(written), false), |number| (trimmed(number), true));
    match number.replace(',', ".").parse::<f64>() {
        Ok(1.0) if !marked => {
            Err(Error::invalid(format!("{} may be 1% or certainty", quoted(written))).suggest("write 1% or 100%"))
        }
        Ok(fraction @ 0.0..1.0) if !marked => Ok(fraction),
        Ok(points @ 0.0..=100.0) => Ok(points / 100.0),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "né – 5€\n";
        let units = || "\u{feff}né – 5€\r\n".encode_utf16();
        assert_eq!(decode(b"n\xe9 \x96 5\x80\r"), text);
        assert_eq!(decode("\u{feff}né – 5€\n".as_bytes()), text);
        assert_eq!(decode(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);
        assert_eq!(decode(&units().skip(1).flat_map(u16::to_be_bytes).collect::<Vec<_>>()), text);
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
