//! Dice with notation, drawn or listed.

use std::sync::{Arc, PoisonError};

use smallvec::SmallVec;

use super::state::State;
use super::{Distribution, Halt, Interpreter, Ran, flaw};
use crate::duel::Happening;
use crate::number::Number;
use crate::rules::script::language::Notation;
use crate::rules::script::pool::{Budget, Lists, Pool, Throw};

/// So many multiplications of a count are one unit of a script's work.
const MULTIPLICATIONS_IN_A_UNIT: u64 = 8;
/// One count may take about half a second.
const MOST_MULTIPLICATIONS: u64 = 500_000_000;
/// Of the chances that one notation keeps, in all its pools.
const MOST_CHANCES_KEPT: usize = 1_000_000;

fn checked(notation: &Notation, values: impl IntoIterator<Item = Number>) -> Ran<Pool> {
    let pool = notation.pool(values);
    pool.fault().map_or(Ok(pool), |(complaint, advice)| {
        Err(flaw(&notation.span, format!("this comes to `{pool}`, which {complaint},"), advice))
    })
}

impl Interpreter<'_, '_> {
    pub(super) fn draw_total(&mut self, notation: &Notation, state: &State) -> Ran<Number> {
        let pool = self.drawn_pool(notation, state)?;
        Ok(match pool.as_plain() {
            Some((count, faces)) => self.draw(count, faces),
            None => Number::whole(self.throw(&pool, false).total),
        })
    }

    pub(super) fn draw_list(&mut self, notation: &Notation, state: &State) -> Ran<Arc<[i32]>> {
        let pool = self.drawn_pool(notation, state)?;
        Ok(self.throw(&pool, true).kept[..].into())
    }

    fn drawn_pool(&mut self, notation: &Notation, state: &State) -> Ran<Pool> {
        let values = notation.formulas().map(|formula| self.checked_value(formula, state));
        checked(notation, values.collect::<Ran<SmallVec<[_; 4]>>>()?)
    }

    fn throw(&mut self, pool: &Pool, is_a_list: bool) -> Throw {
        let Some(teller) = &mut self.teller else { return Throw::default() };
        let (throw, side) = (pool.throw(teller.dice), self.roller.side(self.actor));
        self.work += 10 * throw.faces.len() as u64;
        if !throw.faces.is_empty() {
            self.tell(|| Happening::Rolled {
                side,
                dice: pool.to_string(),
                faces: throw.faces.iter().map(|(face, _)| *face).collect(),
                dropped: (0..throw.faces.len()).filter(|&place| !throw.faces[place].1).collect(),
                total: if is_a_list { in_a_row(&throw.kept) } else { throw.total.to_string() },
                is_a_sum: !is_a_list && !pool.counts_successes(),
            });
        }
        throw
    }

    /// Each pool that the notation can come to, with its chance.
    fn pools(&mut self, notation: &Notation, state: &State) -> Ran<Vec<(Pool, f64)>> {
        let cases = self.every_case(notation.formulas(), state)?;
        cases.into_iter().map(|(values, chance)| Ok((checked(notation, values)?, chance))).collect()
    }

    pub(super) fn list_totals(&mut self, notation: &Notation, state: &State) -> Ran<Distribution> {
        let pools = self.pools(notation, state)?;
        self.mixture(pools, |interpreter, pool| {
            let mut known = notation.listed.lock().unwrap_or_else(PoisonError::into_inner);
            let totals = match (known.get(&pool), pool.as_plain()) {
                (Some(totals), _) => totals.clone(),
                (None, plain) => {
                    let totals = match plain {
                        Some((count, faces)) => interpreter.dice(count, faces)?.iter().collect(),
                        None => interpreter.count(|budget| pool.totals(budget))?,
                    };
                    if known.len() * totals.len() < MOST_CHANCES_KEPT {
                        known.insert(pool, totals.clone());
                    }
                    totals
                }
            };
            Ok(if let [(sure, _)] = *totals { Distribution::Sure(sure) } else { Distribution::Listed(totals) })
        })
    }

    /// Each row of dice that the notation can give, as far as it is `read`.
    pub(super) fn list_lists(&mut self, notation: &Notation, read: Option<&[usize]>, state: &State) -> Ran<Lists> {
        let mut all = Vec::new();
        for (pool, weight) in self.pools(notation, state)? {
            let lists = match self.lists.iter().find(|(known, places, _)| (known, places.as_deref()) == (&pool, read)) {
                Some((.., lists)) => lists.clone(),
                None => {
                    let lists = self.count(|budget| pool.lists(read, budget))?;
                    self.lists.push((pool, read.map(<[_]>::to_vec), lists.clone()));
                    lists
                }
            };
            self.hold(all.len() + lists.len(), &Vec::new())?;
            all.extend(lists.iter().map(|(list, chance)| (list.clone(), weight * chance)));
        }
        Ok(all.into())
    }

    fn count<T>(&mut self, count: impl FnOnce(&mut Budget) -> Option<T>) -> Ran<T> {
        let allowed =
            (self.most_work().saturating_sub(self.work) * MULTIPLICATIONS_IN_A_UNIT).min(MOST_MULTIPLICATIONS);
        let mut budget = Budget(allowed);
        let counted = count(&mut budget);
        self.work += (allowed - budget.0) / MULTIPLICATIONS_IN_A_UNIT;
        counted.ok_or(Halt::TooMuchWork)
    }
}

pub(super) fn in_a_row(dice: &[i32]) -> String {
    dice.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")
}
