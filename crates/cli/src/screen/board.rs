//! What the two games' screens have in common.

use std::time::Duration;

use crossterm::event::KeyCode;
use lanista::coach::{Hint, HintStep};
use lanista::play::Command;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::Canvas;
use super::log::Log;
use super::repeats::Asking;

/// What a key asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Play(Command),
    Hint,
    Rules,
    Log,
    Review,
    Leave,
}

/// What is shown over a position: the log, any hint, and the progress of the animation.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    pub log: &'a Log,
    pub hint: Option<&'a Hint>,
    /// How far the last move has been played out, from 0 to 1.
    pub moment: f64,
}

/// One position of a game, and the move that the player is putting together.
pub trait Board {
    fn paint(&self, canvas: &mut Canvas, area: Rect, overlay: Overlay<'_>);

    fn asking(&self) -> Asking;

    fn press(&mut self, key: KeyCode) -> Option<Intent>;

    /// How long it takes to play out the move that led here.
    fn animation(&self) -> Duration;

    fn title(&self) -> &str;

    /// The rules and the keys, for a page this wide.
    fn rules(&self, columns: u16) -> Vec<Line<'static>>;
}

pub fn hint_heading(label: &str, hint: &Hint) -> String {
    match hint.step {
        HintStep::Nudge => format!("{label} 1/3: ask again for the move"),
        HintStep::Move => format!("{label} 2/3: ask again for every move's value"),
        _ => format!("{label} 3/3"),
    }
}
