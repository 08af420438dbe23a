//! What every screen draws with: a few styles, text that fits its place, and the bars at the top and bottom.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Widget};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use lanista::{PerSide, text};

use super::abilities;

// Middle tones, which can be read on a light background and on a dark one.
pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().fg(Color::Indexed(245));
pub const ACCENT: Style = STRONG.fg(Color::Indexed(172));
pub const GOOD: Style = PLAIN.fg(Color::Indexed(71));
pub const BAD: Style = STRONG.fg(Color::Indexed(167));
pub const SIDES: PerSide<Style> = PerSide { you: PLAIN.fg(Color::Indexed(38)), foe: PLAIN.fg(Color::Indexed(167)) };

/// One frame in the making.
pub struct Canvas {
    buffer: Buffer,
    pub has_colour: bool,
    pub has_unicode: bool,
}

impl Canvas {
    pub fn new(window: Rect, has_colour: bool, has_unicode: bool) -> Self {
        Self { buffer: Buffer::empty(window), has_colour, has_unicode }
    }

    /// What has been drawn so far.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    pub fn finish(mut self) -> Buffer {
        for cell in self.buffer.content.iter_mut().filter(|_| !self.has_unicode) {
            if let Some(ascii) = abilities::in_ascii(cell.symbol()) {
                cell.set_char(ascii);
            }
        }
        if !self.has_colour {
            self.tint(self.buffer.area, PLAIN.fg(Color::Reset).bg(Color::Reset));
        }
        self.buffer
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn cell(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Draws in the first row of `area`.
    pub fn line<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) {
        line.into().render(area, &mut self.buffer);
    }

    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// A line across the first row of `area`, with a heading in it unless that is empty.
    pub fn rule(&mut self, area: Rect, heading: &str) {
        self.line(area, Span::styled("─".repeat(area.width.into()), FAINT));
        if !heading.is_empty() {
            let heading = format!(" {} ", fit(heading, area.width.saturating_sub(6)));
            self.line(area, vec![Span::styled("──", FAINT), Span::styled(heading, ACCENT)]);
        }
    }

    /// Draws a box round `area`, and returns the room for text inside it.
    pub fn border(&mut self, area: Rect, style: Style) -> Rect {
        Block::bordered().border_style(style).render(area, &mut self.buffer);
        area.inner(Margin::new(2, 1))
    }

    /// Draws the top bar, and returns what lies between it and the keys.
    pub fn frame(&mut self, area: Rect, title: &str, status: &str, keys: &[(String, String)]) -> Rect {
        let [top, body, bottom] =
            area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]));
        let status = fit(status, area.width.saturating_sub(width(title) + 4).max(area.width * 2 / 3));
        let title = fit(title, area.width.saturating_sub(width(&status) + 4));
        self.line(top, Span::styled(format!(" {title}"), STRONG));
        self.line(top, Line::from(format!("{status} ")).right_aligned());
        self.tint(top, PLAIN.fg(Color::Indexed(179)).bg(Color::Indexed(233)).reversed());

        let bar = |most: u16| -> Line<'_> {
            keys.iter().flat_map(|(key, does)| chip(key, &format!("{}  ", fit(does, most)), PLAIN)).collect()
        };
        let fitting = (1..=24).rev().map(bar).find(|bar| bar.width() <= usize::from(area.width) + 2);
        self.line(bottom, fitting.unwrap_or_default());
        body
    }

    /// Fills `area` with a heading and `lines`. If they need more room it grows upward, as far as `ceiling`.
    pub fn panel(&mut self, area: Rect, ceiling: u16, heading: &str, lines: Vec<Line<'_>>) {
        let needed = u16::try_from(lines.len() + 1).unwrap_or(u16::MAX);
        let height = needed.min(area.bottom() - ceiling).max(area.height);
        let area = Rect { y: area.bottom() - height, height, ..area };
        self.clear(area);
        self.rule(area, heading);
        self.lines(below(area, 1), lines);
    }
}

/// A key, and what it does.
pub fn chip(key: &str, does: &str, style: Style) -> [Span<'static>; 2] {
    [Span::styled(format!("[{key}]"), ACCENT), Span::styled(format!(" {does}"), style)]
}

pub fn keys(keys: &[(&str, &str)]) -> Vec<(String, String)> {
    keys.iter().map(|&(key, does)| (key.to_owned(), does.to_owned())).collect()
}

/// `area` without its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// The first `rows` of `area`, and the rest.
pub fn split(area: Rect, rows: u16) -> (Rect, Rect) {
    (Rect { height: rows.min(area.height), ..area }, below(area, rows))
}

pub fn width(text: &str) -> u16 {
    u16::try_from(text.width()).unwrap_or(u16::MAX / 2)
}

/// `text` in at most `columns`, with an ellipsis if it was cut.
pub fn fit(text: &str, columns: u16) -> String {
    match usize::from(columns) {
        columns if text.width() <= columns => text.to_owned(),
        0 => String::new(),
        columns => format!("{}…", text.unicode_truncate(columns - 1).0),
    }
}

/// A label and its figure in at most `columns`. Only the label is ever cut.
pub fn labelled(label: &str, figure: impl std::fmt::Display, columns: u16) -> String {
    let figure = figure.to_string();
    format!("{} {figure}", fit(label, columns.saturating_sub(width(&figure) + 1))).trim_start().to_owned()
}

/// `text` in exactly `columns`, the last of which is left blank.
pub fn column(text: &str, columns: u16) -> String {
    text::pad(&fit(text, columns.saturating_sub(1)), columns.into())
}

pub fn wrap(text: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(columns.max(2)));
    lines.iter().map(|line| Line::styled(text::printable(line), style)).collect()
}
