//! What a person should be told along with the figures.

use super::{Chance, TOLERANCE};
use crate::PerSide;
use crate::duel::{Player, Rules};
use crate::text::percent;

/// What to say of figures that are not proved to all their digits. `players` are those of the bouts that they are of.
pub(crate) fn accuracy_notices(chances: impl IntoIterator<Item = Chance>, players: &[PerSide<Player>]) -> Vec<String> {
    let (estimates, exact): (Vec<_>, Vec<_>) = chances.into_iter().partition(|chance| chance.margin.is_some());
    let mut notices = Vec::new();
    if !estimates.is_empty() {
        let what = if exact.is_empty() { "This is an estimate" } else { "The figures marked \"about\" are estimates" };
        notices.push(format!("{what}, from bouts played under the real rules. The margin is that of a 95% interval."));
        if players.iter().any(|players| players.foe == Player::Perfect) {
            notices.push("Perfect play is approximate: it is the equilibrium that could be found.".to_owned());
        }
        if players.iter().any(|players| players.you == Player::Best && players.foe != Player::Perfect) {
            notices.push(
                "Best play is the strongest that was found. So the figure is one that a player can reach, and true best play is at least as good."
                    .to_owned(),
            );
        }
        if players.iter().any(|players| players.foe == Player::Best) {
            notices.push(
                "The best reply is the strongest that was found, so the true one may punish a habit harder.".to_owned(),
            );
        }
    }
    let ranges = exact.iter().filter(|chance| !chance.is_proved_to(2)).count();
    notices.extend(match ranges {
        _ if ranges == 0 || exact.len() == 1 => {
            bound_notice(exact.iter().map(|chance| chance.error_bound()).fold(0.0, f64::max))
        }
        1 => Some("One fight can go on for very long, so its chance is proved only to lie in a range.".to_owned()),
        _ => Some(format!(
            "{ranges} fights can go on for very long, so their chances are proved only to lie in a range."
        )),
    });
    notices
}

pub(crate) fn bound_notice(error_bound: f64) -> Option<String> {
    let points = 100.0 * error_bound;
    let decimals = (0..8).find(|&decimals| points * f64::from(10_u32.pow(decimals)) >= 10.0).unwrap_or(8) as usize;
    (error_bound > TOLERANCE).then(|| {
        format!("The fight can go on for very long, so the answer is proved only to within {points:.decimals$} percentage points.")
    })
}

pub(super) fn unfinished_notice(share: f64) -> Option<String> {
    (share > 0.0).then(|| {
        format!(
            "{} of the bouts were still going after thousands of turns. They count as draws, and the margin allows for any other end.",
            percent(share, 1)
        )
    })
}

/// What to say where the odds are exact, and their detail is not.
pub(super) fn spreads_notice(tactic: Player) -> String {
    let play = if tactic == Player::Best { " with the strongest play that was found" } else { "" };
    format!("The odds are exact. Their detail would take too long, so it is estimated, from bouts played{play}.")
}

pub(crate) fn learner_notice() -> String {
    "The learner cannot be solved, so perfect play stands in for him. He does better against anyone with a pattern."
        .to_owned()
}

/// What to say when perfect play brings a turn limit to bouts that would have this `limit`, and perhaps has `lengthened` it.
pub(crate) fn limit_notice(rules: &Rules, limit: Option<u32>, lengthened: Option<u32>) -> Option<String> {
    let usual = rules.outline().perfect_turn_limit().filter(|_| limit.is_none())?;
    let reason = "Perfect play needs a turn limit and these rules have none";
    Some(match lengthened {
        Some(turns) => format!(
            "{reason}. Most bouts would still be going after the usual {usual} turns, so a bout is drawn after {turns}."
        ),
        None => format!("{reason}, so a bout is drawn after {usual} turns."),
    })
}
