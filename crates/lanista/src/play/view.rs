//! All that a front end needs to draw a game, so that it need know no rule.

use schemars::JsonSchema;
use serde::Serialize;

use super::DuelView;
use crate::decimal::{self, Decimal};
use crate::gladiators::{Fighter, Manoeuvre, Outcome, TrainingOffer};
use crate::narrate::Labels;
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
    Gladiators(Box<GladiatorsView>),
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

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GladiatorsView {
    pub phase: Phase,
    /// From 1.
    pub bout: u32,
    /// The foes on the ladder, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bouts: Option<u32>,
    /// The number of the coming turn.
    pub turn: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns_left: Option<u32>,
    pub range: u32,
    pub greatest_range: u32,
    pub you: Corner,
    pub foe: Corner,
    /// The ladder's line about this foe, or nothing.
    pub intro: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Whether the loser gave up, and so is alive.
    pub yielded: bool,
    pub may_yield: bool,
    /// There in the `training` phase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<TrainingOffer>,
    pub labels: Labels,
    /// What the player should be told once, apart from the fight.
    pub notices: Vec<String>,
    pub hints: bool,
    /// The same fight in the terms that serve for any rules.
    pub duel: DuelView,
}

impl View {
    /// Any fight, in the terms that serve for any rules.
    pub fn duel(&self) -> Option<&DuelView> {
        match self {
            Self::Numbers(_) => None,
            Self::Gladiators(view) => Some(&view.duel),
            Self::Duel(view) => Some(view),
        }
    }
}

/// One fighter as he stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Corner {
    pub name: String,
    /// With his wounds.
    pub fighter: Fighter,
    /// The constitution with which he began the bout.
    pub full_constitution: u32,
    /// `host`, or what else chooses for him.
    pub driver: String,
    /// His last manoeuvre in this bout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Manoeuvre>,
    /// What each blow takes at this range.
    pub damage: Damage,
    /// The same for each range, from 1 outward.
    pub damage_by_range: Vec<Damage>,
    /// The chance that the right dodge succeeds.
    pub dodge_chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Damage {
    pub bash: u32,
    pub stab: u32,
    pub riposte: u32,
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
