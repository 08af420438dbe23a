//! The types of Gladiators to and from those that every fight has.

use super::as_duel::{ATTRIBUTES, CONSTITUTION, DEXTERITY, Gladiators, STRENGTH};
use super::{Bout, Fighter, Manoeuvre, Outcome, Rolls, Rules, Training};
use crate::duel::{self};
use crate::{ByName, Error, PerSide, Result, text};

/// The counters with which a bout starts at `range`, if one is given.
pub(crate) fn starting_range(range: Option<u32>) -> ByName<i32> {
    range.map(|range| ("range", range.try_into().unwrap_or(i32::MAX))).into_iter().collect()
}

impl From<&Rules> for duel::Rules {
    fn from(rules: &Rules) -> Self {
        Self::unchecked(Gladiators::new(rules, None, Training::default()))
    }
}

impl TryFrom<&duel::Rules> for Rules {
    type Error = Error;

    /// Fails unless they are version 1 rules.
    fn try_from(rules: &duel::Rules) -> Result<Self> {
        let refusal = || {
            Error::in_rules("these are version 2 rules, and only the version 1 rules of Gladiators can be used here")
        };
        rules.kind::<Gladiators>().map(|gladiators| gladiators.rules.clone()).ok_or_else(refusal)
    }
}

impl From<Fighter> for duel::Fighter {
    fn from(fighter: Fighter) -> Self {
        Self::new(&ATTRIBUTES, fighter.attributes().map(|value| (value as i32, None)))
    }
}

impl From<Fighter> for duel::Written {
    fn from(fighter: Fighter) -> Self {
        fighter.to_string().into()
    }
}

impl Fighter {
    /// A fighter of version 1 rules, as he stands.
    pub(crate) fn of(fighter: &duel::Fighter) -> Self {
        let [strength, constitution, dexterity] =
            [STRENGTH, CONSTITUTION, DEXTERITY].map(|attribute| fighter.now[attribute] as u32);
        Self { strength, constitution, dexterity }
    }
}

impl From<Rolls> for duel::Rolls {
    fn from(rolls: Rolls) -> Self {
        let each = [rolls.strength, rolls.constitution, rolls.dexterity].into_iter().enumerate();
        let rolling = |all: Self, (attribute, roll): (usize, super::Roll)| {
            all.rolling(attribute, duel::Roll::Even(roll.least as i32, roll.most as i32))
        };
        each.fold(duel::Fighter::from(rolls.greatest()).into(), rolling)
    }
}

impl From<Training> for ByName<u32> {
    fn from(plan: Training) -> Self {
        [("strength", plan.strength), ("dexterity", plan.dexterity)].into_iter().collect()
    }
}

impl TryFrom<&ByName<u32>> for Training {
    type Error = Error;

    fn try_from(points: &ByName<u32>) -> Result<Self> {
        let known = ["strength", "dexterity"];
        if let Some((name, _)) = points.iter().find(|(name, _)| !known.contains(name)) {
            return Err(Error::invalid(format!("{} cannot be trained", text::quoted(name)))
                .suggest(text::suggestion(name, known)));
        }
        let [strength, dexterity] = known.map(|name| points.get(name).copied().unwrap_or(0));
        Ok(Self { strength, dexterity })
    }
}

impl From<Outcome> for duel::Outcome {
    fn from(outcome: Outcome) -> Self {
        [Self::Win, Self::Loss, Self::BothDie, Self::Draw][outcome as usize]
    }
}

/// An escape is a draw.
impl From<duel::Outcome> for Outcome {
    fn from(outcome: duel::Outcome) -> Self {
        match outcome {
            duel::Outcome::Win => Self::Win,
            duel::Outcome::Loss => Self::Loss,
            duel::Outcome::BothDie => Self::BothDie,
            duel::Outcome::Draw | duel::Outcome::YouEscape | duel::Outcome::FoeEscapes => Self::Draw,
        }
    }
}

impl Bout {
    /// A bout of version 1 `rules`, as it stands behind the interface.
    pub(crate) fn of(rules: &Rules, bout: &duel::Bout) -> Self {
        let fighters = PerSide::from_fn(|side| Fighter::of(&bout.fighter(side)));
        let last = bout
            .last
            .you
            .zip(bout.last.foe)
            .map(|(you, foe)| PerSide { you: Manoeuvre::ALL[you], foe: Manoeuvre::ALL[foe] });
        let (range, outcome) = (bout.gauges()[0] as u32, bout.outcome.map(Into::into));
        Self {
            rules: rules.clone(),
            fighters,
            range,
            turn: bout.turn,
            turns_left: bout.turns_left,
            last,
            outcome,
            yielded: bout.yielded,
        }
    }
}
