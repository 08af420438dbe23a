//! The chance of winning each of many bouts, as a table of them needs it. Each is exact or estimated on its own account.

mod rolled;

use super::budget::Meter;
use super::cores::map_all;
use super::estimate::{self, LEAST_WORK, Purpose, Sampler, Scenario, StrongPlay};
use super::exact::horizon::{Effort, LEAST_PATIENCE, PATIENCE};
use super::exact::{Detail, HabitCache, Matchup, OPPONENTS};
use super::model::opening::{Opening, openings};
use super::model::sharing::{Group, Sharing};
use super::{Chance, Measure, TOLERANCE, turn_limit};
use crate::duel::{Fighter, Player, Rolls, Rules};
use crate::{Error, ErrorKind, PerSide, Result, Side, text};

/// The work to spend in all on the bouts whose bounds close slowly: about ten seconds.
const PATIENCE_IN_ALL: f64 = 1e9;
/// The margin of estimates that are only searched among.
const MARGIN_OF_A_SEARCH: f64 = 0.01;
const MOST_CELLS: f64 = 1e7;

/// Foes, each with what drives him.
pub(crate) type Opponents<'a> = &'a [(Fighter, Player)];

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
    Table { figure: Figure::Win, rules: &rules.played_to_win(), tactics, yours, foes, effort }.fill(meter)
}

/// The chance that each of `yours` gets away from each of `foes`. Best play values an escape as the rules do.
pub(crate) fn escapes(
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    meter: &Meter<'_>,
) -> Result<Tables> {
    Table { figure: Figure::Escape, rules, tactics, yours, foes, effort: Effort::Show }.fill(meter)
}

#[derive(Clone, Copy)]
struct Table<'a> {
    figure: Figure,
    rules: &'a Rules,
    tactics: &'a [Player],
    yours: &'a [Fighter],
    foes: Opponents<'a>,
    effort: Effort,
}

/// The cells that one model can solve.
#[derive(Clone, Copy)]
struct Pairing<'a> {
    tactic: usize,
    groups: PerSide<&'a Group>,
    players: PerSide<Player>,
}

impl Pairing<'_> {
    /// The row and the column of each cell.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.groups.you.members.iter().flat_map(|&row| self.groups.foe.members.iter().map(move |&column| (row, column)))
    }
}

impl Table<'_> {
    fn fill(&self, meter: &Meter<'_>) -> Result<Tables> {
        let cells = self.tactics.len() as f64 * self.yours.len() as f64 * self.foes.len() as f64;
        if cells > MOST_CELLS {
            let message =
                format!("the table has {} cells, and the limit is {}", text::amount(cells), text::amount(MOST_CELLS));
            return Err(
                Error::new(ErrorKind::TooLarge, message).suggest("name the heroes, so that only they have rows")
            );
        }
        let meter = if self.effort == Effort::Search {
            meter.part(1.0).no_closer_than(MARGIN_OF_A_SEARCH)
        } else {
            meter.part(1.0)
        };
        if self.has_rolled_fighters() { self.fill_with_means(&meter) } else { self.fill_for_fixed(&meter) }
    }

    fn fill_for_fixed(&self, meter: &Meter<'_>) -> Result<Tables> {
        Sharing::default().find(|sharing| {
            let (your_groups, his_groups) =
                (sharing.groups(self.rules.outline(), Side::You, self.yours.iter()), self.foe_groups(sharing));
            let mut pairings = Vec::new();
            for (foe, opponent) in &his_groups {
                for (tactic, &you) in self.tactics.iter().enumerate() {
                    let players = PerSide { you, foe: *opponent };
                    pairings.extend(your_groups.iter().map(|you| Pairing {
                        tactic,
                        groups: PerSide { you, foe },
                        players,
                    }));
                }
            }
            self.work_through(pairings, sharing, meter)
        })
    }

    fn foe_groups(&self, sharing: &Sharing) -> Vec<(Group, Player)> {
        let (mut opponents, mut groups) = (Vec::new(), Vec::new());
        for (_, opponent) in self.foes {
            opponents.extend((!opponents.contains(opponent)).then_some(*opponent));
        }
        for opponent in opponents {
            let driven: Vec<_> = (0..self.foes.len()).filter(|&index| self.foes[index].1 == opponent).collect();
            for mut group in
                sharing.groups(self.rules.outline(), Side::Foe, driven.iter().map(|&index| &self.foes[index].0))
            {
                group.members.iter_mut().for_each(|member| *member = driven[*member]);
                groups.push((group, opponent));
            }
        }
        groups
    }

    /// All are tried briefly. Those whose bounds are still loose then get as much work as one bout on its own, if they are few.
    fn work_through(&self, mut pairings: Vec<Pairing<'_>>, sharing: &Sharing, meter: &Meter<'_>) -> Result<Tables> {
        let mut table = vec![vec![vec![Chance::default(); self.foes.len()]; self.yours.len()]; self.tactics.len()];
        let (count, is_shown) = (pairings.len(), self.effort == Effort::Show);
        let mut patience = if is_shown { (PATIENCE / count as f64).max(LEAST_PATIENCE) } else { LEAST_PATIENCE };
        let mut round = meter.part(1.0);
        loop {
            let by_foe = pairings.chunk_by(|one, next| std::ptr::eq(one.groups.foe, next.groups.foe));
            // A short list is still spread over the cores.
            let batches = by_foe.flat_map(|his| his.chunks((pairings.len() / 32).clamp(1, OPPONENTS)));
            let solved = map_all(batches, |batch| {
                let mut cache = (batch.len() > 1).then(HabitCache::default);
                let answer = |pairing: &Pairing<'_>| {
                    let matchup = Matchup { patience, ..self.matchup(pairing, sharing) };
                    self.answer(pairing, matchup, cache.as_mut(), &round.one_of(count, LEAST_WORK))
                };
                batch.iter().map(answer).collect::<Result<Vec<_>>>()
            })?;
            let mut loose = Vec::new();
            for (pairing, cells) in pairings.iter().zip(solved.into_iter().flatten()) {
                pairing
                    .cells()
                    .zip(&cells)
                    .for_each(|((row, column), &cell)| table[pairing.tactic][row][column] = cell);
                let is_loose = cells.iter().any(|cell| cell.margin.is_none() && cell.error_bound() > TOLERANCE);
                loose.extend((is_loose && !self.matchup(pairing, sharing).is_steady()).then_some(*pairing));
            }
            let further = (PATIENCE_IN_ALL / loose.len() as f64).min(PATIENCE);
            if loose.is_empty() || !is_shown || further < 2.0 * patience {
                return Ok(table);
            }
            (pairings, patience, round) = (loose, further, meter.part(0.0));
        }
    }

    /// The equilibrium would flee, since a score counts an escape as half a win.
    fn goes_for_the_win(&self) -> bool {
        self.figure == Figure::Win && self.rules.outline().may_escape
    }

    fn matchup(&self, pairing: &Pairing<'_>, sharing: &Sharing) -> Matchup {
        Matchup {
            goes_for_the_win: self.goes_for_the_win(),
            ..Matchup::of_groups(self.rules, sharing, pairing.groups, pairing.players)
        }
    }

    /// The chance of each of a pairing's cells.
    fn answer(
        &self,
        pairing: &Pairing<'_>,
        matchup: Matchup,
        mut cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<Vec<Chance>> {
        let lengthened = |fighters| match pairing.players.foe {
            Player::Perfect => turn_limit::lengthened(self.rules, fighters, &meter.part(0.0)),
            _ => Ok(None),
        };
        let mut exact_or_estimate = |matchup: &Matchup, yours: &[&Fighter], foes: &[&Fighter], meter: &Meter<'_>| {
            let solve = |meter: &Meter<'_>| self.solve(matchup, yours, foes, cache.as_deref_mut(), meter);
            meter.exact_or(solve, |meter| self.estimate(matchup, yours, foes, meter))
        };
        if lengthened(&matchup.setting.fighters)?.is_none() {
            let yours: Vec<_> = pairing.groups.you.members.iter().map(|&row| &self.yours[row]).collect();
            let foes: Vec<_> = pairing.groups.foe.members.iter().map(|&column| &self.foes[column].0).collect();
            return exact_or_estimate(&matchup, &yours, &foes, meter);
        }
        // Each pair has a turn limit of its own.
        let (count, mut cells) = (pairing.cells().count(), Vec::new());
        for (row, column) in pairing.cells() {
            let (you, foe) = (&self.yours[row], &self.foes[column].0);
            let alone = Matchup::new(self.rules, PerSide { you: you.clone(), foe: foe.clone() }, pairing.players);
            let limit = turn_limit::lengthened(self.rules, &alone.setting.fighters, &meter.part(0.0))?;
            let alone = Matchup { goes_for_the_win: matchup.goes_for_the_win, ..alone.within(limit) };
            cells.extend(exact_or_estimate(&alone, &[you], &[foe], &meter.one_of(count, LEAST_WORK))?);
        }
        Ok(cells)
    }

    fn solve(
        &self,
        matchup: &Matchup,
        yours: &[&Fighter],
        foes: &[&Fighter],
        cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<Vec<Chance>> {
        meter.take_on(matchup.work()?)?;
        let mut model = matchup.model();
        let openings = openings(&mut model, yours.iter().copied(), foes.iter().copied(), &[], meter)?;
        let detail = if (self.figure, matchup.measure()) == (Figure::Win, Measure::Win) {
            Detail::Bounds
        } else {
            Detail::Report
        };
        let queries: Vec<_> = openings.iter().map(Opening::query).collect();
        let mut cells = vec![Chance::default(); yours.len() * foes.len()];
        for (opening, value) in openings.iter().zip(matchup.solve(&mut model, &queries, detail, cache, meter)?) {
            let low = match (self.figure, detail) {
                (Figure::Escape, _) => value.chances.escape,
                (Figure::Win, Detail::Bounds) => value.low,
                (Figure::Win, Detail::Report) => value.chances.win,
            };
            let cell = &mut cells[opening.members.you * foes.len() + opening.members.foe];
            cell.add(opening.chance, Chance::between(low, low + (value.high - value.low)));
        }
        Ok(cells.into_iter().map(Chance::clamped).collect())
    }

    /// One play is found for all these fighters, and then measured for each pair.
    fn estimate(
        &self,
        matchup: &Matchup,
        yours: &[&Fighter],
        foes: &[&Fighter],
        meter: &Meter<'_>,
    ) -> Result<Vec<Chance>> {
        let rolls =
            |fighters: &[&Fighter]| fighters.iter().map(|&fighter| fighter.clone().into()).collect::<Vec<Rolls>>();
        let scenario = |yours, foes| {
            let scenario = Scenario::new(self.rules, rolls(yours), rolls(foes), matchup.players, matchup.limit);
            if matchup.goes_for_the_win {
                Scenario { tactic: matchup.players.you, measure: Measure::Win, ..scenario }
            } else {
                scenario
            }
        };
        let (play, mut cells) = (StrongPlay::find(&scenario(yours, foes), Purpose::Figure, meter)?, Vec::new());
        let counted = if self.figure == Figure::Win { estimate::Counted::Wins } else { estimate::Counted::Escapes };
        for (you, foe) in yours.chunks(1).flat_map(|you| foes.chunks(1).map(move |foe| (you, foe))) {
            let tally = Sampler::new(&scenario(you, foe), &play, meter)
                .counting(counted)
                .until_within(meter.accuracy.margin())?;
            cells.push(tally.chance());
        }
        meter.finish();
        Ok(cells)
    }
}
