//! What a fight costs: what is left at its end, how long it lasts, and the moves that are made in it.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Chance;
use super::estimate::Z;
use crate::{ByName, PerSide};

/// The mean of some amount, such as turns or life. Print it through this, so that an estimate shows as one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mean {
    pub value: f64,
    /// There for an estimate: half the width of its 95% interval.
    pub margin: Option<f64>,
}

impl Mean {
    pub fn new(value: f64, margin: Option<f64>) -> Self {
        Self { value, margin }
    }

    /// From the `sum` of so many amounts and, if they are a sample, that of their `squares`.
    pub(super) fn of_sums(sum: f64, squares: Option<f64>, count: f64) -> Self {
        let value = sum / count;
        let variance = |squares: f64| (squares - sum * value).max(0.0) / (count - 1.0);
        // One amount says nothing of how they vary.
        let margin = |squares| if count > 1.0 { Z * (variance(squares) / count).sqrt() } else { value.abs() };
        Self { value, margin: squares.map(margin) }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, margin: self.margin.map(|margin| margin * factor) }
    }

    /// Margins are added in full, since the estimates may have had the same dice.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            margin: [self.margin, other.margin].into_iter().flatten().reduce(|a, b| a + b),
        }
    }
}

/// Such as `7.3`, or `about 7.3 (± 0.2)`, with one decimal unless the format asks for others.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1);
        let scale = f64::from(10_u32.pow(decimals.min(6) as u32));
        // Adding 0 turns a rounded -0 into 0.
        let value = (self.value * scale).round() / scale + 0.0;
        let value = format!("{}{value:.decimals$}", if f.sign_plus() && value > 0.0 { "+" } else { "" });
        match self.margin {
            // A margin is rounded up, so that it never claims more than is known.
            Some(margin) => write!(f, "about {value} (± {:.decimals$})", (margin * scale).ceil().max(1.0) / scale),
            None => f.write_str(&value),
        }
    }
}

/// What is left of one attribute. A fallen fighter has 0 life.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spread {
    pub mean: f64,
    /// For an estimate, half the width of the `mean`'s 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// The mean over the bouts that you win, if you can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_if_won: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin_if_won: Option<f64>,
    /// Each value with its chance, from the least up.
    pub chances: Vec<(i32, f64)>,
}

/// How long a bout lasts.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Turns {
    /// Left out if some bouts never end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// For an estimate, half the width of the `mean`'s 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// Each number of turns with its chance, cut where less than 1e-9 remains.
    pub chances: Vec<(i32, f64)>,
    /// The chance that it never ends. Such a bout counts in the other spreads as it stands when it stalls.
    pub endless: f64,
}

/// One bout of a career.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoutPassed {
    /// The chance of winning it, and all before it.
    pub win: f64,
    /// For an estimate, half the width of that chance's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// What those who do have left on entering the next. It is empty after the last.
    pub left: ByName<Spread>,
}

impl BoutPassed {
    /// `win`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.win, 0.0, self.margin)
    }
}

/// All the spreads of one bout.
pub(super) struct Spreads {
    pub(super) left: PerSide<ByName<Spread>>,
    pub(super) turns: Turns,
    pub(super) uses: PerSide<ByName<Mean>>,
    /// For an estimate, the bouts that were played.
    pub(super) samples: Option<u64>,
}
