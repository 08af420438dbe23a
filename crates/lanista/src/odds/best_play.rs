//! Best play in every position of a bout, for a table of it.
//!
//! It searches for every position that any moves can lead to, and has the exact solver answer them all at once.

use super::budget::Meter;
use super::exact::{Detail, Matchup};
use super::model::Query;
use super::model::opening::opened;
use super::model::reach::{self, Reach};
use super::terms::Terms;
use super::{Chance, Measure};
use crate::duel::{Fighter, Mix, Player, Position};
use crate::{Error, ErrorKind, PerSide, Result, text};

const MOST_ROWS: usize = 1_000_000;

/// Best play in one position.
pub(crate) struct Advised {
    pub(crate) position: Position,
    /// Left out if best play is the same on every turn.
    pub(crate) turn: Option<u32>,
    pub(crate) mix: Mix,
    pub(crate) value: Chance,
}

/// Best play wherever you have a move, and whatever moves have led there.
pub(crate) struct EveryPosition {
    pub(crate) rows: Vec<Advised>,
    pub(crate) measure: Measure,
    /// What to say of the turns that are not listed.
    pub(crate) notice: Option<String>,
}

/// A table is never estimated, so it fails if the fight is too large.
pub(crate) fn every_position(
    terms: &Terms,
    fighters: PerSide<Fighter>,
    opponent: Player,
    meter: &Meter<'_>,
) -> Result<EveryPosition> {
    let matchup = terms.matchup(fighters, PerSide { you: Player::Best, foe: opponent });
    tabulate(terms, &matchup, &meter.strict()).map_err(|error| match error.kind() {
        ErrorKind::TooLarge => Error::new(
            ErrorKind::TooLarge,
            format!(
                "the table would be too large: it needs a row for every position, and the limit is {} rows",
                text::amount(MOST_ROWS as f64)
            ),
        )
        .suggest(
            "give the fighters less life or the counters fewer values, or ask for a hint in each position as it comes",
        ),
        _ => error,
    })
}

fn tabulate(terms: &Terms, matchup: &Matchup, meter: &Meter<'_>) -> Result<EveryPosition> {
    let too_many = || Error::new(ErrorKind::TooLarge, "too many rows");
    meter.take_on(3.0 * matchup.work()?)?;
    let mut open = matchup.model_folding(PerSide::default());
    let (_, starts) = opened(&mut open, &terms.presets, meter)?;
    let (turns, mut reached) = (matchup.limit.unwrap_or(2 * matchup.first_horizon()), Vec::new());
    if matchup.is_steady() {
        let reach = Reach::new(&mut open, &starts, u32::MAX, (2.0, 100), meter)?;
        let query = |&number: &u32| Query::asked(reach.graph.states[number as usize], reach.depths[number as usize]);
        reached.extend(reach.positions.iter().map(query));
    } else {
        reach::by_turn(&mut open, &starts, turns, false, meter, |query| {
            reached.push(query);
            if reached.len() > 2 * MOST_ROWS { Err(too_many()) } else { Ok(()) }
        })?;
    }
    let (mut model, mut queries) = (matchup.model(), Vec::new());
    for Query { state, played, .. } in reached {
        let set = open.set_of(state, meter)?;
        if !open.sets[set as usize].moves.you.is_empty() {
            queries.push(Query::asked(model.state(&open.position(state), played), played));
        }
    }
    if queries.len() > MOST_ROWS {
        return Err(too_many());
    }
    let values = matchup.solve(&mut model, &queries, Detail::Report, None, meter)?;
    let counters = || queries.iter().map(|query| model.mode(query.state).turn);
    let has_a_cycle = matchup.is_steady() && counters().any(|counter| counter != model.counter(0));
    let advised = queries.iter().zip(values).map(|(query, value)| Advised {
        position: model.position(query.state),
        turn: if matchup.is_steady() {
            has_a_cycle.then(|| model.mode(query.state).turn)
        } else {
            Some(terms.turn + query.played)
        },
        value: value.chance().clamped(),
        mix: value.mixes.map_or_else(|| Mix::only(value.best), |mixes| mixes.you),
    });
    let notice = match counters().max().filter(|_| has_a_cycle) {
        Some(last) => Some(match model.counter((last + 1).saturating_sub(terms.turn)) {
            next if next == last => format!("The rows for turn {last} also hold for every later turn."),
            next => format!("After turn {last}, the turns come round again from turn {next}."),
        }),
        None => (!matchup.is_steady() && matchup.limit.is_none()).then(|| {
            format!(
                "The bout has no turn limit, and the table stops at turn {}. After that, keep to its rows.",
                terms.turn + turns - 1
            )
        }),
    };
    Ok(EveryPosition { rows: advised.collect(), measure: matchup.measure(), notice })
}
