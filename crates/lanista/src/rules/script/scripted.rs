//! A version 2 rule file as a [`Duel`].

use std::sync::Arc;

use super::language::{self, Formula, Purpose, Vocabulary};
use super::origin::Origin;
use super::program::{Program, Script, Turns};
use super::run::{Interpreter, Scene, State};
use super::turn;
use super::warnings::blows::among_fighters;
use crate::duel::{
    Branch, Choices, Duel, Fighter, Happening, Interlude, Moves, Outline, Roll, Rules, Situation, Step, Teller,
    dice_for_range, pick,
};
use crate::{Error, PerSide, Result, Side};

#[derive(Clone, Debug)]
pub(super) struct Scripted {
    pub(super) program: Arc<Program>,
    pub(super) outline: Outline,
    /// Whether a fighter's `1-8` is a range. In the file itself it is a formula.
    pub(super) reads_ranges: bool,
    /// Those that hold whoever fights.
    pub(super) warnings: Arc<[Error]>,
}

impl Duel for Scripted {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        if turn::mover(&self.program, at.gauges()) == Some(!side) {
            return Ok(Moves::NONE);
        }
        let his = self.program.moves.iter().enumerate().filter(|(_, action)| action.side != Some(!side));
        if his.clone().all(|(_, action)| action.when.is_none()) {
            return Ok(his.map(|(index, _)| index).collect());
        }
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), None);
        let state = State::from(at.gauges());
        let mut available = Moves::NONE;
        for (index, action) in his {
            if holds(&mut interpreter, action.when.as_ref(), side, &state)? {
                available = available.and([index].into_iter().collect());
            }
        }
        Ok(available)
    }

    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), None);
        interpreter.moves = moves;
        branches.extend(turn::play(&mut interpreter, at.gauges())?);
        Ok(())
    }

    fn step(&self, at: &Situation<'_>, step: &Step, branches: &mut Vec<Branch>) -> Result<()> {
        branches.extend(turn::step(&mut Interpreter::new(&self.program, Scene::Bout(at), None), at.gauges(), step)?);
        Ok(())
    }

    fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), Some(teller));
        interpreter.moves = moves;
        turn::play(&mut interpreter, at.gauges())?
            .next()
            .ok_or_else(|| Error::in_rules("nothing can come of this turn"))
    }

    fn openings(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        let Turns::Alternate { mover } = self.program.turns else {
            branches.push(Branch::new(1.0, at.gauges()));
            return Ok(());
        };
        let precedence =
            turn::precedence(&mut Interpreter::new(&self.program, Scene::Bout(at), None), &State::from(at.gauges()))?;
        for side in Side::BOTH {
            let mut branch = Branch::new(precedence[side], at.gauges());
            branch.gauges[mover] = side as i32;
            branches.push(branch);
        }
        Ok(())
    }

    fn weigh(&self, habit: usize, at: &Situation<'_>, side: Side, available: Moves, weights: &mut [f64]) -> Result<()> {
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), None);
        interpreter.available = available;
        for (state, chance) in
            interpreter.run(&self.program.habits[habit], side, vec![(State::from(at.gauges()), 1.0)])?
        {
            match state.played {
                Some(index) => weights[index] += chance,
                None => available.iter().for_each(|index| weights[index] += chance / available.len() as f64),
            }
        }
        Ok(())
    }

    fn choose(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        available: Moves,
        teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), Some(teller));
        interpreter.available = available;
        let ran = interpreter.run(&self.program.habits[habit], side, vec![(State::from(at.gauges()), 1.0)]);
        drop(interpreter);
        // How he makes up his mind is his own affair.
        teller.told.retain(|happening| matches!(happening, Happening::Said { .. }));
        let evenly = |draw| {
            pick(
                &std::array::from_fn::<_, { Moves::MOST }, _>(|index| {
                    f64::from(u8::from(available.contains(index))) / available.len() as f64
                }),
                draw,
            )
        };
        Some(
            ran.map(|states| {
                states.first().and_then(|(state, _)| state.played).unwrap_or_else(|| evenly(teller.draw()))
            }),
        )
    }

    fn interlude_outcomes(&self, step: Interlude, fighter: &Fighter) -> Result<Vec<(Fighter, f64)>> {
        self.rest(step, fighter, None)
    }

    fn play_interlude(&self, step: Interlude, fighter: &Fighter, teller: &mut Teller<'_>) -> Result<Fighter> {
        Ok(self.rest(step, fighter, Some(teller))?.swap_remove(0).0)
    }

    fn offers(&self, reward: usize, fighter: &Fighter) -> Result<bool> {
        holds(
            &mut Interpreter::new(&self.program, Scene::Rest(fighter), None),
            self.program.rewards[reward].when.as_ref(),
            Side::You,
            &resting(fighter),
        )
    }

    fn dice(&self, formula: &str) -> Result<Roll> {
        let dice = dice_for_range(formula).filter(|_| self.reads_ranges).transpose()?;
        self.roll(dice.as_deref().unwrap_or(formula), Origin::default())
    }

    fn warnings(&self, rules: &Rules, fighters: &PerSide<Vec<Fighter>>) -> Vec<Error> {
        let mut all = [&self.warnings[..], &among_fighters(&self.program, rules, fighters)].concat();
        all.sort_by_key(Error::line);
        all.dedup_by_key(|warning| warning.line());
        all
    }
}

fn holds(
    interpreter: &mut Interpreter<'_, '_>,
    test: Option<&Script<Formula>>,
    side: Side,
    state: &State,
) -> Result<bool> {
    test.map_or(Ok(true), |test| Ok(interpreter.value_of(test, side, state)?.is_true()))
}

impl Scripted {
    /// All that `step` can make of a fighter between bouts. With a teller, that is one fighter.
    fn rest(&self, step: Interlude, fighter: &Fighter, teller: Option<&mut Teller<'_>>) -> Result<Vec<(Fighter, f64)>> {
        let script = match step {
            Interlude::Recovery => &self.program.recovery,
            Interlude::Reward(reward) => &self.program.rewards[reward].does,
        };
        let Some(script) = script else { return Ok(vec![(fighter.clone(), 1.0)]) };
        let states = Interpreter::new(&self.program, Scene::Rest(fighter), teller).run(
            script,
            Side::You,
            vec![(resting(fighter), 1.0)],
        )?;
        let rested = |state: State| {
            let (now, full) = state.gauges.split_at(fighter.now.len());
            let mut rested = full
                .iter()
                .enumerate()
                .fold(fighter.clone(), |rested, (attribute, &full)| rested.with(attribute, full));
            rested.now.copy_from_slice(now);
            rested
        };
        Ok(states.into_iter().map(|(state, chance)| (rested(state), chance)).collect())
    }

    /// Lists a formula that reads nothing but the tables.
    pub(super) fn roll(&self, formula: &str, origin: Origin) -> Result<Roll> {
        let words = Vocabulary {
            tables: self.program.tables.clone(),
            attributes: self.outline.attributes.to_vec(),
            as_in_0_2: self.program.as_in_0_2,
            ..Vocabulary::default()
        };
        let (body, _) = language::formula(formula, Purpose::Roll, &words).map_err(|flaw| origin.error(&flaw))?;
        let distribution = Interpreter::new(&self.program, Scene::Nowhere, None).work_out(
            &Script::new(body, origin),
            Side::You,
            &State::default(),
        )?;
        let tidied = if formula.contains("if") {
            formula.split_whitespace().collect::<Vec<_>>().join(" ")
        } else if dice_for_range(formula).is_some() && !self.program.as_in_0_2 {
            // In a record, it must not read back as a range.
            format!("({formula})")
        } else {
            formula.split_whitespace().collect()
        };
        Ok(Roll::listed(&crate::text::printable(&tidied), distribution.iter().collect()))
    }
}

fn resting(fighter: &Fighter) -> State {
    State::from(&[&fighter.now[..], &fighter.full[..]].concat()[..])
}
