//! What the terminal can draw, as far as the environment tells.

use std::env;

/// These cannot move the cursor, or lack colours and a second screen.
const TOO_OLD: [&str; 6] = ["dumb", "unknown", "ansi", "cons25", "sun", "glasstty"];

pub fn has_a_full_screen() -> bool {
    let name = env::var("TERM").unwrap_or_default();
    let is_a_dec = name.strip_prefix("vt").is_some_and(|model| model.starts_with(|first: char| first.is_ascii_digit()));
    !is_a_dec && !TOO_OLD.contains(&name.as_str())
}

pub fn has_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// With no locale at all the answer is yes: containers and Windows set none, and their terminals take UTF-8.
pub fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].iter().find_map(|name| env::var(name).ok().filter(|is| !is.is_empty()));
    locale.is_none_or(|locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}

/// What stands for one of our own glyphs where there is only ASCII.
pub fn in_ascii(glyph: &str) -> Option<char> {
    const STAND_INS: [(&str, char); 19] = [
        ("█▇▆▅■", '#'),
        ("▀", '"'),
        ("▄▃▂▁", ','),
        ("▒", '='),
        ("░·…", '.'),
        ("─–", '-'),
        ("│├┤", '|'),
        ("┌┐└┘", '+'),
        ("↑", '^'),
        ("↓", 'v'),
        ("←", '<'),
        ("→", '>'),
        ("▼", '!'),
        ("●", 'O'),
        ("◆", '@'),
        ("○", 'u'),
        ("×", 'x'),
        ("✓", '*'),
        ("\u{fffd}", '?'),
    ];
    STAND_INS.iter().find(|(glyphs, _)| !glyph.is_ascii() && glyphs.contains(glyph)).map(|&(_, ascii)| ascii)
}
