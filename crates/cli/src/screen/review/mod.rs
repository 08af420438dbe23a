//! The review on the screen: step through a game, and play on from any turn.

mod graph;

use std::collections::BTreeMap;

use crossterm::event::KeyCode;
use lanista::coach::{BoutReview, TurnReview};
use lanista::odds::Watch;
use lanista::play::{Game, View};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::battle::{Counters, Play};
use super::canvas::{ACCENT, BAD, Canvas, FAINT, PLAIN, keys, labelled, split, wrap};
use super::fight::Scene;
use super::halt::Result;
use super::page;
use super::repeats::Asking;
use super::stage::Stage;
use crate::grades;

pub const GRADING: &str = "The coach is grading";

/// The least room that a fight's picture leaves for the words about it.
const WORDS_ROWS: u16 = 6;

const METHOD: &str = "
Each bar is your chance after a turn, if you play best from there on. Two things move it.

Decision (▼) is what your move cost, against all that the foe might have done. It is never judged by what came up. \
A loss of 5, 10 or 15 points is an inaccuracy (?!), a mistake (?) or a blunder (??).

Luck (↑↓) is the rest: what the foe did choose, and how the dice fell.

A chance that could not be proved is given as a range, and its decision and luck as ?.

Left, Right   the turn before or after; Home and End go to the first and last
Up, Down      the bout or game before or after
M, !          the next marked move
Tab           the graph, or the game itself
P, Enter      play on from just before this turn, as a new game with fresh dice
Q, Esc        back";

pub struct Browser<'a> {
    game: &'a Game,
    /// The number of each bout that can be reviewed, and those that have been solved so far.
    numbers: Vec<u32>,
    solved: BTreeMap<u32, BoutReview>,
    /// Places in `numbers`, and in that bout's turns.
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

/// The work of reviewing one bout, for another thread.
pub fn grading(game: &Game, bout: u32) -> impl FnOnce(Watch<'_>) -> lanista::Result<Option<BoutReview>> + Send + use<> {
    let game = game.clone();
    move |watch| Ok(grades::last_bout(game.review_of(bout..=bout, watch)?))
}

impl<'a> Browser<'a> {
    /// Opens at the costliest marked move of the `first` bout.
    pub fn new(game: &'a Game, first: BoutReview) -> Self {
        let marked = first.turns.iter().enumerate().filter(|(_, turn)| turn.mark.is_some());
        let turn =
            marked.min_by(|(_, one), (_, other)| one.decision.total_cmp(&other.decision)).map_or(0, |(turn, _)| turn);
        let mut numbers = game.reviewable();
        let bout = numbers.partition_point(|&number| number < first.bout);
        if numbers.get(bout) != Some(&first.bout) {
            numbers.insert(bout, first.bout);
        }
        Self { game, numbers, solved: [(first.bout, first)].into(), bout, turn, shows_graph: true, refusal: None }
    }

    /// Runs until the player leaves, or asks to play on: then it returns the turn, and a game from there with `seed`.
    pub fn browse(&mut self, stage: &mut Stage, seed: u64) -> Result<Option<(u32, Game)>> {
        loop {
            let moment = self.moment()?;
            let key = stage.key(Asking::Review, &|canvas, area| self.paint(canvas, area, &moment))?;
            self.refusal = None;
            match key {
                KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
                KeyCode::Char('p') | KeyCode::Enter => match self.game.check_playable() {
                    Ok(()) => return Ok(Some((self.turn().turn, self.game.branch(self.turn().at, seed)?))),
                    Err(error) => self.refusal = Some(format!("! Not possible: {error}.")),
                },
                KeyCode::Char('?') | KeyCode::F(1) => {
                    page::show(stage, "REVIEW", 0, &|width| wrap(METHOD, width, PLAIN))?
                }
                KeyCode::Tab => self.shows_graph = !self.shows_graph,
                KeyCode::Char('m' | '!') => self.seek_a_mark(stage, &moment)?,
                _ => self.step(stage, key, &moment)?,
            }
        }
    }

    fn bout(&self) -> &BoutReview {
        &self.solved[&self.numbers[self.bout]]
    }

    fn turn(&self) -> &TurnReview {
        &self.bout().turns[self.turn]
    }

    fn moment(&self) -> Result<Moment> {
        // These branches are only looked at, so their seed does not matter. A game can branch only where it waited for
        // a command, and after the last turn that may be several entries later.
        let (at, next) = (self.turn().at, self.bout().turns.get(self.turn + 1).map(|next| next.at));
        let after = match next {
            Some(next) => self.game.branch(next, 0).ok(),
            None => (at + 1..at + 10).find_map(|at| self.game.branch(at, 0).ok()),
        };
        Ok(Moment { before: self.game.branch(at, 0)?, after })
    }

    /// The bout in this place, solved now if it has to be. It is `None` if that fails or is given up.
    fn solve(&mut self, stage: &mut Stage, bout: usize, moment: &Moment) -> Result<Option<&BoutReview>> {
        let Some(&number) = self.numbers.get(bout) else { return Ok(None) };
        if !self.solved.contains_key(&number) {
            match stage.wait_for(
                GRADING,
                &|canvas, area| self.paint(canvas, area, moment),
                grading(self.game, number),
            )? {
                Some(Ok(review)) => self.solved.extend(review.map(|review| (number, review))),
                Some(Err(error)) => self.refusal = Some(format!("! Bout {number} cannot be reviewed: {error}.")),
                None => {}
            }
        }
        Ok(self.solved.get(&number))
    }

    fn step(&mut self, stage: &mut Stage, key: KeyCode, moment: &Moment) -> Result {
        const LAST: usize = usize::MAX;
        let (bout, turn, earlier) = (self.bout, self.turn, self.bout.checked_sub(1));
        let wanted = match key {
            KeyCode::Left if turn > 0 => Some((bout, turn - 1)),
            KeyCode::Left => earlier.map(|bout| (bout, LAST)),
            KeyCode::Right | KeyCode::Char(' ') if turn + 1 < self.bout().turns.len() => Some((bout, turn + 1)),
            KeyCode::Right | KeyCode::Char(' ') | KeyCode::Down => Some((bout + 1, 0)),
            KeyCode::Up => earlier.map(|bout| (bout, 0)),
            KeyCode::Home => Some((bout, 0)),
            KeyCode::End => Some((bout, LAST)),
            _ => None,
        };
        if let Some((bout, turn)) = wanted
            && let Some(review) = self.solve(stage, bout, moment)?
        {
            (self.bout, self.turn) = (bout, turn.min(review.turns.len() - 1));
        }
        Ok(())
    }

    /// Goes to the next marked move, and after the last to the first.
    fn seek_a_mark(&mut self, stage: &mut Stage, moment: &Moment) -> Result {
        for further in 0..=self.numbers.len() {
            let (bout, first) =
                ((self.bout + further) % self.numbers.len(), if further == 0 { self.turn + 1 } else { 0 });
            let Some(review) = self.solve(stage, bout, moment)? else { break };
            if let Some(turn) = (first..review.turns.len()).find(|&turn| review.turns[turn].mark.is_some()) {
                (self.bout, self.turn) = (bout, turn);
                break;
            }
        }
        Ok(())
    }

    fn paint(&self, canvas: &mut Canvas, area: Rect, moment: &Moment) {
        let (bout, turn) = (self.bout(), self.turn());
        let mut bar = vec![("←→", "Turn")];
        bar.extend((self.numbers.len() > 1).then_some(("↑↓", "Bout")));
        let other_picture = if self.shows_graph { "Watch" } else { "Graph" };
        bar.extend([("Tab", other_picture), ("P", "Play from here"), ("?", "Help"), ("Q", "Back")]);
        let place = format!("{} · {}/{}", grades::ending(bout.ending), self.bout + 1, self.numbers.len());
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
        let (bout, turn) = (self.bout(), self.turn());
        let verdict = match turn.mark {
            Some(mark) => wrap(&format!("{} {mark}: {}", mark.sign(), turn.verdict), columns, BAD),
            None if turn.verdict.is_empty() => Vec::new(),
            None => wrap(&turn.verdict, columns, PLAIN),
        };
        let ([before, after], [decision, luck]) = (grades::chances(bout, self.turn), grades::changes(turn));
        let change = match (grades::measure(bout)[0], grades::has_changes(turn)) {
            (measure, true) => {
                format!("Your {measure} went from {before} to {after}: decision {decision}, luck {luck}.")
            }
            (measure, false) => format!("Your {measure} before it: {before}. After it: {after}."),
        };
        let is_marked = bout.reward.as_ref().is_some_and(|reward| reward.mark.is_some());
        let reward = grades::reward(bout).filter(|_| is_marked || self.turn + 1 == bout.turns.len());
        let reward = reward.iter().flat_map(|reward| wrap(reward, columns, if is_marked { BAD } else { PLAIN }));
        let refusal = self.refusal.iter().flat_map(|refusal| wrap(refusal, columns, BAD));
        let notices = bout.notices.iter().flat_map(|notice| wrap(notice, columns, ACCENT));
        // Sentences can share a line, but the first Gladiators has no full stops.
        let joint = if turn.story.iter().all(|line| line.ends_with(['.', '!', '?'])) { " " } else { "\n" };
        let story = wrap(&turn.story.join(joint), columns, FAINT);
        refusal.chain(verdict).chain(wrap(&change, columns, PLAIN)).chain(reward).chain(notices).chain(story).collect()
    }
}

/// How things stood, in a few words.
fn position(view: &View) -> String {
    if let View::Numbers(view) = view {
        return format!("{} left", view.goal);
    }
    let Some(view) = view.duel() else { return String::new() };
    let fighters = [&view.you, &view.foe].map(|stand| labelled(&stand.name, &stand.life.text, 26));
    let shared = view.shared.iter().map(|counter| labelled(&counter.label, &counter.text, 12));
    fighters.into_iter().chain(shared).collect::<Vec<_>>().join(", ")
}

/// A fight as the turn left it, or the counters that there were to choose from. Returns the room below.
fn paint_position(canvas: &mut Canvas, area: Rect, moment: &Moment) -> Rect {
    let after = moment.after.as_ref().unwrap_or(&moment.before);
    let before = moment.before.view();
    if let View::Numbers(view) = &before {
        let (heap, rest) = split(area, (area.height - 7).min(18));
        let plays = &Play::latest(moment.before.events());
        Counters { view, goal: view.goal, plays, in_hand: 0, shows_safe: true }.paint(canvas, heap);
        return rest;
    }
    match after.view().duel() {
        Some(view) => Scene::new(after, view.clone(), before.duel()).paint(canvas, area, WORDS_ROWS, 1.0),
        None => area,
    }
}
