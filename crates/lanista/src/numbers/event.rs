use schemars::JsonSchema;
use serde::Serialize;

use crate::Side;
use crate::decimal::{self, Decimal};

/// Something that happened in a Battle of Numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "NumbersEvent")]
#[non_exhaustive]
pub enum Event {
    /// A game began.
    #[non_exhaustive]
    Opened {
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        goal: u64,
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        limit: u64,
    },
    /// `side` took `count`, and left `goal`, which is below 0 after an overshoot.
    #[non_exhaustive]
    Took {
        side: Side,
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        count: u64,
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        goal: i64,
    },
    /// The game is over.
    #[non_exhaustive]
    Decided { winner: Side },
}
