//! The one definition of a turn. Play draws one of its outcomes; the solver sums them.

use super::knobs::Steps;
use super::{Gladiator, Knobs, Manoeuvre};
use crate::dice::Dice;
use crate::{PerSide, Side};

/// Two manoeuvres meeting, up to the roll for a dodge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exchange {
    /// The range after the foe's manoeuvre, and after both.
    pub(super) midway: u32,
    pub(super) range: u32,
    /// What each side's blow takes if it lands.
    pub(super) blows: PerSide<u32>,
    /// A dodger strikes no blow, so a turn has at most one dodge.
    pub(super) dodge: Option<Dodge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dodge {
    pub(super) side: Side,
    pub(super) chance: f64,
    pub(super) riposte: u32,
}

/// Who meets a blow with its dodge, by your manoeuvre and the foe's. It is a table because the processor cannot predict
/// branches on random manoeuvres.
static DODGERS: [[Option<Side>; 6]; 6] = {
    let (mut dodgers, mut blow) = ([[None; 6]; 6], 0);
    while blow < 6 {
        if let Some(guard) = Manoeuvre::ALL[blow].guard() {
            dodgers[guard as usize][blow] = Some(Side::You);
            dodgers[blow][guard as usize] = Some(Side::Foe);
        }
        blow += 1;
    }
    dodgers
};

impl Exchange {
    #[inline]
    pub(super) fn new(knobs: &Knobs, fighters: &PerSide<Gladiator>, range: u32, moves: PerSide<Manoeuvre>) -> Self {
        let stepped = |from: u32, by: i32| (from as i32 + by).min(knobs.greatest_range as i32).max(1) as u32;
        let (blow_ranges, midway, end) = match knobs.steps {
            // Only the foe's step changes the range of a blow: his manoeuvre resolves first.
            Steps::FoeFirst => {
                let midway = stepped(range, moves.foe.step());
                (PerSide { you: midway, foe: range }, midway, stepped(midway, moves.you.step()))
            }
            Steps::Together => {
                let end = stepped(range, moves.you.step() + moves.foe.step());
                (PerSide { you: end, foe: end }, end, end)
            }
        };
        let dodger = DODGERS[moves.you as usize][moves.foe as usize];
        Self {
            midway,
            range: end,
            blows: PerSide::from_fn(|side| knobs.damage(&fighters[side], moves[side], blow_ranges[side])),
            dodge: dodger.map(|side| Dodge {
                side,
                chance: knobs.dodge_chance(&fighters[side]),
                riposte: knobs.riposte(&fighters[side], end),
            }),
        }
    }

    /// It takes a draw only if a dodge meets its blow.
    #[inline]
    pub(super) fn is_dodged(&self, dice: &mut (impl Dice + ?Sized)) -> bool {
        self.dodge.is_some_and(|dodge| dice.draw() < dodge.chance)
    }

    /// The constitution that each side loses.
    #[inline]
    pub(super) fn wounds(&self, dodged: bool) -> PerSide<u32> {
        match self.dodge {
            Some(dodge) if dodged => PerSide::from_fn(|side| if side == dodge.side { 0 } else { dodge.riposte }),
            _ => PerSide::from_fn(|side| self.blows[!side]),
        }
    }

    /// The chance and the wounds with no dodge, and with one.
    pub(super) fn outcomes(&self) -> [(f64, PerSide<u32>); 2] {
        let chance = self.dodge.map_or(0.0, |dodge| dodge.chance);
        [(1.0 - chance, self.wounds(false)), (chance, self.wounds(true))]
    }
}
