//! What a front end sends to a game.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Side;
use crate::decimal::{self, Decimal};

/// What a front end can ask a game to do.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Battle of Numbers: the play of whoever is to move. The machine answers at once.
    Take {
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        count: u64,
    },
    /// One turn of a fight. Name a move for each side that the host drives and that has one, and for no other.
    Turn { you: Option<String>, foe: Option<String> },
    /// Give up a fight, where the rules allow it.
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
    /// Take one of the rewards on offer.
    Reward { name: String },
    /// Between games or bouts: retire.
    Stop,
}

impl Command {
    /// Your move, against a foe who chooses his own.
    pub fn turn(you: &str) -> Self {
        Self::Turn { you: Some(you.to_owned()), foe: None }
    }
}
