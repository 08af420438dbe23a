//! A bout in which the best play is the same on every turn, solved by its [`components`].
//!
//! The play is chosen first. What comes of it with slips, and what it costs, are then found by following it.

use super::components::{self, Components, Driver, Solution};
use super::value::{Detail, Objective};
use super::victory::Victory;
use crate::odds::Measure;
use crate::odds::budget::Meter;
use crate::odds::model::{Model, Query};
use crate::{PerSide, Result, Side};

/// The play that is to be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    Equilibrium,
    ReplyToPerfect,
    ReplyToAHabit,
}

pub(in crate::odds) struct SteadyPlay {
    pub(super) components: Components,
    /// The equilibrium, or the reply to the other side.
    planned: Solution,
    /// The equilibrium, if that is what is replied to.
    perfect: Option<Solution>,
    /// What comes of the plan, if you slip from it.
    slipped: Option<Solution>,
}

impl SteadyPlay {
    /// A reply to perfect play aims at `objective`, as does play against a habit.
    pub(super) fn solve(
        (sought, slips_from_it): (Sought, bool),
        model: &mut Model,
        queries: &[Query],
        objective: Objective<'_>,
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let components = Components::find(model, queries, components::FOOTPRINT, meter)?;
        let (free, score) = (PerSide::from_fn(|_| Driver::Chooses), Objective::new(Measure::Score, 0.0));
        let solve = |drivers, objective, detail| Solution::new(model, &components, drivers, objective, detail, meter);
        let (planned, perfect) = match sought {
            Sought::Equilibrium => (solve(free, score, Detail::Report)?, None),
            Sought::ReplyToPerfect => {
                let perfect = solve(free, score, Detail::Report)?;
                let you = model.open_habit(Side::You).map_or(Driver::Chooses, Driver::Habit);
                let drivers = PerSide { you, foe: Driver::Follows(&perfect) };
                (Solution::new(model, &components, drivers, objective, detail, meter)?, Some(perfect))
            }
            Sought::ReplyToAHabit => (solve(free, objective, detail)?, None),
        };
        let mut play = Self { components, planned, perfect, slipped: None };
        if slips_from_it {
            let objective = if sought == Sought::Equilibrium { score } else { objective };
            let objective = Objective { victory: objective.with_slips, ..objective };
            play.slipped = Some(play.follow(model, objective, detail, meter)?);
        }
        Ok(play)
    }

    /// What comes of the play, as it is really made.
    pub(super) fn solution(&self) -> &Solution {
        self.slipped.as_ref().unwrap_or(&self.planned)
    }

    fn plan_of(&self, side: Side) -> &Solution {
        self.perfect.as_ref().filter(|_| side == Side::Foe).unwrap_or(&self.planned)
    }

    /// The move that `side` means to make in the state of this number.
    pub(super) fn choice(&self, model: &Model, number: usize, side: Side) -> Option<usize> {
        self.plan_of(side).choice(model, &self.components, number, side)
    }

    /// What each state is worth by another `objective`, with the play as it is.
    fn follow(&self, model: &Model, objective: Objective<'_>, detail: Detail, meter: &Meter<'_>) -> Result<Solution> {
        let drivers =
            PerSide::from_fn(|side| model.open_habit(side).map_or(Driver::Follows(self.plan_of(side)), Driver::Habit));
        Solution::new(model, &self.components, drivers, objective, detail, meter)
    }

    /// For each query, the mean of your life at the end, where any end but a win counts as 0.
    pub(super) fn life_left(&self, model: &Model, queries: &[Query], meter: &Meter<'_>) -> Result<Vec<f64>> {
        let victory = Victory::by_life(model.most.you);
        let objective = Objective { victory: Some(&victory), ..Objective::new(Measure::Win, 0.0) };
        // Asking for the cost must not turn an exact answer into an estimate.
        let shares = self.follow(model, objective, Detail::Bounds, &meter.with_room_for(2.0))?;
        let number = |query: &Query| self.components.graph.number(query.state) as usize;
        Ok(queries.iter().map(|query| shares.worth(number(query)) * f64::from(model.most.you)).collect())
    }
}
