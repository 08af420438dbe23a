//! What one point more and one less of each attribute and named number is worth.

use schemars::JsonSchema;
use serde::Serialize;

use super::SweepQuestion;
use super::points::{Point, Setting};
use crate::Result;
use crate::design::variable::{Variable, in_json};
use crate::duel::Word;
use crate::number::Number;
use crate::odds::{Mean, Meter};

/// What a small change to one attribute or named number does.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sensitivity {
    pub name: String,
    /// As it is, or the middle value of its roll.
    pub value: serde_json::Number,
    /// The change that was tried: 1, or less for a fraction.
    pub step: serde_json::Number,
    /// Each is left out if it cannot have that value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub less: Option<Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more: Option<Difference>,
}

/// What a change adds to the figures of the fight as it is.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// To the measure.
    pub chance: f64,
    /// If either is an estimate, half the width of the difference's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// To the life that a win costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_margin: Option<f64>,
}

impl Difference {
    fn between(before: &Point, after: &Point) -> Self {
        let difference = |figure: fn(&Point) -> Option<Mean>| {
            let (before, after) = (figure(before)?, figure(after)?);
            let margin = [before.margin, after.margin].into_iter().flatten().reduce(libm::hypot);
            Some(Mean::new(after.value - before.value, margin))
        };
        let chance = difference(|point| Some(Mean::new(point.answer.chance().low, point.answer.chance().margin)));
        let (chance, cost) = (chance.unwrap_or_default(), difference(|point| point.answer.odds()?.mean_cost()));
        Self {
            chance: chance.value,
            margin: chance.margin,
            cost: cost.map(|cost| cost.value),
            cost_margin: cost.and_then(|cost| cost.margin),
        }
    }
}

impl Sensitivity {
    /// Where chances differ by less than a hundredth of a point, the cost decides.
    fn size(&self) -> (f64, f64) {
        let most = |figure: fn(&Difference) -> f64| self.less.iter().chain(&self.more).map(figure).fold(0.0, f64::max);
        ((1e4 * most(|each| each.chance.abs())).round(), most(|each| each.cost.unwrap_or(0.0).abs()))
    }
}

impl SweepQuestion {
    /// The fight as it is and with each change, and what each change is worth, largest first.
    pub(super) fn sensitivities(&self, meter: &Meter<'_>) -> Result<(Vec<Point>, Vec<Sensitivity>)> {
        let (outline, (fighters, ..)) = (self.question.rules.outline(), self.question.terms()?.typical_bout()?);
        let value_of = |variable: &Variable| match variable {
            // A number that is given by name is a kind, and not an amount.
            Variable::Attribute(side, index) if matches!(fighters[*side].word(*index), Some(Word::Name(_))) => None,
            Variable::Attribute(side, index) => Some(Number::from(fighters[*side].now[*index])),
            Variable::Number(name) => Some(outline.numbers[name]),
        };
        let variables: Vec<_> = Variable::all(outline).filter_map(|each| Some((value_of(&each)?, each))).collect();
        let mut points = vec![Vec::new()];
        for (value, variable) in &variables {
            for (by, moved) in [(-1, value.minus(value.step())), (1, value.plus(value.step()))] {
                points.push(vec![Setting { variable: variable.clone(), value: moved.unwrap_or(*value), by: Some(by) }]);
            }
        }
        let mut answers = self.answer_each(&points, meter)?.into_iter();
        let (mut points, mut worth) = (answers.by_ref().take(1).collect::<Result<Vec<_>>>()?, Vec::new());
        for (value, variable) in variables {
            // A value that the rules cannot take has no figure.
            let [less, more] = [answers.next(), answers.next()].map(|point| {
                points.push(point?.ok()?);
                Some(Difference::between(&points[0], points.last()?))
            });
            worth.push(Sensitivity {
                name: variable.name(outline),
                value: in_json(value),
                step: in_json(value.step()),
                less,
                more,
            });
        }
        worth.sort_by(|one, other| other.size().partial_cmp(&one.size()).unwrap_or(std::cmp::Ordering::Equal));
        Ok((points, worth))
    }
}
