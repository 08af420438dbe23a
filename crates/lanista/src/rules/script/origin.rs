//! From a place in a script to its place in the user's file.

use std::ops::Range;
use std::sync::Arc;

use super::language::{Flaw, Inlined};
use crate::rules::file::Node;
use crate::{Error, text};

/// A fault names no more than so many of the calls that lead to it.
const MOST_CALLS_NAMED: usize = 3;

/// Where a script was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    /// Its key, such as `` `moves.bash.does` ``. It is empty for a formula that is in no file.
    key: String,
    /// Its own text, and then that of each function that it calls.
    script: Arc<str>,
    /// The user's file and the script's place in it, quotes and all.
    written: Option<(Arc<str>, Range<usize>)>,
    calls: Arc<[(Inlined, Origin)]>,
}

impl Origin {
    pub(super) fn new(node: &Node<'_>, file: &Arc<str>, script: &str) -> Self {
        Self { key: node.place(), written: node.written().map(|(_, span)| (file.clone(), span)), ..Self::loose(script) }
    }

    /// For a formula that is in no file.
    pub(super) fn loose(script: &str) -> Self {
        Self { script: script.into(), ..Self::default() }
    }

    /// The same script, once it is known to make these calls of `functions`.
    pub(super) fn calling(self, inlined: &[Inlined], functions: &[Self]) -> Self {
        let calls: Arc<[_]> = inlined.iter().map(|call| (call.clone(), functions[call.function].clone())).collect();
        let texts: Vec<_> =
            [&self].into_iter().chain(calls.iter().map(|(_, function)| function)).map(Self::script).collect();
        Self { script: texts.join("\n").into(), calls: calls.clone(), ..self }
    }

    /// The text that the script's spans are of.
    pub(super) fn script(&self) -> &str {
        &self.script
    }

    /// The script, less the functions that it calls.
    pub(super) fn own_text(&self) -> &str {
        &self.script[..self.calls.first().map_or(self.script.len(), |(first, _)| first.start - 1)]
    }

    /// The script or the function in which `part` lies, its place there, and the call if it is a function.
    fn holder(&self, part: &Range<usize>) -> (&Self, Range<usize>, Option<&Range<usize>>) {
        match self.calls[..self.calls.partition_point(|(call, _)| call.start <= part.start)].last() {
            Some((Inlined { start, call, .. }, function)) => {
                (function, part.start - start..part.end - start, Some(call))
            }
            None => (self, part.clone(), None),
        }
    }

    /// Where a part of the script is in the user's file. It is `None` if it is inherited.
    pub(super) fn in_file(&self, part: &Range<usize>) -> Option<Range<usize>> {
        let (holder, part, _) = self.holder(part);
        let (file, literal) = holder.written.as_ref()?;
        let place = |offset| literal.start + in_literal(&file[literal.clone()], offset);
        Some(place(part.start)..place(part.end))
    }

    fn mark(&self, part: &Range<usize>, error: Error) -> Error {
        match self.holder(part).0.written.as_ref().zip(self.in_file(part)) {
            Some(((file, _), part)) => error.marking(file, part),
            None => error,
        }
    }

    /// It points at the flaw or, if that is inherited, at the nearest call of the user's own.
    pub(super) fn error(&self, flaw: &Flaw) -> Error {
        let (holder, part, call) = self.holder(&flaw.span);
        let calls: Vec<_> = std::iter::successors(call, |call| self.holder(call).2).collect();
        let place = match holder.written {
            _ if holder.key.is_empty() => String::new(),
            Some(_) => format!("{}: ", holder.key),
            None => {
                let line = holder.script[..part.start].matches('\n').count();
                let line = text::quoted(holder.script.lines().nth(line).unwrap_or_default().trim());
                format!("{}, which is inherited, has {line}: ", holder.key)
            }
        };
        let named = |call: &&Range<usize>| {
            let caller = match (self.mark(call, Error::in_rules("")).line(), &self.holder(call).0.key) {
                (Some(line), _) => format!(" on line {line}"),
                (None, key) if key.is_empty() => String::new(),
                (None, key) => format!(" in {key}"),
            };
            format!(", in the call {}{caller}", text::quoted(&self.script[(*call).clone()]))
        };
        let trail: String = calls.iter().take(MOST_CALLS_NAMED).map(named).collect();
        let error = Error::in_rules(format!("{place}{}{trail}", flaw.message)).suggest(&flaw.advice);
        let own = [&flaw.span].into_iter().chain(calls).find(|part| self.in_file(part).is_some());
        self.mark(own.unwrap_or(&flaw.span), error)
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
