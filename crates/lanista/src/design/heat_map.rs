use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::table::Partial;
use crate::duel::{Fighter, Player, Rules};
use crate::odds::{Chance, Effort, Meter, wins};
use crate::{Error, PerSide, Result, Side};

const LONGEST_AXIS: i64 = 100;
/// A colour shows no more than this.
const MARGIN: f64 = 0.02;

/// One attribute of one fighter, over a span of values.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Axis {
    side: Side,
    attribute: String,
    from: i32,
    to: i32,
}

impl Axis {
    /// Each of `fighters`, at each of its values.
    fn vary(&self, rules: &Rules, fighters: &[Fighter]) -> Result<Vec<Fighter>> {
        let index = rules.outline().number_named(&self.attribute)?;
        let values = (self.from..=self.to)
            .map(|value| rules.outline().attributes[index].checked(value.into()))
            .collect::<Result<Vec<_>>>()?;
        Ok(fighters.iter().flat_map(|fighter| values.iter().map(|&value| fighter.clone().with(index, value))).collect())
    }
}

/// Your chance of winning as two attributes vary.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HeatMap {
    /// `win[row][column]`, each from its axis's `from`.
    win: Vec<Vec<f64>>,
    /// How much more than each cell its true chance may be.
    bounds: Vec<Vec<f64>>,
    /// If any cell is an estimate: the margin of each, which an exact one does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    margins: Option<Partial>,
    /// The largest of any cell.
    error_bound: f64,
}

impl HeatMap {
    pub(crate) fn new(
        rules: &Rules,
        fighters: PerSide<Fighter>,
        players: PerSide<Player>,
        [rows, columns]: &[Axis; 2],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let [height, width] = [rows, columns].map(|axis| i64::from(axis.to) - i64::from(axis.from) + 1);
        if [height, width].iter().any(|length| !(1..=LONGEST_AXIS).contains(length)) {
            return Err(Error::invalid(format!("an axis runs upward, over at most {LONGEST_AXIS} values")));
        }
        if (rows.side, &rows.attribute) == (columns.side, &columns.attribute) {
            return Err(Error::invalid("the two axes are the same attribute"));
        }
        let mut varied = PerSide { you: vec![fighters.you], foe: vec![fighters.foe] };
        for axis in [rows, columns] {
            varied[axis.side] = axis.vary(rules, &varied[axis.side])?;
        }
        let foes: Vec<_> = varied.foe.into_iter().map(|foe| (foe, players.foe)).collect();
        let by_yours =
            wins(rules, &[players.you], &varied.you, &foes, Effort::Show, &meter.part(1.0).no_closer_than(MARGIN))?
                .swap_remove(0);
        let cells: Vec<_> = match (rows.side, columns.side) {
            (Side::Foe, Side::You) => {
                (0..foes.len()).flat_map(|foe| by_yours.iter().map(move |row| row[foe])).collect()
            }
            _ => by_yours.concat(),
        };
        let rows = || cells.chunks(width as usize);
        let each = |figure: fn(Chance) -> f64| rows().map(|row| row.iter().copied().map(figure).collect()).collect();
        let (win, bounds): (_, Vec<Vec<f64>>) = (each(|chance| chance.low), each(Chance::error_bound));
        let margins = rows().map(|row| row.iter().map(|chance| chance.margin).collect()).collect();
        let margins = cells.iter().any(|chance| chance.margin.is_some()).then_some(margins);
        Ok(Self { error_bound: bounds.iter().flatten().copied().fold(0.0, f64::max), win, bounds, margins })
    }
}
