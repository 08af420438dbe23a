//! The chance of winning several bouts in a row, from the last bout backward.
//!
//! Winning a bout is worth the chance of winning the rest, which depends on the constitution that is left
//! and, if a later foe's habit reads it, on the turn number.

use std::collections::BTreeSet;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::board::Board;
use super::equilibrium::Equilibrium;
use super::horizon::{PATIENCE, first_guess, settle};
use super::matchup::{Matchup, Probe};
use super::odds::{bound_notice, chance};
use super::question::{Opening, Question, limit_notices};
use super::sweep::{Clock, Foe, Sweep};
use super::tactic::Tactic;
use super::tally::{Bounds, Tally};
use super::work::{self, Meter, map_all};
use crate::gladiators::{Fighter, Opponent, Outcome, Rolls, Rules, Training};
use crate::{Error, PerSide, Result};

const MOST_BOUTS: u32 = 1000;

/// Bouts are seldom all long, so each further one needs only this share of the horizon that it would alone.
const FURTHER_BOUT: f64 = 0.3;

/// The chance of winning every bout of a career.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CareerOdds {
    pub win: f64,
    /// The true chance is within this of `win`.
    pub error_bound: f64,
    pub bouts: u32,
    /// The plan that the figure assumes, where the rules allow training.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
    pub notices: Vec<String>,
}

pub(super) struct Career {
    rules: Rules,
    opening: Opening,
    tactic: Tactic,
    plan: Training,
    stages: Vec<Stage>,
}

/// One bout of the career.
struct Stage {
    foe: Rolls,
    opponent: Opponent,
    limit: Option<u32>,
    range: u32,
    /// Each strength and dexterity that you can arrive with, in order, at the most constitution that you can.
    builds: Vec<Fighter>,
    /// The turns that can have been played before it.
    starts: Range<u32>,
    /// Whether the turn number matters, here or later.
    clocked: bool,
}

/// The floor and ceiling of a chance, by the turns played and then by your constitution.
struct Worth {
    /// The turns that have a row. Without them, one row serves for every turn.
    turns: Option<Range<u32>>,
    width: usize,
    /// The rows, and then one for all other turns, of which nothing is known.
    cells: Vec<[f64; 2]>,
}

impl Worth {
    fn new(turns: Option<Range<u32>>, constitution: u32, value: [f64; 2]) -> Self {
        let (width, rows) = (constitution as usize, turns.as_ref().map_or(1, Range::len));
        let mut cells = vec![value; rows * width];
        cells.resize((rows + 1) * width, Bounds::last(None));
        Self { turns, width, cells }
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = (u32, &mut [[f64; 2]])> {
        self.turns.clone().unwrap_or(0..1).zip(self.cells.chunks_exact_mut(self.width))
    }

    fn start_of(&self, played: u32) -> usize {
        self.width
            * self
                .turns
                .as_ref()
                .map_or(0, |turns| if turns.contains(&played) { (played - turns.start) as usize } else { turns.len() })
    }

    fn row(&self, played: u32) -> &[[f64; 2]] {
        &self.cells[self.start_of(played)..][..self.width]
    }

    fn row_mut(&mut self, played: u32) -> &mut [[f64; 2]] {
        let start = self.start_of(played);
        &mut self.cells[start..][..self.width]
    }
}

fn add(sums: &mut [[f64; 2]], terms: impl IntoIterator<Item = [f64; 2]>, weight: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = [0, 1].map(|lane| sum[lane] + weight * term[lane]));
}

impl Career {
    pub(super) fn new(question: &Question, bouts: u32) -> Result<Self> {
        if !(1..=MOST_BOUTS).contains(&bouts) {
            return Err(Error::invalid(format!("the number of bouts must be from 1 to {MOST_BOUTS}, not {bouts}")));
        }
        let opening = question.opening()?;
        let rules = if question.training.is_some() { question.rules.with_training()? } else { question.rules.clone() };
        work::check_builds(opening.you.build_count(), 0.0)?;
        let (mut builds, mut starts): (Vec<_>, _) = (opening.you.builds().collect(), 0..1_u32);
        let mut career = Self {
            rules,
            opening,
            tactic: question.tactic,
            plan: question.training.unwrap_or_default(),
            stages: Vec::new(),
        };
        let mut sweeps = 0.0;
        for wins in 0..bouts as usize {
            let contender = question.lineup().after(wins).ok_or_else(|| {
                Error::invalid(format!(
                    "the ladder of these rules has {wins} foes, so a career cannot have {bouts} bouts"
                ))
            })?;
            let (foe, opponent) = (contender.rolls, contender.opponent(&career.rules)?);
            let limit = opponent.turn_limit(career.opening.limit);
            let greatest = PerSide { you: builds[0], foe: foe.greatest() };
            Matchup { limit, ..Matchup::new(&career.rules, greatest, opponent.clone(), career.tactic) }.steps()?;
            sweeps +=
                builds.len() as f64 * (foe.build_count() + f64::from(career.rules.recovery().points.faces()) / 100.0);
            work::check_builds(sweeps, 0.0)?;
            let hardest = builds.iter().map(|build| career.rules.greatest_wound(build)).fold(1, u32::max);
            let next_starts = starts.start + foe.constitution.least.div_ceil(hardest)
                ..starts.end.saturating_add(limit.unwrap_or(u32::MAX));
            let next_builds = career.recovered(&builds);
            let range = if wins == 0 { career.opening.range } else { career.rules.starting_range() };
            career.stages.push(Stage { foe, opponent, limit, range, builds, starts, clocked: false });
            (builds, starts) = (next_builds, next_starts);
        }
        let mut clocked = false;
        for stage in career.stages.iter_mut().rev() {
            clocked |= matches!(&stage.opponent, Opponent::Habit(habit) if habit.changes_with_the_turn());
            stage.clocked = clocked;
        }
        Ok(career)
    }

    /// The builds that a win can turn `builds` into.
    fn recovered(&self, builds: &[Fighter]) -> Vec<Fighter> {
        let (mut found, mut constitution) = (BTreeSet::new(), 1);
        for (&build, points) in
            builds.iter().flat_map(|build| self.rules.recovery().points.values().map(move |points| (build, points)))
        {
            let rested = self.rules.recover_by_plan(build, points, self.plan);
            constitution = rested.constitution.max(constitution);
            found.insert(rested.with_constitution(0));
        }
        found.into_iter().map(|build| build.with_constitution(constitution)).collect()
    }

    pub(super) fn solve(&self, meter: &Meter<'_>) -> Result<CareerOdds> {
        let alone = |stage: &Stage| {
            let guess = first_guess(&self.rules, stage.greatest(), self.tactic);
            f64::from(stage.limit.map_or(guess, |limit| limit.min(guess)))
        };
        let first = (alone(&self.stages[0]) + FURTHER_BOUT * self.stages[1..].iter().map(alone).sum::<f64>()) as u32;
        let steps = |horizon| self.stages.iter().map(|stage| stage.steps(&self.rules, horizon)).sum::<f64>();
        meter.take_on(steps(first))?;
        let [floor, ceiling] = settle(first, steps, PATIENCE, meter, |horizon| {
            let bounds = self.attempt(horizon, meter);
            (bounds, bounds[1] - bounds[0])
        });
        let perfect = self.stages.iter().find(|stage| stage.opponent == Opponent::Perfect);
        let mut notices = perfect.map_or(Vec::new(), |stage| {
            limit_notices(&self.rules, stage.greatest(), &stage.opponent, self.opening.limit)
        });
        notices.extend(bound_notice(ceiling - floor));
        let training = self.rules.recovery().training.then_some(self.plan);
        Ok(CareerOdds {
            win: chance(floor),
            error_bound: chance(ceiling - floor),
            bouts: self.stages.len() as u32,
            training,
            notices,
        })
    }

    fn attempt(&self, horizon: u32, meter: &Meter<'_>) -> [f64; 2] {
        let mut next: Option<(&Stage, Vec<Worth>)> = None;
        for stage in self.stages.iter().rev() {
            let foes: Vec<_> = stage.foe.builds().collect();
            let entries = map_all(&stage.builds, |&you| {
                let victory = match &next {
                    Some((stage, entries)) => self.victory(you, stage, entries),
                    None => Worth::new(None, you.constitution, Bounds::last(Some(Outcome::Win))),
                };
                let mut entry = Worth::new(stage.turns(horizon), you.constitution, [0.0; 2]);
                // A few foes at a time, so that their answers never take much memory.
                for batch in foes.chunks(32) {
                    for against in
                        map_all(batch, |&foe| self.bout(stage, PerSide { you, foe }, &victory, horizon, meter))
                    {
                        entry.rows_mut().for_each(|(played, row)| {
                            add(row, against.row(played).iter().copied(), 1.0 / foes.len() as f64)
                        });
                    }
                }
                entry
            });
            next = Some((stage, entries));
        }
        let (rolled, mut bounds) = (self.opening.you.constitution, [[0.0; 2]]);
        let weight = 1.0 / (self.opening.you.build_count() * f64::from(rolled.faces()));
        for entry in next.iter().flat_map(|(_, entries)| entries) {
            rolled
                .values()
                .for_each(|constitution| add(&mut bounds, [entry.row(0)[constitution as usize - 1]], weight));
        }
        bounds[0]
    }

    /// What a win is worth to `you`, as the mean over the recovery roll of entering the next bout.
    fn victory(&self, you: Fighter, next: &Stage, entries: &[Worth]) -> Worth {
        let recovery = self.rules.recovery().points;
        let mut victory = Worth::new(entries[0].turns.clone(), you.constitution, [0.0; 2]);
        for points in recovery.values() {
            let rest =
                |constitution| self.rules.recover_by_plan(you.with_constitution(constitution), points, self.plan);
            let build = rest(1).with_constitution(next.builds[0].constitution);
            let entry = &entries[next.builds.partition_point(|other| *other < build)];
            let rested: Vec<usize> = (1..=you.constitution).map(|left| rest(left).constitution as usize - 1).collect();
            for (played, row) in victory.rows_mut() {
                let entered = entry.row(played);
                add(row, rested.iter().map(|&index| entered[index]), 1.0 / f64::from(recovery.faces()));
            }
        }
        victory
    }

    /// What entering the bout is worth, as the mean over the foe's constitution.
    fn bout(
        &self,
        stage: &Stage,
        fighters: PerSide<Fighter>,
        victory: &Worth,
        horizon: u32,
        meter: &Meter<'_>,
    ) -> Worth {
        let (board, rolled) = (Board::new(&self.rules, fighters), stage.foe.constitution);
        let equilibrium;
        let foe = match &stage.opponent {
            Opponent::Habit(habit) => Foe::Habit(habit),
            Opponent::Perfect => {
                let openings = |yours| rolled.values().map(move |his| Probe::opening(stage.range, yours, his));
                let probes: Vec<_> = (1..=fighters.you.constitution).flat_map(openings).collect();
                equilibrium = Equilibrium::solve(&board, stage.turns_left(horizon), &probes, meter).0;
                Foe::Perfect(&equilibrium)
            }
        };
        let mut entry = Worth::new(stage.turns(horizon), fighters.you.constitution, [0.0; 2]);
        for (span, entered) in stage.sweeps(horizon) {
            let mut sweep = Sweep::<Bounds, 2>::new(&board, foe, self.tactic, stage.meets_limit(horizon));
            for played in span.clone().rev() {
                board.set_wins(&mut sweep.solved, victory.row(played + 1));
                sweep.step_back(Clock { turn: self.opening.turn + played, turns_left: span.end - played });
                meter.advance(Board::positions(&self.rules, fighters));
                for his in rolled.values().filter(|_| entered.contains(&played)) {
                    let row = &sweep.solved[board.row(stage.range, his)..];
                    add(entry.row_mut(played), row.iter().copied(), 1.0 / f64::from(rolled.faces()));
                }
            }
        }
        entry
    }
}

impl Stage {
    fn greatest(&self) -> PerSide<Fighter> {
        PerSide { you: self.builds[0], foe: self.foe.greatest() }
    }

    fn turns(&self, horizon: u32) -> Option<Range<u32>> {
        self.clocked.then(|| self.starts.start..self.starts.end.min(horizon))
    }

    fn meets_limit(&self, horizon: u32) -> bool {
        self.opponent == Opponent::Perfect || self.limit.is_some_and(|limit| limit <= horizon)
    }

    fn turns_left(&self, horizon: u32) -> u32 {
        self.limit.filter(|_| self.meets_limit(horizon)).unwrap_or(horizon)
    }

    /// The turns that each sweep covers, and the starting turns that it answers for.
    /// One sweep serves every starting turn, unless the bout's own limit moves with its start.
    fn sweeps(&self, horizon: u32) -> Vec<(Range<u32>, Range<u32>)> {
        let own = |start| (start..start + self.turns_left(horizon), start..start + 1);
        match self.turns(horizon) {
            None => vec![own(0)],
            Some(starts) if self.meets_limit(horizon) => starts.map(own).collect(),
            Some(starts) => vec![(starts.start..horizon, starts)],
        }
    }

    fn steps(&self, rules: &Rules, horizon: u32) -> f64 {
        let swept: f64 = self.sweeps(horizon).iter().map(|(span, _)| span.len() as f64).sum();
        let solved = if self.opponent == Opponent::Perfect { f64::from(self.turns_left(horizon)) } else { 0.0 };
        let bouts = self.builds.len() as f64 * self.foe.build_count();
        bouts * Board::positions(rules, self.greatest()) * (swept + solved * work::PERFECT_STEP_COST)
    }
}
