//! Works out the view of a fight, so that no front end has to.

use super::career::Career;
use super::drivers::Driver;
use super::encounter::Encounter;
use super::{Choice, DuelLabels, DuelView, Meter, Phase, SideView};
use crate::coach::Forecaster;
use crate::duel::{Action, Fighter, Forecast, Holder, Interlude, Meaning, Moves, Outcome};
use crate::odds::turn_limit;
use crate::{Side, text};

/// Gives each choice the key that its rules ask for, or else the first free letter of its label. An initial goes to
/// the first who has it, and other letters are not taken from the commands that every fight has.
fn with_keys(mut choices: Vec<Choice>) -> Vec<Choice> {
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
fn choice(action: &Action, label: String, forecast: Option<Forecast>) -> Choice {
    let available = forecast.is_some();
    let Forecast { effect, brief } = forecast.unwrap_or_else(|| why_not(action));
    Choice {
        name: action.name.clone(),
        label,
        key: action.key,
        available,
        effect,
        brief,
        foe_brief: String::new(),
        help: action.help.clone(),
        pose: action.pose.clone(),
    }
}

impl Career {
    pub(super) fn view(&self) -> DuelView {
        let (outline, encounter, narrator) = (self.rules().outline(), &self.encounter, &self.encounter.narrator);
        let notices = encounter.has_perfect_play().then(|| {
            turn_limit::notices_for_a_game(
                self.rules(),
                &encounter.bout.fighters,
                self.setup.turn_limit.or(outline.turn_limit),
            )
        });
        DuelView {
            phase: self.phase,
            bout: self.begun as u32,
            bouts: Some(outline.ladder.len() as u32).filter(|&rungs| rungs > 0 && !self.setup.single),
            turn: encounter.bout.turn(),
            turns_left: encounter.bout.turns_left(),
            you: self.side_view(Side::You, self.setup.your_driver()),
            foe: self.side_view(Side::Foe, &encounter.contender.habit),
            shared: self.shown(self.counters(Holder::Both)),
            distance: self.counters(Holder::Both).find(|counter| counter.name == "range"),
            moves: self.moves(Side::You),
            foe_moves: if encounter.drivers.foe == Driver::Host { self.moves(Side::Foe) } else { Vec::new() },
            rewards: self.choosing.as_ref().map_or(Vec::new(), |(fighter, offered)| self.rewards(fighter, *offered)),
            training: self.training(&Default::default()).ok(),
            interlude: self.interlude.clone(),
            intro: encounter.intro(),
            outcome: encounter.bout.outcome(),
            yielded: encounter.bout.yielded(),
            may_yield: outline.may_yield,
            foe_may_start: outline.foe_may_start(),
            summing_up: if self.phase == Phase::Over && !self.setup.single { self.summing_up() } else { String::new() },
            figures: narrator.label("figures"),
            labels: DuelLabels {
                title: narrator.label("title"),
                summary: narrator.say("summary", &[]),
                turn: narrator.label("turn"),
                turns_left: narrator.label("turns_left"),
                bout: narrator.label("bout"),
                prompt: narrator.label("prompt"),
                damage: narrator.label("damage"),
                again: narrator.label("again"),
                reward_prompt: narrator.label("reward_prompt"),
                yes: narrator.label("yes"),
                no: narrator.label("no"),
                r#yield: narrator.label("yield"),
                hint: narrator.label("hint"),
                quit: narrator.label("quit"),
            },
            reference: self.rules().commentary().reference(&encounter.bout.situation(), &narrator.names),
            notices: notices.unwrap_or_default(),
            hints: !self.setup.no_hints,
        }
    }

    fn side_view(&self, side: Side, driver: &str) -> SideView {
        let (outline, bout) = (self.rules().outline(), &self.encounter.bout);
        let rested = self.choosing.as_ref().filter(|_| side == Side::You).map(|(fighter, _)| fighter.clone());
        // Counters last only for their bout.
        let has_rested = rested.is_some();
        let fighter = rested.unwrap_or_else(|| bout.fighter(side));
        let attribute = |index: usize| {
            let (name, value, full) = (outline.attributes[index].name.clone(), fighter.now[index], fighter.full[index]);
            // Where life has no cap a bout begins with whatever was left, which would always look full.
            let is_uncapped = outline.life_has_no_cap && (side, index) == (Side::You, outline.life);
            let full = if is_uncapped { full.max(self.peak_life) } else { full };
            let can_change = index == outline.life
                || value != full
                || outline.attribute_gauges(side).any(|(_, attribute)| attribute == index);
            let (text, least) =
                if can_change && full > 0 { (format!("{value}/{full}"), 0) } else { (fighter.written(index), full) };
            Meter {
                label: self.encounter.narrator.label_of(&name),
                name,
                text,
                value,
                least,
                most: full,
                is_a_counter: false,
            }
        };
        let others = (0..outline.attributes.len()).filter(|&index| index != outline.life).map(attribute);
        let uses = self.uses(side).map(|(_, meter)| meter);
        let last = bout.last[side].map(|index| &outline.moves[index]);
        SideView {
            name: self.encounter.narrator.names[side].clone(),
            driver: text::printable(driver),
            life: attribute(outline.life),
            meters: self.shown(others.chain(self.counters(Holder::One(side)).chain(uses).filter(|_| !has_rested))),
            last: last.map(|action| action.name.clone()),
            pose: last.and_then(|action| action.pose.clone()),
            fighter,
        }
    }

    fn shown(&self, meters: impl Iterator<Item = Meter>) -> Vec<Meter> {
        let shown = |meter: Meter| match self.encounter.narrator.is_a_badge(&meter.name) {
            true => (meter.value != 0).then(|| Meter { text: String::new(), ..meter }),
            false => Some(meter),
        };
        meters.filter_map(shown).collect()
    }

    fn counters(&self, holder: Holder) -> impl Iterator<Item = Meter> {
        let all = self.rules().outline().gauges.iter().zip(self.encounter.bout.gauges());
        all.filter(move |(gauge, _)| (gauge.holder, gauge.meaning) == (holder, Meaning::Counter)).map(
            |(gauge, &value)| Meter {
                name: gauge.name.clone(),
                label: self.encounter.narrator.label_of(&gauge.name),
                text: value.to_string(),
                value,
                least: gauge.least,
                most: gauge.most,
                is_a_counter: true,
            },
        )
    }

    /// Each of his moves that has a limit, with the uses that are left.
    fn uses(&self, side: Side) -> impl Iterator<Item = (usize, Meter)> {
        let (outline, Encounter { bout, narrator, .. }) = (self.rules().outline(), &self.encounter);
        let his = outline.moves_of(&bout.fighters[side], side);
        outline.gauges.iter().zip(bout.gauges()).filter_map(move |(gauge, &value)| match gauge.meaning {
            Meaning::Uses(index) if gauge.holder == Holder::One(side) && his.contains(index) => {
                let (name, label, text) =
                    (gauge.name.clone(), narrator.r#move(index), format!("{value}/{}", gauge.most));
                Some((index, Meter { name, label, text, value, least: 0, most: gauge.most, is_a_counter: true }))
            }
            _ => None,
        })
    }

    fn moves(&self, side: Side) -> Vec<Choice> {
        let (encounter, mut forecaster) =
            (&self.encounter, Forecaster::new(&self.encounter.bout, &self.encounter.narrator, side));
        let is_his_go = self.phase == Phase::Playing && encounter.bout.mover() != Some(!side);
        let (outline, fighter) = (self.rules().outline(), &encounter.bout.fighters[side]);
        let lacks = |attribute: usize| {
            fighter.now[attribute] == 0 && encounter.narrator.is_a_badge(&outline.attributes[attribute].name)
        };
        let his = outline.moves_of(fighter, side).iter().map(|index| (index, &outline.moves[index]));
        let his = his.filter(|(_, named)| !named.requires.iter().copied().any(lacks));
        let described = |(index, named): (usize, &Action)| {
            let available = is_his_go && encounter.available[side].contains(index);
            let described =
                choice(named, encounter.narrator.r#move(index), available.then(|| forecaster.forecast(index)));
            if !is_his_go {
                return Choice { effect: String::new(), brief: String::new(), ..described };
            }
            if self.uses(side).any(|(limited, meter)| limited == index && meter.value == 0) {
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

    fn rewards(&self, fighter: &Fighter, offered: Moves) -> Vec<Choice> {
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
            choice(action, action.label.clone(), offered.contains(index).then(|| effect(index)))
        };
        let is_shown =
            |(index, action): &(usize, &Action)| offered.contains(*index) || action.needs.as_deref() != Some("");
        with_keys(outline.rewards.iter().enumerate().filter(is_shown).map(described).collect())
    }

    fn summing_up(&self) -> String {
        let (outcome, foe) = (self.encounter.bout.outcome(), &self.encounter.narrator.names.foe);
        let count = |count: usize, thing: &str| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
        let wins = self.begun - usize::from(outcome != Some(Outcome::Win));
        let won = match (wins, self.rules().outline().ladder.len()) {
            (0, _) => "You won no bout".to_owned(),
            (2.., rungs) if wins == rungs => format!("You won all {wins} bouts"),
            (_, rungs) if wins < rungs => format!("You won {} of {rungs}", count(wins, "bout")),
            _ => format!("You won {}", count(wins, "bout")),
        };
        let last = match outcome {
            Some(Outcome::Win) => String::new(),
            Some(Outcome::Loss) if self.encounter.bout.yielded() => format!(" You yielded to {foe}."),
            Some(Outcome::Loss) => format!(" You lost to {foe}."),
            Some(Outcome::BothDie) => format!(" You and {foe} fell together."),
            Some(Outcome::YouEscape) => format!(" You got away from {foe}."),
            Some(Outcome::FoeEscapes) => format!(" {foe} got away."),
            _ => format!(" Your bout with {foe} was not decided."),
        };
        format!("{won}, in a career of {}.{last}", count(self.turns_in_all as usize, "turn"))
    }
}
