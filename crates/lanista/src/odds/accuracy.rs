//! Whether an answer is exact or estimated, and how close an estimate is to be.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

pub(super) const USUAL_MARGIN: f64 = 0.005;
/// Closer than this takes a hundred million bouts.
const LEAST_MARGIN: f64 = 0.0001;

/// How an answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Every position was worked through, and the error is bounded.
    Exact,
    /// Bouts were played under the real rules, and the figure has a margin.
    Estimate,
}

/// What is asked of an answer. With nothing set, it is exact where that takes about ten seconds or less.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// `Exact` works on for as long as memory allows, or fails.
    pub method: Option<Method>,
    /// Half the width of an estimate's 95% interval. It is 0.005 if left out.
    pub margin: Option<f64>,
    /// The seed of an estimate's dice.
    pub seed: Option<u64>,
}

impl Accuracy {
    pub fn new(method: Option<Method>, margin: Option<f64>, seed: Option<u64>) -> Self {
        Self { method, margin, seed }
    }

    pub(super) fn checked(self) -> Result<Self> {
        if !(LEAST_MARGIN..=0.5).contains(&self.margin()) {
            return Err(Error::invalid(format!(
                "the margin must be from {LEAST_MARGIN} to 0.5, not {}",
                self.margin()
            ))
            .suggest("0.005 is half a percentage point"));
        }
        Ok(self)
    }

    pub(super) fn margin(self) -> f64 {
        self.margin.unwrap_or(USUAL_MARGIN)
    }

    pub(super) fn seed(self) -> u64 {
        self.seed.unwrap_or(0)
    }
}
