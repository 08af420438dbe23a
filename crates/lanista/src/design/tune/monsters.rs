//! Moves each monster of a roster as little as meets his target.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Candidate, Trial};
use crate::design::table::notices;
use crate::design::{Character, Roster};
use crate::duel::Fighter;
use crate::odds::{Effort, Meter, Watch};
use crate::{Error, ErrorKind, Result};

/// The points of change, over all attributes, that are tried in turn. Most monsters need few.
const REACHES: [u32; 9] = [1, 2, 3, 5, 8, 12, 18, 27, 40];

/// Trying every change within a reach stops at so many foes, or so much work: a few seconds.
const MOST_CANDIDATES: usize = 100_000;
const MOST_STEPS: f64 = 1.5e9;

/// After that, the search goes on from the nearest foe in strides of these lengths.
const STRIDES: [i32; 7] = [1, 2, 4, 8, 16, 32, 64];
const MOST_STRIDES_TAKEN: usize = 20;

const ABOUT_AS_NEAR: f64 = 0.001;

/// A roster with each monster moved toward his target.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedRoster {
    pub hero: Character,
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
/// `hero` is a name in the roster, or a fighter such as `5/10/10`.
pub fn tune_roster(roster: &Roster, hero: &str, aim: &Aim, watch: Watch<'_>) -> Result<TunedRoster> {
    let rules = roster.rules();
    let hero = match (roster.find(hero), rules.fighter(hero)) {
        (Err(_), Ok(fighter)) => Character { name: hero.trim().to_owned(), fighter, habit: None },
        (Err(_), Err(error)) if hero.contains('/') => return Err(error),
        (named, _) => named?.clone(),
    };
    let (opponents, count, tactic) = (roster.opponents()?, roster.characters().len(), rules.tactic(&aim.tactic)?);
    let targets: Vec<_> = (0..count).map(|index| Ok(roster.target(index)?.or(aim.target))).collect::<Result<_>>()?;
    if targets.iter().all(Option::is_none) {
        return Err(Error::invalid("no monster has a target")
            .suggest("add a `target` column to the roster, or give one for all"));
    }
    aim.target.map(|_| aim.needed_target()).transpose()?;
    let (mut monsters, mut fighters, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, character) in roster.characters().iter().enumerate() {
        if *character == hero {
            fighters.push(hero.fighter.clone());
            notes.push(String::new());
            continue;
        }
        let overall = |share: f64| watch((index as f64 + share) / count as f64);
        let (meter, target) = (Meter::new(&overall), targets[index]);
        let trial = Trial { rules, hero: &hero.fighter, opponent: opponents[index], tactic, meter: &meter };
        let before = trial.run(vec![character.fighter.clone()], Effort::Show)?.swap_remove(0);
        let changeable = aim.changeable(rules.outline(), &character.fighter)?;
        let search = |target| {
            Search { trial: &trial, changeable: &changeable, target, within: aim.within, tried: vec![before.clone()] }
                .run()
        };
        let after = trial.results(vec![target.map_or(Ok(character.fighter.clone()), search)?])?.swap_remove(0);
        let reached = target.is_none_or(|target| after.chance().miss(target) <= aim.within);
        fighters.push(after.fighter.clone());
        notes.push(format!("{} ({})", after.chance().percent(2), rules.player_name(tactic)));
        monsters.push(TunedMonster { name: character.name.clone(), target, before, after, reached });
    }
    let chances = monsters.iter().flat_map(|monster| [monster.before.chance(), monster.after.chance()]);
    let notices = notices(rules, &fighters.iter().cloned().zip(opponents).collect::<Vec<_>>(), chances);
    Ok(TunedRoster {
        csv: roster.rewritten(&fighters, "hero_wins", &notes),
        hero,
        tactic: rules.player_name(tactic).to_owned(),
        monsters,
        notices: [roster.notices(), &notices].concat(),
    })
}

struct Search<'a> {
    trial: &'a Trial<'a>,
    changeable: &'a [usize],
    target: f64,
    within: f64,
    /// The monster as he was, and then all others so far.
    tried: Vec<Candidate>,
}

impl Search<'_> {
    /// The fewest points of change that meet the target, and among those the nearest. If none does, the fewest
    /// that come about as near as any.
    fn run(mut self) -> Result<Fighter> {
        let (mut reached, mut cost_of_each) = (0, 0.0);
        for reach in REACHES {
            let (spent, mut shell) = (self.trial.meter.spent(), Vec::new());
            self.gather(self.tried[0].fighter.clone(), self.changeable, [reached + 1, reach], &mut shell);
            let (count, is_met) = (shell.len(), self.nearest_miss() <= self.within);
            // Even a wide plateau can have the target beyond it, so only the work ends this.
            if is_met
                || count > MOST_CANDIDATES
                || spent + cost_of_each * count as f64 > MOST_STEPS
                || !self.try_all(shell)?
            {
                break;
            }
            (reached, cost_of_each) = (reach, (self.trial.meter.spent() - spent) / count.max(1) as f64);
        }
        self.stride_on()?;
        let near_enough =
            if self.nearest_miss() <= self.within { self.within } else { self.nearest_miss() + ABOUT_AS_NEAR };
        let cost = |candidate: &Candidate| (self.miss(candidate) > near_enough, self.distance(&candidate.fighter));
        let by_cost =
            |a: &&Candidate, b: &&Candidate| cost(a).cmp(&cost(b)).then(self.miss(a).total_cmp(&self.miss(b)));
        Ok(self.tried.iter().min_by(by_cost).unwrap_or(&self.tried[0]).fighter.clone())
    }

    fn miss(&self, candidate: &Candidate) -> f64 {
        candidate.chance().miss(self.target)
    }

    fn nearest(&self) -> &Candidate {
        self.tried.iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b))).unwrap_or(&self.tried[0])
    }

    fn nearest_miss(&self) -> f64 {
        self.miss(self.nearest())
    }

    fn distance(&self, fighter: &Fighter) -> u32 {
        fighter.now.iter().zip(&self.tried[0].fighter.now).map(|(new, old)| new.abs_diff(*old)).sum()
    }

    fn moved(&self, fighter: &Fighter, attribute: usize, by: i32) -> Option<Fighter> {
        let value = fighter.attributes()[attribute].checked((fighter.now[attribute] + by).into()).ok()?;
        Some(fighter.clone().with(attribute, value))
    }

    /// Adds each fighter who is from `least` to `most` points away from `fighter` in these `attributes`.
    fn gather(&self, fighter: Fighter, attributes: &[usize], [least, most]: [u32; 2], found: &mut Vec<Fighter>) {
        let [attribute, others @ ..] = attributes else { return found.extend((least == 0).then_some(fighter)) };
        for by in -(most as i32)..=most as i32 {
            if let Some(moved) = self.moved(&fighter, *attribute, by).filter(|_| found.len() <= MOST_CANDIDATES) {
                self.gather(moved, others, [least.saturating_sub(by.unsigned_abs()), most - by.unsigned_abs()], found);
            }
        }
    }

    /// Says whether they could be solved. If they are too large, what is nearer will have to do.
    fn try_all(&mut self, foes: Vec<Fighter>) -> Result<bool> {
        match self.trial.run(foes, Effort::Search) {
            Ok(candidates) => self.tried.extend(candidates),
            // A fault of the rules, with a fighter that the author never gave them.
            Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Rules) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    /// Changes one attribute of the nearest foe at a time, for as long as that brings him nearer.
    fn stride_on(&mut self) -> Result<()> {
        for _ in 0..MOST_STRIDES_TAKEN {
            let (from, miss) = (self.nearest().fighter.clone(), self.nearest_miss());
            if miss <= self.within || self.trial.meter.spent() > 2.0 * MOST_STEPS {
                break;
            }
            for &attribute in self.changeable {
                let strides = STRIDES.into_iter().flat_map(|stride| [-stride, stride]);
                self.try_all(strides.filter_map(|by| self.moved(&from, attribute, by)).collect())?;
            }
            if self.nearest_miss() > miss - ABOUT_AS_NEAR / 10.0 {
                break;
            }
        }
        Ok(())
    }
}
