//! The `[habits]` of a rule file, and the names by which an opponent is found.

use std::collections::BTreeMap;

use crate::document::Node;
use crate::gladiators::habit::Routine;
use crate::gladiators::{Habit, Manoeuvre, Mix, Opponent};
use crate::{Error, Result, text};

const LARGEST: f64 = 1e9;

/// Names that mean something wherever a habit can be named.
const RESERVED: [&str; 4] = ["perfect", "random", "best", "host"];

const CONSTANTS: [&str; 8] =
    ["nerve", "step_die", "step_die_growth", "retreat_below", "bash_die", "bash_above", "stab_above", "parry_die"];

pub(super) fn names(habits: &BTreeMap<String, Habit>) -> impl Iterator<Item = &str> {
    habits.keys().map(String::as_str).chain(["random", "perfect"])
}

pub(super) fn find(habits: &BTreeMap<String, Habit>, name: &str) -> Result<Opponent> {
    let is = |known: &str| text::same_word(known, name.trim());
    let habit = match habits.iter().find(|(known, _)| is(known)) {
        Some((_, habit)) => habit.clone(),
        None if is("perfect") => return Ok(Opponent::Perfect),
        None if is("random") => Habit::random(),
        None => Habit::always(name.parse().map_err(|_| {
            Error::invalid(format!("these rules have no habit named {}", text::quoted(name)))
                .suggest(text::suggestion(name, names(habits).chain(Manoeuvre::ALL.map(Manoeuvre::name))))
        })?),
    };
    Ok(Opponent::Habit(habit))
}

pub(super) fn read(table: &Node<'_>, greatest_range: u32) -> Result<BTreeMap<String, Habit>> {
    let entries = table.entries()?;
    let published = table.get("published").get("routine");
    let keys = [&Manoeuvre::ALL.map(Manoeuvre::name)[..], &["routine"]].concat();
    let mut habits = BTreeMap::<String, Habit>::new();
    for (name, node) in entries {
        let name = text::name(name).map_err(|error| node.blame(error))?;
        let mut taken = RESERVED.into_iter().chain(Manoeuvre::ALL.map(Manoeuvre::name)).chain(names(&habits));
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
            Some(constants) => Habit::routine(routine(constants, &published)?),
            None => Habit::weights(weights(&node, greatest_range)?),
        };
        habits.insert(name, habit);
    }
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
