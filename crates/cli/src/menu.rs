//! What bare `lanista` offers, on the screen or as lines.

use std::path::{Path, PathBuf};

use lanista::gladiators::Rules;
use lanista::play::{Game, GladiatorsSetup, NumbersSetup, Phase, Setup, View};

use crate::commands::{games, review};
use crate::failure::{Failure, Result};
use crate::front::Style;
use crate::saves::Reading;
use crate::screen::{self, Halt};
use crate::{console, files, saves, story};

pub struct Item {
    pub key: char,
    pub name: &'static str,
    pub about: &'static str,
    pub choice: fn() -> Choice,
}

pub enum Choice {
    Play(Box<Setup>),
    PlayAsItWas(Box<Setup>),
    Story,
    /// One of the next two, once the player has said which game.
    FromShelf(Shelf),
    Continue(PathBuf),
    Review(PathBuf),
}

fn boxed(setup: impl Into<Setup>) -> Box<Setup> {
    Box::new(setup.into())
}

fn two_players() -> NumbersSetup {
    let mut setup = NumbersSetup::default();
    setup.two_players = true;
    setup
}

const AS_IT_WAS: [char; 2] = ['6', '7'];

const ITEMS: &[Item] = &[
    Item {
        key: '1',
        name: "Battle of Numbers",
        about: "Take counters in turn. Whoever leaves 1 wins.",
        choice: || Choice::Play(boxed(NumbersSetup::default())),
    },
    Item {
        key: '2',
        name: "Gladiators",
        about: "Bash, stab, dodge or step, and outlast him.",
        choice: || Choice::Play(boxed(GladiatorsSetup::default())),
    },
    Item {
        key: '3',
        name: "The arena",
        about: "A ladder of foes, where every manoeuvre counts.",
        choice: || Choice::Play(boxed(GladiatorsSetup::career(&Rules::arena()))),
    },
    Item { key: '4', name: "Circus Maximus", about: "A story, with both games in it.", choice: || Choice::Story },
    Item {
        key: '5',
        name: "Numbers for two",
        about: "Battle of Numbers against a second person.",
        choice: || Choice::Play(boxed(two_players())),
    },
    Item {
        key: '6',
        name: "Numbers as it was",
        about: "Line mode, as the teletype printed it.",
        choice: || Choice::PlayAsItWas(boxed(NumbersSetup::default())),
    },
    Item {
        key: '7',
        name: "Gladiators as it was",
        about: "Line mode, with typed commands.",
        choice: || Choice::PlayAsItWas(boxed(GladiatorsSetup::default())),
    },
    Item {
        key: 'c',
        name: "Continue",
        about: "Go on with a saved game.",
        choice: || Choice::FromShelf(Shelf::read(true)),
    },
    Item {
        key: 'r',
        name: "Review",
        about: "See why you won or lost.",
        choice: || Choice::FromShelf(Shelf::read(false)),
    },
];

pub fn run(style: Style) -> Result {
    if !screen::suits(style) {
        return run_in_lines(style);
    }
    let mut selected = 0;
    while let Some((item, choice)) = screen::choose(ITEMS, selected, style).map_err(Halt::carry_out)? {
        // The menu would hide the end of a game that scrolls.
        let comes_back = matches!(choice, Choice::Play(_) | Choice::Continue(_) | Choice::Review(_));
        choice.carry_out(style)?;
        if !comes_back {
            break;
        }
        selected = item;
    }
    Ok(())
}

fn run_in_lines(style: Style) -> Result {
    // Here every game is as it was.
    let items = || ITEMS.iter().filter(|item| !AS_IT_WAS.contains(&item.key));
    let list: String = items()
        .map(|item| format!("  {}  {:<19} {}\n", item.key.to_ascii_uppercase(), item.name, item.about))
        .collect();
    console::print(&format!("LANISTA\n\n{list}\nIn any game, HINT asks the coach and QUIT leaves.\n\n"))?;
    while let Some(line) = console::ask("Which? ")? {
        let line = line.trim().to_lowercase();
        let is_named = |item: &&Item| line.len() > 3 && item.name.to_lowercase().split(' ').any(|word| word == line);
        match items().find(|item| line == item.key.to_string() || is_named(item)).map(|item| (item.choice)()) {
            Some(Choice::FromShelf(shelf)) if shelf.saves.is_empty() => console::notice(shelf.why_empty()),
            Some(choice) => return choice.carry_out(style),
            None if line == "q" || line == "quit" => break,
            None => {}
        }
    }
    Ok(())
}

impl Choice {
    fn carry_out(self, style: Style) -> Result {
        match self {
            Self::Play(setup) => games::start(*setup, style),
            Self::PlayAsItWas(setup) => games::start(*setup, Style { plain: true, ..style }),
            Self::Story => story::play_built_in(style),
            Self::FromShelf(shelf) => shelf.take(0).carry_out(style),
            Self::Continue(path) => games::resume(Some(path), style),
            Self::Review(path) => review::show(&files::game(&path)?, style),
        }
    }
}

/// The newest saved games: all of them, or those that can go on.
pub struct Shelf {
    unfinished: bool,
    pub saves: Vec<Save>,
    skipped: Vec<Failure>,
}

pub struct Save {
    path: PathBuf,
    pub about: String,
    pub age: String,
}

impl Shelf {
    const MOST: usize = 200;

    fn read(unfinished: bool) -> Self {
        let mut skipped = Vec::new();
        let saves = saves::games(unfinished, |failure| skipped.push(failure)).take(Self::MOST);
        let saves =
            saves.map(|(Reading { path, .. }, game)| Save { about: about(&game), age: age(&path), path }).collect();
        Self { unfinished, saves, skipped }
    }

    pub fn title(&self) -> &'static str {
        if self.unfinished { "Continue" } else { "Review" }
    }

    pub fn take(&self, index: usize) -> Choice {
        let path = self.saves[index].path.clone();
        if self.unfinished { Choice::Continue(path) } else { Choice::Review(path) }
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
    match game.view() {
        View::Numbers(view) => {
            let state = if view.phase == Phase::Playing { format!(", {} left", view.goal) } else { String::new() };
            let (names, score) = (&view.names, view.score);
            format!("Battle of Numbers: {} to {} against {}{state}", score.you, score.foe, names.foe)
        }
        View::Gladiators(view) => {
            let state = match view.outcome {
                None => format!("turn {}", view.turn),
                outcome => review::ending(outcome).to_owned(),
            };
            format!("{}: bout {} against {}, {state}", view.labels.title, view.bout, view.foe.name)
        }
        _ => String::new(),
    }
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
