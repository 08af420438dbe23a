//! Follows scripts with bounds in place of values, down every branch. It is abstract interpretation over intervals.

mod assignments;
mod conditions;
mod functions;

use super::bounds::Bounds;
use super::dice;
use crate::Side;
use crate::duel::{Fighter, Holder, Word};
use crate::rules::script::language::{
    Block, Flaw, Formula, Function, Instruction, Notation, Operator, Span, Statement, Store, Table, Whose,
};
use crate::rules::script::origin::Origin;
use crate::rules::script::pool::Term;
use crate::rules::script::program::{ActionRules, Program};
use crate::text::quoted;

/// Far more than any file that a person writes takes. Past it, nothing more is looked at.
const MOST_STEPS: usize = 2_000_000;

/// What a test can narrow.
#[derive(Clone, Copy, PartialEq)]
enum Variable {
    /// Of a function that gives a value.
    Argument(usize),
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
    /// Whether a fighter may lack a move that has no `when`.
    has_repertoires: bool,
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
    pub(super) fn of_any_fighters(program: &'a Program, has_repertoires: bool) -> Self {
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
            has_repertoires,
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
            ..Self::of_any_fighters(program, fighters.clone().any(|fighter| fighter.repertoire.is_some()))
        }
    }

    pub(super) fn through_all(mut self) -> Findings<'a> {
        let program = self.program;
        for when in program.moves.iter().chain(&program.rewards).flat_map(|action| &action.when) {
            self.origin = Some(&when.origin);
            self.whole_test(&when.body, &Known::default(), &(0..when.origin.own_text().len()));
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
                    let may_lack_it = action.when.is_some() || action.side.is_some() || action.uses.is_some();
                    may_skip_all &= may_lack_it || self.has_repertoires || weight.least <= 0.0 || weight.is_tunable;
                }
                return may_skip_all.then_some(known);
            }
            Instruction::Sort(slot, dice) => {
                let die = self.die(dice, &known);
                known.set(Variable::Store(Store::Let(*slot)), die.or(Bounds::exactly(0.0)));
            }
            Instruction::Repeat(rounds, block) => {
                return Some(self.repetition(rounds, block, &statement.instruction, known));
            }
            Instruction::Call(arguments, block) => return self.call(arguments, block, known),
            Instruction::Say(_) | Instruction::Again => {}
        }
        Some(known)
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
                let may_vary = is_assigned || index >= program.words.last_move.you || gauge.holder == Holder::Both;
                if may_vary { self.limits(store) } else { Bounds::exactly(gauge.start.into()) }
            }
            Variable::Store(Store::Let(_)) | Variable::Argument(_) => Bounds::ANY,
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
            Formula::Argument(slot) => Some(Variable::Argument(*slot)),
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
            Formula::Pool(dice) => self.pool(dice, known),
            Formula::Entry(slot, index) => {
                self.value(index, known);
                self.read(Variable::Store(Store::Let(*slot)), known)
            }
            Formula::Argument(slot) => self.read(Variable::Argument(*slot), known),
            Formula::Call(arguments, gives) => self.value_of_a_call(arguments, gives, known),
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
                let entries = bounds_of(&self.program.words.tables[*table].1);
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

    /// Follows the block of a `repeat` once, having first forgotten all that an earlier round could change.
    fn repetition(&mut self, rounds: &Formula, block: &Block, whole: &Instruction, mut known: Known) -> Known {
        self.value(rounds, &known);
        let assigned: Vec<_> = whole.with_inner().into_iter().filter_map(Instruction::target).collect();
        self.steps += assigned.len() * known.0.len();
        known.0.retain(|(variable, _)| match variable {
            Variable::Store(store @ Store::Let(_)) => !assigned.contains(store),
            other => !matches!(other, Variable::Store(_)),
        });
        self.block(block, Some(known.clone()));
        known
    }

    /// One die of a pool.
    fn die(&mut self, dice: &Notation, known: &Known) -> Bounds {
        let faces = self.value(&dice.terms[1].1, known);
        let explodes = dice.terms.iter().any(|(term, _)| matches!(term, Term::Explode(_)));
        let [least, most] = match dice.terms[1].0 {
            Term::Fate => [-1.0, 1.0],
            _ => [faces.least.floor().clamp(0.0, 1.0), faces.most.max(0.0)],
        };
        faces.derived(faces, [least, if explodes { f64::INFINITY } else { most }]).rolled()
    }

    fn pool(&mut self, dice: &Notation, known: &Known) -> Bounds {
        let (mut count, mut die) = (Bounds::exactly(0.0), self.die(dice, known));
        for (term, number) in &dice.terms {
            match term {
                Term::Count => count = self.value(number, known).apply(Function::Floor).operate(Operator::Max, count),
                Term::Select(_) => count.least = 0.0,
                Term::Successes(_) if die.most.is_finite() => (die.least, die.most) = (0.0, 1.0),
                Term::Successes(_) => die.least = 0.0,
                _ => {}
            }
        }
        count.operate(Operator::Times, die)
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
}
