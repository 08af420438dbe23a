//! Splits each change in your chances into decision and luck.
//!
//! With V the value of a position under best play, and Q that of the move played against the foe's mix,
//! decision is Q - V and luck is the next V - Q. So a move is graded against what the foe might have done.

use schemars::JsonSchema;
use serde::Serialize;

use super::ASSUMED_PERFECT;
use super::numbers_hint::span;
use crate::gladiators::{Bout, Manoeuvre, Opponent, Outcome};
use crate::narrate::Narrator;
use crate::solve::{Measure, Meter, TOLERANCE, analyse_all};
use crate::{PerSide, Result, Side, numbers};

/// Your side of a game, graded.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// Each bout, or each Battle of Numbers, in which you made a move.
    pub bouts: Vec<BoutReview>,
}

/// The decisions and luck of its turns add up to `after` less `before`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoutReview {
    /// Its place in the game, from 1.
    pub bout: u32,
    /// Such as "Bout 2: 5/10/10 against BORRIS 8/11/10".
    pub title: String,
    /// What the figures are chances of.
    pub measure: Measure,
    /// Left out while the bout is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Your chances before the first turn, and after the last.
    pub before: f64,
    pub after: f64,
    /// The sums over the turns.
    pub decision: f64,
    pub luck: f64,
    pub turns: Vec<TurnReview>,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TurnReview {
    /// Give this to `branch` to see the game, or to play on, from just before this turn.
    pub at: usize,
    pub turn: u32,
    /// Your move, the foe's, and the best one, in the game's own words.
    pub played: String,
    pub reply: String,
    pub best: String,
    pub before: f64,
    /// Never above 0, but for rounding.
    pub decision: f64,
    pub luck: f64,
    pub after: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// What your move cost and what was better, in a sentence or two. Empty if you made no move.
    pub verdict: String,
    /// What happened, as it was told.
    pub story: Vec<String>,
}

/// A decision that cost at least 5, 10 or 15 points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    /// `?!`, `?` or `??`, as chess writes them.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    fn of(decision: f64) -> Option<Self> {
        let grades = [(0.15, Self::Blunder), (0.10, Self::Mistake), (0.05, Self::Inaccuracy)];
        grades.into_iter().find(|(cost, _)| -decision >= cost - TOLERANCE).map(|(_, mark)| mark)
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// A move of either game, with where it is in the record and how it was told.
pub(crate) struct Played<T> {
    pub(crate) at: usize,
    pub(crate) what: T,
    pub(crate) story: Vec<String>,
}

pub(crate) enum Move {
    Manoeuvres(PerSide<Manoeuvre>),
    Yield(Side),
}

impl<T> Played<T> {
    /// `values` are V, Q and the next V.
    fn graded(&self, turn: u32, words: [String; 4], values: [f64; 3]) -> TurnReview {
        let ([played, reply, best, verdict], [before, chosen, after]) = (words, values);
        let (decision, luck, story) = (chosen - before, after - chosen, self.story.clone());
        TurnReview {
            at: self.at,
            turn,
            played,
            reply,
            best,
            before,
            decision,
            luck,
            after,
            mark: Mark::of(decision),
            verdict,
            story,
        }
    }
}

impl BoutReview {
    fn new(
        bout: u32,
        title: String,
        measure: Measure,
        outcome: Option<Outcome>,
        turns: Vec<TurnReview>,
    ) -> Option<Self> {
        let (before, after) = (turns.first()?.before, turns.last()?.after);
        let (decision, luck) = (turns.iter().map(|turn| turn.decision).sum(), turns.iter().map(|turn| turn.luck).sum());
        Some(Self { bout, title, measure, outcome, before, after, decision, luck, turns, notices: Vec::new() })
    }
}

/// `states` has the bout before each of `moves`, and after the last. `opponent` is `None` if his habit is not known.
pub(crate) fn review_bout(
    number: u32,
    states: &[Bout],
    moves: &[Played<Move>],
    opponent: Option<&Opponent>,
    narrator: &Narrator,
    meter: &Meter<'_>,
) -> Result<Option<BoutReview>> {
    let ([first, ..], [.., last], false) = (states, states, moves.is_empty()) else { return Ok(None) };
    let open = &states[..states.len() - usize::from(last.outcome().is_some())];
    let analyses = analyse_all(open, opponent.unwrap_or(&Opponent::Perfect), meter)?;
    let measure = analyses[0].odds.measure;
    let values: Vec<f64> = analyses
        .iter()
        .map(|analysis| analysis.odds.value())
        .chain(last.outcome().map(|outcome| measure.of(outcome)))
        .collect();
    let turns = moves.iter().zip(&analyses).enumerate().map(|(index, (played, analysis))| {
        let (word, yields) = (|manoeuvre| narrator.manoeuvre(manoeuvre), || narrator.labels().r#yield);
        let (yours, his, chosen) = match played.what {
            Move::Manoeuvres(PerSide { you, foe }) => (word(you), word(foe), analysis.odds.values[you]),
            Move::Yield(Side::You) => (yields(), String::new(), measure.of(Outcome::Loss)),
            Move::Yield(Side::Foe) => (String::new(), yields(), values[index]),
        };
        let best = word(analysis.best());
        let verdict = match 100.0 * (values[index] - chosen) {
            _ if yours.is_empty() => String::new(),
            ..0.05 => format!("{yours} cost nothing."),
            cost => format!("{yours} cost {cost:.1} points. Best was {best}."),
        };
        played.graded(states[index].turn(), [yours, his, best, verdict], [values[index], chosen, values[index + 1]])
    });
    let (you, foe) = (first.fighter(Side::You), first.fighter(Side::Foe));
    let title = format!("Bout {number}: {you} against {} {foe}", narrator.name(Side::Foe));
    let error_bound = analyses.iter().map(|analysis| analysis.odds.error_bound).fold(0.0, f64::max);
    let notices = opponent
        .is_none()
        .then(|| ASSUMED_PERFECT.to_owned())
        .into_iter()
        .chain(crate::solve::bound_notice(error_bound));
    let review = BoutReview::new(number, title, measure, last.outcome(), turns.collect());
    Ok(review.map(|review| BoutReview { notices: notices.collect(), ..review }))
}

/// A position is worth 1 if you can force a win, so the only luck is a slip by the other side.
pub(crate) fn review_numbers(
    number: u32,
    rules: &numbers::Rules,
    opening: u64,
    two_players: bool,
    moves: &[Played<(Side, u64)>],
) -> Result<Option<BoutReview>> {
    // The goal and your value before each move, and after the last.
    let worth = |to_move: Side, goal| f64::from(u8::from(rules.is_safe(goal) == (to_move == Side::Foe)));
    let (mut goal, mut outcome) = (opening, None);
    let mut states = vec![(goal, worth(moves.first().map_or(Side::You, |first| first.what.0), goal))];
    for &Played { what: (side, count), .. } in moves {
        let (left, winner) = rules.take(side, goal, count)?;
        goal = left.max(0) as u64;
        outcome = winner.map(|winner| if winner == Side::You { Outcome::Win } else { Outcome::Loss });
        states.push((goal, outcome.map_or(worth(!side, goal), Outcome::score)));
    }
    let yours = moves.iter().enumerate().filter(|(_, played)| played.what.0 == Side::You);
    let turns: Vec<_> = yours
        .zip(1..)
        .map(|((index, played), turn)| {
            let ((goal, before), reply) = (states[index], moves.get(index + 1));
            let best = rules.winning_plays(goal).map_or("none wins".to_owned(), |plays| span(&plays));
            let (count, his) = (played.what.1, reply.map_or(String::new(), |reply| reply.what.1.to_string()));
            let words = [count.to_string(), his, best, numbers_verdict(rules, goal, count)];
            let after = states[index + 1 + usize::from(reply.is_some())].1;
            let mut graded = played.graded(turn, words, [before, states[index + 1].1, after]);
            graded.story.extend(reply.iter().flat_map(|reply| reply.story.clone()));
            graded
        })
        .collect();
    let title = format!("Game {number}: goal {opening}, plays of {}", span(&rules.plays()));
    let unwinnable = "This opening cannot be won against perfect play, so no move of yours was to blame for it.";
    let one_sided = "The plays graded are Player 1's. A slip by Player 2 shows as luck.";
    Ok(BoutReview::new(number, title, Measure::Win, outcome, turns).map(|review| {
        let notices = [(review.before == 0.0).then_some(unwinnable), two_players.then_some(one_sided)];
        BoutReview { notices: notices.into_iter().flatten().map(str::to_owned).collect(), ..review }
    }))
}

fn numbers_verdict(rules: &numbers::Rules, goal: u64, count: u64) -> String {
    let does = |count: u64| match goal.saturating_sub(count) {
        0 => "wins at once".to_owned(),
        left => format!("leaves {left}, a safe number"),
    };
    match rules.winning_plays(goal) {
        None => format!("No play could force a win: with {goal} left to you, your opponent was safe."),
        Some(plays) if plays.contains(&count) => format!("Taking {count} from {goal} {}.", does(count)),
        Some(plays) => {
            let best = *plays.start();
            format!("Taking {count} from {goal} threw away a forced win. Taking {best} {}.", does(best))
        }
    }
}
