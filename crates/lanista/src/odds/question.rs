use schemars::JsonSchema;
use serde::Deserialize;

use super::career::Career;
use super::checked::Checked;
use super::work::{Meter, Watch, unwatched};
use super::{CareerOdds, Effort, Odds};
use crate::duel::{Bout, Contender, Player, Rolls, Rules, Written};
use crate::{ByName, PerSide, Result, text};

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
}

impl Question {
    /// Best play with the rules' own fighters.
    pub fn new(rules: &Rules) -> Self {
        let (you, foe, opponent, tactic, counters, range, turn, turn_limit, training) = Default::default();
        Self { rules: rules.clone(), you, foe, opponent, tactic, counters, range, turn, turn_limit, training }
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

    /// The odds of one bout.
    pub fn odds(&self) -> Result<Odds> {
        self.odds_with(&unwatched)
    }

    /// [`Question::odds`], for a watcher who may cancel it.
    pub fn odds_with(&self, watch: Watch<'_>) -> Result<Odds> {
        let terms = self.terms()?;
        let notice = terms.about_the_learner(1)?;
        let (_, mut odds) = terms.figures(terms.tactic, None, &Meter::new(watch))?;
        odds.notices.extend(notice.into_iter().chain(terms.warnings(1)));
        Ok(odds)
    }

    /// The chance of winning `bouts` in a row.
    pub fn career(&self, bouts: u32) -> Result<CareerOdds> {
        self.career_with(bouts, &unwatched)
    }

    /// [`Question::career`], for a watcher who may cancel it.
    pub fn career_with(&self, bouts: u32, watch: Watch<'_>) -> Result<CareerOdds> {
        let terms = self.career_terms()?;
        let notice = terms.about_the_learner(bouts)?;
        let mut odds = Career::solve(&terms, bouts, Effort::Show, &Meter::new(watch))?;
        odds.notices.extend(notice.into_iter().chain(terms.warnings(bouts)));
        Ok(odds)
    }

    /// The career with another `tactic`, and no more work than its first attempt.
    pub(crate) fn career_in_brief(&self, tactic: Player, bouts: u32, watch: Watch<'_>) -> Result<CareerOdds> {
        Career::solve(&Checked { tactic, ..self.career_terms()? }, bouts, Effort::Search, &Meter::new(watch))
    }

    fn career_terms(&self) -> Result<Checked> {
        let rules =
            self.training.as_ref().map_or_else(|| Ok(self.rules.clone()), |plan| self.rules.with_training(plan))?;
        Ok(Checked { rules, ..self.terms()? })
    }

    /// Who meets whom, in words, such as `5/10/10` and `8/11/10 (habit: published)`.
    pub fn fighters(&self) -> Result<PerSide<String>> {
        let terms = self.terms()?;
        let fixed = |rolls: &Rolls| (rolls.count() == 1.0).then(|| rolls.greatest().to_string());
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

    pub(crate) fn terms(&self) -> Result<Checked> {
        let (rules, outline) = (&self.rules, self.rules.outline());
        let fighter = |written: &Option<Written>| written.clone().map(|written| rules.fighter(written)).transpose();
        let turns = |what, turns: Option<u32>| turns.map(|turns| Bout::checked_turns(what, turns)).transpose();
        Ok(Checked {
            rules: rules.clone(),
            you: outline.your_rolls(fighter(&self.you)?)?,
            wins: 0,
            first_foe: fighter(&self.foe)?,
            opponent: self.opponent.clone(),
            tactic: rules.tactic(self.tactic.as_deref().unwrap_or("best"))?,
            presets: outline.presets(self.counters.as_ref(), self.range)?,
            turn: turns("the turn number", self.turn)?.unwrap_or(1),
            limit: turns("the turn limit", self.turn_limit)?.or(outline.turn_limit),
        })
    }
}
