//! What the language does to single numbers, whether they were drawn or listed.

use std::cmp::Ordering;

use super::{Halt, Ran, flaw};
use crate::number::Number;
use crate::rules::script::language::{Comparison, Function, MOST_ROUNDS, Operator, Span};
use crate::rules::script::pool::MOST_DICE;

#[inline(always)]
pub(super) fn holds(comparison: Comparison, left: Number, right: Number) -> bool {
    match left.cmp(&right) {
        Ordering::Less => comparison.less,
        Ordering::Equal => comparison.equal,
        Ordering::Greater => comparison.greater,
    }
}

#[inline(always)]
pub(super) fn apply(function: Function, value: Number) -> Number {
    match function {
        Function::Negate => value.negated(),
        Function::Not => (!value.is_true()).into(),
        Function::Abs => value.abs(),
        Function::Theirs => value,
        Function::Floor => Number::whole(value.floor()),
        Function::Ceil => Number::whole(value.ceil()),
        Function::Round => Number::whole(value.round()),
    }
}

#[inline(always)]
pub(super) fn operate(operator: Operator, left: Number, right: Number, span: &Span) -> Ran<Number> {
    let result = match operator {
        Operator::Over | Operator::Modulo if !right.is_true() => {
            return Err(flaw(span, "this divides by zero", "guard it with `if`, or divide by `max(1, ...)`"));
        }
        Operator::Plus => left.plus(right),
        Operator::Minus => left.minus(right),
        Operator::Times => left.times(right),
        Operator::Over => left.over(right),
        Operator::Modulo => left.modulo(right),
        Operator::Min => Some(left.min(right)),
        Operator::Max => Some(left.max(right)),
    };
    result.ok_or_else(|| overflow(span))
}

#[cold]
pub(super) fn overflow(span: &Span) -> Halt {
    flaw(
        span,
        "this overflows: it makes a number of more than 18 digits",
        "use smaller numbers, or round fractions with `floor`",
    )
}

pub(super) fn rounds_of(written: Number, span: &Span) -> Ran<i64> {
    match written.floor() {
        rounds @ ..=MOST_ROUNDS => Ok(rounds.max(0)),
        rounds => Err(flaw(span, format!("this repeats {rounds} times"), format!("keep to {MOST_ROUNDS}, with `min`"))),
    }
}

pub(super) fn terms_of(written: Number, span: &Span) -> Ran<i64> {
    match written.floor() {
        count @ ..=MOST_DICE => Ok(count),
        count => Err(flaw(span, format!("this sum has {count} terms"), format!("keep to {MOST_DICE}, with `min`"))),
    }
}

/// The total of dice that leave nothing to chance.
#[inline]
pub(super) fn certain_total(count: i64, faces: i64) -> Option<Number> {
    (count < 1 || faces <= 1).then(|| Number::whole(count.max(0) * faces.max(0)))
}

/// An index into a table of `length` entries, from 1.
pub(super) fn within(index: Number, length: usize) -> i64 {
    index.floor().clamp(1, length as i64)
}
