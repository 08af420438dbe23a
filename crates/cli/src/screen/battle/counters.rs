//! The goal as rows of counters. A goal with too many rows shows those nearest its top.

use lanista::Side;
use lanista::play::{Event, NumbersView, Told};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::screen::canvas::{ACCENT, Canvas, FAINT, GOOD, PLAIN, SIDES, fit, split};
use crate::screen::pixels::headline;

const LEFT: char = '●';
const IN_HAND: char = '◆';
const SAFE: char = '■';
const GONE: char = '·';
const TAKEN: lanista::PerSide<char> = lanista::PerSide { you: '○', foe: '×' };
const GROUP: u64 = 5;

/// One play: `side` took `count` and left `goal`.
#[derive(Clone, Copy)]
pub struct Play {
    pub side: Side,
    pub count: u64,
    pub goal: i64,
}

impl Play {
    /// The last play of each side, in order.
    pub fn latest(events: &[Told]) -> Vec<Self> {
        let play = |told: &Told| match told.event {
            Event::Took { side, count, goal, .. } => Some(Self { side, count, goal }),
            _ => None,
        };
        let mut plays: Vec<_> = events.iter().rev().filter_map(play).take(2).collect();
        plays.reverse();
        plays
    }

    pub fn goal_before(self) -> u64 {
        self.count.saturating_add_signed(self.goal)
    }
}

pub struct Counters<'a> {
    pub view: &'a NumbersView,
    pub goal: u64,
    pub plays: &'a [Play],
    /// How many are about to be taken.
    pub in_hand: u64,
    pub shows_safe: bool,
}

impl Counters<'_> {
    /// The goal in figures, its counters, and what their shapes mean.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect) {
        let (figure, rest) = split(area, 3);
        headline(canvas, figure, &self.goal.to_string(), ACCENT);
        let (heap, legend) = split(rest, rest.height - 1);
        let lines = self.rows(heap);
        let widest = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let spaced = 2 * lines.len() <= usize::from(heap.height);
        let lines: Vec<_> =
            lines.into_iter().flat_map(|line| spaced.then(Line::default).into_iter().chain([line])).collect();
        let (margin, above) = (heap.width.saturating_sub(widest) / 2, (heap.height + 1 - lines.len() as u16) / 2);
        canvas.lines(Rect { x: heap.x + margin, width: heap.width - margin, ..split(heap, above).1 }, lines);
        canvas.line(legend, self.legend().centered());
    }

    fn rows(&self, area: Rect) -> Vec<Line<'static>> {
        let (opening, digits) = (self.view.opening, self.view.opening.to_string().len());
        // In rows as long as the period, the safe numbers stand in a column.
        let period = Some(self.view.safe.period)
            .filter(|&period| self.shows_safe && 2 * period + digits as u64 + 2 <= area.width.into());
        let most_rows = u64::from(area.height);
        let per_row =
            period.map_or(20, |period| period * (opening.div_ceil(most_rows * period)).clamp(1, (20 / period).max(1)));
        let group = period.unwrap_or(GROUP);
        let (all, top) = (opening.div_ceil(per_row), self.goal.div_ceil(per_row));
        let end = all.min((top + 1).max(most_rows));
        let first = if end > most_rows { end + 1 - most_rows } else { 0 };
        let hidden = (first > 0).then(|| Line::styled(format!("{} counters, and then:", first * per_row), FAINT));
        let row = |row: u64| {
            let numbers = row * per_row + 1..=opening.min((row + 1) * per_row);
            let label = Span::styled(format!("{:>digits$}  ", numbers.start()), FAINT);
            let counters = numbers.map(|number| {
                let (glyph, style) = self.counter(number);
                Span::styled(format!("{glyph}{}", if number % group == 0 { "  " } else { " " }), style)
            });
            [label].into_iter().chain(counters).collect()
        };
        hidden.into_iter().chain((first..end).map(row)).collect()
    }

    fn counter(&self, number: u64) -> (char, Style) {
        if number > self.goal {
            let taker = self.plays.iter().rev().find(|play| number <= play.goal_before());
            return taker.map_or((GONE, FAINT), |play| (TAKEN[play.side], SIDES[play.side]));
        }
        if number > self.goal.saturating_sub(self.in_hand) {
            return (IN_HAND, ACCENT);
        }
        if self.shows_safe && self.view.safe.contains(number) { (SAFE, GOOD) } else { (LEFT, PLAIN) }
    }

    fn legend(&self) -> Line<'static> {
        let mut parts = vec![(format!("{LEFT} {} left", self.goal), PLAIN)];
        parts.extend(self.shows_safe.then(|| (format!("{SAFE} safe to leave"), GOOD)));
        let taker =
            |play: &Play| (format!("{} {}", TAKEN[play.side], fit(&self.view.names[play.side], 14)), SIDES[play.side]);
        parts.extend(self.plays.iter().map(taker));
        parts.into_iter().map(|(text, style)| Span::styled(format!(" {text}  "), style)).collect()
    }
}
