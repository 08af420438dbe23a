//! Works out the view of a fight, so that no front end has to. Its larger parts are in `side_view`, `move_view` and
//! `reward_view`.

use super::career::Career;
use super::drivers::Driver;
use super::run::counted;
use super::{DuelLabels, DuelView, Phase};
use crate::Side;
use crate::coach::Exchange;
use crate::duel::{Holder, Outcome};
use crate::odds::turn_limit;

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

    fn summing_up(&self) -> String {
        let (outcome, foe) = (self.encounter.bout.outcome(), &self.encounter.narrator.names.foe);
        let wins = self.begun - usize::from(outcome != Some(Outcome::Win));
        let won = match (wins, self.rules().outline().ladder.len()) {
            (0, _) => "You won no bout".to_owned(),
            (2.., rungs) if wins == rungs => format!("You won all {wins} bouts"),
            (_, rungs) if wins < rungs => format!("You won {} of {rungs}", counted(wins as u32, "bout")),
            _ => format!("You won {}", counted(wins as u32, "bout")),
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
        format!("{won}, in a {whole} of {}.{last}", counted(self.turns_in_all, "turn"))
    }
}
