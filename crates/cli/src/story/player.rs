//! Shows a story, and asks the player.

use lanista::play::{Game, Phase, View};

use super::paper::Paper;
use super::saver::Saver;
use super::script::Script;
use super::telling::{Stop, Telling};
use crate::failure::{Failure, Result};
use crate::front::{self, Style};
use crate::{console, screen};

/// Of a story that went wrong, perhaps by looping, only the start of the page is shown.
const LINES_BEFORE_A_FAULT: usize = 20;

struct Player<'a> {
    script: &'a Script,
    /// The seed of every fresh start, if one was given.
    seed: Option<u64>,
    /// Whether the story has started itself again, and the player has done nothing since.
    has_just_restarted: bool,
    telling: Telling,
    saver: Saver,
    paper: Paper,
    style: Style,
    /// The summaries of rules that have been shown.
    explained: Vec<String>,
}

pub fn play(script: &Script, telling: Telling, saver: Saver, style: Style, seed: Option<u64>) -> Result {
    let mut paper = Paper::new(!style.no_pause);
    script.byline.as_deref().map(|byline| paper.paragraph(byline)).transpose()?;
    let mut player =
        Player { script, seed, has_just_restarted: false, telling, saver, paper, style, explained: Vec::new() };
    while player.turn_a_page()? {}
    if let Some(path) = player.saver.path().filter(|_| !player.telling.is_over()) {
        console::notice(format!(
            "Saved in {}\nTo go on, run `lanista story` again, with the same story and save.",
            path.display()
        ));
    }
    Ok(())
}

impl Player<'_> {
    /// Returns `false` when the story ends or the player leaves it.
    fn turn_a_page(&mut self) -> Result<bool> {
        let stop = self.telling.run();
        let most_lines = if stop.is_ok() { usize::MAX } else { LINES_BEFORE_A_FAULT };
        if stop.as_ref().is_ok_and(|stop| !matches!(stop, Stop::Restart)) {
            self.saver.keep(&self.telling, None).inspect(|warning| console::notice(warning));
        }
        let mut reading = true;
        for line in self.telling.page().iter().take(most_lines) {
            reading = reading && self.paper.paragraph(line)?;
        }
        let acted = match stop.map_err(|fault| Failure::in_file(&self.saver.name, fault))? {
            Stop::Choice(choices) if reading => self.paper.choose(&choices)?.map(|index| self.telling.choose(index)),
            Stop::Game(mut game) if reading => self.play_game(&mut game)?.then(|| self.telling.finish(&game)),
            Stop::Restart if reading => return self.restart().map(|()| true),
            _ => None,
        };
        let Some(result) = acted else { return Ok(false) };
        self.saver.player_has_acted();
        self.has_just_restarted = false;
        result.map(|()| true).map_err(|fault| Failure::in_file(&self.saver.name, fault))
    }

    fn restart(&mut self) -> Result {
        if std::mem::replace(&mut self.has_just_restarted, true) {
            return Err(Failure::in_file(
                &self.saver.name,
                "the story reaches `RESTART` before any choice, and so would never stop",
            ));
        }
        self.telling = self.script.begin(self.seed.unwrap_or_else(console::fresh_seed))?;
        Ok(())
    }

    /// Returns whether the game was played to its end.
    fn play_game(&mut self, game: &mut Game) -> Result<bool> {
        let (name, summary, hints) = match game.view() {
            View::Duel(view) => ("the fight", view.labels.summary, view.hints),
            View::Numbers(view) => ("the game", view.summary, view.hints),
            _ => ("the game", String::new(), false),
        };
        let fills_the_screen = screen::suits(self.style);
        // The full screen has its own help, but line mode explains nothing.
        if !fills_the_screen && !self.explained.contains(&summary) {
            let hint = if hints { "HINT asks the coach, and " } else { "" };
            let help = format!("{} {hint}QUIT leaves.", summary.replace('\n', " "));
            if !self.paper.paragraph(&help)? {
                return Ok(false);
            }
            self.explained.push(summary);
        }
        if console::is_a_terminal() && !self.paper.wait(name)? {
            return Ok(false);
        }
        console::print(if fills_the_screen { "" } else { "\n" })?;
        front::play(game, self.style, &mut |game| self.saver.keep(&self.telling, Some(game)))?;
        Ok(game.phase() == Phase::Over)
    }
}
