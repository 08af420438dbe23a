//! Estimates, for fights that are too large to solve exactly. Strong play is found first, and then measured.
//!
//! A [`simulator`] plays the real rules, and nothing here ever lists a turn. Where a side must choose, a small [`network`]
//! is taught the worth of each move by fitted value iteration, in [`training`]. [`finding`] holds that against the
//! plain habits and keeps the best, as a [`strong_play`]. [`monte_carlo`] then plays fresh bouts until the margin is met.
//!
//! Each bout has dice of its own and sums are taken in a fixed order, so the answer is the same on any number of cores.

mod critic;
mod features;
mod finding;
mod monte_carlo;
mod network;
mod scenario;
mod simulator;
mod strong_play;
mod training;

pub(super) use finding::Purpose;
pub(super) use monte_carlo::{Counted, Sampler, Tally, Z, margin};
pub(super) use scenario::{Opponent, Scenario};
pub(super) use simulator::{Simulator, Snapshot};
pub(super) use strong_play::StrongPlay;

/// Each use of dice has a stream of its own, so that play is never measured on the bouts that chose it.
#[derive(Clone, Copy)]
enum Stream {
    Survey,
    Training,
    Race,
    Measure,
}

impl Stream {
    /// The dice that give the seed of bout number `first` of this stream, and of each after it.
    fn seeds(self, seed: u64, first: u64) -> crate::dice::Seeded {
        crate::dice::Seeded::resumed(seed, ((self as u64) << 56) + first)
    }
}
