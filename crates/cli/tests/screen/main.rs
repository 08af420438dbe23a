//! The full screen, as the real program draws it in a real pseudo-terminal.
#![cfg(unix)]

mod duels;
mod games;
mod looks;
mod playing;
#[path = "../pty/mod.rs"]
mod pty;
mod slips;
mod ways_out;

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use lanista::play::Game;
use tempfile::TempDir;

use crate::pty::{Launch, Pty};

const FIGHT: &str = "gladiators --seed 7 --you 5/10/10 --foe 8/11/10";
const SCHOOL: &str = "gladiators --seed 7 --rules school.toml";

/// The program, with a data folder of its own that also holds the tests' rule files.
struct Player {
    pty: Pty,
    folder: TempDir,
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("school.toml"), include_str!("../fixtures/screen/school.toml")).unwrap();
    std::fs::write(folder.path().join("awkward.toml"), include_str!("../fixtures/screen/awkward.toml")).unwrap();
    std::fs::write(folder.path().join("crowded.toml"), include_str!("../fixtures/screen/crowded.toml")).unwrap();
    std::fs::write(folder.path().join("giant.toml"), include_str!("../fixtures/screen/giant.toml")).unwrap();
    folder
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

impl Player {
    /// Without colour, so that the text is the whole picture, and without animations.
    fn of(call: &str) -> Self {
        Self::with(&format!("{call} --no-pause"), |launch| launch.env("NO_COLOR", "1")).ready()
    }

    fn with(call: &str, adjust: impl FnOnce(Launch) -> Launch) -> Self {
        let folder = folder();
        Self { pty: adjust(Pty::lanista(folder.path(), &words(call))).start(), folder }
    }

    fn ready(self) -> Self {
        self.wait_until("the keys", |text| text.contains("] "));
        self
    }

    /// Runs the program again, with the same saves.
    fn again(&mut self, call: &str) -> &mut Self {
        self.pty = Pty::lanista(self.folder.path(), &words(call)).env("NO_COLOR", "1").start();
        self
    }

    /// Presses `keys`, and returns the screen once it is at rest and shows what is `wanted`.
    fn sees(&mut self, keys: &str, wanted: &str) -> String {
        self.press(keys).wait_until(wanted, |text| text.contains(wanted) && !text.contains("[Esc] Cancel"))
    }

    /// In the order of their names.
    fn saves(&self) -> Vec<(PathBuf, Game)> {
        let entries = std::fs::read_dir(self.folder.path().join("games")).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let open = |path: PathBuf| (path.clone(), Game::from_record(&std::fs::read(path).unwrap()).unwrap());
        paths.into_iter().filter(|path| path.extension() == Some("json".as_ref())).map(open).collect()
    }
}

impl Deref for Player {
    type Target = Pty;

    fn deref(&self) -> &Pty {
        &self.pty
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Pty {
        &mut self.pty
    }
}
