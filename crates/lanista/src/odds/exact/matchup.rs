//! One bout between two players, and the choice of a method for it.
//!
//! A bout whose best play does not depend on the turn goes to `steady`. Any other is worked back from its turn limit or
//! a horizon: by `equilibrium` against perfect play, and otherwise by `induction`.

use super::equilibrium::{COST_OF_A_GAME, End, Equilibrium};
use super::horizon::{Attempt, LEAST_PATIENCE, PATIENCE, first_guess, settle};
use super::induction::{Clock, Driver, HabitCache, Induction, Layout, Sweep};
use super::matrix::most;
use super::steady::{Sought, SteadyPlay};
use super::value::{Detail, Objective, Value};
use super::victory::Victory;
use crate::duel::{Bout, Fighter, Habit, Meaning, Moves, Player, Rules};
use crate::odds::Measure;
use crate::odds::budget::Meter;
use crate::odds::model::sharing::{Group, Guard, Sharing};
use crate::odds::model::{Model, Query, Setting, cycle_of};
use crate::{Error, PerSide, Result, Side};

/// Until a model is built, it is taken to have no more modes than this, and no more positions.
const USUAL_MODES: f64 = 20.0;
const USUAL_POSITIONS: f64 = 5e4;
/// The work of one position, where it is solved only once.
const COST_OF_A_POSITION: f64 = 30.0;
const USUAL_TURNS: u32 = 300;

/// A position that only a move not chosen leads to is shown with fewer digits, so its bound may be this much looser.
const SIDELINE_SLACK: f64 = 1e4;

#[derive(Clone, Debug)]
pub(in crate::odds) struct Matchup {
    pub(in crate::odds) setting: Setting,
    pub(in crate::odds) players: PerSide<Player>,
    pub(in crate::odds) limit: Option<u32>,
    /// The work to spend on a bound that closes slowly.
    pub(in crate::odds) patience: f64,
    /// Whether best play against `perfect` is the reply to his mixes that wins most, in place of the equilibrium.
    pub(in crate::odds) goes_for_the_win: bool,
    /// What each win is worth, if the aim is not the rules' own.
    pub(in crate::odds) victory: Option<Victory>,
}

impl Matchup {
    /// A bout from its first turn, under the limit that the rules or the foe bring.
    pub(in crate::odds) fn new(rules: &Rules, fighters: PerSide<Fighter>, players: PerSide<Player>) -> Self {
        let setting = Setting {
            rules: rules.clone(),
            fighters,
            guard: Guard::default(),
            allowed: Moves::ALL,
            slips: 0.0,
            first_turn: 1,
            bouts: 1.0,
        };
        Self { setting, players, limit: None, patience: PATIENCE, goes_for_the_win: false, victory: None }
            .within(rules.outline().turn_limit)
    }

    pub(in crate::odds) fn of_groups(
        rules: &Rules,
        sharing: &Sharing,
        groups: PerSide<&Group>,
        players: PerSide<Player>,
    ) -> Self {
        let mut matchup = Self::new(rules, PerSide::from_fn(|side| groups[side].greatest.clone()), players);
        matchup.setting.guard = sharing.guard(groups);
        matchup
    }

    /// A bout from where it stands.
    pub(in crate::odds) fn of_bout(bout: &Bout, players: PerSide<Player>) -> Self {
        let outline = bout.rules.outline();
        let fighter = |side| match outline.life_has_no_cap {
            true => bout.fighters[side].clone().with(outline.life, bout.position.lives[side]),
            false => bout.fighters[side].clone(),
        };
        Self::new(&bout.rules, PerSide::from_fn(fighter), players).starting_on(bout.turn).within(bout.turns_left)
    }

    /// Under this limit, or with none under that which the foe brings.
    pub(in crate::odds) fn within(self, limit: Option<u32>) -> Self {
        Self { limit: self.rules().limit_against(self.players.foe, limit), ..self }
    }

    pub(in crate::odds) fn starting_on(mut self, turn: u32) -> Self {
        self.setting.first_turn = turn;
        self
    }

    pub(in crate::odds) fn with_slips(mut self, chance: f64) -> Self {
        self.setting.slips = chance;
        self
    }

    /// With the aim of winning with most life, of the `most` that there can be.
    pub(in crate::odds) fn sparing_life(self, most: i32) -> Self {
        Self { victory: Some(Victory::by_life(most)), ..self }
    }

    /// Gives this bout, as one of `count`, its share of the work.
    pub(in crate::odds) fn one_of(mut self, count: f64) -> Self {
        self.setting.bouts = count;
        Self { patience: (PATIENCE / count).max(LEAST_PATIENCE), ..self }
    }

    pub(in crate::odds) fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    pub(in crate::odds) fn measure(&self) -> Measure {
        Measure::against(self.players.foe, self.rules().outline())
    }

    /// What the side who replies to the other's play aims at. A sweep only maximises, so where the foe replies in one,
    /// the objective is his worth and not yours.
    pub(super) fn objective(&self) -> Objective<'_> {
        let measure =
            if self.players.foe == Player::Perfect || self.victory.is_some() { Measure::Win } else { self.measure() };
        let side = if self.players.foe == Player::Best && !self.is_steady() { Side::Foe } else { Side::You };
        Objective {
            side,
            victory: self.victory.as_ref(),
            ..Objective::new(measure, self.rules().outline().escape_worth)
        }
    }

    /// Whether both sides play the equilibrium.
    pub(super) fn is_an_equilibrium(&self) -> bool {
        self.players.foe == Player::Perfect && self.players.you.habit().is_none() && !self.goes_for_the_win
    }

    /// Whether you choose your moves as if you never slipped, and then do. A habit's slips are simply part of its mix.
    pub(super) fn slips_from_a_plan(&self) -> bool {
        self.setting.slips > 0.0 && self.players.you.habit().is_none()
    }

    /// A slip departs from a chosen move, and only a report records the choices. So slips need at least a report.
    pub(super) fn detail_for(&self, wanted: Detail) -> Detail {
        if self.slips_from_a_plan() { wanted.max(Detail::Report) } else { wanted }
    }

    /// Whether best play is the same on every turn, or repeats with a short cycle.
    pub(in crate::odds) fn is_steady(&self) -> bool {
        self.limit.is_none() && cycle_of(self.rules(), [self.players.you, self.players.foe]).is_some()
    }

    /// The model for this bout, with each habit folded into its transitions where that can be done. It cannot against
    /// perfect play, which needs every pair of moves. Nor can it for a habit that reads the turn in a sweep, which asks
    /// that habit anew on each turn.
    pub(in crate::odds) fn model(&self) -> Model {
        let is_steady = self.is_steady();
        let folds =
            |side| self.players.foe != Player::Perfect && (is_steady || !self.rules().reads_turn(self.players[side]));
        self.model_folding(PerSide::from_fn(folds))
    }

    pub(in crate::odds) fn model_folding(&self, folded: PerSide<bool>) -> Model {
        let players = [self.players.you, self.players.foe].into_iter().filter(|_| self.is_steady());
        let habits = PerSide::from_fn(|side| self.players[side].habit());
        Model::new(self.setting.clone(), habits, folded, cycle_of(self.rules(), players))
    }

    /// A guess at the open positions, before any is built. It is on the low side, since many lives may never come about.
    pub(super) fn positions(&self) -> f64 {
        let outline = self.rules().outline();
        let counters = outline.gauges.iter().filter(|gauge| matches!(gauge.meaning, Meaning::Counter | Meaning::Mover));
        let modes: f64 = counters.map(|gauge| f64::from(gauge.most - gauge.least + 1)).product();
        let lives: f64 =
            Side::BOTH.map(|side| f64::from(self.setting.fighters[side].full[outline.life])).iter().product();
        (modes.min(USUAL_MODES) * lives).min(USUAL_POSITIONS)
    }

    pub(in crate::odds) fn first_horizon(&self) -> u32 {
        match (self.players.foe, self.limit) {
            (Player::Best | Player::Perfect, Some(limit)) => limit,
            _ if self.setting.slips > 0.0 => {
                first_guess(self.rules(), &self.setting.fighters, Player::Habit(Habit::Random))
            }
            _ => first_guess(self.rules(), &self.setting.fighters, self.players.you),
        }
    }

    pub(super) fn turns(&self, horizon: u32) -> u32 {
        self.limit.map_or(horizon, |limit| limit.min(horizon))
    }

    /// The work of one position, if so many `turns` are swept.
    pub(super) fn cost_of_a_position(&self, turns: f64) -> f64 {
        let games = if self.players.foe == Player::Perfect { COST_OF_A_GAME } else { 0.0 };
        turns + games * f64::from(self.limit.unwrap_or(0).min(USUAL_TURNS)) / 4.0
    }

    /// A guess at the work of a first attempt.
    pub(in crate::odds) fn work(&self) -> Result<f64> {
        let life = self.rules().outline().life;
        if Side::BOTH.into_iter().any(|side| self.setting.fighters[side].now[life] < 1) {
            let life = &self.rules().outline().attributes[life].name;
            return Err(Error::invalid(format!("a fighter with no {life} left cannot fight")));
        }
        let turns = || self.turns(self.first_horizon()).min(USUAL_TURNS);
        Ok(self.positions()
            * if self.is_steady() { COST_OF_A_POSITION } else { self.cost_of_a_position(turns().into()) })
    }

    /// What is found for each query. `low` is always your [`Matchup::measure`].
    pub(in crate::odds) fn solve(
        &self,
        model: &mut Model,
        queries: &[Query],
        detail: Detail,
        mut cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<Vec<Value>> {
        if queries.is_empty() {
            return Ok(Vec::new());
        } else if !self.is_steady() {
            let attempt = |turns| self.attempt(model, queries, turns, detail, cache.as_deref_mut(), meter);
            return Ok(self.settle(queries, meter, attempt)?.0);
        }
        let play = self.steady_play(model, queries, self.objective(), detail, meter)?;
        let objective = Objective::new(self.measure(), self.rules().outline().escape_worth);
        let value = |objective, query: &Query| play.solution().value(model, &play.components, objective, query.state);
        let value = |query: &Query| match self.players.foe {
            Player::Perfect if !self.is_an_equilibrium() => scored(value(self.objective(), query)),
            _ if self.victory.is_some() => value(self.objective(), query),
            _ => value(objective, query),
        };
        let mut values: Vec<_> = queries.iter().map(value).collect();
        if detail == Detail::Cost {
            values
                .iter_mut()
                .zip(play.life_left(model, queries, meter)?)
                .for_each(|(value, left)| value.life_left = left);
        }
        Ok(values)
    }

    /// For a bout that [`is_steady`](Self::is_steady). A reply aims at `objective`.
    pub(super) fn steady_play(
        &self,
        model: &mut Model,
        queries: &[Query],
        objective: Objective<'_>,
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<SteadyPlay> {
        let sought = match self.players.foe {
            Player::Perfect if self.is_an_equilibrium() => Sought::Equilibrium,
            Player::Perfect => Sought::ReplyToPerfect,
            _ => Sought::ReplyToAHabit,
        };
        SteadyPlay::solve((sought, self.slips_from_a_plan()), model, queries, objective, self.detail_for(detail), meter)
    }

    /// Makes attempts over ever more turns, until the bounds meet. Gives the values, and the turns that they took.
    pub(super) fn settle(
        &self,
        queries: &[Query],
        meter: &Meter<'_>,
        mut attempt: impl FnMut(u32) -> Result<(Vec<Value>, f64)>,
    ) -> Result<(Vec<Value>, u32)> {
        let last = queries.iter().filter(|query| query.is_asked).map(|query| query.played).max().unwrap_or(0);
        let turns = |horizon: u32| self.turns(last + horizon);
        let work = |horizon| self.positions() * f64::from(turns(horizon));
        settle(self.first_horizon(), work, self.patience, meter, |horizon| {
            let (values, cost_of_a_turn) = attempt(turns(horizon))?;
            let gap = |(query, value): (&Query, &Value)| {
                (value.high - value.low) / if query.is_asked { 1.0 } else { SIDELINE_SLACK }
            };
            let gap = most(queries.iter().zip(&values).map(gap));
            Ok(Attempt { answer: (values, turns(horizon)), gap, overrun: cost_of_a_turn / self.positions() })
        })
    }

    pub(super) fn end(&self, turns: u32) -> End {
        End { turns, is_the_limit: self.limit == Some(turns) }
    }

    /// Works back over `turns`. Gives the values, and the work of each turn.
    pub(super) fn attempt(
        &self,
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        detail: Detail,
        cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<(Vec<Value>, f64)> {
        if self.players.foe != Player::Perfect {
            let (mut values, layout) = match self.detail_for(detail) {
                Detail::Bounds => self.sweep::<2>(model, queries, turns, None, detail, cache, meter)?,
                _ => self.sweep::<3>(model, queries, turns, None, detail, cache, meter)?,
            };
            for value in values.iter_mut().filter(|_| self.players.foe == Player::Best) {
                (value.low, value.high) = (1.0 - value.high, 1.0 - value.low);
            }
            return Ok((values, layout.cost_of_a_turn(model, turns)));
        }
        let you_stray = !self.is_an_equilibrium() || self.slips_from_a_plan();
        let (perfect, mut values) = Equilibrium::solve(model, self.end(turns), queries, you_stray, meter)?;
        if you_stray {
            let (replies, _) = self.sweep::<3>(model, queries, turns, Some(&perfect), detail, None, meter)?;
            for (value, reply) in values.iter_mut().zip(replies) {
                (value.chances, value.length, value.life_left) = (reply.chances, reply.length, reply.life_left);
                value.high += reply.high - reply.low;
            }
        }
        let cost = perfect.reach.graph.cost() / if model.is_unrolled() { f64::from(turns) } else { 1.0 };
        Ok((values.into_iter().map(scored).collect(), cost))
    }

    /// Sweeps back over `turns`.
    #[expect(clippy::too_many_arguments, reason = "its callers vary each of them")]
    fn sweep<const N: usize>(
        &self,
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        perfect: Option<&Equilibrium>,
        detail: Detail,
        mut cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<(Vec<Value>, Layout)> {
        let mut waiting: Vec<usize> = (0..queries.len()).collect();
        waiting.sort_by_key(|&index| queries[index].played);
        let mut values = vec![Value::default(); queries.len()];
        let layout =
            self.induct(model, queries, turns, perfect, (self.objective(), detail), meter, |induction, _| {
                let clock = |played| Clock { played, played_in_all: played };
                let mut sweep = Sweep::<N>::new(induction, clock(turns), self.limit == Some(turns), meter)?;
                for played in (0..=turns).rev() {
                    if played < turns {
                        sweep.step_back(clock(played), cache.as_deref_mut(), meter)?;
                    }
                    while let Some(index) = waiting.pop_if(|index| queries[*index].played >= played) {
                        values[index] = sweep.value(queries[index].state, clock(played));
                    }
                }
                Ok(())
            })?;
        Ok((values, layout))
    }

    /// Lays out as much of the model as `turns` need, and lets `run` sweep it.
    #[expect(clippy::too_many_arguments, reason = "a career varies each of them")]
    pub(super) fn induct(
        &self,
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        perfect: Option<&Equilibrium>,
        (objective, detail): (Objective<'_>, Detail),
        meter: &Meter<'_>,
        run: impl FnOnce(&Induction<'_>, &Layout) -> Result<()>,
    ) -> Result<Layout> {
        let layout = Layout::new(model, queries, turns, meter)?;
        let work = layout.cost_of_a_turn(model, turns) * f64::from(turns);
        meter.check(work)?;
        meter.expect((work - self.positions() * f64::from(turns)).max(0.0));
        let drivers = PerSide::from_fn(|side| match (self.players[side], model.open_habit(side), perfect) {
            (_, Some(habit), _) => Driver::Habit(habit),
            (Player::Habit(_), ..) => Driver::Folded,
            (Player::Perfect, _, Some(equilibrium)) => Driver::Perfect(equilibrium),
            (Player::Best, _, Some(equilibrium)) if self.is_an_equilibrium() => Driver::Perfect(equilibrium),
            (Player::Best | Player::Perfect, ..) => Driver::Chooses,
        });
        let induction = Induction::new(model, &layout, drivers, objective, detail);
        run(&induction, &layout)?;
        let met_a_fault = induction.met_a_fault();
        layout.check_faults(met_a_fault, model, queries, turns, meter).map(|()| layout)
    }
}

/// The same value as a score, which is the measure against perfect play whatever your own play aimed at.
fn scored(value: Value) -> Value {
    let score = value.chances.score();
    Value { low: score, high: score + (value.high - value.low), ..value }
}
