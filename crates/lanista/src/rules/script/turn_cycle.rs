//! Finds how much of the turn number some formulas can tell, so that `turn > 1` or `turn % 3` costs only a small counter.

use super::language::{Formula, Operator, Table};
use crate::duel::TurnCycle;
use crate::number::Number;

/// It is `None` if every turn may differ.
pub(super) fn of<'a>(formulas: impl IntoIterator<Item = &'a Formula>, tables: &[(String, Table)]) -> Option<TurnCycle> {
    formulas.into_iter().try_fold(TurnCycle::UNREAD, |cycle, formula| cycle.and(of_one(formula, tables)?))
}

fn of_one(formula: &Formula, tables: &[(String, Table)]) -> Option<TurnCycle> {
    let constant = |formula: &Formula| match formula {
        Formula::Number(number) => Some(*number),
        Formula::Table(table, _) => {
            if let Table::Number(number) = tables[*table].1 {
                Some(number)
            } else {
                None
            }
        }
        _ => None,
    };
    // What is added to the turn, in `turn` or `turn - 1`.
    let shift = |formula: &Formula| match formula {
        Formula::Turn => Some(Number::ZERO),
        Formula::Chain(first, rest) => match (&**first, &rest[..]) {
            (Formula::Turn, [(Operator::Plus, amount, _)]) => constant(amount),
            (Formula::Turn, [(Operator::Minus, amount, _)]) => constant(amount).map(Number::negated),
            _ => None,
        },
        _ => None,
    };
    // The turns on which `turn` is above `bound` are all alike.
    let alike_above = |turn: &Formula, bound: Option<Number>| {
        TurnCycle::new(u32::try_from(bound?.minus(shift(turn)?)?.floor().max(0) + 1).ok()?, 1)
    };
    let either_way = |one: &Formula, other: &Formula| {
        alike_above(one, constant(other)).or_else(|| alike_above(other, constant(one)))
    };
    let known = match formula {
        Formula::Turn => return None,
        Formula::Compare(_, sides, _) => either_way(&sides[0], &sides[1]),
        Formula::Among(value, options, _) => {
            let options: Option<Vec<_>> = options.iter().map(constant).collect();
            alike_above(value, options.and_then(|options| options.into_iter().max()))
        }
        Formula::Table(table, indices) => match (&tables[*table].1, &indices[..]) {
            // Every index past the end of a list gives its last entry. The bound below holds only for whole indices,
            // since a fraction is rounded down.
            (Table::List(entries), [index]) if shift(index).and_then(Number::as_whole).is_some() => {
                alike_above(index, Some(Number::whole(entries.len() as i64 - 1)))
            }
            _ => None,
        },
        Formula::Chain(first, rest) => {
            let start = match &rest[0] {
                (Operator::Min, other, _) => either_way(first, other),
                (Operator::Modulo, period, _) => shift(first)
                    .and(constant(period))
                    .and_then(|period| TurnCycle::new(1, u32::try_from(period.as_whole()?).ok()?)),
                _ => None,
            };
            start.and_then(|start| start.and(of(rest[1..].iter().map(|(_, part, _)| part), tables)?))
        }
        _ => None,
    };
    known.or_else(|| of(formula.parts(), tables))
}
