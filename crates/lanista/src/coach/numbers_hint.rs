//! The hint in Battle of Numbers, which comes from the winning formula and needs no solver.

use std::ops::RangeInclusive;

use super::{Hint, HintStep};
use crate::numbers::Rules;

const RUNS_SHOWN: usize = 8;

pub(super) fn span(numbers: &RangeInclusive<u64>) -> String {
    match (numbers.start(), numbers.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low} to {high}"),
    }
}

/// `opening` says that no one has yet taken anything.
pub(crate) fn numbers_hint(rules: &Rules, goal: u64, opening: bool, step: HintStep) -> Hint {
    let safe = rules.safe_numbers();
    let (period, winning) = (safe.period, rules.winning_plays(goal));
    let lowest = span(&(safe.first..=safe.first + safe.width - 1));
    let pairing = format!("Whatever one side takes, the other can make the two plays add up to {period}.");
    let rule = format!("The safe numbers to leave are {lowest}, and every {period} above.");
    let lost = match opening {
        true => format!("This opening cannot be won against perfect play: {goal} is safe for your opponent."),
        false => format!("Your opponent is safe, having left you {goal}. You can win only after a slip."),
    };
    let text = match (&winning, step) {
        (None, HintStep::Nudge) => format!("{lost} {pairing}"),
        (None, _) => format!("{lost} {rule} Take {}, which keeps the game long.", rules.plays().start()),
        (Some(_), HintStep::Nudge) => {
            format!("You can force a win from {goal}. {pairing} Work back from the end: what would you like to leave?")
        }
        (Some(plays), _) if *plays.start() >= goal => format!("Take {}: the last one wins.", plays.start()),
        (Some(plays), _) => format!(
            "Take {}, leaving {}. {rule} From then on, make each of your opponent's plays up to {period}.",
            plays.start(),
            goal - plays.start()
        ),
    };
    Hint {
        step,
        text,
        table: if step == HintStep::Values { values(rules, goal) } else { Vec::new() },
        count: winning.filter(|_| step > HintStep::Nudge).map(|plays| *plays.start()),
        ..Hint::default()
    }
}

fn values(rules: &Rules, goal: u64) -> Vec<String> {
    let (least, limit) = rules.plays().into_inner();
    let verdicts = match rules.winning_plays(goal).map(RangeInclusive::into_inner) {
        Some((low, high)) => vec![(least..=low - 1, "loses"), (low..=high, "wins"), (high + 1..=limit, "loses")],
        None => vec![(least..=limit, "loses")],
    };
    let verdicts = verdicts.iter().filter(|(plays, _)| !plays.is_empty());
    let mut lines: Vec<_> = verdicts.map(|(plays, verdict)| format!("Taking {} {verdict}.", span(plays))).collect();
    let mut runs: Vec<_> = rules.safe_numbers().down_from(goal).take(RUNS_SHOWN + 1).map(|run| span(&run)).collect();
    if let Some(last) = runs.get_mut(RUNS_SHOWN) {
        "...".clone_into(last);
    }
    if !runs.is_empty() {
        lines.push(format!("Safe numbers: {}", runs.join(", ")));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_position_is_called_safe_only_for_the_opponent() {
        let nudge = |opening| numbers_hint(&Rules::new(1, 4, false).unwrap(), 26, opening, HintStep::Nudge).text;
        assert!(nudge(false).starts_with("Your opponent is safe, having left you 26."), "{}", nudge(false));
        assert!(nudge(true).contains("26 is safe for your opponent."), "{}", nudge(true));
    }
}
