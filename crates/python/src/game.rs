//! A game at one moment. A call that would change it gives a new one, so one that is interrupted has changed nothing.

use lanista::coach::HintStep;
use lanista::play::{self, Command, DuelSetup, NumbersSetup};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::faults::{arguments, raised};
use crate::inputs::Rules;
use crate::questions::to_json;
use crate::waiting::wait_for;

#[pyclass(frozen, module = "lanista._native")]
pub struct Game(play::Game);

#[derive(Deserialize)]
struct Opening<Setup> {
    setup: Setup,
    seed: u64,
}

#[derive(Deserialize)]
struct Retry {
    at: Option<usize>,
    seed: u64,
}

fn duel(rules: &Rules, opening: &str) -> PyResult<Opening<DuelSetup>> {
    let mut opening: Opening<DuelSetup> = arguments(opening)?;
    opening.setup.rules = rules.rules.clone();
    Ok(opening)
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn start(py: Python<'_>, rules: &Rules, opening: &str) -> PyResult<Self> {
        let Opening { setup, seed } = duel(rules, opening)?;
        wait_for(py, move |_| play::Game::start(setup, seed)).map(Self)
    }

    #[staticmethod]
    fn fight(py: Python<'_>, rules: &Rules, opening: &str) -> PyResult<Self> {
        let Opening { setup, seed } = duel(rules, opening)?;
        wait_for(py, move |_| play::Game::fight(setup, seed)).map(Self)
    }

    #[staticmethod]
    fn numbers(opening: &str) -> PyResult<Self> {
        let Opening::<NumbersSetup> { setup, seed } = arguments(opening)?;
        play::Game::start(setup, seed).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn load(py: Python<'_>, record: &[u8]) -> PyResult<Self> {
        let record = record.to_owned();
        wait_for(py, move |_| play::Game::from_record(&record)).map(Self)
    }

    /// The game after a command, and the events that came of it.
    fn play(&self, py: Python<'_>, command: &str) -> PyResult<(Self, String)> {
        let (mut game, command) = (self.0.clone(), arguments::<Command>(command)?);
        wait_for(py, move |_| game.play(command).map(|events| (Self(game), to_json(&events))))
    }

    /// The game with the hint noted in its record, and the hint.
    fn hint(&self, py: Python<'_>, step: &str) -> PyResult<(Self, String)> {
        let (mut game, step) = (self.0.clone(), arguments::<HintStep>(step)?);
        wait_for(py, move |_| {
            let hint = game.hint(step)?;
            game.note_hint();
            Ok((Self(game), to_json(&hint)))
        })
    }

    fn review(&self, py: Python<'_>) -> PyResult<String> {
        let game = self.0.clone();
        wait_for(py, move |watch| game.review_of(0..=u32::MAX, watch).map(|review| to_json(&review)))
    }

    fn branch(&self, py: Python<'_>, retry: &str) -> PyResult<Self> {
        let (game, Retry { at, seed }) = (self.0.clone(), arguments(retry)?);
        wait_for(py, move |_| game.branch(at, seed)).map(Self)
    }

    fn view(&self, py: Python<'_>) -> PyResult<String> {
        let game = self.0.clone();
        wait_for(py, move |_| Ok(to_json(&game.view())))
    }

    fn events(&self) -> String {
        to_json(&self.0.events())
    }

    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    fn save(&self) -> String {
        self.0.to_record()
    }
}
