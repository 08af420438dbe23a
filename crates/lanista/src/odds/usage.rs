//! How often perfect play makes each move, and which other moves dominate it. An audit explains by these why a move
//! does not matter.
//!
//! The frequencies come from following the equilibrium forward. Dominance is found by comparing the rows of the matrix
//! game in every position that can be reached.

use rustc_hash::FxHashSet;

use super::TOLERANCE;
use super::budget::Meter;
use super::estimate::{Purpose, Sampler, Scenario, StrongPlay};
use super::exact::{Flow, Matchup, Passage, Policy};
use super::lookahead::{Spot, follow};
use super::model::State;
use super::model::opening::opened;
use crate::duel::{Fighter, Mix, Moves, Player, Rules};
use crate::{PerSide, Result};

/// In an estimate, the bouts that are watched.
const BOUTS_WATCHED: u64 = 2000;
/// The work of looking up where one transition leads.
const COST_OF_A_LOOK: f64 = 3.0;

/// Your moves in some bouts of perfect play. Each figure is a sum over the turns of those, by their chances.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// The turns in which you have any move.
    pub(crate) turns: f64,
    /// For each move: the turns in which it is available, and how often you make each move in those.
    pub(crate) offered: Vec<(f64, Mix)>,
    /// For each move, those that are at least as good in every position in which it is available, whatever the foe
    /// does. An estimate proves that of none.
    pub(crate) outdone_by: Vec<Moves>,
    pub(crate) is_exact: bool,
}

impl Usage {
    /// Of no bouts at all.
    pub(crate) fn new(rules: &Rules) -> Self {
        let moves = rules.outline().moves.len();
        let outdone_by = (0..moves).map(|index| Moves::ALL.without(index)).collect();
        Self { turns: 0.0, offered: vec![(0.0, Mix::default()); moves], outdone_by, is_exact: true }
    }

    /// Adds a bout between `fighters`. Only the `suspects` are held against the other moves.
    pub(crate) fn with_bout(
        &self,
        rules: &Rules,
        (fighters, limit): (&PerSide<Fighter>, Option<u32>),
        suspects: Moves,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let players = PerSide::from_fn(|_| Player::Perfect);
        let solve = |meter: &Meter<'_>| {
            let (matchup, mut usage) = (Matchup::new(rules, fighters.clone(), players).within(limit), self.clone());
            meter.take_on(3.0 * matchup.work()?)?;
            let mut model = matchup.model();
            let (openings, queries) = opened(&mut model, &[], meter)?;
            let mut policy = Policy::new(matchup, model, &queries, meter)?;
            let starts = openings.iter().map(|opening| (opening.state, 0, opening.chance)).collect();
            Flow::new(&policy.matchup, &mut policy.model, &policy.plan, meter).run(starts, |passage, chance| {
                if let Passage::Turn(choices) = passage {
                    usage.note(choices.you.0, &choices.you.1, chance);
                }
            })?;
            usage.compare_moves(&policy, openings.iter().map(|opening| opening.state).collect(), suspects, meter)?;
            Ok(usage)
        };
        let estimate = |meter: &Meter<'_>| {
            let scenario = Scenario::between(rules, fighters.clone(), players, limit);
            let (play, mut usage) = (StrongPlay::find(&scenario, Purpose::Figure, meter)?, self.clone());
            Sampler::new(&scenario, &play, meter).watch(0..BOUTS_WATCHED, |_, available, made| {
                usage.note(available.you, &Mix::only(made.you), 1.0 / BOUTS_WATCHED as f64)
            })?;
            usage.outdone_by.fill(Moves::NONE);
            Ok(Self { is_exact: false, ..usage })
        };
        meter.exact_or(solve, estimate)
    }

    fn note(&mut self, available: Moves, mix: &Mix, chance: f64) {
        self.turns += if available.is_empty() { 0.0 } else { chance };
        for index in available.iter() {
            self.offered[index].0 += chance;
            self.offered[index].1.add(chance, mix);
        }
    }

    /// Goes through every position that any play can reach from those that are `open`, until no suspect is outdone.
    fn compare_moves(
        &mut self,
        policy: &Policy,
        mut open: Vec<State>,
        suspects: Moves,
        meter: &Meter<'_>,
    ) -> Result<()> {
        let (mut seen, mut played) = (FxHashSet::default(), 0);
        while !open.is_empty() && suspects.iter().any(|index| !self.outdone_by[index].is_empty()) {
            if !policy.matchup.is_steady() {
                seen.clear();
            }
            for state in std::mem::take(&mut open) {
                let is_solved = Spot::solved(policy, state, played).is_open() && policy.score(state, played).is_some();
                let Some(set) = policy.transitions(state).filter(|_| is_solved) else { continue };
                let (mut payoffs, mut looks) = (Vec::new(), 0.0);
                for (_, transitions) in set.by_pair() {
                    let mut payoff = 0.0;
                    follow(policy, state, transitions, |next, chance| {
                        (payoff, looks) =
                            (payoff + chance * Spot::solved(policy, next, played + 1).score(), looks + 1.0);
                        open.extend(seen.insert(next).then_some(next));
                    });
                    payoffs.push(payoff);
                }
                meter.advance(looks * COST_OF_A_LOOK)?;
                let rows = || set.moves.you.iter().zip(payoffs.chunks(set.shape().foe));
                for (index, own) in rows().filter(|(index, _)| suspects.contains(*index)) {
                    let is_no_worse =
                        |(_, other): &(_, &[f64])| other.iter().zip(own).all(|(other, own)| other + TOLERANCE >= *own);
                    self.outdone_by[index] = self.outdone_by[index]
                        .intersection(rows().filter(is_no_worse).map(|(other, _)| other).collect());
                }
            }
            played += 1;
        }
        Ok(())
    }
}
