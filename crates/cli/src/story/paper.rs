//! Scrolling text and numbered choices. It never moves the cursor.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ink::Choice;
use super::markup::{self, Marked};
use crate::failure::Result;
use crate::{console, screen};

const WIDEST: usize = 78;
const NARROWEST: usize = 20;

pub struct Paper {
    /// Whether to wait before unread text scrolls away.
    waits: bool,
    unread_rows: usize,
}

/// The columns to fill, and the rows if they are known.
fn size() -> (usize, Option<usize>) {
    let size = console::is_a_terminal().then(crossterm::terminal::size).and_then(|size| size.ok());
    match size.filter(|&(columns, rows)| columns > 0 && rows > 0) {
        Some((columns, rows)) => ((usize::from(columns) - 1).clamp(NARROWEST, WIDEST), Some(rows.into())),
        None => (WIDEST, None),
    }
}

fn is_quit(line: &str) -> bool {
    ["q", "quit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

impl Paper {
    pub fn new(waits: bool) -> Self {
        Self { waits, unread_rows: 0 }
    }

    /// Returns `false` if the player quit while it waited.
    pub fn paragraph(&mut self, text: &str) -> Result<bool> {
        let Marked(text) = Marked::read(text);
        if markup::plain(&text).is_empty() { Ok(true) } else { self.block(&wrap(&text, size().0)) }
    }

    fn block(&mut self, lines: &[String]) -> Result<bool> {
        // A blank line goes before the block, and a blank line and a prompt may come after it.
        let overflows = size().1.is_some_and(|rows| self.unread_rows + lines.len() + 3 > rows);
        if self.waits && overflows && self.unread_rows > 0 && !self.wait("more")? {
            return Ok(false);
        }
        self.unread_rows += lines.len() + 1;
        let shown = if screen::shows_emphasis() { markup::emphasised } else { markup::plain };
        console::print(&format!("\n{}\n", shown(&lines.join("\n")))).map(|()| true)
    }

    /// Returns `false` if the player quit.
    pub fn wait(&mut self, purpose: &str) -> Result<bool> {
        self.unread_rows = 0;
        Ok(console::ask(&format!("\n[Enter for {purpose}] "))?.is_some_and(|line| !is_quit(&line)))
    }

    /// The index of the choice, or `None` if the player quit.
    pub fn choose(&mut self, offered: &[Choice]) -> Result<Option<usize>> {
        let (margin, mut lines) = (offered.len().to_string().len() + 4, Vec::new());
        // Those that can be chosen: their words, and their places among all.
        let (mut choices, mut places) = (Vec::new(), Vec::new());
        for (place, choice) in offered.iter().enumerate() {
            let Marked(text) = Marked::read(&choice.text);
            if !choice.is_locked {
                choices.push(markup::plain(&text));
                places.push(place);
            }
            let number = if choice.is_locked { "-".to_owned() } else { choices.len().to_string() };
            for (row, line) in wrap(&text, size().0 - margin).iter().enumerate() {
                let label = if row == 0 { format!("{number}  ") } else { String::new() };
                lines.push(format!("{label:>margin$}{line}"));
            }
        }
        if !self.block(&lines)? {
            return Ok(None);
        }
        self.unread_rows = 0;
        while let Some(line) = console::ask("\n> ")? {
            if let Some(index) = chosen(line.trim(), &choices) {
                return Ok(Some(places[index]));
            }
            if is_quit(&line) {
                break;
            }
            console::print(&match choices.len() {
                1 => "Type 1, or QUIT.\n".to_owned(),
                most => format!("Type a number from 1 to {most}, or QUIT.\n"),
            })?;
        }
        Ok(None)
    }
}

/// A choice is its number or its words. A lone one needs only Enter.
fn chosen(line: &str, choices: &[String]) -> Option<usize> {
    match line.trim_end_matches('.').parse::<usize>() {
        Ok(number) => (1..=choices.len()).contains(&number).then(|| number - 1),
        Err(_) if line.is_empty() => (choices.len() == 1).then_some(0),
        Err(_) => choices.iter().position(|choice| choice.to_lowercase() == line.to_lowercase()),
    }
}

/// Breaks between words, and inside one only if it is wider than the paper. There is always a line.
fn wrap(text: &str, width: usize) -> Vec<String> {
    text.split('\n').flat_map(|line| wrap_line(line, width)).collect()
}

fn wrap_line(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line, mut column) = (Vec::new(), String::new(), 0);
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        if column > 0 && column + 1 + markup::plain(word).width() > width {
            lines.push(std::mem::take(&mut line));
            column = 0;
        } else if column > 0 {
            line.push(' ');
            column += 1;
        }
        for letter in word.chars() {
            let cells = letter.width().unwrap_or(0);
            if column + cells > width {
                lines.push(std::mem::take(&mut line));
                column = 0;
            }
            line.push(letter);
            column += cells;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_unless_there_are_none() {
        assert_eq!(wrap("we who  are about to", 6), ["we who", "are", "about", "to"]);
        assert_eq!(wrap("剣闘士の物語 ok", 7), ["剣闘士", "の物語", "ok"]);
    }

    #[test]
    fn a_choice_is_its_number_or_its_words() {
        let choices = ["Fight".to_owned(), "Flee".to_owned()];
        let read = ["2", "1.", "FLEE", "0", "3", "", "f"].map(|line| chosen(line, &choices));
        assert_eq!(read, [Some(1), Some(0), Some(1), None, None, None, None]);
        assert_eq!(chosen("", &choices[..1]), Some(0));
    }
}
