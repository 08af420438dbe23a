//! What a screen tells the player of each manoeuvre, in the rules' own words.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::knobs::{Phrase, Phrases};
use super::{Gladiator, Knobs, Manoeuvre};
use crate::duel::{Advice, Commentary, Forecast, Situation};
use crate::text::{pad, percent, printable, same_word};
use crate::{PerSide, Side};

/// The width of the table of damage, and of its headings.
const COLUMNS: usize = 76;
const HEADINGS: usize = 26;

pub(super) struct Guide(pub(super) Arc<Knobs>);

impl Guide {
    fn against(&self, foe: &str) -> Page<'_> {
        Page { knobs: &self.0, wording: self.0.wording_against(foe) }
    }
}

impl Commentary for Guide {
    fn forecast(&self, at: &Situation<'_>, side: Side, chosen: usize, foe: &str) -> Option<Forecast> {
        Some(self.against(foe).forecast(
            &Gladiator::without_wounds(at, side),
            at.gauges()[0] as u32,
            Manoeuvre::ALL[chosen],
        ))
    }

    fn reference(&self, at: &Situation<'_>, names: &PerSide<String>) -> Vec<String> {
        self.against(&names.foe).reference(&PerSide::from_fn(|side| Gladiator::without_wounds(at, side)), names)
    }

    fn advise(&self, at: &Situation<'_>, best: usize, foe_mix: &[f64], labels: &[String]) -> Option<Advice> {
        let fighters = PerSide::from_fn(|side| Gladiator::with_wounds(at, side));
        Some(super::advice::advise(&self.0, fighters, at.gauges()[0] as u32, Manoeuvre::ALL[best], foe_mix, labels))
    }

    fn where_to_find(&self, habit: &str) -> Option<String> {
        let is_the_arenas = Knobs::arena().habits.iter().any(|(known, _)| same_word(known, habit.trim()));
        is_the_arenas.then(|| "the `arena` rules have it: choose those".to_owned())
    }
}

/// The rules in the words that are used against one foe.
struct Page<'a> {
    knobs: &'a Knobs,
    wording: &'a Phrases,
}

impl Page<'_> {
    fn label(&self, phrase: Phrase) -> String {
        printable(self.wording.get(phrase))
    }

    fn name(&self, manoeuvre: Manoeuvre) -> String {
        self.label(Phrase::of(manoeuvre))
    }

    fn forecast(&self, fighter: &Gladiator, range: u32, manoeuvre: Manoeuvre) -> Forecast {
        let figure = |phrase, figure: u32| format!("{} {figure}", self.label(phrase));
        if let Some(guard) = manoeuvre.guard() {
            let brief = figure(Phrase::Damage, self.knobs.damage(fighter, manoeuvre, range));
            return Forecast { effect: format!("{brief}, unless {} stops it", self.name(guard)), brief };
        }
        if let Some(blow) = Manoeuvre::ALL.into_iter().find(|blow| blow.guard() == Some(manoeuvre)) {
            let dodge = format!("{} {}", self.label(Phrase::Dodge), percent(self.knobs.dodge_chance(fighter), 0));
            let riposte = match self.knobs.riposte(fighter, range) {
                0 => String::new(),
                damage => format!(", {}", figure(Phrase::Riposte, damage)),
            };
            return Forecast {
                effect: format!("Against {}: {dodge}{riposte}", self.name(blow)),
                brief: dodge + &riposte,
            };
        }
        let after = if manoeuvre == Manoeuvre::Retreat { range + 1 } else { range - 1 };
        if (1..=self.knobs.greatest_range).contains(&after) {
            Forecast {
                effect: format!("{} to {after}", figure(Phrase::Range, range)),
                brief: figure(Phrase::Range, after),
            }
        } else {
            Forecast { effect: format!("{} stays at {range}", self.label(Phrase::Range)), brief: String::new() }
        }
    }

    /// Every blow at every range, in as many blocks as the width needs, and then the dodges.
    fn reference(&self, fighters: &PerSide<Gladiator>, names: &PerSide<String>) -> Vec<String> {
        let (knobs, ranges) = (self.knobs, 1..=self.knobs.greatest_range);
        let corner = format!("{} / {}", self.label(Phrase::Damage), self.label(Phrase::Range));
        let mut rows: Vec<(String, Vec<u32>)> = vec![(corner, ranges.clone().collect())];
        for side in Side::BOTH {
            let (name, fighter) = (clipped(&names[side], 12), &fighters[side]);
            for blow in [Manoeuvre::Bash, Manoeuvre::Stab] {
                let damage = ranges.clone().map(|range| knobs.damage(fighter, blow, range));
                rows.push((format!("{name} {}", self.name(blow)), damage.collect()));
            }
            let ripostes = ranges.clone().map(|range| knobs.riposte(fighter, range));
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
            Side::BOTH.map(|side| format!("{} {}", names[side], percent(knobs.dodge_chance(&fighters[side]), 0)));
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
