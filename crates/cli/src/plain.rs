//! Line mode. It never moves the cursor, so it also suits screen readers and pipes.

use std::time::Duration;

use lanista::play::{Game, Teletype};

use crate::failure::Result;
use crate::style::{Keeper, Style};
use crate::{console, runs};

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
        let Some(prompt) = &printout.prompt else { return sum_up(game) };
        let Some(line) = console::ask(prompt)? else { return Ok(()) };
        printout = teletype.enter(game, &line)?;
    }
}

/// Prints the summary and the lesson of a run that is over. Any other game has none.
fn sum_up(game: &Game) -> Result {
    let Some(summary) = runs::finished(game) else { return Ok(()) };
    let review = console::with_progress(|watch| game.review_of(0..=u32::MAX, watch))?;
    let standing = runs::standing(&summary.score).map_or(String::new(), |standing| standing + "\n");
    let (bouts, lesson) = (runs::bout_table(&summary), textwrap::fill(&runs::lesson(&review), 78));
    let days = runs::days_for(&summary);
    let notes: String = runs::about_the_days(&summary, &days).into_iter().map(|line| line + "\n").collect();
    console::print(&format!("\n{bouts}\n{lesson}\n{standing}{notes}\n{}\n", runs::to_share(&summary, &days)))
}
