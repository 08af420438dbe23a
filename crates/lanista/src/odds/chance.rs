use std::fmt;

use crate::text::percent;

/// A chance as far as it is proved: at least `low`, and at most `high`.
///
/// Print a chance through this, and a figure that was not proved shows as the range that was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance {
    pub low: f64,
    pub high: f64,
}

impl Chance {
    /// A `figure` of the solver's, with its error bound.
    pub fn new(figure: f64, error_bound: f64) -> Self {
        Self { low: clamped(figure), high: clamped(figure + error_bound.max(0.0)) }
    }

    pub fn error_bound(self) -> f64 {
        self.high - self.low
    }

    /// Whether one figure with so many decimals of a percentage is true of it.
    pub fn is_proved_to(self, decimals: usize) -> bool {
        100.0 * self.error_bound() < 0.5 / f64::from(10_u32.pow(decimals.min(6) as u32))
    }

    /// Such as `93.1%`, or `6.3% to 100.0%` if the two bounds do not meet.
    pub fn percent(self, decimals: usize) -> String {
        let [low, high] = [self.low, self.high].map(|bound| percent(bound, decimals));
        if self.is_proved_to(decimals) || low == high { low } else { format!("{low} to {high}") }
    }

    /// The furthest that it can be from `target`.
    pub(crate) fn miss(self, target: f64) -> f64 {
        (target - self.low).max(self.high - target)
    }

    pub(crate) fn add(&mut self, weight: f64, other: Self) {
        *self = Self { low: self.low + weight * other.low, high: self.high + weight * other.high };
    }
}

/// As a percentage, with one decimal unless the format asks for more.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.percent(f.precision().unwrap_or(1)))
    }
}

/// Rounding can carry a sum of chances a hair outside 0 to 1.
pub(super) fn clamped(sum: f64) -> f64 {
    sum.clamp(0.0, 1.0) + 0.0
}
