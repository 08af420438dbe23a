//! How much may be asked, how far along an answer is, and who does the work.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::{Error, ErrorKind, Result, text};

/// Memory grows with the positions of a bout, and time with its steps: positions times turns.
pub(super) const MOST_POSITIONS: f64 = 3e6;
pub(super) const MOST_MODES: usize = 200_000;
pub(super) const MOST_JUMPS: usize = 4_000_000;
/// A few seconds of listing the outcomes of turns.
pub(super) const MOST_SCRIPT_STEPS: u64 = 60_000_000;
const MOST_OPENINGS: f64 = 1e5;
pub(super) const MOST_STEPS: f64 = 4e9;
/// A question is refused on an estimate. One that proves far longer is given up after this many.
const MOST_STEPS_TAKEN: f64 = 4.0 * MOST_STEPS;
const LEAST_STEPS: f64 = 1e4;
/// Perfect play solves a matrix game at each step, and keeps both mixes.
pub(super) const MOST_PERFECT_STEPS: f64 = 3e7;
/// About how many steps against a habit take as long as one of perfect play.
pub(super) const PERFECT_STEP_COST: f64 = 30.0;

/// Told the share of a long question that is done, from 0 to 1, perhaps from several threads.
/// If it breaks, the question fails with [`ErrorKind::Cancelled`].
pub type Watch<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// A [`Watch`] that lets every question run to its end.
pub fn unwatched(_share: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub(crate) struct Meter<'a> {
    watch: Watch<'a>,
    most: f64,
    expected: AtomicU64,
    done: AtomicU64,
    /// The bits of the greatest share yet, which sort as the shares do.
    furthest: AtomicU64,
    cancelled: AtomicBool,
}

impl<'a> Meter<'a> {
    /// Steps between two reports: a few milliseconds.
    const INTERVAL: u64 = 1 << 20;

    pub(crate) fn new(watch: Watch<'a>) -> Self {
        let [expected, done, furthest] = [0; 3].map(AtomicU64::new);
        Self { watch, most: MOST_STEPS, expected, done, furthest, cancelled: AtomicBool::new(false) }
    }

    pub(crate) fn silent() -> Meter<'static> {
        Meter::new(&unwatched)
    }

    /// For work that someone waits for with no sign of progress: it refuses what would take more steps.
    pub(crate) fn within(most: f64) -> Meter<'static> {
        Meter { most, ..Meter::silent() }
    }

    /// A fresh meter for the same watcher, for a last pass that is so many `times` as long as an attempt may be.
    pub(super) fn with_room_for(&self, times: f64) -> Meter<'a> {
        let furthest = AtomicU64::new(self.furthest.load(Ordering::Relaxed));
        Meter { most: self.most * times, furthest, ..Meter::new(self.watch) }
    }

    /// The steps taken so far.
    pub(crate) fn spent(&self) -> f64 {
        self.done.load(Ordering::Relaxed) as f64
    }

    /// The most steps that one attempt may take.
    pub(super) fn most(&self) -> f64 {
        self.most
    }

    /// Takes on a question's work, or refuses it.
    pub(crate) fn take_on(&self, steps: f64) -> Result<()> {
        check_steps(steps, self.most)?;
        self.expect(steps);
        Ok(())
    }

    pub(super) fn expect(&self, steps: f64) {
        self.expected.fetch_add(steps as u64, Ordering::Relaxed);
    }

    pub(super) fn advance(&self, steps: f64) -> Result<()> {
        let before = self.done.fetch_add(steps as u64, Ordering::Relaxed);
        let done = before + steps as u64;
        if done / Self::INTERVAL != before / Self::INTERVAL {
            self.report(done as f64);
        }
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "the question was cancelled"));
        }
        if done as f64 > self.most * (MOST_STEPS_TAKEN / MOST_STEPS) {
            return check_steps(done as f64, self.most);
        }
        Ok(())
    }

    fn report(&self, done: f64) {
        let share = (done / self.expected.load(Ordering::Relaxed).max(1) as f64).min(1.0);
        // The share falls when a question proves longer than expected.
        let share = share.max(f64::from_bits(self.furthest.fetch_max(share.to_bits(), Ordering::Relaxed)));
        if (self.watch)(share).is_break() {
            self.cancelled.store(true, Ordering::Relaxed);
        }
    }
}

fn too_large(size: f64, unit: &str, limit: f64) -> Result<()> {
    if size > limit {
        let (size, limit) = (text::amount(size), text::amount(limit));
        let message = format!("the question is too large to solve: it has {size} {unit}, and the limit is {limit}");
        let remedy = "give the fighters less life, ask about fewer turns or bouts, or fix fighters that are rolled";
        return Err(Error::new(ErrorKind::TooLarge, message).suggest(remedy));
    }
    Ok(())
}

pub(super) fn check_positions(positions: f64) -> Result<()> {
    too_large(positions, "positions", MOST_POSITIONS)
}

/// Each pair of rolled lives is reported on, which takes memory of its own.
pub(crate) fn check_openings(openings: f64) -> Result<()> {
    too_large(openings, "starting positions", MOST_OPENINGS)
}

/// Refuses a mean over rolls before they are listed. However small a bout is, setting it up costs something.
pub(super) fn check_builds(builds: f64, steps_each: f64) -> Result<()> {
    check_steps(builds * steps_each.max(LEAST_STEPS), MOST_STEPS)
}

pub(super) fn check_steps(steps: f64, limit: f64) -> Result<()> {
    too_large(steps, "positions to work through, over all its turns and fighters", limit)
}

/// Maps in order, on every core if the `parallel` feature is on. The result is the same either way.
pub(crate) fn map_all<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> Result<U> + Sync + Send) -> Result<Vec<U>> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use std::sync::atomic::AtomicUsize;

        use rayon::prelude::*;
        // Work after a failure is skipped, and work before it is not, so the error is always that of the first.
        let failed = AtomicUsize::new(usize::MAX);
        let attempt = |(index, item)| {
            let note = |_: &Error| _ = failed.fetch_min(index, Ordering::Relaxed);
            (index < failed.load(Ordering::Relaxed)).then(|| work(item).inspect_err(note))
        };
        return items.par_iter().enumerate().map(attempt).collect::<Vec<_>>().into_iter().flatten().collect();
    }
    items.iter().map(work).collect()
}
