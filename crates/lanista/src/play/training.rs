//! The sharing of the points that a win earned, with every sum done.

use schemars::JsonSchema;
use serde::Serialize;

use super::Command;
use crate::ByName;
use crate::gladiators::{Fighter, Training, TrainingOffer};
use crate::narrate::Herald;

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
    pub(super) fn new(offer: TrainingOffer, fighter: Fighter, plan: Training, herald: &Herald) -> Self {
        let plan = offer.follow(plan);
        let spare = offer.points - plan.strength - plan.dexterity;
        let rest = spare.min(offer.most_constitution);
        let row = |name: &str, now: u32, most: u32, spent: u32| TrainingRow {
            name: name.to_owned(),
            label: herald.label_of(name),
            now,
            most,
            spent,
            after: now + spent,
            takes_the_rest: name == "constitution",
        };
        let rows = vec![
            row("strength", fighter.strength, offer.most_strength.min(plan.strength + spare), plan.strength),
            row("dexterity", fighter.dexterity, offer.most_dexterity.min(plan.dexterity + spare), plan.dexterity),
            row("constitution", fighter.constitution, offer.most_constitution, rest),
        ];
        let gains: Vec<_> =
            rows.iter().filter(|row| row.spent > 0).map(|row| format!("{} +{}", row.label, row.spent)).collect();
        let confirm =
            if gains.is_empty() { "TRAIN NOTHING".to_owned() } else { format!("TRAIN: {}", gains.join(", ")) };
        Self { points: offer.points, rows, wasted: spare - rest, plan: plan.into(), confirm }
    }

    /// The command that carries out the plan.
    pub fn command(&self) -> Command {
        Command::Train { strength: self.plan["strength"], dexterity: self.plan["dexterity"] }
    }
}
