//! Runs a program in a real pseudo-terminal, and reads its screen as a player would.
//! Every wait is for a condition, so a loaded machine makes a test slower but not wrong.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(60);
const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub const ENTER: &str = "\r";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const CTRL_C: &str = "\x03";

/// A program that has yet to start.
pub struct Launch {
    command: CommandBuilder,
    size: PtySize,
}

struct Output {
    parser: vt100::Parser,
    bytes: Vec<u8>,
    ended: bool,
}

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Arc<Mutex<Output>>,
    /// The line settings before the program ran.
    first_settings: String,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// Polls until `found` gives something.
pub fn eventually<T>(mut found: impl FnMut() -> Option<T>, complaint: impl Fn() -> String) -> T {
    let started = Instant::now();
    loop {
        match found() {
            Some(found) => return found,
            None if started.elapsed() > PATIENCE => panic!("{}", complaint()),
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn settings(master: &dyn MasterPty) -> String {
    #[cfg(unix)]
    return format!("{:?}", master.get_termios().map(|all| (all.input_flags, all.output_flags, all.local_flags)));
    #[cfg(not(unix))]
    String::new()
}

impl Launch {
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: size(columns, rows), ..self }
    }

    pub fn into_command(self) -> CommandBuilder {
        self.command
    }

    pub fn start(self) -> Pty {
        let pair = native_pty_system().openpty(self.size).unwrap();
        let first_settings = settings(&*pair.master);
        let child = pair.slave.spawn_command(self.command).unwrap();
        let parser = vt100::Parser::new(self.size.rows, self.size.cols, 0);
        let output = Arc::new(Mutex::new(Output { parser, bytes: Vec::new(), ended: false }));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&output));
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                let mut output = shared.lock().unwrap();
                output.parser.process(&chunk[..count]);
                output.bytes.extend(&chunk[..count]);
            }
            shared.lock().unwrap().ended = true;
        });
        Pty { keyboard: pair.master.take_writer().unwrap(), master: pair.master, child, output, first_settings }
    }
}

impl Output {
    fn is_in_mid_frame(&self) -> bool {
        let last_mark = self.bytes.windows(FRAME_END.len()).rfind(|mark| [FRAME_START, FRAME_END].contains(mark));
        last_mark == Some(FRAME_START)
    }

    fn text(&self) -> String {
        let screen = self.parser.screen();
        screen.rows(0, screen.size().1).map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}

impl Pty {
    /// The program at 80 by 24, working in `folder` and keeping its saves there.
    pub fn lanista(folder: &Path, arguments: &[&str]) -> Launch {
        Self::program(env!("CARGO_BIN_EXE_lanista"), folder, arguments)
    }

    pub fn program(program: impl AsRef<OsStr>, folder: &Path, arguments: &[&str]) -> Launch {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(folder);
        command.env_remove("NO_COLOR");
        Launch { command, size: size(80, 24) }
            .env("TERM", "xterm-256color")
            .env("LC_ALL", "C.UTF-8")
            .env("LANISTA_DATA", folder)
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
        self
    }

    /// Presses a key afresh, and not as the tail of a double tap.
    pub fn press_after_a_pause(&mut self, keys: &str) -> &mut Self {
        std::thread::sleep(Duration::from_millis(1200));
        self.press(keys)
    }

    /// As a terminal pastes: marked, if the program has asked for that.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        let (start, end) = if self.screen().bracketed_paste() { ("\x1b[200~", "\x1b[201~") } else { ("", "") };
        self.press(&format!("{start}{text}{end}"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.output.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    /// What the screen holds now, a line for each row.
    pub fn text(&self) -> String {
        self.output.lock().unwrap().text()
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().parser.screen().clone()
    }

    /// All that the program has written.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().bytes).into_owned()
    }

    /// Waits for a whole frame that `shows` what is `wanted`, and returns its text.
    pub fn wait_until(&self, wanted: &str, shows: impl Fn(&str) -> bool) -> String {
        let look = || {
            let output = self.output.lock().unwrap();
            let text = output.text();
            let is_there = !output.is_in_mid_frame() && shows(&text);
            (is_there || output.ended).then_some((is_there, text))
        };
        let (is_there, text) = eventually(look, || format!("never saw {wanted:?} in:\n{}", self.text()));
        assert!(is_there, "the program ended without showing {wanted:?}:\n{text}");
        text
    }

    pub fn wait_for(&self, wanted: &str) -> String {
        self.wait_until(wanted, |text| text.contains(wanted))
    }

    /// How many frames have been drawn.
    pub fn frames(&self) -> usize {
        self.output.lock().unwrap().bytes.windows(FRAME_END.len()).filter(|&mark| mark == FRAME_END).count()
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Whether the shell would find the terminal as it left it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && settings(&*self.master) == self.first_settings
    }

    /// Waits for the program to end, and for the last of its output.
    pub fn exit(&mut self) -> ExitStatus {
        let output = Arc::clone(&self.output);
        let ended = || self.child.try_wait().unwrap().filter(|_| output.lock().unwrap().ended);
        eventually(ended, || format!("the program is still running:\n{}", output.lock().unwrap().text()))
    }

    pub fn exit_code(&mut self) -> u32 {
        self.exit().exit_code()
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let pid = rustix::process::Pid::from_raw(self.pid() as i32).unwrap();
        rustix::process::kill_process(pid, signal).unwrap();
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
