//! The screen that sums up a run of The Games.

use crossterm::event::KeyCode;
use lanista::coach::Review;
use lanista::play::RunSummary;
use ratatui::text::Line;

use super::canvas::{ACCENT, GOOD, PLAIN, below, keys, wrap};
use super::halt::Result;
use super::page;
use super::repeats::Asking;
use super::stage::Stage;
use crate::runs;

const TITLE: &str = "THE GAMES";

/// Shows the run until the player leaves, or asks for its review: then it returns true.
pub fn show(stage: &mut Stage, summary: &RunSummary, review: Option<&Review>) -> Result<bool> {
    let standing = runs::standing(&summary.score);
    let bar = keys(&[("Enter", "Done"), ("V", "Review"), ("C", "Lines to copy"), ("B", "Best runs")]);
    loop {
        let key = stage.key(Asking::Page, &|canvas, area| {
            let body = canvas.frame(area, TITLE, summary.score.day.as_deref().unwrap_or_default(), &bar);
            let mut lines = wrap(&format!("{}.", summary.headline), area.width, ACCENT);
            lines.extend(standing.iter().flat_map(|standing| wrap(standing, area.width, GOOD)));
            lines.push(Line::default());
            lines.extend(unwrapped(&runs::bout_table(summary)));
            lines.push(Line::default());
            lines.extend(review.iter().flat_map(|review| wrap(&runs::lesson(review), area.width, PLAIN)));
            canvas.lines(below(body, 1), lines);
        })?;
        let text = match key {
            KeyCode::Enter | KeyCode::Esc | KeyCode::Char('q') => return Ok(false),
            KeyCode::Char('v') | KeyCode::Tab => return Ok(true),
            KeyCode::Char('c') => format!("\n{}\n\nThey will also be there when you leave.", summary.share),
            KeyCode::Char('b') => {
                runs::best().map_or_else(|failure| failure.to_string(), |best| format!("\n{}", runs::best_table(&best)))
            }
            _ => continue,
        };
        page::show(stage, TITLE, 0, &|_| unwrapped(&text))?;
    }
}

fn unwrapped(text: &str) -> Vec<Line<'static>> {
    text.lines().map(|line| Line::raw(line.to_owned())).collect()
}
