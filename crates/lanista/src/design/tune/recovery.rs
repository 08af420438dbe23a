//! Finds the recovery that gives a career the chance that is wanted.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Goal, SingleMove, Steps};
use crate::odds::{Chance, Effort, Question, Watch};
use crate::{Error, Result};

const MOST_RECOVERY: u32 = 64;
/// A career gets the work of so many single foes.
const TRIALS_OF_A_CAREER: usize = 4;

/// The recovery that comes nearest to a chance of winning several bouts in a row.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedRecovery {
    pub target: f64,
    pub tactic: String,
    pub bouts: u32,
    /// The key of a rule file that sets it: `recovery.points` in version 1, and `recovery.does` in version 2.
    pub key: &'static str,
    /// The value for that key.
    pub points: String,
    pub win: f64,
    /// The true chance is at most this much more than `win`.
    pub error_bound: f64,
    /// For an estimate, half the width of the 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// Whether `win` is near enough to the target.
    pub reached: bool,
    /// The recoveries on either side of the target, the lesser first. Empty if no recovery that was tried reaches it.
    pub nearby: Vec<RecoveryOdds>,
    /// With that recovery.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_single_move: Option<SingleMove>,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecoveryOdds {
    pub points: String,
    pub win: f64,
    pub error_bound: f64,
    /// For an estimate, half the width of the 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
}

impl RecoveryOdds {
    /// `win`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.win, self.error_bound, self.margin)
    }
}

/// Finds the recovery that brings the chance of winning `bouts` in a row nearest to the target.
///
/// It slides a roll of points up or down, and keeps its spread where it can. In place of any other recovery it tries
/// so many points of life.
pub fn tune_recovery(question: &Question, bouts: u32, aim: &Aim, watch: Watch<'_>) -> Result<TunedRecovery> {
    let (rules, wanted) = (&question.rules, aim.needed_target()?);
    let target = wanted.value;
    if wanted.goal != Goal::Win {
        return Err(Error::invalid("recovery is tuned for a chance of winning, and not for a cost or a length"));
    } else if bouts < 2 {
        return Err(Error::invalid("recovery matters only in a career of 2 bouts or more"));
    }
    let (usual, mut notices) =
        (rules.outline().recovery.as_ref().map(|recovery| recovery.points.clone().into_inner()), Vec::new());
    let fullest = question.terms()?.you.greatest().full[rules.outline().life].unsigned_abs();
    let (spread, ceiling) =
        usual.map_or((0, fullest.max(MOST_RECOVERY)), |(least, most)| (most - least, most.max(MOST_RECOVERY)));
    let asked = |most: u32| {
        let (least, outline) = (most.saturating_sub(spread), rules.outline());
        let written = match usual {
            Some(_) if least < most => format!("{least}-{most}"),
            Some(_) => most.to_string(),
            None => format!("my.{} += {most}", outline.attributes[outline.life].name),
        };
        (
            Question {
                rules: rules.with_recovery(least..=most),
                slips: aim.slips.or(question.slips),
                detail: false,
                ..question.clone()
            },
            written,
        )
    };
    let steps = Steps::new(aim.meter(watch)?);
    let mut odds = |most: u32| {
        let (question, points) = asked(most);
        let career = question.playing(&aim.tactic).career_by(bouts, Effort::Show, &steps.next(TRIALS_OF_A_CAREER))?;
        notices = career.notices;
        Ok::<_, Error>((
            most,
            RecoveryOdds { points, win: career.win, error_bound: career.error_bound, margin: career.margin },
        ))
    };
    // More recovery never hurts: double it until it is enough, and then halve the interval.
    let mut low = odds(0)?;
    let mut high = low.clone();
    while high.1.win < target && high.0 < ceiling {
        let further = (2 * high.0).clamp(4, ceiling);
        low = std::mem::replace(&mut high, odds(further)?);
    }
    let bracketed = (low.1.win..=high.1.win).contains(&target);
    while bracketed && high.0 - low.0 > 1 {
        let tried = odds(low.0.midpoint(high.0))?;
        let end = if tried.1.win < target { &mut low } else { &mut high };
        *end = tried;
    }
    let (most, nearest) = if target - low.1.win <= high.1.win - target { low.clone() } else { high.clone() };
    let (tuned, mut singly) = (asked(most).0, Vec::new());
    for habit in SingleMove::habits(rules.outline(), question.terms()?.you.greatest()) {
        let question = tuned.clone().playing(rules.player_name(habit));
        singly.push((habit, question.career_by(bouts, Effort::Search, &steps.next(TRIALS_OF_A_CAREER))?.chance()));
    }
    Ok(TunedRecovery {
        target,
        tactic: rules.player_name(rules.tactic(&aim.tactic)?).to_owned(),
        bouts,
        key: if usual.is_some() { "recovery.points" } else { "recovery.does" },
        reached: nearest.chance().miss(target) <= wanted.within() + nearest.margin.unwrap_or(0.0),
        points: nearest.points,
        win: nearest.win,
        error_bound: nearest.error_bound,
        margin: nearest.margin,
        nearby: if bracketed && low.0 != high.0 { vec![low.1, high.1] } else { Vec::new() },
        best_single_move: SingleMove::best_of(rules, singly.into_iter()),
        notices,
    })
}
