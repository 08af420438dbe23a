use serde::Serialize;

use super::balance::{Character, Roster};
use super::solve::{Progress, Question, Tactic};
use super::watched;
use crate::gladiators::{Fighter, Rules};
use crate::{Result, design};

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

impl Aim {
    fn general(self) -> design::Aim {
        design::Aim {
            target: self.target,
            within: self.within,
            tactic: self.tactic.name().to_owned(),
            change: Vec::new(),
        }
    }
}

fn candidate(candidate: &design::Candidate) -> Candidate {
    Candidate { fighter: Fighter::of(&candidate.fighter), win: candidate.win, error_bound: candidate.error_bound }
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
    let tuned = watched(progress, |watch| design::tune_roster(&roster.under(rules)?, hero, &aim.general(), watch))?;
    let monster = |design::TunedMonster { name, target, before, after, reached }| TunedMonster {
        name,
        target,
        before: candidate(&before),
        after: candidate(&after),
        reached,
    };
    let monsters = tuned.monsters.into_iter().map(monster).collect();
    Ok(TunedRoster {
        hero: Character::of(&tuned.hero),
        tactic: aim.tactic,
        monsters,
        csv: tuned.csv,
        notices: tuned.notices,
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
    hero.check_alive()?;
    let tuned =
        watched(progress, |watch| design::tune_foes(&rules.into(), &hero.into(), opponent, &aim.general(), watch))?;
    let design::TunedFoes { target, foes, reached, notices, .. } = tuned;
    Ok(TunedFoes { target, tactic: aim.tactic, foes: foes.iter().map(candidate).collect(), reached, notices })
}

/// Finds the recovery roll that brings the chance of winning `bouts` in a row nearest to the target.
/// It slides the rules' own roll up or down, keeping its spread where it can.
pub fn tune_recovery(question: &Question, bouts: u32, aim: Aim, progress: Progress<'_>) -> Result<TunedRecovery> {
    let tuned = watched(progress, |watch| design::tune_recovery(&question.into(), bouts, &aim.general(), watch))?;
    let design::TunedRecovery { target, points, win, reached, nearby, notices, .. } = tuned;
    let nearby = nearby.into_iter().map(|odds| RecoveryOdds { points: odds.points, win: odds.win }).collect();
    Ok(TunedRecovery { target, tactic: aim.tactic, bouts, points, win, reached, nearby, notices })
}
