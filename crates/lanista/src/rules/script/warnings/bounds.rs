//! Interval arithmetic: the least and the most that a formula can be, and what it was made from.

use crate::rules::script::language::{Comparison, Function, Operator};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) least: f64,
    pub(super) most: f64,
    pub(super) has_dice: bool,
    /// Whether a named number went into it. Those are there to be changed, so what is certain now may not stay so.
    pub(super) is_tunable: bool,
    /// The number of the first test that narrowed it, or `u32::MAX`.
    pub(super) narrowed_by: u32,
    /// The attributes that are added into it just as they are, a bit for each.
    pub(super) addends: u64,
}

impl Bounds {
    pub(super) const ANY: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY);

    pub(super) const fn between(least: f64, most: f64) -> Self {
        Self { least, most, has_dice: false, is_tunable: false, narrowed_by: u32::MAX, addends: 0 }
    }

    pub(super) const fn exactly(value: f64) -> Self {
        Self::between(value, value)
    }

    pub(super) fn rolled(self) -> Self {
        Self { has_dice: true, ..self }
    }

    /// Other bounds, for a value that was worked out from this and from `other`.
    pub(super) fn derived(self, other: Self, [least, most]: [f64; 2]) -> Self {
        Self {
            least: if least.is_nan() { f64::NEG_INFINITY } else { least },
            most: if most.is_nan() { f64::INFINITY } else { most },
            has_dice: self.has_dice || other.has_dice,
            is_tunable: self.is_tunable || other.is_tunable,
            narrowed_by: self.narrowed_by.min(other.narrowed_by),
            addends: 0,
        }
    }

    /// The bounds of a value that is one of the two.
    pub(super) fn or(self, other: Self) -> Self {
        let hull = self.derived(other, [self.least.min(other.least), self.most.max(other.most)]);
        Self { addends: self.addends | other.addends, ..hull }
    }

    pub(super) fn held_within(self, limits: Self) -> Self {
        let held = |value: f64| value.max(limits.least).min(limits.most);
        self.derived(self, [held(self.least), held(self.most)])
    }

    pub(super) fn apply(self, function: Function) -> Self {
        let Self { least, most, .. } = self;
        self.derived(
            self,
            match function {
                Function::Negate => [-most, -least],
                Function::Not => [0.0, 1.0],
                Function::Theirs => [least, most],
                Function::Abs => [least.max(-most).max(0.0), most.max(-least)],
                Function::Floor => [least.floor(), most.floor()],
                Function::Ceil => [least.ceil(), most.ceil()],
                Function::Round => [least.round(), most.round()],
            },
        )
    }

    pub(super) fn operate(self, operator: Operator, other: Self) -> Self {
        let ([a, b], [c, d]) = ([self.least, self.most], [other.least, other.most]);
        let corners = |corners: [f64; 4]| match corners.iter().any(|corner| corner.is_nan()) {
            true => [f64::NAN; 2],
            false => [
                corners.into_iter().fold(f64::INFINITY, f64::min),
                corners.into_iter().fold(f64::NEG_INFINITY, f64::max),
            ],
        };
        let times = |x: f64, y: f64| if x == 0.0 || y == 0.0 { 0.0 } else { x * y };
        let (bounds, addends) = match operator {
            Operator::Plus => ([a + c, b + d], self.addends | other.addends),
            Operator::Minus => ([a - d, b - c], self.addends),
            Operator::Times => (corners([times(a, c), times(a, d), times(b, c), times(b, d)]), 0),
            Operator::Over if c > 0.0 || d < 0.0 => (corners([a / c, a / d, b / c, b / d]), 0),
            Operator::Over if a >= 0.0 && c >= 0.0 => ([0.0, f64::INFINITY], 0),
            Operator::Over => ([f64::NAN; 2], 0),
            Operator::Modulo => ([c.min(0.0), d.max(0.0).next_down().max(0.0)], 0),
            Operator::Min => ([a.min(c), b.min(d)], self.addends | other.addends),
            Operator::Max => ([a.max(c), b.max(d)], self.addends | other.addends),
        };
        Self { addends, ..self.derived(other, bounds) }
    }

    /// What is left of these bounds where `comparison` with `other` holds, if it can.
    pub(super) fn where_it_is(self, comparison: Comparison, other: Self) -> Option<Self> {
        let part = |is_allowed: bool, least: f64, most: f64| {
            let (least, most) = (self.least.max(least), self.most.min(most));
            (is_allowed && least <= most).then_some(Self { least, most, ..self })
        };
        let parts = [
            part(comparison.less, f64::NEG_INFINITY, other.most.next_down()),
            part(comparison.equal, other.least, other.most),
            part(comparison.greater, other.least.next_up(), f64::INFINITY),
        ];
        parts.into_iter().flatten().reduce(Self::or)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(bounds: Bounds) -> [f64; 2] {
        [bounds.least, bounds.most]
    }

    #[test]
    fn a_die_less_armour_may_be_negative() {
        let blow = Bounds::between(1.0, 6.0).operate(Operator::Minus, Bounds::between(2.0, 4.0));
        assert_eq!(ends(blow), [-3.0, 4.0]);
        assert_eq!(ends(blow.operate(Operator::Max, Bounds::exactly(0.0))), [0.0, 4.0]);
        assert_eq!(ends(blow.operate(Operator::Times, Bounds::exactly(-2.0))), [-8.0, 6.0]);
        assert_eq!(ends(Bounds::exactly(1.0).operate(Operator::Over, blow)), ends(Bounds::ANY));
    }

    #[test]
    fn a_life_is_never_below_zero() {
        let (life, zero) = (Bounds::between(0.0, f64::INFINITY), Bounds::exactly(0.0));
        assert_eq!(life.where_it_is(Comparison { less: true, equal: false, greater: false }, zero), None);
        assert_eq!(life.where_it_is(Comparison { less: true, equal: true, greater: false }, zero), Some(zero));
    }
}
