//! Dice that are not rolled as their author thinks.

use crate::duel::{Attribute, Word, dice_for_range};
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
                let dice = scripted.outline.attributes.iter().filter(|other| other.dice || *other == attribute);
                let dice: Vec<_> = dice.map(|each| &each.name).collect();
                let once = if dice.len() == 1 { "; if once is meant, add `dice = []`" } else { "" };
                let advice = format!("to roll it each time, have `dice = {dice:?}` at the top{once}");
                warnings
                    .push(node.fault("is rolled once, before the bout, and is the same from then on").suggest(advice));
            }
        }
    }
    if let ([base, _], Some(node)) = (&document.layers[..], root.optional("dice").filter(|_| !means_no_dice)) {
        let is_dropped = |each: &&Attribute| {
            !each.dice && base.value["dice"].as_array().is_some_and(|dice| dice.iter().any(|name| *name == each.name))
        };
        warnings.extend(scripted.outline.attributes.iter().find(is_dropped).map(|dropped| {
            node.fault(format!("replaces the inherited list, so `{}` is now rolled only once", dropped.name))
                .suggest("list that too")
        }));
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
