//! The chances of one formula.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::duel::{Bout, Rules, dice_for_range};
use crate::error::check_size;
use crate::{Error, ErrorKind, PerSide, Result, Side};

/// Rules with nothing to read.
const BARE: &str = "version = 2\nattributes = ['life']\nlife = 'life'\nmoves.wait = {}";

const MOST_BYTES: usize = 10_000;

/// All that a formula can come to.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DiceChances {
    pub mean: f64,
    /// Each value with its chance, in rising order.
    #[serde(serialize_with = "whole_where_whole")]
    #[schemars(with = "Vec<(serde_json::Number, f64)>")]
    pub chances: Vec<(f64, f64)>,
}

fn whole_where_whole<S: Serializer>(chances: &[(f64, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    let value = |value: f64| if value.fract() == 0.0 { serde_json::Value::from(value as i64) } else { value.into() };
    serializer.collect_seq(chances.iter().map(|&(each, chance)| (value(each), chance)))
}

/// The chances of a `formula`, such as `4d6kh3`. With `rules` it may use their tables and functions, and `my` and
/// `their` are their own fighters as a bout begins.
pub fn dice(formula: &str, rules: Option<&Rules>) -> Result<DiceChances> {
    check_size("the formula", formula.len(), MOST_BYTES)?;
    let rules = rules.filter(|rules| rules.version() > 1).cloned().map_or_else(|| Rules::from_toml(BARE), Ok)?;
    let [you, foe] = Side::BOTH.map(|side| rules.outline().own_fighters(side).into_iter().next());
    let roll = match you.zip(foe) {
        Some((you, foe)) => rules.duel().formula(formula, &Bout::unopened(&rules, PerSide { you, foe })?.situation()),
        None if formula.contains("my.") || formula.contains("their.") => {
            return Err(
                Error::invalid("there are no fighters to read").suggest("give rules that have a [you] and a [foe]")
            );
        }
        // In a fighter it would be a range.
        None if dice_for_range(formula).is_some() => rules.duel().dice(&format!("({formula})")),
        None => rules.duel().dice(formula),
    };
    let roll = roll.map_err(|error| match error.line() {
        None if error.kind() == ErrorKind::Rules => error.of_kind(ErrorKind::Invalid),
        _ => error,
    })?;
    let chances: Vec<_> = roll.outcomes().collect();
    Ok(DiceChances { mean: chances.iter().map(|(value, chance)| value * chance).sum(), chances })
}
