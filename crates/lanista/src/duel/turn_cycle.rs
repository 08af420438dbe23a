//! How much of the turn number matters to rules that read it.

/// Turns that are all alike from some point on, or that come round again. The solver then keeps a small counter in
/// place of the turn number.
///
/// Rules that ask only whether `turn > 3` have a cycle that starts at 4, with a period of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnCycle {
    start: u32,
    period: u32,
}

impl TurnCycle {
    /// For rules that never read the turn.
    pub(crate) const UNREAD: Self = Self { start: 1, period: 1 };

    /// A counter with more values than this is no cheaper than the turn number.
    const LONGEST: u32 = 200;

    /// From turn `start` on, each turn is like the one that comes `period` later. It is `None` if that is too long to help.
    pub fn new(start: u32, period: u32) -> Option<Self> {
        let (start, period) = (start.max(1), period.max(1));
        (start.saturating_add(period) <= Self::LONGEST).then_some(Self { start, period })
    }

    /// The cycle that tells apart all the turns that either does.
    pub(crate) fn and(self, other: Self) -> Option<Self> {
        let period = (1..=other.period).map(|times| times * self.period).find(|period| period % other.period == 0)?;
        Self::new(self.start.max(other.start), period)
    }

    /// The earliest turn that is like `turn`.
    #[inline]
    pub(crate) fn counter(self, turn: u32) -> u32 {
        turn.checked_sub(self.start).map_or(turn, |beyond| self.start + beyond % self.period)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_and_two_rhythms_share_one_counter() {
        let [opening, second, third] = [(3, 1), (1, 2), (1, 3)].map(|(start, period)| TurnCycle::new(start, period));
        let cycle = opening.unwrap().and(second.unwrap()).unwrap().and(third.unwrap()).unwrap();
        assert_eq!((1..=11).map(|turn| cycle.counter(turn)).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8, 3, 4, 5]);
    }
}
