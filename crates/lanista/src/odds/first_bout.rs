//! The odds of a question's first bout, as the mean over all who may meet in it.

use super::budget::{self, Meter};
use super::cores::map_all;
use super::estimate::{Opponent, Purpose, Sampler, Simulator, StrongPlay};
use super::exact::Matchup;
use super::figures::Figures;
use super::model::opening::{Opening, openings};
use super::model::sharing::Sharing;
use super::notices::unfinished_notice;
use super::study::study;
use super::terms::Terms;
use super::{Chance, Measure, Odds, accuracy_notices};
use crate::duel::{Fighter, Moves, Player};
use crate::{Error, PerSide, Result, Side};

/// An estimate gives the value of each opening move only to this many times its own margin.
const MARGIN_OF_AN_OPENING: f64 = 3.0;
const STARTS_TRIED: u64 = 64;

impl Terms {
    pub(super) fn odds(&self, meter: &Meter<'_>) -> Result<Odds> {
        let foes = self.opponents(0, None)?;
        let measure = |foe: &Opponent| Measure::against(foe.player, self.rules.outline());
        if foes.iter().any(|foe| measure(foe) != measure(&foes[0])) {
            return Err(Error::invalid("the first foe is drawn from some who play perfectly and some who have habits")
                .suggest("give one foe, or one habit for all"));
        }
        let figures = self.figures(self.tactic, &foes, true, meter)?;
        let mut odds = figures.odds(self.rules.outline(), measure(&foes[0]));
        odds.notices = accuracy_notices([odds.chance()], &[PerSide { you: self.tactic, foe: foes[0].player }]);
        odds.notices.extend(unfinished_notice(figures.unfinished));
        Ok(odds)
    }

    /// Your score, with `foe` in place of the foe's own habit.
    pub(crate) fn score(&self, tactic: Player, foe: Player, meter: &Meter<'_>) -> Result<Chance> {
        Ok(self.figures(tactic, &self.opponents(0, Some(foe))?, false, meter)?.value.clamped())
    }

    fn figures(&self, tactic: Player, foes: &[Opponent], with_openings: bool, meter: &Meter<'_>) -> Result<Figures> {
        meter.exact_or(
            |meter| self.solve(tactic, foes, meter),
            |meter| self.estimate(tactic, foes, with_openings, meter),
        )
    }

    fn estimate(&self, tactic: Player, foes: &[Opponent], with_openings: bool, meter: &Meter<'_>) -> Result<Figures> {
        let scenario = self.first_bout(self.you.clone(), foes.to_vec(), tactic);
        let play = StrongPlay::find(&scenario, Purpose::Figure, meter)?;
        let (sampler, margin) = (Sampler::new(&scenario, &play, meter), meter.accuracy.margin());
        let mut figures = Figures::sampled(&sampler.until_within(margin)?, self.rules.outline());
        for seed in (0..STARTS_TRIED).filter(|_| with_openings) {
            let mut simulator = Simulator::new(&scenario, seed);
            let start = simulator.begin()?;
            figures.offered = figures.offered.and(simulator.available(&start)?.you);
        }
        let has_a_choice = figures.offered.len() > 1;
        for index in Moves::iter(figures.offered) {
            let opening = sampler.opening_with(PerSide { you: Some(index), foe: None });
            figures.values[index] = if has_a_choice {
                opening.until_within(MARGIN_OF_AN_OPENING * margin)?.chance()
            } else {
                figures.value
            };
        }
        Ok(figures)
    }

    fn solve(&self, tactic: Player, foes: &[Opponent], meter: &Meter<'_>) -> Result<Figures> {
        let mut figures = Figures::nothing(self.rules.outline());
        for foe in foes {
            let players = PerSide { you: tactic, foe: foe.player };
            let largest =
                self.matchup(PerSide { you: self.you.greatest().clone(), foe: foe.rolls.greatest().clone() }, players);
            self.check_rolls(PerSide { you: &self.you, foe: &foe.rolls }, largest.work()?, meter)?;
            let rolled = PerSide { you: self.you.all(), foe: foe.rolls.all() };
            let against_him = Sharing::default().find(|sharing| self.mean(&rolled, players, sharing, meter))?;
            figures.add(1.0 / foes.len() as f64, &against_him);
        }
        Ok(figures)
    }

    fn mean(
        &self,
        rolled: &PerSide<Vec<(Fighter, f64)>>,
        players: PerSide<Player>,
        sharing: &Sharing,
        meter: &Meter<'_>,
    ) -> Result<Figures> {
        let outline = self.rules.outline();
        let groups =
            PerSide::from_fn(|side| sharing.groups(outline, side, rolled[side].iter().map(|(fighter, _)| fighter)));
        let count = groups.you.len() as f64 * groups.foe.len() as f64;
        budget::check_bouts(count, meter)?;
        let pairs: Vec<_> =
            groups.you.iter().flat_map(|you| groups.foe.iter().map(move |foe| PerSide { you, foe })).collect();
        let matchup = |pair| {
            let matchup = Matchup::of_groups(&self.rules, sharing, pair, players);
            matchup.starting_on(self.turn).within(self.limit_against(players.foe)).one_of(count)
        };
        meter.take_on(pairs.iter().map(|&pair| matchup(pair).work()).sum::<Result<f64>>()?)?;
        let parts = map_all(pairs, |pair| {
            let (matchup, member) =
                (matchup(pair), |side: Side, index: usize| &rolled[side][pair[side].members[index]]);
            let mut model = matchup.model();
            let fighters = |side: Side| (0..pair[side].members.len()).map(move |index| &member(side, index).0);
            let openings = openings(&mut model, fighters(Side::You), fighters(Side::Foe), &self.presets, meter)?;
            let queries: Vec<_> = openings.iter().map(Opening::query).collect();
            let mut sum = Figures::nothing(outline);
            for (opening, study) in openings.iter().zip(study(&matchup, &mut model, &queries, false, meter)?) {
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
