//! The chance of winning several bouts in a row.
//!
//! A pass forward finds who can enter each bout. A pass backward then solves each, with a win worth the chance of
//! winning the rest. That depends on what is left of the winner and, if it carries over, on the turn number.

mod backward;
mod forward;
mod stage;

use self::stage::{Rival, Stage};
use super::board::Board;
use super::checked::Checked;
use super::family::{Family, Kinship};
use super::finding::Probe;
use super::matchup::Matchup;
use super::opening::{Opening, openings};
use super::work::Meter;
use super::{CareerOdds, Chance, Effort, bound_notice};
use crate::duel::Fighter;
use crate::{Error, ErrorKind, PerSide, Result, Side};

const MOST_BOUTS: u32 = 1000;

/// For each bout, all who can enter it and the chance of each from there on. A later bout's chances are given as if
/// no turn had yet been played.
pub(super) type Entrants = Vec<Vec<(Fighter, Chance)>>;

pub(super) struct Career<'a> {
    /// Whether a winner is taken to end with any life, which spares a search for those that he can.
    takes_every_life: bool,
    terms: &'a Checked,
    kinship: &'a Kinship,
    meter: &'a Meter<'a>,
    stages: Vec<Stage>,
}

impl<'a> Career<'a> {
    pub(super) fn solve(terms: &Checked, bouts: u32, effort: Effort, meter: &Meter<'_>) -> Result<CareerOdds> {
        terms.check_rolls(PerSide { you: &terms.you, foe: &terms.you.greatest().clone().into() }, 0.0)?;
        let (entrants, weights): (Vec<_>, Vec<_>) = terms.you.all().into_iter().unzip();
        let ((chances, mut notices), mut mean) =
            (Self::of_each(terms, &entrants, bouts, effort, meter)?, Chance::default());
        weights.into_iter().zip(&chances[0]).for_each(|(weight, &(_, chance))| mean.add(weight, chance));
        let chance = Chance::new(mean.low, mean.error_bound());
        notices.extend(bound_notice(chance.error_bound()));
        let training = terms.rules.outline().recovery.as_ref().and_then(|recovery| recovery.plan.clone());
        Ok(CareerOdds { win: chance.low, error_bound: chance.error_bound(), bouts, training, notices })
    }

    /// The chance of each of `entrants`, and what to say of the turn limit.
    pub(super) fn of_each(
        terms: &Checked,
        entrants: &[Fighter],
        bouts: u32,
        effort: Effort,
        meter: &Meter<'_>,
    ) -> Result<(Entrants, Vec<String>)> {
        if !(1..=MOST_BOUTS).contains(&bouts) {
            return Err(Error::invalid(format!("the number of bouts must be from 1 to {MOST_BOUTS}, not {bouts}")));
        }
        if let Some(rungs) =
            Some(terms.rules.outline().ladder.len()).filter(|rungs| (1..bouts as usize).contains(rungs))
        {
            return Err(Error::invalid(format!(
                "the ladder of these rules has {rungs} foes, so a career cannot have {bouts} bouts"
            )));
        }
        let outline = terms.rules.outline();
        let solve = |takes_every_life| {
            let kinship = Kinship::default();
            kinship.find(|kinship| {
                let mut career = Career { takes_every_life, terms, kinship, meter, stages: Vec::new() };
                career.plan(entrants.to_vec(), bouts as usize)?;
                career.settle(effort)
            })
        };
        let only_life_changes = outline.attribute_gauges(Side::You).next().is_none();
        match solve(only_life_changes) {
            // The cause may be a life with which no one can really win.
            Err(error) if only_life_changes && !outline.life_has_no_cap && error.kind() != ErrorKind::Cancelled => {
                solve(false)
            }
            answer => answer,
        }
    }

    fn matchup(&self, stage: &Stage, you: &Family, rival: &Rival) -> Matchup {
        let (terms, players) = (self.terms, PerSide { you: self.terms.tactic, foe: rival.player });
        let turn = if stage.is_first || terms.rules.outline().turn_carries_over { terms.turn } else { 1 };
        Matchup::of_families(&terms.rules, self.kinship, PerSide { you, foe: &rival.family }, players)
            .from_turn(turn)
            .within(terms.limit)
    }

    fn opened(&self, stage: &Stage, you: &Family, rival: &Rival) -> Result<(Matchup, Board, Vec<Opening>, Vec<Probe>)> {
        let matchup = self.matchup(stage, you, rival);
        let (mut board, presets) = (matchup.board()?, if stage.is_first { &self.terms.presets[..] } else { &[] });
        let (yours, foes) =
            (you.members.iter().map(|&index| &stage.entrants[index]), rival.members.iter().map(|(foe, _)| foe));
        let openings = openings(&mut board, yours, foes, presets, self.meter)?;
        let probes = openings.iter().map(Opening::probe).collect();
        Ok((matchup, board, openings, probes))
    }
}
