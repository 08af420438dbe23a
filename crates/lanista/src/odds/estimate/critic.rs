//! Judges each move, or pair of moves, by a network, and finds the play that those judgements call for.

use smallvec::SmallVec;

use super::features::Features;
use super::network::{Hidden, Input, Network};
use super::simulator::Phase;
use super::{Scenario, Simulator, Snapshot};
use crate::dice::Dice;
use crate::duel::{Choices, Moves, pick};
use crate::odds::exact::matrix::{Matrix, least};
use crate::{PerSide, Side};

/// The work of one pass through the network.
const COST_OF_A_LOOK: f64 = 20.0;
/// With more features than this, it costs in proportion.
const USUAL_FEATURES: f64 = 24.0;

/// The chance of each of a side's available moves, in their order.
pub(super) type Shares = SmallVec<[f64; Moves::MOST_AVAILABLE]>;

#[derive(Clone, Debug)]
pub(super) struct Critic {
    pub(super) features: Features,
    pub(super) network: Network,
    /// The sides whose moves it judges. The moves of a side who does not choose count as chance, like the dice.
    pub(super) choosers: PerSide<bool>,
    /// For each move, its place among those that have outputs of their own. A pass has place 0, and all others 1.
    places: PerSide<Vec<usize>>,
    width: PerSide<usize>,
}

/// What a critic makes of one position.
pub(super) struct Judgement {
    pub(super) hidden: Hidden,
    /// The moves of the choosers.
    pub(super) moves: PerSide<Moves>,
    /// For each pair of them, row by row: its output, and your chances after it as the logarithm of odds.
    pub(super) pairs: SmallVec<[(usize, f32); 16]>,
}

#[inline]
pub(super) fn logistic(odds: f32) -> f64 {
    f64::from(1.0 / (1.0 + libm::expf(-odds.clamp(-30.0, 30.0))))
}

impl Critic {
    pub(super) fn new(scenario: &Scenario, features: Features, choosers: PerSide<bool>, dice: &mut impl Dice) -> Self {
        let outline = scenario.rules.outline();
        let place =
            |side: Side, index| features.moves[side].iter().position(|seen| seen == index).map_or(1, |place| 2 + place);
        let places = PerSide::from_fn(|side| (0..outline.moves.len()).map(|index| place(side, index)).collect());
        let width = PerSide::from_fn(|side| if choosers[side] { 2 + features.moves[side].len() } else { 1 });
        let network =
            Network::new(features.rows, features.trends(), width.you * width.foe + outline.rewards.len(), dice);
        Self { features, network, choosers, places, width }
    }

    pub(super) fn cost_of_a_look(&self) -> f64 {
        COST_OF_A_LOOK * (self.features.count() as f64 / USUAL_FEATURES).max(1.0)
    }

    /// It leaves the inputs of `snapshot` in `inputs`.
    #[inline]
    pub(super) fn judge(&self, snapshot: &Snapshot, available: PerSide<Moves>, inputs: &mut Vec<Input>) -> Judgement {
        self.features.read(snapshot, inputs);
        let hidden = self.network.hidden(inputs);
        let moves = PerSide::from_fn(|side| if self.choosers[side] { available[side] } else { Moves::NONE });
        let mut pairs = SmallVec::new();
        for you in moves.you.or_pass() {
            for foe in moves.foe.or_pass() {
                let row = self.row(snapshot, PerSide { you, foe });
                pairs.push((row, self.network.output(&hidden, row)));
            }
        }
        Judgement { hidden, moves, pairs }
    }

    #[inline]
    fn row(&self, snapshot: &Snapshot, moves: Choices) -> usize {
        let place = |side: Side| moves[side].map_or(0, |index| self.places[side][index]);
        match (snapshot.phase, moves.you) {
            (Phase::Choosing(_), Some(reward)) => self.width.you * self.width.foe + reward,
            _ => place(Side::You) * self.width.foe + place(Side::Foe),
        }
    }
}

impl Judgement {
    fn shape(&self) -> PerSide<usize> {
        PerSide::from_fn(|side| self.moves[side].len().max(1))
    }

    /// Where only one side has a choice, his best pair.
    #[inline]
    fn lone_best(&self) -> Option<usize> {
        let sign = match self.shape() {
            PerSide { foe: 1, .. } => 1.0,
            PerSide { you: 1, .. } => -1.0,
            _ => return None,
        };
        (0..self.pairs.len())
            .reduce(|best, next| if sign * self.pairs[next].1 > sign * self.pairs[best].1 { next } else { best })
    }

    /// The game as `side` sees it: his moves are the rows, and he wants the entry high.
    fn matrix(&self, side: Side) -> Matrix {
        let shape = self.shape();
        let mut matrix = Matrix { rows: shape[side], columns: shape[!side], ..Matrix::default() };
        for (pair, &(_, odds)) in self.pairs.iter().enumerate() {
            match side {
                Side::You => matrix.entries[pair / shape.foe][pair % shape.foe] = logistic(odds),
                Side::Foe => matrix.entries[pair % shape.foe][pair / shape.foe] = 1.0 - logistic(odds),
            }
        }
        matrix
    }

    /// What the position is worth to you: the value of its matrix game.
    #[inline]
    pub(super) fn worth(&self) -> f64 {
        if let Some(best) = self.lone_best() {
            return logistic(self.pairs[best].1);
        }
        let matrix = self.matrix(Side::You);
        let shares = matrix.solve();
        least(
            (0..matrix.columns).map(|column| matrix.lines().zip(shares).map(|(row, share)| share * row[column]).sum()),
        )
    }

    pub(super) fn shares(&self, side: Side) -> Shares {
        let count = self.shape()[side];
        match self.lone_best() {
            Some(best) => (0..count).map(|place| f64::from(u8::from(count == 1 || place == best))).collect(),
            None => self.matrix(side).solve()[..count].into(),
        }
    }

    /// Draws the place of a move of `side` among his own.
    #[inline]
    pub(super) fn draw(&self, side: Side, simulator: &mut Simulator<'_>) -> usize {
        match self.lone_best() {
            _ if self.shape()[side] == 1 => 0,
            Some(best) => best,
            None => pick(&self.shares(side), simulator.draw()),
        }
    }
}
