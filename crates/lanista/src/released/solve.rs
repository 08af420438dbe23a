//! Exact odds for Gladiators, with a field for each manoeuvre. [`odds`](crate::odds) does the same for any rules.
//!
//! ```
//! use lanista::gladiators::Rules;
//! use lanista::solve::Question;
//!
//! let odds = Question::between(&Rules::published(), "5/10/10".parse()?, "8/11/10".parse()?).odds()?;
//! assert!((odds.win - 0.931_289_79).abs() < 1e-8);
//! # Ok::<(), lanista::Error>(())
//! ```

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::tactic::Tactic;
use super::{per_manoeuvre, watched};
use crate::dice::Dice;
use crate::duel::{self, Player};
use crate::gladiators::{Bout, Fighter, Habit, Manoeuvre, Opponent, PerManoeuvre, Rules, Strategy, Training};
pub use crate::odds::Measure;
use crate::odds::{self, Meter, Strategist, study_turns};
use crate::{Result, Side};

/// Told the share of a long question that is done, from 0 to 1, perhaps from several threads.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// A fight to find the odds of. What is left out comes from the rules.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Question {
    #[schemars(skip_serializing_if = "crate::schema_omits_default")]
    pub rules: Rules,
    /// Left out, the answer is the mean over all starting rolls.
    pub you: Option<Fighter>,
    /// The first foe. Left out, he is the first of the ladder, or the answer is the mean over all rolls.
    pub foe: Option<Fighter>,
    /// `perfect`, `random`, a manoeuvre, or a habit that the rules name.
    pub opponent: Option<String>,
    /// The range at which the first bout starts.
    pub range: Option<u32>,
    /// The turn number at which the first bout starts.
    pub turn: Option<u32>,
    pub turn_limit: Option<u32>,
    pub tactic: Tactic,
    /// In a career, the points for strength and dexterity after each win. Giving a plan allows training.
    pub training: Option<Training>,
}

impl From<&Question> for odds::Question {
    fn from(question: &Question) -> Self {
        Self {
            rules: (&question.rules).into(),
            you: question.you.map(Into::into),
            foe: question.foe.map(Into::into),
            opponent: question.opponent.clone(),
            tactic: Some(question.tactic.name().to_owned()),
            counters: crate::gladiators::starting_range(question.range),
            turn: question.turn,
            turn_limit: question.turn_limit,
            training: question.training.map(Into::into),
        }
    }
}

impl Question {
    /// Best play with rolled fighters.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..Self::default() }
    }

    /// Best play with these fighters.
    pub fn between(rules: &Rules, you: Fighter, foe: Fighter) -> Self {
        Self { you: Some(you), foe: Some(foe), ..Self::new(rules) }
    }

    pub fn against(self, opponent: &str) -> Self {
        Self { opponent: Some(opponent.to_owned()), ..self }
    }

    pub fn playing(self, tactic: Tactic) -> Self {
        Self { tactic, ..self }
    }

    /// The odds of one bout.
    pub fn odds(&self) -> Result<Odds> {
        self.odds_with(&|_| ())
    }

    /// [`Question::odds`], with reports of progress.
    pub fn odds_with(&self, progress: Progress<'_>) -> Result<Odds> {
        watched(progress, |watch| odds::Question::from(self).odds_with(watch)).map(|odds| Odds::of(&odds))
    }

    /// The chance of winning `bouts` in a row.
    pub fn career(&self, bouts: u32) -> Result<CareerOdds> {
        self.career_with(bouts, &|_| ())
    }

    /// [`Question::career`], with reports of progress.
    pub fn career_with(&self, bouts: u32, progress: Progress<'_>) -> Result<CareerOdds> {
        let odds::CareerOdds { win, error_bound, bouts, training, notices } =
            watched(progress, |watch| odds::Question::from(self).career_with(bouts, watch))?;
        Ok(CareerOdds {
            win,
            error_bound,
            bouts,
            training: training.as_ref().map(Training::try_from).transpose()?,
            notices,
        })
    }

    /// The first foe and his habit in words, such as `8/11/10 (habit: published)`.
    #[doc(hidden)]
    pub fn first_foe(&self) -> String {
        odds::Question::from(self).fighters().map(|fighters| fighters.foe).unwrap_or_default()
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
    fn of(odds: &odds::Odds) -> Self {
        let &odds::Odds { win, loss, both_die, draw, score, measure, error_bound, length, .. } = odds;
        Self {
            win,
            loss,
            both_die,
            draw,
            score,
            measure,
            error_bound,
            length,
            values: per_manoeuvre(&odds.values),
            notices: odds.notices.clone(),
        }
    }

    /// `win` or `score`, whichever is the `measure`.
    pub fn value(&self) -> f64 {
        if self.measure == Measure::Score { self.score } else { self.win }
    }
}

/// The chance of winning every bout of a career.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CareerOdds {
    pub win: f64,
    /// The true chance is within this of `win`.
    pub error_bound: f64,
    pub bouts: u32,
    /// The plan that the figure assumes, where the rules allow training.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub training: Option<Training>,
    pub notices: Vec<String>,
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
    pub(crate) fn of(analysis: &odds::Analysis) -> Self {
        let row = |yours: Manoeuvre| analysis.table.get(yours.name()).map(per_manoeuvre).unwrap_or_default();
        let (mix, foe_mix) = (per_manoeuvre(&analysis.mix), per_manoeuvre(&analysis.foe_mix));
        Self { odds: Odds::of(&analysis.odds), mix, foe_mix, table: PerManoeuvre::from_fn(row) }
    }

    /// The manoeuvre that best play takes most often.
    pub fn best(&self) -> Manoeuvre {
        let likelier = |best: Manoeuvre, next: Manoeuvre| if self.mix[next] > self.mix[best] { next } else { best };
        Manoeuvre::ALL.into_iter().fold(Manoeuvre::Bash, likelier)
    }
}

/// The value of every manoeuvre for you, where `bout` stands. Fails if it is over, or too large.
pub fn analyse(bout: &Bout, opponent: &Opponent) -> Result<Analysis> {
    let (bout, opponent) = bout.against(opponent)?;
    let studies = study_turns(std::slice::from_ref(&bout), opponent, &Meter::silent())?;
    Ok(Analysis::of(&studies[0].analysis(bout.rules().outline())))
}

/// Plays the equilibrium, for either side, without sight of the other's manoeuvre.
///
/// It cannot be exploited, though it can be beaten. A bout with no turn limit is played as if
/// [`Opponent::PERFECT_TURN_LIMIT`] turns were always left; give it one with [`Bout::with_turn_limit`].
#[derive(Clone, Debug)]
pub struct Perfect {
    /// The rules of the last bout, and the same behind the interface.
    rules: (Rules, duel::Rules),
    strategist: Strategist,
}

impl Perfect {
    /// Solves `bout` from where it stands. Fails if it is over, or too large.
    pub fn new(bout: &Bout) -> Result<Self> {
        let mut perfect =
            Self { rules: (bout.rules().clone(), bout.rules().into()), strategist: Strategist::default() };
        perfect.mix(bout, Side::You).map(|_| perfect)
    }

    fn mix(&mut self, bout: &Bout, side: Side) -> Result<duel::Mix> {
        if *bout.rules() != self.rules.0 {
            self.rules = (bout.rules().clone(), bout.rules().into());
        }
        self.strategist.mix(&bout.under(&self.rules.1)?, side, Player::Perfect)
    }
}

impl Strategy for Perfect {
    /// In another bout that is over or too large to solve, it plays at random.
    fn choose(&mut self, bout: &Bout, side: Side, dice: &mut dyn Dice) -> Manoeuvre {
        match self.mix(bout, side) {
            Ok(mix) => Manoeuvre::ALL[duel::pick(&mix, dice.draw())],
            Err(_) => Habit::random().choose(bout, side, dice),
        }
    }
}
