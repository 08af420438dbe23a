//! A solved bout of perfect play, to look ahead in.

use super::board::{Board, Place};
use super::equilibrium::Equilibrium;
use super::finding::Chances;
use crate::duel::{Choices, Mix, Moves, Outcome};
use crate::{PerSide, Side};

/// A position of that bout.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub(super) board: &'a Board,
    pub(super) equilibrium: &'a Equilibrium,
    pub(super) place: Place,
    pub(super) turns_left: u32,
}

impl<'a> Spot<'a> {
    fn outcome(self) -> Option<Outcome> {
        self.board.outcome(self.place).or((self.turns_left == 0).then_some(Outcome::Draw))
    }

    pub(crate) fn is_open(self) -> bool {
        self.outcome().is_none()
    }

    pub(crate) fn lives(self) -> PerSide<i32> {
        self.place.lives
    }

    pub(crate) fn gauges(self) -> &'a [i32] {
        &self.board.modes[self.place.mode as usize].gauges
    }

    /// Yours, if both play perfectly from here.
    pub(crate) fn score(self) -> f64 {
        let while_open = || self.equilibrium.score(self.board, self.place, self.turns_left);
        self.outcome().map_or_else(while_open, |outcome| Chances::of(outcome).score())
    }

    pub(crate) fn mix(self, side: Side) -> Mix {
        self.equilibrium.mix(self.board, self.place, self.turns_left, side).unwrap_or_default()
    }

    pub(crate) fn available(self, side: Side) -> Moves {
        self.board.known_pattern(self.place).map_or(Moves::NONE, |pattern| self.board.patterns[pattern].moves[side])
    }

    /// Each outcome of each pair of moves, with its chance given those moves.
    pub(crate) fn outcomes(self) -> impl Iterator<Item = (Choices, Self, f64)> {
        let patterns = self.board.known_pattern(self.place).map(|pattern| &self.board.patterns[pattern]);
        patterns.into_iter().flat_map(move |pattern| {
            let pairs = pattern
                .moves
                .you
                .or_pass()
                .flat_map(|you| pattern.moves.foe.or_pass().map(move |foe| PerSide { you, foe }));
            pairs.enumerate().flat_map(move |(pair, moves)| {
                pattern.jumps[pattern.span(pair)].iter().map(move |jump| {
                    (
                        moves,
                        Self { place: self.place.after(jump), turns_left: self.turns_left - 1, ..self },
                        jump.chance,
                    )
                })
            })
        })
    }
}
