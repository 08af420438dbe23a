//! The stored form of a game. It holds what happened, so it replays without asking any opponent or solver again.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::source::{Source, StoredDice};
use super::{Game, Setup};
use crate::error::check_size;
use crate::gladiators::{Fighter, Manoeuvre};
use crate::{Error, ErrorKind, Result, Side, decimal, text};

const FORMAT: &str = "lanista-record";
const VERSION: u64 = 1;

/// One thing that was decided or rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Entry {
    Opening {
        #[serde(with = "decimal")]
        goal: u64,
        #[serde(with = "decimal")]
        limit: u64,
    },
    Take {
        side: Side,
        #[serde(with = "decimal")]
        count: u64,
    },
    Bout {
        you: Fighter,
        foe: Fighter,
    },
    Turn {
        you: Manoeuvre,
        foe: Manoeuvre,
        /// The draw for the dodge, if there was one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        roll: Option<f64>,
    },
    Yield {
        side: Side,
    },
    Recovery {
        points: u32,
    },
    Training {
        strength: u32,
        dexterity: u32,
    },
    Stop,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: String,
    version: u64,
    dice: StoredDice,
    log: Vec<Entry>,
    setup: Setup,
}

fn refused(reason: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Record, reason)
}

impl Game {
    /// The largest record that is read.
    pub const MOST_RECORD_BYTES: usize = 16 << 20;

    fn stored(&self) -> Record {
        Record {
            format: FORMAT.to_owned(),
            version: VERSION,
            dice: self.dice.store(),
            log: self.log.clone(),
            setup: self.setup(),
        }
    }

    /// The game as JSON, with one move a line.
    pub fn to_record(&self) -> String {
        const PLAIN_DATA: &str = "a record has only text keys and finite numbers";
        let Record { dice, log, setup, .. } = self.stored();
        let log: Vec<_> = log.iter().map(|entry| serde_json::to_string(entry).expect(PLAIN_DATA)).collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"dice\": {},\n  \"log\": [\n    {}\n  ],\n  \"setup\": {}\n}}\n",
            serde_json::to_string(&dice).expect(PLAIN_DATA),
            log.join(",\n    "),
            serde_json::to_string_pretty(&setup).expect(PLAIN_DATA).replace('\n', "\n  "),
        )
    }

    /// Takes a game up where its record leaves off. Fails if that is damaged, impossible or from a later release.
    pub fn from_record(bytes: &[u8]) -> Result<Self> {
        check_size("the record", bytes.len(), Self::MOST_RECORD_BYTES)?;
        let value = serde_json::from_slice(text::decode(bytes).as_bytes())
            .map_err(|error| refused(format!("the record is damaged, or is not one: {error}")))?;
        Self::from_value(value)
    }

    pub(crate) fn from_value(value: Value) -> Result<Self> {
        if value["format"] == "lanista-story" {
            return Err(refused("this is a saved story, not the record of one game")
                .suggest("go on with it by giving it to `lanista story` after --save"));
        }
        if value["format"] != FORMAT {
            return Err(refused(format!("this is not a record of a game: it has no \"format\": \"{FORMAT}\"")));
        }
        match value["version"].as_u64() {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                let reason = format!("the record is version {newer}, newer than this release reads ({VERSION})");
                return Err(refused(reason).suggest("upgrade Lanista"));
            }
            _ => return Err(refused("the record is damaged: it has no version")),
        }
        if value["setup"]["game"] == "gladiators" && !value["setup"]["rules"].is_object() {
            return Err(refused("the record is damaged: it has lost its rules"));
        }
        let record: Record =
            serde_json::from_value(value).map_err(|error| refused(format!("the record is damaged: {error}")))?;
        let replay = || Self::replayed(record.setup, Source::restore(record.dice)?, &record.log);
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
            "properties": { "format": { "const": FORMAT }, "version": { "type": "integer" } },
            "required": ["format", "version"],
            "additionalProperties": true,
        })
    }
}
