//! Rosters, tables of odds, tuning and the audit, for Gladiators. [`design`](crate::design) has them for any rules.

use schemars::JsonSchema;
use serde::Serialize;

use super::solve::Progress;
pub use super::tuning::{
    Aim, Candidate, RecoveryOdds, TunedFoes, TunedMonster, TunedRecovery, TunedRoster, tune_foes, tune_recovery,
    tune_roster,
};
use super::{per_manoeuvre, watched};
use crate::gladiators::{Fighter, PerManoeuvre, Rules};
use crate::{Result, design, duel};

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Character {
    pub name: String,
    pub fighter: Fighter,
    /// Left out, he has the habit that the rules give a foe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<String>,
}

impl Character {
    pub(super) fn of(character: &design::Character) -> Self {
        Self { name: character.name.clone(), fighter: Fighter::of(&character.fighter), habit: character.habit.clone() }
    }
}

/// A table of characters, read from CSV with the columns `name`, `strength`, `constitution`, `dexterity`
/// and, if wanted, `habit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    sheet: design::Roster,
    characters: Vec<Character>,
}

impl Eq for Roster {}

impl Roster {
    /// The largest roster file.
    pub const MOST_BYTES: usize = design::Roster::MOST_BYTES;

    /// Reads CSV as spreadsheets save it. An error names each bad cell by its row and column.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let sheet = design::Roster::parse_with_any_habits(bytes, &duel::Rules::default())?;
        Ok(Self { characters: sheet.characters().iter().map(Character::of).collect(), sheet })
    }

    /// All that was skipped, guessed or ignored in reading the sheet. Show these to its author.
    pub fn notices(&self) -> &[String] {
        self.sheet.notices()
    }

    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// The character of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Character> {
        Ok(&self.characters[self.sheet.place_of(name)?])
    }

    /// Fails if a character has a habit that `rules` do not.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        self.under(rules).map(drop)
    }

    pub(crate) fn under(&self, rules: &Rules) -> Result<design::Roster> {
        self.sheet.under(rules.into())
    }
}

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
    /// How much more than each cell of `best` its true chance may be.
    pub best_bounds: Vec<Vec<f64>>,
    /// The same for `random`.
    pub random_bounds: Vec<Vec<f64>>,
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
        let table = watched(progress, |watch| design::Table::new(&roster.under(rules)?, watch))?;
        let design::Table { characters, best, random, best_bounds, random_bounds, error_bound, notices } = table;
        Ok(Self {
            characters: characters.iter().map(Character::of).collect(),
            best,
            random,
            best_bounds,
            random_bounds,
            error_bound,
            notices,
        })
    }

    fn general(&self) -> design::Table {
        let Self { characters, best, random, best_bounds, random_bounds, error_bound, notices } = self.clone();
        let character = |Character { name, fighter, habit }| design::Character { name, fighter: fighter.into(), habit };
        design::Table {
            characters: characters.into_iter().map(character).collect(),
            best,
            random,
            best_bounds,
            random_bounds,
            error_bound,
            notices,
        }
    }

    /// One row for each tactic and character, and one column for each foe. The cells are chances of winning, from 0 to 1.
    pub fn to_csv(&self) -> String {
        self.general().to_csv()
    }

    /// One self-contained page, with a heat map for each tactic.
    pub fn to_html(&self) -> String {
        self.general().to_html()
    }
}

/// Each figure is a mean over mirror matches. Where you are restricted, the foe knows it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Audit {
    /// Your score with free play, less your score without each manoeuvre.
    pub ban_cost: PerManoeuvre<f64>,
    /// Your best score with one manoeuvre only.
    pub best_habit_score: f64,
    /// How often free perfect play reaches the turn limit.
    pub draw: f64,
    /// Whether every ban costs at least 0.03, the best habit scores at most 0.10, and at most 0.10 are draws.
    pub passed: bool,
    /// The findings in plain words, the overall one first.
    pub verdict: Vec<String>,
    /// The fighters who each met their double.
    pub matches: Vec<Fighter>,
    pub error_bound: f64,
    pub notices: Vec<String>,
}

/// Audits `rules` in mirror matches of `fighters`, or with none given of 5/10/10, 7/12/10 and 8/16/12.
pub fn audit(rules: &Rules, fighters: &[Fighter], progress: Progress<'_>) -> Result<Audit> {
    let fighters: Vec<_> = fighters.iter().map(|&fighter| fighter.into()).collect();
    let audit = watched(progress, |watch| design::audit(&rules.into(), &fighters, watch))?;
    let design::Audit { ban_cost, best_habit_score, draw, passed, verdict, matches, error_bound, notices, .. } = audit;
    let (ban_cost, matches) = (per_manoeuvre(&ban_cost), matches.iter().map(Fighter::of).collect());
    Ok(Audit { ban_cost, best_habit_score, draw, passed, verdict, matches, error_bound, notices })
}
