//! The first release's solver and tools, whose types have a field for each manoeuvre and so cannot grow.
//!
//! They are a skin: each call converts its arguments, asks [`odds`](crate::odds) or [`design`](crate::design), and
//! converts the answer. No rule or method lives here.

pub mod balance;
pub mod solve;
mod tactic;
mod tuning;

use std::ops::ControlFlow;

use crate::ByName;
use crate::gladiators::PerManoeuvre;

/// Runs `work` for one who is told of its progress, but cannot cancel it.
pub(crate) fn watched<T>(progress: solve::Progress<'_>, work: impl FnOnce(crate::odds::Watch<'_>) -> T) -> T {
    work(&|share| {
        progress(share);
        ControlFlow::Continue(())
    })
}

fn per_manoeuvre(values: &ByName<f64>) -> PerManoeuvre<f64> {
    PerManoeuvre::from_fn(|manoeuvre| values.get(manoeuvre.name()).copied().unwrap_or(0.0))
}
