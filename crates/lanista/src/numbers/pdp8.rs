//! The arithmetic by which the 1970 program chose its goals, its limits and its random plays.

use crate::dice::{Dice, Fran};

/// How the 1970 program made its random numbers: each comes from the sine of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pdp8 {
    /// The listing's variable `I`.
    pub(crate) last: u8,
    pub(crate) fran: Fran,
}

impl Pdp8 {
    pub(crate) const AT_POWER_ON: Self = Self { last: 5, fran: Fran::AT_POWER_ON };

    /// The next game's goal and play limit.
    pub(crate) fn opening(&mut self) -> (u64, u64) {
        let goal = self.mix(self.last.into(), 100) + 14;
        (goal, self.mix(self.last.into(), 10) + 3)
    }

    pub(crate) fn random_play(&mut self, limit: u64) -> u64 {
        let draw = self.fran.draw();
        self.mix(draw, limit)
    }

    fn mix(&mut self, angle: f64, modulus: u64) -> u64 {
        let mixed = (100.0 * (1.0 + libm::sin(angle).abs())) as u64 % modulus + 1;
        self.last = mixed as u8;
        mixed
    }
}
