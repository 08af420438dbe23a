//! The six moves of Gladiators, and which dodge meets which blow.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a fighter does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Manoeuvre {
    Bash,
    Stab,
    Parry,
    Duck,
    Retreat,
    Close,
}

impl Manoeuvre {
    /// All six, in the article's order.
    pub(crate) const ALL: [Self; 6] = [Self::Bash, Self::Stab, Self::Parry, Self::Duck, Self::Retreat, Self::Close];

    /// Its name in files, flags and JSON.
    pub(crate) const fn name(self) -> &'static str {
        ["bash", "stab", "parry", "duck", "retreat", "close"][self as usize]
    }

    /// The one dodge that can meet this manoeuvre, if it is a blow.
    #[inline]
    pub(crate) const fn guard(self) -> Option<Self> {
        match self {
            Self::Bash => Some(Self::Duck),
            Self::Stab => Some(Self::Parry),
            _ => None,
        }
    }

    /// What it adds to the range.
    #[inline]
    pub(crate) const fn step(self) -> i32 {
        matches!(self, Self::Retreat) as i32 - matches!(self, Self::Close) as i32
    }
}

/// The chance of each manoeuvre, in the article's order.
pub(super) type Mix = [f64; 6];
