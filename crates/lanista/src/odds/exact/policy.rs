//! What best or perfect play does wherever a bout can lead, kept so that it can be looked up turn after turn.

use super::components::{Components, Solution};
use super::equilibrium::Equilibrium;
use super::induction::Layout;
use super::matchup::Matchup;
use super::value::Detail;
use crate::duel::{Bout, Mix, Player};
use crate::odds::budget::Meter;
use crate::odds::model::{Model, Query, State, TransitionSet};
use crate::{PerSide, Result, Side};

const MOST_CHOICES_KEPT: usize = 100_000_000;

pub(in crate::odds) struct Policy {
    matchup: Matchup,
    pub(in crate::odds) model: Model,
    kept: Kept,
}

enum Kept {
    /// One choice in each state, whatever the turn.
    Steady(Components, Solution),
    /// The option taken in each cell, for each turn from the first.
    ByTurn(Layout, Vec<Vec<u8>>),
    /// With the turns for which they serve.
    Mixes(Equilibrium, u32),
}

impl Policy {
    /// With no limit, it looks twice as far ahead as the first turn needs, and so serves for as many turns as that.
    pub(in crate::odds) fn new(
        matchup: Matchup,
        mut model: Model,
        queries: &[Query],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        if matchup.is_steady() {
            let (components, solution) =
                matchup.solve_steadily(&mut model, queries, matchup.objective(), Detail::Report, meter)?;
            return Ok(Self { matchup, model, kept: Kept::Steady(components, solution) });
        }
        let horizon = match matchup.limit.filter(|_| matchup.is_an_equilibrium()) {
            Some(limit) => limit,
            None => {
                matchup
                    .settle(queries, meter, |turns| {
                        matchup.attempt(&mut model, queries, turns, Detail::Bounds, None, meter)
                    })?
                    .1
            }
        };
        let turns = matchup.turns(horizon.saturating_mul(2));
        let served = if matchup.limit == Some(turns) { turns } else { horizon };
        let meter = meter.with_room_for(2.0);
        let kept = if matchup.is_an_equilibrium() {
            Kept::Mixes(Equilibrium::solve(&mut model, matchup.end(turns), queries, true, &meter)?.0, served)
        } else {
            let mut layers = Vec::new();
            let (_, layout) = matchup.sweep::<3>(&mut model, queries, turns, None, None, &meter, |sweep, played| {
                if played < served && played as usize * sweep.choices().len() < MOST_CHOICES_KEPT {
                    layers.push(sweep.choices().to_vec());
                }
            })?;
            layers.reverse();
            Kept::ByTurn(layout, layers)
        };
        Ok(Self { matchup, model, kept })
    }

    /// The mix of `side` in an open position, `played` turns after the start, if the policy reaches so far.
    pub(in crate::odds) fn mix(&self, state: State, played: u32, side: Side) -> Option<Mix> {
        let chosen = match &self.kept {
            Kept::Mixes(equilibrium, served) => {
                return equilibrium.mix(&self.model, state, played, side).filter(|_| played < *served);
            }
            Kept::Steady(components, solution) => {
                solution.choice(&self.model, components, components.graph.find(state)?, side)
            }
            Kept::ByTurn(layout, layers) => {
                let moves = self.model.sets[layout.set(&self.model, state, played)?].moves[side];
                moves.iter().nth(layers.get(played as usize)?[layout.cell(state)].into())
            }
        };
        Some(Mix::only(chosen))
    }

    /// In an equilibrium, your score in an open position.
    pub(in crate::odds) fn score(&self, state: State, played: u32) -> Option<f64> {
        match &self.kept {
            Kept::Mixes(equilibrium, _) => equilibrium.score(&self.model, state, played),
            Kept::Steady(components, solution) => components.graph.find(state).map(|number| solution.worth(number)),
            Kept::ByTurn(..) => None,
        }
    }

    /// In an equilibrium, the transitions of an open state.
    pub(in crate::odds) fn transitions(&self, state: State) -> Option<&TransitionSet> {
        let graph = match &self.kept {
            Kept::Mixes(equilibrium, _) => &equilibrium.reach.graph,
            Kept::Steady(components, _) => &components.graph,
            Kept::ByTurn(..) => return None,
        };
        self.model.sets.get(graph.sets[graph.find(state)?] as usize)
    }

    pub(in crate::odds) fn limit(&self) -> Option<u32> {
        self.matchup.limit
    }

    /// The state of a bout, and the turns since the start, if it is the one that was solved.
    pub(in crate::odds) fn find(&self, bout: &Bout, players: PerSide<Player>) -> Option<(State, u32)> {
        let (solved, asked) = (&self.matchup, Matchup::of_bout(bout, players));
        let outline = bout.rules.outline();
        let same_fighter = |side| {
            let [one, other] = [solved, &asked].map(|matchup| matchup.setting.fighters[side].clone());
            if outline.life_has_no_cap {
                one.with(outline.life, 0) == other.with(outline.life, 0)
            } else {
                one == other
            }
        };
        let by_the_limit = solved.limit.zip(asked.limit).map(|(then, now)| then.checked_sub(now));
        let by_the_turn = bout.turn.checked_sub(solved.setting.first_turn);
        let played = match (&self.kept, by_the_limit) {
            (Kept::Mixes(..), Some(played)) if !outline.reads_turn => played?,
            (_, Some(played)) => played.filter(|_| played == by_the_turn)?,
            (_, None) => by_the_turn.filter(|_| solved.limit == asked.limit)?,
        };
        let is_the_same =
            solved.players == players && *solved.rules() == bout.rules && Side::BOTH.into_iter().all(same_fighter);
        Some((self.model.find(&bout.position, played).filter(|_| is_the_same)?, played))
    }
}
