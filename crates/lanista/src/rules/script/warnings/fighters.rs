//! Fighters whose dice are not rolled as their author thinks.

use crate::duel::{Attribute, Word, dice_for_range};
use crate::rules::script::Document;
use crate::rules::script::origin::Origin;
use crate::rules::script::scripted::Scripted;
use crate::text::quoted;
use crate::{Error, Result};

/// The file's own fighters, where one has a range that is read as a subtraction, or dice that are rolled only once
/// and then make every blow the same. `fixed_blows` has a bit for each attribute that is such a blow.
pub(super) fn doubtful_dice(document: &Document<'_>, scripted: &Scripted, fixed_blows: u64) -> Result<Vec<Error>> {
    const AS_A_RANGE: &str = "write it as dice: `d8` is from 1 to 8, and `d3 + 8` from 9 to 11";
    let (root, mut warnings) = (&document.root, Vec::new());
    let means_no_dice = root.value["dice"].as_array().is_some_and(Vec::is_empty);
    for (index, attribute) in scripted.outline.attributes.iter().enumerate() {
        let named = document.entries("fighters")?.into_iter().map(|(_, table)| table);
        let tables = ["you", "foe", "defaults"].into_iter().filter_map(|key| root.optional(key)).chain(named);
        for node in tables.filter_map(|table| table.optional(&attribute.name)).filter(|node| !node.is_inherited()) {
            let Some(written) = node.value.as_str() else { continue };
            let is_rolled = || scripted.roll(written, Origin::loose(written)).is_ok_and(|roll| roll.count() > 1);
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
