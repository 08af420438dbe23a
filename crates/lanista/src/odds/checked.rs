//! A question with its names looked up and its fighters checked, and the odds of its first bout.

use super::family::Kinship;
use super::matchup::Matchup;
use super::opening::openings;
use super::study::{Figures, study};
use super::work::{self, Meter, map_all};
use super::{Chance, Odds, bound_notice, limit_notices};
use crate::duel::{Contender, Fighter, Lineup, Player, Rolls, Rules};
use crate::{Error, PerSide, Result, Side};

pub(crate) struct Checked {
    pub(crate) rules: Rules,
    pub(crate) you: Rolls,
    /// The bouts of the career that are already won.
    pub(super) wins: usize,
    pub(super) first_foe: Option<Fighter>,
    pub(super) opponent: Option<String>,
    pub(crate) tactic: Player,
    pub(super) presets: Vec<(usize, i32)>,
    pub(super) turn: u32,
    pub(crate) limit: Option<u32>,
}

impl Checked {
    /// Best play from after `wins` wins, with a stand-in wherever there is a learner.
    pub(super) fn of_the_rest(rules: &Rules, you: &Fighter, opponent: Option<&str>, wins: usize) -> Self {
        let (you, opponent, limit) = (you.clone().into(), opponent.map(str::to_owned), rules.outline().turn_limit);
        let (first_foe, presets, tactic) = (None, Vec::new(), Player::Best);
        Self { rules: rules.clone(), you, wins, first_foe, opponent, tactic, presets, turn: 1, limit }
    }

    /// Those who may be met after `wins` wins.
    pub(crate) fn contenders(&self, wins: usize) -> Result<Vec<Contender>> {
        Lineup { outline: self.rules.outline(), first: self.first_foe.as_ref(), opponent: self.opponent.as_deref() }
            .after(self.wins + wins)
    }

    /// The learner is refused if he is asked about, and has a stand-in if he is only met on a ladder.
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

    /// For what cannot be a mean: the middle fighters, and the foe's habit. If there are others, it also names these.
    pub(crate) fn typical_bout(&self) -> Result<(PerSide<Fighter>, Player, Option<String>)> {
        let contenders = self.contenders(0)?;
        let (foe, is_the_only) =
            (&contenders[0], contenders.len() == 1 && self.you.count() * contenders[0].rolls.count() == 1.0);
        let fighters = PerSide { you: self.you.median(), foe: foe.rolls.median() };
        let named = (!is_the_only).then(|| format!("{} against {}", fighters.you, fighters.foe));
        Ok((fighters, self.rules.stand_in(&foe.habit)?, named))
    }

    /// The first bout between these two.
    pub(super) fn matchup(&self, fighters: PerSide<Fighter>, players: PerSide<Player>) -> Matchup {
        Matchup::new(&self.rules, fighters, players).from_turn(self.turn).within(self.limit)
    }

    /// Refuses too many rolls before they are listed, and gives the number of boards that they need at least.
    pub(super) fn check_rolls(&self, rolls: PerSide<&Rolls>, steps_each: f64) -> Result<f64> {
        let lives = PerSide::from_fn(|side| rolls[side].count_of(self.rules.outline().life));
        let builds = rolls.you.count() / lives.you * rolls.foe.count() / lives.foe;
        work::check_builds(builds, steps_each)?;
        work::check_openings(lives.you * lives.foe)?;
        work::check_openings(rolls.you.count().max(rolls.foe.count()) / 10.0)?;
        Ok(builds)
    }

    /// Your score in the first bout, with `foe` in place of the foe's own habit.
    pub(crate) fn score(&self, tactic: Player, foe: Player, meter: &Meter<'_>) -> Result<(Chance, Vec<String>)> {
        let (figures, odds) = self.figures(tactic, Some(foe), meter)?;
        Ok((Chance::new(figures.value.low, figures.value.error_bound()), odds.notices))
    }

    pub(super) fn figures(&self, tactic: Player, foe: Option<Player>, meter: &Meter<'_>) -> Result<(Figures, Odds)> {
        let (outline, contenders) = (self.rules.outline(), self.contenders(0)?);
        let (mut figures, mut notices, mut measures) = (Figures::nothing(outline), Vec::new(), Vec::new());
        for contender in &contenders {
            let players = PerSide { you: tactic, foe: foe.map_or_else(|| self.rules.stand_in(&contender.habit), Ok)? };
            let greatest = PerSide { you: self.you.greatest().clone(), foe: contender.rolls.greatest().clone() };
            if notices.is_empty() {
                notices = limit_notices(&self.rules, &greatest, players.foe, self.limit);
            }
            let largest = self.matchup(greatest, players);
            self.check_rolls(PerSide { you: &self.you, foe: &contender.rolls }, largest.steps()?)?;
            let rolled = PerSide { you: self.you.all(), foe: contender.rolls.all() };
            let against_him = Kinship::default().find(|kinship| self.mean(&rolled, players, kinship, meter))?;
            figures.add(1.0 / contenders.len() as f64, &against_him);
            measures.push(largest.measure());
        }
        if measures.iter().any(|measure| *measure != measures[0]) {
            return Err(Error::invalid("the first foe is drawn from some who play perfectly and some who have habits")
                .suggest("give one foe, or one habit for all"));
        }
        let mut odds = figures.odds(outline, measures[0]);
        // The warning that fighters are too tough is a guess, which the answer may refute.
        notices.truncate(if odds.draw < 0.05 { 1 } else { 2 });
        odds.notices = notices.into_iter().chain(bound_notice(odds.error_bound)).collect();
        Ok((figures, odds))
    }

    fn mean(
        &self,
        rolled: &PerSide<Vec<(Fighter, f64)>>,
        players: PerSide<Player>,
        kinship: &Kinship,
        meter: &Meter<'_>,
    ) -> Result<Figures> {
        let outline = self.rules.outline();
        let families =
            PerSide::from_fn(|side| kinship.families(outline, side, rolled[side].iter().map(|(fighter, _)| fighter)));
        let count = families.you.len() as f64 * families.foe.len() as f64;
        work::check_builds(count, 0.0)?;
        let pairs: Vec<_> =
            families.you.iter().flat_map(|you| families.foe.iter().map(move |foe| PerSide { you, foe })).collect();
        let matchup = |pair| {
            Matchup::of_families(&self.rules, kinship, pair, players)
                .from_turn(self.turn)
                .within(self.limit)
                .one_of(count)
        };
        meter.take_on(pairs.iter().map(|&pair| matchup(pair).steps()).sum::<Result<f64>>()?)?;
        let parts = map_all(&pairs, |&pair| {
            let (matchup, member) =
                (matchup(pair), |side: Side, index: usize| &rolled[side][pair[side].members[index]]);
            let mut board = matchup.board()?;
            let fighters = |side: Side| (0..pair[side].members.len()).map(move |index| &member(side, index).0);
            let openings = openings(&mut board, fighters(Side::You), fighters(Side::Foe), &self.presets, meter)?;
            let probes: Vec<_> = openings.iter().map(|opening| opening.probe()).collect();
            let mut sum = Figures::nothing(outline);
            for (opening, study) in openings.iter().zip(study(&matchup, &mut board, &probes, false, meter)?) {
                let rolled = member(Side::You, opening.members.you).1 * member(Side::Foe, opening.members.foe).1;
                sum.add(rolled * opening.chance, &study.figures);
            }
            Ok(sum)
        })?;
        let mut sum = Figures::nothing(outline);
        parts.iter().for_each(|part| sum.add(1.0, part));
        Ok(sum)
    }
}
