//! Follows scripts with bounds in place of values, down every branch. It is abstract interpretation over intervals.

use super::bounds::Bounds;
use super::dice;
use crate::Side;
use crate::duel::{Fighter, Holder, Word};
use crate::rules::script::language::{
    Block, Change, Comparison, Flaw, Formula, Function, Instruction, Operator, Span, Statement, Store, Table, Whose,
};
use crate::rules::script::origin::Origin;
use crate::rules::script::program::{ActionRules, Program};
use crate::text::quoted;

/// Far more than any file that a person writes takes. Past it, nothing more is looked at.
const MOST_STEPS: usize = 2_000_000;

const EQUAL: Comparison = Comparison { less: false, equal: true, greater: false };

/// What a test can narrow.
#[derive(Clone, Copy, PartialEq)]
enum Variable {
    Store(Store),
    Move(Whose),
    Turn,
}

/// What is known at one point of a script, beyond what is always so.
#[derive(Clone, Default)]
struct Known(Vec<(Variable, Bounds)>);

/// What is known where a test holds, and where it fails. A way that cannot be taken is `None`.
struct Ways {
    holds: Option<Known>,
    fails: Option<Known>,
    /// All that the test read.
    read: Bounds,
}

/// An assignment that may raise an attribute other than life, and never lowers it.
pub(super) struct Raise<'a> {
    pub(super) attribute: usize,
    pub(super) is_between_bouts: bool,
    pub(super) origin: &'a Origin,
    pub(super) span: Span,
}

#[derive(Default)]
pub(super) struct Findings<'a> {
    pub(super) doubts: Vec<(&'a Origin, Flaw)>,
    pub(super) raises: Vec<Raise<'a>>,
    /// The attributes that something may lower.
    pub(super) lowered: Vec<usize>,
    /// The attributes that are an amount of life, taken or given with no dice, a bit for each.
    pub(super) fixed_blows: u64,
    /// What takes something away, and may come to less than nothing.
    pub(super) negative_blows: Vec<(&'a Origin, Flaw)>,
    /// Each `chance` of what is always 2 or more.
    pub(super) percentages: Vec<(&'a Origin, Flaw)>,
    /// Whether an attribute is tested for being a named number.
    pub(super) compares_kinds: bool,
}

pub(super) struct Flow<'a> {
    program: &'a Program,
    /// What each attribute can be as a script starts.
    attributes: Vec<Bounds>,
    findings: Findings<'a>,
    /// Of the script at hand.
    origin: Option<&'a Origin>,
    is_between_bouts: bool,
    /// The number of the test at hand.
    test: u32,
    steps: usize,
}

impl Known {
    fn get(&self, variable: Variable) -> Option<Bounds> {
        self.0.iter().find(|(known, _)| *known == variable).map(|(_, bounds)| *bounds)
    }

    fn set(&mut self, variable: Variable, bounds: Bounds) {
        self.0.retain(|(known, _)| *known != variable);
        self.0.push((variable, bounds));
    }
}

/// What is known where two ways meet.
fn either(one: Option<Known>, other: Option<Known>) -> Option<Known> {
    let (Some(one), Some(other)) = (&one, &other) else { return one.or(other) };
    let in_both = |&(variable, bounds): &(Variable, Bounds)| Some((variable, bounds.or(other.get(variable)?)));
    Some(Known(one.0.iter().filter_map(in_both).collect()))
}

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

/// Whether these are an attribute and its full value.
fn is_part_of(part: &Formula, whole: &Formula) -> bool {
    matches!((part, whole), (Formula::Read(Store::Attribute(a, b)), Formula::Read(Store::Full(c, d))) if (a, b) == (c, d))
}

fn bounds_of(table: &Table) -> Bounds {
    match table {
        Table::Number(number) => Bounds { is_tunable: true, ..Bounds::exactly(number.to_f64()) },
        Table::List(entries) => entries.iter().map(bounds_of).reduce(Bounds::or).unwrap_or(Bounds::ANY),
    }
}

impl<'a> Flow<'a> {
    pub(super) fn of_any_fighters(program: &'a Program) -> Self {
        let outline = &program.outline;
        let any = |(index, attribute): (usize, &crate::duel::Attribute)| match attribute.least {
            _ if attribute.dice => Bounds::ANY.rolled(),
            0.. => Bounds { addends: 1 << index, ..Bounds::between(0.0, f64::INFINITY) },
            _ => Bounds { addends: 1 << index, ..Bounds::ANY },
        };
        let attributes = outline.attributes.iter().enumerate().map(any).collect();
        Self {
            program,
            attributes,
            findings: Findings::default(),
            origin: None,
            is_between_bouts: false,
            test: 0,
            steps: 0,
        }
    }

    pub(super) fn of_fighters<'f>(program: &'a Program, fighters: impl Iterator<Item = &'f Fighter> + Clone) -> Self {
        let among_them = |index: usize| {
            let can_change = index == program.outline.life || program.attribute_gauges[index].is_some();
            let his = |fighter: &Fighter| match fighter.word(index) {
                Some(Word::Dice(roll)) => {
                    roll.chances().map(|(value, _)| Bounds::exactly(value.to_f64())).reduce(Bounds::or)
                }
                _ => Some(Bounds::between(
                    if can_change { 0.0 } else { fighter.now[index].into() },
                    fighter.full[index].into(),
                )),
            };
            fighters.clone().filter_map(his).reduce(Bounds::or).unwrap_or(Bounds::ANY)
        };
        Self {
            attributes: (0..program.outline.attributes.len()).map(among_them).collect(),
            ..Self::of_any_fighters(program)
        }
    }

    pub(super) fn through_all(mut self) -> Findings<'a> {
        let program = self.program;
        for when in program.moves.iter().chain(&program.rewards).flat_map(|action| &action.when) {
            self.origin = Some(&when.origin);
            self.whole_test(&when.body, &Known::default(), &(0..when.origin.script().len()));
        }
        let in_a_bout = program.turn_scripts().chain(&program.habits).map(|script| (script, false));
        for (script, is_between_bouts) in in_a_bout.chain(program.rests().map(|script| (script, true))) {
            (self.origin, self.is_between_bouts) = (Some(&script.origin), is_between_bouts);
            let mut known = Known::default();
            let is_of = |action: &ActionRules| action.does.as_ref().is_some_and(|does| std::ptr::eq(does, script));
            if let Some(place) = program.moves.iter().position(is_of) {
                known.set(Variable::Move(Whose::My), Bounds::exactly(place as f64 + 1.0));
            }
            self.block(&script.body.block, Some(known));
        }
        if self.steps > MOST_STEPS {
            // What was not looked at may lower anything.
            self.findings.raises.clear();
        }
        self.findings
    }

    fn written(&self, span: &Span) -> &'a str {
        self.origin.map_or("", |origin| &origin.script()[span.clone()])
    }

    fn doubt(&mut self, span: &Span, message: impl Into<String>, advice: impl Into<String>) {
        self.findings.doubts.extend(self.origin.map(|origin| (origin, *Flaw::new(span, message, advice))));
    }

    fn block(&mut self, block: &Block, mut known: Option<Known>) -> Option<Known> {
        for (index, statement) in block.iter().enumerate() {
            let before = known.filter(|_| self.steps <= MOST_STEPS)?;
            known = self.statement(statement, before);
            match (&statement.instruction, block.get(index + 1).filter(|_| known.is_none())) {
                (Instruction::End(_), Some(next)) => {
                    self.doubt(&next.span, "this never runs, since the bout has ended", "put it before the `end`")
                }
                (Instruction::Play(_), Some(next)) => self.doubt(
                    &next.span,
                    "this never runs, since the `play` before it always picks a move",
                    "put it first, or list both moves in one `play`",
                ),
                _ => {}
            }
        }
        known
    }

    fn statement(&mut self, statement: &Statement, mut known: Known) -> Option<Known> {
        self.steps += known.0.len();
        match &statement.instruction {
            Instruction::Assign(store, change, formula) => {
                self.assignment(*store, *change, formula, &statement.span, &mut known)
            }
            Instruction::If(arms, otherwise) => {
                let nested = match otherwise.first().map(|first| &first.instruction) {
                    Some(Instruction::If(nested, _)) => &nested[..],
                    _ => &[],
                };
                let tests = arms.iter().chain(nested).map(|(test, _)| test);
                if let Some(flaw) = dice::rolled_again(tests, false, self.origin?.script()) {
                    self.doubt(&flaw.span, flaw.message, flaw.advice);
                }
                let (mut after, mut open) = (None, Some(known));
                for (test, block) in arms {
                    let Some(known) = open else { return after };
                    let Ways { holds, fails, .. } = self.whole_test(test, &known, &statement.span);
                    (after, open) = (either(after, self.block(block, holds)), fails);
                }
                return either(after, self.block(otherwise, open));
            }
            Instruction::End(_) => return None,
            Instruction::Play(options) => {
                let mut may_skip_all = true;
                for (place, weight) in options {
                    let (action, weight) = (&self.program.moves[*place], self.value(weight, &known));
                    may_skip_all &=
                        action.when.is_some() || action.side.is_some() || weight.least <= 0.0 || weight.is_tunable;
                }
                return may_skip_all.then_some(known);
            }
            Instruction::Say(_) => {}
        }
        Some(known)
    }

    fn assignment(&mut self, store: Store, change: Change, formula: &Formula, span: &Span, known: &mut Known) {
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

    /// The bounds within which an assignment keeps `store`.
    fn limits(&self, store: Store) -> Bounds {
        match store {
            Store::Let(_) => Bounds::ANY,
            Store::Gauge(gauges) => {
                let gauge = &self.program.outline.gauges[gauges[Side::You]];
                Bounds::between(gauge.least.into(), gauge.most.into())
            }
            Store::Attribute(..) | Store::Full(..) => Bounds::between(0.0, f64::INFINITY),
        }
    }

    fn read(&self, variable: Variable, known: &Known) -> Bounds {
        let program = self.program;
        known.get(variable).unwrap_or_else(|| match variable {
            Variable::Store(Store::Attribute(_, index) | Store::Full(_, index)) => self.attributes[index],
            Variable::Store(store @ Store::Gauge(gauges)) => {
                let (index, gauge) = (gauges[Side::You], &program.outline.gauges[gauges[Side::You]]);
                let is_assigned = program.facts.iter().any(|(.., facts)| facts.assigns_counters.contains(&index));
                // A question can start a shared counter at any value.
                let may_vary = is_assigned || index >= program.last_move.you || gauge.holder == Holder::Both;
                if may_vary { self.limits(store) } else { Bounds::exactly(gauge.start.into()) }
            }
            Variable::Store(Store::Let(_)) => Bounds::ANY,
            Variable::Move(_) => Bounds::between(0.0, program.moves.len() as f64),
            Variable::Turn => Bounds::between(1.0, program.outline.turn_limit.map_or(f64::INFINITY, f64::from)),
        })
    }

    /// What `formula` reads, if it is only that and is the same at each reading.
    fn variable(&self, formula: &Formula) -> Option<Variable> {
        match formula {
            Formula::Read(Store::Attribute(_, index)) if self.program.outline.attributes[*index].dice => None,
            Formula::Read(store) => Some(Variable::Store(*store)),
            Formula::Move(whose) => Some(Variable::Move(*whose)),
            Formula::Turn => Some(Variable::Turn),
            _ => None,
        }
    }

    fn value(&mut self, formula: &Formula, known: &Known) -> Bounds {
        self.steps += 1 + known.0.len();
        match formula {
            _ if self.steps > MOST_STEPS => Bounds::ANY,
            Formula::Number(number) => Bounds::exactly(number.to_f64()),
            Formula::Read(store) => self.read(Variable::Store(*store), known),
            Formula::Move(whose) => self.read(Variable::Move(*whose), known),
            Formula::Turn => self.read(Variable::Turn, known),
            Formula::Dice { count, faces, .. } => Bounds::between(*count as f64, (count * faces) as f64).rolled(),
            Formula::Die(faces, _) => {
                let faces = self.value(faces, known);
                faces.derived(faces, [faces.least.floor().clamp(0.0, 1.0), faces.most.max(0.0)]).rolled()
            }
            Formula::Sum(parts, _) => {
                let count =
                    self.value(&parts[0], known).apply(Function::Floor).operate(Operator::Max, Bounds::exactly(0.0));
                count.operate(Operator::Times, self.value(&parts[1], known))
            }
            Formula::Chance(chance, span) => {
                let chance = self.value(chance, known);
                if chance.least > 1.0 && chance.narrowed_by == u32::MAX {
                    let message =
                        format!("{} is always true, since a chance runs from 0 to 1", quoted(self.written(span)));
                    self.doubt(span, message, "for a percentage, divide by 100, as in `chance(50 / 100)`");
                    self.findings
                        .percentages
                        .extend(self.findings.doubts.last().filter(|_| chance.least >= 2.0).cloned());
                }
                chance.derived(chance, [0.0, 1.0]).rolled()
            }
            Formula::Table(table, indices) => {
                self.steps += 100;
                let entries = bounds_of(&self.program.tables[*table].1);
                indices
                    .iter()
                    .fold(entries, |entry, index| entry.derived(self.value(index, known), [entry.least, entry.most]))
            }
            Formula::Apply(Function::Not, _)
            | Formula::Compare(..)
            | Formula::Among(..)
            | Formula::All(_)
            | Formula::Any(_) => {
                let Ways { read, .. } = self.whole_test(formula, known, &(0..0));
                read.derived(read, [0.0, 1.0])
            }
            Formula::Apply(function, argument) => self.value(argument, known).apply(*function),
            Formula::Chain(first, rest) => {
                let (first, rest) = match &rest[..] {
                    [(Operator::Over, whole, _), rest @ ..] if is_part_of(first, whole) => {
                        (Bounds::between(0.0, 1.0), rest)
                    }
                    rest => (self.value(first, known), rest),
                };
                rest.iter().fold(first, |left, (operator, right, _)| left.operate(*operator, self.value(right, known)))
            }
            Formula::Choice(arms, otherwise) => self.choice(arms, otherwise, known),
        }
    }

    fn choice(&mut self, arms: &[[Formula; 2]], otherwise: &Formula, known: &Known) -> Bounds {
        if let Some(flaw) =
            self.origin.and_then(|origin| dice::rolled_again(arms.iter().map(|[_, test]| test), false, origin.script()))
        {
            self.doubt(&flaw.span, flaw.message, flaw.advice);
        }
        let (mut values, mut open, mut read) = (Vec::new(), Some(known.clone()), Bounds::ANY);
        for [value, test] in arms {
            let Some(known) = open else { break };
            let ways = self.whole_test(test, &known, &(0..0));
            values.extend(ways.holds.map(|known| self.value(value, &known)));
            (open, read) = (ways.fails, read.or(ways.read));
        }
        values.extend(open.map(|known| self.value(otherwise, &known)));
        let value = values.into_iter().reduce(Bounds::or).unwrap_or(Bounds::ANY);
        Bounds { addends: value.addends, ..value.derived(read, [value.least, value.most]) }
    }

    /// A test that stands by itself, somewhere `around`. It is doubted if it can go only one way.
    fn whole_test(&mut self, test: &Formula, known: &Known, around: &Span) -> Ways {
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
            return if around.is_empty() {
            } else {
                self.doubt(around, format!("this test is {when} true"), advice)
            };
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
            let mirrored = Comparison { less: comparison.greater, greater: comparison.less, ..comparison };
            let (narrowed, mut known) =
                ([left.where_it_is(comparison, right)?, right.where_it_is(mirrored, left)?], known.clone());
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
