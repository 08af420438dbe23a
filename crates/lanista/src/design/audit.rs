//! Is a rule set a game? It is if perfect play needs every move, no habit gets by, and fights finish.

use schemars::JsonSchema;
use serde::Serialize;

use super::grade::worst_case;
use crate::duel::{Fighter, Habit, Moves, Outline, Player, Rules};
use crate::odds::{Chance, Meter, Odds, Offered, Question, TOLERANCE, Watch, limit_notices, restricted};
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
    /// That, less your score without each move, which you still make where you have no other. A move that you
    /// could never have is left out.
    pub ban_cost: ByName<f64>,
    /// The move that scores most if you make it whenever you can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_habit: Option<String>,
    /// Its score against the best reply, which is the `worst_case` of its grade.
    pub best_habit_score: f64,
    /// How often free perfect play ends in a draw, which an escape is too.
    pub draw: f64,
    /// Whether you ever have a choice, every ban costs at least 0.03, the best habit scores at most 0.10, and at most 0.10 are draws.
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
    let mut own = outline.auditors.clone();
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
    let restrictions: Vec<Moves> = [Moves::ALL].into_iter().chain(bans).collect();
    let games: Vec<_> =
        mirrors.iter().flat_map(|mirror| restrictions.iter().map(|&allowed| (mirror.clone(), allowed))).collect();
    let (solved, offered): (Vec<Odds>, Vec<Offered>) = restricted(rules, &games, &meter)?.into_iter().unzip();
    let in_free_play = |moves: fn(&Offered) -> Moves| {
        offered.iter().step_by(restrictions.len()).map(moves).fold(Moves::NONE, Moves::and)
    };
    let (ever, as_a_choice) = (in_free_play(|offered| offered.ever), in_free_play(|offered| offered.as_a_choice));
    let best_habit = best_habit(rules, &matches, ever, &meter)?;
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
        best_habit: best_habit.map(|(index, _)| outline.moves[index].name.clone()),
        best_habit_score: best_habit.map(|(_, score)| score.low).filter(|&score| score >= TOLERANCE).unwrap_or(0.0),
        draw: mean(&|odds| odds[0].draw),
        passed: false,
        verdict: Vec::new(),
        never_available: never.map(|index| outline.moves[index].name.clone()).collect(),
        error_bound: 2.0 * solved.iter().map(|odds| odds.error_bound).fold(0.0, f64::max),
        notices: mirrors.iter().map(about_the_limit).max_by_key(Vec::len).unwrap_or_default(),
        matches,
    };
    audit.notices.extend(rules.notices_for(&PerSide::from_fn(|_| audit.matches.clone())));
    audit.judge(outline, &as_a_choice.iter().map(|index| outline.moves[index].name.as_str()).collect::<Vec<_>>());
    Ok(audit)
}

/// The one of `moves` with the best grade, as a mean over the mirror matches of `fighters`, and that grade.
fn best_habit(rules: &Rules, fighters: &[Fighter], moves: Moves, meter: &Meter<'_>) -> Result<Option<(usize, Chance)>> {
    let mut best = None::<(usize, Chance)>;
    for index in moves.iter() {
        let mut mean = Chance::default();
        for fighter in fighters {
            let mirror = Question::between(rules, fighter.in_full(), fighter.in_full());
            mean.add(1.0 / fighters.len() as f64, worst_case(&mirror, Habit::Always(index), meter)?);
        }
        best = best.filter(|(_, score)| score.low + TOLERANCE >= mean.low).or(Some((index, mean)));
    }
    Ok(best)
}

impl Audit {
    /// `choices` are the moves that you can ever have beside another.
    fn judge(&mut self, outline: &Outline, choices: &[&str]) {
        let (word, to_avoid_a_fight) =
            (outline.move_word(), if outline.may_escape { "Waiting or fleeing" } else { "Waiting" });
        let idle: Vec<_> = choices.iter().copied().filter(|name| self.ban_cost[name] < LEAST_BAN_COST).collect();
        let (habit, draws) = (percent(self.best_habit_score, 1), percent(self.draw, 1));
        let name = self.best_habit.as_deref().unwrap_or("passing");
        let findings = [
            match idle.len() {
                _ if choices.is_empty() => Err(format!("There is no choice: you never have more than one {word}.")),
                all if all == choices.len() => {
                    Err(format!("No {word} matters: doing without any one costs less than 3 points."))
                }
                0 => Ok(format!("Every {word} matters: doing without any one costs 3 points or more.")),
                _ => Err(format!(
                    "Some {word}s hardly matter: doing without {} costs less than 3 points.",
                    idle.join(" or ")
                )),
            },
            match self.best_habit_score <= MOST_HABIT_SCORE {
                true => Ok(format!("Habits are punished: the best single {word}, {name}, scores {habit}.")),
                false => Err(format!(
                    "A habit gets by: {name}, whenever it can be made, scores {habit} against a foe who knows it."
                )),
            },
            match self.draw <= MOST_DRAWS {
                true => Ok(format!("Fights finish: {draws} of perfect ones are drawn.")),
                false => Err(format!("{to_avoid_a_fight} pays: {draws} of perfect fights are drawn.")),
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
