//! Saves that are never lost: a file for each game, replaced in one step after every move.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use lanista::play::{Game, Phase, Setup};
use lanista::story::Save;

use crate::failure::{Failure, Result};
use crate::{console, files, leftovers};

/// The kind of save that holds one game.
pub const GAMES: &str = "games";

/// The folder in which saves of one `kind` are kept: under `LANISTA_DATA`, or else the platform's data folder.
pub fn folder(kind: &str) -> Option<PathBuf> {
    let platform = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("lanista"));
    let chosen = std::env::var_os("LANISTA_DATA").filter(|folder| !folder.is_empty());
    Some(chosen.map(PathBuf::from).or_else(platform)?.join(kind))
}

/// The saves of one `kind`, newest first.
pub fn newest_first(kind: &str) -> Vec<PathBuf> {
    let entries = folder(kind).and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut saves: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    saves.sort();
    saves
        .into_iter()
        .rev()
        .map(|(_, path)| path)
        .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
        .collect()
}

/// The saved games, or those that can go on, newest first. Records that cannot be opened are passed to `skipped`.
pub fn games(unfinished: bool, mut skipped: impl FnMut(Failure)) -> impl Iterator<Item = (Reading, Game)> {
    let open = move |path: PathBuf| read_game(&path).map_err(&mut skipped).ok();
    newest_first(GAMES).into_iter().filter_map(open).filter(move |(_, game)| !unfinished || game.phase() != Phase::Over)
}

/// The game in `path`, or else the latest one.
pub fn find_game(path: Option<PathBuf>, unfinished: bool) -> Result<(Reading, Game)> {
    match path {
        Some(path) => read_game(&path),
        None => games(unfinished, |failure| console::notice(format!("Skipped {failure}"))).next().ok_or_else(|| {
            let wanted = if unfinished { "unfinished game" } else { "saved game" };
            Failure::Other(format!("there is no {wanted} yet; play one on a terminal, or name a record file"))
        }),
    }
}

fn read_game(path: &Path) -> Result<(Reading, Game)> {
    let bytes = files::read(path, Game::MOST_RECORD_BYTES)?;
    let game = files::game_in(path, &bytes)?;
    Ok((Reading { path: path.to_owned(), bytes }, game))
}

/// A save as it was when it was read. Only that may be written over: anything else is another copy's work.
pub struct Reading {
    pub path: PathBuf,
    bytes: Vec<u8>,
}

impl Reading {
    pub fn of<T>(path: &Path, most: usize, parser: impl FnOnce(&[u8]) -> lanista::Result<T>) -> Result<(Self, T)> {
        let bytes = files::read(path, most)?;
        let parsed = files::parse_read(path, &bytes, parser)?;
        Ok((Self { path: path.to_owned(), bytes }, parsed))
    }

    /// Whether another copy of the program has saved there since.
    pub fn is_stale(&self) -> bool {
        contents(&self.path).is_ok_and(|found| found.is_some_and(|found| found != self.bytes))
    }
}

/// One file that is kept up to date.
pub struct SaveFile {
    /// `None` if this machine has no data folder.
    path: Option<PathBuf>,
    /// What the file should hold. Anything else there was written by another copy of the program.
    last: Option<Vec<u8>>,
    makes_its_folder: bool,
    warned: bool,
    /// Whether the last attempt to save failed.
    is_behind: bool,
}

impl SaveFile {
    /// A new file in the data folder, which appears at the first save.
    pub fn fresh(kind: &str, title: &str) -> Self {
        let seconds = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let name = format!("{title}-{seconds}-{:04x}.json", console::fresh_seed() as u16);
        Self { makes_its_folder: true, ..Self::at(folder(kind).map(|folder| folder.join(name)), None) }
    }

    pub fn fresh_for(game: &Game) -> Self {
        let title = match game.setup() {
            Setup::Numbers(_) => "numbers",
            _ if game.run_summary().is_some() => "games",
            _ => "duel",
        };
        Self::fresh(GAMES, title)
    }

    /// Goes on saving where a save was read.
    pub fn continuing(Reading { path, bytes }: Reading) -> Self {
        Self::at(Some(path), Some(bytes))
    }

    /// Saves something new in a file that the user named. If that holds an earlier save, which `is_a_save` tells,
    /// it is kept under another name; if it holds anything else, it is refused.
    pub fn named(path: &Path, is_a_save: impl FnOnce(&Path) -> Result) -> Result<Self> {
        // The file is read before it is copied aside. So the copy holds these bytes or newer ones, and since only these
        // may be written over, nothing is lost if another copy of the program saves in between.
        let last = contents(path).map_err(|error| Failure::in_file(path, error))?;
        if last.is_some() {
            is_a_save(path)
                .map_err(|failure| Failure::Other(format!("{failure}\nIt is left as it is. Name another file.")))?;
            let _lock = lock();
            let aside = files::unused_beside(path, "", path.extension().unwrap_or_default());
            fs::copy(path, &aside)
                .map_err(|error| Failure::in_file(path, format!("holds a save that cannot be set aside: {error}")))?;
            console::notice(format!("What {} held is kept as {}.", path.display(), aside.display()));
        }
        Ok(Self::at(Some(path.to_owned()), last))
    }

    fn at(path: Option<PathBuf>, last: Option<Vec<u8>>) -> Self {
        if let Some(path) = path.as_deref().map(files::resolved) {
            leftovers::sweep(files::folder_of(&path));
        }
        Self { path, last, makes_its_folder: false, warned: false, is_behind: false }
    }

    /// Where the save is, once there is one and as long as it is up to date.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.last.is_some() && !self.is_behind)
    }

    /// Saves `text`. Returns anything that the player should be told; of failures, only the first.
    pub fn save(&mut self, text: &str) -> Option<String> {
        let saved = self.try_save(text);
        self.is_behind = saved.is_err();
        saved.unwrap_or_else(|error| {
            let place = self.path.as_ref().map(|path| format!(" in {}", path.display())).unwrap_or_default();
            let warning = format!("Cannot save{place}: {error}. Play goes on.");
            (!std::mem::replace(&mut self.warned, true)).then(|| lanista::text::printable(&warning))
        })
    }

    fn try_save(&mut self, text: &str) -> io::Result<Option<String>> {
        let path = self.path.as_mut().ok_or_else(|| io::Error::other("there is no data folder; set LANISTA_DATA"))?;
        if self.last.as_deref() == Some(text.as_bytes()) {
            return Ok(None);
        }
        if self.makes_its_folder {
            fs::create_dir_all(files::folder_of(path))?;
        }
        let _lock = lock();
        let mut warning = None;
        if contents(path)?.is_some_and(|found| Some(found) != self.last) {
            let other = files::unused_beside(path, "", path.extension().unwrap_or_default());
            let moved =
                format!("Another copy has saved in {}, so this game goes on in {}.", path.display(), other.display());
            (*path, self.last, warning) = (other, None, Some(lanista::text::printable(&moved)));
        }
        files::replace(path, text)?;
        self.last = Some(text.into());
        Ok(warning)
    }
}

/// Keeps other copies of the program from saving between our look at a file and our write. The lock is a file in the
/// data folder, since Windows cannot lock a folder. Play never waits long for it: the holder may be suspended.
pub fn lock() -> Option<File> {
    let path = folder("lock")?;
    fs::create_dir_all(files::folder_of(&path)).ok()?;
    let file = File::options().create(true).truncate(false).write(true).open(path).ok()?;
    for _ in 0..200 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(std::time::Duration::from_millis(5)),
            _ => break,
        }
    }
    Some(file)
}

/// What an ordinary file holds, if anything.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(Game::MOST_RECORD_BYTES.max(Save::MOST_BYTES) as u64 + 1).read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
}
