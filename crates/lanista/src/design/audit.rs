//! Is a rule set a game? It is if perfect play needs every move, no habit gets by, and fights finish.

use schemars::JsonSchema;
use serde::Serialize;

use super::dead_move::DeadMove;
use crate::duel::{Fighter, Habit, Moves, Outline, Player, Rolls, Rules};
use crate::odds::{
    Accuracy, Chance, LEAST_WORK, Meter, Method, Odds, Offered, Question, TOLERANCE, Usage, Watch, accuracy_notices,
    limit_notice, map_all, restricted, turn_limit,
};
use crate::{ByName, Error, PerSide, Result, Side, text};

pub(super) const LEAST_BAN_COST: f64 = 0.03;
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
    /// Why each move hardly matters whose ban costs less than 0.03. A sweep leaves it out.
    #[serde(skip_serializing_if = "ByName::is_empty")]
    pub dead_moves: ByName<DeadMove>,
    /// The fighters who each met their double.
    pub matches: Vec<Fighter>,
    /// The moves that you could never have in those matches.
    pub never_available: Vec<String>,
    pub method: Method,
    pub error_bound: f64,
    /// For an estimate, half the width of the widest 95% interval of its figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    pub notices: Vec<String>,
}

/// The fighters of `[you]` and `[foe]`, with the middle value of each roll; or the first foe, if there are none.
pub(super) fn own_fighters(rules: &Rules) -> Result<Vec<Fighter>> {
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
    audit_with(rules, fighters, Accuracy::default(), watch)
}

/// [`audit`], with a say in how it is answered.
pub fn audit_with(rules: &Rules, fighters: &[Fighter], accuracy: Accuracy, watch: Watch<'_>) -> Result<Audit> {
    let meter = Meter::asked(accuracy, watch)?;
    let (mut audit, mirrors, idle) = solve(rules, fighters, &meter.part(0.9))?;
    let mut usage = Usage::new(rules);
    for mirror in mirrors.iter().filter(|_| !idle.is_empty()) {
        let meter = meter.part(0.1).one_of(mirrors.len(), 3.0 * LEAST_WORK);
        usage = usage.with_bout(rules, (&mirror.fighters, mirror.limit(rules)), idle, &meter)?;
    }
    audit.dead_moves = rules.outline().by_move(idle, |index| DeadMove::new(rules.outline(), index, &usage));
    Ok(audit)
}

/// An audit with no reasons for its dead moves.
pub(super) fn audit_figures(rules: &Rules, fighters: &[Fighter], meter: &Meter<'_>) -> Result<Audit> {
    Ok(solve(rules, fighters, meter)?.0)
}

/// Gives also the matches, and the moves that hardly matter in them.
fn solve(rules: &Rules, fighters: &[Fighter], meter: &Meter<'_>) -> Result<(Audit, Vec<Mirror>, Moves)> {
    let outline = rules.outline();
    let matches = if fighters.is_empty() {
        own_fighters(rules)?
    } else {
        fighters.iter().map(|fighter| Rolls::from(fighter.clone()).median()).collect()
    };
    matches.iter().try_for_each(|fighter| outline.check_fits(fighter))?;
    let mirror = |fighter: &Fighter| {
        let fighters = PerSide::from_fn(|_| fighter.clone());
        Ok(Mirror { lengthened: turn_limit::lengthened(rules, &fighters, &meter.part(0.0))?, fighters })
    };
    let mirrors = matches.iter().map(mirror).collect::<Result<Vec<_>>>()?;
    // Each match has a game of free play, and for each move one without it and one with nothing else.
    let games = matches.len() * (1 + 2 * outline.moves.len().min(Moves::MOST_AVAILABLE));
    let part = || meter.one_of(games, 3.0 * LEAST_WORK);
    let solve = |(mirror, allowed): (&Mirror, Moves)| {
        restricted(rules, &mirror.fighters, allowed, mirror.limit(rules), &part())
    };
    let (free, offered): (Vec<Odds>, Vec<Offered>) =
        map_all(mirrors.iter().map(|mirror| (mirror, Moves::ALL)), solve)?.into_iter().unzip();
    let in_free_play = |moves: fn(&Offered) -> Moves| offered.iter().map(moves).fold(Moves::NONE, Moves::union);
    let (ever, as_a_choice) = (in_free_play(|offered| offered.ever), in_free_play(|offered| offered.as_a_choice));
    let bans =
        as_a_choice.iter().flat_map(|banned| mirrors.iter().map(move |mirror| (mirror, Moves::ALL.without(banned))));
    let banned: Vec<Odds> = map_all(bans, solve)?.into_iter().map(|(odds, _)| odds).collect();
    let best_habit = best_habit(rules, &mirrors, ever, &part)?;
    let mean = |odds: &[Odds], figure: fn(&Odds) -> f64| odds.iter().map(figure).sum::<f64>() / matches.len() as f64;
    let tidied = |figure: f64| if figure < TOLERANCE { 0.0 } else { figure };
    let score = mean(&free, |odds| odds.score);
    // A move that is never one of several is made anyway.
    let score_without = |index: usize| match as_a_choice.iter().position(|each| each == index) {
        Some(place) => mean(&banned[place * matches.len()..][..matches.len()], |odds| odds.score),
        None => score,
    };
    let chances: Vec<_> =
        free.iter().chain(&banned).map(Odds::chance).chain(best_habit.map(|(_, score)| score)).collect();
    let margin = chances.iter().filter_map(|chance| chance.margin).reduce(f64::max);
    let lengthened = mirrors.iter().filter_map(|mirror| mirror.lengthened).max();
    // A move that is on no list of theirs is somebody else's.
    let own = |fighter| outline.list_of(fighter, Side::You).unwrap_or(Moves::ALL);
    let theirs = matches.iter().map(own).fold(Moves::NONE, Moves::union);
    let never = (0..outline.moves.len()).filter(|&index| theirs.contains(index) && !ever.contains(index));
    let mut audit = Audit {
        score: tidied(score),
        ban_cost: outline.by_move(ever, |index| tidied(score - score_without(index))),
        best_habit: best_habit.map(|(index, _)| outline.moves[index].name.clone()),
        best_habit_score: best_habit.map(|(_, score)| score.low).filter(|&score| score >= TOLERANCE).unwrap_or(0.0),
        draw: tidied(mean(&free, |odds| odds.draw)),
        passed: false,
        verdict: Vec::new(),
        dead_moves: ByName::default(),
        never_available: never.map(|index| outline.moves[index].name.clone()).collect(),
        method: if margin.is_some() { Method::Estimate } else { Method::Exact },
        error_bound: (2.0 * chances.iter().map(|chance| chance.error_bound()).fold(0.0, f64::max)).min(1.0),
        // The cost of a ban is the difference of two figures.
        margin: margin.map(|margin| 2.0 * margin),
        notices: limit_notice(rules, outline.turn_limit, lengthened).into_iter().collect(),
        matches,
    };
    let estimates = chances.into_iter().filter(|chance| chance.margin.is_some());
    audit.notices.extend(accuracy_notices(
        estimates,
        &[Player::Perfect, Player::Best].map(|foe| PerSide { you: Player::Perfect, foe }),
    ));
    audit.notices.extend(rules.notices_for(&PerSide::from_fn(|_| audit.matches.clone())));
    let idle =
        as_a_choice.iter().filter(|&index| audit.ban_cost[&outline.moves[index].name] < LEAST_BAN_COST).collect();
    audit.judge(outline, as_a_choice, idle);
    Ok((audit, mirrors, idle))
}

/// A fighter against his double.
struct Mirror {
    fighters: PerSide<Fighter>,
    /// The turn limit that perfect play brings, if it is longer than usual.
    lengthened: Option<u32>,
}

impl Mirror {
    fn limit(&self, rules: &Rules) -> Option<u32> {
        rules.outline().turn_limit.or(self.lengthened)
    }
}

/// The one of `moves` with the best grade, as a mean over the `mirrors`, and that grade.
fn best_habit<'a>(
    rules: &Rules,
    mirrors: &[Mirror],
    moves: Moves,
    part: &(impl Fn() -> Meter<'a> + Sync),
) -> Result<Option<(usize, Chance)>> {
    let grades = map_all(moves.iter(), |index| {
        let mut mean = Chance::default();
        for mirror in mirrors {
            let mut question = Question::between(rules, mirror.fighters.you.in_full(), mirror.fighters.foe.in_full());
            question.turn_limit = mirror.lengthened;
            let worst_case = question.terms()?.score(Player::Habit(Habit::Always(index)), Player::Best, &part())?;
            mean.add(1.0 / mirrors.len() as f64, worst_case);
        }
        Ok((index, mean))
    })?;
    Ok(grades.into_iter().reduce(|best, next| if next.1.low > best.1.low + TOLERANCE { next } else { best }))
}

impl Audit {
    /// One of its figures, as far as it is known.
    pub fn chance_of(&self, figure: f64) -> Chance {
        Chance::of(figure, self.error_bound, self.margin)
    }

    /// `choices` are the moves that you can ever have beside another, and the `idle` ones hardly matter.
    fn judge(&mut self, outline: &Outline, choices: Moves, idle: Moves) {
        let (word, to_avoid_a_fight) =
            (outline.move_word(), if outline.may_escape { "Waiting or fleeing" } else { "Waiting" });
        let idle: Vec<_> = idle.iter().map(|index| outline.moves[index].name.as_str()).collect();
        let (habit, draws) = (self.chance_of(self.best_habit_score), self.chance_of(self.draw));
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
                    text::one_or_other(idle.iter().map(|&name| name.to_owned()))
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
