use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Character, Roster};
use crate::gladiators::{Fighter, Opponent, Rules};
use crate::solve::{Matchup, Meter, Probe, Progress, Tactic, bound_notice, limit_notices, map_all};
use crate::{PerSide, Result};

/// The chance that each character, played by you, beats each other one playing by his habit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "BalanceTable")]
#[non_exhaustive]
pub struct Table {
    /// Each with the habit that was used.
    pub characters: Vec<Character>,
    /// With best play: `best[you][foe]`.
    pub best: Vec<Vec<f64>>,
    /// With random play: `random[you][foe]`.
    pub random: Vec<Vec<f64>>,
    /// The largest of any cell.
    pub error_bound: f64,
    pub notices: Vec<String>,
}

impl Table {
    /// Fails if a habit is unknown, or the roster too large to solve.
    pub fn new(roster: &Roster, rules: &Rules) -> Result<Self> {
        Self::with_progress(roster, rules, &|_| ())
    }

    /// [`Table::new`], with reports of progress.
    pub fn with_progress(roster: &Roster, rules: &Rules, progress: Progress<'_>) -> Result<Self> {
        let (characters, opponents) = (roster.characters(), roster.opponents(rules)?);
        let foes = || characters.iter().zip(&opponents);
        let bouts: Vec<_> = [Tactic::Best, Tactic::Random]
            .into_iter()
            .flat_map(|tactic| characters.iter().map(move |you| (tactic, you.fighter)))
            .flat_map(|(tactic, you)| {
                foes().map(move |(foe, opponent)| Pairing { you, foe: foe.fighter, opponent, tactic })
            })
            .collect();
        let (wins, error_bound) = floors(&wins(rules, &bouts, &Meter::new(progress))?);
        let mut rows = wins.chunks(characters.len()).map(<[f64]>::to_vec);
        let notices = notices(rules, foes().map(|(foe, opponent)| (foe.fighter, opponent)), error_bound);
        let notices = [roster.notices(), &notices].concat();
        let with_habit = |character: &Character| Character {
            habit: character.habit.clone().or_else(|| Some(rules.default_opponent().to_owned())),
            ..character.clone()
        };
        Ok(Self {
            characters: characters.iter().map(with_habit).collect(),
            best: rows.by_ref().take(characters.len()).collect(),
            random: rows.collect(),
            error_bound,
            notices,
        })
    }
}

/// One bout of many to be solved.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) you: Fighter,
    pub(super) foe: Fighter,
    pub(super) opponent: &'a Opponent,
    pub(super) tactic: Tactic,
}

/// What to say along with the odds against `foes`.
pub(super) fn notices<'a>(
    rules: &Rules,
    foes: impl Iterator<Item = (Fighter, &'a Opponent)>,
    error_bound: f64,
) -> Vec<String> {
    let perfect = foes.filter(|(_, opponent)| **opponent == Opponent::Perfect);
    let toughest = perfect.max_by_key(|(foe, _)| foe.constitution / foe.strength);
    let about_the_limit =
        |(foe, opponent)| limit_notices(rules, PerSide::from_fn(|_| foe), opponent, rules.turn_limit());
    toughest.into_iter().flat_map(about_the_limit).chain(bound_notice(error_bound)).collect()
}

/// The floor of each chance, and the largest gap to its ceiling.
pub(super) fn floors(bounds: &[[f64; 2]]) -> (Vec<f64>, f64) {
    let error_bound = bounds.iter().map(|[floor, ceiling]| ceiling - floor).fold(0.0, f64::max);
    (bounds.iter().map(|[floor, _]| *floor).collect(), error_bound)
}

/// The floor and the ceiling of the chance of winning each bout. Bouts that differ only in constitution share a sweep.
pub(super) fn wins(rules: &Rules, bouts: &[Pairing<'_>], meter: &Meter<'_>) -> Result<Vec<[f64; 2]>> {
    let (mut styles, mut groups) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for (index, bout) in bouts.iter().enumerate() {
        let style = styles.iter().position(|known| *known == (bout.opponent, bout.tactic)).unwrap_or(styles.len());
        if style == styles.len() {
            styles.push((bout.opponent, bout.tactic));
        }
        groups.entry((bout.you.with_constitution(0), bout.foe.with_constitution(0), style)).or_default().push(index);
    }
    let matchup = |members: &[usize]| {
        let first = bouts[members[0]];
        let toughest = |fighter: fn(&Pairing<'_>) -> Fighter| {
            members.iter().map(|&index| fighter(&bouts[index])).fold(fighter(&first), Fighter::max)
        };
        Matchup::new(
            rules,
            PerSide { you: toughest(|bout| bout.you), foe: toughest(|bout| bout.foe) },
            first.opponent.clone(),
            first.tactic,
        )
    };
    let groups: Vec<Vec<usize>> = groups.into_values().collect();
    meter.take_on(groups.iter().map(|members| matchup(members).steps()).sum::<Result<f64>>()?)?;
    let solved = map_all(&groups, |members| {
        let opening = |&index: &usize| {
            Probe::opening(rules.starting_range(), bouts[index].you.constitution(), bouts[index].foe.constitution())
        };
        matchup(members).one_of(groups.len() as f64).wins(&members.iter().map(opening).collect::<Vec<_>>(), meter)
    });
    let mut wins = vec![[0.0; 2]; bouts.len()];
    groups.iter().flatten().zip(solved.into_iter().flatten()).for_each(|(&index, bounds)| wins[index] = bounds);
    Ok(wins)
}
