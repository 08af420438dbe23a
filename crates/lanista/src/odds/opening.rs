//! Where bouts between given fighters begin on a board.

use super::board::{Board, Place};
use super::finding::Probe;
use super::work::Meter;
use crate::duel::{Fighter, Gauges, Position, Scope, Situation};
use crate::{PerSide, Result};

/// One way in which the bout of two `members` can begin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) members: PerSide<usize>,
    pub(super) place: Place,
    pub(super) chance: f64,
}

impl Opening {
    pub(super) fn probe(&self) -> Probe {
        Probe { place: self.place, played: 0, is_asked: true }
    }
}

/// The openings of each of `yours` against each of `foes`. `presets` are gauges that start at other values.
pub(super) fn openings<'a>(
    board: &mut Board,
    yours: impl Iterator<Item = &'a Fighter>,
    foes: impl Iterator<Item = &'a Fighter> + Clone,
    presets: &[(usize, i32)],
    meter: &Meter<'_>,
) -> Result<Vec<Opening>> {
    let (rules, mut found, mut branches) = (board.rules().clone(), Vec::new(), Vec::new());
    // The last answer usually serves for the next two fighters too.
    let (mut asked, mut modes) = (None::<(Gauges, Scope)>, Vec::new());
    for (you, your_fighter) in yours.enumerate() {
        for (foe, his_fighter) in foes.clone().enumerate() {
            let now = PerSide { you: &your_fighter.now[..], foe: &his_fighter.now[..] };
            let (mut gauges, lives) =
                (rules.outline().opening_gauges(now), PerSide::from_fn(|side| now[side][rules.outline().life]));
            presets.iter().for_each(|&(gauge, value)| gauges[gauge] = value);
            if !asked.as_ref().is_some_and(|(known, scope)| *known == gauges && scope.contains(lives)) {
                let at = Situation::new(
                    &board.setting.fighters,
                    rules.outline().life,
                    &gauges,
                    lives,
                    board.setting.first_turn,
                );
                let listed = rules.openings(&at, &mut branches);
                meter.advance(board.account_for(&at)?).and(listed)?;
                asked = Some((gauges.clone(), at.scope()));
                modes.clear();
                for branch in branches.drain(..) {
                    modes.push((board.place(&Position { gauges: branch.gauges, lives }, 0)?.mode, branch.chance));
                }
            }
            let opening =
                |&(mode, chance)| Opening { members: PerSide { you, foe }, place: Place { mode, lives }, chance };
            found.extend(modes.iter().map(opening));
        }
    }
    Ok(found)
}
