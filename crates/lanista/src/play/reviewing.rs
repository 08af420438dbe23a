//! Walks a game's log again, to lay each bout before the coach.

use super::entry::Entry;
use super::game::State;
use super::{Game, Told};
use crate::coach::{BoutReview, Move, Played, Review, review_bout, review_numbers};
use crate::odds::{Meter, Watch, unwatched};
use crate::{ErrorKind, Result};

fn played<T>(at: usize, what: T, told: &[Told]) -> Played<T> {
    Played { at, what, story: told.iter().flat_map(|told| told.text.lines()).map(str::to_owned).collect() }
}

impl Game {
    /// Grades each of your moves so far. In a large fight the figures are estimates.
    pub fn review(&self) -> Result<Review> {
        self.review_of(.., &unwatched)
    }

    /// The number of each bout, or Battle of Numbers, in which you have made a move. They count from 1.
    pub fn reviewable(&self) -> Vec<u32> {
        self.bouts()
            .zip(1..)
            .filter(|(entries, _)| entries.iter().any(Entry::is_your_move))
            .map(|(_, number)| number)
            .collect()
    }

    fn bouts(&self) -> impl Iterator<Item = &[Entry]> {
        self.log.chunk_by(|_, next| !next.opens())
    }

    /// [`Game::review`] of only some `bouts`, for a watcher who may cancel it. The others are not solved, so one bout
    /// of a long career comes at once.
    pub fn review_of(&self, bouts: impl std::ops::RangeBounds<u32>, watch: Watch<'_>) -> Result<Review> {
        let (mut state, mut at, mut reviews) = (State::new(self.setup())?, 0, Vec::new());
        let wanted: usize =
            self.bouts().zip(1..).filter(|(_, number)| bouts.contains(number)).map(|(entries, _)| entries.len()).sum();
        let mut graded = 0;
        for (entries, number) in self.bouts().zip(1..) {
            if bouts.contains(&number) {
                let overall = |share: f64| watch((graded as f64 + share * entries.len() as f64) / wanted as f64);
                reviews.extend(replay(&mut state, entries, at, number, &Meter::new(&overall))?);
                graded += entries.len();
            } else {
                entries.iter().try_for_each(|entry| state.apply(&mut entry.clone()).map(drop))?;
            }
            at += entries.len();
        }
        Ok(Review { player: self.player.clone(), retry: self.is_a_retry, hints: self.hints(), ..Review::new(reviews) })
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
    let (mut takes, mut moves, mut bouts, mut reward) = (Vec::new(), Vec::new(), Vec::new(), None);
    for (entry, at) in entries.iter().zip(first..) {
        if let (State::Fight(career), Entry::Reward { name, .. }) = (&*state, entry) {
            reward = match career
                .reward_choice()
                .map(|choice| choice.review(career.rules().outline().reward_named(name)?, at))
                .transpose()
            {
                Err(error) if error.kind() == ErrorKind::TooLarge => None,
                graded => graded?,
            };
        }
        let told = state.apply(&mut entry.clone())?;
        match (entry, &*state) {
            (&Entry::Take { side, count }, _) => takes.push(played(at, (side, count), &told)),
            (Entry::Turn { .. }, State::Fight(career)) => {
                moves.push(played(at, Move::Turn(career.encounter.bout.last), &told))
            }
            (&Entry::Yield { side }, _) => moves.push(played(at, Move::Yield(side), &told)),
            _ => {}
        }
        if let (State::Fight(career), true) = (&*state, bouts.len() <= moves.len()) {
            bouts.push(career.encounter.bout.clone());
        }
    }
    match state {
        State::Numbers(battle) => {
            review_numbers(number, &battle.rules, battle.opening, battle.setup.two_players, &takes)
        }
        State::Fight(career) => {
            let review = review_bout(
                number,
                &bouts,
                &moves,
                career.encounter.drivers.foe.player(),
                &career.encounter.narrator,
                meter,
            )?;
            Ok(review.map(|review| BoutReview { reward, ..review }))
        }
    }
}
