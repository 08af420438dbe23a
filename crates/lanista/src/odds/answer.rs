//! What the solver answers with.

use schemars::JsonSchema;
use serde::Serialize;

use super::spreads::Spreads;
use super::{BoutPassed, Chance, Mean, Method, Spread, Turns};
use crate::duel::{Outcome, Outline, Player, Rules, Situation};
use crate::{ByName, PerSide, Result};

/// The figure that best play maximises, and that `error_bound` covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// Against a habit.
    Win,
    /// Against perfect play.
    Score,
    /// Against a habit, where an escape is worth something, or one win more than another.
    Worth,
}

impl Measure {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["win", "score", "worth"][self as usize]
    }

    /// What it is, to begin a sentence with.
    pub fn title(self) -> &'static str {
        ["Your chance of winning", "Your score", "What the bout is worth"][self as usize]
    }

    pub(super) fn against(foe: Player, outline: &Outline) -> Self {
        match foe {
            Player::Habit(_) if outline.escape_worth > 0.0 || outline.has_win_worth => Self::Worth,
            Player::Habit(_) => Self::Win,
            Player::Best | Player::Perfect => Self::Score,
        }
    }

    /// Whether it takes a win to be worth what the rules' `win_worth` says, and not what [`Measure::of`] does.
    pub(crate) fn grades_wins(self, outline: &Outline) -> bool {
        self == Self::Worth && outline.has_win_worth
    }

    /// What a bout is worth that has come to `outcome`. `end` is the bout as it then stands, on the number of its last turn.
    pub(crate) fn of_end(self, outcome: Outcome, rules: &Rules, end: &Situation<'_>) -> Result<f64> {
        match outcome {
            Outcome::Win if self.grades_wins(rules.outline()) => rules.win_worth(end),
            _ => Ok(self.of(outcome, rules.outline().escape_worth)),
        }
    }

    pub(crate) fn of(self, outcome: Outcome, escape_worth: f64) -> f64 {
        match (self, outcome) {
            (_, Outcome::Win) => 1.0,
            (_, Outcome::Loss) => 0.0,
            (Self::Score, _) => 0.5,
            (Self::Worth, Outcome::YouEscape) => escape_worth,
            _ => 0.0,
        }
    }
}

/// The chances of one bout, as fractions of 1.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    pub win: f64,
    pub loss: f64,
    pub both_die: f64,
    /// The turn limit comes first, someone escapes, or the fight never ends.
    pub draw: f64,
    /// The part of `draw` in which you escape.
    pub escape: f64,
    /// `win` plus half of `both_die` and `draw`.
    pub score: f64,
    /// `win` plus what the rules say that `escape` is worth. Against a habit, each win counts for the rules' `win_worth`.
    pub worth: f64,
    pub measure: Measure,
    pub method: Method,
    /// The true value of the `measure` is proved to be within this of the one given. In an estimate it is 1.
    pub error_bound: f64,
    /// For an estimate, half the width of the `measure`'s 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// For an estimate, the bouts that were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
    /// The expected number of turns, unless that did not converge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// For an estimate, half the width of the `length`'s 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_margin: Option<f64>,
    /// If the question asks for it, and you can win: the life that you lose in a bout that you win, on the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost_margin: Option<f64>,
    /// With `detail`: what each side has left of his life, and of each attribute that a bout can change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<PerSide<ByName<Spread>>>,
    /// With `detail`: how long the bout lasts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Turns>,
    /// With `detail`: how often each side makes each of his moves in a bout, on the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<PerSide<ByName<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub use_margins: Option<PerSide<ByName<f64>>>,
    /// If those three are estimates, the bouts that were played for them. They may be where the odds are exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail_samples: Option<u64>,
    /// The `measure` if you open with each move whenever you can, and then play on as asked.
    pub values: ByName<f64>,
    /// The error bound of each of `values`.
    pub value_bounds: ByName<f64>,
    /// For an estimate, the margin of each of `values`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_margins: Option<ByName<f64>>,
    /// What a person should be told along with the figures.
    pub notices: Vec<String>,
}

impl Odds {
    /// `win`, `score` or `worth`, whichever is the `measure`.
    pub fn value(&self) -> f64 {
        match self.measure {
            Measure::Win => self.win,
            Measure::Score => self.score,
            Measure::Worth => self.worth,
        }
    }

    /// The `measure`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.value(), self.error_bound, self.margin)
    }

    /// Another of its chances, such as `loss`. In an estimate it has a margin of its own.
    pub fn chance_of(&self, figure: f64) -> Chance {
        let own = Chance::share(figure, self.samples).margin.filter(|_| figure != self.value());
        Chance::of(figure, 0.0, own.or(self.margin))
    }

    /// `length`, as far as it is known.
    pub fn mean_length(&self) -> Option<Mean> {
        self.length.map(|turns| Mean::new(turns, self.length_margin))
    }

    /// `cost`, as far as it is known.
    pub fn mean_cost(&self) -> Option<Mean> {
        self.cost.map(|life| Mean::new(life, self.cost_margin))
    }

    pub(super) fn add_spreads(&mut self, Spreads { left, turns, uses, samples }: Spreads) {
        let each = |figure: fn(&Mean) -> f64| {
            PerSide::from_fn(|side| uses[side].iter().map(|(name, mean)| (name, figure(mean))).collect())
        };
        (self.left, self.turns, self.detail_samples) = (Some(left), Some(turns), samples);
        (self.uses, self.use_margins) =
            (Some(each(|mean| mean.value)), samples.map(|_| each(|mean| mean.margin.unwrap_or(0.0))));
    }

    /// Each of `values`, as far as it is known.
    pub fn openings(&self) -> impl Iterator<Item = (&str, Chance)> {
        self.values.iter().map(|(name, &value)| {
            (name, Chance::of(value, self.value_bounds[name], self.value_margins.as_ref().map(|margins| margins[name])))
        })
    }
}

/// All that the solver knows about one position. It lists only the moves that are available there.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    pub odds: Odds,
    /// How often best play takes each move here.
    pub mix: ByName<f64>,
    /// How often the foe does.
    pub foe_mix: ByName<f64>,
    /// The measure after each of your moves meets each of his.
    pub table: ByName<ByName<f64>>,
}

impl Analysis {
    /// The move that best play takes most often, unless you must pass.
    pub fn best(&self) -> Option<&str> {
        self.mix.iter().reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(name, _)| name)
    }
}

/// The chance of winning every bout of a career.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CareerOdds {
    pub win: f64,
    pub method: Method,
    /// The true chance is proved to be within this of `win`. In an estimate it is 1.
    pub error_bound: f64,
    /// For an estimate, half the width of the chance's 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// For an estimate, the careers that were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
    pub bouts: u32,
    /// Where the rules allow training, the points that the figure assumes each attribute gets after a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<ByName<u32>>,
    /// With `detail`: the chance of getting past each bout, and what is left on entering the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_bout: Option<Vec<BoutPassed>>,
    pub notices: Vec<String>,
}

impl CareerOdds {
    /// `win`, as far as it is known.
    pub fn chance(&self) -> Chance {
        Chance::of(self.win, self.error_bound, self.margin)
    }
}
