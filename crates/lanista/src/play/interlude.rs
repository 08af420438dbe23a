//! What a career does between two bouts: recovery, and then perhaps training or a reward.

use super::career::Career;
use super::entry::Entry;
use super::record::dice::{Occasion, Recorded, Recorder, Source};
use super::{Event, Phase, Told, TrainingView, narration};
use crate::dice::Dice;
use crate::duel::{Fighter, Interlude};
use crate::{ByName, Error, Result, Side};

impl Career {
    fn winner(&self) -> Fighter {
        self.encounter.bout.fighter(Side::You)
    }

    /// What `step` makes of `fighter`, and all that it tells.
    fn play_interlude(&self, step: Interlude, fighter: &Fighter, dice: &mut dyn Dice) -> Result<(Fighter, Vec<Told>)> {
        let mut teller = self.encounter.bout.teller(dice);
        let rested = self.rules().play_interlude(step, fighter, &mut teller)?;
        let told = teller.told.into_iter().filter_map(|each| narration::happening(each, &self.encounter.narrator));
        Ok((rested, told.collect()))
    }

    pub(super) fn decide_recovery(&self, dice: &mut Source) -> Result<Entry> {
        if let Some(recovery) = &self.rules().outline().recovery {
            return Ok(Entry::Recovery { points: recovery.roll(dice) });
        }
        let mut apart = dice.apart(Occasion::Recovery, self.begun);
        let mut recorder = Recorder::new(apart.as_mut().unwrap_or(dice));
        self.play_interlude(Interlude::Recovery, &self.winner(), &mut recorder)?;
        Ok(Entry::Rest { rolls: recorder.draws })
    }

    /// Recovery by the rules' own method.
    pub(super) fn rest(&mut self, rolls: &[f64]) -> Result<Vec<Told>> {
        let (winner, outline) = (self.winner(), self.rules().outline());
        if outline.recovery.is_some() {
            return Err(self.phase.refusal());
        }
        let (rested, mut told) = Recorded::play(rolls, |dice| self.play_interlude(Interlude::Recovery, &winner, dice))?;
        let gain = rested.now[outline.life] - winner.now[outline.life];
        let text = if gain > 0 {
            self.encounter.narrator.say("recovered", &[("points", gain.to_string())])
        } else {
            String::new()
        };
        told.push(Told::new(Event::Rested { you: rested.clone() }, text));
        match self.rules().offers(&rested)? {
            offered if offered.is_empty() => self.entering = Some(rested.into()),
            offered => (self.phase, self.choosing) = (Phase::Reward, Some((rested, offered))),
        }
        Ok(told)
    }

    /// Recovery by a roll of points. They wait to be shared out if there is anything to train.
    pub(super) fn earn(&mut self, points: u32) -> Result<Vec<Told>> {
        let (winner, outline, narrator) = (self.winner(), self.setup.rules.outline(), &self.encounter.narrator);
        let recovery = outline.recovery.as_ref().ok_or_else(|| self.phase.refusal())?;
        if !recovery.points.contains(&points) {
            return Err(Error::illegal(format!("these rules never give {points} points of recovery")));
        }
        let offer = recovery.offer(outline, &winner, points, self.setup.training || recovery.plan.is_some());
        if offer.trainable.iter().any(|&(_, most)| most > 0) {
            (self.phase, self.offer) = (Phase::Training, Some(offer));
            let text = narrator.say("earned", &[("points", points.to_string())]);
            return Ok(vec![Told::new(Event::Said { side: Side::You }, text)]);
        }
        let you = offer.apply(&winner, &ByName::default(), outline);
        let text =
            narrator.say("recovered", &[("points", (you.now[outline.life] - winner.now[outline.life]).to_string())]);
        self.entering = Some(you.clone().into());
        Ok(vec![Told::new(Event::Rested { you }, text)])
    }

    /// What `plan` would do, while there are points to share.
    pub(super) fn training(&self, plan: &ByName<u32>) -> Result<TrainingView> {
        let offer = self.offer.as_ref().ok_or_else(|| Error::illegal("there are no points to share now"))?;
        TrainingView::new(offer, &self.winner(), plan, self.rules().outline(), &self.encounter.narrator)
    }

    pub(super) fn train(&mut self, plan: &ByName<u32>) -> Result<Vec<Told>> {
        let (offer, outline) = (self.offer.as_ref().ok_or_else(|| self.phase.refusal())?, self.setup.rules.outline());
        if offer.follow(plan, outline)? != *plan {
            let most = offer
                .trainable
                .iter()
                .map(|&(attribute, most)| format!("{most} for {}", outline.attributes[attribute].name));
            let most = crate::text::listed(most);
            return Err(Error::illegal(format!("there are {} points to share: at most {most}", offer.points)));
        }
        let you = offer.apply(&self.winner(), plan, outline);
        let values = outline
            .attributes
            .iter()
            .zip(&you.now)
            .map(|(attribute, value)| (attribute.name.as_str(), value.to_string()));
        let text = self.encounter.narrator.say("trained", &values.collect::<Vec<_>>());
        (self.entering, self.offer) = (Some(you.clone().into()), None);
        Ok(vec![Told::new(Event::Rested { you }, text)])
    }

    fn rewarded(&self, reward: usize, dice: &mut dyn Dice) -> Result<(Fighter, Vec<Told>)> {
        let on_offer = self.choosing.as_ref().filter(|(_, offered)| offered.contains(reward));
        let (fighter, _) = on_offer.ok_or_else(|| Error::illegal("that reward is not on offer"))?;
        self.play_interlude(Interlude::Reward(reward), fighter, dice)
    }

    pub(super) fn decide_reward(&self, name: &str, dice: &mut Source) -> Result<Entry> {
        let (outline, mut recorder) = (self.rules().outline(), Recorder::new(dice));
        let reward = outline.reward_named(name)?;
        self.rewarded(reward, &mut recorder)?;
        Ok(Entry::Reward { name: outline.rewards[reward].name.clone(), rolls: recorder.draws })
    }

    pub(super) fn take_reward(&mut self, name: &str, rolls: &[f64]) -> Result<Vec<Told>> {
        let reward = self.rules().outline().reward_named(name)?;
        let (you, mut told) = Recorded::play(rolls, |dice| self.rewarded(reward, dice))?;
        let text = self
            .encounter
            .narrator
            .say("rewarded", &[("reward", self.rules().outline().rewards[reward].label.clone())]);
        told.insert(0, Told::new(Event::Rewarded { name: name.to_owned(), you: you.clone() }, text));
        (self.phase, self.choosing, self.entering) = (Phase::Between, None, Some(you.into()));
        Ok(told)
    }
}
