//! A fighter: what is left of each attribute, its full value, and how it was written. `written` reads one from text.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::Value;
use smallvec::SmallVec;

use super::{Repertoire, Roll};
use crate::{Error, Result};

/// The most that an attribute or a counter can be, either side of 0.
pub(crate) const LARGEST: i32 = 1_000_000;

/// One of the figures that make a fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    pub name: String,
    /// The least that a fighter can start with.
    pub least: i32,
    /// Whether its value is a formula of dice.
    pub dice: bool,
    /// Its value in a fighter or a roster that leaves it out.
    pub(crate) default: Option<Stat>,
    /// Whether the rules' own fighters have the default too. It is then left out when a fighter is shown.
    pub(crate) default_is_usual: bool,
    /// Whether the default comes from the rules that these extend.
    pub(crate) default_is_inherited: bool,
}

impl Attribute {
    pub fn new(name: &str, least: i32) -> Self {
        Self {
            name: name.to_owned(),
            least,
            dice: false,
            default: None,
            default_is_usual: false,
            default_is_inherited: false,
        }
    }

    pub(crate) fn checked(&self, value: i64) -> Result<i32> {
        let allowed = i32::try_from(value).ok().filter(|value| (self.least..=LARGEST).contains(value));
        allowed.ok_or_else(|| {
            Error::invalid(format!("{} must be from {} to {LARGEST}, not {value}", self.name, self.least))
        })
    }
}

/// A value for each attribute of some rules. [`Rules::fighter`](super::Rules::fighter) makes one.
#[derive(Clone, Debug)]
pub struct Fighter {
    attributes: Arc<[Attribute]>,
    /// What is left of each attribute, and its value when he is unwounded.
    pub(crate) now: SmallVec<[i32; 6]>,
    pub(crate) full: SmallVec<[i32; 6]>,
    /// The attributes that were not written as plain numbers.
    words: Vec<(usize, Word)>,
    /// His own list of moves. Without one, he has those of the rules' own fighter for the side that he is on.
    pub(crate) repertoire: Option<Arc<Repertoire>>,
    /// There if he is one of the rules' named fighters, however changed. It makes no difference to a fight.
    pub(crate) identity: Option<Arc<Identity>>,
}

/// The value of one attribute: its number, and how it was written if that was not as a number.
pub(crate) type Stat = (i32, Option<Word>);

pub(crate) fn stat_as_text(stat: &Stat) -> String {
    match stat {
        (_, Some(Word::Dice(roll) | Word::Rolled(roll))) => roll.to_string(),
        (_, Some(Word::Name(name))) => name.clone(),
        (number, None) => number.to_string(),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Identity {
    /// His name in files and flags, and on a screen.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) habit: Option<String>,
    /// The fighter before any change, so that he can be shown as his name and what differs.
    pub(crate) original: Fighter,
}

/// How an attribute was written, if not as a plain number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    /// Dice that are rolled each time that a script reads the attribute.
    Dice(Roll),
    /// The name that the rules' tables give to his number.
    Name(String),
    /// Dice that are rolled once, before he fights. Until then his number is their middle value.
    Rolled(Roll),
}

impl Attribute {
    /// Its value if it is to be rolled once. Fails if the roll may be one that it cannot have.
    pub(crate) fn rolled(&self, roll: &Roll) -> Result<Stat> {
        let roll = roll.rounded_down();
        roll.chances().try_for_each(|(value, _)| self.checked(value.floor()).map(drop))?;
        Ok((roll.median().floor() as i32, (roll.count() > 1).then_some(Word::Rolled(roll))))
    }
}

impl Fighter {
    /// `values` are already checked.
    pub(crate) fn new(attributes: &Arc<[Attribute]>, values: impl IntoIterator<Item = Stat>) -> Self {
        let (mut now, mut words) = (SmallVec::new(), Vec::new());
        for (index, (number, word)) in values.into_iter().enumerate() {
            now.push(number);
            words.extend(word.map(|word| (index, word)));
        }
        Self { attributes: attributes.clone(), full: now.clone(), now, words, repertoire: None, identity: None }
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// What is left of an attribute. It is `None` if he has none of that name, or if it is dice.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.number_named(name).map(|index| self.now[index])
    }

    /// The same attribute, unwounded.
    pub fn full(&self, name: &str) -> Option<i32> {
        self.number_named(name).map(|index| self.full[index])
    }

    fn number_named(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name == name && !attribute.dice)
    }

    pub(crate) fn word(&self, attribute: usize) -> Option<&Word> {
        self.words.iter().find(|(index, _)| *index == attribute).map(|(_, word)| word)
    }

    pub(crate) fn stat(&self, attribute: usize) -> Stat {
        (self.now[attribute], self.word(attribute).cloned())
    }

    /// Gives an attribute a value that is already checked, unspent.
    pub(crate) fn set(&mut self, attribute: usize, (number, word): Stat) {
        (self.now[attribute], self.full[attribute]) = (number, number);
        self.words.retain(|(index, _)| *index != attribute);
        self.words.extend(word.map(|word| (attribute, word)));
        self.words.sort_by_key(|(index, _)| *index);
    }

    /// The attributes that are yet to be rolled.
    pub(crate) fn unrolled(&self) -> impl Iterator<Item = (usize, &Roll)> {
        self.words
            .iter()
            .filter_map(|(index, word)| if let Word::Rolled(roll) = word { Some((*index, roll)) } else { None })
    }

    /// The same fighter, with so much left of the attribute in this place, up to its full value.
    pub fn with_left(mut self, attribute: usize, left: i32) -> Self {
        self.now[attribute] = left.min(self.full[attribute]);
        self
    }

    /// The same fighter, unwounded in the attribute in this place, which is now `value`.
    pub fn with(mut self, attribute: usize, value: i32) -> Self {
        let is_the_same = self.now[attribute] == value;
        self.words.retain(|(index, word)| *index != attribute || is_the_same && !matches!(word, Word::Rolled(_)));
        (self.now[attribute], self.full[attribute]) = (value, value);
        self
    }

    /// Each attribute by name with its `value`, and then his moves if he has a list of them.
    pub(super) fn entries(&self, value: impl Fn(usize) -> Value) -> impl Iterator<Item = (String, Value)> {
        let moves = self.repertoire.iter().map(|own| (Repertoire::KEY.to_owned(), own.to_string().into()));
        self.attributes.iter().enumerate().map(move |(index, each)| (each.name.clone(), value(index))).chain(moves)
    }

    /// Those of his attributes that `other` does not share, as in `hp=14,armour=3`.
    #[doc(hidden)]
    pub fn differences_from(&self, other: &Self) -> String {
        let differing =
            (0..self.now.len().min(other.now.len())).filter(|&index| self.written(index) != other.written(index));
        differing
            .map(|index| format!("{}={}", self.attributes[index].name, self.written(index)))
            .collect::<Vec<_>>()
            .join(",")
    }

    /// Whether an attribute is at a default that the rules' own fighters have too.
    pub(crate) fn is_usual(&self, attribute: usize) -> bool {
        let Attribute { default, default_is_usual, .. } = &self.attributes[attribute];
        *default_is_usual && *default == Some(self.stat(attribute))
    }

    /// The values to show for him. For a named fighter they are those that have been changed, and for any other those
    /// that are not at a usual default.
    fn particulars(&self) -> Vec<(&str, String)> {
        let original = self.identity.as_ref().map(|identity| &identity.original);
        let goes_without_saying = |index: usize| {
            original.map_or_else(|| self.is_usual(index), |original| original.written(index) == self.written(index))
        };
        let said = self.attributes.iter().enumerate().filter(|(index, _)| !goes_without_saying(*index));
        let moves = self
            .repertoire
            .iter()
            .filter(|own| original.is_none_or(|original| original.repertoire.as_ref() != Some(own)));
        let said = said.map(|(index, attribute)| (attribute.name.as_str(), self.written(index)));
        said.chain(moves.map(|own| (Repertoire::KEY, own.to_string()))).collect()
    }

    /// One attribute as it is written.
    pub(crate) fn written(&self, attribute: usize) -> String {
        if self.now[attribute] == self.full[attribute] {
            stat_as_text(&self.stat(attribute))
        } else {
            self.now[attribute].to_string()
        }
    }
}

impl PartialEq for Fighter {
    fn eq(&self, other: &Self) -> bool {
        (&self.now, &self.full, &self.words, &self.repertoire)
            == (&other.now, &other.full, &other.words, &other.repertoire)
    }
}

impl Eq for Fighter {}

impl Hash for Fighter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.now, &self.full, &self.words, &self.repertoire).hash(state);
    }
}

/// As he stands, in the form that a flag takes: `hp=20,armour=16`, or `ogre,hp=14`. For a sentence, `{:#}` gives
/// `hp 20, armour 16`.
impl fmt::Display for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (is, and) = if f.alternate() { (" ", ", ") } else { ("=", ",") };
        let name = self.identity.iter().map(|identity| identity.name.clone());
        let parts: Vec<_> =
            name.chain(self.particulars().into_iter().map(|(key, value)| format!("{key}{is}{value}"))).collect();
        f.pad(&parts.join(and))
    }
}

/// As he stands: a number for each attribute, or text for one that is dice.
impl Serialize for Fighter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries(|index| match self.word(index) {
            Some(Word::Dice(roll) | Word::Rolled(roll)) => roll.to_string().into(),
            _ => self.now[index].into(),
        }))
    }
}

impl JsonSchema for Fighter {
    fn schema_name() -> Cow<'static, str> {
        "Fighter".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A fighter: a number for each attribute of the rules, or text for one that is dice. If he has moves of his own, `moves` has them, as in `bite+crush`.",
            "type": "object",
            "additionalProperties": { "type": ["integer", "string"] },
        })
    }
}
