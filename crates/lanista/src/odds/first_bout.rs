//! The odds of a question's first bout, as the mean over all who may meet in it.
//!
//! The exact answer solves each of the `meetings` between rolled fighters, and weights it by its chance. If the budget
//! refuses that, strong play is found and then measured in sampled bouts. The spreads are a second question, so they
//! may be estimated where the odds are exact.

use std::collections::BTreeMap;

use super::budget::{self, Meter};
use super::estimate::{Opponent, Purpose, Sampler, Scenario, Simulator, StrongPlay, Tally};
use super::exact::{Detail, Flow, Plan};
use super::figures::Figures;
use super::ledger::Ledger;
use super::meetings::Meeting;
use super::notices::{spreads_notice, unfinished_notice};
use super::spreads::Spreads;
use super::study::study;
use super::terms::{Depth, Terms};
use super::{Chance, Measure, Odds, accuracy_notices};
use crate::duel::{Moves, Player, Rolls};
use crate::{Error, PerSide, Result, Side};

/// An estimate gives the value of each opening move only to this many times its own margin.
const MARGIN_OF_AN_OPENING: f64 = 3.0;
const STARTS_TRIED: u64 = 64;

/// The terms of a first bout, with its turn limit settled and its foes looked up.
pub(crate) struct FirstBout {
    terms: Terms,
    foes: Vec<Opponent>,
    /// The notice that comes first, about the turn limit, and the one that follows the others, about the learner.
    notices: [Option<String>; 2],
}

impl Terms {
    pub(super) fn odds(self, meter: &Meter<'_>) -> Result<Odds> {
        FirstBout::new(self, meter)?.odds(meter)
    }

    /// Your score with no slips, and with `foe` in place of the foe's own habit.
    pub(crate) fn score(&self, tactic: Player, foe: Player, meter: &Meter<'_>) -> Result<Chance> {
        let terms = Self { tactic, slips: 0.0, depth: Depth::Odds, ..self.clone() };
        let bout = FirstBout { foes: terms.opponents(0, Some(foe))?, terms, notices: Default::default() };
        let estimate = |meter: &Meter<'_>| Ok(bout.sample(meter)?.2.chance());
        Ok(meter.exact_or(|meter| Ok(bout.solve(meter)?.value), estimate)?.clamped())
    }
}

impl FirstBout {
    pub(crate) fn new(mut terms: Terms, meter: &Meter<'_>) -> Result<Self> {
        let about_the_learner = terms.about_the_learner(1)?;
        let notices = [terms.settle_limit(1, None, meter)?, about_the_learner];
        let bout = Self { foes: terms.opponents(0, None)?, terms, notices };
        if bout.foes.iter().any(|foe| Measure::against(foe.player, bout.terms.rules.outline()) != bout.measure()) {
            return Err(Error::invalid("the first foe is drawn from some who play perfectly and some who have habits")
                .suggest("give one foe, or one habit for all"));
        }
        Ok(bout)
    }

    fn measure(&self) -> Measure {
        Measure::against(self.foes[0].player, self.terms.rules.outline())
    }

    pub(crate) fn odds(&self, meter: &Meter<'_>) -> Result<Odds> {
        let share = if self.terms.depth == Depth::Spreads { 0.5 } else { 1.0 };
        let (figures, spreads) =
            meter.part(share).exact_or(|meter| Ok((self.solve(meter)?, None)), |meter| self.estimate(meter))?;
        self.answer(&figures, spreads, &self.terms.warnings(1), &meter.part(1.0 - share))
    }

    /// The exact odds of several that differ only in their fighters, with one model for all who differ only in life.
    /// It is `None` if they do not have the same turn limit. It fails if that is too much work.
    pub(crate) fn odds_together(all: &[&Self], meter: &Meter<'_>) -> Result<Option<Vec<Odds>>> {
        if all.iter().any(|bout| bout.terms.lengthened != all[0].terms.lengthened) {
            return Ok(None);
        }
        let (mut yours, mut foes) = (Vec::new(), Vec::new());
        let places: Vec<_> = all
            .iter()
            .map(|bout| (place_in(&mut yours, &bout.terms.you), place_in(&mut foes, &bout.foes[..])))
            .collect();
        let counts = yours.iter().map(|you| you.count()).sum::<f64>()
            * foes.iter().map(|foes| foes[0].rolls.count()).sum::<f64>();
        budget::check_openings(counts)?;
        let Some(figures) = meter.exact_or(|meter| all[0].solve_each(&yours, &foes, meter).map(Some), |_| Ok(None))?
        else {
            return Ok(None);
        };
        // These take time to find, and come from the rules and the fighters' other attributes, which all share.
        let warnings = all[all.len() - 1].terms.warnings(1);
        let answer = |(bout, (you, foe)): (&&Self, (usize, usize))| {
            bout.answer(
                &figures[you * foes.len() + foe],
                None,
                &warnings,
                &meter.part(0.0).one_of(all.len(), super::LEAST_WORK),
            )
        };
        super::map_all(all.iter().zip(places), answer).map(Some)
    }

    /// Adds the spreads if they are asked for, and were not `sampled` along with the figures.
    fn answer(
        &self,
        figures: &Figures,
        sampled: Option<Spreads>,
        warnings: &[String],
        meter: &Meter<'_>,
    ) -> Result<Odds> {
        let Terms { rules, tactic, depth, .. } = &self.terms;
        let mut odds = figures.odds(rules.outline(), self.measure());
        if *depth == Depth::Odds {
            (odds.cost, odds.cost_margin) = (None, None);
        }
        odds.notices.extend(self.notices[0].clone());
        odds.notices.extend(accuracy_notices([odds.chance()], &[PerSide { you: *tactic, foe: self.foes[0].player }]));
        odds.notices.extend(unfinished_notice(figures.unfinished));
        let spreads = match sampled {
            None if *depth == Depth::Spreads => {
                let sample = |meter: &Meter<'_>| Ok(self.spreads_of(&self.sample(meter)?.2));
                let spreads = meter.exact_or(|meter| self.follow(meter).map(Some), sample)?;
                let are_sampled = spreads.as_ref().is_some_and(|spreads| spreads.samples.is_some());
                odds.notices.extend(are_sampled.then(|| spreads_notice(*tactic)));
                spreads
            }
            sampled => sampled,
        };
        spreads.into_iter().for_each(|spreads| odds.add_spreads(spreads));
        odds.notices.extend(self.notices[1].iter().chain(warnings).cloned());
        Ok(odds)
    }

    fn sample(&self, meter: &Meter<'_>) -> Result<(Scenario, StrongPlay, Tally)> {
        let scenario = self.terms.first_bout(self.terms.you.clone(), self.foes.clone(), self.terms.tactic);
        let play = StrongPlay::find(&scenario, Purpose::Figure, meter)?;
        let sampler = Sampler::new(&scenario, &play, meter).keeping_a_ledger(self.terms.depth == Depth::Spreads);
        let tally = sampler.until_within(meter.accuracy.margin())?;
        Ok((scenario, play, tally))
    }

    fn estimate(&self, meter: &Meter<'_>) -> Result<(Figures, Option<Spreads>)> {
        let (scenario, play, tally) = self.sample(meter)?;
        let mut figures = Figures::sampled(&tally, self.terms.rules.outline());
        for seed in 0..STARTS_TRIED {
            let mut simulator = Simulator::new(&scenario, seed);
            let start = simulator.begin()?;
            figures.offered = figures.offered.union(simulator.available(&start)?.you);
        }
        let has_a_choice = figures.offered.len() > 1;
        for index in Moves::iter(figures.offered) {
            let opening = Sampler::new(&scenario, &play, meter).opening_with(PerSide { you: Some(index), foe: None });
            figures.values[index] = if has_a_choice {
                opening.until_within(MARGIN_OF_AN_OPENING * meter.accuracy.margin())?.chance()
            } else {
                figures.value
            };
        }
        Ok((figures, self.spreads_of(&tally)))
    }

    fn spreads_of(&self, tally: &Tally) -> Option<Spreads> {
        Some(tally.ledger.as_ref()?.spreads(self.terms.rules.outline(), self.moves(), Some(tally.bouts)))
    }

    /// All the moves that each side has.
    fn moves(&self) -> PerSide<Moves> {
        let moves = |rolls: &Rolls, side| self.terms.rules.outline().moves_of(rolls.greatest(), side);
        let his = self.foes.iter().map(|foe| moves(&foe.rolls, Side::Foe)).fold(Moves::NONE, Moves::union);
        PerSide { you: moves(&self.terms.you, Side::You), foe: his }
    }

    fn solve(&self, meter: &Meter<'_>) -> Result<Figures> {
        Ok(self.solve_each(&[&self.terms.you], &[&self.foes], meter)?.swap_remove(0))
    }

    /// The figures of each of `yours` against each of `foes`, row by row.
    fn solve_each(&self, yours: &[&Rolls], foes: &[&[Opponent]], meter: &Meter<'_>) -> Result<Vec<Figures>> {
        let (outline, detail) =
            (self.terms.rules.outline(), if self.terms.depth == Depth::Odds { Detail::Report } else { Detail::Cost });
        let parts = self.terms.meetings(yours, foes, meter, |mut meeting: Meeting| {
            let (queries, mut sums) = (meeting.queries(), BTreeMap::new());
            let studies = study(&meeting.matchup, &mut meeting.model, &queries, (false, detail), meter)?;
            for (start, study) in meeting.starts.iter().zip(studies) {
                sums.entry(start.cell).or_insert_with(|| Figures::nothing(outline)).add(start.chance, &study.figures);
            }
            Ok(sums)
        })?;
        let mut all = vec![Figures::nothing(outline); yours.len() * foes.len()];
        parts.into_iter().flatten().for_each(|(cell, part)| all[cell].add(1.0, &part));
        Ok(all)
    }

    fn follow(&self, meter: &Meter<'_>) -> Result<Spreads> {
        let outline = self.terms.rules.outline();
        let parts = self.terms.meetings(&[&self.terms.you], &[&self.foes], meter, |mut meeting: Meeting| {
            let (queries, mut ledger) = (meeting.queries(), Ledger::new(outline));
            let plan = Plan::new(&meeting.matchup, &mut meeting.model, &queries, meter)?;
            let starts = meeting.starts.iter().map(|start| (start.state, 0, start.chance)).collect();
            Flow::new(&meeting.matchup, &mut meeting.model, &plan, meter)
                .run(starts, |passage, chance| ledger.note(outline, passage, chance))
                .map(|()| ledger)
        })?;
        let mut ledger = Ledger::new(outline);
        parts.iter().for_each(|part| ledger.add(1.0, part));
        Ok(ledger.spreads(outline, self.moves(), None))
    }
}

/// The place of `item` in `list`, to which it is added if it is new.
fn place_in<'a, T: PartialEq + ?Sized>(list: &mut Vec<&'a T>, item: &'a T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
