//! Finds foes whom a hero beats about as often as is wanted.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Aim, Candidate, Goal, Steps, Target, Trial};
use crate::Result;
use crate::design::table::notices;
use crate::duel::{Fighter, LARGEST, Rules};
use crate::odds::{Effort, Watch};

const MOST_KINDS: i32 = 15;
const MOST_LIVES_AT_ONCE: i32 = 400;

/// Foes that a hero beats about as often as was asked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TunedFoes {
    pub hero: Fighter,
    /// The figure that was aimed at, and the value that it was to have.
    pub goal: Goal,
    pub target: f64,
    pub tactic: String,
    /// Each way to meet the target that was found. If none is near enough, the nearest of all.
    pub foes: Vec<Candidate>,
    pub reached: bool,
    pub notices: Vec<String>,
}

/// Finds foes whom the hero beats about as often as the target says.
///
/// Where the rules have one foe, he is changed as little as he can be: in all that may change, and then in each
/// attribute alone. Where they roll him, or have none, a wide field is tried.
pub fn tune_foes(
    rules: &Rules,
    hero: &Fighter,
    opponent: Option<&str>,
    aim: &Aim,
    watch: Watch<'_>,
) -> Result<TunedFoes> {
    let (outline, target, steps) = (rules.outline(), aim.needed_target()?, Steps::new(aim.meter(watch)?));
    outline.check_fits(hero)?;
    let (opponent, player) = (rules.opponent(opponent.unwrap_or(rules.default_opponent()))?, aim.player(rules)?);
    let (tactic, trial) = (player.0, Trial { rules, hero, opponent, player, goal: target.goal, steps: &steps });
    let own = outline.foe.as_ref().or(outline.ladder.first().and_then(|rung| rung.first()).map(|foe| &foe.rolls));
    let foe = own.map_or_else(|| hero.clone(), |rolls| rolls.median());
    let changeable = aim.changeable(outline, &foe)?;
    let before = trial.run(vec![foe.clone()], Effort::Search)?.swap_remove(0);
    let nearest = match own {
        // A wide field of estimates would take many minutes.
        _ if before.margin.is_some() => least_changes(&trial, &before, &[&changeable], target)?,
        Some(rolls) if rolls.count() == 1.0 => {
            let each_alone = changeable.chunks(1).filter(|_| changeable.len() > 1);
            let ways: Vec<_> = std::iter::once(&changeable[..]).chain(each_alone).collect();
            least_changes(&trial, &trial.run(vec![foe], Effort::Show)?[0], &ways, target)?
        }
        _ => wide_field(&trial, foe, &changeable, target)?,
    };

    let miss = |candidate: &&Candidate| target.miss(candidate);
    let mut near: Vec<_> = nearest.iter().filter(|candidate| target.is_met_by(candidate)).collect();
    let reached = !near.is_empty();
    near.extend(nearest.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|_| !reached));
    let foes = trial.results(near.into_iter().map(|candidate| candidate.fighter.clone()).collect())?;
    let driven: Vec<_> = foes.iter().map(|foe| (foe.fighter.clone(), opponent)).collect();
    let notices = notices(rules, std::slice::from_ref(hero), &driven, tactic, foes.iter().map(Candidate::chance))?;
    Ok(TunedFoes {
        hero: hero.clone(),
        goal: target.goal,
        target: target.value,
        tactic: rules.player_name(tactic).to_owned(),
        foes,
        reached,
        notices,
    })
}

/// The least change to a foe, in each of some `ways`: the attributes that may change.
fn least_changes(trial: &Trial<'_>, before: &Candidate, ways: &[&[usize]], target: Target) -> Result<Vec<Candidate>> {
    let mut found = Vec::new();
    for attributes in ways {
        let changed = trial.least_change(before, attributes, target)?;
        found.extend((!found.contains(&changed)).then_some(changed));
    }
    trial.run(found, Effort::Search)
}

/// The nearest foe for each value of the first attribute that may change. That runs up to three times the hero's, the
/// second stays within 4 of his, and life is whatever then comes nearest. The rest is as `foe` has it.
fn wide_field(trial: &Trial<'_>, foe: Fighter, changeable: &[usize], target: Target) -> Result<Vec<Candidate>> {
    let (hero, life) = (trial.hero, trial.rules.outline().life);
    let others: Vec<_> = changeable.iter().copied().filter(|&attribute| attribute != life).collect();
    let toughest =
        others.first().map_or(1, |&first| hero.now[first]).max(hero.now[life]).saturating_mul(4).min(LARGEST);
    let lives = if changeable.contains(&life) { (1, toughest) } else { (foe.now[life], foe.now[life]) };
    let middle = others.iter().take(2).fold(foe, |foe, &attribute| foe.with(attribute, hero.now[attribute]));
    let mut nearest = Vec::new();
    for builds in kinds(&middle, &others) {
        let miss = |candidate: &Candidate| target.miss(candidate);
        nearest.extend(
            with_each_life(trial, &builds, lives, target)?.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))),
        );
    }
    Ok(nearest)
}

/// For each value of the first of `attributes`, `middle` with that, and with each of five values of the second.
fn kinds(middle: &Fighter, attributes: &[usize]) -> Vec<Vec<Fighter>> {
    let with = |fighter: &Fighter, attribute: usize, value: i32| {
        let least = middle.attributes()[attribute].least.max(middle.now[attribute].min(0));
        fighter.clone().with(attribute, value.clamp(least, LARGEST))
    };
    let [first, others @ ..] = attributes else { return vec![vec![middle.clone()]] };
    let greatest = 3 * middle.now[*first].max(1);
    let kind = |value| {
        let kind = with(middle, *first, value);
        let Some(&second) = others.first() else { return vec![kind] };
        let mut builds: Vec<_> = (-2..=2).map(|step| with(&kind, second, middle.now[second] + 2 * step)).collect();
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
    target: Target,
) -> Result<Vec<Candidate>> {
    let (outline, mut tried) = (trial.rules.outline(), Vec::new());
    if outline.life_has_no_cap && most - least < MOST_LIVES_AT_ONCE {
        // One model then solves them all.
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
            (*least, *most) =
                if target.level_of(&candidate).low > target.level() { (life + 1, *most) } else { (*least, life - 1) };
            tried.push(candidate);
        }
        spans.retain(|(_, least, most)| least <= most);
    }
    Ok(tried)
}
