//! Who chooses each side's manoeuvres.

use crate::dice::Dice;
use crate::gladiators::{Bout, Manoeuvre, Opponent, Rules, pick};
use crate::solve::{Perfect, analyse, check_every_turn};
use crate::{Error, PerSide, Result, Side, text};

pub(super) const HOST: &str = "host";
pub(super) const BEST: &str = "best";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Driver {
    Host,
    /// The best reply to whatever drives the foe.
    Best,
    Opponent(Opponent),
}

impl Driver {
    pub(super) fn named(name: &str, side: Side, rules: &Rules) -> Result<Self> {
        match side {
            _ if text::same_word(name, HOST) => Ok(Self::Host),
            Side::You if text::same_word(name, BEST) => Ok(Self::Best),
            _ => rules.opponent(name).map(Self::Opponent),
        }
    }

    pub(super) fn opponent(&self) -> Option<&Opponent> {
        if let Self::Opponent(opponent) = self { Some(opponent) } else { None }
    }
}

/// Both manoeuvres of the coming turn. The foe draws first, as in the listing, and neither sees the other's.
/// `perfect` keeps the equilibrium from one turn to the next.
pub(super) fn choose(
    bout: &Bout,
    drivers: &PerSide<Driver>,
    given: PerSide<Option<Manoeuvre>>,
    perfect: &mut Option<Perfect>,
    dice: &mut impl Dice,
) -> Result<PerSide<Manoeuvre>> {
    let mut choose = |side: Side| {
        let who = if side == Side::You { "you" } else { "foe" };
        match (&drivers[side], given[side], drivers.foe.opponent()) {
            (Driver::Host, Some(manoeuvre), _) => Ok(manoeuvre),
            (Driver::Host, None, _) => {
                Err(Error::illegal(format!("the host drives `{who}`, so the turn needs his manoeuvre")))
            }
            (_, Some(_), _) => {
                Err(Error::illegal(format!("`{who}` chooses his own manoeuvres, unless his driver is `host`")))
            }
            (Driver::Opponent(Opponent::Habit(habit)), ..) => Ok(habit.choose(bout, side, dice)),
            (Driver::Best, _, Some(habit @ Opponent::Habit(_))) => {
                check_every_turn(bout, habit)?;
                let mix = analyse(bout, habit)?.mix;
                Ok(pick(&Manoeuvre::ALL.map(|manoeuvre| mix[manoeuvre]), dice.draw()))
            }
            _ => match perfect {
                Some(solved) => solved.try_choose(bout, side, dice),
                None => perfect.insert(Perfect::new(bout)?).try_choose(bout, side, dice),
            },
        }
    };
    let foe = choose(Side::Foe)?;
    Ok(PerSide { you: choose(Side::You)?, foe })
}
