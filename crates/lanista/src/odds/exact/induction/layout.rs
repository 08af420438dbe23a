//! Which cell of a layer each state has: on a grid where the fight is small and dense, and otherwise by its number in a graph.

use crate::Result;
use crate::duel::Outcome;
use crate::odds::budget::Meter;
use crate::odds::model::graph::NO_SET;
use crate::odds::model::grid::Grid;
use crate::odds::model::reach::{self, Reach};
use crate::odds::model::{Model, Query, State};

/// A fight with more pairs of lives than this is first searched, in case no more than one in so many come about.
const SURELY_DENSE: f64 = 4e4;
const SPARSE: f64 = 30.0;

/// The memory of a cell's figures, in both the layer that is solved and the spare one.
const BYTES_OF_A_CELL: usize = 120;

#[derive(Clone, Debug)]
pub(in crate::odds) enum Layout {
    Grid(Grid),
    Graph(Box<Reach>),
}

impl Layout {
    /// For all that the queries can lead to within `turns`.
    pub(in crate::odds) fn new(model: &mut Model, queries: &[Query], turns: u32, meter: &Meter<'_>) -> Result<Self> {
        let pairs_of_lives = f64::from(model.most.you) * f64::from(model.most.foe);
        // A state is swept on every turn from the first on which it can be reached.
        let footprint = (if model.is_unrolled() { 1.0 } else { f64::from(turns) / 2.0 }, BYTES_OF_A_CELL);
        if pairs_of_lives > SURELY_DENSE
            && let Some(reach) =
                Reach::at_most((pairs_of_lives / SPARSE) as usize, model, queries, turns, footprint, meter)?
        {
            return Ok(Self::Graph(Box::new(reach)));
        }
        // A grid also has cells for wins that cannot come about, and `win_worth` may be out of its range in those.
        match if model.rules().outline().has_win_worth { None } else { Grid::new(model, queries, turns, meter)? } {
            Some(grid) => Ok(Self::Grid(grid)),
            None => Reach::new(model, queries, turns, footprint, meter).map(|reach| Self::Graph(Box::new(reach))),
        }
    }

    /// The work of one of so many `turns`. A cell of a grid is about one unit.
    pub(in crate::odds) fn cost_of_a_turn(&self, model: &Model, turns: u32) -> f64 {
        let all = match self {
            Self::Grid(grid) => grid.open_cells(),
            Self::Graph(reach) => reach.graph.cost() / 2.0,
        };
        if model.is_unrolled() { all / f64::from(turns.max(1)) } else { all }
    }

    /// The cell of a state that a query can lead to.
    #[inline]
    pub(in crate::odds) fn cell(&self, state: State) -> usize {
        match self {
            Self::Grid(grid) => grid.cell(state),
            Self::Graph(reach) => reach.graph.number(state) as usize,
        }
    }

    /// The transition set of an open state, if it is worked out after `played` turns.
    pub(in crate::odds) fn set(&self, model: &Model, state: State, played: u32) -> Option<usize> {
        match self {
            _ if model.outcome(state).is_some() => None,
            Self::Grid(grid) => grid.set(state).filter(|_| grid.is_due(model, state.mode, played)),
            Self::Graph(reach) => {
                let number = reach.graph.find(state).filter(|&number| reach.depths[number] <= played)?;
                Some(reach.graph.sets[number]).filter(|&set| set != NO_SET).map(|set| set as usize)
            }
        }
    }

    /// A value for every cell, from how the bout stands in it.
    pub(super) fn layer<T: Clone>(&self, model: &Model, value: impl Fn(Option<Outcome>) -> T) -> Vec<T> {
        match self {
            Self::Grid(grid) => grid.layer(model, value),
            Self::Graph(reach) => reach.graph.states.iter().map(|&state| value(model.outcome(state))).collect(),
        }
    }

    /// Shows `visit` the value of each cell in which you have won, with its mode and your life.
    #[inline]
    pub(super) fn visit_wins<T>(&self, model: &Model, layer: &mut [T], mut visit: impl FnMut(&mut T, usize, usize)) {
        match self {
            Self::Grid(grid) => {
                for mode in 0..grid.modes() {
                    for row in grid.wins(model, mode, layer) {
                        row.iter_mut()
                            .zip(1..=model.most.you as usize)
                            .for_each(|(cell, life)| visit(cell, mode, life));
                    }
                }
            }
            Self::Graph(reach) => {
                for (cell, &state) in layer.iter_mut().zip(&reach.graph.states) {
                    if model.outcome(state) == Some(Outcome::Win) {
                        visit(cell, state.mode as usize, state.lives.you as usize);
                    }
                }
            }
        }
    }

    /// A sweep works through cells that can never be reached, and a fault of the rules counts only in one that can.
    pub(in crate::odds) fn check_faults(
        &self,
        met_a_fault: bool,
        model: &mut Model,
        queries: &[Query],
        turns: u32,
        meter: &Meter<'_>,
    ) -> Result<()> {
        if met_a_fault || matches!(self, Self::Grid(grid) if grid.has_faults) {
            reach::by_turn(model, queries, turns, true, meter, |_| Ok(()))?;
        }
        Ok(())
    }
}
