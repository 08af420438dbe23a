//! What happens in a game, in the same terms under any rules.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Side;
use crate::decimal::{self, Decimal};
use crate::duel::{Fighter, Outcome};

/// Something that happened in a game. `side` is always the one it is said of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A bout began. `bout` counts from 1.
    #[non_exhaustive]
    Entered { bout: u32, you: Fighter, foe: Fighter },
    /// `name` is the move's, and `pose` how a figure stands to make it.
    #[non_exhaustive]
    Moved { side: Side, name: String, pose: Option<String> },
    /// It was the turn of `side`, who had no move.
    #[non_exhaustive]
    Passed { side: Side },
    /// Dice fell, such as `2d6` showing 3 and 4. An attribute that is dice has only its `total`.
    #[non_exhaustive]
    Rolled {
        side: Side,
        dice: String,
        faces: Vec<i64>,
        /// The places among `faces`, from 0, of those that do not count.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        dropped: Vec<usize>,
        total: String,
    },
    /// A line of the rules' own telling.
    #[non_exhaustive]
    Said { side: Side },
    /// `side` met a blow with its dodge.
    #[non_exhaustive]
    Dodged { side: Side, succeeded: bool },
    /// `side` took a blow of `damage`, which may be more than he had, and has `life` left.
    #[non_exhaustive]
    Wounded { side: Side, damage: u32, life: u32 },
    #[non_exhaustive]
    Healed { side: Side, points: u32, life: u32 },
    /// The bout is over, on turn number `turn`.
    #[non_exhaustive]
    Finished { outcome: Outcome, yielded: bool, turn: u32 },
    /// You have recovered or trained between bouts, and stand so.
    #[non_exhaustive]
    Rested { you: Fighter },
    /// You took the reward of this `name`, and stand so.
    #[non_exhaustive]
    Rewarded { name: String, you: Fighter },
    /// After a bout, the learner tells what he had read in your play.
    #[non_exhaustive]
    Read {},
    /// You have beaten the last foe of the ladder.
    #[non_exhaustive]
    Triumphed { bouts: u32 },
    /// A Battle of Numbers began.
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
    /// A Battle of Numbers is over.
    #[non_exhaustive]
    Decided { winner: Side },
}

/// An event with its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Told {
    #[serde(flatten)]
    pub event: Event,
    /// Empty if the wording passes over the event. It may run to several lines.
    pub text: String,
    /// The same words in two parts, and the seconds for which line mode waits between them.
    #[serde(skip)]
    pub(super) suspense: Option<([String; 2], u32)>,
}

impl Told {
    pub(super) fn new(event: Event, text: String) -> Self {
        Self { event, text, suspense: None }
    }
}
