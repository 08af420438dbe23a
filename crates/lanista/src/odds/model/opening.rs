//! Where bouts between given fighters begin on a model.

use super::{Model, Query, State};
use crate::duel::{Fighter, Gauges, Position, Scope, Situation};
use crate::odds::budget::Meter;
use crate::{PerSide, Result};

/// One way in which the bout of two `members` can begin.
#[derive(Clone, Copy, Debug)]
pub(in crate::odds) struct Opening {
    pub(in crate::odds) members: PerSide<usize>,
    pub(in crate::odds) state: State,
    pub(in crate::odds) chance: f64,
}

impl Opening {
    pub(in crate::odds) fn query(&self) -> Query {
        Query::asked(self.state, 0)
    }
}

/// The openings of each of `yours` against each of `foes`. `presets` are gauges that start at other values.
pub(in crate::odds) fn openings<'a>(
    model: &mut Model,
    yours: impl Iterator<Item = &'a Fighter>,
    foes: impl Iterator<Item = &'a Fighter> + Clone,
    presets: &[(usize, i32)],
    meter: &Meter<'_>,
) -> Result<Vec<Opening>> {
    let (rules, mut found, mut branches) = (model.rules().clone(), Vec::new(), Vec::new());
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
                    &model.setting.fighters,
                    rules.outline().life,
                    &gauges,
                    lives,
                    model.setting.first_turn,
                );
                let listed = rules.openings(&at, &mut branches);
                meter.advance(model.account_for(&at)?).and(listed)?;
                asked = Some((gauges.clone(), at.scope()));
                modes.clear();
                for branch in branches.drain(..) {
                    modes.push((model.state(&Position { gauges: branch.gauges, lives }, 0).mode, branch.chance));
                }
            }
            let opening =
                |&(mode, chance)| Opening { members: PerSide { you, foe }, state: State { mode, lives }, chance };
            found.extend(modes.iter().map(opening));
        }
    }
    Ok(found)
}

/// The openings of the model's own two fighters, and a query for each.
pub(in crate::odds) fn opened(
    model: &mut Model,
    presets: &[(usize, i32)],
    meter: &Meter<'_>,
) -> Result<(Vec<Opening>, Vec<Query>)> {
    let PerSide { you, foe } = model.setting.fighters.clone();
    let openings = openings(model, [&you].into_iter(), [&foe].into_iter(), presets, meter)?;
    let queries = openings.iter().map(Opening::query).collect();
    Ok((openings, queries))
}
