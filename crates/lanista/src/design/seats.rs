//! The rows and the columns of a table, and the figures of each cell.

use std::collections::BTreeMap;

use super::datum::Datum;
use super::{Roster, TableQuestion};
use crate::duel::{Fighter, Habit, Player, Rules};
use crate::odds::{Cell, Effort, Figure, Meter, Pairings};
use crate::{Error, Result, Side, text};

/// One figure for every cell of a table.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Panel {
    pub(super) subject: Subject,
    pub(super) cells: Vec<Vec<Datum>>,
}

/// All but the last two are with the tactic that was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Wins,
    Cost,
    Length,
    Escapes,
    RandomWins,
    RandomEscapes,
}

/// Why there is no answer, by row and column.
type Faults = BTreeMap<(usize, usize), Error>;

pub(super) struct Seats {
    /// The places in the roster of those in your seat, and in the foe's.
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
    pub(super) yours: Vec<Fighter>,
    pub(super) foes: Vec<(Fighter, Player)>,
    /// There if the hero was not asked for.
    pub(super) notice: Option<String>,
}

impl Seats {
    pub(super) fn of(roster: &Roster, asked: &TableQuestion) -> Result<Self> {
        let (rules, characters) = (roster.rules(), roster.characters());
        let opponents = match &asked.opponent {
            Some(name) => vec![rules.opponent(name)?; characters.len()],
            None => roster.opponents()?,
        };
        let mut rows = asked.heroes.iter().map(|name| roster.place_of(name)).collect::<Result<Vec<_>>>()?;
        let seats_differ = || characters.iter().any(|each| rules.outline().seats_differ_for(&each.fighter));
        let notice = (rows.is_empty() && characters.len() > 1 && seats_differ()).then(|| {
            rows.push(0);
            format!(
                "These rules give the two sides different moves, so only the first character, {}, has yours. Name other heroes to see theirs.",
                text::quoted(&characters[0].name)
            )
        });
        let everyone = || (0..characters.len()).collect::<Vec<_>>();
        let others: Vec<_> = everyone().into_iter().filter(|place| !rows.contains(place)).collect();
        let [rows, columns] = [rows, others].map(|places| if places.is_empty() { everyone() } else { places });
        let yours = rows.iter().map(|&place| characters[place].fighter.clone()).collect();
        let foes = columns.iter().map(|&place| (characters[place].fighter.clone(), opponents[place])).collect();
        Ok(Self { rows, columns, yours, foes, notice })
    }

    /// In the order of their subjects. It fails only if no cell of the first has an answer.
    pub(super) fn panels(
        &self,
        rules: &Rules,
        (tactic, slips): (Player, f64),
        in_detail: bool,
        meter: &Meter<'_>,
    ) -> Result<(Vec<Panel>, Faults)> {
        let (tactics, may_escape) = ([tactic, Player::Habit(Habit::Random)], rules.outline().may_escape);
        // With no choice to make, random play is the same as any other, and is not solved again.
        let has_a_choice = self.yours.iter().any(|fighter| rules.outline().moves_of(fighter, Side::You).len() > 1);
        let tactics = if has_a_choice && tactic != tactics[1] { &tactics[..] } else { &tactics[..1] };
        let (at_random, solve) = (tactics.len() - 1, |figure| {
            let (yours, foes, effort) = (&self.yours[..], &self.foes[..], Effort::Show);
            Pairings { figure, rules, tactics, slips, yours, foes, effort }.each(&meter.part(if may_escape {
                0.5
            } else {
                1.0
            }))
        });
        let wins = solve(if in_detail { Figure::WinAndCost } else { Figure::Win })?;
        if wins[0].iter().flatten().all(Result::is_err) {
            wins[0][0][0].clone()?;
        }
        let (escapes, mut faults) = (may_escape.then(|| solve(Figure::Escape)).transpose()?, Faults::new());
        for table in wins.iter().chain(escapes.iter().flatten()) {
            for (row, cells) in table.iter().enumerate() {
                let bad = cells.iter().enumerate().filter_map(|(column, cell)| Some((column, cell.as_ref().err()?)));
                bad.for_each(|(column, error)| _ = faults.entry((row, column)).or_insert_with(|| error.clone()));
            }
        }
        let panel = |subject, table: &Vec<Vec<Result<Cell>>>| {
            let datum = |cell: &Result<Cell>| match (cell, subject) {
                (Err(_), _) => Datum::Fault,
                (Ok(cell), Subject::Cost) => cell.cost.into(),
                (Ok(cell), Subject::Length) => cell.length.into(),
                (Ok(cell), _) => Datum::Chance(cell.chance),
            };
            Panel { subject, cells: table.iter().map(|row| row.iter().map(datum).collect()).collect() }
        };
        let mut panels = vec![panel(Subject::Wins, &wins[0])];
        panels.extend(
            [Subject::Cost, Subject::Length].into_iter().filter(|_| in_detail).map(|subject| panel(subject, &wins[0])),
        );
        panels.extend(escapes.as_ref().map(|escapes| panel(Subject::Escapes, &escapes[0])));
        panels.push(panel(Subject::RandomWins, &wins[at_random]));
        panels.extend(escapes.as_ref().map(|escapes| panel(Subject::RandomEscapes, &escapes[at_random])));
        Ok((panels, faults))
    }

    /// The places of those who, more often than not, `win` against all the others whom they meet, or else lose.
    pub(super) fn who_always(&self, wins: &[Vec<Datum>], win: bool) -> Vec<usize> {
        let is_plain = |cells: Vec<&Datum>, is_won: bool| {
            let agrees =
                |cell: &&Datum| cell.chance().is_some_and(|it| if is_won { it.low > 0.5 } else { it.high < 0.5 });
            cells.len() > 1 && cells.iter().all(agrees)
        };
        let of_row = |row: usize| (0..self.columns.len()).filter(move |&column| self.columns[column] != self.rows[row]);
        let rows =
            (0..self.rows.len()).filter(|&row| is_plain(of_row(row).map(|column| &wins[row][column]).collect(), win));
        // One who has a row is judged by that.
        let only_foes = (0..self.columns.len()).filter(|&column| !self.rows.contains(&self.columns[column]));
        let columns = only_foes.filter(|&column| is_plain(wins.iter().map(|row| &row[column]).collect(), !win));
        rows.map(|row| self.rows[row]).chain(columns.map(|column| self.columns[column])).collect()
    }
}
