//! How much work and memory an exact answer may take, and how far along an answer is.
//!
//! Work is counted and never timed, so a question is answered in the same way on every machine. One unit is about
//! 15 nanoseconds of one core.
//!
//! A [`Meter`] does two jobs. It refuses work beyond its allowance, which is how [`Meter::exact_or`] comes to estimate.
//! And it sums the progress of a question's parts, for whoever watches.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::accuracy::USUAL_MARGIN;
use super::{Accuracy, Method};
use crate::{Error, ErrorKind, Result, text};

/// The work of an exact answer to a whole question: about ten seconds.
const WORK_OF_A_QUESTION: f64 = 8e8;
/// An attempt that is already under way may go on to this many times its allowance.
const OVERRUN: f64 = 1.5;

/// The work of finding and measuring play in one cell of a table, below which it would be too weak to be of use.
pub(crate) const LEAST_WORK: f64 = 3e7;

/// The memory that the states of one bout may take.
const MOST_BYTES: f64 = if cfg!(target_family = "wasm") { 4e8 } else { 1.5e9 };

const MOST_OPENINGS: f64 = 1e5;
/// However small a bout is, setting it up costs this much.
pub(super) const LEAST_WORK_OF_A_BOUT: f64 = 3e3;

/// Told the share of a long question that is done, from 0 to 1, perhaps from several threads.
/// If it breaks, the question fails with [`ErrorKind::Cancelled`].
pub type Watch<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// A [`Watch`] that lets every question run to its end.
pub fn unwatched(_share: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The progress of a finished question. Progress is summed in whole numbers, so that threads can add to it atomically.
const WHOLE: f64 = (1_u64 << 48) as f64;

/// What all the parts of one question share.
struct Progress<'a> {
    watch: Watch<'a>,
    share: AtomicU64,
    spent: AtomicU64,
    is_cancelled: AtomicBool,
}

/// Counts the work of a question, or of one part of it.
pub(crate) struct Meter<'a> {
    progress: Arc<Progress<'a>>,
    pub(super) accuracy: Accuracy,
    /// Its share of the whole question.
    weight: f64,
    allowance: f64,
    /// The usual margin over the one that the question itself asks for, and at most 1.
    thoroughness: f64,
    /// Whether work past the allowance is refused.
    is_strict: bool,
    expected: AtomicU64,
    done: AtomicU64,
    /// What it has added to the question's share.
    reported: AtomicU64,
}

impl<'a> Meter<'a> {
    /// The work between two reports: a few milliseconds.
    const INTERVAL: u64 = 1 << 19;
    /// Work is taken to need this much more than was expected, since a guess at the start of it is often far too low.
    const CUSHION: f64 = 2e7;

    pub(crate) fn new(watch: Watch<'a>) -> Self {
        let (share, spent, is_cancelled, expected, done, reported) = Default::default();
        let (progress, accuracy) = (Arc::new(Progress { watch, share, spent, is_cancelled }), Accuracy::default());
        Self {
            progress,
            accuracy,
            weight: 1.0,
            allowance: WORK_OF_A_QUESTION,
            thoroughness: 1.0,
            is_strict: false,
            expected,
            done,
            reported,
        }
    }

    /// Fails if `accuracy` cannot be had.
    pub(crate) fn asked(accuracy: Accuracy, watch: Watch<'a>) -> Result<Self> {
        let accuracy = accuracy.checked()?;
        Ok(Self { accuracy, thoroughness: (USUAL_MARGIN / accuracy.margin()).min(1.0), ..Self::new(watch) })
    }

    pub(crate) fn silent() -> Meter<'static> {
        Meter::new(&unwatched)
    }

    /// A meter with this allowance, whose progress no one is shown.
    pub(crate) fn within(allowance: f64) -> Meter<'static> {
        Meter { allowance, ..Meter::silent() }
    }

    /// A meter for this `share` of the work, with the same allowance.
    pub(crate) fn part(&self, share: f64) -> Self {
        let (progress, [expected, done, reported]) = (self.progress.clone(), Default::default());
        Self { progress, weight: self.weight * share, expected, done, reported, ..*self }
    }

    /// A meter for one of `count` equal parts, which share the allowance but each get the `least`.
    pub(crate) fn one_of(&self, count: usize, least: f64) -> Self {
        let allowance = (self.allowance / count as f64).max(least.min(self.allowance));
        Self { allowance, ..self.part(1.0 / count as f64) }
    }

    /// A fresh meter, for a last pass that is so many `times` as long as an attempt may be.
    pub(super) fn with_room_for(&self, times: f64) -> Self {
        Self { allowance: self.allowance * times, ..self.part(0.0) }
    }

    /// A meter for all of the work, with another allowance.
    pub(crate) fn with_allowance(&self, allowance: f64) -> Self {
        Self { allowance, ..self.part(1.0) }
    }

    /// The same, for estimates that need be no closer than `margin`.
    pub(crate) fn no_closer_than(self, margin: f64) -> Self {
        Self { accuracy: Accuracy { margin: Some(self.accuracy.margin().max(margin)), ..self.accuracy }, ..self }
    }

    /// The `exact` answer if it fits the allowance, and otherwise the `estimate`.
    pub(super) fn exact_or<T>(
        &self,
        exact: impl FnOnce(&Self) -> Result<T>,
        estimate: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let attempt = Self { is_strict: self.accuracy.method.is_none(), ..self.part(1.0) };
        if self.accuracy.method != Some(Method::Estimate) {
            match exact(&attempt) {
                Err(error) if error.kind() == ErrorKind::TooLarge && attempt.is_strict => {}
                answer => return answer.inspect(|_| attempt.finish()),
            }
        }
        let left = self.weight - attempt.reported.load(Ordering::Relaxed) as f64 / WHOLE;
        estimate(&Self { weight: left.max(0.0), is_strict: false, ..self.part(1.0) })
    }

    /// For an answer that cannot be estimated: work past the allowance is refused, unless it was asked for.
    pub(super) fn strict(&self) -> Self {
        Self { is_strict: self.accuracy.method != Some(Method::Exact), ..self.part(1.0) }
    }

    /// The work of the whole question so far.
    pub(crate) fn spent(&self) -> f64 {
        self.progress.spent.load(Ordering::Relaxed) as f64
    }

    /// The work with which to learn an estimate's play, in place of the `usual`. One who asks for a wide margin wants a
    /// quick answer, and would not see the last fraction of a point that more training gains.
    pub(super) fn training(&self, usual: f64) -> f64 {
        (self.thoroughness * usual).max(usual.min(LEAST_WORK))
    }

    pub(super) fn allowance(&self) -> f64 {
        self.allowance
    }

    pub(super) fn done(&self) -> f64 {
        self.done.load(Ordering::Relaxed) as f64
    }

    /// The work that may yet be done.
    pub(super) fn left(&self) -> f64 {
        if self.is_strict { self.allowance - self.done() } else { f64::INFINITY }
    }

    /// Fails if so much work would be too much.
    pub(super) fn check(&self, work: f64) -> Result<()> {
        if self.is_strict && work > self.allowance {
            return Err(too_large("it would take too long".to_owned()));
        }
        Ok(())
    }

    /// Fails if `work` is beyond the allowance, and otherwise expects it.
    pub(super) fn take_on(&self, work: f64) -> Result<()> {
        self.check(work).map(|()| self.expect(work))
    }

    /// Adds to the work against which progress is shown. It refuses nothing.
    pub(super) fn expect(&self, work: f64) {
        self.expected.fetch_add(work as u64, Ordering::Relaxed);
    }

    /// Counts `work` as done. Fails if the question has been cancelled, or a strict meter has overrun its allowance.
    pub(crate) fn advance(&self, work: f64) -> Result<()> {
        let work = work as u64;
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        let before = self.progress.spent.fetch_add(work, Ordering::Relaxed);
        if (before + work) / Self::INTERVAL != before / Self::INTERVAL {
            self.reach(done as f64 / (self.expected.load(Ordering::Relaxed).max(done) as f64 + Self::CUSHION));
            self.tell();
        }
        if self.progress.is_cancelled.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "the question was cancelled"));
        }
        self.check(done as f64 / OVERRUN)
    }

    /// Counts this part as done.
    pub(super) fn finish(&self) {
        self.reach(1.0);
    }

    /// Reports this `share` of the part as done. Progress never goes back, even when the work proves longer than
    /// expected.
    fn reach(&self, share: f64) {
        let reached = (share * self.weight * WHOLE) as u64;
        let gain = reached.saturating_sub(self.reported.fetch_max(reached, Ordering::Relaxed));
        self.progress.share.fetch_add(gain, Ordering::Relaxed);
    }

    fn tell(&self) {
        let share = self.progress.share.load(Ordering::Relaxed) as f64 / WHOLE;
        if (self.progress.watch)(share.min(1.0)).is_break() {
            self.progress.is_cancelled.store(true, Ordering::Relaxed);
        }
    }
}

pub(super) fn too_large(reason: String) -> Error {
    Error::new(ErrorKind::TooLarge, format!("the question is too large to solve exactly: {reason}"))
        .suggest("ask for an estimate")
}

pub(super) fn check_memory(bytes: f64) -> Result<()> {
    if bytes > MOST_BYTES {
        return Err(too_large(format!("it needs more memory, and the limit is {} MB", MOST_BYTES / 1e6)));
    }
    Ok(())
}

/// Each pair of rolled lives is reported on, which takes memory of its own.
pub(super) fn check_openings(openings: f64) -> Result<()> {
    if openings > MOST_OPENINGS {
        let [openings, most] = [openings, MOST_OPENINGS].map(text::amount);
        return Err(too_large(format!("it has {openings} starting positions, and the limit is {most}")));
    }
    Ok(())
}

/// Each bout of a mean over rolls, or of a career, is listed before any is solved.
pub(super) fn check_bouts(bouts: f64, meter: &Meter<'_>) -> Result<()> {
    meter.check(bouts * LEAST_WORK_OF_A_BOUT).and(check_memory(100.0 * bouts))
}
