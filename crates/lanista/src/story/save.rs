//! The stored form of a story. It holds the story itself, so no later edit can break it.

use serde::{Deserialize, Serialize};

use super::Host;
use crate::error::check_size;
use crate::play::Game;
use crate::stored::{self, refused};
use crate::{Result, text};

const FORMAT: &str = "lanista-story";
const VERSION: u64 = 3;

/// A story at a choice, in a game or at its end. bladeink and inkjs read each other's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Save {
    /// The lines since the last choice, to show again.
    pub page: Vec<String>,
    /// The game that the story is waiting for.
    pub game: Option<Game>,
    pub host: Host,
    /// The ink runtime's own saved state.
    pub ink: String,
    /// The compiled story.
    pub source: String,
    /// What a browser shows besides the page, such as pictures, in a form of its own. It may be empty.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub scene: String,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    save: &'a Save,
}

impl Save {
    /// The largest save that is read.
    pub const MOST_BYTES: usize = 16 << 20;

    pub fn new(source: String, ink: String, host: Host, page: Vec<String>, game: Option<Game>) -> Self {
        Self { page, game, host, ink, source, scene: String::new() }
    }

    /// The save as JSON. Fails if it could not be read again.
    pub fn to_text(&self) -> Result<String> {
        self.check()?;
        let stored = Stored { format: FORMAT, version: VERSION, save: self };
        let text = serde_json::to_string(&stored).map_err(|error| refused(error.to_string()))? + "\n";
        check_size("the saved story", text.len(), Self::MOST_BYTES).map(|()| text)
    }

    /// Fails if the save is damaged or from a later release.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_size("the saved story", bytes.len(), Self::MOST_BYTES)?;
        let mut value = stored::json(bytes, "saved story")?;
        stored::check_format(&value, FORMAT, VERSION, "saved story")?;
        value
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| key != "format" && key != "version"));
        let mut save: Self =
            serde_json::from_value(value).map_err(|error| refused(format!("the saved story is damaged: {error}")))?;
        save.page.iter_mut().for_each(|line| *line = text::printable(line));
        save.check().map(|()| save)
    }

    fn check(&self) -> Result<()> {
        if self.host.is_waiting() != self.game.is_some() {
            return Err(refused("a saved story has a game when it is waiting for one, and at no other time"));
        }
        Ok(())
    }
}
