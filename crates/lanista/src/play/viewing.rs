//! Works out the view of a fight, so that no front end has to.

use super::career::Career;
use super::drivers::Driver;
use super::encounter::Encounter;
use super::{Choice, DuelLabels, DuelView, Meter, Phase, SideView};
use crate::coach::{Caption, Exchange, Forecaster};
use crate::duel::{Action, Fighter, Forecast, Holder, Meaning, Outcome};
use crate::odds::turn_limit;
use crate::{Side, text};

/// Gives each choice the key that its rules ask for, or else the first free letter of its label. An initial goes to
/// the first who has it, and other letters are not taken from the commands that every fight has.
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
            banner: encounter.banner(),
            exchange: encounter
                .before
                .as_ref()
                .filter(|_| outline.tells_in_sentences() && !encounter.bout.yielded())
                .and_then(|before| Exchange::of([before, &encounter.bout], narrator)),
            tell: encounter.tell_in_words(),
            is_a_run: self.setup.run.is_some(),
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
                help: String::new(),
            }
        };
        let is_gear = |index: usize| {
            outline.gear.iter().any(|gear| gear.name == outline.attributes[index].name && gear.least == 1)
        };
        let others =
            (0..outline.attributes.len()).filter(|&index| index != outline.life && !is_gear(index)).map(attribute);
        let uses = self.uses(side).map(|(_, meter)| meter);
        let last = bout.last[side].map(|index| &outline.moves[index]);
        SideView {
            name: self.encounter.narrator.names[side].clone(),
            driver: text::printable(driver),
            life: attribute(outline.life),
            meters: self.shown(
                others
                    .chain(self.gear(&fighter))
                    .chain(self.counters(Holder::One(side)).chain(uses).filter(|_| !has_rested)),
            ),
            look: self.look(side, &fighter),
            last: last.map(|action| action.name.clone()),
            pose: last.and_then(|action| action.pose.clone()),
            fighter,
        }
    }

    /// A badge for each piece that he has.
    fn gear(&self, fighter: &Fighter) -> impl Iterator<Item = Meter> {
        self.rules().outline().gear.iter().filter(|gear| gear.is_on(fighter)).map(|gear| Meter {
            name: gear.name.clone(),
            label: self.encounter.narrator.label_of(&gear.name),
            text: String::new(),
            value: 1,
            least: 1,
            most: 1,
            is_a_counter: false,
            help: gear.help.clone(),
        })
    }

    pub(super) fn look(&self, side: Side, fighter: &Fighter) -> Vec<String> {
        let mut words = self.encounter.narrator.words_of(["you_look", "foe_look"][side as usize]);
        // The usual figure may carry something that he lacks.
        if words.is_empty() && !self.rules().outline().gear.is_empty() {
            words.push("sword".to_owned());
        }
        words.extend(self.gear(fighter).map(|gear| gear.name));
        words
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
                help: String::new(),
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
                Some((
                    index,
                    Meter {
                        name,
                        label,
                        text,
                        value,
                        least: 0,
                        most: gauge.most,
                        is_a_counter: true,
                        help: String::new(),
                    },
                ))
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
        let whole = if self.setup.run.is_some() { "run" } else { "career" };
        format!("{won}, in a {whole} of {}.{last}", count(self.turns_in_all as usize, "turn"))
    }
}
