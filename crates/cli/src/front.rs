//! Chooses the front end for a game, and sees that it is saved.

use lanista::play::{Game, Phase};

use crate::failure::Result;
use crate::files::as_typed;
use crate::saves::{self, SaveFile};
use crate::screen::{self, Halt};
pub use crate::style::{Keeper, Style};
use crate::{console, plain, runs};

/// Plays until the game is over or the player leaves it. Its phase then tells which.
pub fn play(game: &mut Game, style: Style, keep: Keeper<'_>) -> Result {
    show(game, style, keep).map_err(Halt::carry_out)
}

fn show(game: &mut Game, style: Style, keep: Keeper<'_>) -> screen::Result {
    if screen::suits(style) { screen::play(game, style, keep) } else { Ok(plain::play(game, style, keep)?) }
}

/// Plays a game that stands alone. With no `file` given, play on a terminal is saved in the data folder.
pub fn play_saved(mut game: Game, style: Style, file: Option<SaveFile>) -> Result {
    let is_named = file.is_some();
    let mut file = file.or_else(|| console::is_a_terminal().then(|| SaveFile::fresh_for(&game)));
    let mut keep = |game: &Game| {
        let warning = file.as_mut().filter(|_| is_named || game.is_under_way())?.save(&game.to_record());
        let unranked = runs::finished(game).and_then(|run| runs::keep(&run).err());
        warning.or(unranked.map(|failure| format!("This run cannot be kept among your results: {failure}")))
    };
    // However the game stops, the player is told where it is.
    let played = show(&mut game, style, &mut keep);
    if let Some(path) = file.as_ref().and_then(SaveFile::path) {
        console::notice(format!("Saved in {}", path.display()));
        let is_latest = saves::newest_first(saves::GAMES).first().is_some_and(|latest| latest == path);
        let name = if is_latest { String::new() } else { format!(" {}", as_typed(path)) };
        if game.phase() != Phase::Over {
            console::notice(format!("To go on: lanista resume{name}"));
        }
        console::notice(format!("To see how you played: lanista review{name}"));
    }
    played.map_err(Halt::carry_out)
}
