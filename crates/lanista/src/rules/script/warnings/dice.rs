//! Dice that are not rolled as their author thinks.

use crate::rules::script::language::{Flaw, Formula, Operator, Span};
use crate::text::quoted;

const MOST_TESTS_COMPARED: usize = 50;

/// The dice that `formula` starts with, as `d20 + my.attack` does.
fn leading_dice(formula: &Formula) -> Option<(i64, i64)> {
    match formula {
        Formula::Dice { count, faces, .. } => Some((*count, *faces)),
        Formula::Chain(first, rest) => {
            leading_dice(first).or_else(|| rest.iter().find_map(|(_, next, _)| leading_dice(next)))
        }
        _ => None,
    }
}

/// A test that rolls.
struct Rolling<'a> {
    dice: (i64, i64),
    span: Span,
    /// What is added up before its sign, in sorted order, if that is more than the dice.
    terms: Option<Vec<&'a str>>,
    /// Whether it is against a plain number, and whether a high roll passes.
    has_a_fixed_target: bool,
    wants_high: bool,
}

fn rolling<'a>(test: &Formula, script: &'a str) -> Option<Rolling<'a>> {
    let (subject, span, has_a_fixed_target, wants_high) = match test {
        Formula::Compare(comparison, sides, span) => {
            (&sides[0], span, matches!(sides[1], Formula::Number(_)), comparison.greater)
        }
        Formula::Among(subject, _, span) => (&**subject, span, true, false),
        _ => return None,
    };
    let written = script[span.clone()].split(['<', '>', '=', '!', '≤', '≥', '≠']).next()?;
    let mut terms: Vec<_> = written.split(['+', ' ']).filter(|term| !term.is_empty()).collect();
    terms.sort_unstable();
    let terms = matches!(subject, Formula::Chain(..)).then_some(terms);
    Some(Rolling { dice: leading_dice(subject)?, span: span.clone(), terms, has_a_fixed_target, wants_high })
}

/// Among `tests` that are tried in turn, one that rolls anew what an earlier one rolled, against another number.
/// Where `all_must_hold`, that is a roll to hit and a roll to wound, unless the two mark out a range.
pub(super) fn rolled_again<'f>(
    tests: impl Iterator<Item = &'f Formula>,
    all_must_hold: bool,
    script: &str,
) -> Option<Box<Flaw>> {
    let rolls: Vec<_> = tests.filter_map(|test| rolling(test, script)).take(MOST_TESTS_COMPARED).collect();
    let written = |roll: &Rolling<'_>| script[roll.span.clone()].split_whitespace().collect::<String>();
    rolls.iter().enumerate().find_map(|(index, roll)| {
        let is_the_same_roll = |earlier: &&Rolling<'_>| {
            let targets = [earlier.has_a_fixed_target, roll.has_a_fixed_target];
            // Rolls against two scores, as to dodge and then to hit, are meant to be two.
            let are_bands = if all_must_hold {
                targets == [true; 2] && earlier.wants_high != roll.wants_high
            } else {
                targets != [false; 2] || roll.terms.is_some() && earlier.terms.is_some()
            };
            // The very same test twice is a second try, as with advantage.
            are_bands
                && earlier.dice == roll.dice
                && roll.terms.as_ref().zip(earlier.terms.as_ref()).is_none_or(|(one, other)| one == other)
                && written(roll) != written(earlier)
        };
        rolls[..index].iter().find(is_the_same_roll)?;
        let (Rolling { dice: (count, faces), span, .. }, test) = (roll, quoted(&script[roll.span.clone()]));
        let dice = format!("{}d{faces}", if *count == 1 { String::new() } else { count.to_string() });
        let message = format!("{test} rolls its own {dice}, and does not look at the one before");
        Some(Flaw::new(span, message, format!("to test one roll twice, start with `let roll = {dice}`")))
    })
}

/// `6d10 >= 8` compares the total, where a count of dice is meant: the number is one that a single die shows, and
/// either the result `is_an_amount` or the total can hardly be less.
pub(super) fn sum_for_count(formula: &Formula, is_an_amount: bool, written: &str) -> Option<Box<Flaw>> {
    let Formula::Compare(comparison, sides, span) = formula else { return None };
    let [Formula::Dice { count: count @ 2.., faces, .. }, Formula::Number(target)] = &**sides else { return None };
    let target = target.floor();
    let is_almost_certain = comparison.greater && !comparison.less && *count >= 3 && target <= count * (faces + 1) / 4;
    (target <= *faces && (is_an_amount || is_almost_certain)).then(|| {
        let sign = ["<", "<=", "==", "!=", ">=", ">"]
            .into_iter()
            .filter(|sign| written.contains(sign))
            .max_by_key(|sign| sign.len());
        let counted = match sign.unwrap_or(">=") {
            "!=" => format!("{count} - {count}d{faces}cs={target}"),
            "<" => format!("{count}d{faces}cs<={}", target - 1),
            ">" => format!("{count}d{faces}cs>={}", target + 1),
            sign => format!("{count}d{faces}cs{sign}{target}"),
        };
        let advice = format!("to count the dice that pass, write `{counted}`");
        Flaw::new(span, format!("this tests the total of the {count} dice, and gives only 1 or 0"), advice)
    })
}

/// Whether `formula` is written like `1-10`.
pub(super) fn is_a_range(formula: &Formula) -> bool {
    let Formula::Chain(first, rest) = formula else { return false };
    matches!((&**first, &rest[..]), (Formula::Number(least), [(Operator::Minus, Formula::Number(most), _)]) if least < most)
}
