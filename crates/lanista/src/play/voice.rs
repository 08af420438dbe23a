//! Turns what a bout did into cues and words.

use super::{Cue, Event, Told};
use crate::Side;
use crate::duel::{Bout, Choices, Fighter, Happening};
use crate::narrate::Herald;

pub(super) fn told(cue: Cue, text: String) -> Told {
    Told { event: Event::Duel, text, cue: Some(cue) }
}

pub(super) fn happening(happening: Happening, herald: &Herald) -> Told {
    match happening {
        Happening::Said { side, text } => told(Cue::Said { side }, text),
        Happening::Rolled { side, dice, faces, total } => {
            let each = faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" + ");
            let shown = if (2..=10).contains(&faces.len()) { format!("{each} = {total}") } else { total.clone() };
            let text = herald.say_of(side, ["you_roll", "foe_rolls"], &[("dice", dice.clone()), ("roll", shown)]);
            told(Cue::Rolled { side, dice, faces, total }, text)
        }
    }
}

/// `before` and `after` are the bout on either side of a turn with these `moves`.
pub(super) fn turn(
    [before, after]: [&Bout; 2],
    moves: Choices,
    happenings: Vec<Happening>,
    herald: &Herald,
) -> Vec<Told> {
    let (outline, mut all) = (before.rules().outline(), Vec::new());
    let named = |side: Side| {
        ["move", "manoeuvre"].map(|blank| (blank, moves[side].map_or(String::new(), |index| herald.r#move(index))))
    };
    for side in Side::BOTH {
        let has_any_move = outline.moves.iter().any(|card| card.only_for != Some(!side));
        all.extend(match moves[side].map(|index| &outline.moves[index]) {
            Some(card) => {
                let cue = Cue::Moved { side, name: card.name.clone(), pose: card.pose.clone() };
                Some(told(cue, herald.say_of(side, ["you_choose", "foe_chooses"], &named(side))))
            }
            None if has_any_move && before.mover() != Some(!side) => {
                Some(told(Cue::Passed { side }, herald.say_of(side, ["you_pass", "foe_passes"], &[])))
            }
            None => None,
        });
    }
    all.extend(happenings.into_iter().map(|each| happening(each, herald)));
    for side in [Side::Foe, Side::You] {
        let [was, life] = [before, after].map(|bout| bout.position.lives[side].unsigned_abs());
        let (change, left) = (was.abs_diff(life), ["life", "constitution"].map(|blank| (blank, life.to_string())));
        if life < was {
            let blanks =
                [&[("damage", change.to_string()), ("cry", herald.cry(change))], &left[..], &named(!side)].concat();
            all.push(told(
                Cue::Wounded { side, damage: change, life },
                herald.say_of(side, ["you_are_hit", "foe_is_hit"], &blanks),
            ));
        } else if life > was {
            let blanks = [&[("points", change.to_string())], &left[..]].concat();
            all.push(told(
                Cue::Healed { side, points: change, life },
                herald.say_of(side, ["you_heal", "foe_heals"], &blanks),
            ));
        }
    }
    all.extend(ending(after, before.turn(), herald));
    all
}

pub(super) fn ending(bout: &Bout, turn: u32, herald: &Herald) -> Option<Told> {
    let (outcome, yielded) = (bout.outcome()?, bout.yielded());
    Some(told(Cue::Finished { outcome, yielded, turn }, herald.ending(outcome, yielded, turn)))
}

pub(super) fn recovery(wounded: &Fighter, rested: &Fighter, life: usize, herald: &Herald) -> Told {
    let gain = rested.now[life] - wounded.now[life];
    let text = if gain > 0 { herald.say("recovered", &[("points", gain.to_string())]) } else { String::new() };
    told(Cue::Rested { you: rested.clone() }, text)
}
