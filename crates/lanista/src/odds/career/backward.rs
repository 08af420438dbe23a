//! The pass backward: each bout is solved with a win worth the chance of winning the rest.

use rustc_hash::FxHashMap;

use super::stage::{Rival, Stage, Win, meets_limit};
use super::{Career, Entrants};
use crate::duel::Player;
use crate::odds::equilibrium::Equilibrium;
use crate::odds::family::Family;
use crate::odds::finding::{Detail, Stakes};
use crate::odds::horizon::{Attempt, PATIENCE, settle};
use crate::odds::lanes::add_lanes;
use crate::odds::matchup::Method;
use crate::odds::opening::Opening;
use crate::odds::ordered::Ordered;
use crate::odds::repertoire::{OPPONENTS, Repertoire};
use crate::odds::sweep::{Clock, Sweep};
use crate::odds::work::map_all;
use crate::odds::worth::{UNKNOWN, Victory, Worth};
use crate::odds::{Chance, Effort, Measure, limit_notices, rest};
use crate::{PerSide, Result, Side};

/// Bouts are seldom all long, so each further one needs only this share of the horizon that it would alone.
const FURTHER_BOUT: f64 = 0.3;

/// Foes are solved this many at a time, so that their answers never take much memory.
const BATCH: usize = 16;

impl Career<'_> {
    pub(super) fn settle(&self, effort: Effort) -> Result<(Entrants, Vec<String>)> {
        let largest = |stage: &Stage| {
            let matchups = stage.pairs().map(|(family, rival)| self.matchup(stage, family, rival));
            matchups.max_by(|a, b| a.positions().total_cmp(&b.positions()))
        };
        let largest: Vec<_> = self.stages.iter().filter_map(largest).collect();
        let alone: Vec<_> = largest.iter().map(|matchup| f64::from(matchup.turns(matchup.first_horizon()))).collect();
        let first = match self.stages[0].is_clocked {
            true => alone[0] + FURTHER_BOUT * alone[1..].iter().sum::<f64>(),
            false => alone.iter().copied().fold(0.0, f64::max),
        } as u32;
        let steps = |horizon| {
            self.stages.iter().zip(&largest).map(|(stage, matchup)| stage.steps(matchup, horizon)).sum::<f64>()
        };
        self.meter.take_on(steps(first))?;
        let chances = settle(first, steps, PATIENCE, self.meter, |horizon| {
            let answer = self.attempt(horizon)?;
            let gap = answer[0].iter().map(|(_, chance)| chance.error_bound()).sum::<f64>() / answer[0].len() as f64;
            Ok(Attempt { answer, gap: if effort == Effort::Show { gap } else { 0.0 }, overrun: 1.0 })
        })?;
        let perfect =
            self.stages.iter().flat_map(|stage| stage.pairs()).find(|(_, rival)| rival.player == Player::Perfect);
        let about_the_limit = |(family, rival): (&Family, &Rival)| {
            let fighters = PerSide { you: family.eldest.clone(), foe: rival.family.eldest.clone() };
            limit_notices(&self.terms.rules, &fighters, Player::Perfect, self.terms.limit)
        };
        Ok((chances, perfect.into_iter().flat_map(about_the_limit).collect()))
    }

    fn attempt(&self, horizon: u32) -> Result<Entrants> {
        let (mut entering, mut answer) = (None::<Worth>, Entrants::new());
        for stage in self.stages.iter().rev() {
            let recovered = entering.map(|next| stage.rest.worths(&next, self.terms.tactic));
            let families: Vec<_> = stage.families.iter().enumerate().collect();
            // A few families are still spread over the cores.
            let groups: Vec<_> =
                families.chunks((families.len() * stage.rivals.len() / 16).clamp(1, OPPONENTS)).collect();
            let by_family = map_all(&groups, |group| {
                let victory = |index: usize, family| {
                    recovered.as_ref().map(|next| self.victory(family, &stage.wins[index], next))
                };
                let group: Vec<_> = group.iter().map(|&(index, family)| (family, victory(index, family))).collect();
                self.against_all(stage, &group, horizon)
            })?;
            let mut all = Worth::new(stage.turns(horizon), stage.entrants.len(), [0.0; 2]);
            for (played, row) in all.rows_mut() {
                for (family, worth) in stage.families.iter().zip(by_family.iter().flatten()) {
                    family.members.iter().zip(worth.row(played)).for_each(|(&member, &worth)| row[member] = worth);
                }
            }
            let chances = all.row(0).iter().map(|&[low, high]| Chance { low, high });
            answer.insert(0, stage.entrants.iter().cloned().zip(chances).collect());
            entering = Some(all);
        }
        Ok(answer)
    }

    fn victory(&self, family: &Family, wins: &[Win], recovered: &Worth) -> Victory {
        let lives = family.eldest.full[self.terms.rules.outline().life] as usize;
        // All wins that can be reached are known, unless the search for them had to stop at some turn.
        let unreached = if self.terms.rules.outline().reads_turn { UNKNOWN } else { [0.0; 2] };
        let mut known = FxHashMap::default();
        for win in wins {
            let worth = known
                .entry(win.gauges.clone())
                .or_insert_with(|| Worth::new(recovered.turns.clone(), lives, unreached));
            worth.rows_mut().for_each(|(played, row)| {
                row[win.life as usize - 1] = rest::mean(&win.recovered, recovered.row(played))
            });
        }
        Victory { known, unknown: Worth::new(None, lives, unreached) }
    }

    /// What entering the bout is worth to each member of each family, as the mean over its foes.
    fn against_all(&self, stage: &Stage, group: &[(&Family, Option<Victory>)], horizon: u32) -> Result<Vec<Worth>> {
        let nothing = |(family, _): &(&Family, _)| Worth::new(stage.turns(horizon), family.members.len(), [0.0; 2]);
        let mut sums: Vec<_> = group.iter().map(nothing).collect();
        for batch in stage.rivals.chunks(BATCH) {
            let by_rival = map_all(batch, |rival| {
                let mut repertoire = (group.len() > 1).then(Repertoire::default);
                let part = |(family, victory): &(&Family, Option<Victory>)| {
                    self.against(stage, family, rival, victory.as_ref(), &mut repertoire, horizon)
                };
                group.iter().map(part).collect::<Result<Vec<_>>>()
            })?;
            for parts in by_rival {
                for (sum, part) in sums.iter_mut().zip(parts) {
                    for (played, row) in sum.rows_mut() {
                        row.iter_mut().zip(part.row(played)).for_each(|(sum, &part)| *sum = add_lanes(*sum, 1.0, part));
                    }
                }
            }
        }
        Ok(sums)
    }

    /// The part of that worth which comes from one family of foes.
    fn against(
        &self,
        stage: &Stage,
        family: &Family,
        rival: &Rival,
        victory: Option<&Victory>,
        repertoire: &mut Option<Repertoire>,
        horizon: u32,
    ) -> Result<Worth> {
        let (matchup, mut board, openings, probes) = self.opened(stage, family, rival)?;
        let stakes = Stakes { side: Side::You, measure: Measure::Win, escape_worth: 0.0, victory };
        let mut worth = Worth::new(stage.turns(horizon), family.members.len(), [0.0; 2]);
        let credit = |row: &mut [[f64; 2]], opening: &Opening, bounds| {
            let sum = &mut row[opening.members.you];
            *sum = add_lanes(*sum, opening.chance * rival.members[opening.members.foe].1, bounds);
        };
        if matchup.method() == Method::Ordered && !stage.is_clocked {
            let ordered = Ordered::solve(&mut board, stakes, Detail::Bounds, &probes, self.meter)?;
            for opening in &openings {
                let found = ordered.finding(&board, opening.place);
                credit(worth.row_mut(0), opening, [found.low, found.high]);
            }
            return Ok(worth);
        }
        let (sweeps, meets_limit) = (stage.sweeps(&matchup, horizon), meets_limit(&matchup, horizon));
        let turns = sweeps.first().map_or(0, |(span, _)| span.len() as u32);
        let is_perfect = rival.player == Player::Perfect && turns > 0;
        let perfect =
            is_perfect.then(|| Equilibrium::solve(&mut board, turns, &probes, true, self.meter)).transpose()?;
        board.repertoire = repertoire.take();
        matchup.on_course(
            &mut board,
            &probes,
            turns,
            perfect.as_ref().map(|(mixes, _)| mixes),
            stakes,
            self.meter,
            |course| {
                let cells: Vec<_> = openings.iter().map(|opening| course.grid.cell(opening.place)).collect();
                for (span, entered) in sweeps {
                    let mut sweep = Sweep::<2>::new(course, meets_limit);
                    for played_in_all in span.clone().rev() {
                        let (played, turns_left) = (played_in_all - span.start, span.end - played_in_all);
                        let turn = matchup.setting.first_turn.saturating_add(played_in_all);
                        sweep.step_back(Clock { turn, played, played_in_all, turns_left }, self.meter)?;
                        if entered.contains(&played_in_all) {
                            let row = worth.row_mut(played_in_all);
                            openings
                                .iter()
                                .zip(&cells)
                                .for_each(|(opening, &cell)| credit(row, opening, sweep.solved.bounds(cell)));
                        }
                    }
                }
                Ok(())
            },
        )?;
        *repertoire = board.repertoire;
        Ok(worth)
    }
}
