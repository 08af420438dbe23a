//! The parts of requests and replies whose JSON is not simply that of a type in the library.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::decimal::{self, Decimal};
use crate::duel::{Fighter, Rules, Written};
use crate::error::unreadable;
use crate::play::{Command, Game, GladiatorsSetup, Setup};
use crate::{ByName, Result, Side, odds};

/// A fight to find the odds of. What is left out comes from the rules.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Question")]
struct Asked {
    #[schemars(skip_serializing_if = "crate::schema_omits_default")]
    rules: Option<Rules>,
    /// Left out, the answer is the mean over all starting rolls.
    you: Option<Written>,
    /// The first foe. Left out, he is the first of the ladder, or the answer is the mean over all rolls.
    foe: Option<Written>,
    /// `perfect`, `random`, a move, or a habit that the rules name.
    opponent: Option<String>,
    /// `best`, which it is if left out, or any habit.
    tactic: Option<String>,
    /// Shared counters that start the first bout at other values.
    counters: Option<ByName<i32>>,
    /// Short for the counter of this name.
    range: Option<i32>,
    /// The turn number at which the first bout starts.
    turn: Option<u32>,
    turn_limit: Option<u32>,
    /// In a career under version 1 rules, the points for each attribute after a win. Giving a plan allows training.
    training: Option<ByName<u32>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(from = "Asked")]
#[schemars(with = "Asked")]
pub(super) struct Question(pub(super) odds::Question);

impl From<Asked> for Question {
    fn from(Asked { rules, you, foe, opponent, tactic, counters, range, turn, turn_limit, training }: Asked) -> Self {
        let (rules, counters) = (rules.unwrap_or_default(), counters.unwrap_or_default());
        let counters =
            counters.iter().map(|(name, &value)| (name, value)).chain(range.map(|range| ("range", range))).collect();
        Self(odds::Question { rules, you, foe, opponent, tactic, counters, turn, turn_limit, training })
    }
}

impl Default for Question {
    fn default() -> Self {
        Asked::default().into()
    }
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it is only a schema")]
enum WithOrWithoutItsGame {
    Gladiators(GladiatorsSetup),
    Any(Setup),
}

/// A setup that is one of Gladiators unless it says otherwise.
#[derive(JsonSchema)]
#[schemars(transparent)]
pub(super) struct FightSetup(#[schemars(with = "WithOrWithoutItsGame")] pub(super) Setup);

impl<'de> Deserialize<'de> for FightSetup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut setup = Value::deserialize(deserializer)?;
        setup.as_object_mut().map(|fields| fields.entry("game").or_insert("gladiators".into()));
        serde_json::from_value(setup).map(Self).map_err(de::Error::custom)
    }
}

/// What a front end can ask a game to do.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "Command")]
pub(super) enum Order {
    /// Battle of Numbers: the play of whoever is to move. The machine answers at once.
    Take {
        #[serde(with = "decimal")]
        #[schemars(with = "Decimal")]
        count: u64,
    },
    /// One turn of a fight. Name a move for each side that the host drives and that has one, and for no other.
    Turn { you: Option<String>, foe: Option<String> },
    /// Give up a fight, where the rules allow it.
    Yield { side: Side },
    /// Between games or bouts: go on to the next.
    Next,
    /// Share the recovery points. The rest go to constitution.
    Train {
        #[serde(default)]
        strength: u32,
        #[serde(default)]
        dexterity: u32,
    },
    /// Take one of the rewards on offer.
    Reward { name: String },
    /// Between games or bouts: retire.
    Stop,
}

impl Order {
    pub(super) fn for_game(self, game: &Game) -> Result<Command> {
        let outline = game.duel().map(|bout| bout.rules().outline());
        let as_a_request = |error: crate::Error| error.of_kind(crate::ErrorKind::Request);
        let place = |name: Option<String>| {
            outline.zip(name).map(|(outline, name)| outline.move_named(&name).map_err(as_a_request)).transpose()
        };
        Ok(match self {
            Self::Take { count } => Command::Take { count },
            Self::Turn { you, foe } => Command::Move { you: place(you)?, foe: place(foe)? },
            Self::Yield { side } => Command::Yield { side },
            Self::Next => Command::Next,
            Self::Train { strength, dexterity } => Command::Train { strength, dexterity },
            Self::Reward { name } => {
                let outline = outline.ok_or_else(|| unreadable("only a fight has rewards"))?;
                Command::Reward { index: outline.reward_named(&name).map_err(as_a_request)? }
            }
            Self::Stop => Command::Stop,
        })
    }
}

/// What some rules are made of.
#[derive(Serialize, JsonSchema)]
pub(super) struct About {
    title: String,
    /// The rules in a few sentences.
    summary: String,
    /// In the order in which a fighter is written.
    attributes: Vec<String>,
    /// The one at whose 0 a fighter has fallen, and those that are dice.
    life: String,
    dice: Vec<String>,
    moves: Vec<String>,
    /// The rules' own fighters, with the middle value of each roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    you: Option<Fighter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foe: Option<Fighter>,
    /// The rungs of the ladder, or 0.
    ladder: usize,
}

impl About {
    pub(super) fn of(rules: &Rules) -> Self {
        let outline = rules.outline();
        let names = |only_dice: bool| {
            outline.attributes.iter().filter(|each| each.dice || !only_dice).map(|each| each.name.clone()).collect()
        };
        let [title, summary] = outline.about().map(str::to_owned);
        let [you, foe] = [&outline.you, &outline.foe].map(|rolls| rolls.as_ref().map(|rolls| rolls.median()));
        let (life, moves) = (
            outline.attributes[outline.life].name.clone(),
            outline.moves.iter().map(|card| card.name.clone()).collect(),
        );
        Self {
            title,
            summary,
            attributes: names(false),
            life,
            dice: names(true),
            moves,
            you,
            foe,
            ladder: outline.ladder.len(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct BuiltIn {
    name: &'static str,
    version: u32,
    #[serde(flatten)]
    about: About,
    /// Its commented rule file.
    file: &'static str,
}

impl BuiltIn {
    pub(super) fn named(name: &'static str) -> Result<Self> {
        let rules = Rules::built_in(name)?;
        Ok(Self { name, version: rules.version(), about: About::of(&rules), file: Rules::built_in_file(name)? })
    }
}
