//! Each fighter's name, life, attributes and counters, and the counters that are shared.

use lanista::Side;
use lanista::play::{DuelView, Meter, SideView};
use ratatui::layout::{Alignment, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::screen::canvas::{ACCENT, Canvas, FAINT, PLAIN, SIDES, below, fit, labelled, width};

/// A counter that can go higher than this is a number, and not a row of pips.
const MOST_PIPS: i32 = 6;
/// The most rows of attributes, and the most of counters. The page of rules has any that do not fit.
const MOST_ROWS: usize = 2;

pub fn stand(view: &DuelView, side: Side) -> &SideView {
    if side == Side::You { &view.you } else { &view.foe }
}

fn half(columns: u16) -> u16 {
    (columns - 6) / 2
}

/// `shows_distance` says that the picture has the distance, so that it need not be here.
pub fn height(view: &DuelView, columns: u16, shows_distance: bool) -> u16 {
    let rows = Side::BOTH.map(|side| meters(stand(view, side), half(columns)).len());
    2 + rows[0].max(rows[1]) as u16 + u16::from(shared(view, shows_distance).next().is_some())
}

fn shared(view: &DuelView, shows_distance: bool) -> impl Iterator<Item = &Meter> {
    view.shared.iter().filter(move |counter| !shows_distance || Some(*counter) != view.distance.as_ref())
}

/// In the last row of `area`.
pub fn paint_shared(canvas: &mut Canvas, area: Rect, view: &DuelView, shows_distance: bool) {
    let counters = shared(view, shows_distance).map(|meter| counter(meter, area.width / 2)).collect();
    canvas.lines(below(area, area.height - 1), packed(counters, area.width).into_iter().map(Line::centered));
}

/// `had` is the life before the last turn, of which the loss is shaded.
pub fn paint(canvas: &mut Canvas, area: Rect, side: Side, stand: &SideView, had: i32) {
    let columns = half(area.width);
    let (x, outer, inner) = match side {
        Side::You => (area.x, Alignment::Left, Alignment::Right),
        Side::Foe => (area.right() - columns, Alignment::Right, Alignment::Left),
    };
    let (area, SideView { name, life, .. }) = (Rect { x, width: columns, ..area }, stand);
    let room = columns.saturating_sub(width(name) + 2).max(columns / 2);
    let reading = labelled(&life.label, &life.text, room);
    let name = fit(name, columns.saturating_sub(width(&reading) + 2));
    canvas.line(area, Line::from(Span::styled(name, SIDES[side].bold())).alignment(outer));
    canvas.line(area, Line::from(reading).alignment(inner));

    let full = life.most.max(1);
    let cells = |points: i32| (points.clamp(0, full) as usize * usize::from(columns)).div_ceil(full as usize);
    let (kept, had) = (cells(life.value), cells(life.value.max(had)));
    let mut bar = [("█", kept, SIDES[side]), ("▒", had - kept, SIDES[side]), ("░", usize::from(columns) - had, FAINT)]
        .map(|(glyph, count, style)| Span::styled(glyph.repeat(count), style));
    if side == Side::Foe {
        bar.reverse();
    }
    canvas.line(below(area, 1), bar.to_vec());
    canvas.lines(below(area, 2), meters(stand, columns).into_iter().map(|line| line.alignment(outer)));
}

/// The attributes, and then the counters: in the last row of the attributes, if all fit there.
fn meters(stand: &SideView, columns: u16) -> Vec<Line<'static>> {
    let of_kind = |counters: bool| stand.meters.iter().filter(move |meter| meter.is_a_counter == counters);
    let attribute = |meter: &Meter| {
        let style = if meter.least == meter.most { FAINT } else { PLAIN };
        Line::from(Span::styled(labelled(&meter.label, &meter.text, columns / 2 - 1), style))
    };
    let attributes: Vec<_> = of_kind(false).map(attribute).collect();
    let counters: Vec<_> = of_kind(true).map(|meter| counter(meter, columns)).collect();
    let apart = [attributes.clone(), counters.clone()].map(|meters| packed(meters, columns));
    let together = packed([attributes, counters].concat(), columns);
    if together.len() == apart[0].len() && together.len() <= MOST_ROWS {
        return together;
    }
    apart.into_iter().flat_map(|rows| rows.into_iter().take(MOST_ROWS)).collect()
}

/// Lit unless it is at 0.
fn counter(meter: &Meter, columns: u16) -> Line<'static> {
    let style: Style = if meter.value == 0 { FAINT } else { ACCENT };
    let reading = match (meter.least, meter.most) {
        (0, 1..=MOST_PIPS) => "●".repeat(meter.value as usize) + &"○".repeat((meter.most - meter.value) as usize),
        _ => meter.text.clone(),
    };
    Span::styled(labelled(&meter.label, reading, columns), style).into()
}

/// As many to a row as fit.
fn packed(meters: Vec<Line<'static>>, columns: u16) -> Vec<Line<'static>> {
    let mut rows = Vec::<Line<'static>>::new();
    for meter in meters {
        match rows.last_mut() {
            Some(row) if row.width() + 2 + meter.width() <= usize::from(columns) => {
                row.spans.extend([Span::raw("  ")].into_iter().chain(meter.spans));
            }
            _ => rows.push(meter),
        }
    }
    rows
}
