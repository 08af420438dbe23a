//! What is known after an assignment, and the assignments that change nothing or may go the wrong way.

use super::{Flow, Known, Raise, Variable};
use crate::Side;
use crate::duel::Holder;
use crate::rules::script::language::{Change, Flaw, Formula, Function, Operator, Span, Store, Whose};
use crate::rules::script::warnings::bounds::Bounds;
use crate::rules::script::warnings::dice;

impl Flow<'_> {
    pub(super) fn assignment(
        &mut self,
        store: Store,
        change: Change,
        formula: &Formula,
        span: &Span,
        known: &mut Known,
    ) {
        let variable = Variable::Store(store);
        let (old, limits, mut value) = (self.read(variable, known), self.limits(store), self.value(formula, known));
        let addends = value.addends;
        if !matches!(store, Store::Let(_)) {
            self.doubt_the_amount(change, formula, value, limits, span);
            value = value.apply(Function::Floor);
            self.suspect_a_blow(store, change, formula, value, span, known);
        }
        if let Store::Attribute(_, attribute) = store {
            let gain = match change {
                Change::Add => value,
                Change::Subtract => value.apply(Function::Negate),
                Change::Set => self.gain(store, formula, known).unwrap_or(Bounds::ANY),
            };
            if attribute == self.program.outline.life {
                let is_an_amount = change != Change::Set && !self.is_between_bouts;
                self.findings.fixed_blows |= if is_an_amount && !value.has_dice { addends } else { 0 };
                if change == Change::Subtract && value.most <= 0.0 && value.least < 0.0 && value.narrowed_by == u32::MAX
                {
                    self.doubt(
                        span,
                        "this never takes anything",
                        "to stop a blow at 0, write `max(0, ...)`; to heal, `+=`",
                    );
                }
                // The fallen are not healed, and a negative blow is none, so nothing is known.
                return known.set(variable, limits);
            }
            self.findings.lowered.extend((gain.least < 0.0).then_some(attribute));
            if let Some(origin) =
                self.origin.filter(|_| gain.least >= 0.0 || change == Change::Set && value.least > 0.0)
            {
                let (is_between_bouts, span) = (self.is_between_bouts, span.clone());
                self.findings.raises.push(Raise { attribute, is_between_bouts, origin, span });
            }
        }
        let new = match change {
            Change::Set => value,
            Change::Add => old.operate(Operator::Plus, value),
            Change::Subtract => old.operate(Operator::Minus, value),
        };
        match store {
            Store::Let(_) => known.set(variable, new),
            Store::Gauge(_) => known.set(variable, new.held_within(limits)),
            // An attribute's cap is not known, and it moves with its full value.
            Store::Attribute(..) | Store::Full(..) => {
                known.0.retain(|(other, _)| !matches!(other, Variable::Store(Store::Attribute(..) | Store::Full(..))));
            }
        }
    }

    /// A blow takes from a life, or takes a difference from anything of the other side's.
    fn suspect_a_blow(
        &mut self,
        store: Store,
        change: Change,
        formula: &Formula,
        value: Bounds,
        span: &Span,
        known: &Known,
    ) {
        let outline = &self.program.outline;
        let (is_a_life, is_theirs) = match store {
            Store::Attribute(whose, index) => (index == outline.life, whose == Whose::Their),
            Store::Gauge(gauges) => (false, outline.gauges[gauges.you].holder == Holder::One(Side::Foe)),
            _ => return,
        };
        let subtracts =
            matches!(formula, Formula::Chain(_, rest) if rest.iter().any(|(sign, ..)| *sign == Operator::Minus));
        let either_way = |gain: Bounds| gain.least < 0.0 && gain.most > 0.0;
        let (outcome, otherwise) = match change {
            Change::Subtract if value.least < 0.0 && is_a_life => {
                ("takes nothing: `-=` never raises a life", "for a blow that is absorbed and heals, use `+=`")
            }
            Change::Subtract if either_way(value) && is_theirs && subtracts => ("adds", "if that is meant, use `+=`"),
            Change::Set
                if (is_a_life || is_theirs)
                    && subtracts
                    && self.gain(store, formula, known).is_some_and(either_way) =>
            {
                ("adds", "if that is meant, use `+=`")
            }
            _ => return,
        };
        let message = format!("what this takes can come to less than 0, and then it {outcome}");
        let flaw = Flaw::new(span, message, format!("to stop at 0, write `-= max(0, ...)`; {otherwise}"));
        self.findings
            .negative_blows
            .extend(self.origin.filter(|_| !self.is_between_bouts).map(|origin| (origin, *flaw)));
    }

    fn doubt_the_amount(&mut self, change: Change, formula: &Formula, value: Bounds, limits: Bounds, span: &Span) {
        if let Some(flaw) = dice::sum_for_count(formula, true, self.written(span)) {
            return self.doubt(&flaw.span, flaw.message, flaw.advice);
        }
        match change {
            _ if value.is_tunable || value.narrowed_by < u32::MAX => {}
            Change::Set if value.most < limits.least => {
                let message = format!("this always gives {0}, since it can be no less than {0}", limits.least);
                self.doubt(span, message, "to take something away, write `-=`");
            }
            Change::Set if value.least > limits.most => {
                let message = format!("this always gives {0}, since it can be no more than {0}", limits.most);
                self.doubt(span, message, "raise the counter's `most`");
            }
            Change::Add | Change::Subtract if value.least >= 0.0 && value.most < 1.0 => {
                self.doubt(
                    span,
                    "this never changes anything: the amount is rounded down to 0",
                    "use `ceil`, or a larger amount",
                );
            }
            _ => {}
        }
    }

    /// What `store` gains by being set to `formula`, if that is the store itself with something added.
    fn gain(&mut self, store: Store, formula: &Formula, known: &Known) -> Option<Bounds> {
        let is_it = |formula: &Formula| matches!(formula, Formula::Read(read) if *read == store);
        let Formula::Chain(first, rest) = formula else { return is_it(formula).then_some(Bounds::exactly(0.0)) };
        let terms =
            || std::iter::once((Operator::Plus, &**first)).chain(rest.iter().map(|(sign, term, _)| (*sign, term)));
        let own = terms().position(|(sign, term)| sign != Operator::Minus && is_it(term))?;
        let mut others = terms().enumerate().filter(|(place, _)| *place != own).map(|(_, term)| term);
        match rest.first()?.0 {
            Operator::Plus | Operator::Minus => {
                Some(others.fold(Bounds::exactly(0.0), |sum, (sign, term)| sum.operate(sign, self.value(term, known))))
            }
            Operator::Max => Some(Bounds::between(0.0, f64::INFINITY)),
            Operator::Times => others
                .all(|(sign, term)| {
                    matches!(sign, Operator::Plus | Operator::Times) && self.value(term, known).least >= 1.0
                })
                .then_some(Bounds::between(0.0, f64::INFINITY)),
            _ => None,
        }
    }
}
