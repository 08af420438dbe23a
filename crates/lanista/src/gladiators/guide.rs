//! What a screen tells the player of each manoeuvre, in the rules' own words.

use unicode_width::UnicodeWidthStr;

use super::rules::{Phrase, Wording};
use super::{Fighter, Manoeuvre, Rules};
use crate::duel::Forecast;
use crate::text::{pad, percent, printable};
use crate::{PerSide, Side};

/// The width of the table of damage, and of its headings.
const COLUMNS: usize = 76;
const HEADINGS: usize = 26;

pub(super) struct Guide<'a> {
    pub(super) rules: &'a Rules,
    pub(super) wording: &'a Wording,
}

impl Guide<'_> {
    fn label(&self, phrase: Phrase) -> String {
        printable(self.wording.get(phrase))
    }

    fn name(&self, manoeuvre: Manoeuvre) -> String {
        self.label(Phrase::of(manoeuvre))
    }

    pub(super) fn forecast(&self, fighter: &Fighter, range: u32, manoeuvre: Manoeuvre) -> Forecast {
        let figure = |phrase, figure: u32| format!("{} {figure}", self.label(phrase));
        if let Some(guard) = manoeuvre.guard() {
            let brief = figure(Phrase::Damage, self.rules.damage(fighter, manoeuvre, range));
            return Forecast { effect: format!("{brief}, unless {} stops it", self.name(guard)), brief };
        }
        if let Some(blow) = Manoeuvre::ALL.into_iter().find(|blow| blow.guard() == Some(manoeuvre)) {
            let dodge = format!("{} {}", self.label(Phrase::Dodge), percent(self.rules.dodge_chance(fighter), 0));
            let riposte = match self.rules.riposte(fighter, range) {
                0 => String::new(),
                damage => format!(", {}", figure(Phrase::Riposte, damage)),
            };
            return Forecast {
                effect: format!("Against {}: {dodge}{riposte}", self.name(blow)),
                brief: dodge + &riposte,
            };
        }
        let after = if manoeuvre == Manoeuvre::Retreat { range + 1 } else { range - 1 };
        if (1..=self.rules.greatest_range()).contains(&after) {
            Forecast {
                effect: format!("{} to {after}", figure(Phrase::Range, range)),
                brief: figure(Phrase::Range, after),
            }
        } else {
            Forecast { effect: format!("{} stays at {range}", self.label(Phrase::Range)), brief: String::new() }
        }
    }

    /// Every blow at every range, in as many blocks as the width needs, and then the dodges.
    pub(super) fn reference(&self, fighters: &PerSide<Fighter>, names: &PerSide<String>) -> Vec<String> {
        let (rules, ranges) = (self.rules, 1..=self.rules.greatest_range());
        let corner = format!("{} / {}", self.label(Phrase::Damage), self.label(Phrase::Range));
        let mut rows: Vec<(String, Vec<u32>)> = vec![(corner, ranges.clone().collect())];
        for side in Side::BOTH {
            let (name, fighter) = (clipped(&names[side], 12), &fighters[side]);
            for blow in [Manoeuvre::Bash, Manoeuvre::Stab] {
                let damage = ranges.clone().map(|range| rules.damage(fighter, blow, range));
                rows.push((format!("{name} {}", self.name(blow)), damage.collect()));
            }
            let ripostes = ranges.clone().map(|range| rules.riposte(fighter, range));
            rows.push((format!("{name} {}", self.label(Phrase::Riposte)), ripostes.collect()));
        }
        rows.retain(|(_, figures)| figures.iter().any(|&figure| figure > 0));

        let cell = 3 + rows.iter().flat_map(|(_, figures)| figures).max().map_or(1, |most| most.to_string().len());
        let (per_block, mut lines) = ((COLUMNS - HEADINGS) / cell, Vec::new());
        for first in (0..ranges.count()).step_by(per_block) {
            for (heading, figures) in &rows {
                let cells = figures.iter().skip(first).take(per_block).map(|figure| format!("{figure:>cell$}"));
                lines.push(clipped(heading, HEADINGS) + &cells.collect::<String>());
            }
            lines.push(String::new());
        }
        let guard = |blow: Manoeuvre| Some(format!("{} → {}", self.name(blow), self.name(blow.guard()?)));
        let guards: Vec<_> = Manoeuvre::ALL.into_iter().filter_map(guard).collect();
        let chances =
            Side::BOTH.map(|side| format!("{} {}", names[side], percent(rules.dodge_chance(&fighters[side]), 0)));
        lines.push(format!("{}: {} ({})", self.label(Phrase::Dodge), guards.join(", "), chances.join(", ")));
        lines
    }
}

/// `text` in exactly so many columns, with an ellipsis if it was cut.
fn clipped(text: &str, columns: usize) -> String {
    let mut kept = text.to_owned();
    if text.width() > columns {
        while kept.width() >= columns {
            kept.pop();
        }
        kept.push('…');
    }
    pad(&kept, columns)
}
