//! The pass backward: each bout is solved with a win worth the chance of winning the rest.

use rustc_hash::FxHashMap;

use super::stage::{Rival, Stage, Win, meets_limit};
use super::{Career, interlude};
use crate::Result;
use crate::duel::Player;
use crate::odds::Measure;
use crate::odds::cores::map_all;
use crate::odds::exact::equilibrium::Equilibrium;
use crate::odds::exact::horizon::{Attempt, Effort, PATIENCE, settle};
use crate::odds::exact::induction::{Clock, HabitCache, OPPONENTS, Sweep};
use crate::odds::exact::lanes::add_lanes;
use crate::odds::exact::value::{Detail, Objective};
use crate::odds::exact::victory::{UNKNOWN, Victory, Worths};
use crate::odds::model::opening::Opening;
use crate::odds::model::sharing::Group;

/// Where the turn number carries over, one horizon covers the whole career. Its bouts are seldom all long, so each
/// after the first adds only this share of the horizon that it would need alone.
const FURTHER_BOUT: f64 = 0.3;

/// Foes are solved this many at a time, so that their answers never take much memory.
const BATCH: usize = 16;

/// What entering each bout is worth.
pub(super) struct Settled {
    pub(super) horizon: u32,
    pub(super) planned: Vec<Worths>,
    /// There if you slip from that plan.
    with_slips: Option<Vec<Worths>>,
}

impl Settled {
    pub(super) fn played(&self) -> &[Worths] {
        self.with_slips.as_ref().unwrap_or(&self.planned)
    }
}

/// What a win is worth to one group.
struct Stakes<'a> {
    group: &'a Group,
    /// What a win is planned to be worth, and what it is with slips. Both are `None` in the last bout, where it is 1.
    victory: Option<Victory>,
    with_slips: Option<Victory>,
    /// Whether slips are left out, to find what best play plans on.
    is_planning: bool,
}

impl Career<'_> {
    pub(super) fn settle(&self, effort: Effort) -> Result<Settled> {
        let largest = |stage: &Stage| {
            let matchups = stage.pairs().map(|(group, rival)| self.matchup(stage, group, rival));
            matchups.max_by(|a, b| a.positions().total_cmp(&b.positions()))
        };
        let largest: Vec<_> = self.stages.iter().filter_map(largest).collect();
        let alone: Vec<_> = largest.iter().map(|matchup| f64::from(matchup.turns(matchup.first_horizon()))).collect();
        let first = match self.stages[0].is_clocked {
            true => alone[0] + FURTHER_BOUT * alone[1..].iter().sum::<f64>(),
            false => alone.iter().copied().fold(0.0, f64::max),
        } as u32;
        let work = |horizon| {
            self.stages.iter().zip(&largest).map(|(stage, matchup)| stage.work(matchup, horizon)).sum::<f64>()
        };
        self.meter.take_on(work(first))?;
        settle(first, work, PATIENCE, self.meter, |horizon| {
            let planned = self.attempt(horizon, None)?;
            let slips_from_it = self.terms.slips > 0.0 && self.terms.tactic.habit().is_none();
            let with_slips = slips_from_it.then(|| self.attempt(horizon, Some(&planned))).transpose()?;
            let answer = Settled { horizon, planned, with_slips };
            let first = answer.played()[0].row(0);
            let gap = first.iter().map(|[low, high]| high - low).sum::<f64>() / first.len() as f64;
            Ok(Attempt { answer, gap: if effort == Effort::Show { gap } else { 0.0 }, overrun: 1.0 })
        })
    }

    /// What entering each bout is worth: as it is planned or, given what is `planned`, with slips from that.
    fn attempt(&self, horizon: u32, planned: Option<&[Worths]>) -> Result<Vec<Worths>> {
        let (tactic, mut answer) = (self.terms.tactic, Vec::<Worths>::new());
        for (place, stage) in self.stages.iter().enumerate().rev() {
            let next = answer.last().map(|next| (planned.map_or(next, |planned| &planned[place + 1]), next));
            let recovered = next.map(|(planned, _)| stage.interludes.worths(planned, planned, tactic));
            let with_slips = next
                .filter(|_| planned.is_some())
                .map(|(planned, next)| stage.interludes.worths(planned, next, tactic));
            let groups: Vec<_> = stage.groups.iter().zip(0..).collect();
            // A batch shares one cache of each foe's habit. Batches are kept small enough to give every core some.
            let batches = groups.chunks((groups.len() * stage.rivals.len() / 16).clamp(1, OPPONENTS));
            let by_group = map_all(batches, |batch| {
                let stakes = |&(group, index): &(_, usize)| {
                    let [victory, with_slips] = [&recovered, &with_slips]
                        .map(|next| next.as_ref().map(|next| self.victory(group, &stage.wins[index], next)));
                    Stakes { group, victory, with_slips, is_planning: planned.is_none() && tactic.habit().is_none() }
                };
                self.against_all(stage, &batch.iter().map(stakes).collect::<Vec<_>>(), horizon)
            })?;
            let mut all = Worths::new(stage.turns(horizon), stage.entrants.len(), [0.0; 2]);
            for (played, row) in all.rows_mut() {
                for (group, worth) in stage.groups.iter().zip(by_group.iter().flatten()) {
                    group.members.iter().zip(worth.row(played)).for_each(|(&member, &worth)| row[member] = worth);
                }
            }
            answer.push(all);
        }
        answer.reverse();
        Ok(answer)
    }

    pub(super) fn victory(&self, group: &Group, wins: &[Win], recovered: &Worths) -> Victory {
        let lives = group.greatest.full[self.terms.rules.outline().life] as usize;
        // All wins that can be reached are known, unless the search for them had to stop at some turn.
        let unreached = if self.terms.rules.outline().cycle_of_the_rules().is_none() { UNKNOWN } else { [0.0; 2] };
        let mut known = FxHashMap::default();
        for win in wins {
            let worth = known
                .entry(win.gauges.clone())
                .or_insert_with(|| Worths::new(recovered.turns.clone(), lives, unreached));
            worth.rows_mut().for_each(|(played, row)| {
                row[win.life as usize - 1] = interlude::mean(&win.recovered, recovered.row(played))
            });
        }
        Victory { known, unknown: Worths::new(None, lives, unreached) }
    }

    /// What entering the bout is worth to each member of each group, as the mean over its foes.
    fn against_all(&self, stage: &Stage, yours: &[Stakes<'_>], horizon: u32) -> Result<Vec<Worths>> {
        let nothing = |stakes: &Stakes<'_>| Worths::new(stage.turns(horizon), stakes.group.members.len(), [0.0; 2]);
        let mut sums: Vec<_> = yours.iter().map(nothing).collect();
        for batch in stage.rivals.chunks(BATCH) {
            let by_rival = map_all(batch, |rival| {
                let mut habit_cache = (yours.len() > 1).then(HabitCache::default);
                let part = |stakes| match stakes {
                    &Stakes { is_planning: false, .. } if self.terms.tactic.habit().is_none() => {
                        self.against::<3>(stage, stakes, rival, habit_cache.as_mut(), horizon)
                    }
                    _ => self.against::<2>(stage, stakes, rival, habit_cache.as_mut(), horizon),
                };
                yours.iter().map(part).collect::<Result<Vec<_>>>()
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

    /// The part of that worth which comes from one group of foes. A sweep has `N` lanes.
    fn against<const N: usize>(
        &self,
        stage: &Stage,
        Stakes { group, victory, with_slips, is_planning }: &Stakes<'_>,
        rival: &Rival,
        mut habit_cache: Option<&mut HabitCache>,
        horizon: u32,
    ) -> Result<Worths> {
        let (mut matchup, mut model, openings, queries) = self.opened(stage, group, rival)?;
        if *is_planning {
            (matchup.setting.slips, model.setting.slips) = (0.0, 0.0);
        }
        let (victory, with_slips) = (victory.as_ref(), with_slips.as_ref());
        let objective = Objective { victory, with_slips, ..Objective::new(Measure::Win, 0.0) };
        let mut worth = Worths::new(stage.turns(horizon), group.members.len(), [0.0; 2]);
        let credit = |row: &mut [[f64; 2]], opening: &Opening, bounds| {
            let sum = &mut row[opening.members.you];
            *sum = add_lanes(*sum, opening.chance * rival.members[opening.members.foe].1, bounds);
        };
        if matchup.is_steady() && !stage.is_clocked {
            let play = matchup.steady_play(&mut model, &queries, objective, Detail::Bounds, self.meter)?;
            for opening in &openings {
                let number = play.components.graph.number(opening.state);
                credit(worth.row_mut(0), opening, play.solution().bounds(number as usize));
            }
            return Ok(worth);
        }
        let (sweeps, meets_limit) = (stage.sweeps(&matchup, horizon), meets_limit(&matchup, horizon));
        let turns = sweeps.first().map_or(0, |(span, _)| span.len() as u32);
        let solve_perfect = || Equilibrium::solve(&mut model, matchup.end(turns), &queries, true, self.meter);
        let perfect = (rival.player == Player::Perfect && turns > 0).then(solve_perfect).transpose()?;
        let perfect = perfect.as_ref().map(|(equilibrium, _)| equilibrium);
        matchup.induct(
            &mut model,
            &queries,
            turns,
            perfect,
            (objective, Detail::Bounds),
            self.meter,
            |induction, layout| {
                let cells: Vec<_> = openings.iter().map(|opening| layout.cell(opening.state)).collect();
                for (span, entered) in sweeps {
                    let clock = |played_in_all| Clock { played: played_in_all - span.start, played_in_all };
                    let mut sweep = Sweep::<N>::new(induction, clock(span.end), meets_limit, self.meter)?;
                    for played_in_all in span.clone().rev() {
                        sweep.step_back(clock(played_in_all), habit_cache.as_deref_mut(), self.meter)?;
                        for (opening, &cell) in
                            openings.iter().zip(&cells).take_while(|_| entered.contains(&played_in_all))
                        {
                            credit(worth.row_mut(played_in_all), opening, sweep.bounds(cell));
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(worth)
    }
}
