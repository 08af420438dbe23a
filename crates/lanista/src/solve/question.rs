use schemars::JsonSchema;
use serde::Deserialize;

use super::career::{Career, CareerOdds};

use super::matchup::{Matchup, Probe};
use super::odds::{Odds, bound_notice};
use super::tactic::Tactic;
use super::work::{self, Meter, Progress, map_all};
use crate::gladiators::{Bout, Fighter, Lineup, Manoeuvre, Opponent, Rolls, Rules, Training};
use crate::{PerSide, Result, Side};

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

/// A question's first bout, checked.
pub(super) struct Opening {
    pub(super) you: Rolls,
    pub(super) range: u32,
    pub(super) turn: u32,
    pub(super) limit: Option<u32>,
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

    /// The chance of winning `bouts` in a row.
    pub fn career(&self, bouts: u32) -> Result<CareerOdds> {
        self.career_with(bouts, &|_| ())
    }

    /// [`Question::career`], with reports of progress.
    pub fn career_with(&self, bouts: u32, progress: Progress<'_>) -> Result<CareerOdds> {
        Career::new(self, bouts)?.solve(&Meter::new(progress))
    }

    /// [`Question::odds`], with reports of progress.
    pub fn odds_with(&self, progress: Progress<'_>) -> Result<Odds> {
        let Opening { you, range, turn, limit } = self.opening()?;
        let contender = self.lineup().first();
        let (foe, opponent) = (contender.rolls, contender.opponent(&self.rules)?);
        let builds = you.build_count() * foe.build_count();
        let matchup = |fighters| Matchup {
            turn,
            limit: opponent.turn_limit(limit),
            ..Matchup::new(&self.rules, fighters, opponent.clone(), self.tactic).one_of(builds)
        };
        let greatest = PerSide { you: you.greatest(), foe: foe.greatest() };
        work::check_builds(builds, matchup(greatest).steps()?)?;
        work::check_openings(f64::from(you.constitution.faces()) * f64::from(foe.constitution.faces()))?;
        let matchups: Vec<_> =
            you.builds().flat_map(|you| foe.builds().map(move |foe| PerSide { you, foe })).map(matchup).collect();
        let meter = Meter::new(progress);
        meter.take_on(matchups.iter().map(Matchup::steps).sum::<Result<f64>>()?)?;
        let probes: Vec<_> = you
            .constitution
            .values()
            .flat_map(|yours| foe.constitution.values().map(move |his| Probe::opening(range, yours, his)))
            .collect();
        let mut odds = Odds::mean(&map_all(&matchups, |matchup| {
            Odds::mean(&matchup.analyse(&probes, &meter).into_iter().map(|analysis| analysis.odds).collect::<Vec<_>>())
        }));
        odds.notices = limit_notices(&self.rules, greatest, &opponent, limit);
        // The warning that fighters are too tough is a guess, which the answer may refute.
        odds.notices.truncate(if odds.draw < 0.05 { 1 } else { 2 });
        odds.notices.extend(bound_notice(odds.error_bound));
        Ok(odds)
    }

    /// The first foe and his habit in words, such as `8/11/10 (habit: published)`.
    #[doc(hidden)]
    pub fn first_foe(&self) -> String {
        let contender = self.lineup().first();
        let fighter = contender.rolls.greatest();
        let who = if contender.rolls == fighter.into() { fighter.to_string() } else { "a rolled foe".to_owned() };
        format!("{who} (habit: {})", crate::text::printable(&contender.habit))
    }

    pub(super) fn lineup(&self) -> Lineup<'_> {
        Lineup { rules: &self.rules, first: self.foe, opponent: self.opponent.as_deref() }
    }

    pub(super) fn opening(&self) -> Result<Opening> {
        let you = self.you.map_or(self.rules.your_rolls(), Rolls::from);
        let mut bout = Bout::new(&self.rules, you.greatest(), self.foe.unwrap_or(you.greatest()));
        bout = bout.starting(self.range, self.turn)?;
        if let Some(turns) = self.turn_limit {
            bout = bout.with_turn_limit(turns)?;
        }
        Ok(Opening { you, range: bout.range(), turn: bout.turn(), limit: bout.turns_left() })
    }
}

/// What to say when perfect play brings its own turn limit to rules that have none.
pub(crate) fn limit_notices(
    rules: &Rules,
    fighters: PerSide<Fighter>,
    opponent: &Opponent,
    limit: Option<u32>,
) -> Vec<String> {
    let (Some(brought), None) = (opponent.turn_limit(limit), limit) else { return Vec::new() };
    // Whoever is losing keeps his distance, so what counts is the hardest blow at the greatest range.
    let blows_needed = |striker: Side| {
        let blow = |manoeuvre| rules.damage(&fighters[striker], manoeuvre, rules.greatest_range());
        fighters[!striker].constitution.div_ceil(blow(Manoeuvre::Bash).max(blow(Manoeuvre::Stab)).max(1))
    };
    let blows = blows_needed(Side::You).min(blows_needed(Side::Foe));
    let mut notices = vec![format!(
        "Perfect play needs a turn limit and these rules have none, so a bout is drawn after {brought} turns."
    )];
    if blows > brought {
        notices.push(format!(
            "These fighters are too tough to finish within it: at full range a kill takes {blows} blows. Set a longer turn limit."
        ));
    }
    notices
}
