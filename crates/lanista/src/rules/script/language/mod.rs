//! The language of scripts: from text to a checked tree, in one pass.
//!
//! `lexer` makes tokens, and a recursive descent parser reads them. Its state is in `parser`, and its methods are
//! spread over the files that are named for what they read. It looks up names and checks kinds as it goes.

mod assignment;
mod atom;
mod built_in;
mod formula;
mod inlining;
mod lexer;
mod names;
mod notation;
mod parser;
mod statement;
mod tree;

pub(super) use lexer::{comments, is_in_a_word};
pub(super) use names::{Definition, Facts, Inlined, Purpose, Table, Vocabulary, unfit_name};
pub(super) use parser::{Reading, formula, script, uncalled};
pub(super) use tree::*;

/// The most rounds of one `repeat`.
pub(super) const MOST_ROUNDS: i64 = 100;

/// A part of a script, in bytes.
pub(super) type Span = std::ops::Range<usize>;

/// Something wrong at a place in a script.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub(super) span: Span,
    pub(super) message: String,
    pub(super) advice: String,
}

impl Flaw {
    pub(super) fn new(span: &Span, message: impl Into<String>, advice: impl Into<String>) -> Box<Self> {
        Box::new(Self { span: span.clone(), message: message.into(), advice: advice.into() })
    }
}

pub(super) type Checked<T> = Result<T, Box<Flaw>>;
