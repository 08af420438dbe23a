use std::sync::{Arc, LazyLock};

use super::{Bout, Fighter, Manoeuvre, Mix, PerManoeuvre, Rules, Strategy, pick, pure};
use crate::Side;
use crate::dice::Dice;

/// How a fighter chooses when no one drives him. [`Rules::opponent`] finds one by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Opponent {
    Habit(Habit),
    /// The equilibrium of the bout: unexploitable, though not unbeatable.
    Perfect,
}

impl Opponent {
    /// Perfect play is defined only under a turn limit. It brings this one where the rules have none.
    pub const PERFECT_TURN_LIMIT: u32 = 30;
}

/// A fixed way of choosing, blind to what the other side has done.
#[derive(Clone, Debug, PartialEq)]
pub struct Habit(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Routine(Routine),
    /// A mix for each range. The last serves all greater ranges.
    Weights(Arc<[Mix]>),
}

/// The constants of the article's Machine Move routine.
///
/// Each of its tests is a draw against a fraction. Dividing, where the listing multiplies the draw,
/// makes a written decimal that is exactly on the line fall on the right side of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Routine {
    pub(crate) nerve: f64,
    pub(crate) step_die: f64,
    pub(crate) step_die_growth: f64,
    pub(crate) retreat_below: f64,
    pub(crate) bash_die: f64,
    pub(crate) bash_above: f64,
    pub(crate) stab_above: f64,
    pub(crate) parry_die: f64,
}

/// All that a habit looks at.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub(super) rules: &'a Rules,
    pub(super) fighter: Fighter,
    pub(super) range: u32,
    pub(super) turn: u32,
}

impl<'a> Stance<'a> {
    #[inline]
    fn of(bout: &'a Bout, side: Side) -> Self {
        Self { rules: bout.rules(), fighter: bout.fighter(side), range: bout.range(), turn: bout.turn() }
    }
}

impl Routine {
    /// He stands his ground on a draw up to this.
    #[inline]
    fn stands(&self, fighter: Fighter, turn: u32) -> f64 {
        let attributes = fighter.strength + fighter.constitution + fighter.dexterity;
        (f64::from(attributes) + self.nerve) / (self.step_die + f64::from(turn) * self.step_die_growth)
    }

    /// Standing, he takes the first of Bash, Stab and Parry whose line the draw is above, or else ducks.
    #[inline]
    fn lines(&self, fighter: Fighter) -> [f64; 3] {
        let dexterity = f64::from(fighter.dexterity);
        let bash = ((self.bash_above + dexterity) / self.bash_die).min(1.0);
        let stab = self.stab_above.min(bash);
        [bash, stab, (dexterity / self.parry_die).min(stab)]
    }

    #[inline]
    fn forced_step(range: u32, rules: &Rules) -> Option<Manoeuvre> {
        match range {
            1 => Some(Manoeuvre::Retreat),
            _ => (range == rules.greatest_range()).then_some(Manoeuvre::Close),
        }
    }

    #[inline(always)]
    fn choose(&self, Stance { rules, fighter, range, turn }: Stance<'_>, dice: &mut (impl Dice + ?Sized)) -> Manoeuvre {
        if dice.draw() > self.stands(fighter, turn) {
            let free_step = || if dice.draw() < self.retreat_below { Manoeuvre::Retreat } else { Manoeuvre::Close };
            return Self::forced_step(range, rules).unwrap_or_else(free_step);
        }
        let draw = dice.draw();
        Manoeuvre::ALL[self.lines(fighter).iter().filter(|&&line| draw <= line).count()]
    }
}

impl Habit {
    /// The foe of the article.
    pub fn published() -> &'static Self {
        static HABIT: LazyLock<Habit> = LazyLock::new(|| Rules::published().published_habit().clone());
        &HABIT
    }

    /// Each manoeuvre as likely as the next.
    pub fn random() -> Self {
        Self::weights(vec![[1.0 / 6.0; 6]])
    }

    pub fn always(manoeuvre: Manoeuvre) -> Self {
        Self::weights(vec![pure(manoeuvre)])
    }

    pub(crate) fn routine(routine: Routine) -> Self {
        Self(Kind::Routine(routine))
    }

    pub(crate) fn weights(by_range: Vec<Mix>) -> Self {
        Self(Kind::Weights(by_range.into()))
    }

    /// Draws the manoeuvre of `side` for the coming turn.
    // Left to itself the compiler makes this a call, and a simulation is a seventh slower.
    #[inline(always)]
    pub fn choose(&self, bout: &Bout, side: Side, dice: &mut (impl Dice + ?Sized)) -> Manoeuvre {
        self.draw(Stance::of(bout, side), dice)
    }

    #[inline(always)]
    pub(super) fn draw(&self, stance: Stance<'_>, dice: &mut (impl Dice + ?Sized)) -> Manoeuvre {
        match &self.0 {
            Kind::Routine(routine) => routine.choose(stance, dice),
            Kind::Weights(by_range) => pick(at_range(by_range, stance.range), dice.draw()),
        }
    }

    /// The chance that [`Habit::choose`] gives each manoeuvre.
    pub fn mix(&self, bout: &Bout, side: Side) -> PerManoeuvre<f64> {
        self.chances(Stance::of(bout, side)).into()
    }

    #[inline]
    pub(super) fn chances(&self, Stance { rules, fighter, range, turn }: Stance<'_>) -> Mix {
        let routine = match &self.0 {
            Kind::Routine(routine) => routine,
            Kind::Weights(by_range) => return *at_range(by_range, range),
        };
        let ([bash, stab, parry], stands) = (routine.lines(fighter), routine.stands(fighter, turn).min(1.0));
        let retreats = Routine::forced_step(range, rules)
            .map_or(routine.retreat_below, |step| f64::from(u8::from(step == Manoeuvre::Retreat)));
        let [bash, stab, parry, duck] = [1.0 - bash, bash - stab, stab - parry, parry].map(|share| stands * share);
        [bash, stab, parry, duck, (1.0 - stands) * retreats, (1.0 - stands) * (1.0 - retreats)]
    }

    pub(super) fn minds_wounds(&self) -> bool {
        matches!(self.0, Kind::Routine(_))
    }

    pub(crate) fn changes_with_the_turn(&self) -> bool {
        matches!(&self.0, Kind::Routine(routine) if routine.step_die_growth > 0.0)
    }
}

#[inline]
fn at_range(by_range: &[Mix], range: u32) -> &Mix {
    &by_range[(range as usize).min(by_range.len()) - 1]
}

impl Strategy for Habit {
    fn choose(&mut self, bout: &Bout, side: Side, dice: &mut dyn Dice) -> Manoeuvre {
        Self::choose(self, bout, side, dice)
    }
}
