//! What a sweep or a search can change of a fight: an attribute of either side, or a named number of the rules.

use crate::duel::{Outline, Rules};
use crate::number::Number;
use crate::{Error, Result, Side, text};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Variable {
    /// By its place. It is a number, and not dice.
    Attribute(Side, usize),
    Number(String),
}

impl Variable {
    /// Reads `you.hp`, `foe.hp` or the name of a number. An attribute with no side is that of the `usual` one.
    pub(super) fn named(outline: &Outline, name: &str, usual: Option<Side>) -> Result<Self> {
        let name = text::trimmed(name);
        let Some((owner, attribute)) = name.split_once('.') else {
            return match (outline.number_named(name), usual, outline.table_number(name)) {
                (Ok(index), Some(side), _) => Ok(Self::Attribute(side, index)),
                (_, _, Ok((name, _))) => Ok(Self::Number(name.to_owned())),
                (Ok(_), ..) => Err(Error::invalid(format!("both sides have {}", text::quoted(name)))
                    .suggest(format!("write you.{name} or foe.{name}"))),
                (Err(error), Some(_), _) if outline.numbers.is_empty() => Err(error),
                _ => {
                    let known: Vec<_> = Self::all(outline).map(|each| each.name(outline)).collect();
                    Err(Error::invalid(format!("these rules have no number named {}", text::quoted(name)))
                        .suggest(text::suggestion(name, known.iter().map(String::as_str))))
                }
            };
        };
        let side = match owner.trim().to_lowercase().as_str() {
            "you" | "hero" | "my" => Side::You,
            "foe" | "their" => Side::Foe,
            _ => {
                return Err(Error::invalid(format!("{} is not a side", text::quoted(owner)))
                    .suggest(format!("write you.{attribute} or foe.{attribute}")));
            }
        };
        Ok(Self::Attribute(side, outline.number_named(attribute.trim())?))
    }

    pub(super) fn all(outline: &Outline) -> impl Iterator<Item = Self> {
        let numbers = || (0..outline.attributes.len()).filter(|&index| !outline.attributes[index].dice);
        let attributes =
            Side::BOTH.into_iter().flat_map(move |side| numbers().map(move |index| Self::Attribute(side, index)));
        attributes.chain(outline.numbers.iter().map(|(name, _)| Self::Number(name.to_owned())))
    }

    pub(super) fn name(&self, outline: &Outline) -> String {
        match self {
            Self::Attribute(side, index) => format!("{}.{}", side.name(), outline.attributes[*index].name),
            Self::Number(name) => name.clone(),
        }
    }

    pub(super) fn is_a_life(&self, outline: &Outline) -> bool {
        matches!(self, Self::Attribute(_, index) if *index == outline.life)
    }
}

/// `rules`, with the named numbers among `values` set to those.
pub(super) fn with_numbers<'a>(
    rules: &Rules,
    values: impl IntoIterator<Item = (&'a Variable, Number)>,
) -> Result<Rules> {
    values.into_iter().try_fold(rules.clone(), |rules, (variable, value)| match variable {
        Variable::Number(name) if rules.outline().numbers[name] != value => rules.with_number(name, &value.to_string()),
        _ => Ok(rules),
    })
}

/// A whole number is written with no decimal point.
pub(super) fn in_json(number: Number) -> serde_json::Number {
    number.as_whole().map(Into::into).or_else(|| serde_json::Number::from_f64(number.to_f64())).unwrap_or(0.into())
}
