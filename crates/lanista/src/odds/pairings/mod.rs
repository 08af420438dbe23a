//! The chance of winning each of many bouts, as a table of them needs it. Each is exact or estimated on its own account.

mod rolled;

use super::LEAST_WORK;
use super::budget::Meter;
use super::cores::map_all;
use super::estimate::{self, Purpose, Sampler, Scenario, StrongPlay};
use super::exact::horizon::{Effort, LEAST_PATIENCE, PATIENCE};
use super::exact::{Detail, HabitCache, Matchup, OPPONENTS};
use super::figures::Figures;
use super::model::opening::{Opening, openings};
use super::model::sharing::{Group, Sharing};
use super::{Chance, Mean, Measure, TOLERANCE, turn_limit};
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
pub(crate) enum Figure {
    /// Best play is the play that wins most.
    Win,
    /// The same, with the life that a win costs and the bout's length.
    WinAndCost,
    /// That you get away. Best play values an escape as the rules do.
    Escape,
}

/// What is found of one of yours against one foe.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) chance: Chance,
    /// These two are there if they were asked for, and are known.
    pub(crate) cost: Option<Mean>,
    pub(crate) length: Option<Mean>,
}

impl Cell {
    fn of(figures: &Figures, figure: Figure) -> Self {
        let is_costed = figure == Figure::WinAndCost;
        let (cost, length) = (figures.cost().filter(|_| is_costed), figures.length.filter(|_| is_costed));
        Self { chance: figures.value.clamped(), cost, length }
    }
}

/// Something for each tactic, fighter of yours and foe: `[tactic][you][foe]`.
type Tables<T> = Vec<Vec<Vec<T>>>;

/// The chance that each of `yours` beats each of `foes`, with each of `tactics`. Best play is the play that wins most.
pub(crate) fn wins(
    rules: &Rules,
    tactics: &[Player],
    yours: &[Fighter],
    foes: Opponents<'_>,
    effort: Effort,
    meter: &Meter<'_>,
) -> Result<Tables<Chance>> {
    let tables = Pairings { figure: Figure::Win, rules, tactics, slips: 0.0, yours, foes, effort }.all(meter)?;
    let chances = |row: Vec<Cell>| row.into_iter().map(|cell| cell.chance).collect();
    Ok(tables.into_iter().map(|table| table.into_iter().map(chances).collect()).collect())
}

/// Each of `yours` against each of `foes`, with each of `tactics`.
#[derive(Clone, Copy)]
pub(crate) struct Pairings<'a> {
    pub(crate) figure: Figure,
    pub(crate) rules: &'a Rules,
    pub(crate) tactics: &'a [Player],
    pub(crate) slips: f64,
    pub(crate) yours: &'a [Fighter],
    pub(crate) foes: Opponents<'a>,
    pub(crate) effort: Effort,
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

impl Pairings<'_> {
    /// Every cell. It fails if any does.
    pub(crate) fn all(&self, meter: &Meter<'_>) -> Result<Tables<Cell>> {
        let table = |rows: Vec<Vec<Result<Cell>>>| rows.into_iter().map(|row| row.into_iter().collect()).collect();
        self.each(meter)?.into_iter().map(table).collect()
    }

    /// Every cell, or why it cannot be answered.
    pub(crate) fn each(&self, meter: &Meter<'_>) -> Result<Tables<Result<Cell>>> {
        let to_win = self.rules.played_to_win();
        Pairings { rules: if self.figure == Figure::Escape { self.rules } else { &to_win }, ..*self }.fill(meter)
    }

    fn fill(&self, meter: &Meter<'_>) -> Result<Tables<Result<Cell>>> {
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

    fn fill_for_fixed(&self, meter: &Meter<'_>) -> Result<Tables<Result<Cell>>> {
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

    /// Fills the table in rounds. The first gives each pairing a small share of the work. Those whose bounds have not
    /// met are then tried again with more, if they are few enough for that to be at least twice as much.
    fn work_through(
        &self,
        mut pairings: Vec<Pairing<'_>>,
        sharing: &Sharing,
        meter: &Meter<'_>,
    ) -> Result<Tables<Result<Cell>>> {
        let blank = Ok(Cell { chance: Chance::default(), cost: None, length: None });
        let mut table = vec![vec![vec![blank; self.foes.len()]; self.yours.len()]; self.tactics.len()];
        let (count, is_shown) = (pairings.len(), self.effort == Effort::Show);
        let mut patience = if is_shown { (PATIENCE / count as f64).max(LEAST_PATIENCE) } else { LEAST_PATIENCE };
        let mut round = meter.part(1.0);
        loop {
            let by_foe = pairings.chunk_by(|one, next| std::ptr::eq(one.groups.foe, next.groups.foe));
            // A batch shares one cache of its foe's habit. Batches are kept small enough to give every core some.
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
                let is_loose = cells
                    .iter()
                    .flatten()
                    .any(|cell| cell.chance.margin.is_none() && cell.chance.error_bound() > TOLERANCE);
                pairing.cells().zip(cells).for_each(|((row, column), cell)| table[pairing.tactic][row][column] = cell);
                loose.extend((is_loose && !self.matchup(pairing, sharing).is_steady()).then_some(*pairing));
            }
            let further = (PATIENCE_IN_ALL / loose.len() as f64).min(PATIENCE);
            if loose.is_empty() || !is_shown || further < 2.0 * patience {
                return Ok(table);
            }
            (pairings, patience, round) = (loose, further, meter.part(0.0));
        }
    }

    /// Whether best play against `perfect` aims only at winning. The equilibrium counts an escape as half a win, so it
    /// would flee from fights that a table of wins should have it try.
    fn goes_for_the_win(&self) -> bool {
        self.figure != Figure::Escape && self.rules.outline().may_escape
    }

    fn played(&self, matchup: Matchup) -> Matchup {
        Matchup { goes_for_the_win: self.goes_for_the_win(), ..matchup.with_slips(self.slips) }
    }

    fn matchup(&self, pairing: &Pairing<'_>, sharing: &Sharing) -> Matchup {
        self.played(Matchup::of_groups(self.rules, sharing, pairing.groups, pairing.players))
    }

    /// The turn limit that a `foe` brings for these fighters, if it is longer than usual.
    fn lengthened(&self, fighters: &PerSide<Fighter>, foe: Player, meter: &Meter<'_>) -> Result<Option<u32>> {
        if foe == Player::Perfect { turn_limit::lengthened(self.rules, fighters, &meter.part(0.0)) } else { Ok(None) }
    }

    /// Each of a pairing's cells.
    fn answer(
        &self,
        pairing: &Pairing<'_>,
        matchup: Matchup,
        mut cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<Vec<Result<Cell>>> {
        let mut exact_or_estimate = |matchup: &Matchup, yours: &[&Fighter], foes: &[&Fighter], meter: &Meter<'_>| {
            let solve = |meter: &Meter<'_>| self.solve(matchup, yours, foes, cache.as_deref_mut(), meter);
            let all = meter.exact_or(solve, |meter| self.estimate(matchup, yours, foes, meter))?;
            Ok(all.iter().map(|figures| Cell::of(figures, self.figure)).collect::<Vec<_>>())
        };
        let (count, foe) = (pairing.cells().count(), pairing.players.foe);
        if matches!(self.lengthened(&matchup.setting.fighters, foe, meter), Ok(None)) {
            let yours: Vec<_> = pairing.groups.you.members.iter().map(|&row| &self.yours[row]).collect();
            let foes: Vec<_> = pairing.groups.foe.members.iter().map(|&column| &self.foes[column].0).collect();
            match Error::unless_cancelled(exact_or_estimate(&matchup, &yours, &foes, meter))? {
                Ok(cells) => return Ok(cells.into_iter().map(Ok).collect()),
                // A search gives up at any fault, so it need not know whose that is.
                Err(fault) if count == 1 || self.effort == Effort::Search => return Ok(vec![Err(fault); count]),
                Err(_) => {}
            }
        }
        // The cells cannot share a model: either the turn limit depends on the fighters, or the rules met a fault that
        // may belong to only some of them. So each is answered alone.
        let alone = |(row, column): (usize, usize)| {
            let fighters = PerSide { you: self.yours[row].clone(), foe: self.foes[column].0.clone() };
            Error::unless_cancelled(self.lengthened(&fighters, foe, meter).and_then(|limit| {
                let alone = Matchup::new(self.rules, fighters.clone(), pairing.players);
                let (alone, meter) =
                    (alone.within(limit.or(self.rules.outline().turn_limit)), meter.one_of(count, LEAST_WORK));
                Ok(exact_or_estimate(&self.played(alone), &[&fighters.you], &[&fighters.foe], &meter)?.swap_remove(0))
            }))
        };
        pairing.cells().map(alone).collect()
    }

    /// The figures of each pair. Their `value` is the chance that the table is of.
    fn solve(
        &self,
        matchup: &Matchup,
        yours: &[&Fighter],
        foes: &[&Fighter],
        cache: Option<&mut HabitCache>,
        meter: &Meter<'_>,
    ) -> Result<Vec<Figures>> {
        meter.take_on(matchup.work()?)?;
        let mut model = matchup.model();
        let openings = openings(&mut model, yours.iter().copied(), foes.iter().copied(), &[], meter)?;
        let detail = match (self.figure, matchup.measure()) {
            (Figure::WinAndCost, _) => Detail::Cost,
            (Figure::Win, Measure::Win) => Detail::Bounds,
            _ => Detail::Report,
        };
        let queries: Vec<_> = openings.iter().map(Opening::query).collect();
        let mut cells = vec![Figures::with_no_moves(); yours.len() * foes.len()];
        for (opening, value) in openings.iter().zip(matchup.solve(&mut model, &queries, detail, cache, meter)?) {
            let low = match (self.figure, detail) {
                (Figure::Escape, _) => value.chances.escape,
                (_, Detail::Bounds) => value.low,
                _ => value.chances.win,
            };
            let mut figures = Figures::solved(&value, opening.state.lives.you, detail);
            figures.value = Chance::between(low, low + (value.high - value.low));
            cells[opening.members.you * foes.len() + opening.members.foe].add(opening.chance, &figures);
        }
        Ok(cells)
    }

    /// One play is found for all these fighters, and then measured for each pair.
    fn estimate(
        &self,
        matchup: &Matchup,
        yours: &[&Fighter],
        foes: &[&Fighter],
        meter: &Meter<'_>,
    ) -> Result<Vec<Figures>> {
        let rolls =
            |fighters: &[&Fighter]| fighters.iter().map(|&fighter| fighter.clone().into()).collect::<Vec<Rolls>>();
        let scenario = |yours, foes| {
            let scenario = Scenario::new(self.rules, rolls(yours), rolls(foes), matchup.players, matchup.limit);
            let scenario = Scenario { slips: self.slips, ..scenario };
            if matchup.goes_for_the_win {
                Scenario { tactic: matchup.players.you, measure: Measure::Win, ..scenario }
            } else {
                scenario
            }
        };
        let (play, mut cells) = (StrongPlay::find(&scenario(yours, foes), Purpose::Figure, meter)?, Vec::new());
        let counted = if self.figure == Figure::Escape { estimate::Counted::Escapes } else { estimate::Counted::Wins };
        for (you, foe) in yours.chunks(1).flat_map(|you| foes.chunks(1).map(move |foe| (you, foe))) {
            let tally = Sampler::new(&scenario(you, foe), &play, meter)
                .counting(counted)
                .until_within(meter.accuracy.margin())?;
            cells.push(Figures::sampled(&tally, self.rules.outline()));
        }
        meter.finish();
        Ok(cells)
    }
}
