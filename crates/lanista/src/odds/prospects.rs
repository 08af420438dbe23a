//! The chance of winning the rest of a career, for the choice of a reward.
//!
//! The answer comes from `prospects_book` if that has it, then from the career that was solved last, and then from a
//! new solution. If that is too much work, careers are sampled.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::budget::Meter;
use super::estimate::{Sampler, Scenario};
use super::exact::career::Career;
use super::strategist::strong_play;
use super::terms::Terms;
use super::{Chance, Effort};
use crate::Result;
use crate::duel::{Fighter, Rules};

const CAREERS_OF_A_REWARD: f64 = 2500.0;

/// One career, solved from some bout to its end.
struct Solved {
    rules: Rules,
    opponent: Option<String>,
    wins: usize,
    /// For each bout from that one on, the chance of each who can enter it.
    bouts: Vec<FxHashMap<Fighter, Chance>>,
}

/// Every reward of a career is judged by the same solution, which takes seconds. Hints are asked of copies of a game,
/// and of games read anew from their records, so the latest solution is kept here and not in any one game.
static LATEST: Mutex<Option<Arc<Solved>>> = Mutex::new(None);

impl Solved {
    fn chances(&self, terms: &Terms, bouts: u32, entrants: &[Fighter]) -> Option<Vec<Chance>> {
        let is_the_same = self.wins + self.bouts.len() == terms.wins + bouts as usize
            && (&self.opponent, &self.rules) == (&terms.opponent, &terms.rules);
        let known = self.bouts.get(terms.wins.checked_sub(self.wins)?).filter(|_| is_the_same)?;
        entrants.iter().map(|entrant| known.get(entrant).copied()).collect()
    }
}

/// For each of several `outcomes`, the chance that best play then wins `bouts` more in a row, after `wins` wins.
/// An outcome is the fighters that you may be, with their chances. `opponent` takes the place of every habit.
pub(crate) fn prospects(
    rules: &Rules,
    opponent: Option<&str>,
    wins: usize,
    bouts: u32,
    outcomes: &[Vec<(Fighter, f64)>],
    meter: &Meter<'_>,
) -> Result<Vec<Chance>> {
    let entrants: Vec<_> = outcomes.iter().flatten().map(|(fighter, _)| fighter.clone()).collect();
    let Some(you) = entrants.first() else { return Ok(Vec::new()) };
    let terms = Terms::of_the_rest(rules, you, opponent, wins);
    let estimate = |meter: &Meter<'_>| {
        let scenario = Scenario { yours: entrants.iter().cloned().map(Into::into).collect(), ..terms.career(bouts)? };
        let play = strong_play(&scenario, meter)?;
        let of_one = |entrant: &Fighter, weight: f64| {
            let own = Scenario { yours: vec![entrant.clone().into()], ..scenario.clone() };
            Ok(Sampler::new(&own, &play, meter).at_most(0..(CAREERS_OF_A_REWARD * weight).max(50.0) as u64)?.chance())
        };
        outcomes.iter().flatten().map(|(entrant, weight)| of_one(entrant, *weight)).collect()
    };
    let chances = meter.exact_or(|meter| solve(&terms, bouts, &entrants, meter), estimate)?;
    let mut chances = chances.into_iter();
    let mean = |outcome: &Vec<(Fighter, f64)>| {
        let mut mean = Chance::default();
        outcome.iter().zip(chances.by_ref()).for_each(|((_, weight), chance)| mean.add(*weight, chance));
        mean
    };
    Ok(outcomes.iter().map(mean).collect())
}

fn solve(terms: &Terms, bouts: u32, entrants: &[Fighter], meter: &Meter<'_>) -> Result<Vec<Chance>> {
    if let Some(known) = super::prospects_book::chances(terms, bouts, entrants) {
        return Ok(known);
    }
    let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some(known) = latest.and_then(|latest| latest.chances(terms, bouts, entrants)) {
        return Ok(known);
    }
    let mut solved = Career::of_each(terms, entrants, bouts, Effort::Show, meter)?;
    let by_entrant = solved.iter().map(|bout| bout.iter().cloned().collect()).collect();
    let career =
        Solved { rules: terms.rules.clone(), opponent: terms.opponent.clone(), wins: terms.wins, bouts: by_entrant };
    *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(career));
    Ok(solved.swap_remove(0).into_iter().map(|(_, chance)| chance).collect())
}

/// Solves a whole ladder for those who may enter it, if that can be done, so that no choice of a reward need wait for it.
pub(crate) fn prepare_prospects(rules: &Rules, opponent: Option<&str>, entrants: &[Fighter], meter: &Meter<'_>) {
    if let Some(you) = entrants.first() {
        // Whatever is wrong is told when a hint is asked for.
        _ = solve(
            &Terms::of_the_rest(rules, you, opponent, 0),
            rules.outline().ladder.len() as u32,
            entrants,
            &meter.strict(),
        );
    }
}
