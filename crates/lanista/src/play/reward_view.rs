//! The rewards on offer, each with what it would change.

use super::Choice;
use super::career::Career;
use super::viewing::{choice, with_keys};
use crate::Side;
use crate::duel::{Action, Fighter, Forecast, Interlude, Moves};

impl Career {
    pub(super) fn rewards(&self, fighter: &Fighter, offered: Moves) -> Vec<Choice> {
        let (outline, narrator) = (self.rules().outline(), &self.encounter.narrator);
        let outcomes_of =
            |reward| self.rules().interlude_outcomes(Interlude::Reward(reward), fighter).unwrap_or_default();
        let takes_away = |reward, attribute: usize| {
            fighter.now[attribute] != 0 && outcomes_of(reward).iter().all(|(after, _)| after.now[attribute] == 0)
        };
        let effect = |reward: usize| {
            let outcomes = outcomes_of(reward);
            let change = |attribute: usize| {
                let name = &outline.attributes[attribute].name;
                if narrator.is_a_badge(name) {
                    // What a badge gives is for the reward's help to say. One that any choice takes is no cost of this.
                    let is_the_cost =
                        takes_away(reward, attribute) && offered.iter().any(|other| !takes_away(other, attribute));
                    let cost = format!("In place of {}", narrator.label_of(name));
                    return is_the_cost.then(|| (cost.clone(), cost));
                }
                let values = || outcomes.iter().map(|(after, _)| (after.now[attribute], after.full[attribute]));
                let (least, most, was) =
                    (values().min()?, values().max()?, (fighter.now[attribute], fighter.full[attribute]));
                let shown = |(now, full): (i32, i32)| {
                    if now == full || full == was.1 { now.to_string() } else { format!("{now}/{full}") }
                };
                let after =
                    if least == most { shown(most) } else { format!("between {} and {}", shown(least), shown(most)) };
                let label = narrator.label_of(name);
                let brief = if least == most { shown(most) } else { format!("{}–{}", least.0, most.0) };
                let effect = format!("{label} from {} to {after}", was.0);
                ((least, most) != (was, was)).then(|| (effect, format!("{label} {brief}")))
            };
            let (effects, briefs): (Vec<_>, Vec<_>) = (0..outline.attributes.len()).filter_map(change).unzip();
            if !outcomes.is_empty() && outcomes.iter().all(|(after, _)| after == fighter) {
                Forecast { effect: "Changes nothing now".to_owned(), brief: "no change".to_owned() }
            } else {
                Forecast { effect: effects.join(", "), brief: briefs.into_iter().next().unwrap_or_default() }
            }
        };
        let described = |(index, action): (usize, &Action)| {
            let taken =
                outcomes_of(index).into_iter().next().filter(|_| offered.contains(index) && !outline.gear.is_empty());
            Choice {
                look: taken.map_or(Vec::new(), |(after, _)| self.look(Side::You, &after)),
                ..choice(action, action.label.clone(), offered.contains(index).then(|| effect(index)))
            }
        };
        let is_shown =
            |(index, action): &(usize, &Action)| offered.contains(*index) || action.needs.as_deref() != Some("");
        with_keys(outline.rewards.iter().enumerate().filter(is_shown).map(described).collect())
    }
}
