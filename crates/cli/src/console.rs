//! Standard input, output and error. Results go to the output; everything else goes to the error stream.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lanista::design::Summary;
use lanista::odds::Watch;
use lanista::text::printable;
use serde::Serialize;

use crate::failure::{Failure, Result};

/// A longer typed line means nothing.
const LONGEST_TYPED_LINE: usize = 1000;

pub fn is_a_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn print(text: &str) -> Result {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub fn print_json(value: &impl Serialize) -> Result {
    let json = serde_json::to_string_pretty(value).map_err(|error| Failure::Other(error.to_string()))?;
    print(&(json + "\n"))
}

/// Prints `answer` as JSON for a program, or else its `summary` for a person.
pub fn summarise(json: bool, answer: &impl Serialize, summary: impl FnOnce() -> lanista::Result<Summary>) -> Result {
    if json { print_json(answer) } else { print(&summary()?.to_text()) }
}

pub fn notice(text: impl Display) {
    let lines: String = text.to_string().lines().map(|line| printable(line) + "\n").collect();
    // With the error stream closed there is no one left to tell.
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// Shows an answer's notices, less any that have been shown already.
pub fn notices(notices: &[String]) {
    notices.iter().for_each(|each| notice_once(each, each));
}

/// Shows `in_full` in place of the notice `told`, unless that has been shown already.
pub fn notice_once(told: &str, in_full: impl Display) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if TOLD.lock().is_ok_and(|mut all| all.insert(told.to_owned())) {
        notice(in_full);
    }
}

/// Reads up to the first byte that `ends` a line, keeping `most` bytes and one more. `None` is the end of the input.
pub fn read_line(most: usize, ends: impl Fn(u8) -> bool) -> io::Result<Option<(Vec<u8>, Option<u8>)>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    loop {
        let buffer = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        if buffer.is_empty() {
            return Ok((!line.is_empty()).then_some((line, None)));
        }
        let end = buffer.iter().position(|&byte| ends(byte));
        let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
        line.extend_from_slice(&buffer[..length.min(most + 1 - line.len())]);
        input.consume(length + usize::from(ending.is_some()));
        if ending.is_some() {
            return Ok(Some((line, ending)));
        }
    }
}

/// Prompts for a line. One that is too long or not UTF-8 comes back as U+FFFD, which is no command.
/// Unless a terminal has shown the typing, it is echoed, so that the output reads as the teletype did.
pub fn ask(prompt: &str) -> Result<Option<String>> {
    static AFTER_CARRIAGE_RETURN: AtomicBool = AtomicBool::new(false);
    print(prompt)?;
    let bytes = loop {
        let Some((bytes, ending)) = read_line(LONGEST_TYPED_LINE, |byte| byte == b'\n' || byte == b'\r')? else {
            return print("\n").map(|()| None);
        };
        let after_return = AFTER_CARRIAGE_RETURN.swap(ending == Some(b'\r'), Ordering::Relaxed);
        if !(after_return && bytes.is_empty() && ending == Some(b'\n')) {
            break bytes;
        }
    };
    let line = String::from_utf8(bytes).ok().filter(|line| line.len() <= LONGEST_TYPED_LINE);
    let line = line.map_or(char::REPLACEMENT_CHARACTER.into(), |line| printable(line.trim_start_matches('\u{feff}')));
    if !is_a_terminal() {
        print(&format!("{line}\n"))?;
    }
    Ok(Some(line))
}

/// Runs `work`, and on a terminal shows its progress once it has proved long.
pub fn with_progress<T>(work: impl FnOnce(Watch<'_>) -> T) -> T {
    const QUICK: Duration = Duration::from_millis(700);
    let (started, bar) = (Instant::now(), OnceLock::new());
    let answer = work(&|share| {
        if started.elapsed() >= QUICK && io::stderr().is_terminal() {
            let style = || {
                ProgressStyle::with_template("Solving {bar:40} {pos}%").unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            bar.get_or_init(|| ProgressBar::new(100).with_style(style()))
                .set_position(((100.0 * share) as u64).min(99));
        }
        ControlFlow::Continue(())
    });
    bar.get().inspect(|bar| bar.finish_and_clear());
    answer
}

/// A seed that no one chose.
pub fn fresh_seed() -> u64 {
    let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
    getrandom::u64().unwrap_or_else(|_| clock())
}
