//! The moves that a view offers, each with its key and what it would do. Rewards get their keys in the same way.

use super::career::Career;
use super::{Choice, Phase};
use crate::coach::{Caption, Forecaster};
use crate::duel::{Action, Forecast};
use crate::{Side, text};

/// Gives out keys in three rounds: those that the rules ask for, then the initials of the labels, then any other letter
/// of a label. The last round spares H, Q and Y, the usual keys of hint, quit and yield.
pub(super) fn with_keys(mut choices: Vec<Choice>) -> Vec<Choice> {
    let asked: Vec<_> = choices.iter_mut().map(|choice| choice.key.take()).collect();
    for round in 0..3 {
        for index in 0..choices.len() {
            let letters = || text::folded(&choices[index].label).filter(|letter| letter.is_alphabetic());
            let wanted: Vec<char> = match round {
                0 => asked[index].into_iter().collect(),
                1 => letters().take(1).collect(),
                _ => letters().filter(|letter| !"hqy".contains(*letter)).collect(),
            };
            let free = wanted.into_iter().find(|key| choices.iter().all(|other| other.key != Some(*key)));
            choices[index].key = choices[index].key.or(free);
        }
    }
    choices
}

fn why_not(action: &Action) -> Forecast {
    let Some(needs) = &action.needs else {
        return Forecast { effect: "Not now".to_owned(), brief: "not now".to_owned() };
    };
    let brief = if needs.chars().count() <= 16 { format!("needs {needs}") } else { "not now".to_owned() };
    Forecast { effect: format!("Needs {needs}"), brief }
}

/// `forecast` is there if it is available.
pub(super) fn choice(action: &Action, label: String, forecast: Option<Forecast>) -> Choice {
    let available = forecast.is_some();
    let Forecast { effect, brief } = forecast.unwrap_or_else(|| why_not(action));
    Choice {
        name: action.name.clone(),
        label,
        key: action.key,
        available,
        effect,
        brief,
        risk: String::new(),
        look: Vec::new(),
        foe_brief: String::new(),
        help: action.help.clone(),
        pose: action.pose.clone(),
    }
}

impl Career {
    pub(super) fn moves(&self, side: Side) -> Vec<Choice> {
        let (encounter, mut forecaster) =
            (&self.encounter, Forecaster::new(&self.encounter.bout, &self.encounter.narrator, side));
        let is_his_go = self.phase == Phase::Playing && encounter.bout.mover() != Some(!side);
        let (outline, fighter) = (self.rules().outline(), &encounter.bout.fighters[side]);
        let lacks = |attribute: usize| {
            fighter.now[attribute] == 0 && encounter.narrator.is_a_badge(&outline.attributes[attribute].name)
        };
        let his = outline.moves_of(fighter, side).iter().map(|index| (index, &outline.moves[index]));
        let his = his.filter(|(_, named)| !named.requires.iter().copied().any(lacks));
        let used_up: Vec<_> = self.uses(side).filter(|(_, meter)| meter.value == 0).map(|(index, _)| index).collect();
        let described = |(index, named): (usize, &Action)| {
            let available = is_his_go && encounter.available[side].contains(index);
            let (forecast, risk) = match available.then(|| forecaster.caption(index)) {
                Some(Caption { forecast, risk }) => (Some(forecast), risk),
                None => (None, String::new()),
            };
            let described = Choice { risk, ..choice(named, encounter.narrator.r#move(index), forecast) };
            if !is_his_go {
                return Choice { effect: String::new(), brief: String::new(), ..described };
            }
            if used_up.contains(&index) {
                return Choice { effect: "Used up".to_owned(), brief: "used up".to_owned(), ..described };
            }
            let for_the_foe = self.rules().commentary().forecast(
                &encounter.bout.situation(),
                !side,
                index,
                &encounter.narrator.names.foe,
            );
            Choice { foe_brief: for_the_foe.unwrap_or_default().brief, ..described }
        };
        with_keys(his.map(described).collect())
    }
}
