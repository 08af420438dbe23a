//! Where rules come from: a name, or a file of either version. This is the one place that knows both kinds.

pub(crate) mod classic;
pub(crate) mod file;
pub(crate) mod script;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use self::file::{Node, Ordered, RuleFile};
use crate::duel::Rules;
use crate::number::Number;
use crate::{Error, ErrorKind, Result, text};

fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    classic::BUILT_IN.into_iter().chain(script::BUILT_IN)
}

impl Rules {
    /// The largest rule file.
    pub const MOST_BYTES: usize = self::file::MOST_BYTES;

    /// The names for [`Rules::built_in`].
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in().map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Result<Self> {
        classic::built_in(name).map_or_else(|| Self::from_toml(Self::built_in_file(name)?), Ok)
    }

    /// The commented file of some built-in rules.
    pub fn built_in_file(name: &str) -> Result<&'static str> {
        built_in().find(|(known, _)| text::same_word(known, name)).map(|(_, file)| file).ok_or_else(|| {
            Error::in_rules(format!("there are no built-in rules named {}", text::quoted(name)))
                .suggest(text::suggestion(name, Self::built_in_names()))
        })
    }

    /// The version of their rule file: 1 for the knobs of Gladiators, and 2 for any other duel.
    pub fn version(&self) -> u32 {
        if self.source().is_some_and(|source| source.stored.is_object()) { 1 } else { 2 }
    }

    /// Reads a rule file of either version. An error has the line and column at fault, and a suggestion.
    pub fn from_toml(file: &str) -> Result<Self> {
        Self::parse(file.as_bytes())
    }

    /// [`Rules::from_toml`], for a file in any encoding that editors save.
    pub fn parse(file: &[u8]) -> Result<Self> {
        RuleFile::open(file, |file| match self::file::version(&Node::root(&file.value, Some(file)))? {
            1 => classic::read(&file.value, Some(file)),
            _ => script::read(file),
        })
    }

    /// The same rules, with another value for a named number of their `[tables]`. It may be a fraction, as in `1/3`.
    pub fn with_number(&self, name: &str, value: &str) -> Result<Self> {
        let (name, _) = self.outline().table_number(name)?;
        let file = self.source().and_then(|source| source.stored.as_str()).unwrap_or_default();
        let number = Number::typed(value).ok_or_else(|| {
            Error::invalid(format!("{name} cannot be {}", text::quoted(value)))
                .suggest("write a number, such as 2, 0.5 or 1/3")
        })?;
        let (name, value) = (Value::from(name), Value::from(number.to_string()));
        Self::from_toml(&format!("{}\n\n[[{}]]\n{name} = {value}\n", file.trim_end(), script::SET)).map_err(|error| {
            error
                .at_line(None)
                .within(ErrorKind::Invalid, format!("with {} at {number}", name.as_str().unwrap_or_default()))
        })
    }

    /// The `file` that these rules were read from, less its comments.
    pub(crate) fn without_comments(&self, file: &str) -> Result<String> {
        RuleFile::open(file.as_bytes(), |file| {
            Ok(self::file::without_comments(file.text, self.source().map_or(&[], |source| &source.comments_in_scripts)))
        })
    }

    /// Reads JSON: the name of built-in rules, the text of a rule file, or an object with a rule file's keys. The
    /// order of those is the order of the moves.
    pub fn from_json(json: &str) -> Result<Self> {
        let not_json = |error| Error::in_rules(format!("the rules are not JSON: {error}"));
        let value = serde_json::from_str(json).map_err(not_json)?;
        Self::from_ordered(&value, || serde_json::from_str(json).map_err(not_json))
    }

    /// [`Rules::from_json`], for JSON that has been read, and so has its keys in the order of the alphabet.
    pub(crate) fn from_value(value: &Value) -> Result<Self> {
        Self::from_ordered(value, || Ok(Ordered::of(value)))
    }

    fn from_ordered(value: &Value, in_order: impl FnOnce() -> Result<Ordered>) -> Result<Self> {
        match value {
            Value::String(file) if file.contains(['=', '\n']) => Self::from_toml(file),
            Value::String(name) => Self::built_in(name),
            object if self::file::version(&Node::root(object, None))? == 1 => classic::read(object, None),
            // The lines of a file that the user never saw would only mislead.
            _ => Self::from_toml(&in_order()?.to_toml()).map_err(|error| error.at_line(None)),
        }
    }
}

/// The published Gladiators.
impl Default for Rules {
    fn default() -> Self {
        classic::published()
    }
}

/// Version 1 rules are an object with all that they inherit, and version 2 rules the text of their file.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source()
            .ok_or_else(|| ser::Error::custom("rules that are written in Rust cannot be stored"))?
            .stored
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
        "Rules".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The name of built-in rules, the text of a rule file, or an object with a rule file's keys.",
            "anyOf": [{ "type": "string" }, { "type": "object", "additionalProperties": true }],
        })
    }
}
