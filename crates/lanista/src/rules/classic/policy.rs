//! How a gladiator chooses when no one drives him.

use super::{Gladiator, Knobs, Manoeuvre, Mix};
use crate::dice::Dice;
use crate::duel::pick;

/// A fixed way of choosing, blind to what the other side has done.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Policy {
    Routine(Routine),
    /// A mix for each range, from 1 outward.
    Weights(Vec<Mix>),
}

/// The constants of the article's Machine Move routine.
///
/// Each of its tests is a draw against a fraction. Dividing, where the listing multiplies the draw,
/// makes a written decimal that is exactly on the line fall on the right side of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Routine {
    pub(super) nerve: f64,
    pub(super) step_die: f64,
    pub(super) step_die_growth: f64,
    pub(super) retreat_below: f64,
    pub(super) bash_die: f64,
    pub(super) bash_above: f64,
    pub(super) stab_above: f64,
    pub(super) parry_die: f64,
}

/// All that a habit looks at.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub(super) knobs: &'a Knobs,
    pub(super) fighter: Gladiator,
    pub(super) range: u32,
    pub(super) turn: u32,
}

impl Routine {
    /// He stands his ground on a draw up to this.
    #[inline]
    fn stands(&self, fighter: Gladiator, turn: u32) -> f64 {
        let attributes = fighter.strength + fighter.constitution + fighter.dexterity;
        (f64::from(attributes) + self.nerve) / (self.step_die + f64::from(turn) * self.step_die_growth)
    }

    /// Standing, he takes the first of Bash, Stab and Parry whose line the draw is above, or else ducks.
    #[inline]
    fn lines(&self, fighter: Gladiator) -> [f64; 3] {
        let dexterity = f64::from(fighter.dexterity);
        let bash = ((self.bash_above + dexterity) / self.bash_die).min(1.0);
        let stab = self.stab_above.min(bash);
        [bash, stab, (dexterity / self.parry_die).min(stab)]
    }

    #[inline]
    fn forced_step(range: u32, knobs: &Knobs) -> Option<Manoeuvre> {
        match range {
            1 => Some(Manoeuvre::Retreat),
            _ => (range == knobs.greatest_range).then_some(Manoeuvre::Close),
        }
    }

    #[inline(always)]
    fn choose(&self, Stance { knobs, fighter, range, turn }: Stance<'_>, dice: &mut (impl Dice + ?Sized)) -> Manoeuvre {
        if dice.draw() > self.stands(fighter, turn) {
            let free_step = || if dice.draw() < self.retreat_below { Manoeuvre::Retreat } else { Manoeuvre::Close };
            return Self::forced_step(range, knobs).unwrap_or_else(free_step);
        }
        let draw = dice.draw();
        Manoeuvre::ALL[self.lines(fighter).iter().filter(|&&line| draw <= line).count()]
    }
}

impl Policy {
    #[inline(always)]
    pub(super) fn draw(&self, stance: Stance<'_>, dice: &mut (impl Dice + ?Sized)) -> Manoeuvre {
        match self {
            Self::Routine(routine) => routine.choose(stance, dice),
            Self::Weights(by_range) => Manoeuvre::ALL[pick(&by_range[stance.range as usize - 1], dice.draw())],
        }
    }

    /// The chance that [`Policy::draw`] gives each manoeuvre.
    #[inline]
    pub(super) fn chances(&self, Stance { knobs, fighter, range, turn }: Stance<'_>) -> Mix {
        let routine = match self {
            Self::Routine(routine) => routine,
            Self::Weights(by_range) => return by_range[range as usize - 1],
        };
        let ([bash, stab, parry], stands) = (routine.lines(fighter), routine.stands(fighter, turn).min(1.0));
        let retreats = Routine::forced_step(range, knobs)
            .map_or(routine.retreat_below, |step| f64::from(u8::from(step == Manoeuvre::Retreat)));
        let [bash, stab, parry, duck] = [1.0 - bash, bash - stab, stab - parry, parry].map(|share| stands * share);
        [bash, stab, parry, duck, (1.0 - stands) * retreats, (1.0 - stands) * (1.0 - retreats)]
    }

    pub(super) fn minds_wounds(&self) -> bool {
        matches!(self, Self::Routine(_))
    }

    pub(super) fn changes_with_the_turn(&self) -> bool {
        matches!(self, Self::Routine(routine) if routine.step_die_growth > 0.0)
    }
}
