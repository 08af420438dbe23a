//! Lists to choose from: the opening menu, the duels and the saved games.

use crossterm::event::KeyCode;
use lanista::Side;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{ACCENT, Canvas, FAINT, PLAIN, STRONG, below, column, fit, keys, split, wrap};
use super::fight::{Figure, Figures, Pose};
use super::halt::Result;
use super::pixels::{Pixels, headline};
use super::repeats::Asking;
use super::stage::Stage;
use crate::style::Style;

/// The widest that a row of the menu grows.
const WIDTH: u16 = 76;

/// A row of the opening menu.
pub struct Item {
    pub key: char,
    pub name: &'static str,
    pub about: &'static str,
}

/// Each row has a short heading, a line, and a note that is shown below while it is selected.
pub struct List<'a> {
    pub title: &'a str,
    pub rows: Vec<[String; 3]>,
}

/// Holds the screen while the player chooses.
pub struct Menu(Stage);

impl Menu {
    pub fn open(style: Style) -> Result<Self> {
        Stage::open(style).map(Self)
    }

    /// The place of the item that the player picks. `note` is shown until a key is pressed.
    pub fn pick(&mut self, items: &[Item], mut selected: usize, mut note: &str) -> Result<Option<usize>> {
        loop {
            let key = self.0.key(Asking::Menu, &|canvas, area| paint_menu(canvas, area, items, selected, note))?;
            match (key, items.iter().position(|item| key == KeyCode::Char(item.key))) {
                (KeyCode::Esc | KeyCode::Char('q'), _) => return Ok(None),
                (KeyCode::Enter, _) => return Ok(Some(selected)),
                (_, Some(index)) => return Ok(Some(index)),
                _ => (selected, note) = (moved(selected, items.len(), key), ""),
            }
        }
    }

    pub fn pick_from(&mut self, list: &List<'_>) -> Result<Option<usize>> {
        let mut selected = 0;
        loop {
            match self.0.key(Asking::List, &|canvas, area| paint_list(canvas, area, list, selected))? {
                KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
                KeyCode::Enter => return Ok(Some(selected)),
                key => selected = moved(selected, list.rows.len(), key),
            }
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
    let body = canvas.frame(area, "LANISTA", "Duels, solved exactly", &bar);
    let spare = body.height.saturating_sub(items.len() as u16 + 11);
    let body = Rect { x: body.x + (body.width - WIDTH) / 2, width: WIDTH, ..below(body, spare / 3) };
    let figures = if body.height >= items.len() as u16 + 10 { Figures::Gladiators } else { Figures::Plain };
    let (picture, rest) = split(body, (figures.height() / 2).max(6));
    let (mut pixels, ground) = (Pixels::new(picture, 1), 2 * i32::from(picture.height));
    Figure { figures, side: Side::You, look: &[] }.draw(&mut pixels, Pose::Ready, (7, ground), false);
    Figure { figures, side: Side::Foe, look: &[] }.draw(
        &mut pixels,
        Pose::Parry,
        (i32::from(WIDTH) - 8, ground),
        false,
    );
    pixels.paint(canvas);
    let name = Rect { x: picture.x + 18, width: WIDTH - 36, ..below(picture, (picture.height - 4) / 2) };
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
    let credit = "Battle of Numbers is by Edward D. Huthnance, Gladiators by Simon Goodwin.";
    let lines = if note.is_empty() { wrap(credit, WIDTH, FAINT) } else { wrap(note, WIDTH, ACCENT) };
    canvas.lines(below(notes, u16::from(notes.height > 1)), lines.into_iter().map(Line::centered));
}

fn paint_list(canvas: &mut Canvas, area: Rect, list: &List<'_>, selected: usize) {
    const HEADINGS: u16 = 16;
    let bar = keys(&[("↑↓", "Choose"), ("Enter", "Open"), ("Q", "Back")]);
    let place = format!("{} of {}", selected + 1, list.rows.len());
    let body = canvas.frame(area, &list.title.to_uppercase(), &place, &bar);
    let (rows_area, notes) = split(below(body, 1), (body.height - 6).min(list.rows.len() as u16));
    let rows = list.rows.iter().enumerate().map(|(index, [heading, line, _])| {
        let line = Span::styled(fit(line, area.width - HEADINGS - 2), if index == selected { ACCENT } else { PLAIN });
        Line::from(vec![pointer(index == selected), Span::styled(column(heading, HEADINGS), FAINT), line])
    });
    canvas.lines(rows_area, rows.skip((selected + 1).saturating_sub(rows_area.height.into())));
    let notes = Rect { x: notes.x + 2, width: notes.width - 4, ..below(notes, 1) };
    canvas.lines(notes, wrap(&list.rows[selected][2], notes.width, PLAIN));
}
