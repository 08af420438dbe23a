//! Solves one component, from the states that it leads to.

use std::ops::Range;

use super::component::{self, Component, Figures, LENGTH, WORTH, is_shorter};
use super::{Components, Driver, Solution, policy_iteration};
use crate::duel::{Mix, Moves};
use crate::odds::TIE;
use crate::odds::budget::{Meter, check_memory};
use crate::odds::exact::lanes::add_lanes;
use crate::odds::model::graph::{COST_OF_A_STATE, COST_OF_A_TRANSITION};
use crate::odds::model::{Model, State, TransitionSet};
use crate::{PerSide, Result, Side};

/// The memory of a transition while its component is solved: the number of its target, and its link.
const BYTES_OF_A_TRANSITION: f64 = 30.0;

pub(super) struct Solver<'a> {
    pub(super) model: &'a Model,
    pub(super) components: &'a Components,
    pub(super) drivers: PerSide<Driver<'a>>,
    /// What a bout that never ends is worth.
    pub(super) endless: f64,
    pub(super) meter: &'a Meter<'a>,
}

/// One state's part of a solution.
pub(super) struct Solved {
    pub(super) number: u32,
    pub(super) choice: u8,
    pub(super) gap: f64,
    pub(super) figures: Figures,
}

/// Room to work in, with the states of some components and where their transitions lead. Looking all those up in one
/// go lets the processor wait for many parts of memory at once.
#[derive(Default)]
pub(super) struct Scratch {
    members: Vec<(u32, State, u32)>,
    targets: Vec<u32>,
    /// The members and the targets that have been used.
    used: (usize, usize),
    component: Component,
}

impl Scratch {
    /// Brings what is `known` of the targets into the processor's cache.
    pub(super) fn touch(&self, known: &Solution) {
        std::hint::black_box(
            self.targets
                .iter()
                .map(|&target| known.figures(target as usize))
                .map(|figures| figures[WORTH] + figures[LENGTH])
                .sum::<f64>(),
        );
    }
}

/// The actions of one state: each pair of moves of a side who chooses, or one mix of them all.
struct Actions<'a> {
    number: u32,
    set: &'a TransitionSet,
    targets: &'a [u32],
    chooser: Side,
    /// The chance of each pair, where no one chooses.
    mix: Option<Box<[f64]>>,
    /// 1 if a turn begins here.
    turns: f64,
}

impl Actions<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        if self.mix.is_some() { 1 } else { self.set.ends.len() }
    }

    /// Shows `visit` each other state that an action can lead to, by its number, with its chance.
    #[inline(always)]
    fn follow(&self, action: usize, mut visit: impl FnMut(usize, f64)) {
        let pairs = if self.mix.is_some() { 0..self.set.ends.len() } else { action..action + 1 };
        for pair in pairs {
            let (span, share) = (self.set.span(pair), self.mix.as_ref().map_or(1.0, |mix| mix[pair]));
            let span = if share > 0.0 { span } else { 0..0 };
            for (transition, &target) in self.set.transitions[span.clone()].iter().zip(&self.targets[span]) {
                if target != self.number {
                    visit(target as usize, share * transition.chance);
                }
            }
        }
    }
}

impl Solver<'_> {
    /// Makes `scratch` ready to solve these components, in this order.
    pub(super) fn prepare(&self, task: &[u32], scratch: &mut Scratch) -> Result<()> {
        let (Components { graph, order, .. }, Scratch { members, targets, used, .. }) = (self.components, scratch);
        members.clear();
        targets.clear();
        *used = (0, 0);
        let numbers = task.iter().flat_map(|&component| &order[self.components.span(component as usize)]);
        members.extend(numbers.map(|&number| (number, graph.states[number as usize], graph.sets[number as usize])));
        let transitions: usize = members.iter().map(|&(.., set)| self.model.sets[set as usize].transitions.len()).sum();
        check_memory(transitions as f64 * BYTES_OF_A_TRANSITION)?;
        targets.reserve(transitions);
        for &(_, state, set) in members.iter() {
            graph.follow(state, &self.model.sets[set as usize].transitions, targets);
        }
        self.meter.advance(members.len() as f64 * COST_OF_A_STATE + transitions as f64 * COST_OF_A_TRANSITION)
    }

    /// Adds the states of the next `component` of `scratch` to `solved`.
    #[inline]
    pub(super) fn solve(
        &self,
        component: u32,
        known: &Solution,
        scratch: &mut Scratch,
        solved: &mut Vec<Solved>,
    ) -> Result<()> {
        let (span, mut gap) = (self.components.span(component as usize), 0.0_f64);
        let Scratch { members, targets, used, component } = scratch;
        let members = &members[used.0..][..span.len()];
        used.0 += span.len();
        component.clear(self.endless);
        for &(number, state, set) in members {
            let set = &self.model.sets[set as usize];
            let actions = self.actions(number, state, set, &targets[used.1..][..set.transitions.len()])?;
            used.1 += set.transitions.len();
            if !known.gaps.is_empty() {
                gap = actions.targets.iter().map(|&target| known.gaps[target as usize]).fold(gap, f64::max);
            }
            if members.len() == 1 {
                solved.push(Solved { gap, ..solve_alone(&actions, known, self.endless) });
                return Ok(());
            }
            add_member(component, &actions, span.clone(), &self.components.places, known);
        }
        let optimum = policy_iteration::solve(component, !known.reports.is_empty(), self.meter)?;
        for (member, (&(number, ..), figures)) in members.iter().zip(optimum.figures).enumerate() {
            let choice = (optimum.policy[member] - component.actions_of(member).start) as u8;
            solved.push(Solved { number, choice, gap: gap + optimum.gap, figures });
        }
        Ok(())
    }

    #[inline(always)]
    fn actions<'a>(
        &self,
        number: u32,
        state: State,
        set: &'a TransitionSet,
        targets: &'a [u32],
    ) -> Result<Actions<'a>> {
        let (chooser, mode) = (if set.moves.foe.is_empty() { Side::You } else { Side::Foe }, self.model.mode(state));
        let mix = match self.drivers[chooser] {
            Driver::Habit(habit) if set.ends.len() > 1 => {
                let at = self.model.situation(state, mode.turn);
                let mix = self.model.mix(habit, &at, chooser, set.moves[chooser]);
                self.meter.advance(self.model.account_for(&at)?)?;
                Some(mix.map(|mix| set.moves[chooser].iter().map(|index| mix[index]).collect())?)
            }
            Driver::Follows(other) if set.ends.len() > 1 => {
                let mut mix = Mix::only(other.choice(self.model, self.components, number as usize, chooser));
                mix.slip(set.moves[chooser], self.model.setting.slips_of(chooser));
                Some(set.moves[chooser].iter().map(|index| mix[index]).collect())
            }
            _ => None,
        };
        Ok(Actions { number, set, targets, chooser, mix, turns: f64::from(u8::from(mode.step.is_none())) })
    }
}

/// Adds a state to `component`, whose members have this `span` of `places`.
#[inline]
fn add_member(component: &mut Component, actions: &Actions<'_>, span: Range<usize>, places: &[u32], known: &Solution) {
    for action in 0..actions.count() {
        let (mut exit, mut sums) = (0.0, Figures::default());
        actions.follow(action, |target, chance| match (places[target] as usize).wrapping_sub(span.start) {
            member if member < span.len() => component.add_link(member, chance),
            _ => (exit, sums) = (exit + chance, add_lanes(sums, chance, known.figures(target))),
        });
        component.end_action(exit, sums, actions.turns);
    }
    component.end_member(actions.chooser);
}

/// A state that leads back only to itself. Each action is worth the mean of where it leaves for.
#[inline(always)]
fn solve_alone(actions: &Actions<'_>, known: &Solution, endless: f64) -> Solved {
    let (mut worths, sign) = ([0.0; Moves::MOST_AVAILABLE], if actions.chooser == Side::You { 1.0 } else { -1.0 });
    let (count, mut best) = (actions.count(), (0, f64::NEG_INFINITY));
    // With one action, its report gives its worth too.
    let compared = if count > 1 || known.reports.is_empty() { count } else { 0 };
    for (action, worth) in worths.iter_mut().enumerate().take(compared) {
        let (mut leaves, mut sum) = (0.0, 0.0);
        actions.follow(action, |target, chance| (leaves, sum) = (leaves + chance, sum + chance * known.worths[target]));
        *worth = sign * if leaves > 0.0 { sum / leaves } else { endless };
        best = if *worth > best.1 { (action, *worth) } else { best };
    }
    let mut chosen = None::<(usize, Figures)>;
    for action in (0..count).filter(|&action| !known.reports.is_empty() && worths[action] >= best.1 - TIE) {
        let (mut leaves, mut sums) = (0.0, Figures::default());
        actions.follow(action, |target, chance| {
            (leaves, sums) = (leaves + chance, add_lanes(sums, chance, known.figures(target)))
        });
        let figures = component::on_leaving(sums, leaves, actions.turns, endless);
        chosen = chosen.filter(|(_, shortest)| !is_shorter(&figures, shortest)).or(Some((action, figures)));
    }
    let (choice, mut figures) = chosen.unwrap_or((best.0, Figures::default()));
    if compared > 0 {
        figures[WORTH] = sign * best.1;
    }
    Solved { number: actions.number, choice: choice as u8, gap: 0.0, figures }
}
