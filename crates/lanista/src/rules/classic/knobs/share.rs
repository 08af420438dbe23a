//! The damage of a blow in a version 1 file, such as `"2/3"` or `"1/range"` of the striker's strength.

use serde_json::Value;

use crate::Result;
use crate::rules::file::Node;

const LARGEST_SHARE: u64 = 100;
const LARGEST_DENOMINATOR: u64 = 1_000_000;

/// An exact fraction of a fighter's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Share {
    numerator: u64,
    denominator: u64,
}

impl Share {
    pub(super) const NONE: Self = Self { numerator: 0, denominator: 1 };

    /// The share of `strength`, rounded up.
    #[inline]
    pub(super) fn of(self, strength: u32) -> u32 {
        (u64::from(strength) * self.numerator).div_ceil(self.denominator) as u32
    }

    pub(super) fn read(node: &Node<'_>, range: u32) -> Result<Self> {
        let share = match node.value {
            Value::Number(number) => Self::parse(&number.to_string(), range),
            Value::String(written) => Self::parse(written, range),
            _ => None,
        };
        share.ok_or_else(|| {
            node.expected(format!(
                "a share of strength from 0 to {LARGEST_SHARE}, such as 1, 0.75, \"2/3\" or \"1/range\""
            ))
        })
    }

    fn parse(written: &str, range: u32) -> Option<Self> {
        let (above, below) = written.split_once('/').unwrap_or((written, "1"));
        let (whole, decimals) = above.trim().split_once('.').unwrap_or((above.trim(), ""));
        let numerator: u64 = format!("{whole}{decimals}").parse().ok()?;
        let divisor = if below.trim() == "range" { range.into() } else { below.trim().parse().ok()? };
        let denominator = 10_u64.checked_pow(decimals.len().try_into().ok()?)?.checked_mul(divisor)?;
        let sensible = (1..=LARGEST_DENOMINATOR).contains(&denominator) && numerator <= LARGEST_SHARE * denominator;
        sensible.then_some(Self { numerator, denominator })
    }
}
