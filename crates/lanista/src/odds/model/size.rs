//! What to tell an author whose fight is too large to solve exactly.

use super::Model;
use crate::duel::{Holder, Meaning};
use crate::{Error, ErrorKind, Side};

const MOST_FACTORS_NAMED: usize = 10;

impl Model {
    /// Adds to a refusal what it is that multiplies the positions.
    pub(super) fn explain(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::TooLarge {
            return error;
        }
        let (outline, fighters) = (self.rules().outline(), &self.setting.fighters);
        let mut factors: Vec<(String, i64)> = Vec::new();
        for (index, gauge) in outline.gauges.iter().enumerate() {
            let values = match (gauge.meaning, gauge.holder) {
                (Meaning::Attribute(attribute), Holder::One(side)) => fighters[side].full[attribute] + 1,
                _ => gauge.most - gauge.least + 1,
            };
            if self.modes.iter().any(|mode| mode.ending.is_none() && mode.gauges[index] != self.modes[0].gauges[index])
            {
                factors.push((gauge.full_name(), values.into()));
            }
        }
        let turns = self.modes.iter().map(|mode| i64::from(mode.turn) - i64::from(self.counter(0)) + 1).max();
        factors.extend(turns.filter(|&turns| turns > 1).map(|turns| ("turn".to_owned(), turns)));
        factors.sort_by_key(|(_, values)| -values);
        let life = &outline.attributes[outline.life].name;
        factors.splice(..0, Side::BOTH.map(|side| (side.owning(life), self.most[side].into())));
        let mut named: Vec<_> =
            factors.iter().take(MOST_FACTORS_NAMED).map(|(name, values)| format!("{values} {name}")).collect();
        named.extend((factors.len() > MOST_FACTORS_NAMED).then(|| "others".to_owned()));
        Error::new(ErrorKind::TooLarge, format!("{}. Its positions are made of {}", error.message(), named.join(" x ")))
            .suggest("ask for an estimate, or give the counters fewer values or the fighters less life")
    }
}
