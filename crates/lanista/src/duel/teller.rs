//! What a turn has to tell, and the dice with which it is played.

use super::{Branch, pick};
use crate::dice::Dice;
use crate::{Error, PerSide, Result, Side, text};

/// Something that a turn tells of, besides its result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// Dice fell for `side`, such as `2d6` showing 3 and 4, for a `total` of 7.
    /// `dropped` has the places of the faces that do not count. Unless it `is_a_sum`, the total is a count, or a sorted list.
    #[non_exhaustive]
    Rolled { side: Side, dice: String, faces: Vec<i64>, dropped: Vec<usize>, total: String, is_a_sum: bool },
    /// A line of the rules' own telling.
    #[non_exhaustive]
    Said { side: Side, text: String },
    /// The line of the wording that has this `key`, about the move of `side`, with any other `blank` that it has.
    #[non_exhaustive]
    Worded { side: Side, key: &'static str, blank: Option<(&'static str, u32)> },
    /// `side` met a blow with its dodge. `keys` are those of the lines for the attempt and its result, between which
    /// line mode waits so many `seconds`.
    #[non_exhaustive]
    Dodged { side: Side, succeeded: bool, keys: [&'static str; 2], seconds: u32 },
    /// `side` took a blow, which the line of this `key` tells. A turn that tells of none has its wounds told for it.
    #[non_exhaustive]
    Wounded { side: Side, damage: u32, key: &'static str },
}

/// All the life that a side has lost and gained in a turn. A blow counts whole, even if he had less left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LifeChange {
    pub(crate) lost: u32,
    pub(crate) gained: u32,
    pub(crate) gained_first: bool,
}

impl LifeChange {
    /// A `wound` below 0 is a gain.
    pub(crate) fn add(&mut self, wound: i64) {
        self.gained_first |= wound < 0 && self.lost == 0;
        let total = if wound < 0 { &mut self.gained } else { &mut self.lost };
        *total = total.saturating_add(u32::try_from(wound.unsigned_abs()).unwrap_or(u32::MAX));
    }
}

/// The dice of a turn that is really played, and its listener.
pub struct Teller<'a> {
    pub(crate) dice: &'a mut dyn Dice,
    pub(crate) names: PerSide<&'a str>,
    pub(crate) told: Vec<Happening>,
    /// The life lost and gained so far. If the rules leave it empty, only the net change of the turn is told.
    pub(crate) life_changes: PerSide<LifeChange>,
    /// A simulation has no listener, and is spared the words.
    pub(crate) is_heard: bool,
}

impl<'a> Teller<'a> {
    pub(crate) fn new(dice: &'a mut dyn Dice, names: PerSide<&'a str>) -> Self {
        Self { dice, names, told: Vec::new(), life_changes: PerSide::default(), is_heard: true }
    }

    /// For a simulation.
    #[inline]
    pub(crate) fn unheard(dice: &'a mut dyn Dice) -> Self {
        Self { is_heard: false, ..Self::new(dice, PerSide::default()) }
    }

    /// One draw, at least 0 and below 1.
    pub fn draw(&mut self) -> f64 {
        self.dice.draw()
    }

    pub fn name(&self, side: Side) -> &str {
        self.names[side]
    }

    /// Adds a line about `side` to the telling.
    pub fn say(&mut self, side: Side, line: &str) {
        self.told.push(Happening::Said { side, text: text::printable(line) });
    }

    /// One of `branches`, by their chances. A lone one takes no draw.
    pub fn draw_branch(&mut self, branches: Vec<Branch>) -> Result<Branch> {
        self.draw_among(branches, |branch| branch.chance)
    }

    pub(super) fn draw_among<T>(&mut self, mut outcomes: Vec<T>, chance: fn(&T) -> f64) -> Result<T> {
        outcomes.retain(|outcome| chance(outcome) > 0.0);
        let chances: Vec<f64> = outcomes.iter().map(chance).collect();
        match chances.len() {
            0 => Err(Error::in_rules("nothing can come of this turn")),
            1 => Ok(outcomes.swap_remove(0)),
            _ => Ok(outcomes.swap_remove(pick(&chances, self.draw()))),
        }
    }
}
