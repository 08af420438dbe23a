//! The full-screen front end. It sends commands to a game, and draws the views and events that come back.

mod abilities;
mod battle;
mod board;
mod canvas;
mod ending;
mod fight;
mod halt;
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

pub use self::halt::{Halt, Result};
pub use self::menu::{Item, List, Menu};
use self::stage::Stage;
use crate::console;
use crate::style::{Keeper, Style};

/// Whether to use the screen. A terminal that is too old for it, or does not know its size, gets line mode.
pub fn suits(style: Style) -> bool {
    let has_a_size = || crossterm::terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0);
    !style.plain && abilities::has_a_full_screen() && console::is_a_terminal() && has_a_size()
}

/// Whether scrolling text may be bold or italic.
pub fn shows_emphasis() -> bool {
    abilities::has_a_full_screen() && console::is_a_terminal()
}

pub fn play(game: &mut Game, style: Style, keep: Keeper<'_>) -> Result {
    game.check_playable()?;
    let mut stage = Stage::open(style)?;
    session::play(&mut stage, game, keep)?;
    stage.outlast_enter()
}

/// `latest` is the review of the game's latest bout. The others are solved if they are asked for.
pub fn review(game: &Game, latest: lanista::coach::BoutReview, style: Style) -> Result {
    session::browse(&mut Stage::open(style)?, game, latest)
}
