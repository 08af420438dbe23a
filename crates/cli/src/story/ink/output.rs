//! A story's text, made into lines as ink's reference runtime makes them.
//!
//! bladeink's own output loses the spaces between two calls in a function, adds line breaks after a string in one, and
//! panics at glue after a letter outside ASCII. So it is given no text, and all of it comes here.

use std::collections::VecDeque;
use std::mem::take;

/// The start of the tag with which lanista.ink asks for a game.
const GAME_TAG: &str = "lanista:";
const BLANKS: [char; 2] = [' ', '\t'];

/// Text and its tags.
pub type Line = (String, Vec<String>);

#[derive(Default)]
pub struct Output {
    finished: VecDeque<Line>,
    /// Its line break is not final until text follows, since glue may yet take it away.
    line: Run,
    tags: Vec<String>,
    /// The strings that are being built, the innermost last.
    strings: Vec<Run>,
    tag: Option<String>,
    calls: Vec<Call>,
    /// How many of `calls`, from the outermost, have printed something.
    calls_with_text: usize,
}

#[derive(Default)]
struct Run {
    text: String,
    /// Past this there is only white space, which can still be trimmed.
    settled: usize,
    has_break: bool,
    is_glued: bool,
}

/// Where the output stood when a function was called.
struct Call {
    strings: usize,
    length: usize,
}

impl Run {
    fn trim_to(&mut self, length: usize) {
        self.text.truncate(length.max(self.settled));
        self.has_break = self.text[self.settled..].contains('\n');
    }
}

fn single_spaced(text: &str) -> String {
    let spaced = |line: &str| line.split(BLANKS).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    text.split('\n').map(spaced).collect::<Vec<_>>().join("\n")
}

impl Output {
    fn run(&mut self) -> &mut Run {
        self.strings.last_mut().unwrap_or(&mut self.line)
    }

    pub fn print(&mut self, text: &str) {
        if let Some(tag) = &mut self.tag {
            return tag.push_str(text);
        }
        if !text.trim_matches(BLANKS).is_empty() {
            self.finish_broken_line();
            if self.starts_a_function() {
                self.calls_with_text = self.calls.len();
            }
            let run = self.run();
            (run.settled, run.has_break, run.is_glued) = (run.text.len() + text.len(), false, false);
        }
        self.run().text.push_str(text);
    }

    /// Returns whether this ends a line that asks for a game, after which the story must not run on.
    pub fn line_break(&mut self) -> bool {
        let starts_a_function = self.starts_a_function();
        let is_tagged = self.strings.is_empty() && !self.tags.is_empty();
        let run = self.run();
        if !(starts_a_function || run.is_glued || run.has_break) && (is_tagged || !run.text.is_empty()) {
            run.text.push('\n');
            run.has_break = true;
        }
        self.line.has_break && self.tags.iter().any(|tag| tag.starts_with(GAME_TAG))
    }

    pub fn glue(&mut self) {
        let run = self.run();
        run.is_glued = true;
        if let Some(at) = run.has_break.then(|| run.text[run.settled..].find('\n')).flatten() {
            let (length, strings) = (run.settled + at, self.strings.len());
            self.run().trim_to(length);
            let silent = self.calls[self.calls_with_text..].iter_mut().filter(|call| call.strings == strings);
            silent.for_each(|call| call.length = call.length.min(length));
        }
    }

    pub fn begin_string(&mut self) {
        self.strings.push(Run::default());
    }

    pub fn end_string(&mut self) -> String {
        self.strings.pop().unwrap_or_default().text
    }

    pub fn begin_tag(&mut self) {
        self.finish_broken_line();
        self.tag = Some(String::new());
    }

    /// Returns the tag if it is in a string, and so belongs to a choice.
    pub fn end_tag(&mut self) -> Option<String> {
        let tag = single_spaced(&self.tag.take()?);
        if !self.strings.is_empty() {
            return Some(tag);
        }
        if self.starts_a_function() {
            self.calls_with_text = self.calls.len();
        }
        self.line.settled = self.line.text.len();
        self.tags.push(tag);
        None
    }

    pub fn enter_function(&mut self) {
        let length = self.run().text.len();
        self.calls.push(Call { strings: self.strings.len(), length });
    }

    /// ink trims the white space from the end of a function's text.
    pub fn leave_function(&mut self) {
        let Some(call) = self.calls.pop() else { return };
        let has_text = self.calls_with_text > self.calls.len();
        self.calls_with_text = self.calls_with_text.min(self.calls.len());
        self.run().trim_to(if has_text { 0 } else { call.length });
    }

    /// Whether the innermost function has printed nothing yet. ink drops a line break at that point.
    fn starts_a_function(&self) -> bool {
        self.calls_with_text < self.calls.len()
            && self.calls.last().is_some_and(|call| call.strings == self.strings.len())
    }

    fn finish_broken_line(&mut self) {
        if self.strings.is_empty() && self.line.has_break {
            self.finish_line();
        }
    }

    /// For when the story stops, so that nothing can be glued on.
    pub fn finish_line(&mut self) {
        let (line, tags) = (take(&mut self.line), take(&mut self.tags));
        if !line.text.is_empty() || !tags.is_empty() {
            self.finished.push_back((single_spaced(&line.text), tags));
        }
    }

    pub fn take_line(&mut self) -> Option<Line> {
        self.finished.pop_front()
    }
}
