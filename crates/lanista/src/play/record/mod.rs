//! The stored form of a game. It holds what happened, so it replays without asking any opponent or solver again.

pub(super) mod dice;
mod fields;
mod migration;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use self::dice::Source;
use self::fields::Record;
use super::Game;
use crate::error::check_size;
use crate::stored::refused;
use crate::{Error, ErrorKind, Result, decimal, stored, text};

const FORMAT: &str = "lanista-record";
const NEWEST_VERSION: u64 = 3;

impl Game {
    /// The largest record that is read.
    pub const MOST_RECORD_BYTES: usize = 16 << 20;

    fn stored(&self) -> Record {
        Record {
            format: FORMAT.to_owned(),
            version: NEWEST_VERSION,
            player: self.player.clone(),
            retry: self.is_a_retry,
            dice: self.dice.store(),
            log: self.log.clone(),
            setup: self.setup(),
        }
    }

    /// The game as JSON, with one move a line. Rules that are written in Rust cannot be stored, and leave it with none.
    pub fn to_record(&self) -> String {
        const PLAIN_DATA: &str = "a record has only text keys and finite numbers";
        let Record { version, player, retry, dice, log, setup, .. } = self.stored();
        let player = player.map(|name| format!("\n  \"player\": {},", Value::from(name))).unwrap_or_default();
        let retry = if retry { "\n  \"retry\": true," } else { "" };
        let log: Vec<_> = log.iter().map(|entry| serde_json::to_string(entry).expect(PLAIN_DATA)).collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {version},{player}{retry}\n  \"dice\": {},\n  \"log\": [\n    {}\n  ],\n  \"setup\": {}\n}}\n",
            serde_json::to_string(&dice).expect(PLAIN_DATA),
            log.join(",\n    "),
            serde_json::to_string_pretty(&setup).unwrap_or_else(|_| "null".to_owned()).replace('\n', "\n  "),
        )
    }

    /// Takes a game up where its record leaves off. Fails if that is damaged, impossible or from a later release.
    pub fn from_record(bytes: &[u8]) -> Result<Self> {
        check_size("the record", bytes.len(), Self::MOST_RECORD_BYTES)?;
        let value = stored::json(bytes, "record of a game")?;
        Self::from_value(value)
    }

    pub(crate) fn from_value(mut value: Value) -> Result<Self> {
        decimal::make_whole(&mut value);
        if value["format"] == "lanista-story" {
            return Err(refused("this is a saved story, not the record of one game")
                .suggest("open it as the save of its story"));
        }
        stored::check_format(&value, FORMAT, NEWEST_VERSION, "record of a game")?;
        let (game, rules) = (&value["setup"]["game"], &value["setup"]["rules"]);
        if (game == "gladiators" && !rules.is_object()) || (game == "duel" && rules.is_null()) {
            return Err(refused("the record is damaged: it has lost its rules"));
        }
        let record = if value["version"] == 2 { migration::from_version_2(value)? } else { Record::read(value)? };
        let replay = || {
            let mut game = Self::replayed(record.setup, Source::restore(record.dice)?, &record.log)?;
            (game.player, game.is_a_retry) = (record.player.as_deref().map(text::name).transpose()?, record.retry);
            Ok::<_, Error>(game)
        };
        replay().map_err(|error| error.within(ErrorKind::Record, "the record is impossible"))
    }
}

/// A game is its record, so it can sit inside a host's own save.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stored().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for Game {
    fn schema_name() -> Cow<'static, str> {
        "GameRecord".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A saved game. Store it whole, and give it back to `load`.",
            "type": "object",
            "properties": { "format": { "const": FORMAT }, "version": { "type": "integer" }, "player": { "type": "string" }, "retry": { "type": "boolean" } },
            "required": ["format", "version"],
            "additionalProperties": true,
        })
    }
}
