//! What a person should be told along with the figures.

use super::TOLERANCE;
use crate::duel::{Fighter, Player, Rules};
use crate::{PerSide, Side};

pub(crate) fn bound_notice(error_bound: f64) -> Option<String> {
    let points = 100.0 * error_bound;
    let decimals = (0..8).find(|&decimals| points * f64::from(10_u32.pow(decimals)) >= 10.0).unwrap_or(8) as usize;
    (error_bound > TOLERANCE).then(|| {
        format!("The fight can go on for very long, so the answer is proved only to within {points:.decimals$} percentage points.")
    })
}

pub(crate) fn learner_notice() -> String {
    "The learner cannot be solved, so perfect play stands in for him. He does better against anyone with a pattern."
        .to_owned()
}

/// What to say when perfect play brings its own turn limit to rules that have none.
pub(crate) fn limit_notices(
    rules: &Rules,
    fighters: &PerSide<Fighter>,
    opponent: Player,
    limit: Option<u32>,
) -> Vec<String> {
    let (Some(brought), None) = (rules.limit_against(opponent, limit), limit) else { return Vec::new() };
    // Whoever is losing keeps his distance.
    let blows_needed = |striker: Side| {
        let life = fighters[!striker].now[rules.outline().life].unsigned_abs();
        rules.duel().pace(fighters, striker).map_or(0, |pace| life.div_ceil(pace.slowest.max(1)))
    };
    let blows = blows_needed(Side::You).min(blows_needed(Side::Foe));
    let mut notices = vec![format!(
        "Perfect play needs a turn limit and these rules have none, so a bout is drawn after {brought} turns."
    )];
    if blows > brought {
        notices.push(format!(
            "These fighters are too tough to finish within it: at full range a kill takes {blows} blows. Set a longer turn limit."
        ));
    }
    notices
}
