//! The words and figures of a review, for the screen and the report alike. No unproved bound is given as a figure.

use lanista::coach::{BoutReview, TurnReview};
use lanista::duel::Outcome;
use lanista::odds::{Chance, Measure};

/// Stands for a change between two chances that are known only as ranges.
pub const UNPROVED: &str = "?";

/// A change of chance, in points. One between estimates has `~` before it.
fn points(change: f64, between: Chance) -> String {
    match change {
        _ if between.margin.is_some() && change.abs() < 0.005 => "~0".to_owned(),
        _ if between.margin.is_some() => format!("~{:+.0}", 100.0 * change),
        _ if !between.is_proved_to(1) => UNPROVED.to_owned(),
        _ if change.abs() < 0.0005 => "0".to_owned(),
        _ => format!("{:+.1}", 100.0 * change),
    }
}

/// Whether the changes of a turn have figures, exact or estimated.
pub fn has_changes(turn: &TurnReview) -> bool {
    turn.chance_of(0.0).is_one_figure()
}

/// The decision and the luck of a turn.
pub fn changes(turn: &TurnReview) -> [String; 2] {
    [turn.decision, turn.luck].map(|change| points(change, turn.chance_of(0.0)))
}

/// The same for a whole bout.
pub fn totals(bout: &BoutReview) -> [String; 2] {
    [bout.decision, bout.luck].map(|change| points(change, Chance::of(0.0, bout.error_bound, bout.margin)))
}

/// Your chances before and after the turn in this place. Those after the end of a bout are certain.
pub fn chances(bout: &BoutReview, index: usize) -> [Chance; 2] {
    let (turn, is_the_end) = (&bout.turns[index], bout.ending.is_some() && index + 1 == bout.turns.len());
    [turn.chance_of(turn.before), if is_the_end { Chance::new(turn.after, 0.0) } else { turn.chance_of(turn.after) }]
}

/// What the figures are: in a word, and as a heading.
pub fn measure(bout: &BoutReview) -> [&'static str; 2] {
    match bout.measure {
        Measure::Score => ["score", "Your expected score"],
        Measure::Worth => ["prospects", "Your prospects, as the rules value them"],
        _ => ["chance", "Your chance of winning"],
    }
}

pub fn ending(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win) => "won",
        Some(Outcome::Loss) => "lost",
        Some(Outcome::BothDie) => "both died",
        Some(Outcome::YouEscape) => "you got away",
        Some(Outcome::FoeEscapes) => "the foe got away",
        Some(_) => "drawn",
        None => "unfinished",
    }
}

/// The grade of the reward that was taken after a bout.
pub fn reward(bout: &BoutReview) -> Option<String> {
    let reward = bout.reward.as_ref()?;
    let mark = reward.mark.map_or(String::new(), |mark| format!(", {mark} ({})", mark.sign()));
    Some(format!("Your reward after it{mark}: {}", reward.verdict))
}

/// The last bout of a review, for the screen. That shows one bout at a time, so who played the game, and with what
/// help, is added to the bout's notices.
pub fn last_bout(mut review: lanista::coach::Review) -> Option<BoutReview> {
    let mut bout = review.bouts.pop()?;
    bout.notices.extend(Some(review.provenance()).filter(|line| !line.is_empty()));
    Some(bout)
}
