//! The chance of winning several bouts in a row.
//!
//! A pass forward finds who can enter each bout. A pass backward then solves each, with a win worth the chance of
//! winning the rest. That depends on what is left of the winner and, if it carries over, on the turn number.
//! If the spreads are asked for, a third pass follows that play from the first bout on.

mod backward;
mod forward;
mod interlude;
mod progress;
mod stage;

use self::stage::{Rival, Stage};
use super::Matchup;
use super::horizon::Effort;
use super::victory::Worths;
use crate::duel::Fighter;
use crate::odds::Chance;
use crate::odds::budget::Meter;
use crate::odds::ledger::Ledger;
use crate::odds::model::opening::{Opening, openings};
use crate::odds::model::sharing::{Group, Sharing};
use crate::odds::model::{Model, Query};
use crate::odds::terms::Terms;
use crate::{ErrorKind, PerSide, Result, Side};

const LONGEST_LIFE_TAKEN_WHOLE: i32 = 500;

/// For each bout, all who can enter it and the chance of each from there on. A later bout's chances are given as if
/// no turn had yet been played.
pub(in crate::odds) type Entrants = Vec<Vec<(Fighter, Chance)>>;

pub(in crate::odds) struct Career<'a> {
    /// Whether a winner is taken to end with any life, which spares a search for those that he can.
    takes_every_life: bool,
    terms: &'a Terms,
    sharing: &'a Sharing,
    meter: &'a Meter<'a>,
    stages: Vec<Stage>,
}

impl<'a> Career<'a> {
    /// The mean over all your starting rolls.
    pub(in crate::odds) fn solve(terms: &Terms, bouts: u32, effort: Effort, meter: &Meter<'_>) -> Result<Chance> {
        let (entrants, weights) = starting_rolls(terms, meter)?;
        let (chances, mut mean) = (Self::of_each(terms, &entrants, bouts, effort, meter)?, Chance::default());
        weights.into_iter().zip(&chances[0]).for_each(|(weight, &(_, chance))| mean.add(weight, chance));
        Ok(mean.clamped())
    }

    /// How far the career gets, over all your starting rolls.
    pub(in crate::odds) fn progress(terms: &Terms, bouts: u32, meter: &Meter<'_>) -> Result<Ledger> {
        let (entrants, weights) = starting_rolls(terms, meter)?;
        Self::lay_out(terms, &entrants, bouts, meter, |career| career.follow(&career.settle(Effort::Show)?, &weights))
    }

    /// The chance of each of `entrants`.
    pub(in crate::odds) fn of_each(
        terms: &Terms,
        entrants: &[Fighter],
        bouts: u32,
        effort: Effort,
        meter: &Meter<'_>,
    ) -> Result<Entrants> {
        Self::lay_out(terms, entrants, bouts, meter, |career| {
            let of_stage = |(stage, worths): (&Stage, &Worths)| {
                let chances = worths.row(0).iter().map(|&[low, high]| Chance::between(low, high));
                stage.entrants.iter().cloned().zip(chances).collect()
            };
            Ok(career.stages.iter().zip(career.settle(effort)?.played()).map(of_stage).collect())
        })
    }

    /// Finds who can enter each bout, and gives the `answer` for that career.
    fn lay_out<T>(
        terms: &Terms,
        entrants: &[Fighter],
        bouts: u32,
        meter: &Meter<'_>,
        answer: impl Fn(&Career<'_>) -> Result<T>,
    ) -> Result<T> {
        let outline = terms.rules.outline();
        let solve = |takes_every_life| {
            let sharing = Sharing::default();
            sharing.find(|sharing| {
                let mut career = Career { takes_every_life, terms, sharing, meter, stages: Vec::new() };
                career.plan(entrants.to_vec(), bouts as usize)?;
                answer(&career)
            })
        };
        // With a long life, most of its values may never come about.
        let only_life_changes = outline.attribute_gauges(Side::You).next().is_none()
            && entrants.iter().all(|entrant| entrant.full[outline.life] <= LONGEST_LIFE_TAKEN_WHOLE);
        match solve(only_life_changes) {
            // The rules may have met their fault at a life that no winner can really have, so search for those.
            Err(error) if only_life_changes && !outline.life_has_no_cap && error.kind() == ErrorKind::Rules => {
                solve(false)
            }
            answer => answer,
        }
    }

    fn matchup(&self, stage: &Stage, you: &Group, rival: &Rival) -> Matchup {
        let (terms, players) = (self.terms, PerSide { you: self.terms.tactic, foe: rival.player });
        let turn = if stage.is_first || terms.rules.outline().turn_carries_over { terms.turn } else { 1 };
        let matchup = Matchup::of_groups(&terms.rules, self.sharing, PerSide { you, foe: &rival.group }, players);
        let matchup = matchup.starting_on(turn).within(terms.limit_against(rival.player)).one_of(stage.bouts());
        Matchup { goes_for_the_win: true, ..matchup.with_slips(terms.slips) }
    }

    fn opened(&self, stage: &Stage, you: &Group, rival: &Rival) -> Result<(Matchup, Model, Vec<Opening>, Vec<Query>)> {
        let matchup = self.matchup(stage, you, rival);
        let (mut model, presets) = (matchup.model(), if stage.is_first { &self.terms.presets[..] } else { &[] });
        let (yours, foes) =
            (you.members.iter().map(|&index| &stage.entrants[index]), rival.members.iter().map(|(foe, _)| foe));
        let openings = openings(&mut model, yours, foes, presets, self.meter)?;
        let queries = openings.iter().map(Opening::query).collect();
        Ok((matchup, model, openings, queries))
    }
}

fn starting_rolls(terms: &Terms, meter: &Meter<'_>) -> Result<(Vec<Fighter>, Vec<f64>)> {
    terms.check_rolls(PerSide { you: &terms.you, foe: &terms.you.greatest().clone().into() }, 0.0, meter)?;
    Ok(terms.you.all().into_iter().unzip())
}
