//! The stored form of a game. It holds what happened, so it replays without asking any opponent or solver again.

pub(super) mod dice;
mod migration;

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use self::dice::{Source, StoredDice};
use super::{Game, Setup};
use crate::duel::{Fighter, Rules, Written};
use crate::error::check_size;
use crate::stored::refused;
use crate::{Error, ErrorKind, Result, Side, decimal, stored, text};

const FORMAT: &str = "lanista-record";
const NEWEST_VERSION: u64 = 3;

/// One thing that was decided or rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        you: Entrance,
        foe: Entrance,
        /// Which of his rung's foes he is, from 0.
        #[serde(default, skip_serializing_if = "is_the_first")]
        drawn: usize,
        /// The draw for who has the first go.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
    },
    /// A side who passes is left out.
    Turn {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        you: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        foe: Option<String>,
        /// The turn's draw if it took one, and otherwise all that it took.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        roll: Option<f64>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
        /// What the habits said as they chose, since a replay does not ask them again.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        said: Vec<Remark>,
    },
    /// Recovery by the rules' own method.
    Rest {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
    },
    Reward {
        name: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<f64>,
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
    /// A hint was taken for the coming choice.
    Hint,
}

fn is_the_first(drawn: &usize) -> bool {
    *drawn == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Remark {
    pub(super) side: Side,
    pub(super) text: String,
}

/// A fighter as he enters a bout. One who is read from a record is unchecked until its rules have seen him.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, from = "Written")]
pub(super) enum Entrance {
    Known(Fighter),
    Read(Written),
}

impl From<Written> for Entrance {
    fn from(written: Written) -> Self {
        Self::Read(written)
    }
}

impl Entrance {
    pub(super) fn stated(&self, rules: &Rules) -> Result<Fighter> {
        match self {
            Self::Known(fighter) => Ok(fighter.clone()),
            Self::Read(written) => rules.fighter(written.clone()),
        }
    }
}

impl Entry {
    pub(super) fn turn(you: Option<String>, foe: Option<String>, mut rolls: Vec<f64>, said: Vec<Remark>) -> Self {
        let roll = if rolls.len() == 1 { rolls.pop() } else { None };
        Self::Turn { you, foe, roll, rolls, said }
    }

    pub(super) fn rolls(&self) -> &[f64] {
        match self {
            Self::Turn { roll, rolls, .. } if rolls.is_empty() => roll.as_slice(),
            Self::Turn { rolls, .. } => rolls,
            _ => &[],
        }
    }

    pub(super) fn remarks(&self) -> &[Remark] {
        if let Self::Turn { said, .. } = self { said } else { &[] }
    }

    /// Whether a bout, or a Battle of Numbers, starts with it.
    pub(super) fn opens(&self) -> bool {
        matches!(self, Self::Opening { .. } | Self::Bout { .. })
    }

    pub(super) fn is_your_move(&self) -> bool {
        matches!(self, Self::Take { side: Side::You, .. } | Self::Turn { you: Some(_), .. } | Self::Yield { .. })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    format: String,
    version: u64,
    /// The name of whoever played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    /// Whether it was played on from another record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    retry: bool,
    dice: StoredDice,
    pub(super) log: Vec<Entry>,
    pub(super) setup: Setup,
}

impl Record {
    pub(super) fn read(value: Value) -> Result<Self> {
        serde_json::from_value(value).map_err(|error| refused(format!("the record is damaged: {error}")))
    }
}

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
