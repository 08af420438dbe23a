//! Takes the terminal over, and gives it back on every way out.
//!
//! Signals are answered on a thread of their own, so that they work whatever the game is busy with.
//! The lock on standard output keeps that thread from cutting into a frame.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};

/// Whether no one holds a [`Terminal`].
static UNWANTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// Whether the terminal is as the shell left it.
static RELEASED: AtomicBool = AtomicBool::new(true);
/// Whether the last frame may no longer be there.
static WIPED: AtomicBool = AtomicBool::new(true);

/// The terminal is ours until this is dropped.
pub struct Terminal(());

impl Terminal {
    pub fn take() -> io::Result<Self> {
        static GUARDED: Once = Once::new();
        let mut guarded = Ok(());
        GUARDED.call_once(|| guarded = guard());
        guarded?;
        UNWANTED.store(false, SeqCst);
        let terminal = Self(());
        enter().map(|()| terminal)
    }

    pub fn show(&self, frame: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if !RELEASED.load(SeqCst) {
            out.write_all(frame)?;
        }
        out.flush()
    }

    pub fn wipe(&self) {
        WIPED.store(true, SeqCst);
    }

    /// True once after each time that the whole frame must be drawn again.
    pub fn was_wiped(&self) -> bool {
        WIPED.swap(false, SeqCst)
    }

    /// Does what Ctrl-Z does outside raw mode.
    pub fn suspend(&self) {
        #[cfg(unix)]
        signals::suspend_job();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _between_signals = io::stdout().lock();
        leave();
        UNWANTED.store(true, SeqCst);
    }
}

pub fn end_as_interrupted() -> ! {
    // A shell stops its script only if the program died of the signal.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    std::process::exit(130)
}

fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    enable_raw_mode()?;
    RELEASED.store(false, SeqCst);
    WIPED.store(true, SeqCst);
    // On Windows crossterm reads a paste as keys, whatever the terminal is asked.
    if cfg!(unix) {
        execute!(out, EnableBracketedPaste)?;
    }
    execute!(out, EnterAlternateScreen, Hide)
}

fn leave() {
    let mut out = io::stdout().lock();
    if !RELEASED.load(SeqCst) {
        // If these fail, the terminal has gone.
        let _ = execute!(out, SetAttribute(Attribute::Reset), LeaveAlternateScreen, Show);
        let _ = execute!(out, DisableBracketedPaste);
        let _ = disable_raw_mode();
        RELEASED.store(true, SeqCst);
    }
}

fn guard() -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
    }));
    #[cfg(unix)]
    signals::watch()?;
    Ok(())
}

#[cfg(unix)]
mod signals {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::time::Duration;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::termios::tcgetpgrp;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::{UNWANTED, enter, leave};

    /// A job that runs in the background is not always told when it is brought back, so it must look.
    const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

    pub fn watch() -> io::Result<()> {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        for signal in fatal.into_iter().chain([SIGTSTP]) {
            // In line mode there is nothing to restore, and a signal does what it always does.
            signal_hook::flag::register_conditional_default(signal, UNWANTED.clone())?;
        }
        // In the background a read from the terminal stops every thread, ours too, so the handler must end the program.
        let in_background = Arc::new(AtomicBool::new(false));
        for signal in fatal {
            signal_hook::flag::register_conditional_default(signal, in_background.clone())?;
        }
        let signals = Signals::new(fatal.into_iter().chain([SIGTSTP, SIGCONT]))?;
        thread::Builder::new().spawn(move || serve(signals, &in_background))?;
        thread::Builder::new().spawn(end_with_the_terminal).map(drop)
    }

    /// `kill` ends a suspended job with two signals at once. One thread answers both, so that it cannot die half way back.
    fn serve(mut signals: Signals, in_background: &AtomicBool) {
        let mut is_away = false;
        loop {
            for signal in if is_away { signals.pending() } else { signals.wait() } {
                is_away |= answer(signal);
            }
            let must_wait = is_away && tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp());
            in_background.store(must_wait, SeqCst);
            if must_wait {
                thread::sleep(BETWEEN_LOOKS);
            } else if std::mem::take(&mut is_away) {
                come_back();
            }
        }
    }

    /// Returns whether the terminal has been given up.
    fn answer(signal: i32) -> bool {
        let _between_frames = io::stdout().lock();
        if UNWANTED.load(SeqCst) && matches!(signal, SIGTSTP | SIGCONT) {
            return false;
        }
        leave();
        // This ends the program, or stops it until it is continued.
        let _ = emulate_default_handler(signal);
        true
    }

    fn come_back() {
        let _between_frames = io::stdout().lock();
        if !UNWANTED.load(SeqCst) && enter().is_err() {
            let _ = emulate_default_handler(SIGHUP);
        }
        // A resize is the one event that can be sent to the thread that waits for a key.
        let _ = raise(SIGWINCH);
    }

    /// A terminal can vanish without a SIGHUP, and crossterm would then read from it for ever.
    fn end_with_the_terminal() {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
            let _ = emulate_default_handler(SIGHUP);
        }
    }

    pub fn suspend_job() {
        // A program that leads its session has no shell to continue it.
        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }
}
