//! Questions about a whole bout, and not only about how it begins: what the tools for designing one are made of.

use rustc_hash::FxHashMap;

use super::board::{Board, Place};
use super::checked::Checked;
use super::finding::{Detail, Probe};
use super::matchup::{Matchup, Method};
use super::opening::{Opening, openings};
use super::plan::Plan;
use super::study::Figures;
use super::work::{self, Meter, map_all};
use super::{Chance, Measure, Odds, reach};
use crate::duel::{Fighter, Habit, Mix, Moves, Player, Position, Rules};
use crate::{PerSide, Result, Side};

/// A table of best play has at most ten times the starting positions that a question may have.
const ROWS_IN_AN_OPENING: f64 = 10.0;

fn opened(board: &mut Board, presets: &[(usize, i32)], meter: &Meter<'_>) -> Result<(Vec<Opening>, Vec<Probe>)> {
    let PerSide { you, foe } = board.setting.fighters.clone();
    let openings = openings(board, [&you].into_iter(), [&foe].into_iter(), presets, meter)?;
    let probes = openings.iter().map(Opening::probe).collect();
    Ok((openings, probes))
}

fn position(board: &Board, place: Place) -> Position {
    Position { gauges: board.modes[place.mode as usize].gauges.clone(), lives: place.lives }
}

/// The moves that you can ever have in a bout, and those that you can ever have beside another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offered {
    pub(crate) ever: Moves,
    pub(crate) as_a_choice: Moves,
}

/// Perfect play in each of `games`, where you have only some moves and the foe knows it.
pub(crate) fn restricted(
    rules: &Rules,
    games: &[(PerSide<Fighter>, Moves)],
    meter: &Meter<'_>,
) -> Result<Vec<(Odds, Offered)>> {
    let matchup = |(fighters, allowed): &(PerSide<Fighter>, Moves)| {
        let mut matchup = Matchup::new(rules, fighters.clone(), PerSide { you: Player::Perfect, foe: Player::Perfect });
        matchup.setting.allowed = *allowed;
        matchup
    };
    meter.take_on(games.iter().map(|game| matchup(game).steps()).sum::<Result<f64>>()?)?;
    map_all(games, |game| {
        let (matchup, mut figures) = (matchup(game), Figures::nothing(rules.outline()));
        let mut board = matchup.board()?;
        let (openings, probes) = opened(&mut board, &[], meter)?;
        for (opening, found) in openings.iter().zip(matchup.solve(&mut board, &probes, Detail::Report, meter)?) {
            figures.value.add(opening.chance, Chance { low: found.low, high: found.high });
            figures.chances.add(opening.chance, &found.chances);
        }
        let yours = || board.patterns.iter().map(|pattern| pattern.moves.you);
        let as_a_choice = yours().filter(|moves| moves.len() > 1).fold(Moves::NONE, Moves::and);
        let offered = Offered { ever: yours().fold(Moves::NONE, Moves::and), as_a_choice };
        Ok((figures.odds(rules.outline(), Measure::Score), offered))
    })
}

/// A position in which the foe has a choice, how often a bout passes through it, and what he does there.
pub(crate) struct Visit {
    pub(crate) position: Position,
    pub(crate) is_first: bool,
    pub(crate) frequency: f64,
    pub(crate) reply: usize,
}

/// Follows a bout in which you keep to `habit` and the foe makes the best reply.
/// Gauges that nothing reads are left at 0.
pub(crate) fn best_replies(
    terms: &Checked,
    fighters: PerSide<Fighter>,
    habit: Habit,
    meter: &Meter<'_>,
) -> Result<Vec<Visit>> {
    let matchup = terms.matchup(fighters, PerSide { you: Player::Habit(habit), foe: Player::Best });
    meter.take_on(3.0 * matchup.steps()?)?;
    let (mut board, turns) = (matchup.board()?, matchup.first_horizon());
    let (openings, probes) = opened(&mut board, &terms.presets, meter)?;
    let mut plan = Plan::new(matchup, board, &probes, meter)?;
    let mut standing: Vec<_> = openings.iter().map(|opening| ((opening.place, true), opening.chance)).collect();
    let mut visits = Vec::new();
    for played in 0..turns {
        let mut next = FxHashMap::<_, f64>::default();
        // What is this unlikely changes no word of the description.
        for ((place, is_first), frequency) in standing.into_iter().filter(|(_, frequency)| *frequency > 1e-7) {
            if plan.board.outcome(place).is_some() {
                continue;
            }
            let at = plan.board.situation(place, terms.turn + played);
            let available =
                PerSide { you: plan.board.available(&at, Side::You)?, foe: plan.board.available(&at, Side::Foe)? };
            let yours = terms.rules.mix(habit, &at, Side::You, available.you)?;
            let reply = plan
                .mix(place, played, Side::Foe)
                .and_then(|mix| available.foe.played_by(&mix).iter().next())
                .or(available.foe.iter().next());
            let chosen = reply.filter(|_| available.foe.len() > 1);
            visits.extend(chosen.map(|reply| Visit {
                position: position(&plan.board, place),
                is_first,
                frequency,
                reply,
            }));
            for you in available.you.played_by(&yours).or_pass() {
                for (place, chance) in plan.board.successors(place, PerSide { you, foe: reply }, meter)? {
                    *next.entry((place, is_first && chosen.is_none())).or_default() +=
                        frequency * you.map_or(1.0, |index| yours[index]) * chance;
                }
            }
        }
        standing = next.into_iter().collect();
        // The order of a hash table differs by platform, and sums should not.
        standing.sort_by_key(|&((place, is_first), _)| (place.mode, place.lives.you, place.lives.foe, is_first));
    }
    Ok(visits)
}

/// Best play in one position.
pub(crate) struct Advised {
    pub(crate) position: Position,
    /// Left out if best play is the same on every turn.
    pub(crate) turn: Option<u32>,
    pub(crate) mix: Mix,
    pub(crate) value: Chance,
}

/// Best play against `opponent` wherever you have a move, and whatever moves have led there.
/// Gives also what it maximises, and the last turn that is listed if the bout can go on beyond that.
pub(crate) fn every_position(
    terms: &Checked,
    fighters: PerSide<Fighter>,
    opponent: Player,
    meter: &Meter<'_>,
) -> Result<(Vec<Advised>, Measure, Option<u32>)> {
    let matchup = terms.matchup(fighters, PerSide { you: Player::Best, foe: opponent });
    meter.take_on(3.0 * matchup.steps()?)?;
    let mut open = Board::new(matchup.setting.clone(), matchup.habits(), PerSide::default())?;
    let (_, starts) = opened(&mut open, &terms.presets, meter)?;
    let (is_steady, turns) =
        (matchup.method() == Method::Ordered, matchup.limit.unwrap_or(2 * matchup.first_horizon()));
    let mut reached = Vec::new();
    if is_steady {
        reached = reach::places(&mut open, &starts, u32::MAX, meter)?;
    } else {
        reach::by_turn(&mut open, PerSide::default(), &starts, turns, meter, |probe| {
            reached.push(probe);
            work::check_openings(reached.len() as f64 / ROWS_IN_AN_OPENING)
        })?;
    }
    reached.retain(|probe| {
        open.known_pattern(probe.place).is_some_and(|pattern| !open.patterns[pattern].moves.you.is_empty())
    });
    work::check_openings(reached.len() as f64 / ROWS_IN_AN_OPENING)?;
    let mut board = matchup.board()?;
    let asked = |probe: &Probe| {
        Ok(Probe { place: board.place(&position(&open, probe.place), probe.played)?, is_asked: true, ..*probe })
    };
    let probes = reached.iter().map(asked).collect::<Result<Vec<_>>>()?;
    let findings = matchup.solve(&mut board, &probes, Detail::Report, meter)?;
    let advised = probes.iter().zip(findings).map(|(probe, found)| Advised {
        position: position(&board, probe.place),
        turn: (!is_steady).then(|| terms.turn + probe.played),
        mix: found.mixes.map_or_else(
            || std::array::from_fn(|index| f64::from(u8::from(found.best == Some(index)))),
            |mixes| mixes.you,
        ),
        value: Chance::new(found.low, found.high - found.low),
    });
    let cut_off = (!is_steady && matchup.limit.is_none()).then(|| terms.turn + turns - 1);
    Ok((advised.collect(), matchup.measure(), cut_off))
}
