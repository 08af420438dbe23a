//! What is known where a test holds and where it fails, and the tests that can go only one way.

use super::{Flow, Known, Ways, either, is_part_of};
use crate::rules::script::language::{Comparison, Formula, Function, Span, Store};
use crate::rules::script::warnings::bounds::Bounds;
use crate::rules::script::warnings::dice;
use crate::text::quoted;

const EQUAL: Comparison = Comparison { less: false, equal: true, greater: false };

/// From the first comparison in a test to the last.
fn span_of(test: &Formula) -> Option<Span> {
    match test {
        Formula::Compare(.., span) | Formula::Among(.., span) => Some(span.clone()),
        Formula::All(parts) | Formula::Any(parts) => {
            parts.iter().filter_map(span_of).reduce(|first, last| first.start..last.end)
        }
        _ => None,
    }
}

impl Flow<'_> {
    /// A test that stands by itself, somewhere `around`. It is doubted if it can go only one way.
    pub(super) fn whole_test(&mut self, test: &Formula, known: &Known, around: &Span) -> Ways {
        self.test += 1;
        let (number, ways) = (self.test, self.ways(test, known));
        let is_deliberate = ways.read.is_tunable || matches!(test, Formula::Number(_));
        // A last `elif` often spells out what the tests before it have left.
        let follows_from_others = ways.read.narrowed_by < number;
        match (&ways.holds, &ways.fails) {
            _ if is_deliberate => {}
            (None, _) => self.doubt_a_test(test, "never", around),
            (_, None) if !follows_from_others => self.doubt_a_test(test, "always", around),
            _ => {}
        }
        if is_deliberate {
            // Both ways are followed, since either may be the one after the next edit.
            let [holds, fails] = [ways.holds, ways.fails].map(|way| way.or_else(|| Some(known.clone())));
            return Ways { holds, fails, read: ways.read };
        }
        ways
    }

    fn doubt_a_test(&mut self, test: &Formula, when: &str, around: &Span) {
        let Some(span) = span_of(test) else {
            let advice = "a counter that no script assigns keeps its `start`, and a test of it has one result";
            if !around.is_empty() {
                self.doubt(around, format!("this test is {when} true"), advice);
            }
            return;
        };
        let is_about_a_life = |formula: &Formula| matches!(formula, Formula::Read(Store::Attribute(_, index)) if *index == self.program.outline.life);
        let advice = match test {
            Formula::Any(_) => "for `neither this nor that`, write `and`, or `not in (a, b)`",
            Formula::All(_) => "for `either this or that`, write `or`, or `in (a, b)`",
            Formula::Compare(_, sides, _) if sides.iter().any(is_about_a_life) => {
                "a life stays from 0 to its full value by itself: test the fallen with `<= 0`, or take this out"
            }
            _ => "check its numbers against what can be rolled or counted there, and against the tests before it",
        };
        self.doubt(&span, format!("{} is {when} true", quoted(self.written(&span))), advice);
    }

    fn ways(&mut self, test: &Formula, known: &Known) -> Ways {
        match test {
            Formula::Apply(Function::Not, inner) => {
                let Ways { holds, fails, read } = self.ways(inner, known);
                Ways { holds: fails, fails: holds, read }
            }
            Formula::All(parts) | Formula::Any(parts) => self.joined(parts, matches!(test, Formula::Any(_)), known),
            Formula::Compare(comparison, sides, span) => {
                if let Some(flaw) = dice::sum_for_count(test, false, self.written(span)) {
                    self.doubt(&flaw.span, flaw.message, flaw.advice);
                }
                let left = self.value(&sides[0], known);
                self.compare((&sides[0], left), *comparison, &sides[1], known)
            }
            Formula::Among(value, options, span) => {
                let (subject, mut holds) = ((&**value, self.value(value, known)), None);
                let mut read = subject.1;
                for option in options {
                    let ways = self.compare(subject, EQUAL, option, known);
                    if ways.holds.is_none() && !ways.read.is_tunable && ways.read.narrowed_by == u32::MAX
                        || dice::is_a_range(option)
                    {
                        let message = format!("{} lists a value that it can never have", quoted(self.written(span)));
                        self.doubt(
                            span,
                            message,
                            "`in` takes a list, and `1-10` is -9; for a range, write `roll >= 1 and roll <= 10`",
                        );
                    }
                    (holds, read) = (either(holds, ways.holds), read.or(ways.read));
                }
                Ways { holds, fails: Some(known.clone()), read }
            }
            _ => {
                let (subject, zero) = ((test, self.value(test, known)), Formula::Number(0.into()));
                self.compare(subject, Comparison { less: true, equal: false, greater: true }, &zero, known)
            }
        }
    }

    /// Tests that are joined by `or`, or else by `and`. Each is worked out only where those before leave it open.
    fn joined(&mut self, parts: &[Formula], by_or: bool, known: &Known) -> Ways {
        if let Some(flaw) = self.origin.and_then(|origin| dice::rolled_again(parts.iter(), !by_or, origin.script())) {
            self.doubt(&flaw.span, flaw.message, flaw.advice);
        }
        let (mut decided, mut open, mut read) = (None, Some(known.clone()), Bounds::ANY);
        for part in parts {
            let Some(known) = open else { break };
            let ways = self.ways(part, &known);
            if by_or && ways.holds.is_none() && !ways.read.is_tunable && ways.read.narrowed_by == u32::MAX {
                self.doubt_a_test(part, "never", &(0..0));
            }
            let (decides, leaves_open) = if by_or { (ways.holds, ways.fails) } else { (ways.fails, ways.holds) };
            (decided, open, read) = (either(decided, decides), leaves_open, read.or(ways.read));
        }
        if by_or { Ways { holds: decided, fails: open, read } } else { Ways { holds: open, fails: decided, read } }
    }

    fn compare(
        &mut self,
        (subject, left): (&Formula, Bounds),
        comparison: Comparison,
        other: &Formula,
        known: &Known,
    ) -> Ways {
        let right = self.value(other, known);
        let is_a_kind = |one: &Formula, other: &Formula| {
            matches!((one, other), (Formula::Read(Store::Attribute(..)), Formula::Table(..)))
        };
        self.findings.compares_kinds |=
            comparison.less == comparison.greater && (is_a_kind(subject, other) || is_a_kind(other, subject));
        let variables = [subject, other].map(|formula| self.variable(formula));
        let way = |comparison: Comparison| {
            if variables[0].is_some() && variables[0] == variables[1] {
                return comparison.equal.then(|| known.clone());
            }
            if is_part_of(subject, other) && !comparison.less && !comparison.equal {
                return None;
            }
            let (narrowed, mut known) = (
                [left.where_it_is(comparison, right)?, right.where_it_is(comparison.mirrored(), left)?],
                known.clone(),
            );
            for (variable, bounds) in variables.into_iter().zip(narrowed) {
                let (narrowed_by, is_tunable) =
                    (bounds.narrowed_by.min(self.test), left.is_tunable || right.is_tunable);
                variable
                    .into_iter()
                    .for_each(|variable| known.set(variable, Bounds { narrowed_by, is_tunable, ..bounds }));
            }
            Some(known)
        };
        let opposite = Comparison { less: !comparison.less, equal: !comparison.equal, greater: !comparison.greater };
        Ways { holds: way(comparison), fails: way(opposite), read: left.or(right) }
    }
}
