//! What a search aims at, and how near a result is to that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Candidate;
use crate::design::variable::Variable;
use crate::duel::{Fighter, Outline, Player, Rules, Word, checked_slips};
use crate::odds::{Accuracy, Chance, Figure, Meter, Method, Watch};
use crate::{Error, Result, Side};

/// How near is near enough, unless that is given: to a chance, and as a share of a cost or a length.
const USUALLY_WITHIN: [f64; 2] = [0.01, 0.05];
/// The level of a fight that has no cost since it cannot be won, or no length since it does not end.
const OUT_OF_SIGHT: f64 = -1e3;

/// A figure to aim for, and how to get there. Give one of `target`, `cost` and `length`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Aim {
    /// The chance of winning, from 0 to 1. In a roster, it is for a monster with no `target` of his own.
    pub target: Option<f64>,
    /// The life that a win costs.
    pub cost: Option<f64>,
    /// The turns of a bout.
    pub length: Option<f64>,
    /// A chance this near counts as meeting its target: 0.01 if left out. For a cost or a length it is a share of that: 0.05.
    pub within: Option<f64>,
    /// How the hero plays: `best`, which is the play that wins most, or any habit.
    pub tactic: String,
    /// As in a question.
    pub slips: Option<f64>,
    /// What may change: attributes of the foe, and in `tune_fight` also such as `you.hp`, and named numbers. With none
    /// named, all of the foe's that are plain numbers may.
    pub change: Vec<String>,
    /// As in a question.
    pub method: Option<Method>,
    pub margin: Option<f64>,
    #[serde(with = "crate::decimal::optional")]
    #[schemars(with = "Option<crate::decimal::Decimal>", skip_serializing_if = "crate::schema_omits_default")]
    pub seed: Option<u64>,
}

impl Default for Aim {
    fn default() -> Self {
        let (target, cost, length, within, slips, change, method, margin, seed) = Default::default();
        Self { target, cost, length, within, tactic: "best".to_owned(), slips, change, method, margin, seed }
    }
}

/// The figure that was aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    Win,
    Cost,
    Length,
}

/// One value of that figure. A search compares `levels`, which like chances fall as a fight gets harder.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) goal: Goal,
    pub(super) value: f64,
    within: f64,
}

impl Goal {
    pub(super) fn figure(self) -> Figure {
        if self == Self::Win { Figure::Win } else { Figure::WinAndCost }
    }
}

impl Target {
    pub(super) fn level(self) -> f64 {
        if self.goal == Goal::Win { self.value } else { 0.5 }
    }

    /// How far from its level is near enough.
    pub(super) fn within(self) -> f64 {
        if self.goal == Goal::Win { self.within } else { self.within / 2.0 }
    }

    pub(super) fn level_of(self, candidate: &Candidate) -> Chance {
        let mean = match self.goal {
            Goal::Win => return candidate.chance(),
            Goal::Cost => candidate.mean_cost(),
            Goal::Length => candidate.mean_length(),
        };
        let scale = 2.0 * self.value.max(1.0);
        let level = mean.map_or(OUT_OF_SIGHT, |mean| 0.5 - (mean.value - self.value) / scale);
        Chance {
            low: level,
            high: level,
            margin: candidate.margin.map(|_| mean.and_then(|mean| mean.margin).unwrap_or(0.0) / scale),
        }
    }

    pub(super) fn miss(self, candidate: &Candidate) -> f64 {
        self.level_of(candidate).miss(self.level())
    }

    /// An estimate is given the benefit of its margin.
    pub(super) fn is_met_by(self, candidate: &Candidate) -> bool {
        self.miss(candidate) <= self.within() + self.level_of(candidate).margin.unwrap_or(0.0)
    }
}

impl Aim {
    pub fn with_accuracy(self, Accuracy { method, margin, seed }: Accuracy) -> Self {
        Self { method, margin, seed, ..self }
    }

    /// Whether it may change the hero or a named number, which only [`tune_fight`](super::tune_fight) can.
    pub(super) fn changes_more_than_foes(&self, rules: &Rules) -> Result<bool> {
        Ok(self.variables(rules.outline())?.iter().any(|each| !matches!(each, Variable::Attribute(Side::Foe, _))))
    }

    /// How the hero plays, in words.
    pub(in crate::design) fn play(&self, rules: &Rules) -> Result<String> {
        self.player(rules).map(|(tactic, slips)| rules.play_to_win_in_words(tactic, slips))
    }

    /// His tactic, and the chance of a slip.
    pub(super) fn player(&self, rules: &Rules) -> Result<(Player, f64)> {
        Ok((rules.tactic(&self.tactic)?, checked_slips(self.slips)?))
    }

    pub(super) fn meter<'a>(&self, watch: Watch<'a>) -> Result<Meter<'a>> {
        Meter::asked(Accuracy::new(self.method, self.margin, self.seed), watch)
    }

    pub(super) fn goal(&self) -> Result<Goal> {
        match (self.target, self.cost, self.length) {
            (_, None, None) => Ok(Goal::Win),
            (None, Some(_), None) => Ok(Goal::Cost),
            (None, None, Some(_)) => Ok(Goal::Length),
            _ => {
                Err(Error::invalid("there is more than one figure to aim for")
                    .suggest("give a chance, a cost or a length"))
            }
        }
    }

    /// A monster's `own` chance outranks that for all.
    pub(super) fn target_for(&self, own: Option<f64>) -> Result<Option<Target>> {
        let goal = self.goal()?;
        let within = self.within.unwrap_or(USUALLY_WITHIN[usize::from(goal != Goal::Win)]);
        match (goal, self.cost.or(self.length).or(own).or(self.target)) {
            (_, None) => Ok(None),
            (Goal::Win, Some(value @ 0.0..=1.0))
            | (Goal::Cost, Some(value @ 0.0..1e9))
            | (Goal::Length, Some(value @ 1.0..1e9)) => Ok(Some(Target { goal, value, within })),
            (Goal::Win, _) => Err(no_target()),
            (Goal::Cost, Some(value)) => Err(Error::invalid(format!("a win cannot be made to cost {value}"))),
            (Goal::Length, Some(value)) => Err(Error::invalid(format!("a bout cannot be made to last {value} turns"))),
        }
    }

    pub(super) fn needed_target(&self) -> Result<Target> {
        self.target_for(None)?.ok_or_else(no_target)
    }

    pub(super) fn variables(&self, outline: &Outline) -> Result<Vec<Variable>> {
        let mut variables = Vec::new();
        for name in &self.change {
            let variable = Variable::named(outline, name, Some(Side::Foe))?;
            variables.extend((!variables.contains(&variable)).then_some(variable));
        }
        Ok(variables)
    }

    /// The places of the attributes of `foe` that may change. A number given by name is a kind, and not an amount.
    pub(super) fn changeable(&self, outline: &Outline, foe: &Fighter) -> Result<Vec<usize>> {
        let named = self.variables(outline)?;
        if let Some(other) = named.iter().find(|each| !matches!(each, Variable::Attribute(Side::Foe, _))) {
            return Err(Error::invalid(format!("{} is no attribute of a foe", other.name(outline)))
                .suggest("to change the hero or the rules, tune the fight"));
        }
        let is_plain = |index: usize| !matches!(foe.word(index), Some(Word::Dice(_) | Word::Name(_)));
        let may_change = |&index: &usize| {
            if named.is_empty() { is_plain(index) } else { named.contains(&Variable::Attribute(Side::Foe, index)) }
        };
        Ok((0..outline.attributes.len()).filter(may_change).collect())
    }
}

fn no_target() -> Error {
    Error::invalid("there is no target chance from 0 to 1 to aim for").suggest("give one such as 0.7, for 70%")
}
