//! Line mode. It never moves the cursor, so it also suits screen readers and pipes.

use std::time::Duration;

use lanista::play::{Game, Teletype};

use crate::console;
use crate::failure::Result;
use crate::style::{Keeper, Style};

pub fn play(game: &mut Game, style: Style, keep: Keeper<'_>) -> Result {
    let pauses = !style.no_pause && console::is_a_terminal();
    let (mut teletype, mut printout) = Teletype::open(game)?;
    let mut noticed = Vec::new();
    loop {
        // Saved before it is shown: a player who has seen a move cannot lose it.
        keep(game).inspect(|warning| console::notice(warning));
        for piece in &printout.pieces {
            console::print(&piece.text)?;
            if pauses {
                std::thread::sleep(Duration::from_secs(piece.pause.into()));
            }
        }
        if let Some(view) = game.view().duel().filter(|view| view.notices != noticed) {
            console::notices(&view.notices);
            noticed.clone_from(&view.notices);
        }
        let Some(prompt) = &printout.prompt else { return Ok(()) };
        let Some(line) = console::ask(prompt)? else { return Ok(()) };
        printout = teletype.enter(game, &line)?;
    }
}
