//! One game on the screen, from the first key to the last.

use std::time::Duration;

use crossterm::event::KeyCode;
use lanista::ErrorKind;
use lanista::coach::{BoutReview, Hint, HintStep};
use lanista::odds::Watch;
use lanista::play::{Command, Game, Phase, View};

use super::battle::Battle;
use super::board::{Board, Intent, Overlay};
use super::canvas::{Canvas, PLAIN};
use super::ending;
use super::fight::Fight;
use super::halt::Result;
use super::log::Log;
use super::page;
use super::review::{self, Browser};
use super::stage::Stage;
use crate::failure::Failure;
use crate::saves::SaveFile;
use crate::style::Keeper;
use crate::{console, runs};

const A_MOMENT_OF_TRIUMPH: Duration = Duration::from_millis(700);

struct Session {
    board: Box<dyn Board>,
    log: Log,
    hint: Option<Hint>,
    /// The game's notices that have been shown.
    noticed: Vec<String>,
}

pub fn play(stage: &mut Stage, game: &mut Game, keep: Keeper<'_>) -> Result {
    let (board, log) = (board(game, None)?, Log::of(game));
    let mut session = Session { board, log, hint: None, noticed: Vec::new() };
    session.save(game, keep);
    loop {
        if game.phase() == Phase::Between && game.view().duel().is_some_and(|view| view.is_a_run) {
            stage.animate(A_MOMENT_OF_TRIUMPH, false, &|canvas, area, _| session.paint(canvas, area, 1.0))?;
            session.play(stage, game, Command::Next, keep)?;
        }
        let key = stage.key(session.board.asking(), &|canvas, area| session.paint(canvas, area, 1.0))?;
        if key == KeyCode::Esc && session.hint.take().is_some() {
            continue;
        }
        match session.board.press(key) {
            None => {}
            Some(Intent::Play(command)) => {
                let stops = command == Command::Stop;
                session.play(stage, game, command, keep)?;
                // A Battle of Numbers ends here, but a career that is left still has its summing up to show.
                if stops && game.bout().is_none() {
                    return Ok(());
                }
            }
            Some(Intent::Hint) => session.hint(stage, game, keep)?,
            Some(Intent::Rules) => page::show(stage, session.board.title(), 0, &|width| session.board.rules(width))?,
            Some(Intent::Log) => {
                page::show(stage, session.board.title(), usize::MAX, &|width| session.log.lines(width))?
            }
            Some(Intent::Review) => session.review(stage, game)?,
            Some(Intent::Leave) => return session.sum_up(stage, game),
        }
    }
}

/// `before` is how things stood before the last move, if that is to be played out.
fn board(game: &Game, before: Option<View>) -> Result<Box<dyn Board>> {
    let view = game.view();
    if let View::Numbers(view) = view {
        return Ok(Box::new(Battle::new(game, *view)));
    }
    let refusal = || Failure::Other("this game has no screen; play it with --plain".to_owned());
    Ok(Box::new(Fight::new(game, view.duel().ok_or_else(refusal)?.clone(), before.as_ref().and_then(View::duel))))
}

/// The review, from its `first` bout. A game that is played on from it has a record of its own, and leads back to it.
pub fn browse(stage: &mut Stage, game: &Game, first: BoutReview) -> Result {
    let mut browser = Browser::new(game, first);
    while let Some((turn, mut branch)) = browser.browse(stage, console::fresh_seed())? {
        let (mut file, unplayed) = (SaveFile::fresh_for(&branch), branch.to_record());
        let mut keep = |game: &Game| {
            Some(game.to_record()).filter(|record| *record != unplayed).and_then(|record| file.save(&record))
        };
        let played = play(stage, &mut branch, &mut keep);
        if let Some(path) = file.path() {
            stage.say_on_leaving(format!("The game from turn {turn} is saved in {}", path.display()));
        }
        played?;
    }
    Ok(())
}

impl Session {
    fn paint(&self, canvas: &mut Canvas, area: ratatui::layout::Rect, moment: f64) {
        self.board.paint(canvas, area, Overlay { log: &self.log, hint: self.hint.as_ref(), moment });
    }

    /// Asks something of a copy of the game, so that a question which is given up changes nothing.
    fn ask<T: Send + 'static>(
        &mut self,
        stage: &mut Stage,
        doing: &str,
        question: impl FnOnce(Watch<'_>) -> lanista::Result<T> + Send + 'static,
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

    /// Saves the game. Any warning from that goes into the log, as do the game's notices if they are new.
    fn save(&mut self, game: &Game, keep: Keeper<'_>) {
        if let Some(view) = game.view().duel().filter(|view| view.notices != self.noticed) {
            view.notices.iter().for_each(|notice| self.log.say(notice, PLAIN));
            self.noticed.clone_from(&view.notices);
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
        self.log.add_move(&told, game);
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

    fn hint(&mut self, stage: &mut Stage, game: &mut Game, keep: Keeper<'_>) -> Result {
        let (asked, step) = (game.clone(), self.hint.as_ref().map_or(HintStep::Nudge, |hint| hint.step.next()));
        if let Some(hint) = self.ask(stage, "The coach is thinking", move |_| asked.hint(step))? {
            self.hint = Some(hint);
            game.note_hint();
            self.save(game, keep);
        }
        Ok(())
    }

    /// A run that is over has a last screen. Its review opens at the bout that cost most.
    fn sum_up(&mut self, stage: &mut Stage, game: &Game) -> Result {
        let Some(summary) = runs::finished(game) else { return Ok(()) };
        let days = runs::days_for(&summary);
        stage.say_on_leaving(runs::to_share(&summary, &days));
        let reviewed = game.clone();
        let review = self.ask(stage, review::GRADING, move |watch| reviewed.review_of(0..=u32::MAX, watch))?;
        let look = game.view().duel().map_or(Vec::new(), |view| view.you.look.clone());
        while ending::show(stage, &summary, &days, &look, review.as_ref())? {
            let costliest = review.as_ref().and_then(|review| {
                let number = review.costliest.as_ref()?.bout;
                review.bouts.iter().find(|bout| bout.bout == number)
            });
            match costliest {
                Some(bout) => browse(stage, game, bout.clone())?,
                None => self.review(stage, game)?,
            }
        }
        Ok(())
    }

    fn review(&mut self, stage: &mut Stage, game: &Game) -> Result {
        let latest = game.reviewable().pop().unwrap_or(0);
        match self.ask(stage, review::GRADING, review::grading(game, latest))? {
            Some(Some(bout)) => browse(stage, game, bout)?,
            Some(None) => self.log.say("There is no move of yours to review.", PLAIN),
            None => {}
        }
        Ok(())
    }
}
