use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::decimal::{self, Decimal};
use crate::gladiators::{self, Manoeuvre};
use crate::{Side, numbers};

/// What a front end can ask a game to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Battle of Numbers: the play of whoever is to move. The machine answers at once.
    Take {
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        count: u64,
    },
    /// Gladiators: one turn. Give a manoeuvre for each side that the host drives, and for no other.
    Turn { you: Option<Manoeuvre>, foe: Option<Manoeuvre> },
    /// Gladiators: give up, where the rules allow it.
    Yield { side: Side },
    /// Between games or bouts: go on to the next.
    Next,
    /// Share the recovery points. The rest go to constitution.
    Train {
        #[serde(default)]
        strength: u32,
        #[serde(default)]
        dexterity: u32,
    },
    /// Between games or bouts: retire.
    Stop,
}

impl Command {
    /// Your manoeuvre, against a foe who chooses his own.
    pub fn manoeuvre(you: Manoeuvre) -> Self {
        Self::Turn { you: Some(you), foe: None }
    }
}

/// Something that happened in either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Event {
    Numbers(numbers::Event),
    Gladiators(gladiators::Event),
}

/// An event with its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Told {
    #[serde(flatten)]
    pub event: Event,
    /// Empty if the wording passes over the event. It may run to several lines.
    pub text: String,
}
