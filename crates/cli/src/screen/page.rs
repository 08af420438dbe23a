//! A screen of text, which scrolls if it is too long.

use std::cell::Cell;

use crossterm::event::KeyCode;
use ratatui::text::Line;

use super::canvas::keys;
use super::halt::Result;
use super::repeats::Asking;
use super::stage::Stage;

/// Shows `text`, laid out for the width that it is given, from the line `top` or as near to it as fills the page.
pub fn show(stage: &mut Stage, title: &str, top: usize, text: &dyn Fn(u16) -> Vec<Line<'static>>) -> Result {
    let (top, height, scrolls) = (Cell::new(top), Cell::new(0), Cell::new(false));
    loop {
        let key = stage.key(Asking::Page, &|canvas, area| {
            let lines = text(area.width);
            height.set(usize::from(area.height) - 2);
            scrolls.set(lines.len() > height.get());
            top.set(top.get().min(lines.len().saturating_sub(height.get())));
            let place = format!("lines {} to {} of {}", top.get() + 1, top.get() + height.get(), lines.len());
            let body = match scrolls.get() {
                true => canvas.frame(area, title, &place, &keys(&[("↑↓", "Scroll"), ("Any other key", "Back")])),
                false => canvas.frame(area, title, "", &keys(&[("Any key", "Back")])),
            };
            canvas.lines(body, lines.into_iter().skip(top.get()));
        })?;
        top.set(match key {
            _ if !scrolls.get() => return Ok(()),
            KeyCode::Up => top.get().saturating_sub(1),
            KeyCode::Down => top.get().saturating_add(1),
            KeyCode::PageUp => top.get().saturating_sub(height.get()),
            KeyCode::PageDown => top.get().saturating_add(height.get()),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => return Ok(()),
        });
    }
}
