//! Finds foes whom a hero beats about as often as is wanted.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Candidate, Trial};
use crate::Result;
use crate::design::table::notices;
use crate::duel::{Fighter, LARGEST, Rules};
use crate::odds::{Effort, Meter, Watch, check_openings};

const MOST_KINDS: i32 = 15;

/// Foes that a hero beats about as often as was asked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedFoes {
    pub target: f64,
    pub tactic: String,
    /// The nearest for each value of the first attribute that may change. If none is near enough, the nearest of all.
    pub foes: Vec<Candidate>,
    pub reached: bool,
    pub notices: Vec<String>,
}

/// Finds foes like the hero, whom he beats about as often as the target says.
///
/// Of the attributes that may change, the first runs up to three times the hero's, the second stays within 4 of his,
/// and life is whatever then comes nearest.
pub fn tune_foes(
    rules: &Rules,
    hero: &Fighter,
    opponent: Option<&str>,
    aim: &Aim,
    watch: Watch<'_>,
) -> Result<TunedFoes> {
    let (outline, target, meter) = (rules.outline(), aim.needed_target()?, Meter::new(watch));
    outline.check_fits(hero)?;
    let (opponent, tactic) =
        (rules.opponent(opponent.unwrap_or(rules.default_opponent()))?, rules.tactic(&aim.tactic)?);
    let trial = Trial { rules, hero, opponent, tactic, meter: &meter };
    let changeable = aim.changeable(outline, hero)?;
    let others: Vec<_> = changeable.iter().copied().filter(|&attribute| attribute != outline.life).collect();
    let kinds = kinds(hero, &others);
    let toughest =
        others.first().map_or(1, |&first| hero.now[first]).max(hero.now[outline.life]).saturating_mul(4).min(LARGEST);
    let lives = if changeable.contains(&outline.life) {
        (1, toughest)
    } else {
        (hero.now[outline.life], hero.now[outline.life])
    };
    check_openings(f64::from(5 * MOST_KINDS) * f64::from(lives.1 - lives.0 + 1))?;
    let by_kind =
        kinds.iter().map(|builds| with_each_life(&trial, builds, lives, target)).collect::<Result<Vec<_>>>()?;

    let miss = |candidate: &&Candidate| candidate.chance().miss(target);
    let nearer = |a: &&Candidate, b: &&Candidate| miss(a).total_cmp(&miss(b));
    let nearest: Vec<_> = by_kind.iter().filter_map(|tried| tried.iter().min_by(nearer)).collect();
    let mut near: Vec<_> = nearest.iter().copied().filter(|candidate| miss(candidate) <= aim.within).collect();
    let reached = !near.is_empty();
    near.extend(nearest.into_iter().min_by(nearer).filter(|_| !reached));
    let foes = trial.results(near.into_iter().map(|candidate| candidate.fighter.clone()).collect())?;
    let driven: Vec<_> = foes.iter().map(|foe| (foe.fighter.clone(), opponent)).collect();
    let notices = notices(rules, &driven, foes.iter().map(Candidate::chance));
    Ok(TunedFoes { target, tactic: rules.player_name(tactic).to_owned(), foes, reached, notices })
}

/// For each value of the first of `attributes`, the hero with that, and with each of five values of the second.
fn kinds(hero: &Fighter, attributes: &[usize]) -> Vec<Vec<Fighter>> {
    let with = |fighter: &Fighter, attribute: usize, value: i32| {
        fighter.clone().with(attribute, value.clamp(hero.attributes()[attribute].least, LARGEST))
    };
    let [first, others @ ..] = attributes else { return vec![vec![hero.clone()]] };
    let greatest = 3 * hero.now[*first].max(1);
    let kind = |value| {
        let kind = with(hero, *first, value);
        let Some(&second) = others.first() else { return vec![kind] };
        let mut builds: Vec<_> = (-2..=2).map(|step| with(&kind, second, hero.now[second] + 2 * step)).collect();
        builds.dedup();
        builds
    };
    (1..=greatest).step_by(greatest.unsigned_abs().div_ceil(MOST_KINDS as u32) as usize).map(kind).collect()
}

/// Tries each of `builds` with the lives that come nearest to the target.
fn with_each_life(
    trial: &Trial<'_>,
    builds: &[Fighter],
    (least, most): (i32, i32),
    target: f64,
) -> Result<Vec<Candidate>> {
    let (outline, mut tried) = (trial.rules.outline(), Vec::new());
    if outline.life_has_no_cap {
        // One board then solves them all.
        let foes = builds.iter().flat_map(|build| (least..=most).map(|life| build.clone().with(outline.life, life)));
        return trial.run(foes.collect(), Effort::Search);
    }
    // More life never makes a foe weaker, so each span is halved.
    let mut spans: Vec<_> = builds.iter().map(|build| (build, least, most)).collect();
    while !spans.is_empty() {
        let foes =
            spans.iter().map(|&(build, least, most)| build.clone().with(outline.life, least.midpoint(most))).collect();
        for ((_, least, most), candidate) in spans.iter_mut().zip(trial.run(foes, Effort::Search)?) {
            let life = candidate.fighter.now[outline.life];
            (*least, *most) = if candidate.win > target { (life + 1, *most) } else { (*least, life - 1) };
            tried.push(candidate);
        }
        spans.retain(|(_, least, most)| least <= most);
    }
    Ok(tried)
}
