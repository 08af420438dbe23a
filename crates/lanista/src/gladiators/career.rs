//! What links one bout to the next: who comes next, and what a win earns.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fighter, Rolls, Rules};
use crate::{Error, Result, text};

/// The recovery points spent on strength and dexterity. The rest go to constitution.
///
/// It is written `1/0`. As a plan for a whole career it means: up to this many after each win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    pub strength: u32,
    pub dexterity: u32,
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.strength, self.dexterity)
    }
}

impl FromStr for Training {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let points = |part: &str| u32::try_from(text::whole_number(part)?).ok();
        let read = |(strength, dexterity)| Some(Self { strength: points(strength)?, dexterity: points(dexterity)? });
        written.split_once('/').and_then(read).ok_or_else(|| {
            Error::invalid(format!("{} is not a training plan", text::quoted(written)))
                .suggest("write the points for strength/dexterity after each win, as in 1/0")
        })
    }
}

/// The points that a win earned, and the most of them that each attribute can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingOffer {
    pub points: u32,
    pub most_strength: u32,
    pub most_dexterity: u32,
    /// Constitution takes the points that are left, and any beyond this are lost.
    pub most_constitution: u32,
}

impl TrainingOffer {
    /// As much of `plan` as the offer allows, strength first.
    pub fn follow(&self, plan: Training) -> Training {
        let strength = plan.strength.min(self.most_strength);
        Training { strength, dexterity: plan.dexterity.min(self.most_dexterity).min(self.points - strength) }
    }
}

impl Rules {
    /// How `fighter` may spend `points` of recovery.
    pub fn training_offer(&self, fighter: Fighter, points: u32) -> TrainingOffer {
        let recovery = self.recovery();
        let room = |cap: u32, now: u32| if recovery.training { cap.saturating_sub(now).min(points) } else { 0 };
        TrainingOffer {
            points,
            most_strength: room(recovery.caps.strength, fighter.strength),
            most_dexterity: room(recovery.caps.dexterity, fighter.dexterity),
            most_constitution: recovery.caps.constitution.saturating_sub(fighter.constitution).min(points),
        }
    }

    /// `fighter` after spending `points` of recovery. Fails if `training` is more than the offer.
    pub fn recover(&self, fighter: Fighter, points: u32, training: Training) -> Result<Fighter> {
        let offer = self.training_offer(fighter, points);
        if offer.follow(training) != training {
            return Err(Error::illegal(format!(
                "there are {points} points to share: at most {} for strength and {} for dexterity",
                offer.most_strength, offer.most_dexterity
            )));
        }
        Ok(self.recover_by_plan(fighter, points, training))
    }

    pub(crate) fn recover_by_plan(&self, fighter: Fighter, points: u32, plan: Training) -> Fighter {
        let offer = self.training_offer(fighter, points);
        let Training { strength, dexterity } = offer.follow(plan);
        Fighter {
            strength: fighter.strength + strength,
            constitution: fighter.constitution + (points - strength - dexterity).min(offer.most_constitution),
            dexterity: fighter.dexterity + dexterity,
        }
    }
}

/// A rung of the ladder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contender {
    pub(crate) name: String,
    pub(crate) rolls: Rolls,
    /// The name of his habit, or `perfect`.
    pub(crate) habit: String,
    pub(crate) intro: String,
}
