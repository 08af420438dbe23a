//! All that a story's calls change.
//!
//! ink runs ahead of the line it shows, and then rewinds, so a call with a side effect would happen twice. The
//! ledger therefore lives in an ink variable, as text, and is rewound with the rest of the story.

use serde::{Deserialize, Serialize};

use super::cast::Member;
use super::last::{Last, another_game};
use crate::design::Character;
use crate::duel::Outline;
use crate::play::Game;
use crate::{Error, PerSide, Result, Side, text};

const MOST_CHANGED_CHARACTERS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Ledger {
    /// The draws taken from the story's dice.
    pub(super) drawn: u32,
    /// The characters whom the story has added or changed. They take the place of any of the same name in the roster.
    pub(super) cast: Vec<Member>,
    pub(super) no_hints: bool,
    /// The game that the story has asked for.
    pub(super) wanted: Option<Wanted>,
    pub(super) last: Option<Last>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Wanted {
    Fight(PerSide<String>),
    Numbers { goal: u32, limit: u32, foe_first: bool, foe: Option<String> },
}

impl Ledger {
    pub(super) fn read(state: &str) -> Result<Self> {
        serde_json::from_str(if state.is_empty() { "{}" } else { state }).map_err(|_| {
            Error::invalid("the variable `lanista_state` is damaged").suggest("leave it to the calls of lanista.ink")
        })
    }

    pub(super) fn write(&self) -> String {
        serde_json::to_string(self).expect("a ledger has only text keys")
    }

    pub(super) fn enter(&mut self, character: Character, outline: &Outline) -> Result<()> {
        self.cast.retain(|other| !text::same_word(&other.name, &character.name));
        if self.cast.len() >= MOST_CHANGED_CHARACTERS {
            return Err(Error::invalid(format!("a story can state or change {MOST_CHANGED_CHARACTERS} characters")));
        }
        self.cast.push(Member::of(character, outline));
        Ok(())
    }

    /// Notes how a finished fight went, and what it has left of both `characters`.
    pub(super) fn record_fight(&mut self, game: &Game, characters: PerSide<Character>) -> Result<()> {
        let bout = game.bout().ok_or_else(another_game)?;
        let outline = bout.rules().outline();
        for side in Side::BOTH {
            let (mut character, entered) = (characters[side].clone(), &bout.fighters[side]);
            if entered.attributes() != character.fighter.attributes()
                || entered.now[outline.life] != character.fighter.now[outline.life]
            {
                return Err(another_game());
            }
            let left = bout.fighter(side);
            let spent = outline.attribute_gauges(side).map(|(_, attribute)| attribute).chain([outline.life]);
            spent.for_each(|attribute| character.fighter.now[attribute] = left.now[attribute]);
            self.enter(character, outline)?;
        }
        self.close(Last::of_fight(game, bout, PerSide::from_fn(|side| characters[side].name.clone()))?);
        Ok(())
    }

    pub(super) fn close(&mut self, last: Last) {
        (self.wanted, self.last) = (None, Some(last));
    }
}
