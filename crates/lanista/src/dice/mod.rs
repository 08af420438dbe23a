//! The source of chance. Nothing else in the crate is random.

mod fran;
mod listed;
mod seeded;

pub(crate) use fran::Fran;
pub use listed::Listed;
pub use seeded::Seeded;

/// Anything that gives draws. Implement it to let your game's own generator decide a fight.
pub trait Dice {
    /// One draw, at least 0 and below 1.
    fn draw(&mut self) -> f64;
}

/// Above this many faces, one draw's 53 bits would favour some.
const MOST_FACES_FOR_ONE_DRAW: u64 = 1 << 32;

/// A whole number below `faces`, each as likely as the next: BASIC's `INT(faces * RND)`.
#[inline]
pub(crate) fn roll(dice: &mut (impl Dice + ?Sized), faces: u64) -> u64 {
    if faces > MOST_FACES_FOR_ONE_DRAW {
        let mut bits = || (dice.draw() * (1_u64 << 53) as f64) as u128;
        return ((bits() << 53 | bits()) % u128::from(faces)) as u64;
    }
    // Signed numbers turn into floats and back in one instruction.
    let (draw, faces) = (dice.draw(), faces as i64);
    let face = (draw * faces as f64) as i64;
    // In binary, 100 * 0.29 falls just short of 29. Comparing with 29/100 reads a written decimal as it was meant.
    let falls_short = (face + 1) as f64 / faces as f64 <= draw;
    (face + i64::from(falls_short)).clamp(0, (faces - 1).max(0)) as u64
}

/// One of `values`, each as likely as the next. A lone value takes no draw.
pub(crate) fn roll_among(dice: &mut (impl Dice + ?Sized), values: std::ops::RangeInclusive<u64>) -> u64 {
    match values.end() - values.start() {
        0 => *values.start(),
        spread => values.start() + roll(dice, spread + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_decimal_rolls_as_it_reads() {
        let text: String = (0..100).map(|hundredths| format!("0.{hundredths:02}\n")).collect();
        let mut dice = Listed::parse(text.as_bytes()).unwrap();
        assert!((0..100).all(|face| roll(&mut dice, 100) == face));
    }
}
