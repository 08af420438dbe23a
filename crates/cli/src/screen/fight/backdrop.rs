//! What the fighters stand in front of. Without colour it would only hide them.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::figures::Figures;
use crate::screen::canvas::{Canvas, PLAIN};

/// A glyph, its colour, and the colour behind it.
type Cell = (char, u8, u8);

pub fn paint(canvas: &mut Canvas, area: Rect, figures: Figures, scale: u16) {
    if !canvas.has_colour {
        return;
    }
    for place in area.positions() {
        let (x, y) = (place.x - area.x, place.y - area.y);
        let (glyph, ink, ground) = match figures {
            Figures::Gladiators => arena(area, x, y, scale),
            Figures::Beasts => wood(area, x / scale, y),
            Figures::Plain => (' ', 0, if y == area.height - 1 { 246 } else { 235 }),
        };
        canvas.cell(place.x, place.y, glyph, PLAIN.fg(Color::Indexed(ink)).bg(Color::Indexed(ground)));
    }
}

/// The crowd, the wall with its gates, and the sand.
fn arena(area: Rect, x: u16, y: u16, scale: u16) -> Cell {
    const CROWD: [u8; 7] = [95, 60, 138, 66, 131, 101, 96];
    let from_gate = (x / scale).abs_diff(area.width / scale / 2) % 16;
    let from_gate = from_gate.min(16 - from_gate);
    match y.saturating_sub(1) / scale {
        _ if y == 0 => (if x.is_multiple_of(2) { '▄' } else { ' ' }, CROWD[usize::from(x * x / 3 % 7)], 234),
        _ if y == area.height - 1 => (' ', 0, 180),
        7.. => (' ', 0, 137),
        2 if from_gate <= 2 => (' ', 0, 234),
        3.. if from_gate <= 3 => (' ', 0, 234),
        _ => (' ', 0, 236),
    }
}

/// Leaves, trunks and grass.
fn wood(area: Rect, x: u16, y: u16) -> Cell {
    match y {
        0 => (' ', 0, 22),
        _ if y == area.height - 1 => (' ', 0, 107),
        _ if [2, 3, 14, 22, 23].contains(&(x % 31)) => (' ', 0, 234),
        _ => (' ', 0, 236),
    }
}
