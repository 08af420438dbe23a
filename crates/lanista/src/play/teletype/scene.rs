//! What the listing of Gladiators prints before each turn: the attributes, and two stick figures.

use unicode_width::UnicodeWidthStr;

use crate::duel::{Bout, Narrator};
use crate::text::pad;
use crate::{PerSide, Side};

/// The listing's columns, counted from 0.
const CENTRE: usize = 29;
const DOT: usize = 14;
const CAPTION: usize = 63;
const HEADINGS: usize = 22;

/// The poses that show a weapon, in the order in which a figure's characters have them.
const ARMED: [&str; 3] = ["bash", "stab", "parry"];

/// The turn number, both fighters' attributes and the picture.
pub(super) fn scene(bout: &Bout, narrator: &Narrator) -> String {
    let mut turn = format!("  {} {}", narrator.label("turn"), bout.turn());
    if let Some(left) = bout.turns_left() {
        turn += &format!("   ({} {left})", narrator.label("turns_left"));
    }
    let attributes = bout.rules().outline().attributes.iter();
    let headings: Vec<_> = attributes.map(|attribute| narrator.label(&format!("the {}", attribute.name))).collect();
    let names = PerSide::from_fn(|side| format!("{} : ", narrator.names[side]));
    let margin = HEADINGS.max(names.you.width()).max(names.foe.width());
    let line = |name: &str, cells: &[String]| {
        let cells = cells.iter().zip(&headings).map(|(cell, heading)| {
            let before = heading.width().saturating_sub(cell.width()) / 2;
            pad(&format!("{}{cell}", " ".repeat(before)), heading.width()) + "   "
        });
        (pad(name, margin) + &cells.collect::<String>()).trim_end().to_owned()
    };
    let row = |side: Side| line(&names[side], &bout.fighter(side).now.iter().map(i32::to_string).collect::<Vec<_>>());
    format!(
        "{turn}\n{}\n\n{}\n\n{}\n\n\n{}",
        line("", &headings),
        row(Side::You),
        row(Side::Foe),
        picture(bout, narrator)
    )
}

/// The last turn's poses, at the current range.
fn picture(bout: &Bout, narrator: &Narrator) -> String {
    let (outline, apart) = (bout.rules().outline(), bout.gauges()[0]);
    let range = format!("{} {apart} ", narrator.label("the range"));
    // A long label moves the whole picture aside.
    let centre = CENTRE.max(range.width() + outline.gauges[0].most as usize + 1);
    let mut rows = vec![vec![' '; centre + CAPTION - CENTRE]; 3];
    if range.width() <= DOT {
        rows[0][DOT] = '.';
    }
    for (side, figure, outward) in [(Side::You, "you_figure", -1), (Side::Foe, "foe_figure", 1)] {
        let parts: Vec<char> = narrator.verbatim(figure).chars().collect();
        let column = |out: isize| centre.wrapping_add_signed(outward * (apart as isize + out));
        let pose = bout.last[side].and_then(|last| outline.moves[last].pose.as_deref());
        rows[0][column((pose == Some("duck")).into())] = parts[0];
        rows[1][column(0)] = parts[1];
        rows[2][column(0)] = parts[2];
        if let Some(weapon) = ARMED.iter().position(|&armed| pose == Some(armed)) {
            // At range 1 both weapons want the one column between the fighters.
            let place = &mut rows[1][column(-1)];
            *place = if *place == ' ' { parts[3 + weapon] } else { 'X' };
        }
    }
    let heads: String = rows[0][range.width()..].iter().collect();
    let [bodies, legs] = [1, 2].map(|row| rows[row].iter().collect::<String>().trim_end().to_owned());
    format!("{range}{heads}{}\n{bodies}\n{legs}", narrator.label("separation"))
}
