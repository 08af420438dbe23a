//! A bout's chances as bars. Before each bar stand the two things that moved it: the decision, and then the luck.

use lanista::coach::{BoutReview, TurnReview};
use lanista::odds::Chance;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;

use crate::grades;
use crate::screen::canvas::{ACCENT, BAD, Canvas, FAINT, GOOD, PLAIN, SIDES, split};

const HEADINGS: [&str; 5] = ["chance", "turn", "you", "decision", "luck"];
const AXIS: u16 = 9;
/// A change below half a point gets no arrow.
const SLIGHT: f64 = 0.005;

pub fn paint(canvas: &mut Canvas, area: Rect, bout: &BoutReview, selected: usize) {
    let (legend, rest) = split(area, 1);
    let (plot, figures) = split(rest, rest.height - HEADINGS.len() as u16);
    paint_legend(canvas, legend, bout);
    paint_axis(canvas, plot);
    canvas.lines(Rect { width: AXIS, ..figures }, HEADINGS.map(|heading| Line::styled(heading, FAINT)));

    // The first column is how things stood before the first turn shown.
    let room = area.width - AXIS;
    let each = (usize::from(room) / (bout.turns.len() + 1)).clamp(5, 10) as u16;
    let shown = usize::from(room / each) - 1;
    let first = selected.saturating_sub(shown / 2).min(bout.turns.len().saturating_sub(shown));
    let column = |index: u16, area: Rect| Rect { x: area.x + AXIS + index * each, width: each, ..area };
    let [start, _] = grades::chances(bout, first);
    paint_bar(canvas, column(0, plot), start, FAINT);
    let origin = if first == 0 { "start" } else { "..." };
    canvas.lines(column(0, figures), [short(start).as_str(), origin].map(|text| cell(text.to_owned(), FAINT)));

    for ((index, turn), place) in bout.turns.iter().enumerate().skip(first).take(shown).zip(1..) {
        let (bar, chosen) = (column(place, plot), turn.before + turn.decision);
        if grades::has_changes(turn) {
            paint_change(canvas, bar, turn.before, chosen, ('▼', BAD));
            let luck = if turn.luck > 0.0 { ('↑', GOOD) } else { ('↓', ACCENT) };
            paint_change(canvas, Rect { x: bar.x + 1, ..bar }, chosen, turn.after, luck);
        }
        let [_, after] = grades::chances(bout, index);
        paint_bar(canvas, bar, after, if index == selected { ACCENT } else { SIDES.you });
        canvas.lines(column(place, figures), figures_of(turn, after, each, index == selected));
    }
}

fn paint_legend(canvas: &mut Canvas, area: Rect, bout: &BoutReview) {
    let ([before, _], [_, after]) = (grades::chances(bout, 0), grades::chances(bout, bout.turns.len() - 1));
    let [before, after] =
        [before, after].map(|chance| if chance.margin.is_some() { short(chance) } else { chance.to_string() });
    let ([measure, _], [decision, luck]) = (grades::measure(bout), grades::totals(bout));
    let legend = match bout.turns.iter().all(grades::has_changes) {
        true => vec![
            Span::styled("█ ", SIDES.you),
            Span::raw(format!("{measure} from {before} to {after}   ")),
            Span::styled("▼ ", BAD),
            Span::raw(format!("decisions {decision}   ")),
            Span::styled("↑", GOOD),
            Span::styled("↓ ", ACCENT),
            Span::raw(format!("luck {luck}")),
        ],
        false => vec![
            Span::styled("█ ", SIDES.you),
            Span::raw(format!("{measure}, as far as is proved   ")),
            Span::styled("░ ", FAINT),
            Span::raw("the most that it can be"),
        ],
    };
    canvas.line(area, Line::from(legend).centered());
}

fn paint_axis(canvas: &mut Canvas, plot: Rect) {
    let label = |row| match row {
        0 => "100% ┐",
        _ if row == plot.height - 1 => "0% ┘",
        _ => "│",
    };
    canvas.lines(plot, (0..plot.height).map(|row| Line::styled(format!("{:>8}", label(row)), FAINT)));
}

fn paint_bar(canvas: &mut Canvas, column: Rect, chance: Chance, style: Style) {
    const EIGHTHS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let unproved_rows = if chance.is_one_figure() { 0 } else { (chance.high * f64::from(column.height)).ceil() as u16 };
    for row in 0..unproved_rows {
        (column.x + 2..column.right()).for_each(|x| canvas.cell(x, column.bottom() - 1 - row, '░', FAINT));
    }
    let eighths = ((chance.low * f64::from(8 * column.height)).round() as u16).clamp(1, 8 * column.height);
    for row in 0..eighths.div_ceil(8) {
        let glyph = EIGHTHS[usize::from((eighths - 8 * row).min(8)) - 1];
        (column.x + 2..column.right()).for_each(|x| canvas.cell(x, column.bottom() - 1 - row, glyph, style));
    }
}

fn paint_change(canvas: &mut Canvas, column: Rect, from: f64, to: f64, (glyph, style): (char, Style)) {
    if (from - to).abs() >= SLIGHT {
        let row = |chance: f64| ((chance * f64::from(column.height)) as u16).min(column.height - 1);
        (row(from.min(to))..=row(from.max(to)))
            .for_each(|row| canvas.cell(column.x, column.bottom() - 1 - row, glyph, style));
    }
}

fn cell(text: String, style: Style) -> Line<'static> {
    Line::from(Span::styled(text, style)).right_aligned()
}

/// A range or a margin has no room under its bar.
fn short(chance: Chance) -> String {
    match chance.margin {
        Some(_) => format!("~{:.0}%", 100.0 * chance.low),
        None if chance.is_proved_to(0) => chance.percent(0),
        None => grades::UNPROVED.to_owned(),
    }
}

fn figures_of(turn: &TurnReview, after: Chance, columns: u16, is_selected: bool) -> [Line<'static>; 5] {
    let sign = turn.mark.map_or("", |mark| mark.sign());
    let played = turn.played.unicode_truncate(usize::from(columns) - 1 - sign.len()).0;
    let [decision, luck] = grades::changes(turn);
    let change = |change: f64, in_full: String| match columns {
        _ if columns >= 7 || !turn.is_proved() => in_full,
        _ if change.abs() < SLIGHT => "0".to_owned(),
        _ => format!("{:+.0}", 100.0 * change),
    };
    let marked = if turn.mark.is_some() { BAD } else { PLAIN };
    [
        cell(short(after), PLAIN),
        if is_selected {
            cell(format!("[{}]", turn.turn), ACCENT.reversed())
        } else {
            cell(turn.turn.to_string(), FAINT)
        },
        cell(format!("{played}{sign}"), marked),
        cell(change(turn.decision, decision), marked),
        cell(change(turn.luck, luck), PLAIN),
    ]
}
