//! All that a story's calls change.
//!
//! ink runs ahead of the line it shows, and then rewinds, so a call with a side effect would happen twice. The
//! ledger therefore lives in an ink variable, as text, and is rewound with the rest of the story.

use serde::{Deserialize, Serialize};

use crate::gladiators::{self, Fighter, Outcome};
use crate::play::{Entrant, Event, Game, View};
use crate::{Error, PerSide, Result, Side, text};

const MOST_CHANGED_CHARACTERS: usize = 1000;

/// What is counted for each side of a fight. Saves hold the counts in this order.
pub(super) const COUNTS: [&str; 9] = ["bash", "stab", "parry", "duck", "retreat", "close", "hits", "dodges", "damage"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Ledger {
    /// The draws taken from the story's dice.
    pub(super) drawn: u32,
    /// Those whom the story stated or changed. They stand before the roster's.
    pub(super) cast: Vec<Member>,
    pub(super) no_hints: bool,
    /// The game that the story has asked for.
    pub(super) wanted: Option<Wanted>,
    pub(super) last: Option<Last>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Member {
    pub(super) name: String,
    /// Unwounded.
    pub(super) fighter: Fighter,
    pub(super) wounds: u32,
    pub(super) habit: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Wanted {
    Fight(PerSide<String>),
    Numbers { goal: u32, limit: u32, foe_first: bool, foe: Option<String> },
}

/// How the last game went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Last {
    pub(super) outcome: String,
    pub(super) turns: u32,
    /// Empty after a Battle of Numbers.
    pub(super) names: PerSide<String>,
    /// One for each of [`COUNTS`].
    pub(super) counts: PerSide<Vec<u32>>,
}

impl Member {
    pub(super) fn constitution(&self) -> u32 {
        self.fighter.constitution.saturating_sub(self.wounds)
    }

    /// The fighter with his wounds. Fails if he has fallen.
    pub(super) fn standing(&self) -> Result<Fighter> {
        match self.constitution() {
            0 => {
                Err(Error::invalid(format!("{} has no constitution left, and cannot fight", text::quoted(&self.name)))
                    .suggest("call `heal` first"))
            }
            left => Ok(self.fighter.with_constitution(left)),
        }
    }

    pub(super) fn entrant(&self) -> Result<Entrant> {
        Ok(Entrant { driver: self.habit.clone(), ..Entrant::new(&self.name, self.standing()?) })
    }
}

impl Ledger {
    pub(super) fn read(state: &str) -> Result<Self> {
        serde_json::from_slice(if state.is_empty() { b"{}" } else { state.as_bytes() })
            .and_then(serde_json::from_value)
            .map_err(|_| {
                Error::invalid("the variable `lanista_state` is damaged")
                    .suggest("leave it to the calls of lanista.ink")
            })
    }

    pub(super) fn write(&self) -> String {
        serde_json::to_string(self).expect("a ledger has only text keys")
    }

    pub(super) fn enter(&mut self, member: Member) -> Result<()> {
        self.cast.retain(|other| !text::same_word(&other.name, &member.name));
        if self.cast.len() >= MOST_CHANGED_CHARACTERS {
            return Err(Error::invalid(format!("a story can state or change {MOST_CHANGED_CHARACTERS} characters")));
        }
        self.cast.push(member);
        Ok(())
    }

    /// Notes how a finished game went, with the wounds of its `fighters` if it was a fight.
    pub(super) fn record(&mut self, game: &Game, fighters: Option<PerSide<Member>>) -> Result<()> {
        let mut last = Last { counts: PerSide::from_fn(|_| vec![0; COUNTS.len()]), ..Last::default() };
        let outcome = match (game.view(), fighters) {
            (View::Numbers(view), None) => match view.winner {
                Some(Side::You) => "win",
                Some(Side::Foe) => "loss",
                None => return Err(unfinished()),
            },
            (View::Gladiators(view), Some(fighters)) => {
                for (side, corner) in [(Side::You, &view.you), (Side::Foe, &view.foe)] {
                    let member = fighters[side].clone();
                    if corner.full_constitution != member.constitution() {
                        return Err(another_game());
                    }
                    last.names[side].clone_from(&member.name);
                    self.enter(Member { wounds: member.fighter.constitution - corner.fighter.constitution, ..member })?;
                    last.count(!side, "damage", corner.full_constitution - corner.fighter.constitution);
                }
                match view.outcome.ok_or_else(unfinished)? {
                    Outcome::Win => "win",
                    Outcome::Loss if view.yielded => "yield",
                    Outcome::Loss => "loss",
                    Outcome::BothDie => "both_die",
                    Outcome::Draw => "draw",
                }
            }
            _ => return Err(another_game()),
        };
        game.events().iter().for_each(|told| last.note(told.event));
        (self.wanted, self.last) = (None, Some(Last { outcome: outcome.to_owned(), ..last }));
        Ok(())
    }
}

impl Last {
    fn count(&mut self, side: Side, what: &str, amount: u32) {
        let counts = self.counts[side].iter_mut().zip(COUNTS);
        counts.filter(|(_, name)| *name == what).for_each(|(count, _)| *count += amount);
    }

    fn note(&mut self, event: Event) {
        use gladiators::Event::{Chose, Dodged, Hit, Riposted};
        match event {
            Event::Numbers(crate::numbers::Event::Took { side: Side::You, .. }) => self.turns += 1,
            Event::Gladiators(Chose { side, manoeuvre }) => {
                self.turns += u32::from(side == Side::You);
                self.count(side, manoeuvre.name(), 1);
            }
            Event::Gladiators(Hit { side, .. }) => self.count(!side, "hits", 1),
            Event::Gladiators(Riposted { side, .. }) => self.count(side, "hits", 1),
            Event::Gladiators(Dodged { side, succeeded: true, .. }) => self.count(side, "dodges", 1),
            _ => {}
        }
    }
}

pub(super) fn unfinished() -> Error {
    Error::illegal("the story cannot go on until its game is over")
}

fn another_game() -> Error {
    Error::illegal("that is not the game that the story asked for")
}
