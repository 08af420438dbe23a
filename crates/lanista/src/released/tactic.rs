use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::gladiators::Manoeuvre;
use crate::{Error, text};

/// How you play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tactic {
    /// For the best chance of winning against a habit, and for the best score against perfect play.
    #[default]
    Best,
    /// Each manoeuvre as likely as the next.
    Random,
    Always(Manoeuvre),
}

impl Tactic {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Best, Self::Random].into_iter().chain(Manoeuvre::ALL.map(Self::Always))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Random => "random",
            Self::Always(manoeuvre) => manoeuvre.name(),
        }
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Tactic {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Self::all().find(|tactic| text::same_word(tactic.name(), word.trim())).ok_or_else(|| {
            Error::invalid(format!("{} is not a tactic", text::quoted(word)))
                .suggest(text::suggestion(word, Self::all().map(Self::name)))
        })
    }
}

impl Serialize for Tactic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Tactic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for Tactic {
    fn schema_name() -> Cow<'static, str> {
        "Tactic".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::all().map(Self::name).collect::<Vec<_>>() })
    }
}
