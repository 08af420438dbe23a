//! The `[habits]` of a rule file.

use crate::rules::classic::policy::Routine;
use crate::rules::classic::{Manoeuvre, Mix, Policy};
use crate::rules::file::Node;
use crate::{Error, Result, text};

const LARGEST: f64 = 1e9;

/// Names that mean something wherever a habit can be named.
const RESERVED: [&str; 4] = ["perfect", "random", "best", "host"];

const CONSTANTS: [&str; 8] =
    ["nerve", "step_die", "step_die_growth", "retreat_below", "bash_die", "bash_above", "stab_above", "parry_die"];

/// The names that a foe's habit can be, besides that of the learner.
fn names(habits: &[(String, Policy)]) -> impl Iterator<Item = &str> {
    let own = habits.iter().map(|(name, _)| name.as_str());
    own.chain(["random", "perfect"]).chain(Manoeuvre::ALL.map(Manoeuvre::name))
}

/// The name of a foe's habit.
pub(super) fn name(node: &Node<'_>, habits: &[(String, Policy)]) -> Result<String> {
    let name = node.name()?;
    if !names(habits).chain([crate::duel::LEARNER]).any(|known| text::same_word(known, &name)) {
        let unknown = Error::invalid(format!("these rules have no habit named {}", text::quoted(&name)));
        return Err(node.blame(unknown.suggest(text::suggestion(&name, names(habits)))));
    }
    Ok(name)
}

pub(super) fn read(table: &Node<'_>, greatest_range: u32) -> Result<Vec<(String, Policy)>> {
    let entries = table.entries()?;
    let published = table.get("published").get("routine");
    let keys = [&Manoeuvre::ALL.map(Manoeuvre::name)[..], &["routine"]].concat();
    let mut habits = Vec::new();
    for (name, node) in entries {
        let name = text::name(name).map_err(|error| node.blame(error))?;
        let mut taken = RESERVED.into_iter().chain(names(&habits));
        if taken.any(|other| text::same_word(other, &name)) {
            return Err(node.fault("has a name that is taken").suggest("give the habit another"));
        }
        drop(taken);
        let node = node.table(&keys)?;
        let habit = match node.optional("routine") {
            Some(_) if node.entries()?.len() > 1 => {
                return Err(node
                    .fault("has both a routine and weights")
                    .suggest("give the weights a habit of their own"));
            }
            Some(constants) => Policy::Routine(routine(constants, &published)?),
            None => Policy::Weights(weights(&node, greatest_range)?),
        };
        habits.push((name, habit));
    }
    habits.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(habits)
}

/// A constant that is left out is the one in `published`.
fn routine(node: Node<'_>, published: &Node<'_>) -> Result<Routine> {
    let table = node.table(&CONSTANTS)?;
    let constant = |key, allowed| table.optional(key).unwrap_or_else(|| published.get(key)).number(allowed);
    Ok(Routine {
        nerve: constant("nerve", 0.0..=LARGEST)?,
        step_die: constant("step_die", 1.0..=LARGEST)?,
        step_die_growth: constant("step_die_growth", 0.0..=LARGEST)?,
        retreat_below: constant("retreat_below", 0.0..=1.0)?,
        bash_die: constant("bash_die", 1.0..=LARGEST)?,
        bash_above: constant("bash_above", 0.0..=LARGEST)?,
        stab_above: constant("stab_above", 0.0..=1.0)?,
        parry_die: constant("parry_die", 1.0..=LARGEST)?,
    })
}

fn weights(table: &Node<'_>, greatest_range: u32) -> Result<Vec<Mix>> {
    let mut mixes = vec![[0.0; 6]; greatest_range as usize];
    for manoeuvre in Manoeuvre::ALL {
        let Some(node) = table.optional(manoeuvre.name()) else { continue };
        let by_range = node.by_range(greatest_range, |weight, _| weight.number(0.0..=LARGEST))?;
        mixes.iter_mut().zip(by_range).for_each(|(mix, weight)| mix[manoeuvre as usize] = weight);
    }
    for (mix, range) in mixes.iter_mut().zip(1..) {
        let total: f64 = mix.iter().sum();
        if total == 0.0 {
            return Err(table
                .fault(format!("has nothing to do at range {range}"))
                .suggest("give a weight above 0 there"));
        }
        *mix = mix.map(|weight| weight / total);
    }
    Ok(mixes)
}
