//! The rules of a fight, on one page.

use lanista::gladiators::Manoeuvre;
use lanista::play::{Damage, GladiatorsView};
use lanista::{Side, text::percent};
use ratatui::text::{Line, Span};

use super::keys::{self, Keys};
use super::scene::corner;
use crate::screen::canvas::{ACCENT, FAINT, PLAIN, SIDES, STRONG, column, fit, wrap};

const HEADINGS: u16 = 26;

/// Its label, and where to find its damage.
type Blow<'a> = (&'a str, fn(&Damage) -> u32);

pub fn lines(view: &GladiatorsView, bindings: &Keys, columns: u16) -> Vec<Line<'static>> {
    let (labels, blank) = (&view.labels, || vec![Line::default()]);
    let guards = Manoeuvre::ALL
        .into_iter()
        .filter_map(|blow| Some(format!("{} → {}", labels.manoeuvres[blow], labels.manoeuvres[blow.guard()?])));
    let chances =
        Side::BOTH.map(|side| corner(view, side)).map(|his| format!("{} {}", his.name, percent(his.dodge_chance, 0)));
    let dodges = format!("{}: {} ({})", labels.dodge, guards.collect::<Vec<_>>().join(", "), chances.join(", "));
    [
        blank(),
        wrap(&labels.summary, columns, PLAIN),
        blank(),
        damage_table(view, columns),
        wrap(&dodges, columns, PLAIN),
        blank(),
        key_table(bindings, columns),
    ]
    .concat()
}

/// Every blow at every range, in as many blocks as the width needs.
fn damage_table(view: &GladiatorsView, columns: u16) -> Vec<Line<'static>> {
    let labels = &view.labels;
    let blows: [Blow<'_>; 3] = [
        (&labels.manoeuvres.bash, |damage| damage.bash),
        (&labels.manoeuvres.stab, |damage| damage.stab),
        (&labels.riposte, |damage| damage.riposte),
    ];
    let mut rows = vec![(
        format!("{} / {}", fit(&labels.damage, 11), labels.range),
        STRONG,
        (1..=view.greatest_range).collect::<Vec<_>>(),
    )];
    for side in Side::BOTH {
        let his = corner(view, side);
        let row = |(label, damage): Blow<'_>| {
            (column(&his.name, 13) + label, SIDES[side], his.damage_by_range.iter().map(damage).collect::<Vec<_>>())
        };
        rows.extend(blows.map(row).into_iter().filter(|(_, _, figures)| figures.iter().any(|&figure| figure > 0)));
    }
    let cell = 3 + rows.iter().flat_map(|(_, _, figures)| figures).max().map_or(1, |most| most.to_string().len());
    let per_block = (usize::from(columns - HEADINGS) / cell).max(1);
    let block = |first: usize| {
        let lines = rows.iter().map(move |(heading, style, figures)| {
            let cells = figures.iter().skip(first).take(per_block).map(|figure| format!("{figure:>cell$}"));
            Line::styled(column(heading, HEADINGS) + &cells.collect::<String>(), *style)
        });
        lines.chain([Line::default()])
    };
    (0..view.greatest_range as usize).step_by(per_block).flat_map(block).collect()
}

fn key_table(bindings: &Keys, columns: u16) -> Vec<Line<'static>> {
    let entry = |binding: &keys::Binding| {
        let names: Vec<_> = binding.keys.iter().map(|&key| keys::name(key)).collect();
        [Span::styled(column(&names.join(" "), 9), ACCENT), Span::raw(column(&binding.label, columns / 3 - 9))]
    };
    let rows = bindings.0.chunks(3).map(|row| row.iter().flat_map(entry).collect());
    rows.chain([Line::styled("Any key skips an animation.", FAINT)]).collect()
}
