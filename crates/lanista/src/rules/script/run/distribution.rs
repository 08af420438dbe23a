//! What a formula can give, and how likely each value is.

use std::sync::Arc;

use crate::number::Number;

#[derive(Clone, Debug)]
pub(crate) enum Distribution {
    Sure(Number),
    /// Two values or more, from the least up.
    Listed(Arc<[(Number, f64)]>),
}

impl Distribution {
    /// Joins equal values, and drops those that have no chance.
    pub(super) fn of(mut chances: Vec<(Number, f64)>) -> Self {
        chances.retain(|(_, chance)| *chance > 0.0);
        let wholes = chances.iter().try_fold((i64::MAX, i64::MIN), |(least, most), (value, _)| {
            value.as_whole().map(|whole| (least.min(whole), most.max(whole)))
        });
        match wholes.filter(|&(least, most)| most.abs_diff(least) <= 4 * chances.len() as u64) {
            // Dice mostly give a run of whole numbers, which needs no sorting.
            Some((least, most)) => {
                let mut counted = vec![0.0; (most - least) as usize + 1];
                chances.drain(..).for_each(|(value, chance)| counted[(value.floor() - least) as usize] += chance);
                chances.extend((least..).map(Number::whole).zip(counted).filter(|(_, chance)| *chance > 0.0));
            }
            None => {
                chances.sort_by_key(|(value, _)| *value);
                chances = chances
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|alike| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum()))
                    .collect();
            }
        }
        match chances[..] {
            [] => Self::Sure(Number::ZERO),
            [(value, _)] => Self::Sure(value),
            _ => Self::Listed(chances.into()),
        }
    }

    /// A test, from the chances that it fails and that it holds.
    #[inline]
    pub(super) fn of_test([fails, holds]: [f64; 2]) -> Self {
        if fails > 0.0 && holds > 0.0 {
            Self::Listed([(Number::ZERO, fails), (Number::ONE, holds)].into())
        } else {
            Self::Sure((holds > 0.0).into())
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        if let Self::Listed(chances) = self { chances.len() } else { 1 }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Number, f64)> {
        (0..self.len()).map(move |index| match self {
            Self::Sure(value) => (*value, 1.0),
            Self::Listed(chances) => chances[index],
        })
    }

    /// The chances that it is false, and that it is true.
    #[inline]
    pub(crate) fn as_test(&self) -> [f64; 2] {
        let mut chances = [0.0; 2];
        self.iter().for_each(|(value, chance)| chances[usize::from(value.is_true())] += chance);
        chances
    }

    #[inline]
    pub(crate) fn map(&self, mut change: impl FnMut(Number) -> Number) -> Self {
        match self {
            Self::Sure(value) => Self::Sure(change(*value)),
            Self::Listed(chances) => Self::of(chances.iter().map(|&(value, chance)| (change(value), chance)).collect()),
        }
    }
}

/// The chance of each total of `count` dice.
pub(super) fn of_dice(count: i64, faces: i64) -> Arc<[(Number, f64)]> {
    let (faces, mut chances) = (faces as usize, vec![1.0]);
    for _ in 0..count {
        let (mut next, mut window) = (vec![0.0; chances.len() + faces - 1], 0.0);
        // The chances rise to the middle, so a running sum loses nothing on the way there. The rest is its mirror.
        for total in 0..next.len().div_ceil(2) {
            window += chances.get(total).unwrap_or(&0.0) - total.checked_sub(faces).map_or(0.0, |left| chances[left]);
            let mirror = next.len() - 1 - total;
            (next[total], next[mirror]) = (window / faces as f64, window / faces as f64);
        }
        chances = next;
    }
    (count..).map(Number::whole).zip(chances).filter(|(_, chance)| *chance > 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_dice_fall_as_galileo_counted() {
        let ways: Vec<_> = of_dice(3, 6).iter().map(|(_, chance)| (216.0 * chance).round()).collect();
        assert_eq!(ways, [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1].map(f64::from));
    }

    #[test]
    fn the_largest_roll_still_adds_up() {
        assert!((of_dice(100, 1000).iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-11);
    }
}
