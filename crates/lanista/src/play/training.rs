//! The sharing of the points that a win earned, with every sum done.

use schemars::JsonSchema;
use serde::Serialize;

use super::Command;
use crate::duel::{Fighter, Narrator, Offer, Outline};
use crate::{ByName, Result};

/// What a plan of training would do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingView {
    /// All that there is to share.
    pub points: u32,
    pub rows: Vec<TrainingRow>,
    /// The points that no attribute can take.
    pub wasted: u32,
    /// As much of the plan as is allowed. In JSON, its fields are those of the command `train`.
    pub plan: ByName<u32>,
    /// What to write on the control that carries it out, such as `TRAIN: STRENGTH +1, CONSTITUTION +3`.
    pub confirm: String,
}

/// One attribute under a plan of training.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingRow {
    pub name: String,
    pub label: String,
    pub now: u32,
    /// The most points that it can take, while the other rows keep theirs.
    pub most: u32,
    pub spent: u32,
    pub after: u32,
    /// Whether it gets the points that are left, and so has no place in a plan.
    pub takes_the_rest: bool,
}

impl TrainingView {
    pub(super) fn new(
        offer: &Offer,
        fighter: &Fighter,
        plan: &ByName<u32>,
        outline: &Outline,
        narrator: &Narrator,
    ) -> Result<Self> {
        let plan = offer.follow(plan, outline)?;
        let spare = offer.points - plan.iter().map(|(_, spent)| spent).sum::<u32>();
        let rest = spare.min(offer.most_for_life);
        let row = |attribute: usize, most: u32, spent: u32| {
            let (name, now) = (outline.attributes[attribute].name.clone(), fighter.now[attribute].unsigned_abs());
            let takes_the_rest = attribute == outline.life;
            TrainingRow { label: narrator.label_of(&name), name, now, most, spent, after: now + spent, takes_the_rest }
        };
        let trained = offer.trainable.iter().zip(plan.iter());
        let trained = trained.map(|(&(attribute, most), (_, &spent))| row(attribute, most.min(spent + spare), spent));
        let rows: Vec<_> = trained.chain([row(outline.life, offer.most_for_life, rest)]).collect();
        let gains: Vec<_> =
            rows.iter().filter(|row| row.spent > 0).map(|row| format!("{} +{}", row.label, row.spent)).collect();
        let confirm =
            if gains.is_empty() { "TRAIN NOTHING".to_owned() } else { format!("TRAIN: {}", gains.join(", ")) };
        Ok(Self { points: offer.points, rows, wasted: spare - rest, plan, confirm })
    }

    /// The command that carries out the plan.
    pub fn command(&self) -> Command {
        Command::Train { strength: self.plan["strength"], dexterity: self.plan["dexterity"] }
    }
}
