//! All that a front end needs to draw a game, so that it need know no rule.

use schemars::JsonSchema;
use serde::Serialize;

use super::DuelView;
use crate::decimal::{self, Decimal};
use crate::numbers::SafeNumbers;
use crate::{PerSide, Side};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// `take`, `turn` or `yield`.
    Playing,
    /// `next` or `stop`.
    Between,
    /// `train`.
    Training,
    /// Nothing.
    Over,
    /// `reward`.
    Reward,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "game", rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    Numbers(Box<NumbersView>),
    Duel(Box<DuelView>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NumbersView {
    pub phase: Phase,
    /// What is left: 0 after an overshoot.
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub goal: u64,
    /// The goal with which this game began.
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub opening: u64,
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub least: u64,
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub limit: u64,
    pub last_wins: bool,
    pub two_players: bool,
    pub to_move: Side,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Side>,
    /// Games won so far.
    pub score: PerSide<u32>,
    pub names: PerSide<String>,
    /// The rules in a few sentences.
    pub summary: String,
    /// The secret of the game: show it only with a hint.
    pub safe: SafeNumbers,
    pub hints: bool,
}

impl View {
    /// The view of a fight, if it is one.
    pub fn duel(&self) -> Option<&DuelView> {
        match self {
            Self::Numbers(_) => None,
            Self::Duel(view) => Some(view),
        }
    }
}

impl Phase {
    /// The error for a move that does not belong in this phase.
    pub(super) fn refusal(self) -> crate::Error {
        crate::Error::illegal(match self {
            Self::Playing => "the game is waiting for a move by the side whose turn it is",
            Self::Between => "that game or bout is over: the choice now is `next` or `stop`",
            Self::Training => "the game is waiting for `train`",
            Self::Reward => "the game is waiting for the choice of a `reward`",
            Self::Over => "the game is over",
        })
    }
}
