//! One bout between two players on one board, and the choice of a method for it.

use super::board::{Board, Setting};
use super::equilibrium::Equilibrium;
use super::family::{Family, Kinship, Sharing};
use super::finding::{Detail, Finding, Probe, Stakes};
use super::horizon::{Attempt, LEAST_PATIENCE, PATIENCE, first_guess, settle};
use super::matrix::most;
use super::ordered::{Ordered, PLACE_COST};
use super::sweep::{Clock, Course, Driver, Sweep};
use super::work::{self, Meter};
use super::{Measure, reach};
use crate::duel::{Bout, Fighter, Habit, Meaning, Moves, Player, Rules};
use crate::{Error, PerSide, Result, Side};

/// Until a board is built, it is taken to have no more modes than this.
const USUAL_MODES: f64 = 20.0;

/// A position that only a move not chosen leads to is shown with fewer digits, so its bound may be this much looser.
const SIDELINE_SLACK: f64 = 1e4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Nothing reads the turn, and there is no limit.
    Ordered,
    /// Turn by turn, back from the limit or from a horizon.
    Sweep,
    Equilibrium,
}

#[derive(Clone, Debug)]
pub(super) struct Matchup {
    pub(super) setting: Setting,
    pub(super) players: PerSide<Player>,
    /// Always there unless the foe has a habit.
    pub(super) limit: Option<u32>,
    /// The steps to spend on a bound that closes slowly.
    pub(super) patience: f64,
    /// Whether best play against `perfect` is the reply to his mixes that wins most, in place of the equilibrium.
    pub(super) goes_for_the_win: bool,
}

impl Matchup {
    /// A bout from its first turn, under the limit that the rules or the foe bring.
    pub(super) fn new(rules: &Rules, fighters: PerSide<Fighter>, players: PerSide<Player>) -> Self {
        let setting =
            Setting { rules: rules.clone(), fighters, sharing: Sharing::default(), allowed: Moves::ALL, first_turn: 1 };
        Self { setting, players, limit: None, patience: PATIENCE, goes_for_the_win: false }
            .within(rules.outline().turn_limit)
    }

    pub(super) fn of_families(
        rules: &Rules,
        kinship: &Kinship,
        families: PerSide<&Family>,
        players: PerSide<Player>,
    ) -> Self {
        let mut matchup = Self::new(rules, PerSide::from_fn(|side| families[side].eldest.clone()), players);
        matchup.setting.sharing = kinship.sharing(families);
        matchup
    }

    /// A bout from where it stands.
    pub(super) fn of_bout(bout: &Bout, players: PerSide<Player>) -> Self {
        let outline = bout.rules.outline();
        let fighter = |side| match outline.life_has_no_cap {
            true => bout.fighters[side].clone().with(outline.life, bout.position.lives[side]),
            false => bout.fighters[side].clone(),
        };
        Self::new(&bout.rules, PerSide::from_fn(fighter), players).from_turn(bout.turn).within(bout.turns_left)
    }

    pub(super) fn within(self, usual: Option<u32>) -> Self {
        let foe = if self.players.foe == Player::Best { Player::Perfect } else { self.players.foe };
        Self { limit: self.rules().limit_against(foe, usual), ..self }
    }

    #[expect(clippy::wrong_self_convention, reason = "it reads as a phrase")]
    pub(super) fn from_turn(mut self, turn: u32) -> Self {
        self.setting.first_turn = turn;
        self
    }

    /// Gives this bout, as one of `count`, its share of the work worth spending on bounds that close slowly.
    pub(super) fn one_of(self, count: f64) -> Self {
        Self { patience: (PATIENCE / count).max(LEAST_PATIENCE), ..self }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    pub(super) fn measure(&self) -> Measure {
        match self.players.foe {
            Player::Habit(_) if self.rules().outline().escape_worth > 0.0 => Measure::Worth,
            Player::Habit(_) => Measure::Win,
            Player::Best | Player::Perfect => Measure::Score,
        }
    }

    pub(super) fn stakes(&self) -> Stakes<'static> {
        let (side, measure) = match self.players.foe {
            Player::Best => (Side::Foe, Measure::Score),
            // Your tactic leaves nothing to choose, and the score follows from the chances.
            Player::Perfect => (Side::You, Measure::Win),
            Player::Habit(_) => (Side::You, self.measure()),
        };
        Stakes { side, measure, escape_worth: self.rules().outline().escape_worth, victory: None }
    }

    pub(super) fn method(&self) -> Method {
        let reads_turn = self.rules().outline().reads_turn
            || Side::BOTH.into_iter().any(|side| self.rules().reads_turn(self.players[side]));
        match self.players {
            PerSide { you: Player::Best, foe: Player::Perfect } if self.goes_for_the_win => Method::Sweep,
            PerSide { you: Player::Best | Player::Perfect, foe: Player::Perfect } => Method::Equilibrium,
            _ if reads_turn || self.limit.is_some() => Method::Sweep,
            _ => Method::Ordered,
        }
    }

    pub(super) fn habits(&self) -> PerSide<Option<Habit>> {
        PerSide::from_fn(|side| self.players[side].habit())
    }

    /// Perfect play needs every pair of moves, and a habit that reads the turn has another mix on each.
    fn folds(&self, side: Side) -> bool {
        self.players.foe != Player::Perfect && !self.rules().reads_turn(self.players[side])
    }

    pub(super) fn board(&self) -> Result<Board> {
        Board::new(self.setting.clone(), self.habits(), PerSide::from_fn(|side| self.folds(side)))
    }

    /// A guess at the open positions, before any is built.
    pub(super) fn positions(&self) -> f64 {
        let outline = self.rules().outline();
        let counters = outline.gauges.iter().filter(|gauge| matches!(gauge.meaning, Meaning::Counter | Meaning::Mover));
        let modes: f64 = counters.map(|gauge| f64::from(gauge.most - gauge.least + 1)).product();
        modes.min(USUAL_MODES) * self.lives()
    }

    fn lives(&self) -> f64 {
        Side::BOTH.map(|side| f64::from(self.setting.fighters[side].full[self.rules().outline().life])).iter().product()
    }

    pub(super) fn first_horizon(&self) -> u32 {
        match (self.players.foe, self.limit) {
            (Player::Best | Player::Perfect, Some(limit)) => limit,
            _ => first_guess(self.rules(), &self.setting.fighters, self.players.you),
        }
    }

    pub(super) fn turns(&self, horizon: u32) -> u32 {
        self.limit.map_or(horizon, |limit| limit.min(horizon))
    }

    /// The work of a first attempt, unless that is too much for one bout.
    pub(super) fn steps(&self) -> Result<f64> {
        let life = self.rules().outline().life;
        if Side::BOTH.into_iter().any(|side| self.setting.fighters[side].now[life] < 1) {
            let life = &self.rules().outline().attributes[life].name;
            return Err(Error::invalid(format!("a fighter with no {life} left cannot fight")));
        }
        work::check_positions(self.lives())?;
        let swept = self.positions() * f64::from(self.turns(self.first_horizon()));
        if self.players.foe == Player::Perfect {
            work::check_steps(swept, work::MOST_PERFECT_STEPS)?;
            return Ok(swept * work::PERFECT_STEP_COST);
        }
        Ok(if self.method() == Method::Ordered {
            self.positions().min(work::MOST_POSITIONS) * PLACE_COST
        } else {
            swept
        })
    }

    /// What is found at each probe. `low` is always your [`Matchup::measure`].
    pub(super) fn solve(
        &self,
        board: &mut Board,
        probes: &[Probe],
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<Vec<Finding>> {
        match (self.method(), self.players.foe, self.limit) {
            (Method::Ordered, ..) => {
                let ordered = Ordered::solve(board, self.stakes(), detail, probes, meter)?;
                Ok(probes.iter().map(|probe| ordered.finding(board, probe.place)).collect())
            }
            (method, Player::Perfect, Some(limit)) => {
                let (equilibrium, mut findings) =
                    Equilibrium::solve(board, limit, probes, method == Method::Sweep, meter)?;
                if method == Method::Sweep {
                    let played = self.sweep::<3>(board, probes, limit, Some(&equilibrium), meter, |_, _| ())?.answer;
                    findings
                        .iter_mut()
                        .zip(played)
                        .for_each(|(proof, played)| (proof.chances, proof.length) = (played.chances, played.length));
                }
                let scored = |found: Finding| Finding {
                    low: found.chances.score(),
                    high: found.chances.score() + (found.high - found.low),
                    ..found
                };
                Ok(findings.into_iter().map(scored).collect())
            }
            (_, foe, _) => {
                let (mut findings, _) = self.settle(board, probes, detail, meter)?;
                for found in findings.iter_mut().filter(|_| foe == Player::Best) {
                    (found.low, found.high) = (1.0 - found.high, 1.0 - found.low);
                }
                Ok(findings)
            }
        }
    }

    /// Sweeps from ever further horizons. Gives the findings, and the turns that they took.
    pub(super) fn settle(
        &self,
        board: &mut Board,
        probes: &[Probe],
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<(Vec<Finding>, u32)> {
        let last = probes.iter().filter(|probe| probe.is_asked).map(|probe| probe.played).max().unwrap_or(0);
        let turns = |horizon: u32| self.turns(last + horizon);
        let steps = |horizon| self.positions() * f64::from(turns(horizon));
        settle(self.first_horizon(), steps, self.patience, meter, |horizon| {
            let Attempt { answer, gap, overrun } = match detail {
                Detail::Bounds => self.sweep::<2>(board, probes, turns(horizon), None, meter, |_, _| ())?,
                Detail::Report => self.sweep::<3>(board, probes, turns(horizon), None, meter, |_, _| ())?,
            };
            Ok(Attempt { answer: (answer, turns(horizon)), gap, overrun })
        })
    }

    /// Sweeps back over `turns`. `look` sees each of them as it is worked out.
    pub(super) fn sweep<const N: usize>(
        &self,
        board: &mut Board,
        probes: &[Probe],
        turns: u32,
        perfect: Option<&Equilibrium>,
        meter: &Meter<'_>,
        mut look: impl FnMut(&Sweep<'_, N>, u32),
    ) -> Result<Attempt<Vec<Finding>>> {
        let mut waiting: Vec<usize> = (0..probes.len()).collect();
        waiting.sort_by_key(|&index| probes[index].played);
        let mut findings = vec![Finding::default(); probes.len()];
        let positions = self.on_course(board, probes, turns, perfect, self.stakes(), meter, |course| {
            let mut sweep = Sweep::<N>::new(course, self.limit == Some(turns));
            for played in (0..=turns).rev() {
                if played < turns {
                    let turn = self.setting.first_turn.saturating_add(played);
                    sweep
                        .step_back(Clock { turn, played, played_in_all: played, turns_left: turns - played }, meter)?;
                    look(&sweep, played);
                }
                while let Some(index) = waiting.pop_if(|index| probes[*index].played >= played) {
                    findings[index] = sweep.finding(probes[index].place);
                }
            }
            Ok(course.positions(turns))
        })?;
        let gap = |(probe, found): (&Probe, &Finding)| {
            (found.high - found.low) / if probe.is_asked { 1.0 } else { SIDELINE_SLACK }
        };
        Ok(Attempt {
            gap: most(probes.iter().zip(&findings).map(gap)),
            answer: findings,
            overrun: positions / self.positions(),
        })
    }

    /// Builds as much of the board as `turns` need, and lets `run` sweep it.
    #[expect(clippy::too_many_arguments, reason = "a career varies each of them")]
    pub(super) fn on_course<T>(
        &self,
        board: &mut Board,
        probes: &[Probe],
        turns: u32,
        perfect: Option<&Equilibrium>,
        stakes: Stakes<'_>,
        meter: &Meter<'_>,
        run: impl FnOnce(&Course<'_>) -> Result<T>,
    ) -> Result<T> {
        let (depths, faultless) = match perfect {
            Some(equilibrium) => (equilibrium.mode_depths(board), true),
            None => reach::modes(board, probes, turns, meter)?,
        };
        let drivers = PerSide::from_fn(|side| match (self.players[side], perfect) {
            (Player::Habit(_), _) if self.folds(side) => Driver::Folded,
            (Player::Habit(habit), _) => Driver::Habit(habit),
            (Player::Perfect, Some(equilibrium)) => Driver::Perfect(equilibrium),
            (Player::Best | Player::Perfect, _) => Driver::Chooses,
        });
        let repertoire = board.repertoire.take();
        let course = Course::new(board, depths, drivers, stakes, repertoire)?;
        work::check_steps(course.positions(turns) * f64::from(turns), meter.most())?;
        let answer = run(&course)?;
        let met_a_fault = course.met_a_fault.get();
        board.repertoire = course.repertoire.into_inner();
        // A sweep works through places that can never be reached. A fault counts only in one that can.
        if !faultless || met_a_fault {
            let unfolded = PerSide::from_fn(|side| self.players[side].habit().filter(|_| !self.folds(side)));
            reach::by_turn(board, unfolded, probes, turns, meter, |_| Ok(()))?;
        }
        Ok(answer)
    }
}
