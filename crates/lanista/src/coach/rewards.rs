//! The choice of a reward: a hint before it, and a grade after it.

use schemars::JsonSchema;
use serde::Serialize;

use super::review::verdict;
use super::{Hint, HintStep, Mark};
use crate::duel::{Fighter, Interlude, Lineup, Moves, Rules};
use crate::odds::{Chance, Meter, prepare_prospects, prospects};
use crate::text::pad;
use crate::{ByName, Result};

/// The budget for valuing rewards. It is larger than that of a hint on a move, since the rest of a ladder is solved
/// only once, and can be solved ahead of time.
const MOST_WORK: f64 = 4e8;

/// Someone who has recovered from a win, and is to choose among some rewards.
pub(crate) struct Choosing<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) lineup: Lineup<'a>,
    pub(crate) wins: usize,
    pub(crate) fighter: &'a Fighter,
    pub(crate) offered: Moves,
}

/// A reward that was taken, graded.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RewardReview {
    /// Give this to `branch` to choose again.
    pub at: usize,
    /// The labels of the one that was taken, and of the best.
    pub taken: String,
    pub best: String,
    /// With each reward by its name, the chance of winning the next `bouts` bouts: the rest of a ladder, or else one.
    pub values: ByName<f64>,
    /// The true chances are at most this much more than `values`.
    pub error_bound: f64,
    /// For an estimate, half the width of the widest 95% interval of `values`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    pub bouts: u32,
    /// Never above 0.
    pub decision: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    pub verdict: String,
}

struct Prospects {
    bouts: u32,
    /// Each reward on offer, the best first.
    values: Vec<(usize, Chance)>,
}

impl Prospects {
    fn aim(&self) -> String {
        match self.bouts {
            1 => "the next bout".to_owned(),
            2 => "both bouts that are left".to_owned(),
            bouts => format!("all {bouts} bouts that are left"),
        }
    }
}

/// Solves the whole ladder for someone who enters it as `you`, so that no choice of a reward need wait for that.
pub(crate) fn prepare_for_rewards(rules: &Rules, opponent: Option<&str>, you: &Fighter) {
    if rules.outline().ladder.len() > 1 && !rules.outline().rewards.is_empty() {
        prepare_prospects(rules, opponent, std::slice::from_ref(you), &Meter::within(MOST_WORK));
    }
}

impl Choosing<'_> {
    fn label(&self, reward: usize) -> &str {
        &self.rules.outline().rewards[reward].label
    }

    /// Over the rest of the ladder or, if there is none, over the next bout.
    fn prospects(&self) -> Result<Prospects> {
        let bouts = self.rules.outline().ladder.len().saturating_sub(self.wins).max(1) as u32;
        let outcomes = |reward| self.rules.interlude_outcomes(Interlude::Reward(reward), self.fighter);
        let outcomes = self.offered.iter().map(outcomes).collect::<Result<Vec<_>>>()?;
        let chances =
            prospects(self.rules, self.lineup.opponent, self.wins, bouts, &outcomes, &Meter::within(MOST_WORK))?;
        let mut values: Vec<_> = self.offered.iter().zip(chances).collect();
        values.sort_by(|a, b| b.1.low.total_cmp(&a.1.low));
        Ok(Prospects { bouts, values })
    }

    pub(crate) fn hint(&self, step: HintStep) -> Result<Hint> {
        let prospects = self.prospects()?;
        let (values, aim) = (&prospects.values, prospects.aim());
        let ((best, chance), (_, worst)) = (values[0], values[values.len() - 1]);
        let odds = format!("With the best reward and best play, you win {aim} {chance} of the time.");
        let text = match step {
            HintStep::Nudge if chance.high - worst.low < 0.005 => format!("{odds} Little hangs on this choice."),
            HintStep::Nudge => format!("{odds} With the worst reward it is {worst}. Think about who is still to come."),
            HintStep::Move => format!("{}. {odds}", self.label(best)),
            HintStep::Values => odds,
        };
        let width = values
            .iter()
            .map(|&(reward, _)| unicode_width::UnicodeWidthStr::width(self.label(reward)))
            .fold(0, usize::max);
        let rows = values
            .iter()
            .filter(|_| step == HintStep::Values)
            .map(|&(reward, chance)| format!("{} {:>7}", pad(self.label(reward), width), chance.percent(1)));
        let best = (step > HintStep::Nudge).then(|| self.rules.outline().rewards[best].name.clone());
        Ok(Hint { step, text, table: rows.collect(), best, ..Hint::default() })
    }

    pub(crate) fn review(&self, taken: usize, at: usize) -> Result<RewardReview> {
        let prospects = self.prospects()?;
        let (best, most) = prospects.values[0];
        let own = prospects.values.iter().find(|(reward, _)| *reward == taken).map_or(most, |(_, chance)| *chance);
        let (decision, [taken, best]) =
            ((own.high - most.low).min(0.0), [taken, best].map(|reward| self.label(reward).to_owned()));
        let verdict = verdict([&taken, &best], [own, most], &format!(" of winning {}", prospects.aim()));
        let values = prospects
            .values
            .iter()
            .map(|&(reward, chance)| (self.rules.outline().rewards[reward].name.as_str(), chance.low))
            .collect();
        Ok(RewardReview {
            at,
            taken,
            best,
            values,
            error_bound: prospects.values.iter().map(|(_, chance)| chance.error_bound()).fold(0.0, f64::max),
            margin: prospects.values.iter().filter_map(|(_, chance)| chance.margin).reduce(f64::max),
            bouts: prospects.bouts,
            decision,
            mark: Mark::of(-most.lead_over(own)),
            verdict,
        })
    }
}
