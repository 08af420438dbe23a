//! What both front ends are given along with a game.

use lanista::play::Game;

/// How a game is shown.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Style {
    /// Line mode: typed commands and scrolling text, as it was. Pipes always get it
    #[arg(long)]
    pub plain: bool,
    /// Skip the pauses before a dodge, and the animations
    #[arg(long)]
    pub no_pause: bool,
}

/// Called after every move, to save it. It returns a warning for the player, if there is one.
pub type Keeper<'a> = &'a mut dyn FnMut(&Game) -> Option<String>;
