//! What comes between two bouts: recovery, by the rules' own method or by points that can be shared out, and a reward.

use std::ops::RangeInclusive;

use super::{Fighter, LARGEST, Moves, Outline, Rules, Teller};
use crate::dice::{Dice, roll_among};
use crate::{ByName, Error, Result, text};

/// Something that happens to your fighter after a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interlude {
    Recovery,
    /// The reward in this place of the outline.
    Reward(usize),
}

/// Recovery as a roll of points. They go to life, unless they are spent on training.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RecoveryPoints {
    pub(crate) points: RangeInclusive<u32>,
    /// The most that each attribute can reach by them.
    pub(crate) caps: Vec<i32>,
    /// The attributes that they can train, in the order in which a plan is followed.
    pub(crate) trainable: Vec<usize>,
    /// There if training is allowed: the points that the solver spends on each of those after a win.
    pub(crate) plan: Option<ByName<u32>>,
}

/// The points that a win has earned, and the most of them that each attribute can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    pub(crate) points: u32,
    /// Each attribute that can be trained, with its most.
    pub(crate) trainable: Vec<(usize, u32)>,
    pub(crate) most_for_life: u32,
}

impl RecoveryPoints {
    pub(crate) fn roll(&self, dice: &mut dyn Dice) -> u32 {
        roll_among(dice, (*self.points.start()).into()..=(*self.points.end()).into()) as u32
    }

    pub(crate) fn offer(&self, outline: &Outline, fighter: &Fighter, points: u32, may_train: bool) -> Offer {
        let room = |attribute: usize, cap: i32| ((cap - fighter.now[attribute]).max(0) as u32).min(points);
        let most = |&attribute: &usize| (attribute, if may_train { room(attribute, self.caps[attribute]) } else { 0 });
        let life_cap = if outline.life_has_no_cap { self.caps[outline.life] } else { fighter.full[outline.life] };
        Offer {
            points,
            trainable: self.trainable.iter().map(most).collect(),
            most_for_life: room(outline.life, life_cap),
        }
    }
}

impl Offer {
    /// As much of `plan` as is allowed: the points for each attribute that can be trained. Fails if it names another.
    pub(crate) fn follow(&self, plan: &ByName<u32>, outline: &Outline) -> Result<ByName<u32>> {
        let name = |&(attribute, _): &(usize, u32)| outline.attributes[attribute].name.as_str();
        if let Some((unknown, _)) =
            plan.iter().find(|(given, _)| self.trainable.iter().all(|each| name(each) != *given))
        {
            return Err(Error::invalid(format!("{} cannot be trained", text::quoted(unknown)))
                .suggest(text::suggestion(unknown, self.trainable.iter().map(name))));
        }
        let mut left = self.points;
        let spend = |each: &(usize, u32)| {
            let spent = plan.get(name(each)).map_or(0, |&wanted| wanted.min(each.1).min(left));
            left -= spent;
            (name(each), spent)
        };
        Ok(self.trainable.iter().map(spend).collect())
    }

    /// `fighter` after the points are `spent` as [`Offer::follow`] allows, and the rest have gone to his life.
    pub(crate) fn apply(&self, fighter: &Fighter, spent: &ByName<u32>, outline: &Outline) -> Fighter {
        let (mut rested, mut left) = (fighter.clone(), self.points);
        for (&(attribute, _), (_, &points)) in self.trainable.iter().zip(spent.iter()) {
            (rested, left) = (rested.with(attribute, fighter.now[attribute] + points as i32), left - points);
        }
        let life = fighter.now[outline.life] + left.min(self.most_for_life) as i32;
        if outline.life_has_no_cap { rested.with(outline.life, life) } else { rested.with_left(outline.life, life) }
    }
}

impl Rules {
    /// All that `fighter` can become by `step`, with the chance of each.
    pub(crate) fn interlude_outcomes(&self, step: Interlude, fighter: &Fighter) -> Result<Vec<(Fighter, f64)>> {
        let outline = self.outline();
        let Some(recovery) = outline.recovery.as_ref().filter(|_| step == Interlude::Recovery) else {
            let outcomes = self.duel().interlude_outcomes(step, fighter)?;
            let total: f64 = outcomes.iter().map(|(_, chance)| chance).sum();
            if total.is_nan() || (total - 1.0).abs() > 1e-9 {
                return Err(Error::in_rules(format!("the chances of what comes between bouts add up to {total}")));
            }
            return outcomes.iter().try_for_each(|(rested, _)| outline.check_fits(rested)).map(|()| outcomes);
        };
        let chance = 1.0 / recovery.points.clone().count() as f64;
        let rested = |points| {
            let offer = recovery.offer(outline, fighter, points, recovery.plan.is_some());
            let spent = offer.follow(recovery.plan.as_ref().unwrap_or(&ByName::default()), outline)?;
            Ok((offer.apply(fighter, &spent, outline), chance))
        };
        recovery.points.clone().map(rested).collect()
    }

    /// Draws one of the [`Rules::interlude_outcomes`] by the duel's own method, and tells of it.
    pub(crate) fn play_interlude(
        &self,
        step: Interlude,
        fighter: &Fighter,
        teller: &mut Teller<'_>,
    ) -> Result<Fighter> {
        let rested = self.duel().play_interlude(step, fighter, teller)?;
        self.outline().check_fits(&rested).map(|()| rested)
    }

    /// [`Rules::play_interlude`] for a simulation. Where recovery is a roll of points, it spends them as the solver
    /// does.
    pub(crate) fn draw_interlude(
        &self,
        step: Interlude,
        fighter: &Fighter,
        teller: &mut Teller<'_>,
    ) -> Result<Fighter> {
        if step == Interlude::Recovery && self.outline().recovery.is_some() {
            return Ok(teller.draw_among(self.interlude_outcomes(step, fighter)?, |(_, chance)| *chance)?.0);
        }
        self.play_interlude(step, fighter, teller)
    }

    /// The rewards on offer to a `fighter` who has recovered.
    pub(crate) fn offers(&self, fighter: &Fighter) -> Result<Moves> {
        let offered = |reward| self.duel().offers(reward, fighter).map(|is_offered| is_offered.then_some(reward));
        (0..self.outline().rewards.len()).filter_map(|reward| offered(reward).transpose()).collect()
    }

    /// The same rules for the solver, with recovery that follows a `plan` of training.
    pub(crate) fn with_training(&self, plan: &ByName<u32>) -> Result<Self> {
        let outline = self.outline();
        let recovery = outline.recovery.clone().filter(|recovery| !recovery.trainable.is_empty()).ok_or_else(|| {
            Error::invalid("these rules have no training").suggest("their rewards, if any, come after each win")
        })?;
        let unlimited = recovery.trainable.iter().map(|&attribute| (attribute, u32::MAX)).collect();
        let plan = Some(Offer { points: u32::MAX, trainable: unlimited, most_for_life: 0 }.follow(plan, outline)?);
        Ok(self.changed(|outline| outline.recovery = Some(RecoveryPoints { plan, ..recovery })))
    }

    /// The same rules for the solver, with a recovery of so many `points` in place of their own.
    pub(crate) fn with_recovery(&self, points: RangeInclusive<u32>) -> Self {
        self.changed(|outline| {
            let caps = vec![LARGEST; outline.attributes.len()];
            let for_life = RecoveryPoints { points: points.clone(), caps, trainable: Vec::new(), plan: None };
            outline.recovery.get_or_insert(for_life).points = points;
        })
    }
}
