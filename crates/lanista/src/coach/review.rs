//! Splits each change in your chances into decision and luck.
//!
//! With V the value of a position under best play, and Q that of the move played against the foe's mix,
//! decision is Q - V and luck is the next V - Q. So a move is graded against what the foe might have done.

use schemars::JsonSchema;
use serde::Serialize;

use super::RewardReview;
use crate::duel::Outcome;
use crate::odds::{Chance, Measure, TOLERANCE};

/// Your side of a game, graded.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// Each bout, or each Battle of Numbers, in which you made a move.
    pub bouts: Vec<BoutReview>,
    /// The move or the reward that cost most, if any cost half a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costliest: Option<Costliest>,
    /// The name that the game is signed with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Whether the game was played on from another, and so is no first try.
    pub retry: bool,
    /// The choices of the whole game for which a hint was taken.
    pub hints: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Costliest {
    pub bout: u32,
    /// Give this to `branch` to choose again.
    pub at: usize,
    /// What it cost, from 0 to 1.
    pub cost: f64,
    /// When it was, and the verdict on it.
    pub text: String,
}

impl Review {
    pub(crate) fn new(bouts: Vec<BoutReview>) -> Self {
        let (mut most, mut costliest) = (-0.005, None);
        // A decision is the difference of two estimates, each of which may be out by its margin.
        let is_beyond = |margin: f64, decision: f64| -decision > 2.0 * margin;
        for BoutReview { bout, turns, reward, .. } in &bouts {
            let is_clear =
                |turn: &&TurnReview| turn.margin.map_or(turn.is_proved(), |margin| is_beyond(margin, turn.decision));
            let proved = turns.iter().filter(is_clear);
            let moves = proved
                .map(|turn| (turn.decision, turn.at, format!("Bout {bout}, turn {}: {}", turn.turn, turn.verdict)));
            let reward = reward
                .iter()
                .filter(|reward| reward.margin.is_none_or(|margin| is_beyond(margin, reward.decision)))
                .map(|reward| (reward.decision, reward.at, format!("After bout {bout}: {}", reward.verdict)));
            for (decision, at, text) in moves.chain(reward) {
                if decision < most {
                    (most, costliest) = (decision, Some(Costliest { bout: *bout, at, cost: -decision, text }));
                }
            }
        }
        Self { bouts, costliest, player: None, retry: false, hints: 0 }
    }

    /// Whose game it is and what help it had, in a line. It is empty for an unsigned first try with no hints.
    pub fn provenance(&self) -> String {
        let player = self.player.as_ref().map(|name| format!("Played by {name}."));
        let retry = self.retry.then(|| "This is a retry, played on from an earlier game.".to_owned());
        let hints = match self.hints {
            0 => None,
            1 => Some("A hint was taken for 1 choice.".to_owned()),
            hints => Some(format!("Hints were taken for {hints} choices.")),
        };
        [player, retry, hints].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// The decisions and luck of its turns add up to `after` less `before`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoutReview {
    /// Its place in the game, from 1.
    pub bout: u32,
    /// Such as "Bout 2: you v THE ORC, hp 20 v 15".
    pub title: String,
    /// What the figures are chances of.
    pub measure: Measure,
    /// Left out while the bout is open. An escape is a `draw` here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The same, with an escape told apart from a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Outcome>,
    /// Your chances before the first turn, and after the last.
    pub before: f64,
    pub after: f64,
    /// The sums over the turns.
    pub decision: f64,
    pub luck: f64,
    /// The largest of any turn.
    pub error_bound: f64,
    /// For an estimate, half the width of the widest 95% interval of its chances.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    pub turns: Vec<TurnReview>,
    /// The reward that you took after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<RewardReview>,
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
    /// The true chances are at most this much more than `before` and `after`.
    pub error_bound: f64,
    /// For an estimate, half the width of the widest 95% interval of its chances.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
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

    pub(super) fn of(decision: f64) -> Option<Self> {
        let grades = [(0.15, Self::Blunder), (0.10, Self::Mistake), (0.05, Self::Inaccuracy)];
        grades.into_iter().find(|(cost, _)| -decision >= cost - TOLERANCE).map(|(_, mark)| mark)
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// What a choice cost, from its name and its value, and those of the best. `of_what` follows "your chances".
pub(super) fn verdict([taken, best]: [&str; 2], [own, most]: [Chance; 2], of_what: &str) -> String {
    let (is_proved, is_estimated) = (own.is_proved_to(1) && most.is_proved_to(1), own.margin.or(most.margin).is_some());
    match 100.0 * most.lead_over(own) {
        ..0.05 if is_estimated && taken == best => format!("{taken} was the strongest that was found."),
        ..0.05 if is_estimated => format!("{taken} cost too little to measure, if anything."),
        ..0.05 if is_proved => format!("{taken} cost nothing."),
        ..0.05 => format!("What {taken} cost, if anything, could not be proved."),
        _ => format!(
            "{taken} cut your chances{of_what} from {} to {}. Best was {best}.",
            most.percent(1),
            own.percent(1)
        ),
    }
}

/// A move of either game, with where it is in the record and how it was told.
pub(crate) struct Played<T> {
    pub(crate) at: usize,
    pub(crate) what: T,
    pub(crate) story: Vec<String>,
}

impl<T> Played<T> {
    /// `words` are your move, the reply, the best move and the verdict. `values` are V, Q and the next V.
    pub(super) fn graded(&self, turn: u32, words: [String; 4], values: [Chance; 3]) -> TurnReview {
        let ([played, reply, best, verdict], [before, chosen, after]) = (words, values);
        // Two estimates can put a move above the best, which is only their noise.
        let kept = if before.margin.or(chosen.margin).is_some() { chosen.low.min(before.low) } else { chosen.low };
        TurnReview {
            at: self.at,
            turn,
            played,
            reply,
            best,
            before: before.low,
            decision: kept - before.low,
            luck: after.low - kept,
            after: after.low,
            error_bound: values.iter().map(|value| value.error_bound()).fold(0.0, f64::max),
            margin: values.iter().filter_map(|value| value.margin).reduce(f64::max),
            // Only a loss that is proved, or is beyond the margins, is marked.
            mark: Mark::of(-before.lead_over(chosen)),
            verdict,
            story: self.story.clone(),
        }
    }
}

impl TurnReview {
    /// Whether its figures are true to a tenth of a point. If not, show its chances as ranges, and not its changes.
    pub fn is_proved(&self) -> bool {
        self.chance_of(0.0).is_proved_to(1)
    }

    /// `before` or `after`, as far as it is known.
    pub fn chance_of(&self, figure: f64) -> Chance {
        Chance::of(figure, self.error_bound, self.margin)
    }

    /// Adds to this turn a later one in which you had no move. Whatever that changed counts as luck.
    pub(super) fn run_on(&mut self, reply: &str, story: &[String], after: Chance) {
        if !reply.is_empty() && self.reply.len() < 60 {
            self.reply = if self.reply.is_empty() { reply.to_owned() } else { format!("{}, {reply}", self.reply) };
        }
        self.story.extend_from_slice(story);
        (self.luck, self.after, self.error_bound) =
            (self.luck + after.low - self.after, after.low, self.error_bound.max(after.error_bound()));
        self.margin = self.margin.into_iter().chain(after.margin).reduce(f64::max);
    }
}

impl BoutReview {
    pub(super) fn new(
        bout: u32,
        title: String,
        measure: Measure,
        ending: Option<Outcome>,
        turns: Vec<TurnReview>,
    ) -> Option<Self> {
        let (before, after) = (turns.first()?.before, turns.last()?.after);
        let (decision, luck) = (turns.iter().map(|turn| turn.decision).sum(), turns.iter().map(|turn| turn.luck).sum());
        let outcome = ending.map(|ending| match ending {
            Outcome::YouEscape | Outcome::FoeEscapes => Outcome::Draw,
            other => other,
        });
        let error_bound = turns.iter().map(|turn| turn.error_bound).fold(0.0, f64::max);
        Some(Self {
            bout,
            title,
            measure,
            outcome,
            ending,
            before,
            after,
            decision,
            luck,
            error_bound,
            margin: turns.iter().filter_map(|turn| turn.margin).reduce(f64::max),
            turns,
            reward: None,
            notices: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_a_reward_that_lost(points: f64, margin: Option<f64>) -> Review {
        let (taken, best, values, verdict, title, turns, notices) = Default::default();
        let (at, error_bound, bouts, mark) = (0, 0.0, 1, None);
        let reward =
            RewardReview { at, taken, best, values, error_bound, margin, bouts, decision: -points, mark, verdict };
        Review::new(vec![BoutReview {
            bout: 1,
            title,
            measure: Measure::Win,
            outcome: None,
            ending: None,
            before: 0.5,
            after: 1.0,
            decision: 0.0,
            luck: 0.5,
            error_bound,
            margin: None,
            turns,
            reward: Some(reward),
            notices,
        }])
    }

    #[test]
    fn the_noise_of_an_estimate_is_not_the_costliest_decision() {
        let costliest = |points, margin| with_a_reward_that_lost(points, margin).costliest.map(|choice| choice.cost);
        assert_eq!(costliest(0.03, Some(0.02)), None);
        assert_eq!([costliest(0.05, Some(0.02)), costliest(0.03, None)], [Some(0.05), Some(0.03)]);
    }
}
