//! A version 2 rule file as a [`Duel`].

use std::sync::Arc;

use super::language::{self, Flaw, Formula, Purpose, is_in_a_word};
use super::origin::Origin;
use super::program::{Program, Script, Turns};
use super::run::{Interpreter, Scene, State};
use super::turn;
use super::warnings::blows::among_fighters;
use crate::duel::{
    Branch, Choices, Duel, Fighter, Happening, Interlude, Moves, Outline, Roll, Rules, Situation, Step, Teller,
    dice_for_range, pick,
};
use crate::number::Number;
use crate::{Error, PerSide, Result, Side};

#[derive(Clone, Debug)]
pub(super) struct Scripted {
    pub(super) program: Arc<Program>,
    pub(super) outline: Outline,
    /// Whether a fighter's `1-8` is a range. In the file itself it is a formula.
    pub(super) reads_ranges: bool,
    /// Those that hold whoever fights.
    pub(super) warnings: Arc<[Error]>,
    /// The moves of each side and of each seat, as the outline has them, and those that are not always available.
    of_side: PerSide<Moves>,
    of_seat: PerSide<Moves>,
    restricted: Moves,
}

impl Duel for Scripted {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        if self.program.mover(at.gauges()) == Some(!side) {
            return Ok(Moves::NONE);
        }
        let mut available =
            at.repertoire(side).map_or(self.of_seat[side], |own| own.only.unwrap_or(self.of_side[side]));
        let restricted = available.intersection(self.restricted);
        if restricted.is_empty() {
            return Ok(available);
        }
        let mut interpreter = Interpreter::new(&self.program, Scene::Bout(at), None);
        let state = State::from(at.gauges());
        for (index, action) in restricted.iter().map(|index| (index, &self.program.moves[index])) {
            let is_used_up = action.uses.is_some_and(|uses| at.gauges()[uses[side]] == 0);
            if is_used_up || !holds(&mut interpreter, action.when.as_ref(), side, &state)? {
                available = available.without(index);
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
        // The dice that a habit rolls to choose are not shown to the player. Only what it says is.
        teller.told.retain(|happening| matches!(happening, Happening::Said { .. }));
        let evenly = |draw| {
            available
                .iter()
                .nth(pick(&[1.0 / available.len() as f64; Moves::MOST_AVAILABLE][..available.len()], draw))
                .unwrap_or(0)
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
        let formula = dice.as_deref().unwrap_or(formula);
        self.roll(formula, Origin::loose(formula))
    }

    fn formula(&self, written: &str, at: &Situation<'_>) -> Result<Roll> {
        self.chances(written, Origin::loose(written), Purpose::First, Scene::Bout(at), &State::from(at.gauges()))
    }

    fn win_worth(&self, at: &Situation<'_>) -> Result<f64> {
        let Some(formula) = &self.program.win_worth else { return Ok(1.0) };
        let worth = Interpreter::new(&self.program, Scene::Bout(at), None).value_of(
            formula,
            Side::You,
            &State::from(at.gauges()),
        )?;
        if !(Number::ZERO..=Number::ONE).contains(&worth) {
            let message = format!("this comes to {worth} {}, and must be from 0 to 1", self.outline.describe(at));
            return Err(formula.origin.error(&Flaw::new(
                &(0..formula.origin.own_text().len()),
                message,
                "hold it there, as in `clamp(..., 0, 1)`",
            )));
        }
        Ok(worth.to_f64())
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
    /// For reading a file's own fighters. It has no warnings yet.
    pub(super) fn new(program: Arc<Program>, outline: Outline) -> Self {
        let is_restricted = |&index: &usize| program.moves[index].when.is_some() || program.moves[index].uses.is_some();
        Self {
            of_side: PerSide::from_fn(|side| outline.moves_of_side(side)),
            of_seat: PerSide::from_fn(|side| outline.moves_of_seat(side)),
            restricted: (0..program.moves.len()).filter(is_restricted).collect(),
            program,
            outline,
            reads_ranges: false,
            warnings: Arc::default(),
        }
    }

    pub(super) fn with_outline(&self, outline: Outline) -> Self {
        Self::new(self.program.clone(), outline)
    }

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
        self.chances(formula, origin, Purpose::Roll, Scene::Nowhere, &State::default())
    }

    fn chances(
        &self,
        formula: &str,
        origin: Origin,
        purpose: Purpose,
        scene: Scene<'_>,
        state: &State,
    ) -> Result<Roll> {
        let (body, facts) = language::formula(formula, purpose, &self.program.words);
        let origin = origin.calling(&facts.inlined, &self.program.functions);
        let script = Script::new(body.map_err(|flaw| origin.error(&flaw))?, origin);
        let distribution = Interpreter::new(&self.program, scene, None).work_out(&script, Side::You, state)?;
        // Without its spaces, a word would run into its neighbours, and `d6! == 3` would be another test.
        let needs_spaces = formula.contains("! ")
            || formula
                .split(|letter| !is_in_a_word(letter))
                .any(|word| ["if", "and", "or", "not", "in"].contains(&word));
        let tidied = if needs_spaces {
            formula.split_whitespace().collect::<Vec<_>>().join(" ")
        } else if dice_for_range(formula).is_some() && !self.program.words.as_in_0_2 {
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
