//! Hints before a move, and a review after it. [`Game`](crate::play::Game) asks for both.

mod bout_hint;
mod bout_review;
mod caption;
mod effect;
mod exchange;
mod hint;
mod numbers_hint;
mod numbers_review;
mod review;
mod rewards;

pub(crate) use bout_hint::bout_hint;
pub(crate) use bout_review::{Move, review_bout};
pub(crate) use caption::Caption;
pub(crate) use effect::Forecaster;
pub use exchange::Exchange;
pub use hint::{Hint, HintStep};
pub(crate) use numbers_hint::numbers_hint;
pub(crate) use numbers_review::review_numbers;
pub(crate) use review::Played;
pub use review::{BoutReview, Costliest, Mark, Review, TurnReview};
pub use rewards::RewardReview;
pub(crate) use rewards::{Choosing, prepare_for_rewards};

/// Said wherever a foe's habit is not known.
fn assumed_perfect(narrator: &crate::duel::Narrator) -> String {
    format!("This foe's habit is not known, so {} is taken to play perfectly.", narrator.foe_words()[0])
}
