//! The window: frames out, keys in, and the waiting between them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use lanista::solve::Progress;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;

use super::canvas::{ACCENT, Canvas, wrap};
use super::terminal::Terminal;
use super::{Halt, Result};
use crate::console;
use crate::failure::Failure;
use crate::front::Style;

/// A little under 24 rows, to leave room for a multiplexer's status line.
const SMALLEST: Size = Size::new(80, 22);
/// A larger window has the game in its middle.
const LARGEST: Size = Size::new(140, 44);
const FRAME: Duration = Duration::from_millis(30);

/// Draws a whole screen into the area that it is given.
pub type Painter<'a> = &'a dyn Fn(&mut Canvas, Rect);

pub struct Stage {
    terminal: Terminal,
    shown: Buffer,
    has_colour: bool,
    animates: bool,
    /// Keys that came while something else was going on.
    typed_ahead: VecDeque<KeyCode>,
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
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            animates: !style.no_pause,
            typed_ahead: VecDeque::new(),
            parting_words: PartingWords::default(),
        })
    }

    pub fn say_on_leaving(&mut self, notice: String) {
        self.parting_words.0.push(notice);
    }

    /// Shows a screen, at whatever size the window takes, until a key is pressed. Letters come in lower case.
    pub fn key(&mut self, paint: Painter<'_>) -> Result<KeyCode> {
        loop {
            self.draw(paint)?;
            if let Some(key) = self.typed_ahead.pop_front() {
                return Ok(key);
            }
            self.listen(None)?;
        }
    }

    /// Paints moments from 0 to 1. A key cuts it short, and also does its own work if `key_counts`.
    pub fn animate(&mut self, length: Duration, key_counts: bool, paint: &dyn Fn(&mut Canvas, Rect, f64)) -> Result {
        let started = Instant::now();
        let unfinished = || Some(started.elapsed().div_duration_f64(length)).filter(|&moment| moment < 1.0);
        while let Some(moment) = unfinished().filter(|_| self.animates && self.typed_ahead.is_empty()) {
            self.draw(&|canvas, area| paint(canvas, area, moment))?;
            self.listen(Some(FRAME))?;
            if !key_counts && self.typed_ahead.pop_front().is_some() {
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
        work: impl FnOnce(Progress<'_>) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        const QUICK: Duration = Duration::from_millis(200);
        let (started, percent, (sender, receiver)) = (Instant::now(), Arc::new(AtomicU8::new(0)), mpsc::channel());
        let reported = Arc::clone(&percent);
        std::thread::Builder::new().spawn(move || {
            // No one is listening if the work was given up.
            let _ = sender.send(work(&|share| reported.store((100.0 * share) as u8, Ordering::Relaxed)));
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
        let mut canvas = Canvas::new(window, self.has_colour);
        if self.fits() {
            let width = Constraint::Length(LARGEST.width.min(width - 2));
            paint(&mut canvas, window.centered(width, Constraint::Length(LARGEST.height.min(height))));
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

    /// Takes in one event, if it comes `within` that time.
    fn listen(&mut self, within: Option<Duration>) -> Result {
        if !within.map_or(Ok(true), event::poll)? {
            return Ok(());
        }
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key)?,
            // A window that shrinks and grows again has the same size, but has lost some of its text.
            Event::Resize(..) => self.terminal.wipe(),
            _ => {}
        }
        Ok(())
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
        // No move is made unseen.
        let fits = self.fits();
        self.typed_ahead.extend(code.filter(|&code| fits || code == KeyCode::Esc));
        Ok(())
    }
}
