use schemars::JsonSchema;
use serde::Serialize;

use super::Narrator;
use crate::gladiators::PerManoeuvre;
use crate::gladiators::rules::Phrase;

/// The words that a fight screen needs. Each is one line, except `summary`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Labels {
    pub title: String,
    /// The rules in a few sentences.
    pub summary: String,
    /// No two start with the same letter.
    pub manoeuvres: PerManoeuvre<String>,
    pub strength: String,
    pub constitution: String,
    pub dexterity: String,
    pub range: String,
    pub turn: String,
    pub turns_left: String,
    pub bout: String,
    pub damage: String,
    pub dodge: String,
    pub riposte: String,
    pub prompt: String,
    /// The question after a win.
    pub again: String,
    pub yes: String,
    pub no: String,
    pub r#yield: String,
    pub hint: String,
    pub quit: String,
}

impl Narrator {
    pub fn labels(&self) -> Labels {
        Labels {
            title: self.label(Phrase::Title),
            summary: self.say(Phrase::Summary),
            manoeuvres: PerManoeuvre::from_fn(|manoeuvre| self.manoeuvre(manoeuvre)),
            strength: self.label(Phrase::Strength),
            constitution: self.label(Phrase::Constitution),
            dexterity: self.label(Phrase::Dexterity),
            range: self.label(Phrase::Range),
            turn: self.label(Phrase::Turn),
            turns_left: self.label(Phrase::TurnsLeft),
            bout: self.label(Phrase::Bout),
            damage: self.label(Phrase::Damage),
            dodge: self.label(Phrase::Dodge),
            riposte: self.label(Phrase::Riposte),
            prompt: self.label(Phrase::Prompt),
            again: self.label(Phrase::Again),
            yes: self.label(Phrase::Yes),
            no: self.label(Phrase::No),
            r#yield: self.label(Phrase::Yield),
            hint: self.label(Phrase::Hint),
            quit: self.label(Phrase::Quit),
        }
    }
}
