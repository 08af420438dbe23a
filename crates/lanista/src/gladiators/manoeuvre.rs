use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, text};

/// What a fighter does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Manoeuvre {
    Bash,
    Stab,
    Parry,
    Duck,
    Retreat,
    Close,
}

impl Manoeuvre {
    /// All six, in the article's order.
    pub const ALL: [Self; 6] = [Self::Bash, Self::Stab, Self::Parry, Self::Duck, Self::Retreat, Self::Close];

    /// Its name in files, flags and JSON.
    pub const fn name(self) -> &'static str {
        ["bash", "stab", "parry", "duck", "retreat", "close"][self as usize]
    }

    /// The one dodge that can meet this manoeuvre, if it is a blow.
    #[inline]
    pub const fn guard(self) -> Option<Self> {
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

impl fmt::Display for Manoeuvre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Manoeuvre {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|manoeuvre| text::same_word(manoeuvre.name(), word.trim())).ok_or_else(|| {
            Error::invalid(format!("{} is not a manoeuvre", text::quoted(word)))
                .suggest(text::suggestion(word, Self::ALL.map(Self::name)))
        })
    }
}

/// One value for each manoeuvre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PerManoeuvre_{T}")]
pub struct PerManoeuvre<T> {
    pub bash: T,
    pub stab: T,
    pub parry: T,
    pub duck: T,
    pub retreat: T,
    pub close: T,
}

impl<T> PerManoeuvre<T> {
    pub fn from_fn(value: impl FnMut(Manoeuvre) -> T) -> Self {
        Manoeuvre::ALL.map(value).into()
    }

    /// Each manoeuvre with its value, in the article's order.
    pub fn iter(&self) -> impl Iterator<Item = (Manoeuvre, &T)> {
        Manoeuvre::ALL.into_iter().map(|manoeuvre| (manoeuvre, &self[manoeuvre]))
    }
}

impl<T> From<[T; 6]> for PerManoeuvre<T> {
    fn from([bash, stab, parry, duck, retreat, close]: [T; 6]) -> Self {
        Self { bash, stab, parry, duck, retreat, close }
    }
}

impl<T> Index<Manoeuvre> for PerManoeuvre<T> {
    type Output = T;

    fn index(&self, manoeuvre: Manoeuvre) -> &T {
        [&self.bash, &self.stab, &self.parry, &self.duck, &self.retreat, &self.close][manoeuvre as usize]
    }
}

/// The chance of each manoeuvre, in the article's order.
pub(crate) type Mix = [f64; 6];

pub(crate) fn pure(manoeuvre: Manoeuvre) -> Mix {
    Manoeuvre::ALL.map(|each| if each == manoeuvre { 1.0 } else { 0.0 })
}

/// The manoeuvre whose share of the mix holds `draw`.
#[inline]
pub(crate) fn pick(mix: &Mix, draw: f64) -> Manoeuvre {
    Manoeuvre::ALL[crate::duel::pick(mix, draw)]
}
