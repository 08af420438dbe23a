//! A game's dice: their stored form, and how the draws of each entry are noted in play and given back in a replay.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Fran, Listed, Seeded};
use crate::numbers::Pdp8;
use crate::{Error, Result, decimal};

/// A game's dice, of a kind that a record can hold.
#[derive(Clone, Debug)]
pub(in crate::play) enum Source {
    Seeded(Seeded),
    Listed(Listed),
    Pdp8(Pdp8),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::play) enum StoredDice {
    Seeded {
        #[serde(with = "decimal")]
        seed: u64,
        #[serde(with = "decimal")]
        drawn: u64,
    },
    Listed {
        draws: Vec<f64>,
        drawn: usize,
    },
    Pdp8 {
        last: u8,
        fran: u32,
    },
}

/// What chance decides between two bouts.
#[derive(Clone, Copy)]
pub(in crate::play) enum Occasion {
    Draw,
    Recovery,
}

impl Source {
    /// Separate dice for this occasion, from a part of the seed's stream that no fight reaches. So a seed has the same
    /// foes and the same recoveries however its bouts are fought. Dice without a seed have no such part.
    pub(in crate::play) fn apart(&self, occasion: Occasion, bout: usize) -> Option<Self> {
        let Self::Seeded(dice) = self else { return None };
        let start = 1 << 63 | (occasion as u64) << 62 | (bout as u64) << 24;
        Some(Self::Seeded(Seeded::resumed(dice.seed(), start)))
    }

    pub(in crate::play) fn check(&self) -> Result<()> {
        if let Self::Listed(dice) = self { dice.check() } else { Ok(()) }
    }

    pub(in crate::play) fn store(&self) -> StoredDice {
        match self {
            Self::Seeded(dice) => StoredDice::Seeded { seed: dice.seed(), drawn: dice.drawn() },
            Self::Listed(dice) => StoredDice::Listed { draws: dice.draws().to_vec(), drawn: dice.drawn() },
            Self::Pdp8(machine) => StoredDice::Pdp8 { last: machine.last, fran: machine.fran.state() },
        }
    }

    pub(in crate::play) fn restore(stored: StoredDice) -> Result<Self> {
        Ok(match stored {
            StoredDice::Seeded { seed, drawn } => Self::Seeded(Seeded::resumed(seed, drawn)),
            StoredDice::Listed { draws, drawn } => Self::Listed(Listed::resumed(draws, drawn)?),
            StoredDice::Pdp8 { last, fran } => {
                let fran = Fran::resumed(fran).ok_or_else(|| Error::invalid("FRAN cannot be in that state"))?;
                Self::Pdp8(Pdp8 { last, fran })
            }
        })
    }
}

impl Dice for Source {
    fn draw(&mut self) -> f64 {
        match self {
            Self::Seeded(dice) => dice.draw(),
            Self::Listed(dice) => dice.draw(),
            Self::Pdp8(machine) => machine.fran.draw(),
        }
    }
}

/// Dice that note each draw, for the record.
pub(in crate::play) struct Recorder<'a> {
    dice: &'a mut Source,
    pub(in crate::play) draws: Vec<f64>,
}

impl<'a> Recorder<'a> {
    pub(in crate::play) fn new(dice: &'a mut Source) -> Self {
        Self { dice, draws: Vec::new() }
    }
}

impl Dice for Recorder<'_> {
    fn draw(&mut self) -> f64 {
        *self.draws.push_mut(self.dice.draw())
    }
}

/// The draws of one entry of a record.
pub(in crate::play) struct Recorded<'a> {
    draws: &'a [f64],
    taken: usize,
}

impl<'a> Recorded<'a> {
    /// Runs `play` with `draws` for its dice. Fails unless it takes all of them, and no more.
    pub(in crate::play) fn play<T>(draws: &'a [f64], play: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let refusal =
            || Error::illegal("each roll that the rules make there has one draw from 0 to 1, and there are no others");
        if draws.iter().any(|draw| !(0.0..1.0).contains(draw)) {
            return Err(refusal());
        }
        let mut dice = Self { draws, taken: 0 };
        play(&mut dice).and_then(|played| if dice.taken == draws.len() { Ok(played) } else { Err(refusal()) })
    }
}

impl Dice for Recorded<'_> {
    fn draw(&mut self) -> f64 {
        self.taken += 1;
        self.draws.get(self.taken - 1).copied().unwrap_or(0.0)
    }
}
