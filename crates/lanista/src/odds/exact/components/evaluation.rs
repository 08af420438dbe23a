//! The figures of one policy in a component.
//!
//! Most components are soon left, and Gauss-Seidel iteration then finds where within a few dozen sweeps. It carries
//! along the chance that is still unaccounted for, and stops when that is below rounding. The others are solved directly.

use super::component::{Component, Evaluation, Figures, Policy, UNKNOWN, stand_off};
use super::linear;
use crate::Result;
use crate::odds::budget::Meter;

/// A chance that is lost in the rounding of a sum of chances.
const ROUNDING: f64 = 1e-15;

/// Up to the first size, a direct solution is quicker than iteration. Up to the second, a dense one is quicker than a sparse.
const TINY: usize = 12;
const SMALL: usize = 200;

/// After its first sweeps, iteration must keep up the pace that would end it within the most.
const FIRST_SWEEPS: usize = 40;
const MOST_SWEEPS: usize = 400;

const COST_OF_A_LINK: f64 = 0.12;

pub(super) struct Evaluator<'a> {
    component: &'a Component,
    meter: &'a Meter<'a>,
    /// Whether iteration has proved too slow here.
    is_slow: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(component: &'a Component, meter: &'a Meter<'a>) -> Self {
        Self { component, meter, is_slow: component.len() <= TINY }
    }

    pub(super) fn evaluate(&mut self, policy: &Policy) -> Result<Evaluation> {
        let (component, mut figures) = (self.component, vec![Figures::default(); self.component.len()]);
        figures.iter_mut().for_each(|figures| figures[UNKNOWN] = 1.0);
        if !self.is_slow && self.iterate(policy, (0..component.len()).collect(), &mut figures, true)? {
            return Ok((figures, 0.0));
        }
        self.is_slow = true;
        if component.len() <= SMALL {
            return linear::eliminate(component, policy, self.meter).map(|figures| (figures, 0.0));
        }
        let can_leave = self.can_leave(policy);
        if let Some(evaluation) = linear::factorise(component, policy, &can_leave, self.meter)? {
            return Ok(evaluation);
        }
        // The sparse factors were too large or too inexact. Iterate however long it takes, or until the meter refuses.
        let (free, trapped): (Vec<_>, Vec<_>) = (0..component.len()).partition(|&member| can_leave[member]);
        trapped.into_iter().for_each(|member| figures[member] = stand_off(component.endless));
        self.iterate(policy, free, &mut figures, false).map(|_| (figures, 0.0))
    }

    /// Sweeps `members` until nothing is unknown, or until it `may_give_up` and is slow. Says whether it got there.
    fn iterate(
        &self,
        policy: &Policy,
        members: Vec<usize>,
        figures: &mut [Figures],
        may_give_up: bool,
    ) -> Result<bool> {
        let links: usize = members.iter().map(|&member| 2 + self.component.links(policy[member]).len()).sum();
        let (mut sweeps, mut on_pace) = (0, 1.0);
        loop {
            let unknown = sweep(self.component, policy, &members, figures);
            self.meter.advance(links as f64 * COST_OF_A_LINK)?;
            sweeps += 1;
            if sweeps > FIRST_SWEEPS {
                on_pace *= 1.0 + libm::log(ROUNDING) / MOST_SWEEPS as f64;
            }
            if unknown < ROUNDING || (may_give_up && sweeps > FIRST_SWEEPS && unknown > on_pace) {
                return Ok(unknown < ROUNDING);
            }
        }
    }

    /// Whether the policy can ever take each member out of the component.
    fn can_leave(&self, policy: &Policy) -> Vec<bool> {
        let component = self.component;
        let mut led_from = vec![Vec::new(); component.len()];
        for (member, &action) in policy.iter().enumerate() {
            component.links(action).for_each(|(other, _)| led_from[other].push(member as u32));
        }
        let mut can_leave: Vec<bool> = policy.iter().map(|&action| component.actions[action].exit > 0.0).collect();
        let mut open: Vec<usize> = (0..component.len()).filter(|&member| can_leave[member]).collect();
        while let Some(reached) = open.pop() {
            let earlier = led_from[reached].iter().map(|&member| member as usize);
            open.extend(earlier.filter(|&member| !std::mem::replace(&mut can_leave[member], true)));
        }
        can_leave
    }
}

/// Gives the most that is still unknown of any member.
///
/// It is compiled a second time for AVX2. That has no fused multiply-add, so both give the same bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sweep(component: &Component, policy: &Policy, members: &[usize], figures: &mut [Figures]) -> f64 {
    let mut unknown = 0.0_f64;
    for &member in members {
        figures[member] = component.look_ahead(policy[member], figures);
        unknown = unknown.max(figures[member][UNKNOWN]);
    }
    unknown
}
