//! Answers a question at each point of a sweep.

use schemars::JsonSchema;
use serde::Serialize;

use super::SweepQuestion;
use crate::design::audit::{Audit, audit_figures, own_fighters};
use crate::design::variable::{Variable, in_json, with_numbers};
use crate::duel::{Change, Outline, Rolls};
use crate::number::Number;
use crate::odds::{CareerOdds, Chance, Effort, FirstBout, LEAST_WORK, Meter, Odds, Question, Terms, map_all};
use crate::{ByName, Error, Result, Side};

/// Each point may take this much, however many there are.
const WORK_OF_A_POINT: f64 = 3.0 * LEAST_WORK;

/// Where in a sweep: each name that is varied, with its value.
pub type At = ByName<serde_json::Number>;

/// One point of a sweep. In JSON the fields of its answer stand beside `at`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "SweepPoint")]
#[non_exhaustive]
pub struct Point {
    pub at: At,
    #[serde(flatten)]
    pub answer: Answer,
}

/// The answer at one point: that of one bout, of a career, or of an audit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "SweepAnswer")]
#[non_exhaustive]
pub enum Answer {
    Odds(Box<Odds>),
    Career(CareerOdds),
    Audit(Box<Audit>),
}

impl Answer {
    /// The measure of a bout, the chance of a career, or the score of an audit.
    pub fn chance(&self) -> Chance {
        match self {
            Self::Odds(odds) => odds.chance(),
            Self::Career(career) => career.chance(),
            Self::Audit(audit) => audit.chance_of(audit.score),
        }
    }

    pub fn odds(&self) -> Option<&Odds> {
        if let Self::Odds(odds) = self { Some(odds) } else { None }
    }

    pub fn audit(&self) -> Option<&Audit> {
        if let Self::Audit(audit) = self { Some(audit) } else { None }
    }

    pub(super) fn notices(&self) -> &[String] {
        match self {
            Self::Odds(odds) => &odds.notices,
            Self::Career(career) => &career.notices,
            Self::Audit(audit) => &audit.notices,
        }
    }
}

/// One variable at one point.
#[derive(Clone, PartialEq)]
pub(super) struct Setting {
    pub(super) variable: Variable,
    pub(super) value: Number,
    /// There if an attribute is moved from whatever each fighter has, so that one who rolls it keeps his dice.
    pub(super) by: Option<i64>,
}

impl Setting {
    fn change(&self) -> Change {
        self.by.map_or(Change::To(self.value.floor()), Change::By)
    }
}

impl SweepQuestion {
    /// The answer at each of some points, or why there is none.
    pub(super) fn answer_each(&self, points: &[Vec<Setting>], meter: &Meter<'_>) -> Result<Vec<Result<Point>>> {
        let batches = self.batches(points);
        let answered = map_all(&batches, |batch| {
            let meter = meter.one_of(batches.len(), WORK_OF_A_POINT * batch.len() as f64);
            let answers =
                self.answer_batch(&batch.iter().map(|&place| &points[place][..]).collect::<Vec<_>>(), &meter)?;
            Ok(batch.iter().copied().zip(answers).collect::<Vec<_>>())
        })?;
        let mut answered: Vec<_> = answered.into_iter().flatten().collect();
        answered.sort_by_key(|(place, _)| *place);
        let outline = self.question.rules.outline();
        let point = |(place, answer): (usize, Result<Answer>)| {
            let at = at(&points[place], outline);
            let blame = |error: Error| match error.kind() {
                kind if !at.is_empty() => error.within(kind, format!("at {}", in_words(&at))),
                _ => error,
            };
            Ok(Point { answer: answer.map_err(blame)?, at })
        };
        Ok(answered.into_iter().map(point).collect())
    }

    /// The places of the points, in lists that differ only in life, and so may share a solve.
    fn batches(&self, points: &[Vec<Setting>]) -> Vec<Vec<usize>> {
        let (outline, mut batches) = (self.question.rules.outline(), Vec::<Vec<usize>>::new());
        let can_share = |one: &[Setting], other: &[Setting]| {
            let is_alike = |(one, other): (&Setting, &Setting)| {
                one == other || (one.variable == other.variable && one.variable.is_a_life(outline))
            };
            !self.audit && self.bouts.is_none() && one.len() == other.len() && one.iter().zip(other).all(is_alike)
        };
        for (place, point) in points.iter().enumerate() {
            match batches.iter_mut().find(|batch| can_share(&points[batch[0]], point)) {
                Some(batch) => batch.push(place),
                None => batches.push(vec![place]),
            }
        }
        batches
    }

    fn answer_batch(&self, batch: &[&[Setting]], meter: &Meter<'_>) -> Result<Vec<Result<Answer>>> {
        let numbers = batch[0].iter().map(|setting| (&setting.variable, setting.value));
        let question = match with_numbers(&self.question.rules, numbers) {
            Ok(rules) => Question { rules, ..self.question.clone() },
            Err(error) => return Ok(vec![Err(error); batch.len()]),
        };
        if self.audit {
            return Ok(vec![Error::unless_cancelled(audit_at(&question, batch[0], meter))?]);
        } else if let Some(bouts) = self.bouts {
            let career = changed(question.terms_of_a_career()?, batch[0])
                .and_then(|terms| terms.career_odds(bouts, Effort::Show, meter));
            return Ok(vec![Error::unless_cancelled(career.map(Answer::Career))?]);
        }
        let terms = Question { cost: true, ..question }.terms()?;
        let bouts = map_all(batch, |settings| {
            Error::unless_cancelled(changed(terms.clone(), settings).and_then(|terms| FirstBout::new(terms, meter)))
        })?;
        let sound: Vec<_> = bouts.iter().flatten().collect();
        if batch.len() > 1
            && sound.len() == batch.len()
            && let Ok(Some(all)) = Error::unless_cancelled(FirstBout::odds_together(&sound, meter))?
        {
            return Ok(all.into_iter().map(|odds| Ok(Answer::Odds(odds.into()))).collect());
        }
        map_all(bouts, |bout| {
            let odds = bout.and_then(|bout| bout.odds(&meter.one_of(batch.len(), WORK_OF_A_POINT)));
            Error::unless_cancelled(odds.map(|odds| Answer::Odds(odds.into())))
        })
    }
}

fn changed(mut terms: Terms, settings: &[Setting]) -> Result<Terms> {
    for setting in settings {
        match setting.variable {
            Variable::Attribute(Side::You, index) => terms.you = terms.you.changed(index, setting.change())?,
            Variable::Attribute(Side::Foe, index) => terms.foe_changes.push((index, setting.change())),
            Variable::Number(_) => {}
        }
    }
    Ok(terms)
}

/// Your fighter meets his double. With none given, the rules' own do.
fn audit_at(question: &Question, settings: &[Setting], meter: &Meter<'_>) -> Result<Answer> {
    let rules = &question.rules;
    let given = |you| rules.fighter_for(Side::You, you).map(|fighter| vec![fighter]);
    let mut matches = question.you.clone().map_or_else(|| own_fighters(rules), given)?;
    for (fighter, setting) in (0..matches.len()).flat_map(|place| settings.iter().map(move |setting| (place, setting)))
    {
        if let Variable::Attribute(_, index) = setting.variable {
            matches[fighter] = Rolls::from(matches[fighter].clone()).changed(index, setting.change())?.unrolled();
        }
    }
    matches.dedup();
    Ok(Answer::Audit(audit_figures(rules, &matches, meter)?.into()))
}

fn at(settings: &[Setting], outline: &Outline) -> At {
    settings.iter().map(|setting| (setting.variable.name(outline), in_json(setting.value))).collect()
}

/// Such as `you.hp 29 and foe.hp 10`.
pub(in crate::design) fn in_words(at: &At) -> String {
    crate::text::listed(at.iter().map(|(name, value)| format!("{name} {}", label(value))))
}

pub(in crate::design) fn label(value: &serde_json::Number) -> String {
    crate::text::plain_number(value.as_f64().unwrap_or_default(), 4)
}
