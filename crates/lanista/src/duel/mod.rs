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
mod commentary;
mod fighter;
mod lineup;
mod lookup;
mod moves;
mod narrator;
mod outline;
mod player;
mod recovery;
mod repertoire;
mod roll;
mod rules;
mod situation;
mod staging;
mod teller;
mod turn_cycle;
mod wording;
mod written;

pub use bout::Bout;
pub use commentary::{Advice, Commentary, Forecast};
pub use fighter::{Attribute, Fighter};
pub(crate) use fighter::{Identity, LARGEST, Stat, Word, stat_as_text};
pub(crate) use lineup::{Change, Contender, Lineup, Rolls};
pub use moves::{Choices, Moves};
pub(crate) use moves::{Mix, pairs, pick};
pub(crate) use narrator::Narrator;
pub use outline::{Action, Gauge, Holder, Outline};
pub(crate) use outline::{Meaning, NamedHabit};
pub use player::Habit;
pub(crate) use player::{LEARNER, Player, checked_slips, with_slips};
pub use recovery::Interlude;
pub(crate) use recovery::{Offer, RecoveryPoints};
pub(crate) use repertoire::Repertoire;
pub use roll::Roll;
pub(crate) use roll::{dice_for_range, has_dice};
pub use rules::Rules;
pub(crate) use rules::{MOST_ATTRIBUTES, MOST_REWARDS, Source};
pub use situation::{Branch, Outcome, Situation, Step};
pub(crate) use situation::{Gauges, Position, Reading, Rows, Scope};
pub(crate) use staging::{Gear, Tell};
pub(crate) use teller::LifeChange;
pub use teller::{Happening, Teller};
pub use turn_cycle::TurnCycle;
pub(crate) use wording::{LINES, Wording, usual_label};
pub use written::Written;

use crate::{Error, PerSide, Result, Side};

/// The life that one side takes from the other in a turn. It decides how far the solver first looks, but
/// never what an answer is worth.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub hardest: u32,
    pub usual: f64,
}

/// The rules of a fight between two. Moves, habits and gauges are numbered as the [`Outline`] lists them.
///
/// Only the first three methods are needed. The built-in rules use no others than these, and their words are apart, in
/// the outline and in a [`Commentary`].
///
/// Every answer must depend only on what it is given. It may be kept, and used again wherever all that it read of
/// the [`Situation`] is the same.
pub trait Duel: Send + Sync + 'static {
    fn outline(&self) -> &Outline;

    /// The moves that `side` may choose. With none, he passes.
    fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves>;

    /// Lists all that can come of a turn with these `moves`. The chances add up to 1.
    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()>;

    /// Lists one step of a turn, for the solver. Where a turn is several blows, give the outcomes of one, each with
    /// [`Branch::then`]: the work of the blows then adds, where that of [`Duel::outcomes`] multiplies.
    fn step(&self, at: &Situation<'_>, step: &Step, branches: &mut Vec<Branch>) -> Result<()> {
        self.outcomes(at, step.moves, branches)
    }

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

    /// Draws the move of one of the outline's habits, where that takes other draws than one among its weights, or
    /// has something to say.
    fn choose(
        &self,
        _habit: usize,
        _at: &Situation<'_>,
        _side: Side,
        _available: Moves,
        _teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        None
    }

    /// Lists all that your `fighter` can become by recovering from a win, or by a reward. The chances add up to 1.
    fn interlude_outcomes(&self, _step: Interlude, fighter: &Fighter) -> Result<Vec<(Fighter, f64)>> {
        Ok(vec![(fighter.clone(), 1.0)])
    }

    /// Draws one of the [`Duel::interlude_outcomes`], and tells of it.
    fn play_interlude(&self, step: Interlude, fighter: &Fighter, teller: &mut Teller<'_>) -> Result<Fighter> {
        teller.draw_among(self.interlude_outcomes(step, fighter)?, |(_, chance)| *chance).map(|(fighter, _)| fighter)
    }

    /// Whether one of the outline's rewards is on offer to a `fighter` who has recovered.
    fn offers(&self, _reward: usize, _fighter: &Fighter) -> Result<bool> {
        Ok(true)
    }

    /// Reads the value of an attribute that is dice.
    fn dice(&self, _written: &str) -> Result<Roll> {
        Err(Error::invalid("these rules read no dice"))
    }

    /// The chances of a formula that may read the bout, from your side.
    fn formula(&self, written: &str, _at: &Situation<'_>) -> Result<Roll> {
        self.dice(written)
    }

    /// What your win is worth, from 0 to 1, if the outline says that wins differ. `at` is the bout as it ended.
    fn win_worth(&self, _at: &Situation<'_>) -> Result<f64> {
        Ok(1.0)
    }

    /// How quickly `striker` wounds the other fighter, if that is known.
    fn pace(&self, _fighters: &PerSide<Fighter>, _striker: Side) -> Option<Pace> {
        None
    }

    /// What runs but cannot be meant, in these `rules` as such or when some of these `fighters` meet.
    fn warnings(&self, _rules: &Rules, _fighters: &PerSide<Vec<Fighter>>) -> Vec<Error> {
        Vec::new()
    }
}
