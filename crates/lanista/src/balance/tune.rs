//! Searches for the foes, or the recovery, that give the chance an author wants.

use serde::Serialize;
use serde_json::json;

use super::table::{Pairing, notices, wins};
use super::{Character, Roster};
use crate::gladiators::{Fighter, Opponent, Rules};
use crate::solve::{Meter, Progress, Question, Tactic, check_openings};
use crate::{Error, Result};

/// The points of change, over all three attributes, that tuning tries in turn. Most monsters need few.
const REACHES: [u32; 6] = [0, 2, 5, 12, 24, 40];
const MOST_RECOVERY: u32 = 64;

/// A chance of winning to aim for, and how near is near enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// For a monster with no `target` of his own in the roster.
    pub target: Option<f64>,
    /// A chance this near counts as meeting its target. It starts at 0.01.
    pub within: f64,
    /// How the hero plays.
    pub tactic: Tactic,
}

impl Default for Aim {
    fn default() -> Self {
        Self { target: None, within: 0.01, tactic: Tactic::Best }
    }
}

impl Aim {
    fn needed_target(&self) -> Result<f64> {
        let target = self.target.filter(|target| (0.0..=1.0).contains(target));
        target.ok_or_else(|| Error::invalid("there is no target chance from 0 to 1 to aim for"))
    }
}

/// A roster with each monster moved toward his target.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TunedRoster {
    pub hero: Character,
    pub tactic: Tactic,
    pub monsters: Vec<TunedMonster>,
    /// The new roster, with the author's other columns, and the true odds in the column `hero_wins`.
    pub csv: String,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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

/// A foe, and the hero's chance of beating him.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    pub fighter: Fighter,
    pub win: f64,
    /// The true chance is at most this much more than `win`.
    pub error_bound: f64,
}

impl Candidate {
    /// The furthest that the true chance can be from `target`.
    fn miss(&self, target: f64) -> f64 {
        (target - self.win).max(self.win + self.error_bound - target)
    }
}

/// Foes that a hero beats about as often as was asked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TunedFoes {
    pub target: f64,
    pub tactic: Tactic,
    /// The nearest for each strength, weakest first. If none is near enough, only the nearest of all.
    pub foes: Vec<Candidate>,
    pub reached: bool,
    pub notices: Vec<String>,
}

/// The recovery that comes nearest to a chance of winning several bouts in a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TunedRecovery {
    pub target: f64,
    pub tactic: Tactic,
    pub bouts: u32,
    /// As `recovery.points` in a rule file.
    pub points: String,
    pub win: f64,
    /// Whether `win` is near enough to the target.
    pub reached: bool,
    /// The recoveries on either side of the target, the lesser first. Empty if no recovery that was tried reaches it.
    pub nearby: Vec<RecoveryOdds>,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RecoveryOdds {
    pub points: String,
    pub win: f64,
}

struct Trial<'a> {
    rules: &'a Rules,
    hero: Fighter,
    opponent: &'a Opponent,
    tactic: Tactic,
}

impl Trial<'_> {
    fn run(&self, foes: &[Fighter], meter: &Meter<'_>) -> Result<Vec<Candidate>> {
        let pairing = |&foe: &Fighter| Pairing { you: self.hero, foe, opponent: self.opponent, tactic: self.tactic };
        let wins = wins(self.rules, &foes.iter().map(pairing).collect::<Vec<_>>(), meter)?;
        Ok(foes
            .iter()
            .zip(wins)
            .map(|(&fighter, [win, ceiling])| Candidate { fighter, win, error_bound: (ceiling - win).max(0.0) })
            .collect())
    }

    /// The fewest points of change that meet the target, and among those the nearest. If none does, the fewest
    /// that come about as near as any.
    fn tune(&self, monster: Fighter, target: f64, within: f64, meter: &Meter<'_>) -> Result<Candidate> {
        const ABOUT_AS_NEAR: f64 = 0.001;
        let miss = |candidate: &Candidate| candidate.miss(target);
        let (mut candidates, mut nearest) = (Vec::new(), f64::INFINITY);
        for reach in REACHES {
            match self.run(&neighbours(monster, reach), meter) {
                Ok(wider) => candidates = wider,
                Err(error) if candidates.len() <= 1 => return Err(error),
                // Too wide a search to solve: what is nearer will have to do.
                Err(_) => break,
            }
            let before = std::mem::replace(&mut nearest, candidates.iter().map(miss).fold(f64::INFINITY, f64::min));
            let hopeless = reach > 12 && nearest > before - ABOUT_AS_NEAR;
            if nearest <= within || hopeless {
                break;
            }
        }
        let near_enough = if nearest <= within { within } else { nearest + ABOUT_AS_NEAR };
        let cost = |candidate: &Candidate| (miss(candidate) > near_enough, distance(candidate.fighter, monster));
        let best = candidates.into_iter().min_by(|a, b| cost(a).cmp(&cost(b)).then(miss(a).total_cmp(&miss(b))));
        best.ok_or_else(|| Error::invalid("there is no foe to choose from"))
    }
}

fn distance(one: Fighter, other: Fighter) -> u32 {
    one.attributes().into_iter().zip(other.attributes()).map(|(a, b)| a.abs_diff(b)).sum()
}

/// Every fighter within `reach` points of `fighter`.
fn neighbours(fighter: Fighter, reach: u32) -> Vec<Fighter> {
    let around = move |value: u32| value.saturating_sub(reach)..=value + reach;
    let pairs = around(fighter.strength)
        .flat_map(|strength| around(fighter.dexterity).map(move |dexterity| (strength, dexterity)));
    pairs
        .flat_map(|(strength, dexterity)| {
            around(fighter.constitution).map(move |constitution| Fighter::new(strength, constitution, dexterity))
        })
        .flatten()
        .filter(|&other| distance(fighter, other) <= reach)
        .collect()
}

/// Moves each monster of `roster` as little as gives the hero his target chance against him.
/// `hero` is a name in the roster, or a fighter such as `5/10/10`.
pub fn tune_roster(
    roster: &Roster,
    rules: &Rules,
    hero: &str,
    aim: Aim,
    progress: Progress<'_>,
) -> Result<TunedRoster> {
    let named = roster.find(hero);
    let hero = match (&named, hero.parse()) {
        (Err(_), Ok(fighter)) => Character { name: hero.trim().to_owned(), fighter, habit: None },
        _ => named?.clone(),
    };
    let (opponents, count) = (roster.opponents(rules)?, roster.characters().len());
    let targets: Vec<_> = (0..count).map(|index| Ok(roster.target(index)?.or(aim.target))).collect::<Result<_>>()?;
    if targets.iter().all(Option::is_none) {
        return Err(Error::invalid("no monster has a target")
            .suggest("add a `target` column to the roster, or give one for all"));
    }
    let (mut monsters, mut fighters, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, character) in roster.characters().iter().enumerate() {
        if *character == hero {
            fighters.push(hero.fighter);
            notes.push(String::new());
            continue;
        }
        let overall = |share: f64| progress((index as f64 + share) / count as f64);
        let (meter, target) = (Meter::new(&overall), targets[index]);
        let trial = Trial { rules, hero: hero.fighter, opponent: &opponents[index], tactic: aim.tactic };
        let before = trial.run(&[character.fighter], &meter)?[0];
        let after = target.map_or(Ok(before), |target| trial.tune(character.fighter, target, aim.within, &meter))?;
        let reached = target.is_none_or(|target| after.miss(target) <= aim.within);
        monsters.push(TunedMonster { name: character.name.clone(), target, before, after, reached });
        fighters.push(after.fighter);
        notes.push(format!("{:.2}% ({})", 100.0 * after.win, aim.tactic));
    }
    let error_bound =
        monsters.iter().map(|monster| monster.before.error_bound.max(monster.after.error_bound)).fold(0.0, f64::max);
    let notices = notices(rules, fighters.iter().copied().zip(&opponents), error_bound);
    Ok(TunedRoster {
        csv: roster.rewritten(&fighters, "hero_wins", &notes),
        hero,
        tactic: aim.tactic,
        monsters,
        notices: [roster.notices(), &notices].concat(),
    })
}

/// Finds foes of each strength up to three times the hero's, whom he beats about as often as the target says.
pub fn tune_foes(
    rules: &Rules,
    hero: Fighter,
    opponent: Option<&str>,
    aim: Aim,
    progress: Progress<'_>,
) -> Result<TunedFoes> {
    const MOST_STRENGTHS: u32 = 15;
    let target = hero.check_alive().and(aim.needed_target())?;
    let opponent = &rules.opponent(opponent.unwrap_or(rules.default_opponent()))?;
    let (strongest, toughest) = (3 * hero.strength, 4 * hero.constitution.max(hero.strength));
    let strengths = (1..=strongest).step_by(strongest.div_ceil(MOST_STRENGTHS).max(1) as usize);
    check_openings(f64::from(5 * MOST_STRENGTHS) * f64::from(toughest))?;
    let (trial, meter) = (Trial { rules, hero, opponent, tactic: aim.tactic }, Meter::new(progress));
    let builds = strengths
        .flat_map(|strength| (0..=4).map(move |step| (strength, (hero.dexterity + 2 * step).saturating_sub(4))));
    let foes: Vec<_> = builds
        .flat_map(|(strength, dexterity)| {
            (1..=toughest).flat_map(move |constitution| Fighter::new(strength, constitution, dexterity))
        })
        .collect();
    let all = trial.run(&foes, &meter)?;
    let miss = |candidate: &Candidate| candidate.miss(target);
    let nearest = |candidates: &[Candidate]| candidates.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let by_strength = all.chunk_by(|a, b| a.fighter.strength == b.fighter.strength).filter_map(nearest);
    let near: Vec<_> = by_strength.filter(|candidate| miss(candidate) <= aim.within).collect();
    let reached = !near.is_empty();
    let foes = if reached { near } else { nearest(&all).into_iter().collect() };
    let error_bound = foes.iter().map(|foe| foe.error_bound).fold(0.0, f64::max);
    let notices = notices(rules, foes.iter().map(|foe| (foe.fighter, opponent)), error_bound);
    Ok(TunedFoes { target, tactic: aim.tactic, foes, reached, notices })
}

/// Finds the recovery roll that brings the chance of winning `bouts` in a row nearest to the target.
/// It slides the rules' own roll up or down, keeping its spread where it can.
pub fn tune_recovery(question: &Question, bouts: u32, aim: Aim, progress: Progress<'_>) -> Result<TunedRecovery> {
    let target = aim.needed_target()?;
    if bouts < 2 {
        return Err(Error::invalid("recovery matters only in a career of 2 bouts or more"));
    }
    let usual = question.rules.recovery().points;
    let (spread, ceiling, mut notices) = (usual.faces() - 1, MOST_RECOVERY.max(usual.most), Vec::new());
    let mut odds = |most: u32| {
        let points = match most.saturating_sub(spread) {
            least if least == most => most.to_string(),
            least => format!("{least}-{most}"),
        };
        let mut question = question.clone().playing(aim.tactic);
        question.rules = question.rules.changed(&json!({ "recovery": { "points": points } }))?;
        let career = question.career_with(bouts, progress)?;
        notices = career.notices;
        Ok::<_, Error>(RecoveryOdds { points, win: career.win })
    };
    // More recovery never hurts: double it until it is enough, and then halve the interval.
    let mut low = (0, odds(0)?);
    let mut high = low.clone();
    while high.1.win < target && high.0 < ceiling {
        let further = (2 * high.0).clamp(4, ceiling);
        low = std::mem::replace(&mut high, (further, odds(further)?));
    }
    let bracketed = (low.1.win..=high.1.win).contains(&target);
    while bracketed && high.0 - low.0 > 1 {
        let middle = low.0.midpoint(high.0);
        let tried = (middle, odds(middle)?);
        let end = if tried.1.win < target { &mut low } else { &mut high };
        *end = tried;
    }
    let RecoveryOdds { points, win } =
        if target - low.1.win <= high.1.win - target { low.1.clone() } else { high.1.clone() };
    let nearby = if bracketed && low.0 != high.0 { vec![low.1, high.1] } else { Vec::new() };
    let reached = (win - target).abs() <= aim.within;
    Ok(TunedRecovery { target, tactic: aim.tactic, bouts, points, win, reached, nearby, notices })
}
