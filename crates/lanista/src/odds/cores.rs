//! Shares work among the processor's cores.

use crate::Result;

/// Whether [`map_all`] can use more than one core.
pub(crate) const ARE_SEVERAL: bool = cfg!(feature = "parallel");

/// Maps in order, on every core if the `parallel` feature is on. The result is the same either way.
pub(crate) fn map_all<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<U> + Sync + Send,
) -> Result<Vec<U>> {
    let items: Vec<T> = items.into_iter().collect();
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use std::sync::atomic::{AtomicUsize, Ordering};

        use rayon::prelude::*;
        // Work after a failure is skipped, and work before it is not, so the error is always that of the first.
        let failed = AtomicUsize::new(usize::MAX);
        let attempt = |(index, item)| {
            let note = |_: &crate::Error| _ = failed.fetch_min(index, Ordering::Relaxed);
            (index < failed.load(Ordering::Relaxed)).then(|| work(item).inspect_err(note))
        };
        return items.into_par_iter().enumerate().map(attempt).collect::<Vec<_>>().into_iter().flatten().collect();
    }
    items.into_iter().map(work).collect()
}
