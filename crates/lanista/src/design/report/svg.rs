//! Histograms and curves, as SVG.
//!
//! A place across is a percentage, and a place down is in pixels. So a chart is as wide as the page lets it be, while
//! its letters keep their size. Colours come from classes, since a page may forbid inline styles.

use super::chart::{Chart, round_step};
use super::escaped;
use crate::design::Datum;
use crate::text::plain_number;

const HEIGHT: f64 = 150.0;
/// A histogram leaves out the ends that would be less than this share of its tallest bar.
const UNSEEN: f64 = 0.004;
/// A curve with more points than this has no dots.
const MOST_DOTS: usize = 45;
/// The kinds of line that the style sheet has.
pub(super) const SERIES: usize = 8;

/// The values that an axis runs between.
#[derive(Clone, Copy)]
struct Scale {
    least: f64,
    most: f64,
}

impl Scale {
    fn new(least: f64, most: f64) -> Self {
        if most > least { Self { least, most } } else { Self { least: least - 0.5, most: most + 0.5 } }
    }

    /// One that covers both values, and ends on round numbers.
    fn around((least, most): (f64, f64)) -> Self {
        let most = if most - least > 1e-6 { most } else { least + 1.0 };
        let step = round_step((most - least) / 5.0);
        Self::new((least / step + 1e-6).floor() * step, (most / step - 1e-6).ceil() * step)
    }

    fn share(self, value: f64) -> f64 {
        (value - self.least) / (self.most - self.least)
    }

    fn across(self, value: f64) -> f64 {
        100.0 * self.share(value)
    }

    fn down(self, value: f64) -> f64 {
        HEIGHT * (1.0 - self.share(value).clamp(0.0, 1.0))
    }

    /// Round numbers along it, no closer than the `finest` step.
    fn ticks(self, finest: f64) -> impl Iterator<Item = f64> {
        let step = round_step((self.most - self.least) / 5.0).max(finest);
        let ends = [(self.least / step - 1e-6).ceil(), (self.most / step + 1e-6).floor()].map(|end| end as i64);
        (ends[0]..=ends[1]).map(move |count| count as f64 * step)
    }
}

/// The axes, with `marks` drawn on them. Between whole `places` there is no tick.
fn frame(chart: &Chart, (across, down): (Scale, Scale), mut places: impl Iterator<Item = f64>, marks: &str) -> String {
    let mut axes = String::new();
    for value in down.ticks(0.0) {
        let text = if chart.is_of_chances() { plain_number(100.0 * value, 4) + "%" } else { plain_number(value, 6) };
        let y = down.down(value);
        axes += &format!(
            r#"<line class="grid" x1="0" x2="100%" y1="{y:.1}" y2="{y:.1}"/><text class="down" x="-6" y="{y:.1}">{text}</text>"#
        );
    }
    for value in across.ticks(if places.all(|place| place.fract() == 0.0) { 1.0 } else { 0.0 }) {
        axes += &format!(
            r#"<text x="{:.2}%" y="{}">{}</text>"#,
            across.across(value),
            HEIGHT + 17.0,
            plain_number(value, 6)
        );
    }
    format!(
        r#"<div class="plot"><svg width="100%" height="{}" aria-hidden="true">{axes}{marks}</svg><p aria-hidden="true">{}</p></div>"#,
        HEIGHT + 22.0,
        escaped(&chart.axis)
    )
}

/// What shows when a cell's mark is pointed at.
fn tip(chart: &Chart, row: usize, column: usize) -> String {
    let series = if chart.columns.len() > 1 { format!(", {}", chart.columns[column].name) } else { String::new() };
    let (place, figure) = (&chart.rows[row].name, chart.cells[row][column].text(chart.decimals));
    format!("<title>{}</title>", escaped(&format!("{} {place}{series}: {figure}", chart.axis)))
}

pub(super) fn histogram(chart: &Chart, spans: &[(f64, f64)]) -> String {
    let (range, chance) = (chart.range(0..1), |row: usize| chart.cells[row][0].value().unwrap_or(0.0));
    let seen = || (0..spans.len()).filter(|&row| chance(row) >= UNSEEN * range.1);
    let (Some(first), Some(last)) = (seen().next(), seen().next_back()) else { return String::new() };
    let (across, down) = (Scale::new(spans[first].0 - 0.5, spans[last].1 + 0.5), Scale::around(range));
    let bar = |row: usize| {
        let (left, top) = (across.across(spans[row].0 - 0.5), down.down(chance(row)));
        // A lone value among wide ranges, such as the fallen, must still show.
        let width = (across.across(spans[row].1 + 0.5) - left).max(1.5);
        let left = if row == first { left.min(across.across(spans[row].1 + 0.5) - width) } else { left };
        format!(
            r#"<rect class="bin" x="{left:.2}%" width="{width:.2}%" y="{top:.1}" height="{:.1}">{}</rect>"#,
            HEIGHT - top,
            tip(chart, row, 0)
        )
    };
    frame(chart, (across, down), spans.iter().map(|span| span.0), &(first..=last).map(bar).collect::<String>())
}

pub(super) fn curves(chart: &Chart, places: &[f64], level: Option<f64>) -> String {
    let mut order: Vec<_> = (0..places.len()).collect();
    order.sort_by(|&one, &other| places[one].total_cmp(&places[other]));
    let (Some(&first), Some(&last)) = (order.first(), order.last()) else { return String::new() };
    let (least, most) = chart.range(0..chart.columns.len());
    // Chances that are all next to nothing would otherwise be blown up into a steep curve.
    let most = if chart.is_of_chances() { most.max(least + 0.01).min(1.0) } else { most };
    let (across, down) =
        (Scale::new(places[first], places[last]), Scale::around((least, most.max(level.unwrap_or(0.0)))));
    let (mut lines, mut dots) = (String::new(), String::new());
    for column in 0..chart.columns.len() {
        let (cell, series) = (|row: usize| -> Datum { chart.cells[row][column] }, column % SERIES);
        let point = |row: usize, margins: f64| {
            let value = cell(row).value().unwrap_or(0.0) + margins * cell(row).margin().unwrap_or(0.0);
            format!("{:.2},{:.1} ", across.across(places[row]), down.down(value))
        };
        for run in order.split(|&row| cell(row).value().is_none()).filter(|run| !run.is_empty()) {
            if run.iter().any(|&row| cell(row).margin().is_some()) {
                let outline: String = run
                    .iter()
                    .map(|&row| point(row, 1.0))
                    .chain(run.iter().rev().map(|&row| point(row, -1.0)))
                    .collect();
                lines += &format!(r#"<polygon class="s{series}" points="{outline}"/>"#);
            }
            lines += &format!(
                r#"<polyline class="s{series}" points="{}"/>"#,
                run.iter().map(|&row| point(row, 0.0)).collect::<String>()
            );
            for &row in run.iter().filter(|_| places.len() <= MOST_DOTS || run.len() == 1) {
                let (x, y) = (across.across(places[row]), down.down(cell(row).value().unwrap_or(0.0)));
                dots += &format!(
                    r#"<circle class="s{series}" cx="{x:.2}%" cy="{y:.1}" r="3">{}</circle>"#,
                    tip(chart, row, column)
                );
            }
        }
    }
    let level = level
        .map(|level| format!(r#"<line class="level" x1="0" x2="100%" y1="{0:.1}" y2="{0:.1}"/>"#, down.down(level)));
    let marks = format!(
        r#"{}<svg viewBox="0 0 100 {HEIGHT}" height="{HEIGHT}" preserveAspectRatio="none">{lines}</svg>{dots}"#,
        level.unwrap_or_default()
    );
    frame(chart, (across, down), places.iter().copied(), &marks)
}

/// A bar from 0 to `value`, on a scale that covers `range`.
pub(super) fn bar(value: f64, (least, most): (f64, f64), series: usize) -> String {
    let scale = Scale::new(least, most.max(least + 1e-9));
    let [from, to] = [value.min(0.0), value.max(0.0)].map(|end| scale.across(end));
    format!(
        r#"<svg width="100%" height="14" aria-hidden="true"><rect class="s{series}" x="{from:.2}%" width="{:.2}%" height="14" rx="2"/></svg>"#,
        to - from
    )
}
