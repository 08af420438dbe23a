//! Exact answers: every state that can come about is worked through, and the error is bounded.
//!
//! | The bout | Method |
//! | --- | --- |
//! | has no turn limit, and at most one side chooses at a time | [`components`] |
//! | has a limit or reads every turn, and at most one side chooses freely | [`induction`], from the limit or a [`horizon`] |
//! | has both play perfectly, unseen or under a limit | [`equilibrium`], with a [`matrix`] game in each position |
//!
//! [`matchup`] picks the method. A [`career`] is solved one bout at a time, from the last.

pub(super) mod career;
mod components;
mod equilibrium;
pub(super) mod horizon;
mod induction;
pub(super) mod lanes;
mod matchup;
pub(super) mod matrix;
mod policy;
mod value;
mod victory;

pub(super) use induction::{HabitCache, OPPONENTS};
pub(super) use matchup::Matchup;
pub(super) use policy::Policy;
pub(super) use value::{Detail, Value};
