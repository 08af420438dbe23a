//! A question with its names looked up and its fighters checked.

use super::budget::{self, Meter};
use super::estimate::{Opponent, Scenario};
use super::exact::Matchup;
use super::{Measure, limit_notice, turn_limit};
use crate::duel::{Change, Contender, Fighter, Lineup, Moves, Player, Rolls, Rules};
use crate::{Error, PerSide, Result};

const MOST_BOUTS: u32 = 1000;

/// How much is asked of a fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Odds,
    /// Also the life that a win costs.
    Cost,
    Spreads,
}

#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) rules: Rules,
    pub(crate) you: Rolls,
    /// The bouts of the career that are already won.
    pub(super) wins: usize,
    pub(super) first_foe: Option<Fighter>,
    pub(super) opponent: Option<String>,
    /// Changes to the attributes of every foe, by their places.
    pub(crate) foe_changes: Vec<(usize, Change)>,
    pub(crate) tactic: Player,
    pub(super) slips: f64,
    pub(super) depth: Depth,
    pub(super) presets: Vec<(usize, i32)>,
    pub(super) turn: u32,
    pub(crate) limit: Option<u32>,
    /// The limit that perfect play brings, if it is longer than usual.
    pub(super) lengthened: Option<u32>,
}

impl Terms {
    /// Best play from after `wins` wins, with a stand-in wherever there is a learner.
    pub(super) fn of_the_rest(rules: &Rules, you: &Fighter, opponent: Option<&str>, wins: usize) -> Self {
        let (you, opponent, limit) = (you.clone().into(), opponent.map(str::to_owned), rules.outline().turn_limit);
        let (first_foe, presets, tactic) = (None, Vec::new(), Player::Best);
        Self {
            rules: rules.clone(),
            you,
            wins,
            first_foe,
            opponent,
            foe_changes: Vec::new(),
            tactic,
            slips: 0.0,
            depth: Depth::Odds,
            presets,
            turn: 1,
            limit,
            lengthened: None,
        }
    }

    /// Those who may be met after `wins` wins.
    pub(crate) fn contenders(&self, wins: usize) -> Result<Vec<Contender>> {
        let (outline, first, opponent) = (self.rules.outline(), self.first_foe.as_ref(), self.opponent.as_deref());
        let mut contenders = Lineup { outline, first, opponent }.after(self.wins + wins)?;
        for foe in &mut contenders {
            for &(attribute, change) in &self.foe_changes {
                foe.rolls = foe.rolls.changed(attribute, change)?;
            }
        }
        Ok(contenders)
    }

    /// The learner cannot be solved. This fails if the question names him as the opponent. If he is only met on the
    /// ladder, perfect play stands in for him, and this gives the notice that says so.
    pub(crate) fn about_the_learner(&self, bouts: u32) -> Result<Option<String>> {
        let (rungs, mut is_met) = (self.rules.outline().ladder.len(), false);
        for wins in 0..(bouts as usize).min(rungs.max(1)) {
            for learner in self.contenders(wins)?.iter().filter(|foe| self.rules.is_the_learner(&foe.habit)) {
                if rungs == 0 || self.opponent.is_some() || (wins == 0 && self.first_foe.is_some()) {
                    self.rules.opponent(&learner.habit)?;
                }
                is_met = true;
            }
        }
        Ok(is_met.then(super::learner_notice))
    }

    /// The rules' warnings, for the fighters of the first `bouts`.
    pub(crate) fn warnings(&self, bouts: u32) -> Vec<String> {
        let rungs = (bouts as usize).min(self.rules.outline().ladder.len().max(2));
        let foes = (0..rungs).flat_map(|wins| self.contenders(wins).unwrap_or_default());
        self.rules
            .notices_for(&PerSide { you: vec![self.you.median()], foe: foes.map(|foe| foe.rolls.median()).collect() })
    }

    /// One bout to stand for all the rolls, where an answer cannot be averaged: the median fighters, and who plays the
    /// foe. If other fighters could have met, it also describes these two.
    pub(crate) fn typical_bout(&self) -> Result<(PerSide<Fighter>, Player, Option<String>)> {
        let contenders = self.contenders(0)?;
        let (foe, is_the_only) =
            (&contenders[0], contenders.len() == 1 && self.you.count() * contenders[0].rolls.count() == 1.0);
        let fighters = PerSide { you: self.you.median(), foe: foe.rolls.median() };
        let named = (!is_the_only).then(|| format!("{} against {}", fighters.you, fighters.foe));
        Ok((fighters, self.rules.stand_in(&foe.habit)?, named))
    }

    pub(super) fn check_length(&self, bouts: u32) -> Result<()> {
        let rungs = self.rules.outline().ladder.len();
        if !(1..=MOST_BOUTS).contains(&bouts) {
            Err(Error::invalid(format!("the number of bouts must be from 1 to {MOST_BOUTS}, not {bouts}")))
        } else if (1..bouts as usize).contains(&rungs) {
            Err(Error::invalid(format!(
                "the ladder of these rules has {rungs} foes, so a career cannot have {bouts} bouts"
            )))
        } else {
            Ok(())
        }
    }

    /// Settles the turn limit of perfect play in the first `bouts`, and gives what to say of it. `foe` takes the place of every habit.
    pub(crate) fn settle_limit(
        &mut self,
        bouts: u32,
        foe: Option<Player>,
        meter: &Meter<'_>,
    ) -> Result<Option<String>> {
        let mut met = Vec::new();
        for wins in 0..bouts as usize {
            for Opponent { rolls, .. } in
                self.opponents(wins, foe)?.into_iter().filter(|foe| foe.player == Player::Perfect)
            {
                met.extend((!met.contains(&rolls)).then_some(rolls));
            }
        }
        for rolls in met.iter().filter(|_| self.limit.is_none()) {
            let fighters = PerSide { you: self.you.greatest().clone(), foe: rolls.greatest().clone() };
            self.lengthened = self.lengthened.max(turn_limit::lengthened(&self.rules, &fighters, &meter.part(0.0))?);
        }
        Ok(limit_notice(&self.rules, self.limit, self.lengthened).filter(|_| !met.is_empty()))
    }

    pub(super) fn limit_against(&self, foe: Player) -> Option<u32> {
        self.rules.limit_against(foe, self.limit.or(self.lengthened.filter(|_| foe.habit().is_none())))
    }

    /// [`Terms::contenders`], each with who plays him. `foe` takes the place of every habit.
    pub(super) fn opponents(&self, wins: usize, foe: Option<Player>) -> Result<Vec<Opponent>> {
        let opponent = |Contender { rolls, habit, .. }| {
            let player = foe.map_or_else(|| self.rules.stand_in(&habit), Ok)?;
            Ok(Opponent { rolls, player, limit: self.limit_against(player) })
        };
        self.contenders(wins)?.into_iter().map(opponent).collect()
    }

    /// The first bout between these two.
    pub(super) fn matchup(&self, fighters: PerSide<Fighter>, players: PerSide<Player>) -> Matchup {
        Matchup::new(&self.rules, fighters, players).starting_on(self.turn).within(self.limit_against(players.foe))
    }

    /// Winning so many `bouts` in a row.
    pub(super) fn career(&self, bouts: u32) -> Result<Scenario> {
        Ok(Scenario {
            rules: self.rules.clone(),
            yours: vec![self.you.clone()],
            rungs: (0..bouts as usize).map(|wins| self.opponents(wins, None)).collect::<Result<_>>()?,
            tactic: self.tactic,
            slips: self.slips,
            measure: Measure::Win,
            allowed: Moves::ALL,
            presets: self.presets.clone(),
            turn: self.turn,
        })
    }

    /// The first bout, against any of `foes`.
    pub(super) fn first_bout(&self, yours: Rolls, foes: Vec<Opponent>, tactic: Player) -> Scenario {
        let scenario =
            Scenario::new(&self.rules, vec![yours], Vec::new(), PerSide { you: tactic, foe: foes[0].player }, None);
        Scenario { rungs: vec![foes], slips: self.slips, presets: self.presets.clone(), turn: self.turn, ..scenario }
    }

    /// Refuses too many rolls to solve exactly, before they are listed.
    pub(super) fn check_rolls(&self, rolls: PerSide<&Rolls>, work_of_each: f64, meter: &Meter<'_>) -> Result<()> {
        let lives = PerSide::from_fn(|side| rolls[side].count_of(self.rules.outline().life));
        let bouts = rolls.you.count() / lives.you * rolls.foe.count() / lives.foe;
        budget::check_bouts(bouts, meter).and(meter.check(bouts * work_of_each))?;
        budget::check_openings(lives.you * lives.foe)?;
        budget::check_openings(rolls.you.count().max(rolls.foe.count()) / 10.0)
    }
}
