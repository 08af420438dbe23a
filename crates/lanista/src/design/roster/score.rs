//! What a cell under an attribute says.

use super::fault;
use crate::duel::{Attribute, LARGEST, Rules, Word};
use crate::{Result, text};

/// What people write where there is nothing to write.
const BLANKS: [&str; 6] = ["n/a", "na", "none", "tbd", "todo", "unknown"];

/// The value of the attribute that has this place in the rules.
pub(super) fn read(cell: &str, attribute: usize, rules: &Rules) -> Result<(i32, Option<Word>)> {
    let (Attribute { least, dice, .. }, digits) = (&rules.outline().attributes[attribute], digits(cell));
    let scientific = figure(&digits).filter(|number| digits.contains(['E', 'e']) && number.fract() == 0.0);
    rules.attribute_value(attribute, &scientific.map_or(digits, |number| number.to_string())).map_err(|refusal| {
        let error = match cell.rsplit_once(['.', ',']) {
            _ if cell.is_empty() => fault("the cell is empty"),
            Some((_, decimals)) if decimals.len() == 3 && !dice => {
                fault(format!("{} may be decimals or thousands", text::quoted(cell)))
            }
            _ => fault(format!("{} is not allowed here", text::quoted(cell))),
        };
        error.suggest(match refusal.suggestion() {
            _ if *dice => "write dice and numbers, as in 1d8 + 3".to_owned(),
            Some(advice) if cell.contains(char::is_alphabetic) => advice.to_owned(),
            _ => format!("write a whole number from {least} to {LARGEST}, in digits alone"),
        })
    })
}

/// Any number, such as a row of averages has.
pub(super) fn figure(cell: &str) -> Option<f64> {
    text::decimal(&digits(cell))
}

pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|mark| "-–—?.".contains(mark)) || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// The `14` of `14 (+2)`, as a bestiary prints a score with its modifier.
pub(super) fn before_modifier(cell: &str) -> Option<&str> {
    let (score, modifier) = cell.strip_suffix(')')?.split_once('(')?;
    let modifier = modifier.trim();
    let size = modifier.strip_prefix(['+', '-', '−', '–', '±']).or((modifier == "0").then_some(modifier))?;
    size.trim().parse::<u32>().is_ok().then(|| text::trimmed(score))
}

/// The number alone, and in ASCII if it was typed with an East Asian keyboard's wide digits.
fn digits(cell: &str) -> String {
    let narrow = |digit: char| match digit {
        '０'..='９' => char::from_digit(digit as u32 - '０' as u32, 10).unwrap_or(digit),
        other => other,
    };
    before_modifier(cell).unwrap_or(cell).chars().map(narrow).collect()
}
