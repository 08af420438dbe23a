//! Exact fractions. Arithmetic gives `None` for a division by zero or a result that does not fit.

use std::cmp::Ordering;
use std::fmt;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

/// Nearly every number in a fight is whole, so each operation tries that first, and spares a common divisor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number {
    above: i64,
    below: i64,
}

impl Number {
    pub(crate) const ZERO: Self = Self { above: 0, below: 1 };
    pub(crate) const ONE: Self = Self { above: 1, below: 1 };

    /// Neither part goes past this, which leaves room to negate it and to round it.
    const LARGEST: u64 = 1 << 62;

    #[inline]
    fn checked(above: i64, below: i64) -> Option<Self> {
        (above.unsigned_abs().max(below.unsigned_abs()) <= Self::LARGEST).then_some(Self { above, below })
    }

    #[inline(always)]
    fn combine(
        self,
        other: Self,
        wholes: impl Fn(i64, i64) -> Option<i64>,
        fractions: impl Fn(&Ratio<i64>, &Ratio<i64>) -> Option<Ratio<i64>>,
    ) -> Option<Self> {
        if self.below == 1 && other.below == 1 {
            return Self::checked(wholes(self.above, other.above)?, 1);
        }
        Self::from_ratio(fractions(&self.ratio(), &other.ratio())?)
    }

    fn ratio(self) -> Ratio<i64> {
        Ratio::new_raw(self.above, self.below)
    }

    fn from_ratio(ratio: Ratio<i64>) -> Option<Self> {
        Self::checked(*ratio.numer(), *ratio.denom())
    }

    /// [`Number::parse`], for a flag. It may also be such as `+2` or `15%`.
    pub(crate) fn typed(written: &str) -> Option<Self> {
        let written = written.trim().trim_start_matches('+');
        written.strip_suffix('%').map_or_else(|| Self::parse(written), |points| Self::parse(points)?.over(100.into()))
    }

    /// The least change that is worth trying: 1 for a whole number, and for a fraction a tenth or less that it is a multiple of.
    pub(crate) fn step(self) -> Self {
        let below = if self.below == 1 { 1 } else { self.below * ((9 + self.below) / self.below) };
        Self { above: 1, below }
    }

    /// Reads `3`, `-0.25`, `1e-3` or `2/3`, exactly.
    pub(crate) fn parse(written: &str) -> Option<Self> {
        let decimal = |written: &str| {
            let (digits, exponent) = written.trim().split_once(['e', 'E']).unwrap_or((written.trim(), "0"));
            let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
            let decimals = decimals.trim_end_matches('0');
            let digits = if whole.is_empty() && digits.len() > 1 { "0" } else { whole };
            let value = Self::checked(format!("{digits}{decimals}").parse().ok()?, 1)?;
            let shift = exponent.parse::<i32>().ok()?.checked_sub(decimals.len().try_into().ok()?)?;
            let scale = Self::checked(10_i64.checked_pow(shift.unsigned_abs())?, 1)?;
            if shift < 0 { value.over(scale) } else { value.times(scale) }
        };
        let (above, below) = written.split_once('/').unwrap_or((written, "1"));
        decimal(above)?.over(decimal(below)?)
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_add, CheckedAdd::checked_add)
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.negated())
    }

    #[inline]
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_mul, CheckedMul::checked_mul)
    }

    pub(crate) fn over(self, other: Self) -> Option<Self> {
        Self::from_ratio(self.ratio().checked_div(&other.ratio())?)
    }

    /// The remainder, which has the sign of `other`.
    pub(crate) fn modulo(self, other: Self) -> Option<Self> {
        self.minus(other.times(Self::whole(self.over(other)?.floor()))?)
    }

    #[inline]
    pub(crate) fn negated(self) -> Self {
        Self { above: -self.above, ..self }
    }

    pub(crate) fn abs(self) -> Self {
        Self { above: self.above.abs(), ..self }
    }

    #[inline]
    pub(crate) fn floor(self) -> i64 {
        if self.below == 1 { self.above } else { self.above.div_euclid(self.below) }
    }

    pub(crate) fn ceil(self) -> i64 {
        -self.negated().floor()
    }

    /// Halves go away from 0.
    pub(crate) fn round(self) -> i64 {
        let (whole, rest) = (self.above / self.below, self.above % self.below);
        whole + if 2 * rest.abs() >= self.below { rest.signum() } else { 0 }
    }

    /// For a result of [`Number::floor`] or [`Number::ceil`], which always fits.
    pub(crate) fn whole(above: i64) -> Self {
        Self { above, below: 1 }
    }

    #[inline]
    pub(crate) fn as_whole(self) -> Option<i64> {
        (self.below == 1).then_some(self.above)
    }

    #[inline]
    pub(crate) fn is_true(self) -> bool {
        self.above != 0
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        self.above as f64 / self.below as f64
    }
}

impl From<i32> for Number {
    #[inline]
    fn from(whole: i32) -> Self {
        Self::whole(whole.into())
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::whole(truth.into())
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.below == other.below {
            return self.above.cmp(&other.above);
        }
        (i128::from(self.above) * i128::from(other.below)).cmp(&(i128::from(other.above) * i128::from(self.below)))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As a decimal if a short one is exact, and otherwise as a fraction.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.below {
            1 => write!(f, "{}", self.above),
            below if 1000 % below == 0 && self.above.abs() < 1 << 40 => write!(f, "{}", self.to_f64()),
            below => write!(f, "{}/{below}", self.above),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(written: &str) -> Number {
        Number::parse(written).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(number("0.1").plus(number(".2")), Some(number("3/10")));
        assert_eq!([number("1e-3"), number("-2.50")], [number("1/1000"), number("-5/2")]);
        assert!(["", ".", "1/0", "1e99", "99999999999999999999", "one"].iter().all(|bad| Number::parse(bad).is_none()));
    }

    #[test]
    fn rounding_and_remainders_are_those_of_python() {
        let remainder = |a, b| number(a).modulo(number(b)).unwrap().to_string();
        assert_eq!([remainder("-7", "3"), remainder("7", "-3"), remainder("7/2", "1")], ["2", "-2", "0.5"]);
        assert_eq!((number("-7/2").floor(), number("-7/2").ceil()), (-4, -3));
    }

    #[test]
    fn halves_are_rounded_away_from_zero() {
        assert_eq!(["5/2", "-5/2", "7/3", "-8/3", "4"].map(|written| number(written).round()), [3, -3, 2, -3, 4]);
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        let large = number("4000000000000000000");
        assert_eq!([large.plus(large), large.times(large), number("1/3").over(large)], [None; 3]);
    }
}
