//! Best play as a table that another game can load.

use schemars::JsonSchema;
use serde::Serialize;

use super::sheet;
use crate::duel::{Moves, Player};
use crate::odds::{Advised, EveryPosition, Measure, Question, TOLERANCE, Watch, bound_notice, every_position};
use crate::{Result, Side, text};

/// Best play in every position in which you have a move, whatever either side did to get there.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Policy {
    /// A row for each position. The columns before `move` say which it is. Against perfect play, a column for each
    /// move then has the chance with which to make it. The last is named for the `measure`, and has its value.
    pub csv: String,
    pub positions: usize,
    pub measure: Measure,
    /// The largest of any row.
    pub error_bound: f64,
    pub notices: Vec<String>,
}

/// Best play in the first bout of `question`. Its tactic is not used. A table is never estimated, so it fails if the
/// fight is too large.
pub fn policy(question: &Question, watch: Watch<'_>) -> Result<Policy> {
    let (mut terms, meter) = (question.terms()?, question.meter(watch)?);
    let mut notices: Vec<_> = terms.settle_limit(1, None, &meter)?.into_iter().collect();
    let about_the_learner = terms.about_the_learner(1)?;
    let (outline, (fighters, opponent, typical)) = (terms.rules.outline(), terms.typical_bout()?);
    notices.extend(
        typical.map(|fighters| {
            format!("A table is for one pair of fighters, so this is for the middle ones: {fighters}.")
        }),
    );
    notices.extend(about_the_learner.into_iter().chain(terms.warnings(1)));
    let yours = outline.moves_of(&fighters.you, Side::You);
    let EveryPosition { mut rows, measure, notice } = every_position(&terms, fighters, opponent, &meter)?;
    notices.extend(notice);
    rows.sort_by(|a, b| order(a).cmp(&order(b)));
    let varies = |&index: &usize| rows.iter().any(|row| row.position.gauges[index] != rows[0].position.gauges[index]);
    let gauges: Vec<_> = (0..outline.gauges.len()).filter(varies).collect();
    let mixed = if opponent == Player::Perfect { yours } else { Moves::NONE };
    let error_bound = rows.iter().map(|row| row.value.error_bound()).fold(0.0, f64::max);
    notices.extend(bound_notice(error_bound));
    let (has_turns, is_loose) = (rows.iter().any(|row| row.turn.is_some()), error_bound > TOLERANCE);

    let mut header: Vec<_> = has_turns.then(|| "turn".to_owned()).into_iter().collect();
    header.extend(Side::BOTH.map(|side| side.owning(&outline.attributes[outline.life].name)));
    header.extend(gauges.iter().map(|&index| outline.gauges[index].full_name()).chain(["move".to_owned()]));
    header.extend(mixed.iter().map(|index| format!("play_{}", outline.moves[index].name)));
    header.extend(is_loose.then(|| "error_bound".to_owned()).into_iter().chain([measure.name().to_owned()]));
    let cells = |Advised { position, turn, mix, value }: &Advised| {
        let mut cells: Vec<_> = turn.iter().map(u32::to_string).collect();
        cells.extend(Side::BOTH.map(|side| position.lives[side].to_string()));
        cells.extend(gauges.iter().map(|&index| outline.reading(&outline.gauges[index], position.gauges[index])));
        let commonest = yours.iter().reduce(|best, next| if mix[next] > mix[best] { next } else { best });
        cells.extend(commonest.map(|index| outline.moves[index].name.clone()));
        cells.extend(
            mixed
                .iter()
                .map(|index| mix[index])
                .chain(is_loose.then(|| value.error_bound()))
                .chain([value.low])
                .map(|figure| text::plain_number(figure, 9)),
        );
        cells
    };
    let csv = sheet::write_with([header].into_iter().chain(rows.iter().map(cells)), b',');
    Ok(Policy { csv, positions: rows.len(), measure, error_bound, notices })
}

/// By turn, and then from the fullest lives down.
fn order(row: &Advised) -> (Option<u32>, i32, i32, &[i32]) {
    (row.turn, -row.position.lives.you, -row.position.lives.foe, &row.position.gauges)
}
