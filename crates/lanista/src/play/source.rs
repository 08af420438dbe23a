use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Fran, Listed, Seeded};
use crate::numbers::Pdp8;
use crate::{Error, Result, decimal};

/// A game's dice, of a kind that a record can hold.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Seeded(Seeded),
    Listed(Listed),
    Pdp8(Pdp8),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredDice {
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

impl Source {
    pub(super) fn check(&self) -> Result<()> {
        if let Self::Listed(dice) = self { dice.check() } else { Ok(()) }
    }

    pub(super) fn store(&self) -> StoredDice {
        match self {
            Self::Seeded(dice) => StoredDice::Seeded { seed: dice.seed(), drawn: dice.drawn() },
            Self::Listed(dice) => StoredDice::Listed { draws: dice.draws().to_vec(), drawn: dice.drawn() },
            Self::Pdp8(machine) => StoredDice::Pdp8 { last: machine.last, fran: machine.fran.state() },
        }
    }

    pub(super) fn restore(stored: StoredDice) -> Result<Self> {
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

/// Dice for one turn, which needs at most one draw: they give the one in hand, and say whether it was wanted.
pub(super) struct OneDraw<F> {
    pub(super) source: F,
    pub(super) drawn: Option<f64>,
}

impl<F: FnMut() -> f64> Dice for OneDraw<F> {
    fn draw(&mut self) -> f64 {
        *self.drawn.insert((self.source)())
    }
}
