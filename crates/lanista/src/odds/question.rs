use schemars::JsonSchema;
use serde::Deserialize;

use super::budget::{Meter, Watch, unwatched};
use super::estimate::{Purpose, Sampler, StrongPlay};
use super::exact::career::Career;
use super::notices::unfinished_notice;
use super::terms::Terms;
use super::{Accuracy, CareerOdds, Effort, Method, Odds, accuracy_notices};
use crate::duel::{Bout, Contender, Habit, Player, Rolls, Rules, Written};
use crate::{ByName, PerSide, Result, Side, text};

/// A fight to find the odds of. What is left out comes from the rules.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Question {
    #[schemars(skip_serializing_if = "crate::schema_omits_default")]
    pub rules: Rules,
    /// Left out, the answer is the mean over all starting rolls.
    pub you: Option<Written>,
    /// The first foe. Left out, he is the first of the ladder, or the answer is the mean over all rolls.
    pub foe: Option<Written>,
    /// `perfect`, `random`, a move, or a habit that the rules name.
    pub opponent: Option<String>,
    /// `best`, which it is if left out, or any habit.
    pub tactic: Option<String>,
    /// Shared counters that start the first bout at other values.
    pub counters: Option<ByName<i32>>,
    /// Short for the counter of this name.
    pub range: Option<i32>,
    /// The turn number at which the first bout starts.
    pub turn: Option<u32>,
    pub turn_limit: Option<u32>,
    /// In a career under rules that have training, the points for each attribute after a win. Giving a plan allows training.
    pub training: Option<ByName<u32>>,
    /// Left out, the answer is exact where that takes about ten seconds or less, and otherwise an estimate.
    pub method: Option<Method>,
    /// Half the width of an estimate's 95% interval. It is 0.005 if left out.
    pub margin: Option<f64>,
    /// The seed of an estimate's dice. Left out, it is always the same.
    #[serde(with = "crate::decimal::optional")]
    #[schemars(with = "Option<crate::decimal::Decimal>", skip_serializing_if = "crate::schema_omits_default")]
    pub seed: Option<u64>,
}

impl Question {
    /// Best play with the rules' own fighters.
    pub fn new(rules: &Rules) -> Self {
        let (you, foe, opponent, tactic, counters, range, turn, turn_limit, training) = Default::default();
        let (rules, (method, margin, seed)) = (rules.clone(), Default::default());
        Self { rules, you, foe, opponent, tactic, counters, range, turn, turn_limit, training, method, margin, seed }
    }

    /// Best play with these fighters.
    pub fn between(rules: &Rules, you: impl Into<Written>, foe: impl Into<Written>) -> Self {
        Self { you: Some(you.into()), foe: Some(foe.into()), ..Self::new(rules) }
    }

    pub fn against(self, opponent: &str) -> Self {
        Self { opponent: Some(opponent.to_owned()), ..self }
    }

    pub fn playing(self, tactic: &str) -> Self {
        Self { tactic: Some(tactic.to_owned()), ..self }
    }

    pub fn with_accuracy(self, Accuracy { method, margin, seed }: Accuracy) -> Self {
        Self { method, margin, seed, ..self }
    }

    pub(crate) fn meter<'a>(&self, watch: Watch<'a>) -> Result<Meter<'a>> {
        Meter::asked(Accuracy::new(self.method, self.margin, self.seed), watch)
    }

    /// The odds of one bout.
    pub fn odds(&self) -> Result<Odds> {
        self.odds_with(&unwatched)
    }

    /// [`Question::odds`], for a watcher who may cancel it.
    pub fn odds_with(&self, watch: Watch<'_>) -> Result<Odds> {
        let (mut terms, meter) = (self.terms()?, self.meter(watch)?);
        let (about_the_learner, about_the_limit) = (terms.about_the_learner(1)?, terms.settle_limit(1, None, &meter)?);
        let mut odds = terms.odds(&meter)?;
        odds.notices.splice(..0, about_the_limit);
        odds.notices.extend(about_the_learner.into_iter().chain(terms.warnings(1)));
        Ok(odds)
    }

    /// The chance of winning `bouts` in a row.
    pub fn career(&self, bouts: u32) -> Result<CareerOdds> {
        self.career_with(bouts, &unwatched)
    }

    /// [`Question::career`], for a watcher who may cancel it.
    pub fn career_with(&self, bouts: u32, watch: Watch<'_>) -> Result<CareerOdds> {
        self.career_by(bouts, Effort::Show, &self.meter(watch)?)
    }

    pub(crate) fn career_by(&self, bouts: u32, effort: Effort, meter: &Meter<'_>) -> Result<CareerOdds> {
        let rules =
            self.training.as_ref().map_or_else(|| Ok(self.rules.clone()), |plan| self.rules.with_training(plan))?;
        let mut terms = Terms { rules, ..self.terms()? };
        let about_the_learner = terms.about_the_learner(bouts)?;
        terms.check_length(bouts)?;
        let mut notices: Vec<_> = terms.settle_limit(bouts, None, meter)?.into_iter().collect();
        let scenario = terms.career(bouts)?;
        let estimate = |meter: &Meter<'_>| {
            let play = StrongPlay::find(&scenario, Purpose::Figure, meter)?;
            let tally = Sampler::new(&scenario, &play, meter).until_within(meter.accuracy.margin())?;
            Ok((tally.chance(), Some(tally)))
        };
        let (chance, tally) =
            meter.exact_or(|meter| Ok((Career::solve(&terms, bouts, effort, meter)?, None)), estimate)?;
        // In a career, best play is always a reply to the foe's.
        let foes = scenario.rungs.iter().flatten().map(|foe| foe.player).chain([Player::Habit(Habit::Random)]);
        notices.extend(accuracy_notices(
            [chance],
            &foes.map(|foe| PerSide { you: terms.tactic, foe }).collect::<Vec<_>>(),
        ));
        notices.extend(tally.as_ref().and_then(|tally| unfinished_notice(tally.unfinished())));
        notices.extend(about_the_learner.into_iter().chain(terms.warnings(bouts)));
        Ok(CareerOdds {
            win: chance.low,
            method: chance.method(),
            error_bound: chance.error_bound(),
            margin: chance.margin,
            samples: tally.map(|tally| tally.bouts),
            bouts,
            training: terms.rules.outline().recovery.as_ref().and_then(|recovery| recovery.plan.clone()),
            notices,
        })
    }

    /// Who meets whom, in words, such as `hp=20,armour=16` and `ogre (habit: brute)`.
    pub fn fighters(&self) -> Result<PerSide<String>> {
        let terms = self.terms()?;
        let fixed = |rolls: &Rolls| {
            let (fighter, is_named) = (rolls.unrolled(), rolls.greatest().identity.is_some());
            let is_the_rules_own = Side::BOTH.into_iter().any(|side| self.rules.outline().seat(side) == Some(rolls));
            (rolls.count() == 1.0 || is_named || !is_the_rules_own).then(|| fighter.to_string())
        };
        let foe = match &terms.contenders(0)?[..] {
            [Contender { rolls, habit, .. }] => {
                format!(
                    "{} (habit: {})",
                    fixed(rolls).unwrap_or_else(|| "a rolled foe".to_owned()),
                    text::printable(habit)
                )
            }
            several => format!("one of {} foes", several.len()),
        };
        Ok(PerSide { you: fixed(&terms.you).unwrap_or_else(|| "a rolled fighter".to_owned()), foe })
    }

    pub(crate) fn terms(&self) -> Result<Terms> {
        let (rules, outline) = (&self.rules, self.rules.outline());
        let fighter = |side, written: &Option<Written>| {
            written.clone().map(|written| rules.fighter_for(side, written)).transpose()
        };
        let turns = |what, turns: Option<u32>| turns.map(|turns| Bout::checked_turns(what, turns)).transpose();
        let terms = Terms {
            rules: rules.clone(),
            you: outline.your_rolls(fighter(Side::You, &self.you)?)?,
            wins: 0,
            first_foe: fighter(Side::Foe, &self.foe)?,
            opponent: self.opponent.clone(),
            tactic: rules.tactic(self.tactic.as_deref().unwrap_or("best"))?,
            presets: outline.presets(self.counters.as_ref(), self.range)?,
            turn: turns("the turn number", self.turn)?.unwrap_or(1),
            limit: turns("the turn limit", self.turn_limit)?.or(outline.turn_limit),
            lengthened: None,
        };
        outline.check_has_move(terms.tactic, Side::You, [terms.you.greatest()].into_iter())?;
        if let (Some(Ok(opponent)), Ok(foes)) =
            (self.opponent.as_deref().map(|name| rules.opponent(name)), terms.contenders(0))
        {
            outline.check_has_move(opponent, Side::Foe, foes.iter().map(|foe| foe.rolls.greatest()))?;
        }
        Ok(terms)
    }
}
