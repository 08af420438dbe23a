//! What if: the answer to a question as one or two of its numbers vary.

mod axis;
mod points;
mod sensitivity;

use schemars::JsonSchema;
use serde::Serialize;

use self::axis::Axis;
use self::points::Setting;
pub use self::points::{Answer, At, Point};
pub(super) use self::points::{in_words, label};
pub use self::sensitivity::{Difference, Sensitivity};
use super::variable::{Variable, in_json};
use crate::odds::{Question, TOLERANCE, Watch, accuracy_notices};
use crate::{ByName, Error, ErrorKind, Result, Side};

const MOST_POINTS: usize = 20_000;
/// A warning may name the values of one point, and so come in as many forms.
const MOST_NOTICES: usize = 12;

/// A question, and what to vary in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepQuestion {
    pub question: Question,
    /// One or two, such as `you.hp=10..50`, `heavy=10..22:4` or `foe.hp=10,20,40`. With none, each attribute and named
    /// number is tried one point higher and one lower.
    pub vary: Vec<String>,
    /// A chance whose first crossing is to be found.
    pub target: Option<f64>,
    /// Asks for the chance of winning so many in a row. A foe's attribute is then varied in every foe.
    pub bouts: Option<u32>,
    /// Asks for an audit in place of the odds. Its match is your fighter, if one is given.
    pub audit: bool,
}

/// The answers of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sweep {
    /// The values of each name that was varied.
    pub varied: ByName<Vec<serde_json::Number>>,
    /// For each value of the first, each of the second. With nothing to vary, the first is the fight as it is.
    pub points: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The first point at which the measure has met the target or crossed it, from the side on which it started.
    pub reaches: Option<At>,
    /// With nothing to vary: what one point more and one less of each attribute and named number is worth, largest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sensitivities: Option<Vec<Sensitivity>>,
    pub notices: Vec<String>,
}

impl SweepQuestion {
    pub fn new(question: Question, vary: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { question, vary: vary.into_iter().map(Into::into).collect(), target: None, bouts: None, audit: false }
    }

    fn check(&self, axes: &[Axis]) -> Result<()> {
        let Question { foe, opponent, tactic, slips, detail, turn, turn_limit, range, counters, .. } = &self.question;
        let is_about_one_bout = foe.is_some() || opponent.is_some() || tactic.is_some() || slips.is_some() || *detail;
        let is_about_one_bout =
            is_about_one_bout || turn.or(*turn_limit).is_some() || range.is_some() || counters.is_some();
        let varies_the_foe = axes.iter().any(|axis| matches!(axis.variable, Variable::Attribute(Side::Foe, _)));
        let flaws = [
            (axes.len() > 2, "a sweep varies one thing for a curve, or two for a heat map, and no more"),
            (matches!(axes, [one, other] if one.variable == other.variable), "the same thing is varied twice"),
            (
                self.target.is_some_and(|target| !(0.0..=1.0).contains(&target)),
                "the target must be a chance from 0 to 1",
            ),
            (
                axes.is_empty() && (self.audit || self.target.is_some()),
                "there is nothing to vary; give something such as you.hp=10..50",
            ),
            (
                self.audit && (is_about_one_bout || varies_the_foe || self.bouts.is_some() || self.target.is_some()),
                "an audit is of perfect play between your fighter and his double, so it takes only the rules and him",
            ),
        ];
        let count: usize = axes.iter().take(2).map(|axis| axis.values.len()).product();
        match flaws.into_iter().find(|(is_found, _)| *is_found) {
            Some((_, flaw)) => Err(Error::invalid(flaw)),
            None if count > MOST_POINTS => {
                let message = format!("the sweep has {count} points, and the limit is {MOST_POINTS}");
                Err(Error::new(ErrorKind::TooLarge, message).suggest("give a step, as in 10..500:10"))
            }
            None => Ok(()),
        }
    }
}

/// Answers a question at each value of what it varies. Points that differ only in life share one solve where they can.
pub fn sweep(asked: &SweepQuestion, watch: Watch<'_>) -> Result<Sweep> {
    let (outline, meter) = (asked.question.rules.outline(), asked.question.meter(watch)?);
    let axes = asked.vary.iter().map(|written| Axis::read(written, outline)).collect::<Result<Vec<_>>>()?;
    asked.check(&axes)?;
    let (points, sensitivities) = if axes.is_empty() {
        asked.sensitivities(&meter).map(|(points, worth)| (points, Some(worth)))?
    } else {
        (asked.answer_each(&grid(&axes), &meter)?.into_iter().collect::<Result<Vec<_>>>()?, None)
    };
    let values = |axis: &Axis| axis.values.iter().copied().map(in_json).collect();
    Ok(Sweep {
        varied: axes.iter().map(|axis| (axis.variable.name(outline), values(axis))).collect(),
        target: asked.target,
        reaches: asked.target.and_then(|target| Some(first_across(&points, target)?.at.clone())),
        sensitivities,
        notices: notices(&points),
        points,
    })
}

/// Every value of each axis with every value of the next.
fn grid(axes: &[Axis]) -> Vec<Vec<Setting>> {
    axes.iter().fold(vec![Vec::new()], |points, Axis { variable, values }| {
        let with =
            |point: &[Setting], value| [point, &[Setting { variable: variable.clone(), value, by: None }]].concat();
        points.iter().flat_map(|point| values.iter().map(|&value| with(point, value))).collect()
    })
}

fn first_across(points: &[Point], target: f64) -> Option<&Point> {
    let lead = |point: &Point| point.answer.chance().low - target;
    let side = lead(points.first()?).signum();
    points.iter().find(|point| side * lead(point) <= TOLERANCE)
}

/// What is said of any point, once.
fn notices(points: &[Point]) -> Vec<String> {
    let mut notices = accuracy_notices(points.iter().map(|point| point.answer.chance()), &[]);
    for Point { answer, .. } in points {
        let of_its_own_accuracy = accuracy_notices([answer.chance()], &[]);
        for notice in answer.notices().iter().filter(|notice| !of_its_own_accuracy.contains(notice)) {
            if notices.len() < MOST_NOTICES && !notices.contains(notice) {
                notices.push(notice.clone());
            }
        }
    }
    notices
}
