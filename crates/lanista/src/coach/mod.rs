//! Hints before a move, and a review after it. [`Game`](crate::play::Game) asks for both.

mod bout_hint;
mod hint;
mod lesson;
mod numbers_hint;
mod review;

pub(crate) use bout_hint::bout_hint;
pub use hint::{Hint, HintStep};
pub(crate) use lesson::{Lesson, LessonRound};
pub(crate) use numbers_hint::numbers_hint;
pub use review::{BoutReview, Mark, Review, TurnReview};
pub(crate) use review::{Move, Played, review_bout, review_numbers};

/// Said wherever a foe's habit is not known.
const ASSUMED_PERFECT: &str = "This foe's habit is not known, so he is taken to play perfectly.";
