use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::dice::{Dice, roll_among};
use crate::{Error, Result, text};

/// Strength, constitution and dexterity, written `5/10/10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Fighter {
    pub(crate) strength: u32,
    pub(crate) constitution: u32,
    pub(crate) dexterity: u32,
}

impl Fighter {
    /// The most that any attribute can be.
    pub const MOST: u32 = 1_000_000;

    pub(crate) const ATTRIBUTES: [(&str, RangeInclusive<u32>); 3] =
        [("strength", 1..=Self::MOST), ("constitution", 1..=Self::MOST), ("dexterity", 0..=Self::MOST)];

    /// Strength and constitution start at 1, dexterity at 0.
    pub fn new(strength: u32, constitution: u32, dexterity: u32) -> Result<Self> {
        Self::checked([strength, constitution, dexterity].map(u64::from))
    }

    fn checked(values: [u64; 3]) -> Result<Self> {
        for ((name, allowed), value) in Self::ATTRIBUTES.into_iter().zip(values) {
            if !u32::try_from(value).is_ok_and(|value| allowed.contains(&value)) {
                return Err(Error::invalid(format!(
                    "{name} must be from {} to {}, not {value}",
                    allowed.start(),
                    allowed.end()
                )));
            }
        }
        let [strength, constitution, dexterity] = values.map(|value| value as u32);
        Ok(Self { strength, constitution, dexterity })
    }

    pub fn strength(&self) -> u32 {
        self.strength
    }

    /// What is left of it: 0 for a fighter who has fallen.
    pub fn constitution(&self) -> u32 {
        self.constitution
    }

    pub fn dexterity(&self) -> u32 {
        self.dexterity
    }

    pub(crate) fn check_alive(self) -> Result<()> {
        match self.constitution {
            0 => Err(Error::invalid("a fighter with no constitution left cannot fight")),
            _ => Ok(()),
        }
    }

    pub(crate) fn attributes(self) -> [u32; 3] {
        [self.strength, self.constitution, self.dexterity]
    }

    pub(crate) fn with_constitution(self, constitution: u32) -> Self {
        Self { constitution, ..self }
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}/{}", self.strength, self.constitution, self.dexterity))
    }
}

impl FromStr for Fighter {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let numbers: Option<Vec<u64>> = written.splitn(4, '/').map(text::whole_number).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            Some(values) => Self::checked(values),
            None => Err(Error::invalid(format!("{} is not a fighter", text::quoted(written)))
                .suggest("write strength/constitution/dexterity, as in 5/10/10")),
        }
    }
}

impl<'de> Deserialize<'de> for Fighter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let fighter = match (&value, Self::ATTRIBUTES.map(|(name, _)| value[name].as_u64())) {
            (Value::String(written), _) => written.parse(),
            (_, [Some(strength), Some(constitution), Some(dexterity)]) => {
                Self::checked([strength, constitution, dexterity])
            }
            _ => Err(Error::invalid("a fighter is \"5/10/10\", or has a whole strength, constitution and dexterity")),
        };
        fighter.map_err(de::Error::custom)
    }
}

impl JsonSchema for Fighter {
    fn schema_name() -> Cow<'static, str> {
        "Fighter".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let attribute = json_schema!({ "type": "integer", "minimum": 0, "maximum": Self::MOST });
        let object = json_schema!({
            "type": "object",
            "properties": { "strength": attribute, "constitution": attribute, "dexterity": attribute },
            "required": ["strength", "constitution", "dexterity"],
        });
        if generator.contract().is_serialize() {
            return object;
        }
        json_schema!({ "anyOf": [{ "type": "string", "examples": ["5/10/10"] }, object] })
    }
}

/// A whole number from `least` to `most`, each as likely as the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Roll {
    pub(crate) fn values(self) -> RangeInclusive<u32> {
        self.least..=self.most
    }

    pub(crate) fn faces(self) -> u32 {
        self.most - self.least + 1
    }

    pub(crate) fn roll(self, dice: &mut (impl Dice + ?Sized)) -> u32 {
        roll_among(dice, self.least.into()..=self.most.into()) as u32
    }
}

/// The fighters that may turn up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rolls {
    pub(crate) strength: Roll,
    pub(crate) constitution: Roll,
    pub(crate) dexterity: Roll,
}

impl Rolls {
    pub(crate) fn greatest(&self) -> Fighter {
        Fighter { strength: self.strength.most, constitution: self.constitution.most, dexterity: self.dexterity.most }
    }
}

impl From<Fighter> for Rolls {
    fn from(fighter: Fighter) -> Self {
        let [strength, constitution, dexterity] = fighter.attributes().map(|value| Roll { least: value, most: value });
        Self { strength, constitution, dexterity }
    }
}
