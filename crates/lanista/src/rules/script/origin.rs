//! From a place in a script to its place in the user's file.

use std::ops::Range;
use std::sync::Arc;

use super::language::Flaw;
use crate::rules::file::Node;
use crate::{Error, text};

/// Where a script was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    /// Its key, such as `` `moves.bash.does` ``. It is empty for a formula that is in no file.
    key: String,
    script: String,
    /// The user's file and the script's place in it, quotes and all.
    written: Option<(Arc<str>, Range<usize>)>,
}

impl Origin {
    pub(super) fn new(node: &Node<'_>, file: &Arc<str>, script: &str) -> Self {
        Self {
            key: node.place(),
            script: script.to_owned(),
            written: node.written().map(|(_, span)| (file.clone(), span)),
        }
    }

    pub(super) fn script(&self) -> &str {
        &self.script
    }

    /// Where a part of the script is in the user's file. It is `None` if the script is inherited.
    pub(super) fn in_file(&self, part: &Range<usize>) -> Option<Range<usize>> {
        let (file, literal) = self.written.as_ref()?;
        let place = |offset| literal.start + in_literal(&file[literal.clone()], offset);
        Some(place(part.start)..place(part.end))
    }

    pub(super) fn error(&self, flaw: &Flaw) -> Error {
        let error = match self.written.as_ref().zip(self.in_file(&flaw.span)) {
            _ if self.key.is_empty() => Error::in_rules(&flaw.message),
            Some(((file, _), part)) => Error::in_rules(format!("{}: {}", self.key, flaw.message)).marking(file, part),
            None => {
                let line = self.script[..flaw.span.start].matches('\n').count();
                let line = text::quoted(self.script.lines().nth(line).unwrap_or_default().trim());
                Error::in_rules(format!("{}, which is inherited, has {line}: {}", self.key, flaw.message))
            }
        };
        error.suggest(&flaw.advice)
    }
}

/// Where the byte at `offset` of a TOML string stands in its `literal`, with the quotes and escapes that it has there.
fn in_literal(literal: &str, offset: usize) -> usize {
    let quotes = if literal.starts_with("'''") || literal.starts_with("\"\"\"") {
        3
    } else {
        usize::from(literal.starts_with(['\'', '"']))
    };
    let mut rest = &literal[quotes..];
    if quotes == 3 {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    let mut decoded = 0;
    while let Some(next) = rest.chars().next() {
        let escape = rest.strip_prefix('\\').filter(|_| literal.starts_with('"'));
        let digits = escape.and_then(|escape| {
            [('x', 2), ('u', 4), ('U', 8)].into_iter().find(|(letter, _)| escape.starts_with(*letter))
        });
        let (written, meant) = match (escape, digits) {
            (Some(escape), Some((_, count))) => {
                let code = escape.get(1..=count).and_then(|digits| u32::from_str_radix(digits, 16).ok());
                (2 + count, code.and_then(char::from_u32).map_or(1, char::len_utf8))
            }
            // A backslash at the end of a line joins it to the next.
            (Some(escape), _) if escape.starts_with(char::is_whitespace) => (rest.len() - escape.trim_start().len(), 0),
            (Some(_), _) => (2, 1),
            (None, _) => (next.len_utf8(), next.len_utf8()),
        };
        if decoded + meant > offset {
            break;
        }
        (decoded, rest) = (decoded + meant, rest.get(written..).unwrap_or_default());
    }
    literal.len() - rest.len()
}
