//! What has been said in this bout, or this Battle of Numbers.

use lanista::play::{Event, Told, View};
use lanista::{Side, gladiators, numbers};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{ACCENT, BAD, Canvas, FAINT, PLAIN, SIDES, below, wrap};

#[derive(Default)]
pub struct Log {
    entries: Vec<(String, Style)>,
    /// Where the latest move starts.
    latest: usize,
}

impl Log {
    /// The log of a game as it stands, new or resumed.
    pub fn of(events: &[Told], view: &View) -> Self {
        let mut log = Self::default();
        if let View::Gladiators(view) = view
            && view.bout == 1
        {
            log.say(&view.labels.summary, PLAIN);
        }
        for told in events {
            if matches!(told.event, Event::Gladiators(gladiators::Event::Chose { side: Side::You, .. })) {
                log.latest = log.entries.len();
            }
            log.tell(told, view);
        }
        log
    }

    pub fn add_move(&mut self, events: &[Told], view: &View) {
        if events.iter().any(|told| opens(told.event)) {
            self.entries.clear();
        }
        if !events.is_empty() {
            self.latest = self.entries.len();
        }
        events.iter().for_each(|told| self.tell(told, view));
    }

    pub fn warn(&mut self, warning: &str) {
        self.say(&format!("! {warning}"), BAD);
    }

    pub fn say(&mut self, text: &str, style: Style) {
        if !text.is_empty() && self.entries[self.latest..].last().is_none_or(|(last, _)| last != text) {
            self.entries.push((text.to_owned(), style));
        }
    }

    fn tell(&mut self, told: &Told, view: &View) {
        use gladiators::Event::{Began, Chose, Crowned, Ended};
        let (text, style) = match (told.event, view) {
            (Event::Gladiators(Chose { side: Side::You, manoeuvre, .. }), View::Gladiators(view)) => {
                let words = if told.text.is_empty() { &view.labels.manoeuvres[manoeuvre] } else { &told.text };
                (format!("> {words}"), SIDES.you)
            }
            (Event::Gladiators(Began { .. } | Ended { .. } | Crowned { .. }), _)
            | (Event::Numbers(numbers::Event::Decided { .. }), _) => (told.text.clone(), ACCENT),
            (Event::Numbers(numbers::Event::Took { side, .. }), _) => (told.text.clone(), SIDES[side]),
            _ => (told.text.clone(), PLAIN),
        };
        self.entries.extend((!text.is_empty()).then_some((text, style)));
    }

    pub fn lines(&self, columns: u16) -> Vec<Line<'static>> {
        self.entries.iter().flat_map(|(text, style)| wrap(text, columns, *style)).collect()
    }

    /// The end of the log, under a rule. The latest move is held back until it is `revealed`.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, revealed: bool) {
        let (text_area, end) = (below(area, 1), if revealed { self.entries.len() } else { self.latest });
        let newest_first = self.entries[..end].iter().enumerate().rev().flat_map(|(index, (text, style))| {
            wrap(text, area.width, if index < self.latest { FAINT } else { *style }).into_iter().rev()
        });
        let lines: Vec<_> = newest_first.take(text_area.height.into()).collect();
        canvas.rule(area, "");
        canvas.lines(text_area, lines.into_iter().rev());
    }
}

fn opens(event: Event) -> bool {
    matches!(event, Event::Gladiators(gladiators::Event::Began { .. }) | Event::Numbers(numbers::Event::Opened { .. }))
}
