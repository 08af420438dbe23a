//! Searches for the foes, or the recovery, that give the chance an author wants.

mod foes;
mod monsters;
mod recovery;
mod search;

use std::cell::Cell;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::foes::{TunedFoes, tune_foes};
pub use self::monsters::{TunedMonster, TunedRoster, tune_roster};
pub use self::recovery::{RecoveryOdds, TunedRecovery, tune_recovery};
use crate::duel::{Fighter, Habit, Outline, Player, Rules, Word};
use crate::odds::{Accuracy, Chance, Effort, LEAST_WORK, Meter, Method, Watch, wins};
use crate::{Error, Result, Side};

/// The work of one foe, or one recovery, that is tried.
const WORK_OF_A_TRIAL: f64 = 3.0 * LEAST_WORK;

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
    /// As in a question.
    pub method: Option<Method>,
    pub margin: Option<f64>,
    #[serde(with = "crate::decimal::optional")]
    #[schemars(with = "Option<crate::decimal::Decimal>", skip_serializing_if = "crate::schema_omits_default")]
    pub seed: Option<u64>,
}

impl Default for Aim {
    fn default() -> Self {
        Self {
            target: None,
            within: 0.01,
            tactic: "best".to_owned(),
            change: Vec::new(),
            method: None,
            margin: None,
            seed: None,
        }
    }
}

impl Aim {
    pub fn with_accuracy(self, Accuracy { method, margin, seed }: Accuracy) -> Self {
        Self { method, margin, seed, ..self }
    }

    fn meter<'a>(&self, watch: Watch<'a>) -> Result<Meter<'a>> {
        Meter::asked(Accuracy::new(self.method, self.margin, self.seed), watch)
    }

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
    /// For an estimate, half the width of the 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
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
    /// For an estimate, half the width of the 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
}

impl Candidate {
    /// `win`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.win, self.error_bound, self.margin)
    }
}

impl SingleMove {
    /// `win`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.win, self.error_bound, self.margin)
    }

    /// The habits of keeping to each move that `hero` has.
    fn habits(outline: &Outline, hero: &Fighter) -> Vec<Player> {
        outline.moves_of(hero, Side::You).iter().map(|index| Player::Habit(Habit::Always(index))).collect()
    }

    fn best_of(rules: &Rules, chances: impl Iterator<Item = (Player, Chance)>) -> Option<Self> {
        let (habit, chance) =
            chances.reduce(|best, next| if next.1.low > best.1.low + crate::odds::TOLERANCE { next } else { best })?;
        Some(Self {
            name: rules.player_name(habit).to_owned(),
            win: chance.low,
            error_bound: chance.error_bound(),
            margin: chance.margin,
        })
    }
}

/// Shares out a search whose length is not known.
struct Steps<'a> {
    meter: Meter<'a>,
    /// The share of the search that has not yet been given to any step.
    left: Cell<f64>,
    /// The work of the question before the search, and the bouts that it has tried since.
    start: f64,
    bouts: Cell<usize>,
}

impl<'a> Steps<'a> {
    /// Each step is taken to be this share of all that are left.
    const SHARE: f64 = 0.08;

    fn new(meter: Meter<'a>) -> Self {
        Self { start: meter.spent(), meter, left: Cell::new(1.0), bouts: Cell::new(0) }
    }

    fn cost_of_a_foe(&self) -> f64 {
        (self.meter.spent() - self.start) / self.bouts.get().max(1) as f64
    }

    /// A meter for a step with so many `bouts`. Each gets the same work in every step, so that all are judged by equally strong play.
    fn next(&self, bouts: usize) -> Meter<'a> {
        self.bouts.set(self.bouts.get() + bouts);
        let share = Self::SHARE * self.left.replace((1.0 - Self::SHARE) * self.left.get());
        self.meter.part(share).with_allowance(bouts as f64 * WORK_OF_A_TRIAL)
    }
}

/// The hero, against foes of one habit.
struct Trial<'a> {
    rules: &'a Rules,
    hero: &'a Fighter,
    opponent: Player,
    tactic: Player,
    steps: &'a Steps<'a>,
}

impl Trial<'_> {
    fn chances(&self, tactics: &[Player], foes: &[Fighter], effort: Effort) -> Result<Vec<Vec<Chance>>> {
        let foes: Vec<_> = foes.iter().map(|foe| (foe.clone(), self.opponent)).collect();
        Ok(wins(
            self.rules,
            tactics,
            std::slice::from_ref(self.hero),
            &foes,
            effort,
            &self.steps.next(tactics.len() * foes.len()),
        )?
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
            margin: chance.margin,
            best_single_move: None,
        };
        Ok(foes.into_iter().zip(chances).map(candidate).collect())
    }

    /// Foes who are to be shown, each worked on as hard as he needs, and with the best single move against him.
    fn results(&self, foes: Vec<Fighter>) -> Result<Vec<Candidate>> {
        let habits = SingleMove::habits(self.rules.outline(), self.hero);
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
