//! Grades the moves of one bout.

use super::review::{BoutReview, Played, TurnReview, verdict};
use crate::duel::{Bout, Choices, Narrator, Outcome, Player};
use crate::odds::{Chance, Meter, accuracy_notices, study_turns};
use crate::text::listed;
use crate::{PerSide, Result, Side};

pub(crate) enum Move {
    Turn(Choices),
    Yield(Side),
}

/// `states` has the bout before each of `moves`, and after the last. `opponent` is `None` if his habit is not known.
pub(crate) fn review_bout(
    number: u32,
    states: &[Bout],
    moves: &[Played<Move>],
    opponent: Option<Player>,
    narrator: &Narrator,
    meter: &Meter<'_>,
) -> Result<Option<BoutReview>> {
    let ([first, ..], [.., last], false) = (states, states, moves.is_empty()) else { return Ok(None) };
    let open = &states[..states.len() - usize::from(last.outcome().is_some())];
    let studies = study_turns(open, opponent.unwrap_or(Player::Perfect), meter)?;
    let measure = studies[0].measure;
    // The bout has already counted on to the next turn, but its ending is valued at the turn in which it came.
    let mut end = last.clone();
    end.turn -= u32::from(last.played > 0);
    let worth = |outcome| measure.of_end(outcome, first.rules(), &end.situation()).map(|worth| Chance::new(worth, 0.0));
    let values: Vec<Chance> =
        studies.iter().map(|study| study.value()).chain(last.outcome().map(worth).transpose()?).collect();
    let label = |chosen: Option<usize>| chosen.map_or(String::new(), |index| narrator.r#move(index));
    let mut turns = Vec::<TurnReview>::new();
    // What was told before your first move, which goes at the head of that turn's story.
    let mut lead_in = Vec::new();
    for (index, (played, study)) in moves.iter().zip(&studies).enumerate() {
        let (yours, his, chosen) = match played.what {
            // A turn in which you had no move is part of the luck of your last one.
            Move::Turn(PerSide { you: None, foe }) => {
                match turns.last_mut() {
                    Some(turn) => turn.run_on(&label(foe), &played.story, values[index + 1]),
                    None => lead_in.extend(played.story.iter().cloned()),
                }
                continue;
            }
            Move::Turn(PerSide { you, foe }) => (label(you), label(foe), study.value_of(you)),
            Move::Yield(Side::You) => (narrator.label("yield"), String::new(), worth(Outcome::Loss)?),
            Move::Yield(Side::Foe) => (String::new(), narrator.label("yield"), values[index]),
        };
        let best = label(study.best());
        let verdict = match () {
            () if yours.is_empty() => String::new(),
            () if matches!(played.what, Move::Turn(_)) && study.available.you.len() == 1 => {
                format!("{yours} was your only {}.", first.rules().outline().move_word())
            }
            () => verdict([&yours, &best], [chosen, values[index]], ""),
        };
        let mut turn = played.graded(
            states[index].turn(),
            [yours, his, best, verdict],
            [values[index], chosen, values[index + 1]],
        );
        turn.story.splice(..0, std::mem::take(&mut lead_in));
        turns.push(turn);
    }
    let title = format!("Bout {number}: you v {}, {}", narrator.names.foe, comparison(first, narrator));
    let loosest = values.iter().copied().max_by(|a, b| a.error_bound().total_cmp(&b.error_bound()));
    let about_the_figures =
        accuracy_notices(loosest, &[PerSide { you: Player::Best, foe: opponent.unwrap_or(Player::Perfect) }]);
    let notices = opponent.is_none().then(|| super::assumed_perfect(narrator)).into_iter().chain(about_the_figures);
    let review = BoutReview::new(number, title, measure, last.outcome(), turns);
    Ok(review.map(|review| BoutReview { notices: notices.collect(), ..review }))
}

/// The two fighters side by side, such as `heart 10 v 11, NET v TRIDENT`.
fn comparison(bout: &Bout, narrator: &Narrator) -> String {
    let [you, foe] = Side::BOTH.map(|side| bout.fighter(side));
    let unusual = you
        .attributes()
        .iter()
        .enumerate()
        .filter(|&(index, each)| !(you.is_usual(index) && foe.is_usual(index) || narrator.is_a_badge(&each.name)));
    let mut parts: Vec<_> =
        unusual.map(|(index, each)| format!("{} {} v {}", each.name, you.written(index), foe.written(index))).collect();
    let kits = [you, foe].map(|fighter| {
        let carried = bout.rules().outline().gear.iter().filter(|gear| gear.is_on(&fighter));
        listed(carried.map(|gear| narrator.label_of(&gear.name)))
    });
    if kits.iter().any(|kit| !kit.is_empty()) {
        parts.push(kits.map(|kit| if kit.is_empty() { "no gear".to_owned() } else { kit }).join(" v "));
    }
    parts.join(", ")
}
