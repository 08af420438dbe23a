//! One question for all four searches, which picks the one that fits what was given.

use serde::Serialize;

use super::monsters::tune_monsters;
use super::{Aim, TunedFight, TunedFoes, TunedRecovery, TunedRoster, tune_fight, tune_foes, tune_recovery};
use crate::design::Roster;
use crate::duel::Written;
use crate::odds::{Question, Watch};
use crate::{Error, Result, Side};

/// A fight to change, and what to aim for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TuneQuestion {
    /// The rules, the hero, and perhaps one foe to start from.
    pub question: Question,
    pub aim: Aim,
    /// The monsters whom the hero meets. He may be one of its characters, by name.
    pub roster: Option<Roster>,
    /// Asks for the recovery that gives the aim's chance of winning so many in a row.
    pub bouts: Option<u32>,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Tuned {
    Roster(Box<TunedRoster>),
    Foes(TunedFoes),
    Fight(Box<TunedFight>),
    Recovery(TunedRecovery),
}

impl TuneQuestion {
    pub fn new(question: Question, aim: Aim) -> Self {
        Self { question, aim, roster: None, bouts: None }
    }

    /// Whether its answer will be a new roster.
    pub fn rewrites_the_roster(&self) -> Result<bool> {
        Ok(self.roster.is_some() && self.hero_to_fit_foes_to()?.is_some())
    }

    /// The hero, if each foe is to be fitted to him and nothing else may change.
    fn hero_to_fit_foes_to(&self) -> Result<Option<&Written>> {
        let Question { rules, you, foe, .. } = &self.question;
        let changes_only_foes = !self.aim.changes_more_than_foes(rules)?;
        Ok(you.as_ref().filter(|_| changes_only_foes && foe.is_none() && self.bouts.is_none()))
    }

    fn check(&self) -> Result<()> {
        let (Question { you, foe, opponent, training, .. }, aim) = (&self.question, &self.aim);
        let (has_roster, has_bouts) = (self.roster.is_some(), self.bouts.is_some());
        let flaws = [
            (has_roster && you.is_none(), "a roster is tuned for a hero; name one"),
            (
                has_roster && (foe.is_some() || opponent.is_some() || has_bouts),
                "a roster has its own foes and their habits, so it takes no foe, opponent or bouts",
            ),
            (
                has_bouts && (aim.cost.or(aim.length).is_some() || !aim.change.is_empty()),
                "for several bouts only the recovery is changed, and only to meet a target chance",
            ),
            (training.is_some() && !has_bouts, "training comes between bouts, so give their number too"),
        ];
        flaws.into_iter().find(|(is_found, _)| *is_found).map_or(Ok(()), |(_, flaw)| Err(Error::invalid(flaw)))
    }
}

impl Tuned {
    pub fn notices(&self) -> &[String] {
        match self {
            Self::Roster(tuned) => &tuned.notices,
            Self::Foes(tuned) => &tuned.notices,
            Self::Fight(tuned) => &tuned.notices,
            Self::Recovery(tuned) => &tuned.notices,
        }
    }
}

/// With `bouts` it finds the recovery. For a hero who is to stay as he is, it changes each monster of the roster, or
/// with no roster it finds foes. Otherwise it finds the least change to the one fight.
pub fn tune(asked: &TuneQuestion, watch: Watch<'_>) -> Result<Tuned> {
    asked.check()?;
    let TuneQuestion { question, aim, roster, bouts } = asked;
    Ok(match (bouts, asked.hero_to_fit_foes_to()?, roster) {
        (Some(bouts), ..) => Tuned::Recovery(tune_recovery(question, *bouts, aim, watch)?),
        (None, Some(hero), Some(roster)) => Tuned::Roster(tune_monsters(roster, hero, aim, watch)?.into()),
        (None, Some(hero), None) => {
            let hero = question.rules.fighter_for(Side::You, hero.clone())?;
            Tuned::Foes(tune_foes(&question.rules, &hero, question.opponent.as_deref(), aim, watch)?)
        }
        (None, None, _) => Tuned::Fight(tune_fight(question, roster.as_ref(), aim, watch)?.into()),
    })
}
