//! A probability distribution over numbers, such as that of `2d6 + 3`. It can be drawn from in play, or listed for the
//! solver.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::pick;
use crate::dice::{Dice, roll_among};
use crate::number::Number;
use crate::{Error, Result, text};

/// The dice that a range such as `1-8` or `1-8 + 2` stands for. It is `None` if `written` is no range, and fails if several dice
/// have that range.
pub(crate) fn dice_for_range(written: &str) -> Option<Result<String>> {
    if let Some((range, bonus)) = written.split_once('+') {
        let bonus = bonus.trim().parse::<u32>().ok()?;
        return Some(dice_for_range(range)?.map(|dice| format!("{dice} + {bonus}")));
    }
    let (least, most) = ["-", "–", "−", "..", "~", " to "].iter().find_map(|dash| written.split_once(dash))?;
    let (least, most) = (least.trim().parse::<u32>().ok()?, most.trim().parse::<u32>().ok()?);
    if least > most {
        return None;
    }
    let faces = u64::from(most - least) + 1;
    Some(match least {
        _ if least == most => Ok(least.to_string()),
        0 => Ok(format!("d{faces} - 1")),
        1 => Ok(format!("d{faces}")),
        _ => {
            let several = if most % least == 0 { format!("`{least}d{}`, or ", most / least) } else { String::new() };
            Err(Error::invalid(format!("{} is a range that different dice can give", text::quoted(written)))
                .suggest(format!("write the dice: {several}`d{faces} + {}` if each value is as likely", least - 1)))
        }
    })
}

pub(crate) fn has_dice(text: &str) -> bool {
    text.split(['d', 'D']).skip(1).any(|faces| faces.starts_with(|digit: char| digit.is_ascii_digit()))
}

/// A number that chance decides.
#[derive(Clone, Debug)]
pub struct Roll(Values);

#[derive(Clone, Debug)]
enum Values {
    /// Each whole number from the first to the second is as likely as the next.
    Even(i32, i32),
    /// A formula as it was written, and the chance of each of its values, from the least up.
    Listed(Arc<str>, Arc<[(Number, f64)]>),
}

impl Roll {
    /// Each whole number from the lesser to the greater, all as likely.
    pub fn between(one: i32, other: i32) -> Self {
        let [one, other] = [one, other].map(|end| end.clamp(-super::LARGEST, super::LARGEST));
        Self(Values::Even(one.min(other), one.max(other)))
    }

    /// `chances` run from the least value up.
    pub(crate) fn listed(written: &str, chances: Arc<[(Number, f64)]>) -> Self {
        Self(Values::Listed(written.into(), chances))
    }

    /// Each value, from the least up, with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        self.chances().map(|(value, chance)| (value.to_f64(), chance))
    }

    /// [`Roll::chances`], where they are at hand as a list of two or more.
    pub(crate) fn as_list(&self) -> Option<&Arc<[(Number, f64)]>> {
        if let Values::Listed(_, chances) = &self.0 { Some(chances).filter(|list| list.len() > 1) } else { None }
    }

    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            Values::Even(least, most) => (most - least) as usize + 1,
            Values::Listed(_, chances) => chances.len(),
        }
    }

    /// [`Roll::outcomes`], in exact fractions.
    pub(crate) fn chances(&self) -> impl DoubleEndedIterator<Item = (Number, f64)> + Clone {
        (0..self.count()).map(move |index| match &self.0 {
            Values::Even(least, _) => (Number::from(least + index as i32), 1.0 / self.count() as f64),
            Values::Listed(_, chances) => chances[index],
        })
    }

    /// The least value that at least half of the rolls do not pass.
    pub(crate) fn median(&self) -> Number {
        let mut reached = 0.0;
        let middle = self.chances().find(|(_, chance)| {
            reached += chance;
            reached >= 0.5 - 1e-9
        });
        middle.map_or(Number::ZERO, |(value, _)| value)
    }

    pub(crate) fn rounded_down(&self) -> Self {
        let chances: Vec<_> = self.chances().map(|(value, chance)| (Number::whole(value.floor()), chance)).collect();
        let joined =
            chances.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum()));
        Self::listed(&self.to_string(), joined.collect())
    }

    /// For a roll of whole numbers.
    pub(crate) fn plus(&self, points: i64) -> Self {
        let chances = self.chances().map(|(value, chance)| (Number::whole(value.floor() + points), chance));
        Self::listed(&format!("{self} {} {}", if points < 0 { '-' } else { '+' }, points.abs()), chances.collect())
    }

    /// A roll with one value takes no draw.
    pub(crate) fn draw(&self, dice: &mut dyn Dice) -> Number {
        match &self.0 {
            Values::Even(least, most) => Number::from(least + roll_among(dice, 0..=(most - least) as u64) as i32),
            Values::Listed(_, chances) if chances.len() == 1 => chances[0].0,
            Values::Listed(_, chances) => {
                chances[pick(
                    &chances.iter().map(|(_, chance)| *chance).collect::<smallvec::SmallVec<[_; 32]>>(),
                    dice.draw(),
                )]
                .0
            }
        }
    }

    fn key(&self) -> (&str, i32, i32) {
        match &self.0 {
            Values::Even(least, most) => ("", *least, *most),
            Values::Listed(written, _) => (written, 0, 0),
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Values::Even(least, most) if least == most => write!(f, "{least}"),
            Values::Even(least, most) => write!(f, "{least}-{most}"),
            Values::Listed(written, _) => f.write_str(written),
        }
    }
}

impl PartialEq for Roll {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Roll {}

impl Hash for Roll {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
