use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use smallvec::SmallVec;

use super::Roll;
use crate::{Error, Result};

/// The most that an attribute or a counter can be, either side of 0.
pub(crate) const LARGEST: i32 = 1_000_000;

/// One of the figures that make a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    pub name: String,
    /// The least that a fighter can start with.
    pub least: i32,
    /// Whether its value is a formula of dice.
    pub dice: bool,
}

impl Attribute {
    pub fn new(name: &str, least: i32) -> Self {
        Self { name: name.to_owned(), least, dice: false }
    }

    pub(crate) fn checked(&self, value: i64) -> Result<i32> {
        let allowed = i32::try_from(value).ok().filter(|value| (self.least..=LARGEST).contains(value));
        allowed.ok_or_else(|| {
            Error::invalid(format!("{} must be from {} to {LARGEST}, not {value}", self.name, self.least))
        })
    }
}

/// A value for each attribute of some rules. [`Rules::fighter`](super::Rules::fighter) makes one.
#[derive(Clone, Debug)]
pub struct Fighter {
    attributes: Arc<[Attribute]>,
    /// With his wounds, and without.
    pub(crate) now: SmallVec<[i32; 6]>,
    pub(crate) full: SmallVec<[i32; 6]>,
    /// The attributes that were not written as plain numbers.
    words: Vec<(usize, Word)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Dice(Roll),
    /// The name that the rules' tables give to his number.
    Name(String),
}

impl Fighter {
    /// `values` are already checked.
    pub(crate) fn new(attributes: &Arc<[Attribute]>, values: impl IntoIterator<Item = (i32, Option<Word>)>) -> Self {
        let (mut now, mut words) = (SmallVec::new(), Vec::new());
        for (index, (number, word)) in values.into_iter().enumerate() {
            now.push(number);
            words.extend(word.map(|word| (index, word)));
        }
        Self { attributes: attributes.clone(), full: now.clone(), now, words }
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// What is left of an attribute. It is `None` if he has none of that name, or if it is dice.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.number_named(name).map(|index| self.now[index])
    }

    /// The same attribute, unwounded.
    pub fn full(&self, name: &str) -> Option<i32> {
        self.number_named(name).map(|index| self.full[index])
    }

    fn number_named(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name == name && !attribute.dice)
    }

    pub(crate) fn word(&self, attribute: usize) -> Option<&Word> {
        self.words.iter().find(|(index, _)| *index == attribute).map(|(_, word)| word)
    }

    /// The same fighter, with so much left of the attribute in this place, up to its full value.
    pub fn with_left(mut self, attribute: usize, left: i32) -> Self {
        self.now[attribute] = left.min(self.full[attribute]);
        self
    }

    /// The same fighter, unwounded in the attribute in this place, which is now `value`.
    pub fn with(mut self, attribute: usize, value: i32) -> Self {
        if self.now[attribute] != value {
            self.words.retain(|(index, _)| *index != attribute);
        }
        (self.now[attribute], self.full[attribute]) = (value, value);
        self
    }

    /// Each attribute by name, with what it would be unspent where that is more: `7 of 20`.
    pub(crate) fn in_full(&self) -> Written {
        let value = |index: usize| match (self.now[index], self.full[index]) {
            (now, full) if now != full => Value::from(format!("{now} of {full}")),
            _ if self.word(index).is_some() => self.written(index).into(),
            (now, _) => now.into(),
        };
        let attributes = self.attributes.iter().enumerate();
        Written(Value::Object(attributes.map(|(index, attribute)| (attribute.name.clone(), value(index))).collect()))
    }

    /// One attribute as it is written.
    pub(crate) fn written(&self, attribute: usize) -> String {
        match self.word(attribute) {
            Some(Word::Dice(roll)) => roll.to_string(),
            Some(Word::Name(name)) if self.now[attribute] == self.full[attribute] => name.clone(),
            _ => self.now[attribute].to_string(),
        }
    }
}

impl PartialEq for Fighter {
    fn eq(&self, other: &Self) -> bool {
        (&self.now, &self.full, &self.words) == (&other.now, &other.full, &other.words)
    }
}

impl Eq for Fighter {}

impl Hash for Fighter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.now, &self.full, &self.words).hash(state);
    }
}

/// As he stands, such as `20/16/5/d8+3/1`.
impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(0..self.now.len()).map(|attribute| self.written(attribute)).collect::<Vec<_>>().join("/"))
    }
}

/// As he stands: a number for each attribute, or text for one that is dice.
impl Serialize for Fighter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.attributes.iter().enumerate().map(|(index, attribute)| {
            (&attribute.name, if attribute.dice { Value::from(self.written(index)) } else { self.now[index].into() })
        }))
    }
}

impl JsonSchema for Fighter {
    fn schema_name() -> Cow<'static, str> {
        "Fighter".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A fighter: a number for each attribute of the rules, or text for one that is dice.",
            "type": "object",
            "additionalProperties": { "type": ["integer", "string"] },
        })
    }
}

/// A fighter as someone wrote him, before any rules have checked it: `"5/10/10"`, or in JSON also an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Written(pub(crate) Value);

impl From<&str> for Written {
    fn from(written: &str) -> Self {
        Self(written.into())
    }
}

impl From<String> for Written {
    fn from(written: String) -> Self {
        Self(written.into())
    }
}

/// As he stands: what is left of each attribute becomes its full value.
impl From<&Fighter> for Written {
    fn from(fighter: &Fighter) -> Self {
        Self((0..fighter.now.len()).map(|attribute| fighter.written(attribute)).collect())
    }
}

impl JsonSchema for Written {
    fn schema_name() -> Cow<'static, str> {
        "WrittenFighter".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The attributes of the rules in order, as in `5/10/10`, or by name.",
            "anyOf": [{ "type": ["string", "integer"] }, generator.subschema_for::<Fighter>()],
        })
    }
}
