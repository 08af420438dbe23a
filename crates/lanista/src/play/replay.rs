//! Walks a game's log again, to lay each bout before the coach.

use super::game::State;
use super::record::Entry;
use super::{Game, Told};
use crate::coach::{BoutReview, Move, Played, Review, review_bout, review_numbers};
use crate::solve::{Meter, Progress};
use crate::{PerSide, Result};

fn played<T>(at: usize, what: T, told: &[Told]) -> Played<T> {
    Played { at, what, story: told.iter().flat_map(|told| told.text.lines()).map(str::to_owned).collect() }
}

impl Game {
    /// Grades each of your moves so far. Fails only if a bout is too large to solve.
    pub fn review(&self) -> Result<Review> {
        self.review_with(&|_| ())
    }

    /// [`Game::review`], with reports of progress.
    pub fn review_with(&self, progress: Progress<'_>) -> Result<Review> {
        let (mut state, mut at, mut bouts) = (State::new(self.setup())?, 0, Vec::new());
        let one_bout = |_: &Entry, next: &Entry| !matches!(next, Entry::Opening { .. } | Entry::Bout { .. });
        for (entries, number) in self.log.chunk_by(one_bout).zip(1..) {
            let overall = |share: f64| progress((at as f64 + share * entries.len() as f64) / self.log.len() as f64);
            bouts.extend(replay(&mut state, entries, at, number, &Meter::new(&overall))?);
            at += entries.len();
        }
        Ok(Review { bouts })
    }
}

/// `entries` are those of one bout, and start at `first` in the log.
fn replay(
    state: &mut State,
    entries: &[Entry],
    first: usize,
    number: u32,
    meter: &Meter<'_>,
) -> Result<Option<BoutReview>> {
    let (mut takes, mut moves, mut bouts) = (Vec::new(), Vec::new(), Vec::new());
    for (&entry, at) in entries.iter().zip(first..) {
        let told = state.apply(entry)?;
        match entry {
            Entry::Take { side, count } => takes.push(played(at, (side, count), &told)),
            Entry::Turn { you, foe, .. } => moves.push(played(at, Move::Manoeuvres(PerSide { you, foe }), &told)),
            Entry::Yield { side } => moves.push(played(at, Move::Yield(side), &told)),
            _ => {}
        }
        if let (State::Gladiators(career), true) = (&*state, bouts.len() <= moves.len()) {
            bouts.push(career.card.bout.clone());
        }
    }
    match state {
        State::Numbers(battle) => {
            review_numbers(number, &battle.rules, battle.opening, battle.setup.two_players, &takes)
        }
        State::Gladiators(career) => {
            review_bout(number, &bouts, &moves, career.card.drivers.foe.opponent(), &career.card.narrator, meter)
        }
    }
}
