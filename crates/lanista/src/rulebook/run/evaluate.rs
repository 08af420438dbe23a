//! Every value that a formula can have, for the solver.

use super::arithmetic::{apply, certain_total, faces_of, holds, operate, terms_of, within};
use super::spread::of_dice;
use super::state::State;
use super::{Halt, Machine, Ran, Spread};
use crate::duel::Roll;
use crate::number::Number;
use crate::rulebook::language::{Comparison, Formula, Operator, Span, Table};
use crate::rulebook::program::Script;
use crate::{Result, Side};

/// The most pairs of values that two spreads may make.
const MOST_PAIRS: usize = 2_000_000;

impl Machine<'_, '_> {
    /// Works out a whole formula for `side`.
    pub(crate) fn work_out(&mut self, script: &Script<Formula>, side: Side, state: &State) -> Result<Spread> {
        if self.teller.is_some() {
            return self.value_of(script, side, state).map(Spread::Sure);
        }
        self.actor = side;
        self.evaluate(&script.body, state).map_err(|halt| self.error(script, halt))
    }

    pub(super) fn evaluate(&mut self, formula: &Formula, state: &State) -> Ran<Spread> {
        self.spend(1)?;
        Ok(match formula {
            Formula::Number(number) => Spread::Sure(*number),
            Formula::Read(store) => match self.dice_in(*store) {
                Some(Roll::Listed(_, chances)) if chances.len() > 1 => Spread::Listed(chances.clone()),
                Some(roll) => Spread::of(roll.chances().collect()),
                None => Spread::Sure(self.read(*store, state)),
            },
            Formula::Move(_) | Formula::Turn => Spread::Sure(self.value(formula, state)),
            Formula::Dice { count, faces: 1, .. } => self.dice(*count, 1)?,
            Formula::Dice { count, faces, listed } => {
                self.spend(listed.get().map_or((count * count * faces / 8) as usize, |_| 0))?;
                Spread::Listed(listed.get_or_init(|| of_dice(*count, *faces)).clone())
            }
            Formula::Die(faces, span) => {
                let faces = self.evaluate(faces, state)?;
                self.for_each(&faces, |machine, faces| machine.dice(1, faces_of(faces, span)?))?
            }
            Formula::Sum(parts, span) => self.sum(parts, span, state)?,
            Formula::Chance(chance, _) => {
                let chance = self.evaluate(chance, state)?;
                self.for_each(&chance, |machine, chance| Ok(machine.chance(chance.to_f64())))?
            }
            Formula::Table(table, indices) => self.entry(&self.program.tables[*table].1, indices, state)?,
            Formula::Apply(function, argument) => self.evaluate(argument, state)?.map(|value| apply(*function, value)),
            Formula::Chain(first, rest) => {
                let mut spread = self.evaluate(first, state)?;
                for (operator, next, span) in rest {
                    let next = self.evaluate(next, state)?;
                    spread = self.combine(&spread, &next, |left, right| operate(*operator, left, right, span))?;
                }
                spread
            }
            Formula::Compare(comparison, sides, _) => self.compare(*comparison, sides, state)?,
            Formula::Among(value, options, _) => self.among(value, options, state)?,
            Formula::All(parts) => self.until(false, parts, state)?,
            Formula::Any(parts) => self.until(true, parts, state)?,
            Formula::Choice(arms, otherwise) => self.choice(arms, otherwise, state)?,
        })
    }

    fn dice(&mut self, count: i64, faces: i64) -> Ran<Spread> {
        if let Some(total) = certain_total(count, faces) {
            return Ok(Spread::Sure(total));
        }
        self.spend((count * count * faces / 8 + faces) as usize)?;
        Ok(Spread::Listed(of_dice(count, faces)))
    }

    pub(crate) fn chance(&mut self, chance: f64) -> Spread {
        let chance = chance.clamp(0.0, 1.0);
        if self.teller.is_some() {
            Spread::Sure(self.toss(chance).into())
        } else {
            Spread::of_test([1.0 - chance, chance])
        }
    }

    /// What `then` gives, over each value of `spread`.
    fn for_each(&mut self, spread: &Spread, mut then: impl FnMut(&mut Self, Number) -> Ran<Spread>) -> Ran<Spread> {
        let Spread::Listed(values) = spread else {
            return then(self, spread.iter().next().map_or(Number::ZERO, |(value, _)| value));
        };
        let mut chances = Vec::new();
        for &(value, weight) in values.iter() {
            let part = then(self, value)?;
            self.spend(part.len())?;
            chances.extend(part.iter().map(|(value, chance)| (value, weight * chance)));
            if chances.len() > MOST_PAIRS {
                return Err(Halt::TooMuchWork);
            }
        }
        Ok(Spread::of(chances))
    }

    #[inline]
    fn combine(
        &mut self,
        left: &Spread,
        right: &Spread,
        operate: impl Fn(Number, Number) -> Ran<Number>,
    ) -> Ran<Spread> {
        if let (Spread::Sure(left), Spread::Sure(right)) = (left, right) {
            return operate(*left, *right).map(Spread::Sure);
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
        Ok(Spread::of(chances))
    }

    fn sum(&mut self, [count, term]: &[Formula; 2], span: &Span, state: &State) -> Ran<Spread> {
        let counts = self.evaluate(count, state)?;
        // The counts come from the least up, so each total goes on from the one before.
        let (mut total, mut added, mut listed) = (Spread::Sure(Number::ZERO), 0, None);
        self.for_each(&counts, |machine, count| {
            let count = terms_of(count, span)?;
            if let Formula::Dice { count: 1, faces, .. } = term {
                return machine.dice(count, *faces);
            }
            while added < count {
                let next = listed.take().map_or_else(|| machine.evaluate(term, state), Ok)?;
                total = machine
                    .combine(&total, listed.insert(next), |left, right| operate(Operator::Plus, left, right, span))?;
                added += 1;
            }
            Ok(total.clone())
        })
    }

    fn entry(&mut self, table: &Table, indices: &[Formula], state: &State) -> Ran<Spread> {
        match (table, indices) {
            (Table::List(entries), [index, inner @ ..]) => {
                let index = self.evaluate(index, state)?.map(|index| Number::whole(within(index, entries.len())));
                self.for_each(&index, |machine, index| {
                    machine.entry(&entries[index.floor() as usize - 1], inner, state)
                })
            }
            (Table::Number(number), _) => Ok(Spread::Sure(*number)),
            (Table::List(_), []) => Ok(Spread::Sure(Number::ZERO)),
        }
    }

    fn compare(&mut self, comparison: Comparison, sides: &[Formula; 2], state: &State) -> Ran<Spread> {
        if let Some((side, comparison, other)) = self.about_a_life(comparison, sides) {
            return Ok(self
                .evaluate(other, state)?
                .map(|other| self.compare_life(side, comparison, other, state).into()));
        }
        let (left, right) = (self.evaluate(&sides[0], state)?, self.evaluate(&sides[1], state)?);
        self.combine(&left, &right, |left, right| Ok(holds(comparison, left, right).into()))
    }

    fn among(&mut self, value: &Formula, options: &[Formula], state: &State) -> Ran<Spread> {
        let value = self.evaluate(value, state)?;
        let options = options.iter().map(|option| self.evaluate(option, state)).collect::<Ran<Vec<_>>>()?;
        self.spend(value.len().saturating_mul(options.iter().map(Spread::len).sum()))?;
        let mut test = [0.0; 2];
        for (value, mut unmatched) in value.iter() {
            for option in &options {
                let [differs, matches] = option.map(|option| (option == value).into()).as_test();
                (test[1], unmatched) = (test[1] + unmatched * matches, unmatched * differs);
            }
            test[0] += unmatched;
        }
        Ok(Spread::of_test(test))
    }

    /// Works out `parts` until one is as `decisive`: that is `or` with true, and `and` with false.
    fn until(&mut self, decisive: bool, parts: &[Formula], state: &State) -> Ran<Spread> {
        let (mut decided, mut open) = (0.0, 1.0);
        for part in parts {
            let test = self.evaluate(part, state)?.as_test();
            (decided, open) = (decided + open * test[usize::from(decisive)], open * test[usize::from(!decisive)]);
            if open == 0.0 {
                break;
            }
        }
        Ok(Spread::of_test(if decisive { [open, decided] } else { [decided, open] }))
    }

    fn choice(&mut self, arms: &[[Formula; 2]], otherwise: &Formula, state: &State) -> Ran<Spread> {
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
        Ok(Spread::of(chances))
    }
}
