//! A run of The Games: how one starts, and what it came to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::game::State;
use super::setup::Run;
use super::{DuelSetup, Game, Phase, days};
use crate::decimal::{self, Decimal};
use crate::duel::{Outcome, Rules};
use crate::{Result, Side, text};

/// What a run has come to, so far or in the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RunScore {
    /// The day, if it is a daily run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    #[serde(with = "decimal")]
    #[schemars(with = "Decimal")]
    pub seed: u64,
    /// The bouts that you won, of all those in a run.
    pub wins: u32,
    pub bouts: u32,
    /// What was left of your life, and of the last foe's.
    pub life: u32,
    pub foe_life: u32,
    pub foe: String,
    pub turns: u32,
    /// The choices for which you took a hint.
    pub hints: u32,
}

/// A run, summed up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RunSummary {
    pub score: RunScore,
    /// Which daily run it is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day_number: Option<u32>,
    pub is_over: bool,
    /// The score in a line.
    pub headline: String,
    pub bouts: Vec<RunBout>,
    /// A few lines to copy. They name no foe, so that they spoil no one's daily run.
    pub share: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RunBout {
    pub foe: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    pub turns: u32,
    /// Your life as it began, and as it ended.
    pub life_before: u32,
    pub life: u32,
    /// The label of the reward that you took after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<String>,
}

/// Such as `1 turn` or `2 turns`.
pub(super) fn counted(count: u32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl RunScore {
    /// Such as `Won 4 of 7 bouts in 58 turns, with 2 hints`.
    pub fn headline(&self) -> String {
        let won = if self.wins == self.bouts { "all".to_owned() } else { format!("{} of", self.wins) };
        let hints = if self.hints == 0 { "no hints".to_owned() } else { counted(self.hints, "hint") };
        format!("Won {won} {} bouts in {}, with {hints}", self.bouts, counted(self.turns, "turn"))
    }

    /// Without control characters, for a score that was read from storage.
    pub(super) fn printable(self) -> Self {
        Self { day: self.day.as_deref().map(text::printable), foe: text::printable(&self.foe), ..self }
    }

    /// How near the last bout was, which ranks runs that have as many wins.
    pub fn last_bout(&self) -> String {
        match self.wins == self.bouts {
            true => format!("you had {} left", self.life),
            false => format!("{} had {} left", self.foe, self.foe_life),
        }
    }
}

impl RunBout {
    fn square(&self) -> char {
        match self.outcome {
            Some(Outcome::Win) if 2 * self.life > self.life_before => '🟩',
            Some(Outcome::Win) => '🟨',
            Some(_) => '🟥',
            None => '⬜',
        }
    }
}

impl Game {
    /// A run of The Games. The seed alone decides which foes it has, however they are fought.
    pub fn run(seed: u64) -> Result<Self> {
        Self::start_run(None, seed)
    }

    /// The run that everyone has on a `day`, such as `2026-12-26`. Give the day in UTC.
    pub fn daily_run(day: &str) -> Result<Self> {
        Self::start_run(Some(day.to_owned()), days::seed_of(day)?)
    }

    fn start_run(day: Option<String>, seed: u64) -> Result<Self> {
        Self::start(DuelSetup { run: Some(Run { day }), ..DuelSetup::career(&Rules::built_in("games")?) }, seed)
    }

    /// The same run with the coach's hints turned off. Other games take `no_hints` in their setup.
    pub fn without_hints(mut self) -> Self {
        match &mut self.state {
            State::Fight(career) if career.setup.run.is_some() => career.setup.no_hints = true,
            _ => {}
        }
        self
    }

    fn as_a_run(&self) -> Option<&Run> {
        if let State::Fight(career) = &self.state { career.setup.run.as_ref() } else { None }
    }

    /// If this game is a run, how it has gone. It asks no solver.
    pub fn run_summary(&self) -> Option<RunSummary> {
        let (run, last, bouts) = (self.as_a_run()?, self.bout()?, self.run_bouts().ok()?);
        let score = RunScore {
            day: run.day.as_deref().map(text::printable),
            seed: self.seed()?,
            wins: bouts.iter().filter(|bout| bout.outcome == Some(Outcome::Win)).count() as u32,
            bouts: last.rules().outline().ladder.len() as u32,
            life: last.position.lives.you.unsigned_abs(),
            foe_life: last.position.lives.foe.unsigned_abs(),
            foe: last.name(Side::Foe).to_owned(),
            turns: bouts.iter().map(|bout| bout.turns).sum(),
            hints: self.hints(),
        };
        let which = score.day.clone().unwrap_or_else(|| format!("seed {}", score.seed));
        let squares: String =
            bouts.iter().map(RunBout::square).chain(std::iter::repeat('⬜')).take(score.bouts as usize).collect();
        let (headline, crown) = (score.headline(), if score.wins == score.bouts { " 🏆" } else { "" });
        let share = format!("Lanista: The Games, {which}\n{squares}{crown}\n{headline}");
        Some(RunSummary {
            day_number: score.day.as_deref().and_then(days::number_of),
            score,
            is_over: self.phase() == Phase::Over,
            headline,
            bouts,
            share,
        })
    }

    fn run_bouts(&self) -> Result<Vec<RunBout>> {
        let (mut state, mut bouts) = (State::new(self.setup())?, Vec::<RunBout>::new());
        for entry in &self.log {
            state.apply(&mut entry.clone())?;
            let State::Fight(career) = &state else { break };
            let (bout, outline) = (&career.encounter.bout, career.rules().outline());
            let life = bout.position.lives.you.unsigned_abs();
            if entry.opens() {
                let foe = bout.name(Side::Foe).to_owned();
                bouts.push(RunBout { foe, outcome: None, turns: 0, life_before: life, life, reward: None });
            }
            let Some(summed) = bouts.last_mut() else { continue };
            (summed.outcome, summed.life) = (bout.outcome(), life);
            match entry {
                Entry::Turn { .. } => summed.turns += 1,
                Entry::Reward { name, .. } => {
                    summed.reward = Some(outline.rewards[outline.reward_named(name)?].label.clone())
                }
                _ => {}
            }
        }
        Ok(bouts)
    }
}
