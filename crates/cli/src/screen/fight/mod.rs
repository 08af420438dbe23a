//! A fight on the screen, under any rules.

mod backdrop;
mod choices;
mod corners;
mod figures;
mod help;
mod keys;
mod latest;
mod scene;
mod training;

use std::time::Duration;

use crossterm::event::KeyCode;
use lanista::play::{DuelView, Event, Game, Phase};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::choices::Choices;
pub use self::figures::{Figure, Figures, Pose};
use self::keys::{Keys, RETIRE, YIELD};
pub use self::scene::Scene;
use self::training::Trainer;
use super::board::{Board, Intent, Overlay, hint_heading};
use super::canvas::{BAD, Canvas, GOOD, STRONG, below, labelled, split, width, wrap};
use super::repeats::Asking;

/// The least room for the log, with its rule. The figures give way to it.
const LOG_ROWS: u16 = 4;

pub struct Fight {
    scene: Scene,
    keys: Keys,
    trainer: Option<Trainer>,
    /// Yielding and leaving a ladder cannot be undone, so they take a second key.
    unconfirmed: Option<Intent>,
    /// Why the move that was just asked for cannot be made.
    refusal: Option<String>,
    follows_a_turn: bool,
    /// The line that told how the bout ended, followed by the foe's tell.
    last_word: String,
}

impl Fight {
    pub fn new(game: &Game, view: DuelView, before: Option<&DuelView>) -> Self {
        let before = before.filter(|before| before.phase == Phase::Playing && !view.yielded);
        let ending = game.events().iter().rfind(|told| matches!(told.event, Event::Finished { .. }));
        Self {
            keys: Keys::of(&view),
            trainer: view.training.clone().map(|plan| Trainer::new(game, plan)),
            unconfirmed: None,
            refusal: None,
            follows_a_turn: before.is_some(),
            last_word: format!("{} {}", ending.map_or("", |told| &told.text), view.tell),
            scene: Scene::new(game, view, before),
        }
    }

    fn status(&self) -> String {
        let DuelView { labels, bout, bouts, turn, turns_left, phase, .. } = &self.scene.view;
        let bout = bouts.map_or(bout.to_string(), |bouts| format!("{bout}/{bouts}"));
        let mut parts = vec![labelled(&labels.bout, bout, 16)];
        if *phase == Phase::Playing {
            parts.push(labelled(&labels.turn, turn, 20));
            parts.extend(turns_left.map(|left| labelled(&labels.turns_left, left, 20)));
        }
        parts.join(" · ")
    }

    fn key_bar(&self) -> Vec<(String, String)> {
        if let Some(intent) = self.unconfirmed.clone() {
            return Keys::confirming(&self.scene.view, intent).shown();
        }
        let training = self.trainer.iter().flat_map(|_| [("↑↓←→", "Share")]);
        let training = training.map(|(key, does)| (key.to_owned(), keys::own_word(&self.scene.view, does)));
        training.chain(self.keys.shown()).collect()
    }

    fn confirmation(&self) -> String {
        let view = &self.scene.view;
        let Some(bouts) = view.bouts else { return format!("{}?", view.labels.r#yield) };
        let ending = format!("That ends this career for good, at bout {} of {bouts}.", view.bout);
        match self.unconfirmed {
            Some(YIELD) => format!("{}? {}", view.labels.r#yield, keys::own_word(view, &ending)),
            _ => keys::own_word(view, &format!("Leave the ladder? {ending}")),
        }
    }

    /// What the player is being asked, or told, apart from a move or a reward.
    fn question(&self, columns: u16) -> Vec<Line<'static>> {
        let view = &self.scene.view;
        match (&self.trainer, &self.refusal) {
            (Some(trainer), _) => trainer.lines(),
            (_, Some(refusal)) => wrap(refusal, columns, BAD),
            _ if self.unconfirmed.is_some() => wrap(&self.confirmation(), columns, STRONG),
            _ if view.phase == Phase::Between && !view.is_a_run => wrap(&view.labels.again, columns, STRONG),
            _ if !view.summing_up.is_empty() => wrap(&view.summing_up, columns, STRONG),
            _ => Vec::new(),
        }
    }

    /// The fighters and whatever there is to choose from. Returns the room below.
    fn paint_position(&self, canvas: &mut Canvas, body: Rect, choices: &Choices<'_>, moment: f64) -> Rect {
        let (view, rows) = (&self.scene.view, choices.height(body));
        let rest = if let Some(figures) = choices.stall_figures(body) {
            let (words, rest) = split(body, 2);
            canvas.lines(words, wrap(&self.last_word, body.width, GOOD));
            canvas.rule(rest, &view.labels.reward_prompt);
            let (wares, rest) = split(below(rest, 1), figures.height() / 2);
            choices.paint_wares(canvas, wares, figures);
            rest
        } else if view.phase == Phase::Reward {
            let rest = self.scene.paint_winner(canvas, body);
            canvas.rule(rest, &view.labels.reward_prompt);
            below(rest, 1)
        } else {
            // The moves keep their room once the bout is over, so that the figures keep their size.
            self.scene.paint(canvas, body, rows + LOG_ROWS, moment)
        };
        if !matches!(view.phase, Phase::Playing | Phase::Reward) {
            return rest;
        }
        let (offered, rest) = split(rest, rows);
        choices.paint(canvas, offered);
        rest
    }
}

impl Board for Fight {
    fn paint(&self, canvas: &mut Canvas, area: Rect, Overlay { log, hint, moment }: Overlay<'_>) {
        let (view, choices) = (&self.scene.view, Choices::new(&self.scene.view, &self.keys, hint));
        // The keys and the question would give away how the turn ends.
        let is_ending = view.phase != Phase::Playing && moment < 1.0 || view.is_a_run && view.phase == Phase::Between;
        let (status, key_bar) = if is_ending { Default::default() } else { (self.status(), self.key_bar()) };
        let body = canvas.frame(area, &view.labels.title, &status, &key_bar);
        let rest = self.paint_position(canvas, body, &choices, moment);
        let question = if is_ending { Vec::new() } else { self.question(area.width) };
        let (told, asked) = split(rest, rest.height - (question.len() as u16).min(rest.height.saturating_sub(1)));
        match hint {
            Some(hint) => {
                let mut lines = choices.hint_lines(hint, area.width);
                // A hint that needs the room of some moves takes that of all, so as not to leave half a list.
                if lines.len() >= told.height.into() && !choices.is_a_table() {
                    lines.resize(lines.len().max((told.height + choices.height(body) - 1).into()), Line::default());
                }
                canvas.panel(told, body.y, &hint_heading(&view.labels.hint, hint), lines);
            }
            None if choices.stall_figures(body).is_some() && !log.has_a_warning() => {}
            None => {
                // The foe's announcement or introduction would scroll out of the log, so from the second turn it is
                // also the log's heading, if it fits.
                let stays = view.phase == Phase::Playing && view.turn > 1 && width(&view.banner) + 8 <= area.width;
                log.paint(canvas, told, if stays { &view.banner } else { "" }, self.scene.is_decided(moment));
            }
        }
        canvas.lines(asked, question);
    }

    fn asking(&self) -> Asking {
        match self.scene.view.phase {
            _ if self.unconfirmed.is_some() => Asking::Confirmation,
            Phase::Playing => Asking::Move,
            Phase::Reward => Asking::Reward,
            Phase::Between => Asking::WhetherToGoOn,
            Phase::Training => Asking::Training,
            _ => Asking::Dismissal,
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Intent> {
        if let Some(asked) = self.unconfirmed.take() {
            return Keys::confirming(&self.scene.view, asked.clone()).intent(key).filter(|intent| *intent == asked);
        }
        let intent = self.keys.intent(key).or_else(|| self.trainer.as_mut()?.press(key).map(Intent::Play));
        let view = &self.scene.view;
        let barred = keys::listed(view)
            .into_iter()
            .find(|choice| !choice.available && Some(keys::intent_of(view, choice)) == intent);
        self.refusal = barred.map(|choice| format!("{} is not available. {}.", choice.label, choice.effect));
        let (intent, is_on_a_ladder) = (intent.filter(|_| barred.is_none()), view.bouts.is_some());
        self.unconfirmed = intent.clone().filter(|intent| *intent == YIELD || *intent == RETIRE && is_on_a_ladder);
        intent.filter(|_| self.unconfirmed.is_none())
    }

    fn animation(&self) -> Duration {
        Duration::from_millis(if self.follows_a_turn { 650 } else { 0 }) * self.scene.beats()
    }

    fn title(&self) -> &str {
        &self.scene.view.labels.title
    }

    fn rules(&self, columns: u16) -> Vec<Line<'static>> {
        help::lines(&self.scene.view, &self.keys, columns)
    }
}
