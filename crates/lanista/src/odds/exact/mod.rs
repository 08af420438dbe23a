//! Exact answers: every state that can come about is worked through, and the error is bounded.
//!
//! | The bout | Method |
//! | --- | --- |
//! | has no turn limit, and at most one side chooses at a time | [`components`] |
//! | has a limit or reads every turn, and at most one side chooses freely | [`induction`], from the limit or a [`horizon`] |
//! | has both play perfectly, unseen or under a limit | [`equilibrium`], with a [`matrix`] game in each position |
//!
//! [`matchup`] picks the method. A [`career`] is solved one bout at a time, from the last. Once the play is known, as a
//! [`plan`], [`flow`] follows it forward for the spread of how the bout ends.

pub(super) mod career;
mod components;
mod equilibrium;
mod flow;
pub(super) mod horizon;
mod induction;
pub(super) mod lanes;
mod matchup;
pub(super) mod matrix;
mod plan;
mod policy;
mod steady;
mod value;
mod victory;

pub(super) use flow::{Flow, Passage};
pub(super) use induction::{HabitCache, OPPONENTS};
pub(super) use matchup::Matchup;
pub(super) use plan::Plan;
pub(super) use policy::Policy;
pub(super) use value::{Detail, Value};
