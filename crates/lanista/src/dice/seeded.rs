//! The usual dice: a PCG generator. Its whole state is a seed and a count of draws, which is what a record stores.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::Dice;

/// The stream of the generator's reference program, whose published output can then check ours.
const STREAM: u128 = 54;

/// Dice that a seed fixes for ever, on every platform.
///
/// The generator is PCG64 (XSL RR 128/64) with the seed as its initial state, on stream 54.
/// A draw is the top 53 bits of one output, over 2^53.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded {
    generator: Pcg64,
    seed: u64,
    drawn: u64,
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg64::new(seed.into(), STREAM), seed, drawn: 0 }
    }

    /// The dice of `seed` as they stand after `drawn` draws.
    pub(crate) fn resumed(seed: u64, drawn: u64) -> Self {
        let mut dice = Self { drawn, ..Self::new(seed) };
        dice.generator.advance(drawn.into());
        dice
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn drawn(&self) -> u64 {
        self.drawn
    }

    /// A seed for other dice.
    pub(crate) fn next_seed(&mut self) -> u64 {
        self.bits()
    }

    #[inline]
    fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        self.generator.next_u64()
    }
}

impl Dice for Seeded {
    #[inline]
    fn draw(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_42_gives_the_output_of_the_pcg64_reference_program() {
        let mut dice = Seeded::new(42);
        for output in [0x86b1_da1d_7206_2b68_u64, 0x1304_aa46_c985_3d39, 0xa367_0e9e_0dd5_0358] {
            assert_eq!(dice.draw(), (output >> 11) as f64 / 9_007_199_254_740_992.0);
        }
        assert_eq!(Seeded::resumed(42, 3), dice);
    }
}
