//! The one value of a formula: its dice are drawn, or it has none.

use smallvec::SmallVec;

use super::arithmetic::{apply, certain_total, holds, operate, terms_of, within};
use super::state::State;
use super::{Interpreter, Ran, Scene};
use crate::dice::roll;
use crate::duel::{Happening, Roll};
use crate::number::Number;
use crate::rules::script::language::{Formula, Function, Operator, Span, Store, Table, Whose};
use crate::rules::script::program::Script;
use crate::{Result, Side};

const MOST_ROLLS_TOLD: usize = 100;

impl Interpreter<'_, '_> {
    /// The value of a whole formula for `side`. Without a teller it must have no dice.
    #[inline]
    pub(crate) fn value_of(&mut self, script: &Script<Formula>, side: Side, state: &State) -> Result<Number> {
        self.actor = side;
        self.checked_value(&script.body, state).map_err(|halt| self.error(script, halt))
    }

    #[inline(always)]
    pub(super) fn checked_value(&mut self, formula: &Formula, state: &State) -> Ran<Number> {
        let value = self.value(formula, state);
        match self.halt.take() {
            Some(halt) => Err(halt),
            None => self.spend(0).map(|()| value),
        }
    }

    /// It means nothing if it leaves a halt. The commonest formulas are spared a call.
    #[inline]
    pub(super) fn value(&mut self, formula: &Formula, state: &State) -> Number {
        self.work += 1;
        match formula {
            Formula::Number(number) => *number,
            Formula::Read(Store::Let(slot)) => state.lets[*slot],
            Formula::Read(Store::Gauge(gauges)) => state.gauges[gauges[self.actor]].into(),
            _ => self.value_by_parts(formula, state),
        }
    }

    fn value_by_parts(&mut self, formula: &Formula, state: &State) -> Number {
        match formula {
            Formula::Number(number) => *number,
            Formula::Read(store) => match (self.dice_in(*store), *store) {
                (Some(roll), Store::Attribute(whose, _)) => self.rolled_by(whose, |this| this.draw_attribute(roll)),
                _ => self.read(*store, state),
            },
            Formula::Move(whose) => self.moves[whose.side(self.actor)].map_or(0, |index| index as i32 + 1).into(),
            Formula::Turn => Number::whole(if let Scene::Bout(at) = self.scene { at.turn().into() } else { 0 }),
            Formula::Dice { count, faces, .. } => self.draw(*count, *faces),
            Formula::Pool(notation) => {
                let total = self.draw_total(notation, state);
                self.unless_halted(total).unwrap_or(Number::ZERO)
            }
            Formula::Entry(slot, index) => state.entry(*slot, self.value(index, state)),
            Formula::Argument(slot) => self.arguments[*slot],
            Formula::Call(arguments, gives) => {
                for (slot, argument) in arguments {
                    let value = self.value(argument, state);
                    self.set_argument(*slot, value);
                }
                self.value(gives, state)
            }
            Formula::Sum(parts, span) => self.draw_sum(parts, span, state).unwrap_or(Number::ZERO),
            Formula::Chance(chance, _) => {
                let chance = self.value(chance, state).to_f64();
                self.toss(chance).into()
            }
            Formula::Table(table, indices) => {
                let mut table = &self.program.words.tables[*table].1;
                for index in indices {
                    let Table::List(entries) = table else { break };
                    table = &entries[within(self.value(index, state), entries.len()) as usize - 1];
                }
                if let Table::Number(number) = table { *number } else { Number::ZERO }
            }
            Formula::Apply(Function::Theirs, argument) => {
                self.rolled_by(Whose::Their, |this| this.value(argument, state))
            }
            Formula::Apply(function, argument) => apply(*function, self.value(argument, state)),
            Formula::Chain(first, rest) => {
                let mut value = self.value(first, state);
                for (operator, next, span) in rest {
                    let result = operate(*operator, value, self.value(next, state), span);
                    value = self.unless_halted(result).unwrap_or(Number::ZERO);
                }
                value
            }
            Formula::Compare(comparison, sides, _) => Number::from(match self.about_a_life(*comparison, sides) {
                Some((side, comparison, other)) => {
                    let other = self.value(other, state);
                    self.compare_life(side, comparison, other, state)
                }
                None => holds(*comparison, self.value(&sides[0], state), self.value(&sides[1], state)),
            }),
            Formula::Among(value, options, _) => {
                // Every option is worked out, even after one has matched.
                let value = self.value(value, state);
                (options.iter().filter(|option| self.value(option, state) == value).count() > 0).into()
            }
            Formula::All(parts) => parts.iter().all(|part| self.value(part, state).is_true()).into(),
            Formula::Any(parts) => parts.iter().any(|part| self.value(part, state).is_true()).into(),
            Formula::Choice(arms, otherwise) => {
                let taken = arms.iter().find(|[_, test]| self.value(test, state).is_true());
                self.value(taken.map_or(otherwise, |[value, _]| value), state)
            }
        }
    }

    #[inline(always)]
    fn unless_halted<T>(&mut self, result: Ran<T>) -> Option<T> {
        result.map_err(|halt| _ = self.halt.get_or_insert(halt)).ok()
    }

    fn draw_sum(&mut self, [count, term]: &[Formula; 2], span: &Span, state: &State) -> Option<Number> {
        let count = terms_of(self.value(count, state), span);
        let count = self.unless_halted(count)?;
        if let Formula::Dice { count: 1, faces, .. } = term {
            return Some(self.draw(count, *faces));
        }
        (0..count).try_fold(Number::ZERO, |total, _| {
            let total = self.checked_value(term, state).and_then(|next| operate(Operator::Plus, total, next, span));
            self.unless_halted(total)
        })
    }

    pub(super) fn draw(&mut self, count: i64, faces: i64) -> Number {
        if let Some(total) = certain_total(count, faces) {
            return total;
        }
        let Some(teller) = &mut self.teller else { return Number::ZERO };
        self.work += 10 * count as u64;
        let rolls = (0..count).map(|_| 1 + roll(teller.dice, faces as u64) as i64);
        if !teller.is_heard {
            return Number::whole(rolls.sum());
        }
        let shown: SmallVec<[i64; 4]> = rolls.collect();
        let total = Number::whole(shown.iter().sum());
        self.tell_a_sum(|| if count == 1 { format!("d{faces}") } else { format!("{count}d{faces}") }, &shown, total);
        total
    }

    fn rolled_by(&mut self, whose: Whose, roll: impl FnOnce(&mut Self) -> Number) -> Number {
        let outer = std::mem::replace(&mut self.roller, whose);
        let value = roll(self);
        self.roller = outer;
        value
    }

    fn draw_attribute(&mut self, roll: &Roll) -> Number {
        let total = self.teller.as_mut().map_or(Number::ZERO, |teller| roll.draw(teller.dice));
        if roll.count() > 1 {
            self.tell_a_sum(|| roll.to_string(), &[], total);
        }
        total
    }

    /// A certainty takes no draw.
    pub(super) fn toss(&mut self, chance: f64) -> bool {
        chance >= 1.0 || (chance > 0.0 && self.teller.as_mut().is_some_and(|teller| teller.draw() < chance))
    }

    pub(super) fn tell(&mut self, roll: impl FnOnce() -> Happening) {
        if let Some(teller) =
            self.teller.as_mut().filter(|teller| teller.is_heard && teller.told.len() < MOST_ROLLS_TOLD)
        {
            teller.told.push(roll());
        }
    }

    fn tell_a_sum(&mut self, dice: impl FnOnce() -> String, faces: &[i64], total: Number) {
        let side = self.roller.side(self.actor);
        self.tell(|| {
            let (dice, faces, total) = (dice(), faces.to_vec(), total.to_string());
            Happening::Rolled { side, dice, faces, dropped: Vec::new(), total, is_a_sum: true }
        });
    }
}
