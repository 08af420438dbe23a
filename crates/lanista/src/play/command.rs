use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Cue;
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
    /// Any fight: one turn, with each move by its place in the rules. In JSON, give names to `turn` instead.
    #[serde(skip)]
    Move { you: Option<usize>, foe: Option<usize> },
    /// Take the reward that has this place in the rules.
    #[serde(skip)]
    Reward { index: usize },
}

impl Command {
    /// Your manoeuvre, against a foe who chooses his own.
    pub fn manoeuvre(you: Manoeuvre) -> Self {
        Self::Turn { you: Some(you), foe: None }
    }

    /// Your move by its place in the rules, against a foe who chooses his own.
    pub fn make(you: usize) -> Self {
        Self::Move { you: Some(you), foe: None }
    }
}

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Event {
    Numbers(numbers::Event),
    Gladiators(gladiators::Event),
    /// Something in a duel: see the [`Told::cue`].
    #[schemars(skip)]
    Duel,
}

/// An event with its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "Flat")]
#[schemars(with = "Flat")]
#[non_exhaustive]
pub struct Told {
    pub event: Event,
    /// Empty if the wording passes over the event. It may run to several lines.
    pub text: String,
    /// In any fight: the event in the terms that serve for any rules.
    pub cue: Option<Cue>,
}

/// An event with its words.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Told")]
struct Flat {
    #[serde(flatten)]
    event: EventOrCue,
    /// Empty if the wording passes over the event. It may run to several lines.
    text: String,
    /// In Gladiators: the event as a duel would have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    cue: Option<Cue>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[expect(clippy::large_enum_variant, reason = "each lasts only while it is written out")]
enum EventOrCue {
    Event(Event),
    Cue(Cue),
}

impl From<Told> for Flat {
    fn from(Told { event, text, cue }: Told) -> Self {
        match (event, cue) {
            (Event::Duel, Some(cue)) => Self { event: EventOrCue::Cue(cue), text, cue: None },
            (event, cue) => Self { event: EventOrCue::Event(event), text, cue },
        }
    }
}
