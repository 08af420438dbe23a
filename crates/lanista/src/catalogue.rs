//! Rules by name or from a file of either version: the one place that knows both kinds.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use crate::document::{self, Node, RuleFile};
use crate::duel::Rules;
use crate::{Error, Result, gladiators, rulebook, text};

fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    gladiators::rules::BUILT_IN.into_iter().chain(rulebook::BUILT_IN)
}

impl Rules {
    /// The largest rule file.
    pub const MOST_BYTES: usize = document::MOST_BYTES;

    /// The names for [`Rules::built_in`].
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in().map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Result<Self> {
        match gladiators::Rules::built_in(name) {
            Ok(rules) => Ok(Self::from(&rules)),
            Err(_) => Self::from_toml(Self::built_in_file(name)?),
        }
    }

    /// The commented file of some built-in rules.
    pub fn built_in_file(name: &str) -> Result<&'static str> {
        built_in().find(|(known, _)| text::same_word(known, name)).map(|(_, file)| file).ok_or_else(|| {
            Error::in_rules(format!("there are no built-in rules named {}", text::quoted(name)))
                .suggest(text::suggestion(name, Self::built_in_names()))
        })
    }

    /// 1 for the knobs of Gladiators, and 2 for any other duel.
    pub fn version(&self) -> u32 {
        if self.kind::<gladiators::Gladiators>().is_some() { 1 } else { 2 }
    }

    /// Reads a rule file of either version. An error has the line and column at fault, and a suggestion.
    pub fn from_toml(file: &str) -> Result<Self> {
        Self::parse(file.as_bytes())
    }

    /// [`Rules::from_toml`], for a file in any encoding that editors save.
    pub fn parse(file: &[u8]) -> Result<Self> {
        RuleFile::open(file, |file| match document::version(&Node::root(&file.value, Some(file)))? {
            1 => Ok(Self::from(&gladiators::Rules::from_file(file)?)),
            _ => rulebook::read(file),
        })
    }

    /// The `file` that these rules were read from, less its comments.
    pub(crate) fn without_comments(&self, file: &str) -> Result<String> {
        RuleFile::open(file.as_bytes(), |file| {
            Ok(document::without_comments(file.text, self.extras().comments_in_scripts()))
        })
    }

    /// The name of built-in rules, the text of a rule file, or an object with a rule file's keys.
    pub(crate) fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::String(file) if file.contains(['=', '\n']) => Self::from_toml(file),
            Value::String(name) => Self::built_in(name),
            object if document::version(&Node::root(object, None))? == 1 => {
                Ok(Self::from(&gladiators::Rules::from_value(object)?))
            }
            // The lines of a file that the user never saw would only mislead.
            object => Self::from_toml(&document::Ordered::of(object).to_toml()).map_err(|error| error.at_line(None)),
        }
    }
}

/// The published Gladiators.
impl Default for Rules {
    fn default() -> Self {
        Self::from(&gladiators::Rules::published())
    }
}

/// Version 1 rules are an object with all that they inherit, and version 2 rules the text of their file.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.extras()
            .stored()
            .ok_or_else(|| ser::Error::custom("rules that are written in Rust cannot be stored"))?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?)
            .map_err(|error| de::Error::custom(format!("in the rules, {error}")))
    }
}

impl JsonSchema for Rules {
    fn schema_name() -> Cow<'static, str> {
        gladiators::Rules::schema_name()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The name of built-in rules, the text of a rule file, or an object with a rule file's keys.",
            "anyOf": [{ "type": "string" }, { "type": "object", "additionalProperties": true }],
        })
    }
}
