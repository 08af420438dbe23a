//! The two sides of a duel, and a pair of values that is indexed by them.

use std::ops::{Index, IndexMut, Not};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the two in a duel. Outcomes and odds are always stated for `You`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    You,
    Foe,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::You, Self::Foe];

    /// Its name in files and JSON.
    pub(crate) fn name(self) -> &'static str {
        ["you", "foe"][self as usize]
    }

    /// The name of something that each side has, such as `your_venom` or `foe_venom`.
    pub(crate) fn owning(self, name: &str) -> String {
        format!("{}_{name}", ["your", "foe"][self as usize])
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::You => Self::Foe,
            Self::Foe => Self::You,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PerSide_{T}")]
pub struct PerSide<T> {
    pub you: T,
    pub foe: T,
}

impl<T> PerSide<T> {
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { you: value(Side::You), foe: value(Side::Foe) }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::You => &self.you,
            Side::Foe => &self.foe,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::You => &mut self.you,
            Side::Foe => &mut self.foe,
        }
    }
}
