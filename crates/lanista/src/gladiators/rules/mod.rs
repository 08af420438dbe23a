//! The rules as a value. The built-in ones are rule files like any other.

mod document;
mod habits;
mod knobs;
mod share;
mod wording;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};

use self::share::Share;
pub(crate) use self::wording::{Phrase, Wording};
use super::{Contender, Fighter, Habit, Manoeuvre, Opponent, Roll, Rolls};
use crate::document::RuleFile;
use crate::{Error, ErrorKind, PerSide, Result, text};

pub(crate) const BUILT_IN: [(&str, &str); 2] = [
    ("published", include_str!("../../../rules/published.toml")),
    ("arena", include_str!("../../../rules/arena.toml")),
];

/// Every knob of Gladiators, checked. It is cheap to clone.
///
/// ```
/// use lanista::gladiators::Rules;
///
/// let rules = Rules::from_toml("version = 1\nextends = 'published'\nbout.turn_limit = 12")?;
/// assert_eq!(rules.turn_limit(), Some(12));
/// # Ok::<(), lanista::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Knobs>);

struct Knobs {
    /// The file with all that it inherits, as a record stores it.
    document: Value,
    rolls: PerSide<Rolls>,
    foe_names: Vec<String>,
    foe_habit: String,
    starting_range: u32,
    greatest_range: u32,
    /// By range, then by manoeuvre.
    damage: Vec<[Share; 6]>,
    riposte: Vec<Share>,
    dodge_die: f64,
    steps: Steps,
    turn_limit: Option<u32>,
    may_yield: bool,
    recovery: Recovery,
    habits: BTreeMap<String, Habit>,
    ladder: Vec<Contender>,
    wording: Wording,
    wording_for: Vec<(String, Wording)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steps {
    FoeFirst,
    Together,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recovery {
    pub(crate) points: Roll,
    pub(crate) training: bool,
    pub(crate) caps: Fighter,
}

impl Rules {
    /// The largest rule file.
    pub const MOST_BYTES: usize = crate::document::MOST_BYTES;

    /// The game as the article lists it.
    pub fn published() -> Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| document::built_in(BUILT_IN[0].1, None));
        RULES.clone()
    }

    /// A game in which every manoeuvre matters, with a ladder of foes.
    pub fn arena() -> Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| document::built_in(BUILT_IN[1].1, Some(&Rules::published())));
        RULES.clone()
    }

    /// `published` or `arena`.
    pub fn built_in(name: &str) -> Result<Self> {
        Ok([Self::published, Self::arena][built_in_index(name)?]())
    }

    /// The commented rule file of `published` or `arena`.
    pub fn built_in_file(name: &str) -> Result<&'static str> {
        Ok(BUILT_IN[built_in_index(name)?].1)
    }

    /// Reads a rule file. An error has the line at fault, and a suggestion.
    pub fn from_toml(file: &str) -> Result<Self> {
        Self::parse(file.as_bytes())
    }

    /// [`Rules::from_toml`], for a file in any encoding that editors save.
    pub fn parse(file: &[u8]) -> Result<Self> {
        RuleFile::open(file, Self::from_file)
    }

    pub(crate) fn from_file(file: &RuleFile<'_>) -> Result<Self> {
        document::from_tree(&file.value, Some(file))
    }

    /// The name of built-in rules, the text of a rule file, or an object with a rule file's keys.
    pub(crate) fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::String(file) if file.contains(['=', '\n']) => Self::from_toml(file),
            Value::String(name) => Self::built_in(name),
            object => document::from_tree(object, None),
        }
    }

    /// These rules, with recovery points that may go to strength and dexterity.
    pub fn with_training(&self) -> Result<Self> {
        self.changed(&json!({ "recovery": { "training": true } }))
    }

    /// These rules, with a draw after `turns`.
    pub fn with_turn_limit(&self, turns: u32) -> Result<Self> {
        self.changed(&json!({ "bout": { "turn_limit": turns } }))
    }

    pub(crate) fn changed(&self, changes: &Value) -> Result<Self> {
        document::extend(Some(self), changes, None)
    }

    #[inline]
    pub fn starting_range(&self) -> u32 {
        self.0.starting_range
    }

    #[inline]
    pub fn greatest_range(&self) -> u32 {
        self.0.greatest_range
    }

    #[inline]
    pub fn turn_limit(&self) -> Option<u32> {
        self.0.turn_limit
    }

    pub fn may_yield(&self) -> bool {
        self.0.may_yield
    }

    /// What `manoeuvre` takes if it lands at `range`: 0 unless it is a blow.
    #[inline]
    pub fn damage(&self, striker: &Fighter, manoeuvre: Manoeuvre, range: u32) -> u32 {
        let shares = self.0.damage.get(range.wrapping_sub(1) as usize);
        shares.map_or(0, |shares| shares[manoeuvre as usize].of(striker.strength))
    }

    /// What a successful dodge at `range` takes from the other fighter.
    #[inline]
    pub fn riposte(&self, dodger: &Fighter, range: u32) -> u32 {
        self.0.riposte.get(range.wrapping_sub(1) as usize).map_or(0, |share| share.of(dodger.strength))
    }

    /// The chance that the right dodge succeeds.
    #[inline]
    pub fn dodge_chance(&self, dodger: &Fighter) -> f64 {
        (f64::from(dodger.dexterity) / self.0.dodge_die).min(1.0)
    }

    /// `perfect`, `random`, a manoeuvre to be played always, or a habit that these rules name.
    pub fn opponent(&self, name: &str) -> Result<Opponent> {
        habits::find(&self.0.habits, name).map_err(|error| match Self::where_to_find(name) {
            Some(advice) => error.suggest(advice),
            None => error,
        })
    }

    pub(super) fn where_to_find(habit: &str) -> Option<String> {
        let is_the_arenas = Self::arena().0.habits.keys().any(|known| text::same_word(known, habit.trim()));
        is_the_arenas.then(|| "the `arena` rules have it: choose those".to_owned())
    }

    pub(super) fn habits(&self) -> impl Iterator<Item = (&str, &Habit)> {
        self.0.habits.iter().map(|(name, habit)| (name.as_str(), habit))
    }

    pub(super) fn rolls(&self) -> PerSide<Rolls> {
        self.0.rolls
    }

    pub(super) fn foe_names(&self) -> &[String] {
        &self.0.foe_names
    }

    pub(super) fn wordings_for_foes(&self) -> &[(String, Wording)] {
        &self.0.wording_for
    }

    pub(super) fn document(&self) -> &Value {
        &self.0.document
    }

    /// The names for [`Rules::opponent`], less the six manoeuvres.
    pub fn opponents(&self) -> impl Iterator<Item = &str> {
        habits::names(&self.0.habits)
    }

    /// The habit of a foe for whom none is named.
    pub fn default_opponent(&self) -> &str {
        &self.0.foe_habit
    }

    /// The most that `striker` can take in one turn.
    pub(crate) fn greatest_wound(&self, striker: &Fighter) -> u32 {
        let shares = self.0.damage.iter().flatten().chain(&self.0.riposte);
        shares.map(|share| share.of(striker.strength)).max().unwrap_or(0)
    }

    pub(crate) fn published_habit(&self) -> &Habit {
        &self.0.habits["published"]
    }

    #[inline]
    pub(crate) fn steps(&self) -> Steps {
        self.0.steps
    }

    pub(crate) fn recovery(&self) -> &Recovery {
        &self.0.recovery
    }

    pub(crate) fn ladder(&self) -> &[Contender] {
        &self.0.ladder
    }

    pub(crate) fn wording(&self, foe: &str) -> &Wording {
        let his_own = self.0.wording_for.iter().find(|(name, _)| text::same_word(name, foe));
        his_own.map_or(&self.0.wording, |(_, wording)| wording)
    }
}

fn built_in_index(name: &str) -> Result<usize> {
    BUILT_IN.iter().position(|(known, _)| text::same_word(known, name)).ok_or_else(|| {
        Error::new(ErrorKind::Rules, format!("there are no built-in rules named {}", text::quoted(name)))
            .suggest(text::suggestion(name, BUILT_IN.map(|(known, _)| known)))
    })
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rules({})", self.0.document)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::published()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.document == other.0.document
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.document.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = Self::from_value(&Value::deserialize(deserializer)?);
        rules.map_err(|error| de::Error::custom(format!("in the rules, {error}")))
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
