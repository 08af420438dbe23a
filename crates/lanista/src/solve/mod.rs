//! Exact odds for Gladiators, by backward induction. Nothing here is sampled.
//!
//! ```
//! use lanista::gladiators::Rules;
//! use lanista::solve::Question;
//!
//! let odds = Question::between(&Rules::published(), "5/10/10".parse()?, "8/11/10".parse()?).odds()?;
//! assert!((odds.win - 0.931_289_79).abs() < 1e-8);
//! # Ok::<(), lanista::Error>(())
//! ```

mod board;
mod career;
mod equilibrium;
mod horizon;
mod matchup;
mod matrix;
mod odds;
mod question;
mod strategies;
mod sweep;
mod tactic;
mod tally;
mod work;

pub use career::CareerOdds;
pub(crate) use matchup::{Matchup, Probe};
pub(crate) use odds::bound_notice;
pub use odds::{Analysis, Measure, Odds};
pub use question::Question;
pub(crate) use question::limit_notices;
pub use strategies::{Perfect, analyse};
pub(crate) use strategies::{analyse_all, check_every_turn, check_quick};
pub use tactic::Tactic;
pub use work::Progress;
pub(crate) use work::{Meter, check_openings, map_all};

/// The error bound at which an answer is left alone.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// Values this close are equal.
const TIE: f64 = 1e-12;
