//! Dice that are not rolled as their author thinks.

use crate::duel::{Word, dice_for_range};
use crate::rules::script::Document;
use crate::rules::script::language::{Flaw, Formula, Operator, Span};
use crate::rules::script::scripted::Scripted;
use crate::text::quoted;
use crate::{Error, Result};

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

/// A test that rolls: its dice, where it is, and what stands before its sign if that is more than the dice.
fn rolling<'a>(test: &Formula, script: &'a str) -> Option<((i64, i64), Span, Option<&'a str>)> {
    let (subject, span) = match test {
        Formula::Compare(_, sides, span) => (&sides[0], span),
        Formula::Among(subject, _, span) => (&**subject, span),
        _ => return None,
    };
    let written = script[span.clone()].split(['<', '>', '=', '!', '≤', '≥', '≠']).next()?;
    Some((leading_dice(subject)?, span.clone(), matches!(subject, Formula::Chain(..)).then_some(written)))
}

/// Among `tests` that are tried in turn, one that rolls anew what an earlier one rolled, against another number.
pub(super) fn rolled_again<'f>(tests: impl Iterator<Item = &'f Formula>, script: &str) -> Option<Box<Flaw>> {
    let rolls: Vec<_> = tests.filter_map(|test| rolling(test, script)).take(MOST_TESTS_COMPARED).collect();
    let are_alike = |one: &str, other: &str| {
        one.split_whitespace().collect::<String>() == other.split_whitespace().collect::<String>()
    };
    rolls.iter().enumerate().find_map(|(index, (dice, span, subject))| {
        let is_the_same_roll = |(earlier_dice, earlier_span, earlier_subject): &&(_, Span, Option<&str>)| {
            // The very same test twice is a second try, as with advantage.
            earlier_dice == dice
                && subject.zip(*earlier_subject).is_none_or(|(one, other)| are_alike(one, other))
                && !are_alike(&script[span.clone()], &script[earlier_span.clone()])
        };
        rolls[..index].iter().find(is_the_same_roll)?;
        let dice = format!("{}d{}", if dice.0 == 1 { String::new() } else { dice.0.to_string() }, dice.1);
        let message =
            format!("{} rolls its own {dice}, and does not look at the one before", quoted(&script[span.clone()]));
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
        let advice =
            format!("to count the dice that pass, write `sum({count}, d{faces} {} {target})`", sign.unwrap_or(">="));
        Flaw::new(span, format!("this tests the total of the {count} dice, and gives only 1 or 0"), advice)
    })
}

/// Whether `formula` is written like `1-10`.
pub(super) fn is_a_range(formula: &Formula) -> bool {
    let Formula::Chain(first, rest) = formula else { return false };
    matches!((&**first, &rest[..]), (Formula::Number(least), [(Operator::Minus, Formula::Number(most), _)]) if least < most)
}

/// The file's own fighters, where one has a range that is read as a subtraction, or dice that are rolled only once
/// and then make every blow the same. `fixed_blows` has a bit for each attribute that is such a blow.
pub(super) fn in_fighters(document: &Document<'_>, scripted: &Scripted, fixed_blows: u64) -> Result<Vec<Error>> {
    const AS_A_RANGE: &str = "write it as dice: `d8` is from 1 to 8, and `d3 + 8` from 9 to 11";
    let (root, mut warnings) = (&document.root, Vec::new());
    let means_no_dice = root.value["dice"].as_array().is_some_and(Vec::is_empty);
    for (index, attribute) in scripted.outline.attributes.iter().enumerate() {
        let tables = ["you", "foe"].into_iter().filter_map(|side| root.optional(side));
        for node in tables.filter_map(|table| table.optional(&attribute.name)).filter(|node| !node.is_inherited()) {
            let Some(written) = node.value.as_str() else { continue };
            let is_rolled = || scripted.roll(written, Default::default()).is_ok_and(|roll| roll.count() > 1);
            if dice_for_range(written).is_some() {
                warnings
                    .push(node.fault(format!("is {}, which is a subtraction", quoted(written))).suggest(AS_A_RANGE));
            } else if fixed_blows >> index & 1 == 1 && index != scripted.outline.life && !means_no_dice && is_rolled() {
                let advice = format!(
                    "to roll it for each blow, add `dice = [\"{}\"]` at the top; if once is meant, add `dice = []`",
                    attribute.name
                );
                warnings.push(node.fault("is rolled once, before the bout, so every blow is the same").suggest(advice));
            }
        }
    }
    let rungs = root.optional("ladder").map_or(Ok(Vec::new()), |ladder| ladder.items())?;
    for (node, foes) in rungs.iter().zip(&scripted.outline.ladder).filter(|(node, _)| !node.is_inherited()) {
        let words = foes.iter().flat_map(|foe| {
            (0..scripted.outline.attributes.len()).filter_map(|index| foe.rolls.greatest().word(index))
        });
        let mut dice = words.filter_map(|word| if let Word::Dice(roll) = word { Some(roll.to_string()) } else { None });
        if let Some(range) = dice.find(|dice| dice_for_range(dice.trim_matches(['(', ')'])).is_some()) {
            warnings.push(node.fault(format!("has {}, which is a subtraction", quoted(&range))).suggest(AS_A_RANGE));
        }
    }
    Ok(warnings)
}
