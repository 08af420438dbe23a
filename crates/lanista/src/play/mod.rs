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
mod best_runs;
mod card;
mod career;
mod command;
mod cue;
mod drivers;
mod duel_view;
mod game;
mod gladiators;
mod gladiators_career;
mod migration;
mod printout;
mod record;
mod replay;
mod run;
mod setup;
mod source;
mod teletype;
mod teletype_duel;
mod training;
mod view;
mod viewing;
mod voice;

pub use best_runs::BestRuns;
pub use command::{Command, Event, Told};
pub use cue::Cue;
pub use duel_view::{Choice, DuelLabels, DuelView, Meter, Stand};
pub use game::Game;
pub use printout::{Piece, Printout};
pub use run::{RunBout, RunScore, RunSummary};
pub use setup::{Contestant, DuelSetup, Entrant, GladiatorsSetup, NumbersSetup, Setup};
pub use teletype::Teletype;
pub use training::{TrainingRow, TrainingView};
pub use view::{Corner, Damage, GladiatorsView, NumbersView, Phase, View};
