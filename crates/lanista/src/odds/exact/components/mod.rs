//! A bout with no turn limit, in which at most one side chooses at a time: a Markov decision process, or a turn-based
//! stochastic game. It is solved in topological order, one strongly connected component after another.
//!
//! Most components are one state, whose worth is a sum. The others are solved by [`policy_iteration`]. Components of
//! the same level do not lead to each other, and are shared among the cores. A bout that never ends is a draw.

mod component;
mod evaluation;
mod linear;
mod policy_iteration;
mod solver;
mod stalling;
mod tarjan;
#[cfg(test)]
mod tests;

use self::component::{Figures, LENGTH, NEVER_ENDS, Report, WORTH};
use self::solver::{Scratch, Solved, Solver};
pub(in crate::odds) use self::tarjan::Components;
use super::value::{Detail, Objective, Value};
use crate::duel::{Habit, Outcome};
use crate::odds::budget::Meter;
use crate::odds::model::graph::{Footprint, NO_SET};
use crate::odds::model::{Model, State};
use crate::odds::{Chances, TIE, TOLERANCE, cores};
use crate::{PerSide, Result, Side};

/// What finding and solving the components takes.
pub(in crate::odds) const FOOTPRINT: Footprint =
    Footprint { passes: 1.5, bytes_of_a_state: 80, bytes_of_a_transition: 0 };

/// A graph with less work than this is left to one core, and each task for a core has about this much.
const WORK_WORTH_SHARING: f64 = 3e5;
const WORK_OF_A_TASK: f64 = 4e3;
/// Going by level loses the order in which neighbours lie together in memory. With components of less work than this,
/// that costs more than a second core gains.
const WORK_OF_A_SHARED_COMPONENT: f64 = 15.0;

/// How a side's moves are decided.
#[derive(Clone, Copy)]
pub(in crate::odds) enum Driver<'a> {
    /// He takes the best, if the model has left him a choice.
    Chooses,
    Habit(Habit),
    /// As he means to in another solution of the same components, but for his slips.
    Follows(&'a Solution),
}

/// The worth of every state to you, and what is done there.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Solution {
    worths: Vec<f64>,
    /// How much more each may be worth. It is empty while none may.
    gaps: Vec<f64>,
    /// It is empty unless a report was asked for.
    reports: Vec<Report>,
    /// The place of the chosen move among those that are available.
    choices: Vec<u8>,
}

impl Solution {
    pub(in crate::odds) fn new(
        model: &Model,
        components: &Components,
        drivers: PerSide<Driver<'_>>,
        objective: Objective<'_>,
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let mut solution = Self::of_finished_states(model, components, objective, detail, meter)?;
        let solver = Solver { model, components, drivers, endless: objective.of(Outcome::Draw), meter };
        if cores::ARE_SEVERAL
            && components.graph.cost()
                > WORK_WORTH_SHARING.max(WORK_OF_A_SHARED_COMPONENT * components.ends.len() as f64)
        {
            solution.fill_by_level(&solver)?;
        } else {
            solution.fill_in_order(&solver)?;
        }
        Ok(solution)
    }

    fn fill_in_order(&mut self, solver: &Solver<'_>) -> Result<()> {
        let (mut scratch, mut solved) = (Scratch::default(), Vec::new());
        let all: Vec<u32> = (0..solver.components.ends.len() as u32).collect();
        for task in solver.components.tasks(&all, WORK_OF_A_TASK) {
            solver.prepare(task, &mut scratch)?;
            for &component in task {
                solver.solve(component, self, &mut scratch, &mut solved)?;
                solved.drain(..).for_each(|solved| self.store(solved));
            }
        }
        Ok(())
    }

    fn fill_by_level(&mut self, solver: &Solver<'_>) -> Result<()> {
        for level in solver.components.by_level() {
            let results = cores::map_all(solver.components.tasks(&level, WORK_OF_A_TASK), |task| {
                let (mut scratch, mut solved) = (Scratch::default(), Vec::with_capacity(task.len()));
                solver.prepare(task, &mut scratch)?;
                scratch.touch(self);
                task.iter()
                    .try_for_each(|&component| solver.solve(component, self, &mut scratch, &mut solved))
                    .map(|()| solved)
            })?;
            results.into_iter().flatten().for_each(|solved| self.store(solved));
        }
        Ok(())
    }

    fn of_finished_states(
        model: &Model,
        components: &Components,
        objective: Objective<'_>,
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let (graph, reported) = (&components.graph, if detail == Detail::Bounds { 0 } else { components.graph.len() });
        let (worths, reports) = (vec![0.0; graph.len()], vec![Report::default(); reported]);
        let mut solution = Self { worths, gaps: Vec::new(), reports, choices: vec![0; graph.len()] };
        for number in (0..graph.len()).filter(|&number| graph.sets[number] == NO_SET) {
            let (state, outline) = (graph.states[number], model.rules().outline());
            let Some(outcome) = model.outcome(state) else { continue };
            let [low, high] = match objective.victory.filter(|_| outcome == Outcome::Win) {
                Some(victory) => victory.bounds(outline, &model.mode(state).gauges, state.lives.you, 0),
                None if outcome == Outcome::Win && objective.measure.grades_wins(outline) => {
                    [model.win_worth(state, meter)?; 2]
                }
                None => [objective.of(outcome); 2],
            };
            let [win, loss, both_die, escape] = Chances::of(outcome).lanes();
            let figures = component::figures(low, &[win, loss, both_die, escape, 0.0, 0.0]);
            solution.store(Solved { number: number as u32, choice: 0, gap: high - low, figures });
        }
        Ok(solution)
    }

    #[inline]
    fn store(&mut self, Solved { number, choice, gap, figures }: Solved) {
        let number = number as usize;
        (self.worths[number], self.choices[number]) = (figures[WORTH], choice);
        if let Some(report) = self.reports.get_mut(number) {
            *report = component::report(&figures);
        }
        if gap > 0.0 {
            self.gaps.resize(self.worths.len(), 0.0);
            self.gaps[number] = gap.min(1.0);
        }
    }

    #[inline(always)]
    fn figures(&self, number: usize) -> Figures {
        component::figures(self.worths[number], self.reports.get(number).unwrap_or(&Report::default()))
    }

    #[inline]
    fn gap(&self, number: usize) -> f64 {
        self.gaps.get(number).copied().unwrap_or(0.0)
    }

    pub(in crate::odds) fn worth(&self, number: usize) -> f64 {
        self.worths[number]
    }

    /// The least and the most that a state is worth.
    pub(in crate::odds) fn bounds(&self, number: usize) -> [f64; 2] {
        [self.worths[number], self.worths[number] + self.gap(number)]
    }

    /// Whether a report shows that the bout cannot end from a state.
    pub(in crate::odds) fn is_a_stand_off(&self, number: usize) -> bool {
        self.figures(number)[NEVER_ENDS] > 1.0 - TIE
    }

    /// The move that `side` makes in a state, if he has any.
    pub(in crate::odds) fn choice(
        &self,
        model: &Model,
        components: &Components,
        number: usize,
        side: Side,
    ) -> Option<usize> {
        model.sets.get(components.graph.sets[number] as usize)?.moves[side].iter().nth(self.choices[number].into())
    }

    /// What was found of a state that was asked about.
    pub(in crate::odds) fn value(
        &self,
        model: &Model,
        components: &Components,
        objective: Objective<'_>,
        state: State,
    ) -> Value {
        let number = components.graph.number(state) as usize;
        let (worth, gap) = (self.worths[number], self.gap(number));
        let Some(&[win, loss, both_die, escape, ..]) = self.reports.get(number) else {
            return Value { low: worth, high: worth + gap, ..Value::default() };
        };
        let (chances, figures) = (Chances { win, loss, both_die, escape }, self.figures(number));
        // The play that was chosen among ties may earn a hair less than the best.
        let low = if objective.victory.is_some() || objective.measure.grades_wins(model.rules().outline()) {
            worth
        } else {
            objective.of_chances(&chances)
        };
        let high = low + (worth - low).abs() + gap;
        let length = (figures[NEVER_ENDS] < 1e-15 && high - low <= TOLERANCE).then_some(figures[LENGTH]);
        let best = Side::BOTH.into_iter().find_map(|side| self.choice(model, components, number, side));
        Value { low, high, chances, length, best, ..Value::default() }
    }
}
