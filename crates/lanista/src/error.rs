use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

const LONGEST_MESSAGE: usize = 600;

/// The result of anything in this crate that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A fighter, a name or a setting that makes no sense.
    Invalid,
    /// A fault in a rule file.
    Rules,
    /// A fault in a roster.
    Roster,
    /// A record that is damaged, impossible or from a later release.
    Record,
    /// A command that the game does not allow now. The game is unchanged.
    IllegalMove,
    /// A list of draws ran out. The game is unchanged.
    OutOfDice,
    /// Input or a question beyond a stated limit.
    TooLarge,
    /// An engine request that could not be read.
    Request,
    /// A long question that its watcher stopped.
    Cancelled,
}

/// Why something was refused. Its text is safe to print on a terminal.
// Boxed, since nearly every function may return one, and each would carry its bulk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Error(Box<Fault>);

/// Why something was refused. Its text is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
struct Fault {
    kind: ErrorKind,
    message: String,
    /// The line of the file at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// Where on that line the fault starts, in characters from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u32>,
    /// How many characters from there are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        // A parser may quote the whole of a huge value.
        let message: String = message.as_ref().chars().take(LONGEST_MESSAGE).collect();
        Self(Box::new(Fault {
            kind,
            message: crate::text::printable(&message),
            line: None,
            column: None,
            length: None,
            suggestion: None,
        }))
    }

    /// For a list of faults, each of which has been kept short.
    pub(crate) fn listing(kind: ErrorKind, faults: &str) -> Self {
        let mut error = Self::new(kind, "");
        error.0.message = crate::text::printable(faults);
        error
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn illegal(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::IllegalMove, message)
    }

    /// A fault in a duel's rules. It is for an implementation of [`Duel`](crate::duel::Duel) to return.
    pub fn in_rules(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Rules, message)
    }

    pub(crate) fn at_line(mut self, line: Option<usize>) -> Self {
        if line != self.0.line {
            (self.0.line, self.0.column, self.0.length) = (line, None, None);
        }
        self
    }

    /// Points at a part of `file`, given in bytes. A part that runs over several lines is marked on its first.
    pub(crate) fn marking(mut self, file: &str, part: Range<usize>) -> Self {
        let (before, rest) = file.split_at(file.floor_char_boundary(part.start));
        let marked = &rest[..rest.floor_char_boundary(part.len())];
        let count = |text: Option<&str>| text.unwrap_or_default().chars().count() as u32;
        self.0.line = Some(1 + before.matches('\n').count());
        self.0.column = Some(1 + count(before.rsplit('\n').next()));
        self.0.length = Some(count(marked.lines().next()).max(1));
        self
    }

    pub(crate) fn suggest(mut self, suggestion: impl AsRef<str>) -> Self {
        self.0.suggestion = Some(crate::text::printable(suggestion.as_ref()));
        self
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Sets apart what is wrong with one part of a question, which need not stop the others, from its being cancelled.
    pub(crate) fn unless_cancelled<T>(answer: Result<T>) -> Result<Result<T>> {
        match answer {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            answer => Ok(answer),
        }
    }

    /// The same fault as part of something larger, such as one row of a roster.
    pub(crate) fn within(mut self, kind: ErrorKind, place: impl fmt::Display) -> Self {
        self.0.message = crate::text::printable(&format!("{place}: {}", self.0.message));
        self.of_kind(kind)
    }

    /// A fault that is only a warning, as it stands among an answer's `notices`.
    pub fn as_warning(&self) -> String {
        let full_stop = if self.suggestion().is_some_and(|advice| advice.ends_with('?')) { "" } else { "." };
        format!("Warning: {self}{full_stop}")
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the line or the suggestion.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the file at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Where on that line the fault starts, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column.map(|column| column as usize)
    }

    /// How many characters from that column are at fault.
    pub fn length(&self) -> Option<usize> {
        self.0.length.map(|length| length as usize)
    }

    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.line, self.0.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.0.message)?;
        match &self.0.suggestion {
            Some(suggestion) => write!(f, "; {suggestion}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// An engine request that cannot be understood.
pub(crate) fn unreadable(reason: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Request, reason)
}

/// Refuses a file of more than `limit` bytes.
pub(crate) fn check_size(what: &str, size: usize, limit: usize) -> Result<()> {
    if size > limit {
        return Err(Error::new(ErrorKind::TooLarge, format!("{what} is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}
