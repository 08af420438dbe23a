//! The solver as a player, and as an adviser in a bout under way.

use std::sync::Arc;

use super::board::{Board, Position};
use super::equilibrium::Equilibrium;
use super::matchup::{Matchup, Probe};
use super::odds::{Analysis, bound_notice};
use super::work::{Meter, check_steps};
use crate::dice::Dice;
use crate::gladiators::{Bout, Habit, Manoeuvre, Opponent, Strategy, pick};
use crate::{Result, Side};

/// The value of every manoeuvre for you, where `bout` stands. Fails if it is over, or too large.
pub fn analyse(bout: &Bout, opponent: &Opponent) -> Result<Analysis> {
    let mut analysis = analyse_all(std::slice::from_ref(bout), opponent, &Meter::silent())?.swap_remove(0);
    analysis.odds.notices.extend(bound_notice(analysis.odds.error_bound));
    Ok(analysis)
}

/// Analyses one bout as it stood at several of its turns, earliest first, in one sweep.
pub(crate) fn analyse_all(turns: &[Bout], opponent: &Opponent, meter: &Meter<'_>) -> Result<Vec<Analysis>> {
    let (Some(first), Some(last)) = (turns.first(), turns.last()) else { return Ok(Vec::new()) };
    last.check_open()?;
    let probe = |bout: &Bout| Probe { position: Position::of(bout), played: bout.turn() - first.turn() };
    let mut matchup = Matchup::of(first, opponent);
    if first.turns_left().is_none() {
        // A limit that the bout did not really have must not cut short the turns that were played.
        matchup.limit = matchup.limit.map(|brought| brought + probe(last).played);
    }
    meter.take_on(matchup.steps()? + matchup.positions() * f64::from(probe(last).played))?;
    Ok(matchup.analyse(&turns.iter().map(probe).collect::<Vec<_>>(), meter))
}

/// Fails if `bout` takes more than a few seconds to analyse.
pub(crate) fn check_quick(bout: &Bout, opponent: &Opponent) -> Result<()> {
    check_steps(Matchup::of(bout, opponent).steps()?, 1e8)
}

/// Fails if `bout` is too large to analyse afresh on every turn.
pub(crate) fn check_every_turn(bout: &Bout, opponent: &Opponent) -> Result<()> {
    let matchup = Matchup::of(bout, opponent);
    let steps = matchup.steps()?;
    check_steps(steps * (steps / matchup.positions()), 1e9)
}

/// Plays the equilibrium, for either side, without sight of the other's manoeuvre.
///
/// It cannot be exploited, though it can be beaten. A bout with no turn limit is played as if
/// [`Opponent::PERFECT_TURN_LIMIT`] turns were always left; give it one with [`Bout::with_turn_limit`].
#[derive(Clone, Debug)]
pub struct Perfect {
    board: Board,
    equilibrium: Arc<Equilibrium>,
}

impl Perfect {
    /// Solves `bout` from where it stands. Fails if it is over, or too large.
    pub fn new(bout: &Bout) -> Result<Self> {
        Self::check(bout)?;
        let matchup = Matchup::of(bout, &Opponent::Perfect);
        let (board, start) =
            (Board::new(bout.rules(), matchup.fighters), Probe { position: Position::of(bout), played: 0 });
        let (equilibrium, _) = Equilibrium::solve(&board, matchup.perfect_limit(), &[start], &Meter::silent());
        Ok(Self { board, equilibrium: Arc::new(equilibrium) })
    }

    /// Fails if [`Perfect::new`] would, without its work.
    pub(crate) fn check(bout: &Bout) -> Result<()> {
        bout.check_open()?;
        Matchup::of(bout, &Opponent::Perfect).steps().map(drop)
    }

    /// Draws a manoeuvre for `side`, solving again if `bout` is not the one that was solved.
    pub(crate) fn try_choose(&mut self, bout: &Bout, side: Side, dice: &mut (impl Dice + ?Sized)) -> Result<Manoeuvre> {
        bout.check_open()?;
        let (position, turns_left) = (Position::of(bout), bout.turns_left().unwrap_or(Opponent::PERFECT_TURN_LIMIT));
        let same_fighter =
            |side| bout.fighter(side).with_constitution(0) == self.board.fighters[side].with_constitution(0);
        let solved = *bout.rules() == self.board.rules
            && Side::BOTH.into_iter().all(same_fighter)
            && self.board.contains(position)
            && self.equilibrium.covers(self.board.cell(position), turns_left);
        if !solved {
            *self = Self::new(bout)?;
        }
        Ok(pick(self.equilibrium.mix(self.board.cell(position), turns_left, side), dice.draw()))
    }
}

impl Strategy for Perfect {
    /// In another bout that is over or too large to solve, it plays at random.
    fn choose(&mut self, bout: &Bout, side: Side, dice: &mut dyn Dice) -> Manoeuvre {
        self.try_choose(bout, side, dice).unwrap_or_else(|_| Habit::random().choose(bout, side, dice))
    }
}
