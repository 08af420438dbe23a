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
use self::keys::{Keys, YIELD};
pub use self::scene::Scene;
use self::scene::{IMPACT, corner};
use self::training::Trainer;
use super::board::{Board, Intent, Telling, hint_heading};
use super::canvas::{self, ACCENT, Canvas, FAINT, PLAIN, SIDES, STRONG, chip, column, labelled, split, width, wrap};

pub struct Fight {
    scene: Scene,
    keys: Keys,
    trainer: Option<Trainer>,
    /// Yielding cannot be undone, so it takes a second key.
    about_to_yield: bool,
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
            about_to_yield: false,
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
        if self.about_to_yield {
            return Keys::confirming(&self.scene.view, YIELD).shown(false);
        }
        let training = self.trainer.iter().flat_map(|_| [("↑↓←→", "Share"), ("Enter", "Done")]);
        let training = training.map(|(key, does)| (key.to_owned(), keys::own_word(&self.scene.view, does)));
        training.chain(self.keys.shown(false)).collect()
    }

    /// The six keys, and under each what it would do for either fighter at this range.
    fn paint_manoeuvres(&self, canvas: &mut Canvas, area: Rect, advised: Option<Manoeuvre>) {
        let (view, grid) = (&self.scene.view, Grid::across(area.width));
        let labels = &view.labels;
        let buttons = self.keys.shown(true).into_iter().zip(Manoeuvre::ALL).flat_map(|((key, label), manoeuvre)| {
            let label = canvas::fit(&label, grid.each - 5);
            let gap = " ".repeat(usize::from(grid.each - 4 - width(&label)));
            let mut button = chip(&key, &label, STRONG);
            if advised == Some(manoeuvre) {
                button = button.map(|span| span.style(ACCENT.reversed()));
            }
            button.into_iter().chain([Span::raw(gap)])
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

    /// What the player is being asked, if it is not for a manoeuvre.
    fn question(&self, columns: u16) -> Vec<Line<'static>> {
        let view = &self.scene.view;
        match &self.trainer {
            Some(trainer) => trainer.lines(view),
            None if self.about_to_yield => wrap(&format!("{}?", view.labels.r#yield), columns, STRONG),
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

    fn press(&mut self, key: KeyCode) -> Option<Intent> {
        if std::mem::take(&mut self.about_to_yield) {
            return Keys::confirming(&self.scene.view, YIELD).intent(key).filter(|&intent| intent == YIELD);
        }
        let intent = self.keys.intent(key).or_else(|| self.trainer.as_mut()?.press(key).map(Intent::Play));
        self.about_to_yield = intent == Some(YIELD);
        intent.filter(|_| !self.about_to_yield)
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
