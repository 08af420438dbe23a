//! Formulas.

use std::cmp::Ordering;

use super::spread::of_dice;
use super::state::State;
use super::{Halt, Machine, Ran, Scene, Spread, flaw};
use crate::dice::roll;
use crate::duel::{Happening, Roll, Word};
use crate::number::Number;
use crate::rulebook::language::{Comparison, Formula, Function, MOST_DICE, MOST_FACES, Operator, Span, Store, Table};
use crate::rulebook::program::Script;
use crate::{Result, Side};

/// The most pairs of values that two spreads may make, and the most rolls of one turn that are told.
const MOST_PAIRS: usize = 2_000_000;
const MOST_ROLLS_TOLD: usize = 100;

impl Machine<'_, '_> {
    /// Works out a whole formula for `side`.
    pub(crate) fn work_out(&mut self, script: &Script<Formula>, side: Side, state: &State) -> Result<Spread> {
        self.actor = side;
        self.evaluate(&script.body, state).map_err(|halt| self.error(script, halt))
    }

    pub(super) fn evaluate(&mut self, formula: &Formula, state: &State) -> Ran<Spread> {
        self.spend(1)?;
        Ok(match formula {
            Formula::Number(number) => Spread::Sure(*number),
            Formula::Read(store) => match self.dice_in(*store) {
                Some(roll) => self.roll_attribute(&roll),
                None => Spread::Sure(self.read(*store, state)),
            },
            Formula::Move(whose) => {
                Spread::Sure(self.moves[whose.side(self.actor)].map_or(0, |index| index as i32 + 1).into())
            }
            Formula::Turn => {
                Spread::Sure(Number::whole(if let Scene::Bout(at) = self.scene { at.turn().into() } else { 0 }))
            }
            Formula::Dice { count, faces, .. } if self.teller.is_some() || *faces == 1 => self.dice(*count, *faces)?,
            Formula::Dice { count, faces, listed } => {
                self.spend(listed.get().map_or((count * count * faces / 8) as usize, |_| 0))?;
                Spread::Listed(listed.get_or_init(|| of_dice(*count, *faces)).clone())
            }
            Formula::Die(faces, span) => {
                let faces = self.evaluate(faces, state)?;
                self.for_each(&faces, |machine, faces| match faces.floor() {
                    faces @ ..=MOST_FACES => machine.dice(1, faces),
                    faces => Err(flaw(
                        span,
                        format!("this die has {faces} faces"),
                        format!("keep to {MOST_FACES}, with `min`"),
                    )),
                })?
            }
            Formula::Sum(parts, span) => self.sum(parts, span, state)?,
            Formula::Chance(chance) => {
                let chance = self.evaluate(chance, state)?;
                self.for_each(&chance, |machine, chance| Ok(machine.chance(chance.to_f64().clamp(0.0, 1.0))))?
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
            Formula::Compare(comparison, sides) => self.compare(*comparison, sides, state)?,
            Formula::Among(value, options) => self.among(value, options, state)?,
            Formula::All(parts) => self.until(false, parts, state)?,
            Formula::Any(parts) => self.until(true, parts, state)?,
            Formula::Choice(arms, otherwise) => self.choice(arms, otherwise, state)?,
        })
    }

    #[inline]
    fn dice_in(&self, store: Store) -> Option<Roll> {
        match (store, self.scene) {
            (Store::Attribute(_, index), _) if !self.program.outline.attributes[index].dice => None,
            (Store::Attribute(whose, index), Scene::Bout(at)) => at.dice(whose.side(self.actor), index).cloned(),
            (Store::Attribute(_, index), Scene::Rest(fighter)) => {
                if let Some(Word::Dice(roll)) = fighter.word(index) {
                    Some(roll.clone())
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    fn roll_attribute(&mut self, roll: &Roll) -> Spread {
        match (&mut self.teller, roll) {
            (Some(teller), _) => {
                let total = roll.draw(teller.dice);
                if roll.count() > 1 {
                    self.tell(|| roll.to_string(), &[], total);
                }
                Spread::Sure(total)
            }
            (None, Roll::Listed(_, chances)) if chances.len() > 1 => Spread::Listed(chances.clone()),
            (None, _) => Spread::of(roll.chances().collect()),
        }
    }

    fn tell(&mut self, dice: impl FnOnce() -> String, faces: &[i64], total: Number) {
        if let Some(teller) =
            self.teller.as_mut().filter(|teller| teller.is_heard && teller.told.len() < MOST_ROLLS_TOLD)
        {
            let (dice, faces, total) = (dice(), faces.to_vec(), total.to_string());
            teller.told.push(Happening::Rolled { side: self.actor, dice, faces, total });
        }
    }

    fn dice(&mut self, count: i64, faces: i64) -> Ran<Spread> {
        if count < 1 || faces <= 1 {
            return Ok(Spread::Sure(Number::whole(count.max(0) * faces.max(0))));
        }
        self.spend(if self.teller.is_some() { 10 * count } else { count * count * faces / 8 + faces } as usize)?;
        let Some(teller) = &mut self.teller else { return Ok(Spread::Listed(of_dice(count, faces))) };
        let shown: smallvec::SmallVec<[i64; 4]> =
            (0..count).map(|_| 1 + roll(teller.dice, faces as u64) as i64).collect();
        let total = Number::whole(shown.iter().sum());
        self.tell(|| if count == 1 { format!("d{faces}") } else { format!("{count}d{faces}") }, &shown, total);
        Ok(Spread::Sure(total))
    }

    /// A certainty takes no draw.
    pub(crate) fn chance(&mut self, chance: f64) -> Spread {
        match &mut self.teller {
            Some(teller) if 0.0 < chance && chance < 1.0 => Spread::Sure((teller.draw() < chance).into()),
            _ => Spread::of_test([1.0 - chance, chance]),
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
            match (count.floor(), term) {
                (count @ ..=MOST_DICE, Formula::Dice { count: 1, faces, .. }) => return machine.dice(count, *faces),
                (..=MOST_DICE, _) => {}
                (count, _) => {
                    return Err(flaw(
                        span,
                        format!("this sum has {count} terms"),
                        format!("keep to {MOST_DICE}, with `min`"),
                    ));
                }
            }
            while added < count.floor() {
                let next = match listed.take().filter(|_| machine.teller.is_none()) {
                    Some(same) => same,
                    None => machine.evaluate(term, state)?,
                };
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
                let index = self
                    .evaluate(index, state)?
                    .map(|index| Number::whole(index.floor().clamp(1, entries.len() as i64)));
                self.for_each(&index, |machine, index| {
                    machine.entry(&entries[index.floor() as usize - 1], inner, state)
                })
            }
            (Table::Number(number), _) => Ok(Spread::Sure(*number)),
            (Table::List(_), []) => Ok(Spread::Sure(Number::ZERO)),
        }
    }

    fn compare(&mut self, comparison: Comparison, [left, right]: &[Formula; 2], state: &State) -> Ran<Spread> {
        let life = |formula: &Formula| if let Formula::Read(store) = formula { self.life_in(*store) } else { None };
        let mirrored = Comparison { less: comparison.greater, greater: comparison.less, ..comparison };
        let (side, comparison, other) = match (life(left), life(right)) {
            (Some(side), _) => (side, comparison, right),
            (_, Some(side)) => (side, mirrored, left),
            _ => {
                let (left, right) = (self.evaluate(left, state)?, self.evaluate(right, state)?);
                return self.combine(&left, &right, |left, right| Ok(holds(comparison, left.cmp(&right)).into()));
            }
        };
        let Comparison { less, equal, greater } = comparison;
        Ok(self.evaluate(other, state)?.map(|other| {
            let mut has = |least| self.has_life(side, state.wounds[side], least);
            Number::from(match () {
                () if less != equal && !has(other.ceil()) => less,
                () if greater != equal && has(other.floor() + 1) => greater,
                () => equal,
            })
        }))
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

#[inline]
fn holds(comparison: Comparison, order: Ordering) -> bool {
    match order {
        Ordering::Less => comparison.less,
        Ordering::Equal => comparison.equal,
        Ordering::Greater => comparison.greater,
    }
}

#[inline]
fn apply(function: Function, value: Number) -> Number {
    match function {
        Function::Negate => value.negated(),
        Function::Not => (!value.is_true()).into(),
        Function::Abs => value.abs(),
        Function::Floor => Number::whole(value.floor()),
        Function::Ceil => Number::whole(value.ceil()),
    }
}

#[inline]
fn operate(operator: Operator, left: Number, right: Number, span: &Span) -> Ran<Number> {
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
