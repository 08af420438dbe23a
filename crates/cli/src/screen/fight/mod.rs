//! Gladiators on the screen.

mod figures;
mod help;
mod keys;
mod scene;
mod training;

use std::time::Duration;

use crossterm::event::KeyCode;
use lanista::Side;
use lanista::coach::{Hint, HintStep};
use lanista::gladiators::{Manoeuvre, PerManoeuvre};
use lanista::play::{Game, GladiatorsView, Phase, View};
use lanista::solve::Measure;
use lanista::text::percent;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub use self::figures::Pose;
use self::keys::{Keys, RETIRE, YIELD};
pub use self::scene::Scene;
use self::scene::{IMPACT, corner};
use self::training::Trainer;
use super::board::{Board, Intent, Telling, hint_heading};
use super::canvas::{self, ACCENT, Canvas, FAINT, PLAIN, SIDES, STRONG, column, labelled, split, width, wrap};
use super::repeats::Asking;

pub struct Fight {
    scene: Scene,
    keys: Keys,
    trainer: Option<Trainer>,
    /// Yielding and leaving a ladder cannot be undone, so they take a second key.
    unconfirmed: Option<Intent>,
    follows_a_turn: bool,
}

/// The widths of the table of manoeuvres: its headings, and each of its six columns.
#[derive(Clone, Copy)]
struct Grid {
    heading: u16,
    each: u16,
}

impl Grid {
    fn across(columns: u16) -> Self {
        let each = (columns - 6) / 6;
        Self { heading: columns - 6 * each + 1, each }
    }
}

impl Fight {
    pub fn new(game: &Game, view: GladiatorsView, before: Option<View>) -> Self {
        let before = match &before {
            Some(View::Gladiators(before)) if before.phase == Phase::Playing && !view.yielded => Some(&**before),
            _ => None,
        };
        Self {
            keys: Keys::of(&view),
            trainer: view.training.zip(game.bout()).map(|(offer, bout)| Trainer::new(bout.rules(), offer)),
            unconfirmed: None,
            follows_a_turn: before.is_some(),
            scene: Scene::new(view, game.events(), before),
        }
    }

    fn status(&self) -> String {
        let GladiatorsView { labels, bout, bouts, turn, turns_left, phase, .. } = &self.scene.view;
        let bout = bouts.map_or(bout.to_string(), |bouts| format!("{bout}/{bouts}"));
        let mut parts = vec![labelled(&labels.bout, bout, 16)];
        if *phase == Phase::Playing {
            parts.push(labelled(&labels.turn, turn, 20));
            parts.extend(turns_left.map(|left| labelled(&labels.turns_left, left, 20)));
        }
        parts.join(" · ")
    }

    fn key_bar(&self) -> Vec<(String, String)> {
        if let Some(intent) = self.unconfirmed {
            return Keys::confirming(&self.scene.view, intent).shown();
        }
        let training = self.trainer.iter().flat_map(|_| [("↑↓←→", "Share"), ("Enter", "Done")]);
        let training = training.map(|(key, does)| (key.to_owned(), keys::own_word(&self.scene.view, does)));
        training.chain(self.keys.shown()).collect()
    }

    /// The six keys, and under each what it would do for either fighter at this range.
    fn paint_manoeuvres(&self, canvas: &mut Canvas, area: Rect, advised: Option<Manoeuvre>) {
        let (view, grid) = (&self.scene.view, Grid::across(area.width));
        let labels = &view.labels;
        // The digit is on every keyboard. The first letter is underlined, where it works too.
        let buttons = self.keys.0.iter().zip(Manoeuvre::ALL).zip(1..).flat_map(|((binding, manoeuvre), digit)| {
            let label = canvas::fit(binding.label.trim_start(), grid.each - 5);
            let gap = " ".repeat(usize::from(grid.each - 4 - width(&label)));
            let (initial, rest) = label.split_at(if binding.keys.len() > 1 { label.ceil_char_boundary(1) } else { 0 });
            let styles = if advised == Some(manoeuvre) { [ACCENT.reversed(); 2] } else { [ACCENT, STRONG] };
            [
                Span::styled(format!("[{digit}] "), styles[0]),
                Span::styled(initial.to_owned(), styles[0].underlined()),
                Span::styled(rest.to_owned(), styles[1]),
                Span::raw(gap),
            ]
        });
        let effects = |side| {
            let his = corner(view, side);
            let figure = |label: &str, figure| column(&labelled(label, figure, grid.each - 1), grid.each);
            let dodge = labelled(&labels.dodge, percent(his.dodge_chance, 0), grid.each - 1);
            let dodges = match his.damage.riposte {
                0 => column(&dodge, grid.each).repeat(2),
                damage => {
                    let riposte = labelled(&labels.riposte, damage, (2 * grid.each).saturating_sub(width(&dodge) + 3));
                    column(&format!("{dodge}, {riposte}"), 2 * grid.each)
                }
            };
            let steps =
                [view.range + 1, view.range - 1].map(|range| match (1..=view.greatest_range).contains(&range) {
                    true => figure(&labels.range, range),
                    false => column("-", grid.each),
                });
            let blows = figure(&labels.damage, his.damage.bash) + &figure(&labels.damage, his.damage.stab);
            Line::from(vec![
                Span::styled(column(&his.name, grid.heading), SIDES[side]),
                Span::styled(blows + &dodges + &steps.concat(), if side == Side::You { PLAIN } else { FAINT }),
            ])
        };
        let buttons = [Span::raw(column("", grid.heading))].into_iter().chain(buttons).collect();
        canvas.lines(area, [buttons, effects(Side::You), effects(Side::Foe)]);
    }

    /// The values stand under their manoeuvres.
    fn hint_lines(hint: &Hint, columns: u16) -> Vec<Line<'static>> {
        let grid = Grid::across(columns);
        let row = |heading: &str, figures: &PerManoeuvre<f64>, decimals, style| {
            let cells = figures.iter().map(|(_, &figure)| column(&percent(figure, decimals), grid.each));
            Line::styled(column(heading, grid.heading) + &cells.collect::<String>(), style)
        };
        let values = hint.analysis.iter().filter(|_| hint.step == HintStep::Values).flat_map(|analysis| {
            [
                row(
                    if analysis.odds.measure == Measure::Win { "Win" } else { "Score" },
                    &analysis.odds.values,
                    1,
                    STRONG,
                ),
                row("Play", &analysis.mix, 0, SIDES.you),
                row("Foe", &analysis.foe_mix, 0, SIDES.foe),
            ]
        });
        let legend = match hint.step {
            HintStep::Values => " The rows give each move's value, how often to play it, and how often he does.",
            _ => "",
        };
        values.chain(wrap(&format!("{}{legend}", hint.text), columns, PLAIN)).collect()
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

    /// What the player is being asked, if it is not for a manoeuvre.
    fn question(&self, columns: u16) -> Vec<Line<'static>> {
        let view = &self.scene.view;
        match &self.trainer {
            Some(trainer) => trainer.lines(view),
            None if self.unconfirmed.is_some() => wrap(&self.confirmation(), columns, STRONG),
            None if view.phase == Phase::Between => wrap(&view.labels.again, columns, STRONG),
            None => Vec::new(),
        }
    }
}

impl Board for Fight {
    fn paint(&self, canvas: &mut Canvas, area: Rect, Telling { log, hint, moment }: Telling<'_>) {
        let view = &self.scene.view;
        // The keys and the question would give away how the turn ends.
        let is_ending = view.phase != Phase::Playing && moment < 1.0;
        let (status, key_bar) = if is_ending { Default::default() } else { (self.status(), self.key_bar()) };
        let body = canvas.frame(area, &view.labels.title, &status, &key_bar);
        let mut rest = self.scene.paint(canvas, body, moment);
        if view.phase == Phase::Playing {
            let table;
            (table, rest) = split(rest, 3);
            self.paint_manoeuvres(canvas, table, hint.and_then(|hint| hint.manoeuvre));
        }
        let question = if is_ending { Vec::new() } else { self.question(area.width) };
        let (told, asked) = split(rest, rest.height - question.len().min(usize::from(rest.height) - 2) as u16);
        match hint {
            Some(hint) => {
                canvas.panel(told, body.y, &hint_heading(&view.labels.hint, hint), Self::hint_lines(hint, area.width));
            }
            None => log.paint(canvas, told, moment >= IMPACT),
        }
        canvas.lines(asked, question);
    }

    fn asking(&self) -> Asking {
        match self.scene.view.phase {
            _ if self.unconfirmed.is_some() => Asking::Confirmation,
            Phase::Playing => Asking::Manoeuvre,
            Phase::Between => Asking::WhetherToGoOn,
            Phase::Training => Asking::Training,
            _ => Asking::Dismissal,
        }
    }

    fn press(&mut self, key: KeyCode) -> Option<Intent> {
        if let Some(asked) = self.unconfirmed.take() {
            return Keys::confirming(&self.scene.view, asked).intent(key).filter(|&intent| intent == asked);
        }
        let intent = self.keys.intent(key).or_else(|| self.trainer.as_mut()?.press(key).map(Intent::Play));
        let is_on_a_ladder = self.scene.view.bouts.is_some();
        self.unconfirmed = intent.filter(|&intent| intent == YIELD || intent == RETIRE && is_on_a_ladder);
        intent.filter(|_| self.unconfirmed.is_none())
    }

    fn animation(&self) -> Duration {
        Duration::from_millis(if self.follows_a_turn { 650 } else { 0 })
    }

    fn title(&self) -> &str {
        &self.scene.view.labels.title
    }

    fn rules(&self, columns: u16) -> Vec<Line<'static>> {
        help::lines(&self.scene.view, &self.keys, columns)
    }
}
