//! Searches for the foes, or the recovery, that give the chance an author wants.

mod foes;
mod monsters;
mod recovery;
mod search;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::foes::{TunedFoes, tune_foes};
pub use self::monsters::{TunedMonster, TunedRoster, tune_roster};
pub use self::recovery::{RecoveryOdds, TunedRecovery, tune_recovery};
use crate::duel::{Fighter, Habit, Outline, Player, Rules, Word};
use crate::odds::{Chance, Effort, Meter, wins};
use crate::{Error, Result, Side};

/// A chance of winning to aim for, and how to get there.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Aim {
    /// From 0 to 1. In a roster, it is for a monster with no `target` of his own.
    pub target: Option<f64>,
    /// A chance this near counts as meeting its target. It starts at 0.01.
    pub within: f64,
    /// How the hero plays: `best`, which is the play that wins most, or any habit.
    pub tactic: String,
    /// The attributes of a foe that may change. With none named, all that are plain numbers may.
    pub change: Vec<String>,
}

impl Default for Aim {
    fn default() -> Self {
        Self { target: None, within: 0.01, tactic: "best".to_owned(), change: Vec::new() }
    }
}

impl Aim {
    fn needed_target(&self) -> Result<f64> {
        let target = self.target.filter(|target| (0.0..=1.0).contains(target));
        target.ok_or_else(|| Error::invalid("there is no target chance from 0 to 1 to aim for"))
    }

    /// The places of the attributes of `foe` that may change. A number given by name is a kind, and not an amount.
    fn changeable(&self, outline: &Outline, foe: &Fighter) -> Result<Vec<usize>> {
        let named = self.change.iter().map(|name| outline.number_named(name.trim())).collect::<Result<Vec<_>>>()?;
        let is_plain = |index: usize| !matches!(foe.word(index), Some(Word::Dice(_) | Word::Name(_)));
        Ok((0..outline.attributes.len())
            .filter(|index| if named.is_empty() { is_plain(*index) } else { named.contains(index) })
            .collect())
    }
}

/// A foe, and the hero's chance of beating him.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    pub fighter: Fighter,
    pub win: f64,
    /// The true chance is at most this much more than `win`.
    pub error_bound: f64,
    /// For a foe who is the result of tuning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_single_move: Option<SingleMove>,
}

/// The one move that does best if the hero makes it whenever he can. Players find that first.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SingleMove {
    pub name: String,
    pub win: f64,
    /// The true chance is at most this much more than `win`.
    pub error_bound: f64,
}

impl Candidate {
    /// `win`, as far as it is proved.
    pub fn chance(&self) -> Chance {
        Chance::new(self.win, self.error_bound)
    }
}

impl SingleMove {
    /// `win`, as far as it is proved.
    pub fn chance(&self) -> Chance {
        Chance::new(self.win, self.error_bound)
    }

    /// The habits of keeping to each move that you may have.
    fn habits(outline: &Outline) -> Vec<Player> {
        let yours = (0..outline.moves.len()).filter(|&index| outline.moves[index].only_for != Some(Side::Foe));
        yours.map(|index| Player::Habit(Habit::Always(index))).collect()
    }

    fn best_of(rules: &Rules, chances: impl Iterator<Item = (Player, Chance)>) -> Option<Self> {
        let (habit, chance) =
            chances.reduce(|best, next| if next.1.low > best.1.low + crate::odds::TOLERANCE { next } else { best })?;
        Some(Self { name: rules.player_name(habit).to_owned(), win: chance.low, error_bound: chance.error_bound() })
    }
}

/// The hero, against foes of one habit.
struct Trial<'a> {
    rules: &'a Rules,
    hero: &'a Fighter,
    opponent: Player,
    tactic: Player,
    meter: &'a Meter<'a>,
}

impl Trial<'_> {
    fn chances(&self, tactics: &[Player], foes: &[Fighter], effort: Effort) -> Result<Vec<Vec<Chance>>> {
        let foes: Vec<_> = foes.iter().map(|foe| (foe.clone(), self.opponent)).collect();
        Ok(wins(self.rules, tactics, std::slice::from_ref(self.hero), &foes, effort, self.meter)?
            .into_iter()
            .flatten()
            .collect())
    }

    fn run(&self, foes: Vec<Fighter>, effort: Effort) -> Result<Vec<Candidate>> {
        let chances = self.chances(&[self.tactic], &foes, effort)?.swap_remove(0);
        let candidate = |(fighter, chance): (Fighter, Chance)| Candidate {
            fighter,
            win: chance.low,
            error_bound: chance.error_bound(),
            best_single_move: None,
        };
        Ok(foes.into_iter().zip(chances).map(candidate).collect())
    }

    /// Foes who are to be shown, each worked on as hard as he needs, and with the best single move against him.
    fn results(&self, foes: Vec<Fighter>) -> Result<Vec<Candidate>> {
        let habits = SingleMove::habits(self.rules.outline());
        let by_habit = self.chances(&habits, &foes, Effort::Search)?;
        let mut results = self.run(foes, Effort::Show)?;
        for (index, result) in results.iter_mut().enumerate() {
            result.best_single_move = SingleMove::best_of(
                self.rules,
                habits.iter().zip(&by_habit).map(|(&habit, chances)| (habit, chances[index])),
            );
        }
        Ok(results)
    }
}
