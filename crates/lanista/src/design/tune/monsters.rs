//! Moves each monster of a roster as little as meets his target.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Candidate, Goal, Steps, Trial};
use crate::design::table::notices;
use crate::design::{Character, Roster};
use crate::duel::{Written, with_slips};
use crate::odds::{Effort, Watch};
use crate::{Error, Result};

/// A roster with each monster moved toward his target.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedRoster {
    pub hero: Character,
    /// The figure that the targets are of.
    pub goal: Goal,
    pub tactic: String,
    pub monsters: Vec<TunedMonster>,
    /// The new roster, with the author's other columns, and the true odds in the column `hero_wins`.
    pub csv: String,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedMonster {
    pub name: String,
    /// Left out for a monster who has none, and so is unchanged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    pub before: Candidate,
    pub after: Candidate,
    /// False if the target is out of reach. `after` is then the nearest that was found.
    pub reached: bool,
}

/// Moves each monster of `roster` as little as gives the hero his target chance against him.
/// `hero` is a name in the roster, or a fighter such as `hp=30,potions=2`.
pub fn tune_roster(roster: &Roster, hero: &str, aim: &Aim, watch: Watch<'_>) -> Result<TunedRoster> {
    tune_monsters(roster, &hero.into(), aim, watch)
}

/// [`tune_roster`], for a hero who may also be written as a table.
pub(super) fn tune_monsters(roster: &Roster, hero: &Written, aim: &Aim, watch: Watch<'_>) -> Result<TunedRoster> {
    let (rules, hero, goal) = (roster.rules(), roster.hero(hero)?, aim.goal()?);
    let (opponents, count, player) = (roster.opponents()?, roster.characters().len(), aim.player(rules)?);
    let targets = roster.targets()?.into_iter().map(|own| aim.target_for(own)).collect::<Result<Vec<_>>>()?;
    if targets.iter().all(Option::is_none) {
        return Err(Error::invalid("no monster has a target")
            .suggest("add a `target` column to the roster, or give one for all"));
    }
    let (tactic, slips) = player;
    let play = with_slips(rules.player_name(tactic).to_owned(), slips);
    aim.target_for(None)?;
    let meter = aim.meter(watch)?;
    let (mut monsters, mut fighters, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, character) in roster.characters().iter().enumerate() {
        if *character == hero {
            fighters.push(hero.fighter.clone());
            notes.push(String::new());
            continue;
        }
        let (steps, target) = (Steps::new(meter.part(1.0 / count as f64)), targets[index]);
        let trial = Trial { rules, hero: &hero.fighter, opponent: opponents[index], player, goal, steps: &steps };
        let before = trial.run(vec![character.fighter.clone()], Effort::Show)?.swap_remove(0);
        let changeable = aim.changeable(rules.outline(), &character.fighter)?;
        let search = |target| trial.least_change(&before, &changeable, target);
        let after = trial.results(vec![target.map_or(Ok(character.fighter.clone()), search)?])?.swap_remove(0);
        let reached = target.is_none_or(|target| target.is_met_by(&after));
        fighters.push(after.fighter.clone());
        notes.push(format!("{} ({play})", after.chance().percent(2)));
        monsters.push(TunedMonster {
            name: character.name.clone(),
            target: target.map(|target| target.value),
            before,
            after,
            reached,
        });
    }
    let chances = monsters.iter().flat_map(|monster| [monster.before.chance(), monster.after.chance()]);
    let foes: Vec<_> = fighters.iter().cloned().zip(opponents).collect();
    let notices = notices(rules, std::slice::from_ref(&hero.fighter), &foes, tactic, chances)?;
    Ok(TunedRoster {
        csv: roster.rewritten(&fighters, &notes),
        hero,
        goal,
        tactic: rules.player_name(tactic).to_owned(),
        monsters,
        notices: [roster.notices(), &notices].concat(),
    })
}
