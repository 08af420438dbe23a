//! The interface behind every fight: what the fighters are, which moves they have, and what can come of a turn.
//!
//! The solver, the coach and the tools know nothing else. Rule files and Gladiators both implement [`Duel`], and so
//! can you.
//!
//! ```
//! use lanista::dice::Seeded;
//! use lanista::duel::{Bout, Habit, Rules};
//! use lanista::{PerSide, Side};
//!
//! let rules = Rules::built_in("standoff")?;
//! let mut dice = Seeded::new(7);
//! let mut bout = Bout::new(&rules, rules.fighter("2")?, rules.fighter("3")?, &mut dice)?;
//! while bout.outcome().is_none() {
//!     let you = bout.choose(Habit::Random, Side::You, &mut dice)?;
//!     let foe = bout.choose(rules.habit("echo")?, Side::Foe, &mut dice)?;
//!     bout.play(PerSide { you, foe }, &mut dice)?;
//! }
//! println!("{:?}, with {} left", bout.outcome(), bout.fighter(Side::You));
//! # Ok::<(), lanista::Error>(())
//! ```

mod bout;
mod fighter;
mod lineup;
mod moves;
mod outline;
mod player;
mod roll;
mod rules;
mod situation;
mod telling;

use std::any::Any;

pub use bout::Bout;
pub use fighter::{Fighter, Written};
pub(crate) use fighter::{LARGEST, Word};
pub(crate) use lineup::{Contender, Lineup, Rolls};
pub use moves::{Choices, Moves};
pub(crate) use moves::{Mix, pick};
pub use outline::{Attribute, Card, Gauge, Holder, Outline};
pub(crate) use outline::{Meaning, NamedHabit};
pub use player::Habit;
pub(crate) use player::{LEARNER, Player};
pub(crate) use roll::{Roll, dice_for_range};
pub use rules::Rules;
pub(crate) use rules::{Advice, Extras, Forecast, Pace};
pub use situation::{Branch, Outcome, Situation};
pub(crate) use situation::{Gauges, Position, Reading, Scope};
pub use telling::{Happening, Teller};
pub(crate) use telling::{LINES, Telling};

use crate::{Result, Side};

/// The rules of a fight between two. Moves, habits and gauges are numbered as the [`Outline`] lists them.
///
/// Every answer must depend only on what it is given. It may be kept, and used again wherever all that it read of
/// the [`Situation`] is the same.
pub trait Duel: Any + Send + Sync {
    fn outline(&self) -> &Outline;

    /// The moves that `side` may choose. With none, he passes.
    fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves>;

    /// Lists all that can come of a turn with these `moves`. The chances add up to 1.
    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()>;

    /// Lists the ways in which a bout can begin, such as who has the first go. Only gauges may change.
    fn openings(&self, at: &Situation<'_>, branches: &mut Vec<Branch>) -> Result<()> {
        branches.push(Branch::new(1.0, at.gauges()));
        Ok(())
    }

    /// Sets the weight with which one of the outline's habits plays each move. All start at 0.
    fn weigh(
        &self,
        _habit: usize,
        _at: &Situation<'_>,
        _side: Side,
        _available: Moves,
        _weights: &mut [f64],
    ) -> Result<()> {
        Ok(())
    }

    /// Draws one of the [`Duel::outcomes`], and tells of it.
    fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let mut branches = Vec::new();
        self.outcomes(at, moves, &mut branches)?;
        teller.draw_branch(branches)
    }

    /// What only the built-in kinds of rules offer.
    #[doc(hidden)]
    #[allow(private_interfaces, reason = "it cannot be implemented outside this crate")]
    fn extras(&self) -> &dyn Extras {
        &()
    }
}
