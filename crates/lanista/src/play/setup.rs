//! What a game is started with. A record stores it, so a change here is a change of that format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ByName;
use crate::decimal::{self, Decimal};
use crate::duel::{Rules, Written};

/// Which game to play, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "game", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a game has one, and a box would hinder those who match on it")]
pub enum Setup {
    Numbers(NumbersSetup),
    /// Gladiators is the duel that rules which are left out give, so `gladiators` means this too.
    #[serde(alias = "gladiators")]
    Duel(DuelSetup),
}

/// Battle of Numbers. The default is the 1970 game, with fair dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NumbersSetup {
    /// Left out, it is rolled for each game.
    #[serde(default, with = "decimal::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Decimal>")]
    pub goal: Option<u64>,
    /// The largest play. Left out, it is rolled for each game.
    #[serde(default, with = "decimal::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Decimal>")]
    pub limit: Option<u64>,
    /// The smallest play. Left out, it is 1.
    #[serde(default, with = "decimal::optional", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Decimal>")]
    pub least: Option<u64>,
    /// Leaving 0 or less wins, instead of losing.
    #[serde(default)]
    pub last_wins: bool,
    /// The other side starts.
    #[serde(default)]
    pub machine_first: bool,
    /// A second person takes the machine's place.
    #[serde(default)]
    pub two_players: bool,
    /// What to call the other side, in place of "The machine" or "Player 2". The 1970 printout has no names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foe_name: Option<String>,
    /// The 1970 machine itself, with its own generator. It allows no variant, and ignores the seed.
    #[serde(default)]
    pub pdp8: bool,
    /// One game, with no other after it.
    #[serde(default)]
    pub single: bool,
    #[serde(default)]
    pub no_hints: bool,
}

/// A fight under any rules. The default is the published career, with you driven by commands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DuelSetup {
    #[schemars(skip_serializing_if = "crate::schema_omits_default")]
    pub rules: Rules,
    pub you: Entrant,
    /// His name and fighter are for the first bout, and his driver for all.
    pub foe: Entrant,
    /// Shared counters that start the first bout at other values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<ByName<i32>>,
    /// Short for the counter of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<i32>,
    /// The turn number at which the first bout starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// Takes the place of the rules' own, in every bout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_limit: Option<u32>,
    /// Lets recovery points be shared out, under rules that have training but do not turn it on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub training: bool,
    /// One bout, with no career after it.
    pub single: bool,
    pub no_hints: bool,
    /// There in a run of The Games.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) run: Option<Run>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) day: Option<String>,
}

/// One side of a fight under any rules. What is left out comes from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter: Option<Written>,
    /// Who chooses his moves: `host` (commands do), `perfect`, `random`, a move, a habit that the rules name or, for
    /// you alone, `best`. Left out, you are the host's and the foe has the rules' habit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub driver: Option<String>,
}

impl Entrant {
    pub fn new(name: &str, fighter: impl Into<Written>) -> Self {
        Self { name: Some(name.to_owned()), fighter: Some(fighter.into()), driver: None }
    }

    pub fn driven_by(self, driver: &str) -> Self {
        Self { driver: Some(driver.to_owned()), ..self }
    }
}

impl DuelSetup {
    /// A career under `rules`.
    pub fn career(rules: &Rules) -> Self {
        // Not `..Self::default()`, which would build the default rules only to drop them.
        let (you, foe, counters, range, turn, turn_limit, training, single, no_hints) = Default::default();
        Self {
            rules: rules.clone(),
            you,
            foe,
            counters,
            range,
            turn,
            turn_limit,
            training,
            single,
            no_hints,
            run: None,
        }
    }

    /// One bout, as a larger game wants it.
    pub fn bout(rules: &Rules, you: Entrant, foe: Entrant) -> Self {
        Self { you, foe, single: true, ..Self::career(rules) }
    }
}

impl From<NumbersSetup> for Setup {
    fn from(setup: NumbersSetup) -> Self {
        Self::Numbers(setup)
    }
}

impl From<DuelSetup> for Setup {
    fn from(setup: DuelSetup) -> Self {
        Self::Duel(setup)
    }
}
