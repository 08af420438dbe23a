//! How much may be asked, how far along an answer is, and who does the work.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, ErrorKind, Result};

/// Memory grows with the positions of a bout, and time with its steps: positions times turns.
const MOST_POSITIONS: f64 = 3e6;
const MOST_OPENINGS: f64 = 1e5;
pub(super) const MOST_STEPS: f64 = 4e9;
const LEAST_STEPS: f64 = 1e4;
/// Perfect play solves a matrix game at each step, and keeps both mixes.
pub(super) const MOST_PERFECT_STEPS: f64 = 3e7;
/// About how many steps against a habit take as long as one of perfect play.
pub(super) const PERFECT_STEP_COST: f64 = 30.0;

/// Told the share of a long question that is done, from 0 to 1, perhaps from several threads.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

pub(crate) struct Meter<'a> {
    progress: Progress<'a>,
    expected: AtomicU64,
    done: AtomicU64,
    /// The bits of the greatest share yet, which sort as the shares do.
    furthest: AtomicU64,
}

impl<'a> Meter<'a> {
    /// Steps between two reports: a few milliseconds.
    const INTERVAL: u64 = 1 << 20;

    pub(crate) fn new(progress: Progress<'a>) -> Self {
        Self { progress, expected: AtomicU64::new(0), done: AtomicU64::new(0), furthest: AtomicU64::new(0) }
    }

    pub(crate) fn silent() -> Meter<'static> {
        Meter::new(&|_| ())
    }

    /// Takes on a question's work, or refuses it.
    pub(crate) fn take_on(&self, steps: f64) -> Result<()> {
        check_steps(steps, MOST_STEPS)?;
        self.expect(steps);
        Ok(())
    }

    pub(super) fn expect(&self, steps: f64) {
        self.expected.fetch_add(steps as u64, Ordering::Relaxed);
    }

    pub(super) fn advance(&self, steps: f64) {
        let before = self.done.fetch_add(steps as u64, Ordering::Relaxed);
        let done = before + steps as u64;
        if done / Self::INTERVAL != before / Self::INTERVAL {
            let share = (done as f64 / self.expected.load(Ordering::Relaxed).max(1) as f64).min(1.0);
            // The share falls when a question proves longer than expected.
            (self.progress)(share.max(f64::from_bits(self.furthest.fetch_max(share.to_bits(), Ordering::Relaxed))));
        }
    }
}

fn too_large(size: f64, unit: &str, limit: f64) -> Result<()> {
    if size > limit {
        let message = format!("the question is too large: it needs {size:.1e} {unit}, and the limit is {limit:.0e}");
        let remedy = "use less constitution, fewer turns or bouts, or fixed fighters in place of rolled ones";
        return Err(Error::new(ErrorKind::TooLarge, message).suggest(remedy));
    }
    Ok(())
}

pub(super) fn check_positions(positions: f64) -> Result<()> {
    too_large(positions, "positions", MOST_POSITIONS)
}

/// Each pair of rolled constitutions is reported on, which takes memory of its own.
pub(crate) fn check_openings(openings: f64) -> Result<()> {
    too_large(openings, "starting positions", MOST_OPENINGS)
}

/// Refuses a mean over rolls before they are listed. However small a bout is, setting it up costs something.
pub(super) fn check_builds(builds: f64, steps_each: f64) -> Result<()> {
    check_steps(builds * steps_each.max(LEAST_STEPS), MOST_STEPS)
}

pub(super) fn check_steps(steps: f64, limit: f64) -> Result<()> {
    too_large(steps, "steps (positions times turns)", limit)
}

/// Maps in order, on every core if the `parallel` feature is on. The result is the same either way.
pub(crate) fn map_all<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter().map(work).collect();
    }
    items.iter().map(work).collect()
}
