//! One story in progress, with no input or output.

use std::cell::RefCell;
use std::rc::Rc;

use lanista::play::Game;
use lanista::story::{Host, Save};

use super::ink::{Choice, Fault, Ink};
use super::tags;

pub struct Telling {
    source: Rc<str>,
    ink: Ink,
    host: Rc<RefCell<Host>>,
    page: Vec<String>,
    game: Option<Game>,
}

/// What a story is waiting for.
pub enum Stop {
    Choice(Vec<Choice>),
    Game(Box<Game>),
    /// The story asks to be started again, from nothing.
    Restart,
    End,
}

impl Telling {
    /// `seed` is for ink's own `RANDOM` and shuffles.
    pub fn begin(source: &str, host: Host, seed: u64) -> Result<Self, Fault> {
        let (mut ink, host) = (Ink::new(source, seed)?, Rc::new(RefCell::new(host)));
        ink.bind(&host)?;
        Ok(Self { source: source.into(), ink, host, page: Vec::new(), game: None })
    }

    pub fn resume(save: Save) -> Result<Self, Fault> {
        let mut telling = Self { page: save.page, game: save.game, ..Self::begin(&save.source, save.host, 0)? };
        telling.ink.restore(&save.ink)?;
        Ok(telling)
    }

    /// Whether this is `source` as it stands, with the rules and the roster of `host`.
    pub fn is_of(&self, source: &str, host: &Host) -> bool {
        self.source.trim() == source.trim() && self.host.borrow().has_setting_of(host)
    }

    pub fn is_over(&self) -> bool {
        self.game.is_none() && !self.ink.can_go_on() && self.ink.choices().is_empty()
    }

    /// The lines since the player last acted, up to any fault.
    pub fn page(&self) -> &[String] {
        &self.page
    }

    /// Fills the page, as far as the next thing that needs the player.
    pub fn run(&mut self) -> Result<Stop, Fault> {
        while self.game.is_none()
            && let Some((line, tags)) = self.ink.line()?
        {
            if tags::has(&tags, "RESTART") {
                return Ok(Stop::Restart);
            }
            self.page.extend(tags::stand_ins(&tags));
            let (text, game) = self.host.borrow_mut().line(&line, &tags).map_err(|error| error.to_string())?;
            self.page.extend(Some(text).filter(|text| !text.is_empty()));
            self.game = game;
        }
        Ok(match (&self.game, self.ink.choices()) {
            (Some(game), _) => Stop::Game(Box::new(game.clone())),
            (None, choices) if choices.is_empty() => Stop::End,
            (None, choices) => Stop::Choice(choices),
        })
    }

    pub fn choose(&mut self, index: usize) -> Result<(), Fault> {
        self.ink.choose(index)?;
        self.page.clear();
        Ok(())
    }

    /// Takes back the game of a [`Stop::Game`], once it is over.
    pub fn finish(&mut self, game: &Game) -> Result<(), Fault> {
        self.host.borrow_mut().finish(game).map_err(|error| error.to_string())?;
        self.ink.renew_limits();
        (self.page, self.game) = (Vec::new(), None);
        Ok(())
    }

    /// The text of a save, with `game` as it now stands if the story is waiting for one.
    pub fn save(&self, game: Option<&Game>) -> Result<String, Fault> {
        let (host, game) = (self.host.borrow().clone(), game.or(self.game.as_ref()).cloned());
        let save = Save::new(self.source.to_string(), self.ink.state()?, host, self.page.clone(), game);
        save.to_text().map_err(|error| error.to_string())
    }
}
