//! A probability together with what is known of its error, and how to print it without claiming more than that.

use std::fmt;

use super::Method;
use super::estimate::margin;
use crate::text::percent;

/// A chance as far as it is known. It is proved to be at least `low` and at most `high`, unless it has a `margin`.
///
/// Print a chance through this. A figure that was not proved then shows as the range that was, and an estimate as one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    pub low: f64,
    pub high: f64,
    /// There for an estimate: half the width of its 95% interval. `low` and `high` are then both the figure.
    pub margin: Option<f64>,
}

impl Chance {
    /// An exact `figure`, with its error bound.
    pub fn new(figure: f64, error_bound: f64) -> Self {
        Self { low: clamped(figure), high: clamped(figure + error_bound.max(0.0)), margin: None }
    }

    /// A `figure` of either kind, with the fields that go with it in an answer.
    pub fn of(figure: f64, error_bound: f64, margin: Option<f64>) -> Self {
        Self { margin, ..Self::new(figure, if margin.is_some() { 0.0 } else { error_bound }) }
    }

    pub(super) fn between(low: f64, high: f64) -> Self {
        Self { low, high, margin: None }
    }

    pub(super) fn estimated(figure: f64, margin: f64) -> Self {
        Self::of(figure, 1.0, Some(margin))
    }

    /// The `share` of all bouts in which something happens. With `samples`, it is that of so many which were played.
    pub(crate) fn share(share: f64, samples: Option<u64>) -> Self {
        Self::of(share, 0.0, samples.map(|count| margin(share * count as f64, share * count as f64, count)))
    }

    pub fn method(self) -> Method {
        if self.margin.is_some() { Method::Estimate } else { Method::Exact }
    }

    /// What is proved. An estimate proves nothing, and has a bound of 1.
    pub fn error_bound(self) -> f64 {
        if self.margin.is_some() { 1.0 } else { self.high - self.low }
    }

    /// Whether one figure with so many decimals of a percentage is true of it.
    pub fn is_proved_to(self, decimals: usize) -> bool {
        100.0 * self.error_bound() < 0.5 / f64::from(10_u32.pow(decimals.min(6) as u32))
    }

    /// Whether it is shown as one figure, proved or estimated, and not as a range.
    pub fn is_one_figure(self) -> bool {
        self.margin.is_some() || self.is_proved_to(1)
    }

    /// Such as `93.1%`, or `6.3% to 100.0%` if the two bounds do not meet, or `about 95.8% (± 0.3)`.
    pub fn percent(self, decimals: usize) -> String {
        if let Some(margin) = self.margin {
            let decimals = decimals.min(if margin < 0.001 { 2 } else { 1 });
            // A margin is rounded up, so that it never claims more than is known.
            let scale = f64::from(10_u32.pow(decimals as u32));
            let points = ((100.0 * margin * scale - 1e-9).ceil() / scale).max(1.0 / scale);
            return format!("about {:.decimals$}% (± {points:.decimals$})", 100.0 * self.low);
        }
        let [low, high] = [self.low, self.high].map(|bound| percent(bound, decimals));
        if self.is_proved_to(decimals) || low == high { low } else { format!("{low} to {high}") }
    }

    /// The least by which it is known to be above `other`: for estimates, beyond their margins.
    pub(crate) fn lead_over(self, other: Self) -> f64 {
        let [one, another] = [self, other].map(|chance| chance.margin.unwrap_or(0.0));
        self.low - other.high - (one * one + another * another).sqrt()
    }

    /// The furthest that its figure can be from `target`.
    pub(crate) fn miss(self, target: f64) -> f64 {
        (target - self.low).max(self.high - target)
    }

    /// Margins are added in full, since the estimates may have had the same dice.
    pub(crate) fn add(&mut self, weight: f64, other: Self) {
        (self.low, self.high) = (self.low + weight * other.low, self.high + weight * other.high);
        self.margin = other.margin.map(|margin| self.margin.unwrap_or(0.0) + weight * margin).or(self.margin);
    }

    /// The same, within 0 and 1.
    pub(crate) fn clamped(self) -> Self {
        Self::of(self.low, self.high - self.low, self.margin)
    }
}

/// As a percentage, with one decimal unless the format asks for more.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.percent(f.precision().unwrap_or(1)))
    }
}

/// Rounding can carry a sum of chances just outside 0 to 1. Adding 0 turns -0 into 0, so that no minus is printed.
pub(super) fn clamped(sum: f64) -> f64 {
    sum.clamp(0.0, 1.0) + 0.0
}
