//! The rewards on offer, each with what it would change.

use super::Choice;
use super::career::Career;
use super::move_view::{choice, with_keys};
use crate::Side;
use crate::duel::{Action, Fighter, Forecast, Interlude, Moves};

/// Each fighter that a reward may make of you, with its chance.
type Outcomes = Vec<(Fighter, f64)>;

impl Career {
    pub(super) fn rewards(&self, fighter: &Fighter, offered: Moves) -> Vec<Choice> {
        let outline = self.rules().outline();
        let outcomes_of =
            |reward| self.rules().interlude_outcomes(Interlude::Reward(reward), fighter).unwrap_or_default();
        let on_offer: Vec<_> = offered.iter().map(|reward| (reward, outcomes_of(reward))).collect();
        let described = |(index, action): (usize, &Action)| {
            let outcomes = on_offer.iter().find(|(reward, _)| *reward == index).map(|(_, outcomes)| outcomes);
            let forecast = outcomes.map(|outcomes| self.reward_forecast(fighter, outcomes, &on_offer));
            let taken = outcomes.and_then(|outcomes| outcomes.first()).filter(|_| !outline.gear.is_empty());
            Choice {
                look: taken.map_or(Vec::new(), |(after, _)| self.look(Side::You, after)),
                ..choice(action, action.label.clone(), forecast)
            }
        };
        let is_shown =
            |(index, action): &(usize, &Action)| offered.contains(*index) || action.needs.as_deref() != Some("");
        with_keys(outline.rewards.iter().enumerate().filter(is_shown).map(described).collect())
    }

    /// What a reward with these `outcomes` would change, in words.
    fn reward_forecast(&self, fighter: &Fighter, outcomes: &Outcomes, on_offer: &[(usize, Outcomes)]) -> Forecast {
        if !outcomes.is_empty() && outcomes.iter().all(|(after, _)| after == fighter) {
            return Forecast { effect: "Changes nothing now".to_owned(), brief: "no change".to_owned() };
        }
        let (outline, narrator) = (self.rules().outline(), &self.encounter.narrator);
        let change = |attribute: usize| {
            let name = &outline.attributes[attribute].name;
            let label = narrator.label_of(name);
            if narrator.is_a_badge(name) {
                // The reward's own help says which badge it gives, so only the loss of one is told here. A badge
                // that every reward on offer takes away is no cost of choosing this one.
                let takes_it = |outcomes: &Outcomes| {
                    fighter.now[attribute] != 0 && outcomes.iter().all(|(after, _)| after.now[attribute] == 0)
                };
                let is_the_cost = takes_it(outcomes) && on_offer.iter().any(|(_, other)| !takes_it(other));
                let cost = format!("In place of {label}");
                return is_the_cost.then(|| (cost.clone(), cost));
            }
            let values = || outcomes.iter().map(|(after, _)| (after.now[attribute], after.full[attribute]));
            let (least, most) = (values().min()?, values().max()?);
            let was = (fighter.now[attribute], fighter.full[attribute]);
            let shown = |(now, full): (i32, i32)| {
                if now == full || full == was.1 { now.to_string() } else { format!("{now}/{full}") }
            };
            let after =
                if least == most { shown(most) } else { format!("between {} and {}", shown(least), shown(most)) };
            let brief = if least == most { shown(most) } else { format!("{}–{}", least.0, most.0) };
            let effect = format!("{label} from {} to {after}", was.0);
            ((least, most) != (was, was)).then(|| (effect, format!("{label} {brief}")))
        };
        let (effects, briefs): (Vec<_>, Vec<_>) = (0..outline.attributes.len()).filter_map(change).unzip();
        Forecast { effect: effects.join(", "), brief: briefs.into_iter().next().unwrap_or_default() }
    }
}
