//! The pass forward: who can enter each bout, and how he can stand after winning it.
//!
//! It finds only what is possible, by a search from each bout's openings. The chances are left to the pass backward.

use rustc_hash::FxHashSet;

use super::Career;
use super::interlude::Interludes;
use super::stage::{Rival, Stage, Win};
use crate::duel::{Fighter, Gauges, Outcome};
use crate::odds::budget;
use crate::odds::cores::map_all;
use crate::odds::exact::victory::Victory;
use crate::odds::model::reach::Reach;
use crate::odds::model::sharing::{Group, Sharing};
use crate::{PerSide, Result, Side};

impl Career<'_> {
    pub(super) fn plan(&mut self, mut entrants: Vec<Fighter>, bouts: usize) -> Result<()> {
        let (rules, outline) = (&self.terms.rules, self.terms.rules.outline());
        let (mut starts, mut models, mut least_work) = (0..1_u32, 0.0, 0.0);
        for wins in 0..bouts {
            // Recovery stops at the full life, so before another bout only those with the same full life share a group.
            let groups = match wins + 1 < bouts && !outline.life_has_no_cap {
                true => Sharing::by_full_life().groups(outline, Side::You, entrants.iter()),
                false => self.sharing.groups(outline, Side::You, entrants.iter()),
            };
            let rivals = self.rivals(wins)?;
            let mut stage = Stage {
                is_first: wins == 0,
                entrants,
                groups,
                rivals,
                wins: Vec::new(),
                interludes: Interludes::default(),
                starts,
                is_clocked: false,
            };
            models += stage.bouts();
            budget::check_bouts(models, self.meter)?;
            let (mut soonest, mut latest) = (u32::MAX, 0);
            for (group, rival) in stage.pairs() {
                let matchup = self.matchup(&stage, group, rival);
                // A career that is too much work is refused now, before the entrants of its later bouts fill the
                // memory.
                least_work += matchup.work()?;
                self.meter.check(least_work)?;
                let hardest = rules
                    .duel()
                    .pace(&matchup.setting.fighters, Side::You)
                    .map_or(u32::MAX, |pace| pace.hardest.max(1));
                let weakest =
                    rival.members.iter().map(|(foe, _)| foe.now[outline.life].unsigned_abs()).min().unwrap_or(1);
                (soonest, latest) =
                    (soonest.min(weakest.div_ceil(hardest)), latest.max(matchup.limit.unwrap_or(u32::MAX)));
            }
            if wins + 1 < bouts {
                self.find_wins(&mut stage)?;
            }
            (entrants, starts) =
                (stage.interludes.entrants(), stage.starts.start + soonest..stage.starts.end.saturating_add(latest));
            self.stages.push(stage);
            if entrants.is_empty() && wins + 1 < bouts {
                // No one can win this bout. The next still needs an entrant, who is reached with a chance of 0.
                entrants = vec![self.terms.you.greatest().clone()];
            }
        }
        let mut is_clocked = false;
        for stage in self.stages.iter_mut().rev().filter(|_| outline.turn_carries_over) {
            is_clocked |=
                rules.reads_turn(self.terms.tactic) || stage.rivals.iter().any(|rival| rules.reads_turn(rival.player));
            stage.is_clocked = is_clocked;
        }
        Ok(())
    }

    fn rivals(&self, wins: usize) -> Result<Vec<Rival>> {
        let (contenders, mut rivals) = (self.terms.contenders(wins)?, Vec::new());
        for contender in &contenders {
            self.terms.check_rolls(PerSide { you: &self.terms.you, foe: &contender.rolls }, 0.0, self.meter)?;
            let (player, foes) = (self.terms.rules.stand_in(&contender.habit)?, contender.rolls.all());
            for group in self.sharing.groups(self.terms.rules.outline(), Side::Foe, foes.iter().map(|(foe, _)| foe)) {
                let member = |&index: &usize| (foes[index].0.clone(), foes[index].1 / contenders.len() as f64);
                rivals.push(Rival { members: group.members.iter().map(member).collect(), group, player });
            }
        }
        Ok(rivals)
    }

    /// Finds how each group can stand after a win, and lets them rest.
    fn find_wins(&self, stage: &mut Stage) -> Result<()> {
        let (rules, outline) = (&self.terms.rules, self.terms.rules.outline());
        let all = map_all(&stage.groups, |group| match self.takes_every_life {
            true => Ok((1..=group.greatest.full[outline.life]).map(|life| (Gauges::new(), life)).collect()),
            false => self.reach_wins(stage, group),
        })?;
        for (group, standings) in stage.groups.iter().zip(all) {
            let mut wins = Vec::new();
            for (gauges, life) in standings {
                let mut winner = group.greatest.clone();
                winner.now[outline.life] = life;
                outline
                    .attribute_gauges(Side::You)
                    .zip(&gauges)
                    .for_each(|((_, attribute), &left)| winner.now[attribute] = left);
                wins.push(Win { gauges, life, recovered: stage.interludes.admit(rules, &winner, self.meter)? });
            }
            stage.wins.push(wins);
        }
        Ok(())
    }

    fn reach_wins(&self, stage: &Stage, group: &Group) -> Result<Vec<(Gauges, i32)>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for rival in &stage.rivals {
            let (matchup, mut model, _, queries) = self.opened(stage, group, rival)?;
            // If every turn has modes of its own, the search would find new states for ever, so it needs a horizon.
            let turns = matchup.turns(if model.is_unrolled() { 2 * matchup.first_horizon() } else { u32::MAX });
            for state in Reach::new(&mut model, &queries, turns, (2.0, 0), self.meter)?.graph.states {
                if model.outcome(state) == Some(Outcome::Win) {
                    let standing = (Victory::key(model.rules().outline(), &model.mode(state).gauges), state.lives.you);
                    found.extend(seen.insert(standing.clone()).then_some(standing));
                }
            }
        }
        Ok(found)
    }
}
