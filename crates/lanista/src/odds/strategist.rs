//! The solver as a player: a bout is solved or learnt once, and its moves are looked up turn after turn.

use std::sync::{Arc, Mutex, PoisonError};

use super::budget::Meter;
use super::estimate::{Purpose, Scenario, Simulator, Snapshot, StrongPlay};
use super::exact::horizon::LEAST_PATIENCE;
use super::exact::{Matchup, Policy};
use super::lookahead::Spot;
use super::model::Query;
use crate::duel::{Bout, Mix, Player};
use crate::{PerSide, Result, Side};

/// A player waits for a move or a hint with no sign of progress, so that may take no more work than this: a few seconds.
pub(crate) const WORK_OF_A_MOVE: f64 = 2e8;

/// The strong play of the latest few fights. Hints are asked of copies of a game, and of games read anew from their
/// records, so it is kept here and not in any one game.
static LEARNT: Mutex<Vec<(Scenario, Arc<StrongPlay>)>> = Mutex::new(Vec::new());
const MOST_KEPT: usize = 4;

/// The play that the coach, the review and a foe all use in a fight that is too large to solve.
pub(super) fn strong_play(scenario: &Scenario, meter: &Meter<'_>) -> Result<Arc<StrongPlay>> {
    let kept = || LEARNT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, play)) = kept().iter().find(|(known, _)| known == scenario) {
        return Ok(play.clone());
    }
    let play = Arc::new(StrongPlay::find(scenario, Purpose::Anywhere, &meter.with_allowance(WORK_OF_A_MOVE))?);
    let mut kept = kept();
    kept.insert(0, (scenario.clone(), play.clone()));
    kept.truncate(MOST_KEPT);
    Ok(play)
}

#[derive(Clone)]
enum Strategy {
    Solved(Arc<Policy>),
    Learnt(Arc<Scenario>, Arc<StrongPlay>),
}

/// Plays `best` and `perfect`, and keeps what it has worked out from one turn to the next.
#[derive(Clone, Default)]
pub(crate) struct Strategist(Option<Strategy>);

/// Its tables can run to megabytes.
impl std::fmt::Debug for Strategist {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Strategist").finish_non_exhaustive()
    }
}

impl Strategist {
    /// Where `bout` stands in its equilibrium, once a mix of that has been asked for.
    pub(crate) fn spot(&self, bout: &Bout) -> Option<Spot<'_>> {
        match self.0.as_ref()? {
            Strategy::Solved(policy) => {
                let (state, played) = policy.find(bout, PerSide { you: Player::Best, foe: Player::Perfect })?;
                Some(Spot::solved(policy, state, played))
            }
            Strategy::Learnt(scenario, play) => Some(Spot::learnt(scenario, play, Snapshot::of(bout, Player::Perfect))),
        }
    }

    /// The mix of `side`: your best reply if the `foe` has a habit, and otherwise that of the equilibrium.
    pub(crate) fn mix(&mut self, bout: &Bout, side: Side, foe: Player) -> Result<Mix> {
        bout.check_open()?;
        let players = PerSide { you: Player::Best, foe };
        if let Some(mix) = self.known(bout, players, side)? {
            return Ok(mix);
        }
        let solve = |meter: &Meter<'_>| {
            let matchup = Matchup { patience: LEAST_PATIENCE, ..Matchup::of_bout(bout, players) };
            meter.take_on(matchup.work()?)?;
            let mut model = matchup.model();
            let start = Query::asked(model.state(&bout.position, 0), 0);
            Ok(Strategy::Solved(Arc::new(Policy::new(matchup, model, &[start], meter)?)))
        };
        let learn = |meter: &Meter<'_>| {
            let scenario = Scenario::of_bout(bout, players);
            strong_play(&scenario, meter).map(|play| Strategy::Learnt(Arc::new(scenario), play))
        };
        self.0 = Some(Meter::within(WORK_OF_A_MOVE).exact_or(solve, learn)?);
        Ok(self.known(bout, players, side)?.unwrap_or_default())
    }

    fn known(&self, bout: &Bout, players: PerSide<Player>, side: Side) -> Result<Option<Mix>> {
        match &self.0 {
            Some(Strategy::Solved(policy)) => {
                Ok(policy.find(bout, players).and_then(|(state, played)| policy.mix(state, played, side)))
            }
            Some(Strategy::Learnt(scenario, play)) if **scenario == Scenario::of_bout(bout, players) => {
                let snapshot = Snapshot::of(bout, players.foe);
                play.mix(scenario, &snapshot, Simulator::new(scenario, 0).available(&snapshot)?, side).map(Some)
            }
            _ => Ok(None),
        }
    }
}
