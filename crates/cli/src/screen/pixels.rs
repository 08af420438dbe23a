//! Pictures in half blocks, two square dots to a cell. Without colour they are silhouettes.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, PLAIN};

/// Letters, three dots by five: each row is one octal digit.
const FONT: [(char, u16); 16] = [
    ('0', 0o75557),
    ('1', 0o26227),
    ('2', 0o71747),
    ('3', 0o71717),
    ('4', 0o55711),
    ('5', 0o74717),
    ('6', 0o74757),
    ('7', 0o71111),
    ('8', 0o75757),
    ('9', 0o75717),
    ('A', 0o25755),
    ('I', 0o72227),
    ('L', 0o44447),
    ('N', 0o65555),
    ('S', 0o34216),
    ('T', 0o72222),
];

pub struct Pixels {
    area: Rect,
    /// The side of one of the picture's dots, in the screen's.
    scale: i32,
    dots: Vec<Option<Color>>,
}

impl Pixels {
    pub fn new(area: Rect, scale: u16) -> Self {
        Self { area, scale: scale.into(), dots: vec![None; 2 * area.area() as usize] }
    }

    /// Dots outside the picture are dropped.
    pub fn set(&mut self, x: i32, y: i32, colour: Color) {
        let (width, height) = (i32::from(self.area.width), 2 * i32::from(self.area.height));
        for y in (y * self.scale..(y + 1) * self.scale).filter(|y| (0..height).contains(y)) {
            for x in (x * self.scale..(x + 1) * self.scale).filter(|x| (0..width).contains(x)) {
                self.dots[(y * width + x) as usize] = Some(colour);
            }
        }
    }

    /// Draws over the background that is already there.
    pub fn paint(&self, canvas: &mut Canvas) {
        let (width, splits_cells) = (usize::from(self.area.width), canvas.has_colour && canvas.has_unicode);
        for place in self.area.positions() {
            let upper = 2 * usize::from(place.y - self.area.y) * width + usize::from(place.x - self.area.x);
            let (glyph, style) = match (self.dots[upper], self.dots[upper + width]) {
                (None, None) => continue,
                (Some(top), None) => ('▀', PLAIN.fg(top)),
                (None, Some(bottom)) => ('▄', PLAIN.fg(bottom)),
                (Some(top), Some(bottom)) if top == bottom || !splits_cells => ('█', PLAIN.fg(top).bg(top)),
                (Some(top), Some(bottom)) => ('▀', PLAIN.fg(top).bg(bottom)),
            };
            canvas.cell(place.x, place.y, glyph, style);
        }
    }
}

/// Digits, or the program's name, three rows high in the middle of `area`.
pub fn headline(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let letters = text.chars().count() as i32;
    let stretch = if 8 * letters <= i32::from(area.width) { 2 } else { 1 };
    let left = (i32::from(area.width) - stretch * (4 * letters - 1)) / 2;
    let mut pixels = Pixels::new(area, 1);
    for (letter, index) in text.chars().zip(0..) {
        let shape = FONT.iter().find(|(known, _)| *known == letter).map_or(0, |(_, shape)| *shape);
        for (x, y) in (0..5).flat_map(|y| (0..3 * stretch).map(move |x| (x, y))) {
            if shape >> (14 - 3 * y - x / stretch) & 1 == 1 {
                pixels.set(left + 4 * stretch * index + x, y + 1, style.fg.unwrap_or_default());
            }
        }
    }
    pixels.paint(canvas);
}
