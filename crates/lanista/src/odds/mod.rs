//! The odds of any fight: exact with a proved bound where that is quick, and otherwise estimated with a margin.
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

// A question goes from `question` and `terms` to the module for its kind: `first_bout`, `pairings`, `study` and so on.
// Each of those tries `exact`, on a `model` of the rules, and turns to `estimate` when `budget` says that it must.

mod accuracy;
mod answer;
mod best_play;
mod best_reply;
mod budget;
mod chance;
mod cores;
mod estimate;
mod exact;
mod figures;
mod first_bout;
mod ledger;
mod lookahead;
mod meetings;
mod model;
mod notices;
mod pairings;
mod prospects;
mod prospects_book;
mod question;
mod restricted_play;
mod spreads;
mod strategist;
mod study;
mod terms;
pub(crate) mod turn_limit;
mod usage;
mod whole_career;

pub use accuracy::{Accuracy, Method};
pub use answer::{Analysis, CareerOdds, Measure, Odds};
pub(crate) use best_play::{Advised, EveryPosition, every_position};
pub(crate) use best_reply::{Visit, best_replies};
pub(crate) use budget::LEAST_WORK;
pub(crate) use budget::Meter;
pub use budget::{Watch, unwatched};
pub use chance::Chance;
pub(crate) use cores::map_all;
pub(crate) use exact::horizon::Effort;
use figures::Chances;
pub(crate) use first_bout::FirstBout;
pub(crate) use lookahead::Spot;
pub(crate) use notices::{accuracy_notices, bound_notice, learner_notice, limit_notice};
pub(crate) use pairings::{Cell, Figure, Pairings, wins};
pub(crate) use prospects::{prepare_prospects, prospects};
pub use question::Question;
pub(crate) use restricted_play::{Offered, restricted};
pub use spreads::{BoutPassed, Mean, Spread, Turns};
pub(crate) use strategist::{Strategist, WORK_OF_A_MOVE};
pub use study::analyse;
pub(crate) use study::{Study, study_turns};
pub(crate) use terms::Terms;
pub(crate) use usage::Usage;

/// The error bound at which an answer is left alone.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// Values this close are equal.
const TIE: f64 = 1e-12;
