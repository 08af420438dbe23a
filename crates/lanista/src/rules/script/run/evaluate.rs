//! Every value that a formula can have, for the solver.
//!
//! Each part of a formula gives a distribution. Different dice are independent, so an operator combines two
//! distributions pair by pair.

use smallvec::SmallVec;

use super::arithmetic::{apply, certain_total, holds, operate, terms_of, within};
use super::distribution::of_dice;
use super::state::State;
use super::{Distribution, Halt, Interpreter, Ran};
use crate::number::Number;
use crate::rules::script::language::{Comparison, Formula, Operator, Span, Table};
use crate::rules::script::program::Script;
use crate::{Result, Side};

/// The most pairs of values that two distributions may make.
const MOST_PAIRS: usize = 2_000_000;

impl Interpreter<'_, '_> {
    /// Works out a whole formula for `side`.
    pub(crate) fn work_out(&mut self, script: &Script<Formula>, side: Side, state: &State) -> Result<Distribution> {
        if self.teller.is_some() {
            return self.value_of(script, side, state).map(Distribution::Sure);
        }
        self.actor = side;
        self.evaluate(&script.body, state).map_err(|halt| self.error(script, halt))
    }

    pub(super) fn evaluate(&mut self, formula: &Formula, state: &State) -> Ran<Distribution> {
        self.spend(1)?;
        Ok(match formula {
            Formula::Number(number) => Distribution::Sure(*number),
            Formula::Read(store) => match self.dice_in(*store) {
                Some(roll) => roll.as_list().map_or_else(
                    || Distribution::of(roll.chances().collect()),
                    |list| Distribution::Listed(list.clone()),
                ),
                None => Distribution::Sure(self.read(*store, state)),
            },
            Formula::Move(_) | Formula::Turn | Formula::Argument(_) => Distribution::Sure(self.value(formula, state)),
            Formula::Dice { count, faces: 1, .. } => self.dice(*count, 1)?,
            Formula::Dice { count, faces, listed } => {
                self.spend(listed.get().map_or((count * count * faces / 8) as usize, |_| 0))?;
                Distribution::Listed(listed.get_or_init(|| of_dice(*count, *faces)).clone())
            }
            Formula::Pool(notation) => self.list_totals(notation, state)?,
            Formula::Entry(slot, index) => self.evaluate(index, state)?.map(|index| state.entry(*slot, index)),
            Formula::Call(arguments, gives) => {
                let cases = self.every_case(arguments.iter().map(|(_, argument)| argument), state)?;
                self.mixture(cases, |interpreter, values| {
                    arguments.iter().zip(values).for_each(|((slot, _), value)| interpreter.set_argument(*slot, value));
                    interpreter.evaluate(gives, state)
                })?
            }
            Formula::Sum(parts, span) => self.sum(parts, span, state)?,
            Formula::Chance(chance, _) => {
                let chance = self.evaluate(chance, state)?;
                self.for_each(&chance, |interpreter, chance| Ok(interpreter.chance(chance.to_f64())))?
            }
            Formula::Table(table, indices) => self.entry(&self.program.words.tables[*table].1, indices, state)?,
            Formula::Apply(function, argument) => self.evaluate(argument, state)?.map(|value| apply(*function, value)),
            Formula::Chain(first, rest) => {
                let mut distribution = self.evaluate(first, state)?;
                for (operator, next, span) in rest {
                    let next = self.evaluate(next, state)?;
                    distribution =
                        self.combine(&distribution, &next, |left, right| operate(*operator, left, right, span))?;
                }
                distribution
            }
            Formula::Compare(comparison, sides, _) => self.compare(*comparison, sides, state)?,
            Formula::Among(value, options, _) => self.among(value, options, state)?,
            Formula::All(parts) => self.until(false, parts, state)?,
            Formula::Any(parts) => self.until(true, parts, state)?,
            Formula::Choice(arms, otherwise) => self.choice(arms, otherwise, state)?,
        })
    }

    pub(super) fn dice(&mut self, count: i64, faces: i64) -> Ran<Distribution> {
        if let Some(total) = certain_total(count, faces) {
            return Ok(Distribution::Sure(total));
        }
        self.spend((count * count * faces / 8 + faces) as usize)?;
        Ok(Distribution::Listed(of_dice(count, faces)))
    }

    pub(crate) fn chance(&mut self, chance: f64) -> Distribution {
        let chance = chance.clamp(0.0, 1.0);
        if self.teller.is_some() {
            Distribution::Sure(self.toss(chance).into())
        } else {
            Distribution::of_test([1.0 - chance, chance])
        }
    }

    /// What `then` gives, over each value of `distribution`.
    fn for_each(
        &mut self,
        distribution: &Distribution,
        mut then: impl FnMut(&mut Self, Number) -> Ran<Distribution>,
    ) -> Ran<Distribution> {
        match distribution {
            Distribution::Sure(value) => then(self, *value),
            Distribution::Listed(values) => self.mixture(values.to_vec(), then),
        }
    }

    /// Each set of values that some `formulas` can have together, with its chance.
    pub(super) fn every_case<'f>(
        &mut self,
        formulas: impl Iterator<Item = &'f Formula>,
        state: &State,
    ) -> Ran<Vec<(SmallVec<[Number; 4]>, f64)>> {
        let mut cases = vec![(SmallVec::new(), 1.0)];
        for formula in formulas {
            let values = self.evaluate(formula, state)?;
            if let Distribution::Sure(value) = values {
                self.spend(cases.len())?;
                cases.iter_mut().for_each(|(earlier, _)| earlier.push(value));
                continue;
            }
            self.hold(cases.len().saturating_mul(values.len()), &Vec::new())?;
            let longer = |(earlier, weight): &(SmallVec<_>, f64)| {
                let with = |value| earlier.iter().copied().chain([value]).collect();
                values.iter().map(|(value, chance)| (with(value), weight * chance)).collect::<Vec<_>>()
            };
            cases = cases.iter().flat_map(longer).collect();
        }
        Ok(cases)
    }

    /// What `then` gives, over some `cases` with their chances.
    pub(super) fn mixture<T>(
        &mut self,
        cases: Vec<(T, f64)>,
        mut then: impl FnMut(&mut Self, T) -> Ran<Distribution>,
    ) -> Ran<Distribution> {
        let (mut chances, is_lone) = (Vec::new(), cases.len() == 1);
        for (case, weight) in cases {
            let part = then(self, case)?;
            if is_lone {
                return Ok(part);
            }
            self.spend(part.len())?;
            chances.extend(part.iter().map(|(value, chance)| (value, weight * chance)));
            if chances.len() > MOST_PAIRS {
                return Err(Halt::TooMuchWork);
            }
        }
        Ok(Distribution::of(chances))
    }

    #[inline]
    fn combine(
        &mut self,
        left: &Distribution,
        right: &Distribution,
        operate: impl Fn(Number, Number) -> Ran<Number>,
    ) -> Ran<Distribution> {
        if let (Distribution::Sure(left), Distribution::Sure(right)) = (left, right) {
            return operate(*left, *right).map(Distribution::Sure);
        }
        let pairs = left.len().saturating_mul(right.len());
        if pairs > MOST_PAIRS {
            return Err(Halt::TooMuchWork);
        }
        self.spend(pairs)?;
        let mut chances = Vec::with_capacity(pairs);
        for (left, weight) in left.iter() {
            for (right, chance) in right.iter() {
                chances.push((operate(left, right)?, weight * chance));
            }
        }
        Ok(Distribution::of(chances))
    }

    fn sum(&mut self, [count, term]: &[Formula; 2], span: &Span, state: &State) -> Ran<Distribution> {
        let counts = self.evaluate(count, state)?;
        // The counts come from the least up, so each total goes on from the one before.
        let (mut total, mut added, mut listed) = (Distribution::Sure(Number::ZERO), 0, None);
        self.for_each(&counts, |interpreter, count| {
            let count = terms_of(count, span)?;
            if let Formula::Dice { count: 1, faces, .. } = term {
                return interpreter.dice(count, *faces);
            }
            while added < count {
                let next = listed.take().map_or_else(|| interpreter.evaluate(term, state), Ok)?;
                total = interpreter
                    .combine(&total, listed.insert(next), |left, right| operate(Operator::Plus, left, right, span))?;
                added += 1;
            }
            Ok(total.clone())
        })
    }

    fn entry(&mut self, table: &Table, indices: &[Formula], state: &State) -> Ran<Distribution> {
        match (table, indices) {
            (Table::List(entries), [index, inner @ ..]) => {
                let index = self.evaluate(index, state)?.map(|index| Number::whole(within(index, entries.len())));
                self.for_each(&index, |interpreter, index| {
                    interpreter.entry(&entries[index.floor() as usize - 1], inner, state)
                })
            }
            (Table::Number(number), _) => Ok(Distribution::Sure(*number)),
            (Table::List(_), []) => Ok(Distribution::Sure(Number::ZERO)),
        }
    }

    fn compare(&mut self, comparison: Comparison, sides: &[Formula; 2], state: &State) -> Ran<Distribution> {
        if let Some((side, comparison, other)) = self.about_a_life(comparison, sides) {
            return Ok(self
                .evaluate(other, state)?
                .map(|other| self.compare_life(side, comparison, other, state).into()));
        }
        let (left, right) = (self.evaluate(&sides[0], state)?, self.evaluate(&sides[1], state)?);
        self.combine(&left, &right, |left, right| Ok(holds(comparison, left, right).into()))
    }

    fn among(&mut self, value: &Formula, options: &[Formula], state: &State) -> Ran<Distribution> {
        let value = self.evaluate(value, state)?;
        let options = options.iter().map(|option| self.evaluate(option, state)).collect::<Ran<Vec<_>>>()?;
        self.spend(value.len().saturating_mul(options.iter().map(Distribution::len).sum()))?;
        let mut test = [0.0; 2];
        for (value, mut unmatched) in value.iter() {
            for option in &options {
                let [differs, matches] = option.map(|option| (option == value).into()).as_test();
                (test[1], unmatched) = (test[1] + unmatched * matches, unmatched * differs);
            }
            test[0] += unmatched;
        }
        Ok(Distribution::of_test(test))
    }

    /// Works out `parts` until one is as `decisive`: that is `or` with true, and `and` with false.
    fn until(&mut self, decisive: bool, parts: &[Formula], state: &State) -> Ran<Distribution> {
        let (mut decided, mut open) = (0.0, 1.0);
        for part in parts {
            let test = self.evaluate(part, state)?.as_test();
            (decided, open) = (decided + open * test[usize::from(decisive)], open * test[usize::from(!decisive)]);
            if open == 0.0 {
                break;
            }
        }
        Ok(Distribution::of_test(if decisive { [open, decided] } else { [decided, open] }))
    }

    fn choice(&mut self, arms: &[[Formula; 2]], otherwise: &Formula, state: &State) -> Ran<Distribution> {
        let (mut chances, mut open) = (Vec::new(), 1.0);
        for (value, test) in arms.iter().map(|[value, test]| (value, Some(test))).chain([(otherwise, None)]) {
            let [fails, holds] =
                test.map_or(Ok([0.0, 1.0]), |test| self.evaluate(test, state).map(|test| test.as_test()))?;
            if holds > 0.0 {
                let value = self.evaluate(value, state)?;
                if fails == 0.0 && chances.is_empty() {
                    return Ok(value);
                }
                self.spend(10 * value.len())?;
                chances.extend(value.iter().map(|(value, chance)| (value, open * holds * chance)));
            }
            open *= fails;
            if open == 0.0 {
                break;
            }
        }
        Ok(Distribution::of(chances))
    }
}
