//! A bout with no turn limit, in which at most one side chooses at a time: a Markov decision process, or a turn-based
//! stochastic game. It is solved in topological order, one strongly connected component after another.
//!
//! Most components are one state, whose worth is a sum. The others are solved by [`policy_iteration`]. Components of
//! the same level do not lead to each other, and are shared among the cores. A bout that never ends is a draw.

mod component;
mod evaluation;
mod linear;
mod policy_iteration;
mod stalling;
mod tarjan;
#[cfg(test)]
mod tests;

use self::component::{Component, Figures, LENGTH, NEVER_ENDS, Report, WORTH, is_shorter};
pub(in crate::odds) use self::tarjan::Components;
use super::lanes::add_lanes;
use super::value::{Detail, Objective, Value};
use crate::duel::{Habit, Moves, Outcome};
use crate::odds::budget::Meter;
use crate::odds::model::graph::{Appetite, COST_OF_A_STATE, COST_OF_A_TRANSITION, NO_SET};
use crate::odds::model::{Model, State, TransitionSet};
use crate::odds::{Chances, TIE, TOLERANCE, cores};
use crate::{PerSide, Result, Side};

/// What finding and solving the components takes.
pub(in crate::odds) const APPETITE: Appetite = Appetite { passes: 1.5, bytes_of_a_state: 80, bytes_of_a_transition: 0 };

/// A graph with less work than this is left to one core, and each task for a core has about this much.
const WORK_WORTH_SHARING: f64 = 3e5;
const WORK_OF_A_TASK: f64 = 4e3;

/// How a side's moves are decided.
#[derive(Clone, Copy)]
pub(in crate::odds) enum Driver<'a> {
    /// He takes the best, if the model has left him a choice.
    Chooses,
    Habit(Habit),
    /// As he does in another solution of the same components.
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

/// One state's part of a solution.
struct Solved {
    number: u32,
    choice: u8,
    gap: f64,
    figures: Figures,
}

struct Solver<'a> {
    model: &'a Model,
    components: &'a Components,
    drivers: PerSide<Driver<'a>>,
    /// What a bout that never ends is worth.
    endless: f64,
    meter: &'a Meter<'a>,
}

/// The actions of one state: the pairs of moves of a side who chooses, or one mix of them all.
struct Actions<'a> {
    state: State,
    set: &'a TransitionSet,
    chooser: Side,
    /// The chance of each pair, where no one chooses.
    mix: Option<[f64; Moves::MOST_AVAILABLE]>,
    /// 1 if a turn begins here.
    turns: f64,
}

impl Actions<'_> {
    fn count(&self) -> usize {
        if self.mix.is_some() { 1 } else { self.set.ends.len() }
    }

    /// Shows `visit` each state that an action can lead to, by its number, with its chance.
    #[inline(always)]
    fn follow(&self, action: usize, components: &Components, mut visit: impl FnMut(usize, f64)) {
        let span = if self.mix.is_some() { 0..self.set.transitions.len() } else { self.set.span(action) };
        for transition in &self.set.transitions[span] {
            let share = self.mix.as_ref().map_or(1.0, |mix| mix[transition.pair as usize]);
            if share > 0.0 {
                visit(components.graph.number(self.state.after(transition)) as usize, share * transition.chance);
            }
        }
    }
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
        let mut solution = Self::of_finished_states(model, components, objective, detail);
        let solver = Solver { model, components, drivers, endless: objective.of(Outcome::Draw), meter };
        if cores::ARE_SEVERAL && components.graph.cost() > WORK_WORTH_SHARING {
            solver.solve_by_level(&mut solution)?;
        } else {
            let (mut scratch, mut solved, mut work) = (Component::default(), Vec::new(), 0.0);
            for component in 0..components.ends.len() {
                work += solver.solve(component, &solution, &mut scratch, &mut solved)?;
                solved.drain(..).for_each(|solved| solution.store(solved));
                if work > WORK_OF_A_TASK {
                    meter.advance(std::mem::take(&mut work))?;
                }
            }
        }
        Ok(solution)
    }

    fn of_finished_states(model: &Model, components: &Components, objective: Objective<'_>, detail: Detail) -> Self {
        let (graph, reported) = (&components.graph, if detail == Detail::Report { components.graph.len() } else { 0 });
        let (worths, reports) = (vec![0.0; graph.len()], vec![Report::default(); reported]);
        let mut solution = Self { worths, gaps: Vec::new(), reports, choices: vec![0; graph.len()] };
        for number in (0..graph.len()).filter(|&number| graph.sets[number] == NO_SET) {
            let (state, outline) = (graph.states[number], model.rules().outline());
            let Some(outcome) = model.outcome(state) else { continue };
            let [low, high] = match objective.victory.filter(|_| outcome == Outcome::Win) {
                Some(victory) => victory.bounds(outline, &model.mode(state).gauges, state.lives.you, 0),
                None => [objective.of(outcome); 2],
            };
            let [win, loss, both_die, escape] = Chances::of(outcome).lanes();
            let figures = component::figures(low, &[win, loss, both_die, escape, 0.0, 0.0]);
            solution.store(Solved { number: number as u32, choice: 0, gap: high - low, figures });
        }
        solution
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
        let low = objective.of_chances(&chances);
        let high = low + (worth - low).abs() + gap;
        let length = (figures[NEVER_ENDS] < 1e-15 && high - low <= TOLERANCE).then_some(figures[LENGTH]);
        let best = Side::BOTH.into_iter().find_map(|side| self.choice(model, components, number, side));
        Value { low, high, chances, length, best, ..Value::default() }
    }
}

impl<'a> Solver<'a> {
    fn solve_by_level(&self, solution: &mut Solution) -> Result<()> {
        let Components { graph, ends, order, .. } = self.components;
        let mut by_level: Vec<u32> = (0..ends.len() as u32).collect();
        by_level.sort_by_key(|&component| ends[component as usize].1);
        let states_of_a_task = (WORK_OF_A_TASK * order.len() as f64 / graph.cost()) as usize;
        for level in by_level.chunk_by(|&a, &b| ends[a as usize].1 == ends[b as usize].1) {
            let mut states = 0;
            let tasks = level.split_inclusive(|&component| {
                states += self.components.span(component as usize).len();
                states >= states_of_a_task && std::mem::take(&mut states) > 0
            });
            let results = cores::map_all(tasks, |task| {
                let (mut scratch, mut solved, mut work) = (Component::default(), Vec::with_capacity(task.len()), 0.0);
                for &component in task {
                    work += self.solve(component as usize, solution, &mut scratch, &mut solved)?;
                }
                self.meter.advance(work).map(|()| solved)
            })?;
            results.into_iter().flatten().for_each(|solved| solution.store(solved));
        }
        Ok(())
    }

    /// Adds the states of one component to `solved`, from the `known` ones that it leads to. Gives the work of reading it.
    #[inline]
    fn solve(
        &self,
        component: usize,
        known: &Solution,
        scratch: &mut Component,
        solved: &mut Vec<Solved>,
    ) -> Result<f64> {
        let span = self.components.span(component);
        let members = &self.components.order[span.clone()];
        let (mut gap, mut transitions) = (0.0_f64, 0);
        scratch.clear(self.endless);
        for (place, &number) in span.clone().zip(members) {
            let actions = self.actions(number as usize)?;
            transitions += actions.set.transitions.len();
            for action in (0..actions.count()).filter(|_| !known.gaps.is_empty()) {
                actions.follow(action, self.components, |target, _| gap = gap.max(known.gap(target)));
            }
            if members.len() == 1 {
                solved.push(Solved { gap, ..self.solve_alone(number as usize, &actions, known) });
                return Ok(COST_OF_A_STATE + transitions as f64 * COST_OF_A_TRANSITION);
            }
            for action in 0..actions.count() {
                actions.follow(action, self.components, |target, chance| {
                    match self.components.places[target] as usize {
                        other if other == place => {}
                        other if span.contains(&other) => scratch.add_link(other - span.start, chance),
                        _ => scratch.add_exit(chance, &known.figures(target)),
                    }
                });
                scratch.end_action(actions.turns);
            }
            scratch.end_member(actions.chooser);
            scratch.check_memory()?;
        }
        let optimum = policy_iteration::solve(scratch, !known.reports.is_empty(), self.meter)?;
        for (member, (&number, figures)) in members.iter().zip(optimum.figures).enumerate() {
            let choice = (optimum.policy[member] - scratch.actions_of(member).start) as u8;
            solved.push(Solved { number, choice, gap: gap + optimum.gap, figures });
        }
        Ok(members.len() as f64 * COST_OF_A_STATE + 2.0 * transitions as f64 * COST_OF_A_TRANSITION)
    }

    #[inline(always)]
    fn actions(&self, number: usize) -> Result<Actions<'a>> {
        let (model, graph) = (self.model, &self.components.graph);
        let (state, set) = (graph.states[number], &model.sets[graph.sets[number] as usize]);
        let (chooser, mode) = (if set.moves.foe.is_empty() { Side::You } else { Side::Foe }, model.mode(state));
        let mix = match self.drivers[chooser] {
            Driver::Habit(habit) if set.ends.len() > 1 => {
                let at = model.situation(state, mode.turn);
                let mix = model.rules().mix(habit, &at, chooser, set.moves[chooser]);
                self.meter.advance(model.account_for(&at)?)?;
                let (mix, mut moves) = (mix?, set.moves[chooser].iter());
                Some(std::array::from_fn(|_| moves.next().map_or(0.0, |index| mix[index])))
            }
            Driver::Follows(other) if set.ends.len() > 1 => {
                Some(std::array::from_fn(|pair| f64::from(u8::from(pair == usize::from(other.choices[number])))))
            }
            _ => None,
        };
        Ok(Actions { state, set, chooser, mix, turns: f64::from(u8::from(mode.step.is_none())) })
    }

    /// A state that leads back only to itself. Each action is worth the mean of where it leaves for.
    #[inline(always)]
    fn solve_alone(&self, number: usize, actions: &Actions<'_>, known: &Solution) -> Solved {
        let (mut worths, sign) = ([0.0; Moves::MOST_AVAILABLE], if actions.chooser == Side::You { 1.0 } else { -1.0 });
        let (count, mut best) = (actions.count(), (0, f64::NEG_INFINITY));
        // With one action, its report gives its worth too.
        let compared = if count > 1 || known.reports.is_empty() { count } else { 0 };
        for (action, worth) in worths.iter_mut().enumerate().take(compared) {
            let (mut leaves, mut sum) = (0.0, 0.0);
            actions.follow(action, self.components, |target, chance| {
                if target != number {
                    (leaves, sum) = (leaves + chance, sum + chance * known.worths[target]);
                }
            });
            *worth = sign * if leaves > 0.0 { sum / leaves } else { self.endless };
            best = if *worth > best.1 { (action, *worth) } else { best };
        }
        let mut chosen = None::<(usize, Figures)>;
        for action in (0..count).filter(|&action| !known.reports.is_empty() && worths[action] >= best.1 - TIE) {
            let (mut leaves, mut sums) = (0.0, Figures::default());
            actions.follow(action, self.components, |target, chance| {
                if target != number {
                    (leaves, sums) = (leaves + chance, add_lanes(sums, chance, known.figures(target)));
                }
            });
            let figures = component::on_leaving(sums, leaves, actions.turns, self.endless);
            chosen = chosen.filter(|(_, shortest)| !is_shorter(&figures, shortest)).or(Some((action, figures)));
        }
        let (choice, mut figures) = chosen.unwrap_or((best.0, Figures::default()));
        if compared > 0 {
            figures[WORTH] = sign * best.1;
        }
        Solved { number: number as u32, choice: choice as u8, gap: 0.0, figures }
    }
}
