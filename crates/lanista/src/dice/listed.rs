//! Dice whose draws are written down beforehand, to play a game with exactly the luck that a file gives.

use std::sync::Arc;

use super::Dice;
use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

/// Draws taken from a list, in order. Past its end it gives 0.5, and [`Listed::check`] fails.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    draws: Arc<[f64]>,
    drawn: usize,
}

impl Listed {
    /// The largest file that [`Listed::parse`] reads.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Reads a file of one decimal a line. Empty lines are skipped, and a decimal comma is understood.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_size("the dice file", bytes.len(), Self::MOST_BYTES)?;
        let text = text::decode(bytes);
        let lines = (1..).zip(text.lines().map(text::trimmed)).filter(|(_, line)| !line.is_empty());
        let draw = |(number, line): (usize, &str)| {
            text::decimal(line).filter(is_draw).ok_or_else(|| {
                Error::invalid(format!("{} is not a draw", text::quoted(line)))
                    .at_line(Some(number))
                    .suggest("write one decimal a line, at least 0 and below 1")
            })
        };
        Self::resumed(lines.map(draw).collect::<Result<_>>()?, 0)
    }

    pub(crate) fn resumed(draws: Vec<f64>, drawn: usize) -> Result<Self> {
        if !draws.iter().all(is_draw) || drawn > draws.len() {
            return Err(Error::invalid("the list of draws is impossible"));
        }
        Ok(Self { draws: draws.into(), drawn })
    }

    /// Fails if more was drawn than the list holds.
    pub fn check(&self) -> Result<()> {
        if self.drawn > self.draws.len() {
            return Err(Error::new(ErrorKind::OutOfDice, format!("the dice ran out after {} draws", self.draws.len())));
        }
        Ok(())
    }

    pub(crate) fn draws(&self) -> &[f64] {
        &self.draws
    }

    pub(crate) fn drawn(&self) -> usize {
        self.drawn
    }
}

fn is_draw(number: &f64) -> bool {
    (0.0..1.0).contains(number)
}

impl Dice for Listed {
    fn draw(&mut self) -> f64 {
        self.drawn += 1;
        self.draws.get(self.drawn - 1).copied().unwrap_or(0.5)
    }
}
