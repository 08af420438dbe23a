//! A script with every name looked up.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::Span;
use crate::number::Number;
use crate::rules::script::pool::{Pool, Term, Totals};
use crate::{PerSide, Side};

/// Whose something is, from the point of view of the side for whom a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    My,
    Their,
}

impl Whose {
    #[inline]
    pub(crate) fn side(self, actor: Side) -> Side {
        if self == Self::My { actor } else { !actor }
    }
}

/// What can be read and assigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Store {
    Let(usize),
    /// A counter or a last move: its gauge, for each side that the script may run for.
    Gauge(PerSide<usize>),
    Attribute(Whose, usize),
    Full(Whose, usize),
}

/// A move is the number 1 more than its place, and `none` is 0.
#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Number(Number),
    Read(Store),
    Move(Whose),
    Turn,
    /// Such as `2d6`, with its chances once they have been needed.
    Dice {
        count: i64,
        faces: i64,
        listed: OnceLock<Arc<[(Number, f64)]>>,
    },
    /// Any other dice.
    Pool(Arc<Notation>),
    /// A die of the sorted list that a `let` holds.
    Entry(usize, Box<Formula>),
    /// A function of the file's own: the slot of each argument with its formula, and what the function gives.
    Call(Vec<(usize, Formula)>, Box<Formula>),
    Argument(usize),
    Sum(Box<[Formula; 2]>, Span),
    Chance(Box<Formula>, Span),
    /// With no index, a named number.
    Table(usize, Vec<Formula>),
    Apply(Function, Box<Formula>),
    /// Worked out from left to right. Chains are flat, so that a long one is not a deep one.
    Chain(Box<Formula>, Vec<(Operator, Formula, Span)>),
    Compare(Comparison, Box<[Formula; 2]>, Span),
    Among(Box<Formula>, Vec<Formula>, Span),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// Each value with its test, and the value if no test holds.
    Choice(Vec<[Formula; 2]>, Box<Formula>),
}

/// Dice as they are written. Any of their numbers may be a formula.
#[derive(Debug)]
pub(crate) struct Notation {
    pub(crate) terms: Vec<(Term, Formula)>,
    pub(crate) span: Span,
    /// The chances of each pool that it has come to.
    pub(crate) listed: Mutex<FxHashMap<Pool, Totals>>,
}

impl Notation {
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.terms.iter().map(|(_, formula)| formula)
    }

    /// The pool, where its formulas have these values.
    pub(crate) fn pool(&self, values: impl IntoIterator<Item = Number>) -> Pool {
        self.terms.iter().zip(values).fold(Pool::default(), |pool, ((term, _), value)| pool.with(*term, value.floor()))
    }
}

impl Formula {
    pub(crate) fn as_number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The formulas that it is directly made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Read(_) | Self::Move(_) | Self::Turn | Self::Dice { .. } => Vec::new(),
            Self::Argument(_) => Vec::new(),
            Self::Entry(_, part) | Self::Chance(part, _) | Self::Apply(_, part) => vec![part],
            Self::Pool(notation) => notation.formulas().collect(),
            Self::Call(arguments, gives) => arguments.iter().map(|(_, part)| part).chain([&**gives]).collect(),
            Self::Sum(parts, _) | Self::Compare(_, parts, _) => parts.iter().collect(),
            Self::Table(_, parts) | Self::All(parts) | Self::Any(parts) => parts.iter().collect(),
            Self::Chain(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, part, _)| part)).collect(),
            Self::Among(first, rest, _) => [&**first].into_iter().chain(rest).collect(),
            Self::Choice(arms, otherwise) => arms.iter().flatten().chain([&**otherwise]).collect(),
        }
    }

    /// It, and every formula within it.
    pub(crate) fn all_parts(&self) -> Vec<&Self> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(formula) = found.get(next) {
            found.extend(formula.parts());
            next += 1;
        }
        found
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Negate,
    Not,
    Abs,
    Floor,
    Ceil,
    Round,
    /// It changes nothing, but any dice in it are told as the other side's.
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Modulo,
    Min,
    Max,
}

/// Whether a test holds when its left side is less than its right, equal to it, and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) less: bool,
    pub(crate) equal: bool,
    pub(crate) greater: bool,
}

impl Comparison {
    /// The same test with its two sides swapped: `a < b` is `b > a`.
    #[inline]
    pub(crate) fn mirrored(self) -> Self {
        Self { less: self.greater, greater: self.less, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Win,
    Loss,
    Draw,
    Escape,
}

/// A part of a line of the telling.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Name(Whose),
    NameOf(Side),
    Number(Formula),
    Move(Formula),
    /// The dice that a `let` holds.
    List(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Assign(Store, Change, Formula),
    /// Each test with its block, and the block if none holds.
    If(Vec<(Formula, Block)>, Block),
    /// Gives a `let` the dice of a throw, highest first.
    Sort(usize, Arc<Notation>),
    Repeat(Formula, Block),
    /// A function of the file's own: the `let`s of its arguments, and its script.
    Call(Block, Block),
    Again,
    Say(Vec<Piece>),
    End(Ending),
    /// Each move with its weight.
    Play(Vec<(usize, Formula)>),
}

impl Instruction {
    fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(arms, otherwise) => arms.iter().map(|(_, block)| block).chain([otherwise]).collect(),
            Self::Repeat(_, block) => vec![block],
            Self::Call(arguments, block) => vec![arguments, block],
            _ => Vec::new(),
        }
    }

    /// What it assigns itself.
    pub(crate) fn target(&self) -> Option<Store> {
        match self {
            Self::Assign(store, ..) => Some(*store),
            Self::Sort(slot, _) => Some(Store::Let(*slot)),
            _ => None,
        }
    }

    /// It, and every instruction in its blocks.
    pub(crate) fn with_inner(&self) -> Vec<&Self> {
        let inner = self.blocks().into_iter().flatten().flat_map(|statement| statement.instruction.with_inner());
        [self].into_iter().chain(inner).collect()
    }

    /// Its own formulas that can change what happens, which those of a `say` cannot.
    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Assign(_, _, formula) | Self::Repeat(formula, _) => vec![formula],
            Self::Sort(_, notation) => notation.formulas().collect(),
            Self::If(arms, _) => arms.iter().map(|(test, _)| test).collect(),
            Self::Play(options) => options.iter().map(|(_, weight)| weight).collect(),
            Self::Say(_) | Self::End(_) | Self::Again | Self::Call(..) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) instruction: Instruction,
    pub(crate) span: Span,
}

pub(crate) type Block = Vec<Statement>;

#[derive(Debug, Default)]
pub(crate) struct Body {
    pub(crate) block: Block,
    pub(crate) lets: usize,
}

impl Body {
    /// The [`Instruction::formulas`] of all its statements, however deep.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.block.iter().flat_map(|statement| statement.instruction.with_inner()).flat_map(Instruction::formulas)
    }
}

/// Whether a block can change nothing but counters.
pub(crate) fn only_counts(block: &Block) -> bool {
    !has(block, |instruction| {
        !matches!(instruction, Instruction::Say(_))
            && !matches!(instruction.target(), Some(Store::Let(_) | Store::Gauge(_)))
    })
}

/// Whether any statement of a block, however deep, is of a kind.
fn has(block: &Block, is_of_the_kind: fn(&Instruction) -> bool) -> bool {
    block.iter().any(|statement| match &statement.instruction.blocks()[..] {
        [] => is_of_the_kind(&statement.instruction),
        blocks => blocks.iter().any(|block| has(block, is_of_the_kind)),
    })
}

/// Whether every way through a block says `again`, and none ends the bout.
pub(crate) fn always_goes_again(block: &Block) -> bool {
    let says_it = |statement: &Statement| match &statement.instruction {
        Instruction::Again => true,
        Instruction::Repeat(rounds, block) => rounds.as_number() >= Some(Number::ONE) && always_goes_again(block),
        Instruction::Call(_, block) => always_goes_again(block),
        branching @ Instruction::If(..) => branching.blocks().into_iter().all(always_goes_again),
        _ => false,
    };
    block.iter().any(says_it) && !has(block, |instruction| matches!(instruction, Instruction::End(_)))
}

pub(crate) fn may_escape(block: &Block) -> bool {
    has(block, |instruction| matches!(instruction, Instruction::End(Ending::Escape)))
}

/// Whether a block tries to escape, and does nothing else.
pub(crate) fn only_escapes(block: &Block) -> bool {
    let does_more = |instruction: &Instruction| {
        !matches!(instruction, Instruction::End(Ending::Escape) | Instruction::Say(_))
            && !matches!(instruction.target(), Some(Store::Let(_)))
    };
    may_escape(block) && !has(block, does_more)
}
