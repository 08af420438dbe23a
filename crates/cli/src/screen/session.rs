//! One game on the screen, from the first key to the last.

use crossterm::event::KeyCode;
use lanista::ErrorKind;
use lanista::coach::{Hint, HintStep};
use lanista::play::{Command, Game, Phase, View};

use super::battle::Battle;
use super::board::{Board, Intent, Telling};
use super::canvas::{Canvas, PLAIN};
use super::fight::Fight;
use super::log::Log;
use super::stage::Stage;
use super::{Result, page, review};
use crate::failure::Failure;
use crate::front::Keeper;

struct Session {
    board: Box<dyn Board>,
    log: Log,
    hint: Option<Hint>,
    /// The game's notices that have been shown.
    noticed: Vec<String>,
}

pub fn play(stage: &mut Stage, game: &mut Game, keep: Keeper<'_>) -> Result {
    let (board, log) = (board(game, None)?, Log::of(game.events(), &game.view()));
    let mut session = Session { board, log, hint: None, noticed: Vec::new() };
    session.save(game, keep);
    loop {
        let key = stage.key(session.board.asking(), &|canvas, area| session.paint(canvas, area, 1.0))?;
        if key == KeyCode::Esc && session.hint.take().is_some() {
            continue;
        }
        match session.board.press(key) {
            None => {}
            Some(Intent::Play(command)) => {
                session.play(stage, game, command, keep)?;
                if command == Command::Stop {
                    return Ok(());
                }
            }
            Some(Intent::Hint) => session.hint(stage, game)?,
            Some(Intent::Rules) => page::show(stage, session.board.title(), 0, &|width| session.board.rules(width))?,
            Some(Intent::Log) => {
                page::show(stage, session.board.title(), usize::MAX, &|width| session.log.lines(width))?
            }
            Some(Intent::Review) => session.review(stage, game)?,
            Some(Intent::Leave) => return Ok(()),
        }
    }
}

/// `before` is how things stood before the last move, if that is to be played out.
fn board(game: &Game, before: Option<View>) -> Result<Box<dyn Board>> {
    Ok(match game.view() {
        View::Numbers(view) => Box::new(Battle::new(game, *view)),
        View::Gladiators(view) => Box::new(Fight::new(game, *view, before)),
        _ => return Err(Failure::Other("this game has no screen; play it with --plain".to_owned()).into()),
    })
}

impl Session {
    fn paint(&self, canvas: &mut Canvas, area: ratatui::layout::Rect, moment: f64) {
        self.board.paint(canvas, area, Telling { log: &self.log, hint: self.hint.as_ref(), moment });
    }

    /// Asks something of a copy of the game, so that a question which is given up changes nothing.
    fn ask<T: Send + 'static>(
        &mut self,
        stage: &mut Stage,
        doing: &str,
        question: impl FnOnce(lanista::solve::Progress<'_>) -> lanista::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        match stage.wait_for(doing, &|canvas, area| self.paint(canvas, area, 1.0), question)?.transpose() {
            Ok(answer) => Ok(answer),
            Err(error) if error.kind() == ErrorKind::OutOfDice => Err(error.into()),
            Err(error) => {
                self.hint = None;
                self.log.warn(&format!("Not possible: {error}."));
                Ok(None)
            }
        }
    }

    fn save(&mut self, game: &Game, keep: Keeper<'_>) {
        if let View::Gladiators(view) = game.view()
            && view.notices != self.noticed
        {
            view.notices.iter().for_each(|notice| self.log.say(notice, PLAIN));
            self.noticed = view.notices;
        }
        if let Some(warning) = keep(game) {
            self.log.warn(&warning);
        }
    }

    fn play(&mut self, stage: &mut Stage, game: &mut Game, command: Command, keep: Keeper<'_>) -> Result {
        let mut next = game.clone();
        let played = self.ask(stage, "The foe is thinking", move |_| next.play(command).map(|told| (next, told)))?;
        let Some((next, told)) = played else { return Ok(()) };
        let before = std::mem::replace(game, next).view();
        self.log.add_move(&told, &game.view());
        // Saved before it is shown: a player who has seen a move cannot lose it.
        self.save(game, keep);
        (self.board, self.hint) = (board(game, Some(before))?, None);
        if told.is_empty() {
            return Ok(());
        }
        // A key that hurries the last blow must not also answer the question after it.
        let key_counts = game.phase() == Phase::Playing;
        stage.animate(self.board.animation(), key_counts, &|canvas, area, moment| self.paint(canvas, area, moment))
    }

    fn hint(&mut self, stage: &mut Stage, game: &Game) -> Result {
        let (game, step) = (game.clone(), self.hint.as_ref().map_or(HintStep::Nudge, |hint| hint.step.next()));
        if let Some(hint) = self.ask(stage, "The coach is thinking", move |_| game.hint(step))? {
            self.hint = Some(hint);
        }
        Ok(())
    }

    fn review(&mut self, stage: &mut Stage, game: &Game) -> Result {
        let copy = game.clone();
        match self.ask(stage, "The coach is grading", move |progress| copy.review_with(progress))? {
            Some(grades) if grades.bouts.is_empty() => self.log.say("There is no move of yours to review.", PLAIN),
            Some(grades) => review::browse(stage, game, grades)?,
            None => {}
        }
        Ok(())
    }
}
