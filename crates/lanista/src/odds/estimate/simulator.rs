//! Plays a scenario under the real rules, one turn at a time, with no telling.

use std::sync::Arc;

use super::Scenario;
use crate::dice::{Dice, Seeded, roll};
use crate::duel::{Bout, Choices, Fighter, Habit, Interlude, Moves, Outcome, Player, Position, Situation, Teller};
use crate::{PerSide, Result, Side};

/// The work of asking the rules anything, and of each unit of a script's work.
const COST_OF_A_CALL: f64 = 8.0;
const COST_OF_SCRIPT_WORK: f64 = 0.5;
/// Each call of the rules copies the gauges, and so many of them cost one more unit of work.
const GAUGES_IN_A_UNIT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Fighting,
    /// You have recovered from a win, and these rewards are on offer.
    Choosing(Moves),
    Over(Outcome),
}

/// One moment of a scenario that is being played. It is quick to copy, where a [`Bout`] is not.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Snapshot {
    /// As they entered the bout. While you choose a reward, you are as you have recovered.
    pub(super) fighters: Arc<PerSide<Fighter>>,
    pub(super) foe: Player,
    pub(in crate::odds) position: Position,
    pub(super) turn: u32,
    pub(super) turns_left: Option<u32>,
    pub(super) wins: usize,
    pub(super) phase: Phase,
}

impl Snapshot {
    pub(in crate::odds) fn of(bout: &Bout, foe: Player) -> Self {
        Self {
            fighters: Arc::new(bout.fighters.clone()),
            foe,
            position: bout.position.clone(),
            turn: bout.turn,
            turns_left: bout.rules.limit_against(foe, bout.turns_left),
            wins: 0,
            phase: bout.outcome.map_or(Phase::Fighting, Phase::Over),
        }
    }

    #[inline]
    pub(in crate::odds) fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    #[inline]
    pub(in crate::odds) fn situation(&self, life: usize) -> Situation<'_> {
        Situation::new(&self.fighters, life, &self.position.gauges, self.position.lives, self.turn)
    }
}

pub(in crate::odds) struct Simulator<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) dice: Seeded,
    /// The work so far.
    pub(super) work: f64,
}

impl<'a> Simulator<'a> {
    pub(in crate::odds) fn new(scenario: &'a Scenario, seed: u64) -> Self {
        Self { scenario, dice: Seeded::new(seed), work: 0.0 }
    }

    /// A whole number below `count`.
    pub(super) fn pick(&mut self, count: usize) -> usize {
        if count < 2 { 0 } else { roll(&mut self.dice, count as u64) as usize }
    }

    #[inline]
    fn ask<T>(&mut self, snapshot: &Snapshot, question: impl FnOnce(&Situation<'_>, &mut Teller<'_>) -> T) -> T {
        let at = snapshot.situation(self.scenario.rules.outline().life);
        let answer = question(&at, &mut Teller::unheard(&mut self.dice));
        self.work += COST_OF_A_CALL
            + (snapshot.position.gauges.len() / GAUGES_IN_A_UNIT) as f64
            + at.work() as f64 * COST_OF_SCRIPT_WORK;
        answer
    }

    pub(in crate::odds) fn begin(&mut self) -> Result<Snapshot> {
        let you = self.scenario.yours[self.pick(self.scenario.yours.len())].roll(&mut self.dice);
        self.begin_bout(you, 0, self.scenario.turn)
    }

    /// A start with any lives, in any bout of a career. Play that seldom wins still learns from these what a win is.
    pub(super) fn begin_anywhere(&mut self) -> Result<Snapshot> {
        let mut snapshot = self.begin()?;
        for _ in 0..self.pick(self.scenario.rungs.len()) {
            snapshot.position.lives.you = 1 + self.pick(snapshot.position.lives.you as usize) as i32;
            self.go_on_from_a_win(&mut snapshot)?;
            if let Phase::Choosing(offers) = snapshot.phase {
                let reward = offers.iter().nth(self.pick(offers.len()));
                self.advance(&mut snapshot, PerSide { you: reward, foe: None })?;
            }
        }
        for side in Side::BOTH {
            snapshot.position.lives[side] = 1 + self.pick(snapshot.position.lives[side] as usize) as i32;
        }
        Ok(snapshot)
    }

    fn begin_bout(&mut self, you: Fighter, wins: usize, turn: u32) -> Result<Snapshot> {
        let Scenario { rules, rungs, presets, .. } = self.scenario;
        let (outline, foe) = (rules.outline(), &rungs[wins][self.pick(rungs[wins].len())]);
        let fighters = PerSide { you, foe: foe.rolls.roll(&mut self.dice) };
        let mut position = outline.opening_position(&fighters);
        presets.iter().filter(|_| wins == 0).for_each(|&(gauge, value)| position.gauges[gauge] = value);
        let (fighters, turns_left) = (Arc::new(fighters), foe.limit);
        let mut snapshot =
            Snapshot { fighters, foe: foe.player, position, turn, turns_left, wins, phase: Phase::Fighting };
        snapshot.position.gauges = self.ask(&snapshot, |at, teller| rules.draw_opening(at, teller))?;
        Ok(snapshot)
    }

    /// Each side's moves, or your rewards.
    #[inline]
    pub(in crate::odds) fn available(&mut self, snapshot: &Snapshot) -> Result<PerSide<Moves>> {
        let Scenario { rules, allowed, .. } = self.scenario;
        match snapshot.phase {
            Phase::Fighting => self.ask(snapshot, |at, _| {
                Ok(PerSide {
                    you: rules.available(at, Side::You)?.restricted_to(*allowed),
                    foe: rules.available(at, Side::Foe)?,
                })
            }),
            Phase::Choosing(offers) => Ok(PerSide { you: offers, foe: Moves::NONE }),
            Phase::Over(_) => Ok(PerSide::default()),
        }
    }

    /// Draws the move of `side` by `habit`. Habits say nothing of rewards, so each on offer is as likely as the next.
    #[inline]
    pub(super) fn draw_move(
        &mut self,
        habit: Habit,
        snapshot: &Snapshot,
        side: Side,
        available: Moves,
    ) -> Result<Option<usize>> {
        if habit == Habit::Random || snapshot.phase != Phase::Fighting || available.is_empty() {
            return Ok(available.iter().nth(self.pick(available.len())));
        }
        let rules = &self.scenario.rules;
        self.ask(snapshot, |at, teller| rules.draw_move(habit, at, side, available, teller))
    }

    /// Plays one turn, or takes the reward that is your move.
    #[inline]
    pub(in crate::odds) fn advance(&mut self, snapshot: &mut Snapshot, moves: Choices) -> Result<()> {
        let rules = &self.scenario.rules;
        if let (Phase::Choosing(_), Some(reward)) = (snapshot.phase, moves.you) {
            let you = self.interlude(Interlude::Reward(reward), &snapshot.fighters.you)?;
            return self.begin_next(snapshot, you);
        }
        let branch = self.ask(snapshot, |at, teller| rules.play(at, moves, teller))?;
        (snapshot.turn, snapshot.turns_left) =
            (snapshot.turn.saturating_add(1), snapshot.turns_left.map(|left| left - 1));
        match snapshot.position.follow(branch, snapshot.turns_left) {
            Some(Outcome::Win) if snapshot.wins + 1 < self.scenario.rungs.len() => self.go_on_from_a_win(snapshot)?,
            Some(outcome) => snapshot.phase = Phase::Over(outcome),
            None => {}
        }
        Ok(())
    }

    fn go_on_from_a_win(&mut self, snapshot: &mut Snapshot) -> Result<()> {
        let (rules, outline) = (&self.scenario.rules, self.scenario.rules.outline());
        let you = self.interlude(
            Interlude::Recovery,
            &outline.as_he_stands(&snapshot.fighters.you, Side::You, &snapshot.position),
        )?;
        let offers = rules.offers(&you)?;
        if offers.is_empty() {
            return self.begin_next(snapshot, you);
        }
        let fighters = PerSide { you, foe: snapshot.fighters.foe.clone() };
        (snapshot.position, snapshot.phase) = (outline.opening_position(&fighters), Phase::Choosing(offers));
        snapshot.fighters = Arc::new(fighters);
        Ok(())
    }

    fn interlude(&mut self, step: Interlude, fighter: &Fighter) -> Result<Fighter> {
        self.work += 10.0 * COST_OF_A_CALL;
        self.scenario.rules.draw_interlude(step, fighter, &mut Teller::unheard(&mut self.dice))
    }

    fn begin_next(&mut self, snapshot: &mut Snapshot, you: Fighter) -> Result<()> {
        let turn = if self.scenario.rules.outline().turn_carries_over { snapshot.turn } else { 1 };
        self.begin_bout(you, snapshot.wins + 1, turn).map(|next| *snapshot = next)
    }

    pub(super) fn draw(&mut self) -> f64 {
        self.dice.draw()
    }
}
