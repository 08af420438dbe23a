//! Exact odds for any rules. Nothing here is sampled, and every figure comes with a proved bound.
//!
//! ```
//! use lanista::duel::Rules;
//! use lanista::odds::Question;
//!
//! let rules = Rules::built_in("siege")?;
//! let odds = Question::between(&rules, "10", "10").odds()?;
//! assert_eq!(odds.chance().percent(2), "56.76%");
//! # Ok::<(), lanista::Error>(())
//! ```

mod answer;
mod board;
mod career;
mod chance;
mod chart;
mod checked;
mod equilibrium;
mod exact;
mod family;
mod finding;
mod grid;
mod horizon;
mod lanes;
mod layer;
mod matchup;
mod matrix;
mod notices;
mod opening;
mod ordered;
mod outlook;
mod payoffs;
mod plan;
mod question;
mod reach;
mod recall;
mod repertoire;
mod rest;
mod size;
mod study;
mod survey;
mod sweep;
mod terms;
mod wins;
mod work;
mod worth;

pub use answer::{Analysis, CareerOdds, Measure, Odds};
pub use chance::Chance;
pub(crate) use chart::Spot;
pub(crate) use notices::{bound_notice, learner_notice, limit_notices};
pub(crate) use outlook::prospects;
pub(crate) use plan::Strategist;
pub use question::Question;
pub use study::analyse;
pub(crate) use study::{Study, study_turns};
pub(crate) use survey::{Advised, Offered, Visit, best_replies, every_position, restricted};
pub(crate) use wins::{Effort, escapes, wins};
pub(crate) use work::{Meter, check_openings};
pub use work::{Watch, unwatched};

/// The error bound at which an answer is left alone.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// Values this close are equal.
const TIE: f64 = 1e-12;
