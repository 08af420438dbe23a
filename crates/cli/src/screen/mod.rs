//! The full-screen front end. It sends commands to a game, and draws the views and events that come back.

mod abilities;
mod battle;
mod board;
mod canvas;
mod fight;
mod log;
mod menu;
mod page;
mod pixels;
mod repeats;
mod review;
mod session;
mod stage;
mod terminal;

use lanista::play::Game;

pub use self::menu::choose;
use self::stage::Stage;
use crate::console;
use crate::failure::Failure;
use crate::front::{Keeper, Style};

pub type Result<T = ()> = std::result::Result<T, Halt>;

/// Why the screen closed before the player had left it.
pub enum Halt {
    /// Ctrl-C.
    Interrupted,
    Failed(Failure),
}

impl Halt {
    /// An interrupt ends the program here, as it would in line mode.
    pub fn carry_out(self) -> Failure {
        match self {
            Self::Interrupted => terminal::end_as_interrupted(),
            Self::Failed(failure) => failure,
        }
    }
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Whether to use the screen. A terminal that is too old for it, or does not know its size, gets line mode.
pub fn suits(style: Style) -> bool {
    let has_a_size = || crossterm::terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0);
    !style.plain && abilities::has_a_full_screen() && console::is_a_terminal() && has_a_size()
}

pub fn play(game: &mut Game, style: Style, keep: Keeper<'_>) -> Result {
    game.check_playable()?;
    let mut stage = Stage::open(style)?;
    session::play(&mut stage, game, keep)?;
    stage.outlast_enter()
}

pub fn review(game: &Game, grades: lanista::coach::Review, style: Style) -> Result {
    review::browse(&mut Stage::open(style)?, game, grades)
}
