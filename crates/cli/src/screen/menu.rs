//! Lists to choose from: the opening menu, and the saved games.

use crossterm::event::KeyCode;
use lanista::Side;
use lanista::gladiators::Manoeuvre;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Result;
use super::canvas::{ACCENT, Canvas, FAINT, PLAIN, STRONG, below, column, fit, keys, split, wrap};
use super::fight::Pose;
use super::pixels::{Pixels, headline};
use super::repeats::Asking;
use super::stage::Stage;
use crate::front::Style;
use crate::menu::{Choice, Item, Shelf};

/// The widest that a row of the menu grows.
const WIDTH: u16 = 76;

/// Lets the player pick an item, and a saved game if it needs one. `None` is leaving.
pub fn choose(items: &[Item], mut selected: usize, style: Style) -> Result<Option<(usize, Choice)>> {
    let (mut stage, mut note) = (Stage::open(style)?, String::new());
    loop {
        let key = stage.key(Asking::Menu, &|canvas, area| paint_menu(canvas, area, items, selected, &note))?;
        note.clear();
        let by_key = items.iter().position(|item| key == KeyCode::Char(item.key));
        selected = by_key.unwrap_or_else(|| moved(selected, items.len(), key));
        match key {
            KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
            _ if by_key.is_none() && key != KeyCode::Enter => {}
            _ => match (items[selected].choice)() {
                Choice::FromShelf(shelf) if shelf.saves.is_empty() => note = shelf.why_empty(),
                Choice::FromShelf(shelf) => {
                    if let Some(choice) = choose_save(&mut stage, &shelf)? {
                        return Ok(Some((selected, choice)));
                    }
                }
                choice => return Ok(Some((selected, choice))),
            },
        }
    }
}

fn moved(selected: usize, count: usize, key: KeyCode) -> usize {
    match key {
        KeyCode::Up | KeyCode::BackTab => (selected + count - 1) % count,
        KeyCode::Down | KeyCode::Tab => (selected + 1) % count,
        KeyCode::PageUp => selected.saturating_sub(10),
        KeyCode::PageDown => (selected + 10).min(count - 1),
        KeyCode::Home => 0,
        KeyCode::End => count - 1,
        _ => selected,
    }
}

fn pointer(is_selected: bool) -> Span<'static> {
    Span::styled(if is_selected { "> " } else { "  " }, ACCENT)
}

fn paint_menu(canvas: &mut Canvas, area: Rect, items: &[Item], selected: usize, note: &str) {
    let bar = keys(&[("↑↓", "Choose"), ("Enter", "Open"), ("Q", "Quit")]);
    let body = canvas.frame(area, "LANISTA", "Two classic duels, restored and solved", &bar);
    let spare = body.height.saturating_sub(items.len() as u16 + 11);
    let body = Rect { x: body.x + (body.width - WIDTH) / 2, width: WIDTH, ..below(body, spare / 3) };
    let (picture, rest) = split(body, 8);
    let mut pixels = Pixels::new(picture, 1);
    Pose::Ready.draw(&mut pixels, Side::You, 7, 16, false);
    Pose::Playing(Manoeuvre::Parry).draw(&mut pixels, Side::Foe, i32::from(WIDTH) - 8, 16, false);
    pixels.paint(canvas);
    let name = Rect { x: picture.x + 18, width: WIDTH - 36, ..below(picture, 2) };
    headline(canvas, name, "LANISTA", ACCENT);
    canvas.line(below(name, 4), Line::styled("the trainer of gladiators", FAINT).centered());

    let (list, notes) = split(below(rest, 1), items.len() as u16);
    let row = |(index, item): (usize, &Item)| {
        Line::from(vec![
            pointer(index == selected),
            Span::styled(format!("[{}] ", item.key.to_ascii_uppercase()), ACCENT),
            Span::styled(column(item.name, 22), if index == selected { ACCENT } else { STRONG }),
            Span::styled(item.about, if index == selected { PLAIN } else { FAINT }),
        ])
    };
    canvas.lines(list, items.iter().enumerate().map(row));
    let credit = "By Edward D. Huthnance (1970) and Simon Goodwin.";
    let lines = if note.is_empty() { wrap(credit, WIDTH, FAINT) } else { wrap(note, WIDTH, ACCENT) };
    canvas.lines(below(notes, 1), lines.into_iter().map(Line::centered));
}

fn choose_save(stage: &mut Stage, shelf: &Shelf) -> Result<Option<Choice>> {
    let mut selected = 0;
    loop {
        let key = stage.key(Asking::SavedGame, &|canvas, area| {
            let bar = keys(&[("↑↓", "Choose"), ("Enter", "Open"), ("Q", "Back")]);
            let place = format!("{} of {}", selected + 1, shelf.saves.len());
            let body = canvas.frame(area, &shelf.title().to_uppercase(), &place, &bar);
            let (list, notes) = split(below(body, 1), body.height - 3);
            let rows = shelf.saves.iter().enumerate().map(|(index, save)| {
                let about =
                    Span::styled(fit(&save.about, area.width - 18), if index == selected { ACCENT } else { PLAIN });
                Line::from(vec![pointer(index == selected), Span::styled(column(&save.age, 16), FAINT), about])
            });
            canvas.lines(list, rows.skip((selected + 1).saturating_sub(list.height.into())));
            canvas.lines(notes, wrap(&shelf.skipped_note(), area.width, FAINT));
        })?;
        match key {
            KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
            KeyCode::Enter => return Ok(Some(shelf.take(selected))),
            _ => selected = moved(selected, shelf.saves.len(), key),
        }
    }
}
