//! The entries of a game's log. Only they change a game, in play and in a replay alike.

use serde::{Deserialize, Serialize};

use crate::duel::{Fighter, Rules, Written};
use crate::{Result, Side, decimal};

/// One thing that was decided or rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Entry {
    Opening {
        #[serde(with = "decimal")]
        goal: u64,
        #[serde(with = "decimal")]
        limit: u64,
    },
    Take {
        side: Side,
        #[serde(with = "decimal")]
        count: u64,
    },
    Bout {
        you: Entrance,
        foe: Entrance,
        /// Which of his rung's foes he is, from 0.
        #[serde(default, skip_serializing_if = "is_the_first")]
        drawn: usize,
        /// The draw for who has the first go.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
    },
    /// A side who passes is left out.
    Turn {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        you: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        foe: Option<String>,
        /// The turn's draw if it took one, and otherwise all that it took.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        roll: Option<f64>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
        /// What the habits said as they chose, since a replay does not ask them again.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        said: Vec<Remark>,
    },
    /// Recovery by the rules' own method.
    Rest {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
    },
    Reward {
        name: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
    },
    Yield {
        side: Side,
    },
    Recovery {
        points: u32,
    },
    Training {
        strength: u32,
        dexterity: u32,
    },
    Stop,
    /// A hint was taken for the coming choice.
    Hint,
}

fn is_the_first(drawn: &usize) -> bool {
    *drawn == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Remark {
    pub(super) side: Side,
    pub(super) text: String,
}

/// A fighter as he enters a bout. One who is read from a record is unchecked until its rules have seen him.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, from = "Written")]
pub(super) enum Entrance {
    Known(Fighter),
    Read(Written),
}

impl From<Written> for Entrance {
    fn from(written: Written) -> Self {
        Self::Read(written)
    }
}

impl Entrance {
    pub(super) fn stated(&self, rules: &Rules) -> Result<Fighter> {
        match self {
            Self::Known(fighter) => Ok(fighter.clone()),
            Self::Read(written) => rules.fighter(written.clone()),
        }
    }
}

impl Entry {
    pub(super) fn turn(you: Option<String>, foe: Option<String>, mut rolls: Vec<f64>, said: Vec<Remark>) -> Self {
        let roll = if rolls.len() == 1 { rolls.pop() } else { None };
        Self::Turn { you, foe, roll, rolls, said }
    }

    pub(super) fn rolls(&self) -> &[f64] {
        match self {
            Self::Turn { roll, rolls, .. } if rolls.is_empty() => roll.as_slice(),
            Self::Turn { rolls, .. } => rolls,
            _ => &[],
        }
    }

    pub(super) fn remarks(&self) -> &[Remark] {
        if let Self::Turn { said, .. } = self { said } else { &[] }
    }

    /// Whether a bout, or a Battle of Numbers, starts with it.
    pub(super) fn opens(&self) -> bool {
        matches!(self, Self::Opening { .. } | Self::Bout { .. })
    }

    pub(super) fn is_your_move(&self) -> bool {
        matches!(self, Self::Take { side: Side::You, .. } | Self::Turn { you: Some(_), .. } | Self::Yield { .. })
    }
}
