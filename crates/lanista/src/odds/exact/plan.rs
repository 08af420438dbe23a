//! What each side who has no habit means to do, wherever a bout can lead.

use std::ops::Range;

use super::equilibrium::Equilibrium;
use super::induction::{Clock, Layout, Sweep};
use super::matchup::Matchup;
use super::steady::SteadyPlay;
use super::value::{Detail, Objective};
use crate::duel::{Mix, Player};
use crate::odds::budget::Meter;
use crate::odds::model::graph::Graph;
use crate::odds::model::{Model, Query, State};
use crate::{Result, Side};

const MOST_CHOICES_KEPT: usize = 100_000_000;

pub(in crate::odds) enum Plan {
    /// One choice in each state, whatever the turn.
    Steady(Box<SteadyPlay>),
    ByTurn {
        /// There against perfect play.
        perfect: Option<Box<Equilibrium>>,
        /// There if a side replies to the other: the option that he takes in each cell, for each turn from the first.
        replies: Option<(Layout, Vec<Vec<u8>>)>,
        /// The turns for which it holds.
        served: u32,
    },
}

impl Plan {
    /// With no limit, it looks twice as far ahead as the first turn needs, and so serves for as many turns as that.
    pub(in crate::odds) fn new(
        matchup: &Matchup,
        model: &mut Model,
        queries: &[Query],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        if matchup.is_steady() {
            return Self::steady(matchup, model, queries, matchup.objective(), meter);
        } else if matchup.players.you.habit().and(matchup.players.foe.habit()).is_some() {
            return Ok(Self::ByTurn { perfect: None, replies: None, served: u32::MAX });
        }
        let horizon = match matchup.limit.filter(|_| matchup.is_an_equilibrium()) {
            Some(limit) => limit,
            None => {
                let attempt = |turns| matchup.attempt(model, queries, turns, Detail::Bounds, None, meter);
                matchup.settle(queries, meter, attempt)?.1
            }
        };
        let turns = matchup.turns(horizon.saturating_mul(2));
        let served = if matchup.limit == Some(turns) { turns } else { horizon };
        Self::by_turn(matchup, model, queries, matchup.objective(), (0..turns, served), &meter.with_room_for(2.0))
    }

    pub(super) fn steady(
        matchup: &Matchup,
        model: &mut Model,
        queries: &[Query],
        objective: Objective<'_>,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        Ok(Self::Steady(matchup.steady_play(model, queries, objective, Detail::Report, meter)?.into()))
    }

    /// Works back over a `span` of a career's turns, and keeps the first so many that are `served`.
    pub(super) fn by_turn(
        matchup: &Matchup,
        model: &mut Model,
        queries: &[Query],
        objective: Objective<'_>,
        (span, served): (Range<u32>, u32),
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let (end, players) = (matchup.end(span.len() as u32), matchup.players);
        let solve_perfect = || Equilibrium::solve(model, end, queries, true, meter).map(|(solved, _)| Box::new(solved));
        let perfect = (players.foe == Player::Perfect).then(solve_perfect).transpose()?;
        if matchup.is_an_equilibrium() || (players.you.habit().is_some() && players.foe != Player::Best) {
            return Ok(Self::ByTurn { perfect, replies: None, served });
        }
        let (mut layers, aim) = (Vec::new(), (objective, Detail::Report));
        let layout = matchup.induct(model, queries, end.turns, perfect.as_deref(), aim, meter, |induction, _| {
            let clock = |played| Clock { played, played_in_all: span.start + played };
            let mut sweep = Sweep::<3>::new(induction, clock(end.turns), end.is_the_limit, meter)?;
            for played in (0..end.turns).rev() {
                sweep.step_back(clock(played), None, meter)?;
                if played < served && played as usize * sweep.choices().len() < MOST_CHOICES_KEPT {
                    layers.push(sweep.choices().to_vec());
                }
            }
            Ok(())
        })?;
        layers.reverse();
        Ok(Self::ByTurn { perfect, served: layers.len() as u32, replies: Some((layout, layers)) })
    }

    /// The turns for which it holds.
    pub(super) fn served(&self) -> u32 {
        if let Self::ByTurn { served, .. } = self { *served } else { u32::MAX }
    }

    /// The mix of `side` in an open position, `played` turns after the start, if the plan reaches so far.
    pub(super) fn mix(&self, model: &Model, state: State, played: u32, side: Side) -> Option<Mix> {
        match self {
            _ if played >= self.served() => None,
            Self::Steady(play) => Some(Mix::only(play.choice(model, play.components.graph.find(state)?, side))),
            Self::ByTurn { perfect: Some(perfect), replies, .. } if side == Side::Foe || replies.is_none() => {
                perfect.mix(model, state, played, side)
            }
            Self::ByTurn { replies, .. } => {
                let (layout, layers) = replies.as_ref()?;
                let moves = model.sets[layout.set(model, state, played)?].moves[side];
                Some(Mix::only(moves.iter().nth(layers[played as usize][layout.cell(state)].into())))
            }
        }
    }

    /// Whether the bout is known never to end from `state`.
    pub(super) fn is_a_stand_off(&self, state: State) -> bool {
        let Self::Steady(play) = self else { return false };
        play.components.graph.find(state).is_some_and(|number| play.solution().is_a_stand_off(number))
    }

    /// In an equilibrium, your score in an open position.
    pub(super) fn score(&self, model: &Model, state: State, played: u32) -> Option<f64> {
        match self {
            Self::Steady(play) => play.components.graph.find(state).map(|number| play.solution().worth(number)),
            Self::ByTurn { perfect, .. } => perfect.as_ref()?.score(model, state, played),
        }
    }

    /// In an equilibrium, all the states that the bout can lead to.
    pub(super) fn graph(&self) -> Option<&Graph> {
        match self {
            Self::Steady(play) => Some(&play.components.graph),
            Self::ByTurn { perfect, .. } => Some(&perfect.as_ref()?.reach.graph),
        }
    }
}
