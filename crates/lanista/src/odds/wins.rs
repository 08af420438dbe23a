//! The chance of winning each of many bouts, as a table of them needs it.

use super::family::{Family, Kinship};
use super::finding::Detail;
use super::horizon::{LEAST_PATIENCE, PATIENCE};
use super::matchup::{Matchup, Method};
use super::opening::openings;
use super::repertoire::{OPPONENTS, Repertoire};
use super::work::{self, Meter, map_all};
use super::{Chance, Measure, TOLERANCE};
use crate::duel::{Fighter, Player, Rules};
use crate::{PerSide, Result, Side};

/// The steps to spend in all on the bouts whose bounds close slowly: about ten seconds.
const PATIENCE_IN_ALL: f64 = 1e9;

/// Foes, each with what drives him.
pub(crate) type Opponents<'a> = &'a [(Fighter, Player)];

/// How hard to work on a bound that closes slowly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Most of the answers will be thrown away.
    Search,
    /// Every answer will be shown.
    Show,
}

struct Pairing<'a> {
    tactic: usize,
    families: PerSide<&'a Family>,
    players: PerSide<Player>,
}

/// Which chance a table has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    Win,
    Escape,
}

/// A chance for each tactic, fighter of yours and foe: `[tactic][you][foe]`.
type Tables = Vec<Vec<Vec<Chance>>>;

/// The chance that each of `yours` beats each of `foes`, with each of `tactics`. Best play is the play that wins most.
pub(crate) fn wins(
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    effort: Effort,
    meter: &Meter<'_>,
) -> Result<Tables> {
    tabulate(Figure::Win, &rules.played_to_win(), tactics, yours, foes, effort, meter)
}

/// The chance that each of `yours` gets away from each of `foes`. Best play values an escape as the rules do.
pub(crate) fn escapes(
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    meter: &Meter<'_>,
) -> Result<Tables> {
    tabulate(Figure::Escape, rules, tactics, yours, foes, Effort::Show, meter)
}

fn tabulate(
    figure: Figure,
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    effort: Effort,
    meter: &Meter<'_>,
) -> Result<Tables> {
    let mut opponents = Vec::new();
    for (_, opponent) in foes {
        opponents.extend((!opponents.contains(opponent)).then_some(*opponent));
    }
    Kinship::default().find(|kinship| {
        let your_families = kinship.families(rules.outline(), Side::You, yours.iter());
        let mut his_families = Vec::new();
        for &opponent in &opponents {
            let driven: Vec<_> = (0..foes.len()).filter(|&index| foes[index].1 == opponent).collect();
            for mut family in kinship.families(rules.outline(), Side::Foe, driven.iter().map(|&index| &foes[index].0)) {
                family.members.iter_mut().for_each(|member| *member = driven[*member]);
                his_families.push((family, opponent));
            }
        }
        work::check_builds((tactics.len() * your_families.len()) as f64 * his_families.len() as f64 / 10.0, 0.0)?;
        let mut pairings = Vec::new();
        for (foe, opponent) in &his_families {
            for (tactic, &you) in tactics.iter().enumerate() {
                let players = PerSide { you, foe: *opponent };
                pairings.extend(your_families.iter().map(|you| Pairing {
                    tactic,
                    families: PerSide { you, foe },
                    players,
                }));
            }
        }
        let mut table = vec![vec![vec![Chance::default(); foes.len()]; yours.len()]; tactics.len()];
        // All are tried briefly. Those that are still loose then get as much work as one bout on its own, if they are few.
        let mut patience = if effort == Effort::Show {
            (PATIENCE / pairings.len() as f64).max(LEAST_PATIENCE)
        } else {
            LEAST_PATIENCE
        };
        loop {
            let matchup = |pairing: &Pairing<'_>| Matchup {
                patience,
                // The equilibrium would flee, since a score counts an escape as half a win.
                goes_for_the_win: figure == Figure::Win && rules.outline().may_escape,
                ..Matchup::of_families(rules, kinship, pairing.families, pairing.players)
            };
            meter.take_on(pairings.iter().map(|pairing| matchup(pairing).steps()).sum::<Result<f64>>()?)?;
            let by_foe = pairings.chunk_by(|one, next| std::ptr::eq(one.families.foe, next.families.foe));
            // A short list is still spread over the cores.
            let batches: Vec<_> =
                by_foe.flat_map(|his| his.chunks((pairings.len() / 32).clamp(1, OPPONENTS))).collect();
            let solved = map_all(&batches, |batch| {
                let mut repertoire = (batch.len() > 1).then(Repertoire::default);
                let bout = |pairing: &Pairing<'_>| {
                    solve(figure, &matchup(pairing), pairing.families, yours, foes, &mut repertoire, meter)
                };
                batch.iter().map(bout).collect::<Result<Vec<_>>>()
            })?;
            let mut loose = Vec::new();
            for (pairing, cells) in pairings.iter().zip(solved.into_iter().flatten()) {
                let PerSide { you, foe } = pairing.families;
                let places = you.members.iter().flat_map(|&row| foe.members.iter().map(move |&column| (row, column)));
                places.zip(&cells).for_each(|((row, column), &cell)| table[pairing.tactic][row][column] = cell);
                loose.push(
                    cells.iter().any(|cell| cell.error_bound() > TOLERANCE)
                        && matchup(pairing).method() == Method::Sweep,
                );
            }
            pairings =
                pairings.into_iter().zip(loose).filter_map(|(pairing, is_loose)| is_loose.then_some(pairing)).collect();
            let further = (PATIENCE_IN_ALL / pairings.len() as f64).min(PATIENCE);
            if pairings.is_empty() || effort == Effort::Search || further < 2.0 * patience {
                return Ok(table);
            }
            patience = further;
        }
    })
}

/// The chance of each member of your family against each of his, row by row.
fn solve(
    figure: Figure,
    matchup: &Matchup,
    families: PerSide<&Family>,
    yours: &[Fighter],
    foes: Opponents<'_>,
    repertoire: &mut Option<Repertoire>,
    meter: &Meter<'_>,
) -> Result<Vec<Chance>> {
    let mut board = matchup.board()?;
    board.repertoire = repertoire.take();
    let (your_members, his_members) = (families.you.members.iter(), families.foe.members.iter());
    let openings = openings(
        &mut board,
        your_members.map(|&index| &yours[index]),
        his_members.map(|&index| &foes[index].0),
        &[],
        meter,
    )?;
    let detail =
        if (figure, matchup.measure()) == (Figure::Win, Measure::Win) { Detail::Bounds } else { Detail::Report };
    let probes: Vec<_> = openings.iter().map(|opening| opening.probe()).collect();
    let mut cells = vec![Chance::default(); families.you.members.len() * families.foe.members.len()];
    for (opening, found) in openings.iter().zip(matchup.solve(&mut board, &probes, detail, meter)?) {
        let low = match (figure, detail) {
            (Figure::Escape, _) => found.chances.escape,
            (Figure::Win, Detail::Bounds) => found.low,
            (Figure::Win, Detail::Report) => found.chances.win,
        };
        cells[opening.members.you * families.foe.members.len() + opening.members.foe]
            .add(opening.chance, Chance { low, high: low + (found.high - found.low) });
    }
    *repertoire = board.repertoire;
    Ok(cells.into_iter().map(|cell| Chance::new(cell.low, cell.error_bound())).collect())
}
