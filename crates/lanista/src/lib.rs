//! Duels that your own game can call, solved exactly: two restored classics, and any rules of your own.
//!
//! | To | Start at |
//! | --- | --- |
//! | read a rule file, or write rules in Rust | [`duel`] |
//! | learn how hard a fight is | [`odds`] |
//! | balance a cast, or audit the rules | [`design`] |
//! | play, with hints, saves and a review | [`play`] |
//!
//! # Rules of your own
//!
//! ```
//! use lanista::duel::Rules;
//! use lanista::odds::Question;
//!
//! let rules = Rules::from_toml(
//!     "version = 2
//!      attributes = ['blood']
//!      life = 'blood'
//!      moves.cut.does = 'if d2 == 2: their.blood -= 1'",
//! )?;
//! assert_eq!(Question::between(&rules, "1", "1").odds()?.chance().percent(1), "33.3%");
//! # Ok::<(), lanista::Error>(())
//! ```
//!
//! # A game, with hints, saves and a review
//!
//! ```
//! use lanista::coach::HintStep;
//! use lanista::duel::Rules;
//! use lanista::play::{Command, DuelSetup, Entrant, Game};
//!
//! let hero = Entrant::new("MARCUS", "7/12/10");
//! let ogre = Entrant::new("THE OGRE", "9/14/4").driven_by("bash");
//! let mut game = Game::start(DuelSetup::bout(&Rules::built_in("arena")?, hero, ogre), 7)?;
//! println!("{}", game.hint(HintStep::Move)?.text);
//! game.play(Command::turn("stab"))?;
//!
//! let saved = game.to_record();
//! let resumed = Game::from_record(saved.as_bytes())?;
//! assert_eq!(resumed.review()?.bouts[0].turns[0].played, "STAB");
//! # Ok::<(), lanista::Error>(())
//! ```
//!
//! The crate touches no terminal, file or clock, and builds for WebAssembly. The feature `parallel` lets the
//! solver use every core, and `workbook` reads rosters from `.xlsx` and `.ods`.
//!
//! Battle of Numbers is by Edward D. Huthnance (1970), and Gladiators by Simon Goodwin.

mod by_name;
pub mod coach;
#[doc(hidden)]
pub mod columns;
mod decimal;
pub mod design;
pub mod dice;
pub mod duel;
mod error;
mod learner;
mod number;
pub mod numbers;
pub mod odds;
pub mod play;
pub mod protocol;
mod rules;
mod side;
mod stored;
pub mod story;
pub mod text;

pub use by_name::ByName;
pub use error::{Error, ErrorKind, Result};
pub use side::{PerSide, Side};

/// Keeps a field's default, such as the whole of the published rules, out of the JSON Schema.
fn schema_omits_default<T>(_: &T) -> bool {
    true
}

/// Runs the Rust examples in the project's docs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct DocExamples;
