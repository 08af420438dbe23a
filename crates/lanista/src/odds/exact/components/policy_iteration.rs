//! Best play in one component, by Howard's policy iteration: evaluate a policy, switch each member to an action that
//! does better under those figures, and stop when none does. Such a policy is optimal.
//!
//! Where both sides choose, the foe's reply is made his best before each of your switches, after Hoffman and Karp.

use super::component::{Component, Figures, LENGTH, Policy, WORTH, is_shorter};
use super::evaluation::Evaluator;
use super::stalling;
use crate::odds::TIE;
use crate::odds::budget::Meter;
use crate::{Result, Side};

/// An advantage this small may be rounding.
const ROUNDING: f64 = 4e-15;

/// Value iteration only finds a policy to start from, so it stops early.
const MOST_WARM_UP_SWEEPS: usize = 60;
const WARM: f64 = 1e-6;
const COST_OF_A_LINK: f64 = 0.1;

const MOST_IMPROVEMENTS: usize = 300;
const MOST_SHORTENINGS: usize = 12;
/// Ties are left unbroken where breaking them would cost more worth than this, over all the turns of a long bout.
const MOST_LOST_TO_TIES: f64 = 1e-10;

pub(super) struct Optimum {
    pub(super) policy: Policy,
    pub(super) figures: Vec<Figures>,
    /// How far any worth may be from the truth.
    pub(super) gap: f64,
}

/// If it `breaks_ties`, it takes the shortest bout among actions that tie, and then the first action.
pub(super) fn solve(component: &Component, breaks_ties: bool, meter: &Meter<'_>) -> Result<Optimum> {
    let (mut evaluator, mut policy) = (Evaluator::new(component, meter), warm_up(component, meter)?);
    let mut improvements = 0;
    let optimum = loop {
        let (figures, gap) = evaluator.evaluate(&policy)?;
        meter.advance(component.link_count() as f64 * COST_OF_A_LINK)?;
        improvements += 1;
        if improvements == MOST_IMPROVEMENTS {
            // Rounding has kept the policy changing, and nothing is proved.
            break Optimum { policy, figures, gap: 1.0 };
        }
        if ![Side::Foe, Side::You].into_iter().any(|side| improve(component, &mut policy, &figures, side)) {
            break Optimum { policy, figures, gap };
        }
    };
    let optimum = hold_against_stalling(component, optimum, &mut evaluator)?;
    if breaks_ties { shorten(component, optimum, &mut evaluator) } else { Ok(optimum) }
}

/// A few sweeps of value iteration.
fn warm_up(component: &Component, meter: &Meter<'_>) -> Result<Policy> {
    let mut policy: Policy = (0..component.len()).map(|member| component.actions_of(member).start).collect();
    let mut worths = vec![component.endless; component.len()];
    for _ in (0..MOST_WARM_UP_SWEEPS).filter(|_| component.actions.len() > component.len()) {
        let mut change = 0.0_f64;
        for member in 0..component.len() {
            let (sign, mut best) = (component.sign(member), f64::NEG_INFINITY);
            for action in component.actions_of(member) {
                let within: f64 = component.links(action).map(|(other, chance)| chance * worths[other]).sum();
                let worth = sign * (component.actions[action].reward[WORTH] + within);
                if worth > best + ROUNDING {
                    (best, policy[member]) = (worth, action);
                }
            }
            change = change.max((sign * best - std::mem::replace(&mut worths[member], sign * best)).abs());
        }
        meter.advance(component.link_count() as f64 * COST_OF_A_LINK)?;
        if change < WARM {
            break;
        }
    }
    Ok(policy)
}

/// Switches the members of `side` to better actions. Says whether there were any.
fn improve(component: &Component, policy: &mut Policy, figures: &[Figures], side: Side) -> bool {
    let (mut has_a_choice, mut has_improved) = (false, false);
    for member in component.choices_of(side) {
        let mut best = component.advantage(member, policy[member], figures).max(0.0) + ROUNDING;
        for action in component.actions_of(member) {
            let advantage = component.advantage(member, action, figures);
            if advantage > best {
                (best, policy[member], has_improved) = (advantage, action, true);
            }
        }
        has_a_choice = true;
    }
    if has_improved || !has_a_choice {
        return has_improved;
    }
    // The foe replies to your policy as it stands, but yours must hold against any reply.
    let stall = stalling::find(component, policy, figures, side, side == Side::You);
    if stall.is_possible {
        *policy = stall.policy;
    }
    stall.is_possible
}

/// The foe's best reply to your policy may rely on your never stalling. This makes it one that allows none.
fn hold_against_stalling(component: &Component, optimum: Optimum, evaluator: &mut Evaluator<'_>) -> Result<Optimum> {
    if !is_a_game(component) {
        return Ok(optimum);
    }
    let policy = stalling::find(component, &optimum.policy, &optimum.figures, Side::You, true).policy;
    if policy == optimum.policy {
        return Ok(optimum);
    }
    let (figures, gap) = evaluator.evaluate(&policy)?;
    Ok(with_worths_of(&optimum, Optimum { policy, figures, gap }))
}

fn is_a_game(component: &Component) -> bool {
    Side::BOTH.into_iter().all(|side| component.choices_of(side).next().is_some())
}

fn with_worths_of(optimum: &Optimum, mut tied: Optimum) -> Optimum {
    tied.figures.iter_mut().zip(&optimum.figures).for_each(|(tied, best)| tied[WORTH] = best[WORTH]);
    Optimum { gap: optimum.gap.max(tied.gap), ..tied }
}

/// Policy iteration once more, for the length of the bout, among the actions that tie for worth.
fn shorten(component: &Component, mut optimum: Optimum, evaluator: &mut Evaluator<'_>) -> Result<Optimum> {
    let choices = || Side::BOTH.into_iter().flat_map(|side| component.choices_of(side));
    for _ in 0..MOST_SHORTENINGS {
        let mut policy = optimum.policy.clone();
        for member in choices() {
            let ties = |&action: &usize| component.advantage(member, action, &optimum.figures) >= -TIE;
            let mut shortest = optimum.figures[member];
            for action in component.actions_of(member).filter(|&action| action != optimum.policy[member]).filter(ties) {
                let figures = component.look_ahead(action, &optimum.figures);
                // In a bout so long that one more turn is lost in rounding, an equal length may hide a stand-off.
                let is_as_short = action < policy[member] && shortest[LENGTH] < 1e9 && !is_shorter(&shortest, &figures);
                if is_as_short || is_shorter(&figures, &shortest) {
                    (shortest, policy[member]) = (figures, action);
                }
            }
        }
        if policy == optimum.policy {
            break;
        }
        let (figures, gap) = evaluator.evaluate(&policy)?;
        let costs_worth = figures
            .iter()
            .zip(&optimum.figures)
            .any(|(new, best)| (new[WORTH] - best[WORTH]).abs() > MOST_LOST_TO_TIES);
        let lets_him_stall = |side| stalling::find(component, &policy, &optimum.figures, side, false).is_possible;
        if costs_worth || (is_a_game(component) && Side::BOTH.into_iter().any(lets_him_stall)) {
            break;
        }
        optimum = with_worths_of(&optimum, Optimum { policy, figures, gap });
    }
    Ok(optimum)
}
