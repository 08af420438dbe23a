//! Is a rule set a game? It is if perfect play needs every manoeuvre, no habit gets by, and fights finish.

use schemars::JsonSchema;
use serde::Serialize;

use crate::gladiators::{Fighter, Manoeuvre, Opponent, PerManoeuvre, Rules};
use crate::solve::{Matchup, Meter, Progress, TOLERANCE, Tactic, limit_notices, map_all};
use crate::text::percent;
use crate::{PerSide, Result};

const USUAL_MATCHES: [[u32; 3]; 3] = [[5, 10, 10], [7, 12, 10], [8, 16, 12]];

const LEAST_BAN_COST: f64 = 0.03;
const MOST_HABIT_SCORE: f64 = 0.10;
const MOST_DRAWS: f64 = 0.10;

/// Each figure is a mean over mirror matches. Where you are restricted, the foe knows it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Audit {
    /// Your score with free play, less your score without each manoeuvre.
    pub ban_cost: PerManoeuvre<f64>,
    /// Your best score with one manoeuvre only.
    pub best_habit_score: f64,
    /// How often free perfect play reaches the turn limit.
    pub draw: f64,
    /// Whether every ban costs at least 0.03, the best habit scores at most 0.10, and at most 0.10 are draws.
    pub passed: bool,
    /// The findings in plain words, the overall one first.
    pub verdict: Vec<String>,
    /// The fighters who each met their double.
    pub matches: Vec<Fighter>,
    pub error_bound: f64,
    pub notices: Vec<String>,
}

/// Audits `rules` in mirror matches of `fighters`, or with none given of 5/10/10, 7/12/10 and 8/16/12.
pub fn audit(rules: &Rules, fighters: &[Fighter], progress: Progress<'_>) -> Result<Audit> {
    let usual = USUAL_MATCHES.map(|[strength, constitution, dexterity]| Fighter { strength, constitution, dexterity });
    let matches = if fighters.is_empty() { usual.to_vec() } else { fighters.to_vec() };
    let without = |banned| Manoeuvre::ALL.into_iter().filter(|&manoeuvre| manoeuvre != banned).collect();
    let restrictions: Vec<Vec<Manoeuvre>> = [Manoeuvre::ALL.to_vec()]
        .into_iter()
        .chain(Manoeuvre::ALL.map(without))
        .chain(Manoeuvre::ALL.map(|only| vec![only]))
        .collect();
    let mirror = |&fighter| Matchup::new(rules, PerSide::from_fn(|_| fighter), Opponent::Perfect, Tactic::Best);
    let (matchups, meter): (Vec<_>, _) = (matches.iter().map(mirror).collect(), Meter::new(progress));
    meter.take_on(matchups.iter().map(Matchup::steps).sum::<Result<f64>>()? * restrictions.len() as f64)?;
    let games: Vec<_> =
        matchups.iter().flat_map(|matchup| restrictions.iter().map(move |allowed| (matchup, allowed))).collect();
    let solved = map_all(&games, |(matchup, allowed)| matchup.restricted(allowed, &meter));
    let mean = |figure: &dyn Fn(&[crate::solve::Odds]) -> f64| {
        let mean = solved.chunks(restrictions.len()).map(figure).sum::<f64>() / matches.len() as f64;
        if mean < TOLERANCE { 0.0 } else { mean }
    };
    let toughest =
        matches.iter().copied().max_by_key(|fighter| fighter.constitution / fighter.strength).unwrap_or(usual[0]);
    let mut audit = Audit {
        ban_cost: PerManoeuvre::from_fn(|banned| mean(&|odds| odds[0].score - odds[1 + banned as usize].score)),
        best_habit_score: mean(&|odds| odds[7..].iter().map(|habit| habit.score).fold(0.0, f64::max)),
        draw: mean(&|odds| odds[0].draw),
        passed: false,
        verdict: Vec::new(),
        error_bound: 2.0 * solved.iter().map(|odds| odds.error_bound).fold(0.0, f64::max),
        notices: limit_notices(rules, PerSide::from_fn(|_| toughest), &Opponent::Perfect, rules.turn_limit()),
        matches,
    };
    audit.judge();
    Ok(audit)
}

impl Audit {
    fn judge(&mut self) {
        let idle: Vec<_> = self
            .ban_cost
            .iter()
            .filter(|(_, cost)| **cost < LEAST_BAN_COST)
            .map(|(manoeuvre, _)| manoeuvre.name())
            .collect();
        let (habit, draws) = (percent(self.best_habit_score, 1), percent(self.draw, 1));
        let findings = [
            match idle.len() {
                0 => Ok("Every manoeuvre matters: doing without any one costs 3 points or more.".to_owned()),
                6 => Err("No manoeuvre matters: doing without any one costs less than 3 points.".to_owned()),
                _ => Err(format!(
                    "Some manoeuvres hardly matter: doing without {} costs less than 3 points.",
                    idle.join(" or ")
                )),
            },
            match self.best_habit_score <= MOST_HABIT_SCORE {
                true => Ok(format!("Habits are punished: the best single manoeuvre scores {habit}.")),
                false => Err(format!(
                    "A habit gets by: one manoeuvre, over and over, scores {habit} against a foe who knows it."
                )),
            },
            match self.draw <= MOST_DRAWS {
                true => Ok(format!("Fights finish: {draws} of perfect ones reach the turn limit.")),
                false => Err(format!("Waiting pays: {draws} of perfect fights reach the turn limit.")),
            },
        ];
        self.passed = findings.iter().all(Result::is_ok);
        let overall = if self.passed { "These rules make a game." } else { "These rules fall short of a game." };
        self.verdict = [overall.to_owned()]
            .into_iter()
            .chain(findings.map(|finding| finding.unwrap_or_else(|flaw| flaw)))
            .collect();
    }
}
