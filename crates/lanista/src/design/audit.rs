//! Is a rule set a game? It is if perfect play needs every move, no habit gets by, and fights finish.

use schemars::JsonSchema;
use serde::Serialize;

use crate::duel::{Fighter, Moves, Player, Rules};
use crate::odds::{Meter, Odds, TOLERANCE, Watch, limit_notices, restricted};
use crate::text::percent;
use crate::{ByName, Error, PerSide, Result};

const LEAST_BAN_COST: f64 = 0.03;
const MOST_HABIT_SCORE: f64 = 0.10;
const MOST_DRAWS: f64 = 0.10;

/// Each figure is a mean over mirror matches. Where you are restricted, the foe knows it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Audit {
    /// Your score with free play.
    pub score: f64,
    /// That, less your score without each move. A move that you could never have is left out.
    pub ban_cost: ByName<f64>,
    /// Your best score with one move only.
    pub best_habit_score: f64,
    /// How often free perfect play ends in a draw.
    pub draw: f64,
    /// Whether every ban costs at least 0.03, the best habit scores at most 0.10, and at most 0.10 are draws.
    pub passed: bool,
    /// The findings in plain words, the overall one first.
    pub verdict: Vec<String>,
    /// The fighters who each met their double.
    pub matches: Vec<Fighter>,
    /// The moves that you could never have in those matches.
    pub never_available: Vec<String>,
    pub error_bound: f64,
    pub notices: Vec<String>,
}

/// The fighters of `[you]` and `[foe]`, with the middle value of each roll; or the first foe, if there are none.
fn own_fighters(rules: &Rules) -> Result<Vec<Fighter>> {
    let outline = rules.outline();
    let mut own =
        rules.extras().auditors().iter().map(|&written| rules.fighter(written)).collect::<Result<Vec<_>>>()?;
    if own.is_empty() {
        let foe = outline.foe.as_ref().or(outline.ladder.first().and_then(|rung| rung.first()).map(|foe| &foe.rolls));
        own = outline.you.iter().chain(foe).map(|rolls| rolls.median()).collect();
        own.dedup();
    }
    if own.is_empty() {
        let advice = format!("give one as {}, or add a [you] table to the rules", outline.fighter_form());
        return Err(
            Error::invalid("no fighter is given for the audit, and these rules have none of their own").suggest(advice)
        );
    }
    Ok(own)
}

/// Audits `rules` in mirror matches of `fighters`, or with none given of the rules' own.
pub fn audit(rules: &Rules, fighters: &[Fighter], watch: Watch<'_>) -> Result<Audit> {
    let (outline, meter) = (rules.outline(), Meter::new(watch));
    let matches = if fighters.is_empty() { own_fighters(rules)? } else { fighters.to_vec() };
    matches.iter().try_for_each(|fighter| outline.check_fits(fighter))?;
    let mirrors: Vec<_> = matches.iter().map(|fighter| PerSide::from_fn(|_| fighter.clone())).collect();
    let yours: Moves =
        (0..outline.moves.len()).filter(|&index| outline.moves[index].only_for != Some(crate::Side::Foe)).collect();
    let bans = yours.iter().map(|banned| Moves::ALL.without(banned));
    let restrictions: Vec<Moves> =
        [Moves::ALL].into_iter().chain(bans).chain(yours.iter().map(|only| [only].into_iter().collect())).collect();
    let games: Vec<_> =
        mirrors.iter().flat_map(|mirror| restrictions.iter().map(|&allowed| (mirror.clone(), allowed))).collect();
    let (solved, ever): (Vec<Odds>, Vec<Moves>) = restricted(rules, &games, &meter)?.into_iter().unzip();
    let ever = ever.into_iter().step_by(restrictions.len()).fold(Moves::NONE, Moves::and);
    let mean = |figure: &dyn Fn(&[Odds]) -> f64| {
        let mean = solved.chunks(restrictions.len()).map(figure).sum::<f64>() / matches.len() as f64;
        if mean < TOLERANCE { 0.0 } else { mean }
    };
    let place = |index: usize| yours.iter().position(|known| known == index).unwrap_or(0);
    let about_the_limit = |mirror| limit_notices(rules, mirror, Player::Perfect, outline.turn_limit);
    let never = (0..outline.moves.len()).filter(|&index| !ever.contains(index));
    let mut audit = Audit {
        score: mean(&|odds| odds[0].score),
        ban_cost: outline.by_move(ever, |banned| mean(&|odds| odds[0].score - odds[1 + place(banned)].score)),
        best_habit_score: mean(&|odds| {
            ever.iter().map(|only| odds[1 + yours.len() + place(only)].score).fold(0.0, f64::max)
        }),
        draw: mean(&|odds| odds[0].draw),
        passed: false,
        verdict: Vec::new(),
        never_available: never.map(|index| outline.moves[index].name.clone()).collect(),
        error_bound: 2.0 * solved.iter().map(|odds| odds.error_bound).fold(0.0, f64::max),
        notices: mirrors.iter().map(about_the_limit).max_by_key(Vec::len).unwrap_or_default(),
        matches,
    };
    audit.judge(outline.move_word());
    Ok(audit)
}

impl Audit {
    /// `word` is what the rules call a move.
    fn judge(&mut self, word: &str) {
        let idle: Vec<_> =
            self.ban_cost.iter().filter(|(_, cost)| **cost < LEAST_BAN_COST).map(|(name, _)| name).collect();
        let (habit, draws) = (percent(self.best_habit_score, 1), percent(self.draw, 1));
        let findings = [
            match idle.len() {
                all if all == self.ban_cost.len() => {
                    Err(format!("No {word} matters: doing without any one costs less than 3 points."))
                }
                0 => Ok(format!("Every {word} matters: doing without any one costs 3 points or more.")),
                _ => Err(format!(
                    "Some {word}s hardly matter: doing without {} costs less than 3 points.",
                    idle.join(" or ")
                )),
            },
            match self.best_habit_score <= MOST_HABIT_SCORE {
                true => Ok(format!("Habits are punished: the best single {word} scores {habit}.")),
                false => Err(format!(
                    "A habit gets by: one {word}, over and over, scores {habit} against a foe who knows it."
                )),
            },
            match self.draw <= MOST_DRAWS {
                true => Ok(format!("Fights finish: {draws} of perfect ones are drawn.")),
                false => Err(format!("Waiting pays: {draws} of perfect fights are drawn.")),
            },
        ];
        self.passed = findings.iter().all(Result::is_ok);
        let overall = if self.passed { "These rules make a game." } else { "These rules fall short of a game." };
        self.verdict = [overall.to_owned()]
            .into_iter()
            .chain(findings.map(|finding| finding.unwrap_or_else(|flaw| flaw)))
            .collect();
        if !self.never_available.is_empty() {
            self.verdict.push(format!(
                "Never available to you in these matches, and so not judged: {}.",
                self.never_available.join(", ")
            ));
        }
    }
}
