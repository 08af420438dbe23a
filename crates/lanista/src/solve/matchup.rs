//! One bout between fighters of fixed strength and dexterity, for any constitutions up to theirs.

use super::TOLERANCE;
use super::board::{Board, Position, expect, table};
use super::equilibrium::Equilibrium;
use super::horizon::{LEAST_PATIENCE, PATIENCE, first_guess, settle};
use super::matrix::most;
use super::odds::{Analysis, Measure, Odds, chance, score};
use super::sweep::{Clock, Foe, Sweep};
use super::tactic::Tactic;
use super::tally::{BOTH_DIE, Bounds, CEILING, DRAW, FLOOR, Full, LENGTH, LOSS, Tally};
use super::work::{self, Meter};
use crate::gladiators::{Bout, Fighter, Manoeuvre, Opponent, Rules};
use crate::{PerSide, Result};

/// A position to report on, `played` turns after the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(super) position: Position,
    pub(super) played: u32,
}

impl Probe {
    pub(crate) fn opening(range: u32, you: u32, foe: u32) -> Self {
        Self { position: Position { range, constitution: PerSide { you, foe } }, played: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Matchup {
    pub(super) rules: Rules,
    pub(super) fighters: PerSide<Fighter>,
    pub(super) opponent: Opponent,
    pub(super) tactic: Tactic,
    pub(super) turn: u32,
    /// Always there against perfect play.
    pub(super) limit: Option<u32>,
    /// The steps to spend on a bound that closes slowly.
    pub(super) patience: f64,
}

impl Matchup {
    /// A bout from its start.
    pub(crate) fn new(rules: &Rules, fighters: PerSide<Fighter>, opponent: Opponent, tactic: Tactic) -> Self {
        let limit = opponent.turn_limit(rules.turn_limit());
        Self { rules: rules.clone(), fighters, opponent, tactic, turn: 1, limit, patience: LEAST_PATIENCE }
    }

    /// Gives this bout, as one of `count`, its share of the work worth spending on bounds that close slowly.
    pub(crate) fn one_of(self, count: f64) -> Self {
        Self { patience: (PATIENCE / count).max(LEAST_PATIENCE), ..self }
    }

    /// A bout from where it stands.
    pub(super) fn of(bout: &Bout, opponent: &Opponent) -> Self {
        let fighters = PerSide::from_fn(|side| bout.fighter(side));
        let opening = Self::new(bout.rules(), fighters, opponent.clone(), Tactic::Best);
        Self { turn: bout.turn(), limit: opponent.turn_limit(bout.turns_left()), ..opening }
    }

    pub(super) fn positions(&self) -> f64 {
        Board::positions(&self.rules, self.fighters)
    }

    fn turns(&self, horizon: u32) -> u32 {
        self.limit.map_or(horizon, |limit| limit.min(horizon))
    }

    /// The work of a first attempt, unless that is too much for one bout.
    pub(crate) fn steps(&self) -> Result<f64> {
        self.fighters.you.check_alive().and(self.fighters.foe.check_alive())?;
        work::check_positions(Board::all_positions(&self.rules, self.fighters))?;
        if let (Opponent::Perfect, Some(limit)) = (&self.opponent, self.limit) {
            let steps = self.positions() * f64::from(limit);
            work::check_steps(steps, work::MOST_PERFECT_STEPS)?;
            return Ok(steps * work::PERFECT_STEP_COST);
        }
        Ok(self.positions() * f64::from(self.turns(first_guess(&self.rules, self.fighters, self.tactic))))
    }

    /// The floor and the ceiling of the chance of winning, at each probe.
    pub(crate) fn wins(&self, probes: &[Probe], meter: &Meter<'_>) -> Vec<[f64; 2]> {
        let Opponent::Habit(habit) = &self.opponent else {
            let bounds = |analysis: Analysis| [analysis.odds.win, analysis.odds.win + analysis.odds.error_bound];
            return self.analyse(probes, meter).into_iter().map(bounds).collect();
        };
        let board = Board::new(&self.rules, self.fighters);
        self.settle(probes, meter, |turns| {
            let sweep = self.sweep::<Bounds, 2>(&board, Foe::Habit(habit), turns, meter, |_, _, _| ());
            let bounds: Vec<_> =
                probes.iter().map(|probe| sweep.solved[board.cell(probe.position)].map(chance)).collect();
            let gap = most(bounds.iter().map(|bounds| bounds[CEILING] - bounds[FLOOR]));
            (bounds, gap)
        })
    }

    pub(crate) fn analyse(&self, probes: &[Probe], meter: &Meter<'_>) -> Vec<Analysis> {
        let board = Board::new(&self.rules, self.fighters);
        if let Opponent::Habit(habit) = &self.opponent {
            return self.settle(probes, meter, |turns| {
                let analyses = self.analyse_against(&board, Foe::Habit(habit), turns, probes, meter);
                let gap = most(analyses.iter().map(|analysis| analysis.odds.error_bound));
                (analyses, gap)
            });
        }
        let limit = self.perfect_limit();
        let (equilibrium, proved) = Equilibrium::solve(&board, limit, probes, meter);
        if self.tactic == Tactic::Best {
            return proved;
        }
        let mut analyses = self.analyse_against(&board, Foe::Perfect(&equilibrium), limit, probes, meter);
        analyses
            .iter_mut()
            .zip(proved)
            .for_each(|(analysis, proof)| analysis.odds.error_bound = proof.odds.error_bound);
        analyses
    }

    /// Perfect play in the game where you have only the `allowed` manoeuvres, and the foe knows it.
    pub(crate) fn restricted(&self, allowed: &[Manoeuvre], meter: &Meter<'_>) -> Odds {
        let board = Board::new(&self.rules, self.fighters).restricted(allowed);
        let PerSide { you, foe } = self.fighters;
        let opening = Probe::opening(self.rules.starting_range(), you.constitution, foe.constitution);
        Equilibrium::solve(&board, self.perfect_limit(), &[opening], meter).1.swap_remove(0).odds
    }

    pub(super) fn perfect_limit(&self) -> u32 {
        self.limit.unwrap_or(Opponent::PERFECT_TURN_LIMIT)
    }

    fn settle<T>(&self, probes: &[Probe], meter: &Meter<'_>, mut attempt: impl FnMut(u32) -> (T, f64)) -> T {
        let played = probes.iter().map(|probe| probe.played).max().unwrap_or(0);
        let turns = |horizon: u32| self.turns(played + horizon);
        let steps = |horizon| self.positions() * f64::from(turns(horizon));
        let first = first_guess(&self.rules, self.fighters, self.tactic);
        settle(first, steps, self.patience, meter, |horizon| attempt(turns(horizon)))
    }

    /// Sweeps back over `turns`. `look` sees the layer after each turn, before that turn is worked out.
    fn sweep<'a, T: Tally<N>, const N: usize>(
        &self,
        board: &'a Board,
        foe: Foe<'a>,
        turns: u32,
        meter: &Meter<'_>,
        mut look: impl FnMut(&Sweep<'a, T, N>, u32, Clock),
    ) -> Sweep<'a, T, N> {
        let mut sweep = Sweep::new(board, foe, self.tactic, self.limit == Some(turns));
        for played in (0..turns).rev() {
            let clock = Clock { turn: self.turn.saturating_add(played), turns_left: turns - played };
            look(&sweep, played, clock);
            sweep.step_back(clock);
            meter.advance(self.positions());
        }
        sweep
    }

    fn analyse_against(
        &self,
        board: &Board,
        foe: Foe<'_>,
        turns: u32,
        probes: &[Probe],
        meter: &Meter<'_>,
    ) -> Vec<Analysis> {
        let measure = if matches!(foe, Foe::Perfect(_)) { Measure::Score } else { Measure::Win };
        let mut analyses = vec![None; probes.len()];
        self.sweep::<Full, 6>(board, foe, turns, meter, |sweep, played, clock| {
            for (probe, analysis) in probes.iter().zip(&mut analyses).filter(|(probe, _)| probe.played == played) {
                *analysis = Some(read(board, sweep, probe.position, clock, measure));
            }
        });
        analyses.into_iter().flatten().collect()
    }
}

/// Analyses a position from the layer that follows it.
fn read(board: &Board, sweep: &Sweep<'_, Full, 6>, position: Position, clock: Clock, measure: Measure) -> Analysis {
    let (jumps, cell, foe_mix) = (board.jumps(position.range), board.cell(position), sweep.foe_mix(position, clock));
    let worths: Vec<_> =
        sweep.options.iter().map(|you| expect(jumps, &sweep.solved, cell, PerSide { you, foe: &foe_mix })).collect();
    let (chosen, _) = Full::pick(worths.iter().copied());
    let [lanes] = Full::choose(worths.iter().map(|&worth| [worth]));
    let open = 1.0 - lanes[FLOOR] - lanes[LOSS] - lanes[BOTH_DIE] - lanes[DRAW];
    let outcomes = [lanes[FLOOR], lanes[LOSS], lanes[BOTH_DIE], lanes[DRAW] + open];
    let gap = lanes[CEILING] - lanes[FLOOR];
    // While the gap is open, play may be ending the bout only because the horizon is near.
    let length = (open <= TOLERANCE && (gap <= TOLERANCE || measure == Measure::Score)).then_some(lanes[LENGTH]);
    let figure = |next: usize| match (measure, &sweep.solved[next]) {
        (Measure::Win, lanes) => lanes[FLOOR],
        (Measure::Score, lanes) => score(lanes[FLOOR], lanes[BOTH_DIE], lanes[DRAW]),
    };
    let odds = Odds::new(measure, outcomes, length, gap);
    Analysis::new(odds, &table(jumps, cell, figure), sweep.options[chosen], foe_mix)
}
