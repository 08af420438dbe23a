//! A fighter as someone wrote him, and how rules read that.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Fighter, Outline, Repertoire, Rules, Stat, Word, dice_for_range, has_dice};
use crate::{Error, ErrorKind, Result, Side, text};

/// The key by which a table names the fighter that it starts from.
const BASE: &str = "name";

/// A fighter before any rules have checked him: `"ogre"`, `"hp=30,potions=2"`, `"5/10/10"`, or in JSON also an object.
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
        Self(Value::Object(fighter.entries(|attribute| fighter.written(attribute).into()).collect()))
    }
}

impl Fighter {
    /// Each attribute by name, with what it would be unspent where that is more: `7 of 20`.
    pub(crate) fn in_full(&self) -> Written {
        let value = |index: usize| match (self.now[index], self.full[index]) {
            (now, full) if now != full => Value::from(format!("{now} of {full}")),
            _ if self.word(index).is_some() => self.written(index).into(),
            (now, _) => now.into(),
        };
        Written(Value::Object(self.entries(value).collect()))
    }
}

impl JsonSchema for Written {
    fn schema_name() -> Cow<'static, str> {
        "WrittenFighter".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A named fighter, changes as in `ogre,hp=14` or `{\"name\": \"ogre\", \"hp\": 14}`, or every attribute in order, as in `5/10/10`. Changes alone are to the seat's own fighter.",
            "anyOf": [
                { "type": ["string", "integer"] },
                {
                    "type": "object",
                    "additionalProperties": {
                        "anyOf": [{ "type": ["integer", "string"] }, { "type": "array", "items": { "type": "string" } }],
                    },
                },
            ],
        })
    }
}

/// What has been written of a fighter, with every name looked up.
struct Parts<'a> {
    base: Option<&'a Fighter>,
    /// One for each attribute.
    values: Vec<Option<String>>,
    moves: Option<String>,
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// What stands before the first `key=value`, and each of those. A comma parts them only where a key follows it.
fn assignments(written: &str) -> (&str, Vec<(&str, &str)>) {
    let is_in_a_key = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts_with_a_key = |&start: &usize| {
        let rest = written[start..].trim_start();
        let after = rest.trim_start_matches(is_in_a_key);
        after.len() < rest.len() && after.trim_start().starts_with('=') && !after.trim_start().starts_with("==")
    };
    let starts: Vec<_> = [0]
        .into_iter()
        .chain(written.match_indices(',').map(|(comma, _)| comma + 1))
        .filter(starts_with_a_key)
        .collect();
    let ends = starts.iter().skip(1).copied().chain([written.len()]);
    let bare = |part| text::trimmed(text::trimmed(part).trim_end_matches(','));
    let pairs = starts.iter().zip(ends).filter_map(|(&start, end)| written[start..end].split_once('='));
    (
        bare(&written[..starts.first().copied().unwrap_or(written.len())]),
        pairs.map(|(key, value)| (key.trim(), bare(value))).collect(),
    )
}

impl<'a> Parts<'a> {
    fn of(written: &Value, outline: &'a Outline) -> Result<Self> {
        let mut parts = Self { base: None, values: vec![None; outline.attributes.len()], moves: None };
        match written {
            Value::Object(table) => {
                // A table with every attribute may be a host program's own record, so its other keys are ignored.
                let is_whole = outline.attributes.iter().all(|attribute| table.contains_key(&attribute.name));
                let is_ours = |key: &str| {
                    outline.attributes.iter().any(|each| each.name == key) || outline.is_the_key_of_moves(key)
                };
                for (key, value) in table.iter().filter(|(_, value)| !value.is_null()) {
                    match key.as_str() {
                        BASE if is_whole => parts.base = outline.fighter_named(&as_text(value)).ok(),
                        key if is_whole && !is_ours(key) => {}
                        BASE => parts.base = Some(outline.fighter_named(&as_text(value))?),
                        key => parts.assign(key, as_text(value), outline)?,
                    }
                }
            }
            Value::Array(listed) => parts.in_order(listed.iter().map(as_text).collect(), written)?,
            other => {
                let text = as_text(other);
                let (name, changes) = assignments(&text);
                let is_a_name = !outline.fighters.is_empty()
                    && name.starts_with(char::is_alphabetic)
                    && !name.contains('/')
                    && (outline.attributes.len() > 1 || outline.fighter_named(name).is_ok());
                if name.contains('=') && !name.contains('/') && name.starts_with(char::is_alphabetic) && !has_dice(name)
                {
                    let message = format!("{} is not a fighter", text::quoted(name));
                    return Err(Error::invalid(message).suggest("give each new value whole, as in hp=30"));
                } else if changes.is_empty() && !is_a_name {
                    parts.in_order(
                        text.splitn(outline.attributes.len() + 1, '/').map(str::to_owned).collect(),
                        written,
                    )?;
                    return Ok(parts);
                }
                parts.base = (!name.is_empty()).then(|| outline.fighter_named(name)).transpose()?;
                changes.into_iter().try_for_each(|(key, value)| parts.assign(key, value.to_owned(), outline))?;
            }
        }
        Ok(parts)
    }

    fn in_order(&mut self, values: Vec<String>, written: &Value) -> Result<()> {
        if values.len() != self.values.len() {
            return Err(Error::invalid(format!("{} is not a fighter", text::quoted(&as_text(written)))));
        }
        self.values = values.into_iter().map(Some).collect();
        Ok(())
    }

    fn assign(&mut self, key: &str, value: String, outline: &Outline) -> Result<()> {
        if text::same_word(key, "habit") {
            return Err(Error::invalid("a habit is no part of a fighter")
                .suggest("give it apart, as the `opponent` or the `tactic`"));
        }
        let part = if outline.is_the_key_of_moves(key) {
            &mut self.moves
        } else {
            &mut self.values[outline.attribute_named(key)?]
        };
        match part.replace(value) {
            Some(_) => Err(Error::invalid(format!("{} is given twice", text::quoted(key))).suggest("keep one of them")),
            None => Ok(()),
        }
    }
}

impl Rules {
    /// Checks a fighter against these rules: a name such as `"ogre"`, values such as `"hp=20,armour=16"`, or both. He
    /// may also be every attribute in order, as in `"5/10/10"`. `7 of 20` is a value that is wounded or spent.
    pub fn fighter(&self, written: impl Into<Written>) -> Result<Fighter> {
        self.read_fighter(&written.into(), None)
    }

    /// [`Rules::fighter`], where values with no name are changes to the rules' own fighter for `side`.
    pub fn fighter_for(&self, side: Side, written: impl Into<Written>) -> Result<Fighter> {
        self.read_fighter(&written.into(), Some(side))
    }

    fn read_fighter(&self, Written(written): &Written, seat: Option<Side>) -> Result<Fighter> {
        let read = Parts::of(written, self.outline()).and_then(|parts| self.put_together(parts, seat));
        read.map_err(
            |error| if error.suggestion().is_some() { error } else { error.suggest(self.how_to_write_a_fighter()) },
        )
    }

    fn put_together(&self, Parts { base, values, moves }: Parts<'_>, seat: Option<Side>) -> Result<Fighter> {
        let outline = self.outline();
        let of_the_seat = || Some(outline.seat(seat.filter(|_| values.contains(&None))?)?.unrolled());
        let mut fighter = match base.cloned().or_else(of_the_seat) {
            Some(fighter) => fighter,
            None => {
                let stats = outline.attributes.iter().zip(&values).map(|(attribute, value)| match value {
                    Some(_) => Ok(Stat::default()),
                    None => attribute
                        .default
                        .clone()
                        .ok_or_else(|| Error::invalid(format!("the fighter has no {}", attribute.name))),
                });
                Fighter::new(&outline.attributes, stats.collect::<Result<Vec<_>>>()?)
            }
        };
        for (attribute, value) in values.iter().enumerate() {
            value.as_ref().map(|value| self.set_attribute(&mut fighter, attribute, value)).transpose()?;
        }
        if let Some(moves) = moves {
            fighter.repertoire = Some(Arc::new(
                outline.repertoire(&moves).map_err(|error| error.within(ErrorKind::Invalid, Repertoire::KEY))?,
            ));
        }
        Ok(fighter)
    }

    fn how_to_write_a_fighter(&self) -> String {
        let outline = self.outline();
        let example = match outline.you.as_ref().map(|you| you.median()) {
            Some(you) => Fighter::new(&outline.attributes, (0..you.now.len()).map(|index| you.stat(index))).to_string(),
            None => outline.fighter_form(),
        };
        let named = outline.fighters.first().map(|first| format!("a name such as {first}, or "));
        format!("write {}values by name, as in {example}", named.unwrap_or_default())
    }

    /// Gives an attribute a value as it is written, such as `20` or `7 of 20`.
    pub(crate) fn set_attribute(&self, fighter: &mut Fighter, attribute: usize, written: &str) -> Result<()> {
        let (left, full) = written.split_once(" of ").map_or((None, written), |(left, full)| (Some(left), full));
        fighter.set(attribute, self.attribute_value(attribute, full)?);
        let Some((left, word)) = left.map(|left| self.attribute_value(attribute, left)).transpose()? else {
            return Ok(());
        };
        let is_dice = |word: Option<&Word>| matches!(word, Some(Word::Dice(_) | Word::Rolled(_)));
        if is_dice(word.as_ref()) || is_dice(fighter.word(attribute)) || left > fighter.full[attribute] {
            return Err(Error::invalid(format!(
                "{} cannot be {}",
                fighter.attributes()[attribute].name,
                text::quoted(written)
            ))
            .suggest("write what is left and then the full number, as in 7 of 20"));
        }
        fighter.now[attribute] = left;
        Ok(())
    }

    /// Reads one attribute: a whole number, a name from the rules' tables, or dice.
    pub(crate) fn attribute_value(&self, index: usize, written: &str) -> Result<Stat> {
        let (attribute, written) = (&self.outline().attributes[index], text::trimmed(written));
        let dice = || self.duel().dice(written).map_err(|error| error.within(ErrorKind::Invalid, &attribute.name));
        if attribute.dice {
            return Ok((0, Some(Word::Dice(dice()?))));
        }
        if let Some(number) = text::signed_number(written) {
            return Ok((attribute.checked(number)?, None));
        }
        let names = || self.outline().whole_numbers();
        if let Some((name, number)) = names().find(|(name, _)| text::same_word(name, written)) {
            return Ok((attribute.checked(number)?, Some(Word::Name(name.to_owned()))));
        }
        let error = Error::invalid(format!("{} is {}, not a whole number", attribute.name, text::quoted(written)));
        match dice() {
            Ok(_) if dice_for_range(written).is_some() => {
                Err(error.suggest("to roll it once, write the dice, as in 2d6 + 3"))
            }
            Ok(roll) if roll.count() > 1 || has_dice(written) => attribute
                .rolled(&roll)
                .map_err(|error| error.suggest(format!("hold it to that, as in max({}, {roll})", attribute.least))),
            Err(_) if names().next().is_some() => {
                let names = text::suggestion(written, names().map(|(name, _)| name));
                Err(error.suggest(format!("write a whole number, or a name from the rules' tables: {names}")))
            }
            _ => Err(error),
        }
    }
}
