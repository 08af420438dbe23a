use schemars::JsonSchema;
use serde::Serialize;

use super::TOLERANCE;
use super::matrix::{Matrix, dot};
use crate::gladiators::{Manoeuvre, Mix, Outcome, PerManoeuvre};

/// The figure that best play maximises, and that `error_bound` covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// Against a habit.
    Win,
    /// Against perfect play.
    Score,
}

impl Measure {
    pub(crate) fn of(self, outcome: Outcome) -> f64 {
        match self {
            Self::Win => outcome.score().floor(),
            Self::Score => outcome.score(),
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
    /// The turn limit comes first, or the fight never ends.
    pub draw: f64,
    /// `win` plus half of `both_die` and `draw`.
    pub score: f64,
    pub measure: Measure,
    /// The true value of the `measure` is within this of the one given.
    pub error_bound: f64,
    /// The expected number of turns, unless that did not converge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// The `measure` if you open with each manoeuvre, and then play on as asked.
    pub values: PerManoeuvre<f64>,
    /// What a person should be told along with the figures.
    pub notices: Vec<String>,
}

impl Odds {
    pub(super) fn new(measure: Measure, outcomes: [f64; 4], length: Option<f64>, error_bound: f64) -> Self {
        let [win, loss, both_die, draw] = outcomes.map(chance);
        let (score, error_bound) = (chance(score(win, both_die, draw)), chance(error_bound));
        let (values, notices) = Default::default();
        Self { win, loss, both_die, draw, score, measure, error_bound, length, values, notices }
    }

    /// `win` or `score`, whichever is the `measure`.
    pub fn value(&self) -> f64 {
        match self.measure {
            Measure::Win => self.win,
            Measure::Score => self.score,
        }
    }

    /// The odds when each of `all` is as likely as the next.
    pub(super) fn mean(all: &[Self]) -> Self {
        let mean = |figure: &dyn Fn(&Self) -> f64| all.iter().map(figure).sum::<f64>() / all.len() as f64;
        let outcomes =
            [mean(&|odds| odds.win), mean(&|odds| odds.loss), mean(&|odds| odds.both_die), mean(&|odds| odds.draw)];
        let length = all.iter().map(|odds| odds.length).sum::<Option<f64>>().map(|sum| sum / all.len() as f64);
        Self {
            values: PerManoeuvre::from_fn(|manoeuvre| mean(&|odds| odds.values[manoeuvre])),
            ..Self::new(all[0].measure, outcomes, length, mean(&|odds| odds.error_bound))
        }
    }
}

#[inline]
pub(super) fn score(win: f64, both_die: f64, draw: f64) -> f64 {
    win + Outcome::Draw.score() * (both_die + draw)
}

/// Rounding can carry a sum of chances a hair outside 0 to 1.
pub(super) fn chance(sum: f64) -> f64 {
    sum.clamp(0.0, 1.0) + 0.0
}

pub(crate) fn bound_notice(error_bound: f64) -> Option<String> {
    (error_bound > TOLERANCE).then(|| {
        format!("The fight can go on for very long, so the answer is proved only to within {error_bound:.1e}.")
    })
}

/// All that the solver knows about one position.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    pub odds: Odds,
    /// How often best play takes each manoeuvre here.
    pub mix: PerManoeuvre<f64>,
    /// How often the foe does.
    pub foe_mix: PerManoeuvre<f64>,
    /// The measure after each of your manoeuvres meets each of his.
    pub table: PerManoeuvre<PerManoeuvre<f64>>,
}

impl Analysis {
    pub(super) fn new(odds: Odds, table: &Matrix, mix: Mix, foe_mix: Mix) -> Self {
        Self {
            odds: Odds { values: table.map(|row| chance(dot(&row, &foe_mix))).into(), ..odds },
            mix: mix.into(),
            foe_mix: foe_mix.into(),
            table: table.map(|row| row.map(chance).into()).into(),
        }
    }

    /// The manoeuvre that best play takes most often.
    pub fn best(&self) -> Manoeuvre {
        let likelier = |best: Manoeuvre, next: Manoeuvre| if self.mix[next] > self.mix[best] { next } else { best };
        Manoeuvre::ALL.into_iter().fold(Manoeuvre::Bash, likelier)
    }
}
