//! Version 2 rule files: a whole duel, with its own attributes, moves, dice and habits.
//!
//! `read` checks the file's tables, and has `language` parse each script, which makes a `Program`. `scripted` offers
//! that as a duel: `turn` orders the scripts of a turn, and `run` plays or lists each. `warnings` looks for what runs
//! but cannot be meant.

mod flow_chart;
mod language;
mod origin;
mod pool;
mod program;
mod read;
mod run;
mod scripted;
mod turn;
mod turn_cycle;
mod warnings;

use std::sync::Arc;

use serde_json::Value;

use self::read::{declarations, fighters, headings, scripts, staging};
use self::scripted::Scripted;
use crate::duel::{Rules, Source};
use crate::rules::file::{Node, RuleFile, merge};
use crate::{Result, text};

/// The name and the file of each built-in duel.
pub(crate) const BUILT_IN: [(&str, &str); 9] = [
    ("games", include_str!("../../../rules/games.toml")),
    ("gladiators", include_str!("../../../rules/gladiators.toml")),
    ("gamebook", include_str!("../../../rules/gamebook.toml")),
    ("d20", include_str!("../../../rules/d20.toml")),
    ("standoff", include_str!("../../../rules/standoff.toml")),
    ("siege", include_str!("../../../rules/siege.toml")),
    ("beasts", include_str!("../../../rules/beasts.toml")),
    ("boss", include_str!("../../../rules/boss.toml")),
    ("pig", include_str!("../../../rules/pig.toml")),
];

/// The key that marks the rules of a stored game which depends on the faults of release 0.2.
pub(crate) const AS_IN_0_2: &str = "as_in_release_0_2";

/// The key of the changes that have been made to named numbers. They are added at a file's end, so that its lines keep their numbers.
pub(crate) const SET: &str = "set";

const KEYS: [&str; 26] = [
    "version",
    "extends",
    "attributes",
    "life",
    "dice",
    "you",
    "foe",
    "defaults",
    "fighters",
    "headings",
    "counters",
    "shared",
    "tables",
    "functions",
    "moves",
    "bout",
    "habits",
    "recovery",
    "rewards",
    "ladder",
    "wording",
    "wording_for",
    "gear",
    "tells",
    SET,
    AS_IN_0_2,
];

/// A file with all that it inherits.
struct Document<'a> {
    root: Node<'a>,
    text: Arc<str>,
    /// The inherited file, if any, and then the user's.
    layers: Vec<&'a RuleFile<'a>>,
}

impl<'a> Document<'a> {
    /// The entries of a table that `false` has not removed: the inherited ones first, and each file's in its order.
    fn entries(&self, key: &'a str) -> Result<Vec<(&'a str, Node<'a>)>> {
        let Some(table) = self.root.optional(key) else { return Ok(Vec::new()) };
        let order: Vec<&str> = self.layers.iter().flat_map(|file| file.keys_of(key)).collect();
        let mut entries = table.entries()?;
        let inherited = self.layers[..self.layers.len() - 1].iter().flat_map(|file| file.keys_of(key));
        if let Some((name, node)) =
            entries.iter().find(|(name, node)| *node.value == false && !inherited.clone().any(|known| known == *name))
        {
            let advice = if inherited.clone().count() == 0 {
                "take the line out".to_owned()
            } else {
                text::suggestion(name, inherited)
            };
            return Err(node.fault_in_key("is `false`, but nothing of that name is inherited").suggest(advice));
        }
        entries.retain(|(_, node)| *node.value != false);
        entries.sort_by_key(|(name, _)| order.iter().position(|known| known == name));
        Ok(entries)
    }

    /// Points a fault in something inherited at what the user's file did to cause it.
    fn blame_the_heir(&self, error: crate::Error) -> crate::Error {
        let tables = ["moves", "habits", "counters", "shared", "tables", "functions", "fighters"]
            .into_iter()
            .filter_map(|key| self.root.optional(key)?.entries().ok());
        let mut removed = tables.flatten().filter(|(_, node)| *node.value == false);
        let cause = removed.find(|(name, _)| error.message().contains(&format!("`{name}`")));
        match cause {
            Some((name, node)) if error.line().is_none() || error.message().contains("foe.habit") => {
                node.mark(error).suggest(format!("keep `{name}`, or replace what still names it"))
            }
            _ if error.line().is_none() => {
                self.root.optional("extends").unwrap_or_else(|| self.root.get("version")).mark(error)
            }
            _ => error,
        }
    }
}

pub(crate) fn read(file: &RuleFile<'_>) -> Result<Rules> {
    let own = Node::root(&file.value, Some(file));
    let base = own.optional("extends").map(|name| base_of(&name)).transpose()?;
    let mut merged = base.as_ref().map_or(Value::Null, |base| base.value.clone());
    merge(&mut merged, &file.value);
    for changes in own.optional(SET).map_or(Ok(Vec::new()), |set| set.items())? {
        for (name, value) in changes.entries()? {
            let number = merged.get_mut("tables").and_then(|tables| tables.get_mut(name));
            *number.ok_or_else(|| value.fault_in_key("is not in [tables]").suggest("take it out"))? =
                value.value.clone();
        }
    }
    let root = Node::root(&merged, Some(file)).table(&KEYS)?;
    let document = Document { root, text: file.text.into(), layers: base.iter().chain([file]).collect() };
    compile(&document).map_err(|error| document.blame_the_heir(error))
}

fn base_of(name: &Node<'_>) -> Result<RuleFile<'static>> {
    let written = name.text()?;
    let found = BUILT_IN.iter().find(|(known, _)| text::same_word(known, written)).ok_or_else(|| {
        let advice = match ["published", "arena"].contains(&written) {
            true => "those are version 1 rules: extend `gladiators`, or write `version = 1`".to_owned(),
            false => text::suggestion(written, BUILT_IN.map(|(known, _)| known)),
        };
        name.fault(format!("is {}, and there is no built-in duel of that name", text::quoted(written))).suggest(advice)
    })?;
    RuleFile::parse(found.1)
}

fn compile(document: &Document<'_>) -> Result<Rules> {
    let program = Arc::new(scripts::read(document, declarations::read(document)?)?);
    let (outline, comments_in_scripts) = (program.outline.clone(), program.comments());
    let mut scripted = Scripted::new(program, outline);
    scripted = scripted.with_outline(fighters::with_fighters(document, &scripted)?);
    scripted.outline.headings = headings::read(document, &scripted.outline)?;
    staging::read(document, &scripted.program, &mut scripted.outline)?;
    scripted.reads_ranges = !scripted.program.words.as_in_0_2;
    scripted.warnings = warnings::of_the_file(document, &scripted)?.into();
    Ok(Rules::unchecked(scripted).read_from(Source { stored: Value::from(&*document.text), comments_in_scripts }))
}
