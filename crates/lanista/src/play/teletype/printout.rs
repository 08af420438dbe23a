//! What line mode prints.

use schemars::JsonSchema;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

const PAPER_WIDTH: usize = 78;

/// What to print, and then what to ask.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Printout {
    pub pieces: Vec<Piece>,
    /// Print it with no line break, and read a line. It is left out when the game has ended or the player quit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
}

/// Text with its own line breaks, and the seconds that the original waited after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Piece {
    pub text: String,
    pub pause: u32,
}

impl Printout {
    pub(super) fn print(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(piece) if piece.pause == 0 => piece.text += text,
            _ => self.pieces.push(Piece { text: text.to_owned(), pause: 0 }),
        }
    }

    /// Prints lines that are broken between words to fit the paper.
    pub(super) fn paragraph(&mut self, text: &str) {
        for line in text.lines() {
            let mut column = 0;
            for word in line.split(' ') {
                let breaks = column > 0 && column + word.width() > PAPER_WIDTH;
                self.print(if breaks {
                    "\n"
                } else if column > 0 {
                    " "
                } else {
                    ""
                });
                self.print(word);
                column = if breaks { 0 } else { column } + word.width() + 1;
            }
            self.print("\n");
        }
    }
}
