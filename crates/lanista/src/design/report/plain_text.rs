//! Charts drawn in plain text, for a terminal.

use unicode_width::UnicodeWidthStr;

use super::chart::{Chart, Shape};
use crate::columns::table;
use crate::design::Datum;
use crate::text::{pad, plain_number};

const WIDTH: usize = 80;
const WIDEST_BAR: usize = 40;
const ACROSS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const UPRIGHT: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The size of a curve, in columns and in lines. Where a chart has several, each is lower.
const CURVE_WIDTH: usize = 60;
const CURVE_HEIGHTS: [usize; 2] = [6, 2];

/// The charts, with blank lines between them. Curves along one axis are followed by one table of them all.
pub(in crate::design) fn draw_all(charts: &[Chart]) -> String {
    let is_a_curve = |chart: &Chart| matches!(chart.shape, Shape::Curves { .. });
    let mut drawn = Vec::new();
    for alike in charts.chunk_by(|one, next| is_a_curve(one) && is_a_curve(next)) {
        drawn.extend(alike.iter().map(draw));
        if is_a_curve(&alike[0]) {
            let mut rows = alike[0].table();
            for other in alike[1..].iter().map(Chart::table) {
                rows.iter_mut().zip(other).for_each(|(row, more)| row.extend(more.into_iter().skip(1)));
            }
            drawn.push(in_parts(&rows));
        }
    }
    drawn.join("\n")
}

fn draw(chart: &Chart) -> String {
    let body = match &chart.shape {
        Shape::Bars if chart.columns.len() == 1 => with_bars(chart, &table(&chart.table()[1..], 1), 0),
        Shape::Bars => with_bars(chart, &table(&chart.table(), 1), chart.columns.len() - 1),
        Shape::Histogram { .. } => with_bars(chart, &table(&chart.table(), 0), 0),
        Shape::Curves { places, .. } => curves(chart, places),
        Shape::HeatMap { .. } => in_parts(&chart.table()),
    };
    let summary = if chart.summary.is_empty() { String::new() } else { format!(" {}", chart.summary) };
    format!("{}:{summary}\n\n{body}", chart.title)
}

/// The lines of `figures`, each with a bar for the size of the cell in one `column`.
fn with_bars(chart: &Chart, figures: &str, column: usize) -> String {
    let (least, most) = chart.range(column..column + 1);
    let longest = if chart.shape == Shape::Bars && chart.is_of_chances() { 1.0 } else { most.max(-least) };
    let used = figures.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    let room = WIDTH.saturating_sub(used + 2).clamp(10, WIDEST_BAR);
    let bar = |cells: &Vec<Datum>| {
        let eighths = (cells[column].value().unwrap_or(0.0).abs() / longest * 8.0 * room as f64).round() as usize;
        "█".repeat(eighths / 8) + ACROSS[eighths % 8]
    };
    let headings = figures.lines().count() - chart.cells.len();
    let bars = std::iter::repeat_n(String::new(), headings).chain(chart.cells.iter().map(bar));
    figures
        .lines()
        .zip(bars)
        .map(|(line, bar)| format!("{}  {bar}", pad(line, used)).trim_end().to_owned() + "\n")
        .collect()
}

/// Each curve as the top of a filled area, on one scale that starts from 0.
fn curves(chart: &Chart, places: &[f64]) -> String {
    let (tallest, is_alone) = (chart.range(0..chart.columns.len()).1.max(1e-9), chart.columns.len() == 1);
    let top = if chart.is_of_chances() { plain_number(100.0 * tallest, 1) + "%" } else { plain_number(tallest, 1) };
    let margin =
        chart.columns.iter().filter(|_| !is_alone).map(|label| label.name.width()).fold(top.len().max(6), usize::max);
    let mut order: Vec<_> = (0..places.len()).collect();
    order.sort_by(|&one, &other| places[one].total_cmp(&places[other]));
    let (first, last, height) = (order[0], order[order.len() - 1], CURVE_HEIGHTS[usize::from(!is_alone)]);
    let mut lines = String::new();
    for (column, label) in chart.columns.iter().enumerate() {
        let points: Vec<_> = order.iter().map(|&row| (places[row], chart.cells[row][column].value())).collect();
        let at = |step: usize| places[first] + (places[last] - places[first]) * step as f64 / (CURVE_WIDTH - 1) as f64;
        let eighths =
            |step| (between(&points, at(step)).unwrap_or(0.0) / tallest * 8.0 * height as f64).round() as usize;
        for line in (0..height).rev() {
            let blocks: String =
                (0..CURVE_WIDTH).map(|step| UPRIGHT[eighths(step).saturating_sub(8 * line).min(8)]).collect();
            let name = match (is_alone, line) {
                (true, 0) => "0",
                (false, 0) => &label.name,
                (true, _) if line + 1 == height => &top,
                _ => "",
            };
            lines += format!("  {}{name} │{blocks}", " ".repeat(margin - name.width())).trim_end();
            lines += "\n";
        }
    }
    let [from, to] = [first, last].map(|row| &chart.rows[row].name);
    let scale = if is_alone { String::new() } else { format!(", each up to {top}") };
    let (axis, room) = (format!("{}{scale}", chart.axis), CURVE_WIDTH.saturating_sub(from.len() + to.len()));
    format!("{lines}  {:margin$}  {from}{axis:^room$}{to}\n", "")
}

/// The height at `place` of the line through some `points`, which are in order.
fn between(points: &[(f64, Option<f64>)], place: f64) -> Option<f64> {
    let next = points.partition_point(|(known, _)| *known < place).min(points.len() - 1);
    let ((from, low), (to, high)) = (points[next.saturating_sub(1)], points[next]);
    if to > from { Some(low? + (high? - low?) * (place - from) / (to - from)) } else { high }
}

/// A table that is too wide is cut into several, each with the first column.
fn in_parts(rows: &[Vec<String>]) -> String {
    let width = |column: usize| 2 + rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let (mut parts, mut used) = (Vec::<std::ops::Range<usize>>::new(), 0);
    for column in 1..rows[0].len() {
        used += width(column);
        match parts.last_mut().filter(|_| used <= WIDTH) {
            Some(part) => part.end += 1,
            None => {
                parts.push(column..column + 1);
                used = width(0) + width(column);
            }
        }
    }
    let part = |columns: std::ops::Range<usize>| {
        table(&rows.iter().map(|row| [&row[..1], &row[columns.clone()]].concat()).collect::<Vec<_>>(), 1)
    };
    parts.into_iter().map(part).collect::<Vec<_>>().join("\n")
}
