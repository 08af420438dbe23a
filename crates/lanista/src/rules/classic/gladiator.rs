//! A fighter of Gladiators, as the numbers that a turn is worked out from.

use std::sync::{Arc, LazyLock};

use crate::Side;
use crate::duel::{Attribute, Fighter, Situation};

pub(super) const STRENGTH: usize = 0;
pub(super) const CONSTITUTION: usize = 1;
pub(super) const DEXTERITY: usize = 2;

pub(super) static ATTRIBUTES: LazyLock<Arc<[Attribute]>> = LazyLock::new(|| {
    [Attribute::new("strength", 1), Attribute::new("constitution", 1), Attribute::new("dexterity", 0)].into()
});

/// The three values are already checked.
pub(super) fn fighter(values: [u32; 3]) -> Fighter {
    Fighter::new(&ATTRIBUTES, values.map(|value| (value as i32, None)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gladiator {
    pub(super) strength: u32,
    pub(super) constitution: u32,
    pub(super) dexterity: u32,
}

impl Gladiator {
    /// His constitution is left unread, as 0, so that what is worked out from him holds whatever his wounds.
    #[inline(always)]
    pub(super) fn without_wounds(at: &Situation<'_>, side: Side) -> Self {
        Self {
            strength: at.attribute(side, STRENGTH) as u32,
            constitution: 0,
            dexterity: at.attribute(side, DEXTERITY) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn with_wounds(at: &Situation<'_>, side: Side) -> Self {
        Self { constitution: at.life(side) as u32, ..Self::without_wounds(at, side) }
    }
}
