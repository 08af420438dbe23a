//! The ways in which the screen closes early.

use super::terminal;
use crate::failure::Failure;

pub type Result<T = ()> = std::result::Result<T, Halt>;

/// Why the screen closed before the player had left it.
pub enum Halt {
    /// Ctrl-C.
    Interrupted,
    Failed(Failure),
}

impl Halt {
    /// An interrupt ends the program here, as it would in line mode.
    pub fn carry_out(self) -> Failure {
        match self {
            Self::Interrupted => terminal::end_as_interrupted(),
            Self::Failed(failure) => failure,
        }
    }
}

impl<E: Into<Failure>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
