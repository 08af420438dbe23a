//! Exact fractions. Arithmetic gives `None` for a division by zero or a result that does not fit.

use std::cmp::Ordering;
use std::fmt;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

/// A fraction in its lowest terms, with a denominator above 0. Nearly every number in a fight is whole, so the
/// arithmetic tests for that first, and then need not look for a common divisor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number {
    numerator: i64,
    denominator: i64,
}

impl Number {
    pub(crate) const ZERO: Self = Self { numerator: 0, denominator: 1 };
    pub(crate) const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// Neither part goes past this, which leaves room to negate it and to round it.
    const LARGEST: u64 = 1 << 62;

    #[inline]
    fn checked(numerator: i64, denominator: i64) -> Option<Self> {
        (numerator.unsigned_abs().max(denominator.unsigned_abs()) <= Self::LARGEST)
            .then_some(Self { numerator, denominator })
    }

    #[inline(always)]
    fn combine(
        self,
        other: Self,
        wholes: impl Fn(i64, i64) -> Option<i64>,
        fractions: impl Fn(&Ratio<i64>, &Ratio<i64>) -> Option<Ratio<i64>>,
    ) -> Option<Self> {
        if self.denominator == 1 && other.denominator == 1 {
            return Self::checked(wholes(self.numerator, other.numerator)?, 1);
        }
        Self::from_ratio(fractions(&self.ratio(), &other.ratio())?)
    }

    fn ratio(self) -> Ratio<i64> {
        Ratio::new_raw(self.numerator, self.denominator)
    }

    fn from_ratio(ratio: Ratio<i64>) -> Option<Self> {
        Self::checked(*ratio.numer(), *ratio.denom())
    }

    /// [`Number::parse`], for a flag. It may also be such as `+2` or `15%`.
    pub(crate) fn typed(written: &str) -> Option<Self> {
        let written = written.trim().trim_start_matches('+');
        written.strip_suffix('%').map_or_else(|| Self::parse(written), |points| Self::parse(points)?.over(100.into()))
    }

    /// The smallest change to this number that is worth trying. For a whole number it is 1. For a fraction it is the
    /// largest 1/n, no more than a tenth, of which the fraction is a multiple: 1/10 for 0.5, and 1/12 for 1/3.
    pub(crate) fn step(self) -> Self {
        let denominator =
            if self.denominator == 1 { 1 } else { self.denominator * ((9 + self.denominator) / self.denominator) };
        Self { numerator: 1, denominator }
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
        let (numerator, denominator) = written.split_once('/').unwrap_or((written, "1"));
        decimal(numerator)?.over(decimal(denominator)?)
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
        Self { numerator: -self.numerator, ..self }
    }

    pub(crate) fn abs(self) -> Self {
        Self { numerator: self.numerator.abs(), ..self }
    }

    #[inline]
    pub(crate) fn floor(self) -> i64 {
        if self.denominator == 1 { self.numerator } else { self.numerator.div_euclid(self.denominator) }
    }

    pub(crate) fn ceil(self) -> i64 {
        -self.negated().floor()
    }

    /// Halves go away from 0.
    pub(crate) fn round(self) -> i64 {
        let (whole, rest) = (self.numerator / self.denominator, self.numerator % self.denominator);
        whole + if 2 * rest.abs() >= self.denominator { rest.signum() } else { 0 }
    }

    /// For a result of [`Number::floor`] or [`Number::ceil`], which always fits.
    pub(crate) fn whole(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }

    #[inline]
    pub(crate) fn as_whole(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    #[inline]
    pub(crate) fn is_true(self) -> bool {
        self.numerator != 0
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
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
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        (i128::from(self.numerator) * i128::from(other.denominator))
            .cmp(&(i128::from(other.numerator) * i128::from(self.denominator)))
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
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator if 1000 % denominator == 0 && self.numerator.abs() < 1 << 40 => write!(f, "{}", self.to_f64()),
            denominator => write!(f, "{}/{denominator}", self.numerator),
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
