//! Battle of Numbers, by Edward D. Huthnance (1970): two sides take turns to subtract from a goal.
//!
//! ```
//! use lanista::numbers::Rules;
//!
//! let rules = Rules::new(1, 12, false)?;
//! assert_eq!(rules.winning_plays(110), Some(5..=5));
//! assert!(rules.is_safe(105));
//! # Ok::<(), lanista::Error>(())
//! ```

mod pdp8;
mod rules;
mod strategy;

pub(crate) use pdp8::Pdp8;
pub use rules::{LARGEST, Rules};
pub use strategy::SafeNumbers;
