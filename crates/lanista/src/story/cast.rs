//! A story's characters: as the calls change them, and as the ledger stores them.

use serde::{Deserialize, Serialize};

use crate::design::Character;
use crate::duel::{Fighter, LARGEST, Outline, Rules, Written};
use crate::{Error, Result, Side, text};

/// A stored character. His wounds are stored separately, since a written fighter cannot have a life of 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Member {
    pub(super) name: String,
    fighter: Written,
    wounds: u32,
    habit: Option<String>,
}

impl Member {
    pub(super) fn of(Character { name, mut fighter, habit }: Character, outline: &Outline) -> Self {
        let wounds = wounds(&fighter, outline).unsigned_abs();
        fighter.now[outline.life] = fighter.full[outline.life];
        Self { name, fighter: fighter.in_full(), wounds, habit }
    }

    pub(super) fn character(&self, rules: &Rules) -> Result<Character> {
        let (mut fighter, life) = (rules.fighter(self.fighter.clone())?, rules.outline().life);
        fighter.now[life] = fighter.full[life].saturating_sub_unsigned(self.wounds).max(0);
        Ok(Character { name: self.name.clone(), fighter, habit: self.habit.clone() })
    }
}

pub(super) fn wounds(fighter: &Fighter, outline: &Outline) -> i32 {
    fighter.full[outline.life] - fighter.now[outline.life]
}

/// The fighter with whom a character enters a bout. Fails if he has fallen.
pub(super) fn standing(Character { name, fighter, .. }: &Character, outline: &Outline) -> Result<Written> {
    if fighter.now[outline.life] == 0 {
        let life = &outline.attributes[outline.life].name;
        return Err(Error::invalid(format!("{} has no {life} left, and cannot fight", text::quoted(name)))
            .suggest("call `heal` first"));
    }
    Ok(fighter.in_full())
}

/// Life stays within its full value. Anything else may pass that, as when a second potion is found.
pub(super) fn change(fighter: &mut Fighter, attribute: usize, points: i64, outline: &Outline) {
    let within = |least: i32, most: i32| {
        points.saturating_add(fighter.now[attribute].into()).clamp(least.into(), most.into()) as i32
    };
    if attribute == outline.life {
        fighter.now[attribute] = within(0, fighter.full[attribute]);
        return;
    }
    let value = within(outline.attributes[attribute].least, LARGEST);
    let is_spent_by = |side| outline.attribute_gauges(side).any(|(_, spent)| spent == attribute);
    if value <= fighter.full[attribute] && Side::BOTH.into_iter().any(is_spent_by) {
        fighter.now[attribute] = value;
    } else {
        *fighter = fighter.clone().with(attribute, value);
    }
}

/// Raises both what is left of an attribute and its full value, the latter no further than `cap`.
pub(super) fn train(fighter: &mut Fighter, attribute: usize, points: u32, cap: i32) {
    let (now, full) = (fighter.now[attribute], fighter.full[attribute]);
    let gain = full.saturating_add_unsigned(points).min(cap.max(full)) - full;
    *fighter = fighter.clone().with(attribute, full + gain);
    fighter.now[attribute] = now + gain;
}
