//! The rules of a fight, on one page.

use lanista::Side;
use lanista::play::{Choice, DuelView};
use ratatui::text::{Line, Span};

use super::corners::stand;
use super::keys::{self, Keys};
use crate::screen::canvas::{ACCENT, FAINT, PLAIN, SIDES, STRONG, column, width, wrap};

pub fn lines(view: &DuelView, bindings: &Keys, columns: u16) -> Vec<Line<'static>> {
    let paragraph = |text: &str, style| if text.is_empty() { Vec::new() } else { wrap(text, columns, style) };
    // Rules with a reference say there what their moves do, and their few attributes are always in view.
    let details = match view.reference.is_empty() {
        true => vec![described(&view.moves, columns), described(&view.rewards, columns), fighters(view, columns)],
        false => vec![view.reference.iter().flat_map(|line| wrap(line, columns, PLAIN)).collect()],
    };
    let opening = [paragraph(&view.labels.summary, PLAIN), paragraph(&view.intro, ACCENT)];
    let parts = opening.into_iter().chain(details).chain([key_table(bindings, columns)]);
    parts.filter(|part| !part.is_empty()).flat_map(|part| [vec![Line::default()], part].concat()).collect()
}

/// `heading` in a column of its own, and `text` beside it.
fn hanging(heading: Span<'static>, text: &str, columns: u16) -> Vec<Line<'static>> {
    let (indent, mut lines) = (heading.width(), wrap(text, columns - heading.width() as u16, PLAIN));
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, if index == 0 { heading.clone() } else { Span::raw(" ".repeat(indent)) });
    }
    lines
}

fn described(choices: &[Choice], columns: u16) -> Vec<Line<'static>> {
    let labels = choices.iter().map(|choice| width(&choice.label)).fold(0, u16::max).min(24) + 2;
    let entry = |choice: &Choice| {
        let now = if choice.effect.is_empty() { String::new() } else { format!("Now: {}.", choice.effect) };
        let text = format!("{}\n{now}", choice.help);
        hanging(Span::styled(column(&choice.label, labels), STRONG), text.trim(), columns)
    };
    choices.iter().flat_map(entry).collect()
}

/// Every attribute and counter, since the corners may not have room for all.
fn fighters(view: &DuelView, columns: u16) -> Vec<Line<'static>> {
    let names = width(&view.you.name).max(width(&view.foe.name)).min(24) + 2;
    let entry = |side| {
        let stand = stand(view, side);
        let meters = [&stand.life].into_iter().chain(&stand.meters).chain(&view.shared);
        let readings: Vec<_> =
            meters.map(|meter| format!("{} {}", meter.label, meter.text).trim_end().to_owned()).collect();
        let lines: Vec<_> = [readings.join(", ")].into_iter().chain(stand.gear_help()).collect();
        hanging(Span::styled(column(&stand.name, names), SIDES[side]), &lines.join("\n"), columns)
    };
    Side::BOTH.into_iter().flat_map(entry).collect()
}

fn key_table(bindings: &Keys, columns: u16) -> Vec<Line<'static>> {
    let entry = |binding: &keys::Binding| {
        let names: Vec<_> = binding.keys.iter().map(|&key| keys::name(key)).collect();
        [Span::styled(column(&names.join(" "), 9), ACCENT), Span::raw(column(&binding.label, columns / 3 - 9))]
    };
    let rows = bindings.0.chunks(3).map(|row| row.iter().flat_map(entry).collect());
    rows.chain([Line::styled("Any key skips an animation.", FAINT)]).collect()
}
