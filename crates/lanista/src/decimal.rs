//! 64-bit numbers in JSON: written as decimal strings, since JavaScript would round them, and read from either form.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
use serde_json::Value;

/// A whole number on its way in.
pub(crate) struct Decimal(String);

impl Decimal {
    fn parse<T: FromStr, E: de::Error>(self) -> Result<T, E> {
        let refuse =
            |_| E::custom(format!("{} is not a whole number from 0 to 2^64 - 1", crate::text::quoted(&self.0)));
        self.0.parse().map_err(refuse)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;
        impl Visitor<'_> for Digits {
            type Value = Decimal;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, or one written as a string")
            }
            fn visit_str<E>(self, digits: &str) -> Result<Decimal, E> {
                Ok(Decimal(digits.to_owned()))
            }
            fn visit_u64<E>(self, number: u64) -> Result<Decimal, E> {
                Ok(Decimal(number.to_string()))
            }
        }
        deserializer.deserialize_any(Digits)
    }
}

impl JsonSchema for Decimal {
    fn schema_name() -> Cow<'static, str> {
        "Decimal".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        if generator.contract().is_serialize() {
            json_schema!({ "type": "string", "pattern": "^-?[0-9]+$" })
        } else {
            json_schema!({ "type": ["string", "integer"], "pattern": "^[0-9]+$", "minimum": 0 })
        }
    }
}

pub(crate) fn serialize<T: Display, S: Serializer>(number: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

pub(crate) fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    Decimal::deserialize(deserializer)?.parse()
}

/// Reads each `1.0` in `value` as 1, since some hosts have only one kind of number and write them all so.
///
/// Rules are left as they are, but for their fighters: they read either form, and must stay equal to their file.
pub(crate) fn make_whole(value: &mut Value) {
    fn within(value: &mut Value, is_in_rules: bool) {
        const EXACT: f64 = (1_u64 << 53) as f64;
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| within(item, is_in_rules)),
            Value::Object(fields) => fields
                .iter_mut()
                .for_each(|(key, field)| within(field, key == "rules" || (is_in_rules && key != "fighter"))),
            Value::Number(number) if number.is_f64() && !is_in_rules => {
                if let Some(whole) = number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() <= EXACT) {
                    *value = (whole as i64).into();
                }
            }
            _ => {}
        }
    }
    within(value, false);
}

pub(crate) mod optional {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
        match number {
            Some(number) => serializer.collect_str(number),
            None => serializer.serialize_none(),
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
        Option::<Decimal>::deserialize(deserializer)?.map(Decimal::parse).transpose()
    }
}
