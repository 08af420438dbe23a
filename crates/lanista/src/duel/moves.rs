use crate::PerSide;

/// Each side's move in one turn, by its place in the outline. `None` is a pass.
pub type Choices = PerSide<Option<usize>>;

/// The chance of each move, by its place in the outline.
pub(crate) type Mix = [f64; Moves::MOST];

/// A set of moves, by their places in the outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(u32);

impl Moves {
    /// The most moves that rules can have.
    pub const MOST: usize = 32;
    /// The most that a side can choose among at once.
    pub const MOST_AVAILABLE: usize = 12;

    pub const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);

    #[inline]
    pub fn contains(self, index: usize) -> bool {
        index < Self::MOST && self.0 >> index & 1 == 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let index = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(index)
        })
    }

    /// Each move, or one pass if there is none.
    #[inline]
    pub(crate) fn or_pass(self) -> impl Iterator<Item = Option<usize>> + Clone {
        self.iter().map(Some).chain(self.is_empty().then_some(None))
    }

    /// One more than the place of the last.
    pub(crate) fn end(self) -> usize {
        Self::MOST - self.0.leading_zeros() as usize
    }

    pub(crate) fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// Those of them that are `allowed`. A ban that would leave no move is lifted.
    #[inline]
    pub(crate) fn restricted_to(self, allowed: Self) -> Self {
        Some(self.among(allowed)).filter(|left| !left.is_empty()).unwrap_or(self)
    }

    pub(crate) fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) fn without(self, index: usize) -> Self {
        Self(self.0 & !(1 << index))
    }

    /// Those of them that `mix` ever plays.
    pub(crate) fn played_by(self, mix: &Mix) -> Self {
        self.iter().filter(|&index| mix[index] > 0.0).collect()
    }
}

impl FromIterator<usize> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().filter(|&index| index < Self::MOST).fold(0, |set, index| set | 1 << index))
    }
}

/// Each of your `moves` against each of his, row by row. A side who has none passes.
pub(crate) fn pairs(moves: PerSide<Moves>) -> impl Iterator<Item = Choices> + Clone {
    moves.you.or_pass().flat_map(move |you| moves.foe.or_pass().map(move |foe| PerSide { you, foe }))
}

/// The place of the share that holds `draw`.
#[inline]
pub(crate) fn pick(shares: &[f64], draw: f64) -> usize {
    let (mut reached, mut passed) = (0.0, 0);
    for share in shares {
        reached += share;
        passed += usize::from(draw >= reached);
    }
    // The shares may add up to a hair less than 1.
    if passed < shares.len() { passed } else { shares.iter().rposition(|&share| share > 0.0).unwrap_or(0) }
}
