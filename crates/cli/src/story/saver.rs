//! Where a story is saved, and whether to go on from there or start afresh.

use std::path::{Path, PathBuf};

use lanista::play::Game;
use lanista::story::Save;

use super::Args;
use super::ink::Choice;
use super::markup::{self, Marked};
use super::paper::Paper;
use super::script::Script;
use super::telling::Telling;
use crate::failure::{Failure, Result};
use crate::saves::{self, Reading, SaveFile};
use crate::{console, files};

const KIND: &str = "stories";
const EDITED: &str = "The story, its rules or its roster has changed since this save.";
const OVERTAKEN: &str = "Another copy has played on from here. Its place is kept, and yours will be saved beside it.";
const GLIMPSE_LENGTH: usize = 50;

/// A save, and the story as it stands there.
type Place = (Reading, Telling);

/// Keeps a story's save up to date while it is played.
pub struct Saver {
    /// What to blame for a fault in the story.
    pub name: PathBuf,
    file: Option<SaveFile>,
    /// Until the player has acted, an unnamed save would only hide an earlier one.
    worth_saving: bool,
    warned: bool,
}

impl Saver {
    pub fn player_has_acted(&mut self) {
        self.worth_saving = true;
    }

    /// Returns a warning for the player, if there is one.
    pub fn keep(&mut self, telling: &Telling, game: Option<&Game>) -> Option<String> {
        self.worth_saving |= game.is_some_and(Game::is_under_way);
        let file = self.file.as_mut().filter(|_| self.worth_saving)?;
        match telling.save(game) {
            Ok(text) => file.save(&text),
            Err(_) if std::mem::replace(&mut self.warned, true) => None,
            Err(fault) => Some(format!("Cannot save: {fault}. Play goes on.")),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref()?.path()
    }
}

/// The story to play, or `None` if there is nothing to play.
pub fn open(script: &Script, args: &Args) -> Result<Option<(Telling, Saver)>> {
    let seed = args.seed.unwrap_or_else(console::fresh_seed);
    let host = script.host(seed)?;
    let saver = |file, worth_saving| Saver { name: script.name().to_owned(), file, worth_saving, warned: false };
    let mut places = earlier(script, args)?;
    if let Some((reading, telling)) = places.first() {
        if telling.is_over() {
            console::notice(format!("The story in {} has ended. --afresh starts it again.", reading.path.display()));
            return Ok(None);
        }
        let is_edited = !telling.is_of(&script.source, &host);
        let Some(chosen) = ask_where(&places, is_edited, args.save.is_some())? else { return Ok(None) };
        if let Start::From(index) = chosen {
            let (reading, telling) = places.swap_remove(index);
            if reading.is_stale() {
                console::notice(OVERTAKEN);
            }
            return Ok(Some((telling, saver(Some(SaveFile::continuing(reading)), true))));
        }
    }
    let telling = script.begin(seed)?;
    let file = match &args.save {
        Some(path) => Some(SaveFile::named(path, |path| load(path).map(drop))?),
        None => console::is_a_terminal().then(|| SaveFile::fresh(KIND, &label(script))),
    };
    if args.seed.is_none() {
        console::notice(format!("Seed: {seed}"));
    }
    Ok(Some((telling, saver(file, args.save.is_some()))))
}

/// The save that was named or, on a terminal, the unfinished places of this story's latest playing, the latest first.
fn earlier(script: &Script, args: &Args) -> Result<Vec<Place>> {
    match &args.save {
        _ if args.afresh => Ok(Vec::new()),
        Some(path) if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) => {
            Ok(vec![load(path).map_err(|failure| Failure::Other(format!("{failure}\nIt is left as it is.")))?])
        }
        None if args.seed.is_none() && console::is_a_terminal() => {
            let (start, mut places) = (label(script) + "-", Vec::<Place>::new());
            // A save is named LABEL-TIME-MARK, and one that is made beside it adds a number to that. So TIME-MARK is
            // the same for all the saves of one playing.
            let playing = |path: &Path| {
                let name = path.file_stem()?.to_string_lossy();
                Some(name.strip_prefix(&start)?.split('-').take(2).collect::<Vec<_>>().join("-"))
            };
            for path in saves::newest_first(KIND).into_iter().filter(|path| playing(path).is_some()) {
                if places.first().is_none_or(|(latest, _)| playing(&latest.path) == playing(&path)) {
                    places.extend(load(&path).map_err(|failure| console::notice(format!("Skipped {failure}"))));
                }
            }
            places.retain(|(_, telling)| !telling.is_over());
            Ok(places)
        }
        _ => Ok(Vec::new()),
    }
}

enum Start {
    /// The index of a place.
    From(usize),
    Afresh,
}

/// `None` if the player quit instead of saying.
fn ask_where(places: &[Place], is_edited: bool, is_named: bool) -> Result<Option<Start>> {
    let (question, go_on) = match (is_edited, console::is_a_terminal()) {
        (false, _) if is_named => return Ok(Some(Start::From(0))),
        (true, false) => {
            console::notice(format!("{EDITED} It goes on as it was; --afresh starts the new one."));
            return Ok(Some(Start::From(0)));
        }
        (true, true) => (EDITED, "Go on with the story as it was"),
        (false, _) => ("You left this story unfinished.", "Go on"),
    };
    let mut answers = vec![go_on.to_owned(), "Start afresh".to_owned()];
    if let [(_, latest), others @ ..] = places
        && !others.is_empty()
    {
        answers[0] += &format!(", from the latest place: {}", glimpse(latest));
        answers.extend(others.iter().map(|(_, other)| format!("Go on from another copy's place: {}", glimpse(other))));
    }
    let answers: Vec<_> = answers.into_iter().map(|text| Choice { text, is_locked: false }).collect();
    let mut paper = Paper::new(false);
    paper.paragraph(question)?;
    Ok(paper.choose(&answers)?.map(|chosen| match chosen {
        1 => Start::Afresh,
        _ => Start::From(chosen.saturating_sub(1)),
    }))
}

/// How a page begins.
fn glimpse(telling: &Telling) -> String {
    match markup::plain(&Marked::read(&telling.page().join(" ")).0).replace('\n', " ") {
        page if page.is_empty() => "a page with no text".to_owned(),
        page if page.chars().count() <= GLIMPSE_LENGTH => format!("\"{page}\""),
        page => format!("\"{}...\"", page.chars().take(GLIMPSE_LENGTH).collect::<String>()),
    }
}

fn load(path: &Path) -> Result<Place> {
    let (reading, save) = Reading::of(path, Save::MOST_BYTES, Save::parse)?;
    Ok((reading, Telling::resume(save).map_err(|fault| Failure::in_file(path, fault))?))
}

/// The start of the names of a story's saves. It comes from the story's place, and so outlasts an edit.
fn label(script: &Script) -> String {
    let Some(path) = &script.path else { return "circus-maximus".to_owned() };
    // FNV-1a: the standard library's hash may change from one release to the next.
    let mix = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let hash = files::resolved(path).as_os_str().as_encoded_bytes().iter().fold(0x811c_9dc5, mix);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("{}-{hash:08x}", name.chars().take_while(|letter| letter.is_alphanumeric()).take(30).collect::<String>())
}
