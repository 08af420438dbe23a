use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::table::{Pairing, floors, wins};
use crate::gladiators::{Fighter, Rules};
use crate::solve::{Meter, Tactic};
use crate::{Error, PerSide, Result, Side};

const LONGEST_AXIS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Attribute {
    Strength,
    Constitution,
    Dexterity,
}

/// One attribute of one fighter, over a span of values.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Axis {
    side: Side,
    attribute: Attribute,
    from: u32,
    to: u32,
}

impl Axis {
    fn set(&self, mut fighters: PerSide<Fighter>, value: u32) -> Result<PerSide<Fighter>> {
        let mut attributes = fighters[self.side].attributes();
        attributes[self.attribute as usize] = value;
        fighters[self.side] = Fighter::new(attributes[0], attributes[1], attributes[2])?;
        Ok(fighters)
    }
}

/// Your chance of winning as two attributes vary.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HeatMap {
    /// `win[row][column]`, each from its axis's `from`.
    win: Vec<Vec<f64>>,
    error_bound: f64,
}

impl HeatMap {
    pub(crate) fn new(
        rules: &Rules,
        fighters: PerSide<Fighter>,
        opponent: Option<&str>,
        tactic: Tactic,
        [rows, columns]: [Axis; 2],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        if [rows, columns].iter().any(|axis| axis.to < axis.from || axis.to - axis.from >= LONGEST_AXIS) {
            return Err(Error::invalid(format!("an axis runs upward, over at most {LONGEST_AXIS} values")));
        }
        if (rows.side, rows.attribute) == (columns.side, columns.attribute) {
            return Err(Error::invalid("the two axes are the same attribute"));
        }
        let opponent = &rules.opponent(opponent.unwrap_or(rules.default_opponent()))?;
        let pairing = |row, column| {
            let PerSide { you, foe } = columns.set(rows.set(fighters, row)?, column)?;
            Ok(Pairing { you, foe, opponent, tactic })
        };
        let cells =
            (rows.from..=rows.to).flat_map(|row| (columns.from..=columns.to).map(move |column| pairing(row, column)));
        let (win, error_bound) = floors(&wins(rules, &cells.collect::<Result<Vec<_>>>()?, meter)?);
        Ok(Self {
            win: win.chunks((columns.to - columns.from + 1) as usize).map(<[f64]>::to_vec).collect(),
            error_bound,
        })
    }
}
