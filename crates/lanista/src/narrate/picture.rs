//! What the published game prints before each turn: the attributes, and two stick figures.

use unicode_width::UnicodeWidthStr;

use super::Narrator;
use crate::gladiators::rules::Phrase;
use crate::gladiators::{Bout, Manoeuvre};
use crate::text::pad;
use crate::{PerSide, Side};

/// The listing's columns, counted from 0.
const CENTRE: usize = 29;
const DOT: usize = 14;
const CAPTION: usize = 63;
const HEADINGS: usize = 22;

impl Narrator {
    pub(crate) fn banner(&self) -> String {
        let title = self.label(Phrase::Title);
        let hashes = "#".repeat((76_usize.saturating_sub(title.width()) / 2).max(3));
        format!("{hashes} {title} {hashes}")
    }

    /// The turn number, both fighters' attributes and the picture, as line mode prints them.
    pub fn scene(&self, bout: &Bout) -> String {
        let mut turn = format!("  {} {}", self.label(Phrase::Turn), bout.turn());
        if let Some(left) = bout.turns_left() {
            turn += &format!("   ({} {left})", self.label(Phrase::TurnsLeft));
        }
        let headings = [Phrase::Strength, Phrase::Constitution, Phrase::Dexterity].map(|phrase| self.label(phrase));
        let names = PerSide::from_fn(|side| format!("{} : ", self.name(side)));
        let margin = HEADINGS.max(names.you.width()).max(names.foe.width());
        let line = |name: &str, cells: [String; 3]| {
            let cells = cells.iter().zip(&headings).map(|(cell, heading)| {
                let before = heading.width().saturating_sub(cell.width()) / 2;
                pad(&format!("{}{cell}", " ".repeat(before)), heading.width()) + "   "
            });
            (pad(name, margin) + &cells.collect::<String>()).trim_end().to_owned()
        };
        let rows =
            PerSide::from_fn(|side| line(&names[side], bout.fighter(side).attributes().map(|value| value.to_string())));
        format!("{turn}\n{}\n\n{}\n\n{}\n\n\n{}", line("", headings.clone()), rows.you, rows.foe, self.picture(bout))
    }

    /// The last turn's poses, at the current range.
    fn picture(&self, bout: &Bout) -> String {
        let range = format!("{} {} ", self.label(Phrase::Range), bout.range());
        // A long label moves the whole picture aside.
        let centre = CENTRE.max(range.width() + bout.rules().greatest_range() as usize + 1);
        let mut rows = vec![vec![' '; centre + CAPTION - CENTRE]; 3];
        if range.width() <= DOT {
            rows[0][DOT] = '.';
        }
        for (side, figure, outward) in [(Side::You, Phrase::YouFigure, -1), (Side::Foe, Phrase::FoeFigure, 1)] {
            let parts: Vec<char> = self.wording.get(figure).chars().collect();
            let column = |out: isize| centre.wrapping_add_signed(outward * (bout.range() as isize + out));
            let pose = bout.last_manoeuvres().map(|last| last[side]);
            rows[0][column((pose == Some(Manoeuvre::Duck)).into())] = parts[0];
            rows[1][column(0)] = parts[1];
            rows[2][column(0)] = parts[2];
            if let Some(armed @ (Manoeuvre::Bash | Manoeuvre::Stab | Manoeuvre::Parry)) = pose {
                // At range 1 both weapons want the one column between the fighters.
                let place = &mut rows[1][column(-1)];
                *place = if *place == ' ' { parts[3 + armed as usize] } else { 'X' };
            }
        }
        let heads: String = rows[0][range.width()..].iter().collect();
        let [bodies, legs] = [1, 2].map(|row| rows[row].iter().collect::<String>().trim_end().to_owned());
        format!("{range}{heads}{}\n{bodies}\n{legs}", self.label(Phrase::Separation))
    }
}
