//! The one definition of a turn. Play draws one of its outcomes; the solver sums them.

use super::rules::Steps;
use super::{Fighter, Manoeuvre, Rules};
use crate::dice::Dice;
use crate::{PerSide, Side};

/// Two manoeuvres meeting, up to the roll for a dodge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exchange {
    /// The range after the foe's manoeuvre, and after both.
    pub(crate) midway: u32,
    pub(crate) range: u32,
    /// What each side's blow takes if it lands.
    pub(crate) blows: PerSide<u32>,
    /// A dodger strikes no blow, so a turn has at most one dodge.
    pub(crate) dodge: Option<Dodge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dodge {
    pub(crate) side: Side,
    pub(crate) chance: f64,
    pub(crate) riposte: u32,
}

/// Who meets a blow with its dodge, by your manoeuvre and the foe's. Tests on random manoeuvres are slower than a table.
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
    pub(crate) fn new(rules: &Rules, fighters: &PerSide<Fighter>, range: u32, moves: PerSide<Manoeuvre>) -> Self {
        let stepped = |from: u32, by: i32| (from as i32 + by).min(rules.greatest_range() as i32).max(1) as u32;
        let (blow_ranges, midway, end) = match rules.steps() {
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
            blows: PerSide::from_fn(|side| rules.damage(&fighters[side], moves[side], blow_ranges[side])),
            dodge: dodger.map(|side| Dodge {
                side,
                chance: rules.dodge_chance(&fighters[side]),
                riposte: rules.riposte(&fighters[side], end),
            }),
        }
    }

    /// It takes a draw only if a dodge meets its blow.
    #[inline]
    pub(crate) fn is_dodged(&self, dice: &mut (impl Dice + ?Sized)) -> bool {
        self.dodge.is_some_and(|dodge| dice.draw() < dodge.chance)
    }

    /// The constitution that each side loses.
    #[inline]
    pub(crate) fn wounds(&self, dodged: bool) -> PerSide<u32> {
        match self.dodge {
            Some(dodge) if dodged => PerSide::from_fn(|side| if side == dodge.side { 0 } else { dodge.riposte }),
            _ => PerSide::from_fn(|side| self.blows[!side]),
        }
    }

    /// The chance and the wounds with no dodge, and with one.
    pub(crate) fn outcomes(&self) -> [(f64, PerSide<u32>); 2] {
        let chance = self.dodge.map_or(0.0, |dodge| dodge.chance);
        [(1.0 - chance, self.wounds(false)), (chance, self.wounds(true))]
    }
}
