//! A version 2 rule file as a [`Duel`].

use std::sync::Arc;

use serde_json::Value;

use super::language::{self, Body, Formula, Purpose, Store, Vocabulary, Whose};
use super::origin::Origin;
use super::program::{Program, Script, Turns};
use super::run::{Machine, Scene, State};
use super::{turn, warnings};
use crate::duel::{
    Branch, Choices, Duel, Extras, Fighter, Happening, LARGEST, Moves, Outline, Roll, Rules, Situation, Teller,
    dice_for_range, pick,
};
use crate::{Error, PerSide, Result, Side};

#[derive(Clone, Debug)]
pub(super) struct Book {
    pub(super) program: Arc<Program>,
    pub(super) outline: Outline,
    /// The file as its author wrote it.
    pub(super) text: Arc<str>,
    /// Life that a win gives back, in place of the file's own recovery, while that is being tuned.
    pub(super) trial_recovery: Option<u32>,
    /// Whether a fighter's `1-8` is a range. In the file itself it is a formula.
    pub(super) reads_ranges: bool,
    /// Those that hold whoever fights.
    pub(super) warnings: Arc<[Error]>,
}

impl Duel for Book {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        if turn::mover(&self.program, at.gauges()) == Some(!side) {
            return Ok(Moves::NONE);
        }
        let his = self.program.moves.iter().enumerate().filter(|(_, deed)| deed.side != Some(!side));
        if his.clone().all(|(_, deed)| deed.when.is_none()) {
            return Ok(his.map(|(index, _)| index).collect());
        }
        let mut machine = Machine::new(&self.program, Scene::Bout(at), None);
        let state = State::from(at.gauges());
        let mut available = Moves::NONE;
        for (index, deed) in his {
            if holds(&mut machine, deed.when.as_ref(), side, &state)? {
                available = available.and([index].into_iter().collect());
            }
        }
        Ok(available)
    }

    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        let mut machine = Machine::new(&self.program, Scene::Bout(at), None);
        machine.moves = moves;
        branches.extend(turn::play(&mut machine, at.gauges())?);
        Ok(())
    }

    fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let mut machine = Machine::new(&self.program, Scene::Bout(at), Some(teller));
        machine.moves = moves;
        turn::play(&mut machine, at.gauges())?.next().ok_or_else(|| Error::in_rules("nothing can come of this turn"))
    }

    fn openings(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        let Turns::Alternate { mover } = self.program.turns else {
            branches.push(Branch::new(1.0, at.gauges()));
            return Ok(());
        };
        let precedence =
            turn::precedence(&mut Machine::new(&self.program, Scene::Bout(at), None), &State::from(at.gauges()))?;
        for side in Side::BOTH {
            let mut branch = Branch::new(precedence[side], at.gauges());
            branch.gauges[mover] = side as i32;
            branches.push(branch);
        }
        Ok(())
    }

    fn weigh(&self, habit: usize, at: &Situation<'_>, side: Side, available: Moves, weights: &mut [f64]) -> Result<()> {
        let mut machine = Machine::new(&self.program, Scene::Bout(at), None);
        machine.available = available;
        for (state, chance) in machine.run(&self.program.habits[habit], side, vec![(State::from(at.gauges()), 1.0)])? {
            match state.played {
                Some(index) => weights[index] += chance,
                None => available.iter().for_each(|index| weights[index] += chance / available.len() as f64),
            }
        }
        Ok(())
    }

    fn extras(&self) -> &dyn Extras {
        self
    }
}

fn holds(machine: &mut Machine<'_, '_>, test: Option<&Script<Formula>>, side: Side, state: &State) -> Result<bool> {
    test.map_or(Ok(true), |test| Ok(machine.value_of(test, side, state)?.is_true()))
}

impl Book {
    /// All that `script` can make of a fighter between bouts. With a teller, that is one fighter.
    fn rest(
        &self,
        script: Option<&Script<Body>>,
        fighter: &Fighter,
        teller: Option<&mut Teller<'_>>,
    ) -> Result<Vec<(Fighter, f64)>> {
        let Some(script) = script else { return Ok(vec![(fighter.clone(), 1.0)]) };
        let states = Machine::new(&self.program, Scene::Rest(fighter), teller).run(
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
        let spread = Machine::new(&self.program, Scene::Nowhere, None).work_out(
            &Script { body, origin },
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
        Ok(Roll::Listed(crate::text::printable(&tidied).into(), spread.iter().collect()))
    }
}

fn resting(fighter: &Fighter) -> State {
    State::from(&[&fighter.now[..], &fighter.full[..]].concat()[..])
}

impl Extras for Book {
    fn stored(&self) -> Option<Value> {
        Some(Value::from(&*self.text)).filter(|_| self.trial_recovery.is_none())
    }

    fn equipment_for(&self, index: usize) -> Vec<usize> {
        let tests = match self.program.moves[index].when.as_ref().map(|when| &when.body) {
            Some(Formula::All(tests)) => tests,
            Some(test) => std::slice::from_ref(test),
            None => &[],
        };
        let fixed = |test: &Formula| match test {
            Formula::Read(Store::Attribute(Whose::My, attribute)) => {
                self.program.attribute_gauges[*attribute].is_none().then_some(*attribute)
            }
            _ => None,
        };
        tests.iter().filter_map(fixed).collect()
    }

    fn dice(&self, formula: &str) -> Result<Roll> {
        let dice = dice_for_range(formula).filter(|_| self.reads_ranges).transpose()?;
        self.roll(dice.as_deref().unwrap_or(formula), Origin::default())
    }

    fn warnings(&self, rules: &Rules, fighters: &PerSide<Vec<Fighter>>) -> Vec<Error> {
        let mut all = [&self.warnings[..], &warnings::negative_blows(&self.program, rules, fighters)].concat();
        all.sort_by_key(Error::line);
        all
    }

    fn comments_in_scripts(&self) -> Vec<std::ops::Range<usize>> {
        let comments = |origin: &Origin| {
            language::comments(origin.script()).iter().filter_map(|span| origin.in_file(span)).collect::<Vec<_>>()
        };
        self.program.facts.iter().flat_map(|(_, origin, _)| comments(origin)).collect()
    }

    fn choose(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        available: Moves,
        teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        let mut machine = Machine::new(&self.program, Scene::Bout(at), Some(teller));
        machine.available = available;
        let ran = machine.run(&self.program.habits[habit], side, vec![(State::from(at.gauges()), 1.0)]);
        drop(machine);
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

    fn recoveries(&self, fighter: &Fighter, teller: Option<&mut Teller<'_>>) -> Result<Vec<(Fighter, f64)>> {
        let Some(points) = self.trial_recovery else {
            return self.rest(self.program.recovery.as_ref(), fighter, teller);
        };
        let (mut rested, life) = (fighter.clone(), self.outline.life);
        rested.now[life] = (rested.now[life] + points.min(LARGEST as u32) as i32).min(rested.full[life]);
        Ok(vec![(rested, 1.0)])
    }

    fn offers(&self, reward: usize, fighter: &Fighter) -> Result<bool> {
        holds(
            &mut Machine::new(&self.program, Scene::Rest(fighter), None),
            self.program.rewards[reward].when.as_ref(),
            Side::You,
            &resting(fighter),
        )
    }

    fn rewarded(
        &self,
        reward: usize,
        fighter: &Fighter,
        teller: Option<&mut Teller<'_>>,
    ) -> Result<Vec<(Fighter, f64)>> {
        self.rest(self.program.rewards[reward].does.as_ref(), fighter, teller)
    }

    fn with_recovery(&self, _least: u32, most: u32) -> Result<(Rules, String)> {
        let written = format!("my.{} += {most}", self.outline.attributes[self.outline.life].name);
        Ok((Rules::unchecked(Self { trial_recovery: Some(most), ..self.clone() }), written))
    }
}
