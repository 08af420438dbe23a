//! The requests with which an ink runtime outside this crate hosts a story.

use super::Engine;
use super::engine::{MOST_OPEN, too_many};
use super::messages::{Reply, SavedStory};
use crate::Result;
use crate::error::unreadable;
use crate::story::{Host, Save};

impl Engine {
    pub(super) fn story(&mut self, number: u32) -> Result<&mut Host> {
        self.stories.get_mut(&number).ok_or_else(|| unreadable(format!("no story {number} is open")))
    }

    pub(super) fn open_story(&mut self, host: Host, saved: Option<SavedStory>) -> Result<Reply<'static>> {
        self.check_room_for_story()?;
        self.last_story = self.last_story.wrapping_add(1);
        self.stories.insert(self.last_story, host);
        Ok(Reply::Story { story: self.last_story, externals: Host::EXTERNALS, saved })
    }

    pub(super) fn load_story(&mut self, save: &str) -> Result<Reply<'static>> {
        let Save { page, game, host, ink, source, scene } = Save::parse(save.as_bytes())?;
        self.check_room_for_story()?;
        let game = game.map(|game| self.keep(game)).transpose()?;
        self.open_story(host, Some(SavedStory { source, ink, page, game, scene }))
    }

    pub(super) fn story_line(&mut self, story: u32, text: &str, tags: &[String]) -> Result<Reply<'static>> {
        // A copy, so that the story is unchanged if there is no room for its game.
        let mut host = self.story(story)?.clone();
        let (text, game) = host.line(text, tags)?;
        let game = game.map(|game| self.keep(game)).transpose()?;
        *self.story(story)? = host;
        Ok(Reply::StoryLine { text, game })
    }

    pub(super) fn save_story(&mut self, story: u32, saved: SavedStory) -> Result<Reply<'static>> {
        let game = saved.game.map(|game| self.game(game).map(|open| open.0.clone())).transpose()?;
        let save = Save::new(saved.source, saved.ink, self.story(story)?.clone(), saved.page, game);
        Ok(Reply::StorySaved { save: Save { scene: saved.scene, ..save }.to_text()? })
    }

    fn check_room_for_story(&self) -> Result<()> {
        if self.stories.len() >= MOST_OPEN { Err(too_many("stories", "story_close")) } else { Ok(()) }
    }
}
