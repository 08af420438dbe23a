//! Turns what a bout did into events and words.

use super::{Event, Told};
use crate::Side;
use crate::duel::{Bout, Happening, LifeChange, Narrator};

const MOST_FACES_TOLD: usize = 10;

/// What is said or rolled, in a bout or between two.
pub(super) fn happening(happening: Happening, narrator: &Narrator) -> Option<Told> {
    match happening {
        Happening::Said { side, text } => Some(Told::new(Event::Said { side }, text)),
        Happening::Rolled { side, dice, faces, dropped, total, is_a_sum } => {
            let face = |(place, face)| if dropped.contains(&place) { format!("({face})") } else { format!("{face}") };
            let each: Vec<_> = faces.iter().enumerate().map(face).collect();
            let shown = match each.len() {
                1 if dropped.is_empty() && each[0] == total => total.clone(),
                1..=MOST_FACES_TOLD if is_a_sum => format!("{} = {total}", each.join(" + ")),
                1..=MOST_FACES_TOLD if !total.contains(',') => format!("{}, which makes {total}", each.join(", ")),
                _ => total.clone(),
            };
            let text = narrator.say_of(side, ["you_roll", "foe_rolls"], &[("dice", dice.clone()), ("roll", shown)]);
            Some(Told::new(Event::Rolled { side, dice, faces, dropped, total }, text))
        }
        _ => None,
    }
}

/// `before` and `after` are the bout on either side of a turn.
pub(super) fn turn([before, after]: [&Bout; 2], happenings: Vec<Happening>, narrator: &Narrator) -> Vec<Told> {
    let (outline, moves, mut all) = (before.rules().outline(), after.last, Vec::new());
    let life_in = |bout: &Bout, side: Side| bout.position.lives[side].unsigned_abs();
    // Each blank is filled under two names: the general one, and that of the Gladiators wording.
    let named = |side: Side| {
        ["move", "manoeuvre"].map(|blank| (blank, moves[side].map_or(String::new(), |index| narrator.r#move(index))))
    };
    let left = |life: u32| ["life", "constitution"].map(|blank| (blank, life.to_string()));
    let wound = |side: Side, damage: u32, life: u32, key: &str| {
        let blanks =
            [&[("damage", damage.to_string()), ("cry", narrator.cry(damage))], &left(life)[..], &named(!side)].concat();
        Told::new(Event::Wounded { side, damage, life }, narrator.say(key, &blanks))
    };
    let healing = |side: Side, points: u32, life: u32| {
        let blanks = [&[("points", points.to_string())], &left(life)[..]].concat();
        Told::new(Event::Healed { side, points, life }, narrator.say_of(side, ["you_heal", "foe_heals"], &blanks))
    };
    for side in Side::BOTH {
        let has_any_move = !outline.moves_of(&before.fighters[side], side).is_empty();
        all.extend(match moves[side].map(|index| &outline.moves[index]) {
            Some(action) => {
                let event = Event::Moved { side, name: action.name.clone(), pose: action.pose.clone() };
                Some(Told::new(event, narrator.say_of(side, ["you_choose", "foe_chooses"], &named(side))))
            }
            None if has_any_move && before.mover() != Some(!side) => {
                Some(Told::new(Event::Passed { side }, narrator.say_of(side, ["you_pass", "foe_passes"], &[])))
            }
            None => None,
        });
    }
    // Rules either tell their wounds as they happen, or leave them to be told from the change in life, below.
    let tells_its_wounds = happenings.iter().any(|each| matches!(each, Happening::Wounded { .. }));
    all.extend(happenings.into_iter().filter_map(|each| match each {
        Happening::Worded { side, key, blank } => {
            let blanks: Vec<_> =
                named(side).into_iter().chain(blank.map(|(name, value)| (name, value.to_string()))).collect();
            Some(Told::new(Event::Said { side }, narrator.say(key, &blanks)))
        }
        Happening::Dodged { side, succeeded, keys, seconds } => {
            let parts = keys.map(|key| narrator.say(key, &[]));
            let told = Told::new(Event::Dodged { side, succeeded }, parts.join(" ").trim().to_owned());
            Some(Told { suspense: Some((parts, seconds)), ..told })
        }
        Happening::Wounded { side, damage, key } => Some(wound(side, damage, life_in(after, side), key)),
        other => happening(other, narrator),
    }));
    for (side, key) in [(Side::Foe, "foe_is_hit"), (Side::You, "you_are_hit")].into_iter().filter(|_| !tells_its_wounds)
    {
        let (LifeChange { lost, gained, gained_first }, was, now) =
            (after.life_changes[side], life_in(before, side), life_in(after, side));
        let (life_after_wound, life_after_gain) = match gained_first || lost == 0 {
            true => (now, if lost == 0 { now } else { was.saturating_add(gained) }),
            false => (if gained == 0 { now } else { was.saturating_sub(lost) }, now),
        };
        let mut both = [
            (lost > 0).then(|| wound(side, lost, life_after_wound, key)),
            (gained > 0).then(|| healing(side, gained, life_after_gain)),
        ];
        if gained_first {
            both.reverse();
        }
        all.extend(both.into_iter().flatten());
    }
    all.extend(ending(after, before.turn(), narrator));
    all
}

pub(super) fn ending(bout: &Bout, turn: u32, narrator: &Narrator) -> Option<Told> {
    let (outcome, yielded) = (bout.outcome()?, bout.yielded());
    Some(Told::new(Event::Finished { outcome, yielded, turn }, narrator.ending(outcome, yielded, turn)))
}
