//! Searches for the foes, the hero, the numbers or the recovery that give the fight an author wants.

mod aim;
mod fight;
mod foes;
mod monsters;
mod question;
mod recovery;
mod search;

use std::cell::Cell;

use schemars::JsonSchema;
use serde::Serialize;

use self::aim::Target;
pub use self::aim::{Aim, Goal};
pub use self::fight::{Alteration, TunedFight, tune_fight};
pub use self::foes::{TunedFoes, tune_foes};
pub use self::monsters::{TunedMonster, TunedRoster, tune_roster};
pub use self::question::{TuneQuestion, Tuned, tune};
pub use self::recovery::{RecoveryOdds, TunedRecovery, tune_recovery};
use self::search::{Knob, Search};
use crate::duel::{Fighter, Habit, Outline, Player, Rules};
use crate::odds::{self, Chance, Effort, Figure, LEAST_WORK, Mean, Meter, Pairings};
use crate::{Result, Side};

/// The work of one foe, or one recovery, that is tried.
const WORK_OF_A_TRIAL: f64 = 3.0 * LEAST_WORK;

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
    /// Where either is aimed at: the life that a win costs, and the bout's length, as in `odds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_margin: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_margin: Option<f64>,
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
    fn new(fighter: Fighter, odds::Cell { chance, cost, length }: odds::Cell) -> Self {
        Self {
            fighter,
            win: chance.low,
            error_bound: chance.error_bound(),
            margin: chance.margin,
            cost: cost.map(|cost| cost.value),
            cost_margin: cost.and_then(|cost| cost.margin),
            length: length.map(|length| length.value),
            length_margin: length.and_then(|length| length.margin),
            best_single_move: None,
        }
    }

    /// `cost`, as far as it is known.
    pub fn mean_cost(&self) -> Option<Mean> {
        self.cost.map(|life| Mean::new(life, self.cost_margin))
    }

    /// `length`, as far as it is known.
    pub fn mean_length(&self) -> Option<Mean> {
        self.length.map(|turns| Mean::new(turns, self.length_margin))
    }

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
    /// His tactic, and the chance of a slip.
    player: (Player, f64),
    goal: Goal,
    steps: &'a Steps<'a>,
}

impl Trial<'_> {
    /// For each of `tactics`, the cell of each foe.
    fn cells(
        &self,
        figure: Figure,
        tactics: &[Player],
        foes: &[Fighter],
        effort: Effort,
    ) -> Result<Vec<Vec<odds::Cell>>> {
        let foes: Vec<_> = foes.iter().map(|foe| (foe.clone(), self.opponent)).collect();
        let (rules, yours) = (self.rules, std::slice::from_ref(self.hero));
        let pairings = Pairings { figure, rules, tactics, slips: self.player.1, yours, foes: &foes, effort };
        Ok(pairings.all(&self.steps.next(tactics.len() * foes.len()))?.into_iter().flatten().collect())
    }

    fn run(&self, foes: Vec<Fighter>, effort: Effort) -> Result<Vec<Candidate>> {
        let cells = self.cells(self.goal.figure(), &[self.player.0], &foes, effort)?.swap_remove(0);
        Ok(foes.into_iter().zip(cells).map(|(foe, cell)| Candidate::new(foe, cell)).collect())
    }

    /// Foes who are to be shown, each worked on as hard as he needs, and with the best single move against him.
    fn results(&self, foes: Vec<Fighter>) -> Result<Vec<Candidate>> {
        let habits = SingleMove::habits(self.rules.outline(), self.hero);
        let by_habit = self.cells(Figure::Win, &habits, &foes, Effort::Search)?;
        let mut results = self.run(foes, Effort::Show)?;
        for (index, result) in results.iter_mut().enumerate() {
            let chances = habits.iter().zip(&by_habit).map(|(&habit, cells)| (habit, cells[index].chance));
            result.best_single_move = SingleMove::best_of(self.rules, chances);
        }
        Ok(results)
    }

    /// The foe who meets the `target` with the least change to these `attributes` of him as he was `before`.
    fn least_change(&self, before: &Candidate, attributes: &[usize], target: Target) -> Result<Fighter> {
        let (outline, foe) = (self.rules.outline(), &before.fighter);
        let changed = |values: &[i32]| {
            let differing = attributes.iter().zip(values).filter(|&(&index, &value)| foe.now[index] != value);
            differing.fold(foe.clone(), |foe, (&index, &value)| foe.with(index, value))
        };
        let judge = |settings: &[Vec<i32>]| {
            let tried = self.run(settings.iter().map(|values| changed(values)).collect(), Effort::Search)?;
            Ok(tried.iter().map(|candidate| target.level_of(candidate)).collect())
        };
        let knobs: Vec<_> = attributes.iter().map(|&index| Knob::of_attribute(outline, foe, index)).collect();
        Ok(changed(&Search::new(&judge, self.steps, &knobs, target.level_of(before), target).run()?))
    }
}
