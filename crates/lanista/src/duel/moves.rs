//! Moves, by their places in the outline: a set of them as bits, and a mix, which is a mixed strategy over them.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use crate::PerSide;

/// Each side's move in one turn, by its place in the outline. `None` is a pass.
pub type Choices = PerSide<Option<usize>>;

/// The chance of each move, by its place in the outline. Those past its end are 0, so it is as short as the rules allow.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mix(SmallVec<[f64; 16]>);

impl Mix {
    /// The mix that is sure to play one move, or with `None` plays none.
    pub(crate) fn only(chosen: Option<usize>) -> Self {
        let mut mix = Self::default();
        chosen.inspect(|&index| mix[index] = 1.0);
        mix
    }

    /// Sets the first so many `moves` to 0, and gives them.
    #[inline(always)]
    pub(super) fn reset(&mut self, moves: usize) -> &mut [f64] {
        if self.0.len() != moves {
            self.0.resize(moves, 0.0);
        }
        self.0.fill(0.0);
        &mut self.0
    }

    pub(crate) fn shares(&self) -> &[f64] {
        &self.0
    }

    pub(crate) fn scaled(mut self, factor: f64) -> Self {
        self.0.iter_mut().for_each(|share| *share *= factor);
        self
    }

    /// With this `chance`, any of the `available` moves is made in place of the one that was meant.
    #[inline]
    pub(crate) fn slip(&mut self, available: Moves, chance: f64) {
        for index in available.iter().take_while(|_| chance > 0.0) {
            self[index] = (1.0 - chance) * self[index] + chance / available.len() as f64;
        }
    }

    pub(crate) fn add(&mut self, weight: f64, other: &Self) {
        other.0.iter().enumerate().for_each(|(index, share)| self[index] += weight * share);
    }
}

impl Index<usize> for Mix {
    type Output = f64;

    #[inline(always)]
    fn index(&self, index: usize) -> &f64 {
        self.0.get(index).unwrap_or(&0.0)
    }
}

impl IndexMut<usize> for Mix {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut f64 {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0.0);
        }
        &mut self.0[index]
    }
}

const WORDS: usize = Moves::MOST / 64;

/// A set of moves, by their places in the outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves([u64; WORDS]);

impl Moves {
    /// The most moves that rules can have.
    pub const MOST: usize = 256;
    /// The most that a side can choose among at once.
    pub const MOST_AVAILABLE: usize = 12;

    pub const NONE: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    /// Whether all are in the first word, as they are in nearly all rules.
    #[inline(always)]
    fn is_short(self) -> bool {
        self.0[1..].iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn contains(self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline]
    pub fn len(self) -> usize {
        (if self.is_short() { self.0[0].count_ones() } else { self.0.iter().map(|word| word.count_ones()).sum() })
            as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] == 0 && self.is_short()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut rest, mut word) = (self.0[0], if self.is_short() { WORDS } else { 0 });
        let mut first = 0;
        std::iter::from_fn(move || {
            while rest == 0 {
                word += 1;
                (rest, first) = (*self.0.get(word)?, 64 * word);
            }
            let index = first + rest.trailing_zeros() as usize;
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
    #[inline]
    pub(crate) fn end(self) -> usize {
        let last = if self.is_short() { 0 } else { self.0.iter().rposition(|&word| word != 0).unwrap_or(0) };
        64 * (last + 1) - self.0[last].leading_zeros() as usize
    }

    /// The moves that are in both sets.
    #[inline]
    pub(crate) fn intersection(self, others: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & others.0[word]))
    }

    /// Those of them that are `allowed`. A ban that would leave no move is lifted.
    #[inline]
    pub(crate) fn restricted_to(self, allowed: Self) -> Self {
        Some(self.intersection(allowed)).filter(|left| !left.is_empty()).unwrap_or(self)
    }

    /// The moves that are in either set.
    pub(crate) fn union(self, others: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | others.0[word]))
    }

    #[inline]
    pub(crate) fn without(mut self, index: usize) -> Self {
        self.0[index / 64] &= !(1 << (index % 64));
        self
    }

    /// Those of them that `mix` ever plays.
    pub(crate) fn played_by(self, mix: &Mix) -> Self {
        self.iter().filter(|&index| mix[index] > 0.0).collect()
    }
}

impl FromIterator<usize> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let (mut first, mut words) = (0, [0; WORDS]);
        for index in indices {
            match index {
                0..64 => first |= 1 << index,
                64..Self::MOST => words[index / 64] |= 1 << (index % 64),
                _ => {}
            }
        }
        words[0] = first;
        Self(words)
    }
}

/// Each of your `moves` against each of his, row by row. A side who has none passes.
pub(crate) fn pairs(moves: PerSide<Moves>) -> impl Iterator<Item = Choices> + Clone {
    moves.you.or_pass().flat_map(move |you| moves.foe.or_pass().map(move |foe| PerSide { you, foe }))
}

/// Draws from a distribution: with the `shares` laid end to end from 0, this is the place of the one in which `draw`
/// falls.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_holds_moves_of_any_place() {
        for places in [&[][..], &[0, 5, 63], &[64], &[3, 70, 255], &[200, 201]] {
            let set: Moves = places.iter().copied().collect();
            assert_eq!(set.iter().collect::<Vec<_>>(), places);
            assert_eq!((set.len(), set.is_empty()), (places.len(), places.is_empty()));
            assert_eq!(set.end(), places.last().map_or(0, |last| last + 1));
            assert!((0..300).all(|index| set.contains(index) == places.contains(&index)));
            assert!(places.iter().all(|&index| set.without(index).len() == places.len() - 1));
        }
    }
}
