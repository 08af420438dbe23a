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
//! # A whole fight of Gladiators
//!
//! ```
//! use lanista::dice::Seeded;
//! use lanista::gladiators::{Bout, Habit, Manoeuvre, Rules};
//! use lanista::{Side, narrate::Narrator};
//!
//! let rules = Rules::published();
//! let narrator = Narrator::new(&rules, "CLIVE");
//! let mut bout = Bout::new(&rules, "5/10/10".parse()?, "8/11/10".parse()?);
//! let mut dice = Seeded::new(7);
//! while bout.outcome().is_none() {
//!     let reply = Habit::published().choose(&bout, Side::Foe, &mut dice);
//!     for event in bout.play(Manoeuvre::Stab, reply, &mut dice)? {
//!         narrator.tell(event).inspect(|line| println!("{line}"));
//!     }
//! }
//! println!("{:?}, with {} left", bout.outcome(), bout.fighter(Side::You).constitution());
//! # Ok::<(), lanista::Error>(())
//! ```
//!
//! # With hints, saves and a review
//!
//! ```
//! use lanista::coach::HintStep;
//! use lanista::gladiators::{Manoeuvre, Rules};
//! use lanista::play::{Command, Entrant, Game, GladiatorsSetup};
//!
//! let hero = Entrant::new("MARCUS", "7/12/10".parse()?);
//! let ogre = Entrant::new("THE OGRE", "9/14/4".parse()?).driven_by("bash");
//! let mut game = Game::start(GladiatorsSetup::duel(&Rules::arena(), hero, ogre), 7)?;
//! println!("{}", game.hint(HintStep::Move)?.text);
//! game.play(Command::manoeuvre(Manoeuvre::Stab))?;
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
mod catalogue;
pub mod coach;
mod decimal;
pub mod design;
pub mod dice;
mod document;
pub mod duel;
mod error;
pub mod gladiators;
mod learner;
pub mod narrate;
mod number;
pub mod numbers;
pub mod odds;
pub mod play;
pub mod protocol;
mod rulebook;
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
