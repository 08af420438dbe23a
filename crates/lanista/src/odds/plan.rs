//! The solver as a player: a bout is solved once, and its moves are looked up turn after turn.

use std::sync::Arc;

use super::board::{Board, Place};
use super::chart::Spot;
use super::equilibrium::Equilibrium;
use super::finding::{Detail, Probe};
use super::grid::Grid;
use super::horizon::LEAST_PATIENCE;
use super::matchup::{Matchup, Method};
use super::ordered::Ordered;
use super::work::Meter;
use crate::duel::{Bout, Mix, Moves, Player};
use crate::{PerSide, Result, Side};

/// A player waits for a best reply with no sign of progress, so it may take no more steps than this: about a second.
const MOST_STEPS_FOR_A_REPLY: f64 = 3.5e7;
const MOST_CHOICES_KEPT: usize = 100_000_000;

/// What best or perfect play does wherever a bout can lead.
pub(super) struct Plan {
    matchup: Matchup,
    pub(super) board: Board,
    moves: Kept,
}

enum Kept {
    /// The option taken in each cell of the board.
    Steady(Vec<Option<u8>>),
    /// The same on a grid, for each turn from the first. `depths` are the fewest turns that each mode takes to reach.
    ByTurn {
        grid: Grid,
        depths: Vec<u32>,
        layers: Vec<Vec<u8>>,
    },
    Mixes(Equilibrium),
}

/// Its tables can run to megabytes.
impl std::fmt::Debug for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}

impl Plan {
    pub(super) fn new(matchup: Matchup, mut board: Board, probes: &[Probe], meter: &Meter<'_>) -> Result<Self> {
        let moves = match (matchup.method(), matchup.limit) {
            (Method::Equilibrium, Some(limit)) => {
                Kept::Mixes(Equilibrium::solve(&mut board, limit, probes, true, meter)?.0)
            }
            (Method::Ordered, _) => {
                Kept::Steady(Ordered::solve(&mut board, matchup.stakes(), Detail::Report, probes, meter)?.choices())
            }
            _ => Self::by_turn(&matchup, &mut board, probes, meter)?,
        };
        Ok(Self { matchup, board, moves })
    }

    /// Looks twice as far ahead as the first turn needs, and so serves for as many turns as that.
    fn by_turn(matchup: &Matchup, board: &mut Board, probes: &[Probe], meter: &Meter<'_>) -> Result<Kept> {
        let (_, horizon) = matchup.settle(board, probes, Detail::Bounds, meter)?;
        let (turns, mut layout, mut layers) = (matchup.turns(2 * horizon), None, Vec::new());
        let served = if matchup.limit == Some(turns) { turns } else { horizon };
        matchup.sweep::<3>(board, probes, turns, None, &meter.with_room_for(2.0), |sweep, played| {
            if played < served && played as usize * sweep.solved.choices.len() < MOST_CHOICES_KEPT {
                layers.push(sweep.solved.choices.clone());
                layout.get_or_insert_with(|| (sweep.course.grid.clone(), sweep.course.depths.clone()));
            }
        })?;
        layers.reverse();
        let (grid, depths) = layout.map_or_else(|| Grid::new(board).map(|grid| (grid, Vec::new())), Ok)?;
        Ok(Kept::ByTurn { grid, depths, layers })
    }

    /// The mix of `side` at an open place, `played` turns after the start, if the plan reaches so far.
    pub(super) fn mix(&self, place: Place, played: u32, side: Side) -> Option<Mix> {
        let option = match &self.moves {
            Kept::Mixes(equilibrium) => {
                return equilibrium.mix(&self.board, place, self.matchup.limit?.checked_sub(played)?, side);
            }
            Kept::Steady(choices) => (*choices.get(self.board.cell(place))?)?,
            Kept::ByTurn { grid, depths, layers } => {
                let is_covered = grid.has(place) && depths[place.mode as usize] <= played;
                layers.get(played as usize).filter(|_| is_covered)?[grid.cell(place)]
            }
        };
        let mut mix = [0.0; Moves::MOST];
        mix[self.board.patterns[self.board.known_pattern(place)?].moves[side].iter().nth(option.into())?] = 1.0;
        Some(mix)
    }

    /// [`Plan::mix`] for a bout, if it is the one that was solved.
    fn mix_in(&self, bout: &Bout, players: PerSide<Player>, side: Side) -> Option<Mix> {
        self.find(bout, players).and_then(|(place, played)| self.mix(place, played, side))
    }

    /// The place of a bout, and the turns since the start, if it is the one that was solved.
    fn find(&self, bout: &Bout, players: PerSide<Player>) -> Option<(Place, u32)> {
        let (solved, asked) = (&self.matchup, Matchup::of_bout(bout, players));
        let outline = bout.rules.outline();
        let same_fighter = |side| {
            let [one, other] = [solved, &asked].map(|matchup| matchup.setting.fighters[side].clone());
            if outline.life_has_no_cap {
                one.with(outline.life, 0) == other.with(outline.life, 0)
            } else {
                one == other
            }
        };
        let by_the_limit = solved.limit.zip(asked.limit).map(|(then, now)| then.checked_sub(now));
        let by_the_turn = bout.turn.checked_sub(solved.setting.first_turn);
        let played = match (&self.moves, by_the_limit) {
            (Kept::Mixes(_), Some(played)) if !outline.reads_turn => played?,
            (_, Some(played)) => played.filter(|_| played == by_the_turn)?,
            (_, None) => by_the_turn.filter(|_| solved.limit == asked.limit)?,
        };
        let is_the_same =
            solved.players == players && *solved.rules() == bout.rules && Side::BOTH.into_iter().all(same_fighter);
        Some((self.board.find(&bout.position, played).filter(|_| is_the_same)?, played))
    }
}

/// Plays `best` and `perfect`, and keeps what it has solved from one turn to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strategist {
    plan: Option<Arc<Plan>>,
}

impl Strategist {
    /// Fails if perfect play of `bout` is too large to solve, as far as that can be told without solving it.
    pub(crate) fn check_perfect(bout: &Bout) -> Result<()> {
        bout.check_open()?;
        Matchup::of_bout(bout, PerSide { you: Player::Perfect, foe: Player::Perfect }).steps().map(drop)
    }

    /// Where `bout` stands in its equilibrium, once a mix of that has been asked for.
    pub(crate) fn spot(&self, bout: &Bout) -> Option<Spot<'_>> {
        let plan = self.plan.as_deref()?;
        let (place, played) = plan.find(bout, PerSide { you: Player::Best, foe: Player::Perfect })?;
        let (Kept::Mixes(equilibrium), _) = (&plan.moves, plan.mix(place, played, Side::You)?) else { return None };
        Some(Spot { board: &plan.board, equilibrium, place, turns_left: plan.matchup.limit? - played })
    }

    /// The mix of `side`: your best reply if the `foe` has a habit, and otherwise that of the equilibrium.
    pub(crate) fn mix(&mut self, bout: &Bout, side: Side, foe: Player) -> Result<Mix> {
        bout.check_open()?;
        let players = PerSide { you: Player::Best, foe };
        if let Some(mix) = self.plan.as_ref().and_then(|plan| plan.mix_in(bout, players, side)) {
            return Ok(mix);
        }
        let matchup = Matchup { patience: LEAST_PATIENCE, ..Matchup::of_bout(bout, players) };
        let meter = if foe == Player::Perfect { Meter::silent() } else { Meter::within(MOST_STEPS_FOR_A_REPLY) };
        meter.take_on(matchup.steps()?)?;
        let mut board = matchup.board()?;
        let place = board.place(&bout.position, 0)?;
        let plan = self.plan.insert(Arc::new(Plan::new(
            matchup,
            board,
            &[Probe { place, played: 0, is_asked: true }],
            &meter,
        )?));
        Ok(plan.mix(place, 0, side).unwrap_or_default())
    }
}
