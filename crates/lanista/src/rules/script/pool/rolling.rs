//! One throw of a pool.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Explosion, Pool, Reroll};
use crate::dice::{Dice, roll};

/// What lies on the table.
#[derive(Default)]
pub(crate) struct Throw {
    /// Every face as it fell, with whether it counts toward the total.
    pub(crate) faces: SmallVec<[(i64, bool); 8]>,
    /// The dice that are kept, highest first.
    pub(crate) kept: SmallVec<[i32; 8]>,
    pub(crate) total: i64,
}

impl Pool {
    pub(crate) fn throw(&self, source: &mut dyn Dice) -> Throw {
        let mut throw = Throw::default();
        if self.is_empty() {
            return throw;
        }
        // Each die, with where its faces lie.
        let (mut dice, most_explosions) = (SmallVec::<[(i64, Range<usize>); 8]>::new(), self.most_explosions());
        for _ in 0..self.count {
            for explosions in 0..=most_explosions {
                let (first, face) = (throw.faces.len(), self.roll_one(source, &mut throw));
                match dice.last_mut().filter(|_| explosions > 0 && self.explosion == Some(Explosion::SameDie)) {
                    Some((value, faces)) => (*value, faces.end) = (*value + face, throw.faces.len()),
                    None => dice.push((face, first..throw.faces.len())),
                }
                if face != self.top_face {
                    break;
                }
            }
        }
        dice.sort_by_key(|(value, _)| Reverse(*value));
        let kept = self.kept(dice.len());
        for (place, (value, faces)) in dice.into_iter().enumerate() {
            if kept.contains(&place) {
                throw.kept.push(value as i32);
                throw.total += self.score(value);
            }
            if !kept.contains(&place) || self.successes.is_some_and(|passing| !passing.include(value)) {
                throw.faces[faces].iter_mut().for_each(|(_, counts)| *counts = false);
            }
        }
        throw
    }

    /// One die, with its reroll. To roll until some faces are gone is to roll once more among the others.
    fn roll_one(&self, source: &mut dyn Dice, throw: &mut Throw) -> i64 {
        let any = |source: &mut dyn Dice| {
            self.lowest_face + roll(source, (self.top_face - self.lowest_face + 1) as u64) as i64
        };
        let mut face = any(source);
        if let Some((reroll, faces)) = self.reroll.filter(|(_, faces)| faces.include(face)) {
            throw.faces.push((face, false));
            face = match (reroll, self.lasting_faces()) {
                (Reroll::Once, _) => any(source),
                (Reroll::UntilGone, [first, count]) => {
                    let drawn = first + roll(source, count as u64) as i64;
                    drawn + i64::from((first..=drawn).contains(&faces.1))
                }
            };
        }
        throw.faces.push((face, true));
        face
    }
}
