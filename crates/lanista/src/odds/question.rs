//! A question as a user asks it, with names and fighters as text. It is checked into `Terms`, and then answered by
//! `first_bout` or `whole_career`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::budget::{Meter, Watch, unwatched};
use super::terms::{Depth, Terms};
use super::{Accuracy, CareerOdds, Effort, Method, Odds};
use crate::duel::{Bout, Contender, Rolls, Rules, Written, checked_slips};
use crate::{ByName, PerSide, Result, Side, text};

const WORK_OF_A_FIRST_LOOK: f64 = 1.5e7;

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
    /// The chance, on each of your turns, that you make any available move in place of your tactic's, unplanned.
    pub slips: Option<f64>,
    /// Whether to give the life that a win costs.
    pub cost: bool,
    /// Whether to give that, and the spreads of what is left, of the turns and of the moves. In a career, it gives each bout.
    pub detail: bool,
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
    /// Asks for a first look, in about half a second. An estimate then has a margin of 0.02 or more, and weaker best play.
    pub quick: bool,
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
        let (you, foe, opponent, tactic, slips, cost, detail, quick) = Default::default();
        let (counters, range, turn, turn_limit, training, method, margin, seed) = Default::default();
        Self {
            rules: rules.clone(),
            you,
            foe,
            opponent,
            tactic,
            slips,
            cost,
            detail,
            quick,
            counters,
            range,
            turn,
            turn_limit,
            training,
            method,
            margin,
            seed,
        }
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

    /// Asks also for what the fight costs, in full.
    pub fn in_detail(self) -> Self {
        Self { detail: true, ..self }
    }

    pub fn with_accuracy(self, Accuracy { method, margin, seed }: Accuracy) -> Self {
        Self { method, margin, seed, ..self }
    }

    pub(crate) fn meter<'a>(&self, watch: Watch<'a>) -> Result<Meter<'a>> {
        let meter = Meter::asked(Accuracy::new(self.method, self.margin, self.seed), watch)?;
        Ok(if self.quick { meter.with_allowance(WORK_OF_A_FIRST_LOOK).no_closer_than(0.02) } else { meter })
    }

    /// The odds of one bout.
    pub fn odds(&self) -> Result<Odds> {
        self.odds_with(&unwatched)
    }

    /// [`Question::odds`], for a watcher who may cancel it.
    pub fn odds_with(&self, watch: Watch<'_>) -> Result<Odds> {
        self.terms()?.odds(&self.meter(watch)?)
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
        self.terms_of_a_career()?.career_odds(bouts, effort, meter)
    }

    pub(crate) fn terms_of_a_career(&self) -> Result<Terms> {
        let rules =
            self.training.as_ref().map_or_else(|| Ok(self.rules.clone()), |plan| self.rules.with_training(plan))?;
        Ok(Terms { rules, ..self.terms()? })
    }

    /// Such as `hp=20 against ogre (habit: brute), with best play`. With `bouts`, it is of winning so many in a row.
    pub fn in_words(&self, bouts: Option<u32>) -> Result<String> {
        let (terms, PerSide { you, foe }) = (self.terms()?, self.fighters()?);
        let (you, play) =
            (you.replacen("a rolled", "A rolled", 1), self.rules.play_in_words(terms.tactic, terms.slips));
        Ok(match bouts {
            None => format!("{you} against {foe}, with {play}"),
            Some(1) => format!("{you}, with {play}, wins the bout"),
            Some(bouts) => format!("{you}, with {play}, wins {bouts} bouts in a row"),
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
            foe_changes: Vec::new(),
            tactic: rules.tactic(self.tactic.as_deref().unwrap_or("best"))?,
            slips: checked_slips(self.slips)?,
            depth: match (self.detail, self.cost) {
                (true, _) => Depth::Spreads,
                (_, true) => Depth::Cost,
                _ => Depth::Odds,
            },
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
