//! A hint, as every game gives it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::decimal::{self, Decimal};
use crate::odds;

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintStep {
    /// What to think about.
    #[default]
    Nudge,
    /// The move, with its reason.
    Move,
    /// The value of every move.
    Values,
}

impl HintStep {
    /// The step for a player who asks again.
    pub fn next(self) -> Self {
        if self == Self::Nudge { Self::Move } else { Self::Values }
    }
}

/// Advice for whoever is to move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    pub step: HintStep,
    /// A short paragraph.
    pub text: String,
    /// At the last step, the value of every move, as lines for a fixed-width font.
    pub table: Vec<String>,
    /// In any fight, from the second step: the name of the move to play most often, or of the reward to take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<String>,
    /// In any fight, from the second step: the figures behind the advice on a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub analysis: Option<odds::Analysis>,
    /// In Battle of Numbers, from the second step: a winning play, if there is one.
    #[serde(default, with = "decimal::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Decimal>")]
    pub count: Option<u64>,
}
