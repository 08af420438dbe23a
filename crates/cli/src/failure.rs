//! The ways in which the program can stop short, and the exit status of each.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lanista::ErrorKind;
use lanista::text::printable;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Whoever was reading the output has gone, which is no fault.
    ClosedPipe,
    /// A wrong call: exit status 2.
    Usage(String),
    Other(String),
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Other(format!("{}: {cause}", printable(&path.display().to_string())))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("the output was closed"),
            Self::Usage(message) | Self::Other(message) => f.write_str(message),
        }
    }
}

impl From<lanista::Error> for Failure {
    /// What the library finds invalid, outside a file, came from a flag.
    fn from(error: lanista::Error) -> Self {
        if error.kind() == ErrorKind::Invalid { Self::Usage(error.to_string()) } else { Self::Other(error.to_string()) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot read the input or write the output: {error}")),
        }
    }
}

/// Prints the help that was asked for, or turns a wrong call into a failure.
pub fn from_clap(error: &clap::Error) -> Result {
    if !error.use_stderr() {
        error.print()?;
        return Ok(io::stdout().flush()?);
    }
    let message = error.render().to_string();
    Err(Failure::Usage(message.trim_start_matches("error: ").trim_end().to_owned()))
}
