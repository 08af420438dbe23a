//! Finds the parts of an outline by the names that users type, and suggests the nearest.

use super::{Action, Fighter, Gauge, Holder, Meaning, Outline, Repertoire};
use crate::number::Number;
use crate::{ByName, Error, Result, text};

fn place_among(actions: &[Action], name: &str, what: &str) -> Result<usize> {
    let names = || actions.iter().map(|action| action.name.as_str());
    names()
        .position(|known| known == name)
        .or_else(|| names().position(|known| text::same_word(known, name.trim())))
        .ok_or_else(|| {
            let error = Error::illegal(format!("these rules have no {what} named {}", text::quoted(name)));
            if actions.is_empty() { error } else { error.suggest(text::suggestion(name, names())) }
        })
}

impl Outline {
    /// The named numbers that are whole. An attribute may be written as one of their names.
    pub(crate) fn whole_numbers(&self) -> impl Iterator<Item = (&str, i64)> {
        self.numbers.iter().filter_map(|(name, number)| Some((name, number.as_whole()?)))
    }

    /// The place of a move, by its name in any letter case.
    pub fn move_named(&self, name: &str) -> Result<usize> {
        place_among(&self.moves, name, self.move_word())
    }

    pub fn reward_named(&self, name: &str) -> Result<usize> {
        place_among(&self.rewards, name, "reward")
    }

    pub(crate) fn fighter_named(&self, name: &str) -> Result<&Fighter> {
        let named = || self.fighters.iter().filter_map(|fighter| Some((fighter.identity.as_ref()?, fighter)));
        let by_label = || named().find(|(identity, _)| text::same_word(&identity.label, name.trim()));
        let found = named().find(|(identity, _)| text::same_word(&identity.name, name.trim())).or_else(by_label);
        found.map(|(_, fighter)| fighter).ok_or_else(|| {
            let error = Error::invalid(format!("these rules have no fighter named {}", text::quoted(name)));
            if self.fighters.is_empty() {
                error
            } else {
                error.suggest(text::suggestion(name, named().map(|(identity, _)| identity.name.as_str())))
            }
        })
    }

    /// The place of any attribute, dice too.
    pub(crate) fn attribute_named(&self, name: &str) -> Result<usize> {
        let names = || self.attributes.iter().map(|attribute| attribute.name.as_str());
        names().position(|known| text::same_word(known, name.trim())).ok_or_else(|| {
            Error::invalid(format!("these rules have no attribute named {}", text::quoted(name)))
                .suggest(text::suggestion(name, names()))
        })
    }

    /// The name of something that a roster has a column for.
    pub(crate) fn column_named(&self, name: &str) -> Result<String> {
        match ["name", "habit", "target", Repertoire::KEY].into_iter().find(|other| text::same_word(other, name.trim()))
        {
            Some(other) if self.attribute_named(name).is_err() => Ok(other.to_owned()),
            _ => Ok(self.attributes[self.attribute_named(name)?].name.clone()),
        }
    }

    /// The place of an attribute that is a number.
    pub(crate) fn number_named(&self, name: &str) -> Result<usize> {
        let numbers = || self.attributes.iter().enumerate().filter(|(_, attribute)| !attribute.dice);
        numbers().find(|(_, attribute)| text::same_word(&attribute.name, name)).map(|(index, _)| index).ok_or_else(
            || {
                Error::invalid(format!("these rules have no attribute named {} that is a number", text::quoted(name)))
                    .suggest(text::suggestion(name, numbers().map(|(_, attribute)| attribute.name.as_str())))
            },
        )
    }

    /// A named number of the rules' tables: its name as they spell it, and its value.
    pub(crate) fn table_number(&self, name: &str) -> Result<(&str, Number)> {
        let found = self.numbers.iter().find(|(known, _)| text::same_word(known, name.trim()));
        found.map(|(name, &number)| (name, number)).ok_or_else(|| {
            let advice = match self.numbers.is_empty() {
                true => "give a version 2 rule file one, under [tables], and use it in a script".to_owned(),
                false => text::suggestion(name, self.numbers.iter().map(|(known, _)| known)),
            };
            Error::invalid(format!("these rules have no named number {}", text::quoted(name))).suggest(advice)
        })
    }

    /// The gauge of each of some shared `counters`, and of the `range`, with the value at which it is to start.
    pub(crate) fn presets(&self, counters: Option<&ByName<i32>>, range: Option<i32>) -> Result<Vec<(usize, i32)>> {
        let preset = |(name, &value): (&str, &i32)| {
            let is_it =
                |gauge: &Gauge| gauge.name == name && (gauge.holder, gauge.meaning) == (Holder::Both, Meaning::Counter);
            let unknown = || Error::invalid(format!("these rules have no shared counter named {}", text::quoted(name)));
            let index = self.gauges.iter().position(is_it).ok_or_else(unknown)?;
            let Gauge { least, most, .. } = self.gauges[index];
            if !(least..=most).contains(&value) {
                return Err(Error::invalid(format!("the {name} must be from {least} to {most}, not {value}")));
            }
            Ok((index, value))
        };
        counters
            .into_iter()
            .flat_map(ByName::iter)
            .chain(range.as_ref().map(|range| ("range", range)))
            .map(preset)
            .collect()
    }
}
