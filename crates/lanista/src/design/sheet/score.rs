//! What a cell under an attribute says.

use super::fault;
use crate::duel::{Attribute, LARGEST, Rules, Stat, has_dice};
use crate::{Error, Result, text};

/// What a workbook's cell becomes if it has a formula and no value.
pub(in crate::design) const UNCALCULATED: &str = "#UNCALCULATED";

/// What people write where a character has no such score.
const NOT_GIVEN: [&str; 11] =
    ["n/a", "#n/a", "n.a.", "na", "none", "tbd", "todo", "unknown", "varies", "variable", "special"];

/// Words after a number that would change it.
const MULTIPLES: [&str; 8] = ["k", "m", "dozen", "hundred", "thousand", "million", "percent", "cent"];

const MONTHS: &str =
    "jan feb mar apr may jun jul aug sep oct nov dec mär mrz mai okt dez janv févr mars avr juin juil sept déc";

/// The letter for a die in German, Swedish, Polish and Czech, and Russian.
const OTHER_DICE: &str = "wWtTkKкКдД";

pub(super) struct Score {
    pub(super) value: Stat,
    /// What was read, if that is not all that the cell says.
    pub(super) part: Option<String>,
}

/// The value of the attribute that has this place in the rules.
pub(super) fn read(cell: &str, attribute: usize, rules: &Rules) -> Result<Score> {
    let (Attribute { least, dice, .. }, plain) = (&rules.outline().attributes[attribute], narrow(cell));
    if is_a_date(&plain) {
        return Err(fault(format!("{} is a date, which a spreadsheet makes of `1-6` or `1/2`", text::quoted(cell)))
            .suggest("type it again, as `d6` or in a cell that is formatted as text"));
    }
    if (*dice || has_dice(&plain))
        && unbracketed(&plain).split_once('/').is_some_and(|(first, second)| has_dice(second) || !has_dice(first))
    {
        return Err(fault(format!("{} may be two values, or one divided by the other", text::quoted(cell)))
            .suggest("keep one of them, or give each a row"));
    }
    let scientific = text::decimal(&plain).filter(|number| plain.contains(['E', 'e']) && number.fract() == 0.0);
    let whole = scientific.map_or_else(
        || if *dice || plain.starts_with(char::is_numeric) { with_our_dice(&plain) } else { plain.clone() },
        |number| number.to_string(),
    );
    let refusal = match rules.attribute_value(attribute, &whole) {
        Ok(value) => return Ok(Score { value, part: None }),
        Err(refusal) => refusal,
    };
    let part = if *dice { dice_in(&whole) } else { number_in(&whole).map(str::to_owned) };
    if let Some(Ok(value)) = part.as_ref().map(|part| rules.attribute_value(attribute, part)) {
        return Ok(Score { value, part });
    }
    if let Some(Err(ambiguous)) = crate::duel::dice_for_range(&whole).filter(|_| *dice) {
        return Err(ambiguous);
    }
    let error = match cell.rsplit_once(['.', ',']) {
        Some((_, decimals)) if decimals.len() == 3 && !dice => {
            fault(format!("{} may be decimals or thousands", text::quoted(cell)))
        }
        _ => fault(format!("{} is not allowed here", text::quoted(cell))),
    };
    Err(error.suggest(match refusal.suggestion() {
        _ if *dice => "write dice and numbers, as in 1d8 + 3".to_owned(),
        Some(advice) if cell.contains(char::is_alphabetic) => advice.to_owned(),
        _ => format!("write a whole number from {least} to {LARGEST}, in digits alone"),
    }))
}

pub(super) fn check_calculated(cell: &str) -> Result<(), Error> {
    if cell == UNCALCULATED {
        return Err(fault("this formula has never been worked out")
            .suggest("open the workbook in a spreadsheet, have it recalculate, and save it"));
    }
    Ok(())
}

/// Any number, such as a row of averages has.
pub(super) fn figure(cell: &str) -> Option<f64> {
    let plain = narrow(cell);
    text::decimal(number_in(&plain).unwrap_or(&plain))
}

/// Whether it is empty, or only a dash.
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|mark| "-–—−".contains(mark))
}

/// Whether it asks for the rules' own value.
pub(super) fn is_the_default(cell: &str) -> bool {
    is_blank(cell) || cell.eq_ignore_ascii_case("default")
}

/// Whether it says that there is no such score, as `N/A` does.
pub(super) fn is_not_given(cell: &str) -> bool {
    let is_a_shrug = !cell.is_empty() && cell.chars().all(|mark| "?.*".contains(mark));
    is_a_shrug || NOT_GIVEN.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// In ASCII, if it was typed with an East Asian keyboard's wide digits.
fn narrow(cell: &str) -> String {
    let narrow = |digit: char| match digit {
        '０'..='９' => char::from_digit(digit as u32 - '０' as u32, 10).unwrap_or(digit),
        other => other,
    };
    cell.chars().map(narrow).collect()
}

/// As `2026-01-06`, `6.1.26` and `6-Jan` are.
fn is_a_date(cell: &str) -> bool {
    let parts: Vec<_> = cell.split(['-', '/', '.', ' ', ':']).filter(|part| !part.is_empty()).collect();
    let is_a_number = |part: &&&str| part.bytes().all(|digit| digit.is_ascii_digit());
    let is_a_month = |part: &&&str| MONTHS.split(' ').any(|month| text::same_word(month, part));
    let (numbers, months) = (parts.iter().filter(is_a_number).count(), parts.iter().filter(is_a_month).count());
    let is_in_thousands = parts.iter().skip(1).all(|part| part.len() == 3);
    numbers + months == parts.len()
        && if months == 0 { numbers >= 3 && !is_in_thousands } else { months == 1 && numbers > 0 }
}

/// `2W4+2` as `2d4+2`.
fn with_our_dice(cell: &str) -> String {
    let word = |word: &str| match word.split_once(|letter| OTHER_DICE.contains(letter)) {
        Some((count, faces))
            if count.chars().all(|digit| digit.is_ascii_digit())
                && faces.starts_with(|digit: char| digit.is_ascii_digit())
                && !faces.contains(char::is_alphabetic) =>
        {
            format!("{count}d{faces}")
        }
        _ => word.to_owned(),
    };
    cell.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(word).collect()
}

fn has_digits(text: &str) -> bool {
    text.contains(|digit: char| digit.is_ascii_digit())
}

/// What a cell has outside its brackets.
fn unbracketed(cell: &str) -> String {
    let mut depth = 0;
    let is_outside = |&mark: &char| {
        depth += i32::from(mark == '(') - i32::from(mark == ')');
        depth == 0
    };
    cell.chars().filter(is_outside).collect()
}

/// What a stat block has before its brackets, and inside them, less the words that follow either.
fn stat_block(cell: &str) -> Option<[&str; 2]> {
    let (outside, inside, after) = match cell.split_once('(') {
        Some((outside, rest)) => rest.split_once(')').map(|(inside, after)| (outside, inside, after))?,
        None => (cell, "", ""),
    };
    let digits = outside.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let words = &outside[digits.len()..];
    let is_prose = |text: &str| {
        text.chars().all(|letter| letter.is_alphabetic() || letter.is_whitespace() || ".,".contains(letter))
    };
    let is_a_multiple = |word| MULTIPLES.iter().any(|multiple| multiple.eq_ignore_ascii_case(word));
    let are_remarks = is_prose(after) && is_prose(words) && !words.starts_with(char::is_alphabetic);
    (are_remarks && !words.split_whitespace().any(is_a_multiple)).then(|| [digits.trim(), inside.trim()])
}

/// The number of `26 (4d8 + 8)`, `13 (hides)`, `14 (+2)` or `+4 to hit`. In `14 (18)` either may be meant.
fn number_in(cell: &str) -> Option<&str> {
    let [outside, inside] = stat_block(cell)?;
    let is_a_rival = inside.parse::<u32>().is_ok_and(|number| number > 0) && !inside.starts_with('+');
    match is_a_rival {
        true => has_dice(outside).then_some(inside),
        false => Some(outside),
    }
}

/// The dice of `7 (1d10 + 2) slashing`, `1d8 (4)`, or two such with `plus` between them.
fn dice_in(cell: &str) -> Option<String> {
    let term = |term| match stat_block(term)? {
        [mean, dice] if has_dice(dice) => (!has_dice(mean)).then_some(dice),
        [dice, remark] => (has_dice(dice) || !has_digits(remark)).then_some(dice),
    };
    Some(cell.split(" plus ").map(term).collect::<Option<Vec<_>>>()?.join(" + "))
}
