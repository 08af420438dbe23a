//! The review on the screen: step through a game, and play on from any turn.

mod graph;

use crossterm::event::KeyCode;
use lanista::coach::{BoutReview, Review, TurnReview};
use lanista::play::{Game, View};
use lanista::solve::Measure;
use lanista::text::percent;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::battle::{Counters, Play};
use super::canvas::{ACCENT, BAD, Canvas, FAINT, PLAIN, keys, labelled, split, wrap};
use super::fight::Scene;
use super::repeats::Asking;
use super::stage::Stage;
use super::{Result, page, session};
use crate::commands::review::{ending, points};
use crate::console;
use crate::saves::SaveFile;

const METHOD: &str = "
Each bar is your chance after a turn, if you play best from there on. Two things move it.

Decision (▼) is what your move cost, against all that the foe might have done. It is never judged by what came up. \
A loss of 5, 10 or 15 points is an inaccuracy (?!), a mistake (?) or a blunder (??).

Luck (↑↓) is the rest: what he did choose, and how the dice fell.

Left, Right   the turn before or after; Home and End go to the first and last
Up, Down      the bout or game before or after
M, !          the next marked move
Tab           the graph, or the game itself
P, Enter      play on from just before this turn, as a new game with fresh dice
Q, Esc        back";

struct Browser<'a> {
    game: &'a Game,
    /// None of them is empty.
    bouts: Vec<BoutReview>,
    bout: usize,
    turn: usize,
    shows_graph: bool,
    refusal: Option<String>,
}

/// The game on either side of the turn in view.
struct Moment {
    before: Game,
    after: Option<Game>,
}

/// Opens at the costliest marked move of the last bout.
pub fn browse(stage: &mut Stage, game: &Game, Review { bouts, .. }: Review) -> Result {
    let Some(bout) = bouts.len().checked_sub(1) else { return Ok(()) };
    let marked = bouts[bout].turns.iter().enumerate().filter(|(_, turn)| turn.mark.is_some());
    let turn =
        marked.min_by(|(_, one), (_, other)| one.decision.total_cmp(&other.decision)).map_or(0, |(turn, _)| turn);
    let mut browser = Browser { game, bouts, bout, turn, shows_graph: true, refusal: None };
    loop {
        let at = browser.turn().at;
        // These dice are never thrown.
        let moment = Moment { before: game.branch(at, 0)?, after: game.branch(at + 1, 0).ok() };
        let key = stage.key(Asking::Review, &|canvas, area| browser.paint(canvas, area, &moment))?;
        browser.refusal = None;
        match key {
            KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('p') | KeyCode::Enter => browser.play_on(stage)?,
            KeyCode::Char('?') | KeyCode::F(1) => page::show(stage, "REVIEW", 0, &|width| wrap(METHOD, width, PLAIN))?,
            KeyCode::Tab => browser.shows_graph = !browser.shows_graph,
            _ => browser.step(key),
        }
    }
}

fn measure(bout: &BoutReview) -> &'static str {
    if bout.measure == Measure::Win { "chance" } else { "score" }
}

impl Browser<'_> {
    fn turn(&self) -> &TurnReview {
        &self.bouts[self.bout].turns[self.turn]
    }

    fn step(&mut self, key: KeyCode) {
        let here @ (bout, turn) = (self.bout, self.turn);
        let all = || {
            let bouts = self.bouts.iter().enumerate();
            bouts.flat_map(|(index, bout)| (0..bout.turns.len()).map(move |turn| (index, turn)))
        };
        let marked = || all().filter(|&(bout, turn)| self.bouts[bout].turns[turn].mark.is_some());
        let there = match key {
            KeyCode::Left => all().rfind(|&place| place < here),
            KeyCode::Right | KeyCode::Char(' ') => all().find(|&place| place > here),
            KeyCode::Up => all().rfind(|&(other, turn)| other < bout && turn == 0),
            KeyCode::Down => all().find(|&(other, _)| other > bout),
            KeyCode::Home => Some((bout, 0)),
            KeyCode::End => all().rfind(|&(other, _)| other == bout),
            KeyCode::Char('m' | '!') => marked().find(|&place| place > here).or_else(|| marked().next()),
            _ => None,
        };
        (self.bout, self.turn) = there.unwrap_or((bout, turn));
    }

    /// The new game has a record of its own, and leads back to this review.
    fn play_on(&mut self, stage: &mut Stage) -> Result {
        let mut branch = self.game.branch(self.turn().at, console::fresh_seed())?;
        if let Err(error) = branch.check_playable() {
            self.refusal = Some(format!("! Not possible: {error}."));
            return Ok(());
        }
        let (mut file, unplayed) = (SaveFile::fresh_for(&branch), branch.to_record());
        let mut keep = |game: &Game| {
            Some(game.to_record()).filter(|record| *record != unplayed).and_then(|record| file.save(&record))
        };
        let played = session::play(stage, &mut branch, &mut keep);
        if let Some(path) = file.path() {
            stage.say_on_leaving(format!("The game from turn {} is saved in {}", self.turn().turn, path.display()));
        }
        played
    }

    fn paint(&self, canvas: &mut Canvas, area: Rect, moment: &Moment) {
        let (bout, turn) = (&self.bouts[self.bout], self.turn());
        let mut bar = vec![("←→", "Turn")];
        bar.extend((self.bouts.len() > 1).then_some(("↑↓", "Bout")));
        let other_picture = if self.shows_graph { "Watch" } else { "Graph" };
        bar.extend([("Tab", other_picture), ("P", "Play from here"), ("?", "Help"), ("Q", "Back")]);
        let place = format!("{} · {}/{}", ending(bout.outcome), self.bout + 1, self.bouts.len());
        let body = canvas.frame(area, &format!("REVIEW · {}", bout.title), &place, &keys(&bar));

        let words = if self.shows_graph {
            let (picture, words) = split(body, (body.height - 8).min(24));
            graph::paint(canvas, picture, bout, self.turn);
            words
        } else {
            paint_position(canvas, body, moment)
        };
        let heading = format!("Turn {}: {}", turn.turn, position(&moment.before.view()));
        canvas.panel(words, words.y, &heading, self.words(area.width));
    }

    fn words(&self, columns: u16) -> Vec<Line<'static>> {
        let (bout, turn) = (&self.bouts[self.bout], self.turn());
        let verdict = match turn.mark {
            Some(mark) => wrap(&format!("{} {mark}: {}", mark.sign(), turn.verdict), columns, BAD),
            None if turn.verdict.is_empty() => Vec::new(),
            None => wrap(&turn.verdict, columns, PLAIN),
        };
        let (before, after) = (percent(turn.before, 1), percent(turn.after, 1));
        let (decision, luck) = (points(turn.decision), points(turn.luck));
        let change = format!("Your {} went from {before} to {after}: decision {decision}, luck {luck}.", measure(bout));
        let refusal = self.refusal.iter().flat_map(|refusal| wrap(refusal, columns, BAD));
        let notices = bout.notices.iter().flat_map(|notice| wrap(notice, columns, ACCENT));
        let story = turn.story.iter().flat_map(|line| wrap(line, columns, FAINT));
        refusal.chain(verdict).chain(wrap(&change, columns, PLAIN)).chain(notices).chain(story).collect()
    }
}

/// How things stood, in a few words.
fn position(view: &View) -> String {
    match view {
        View::Numbers(view) => format!("{} left", view.goal),
        View::Gladiators(view) => {
            let [you, foe] = [&view.you, &view.foe].map(|his| labelled(&his.name, his.fighter, 24));
            format!("{you}, {foe}, {}", labelled(&view.labels.range, view.range, 12))
        }
        _ => String::new(),
    }
}

/// A fight as the turn left it, or the counters that there were to choose from. Returns the room below.
fn paint_position(canvas: &mut Canvas, area: Rect, moment: &Moment) -> Rect {
    let after = moment.after.as_ref().unwrap_or(&moment.before);
    match (moment.before.view(), after.view()) {
        (View::Gladiators(before), View::Gladiators(view)) => {
            Scene::new(*view, after.events(), Some(&before)).paint(canvas, area, 1.0)
        }
        (View::Numbers(view), _) => {
            let (heap, rest) = split(area, (area.height - 7).min(18));
            let plays = &Play::latest(moment.before.events());
            Counters { view: &view, goal: view.goal, plays, in_hand: 0, shows_safe: true }.paint(canvas, heap);
            rest
        }
        _ => area,
    }
}
