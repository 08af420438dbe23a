//! What lies between two bouts of a career: recovery, and then perhaps a choice of rewards.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::duel::{Fighter, Interlude, Player, Rules};
use crate::odds::TIE;
use crate::odds::budget::{self, Meter};
use crate::odds::exact::lanes::add_lanes;
use crate::odds::exact::victory::Worths;

/// The work that each outcome of a recovery or a reward is counted as.
const OUTCOME_COST: f64 = 50.0;

/// Some of a list of fighters, each with his chance.
pub(super) type Distribution = Vec<(usize, f64)>;

/// Fighters, numbered as they first appear.
#[derive(Default)]
struct Register {
    fighters: Vec<Fighter>,
    numbers: FxHashMap<Fighter, usize>,
}

impl Register {
    fn distribution(&mut self, outcomes: Vec<(Fighter, f64)>, meter: &Meter<'_>) -> Result<Distribution> {
        meter.advance(outcomes.len() as f64 * OUTCOME_COST)?;
        budget::check_openings(self.fighters.len() as f64 / 10.0)?;
        let number = |(fighter, chance): (Fighter, f64)| {
            let next = self.fighters.len();
            let number = *self.numbers.entry(fighter).or_insert_with_key(|fighter| {
                self.fighters.push(fighter.clone());
                next
            });
            (number, chance)
        };
        Ok(outcomes.into_iter().map(number).collect())
    }
}

/// All that can happen to the winners of one bout before the next.
#[derive(Default)]
pub(super) struct Interludes {
    recovered: Register,
    /// For each who has recovered, the entrants that each reward on offer can make of him.
    offers: Vec<Vec<Distribution>>,
    entrants: Register,
    outcomes: usize,
}

impl Interludes {
    /// Lets a winner recover. Gives who he can be then, for [`Interludes::worths`].
    pub(super) fn admit(&mut self, rules: &Rules, winner: &Fighter, meter: &Meter<'_>) -> Result<Distribution> {
        let distribution =
            self.recovered.distribution(rules.interlude_outcomes(Interlude::Recovery, winner)?, meter)?;
        self.outcomes += distribution.len();
        budget::check_memory(50.0 * self.outcomes as f64)?;
        for fighter in &self.recovered.fighters[self.offers.len()..] {
            let mut offers = Vec::new();
            for reward in rules.offers(fighter)?.iter() {
                offers.push(
                    self.entrants.distribution(rules.interlude_outcomes(Interlude::Reward(reward), fighter)?, meter)?,
                );
            }
            if offers.is_empty() {
                offers.push(self.entrants.distribution(vec![(fighter.clone(), 1.0)], meter)?);
            }
            self.offers.push(offers);
        }
        Ok(distribution)
    }

    /// All who can enter the next bout.
    pub(super) fn entrants(&self) -> Vec<Fighter> {
        self.entrants.fighters.clone()
    }

    /// What each who has recovered is worth, from what `entering` the next bout is. Best play picks its reward by what
    /// that is `planned` to be worth; any other, evenly.
    pub(super) fn worths(&self, planned: &Worths, entering: &Worths, tactic: Player) -> Worths {
        let mut recovered = Worths::new(entering.turns.clone(), self.offers.len(), [0.0; 2]);
        for (played, row) in recovered.rows_mut() {
            let entered = entering.row(played);
            for (worth, offers) in row.iter_mut().zip(&self.offers) {
                *worth = if tactic == Player::Best && std::ptr::eq(planned, entering) {
                    // The best floor and the best ceiling may belong to different rewards, so each is taken by itself.
                    let each = offers.iter().map(|offer| mean(offer, entered));
                    each.fold([0.0; 2], |[low, high], next| [next[0].max(low), next[1].max(high)])
                } else {
                    let taken = taken(offers, planned.row(played), tactic);
                    taken
                        .iter()
                        .fold([0.0; 2], |sum, offer| add_lanes(sum, 1.0 / taken.len() as f64, mean(offer, entered)))
                };
            }
        }
        recovered
    }

    /// Adds to the chance of each entrant what comes of one who has `recovered`, with this `chance`.
    pub(super) fn send_on(
        &self,
        (recovered, chance): (usize, f64),
        planned: &[[f64; 2]],
        tactic: Player,
        entering: &mut [f64],
    ) {
        let taken = taken(&self.offers[recovered], planned, tactic);
        taken.iter().flatten().for_each(|&(entrant, own)| entering[entrant] += chance * own / taken.len() as f64);
    }
}

/// Those of some `offers` among which `tactic` picks evenly.
fn taken<'a>(offers: &'a [Distribution], planned: &[[f64; 2]], tactic: Player) -> &'a [Distribution] {
    let floor = |offer: &Distribution| mean(offer, planned)[0];
    let best = || offers.iter().reduce(|best, next| if floor(next) > floor(best) + TIE { next } else { best });
    (tactic == Player::Best).then(best).flatten().map_or(offers, std::slice::from_ref)
}

pub(super) fn mean(distribution: &Distribution, worths: &[[f64; 2]]) -> [f64; 2] {
    distribution.iter().fold([0.0; 2], |sum, &(index, chance)| add_lanes(sum, chance, worths[index]))
}
