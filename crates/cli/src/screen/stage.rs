//! The window: frames out, keys in, and the waiting between them.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use lanista::odds::Watch;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::{Line, Span};

use super::abilities;
use super::canvas::{ACCENT, Canvas, wrap};
use super::halt::{Halt, Result};
use super::repeats::{self, Asking};
use super::terminal::Terminal;
use crate::console;
use crate::failure::Failure;
use crate::style::Style;

/// A little under 24 rows, to leave room for a multiplexer's status line.
const SMALLEST: Size = Size::new(80, 22);
/// A larger window has the game in its middle.
const LARGEST: Size = Size::new(140, 44);
const FRAME: Duration = Duration::from_millis(30);
/// Given no time at all, crossterm does not look for keys.
const AN_INSTANT: Duration = Duration::from_millis(3);
const DOUBLE_TAP: Duration = Duration::from_millis(300);
/// The digits of the largest play.
const LONGEST_PASTED_NUMBER: usize = 19;

const REPEAT_IGNORED: &str = "Pause before you repeat a key.";
const PASTE_IGNORED: &str = "Pasted text is ignored.";
const OTHER_ALPHABET: &str = "Use the digits, Enter, Tab or Esc.";

/// Draws a whole screen into the area that it is given.
pub type Painter<'a> = &'a dyn Fn(&mut Canvas, Rect);

pub struct Stage {
    terminal: Terminal,
    shown: Buffer,
    /// The last frame, without its note.
    painted: Buffer,
    /// Why the last key did nothing. It stands in place of the title until the next.
    note: Option<&'static str>,
    has_colour: bool,
    has_unicode: bool,
    animates: bool,
    /// Keys that came while something else was going on.
    typed_ahead: VecDeque<KeyCode>,
    asking: Option<Asking>,
    /// Dropped after `terminal`, and so printed once that is restored.
    parting_words: PartingWords,
}

#[derive(Default)]
struct PartingWords(Vec<String>);

impl Drop for PartingWords {
    fn drop(&mut self) {
        console::notices(&self.0);
    }
}

impl Stage {
    pub fn open(style: Style) -> Result<Self> {
        let terminal = Terminal::take()?;
        // crossterm watches for resizes only from its first poll, so one just after the first frame would be lost.
        event::poll(Duration::ZERO)?;
        Ok(Self {
            terminal,
            shown: Buffer::default(),
            painted: Buffer::default(),
            note: None,
            has_colour: abilities::has_colour(),
            has_unicode: abilities::has_unicode(),
            asking: None,
            animates: !style.no_pause,
            typed_ahead: VecDeque::new(),
            parting_words: PartingWords::default(),
        })
    }

    pub fn say_on_leaving(&mut self, notice: String) {
        self.parting_words.0.push(notice);
    }

    /// Shows a screen, at whatever size the window takes, until a key is pressed. Letters come in lower case.
    pub fn key(&mut self, asking: Asking, paint: Painter<'_>) -> Result<KeyCode> {
        self.asking = Some(asking);
        let before = self.painted.clone();
        self.draw(paint)?;
        // A letter outside ASCII that changed nothing suggests a keyboard on which the lettered keys cannot be typed.
        let was_foreign = matches!(repeats::last_key(), Some(KeyCode::Char(letter)) if !letter.is_ascii());
        if was_foreign && self.painted == before {
            self.note = Some(OTHER_ALPHABET);
        }
        if self.typed_ahead.is_empty() {
            self.listen(Some(AN_INSTANT))?;
        }
        let mut was_waiting = true;
        loop {
            while let Some(key) = self.typed_ahead.pop_front() {
                self.note = (!repeats::is_meant(key, asking, was_waiting)).then_some(REPEAT_IGNORED);
                if self.note.is_none() {
                    return Ok(key);
                }
            }
            self.draw(paint)?;
            self.listen(None)?;
            was_waiting = false;
        }
    }

    /// If Enter closed the screen, swallows any second tap of it, which a story would take for a choice.
    pub fn outlast_enter(&mut self) -> Result {
        while repeats::last_key() == Some(KeyCode::Enter) && event::poll(DOUBLE_TAP)? {
            self.listen(None)?;
        }
        Ok(())
    }

    /// Paints moments from 0 to 1. A key cuts it short, and also does its own work if `key_counts`.
    pub fn animate(&mut self, length: Duration, key_counts: bool, paint: &dyn Fn(&mut Canvas, Rect, f64)) -> Result {
        let started = Instant::now();
        self.asking = None;
        let unfinished = || Some(started.elapsed().div_duration_f64(length)).filter(|&moment| moment < 1.0);
        while let Some(moment) = unfinished().filter(|_| self.animates && self.typed_ahead.is_empty()) {
            self.draw(&|canvas, area| paint(canvas, area, moment))?;
            self.listen(Some(FRAME))?;
            if !key_counts && let Some(key) = self.typed_ahead.pop_front() {
                repeats::use_up(key);
                break;
            }
        }
        Ok(())
    }

    /// Does `work` on another thread. If it proves long, the last line says so, and Esc gives it up with `None`.
    pub fn wait_for<T: Send + 'static>(
        &mut self,
        doing: &str,
        paint: Painter<'_>,
        work: impl FnOnce(Watch<'_>) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        const QUICK: Duration = Duration::from_millis(200);
        let (started, percent, (sender, receiver)) = (Instant::now(), Arc::new(AtomicU8::new(0)), mpsc::channel());
        let reported = Arc::downgrade(&percent);
        std::thread::Builder::new().spawn(move || {
            // No one is listening if the work was given up, and then it may stop.
            let watch = |share: f64| match reported.upgrade() {
                Some(percent) => {
                    percent.store((100.0 * share) as u8, Ordering::Relaxed);
                    ControlFlow::Continue(())
                }
                None => ControlFlow::Break(()),
            };
            let _ = sender.send(work(&watch));
        })?;
        let mut patience = QUICK;
        loop {
            match receiver.recv_timeout(std::mem::take(&mut patience)) {
                Ok(answer) => return Ok(Some(answer)),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(_) => return Err(Failure::Other("the game stopped on an internal fault".to_owned()).into()),
            }
            let spinner = ['|', '/', '-', '\\'][(started.elapsed().as_millis() / 120 % 4) as usize];
            let progress = match percent.load(Ordering::Relaxed) {
                0 => format!("{} s", started.elapsed().as_secs()),
                percent => format!("{percent}%"),
            };
            self.draw(&|canvas, area| {
                paint(canvas, area);
                let row = Rect { y: area.bottom() - 1, height: 1, ..area };
                canvas.clear(row);
                canvas.line(row, Line::styled(format!("{spinner} {doing}: {progress}   [Esc] Cancel"), ACCENT));
            })?;
            let earlier = self.typed_ahead.len();
            self.listen(Some(FRAME))?;
            if self.typed_ahead.get(earlier) == Some(&KeyCode::Esc) {
                repeats::use_up(KeyCode::Esc);
                self.typed_ahead.clear();
                return Ok(None);
            }
        }
    }

    fn fits(&self) -> bool {
        self.shown.area.width >= SMALLEST.width && self.shown.area.height >= SMALLEST.height
    }

    fn draw(&mut self, paint: Painter<'_>) -> Result {
        let (width, height) = crossterm::terminal::size()?;
        let (window, mut frame) = (Rect::new(0, 0, width.min(2000), height.min(1000)), Vec::new());
        queue!(frame, BeginSynchronizedUpdate)?;
        if self.terminal.was_wiped() || window != self.shown.area {
            self.shown = Buffer::empty(window);
            queue!(frame, Clear(ClearType::All))?;
        }
        let mut canvas = Canvas::new(window, self.has_colour, self.has_unicode);
        if self.fits() {
            let width = Constraint::Length(LARGEST.width.min(width - 2));
            let area = window.centered(width, Constraint::Length(LARGEST.height.min(height)));
            paint(&mut canvas, area);
            self.painted.clone_from(canvas.buffer());
            self.note.inspect(|note| canvas.line(area, Span::raw(format!(" {note} "))));
        } else {
            let Size { width: columns, height: rows } = SMALLEST;
            let text = format!(
                "The window is too small: it is {width}x{height}, and the game needs {columns}x{rows}.\n\
                 Enlarge it, or press Ctrl-C and play with --plain."
            );
            canvas.lines(window, wrap(&text, width, ACCENT));
        }
        let next = canvas.finish();
        CrosstermBackend::new(&mut frame).draw(self.shown.diff(&next).into_iter())?;
        queue!(frame, EndSynchronizedUpdate)?;
        self.shown = next;
        Ok(self.terminal.show(&frame)?)
    }

    /// Takes in all the events that come together, if any comes `within` that time.
    fn listen(&mut self, within: Option<Duration>) -> Result {
        let (earlier, mut more) = (self.typed_ahead.len(), within.map_or(Ok(true), event::poll)?);
        while more {
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key)?,
                Event::Paste(text) => self.paste(text.trim()),
                // A window that shrinks and grows again has the same size, but has lost some of its text.
                Event::Resize(..) => self.terminal.wipe(),
                _ => {}
            }
            more = event::poll(AN_INSTANT)?;
        }
        // Not every terminal marks a paste, but no one types two words in an instant.
        let is_a_gap = |keys: &[KeyCode]| matches!(keys, [KeyCode::Char(_), KeyCode::Char(' '), KeyCode::Char('!'..)]);
        if self.typed_ahead.make_contiguous()[earlier..].windows(3).any(is_a_gap) {
            self.typed_ahead.truncate(earlier);
            self.note = Some(PASTE_IGNORED);
        }
        Ok(())
    }

    /// A paste makes no move. It may fill in a number, which still needs Enter.
    fn paste(&mut self, text: &str) {
        let is_a_number = text.len() <= LONGEST_PASTED_NUMBER && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_a_number && self.asking == Some(Asking::Number) && self.fits() {
            self.typed_ahead.extend(text.chars().map(KeyCode::Char));
        } else {
            self.note = Some(PASTE_IGNORED);
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result {
        let code = match (key.modifiers.difference(KeyModifiers::SHIFT), key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => return Err(Halt::Interrupted),
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => {
                self.terminal.suspend();
                None
            }
            (KeyModifiers::CONTROL, KeyCode::Char('l')) => {
                self.terminal.wipe();
                None
            }
            (KeyModifiers::CONTROL, KeyCode::Char('d')) => Some(KeyCode::Esc),
            (KeyModifiers::CONTROL, KeyCode::Char('h')) => Some(KeyCode::Backspace),
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => Some(KeyCode::Enter),
            (KeyModifiers::CONTROL | KeyModifiers::ALT, _) => None,
            (_, KeyCode::Char(letter)) => letter.to_lowercase().next().map(KeyCode::Char),
            (_, code) => Some(code),
        };
        // While the window is too small to show the game, only Esc counts, so that no move is made blind.
        let fits = self.fits();
        self.typed_ahead.extend(code.filter(|&code| fits || code == KeyCode::Esc));
        Ok(())
    }
}
