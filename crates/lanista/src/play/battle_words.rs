//! The words of Battle of Numbers: those of 1970, and plain sentences for everywhere else.

use std::fmt::Display;

use super::Event;
use crate::{PerSide, Side};

pub(super) const GREETING: &str = "LET'S PLAY BATTLE OF NUMBERS\n";
pub(super) const ILLEGAL: &str = "PLEASE MAKE A LEGAL PLAY.\n";
pub(super) const NEW_GAME: &str = "NEW GAME.\n";

const YOU: &str = "You";

pub(super) fn names(two_players: bool, foe: Option<&str>) -> PerSide<String> {
    let [you, usual_foe] = if two_players { ["Player 1", "Player 2"] } else { [YOU, "The machine"] };
    PerSide { you: you.to_owned(), foe: foe.unwrap_or(usual_foe).to_owned() }
}

pub(super) fn sentence(event: &Event, names: &PerSide<String>) -> String {
    let does = |side: Side, verb| format!("{} {verb}{}", names[side], if names[side] == YOU { "" } else { "s" });
    match *event {
        Event::Opened { goal, limit } => format!("The goal is {goal}, and the play limit {limit}."),
        Event::Took { side, count, goal } => format!("{} {count}, leaving {goal}.", does(side, "take")),
        Event::Decided { winner } => format!("{}.", does(winner, "win")),
        _ => String::new(),
    }
}

/// The rules in a few sentences.
pub(super) fn summary(rules: &crate::numbers::Rules) -> String {
    let (least, limit) = rules.plays().into_inner();
    let ending = match (rules.last_wins(), least) {
        (true, _) => "Whoever takes the last one wins.".to_owned(),
        (false, 1) => "Whoever leaves exactly 1 wins; whoever takes the last one loses.".to_owned(),
        (false, _) => format!("Whoever leaves 1 to {least} wins; whoever takes the last one loses."),
    };
    format!("Take turns to subtract from {least} to {limit} from the goal. {ending}")
}

/// FOCAL prints `=`, and then four decimals in a field of ten.
fn focal(number: impl Display) -> String {
    format!("={number:>5}.0000")
}

/// What the teletype printed. An opening leaves its line open for the first prompt.
pub(super) fn printout(event: &Event, two_players: bool) -> String {
    match *event {
        Event::Opened { goal, limit } => format!("GOAL {} PLAY LIMIT {}", focal(goal), focal(limit)),
        Event::Took { goal, .. } if two_players => format!("NEW GOAL {}\n", focal(goal)),
        Event::Took { side: Side::You, .. } => String::new(),
        Event::Took { count, goal, .. } => format!("MY PLAY {} NEW GOAL {}\n", focal(count), focal(goal)),
        Event::Decided { .. } if two_players => sentence(event, &names(true, None)).to_ascii_uppercase() + "\n",
        Event::Decided { winner: Side::You } => "CONGRATULATIONS. YOU WIN.\n".to_owned(),
        Event::Decided { winner: Side::Foe } => "SORRY, YOU HAVE JUST LOST.\n".to_owned(),
        _ => String::new(),
    }
}

pub(super) fn prompt(side: Side, two_players: bool) -> String {
    let who = if two_players { names(true, None)[side].to_ascii_uppercase() + ", " } else { String::new() };
    who + "YOUR PLAY IS :"
}
