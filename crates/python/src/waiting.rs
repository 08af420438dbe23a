//! Runs the library on other threads, so that Python's own go on meanwhile and Ctrl-C is heard.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use lanista::odds::Watch;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::faults::raised;

const BETWEEN_LOOKS_FOR_A_SIGNAL: Duration = Duration::from_millis(50);
/// That of a program's main thread, for which the library's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// Each of Python's threads keeps a pool, so that a short call never queues behind another thread's long one.
    static IDLE: Cell<Option<Workers>> = const { Cell::new(None) };
}

struct Workers {
    pool: ThreadPool,
    process: u32,
}

impl Workers {
    fn take() -> PyResult<Self> {
        let process = std::process::id();
        match IDLE.take() {
            Some(idle) if idle.process == process => return Ok(idle),
            // After a fork, as by `multiprocessing`, the pool's threads are gone, and its locks may be held for ever.
            inherited => std::mem::forget(inherited),
        }
        // Without a handler, a panic would end the interpreter.
        let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES).panic_handler(drop);
        Ok(Self { pool: builder.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?, process })
    }
}

/// Waits for `work` without the interpreter's lock. If a signal raises an exception meanwhile, that is returned at once,
/// and the work is cancelled through its watcher. Work that has no use for a watcher runs to its end unseen.
pub fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Watch<'_>) -> lanista::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (workers, is_given_up) = (Workers::take()?, Arc::new(AtomicBool::new(false)));
    let (sender, mut receiver) = mpsc::channel();
    let should_stop = is_given_up.clone();
    workers.pool.spawn(move || {
        let watch =
            |_| if should_stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        // No one is left to tell if the call was given up.
        _ = sender.send(work(&watch));
    });
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(BETWEEN_LOOKS_FOR_A_SIGNAL)) {
            Ok(answer) => {
                IDLE.set(Some(workers));
                return answer.map_err(raised);
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| is_given_up.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the engine has failed")),
        }
    }
}
