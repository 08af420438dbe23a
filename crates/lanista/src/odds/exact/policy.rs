//! A [`Plan`], kept with its bout so that it can be looked up turn after turn.

use super::matchup::Matchup;
use super::plan::Plan;
use crate::duel::{Bout, Mix, Player};
use crate::odds::budget::Meter;
use crate::odds::model::{Model, Query, State, TransitionSet};
use crate::{PerSide, Result, Side};

pub(in crate::odds) struct Policy {
    pub(in crate::odds) matchup: Matchup,
    pub(in crate::odds) model: Model,
    pub(in crate::odds) plan: Plan,
}

impl Policy {
    pub(in crate::odds) fn new(
        matchup: Matchup,
        mut model: Model,
        queries: &[Query],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        Ok(Self { plan: Plan::new(&matchup, &mut model, queries, meter)?, matchup, model })
    }

    /// The mix of `side` in an open position, `played` turns after the start, if the policy reaches so far.
    pub(in crate::odds) fn mix(&self, state: State, played: u32, side: Side) -> Option<Mix> {
        self.plan.mix(&self.model, state, played, side)
    }

    /// In an equilibrium, your score in an open position.
    pub(in crate::odds) fn score(&self, state: State, played: u32) -> Option<f64> {
        self.plan.score(&self.model, state, played)
    }

    /// In an equilibrium, the transitions of an open state.
    pub(in crate::odds) fn transitions(&self, state: State) -> Option<&TransitionSet> {
        let graph = self.plan.graph()?;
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
        let played = match by_the_limit {
            Some(played) if solved.is_an_equilibrium() && !outline.reads_turn => played?,
            Some(played) => played.filter(|_| played == by_the_turn)?,
            None => by_the_turn.filter(|_| solved.limit == asked.limit)?,
        };
        let is_the_same =
            solved.players == players && *solved.rules() == bout.rules && Side::BOTH.into_iter().all(same_fighter);
        Some((self.model.find(&bout.position, played).filter(|_| is_the_same)?, played))
    }
}
