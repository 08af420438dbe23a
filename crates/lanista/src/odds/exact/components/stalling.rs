//! Finds where a side who is doing worse than a draw can keep the bout going for ever.
//!
//! Policy iteration cannot see that by itself: one more turn of waiting is worth exactly what he has now.

use super::component::{Component, Figures, Policy, WORTH};
use crate::Side;
use crate::odds::TIE;

pub(super) struct Stall {
    /// Whether there is any member from which he can.
    pub(super) is_possible: bool,
    /// The policy, changed so that he does there, and so that the other side gives him no chance to anywhere else.
    pub(super) policy: Policy,
}

/// The greatest set of members in which `side` can stay by actions that tie. The other side keeps to `policy`, unless
/// he is `free` to use any that tie.
pub(super) fn find(component: &Component, policy: &Policy, figures: &[Figures], side: Side, free: bool) -> Stall {
    let sign = if side == Side::You { 1.0 } else { -1.0 };
    let mut inside: Vec<bool> =
        figures.iter().map(|figures| sign * (component.endless - figures[WORTH]) > TIE).collect();
    let (mut changed, mut has_shrunk) = (policy.clone(), true);
    while std::mem::take(&mut has_shrunk) {
        for member in 0..component.len() {
            if !inside[member] {
                continue;
            }
            let is_his = component.chooser(member) == side;
            let ties = |&action: &usize| (is_his || free) && component.advantage(member, action, figures) >= -TIE;
            let stays = |action: usize| {
                component.actions[action].exit == 0.0 && component.links(action).all(|(other, _)| inside[other])
            };
            let mut allowed = [policy[member]].into_iter().chain(component.actions_of(member).filter(ties));
            let found = allowed.find(|&action| stays(action) == is_his);
            changed[member] = found.unwrap_or(policy[member]);
            if found.is_some() != is_his {
                (inside[member], has_shrunk) = (false, true);
            }
        }
    }
    Stall { is_possible: inside.contains(&true), policy: changed }
}
