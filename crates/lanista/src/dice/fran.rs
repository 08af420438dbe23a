//! The random number generator of the PDP-8's FOCAL, so that Battle of Numbers can play as it did in 1970.

use super::Dice;

const BITS: u32 = 23;
const MULTIPLIER: u64 = 5_094_363;

/// FOCAL-69's `FRAN`. It keeps the top bits of a product, so its draws are never below 0.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fran(u32);

impl Fran {
    pub(crate) const AT_POWER_ON: Self = Self(1 << (BITS - 1));

    pub(crate) fn resumed(state: u32) -> Option<Self> {
        (state >> (BITS - 1) == 1).then_some(Self(state))
    }

    pub(crate) fn state(self) -> u32 {
        self.0
    }
}

impl Dice for Fran {
    fn draw(&mut self) -> f64 {
        let product = u64::from(self.0) * MULTIPLIER;
        self.0 = (product >> (product.ilog2() + 1 - BITS)) as u32;
        f64::from(self.0) / f64::from(1 << BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_states_are_those_of_the_pdp8() {
        let mut fran = Fran::AT_POWER_ON;
        assert_eq!([(); 3].map(|()| fran.draw() * 8_388_608.0), [5_094_363.0, 6_187_566.0, 7_515_360.0]);
    }
}
