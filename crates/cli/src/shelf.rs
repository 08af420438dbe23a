//! The saved games that the menu offers.

use std::path::{Path, PathBuf};

use lanista::play::{Game, Phase, View};

use crate::failure::Failure;
use crate::grades;
use crate::saves::{self, Reading};

/// The newest saved games: all of them, or those that can go on.
pub struct Shelf {
    pub unfinished: bool,
    pub saves: Vec<Save>,
    skipped: Vec<Failure>,
}

pub struct Save {
    pub path: PathBuf,
    pub about: String,
    pub age: String,
}

impl Shelf {
    const MOST: usize = 200;

    pub fn read(unfinished: bool) -> Self {
        let mut skipped = Vec::new();
        let saves = saves::games(unfinished, |failure| skipped.push(failure)).take(Self::MOST);
        let saves =
            saves.map(|(Reading { path, .. }, game)| Save { about: about(&game), age: age(&path), path }).collect();
        Self { unfinished, saves, skipped }
    }

    pub fn title(&self) -> &'static str {
        if self.unfinished { "Continue" } else { "Review" }
    }

    pub fn why_empty(&self) -> String {
        let wanted = if self.unfinished { "unfinished" } else { "saved" };
        format!("There is no {wanted} game yet. {}", self.skipped_note()).trim_end().to_owned()
    }

    pub fn skipped_note(&self) -> String {
        match self.skipped.len() {
            0 => String::new(),
            count => format!("Records that cannot be opened: {count}. `lanista review` says why."),
        }
    }
}

fn about(game: &Game) -> String {
    let view = game.view();
    if let View::Numbers(view) = &view {
        let state = if view.phase == Phase::Playing { format!(", {} left", view.goal) } else { String::new() };
        let (names, score) = (&view.names, view.score);
        return format!("Battle of Numbers: {} to {} against {}{state}", score.you, score.foe, names.foe);
    }
    let Some(view) = view.duel() else { return String::new() };
    let state = match view.outcome {
        None => format!("turn {}", view.turn),
        outcome => grades::ending(outcome).to_owned(),
    };
    format!("{}: bout {} against {}, {state}", view.labels.title, view.bout, view.foe.name)
}

fn age(path: &Path) -> String {
    let since = path.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
    match since.map_or(0, |since| since.as_secs() / 60) {
        0..2 => "just now".to_owned(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
