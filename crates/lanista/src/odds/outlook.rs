//! The chance of winning the rest of a career, for the choice of a reward.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::career::Career;
use super::checked::Checked;
use super::work::Meter;
use super::{Chance, Effort};
use crate::Result;
use crate::duel::{Fighter, Rules};

/// One career, solved from some bout to its end.
struct Outlook {
    rules: Rules,
    opponent: Option<String>,
    wins: usize,
    /// For each bout from that one on, the chance of each who can enter it.
    bouts: Vec<FxHashMap<Fighter, Chance>>,
}

/// Every reward of a career is judged by the same solution, which takes seconds. Hints are asked of copies of a game,
/// and of games read anew from their records, so the latest solution is kept here and not in any one game.
static LATEST: Mutex<Option<Arc<Outlook>>> = Mutex::new(None);

impl Outlook {
    fn chances(&self, terms: &Checked, bouts: u32, entrants: &[Fighter]) -> Option<Vec<Chance>> {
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
    let terms = Checked::of_the_rest(rules, you, opponent, wins);
    let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let chances = match latest.and_then(|latest| latest.chances(&terms, bouts, &entrants)) {
        Some(known) => known,
        None => {
            let mut solved = Career::of_each(&terms, &entrants, bouts, Effort::Show, meter)?.0;
            let by_entrant = solved.iter().map(|bout| bout.iter().cloned().collect()).collect();
            let outlook = Outlook { rules: rules.clone(), opponent: terms.opponent, wins, bouts: by_entrant };
            *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(outlook));
            solved.swap_remove(0).into_iter().map(|(_, chance)| chance).collect()
        }
    };
    let mut chances = chances.into_iter();
    let mean = |outcome: &Vec<(Fighter, f64)>| {
        let mut mean = Chance::default();
        outcome.iter().zip(chances.by_ref()).for_each(|((_, weight), chance)| mean.add(*weight, chance));
        mean
    };
    Ok(outcomes.iter().map(mean).collect())
}
