//! Checks a whole rule file, and turns it into the values that play reads.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::share::Share;
use super::{Knobs, Phrases, Steps, habits};
use crate::duel::{Bout, Contender, LARGEST, RecoveryPoints, Roll, Rolls};
use crate::rules::classic::Policy;
use crate::rules::classic::gladiator::{ATTRIBUTES, DEXTERITY, STRENGTH, fighter};
use crate::rules::file::Node;
use crate::{Error, PerSide, Result, text};

const MOST: u32 = LARGEST as u32;
/// The greatest range that the picture of a fight in a terminal has room for.
const GREATEST_RANGE: u32 = 20;
const MOST_RECOVERY: u32 = 10_000;

const TABLES: [&str; 11] =
    ["version", "you", "foe", "range", "damage", "bout", "recovery", "habits", "ladder", "wording", "wording_for"];

pub(super) fn read(root: &Node<'_>) -> Result<Knobs> {
    let root = root.clone().table(&[&TABLES[..], &["extends"]].concat())?;
    let range = root.get("range").table(&["start", "greatest"])?;
    let greatest_range = range.get("greatest").whole(1..=GREATEST_RANGE)?;
    // A new greatest range can fault lists that the file only inherits, and so has no line for.
    let blame_the_range = |error: Error| {
        let line = error.line().or_else(|| range.get("greatest").line());
        error.at_line(line)
    };
    read_tables(&root, &range, greatest_range).map_err(blame_the_range)
}

fn read_tables(root: &Node<'_>, range: &Node<'_>, greatest_range: u32) -> Result<Knobs> {
    let you = root.get("you").table(&["strength", "constitution", "dexterity"])?;
    let foe = root.get("foe").table(&["strength", "constitution", "dexterity", "names", "habit"])?;
    let bout = root.get("bout").table(&["dodge_die", "steps", "turn_limit", "may_yield"])?;
    let damage = root.get("damage").table(&["bash", "stab", "riposte"])?;
    let shares = |key| damage.get(key).by_range(greatest_range, Share::read);
    let blows = shares("bash")?.into_iter().zip(shares("stab")?);
    let habits = habits::read(&root.get("habits"), greatest_range)?;
    let foe_habit = habits::name(&foe.get("habit"), &habits)?;
    let wording = Phrases::read(root.get("wording"), None)?;
    let own_wordings = root.optional("wording_for").map_or(Ok(Vec::new()), |foes| foes.entries())?;
    let rungs = root.optional("ladder").map_or(Ok(Vec::new()), |ladder| ladder.items())?;
    Ok(Knobs {
        document: Value::Null,
        rolls: PerSide { you: rolls(&you)?, foe: rolls(&foe)? },
        foe_names: foe.get("names").names()?,
        starting_range: range.get("start").whole(1..=greatest_range)?,
        greatest_range,
        damage: blows.map(|(bash, stab)| [bash, stab, Share::NONE, Share::NONE, Share::NONE, Share::NONE]).collect(),
        riposte: shares("riposte")?,
        dodge_die: bout.get("dodge_die").whole(1..=MOST)?.into(),
        steps: steps(&bout.get("steps"))?,
        turn_limit: bout.get("turn_limit").whole_or_none(1..=Bout::MOST_TURNS)?,
        may_yield: bout.get("may_yield").truth()?,
        recovery: recovery(root.get("recovery"))?,
        ladder: rungs.into_iter().map(|rung| contender(rung, &foe_habit, &habits)).collect::<Result<_>>()?,
        wording_for: own_wordings
            .into_iter()
            .map(|(name, node)| {
                let name = text::name(name).map_err(|error| node.blame(error))?;
                Ok((name, Phrases::read(node, Some(&wording))?))
            })
            .collect::<Result<_>>()?,
        foe_habit,
        habits,
        wording,
    })
}

fn roll(node: &Node<'_>, allowed: RangeInclusive<u32>) -> Result<RangeInclusive<u32>> {
    let end = |written: &str| u32::try_from(text::whole_number(written)?).ok().filter(|end| allowed.contains(end));
    let ends = match node.value.as_str() {
        Some(written) => {
            let (least, most) = written.split_once(['-', '–']).unwrap_or((written, written));
            end(least).zip(end(most))
        }
        None => node.whole_within(&allowed).map(|fixed| (fixed, fixed)),
    };
    ends.filter(|(least, most)| least <= most).map(|(least, most)| least..=most).ok_or_else(|| {
        let (least, most) = (allowed.start(), allowed.end());
        node.expected(format!("a whole number from {least} to {most}, or a roll such as \"9-11\", the lesser first"))
    })
}

fn rolls(table: &Node<'_>) -> Result<Rolls> {
    let mut rolls = Rolls::from(fighter([1; 3]));
    for (place, attribute) in ATTRIBUTES.iter().enumerate() {
        let (least, most) = roll(&table.get(&attribute.name), attribute.least as u32..=MOST)?.into_inner();
        rolls = rolls.rolling(place, Roll::between(least as i32, most as i32));
    }
    Ok(rolls)
}

fn steps(node: &Node<'_>) -> Result<Steps> {
    match node.value.as_str() {
        Some("foe-first") => Ok(Steps::FoeFirst),
        Some("together") => Ok(Steps::Together),
        _ => Err(node.expected("\"foe-first\" or \"together\"")),
    }
}

fn recovery(node: Node<'_>) -> Result<RecoveryPoints> {
    let table = node.table(&["points", "training", "strength_cap", "dexterity_cap", "constitution_cap"])?;
    let cap = |key| Ok::<_, Error>(table.get(key).whole_or_none(1..=MOST)?.unwrap_or(MOST) as i32);
    Ok(RecoveryPoints {
        points: roll(&table.get("points"), 0..=MOST_RECOVERY)?,
        plan: table.get("training").truth()?.then(|| [("strength", 0), ("dexterity", 0)].into_iter().collect()),
        caps: vec![cap("strength_cap")?, cap("constitution_cap")?, cap("dexterity_cap")?],
        trainable: vec![STRENGTH, DEXTERITY],
    })
}

/// Written as `5/10/10`, or by name.
fn attributes(written: &Value) -> Option<[u32; 3]> {
    let values: Vec<u64> = match written {
        Value::String(written) => written.splitn(4, '/').map(text::whole_number).collect::<Option<_>>()?,
        named => ATTRIBUTES.iter().map(|attribute| named[&attribute.name].as_u64()).collect::<Option<_>>()?,
    };
    let values = <[u64; 3]>::try_from(values).ok()?;
    let fits =
        |(attribute, value): (&crate::duel::Attribute, u64)| (attribute.least as u64..=MOST.into()).contains(&value);
    ATTRIBUTES.iter().zip(values).all(fits).then(|| values.map(|value| value as u32))
}

fn contender(node: Node<'_>, usual_habit: &str, habits: &[(String, Policy)]) -> Result<Contender> {
    let rung = node.table(&["name", "fighter", "habit", "intro"])?;
    let written = rung.get("fighter");
    let unreadable = || written.expected("strength/constitution/dexterity, as in \"5/10/10\", the first two from 1");
    Ok(Contender {
        name: rung.get("name").name()?,
        rolls: fighter(attributes(written.value).ok_or_else(unreadable)?).into(),
        habit: rung.optional("habit").map_or(Ok(usual_habit.to_owned()), |habit| habits::name(&habit, habits))?,
        intro: rung.optional("intro").map_or(Ok(""), |intro| intro.line_of_text(&[]))?.to_owned(),
    })
}
