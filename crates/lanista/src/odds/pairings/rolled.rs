//! The cells of a table in which a fighter is rolled before the bout. Each is the mean over his rolls.

use super::{Cell, Pairing, Pairings, Tables};
use crate::duel::{Fighter, Player, Rolls};
use crate::odds::LEAST_WORK;
use crate::odds::budget::{Meter, check_openings};
use crate::odds::cores::map_all;
use crate::odds::exact::Matchup;
use crate::odds::figures::Figures;
use crate::odds::model::sharing::{Group, Sharing};
use crate::{Error, PerSide, Result, Side};

fn is_fixed(fighter: &Fighter) -> bool {
    fighter.unrolled().next().is_none()
}

impl Pairings<'_> {
    pub(super) fn has_rolled_fighters(&self) -> bool {
        !self.yours.iter().chain(self.foes.iter().map(|(foe, _)| foe)).all(is_fixed)
    }

    pub(super) fn fill_with_means(&self, meter: &Meter<'_>) -> Result<Tables<Result<Cell>>> {
        let rows: Vec<_> = (0..self.yours.len()).filter(|&row| is_fixed(&self.yours[row])).collect();
        let columns: Vec<_> = (0..self.foes.len()).filter(|&column| is_fixed(&self.foes[column].0)).collect();
        let yours: Vec<_> = rows.iter().map(|&row| self.yours[row].clone()).collect();
        let foes: Vec<_> = columns.iter().map(|&column| self.foes[column].clone()).collect();
        let all = self.yours.len() * self.foes.len();
        let fixed = Pairings { yours: &yours, foes: &foes, ..*self }
            .fill_for_fixed(&meter.part((yours.len() * foes.len()) as f64 / all as f64))?;
        let cells = map_all(0..self.tactics.len() * all, |cell| {
            let (tactic, row, column) = (cell / all, cell % all / self.foes.len(), cell % self.foes.len());
            match (rows.binary_search(&row), columns.binary_search(&column)) {
                (Ok(row), Ok(column)) => Ok(fixed[tactic][row][column].clone()),
                _ => {
                    let meter = meter.one_of(self.tactics.len() * all, LEAST_WORK);
                    Error::unless_cancelled(self.mean(tactic, &self.yours[row], &self.foes[column], &meter))
                }
            }
        })?;
        Ok(cells.chunks(all).map(|table| table.chunks(self.foes.len()).map(<[_]>::to_vec).collect()).collect())
    }

    fn mean(
        &self,
        tactic: usize,
        you: &Fighter,
        (foe, opponent): &(Fighter, Player),
        meter: &Meter<'_>,
    ) -> Result<Cell> {
        let (rolls, outline) =
            (PerSide { you: Rolls::from(you.clone()), foe: Rolls::from(foe.clone()) }, self.rules.outline());
        let (players, greatest) = (
            PerSide { you: self.tactics[tactic], foe: *opponent },
            PerSide::from_fn(|side| rolls[side].greatest().clone()),
        );
        let limit = self.lengthened(&greatest, *opponent, meter)?;
        let limited = |matchup: Matchup| matchup.within(limit.or(outline.turn_limit));
        let solve = |meter: &Meter<'_>| {
            check_openings(rolls.you.count() * rolls.foe.count())?;
            let rolled = PerSide::from_fn(|side| rolls[side].all());
            let members = |side: Side, group: &Group| {
                group.members.iter().map(|&member| &rolled[side][member]).collect::<Vec<_>>()
            };
            Sharing::default().find(|sharing| {
                let groups = PerSide::from_fn(|side| {
                    sharing.groups(outline, side, rolled[side].iter().map(|(fighter, _)| fighter))
                });
                let mut mean = Figures::with_no_moves();
                for groups in groups.you.iter().flat_map(|you| groups.foe.iter().map(move |foe| PerSide { you, foe })) {
                    let (yours, his) = (members(Side::You, groups.you), members(Side::Foe, groups.foe));
                    let fighters =
                        [&yours, &his].map(|members| members.iter().map(|(fighter, _)| fighter).collect::<Vec<_>>());
                    let matchup = limited(self.matchup(&Pairing { tactic, groups, players }, sharing));
                    let weights = yours.iter().flat_map(|(_, own)| his.iter().map(move |(_, other)| own * other));
                    weights
                        .zip(self.solve(&matchup, &fighters[0], &fighters[1], None, meter)?)
                        .for_each(|(weight, cell)| mean.add(weight, &cell));
                }
                Ok(mean)
            })
        };
        let estimate = |meter: &Meter<'_>| {
            let matchup = limited(self.played(Matchup::new(self.rules, greatest.clone(), players)));
            Ok(self.estimate(&matchup, &[you], &[foe], meter)?.swap_remove(0))
        };
        Ok(Cell::of(&meter.exact_or(solve, estimate)?, self.figure))
    }
}
