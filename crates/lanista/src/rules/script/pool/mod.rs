//! A handful of like dice, with what its notation does to them: rerolls, then explosions, then keeping, then counting.
//!
//! `rolling` draws one throw, and `counting` finds the chance of every result without listing the throws.

mod counting;
mod rolling;

use std::fmt;
use std::ops::Range;

pub(super) use counting::{Budget, Lists, Totals};
pub(super) use rolling::Throw;

/// The most dice in one roll, and faces on one die.
pub(super) const MOST_DICE: i64 = 100;
pub(super) const MOST_FACES: i64 = 1000;

/// A die explodes only while the chance of getting so far is above 1e-12. The excess allows for rounding in powers of ten.
const LEAST_CHANCE_TO_EXPLODE: f64 = 1.000_000_1e-12;

/// Which faces are meant by a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Match {
    AtMost,
    Exactly,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reroll {
    Once,
    UntilGone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Explosion {
    NewDie,
    SameDie,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
}

/// One part of the notation. Most come with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Count,
    Faces,
    /// Faces of -1, 0 and 1.
    Fate,
    Reroll(Reroll, Match),
    Explode(Explosion),
    Select(Selection),
    Successes(Match),
}

/// The letters of each selection.
pub(super) const SELECTIONS: [(&str, Selection); 4] = [
    ("kh", Selection::KeepHighest),
    ("kl", Selection::KeepLowest),
    ("dh", Selection::DropHighest),
    ("dl", Selection::DropLowest),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Faces(Match, i64);

impl Faces {
    fn include(self, face: i64) -> bool {
        match self.0 {
            Match::AtMost => face <= self.1,
            Match::Exactly => face == self.1,
            Match::AtLeast => face >= self.1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    count: i64,
    lowest_face: i64,
    top_face: i64,
    reroll: Option<(Reroll, Faces)>,
    explosion: Option<Explosion>,
    /// In the order in which they are made. Two can cut off both ends.
    selections: [Option<(Selection, usize)>; 2],
    successes: Option<Faces>,
}

impl Pool {
    /// The same pool, with one more term of its notation.
    pub(super) fn with(mut self, term: Term, number: i64) -> Self {
        match term {
            Term::Count => self.count = number.max(0),
            Term::Faces => (self.lowest_face, self.top_face) = (1, number.max(0)),
            Term::Fate => (self.lowest_face, self.top_face) = (-1, 1),
            Term::Reroll(reroll, faces) => self.reroll = Some((reroll, Faces(faces, number))),
            Term::Explode(explosion) => self.explosion = Some(explosion),
            Term::Select(selection) => {
                let dice = usize::try_from(number.max(0)).unwrap_or(usize::MAX);
                self.selections[usize::from(self.selections[0].is_some())] = Some((selection, dice));
            }
            Term::Successes(faces) => self.successes = Some(Faces(faces, number)),
        }
        self
    }

    /// Its dice and their faces, if they are only to be added up.
    pub(super) fn as_plain(&self) -> Option<(i64, i64)> {
        let plain = Self::default().with(Term::Count, self.count).with(Term::Faces, self.top_face);
        (*self == plain).then_some((self.count, self.top_face))
    }

    pub(super) fn counts_successes(&self) -> bool {
        self.successes.is_some()
    }

    fn is_empty(&self) -> bool {
        self.count == 0 || self.top_face < self.lowest_face
    }

    /// Why it cannot be rolled, and what to do, if that is so.
    pub(super) fn fault(&self) -> Option<(&'static str, String)> {
        Some(match self.lasting_faces() {
            _ if self.count > MOST_DICE || self.top_face > MOST_FACES => {
                ("is too large a roll", format!("keep to {MOST_DICE} dice and {MOST_FACES} faces"))
            }
            _ if self.is_empty() => return None,
            [_, 0] => ("rolls every face again, and would never stop", "leave a face that can stay".to_owned()),
            [face, 1] if face == self.top_face && self.explosion.is_some() => {
                ("always shows its top face, and would explode for ever", "give it another face".to_owned())
            }
            _ => return None,
        })
    }

    /// The lowest face that a die can be left with, and how many such faces there are.
    fn lasting_faces(&self) -> [i64; 2] {
        let (mut first, mut last) = (self.lowest_face, self.top_face);
        match self.reroll {
            Some((Reroll::UntilGone, Faces(Match::AtMost, face))) => first = first.max(face.saturating_add(1)),
            Some((Reroll::UntilGone, Faces(Match::AtLeast, face))) => last = last.min(face.saturating_sub(1)),
            Some((Reroll::UntilGone, Faces(Match::Exactly, face))) if face == first => first += 1,
            Some((Reroll::UntilGone, Faces(Match::Exactly, face))) if (first..=last).contains(&face) => last -= 1,
            _ => {}
        }
        [first, (last - first + 1).max(0)]
    }

    /// The chance that one die is left with `face`, after its rerolls.
    fn chance_of(&self, face: i64) -> f64 {
        let all = (self.top_face - self.lowest_face + 1) as f64;
        let Some((reroll, faces)) = self.reroll else { return 1.0 / all };
        let staying = Self { reroll: Some((Reroll::UntilGone, faces)), ..*self }.lasting_faces()[1] as f64;
        let stays = f64::from(u8::from(!faces.include(face)));
        match reroll {
            Reroll::Once => (stays + (all - staying) / all) / all,
            Reroll::UntilGone => stays / staying,
        }
    }

    /// How often one die can be rolled again for showing its top face.
    fn most_explosions(&self) -> usize {
        let chance = self.explosion.map_or(0.0, |_| self.chance_of(self.top_face));
        let reached = std::iter::successors(Some(chance), |reached| Some(reached * chance));
        reached.take_while(|&reached| reached > LEAST_CHANCE_TO_EXPLODE).count()
    }

    /// The places of the dice that are kept, when so many lie in a row with the highest first.
    fn kept(&self, dice: usize) -> Range<usize> {
        self.selections.iter().flatten().fold(0..dice, |kept, &(selection, count)| {
            let count = count.min(kept.len());
            match selection {
                Selection::KeepHighest => kept.start..kept.start + count,
                Selection::KeepLowest => kept.end - count..kept.end,
                Selection::DropHighest => kept.start + count..kept.end,
                Selection::DropLowest => kept.start..kept.end - count,
            }
        })
    }

    /// What a die that is kept adds to the result.
    fn score(&self, value: i64) -> i64 {
        self.successes.map_or(value, |faces| faces.include(value).into())
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ["<=", "", ">="][self.0 as usize], self.1)
    }
}

/// In notation, with the numbers that it has come to.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(f, "{}", self.count)?;
        }
        if self.lowest_face < 0 { f.write_str("dF") } else { write!(f, "d{}", self.top_face) }?;
        if let Some((reroll, faces)) = self.reroll {
            write!(f, "{}{faces}", ["ro", "rr"][reroll as usize])?;
        }
        f.write_str(self.explosion.map_or("", |explosion| ["!", "!!"][explosion as usize]))?;
        for &(selection, count) in self.selections.iter().flatten() {
            write!(f, "{}{count}", SELECTIONS[selection as usize].0)?;
        }
        self.successes.map_or(Ok(()), |faces| write!(f, "cs{faces}"))
    }
}
