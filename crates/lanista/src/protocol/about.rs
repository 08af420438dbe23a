//! What replies say about rules.

use schemars::JsonSchema;
use serde::Serialize;

use crate::duel::{Fighter, Rules, stat_as_text};
use crate::{ByName, Result};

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
    /// The names of the fighters who can stand wherever one is asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fighters: Vec<String>,
    /// The values of the attributes that a fighter may leave out.
    #[serde(skip_serializing_if = "ByName::is_empty")]
    defaults: ByName<String>,
    /// The named numbers of the rules' tables, which a sweep can vary.
    #[serde(skip_serializing_if = "ByName::is_empty")]
    numbers: ByName<f64>,
    /// What else a roster may call its columns.
    #[serde(skip_serializing_if = "ByName::is_empty")]
    headings: ByName<Vec<String>>,
    /// The rungs of the ladder, or 0.
    ladder: usize,
    /// Whether a foe can move as a bout begins, before you are asked for anything.
    foe_may_start: bool,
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
            outline.moves.iter().map(|action| action.name.clone()).collect(),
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
            fighters: outline.fighters.iter().map(Fighter::to_string).collect(),
            defaults: outline
                .attributes
                .iter()
                .filter_map(|each| Some((&each.name, stat_as_text(each.default.as_ref()?))))
                .collect(),
            numbers: outline.numbers.iter().map(|(name, number)| (name, number.to_f64())).collect(),
            headings: outline.headings.clone(),
            ladder: outline.ladder.len(),
            foe_may_start: outline.foe_may_start(),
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
