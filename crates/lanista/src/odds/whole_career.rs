//! The odds of winning several bouts in a row.
//!
//! They are solved by `exact::career` if the budget allows, and are otherwise measured in sampled careers.

use super::budget::Meter;
use super::estimate::{Purpose, Sampler, StrongPlay};
use super::exact::career::Career;
use super::notices::{spreads_notice, unfinished_notice};
use super::terms::{Depth, Terms};
use super::{CareerOdds, Effort, accuracy_notices};
use crate::duel::{Habit, Player};
use crate::{PerSide, Result};

impl Terms {
    pub(crate) fn career_odds(mut self, bouts: u32, effort: Effort, meter: &Meter<'_>) -> Result<CareerOdds> {
        let about_the_learner = self.about_the_learner(bouts)?;
        self.check_length(bouts)?;
        let mut notices: Vec<_> = self.settle_limit(bouts, None, meter)?.into_iter().collect();
        let (scenario, outline, in_detail) = (self.career(bouts)?, self.rules.outline(), self.depth == Depth::Spreads);
        let sample = |meter: &Meter<'_>| {
            let play = StrongPlay::find(&scenario, Purpose::Figure, meter)?;
            Sampler::new(&scenario, &play, meter).keeping_a_ledger(in_detail).until_within(meter.accuracy.margin())
        };
        let (chance, tally) = meter.part(if in_detail { 0.3 } else { 1.0 }).exact_or(
            |meter| Ok((Career::solve(&self, bouts, effort, meter)?, None)),
            |meter| sample(meter).map(|tally| (tally.chance(), Some(tally))),
        )?;
        let sampled =
            |tally: &super::estimate::Tally| Some(tally.ledger.as_ref()?.by_bout(outline, bouts, Some(tally.bouts)));
        let by_bout = match &tally {
            None if in_detail => meter.part(0.7).exact_or(
                |meter| Ok(Some(Career::progress(&self, bouts, meter)?.by_bout(outline, bouts, None))),
                |meter| Ok(sampled(&sample(meter)?)),
            )?,
            tally => tally.as_ref().and_then(sampled),
        };
        // In a career, best play is a reply to the foe's play even if he is perfect. The extra habit in this list
        // brings the notice about that.
        let foes = scenario.rungs.iter().flatten().map(|foe| foe.player).chain([Player::Habit(Habit::Random)]);
        notices
            .extend(accuracy_notices([chance], &foes.map(|foe| PerSide { you: self.tactic, foe }).collect::<Vec<_>>()));
        let only_the_detail_is_sampled = tally.is_none() && by_bout.iter().flatten().any(|bout| bout.margin.is_some());
        notices.extend(only_the_detail_is_sampled.then(|| spreads_notice(self.tactic)));
        notices.extend(tally.as_ref().and_then(|tally| unfinished_notice(tally.unfinished())));
        notices.extend(about_the_learner.into_iter().chain(self.warnings(bouts)));
        Ok(CareerOdds {
            win: chance.low,
            method: chance.method(),
            error_bound: chance.error_bound(),
            margin: chance.margin,
            samples: tally.map(|tally| tally.bouts),
            bouts,
            training: outline.recovery.as_ref().and_then(|recovery| recovery.plan.clone()),
            by_bout,
            notices,
        })
    }
}
