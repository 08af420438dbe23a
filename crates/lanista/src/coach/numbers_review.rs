//! Grades the plays of one Battle of Numbers.

use super::numbers_hint::span;
use super::review::{BoutReview, Played};
use crate::duel::Outcome;
use crate::odds::{Chance, Measure};
use crate::{Result, Side, numbers};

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
        outcome = winner.map(Outcome::won_by);
        states.push((goal, outcome.map_or(worth(!side, goal), |outcome| Measure::Win.of(outcome, 0.0))));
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
            let mut graded =
                played.graded(turn, words, [before, states[index + 1].1, after].map(|value| Chance::new(value, 0.0)));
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
