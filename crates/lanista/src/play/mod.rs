//! A game in progress, its commands and its record: what every front end drives.
//!
//! ```
//! use lanista::duel::Rules;
//! use lanista::play::{Command, DuelSetup, Game};
//!
//! let mut game = Game::start(DuelSetup::career(&Rules::built_in("published")?), 7)?;
//! for told in game.play(Command::turn("stab"))? {
//!     println!("{}", told.text);
//! }
//! let resumed = Game::from_record(game.to_record().as_bytes())?;
//! assert_eq!(resumed.view(), game.view());
//! # Ok::<(), lanista::Error>(())
//! ```

mod battle;
mod battle_words;
mod best_runs;
mod career;
mod command;
mod days;
mod drivers;
mod duel_view;
mod encounter;
mod entry;
mod event;
mod foe_signs;
mod game;
mod interlude;
mod move_view;
mod narration;
mod record;
mod reviewing;
mod reward_view;
mod run;
mod setup;
mod side_view;
mod stored_list;
mod teletype;
mod training;
mod view;
mod viewing;

pub use best_runs::BestRuns;
pub use command::Command;
pub use days::{DayResult, Days};
pub use duel_view::{Choice, DuelLabels, DuelView, Meter, SideView};
pub use event::{Event, Told};
pub use game::Game;
pub use run::{RunBout, RunScore, RunSummary};
pub use setup::{DuelSetup, Entrant, NumbersSetup, Setup};
pub use teletype::{Piece, Printout, Teletype};
pub use training::{TrainingRow, TrainingView};
pub use view::{NumbersView, Phase, View};
