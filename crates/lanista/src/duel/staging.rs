//! What rules give for showing a fight, and that has no part in how it goes.

use super::Fighter;

/// Something that a fighter is seen to carry or wear.
#[derive(Clone, Debug)]
pub(crate) struct Gear {
    pub(crate) name: String,
    /// He has it if the full value of the attribute in this place is at least `least`.
    pub(crate) attribute: usize,
    pub(crate) least: i32,
    pub(crate) help: String,
}

impl Gear {
    pub(crate) fn is_on(&self, fighter: &Fighter) -> bool {
        fighter.full[self.attribute] >= self.least
    }
}

/// How a habit gives its next move away.
#[derive(Clone, Debug)]
pub(crate) struct Tell {
    pub(crate) habit: String,
    /// The tell in plain words, for when the bout is over.
    pub(crate) says: String,
    /// The place of each move that it foretells, with the test, from your side, of when it does.
    pub(crate) signs: Vec<(usize, String)>,
}
