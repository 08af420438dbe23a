//! A game in progress, its commands and its record: what every front end drives.
//!
//! ```
//! use lanista::gladiators::Manoeuvre;
//! use lanista::play::{Command, Game, GladiatorsSetup};
//!
//! let mut game = Game::start(GladiatorsSetup::default(), 7)?;
//! for told in game.play(Command::manoeuvre(Manoeuvre::Stab))? {
//!     println!("{}", told.text);
//! }
//! let resumed = Game::from_record(game.to_record().as_bytes())?;
//! assert_eq!(resumed.view(), game.view());
//! # Ok::<(), lanista::Error>(())
//! ```

mod battle;
mod career;
mod command;
mod drivers;
mod game;
mod record;
mod replay;
mod setup;
mod source;
mod teletype;
mod view;

pub use command::{Command, Event, Told};
pub use game::Game;
pub use setup::{Entrant, GladiatorsSetup, NumbersSetup, Setup};
pub use teletype::{Piece, Printout, Teletype};
pub use view::{Corner, Damage, GladiatorsView, NumbersView, Phase, View};
