//! What has been said in this bout, or this Battle of Numbers.

use lanista::Side;
use lanista::play::{DuelView, Event, Game, Told};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{ACCENT, BAD, Canvas, FAINT, GOOD, PLAIN, SIDES, STRONG, below, wrap};

#[derive(Default)]
pub struct Log {
    entries: Vec<Entry>,
    /// Where the latest move starts.
    latest: usize,
    /// Whether the first entry is the summary of the rules.
    has_summary: bool,
}

struct Entry {
    text: String,
    style: Style,
    /// Whether it may share a line with the entry before it.
    runs_on: bool,
}

impl Log {
    /// The log of a game as it stands, new or resumed.
    pub fn of(game: &Game) -> Self {
        let (mut log, view) = (Self::default(), game.view());
        if let Some(view) = view.duel().filter(|view| view.bout == 1 && !view.is_a_run) {
            log.say(&view.labels.summary, PLAIN);
            log.has_summary = !log.entries.is_empty();
        }
        for told in game.events() {
            if matches!(told.event, Event::Moved { side: Side::You, .. }) {
                log.latest = log.entries.len();
            }
            log.tell(told, game, view.duel());
        }
        log
    }

    pub fn add_move(&mut self, events: &[Told], game: &Game) {
        if events.iter().any(opens) {
            *self = Self::of(game);
        } else if !events.is_empty() {
            let view = game.view();
            self.latest = self.entries.len();
            events.iter().for_each(|told| self.tell(told, game, view.duel()));
        }
    }

    pub fn warn(&mut self, warning: &str) {
        self.say(&format!("! {warning}"), BAD);
    }

    pub fn has_a_warning(&self) -> bool {
        self.entries.last().is_some_and(|last| last.style == BAD)
    }

    pub fn say(&mut self, text: &str, style: Style) {
        if self.entries[self.latest..].last().is_none_or(|last| last.text != text) {
            self.push(text, style, false);
        }
    }

    fn push(&mut self, text: &str, style: Style, runs_on: bool) {
        self.entries.extend((!text.is_empty()).then(|| Entry { text: text.to_owned(), style, runs_on }));
    }

    fn tell(&mut self, told: &Told, game: &Game, view: Option<&DuelView>) {
        let (Some(view), Some(rules)) = (view, game.bout().map(|bout| bout.rules())) else {
            let style = match told.event {
                Event::Decided { .. } => ACCENT,
                Event::Took { side, .. } => SIDES[side],
                _ => PLAIN,
            };
            return self.push(&told.text, style, false);
        };
        // A turn of dice has many short sentences. Gladiators has few, and no full stops to part them.
        let flows = rules.outline().tells_in_sentences();
        match &told.event {
            Event::Entered { .. } => {
                view.interlude.iter().enumerate().for_each(|(index, line)| self.push(line, GOOD, flows && index > 0));
                self.push(&told.text, ACCENT, false);
                view.foe.gear_help().for_each(|line| self.push(&line, SIDES.foe, false));
            }
            Event::Moved { side: Side::You, name, .. } => {
                let label = view.moves.iter().find(|choice| choice.name == *name).map_or(name, |choice| &choice.label);
                let plainly = format!("{label}{}", if flows { "." } else { "" });
                self.push(&format!("> {}", if told.text.is_empty() { &plainly } else { &told.text }), SIDES.you, false);
            }
            Event::Moved { side, .. } | Event::Passed { side, .. } if flows => {
                self.push(&told.text, SIDES[*side], *side == Side::Foe && !rules.outline().alternates);
            }
            Event::Finished { .. } => {
                [&told.text, &view.tell].into_iter().for_each(|text| self.push(text, ACCENT, false))
            }
            Event::Triumphed { .. } => self.push(&told.text, ACCENT, false),
            Event::Rested { .. } | Event::Rewarded { .. } => self.push(&told.text, GOOD, false),
            Event::Wounded { .. } | Event::Healed { .. } if flows => self.push(&told.text, STRONG, true),
            _ => {
                let follows_a_heading = self.entries.last().is_some_and(|last| last.style == ACCENT);
                let is_first = self.entries.len() == usize::from(self.has_summary);
                self.push(&told.text, PLAIN, flows && !follows_a_heading && !is_first);
            }
        }
    }

    pub fn lines(&self, columns: u16) -> Vec<Line<'static>> {
        flow(&self.entries, columns, None)
    }

    /// The end of the log, under a rule. The latest move is held back until it is `revealed`.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, heading: &str, revealed: bool) {
        /// More entries than any window shows.
        const RECENT: usize = 400;
        let (text_area, (earlier, latest)) = (below(area, 1), self.entries.split_at(self.latest));
        let lines_from = |first: usize| {
            let mut lines = flow(earlier.get(first..).unwrap_or_default(), area.width, Some(FAINT));
            let latest = latest.get(first.saturating_sub(earlier.len())..).filter(|_| revealed);
            lines.extend(flow(latest.unwrap_or_default(), area.width, None));
            lines
        };
        let (mut lines, rows) = (lines_from(earlier.len().saturating_sub(RECENT)), usize::from(text_area.height));
        // Rather than let the summary of the rules scroll half out of view, put a pointer to the rules in its place.
        if self.has_summary && lines.len() > rows && earlier.len() < RECENT {
            lines = [vec![Line::styled("Press ? for the rules.", FAINT)], lines_from(1)].concat();
        }
        canvas.rule(area, heading);
        canvas.lines(text_area, lines.split_off(lines.len().saturating_sub(rows)));
    }
}

/// `tint` takes the place of the entries' own styles.
fn flow(entries: &[Entry], columns: u16, tint: Option<Style>) -> Vec<Line<'static>> {
    let mut lines = Vec::<Line<'static>>::new();
    for Entry { text, style, runs_on } in entries {
        let style = tint.unwrap_or(*style);
        let own = wrap(text, columns, PLAIN).into_iter().map(|line| Span::styled(line.to_string(), style));
        for (index, span) in own.enumerate() {
            match lines.last_mut() {
                Some(last) if *runs_on && index == 0 && last.width() + span.width() < usize::from(columns) => {
                    last.spans.extend([Span::raw(" "), span]);
                }
                _ => lines.push(span.into()),
            }
        }
    }
    lines
}

fn opens(told: &Told) -> bool {
    matches!(told.event, Event::Entered { .. } | Event::Opened { .. })
}
