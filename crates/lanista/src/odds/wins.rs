//! The chance of winning each of many bouts, as a table of them needs it.

use super::family::{Family, Kinship};
use super::finding::Detail;
use super::horizon::{LEAST_PATIENCE, PATIENCE};
use super::matchup::{Matchup, Method};
use super::opening::openings;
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

/// The chance that each of `yours` beats each of `foes`, with each of `tactics`: `wins[tactic][you][foe]`.
pub(crate) fn wins(
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    effort: Effort,
    meter: &Meter<'_>,
) -> Result<Vec<Vec<Vec<Chance>>>> {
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
        for (tactic, you) in (0..tactics.len()).flat_map(|tactic| your_families.iter().map(move |you| (tactic, you))) {
            let players = |foe| PerSide { you: tactics[tactic], foe };
            pairings.extend(his_families.iter().map(|(foe, opponent)| Pairing {
                tactic,
                families: PerSide { you, foe },
                players: players(*opponent),
            }));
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
                ..Matchup::of_families(rules, kinship, pairing.families, pairing.players)
            };
            meter.take_on(pairings.iter().map(|pairing| matchup(pairing).steps()).sum::<Result<f64>>()?)?;
            let solved = map_all(&pairings, |pairing| solve(&matchup(pairing), pairing.families, yours, foes, meter))?;
            let mut loose = Vec::new();
            for (pairing, cells) in pairings.iter().zip(solved) {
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
    matchup: &Matchup,
    families: PerSide<&Family>,
    yours: &[Fighter],
    foes: Opponents<'_>,
    meter: &Meter<'_>,
) -> Result<Vec<Chance>> {
    let mut board = matchup.board()?;
    let (your_members, his_members) = (families.you.members.iter(), families.foe.members.iter());
    let openings = openings(
        &mut board,
        your_members.map(|&index| &yours[index]),
        his_members.map(|&index| &foes[index].0),
        &[],
        meter,
    )?;
    let detail = if matchup.measure() == Measure::Win { Detail::Bounds } else { Detail::Report };
    let probes: Vec<_> = openings.iter().map(|opening| opening.probe()).collect();
    let mut cells = vec![Chance::default(); families.you.members.len() * families.foe.members.len()];
    for (opening, found) in openings.iter().zip(matchup.solve(&mut board, &probes, detail, meter)?) {
        let win = if detail == Detail::Bounds { found.low } else { found.chances.win };
        cells[opening.members.you * families.foe.members.len() + opening.members.foe]
            .add(opening.chance, Chance { low: win, high: win + (found.high - found.low) });
    }
    Ok(cells.into_iter().map(|cell| Chance::new(cell.low, cell.error_bound())).collect())
}
