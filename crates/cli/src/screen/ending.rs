//! The screen that sums up a run of The Games.

use crossterm::event::KeyCode;
use lanista::Side;
use lanista::coach::Review;
use lanista::play::{Days, RunSummary};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{ACCENT, Canvas, GOOD, PLAIN, below, keys, wrap};
use super::fight::{Figure, Figures, Pose};
use super::halt::Result;
use super::page;
use super::pixels::Pixels;
use super::repeats::Asking;
use super::stage::Stage;
use crate::runs;

const PORTRAIT_COLUMNS: u16 = 20;
const TITLE: &str = "THE GAMES";

/// Shows the run until the player leaves, or asks for its review: then it returns true.
pub fn show(
    stage: &mut Stage,
    summary: &RunSummary,
    days: &Days,
    look: &[String],
    review: Option<&Review>,
) -> Result<bool> {
    let notes: Vec<_> = runs::about_the_days(summary, days).into_iter().chain(runs::standing(&summary.score)).collect();
    let share = runs::to_share(summary, days);
    let day = summary.day_number.map_or(String::new(), |number| format!("DAY {number}"));
    let bar = keys(&[("Enter", "Done"), ("V", "Review"), ("B", "Best runs")]);
    loop {
        let key = stage.key(Asking::Page, &|canvas, area| {
            let body = canvas.frame(area, TITLE, &day, &bar);
            let is_the_champion = summary.score.wins == summary.score.bouts;
            let columns = area.width - if is_the_champion { PORTRAIT_COLUMNS } else { 0 };
            let mut lines = unwrapped(&share);
            lines.push(Line::default());
            lines.extend(notes.iter().flat_map(|note| wrap(note, columns, GOOD)));
            lines.resize(lines.len().max(if is_the_champion { 7 } else { 0 }), Line::default());
            lines.push(Line::default());
            lines.extend(unwrapped(&runs::bout_table(summary)));
            lines.extend(review.iter().flat_map(|review| wrap(&runs::lesson(review), area.width, PLAIN)));
            canvas.lines(below(body, 1), lines);
            if is_the_champion {
                paint_champion(canvas, body, look);
            }
        })?;
        let text = match key {
            KeyCode::Enter | KeyCode::Esc | KeyCode::Char('q') => return Ok(false),
            KeyCode::Char('v') | KeyCode::Tab => return Ok(true),
            KeyCode::Char('b') => {
                runs::best().map_or_else(|failure| failure.to_string(), |best| format!("\n{}", runs::best_table(&best)))
            }
            _ => continue,
        };
        page::show(stage, TITLE, 0, &|_| unwrapped(&text))?;
    }
}

/// You in your kit, at the top right.
fn paint_champion(canvas: &mut Canvas, body: Rect, look: &[String]) {
    let corner = Rect { x: body.right().saturating_sub(PORTRAIT_COLUMNS), width: PORTRAIT_COLUMNS, height: 9, ..body }
        .intersection(body);
    canvas.line(corner, Line::styled("CHAMPION", ACCENT).centered());
    let mut pixels = Pixels::new(below(corner, 1), 1);
    Figure { figures: Figures::Gladiators, side: Side::You, look }.draw(&mut pixels, Pose::Triumphant, (9, 16), false);
    pixels.paint(canvas);
}

fn unwrapped(text: &str) -> Vec<Line<'static>> {
    text.lines().map(|line| Line::raw(line.to_owned())).collect()
}
