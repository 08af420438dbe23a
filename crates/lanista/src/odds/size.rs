//! What to tell an author whose rules outgrow a board.

use super::board::Board;
use super::work::{MOST_JUMPS, MOST_POSITIONS};
use crate::duel::{Holder, Meaning};
use crate::{Error, ErrorKind, Side, text};

const MOST_FACTORS_NAMED: usize = 10;

impl Board {
    /// Says how many positions the fight may have, and what multiplies them.
    pub(super) fn too_large(&self) -> Error {
        let (outline, fighters) = (self.rules().outline(), &self.setting.fighters);
        let life = &outline.attributes[outline.life].name;
        let mut factors: Vec<(String, f64)> = Vec::new();
        for (index, gauge) in outline.gauges.iter().enumerate() {
            let values = match (gauge.meaning, gauge.holder) {
                (Meaning::Attribute(attribute), Holder::One(side)) => fighters[side].full[attribute] + 1,
                _ => gauge.most - gauge.least + 1,
            };
            let has_changed = self.modes.iter().any(|mode| mode.gauges[index] != self.modes[0].gauges[index]);
            if values > 1 && !self.forgotten.contains(&index) && (has_changed || self.modes.len() < MOST_FACTORS_NAMED)
            {
                factors.push((gauge.full_name(), values.into()));
            }
        }
        let turns = self.modes.iter().map(|mode| mode.turn - self.setting.first_turn + 1).max().unwrap_or(1);
        factors.extend((turns > 1).then(|| ("turn".to_owned(), turns.into())));
        let advice = match factors.is_empty() {
            true => "give the fighters less life, or roll fewer dice in a turn",
            false => "give the counters fewer values, or the fighters less life",
        };
        factors.sort_by(|a, b| b.1.total_cmp(&a.1));
        factors.splice(..0, Side::BOTH.map(|side| (side.owning(life), self.most[side].into())));
        let positions: f64 = factors.iter().map(|(_, values)| values).product();
        let mut named: Vec<_> =
            factors.iter().take(MOST_FACTORS_NAMED).map(|(name, values)| format!("{values} {name}")).collect();
        named.extend((factors.len() > MOST_FACTORS_NAMED).then(|| "others".to_owned()));
        let limit = match positions > MOST_POSITIONS {
            true => format!("the limit is {}", text::amount(MOST_POSITIONS)),
            false => "the limit is reached by all that can come of their turns".to_owned(),
        };
        let (positions, named) = (text::amount(positions), named.join(" x "));
        let message =
            format!("the fight is too large to solve: it has up to {positions} positions ({named}), and {limit}");
        Error::new(ErrorKind::TooLarge, message).suggest(advice)
    }

    /// Fails if the places that can lead to each other have more jumps between them than memory should hold.
    #[inline]
    pub(super) fn check_jumps_in_hand(&self, jumps: usize) -> crate::Result<()> {
        if jumps > 5 * MOST_JUMPS { Err(self.too_large()) } else { Ok(()) }
    }
}
