//! How the last game went, and what is counted in it.

use serde::{Deserialize, Serialize};

use crate::duel::{Bout, Outcome, Rules};
use crate::play::{Event, Game, View};
use crate::{Error, PerSide, Result, Side, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Last {
    pub(super) outcome: String,
    pub(super) turns: u32,
    /// Empty after a Battle of Numbers.
    names: PerSide<String>,
    /// One for each of [`counted`].
    counts: PerSide<Vec<u32>>,
}

/// What is counted for each side of a fight. Saves hold the counts in this order.
pub(super) fn counted(rules: &Rules) -> Vec<&str> {
    let others: &[&str] = if rules.outline().may_dodge { &["hits", "dodges", "damage"] } else { &["hits", "damage"] };
    rules.outline().moves.iter().map(|action| action.name.as_str()).chain(others.iter().copied()).collect()
}

impl Last {
    pub(super) fn of_numbers(game: &Game) -> Result<Self> {
        let View::Numbers(view) = game.view() else { return Err(another_game()) };
        let outcome = if view.winner.ok_or_else(unfinished)? == Side::You { "win" } else { "loss" };
        let is_yours = |event: &Event| matches!(event, Event::Took { side: Side::You, .. });
        let turns = game.events().iter().filter(|told| is_yours(&told.event)).count() as u32;
        Ok(Self { outcome: outcome.to_owned(), turns, ..Self::default() })
    }

    /// `bout` is that of `game`.
    pub(super) fn of_fight(game: &Game, bout: &Bout, names: PerSide<String>) -> Result<Self> {
        let outcome = match bout.outcome().ok_or_else(unfinished)? {
            Outcome::Win => "win",
            Outcome::Loss if bout.yielded() => "yield",
            Outcome::Loss => "loss",
            Outcome::BothDie => "both_die",
            Outcome::Draw => "draw",
            Outcome::YouEscape => "escape",
            Outcome::FoeEscapes => "foe_escape",
        };
        let (outline, size) = (bout.rules().outline(), counted(bout.rules()).len());
        let (hits, dodges, damage) = (outline.moves.len(), outline.moves.len() + 1, size - 1);
        let mut counts = PerSide::from_fn(|_| vec![0u32; size]);
        let mut lives = PerSide::from_fn(|side| bout.fighters[side].now[outline.life].unsigned_abs());
        for told in game.events() {
            match told.event {
                Event::Dodged { side, succeeded: true, .. } => counts[side][dodges] += 1,
                Event::Moved { side, ref name, .. } => counts[side][outline.move_named(name)?] += 1,
                Event::Wounded { side, life, .. } => {
                    counts[!side][hits] += 1;
                    // A last blow counts for no more than was left to take.
                    counts[!side][damage] = counts[!side][damage].saturating_add(lives[side].saturating_sub(life));
                    lives[side] = life;
                }
                Event::Healed { side, life, .. } => lives[side] = life,
                _ => {}
            }
        }
        Ok(Self { outcome: outcome.to_owned(), turns: bout.turn() - 1, names, counts })
    }

    /// `what` is a place among [`counted`].
    pub(super) fn count(last: Option<&Self>, name: &str, what: usize) -> Result<u32> {
        let name = text::name(name)?;
        let counts = last.and_then(|last| {
            let side = Side::BOTH.into_iter().find(|&side| text::same_word(&last.names[side], &name))?;
            Some(&last.counts[side])
        });
        let stranger = || Error::invalid(format!("{} did not fight in the last game", text::quoted(&name)));
        Ok(counts.ok_or_else(stranger)?.get(what).copied().unwrap_or(0))
    }
}

pub(super) fn unfinished() -> Error {
    Error::illegal("the story cannot go on until its game is over")
}

pub(super) fn another_game() -> Error {
    Error::illegal("that is not the game that the story asked for")
}
