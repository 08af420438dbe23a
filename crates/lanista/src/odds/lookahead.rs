//! Lets an opponent search ahead through a bout of perfect play: each position gives its score, its mixes and its
//! successors.
//!
//! They come from the exact equilibrium if there is one, and otherwise from the learnt one, with sampled successors.
//! The caller need not know which.

use std::collections::BTreeMap;

use super::Measure;
use super::estimate::{Scenario, Simulator, Snapshot, StrongPlay};
use super::exact::Policy;
use super::model::{State, Transition};
use crate::duel::{Choices, Mix, Moves, Outcome, pairs};
use crate::{PerSide, Side};

/// Where the outcomes of a pair of moves are not listed, so many are drawn.
const DRAWS: u64 = 12;

/// A position of that bout.
#[derive(Clone)]
pub(crate) struct Spot<'a>(Kind<'a>);

#[derive(Clone)]
enum Kind<'a> {
    Solved { policy: &'a Policy, state: State, played: u32 },
    Learnt { scenario: &'a Scenario, play: &'a StrongPlay, snapshot: Box<Snapshot>, available: PerSide<Moves> },
}

impl<'a> Spot<'a> {
    pub(super) fn solved(policy: &'a Policy, state: State, played: u32) -> Self {
        Self(Kind::Solved { policy, state, played })
    }

    /// A fault of the rules is left for the real bout to meet.
    pub(super) fn learnt(scenario: &'a Scenario, play: &'a StrongPlay, snapshot: Snapshot) -> Self {
        let available = Simulator::new(scenario, 0).available(&snapshot).unwrap_or_default();
        Self(Kind::Learnt { scenario, play, snapshot: snapshot.into(), available })
    }

    fn outcome(&self) -> Option<Outcome> {
        match &self.0 {
            Kind::Solved { policy, state, played } => {
                policy.model.outcome(*state).or((policy.limit() == Some(*played)).then_some(Outcome::Draw))
            }
            Kind::Learnt { snapshot, .. } => snapshot.outcome(),
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.outcome().is_none()
    }

    pub(crate) fn lives(&self) -> PerSide<i32> {
        match &self.0 {
            Kind::Solved { state, .. } => state.lives,
            Kind::Learnt { snapshot, .. } => snapshot.position.lives,
        }
    }

    pub(crate) fn gauges(&self) -> &[i32] {
        match &self.0 {
            Kind::Solved { policy, state, .. } => &policy.model.mode(*state).gauges,
            Kind::Learnt { snapshot, .. } => &snapshot.position.gauges,
        }
    }

    /// Yours, if both play perfectly from here.
    pub(crate) fn score(&self) -> f64 {
        match (self.outcome(), &self.0) {
            (Some(outcome), _) => Measure::Score.of(outcome, 0.0),
            (None, Kind::Solved { policy, state, played }) => policy.score(*state, *played).unwrap_or(0.5),
            (None, Kind::Learnt { play, snapshot, available, .. }) => play.score(snapshot, *available),
        }
    }

    pub(crate) fn mix(&self, side: Side) -> Mix {
        match &self.0 {
            Kind::Solved { policy, state, played } => policy.mix(*state, *played, side),
            Kind::Learnt { scenario, play, snapshot, available } => play.mix(scenario, snapshot, *available, side).ok(),
        }
        .unwrap_or_default()
    }

    pub(crate) fn available(&self, side: Side) -> Moves {
        match &self.0 {
            Kind::Solved { policy, state, .. } => policy.transitions(*state).map_or(Moves::NONE, |set| set.moves[side]),
            Kind::Learnt { available, .. } => available[side],
        }
    }

    /// Each outcome of each pair of moves, with its chance given those moves.
    pub(crate) fn outcomes(&self) -> Vec<(Choices, Self, f64)> {
        let mut all = Vec::new();
        match &self.0 {
            &Kind::Solved { policy, state, played } => {
                for (moves, transitions) in policy.transitions(state).into_iter().flat_map(|set| set.by_pair()) {
                    follow(policy, state, transitions, |next, chance| {
                        all.push((moves, Self::solved(policy, next, played + 1), chance))
                    });
                }
            }
            Kind::Learnt { scenario, play, snapshot, available } => {
                for (moves, seed) in pairs(*available).flat_map(|moves| (0..DRAWS).map(move |seed| (moves, seed))) {
                    let mut next = Snapshot::clone(snapshot);
                    if Simulator::new(scenario, seed).advance(&mut next, moves).is_ok() {
                        all.push((moves, Self::learnt(scenario, play, next), 1.0 / DRAWS as f64));
                    }
                }
            }
        }
        all
    }
}

/// Follows the `first` transitions from `start` through any further steps, and shows `visit` where the turn can end.
pub(super) fn follow(policy: &Policy, start: State, first: &[Transition], mut visit: impl FnMut(State, f64)) {
    // In the order of their steps, so that each state is followed once.
    let mut waiting = BTreeMap::<(u32, u32, i32, i32), (State, f64)>::new();
    let mut from = Some((start, 1.0, first));
    while let Some((state, weight, transitions)) = from {
        for (next, chance) in transitions.iter().map(|transition| (state.after(transition), weight * transition.chance))
        {
            match &policy.model.mode(next).step {
                Some(step) => {
                    waiting.entry((step.number, next.mode, next.lives.you, next.lives.foe)).or_insert((next, 0.0)).1 +=
                        chance
                }
                None => visit(next, chance),
            }
        }
        from = waiting
            .pop_first()
            .and_then(|(_, (state, weight))| Some((state, weight, &policy.transitions(state)?.transitions[..])));
    }
}
