//! Keeps a key that is held, or tapped twice, from answering a question that the player has not seen.
//!
//! A terminal does not say when a key is let go. So once the question changes, the key that changed it counts for
//! nothing until it pauses, or another is pressed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

/// Longer than keyboards wait before they repeat a held key, which under X11 is 660 ms.
const PAUSE: Duration = Duration::from_millis(700);

/// What a screen wants a key for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asking {
    Menu,
    List,
    Move,
    Reward,
    Number,
    WhetherToGoOn,
    Training,
    Confirmation,
    Dismissal,
    Patience,
    Page,
    Review,
}

#[derive(Clone, Copy)]
struct Press {
    key: KeyCode,
    /// What it answered. Its repeats may answer the same.
    answered: Asking,
    latest: Instant,
}

/// This is a static because the menu and each game open a screen of their own, and a held key carries over from one to
/// the next.
fn last_press() -> MutexGuard<'static, Option<Press>> {
    static LAST: Mutex<Option<Press>> = Mutex::new(None);
    LAST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether `key` is meant for what is now being asked. One that `was_waiting` came before that was shown.
pub fn is_meant(key: KeyCode, asking: Asking, was_waiting: bool) -> bool {
    use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
    // These decide nothing, and Up both opens the log and scrolls it.
    let only_moves = matches!(key, Up | Down | Left | Right | PageUp | PageDown | Home | End);
    let mut last = last_press();
    let repeated = last.filter(|last| !only_moves && last.key == key && (was_waiting || last.latest.elapsed() < PAUSE));
    let answered = repeated.map_or(asking, |last| last.answered);
    *last = Some(Press { key, answered, latest: Instant::now() });
    answered == asking
}

/// Takes note of a key that a wait or an animation used up, so that its repeats answer nothing after that.
pub fn use_up(key: KeyCode) {
    *last_press() = Some(Press { key, answered: Asking::Patience, latest: Instant::now() });
}

pub fn last_key() -> Option<KeyCode> {
    last_press().map(|last| last.key)
}
