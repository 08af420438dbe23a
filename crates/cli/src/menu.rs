//! What bare `lanista` offers, on the screen or as lines.

use std::path::{Path, PathBuf};

use lanista::duel::Rules;
use lanista::play::{DuelSetup, NumbersSetup, Setup};

use crate::commands::{play, review};
use crate::failure::Result;
use crate::screen::{self, Halt, List, Menu};
use crate::shelf::Shelf;
use crate::style::Style;
use crate::{console, files, story};

/// Of the folder's own files, no more than this many are looked at for rules.
const MOST_FILES: usize = 50;

struct Item {
    key: char,
    name: &'static str,
    about: &'static str,
    choice: fn() -> Choice,
}

enum Choice {
    Run {
        daily: bool,
    },
    Play(Box<Setup>),
    PlayAsItWas(Box<Setup>),
    Story,
    /// One of the duels that are built in or in this folder, once the player has said which.
    AmongDuels,
    /// A duel whose file is still to be named.
    FromAFile,
    /// `Continue` or `Review`, once the player has said which game.
    FromShelf(Shelf),
    Continue(PathBuf),
    Review(PathBuf),
}

fn boxed(setup: impl Into<Setup>) -> Box<Setup> {
    Box::new(setup.into())
}

fn career(rules: &Rules) -> Choice {
    Choice::Play(boxed(DuelSetup::career(rules)))
}

fn two_players() -> NumbersSetup {
    let mut setup = NumbersSetup::default();
    setup.two_players = true;
    setup
}

/// The keys of the items that force line mode.
const AS_IT_WAS: [char; 2] = ['6', '7'];

const ITEMS: &[Item] = &[
    Item {
        key: 'g',
        name: "The Games",
        about: "Seven bouts, up to a champion who learns.",
        choice: || Choice::Run { daily: false },
    },
    Item {
        key: 't',
        name: "Today's Games",
        about: "The run that everyone has today.",
        choice: || Choice::Run { daily: true },
    },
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
        choice: || Choice::Play(boxed(DuelSetup::default())),
    },
    Item {
        key: '3',
        name: "The arena",
        about: "One foe after another. Every manoeuvre counts.",
        choice: || career(&Rules::built_in("arena").unwrap_or_default()),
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
        about: "Line by line, as it was printed on paper.",
        choice: || Choice::PlayAsItWas(boxed(NumbersSetup::default())),
    },
    Item {
        key: '7',
        name: "Gladiators as it was",
        about: "Line mode, with typed commands.",
        choice: || Choice::PlayAsItWas(boxed(DuelSetup::default())),
    },
    Item {
        key: 'd',
        name: "More duels",
        about: "Dice, beasts, a siege, or your own rule file.",
        choice: || Choice::AmongDuels,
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

/// The built-in duels that the menu does not list by themselves, and then the rule files in this folder.
fn duels() -> Vec<(String, Rules)> {
    let built_in = Rules::built_in_names().filter_map(|name| Some((name.to_owned(), Rules::built_in(name).ok()?)));
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension() == Some("toml".as_ref()) && path.is_file()).collect();
    paths.sort();
    let own = paths.into_iter().take(MOST_FILES).filter_map(|path| {
        let rules = files::parse(&path, Rules::MOST_BYTES, Rules::parse).ok()?;
        Some((lanista::text::printable(&path.to_string_lossy()), rules))
    });
    built_in.filter(|(name, _)| !["published", "arena", "games"].contains(&name.as_str())).chain(own).collect()
}

pub fn run(style: Style) -> Result {
    if !screen::suits(style) {
        return run_in_lines(style);
    }
    let mut selected = 0;
    while let Some(choice) = choose(&mut selected, style).map_err(Halt::carry_out)? {
        // The menu would hide the end of a game that scrolls.
        let comes_back = !matches!(choice, Choice::PlayAsItWas(_) | Choice::Story);
        choice.carry_out(style)?;
        if !comes_back {
            break;
        }
    }
    Ok(())
}

/// Lets the player pick an item, and then a duel or a saved game if it needs one. `None` is leaving.
fn choose(selected: &mut usize, style: Style) -> screen::Result<Option<Choice>> {
    let items: Vec<_> = ITEMS.iter().map(|&Item { key, name, about, .. }| screen::Item { key, name, about }).collect();
    let (mut menu, mut note) = (Menu::open(style)?, String::new());
    while let Some(index) = menu.pick(&items, *selected, &std::mem::take(&mut note))? {
        *selected = index;
        let choice = match (ITEMS[index].choice)() {
            Choice::FromShelf(shelf) if shelf.saves.is_empty() => {
                note = shelf.why_empty();
                None
            }
            Choice::FromShelf(shelf) => choose_save(&mut menu, &shelf)?,
            Choice::AmongDuels => choose_duel(&mut menu)?,
            choice => Some(choice),
        };
        if choice.is_some() {
            return Ok(choice);
        }
    }
    Ok(None)
}

fn choose_save(menu: &mut Menu, shelf: &Shelf) -> screen::Result<Option<Choice>> {
    let rows = shelf.saves.iter().map(|save| [save.age.clone(), save.about.clone(), shelf.skipped_note()]).collect();
    Ok(menu.pick_from(&List { title: shelf.title(), rows })?.map(|index| saved(shelf, index)))
}

fn choose_duel(menu: &mut Menu) -> screen::Result<Option<Choice>> {
    let duels = duels();
    let row = |(name, rules): &(String, Rules)| {
        let [title, summary] = rules.outline().about().map(lanista::text::printable);
        [name.clone(), title, summary]
    };
    let how = "Type where your rule file is. To start one of your own: lanista rules d20 --out mine.toml";
    let rows = duels.iter().map(row).chain([["", "Open a rule file...", how].map(str::to_owned)]).collect();
    let picked = menu.pick_from(&List { title: "More duels", rows })?;
    Ok(picked.map(|index| duels.get(index).map_or(Choice::FromAFile, |(_, rules)| career(rules))))
}

fn saved(shelf: &Shelf, index: usize) -> Choice {
    let path = shelf.saves[index].path.clone();
    if shelf.unfinished { Choice::Continue(path) } else { Choice::Review(path) }
}

/// Asks in a line, where a path can be pasted or dropped, and a fault in the file can be shown in full.
fn ask_for_rules() -> Result<Option<Rules>> {
    while let Some(line) = console::ask("Which rules? Give a name or a file, or nothing to go back: ")? {
        let name = line.trim().trim_matches(['"', '\'']);
        match (!name.is_empty()).then(|| files::rules(Path::new(name))).transpose() {
            Ok(rules) => return Ok(rules),
            Err(failure) => console::notice(format!("error: {failure}")),
        }
    }
    Ok(None)
}

fn run_in_lines(style: Style) -> Result {
    // Every game is in line mode here, so the items that force it would only repeat others.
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
            Self::Run { daily } => play::Games::new(daily, style).run(),
            Self::Play(setup) => play::start(*setup, style),
            Self::PlayAsItWas(setup) => play::start(*setup, Style { plain: true, ..style }),
            Self::Story => story::play_built_in(style),
            Self::AmongDuels => {
                let line = |(name, rules): &(String, Rules)| {
                    format!("  {name:<14} {}\n", lanista::text::printable(rules.outline().about()[0]))
                };
                console::print(&format!("\n{}\n", duels().iter().map(line).collect::<String>()))?;
                Self::FromAFile.carry_out(style)
            }
            Self::FromAFile => ask_for_rules()?.map_or(Ok(()), |rules| career(&rules).carry_out(style)),
            Self::FromShelf(shelf) => saved(&shelf, 0).carry_out(style),
            Self::Continue(path) => play::resume(Some(path), style),
            Self::Review(path) => review::show(&files::game(&path)?, None, style),
        }
    }
}
