//! Gladiators, by Simon Goodwin, and the version 1 rule files that turn its knobs. Two fighters choose their manoeuvres
//! unseen, turn after turn.
//!
//! It is plain Rust, and no script, because recordings of the listing hold it to that program's order of draws.

mod advice;
mod exchange;
mod gladiator;
mod gladiators;
mod guide;
mod knobs;
pub(crate) mod lesson;
mod manoeuvre;
mod policy;

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use self::exchange::Exchange;
use self::gladiator::Gladiator;
use self::gladiators::Gladiators;
use self::guide::Guide;
pub(super) use self::knobs::BUILT_IN;
use self::knobs::Knobs;
pub(crate) use self::manoeuvre::Manoeuvre;
use self::manoeuvre::Mix;
use self::policy::Policy;
use super::file::RuleFile;
use crate::Result;
use crate::duel::{Rules, Source};

/// The game as the article lists it.
pub(super) fn published() -> Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| rules_of(Knobs::published()));
    RULES.clone()
}

pub(super) fn built_in(name: &str) -> Option<Rules> {
    Knobs::built_in(name).ok().map(rules_of)
}

/// `changes` are the keys of a version 1 file, which is the `source` unless they came as JSON.
pub(super) fn read(changes: &Value, source: Option<&RuleFile<'_>>) -> Result<Rules> {
    Knobs::read(changes, source).map(rules_of)
}

fn rules_of(knobs: Arc<Knobs>) -> Rules {
    let source = Source { stored: knobs.document.clone(), comments_in_scripts: Vec::new() };
    Rules::unchecked(Gladiators::new(knobs.clone())).with_commentary(Guide(knobs)).read_from(source)
}
