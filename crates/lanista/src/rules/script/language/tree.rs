//! A script with every name looked up.

use std::sync::{Arc, OnceLock};

use super::Span;
use crate::number::Number;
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
    Die(Box<Formula>, Span),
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

impl Formula {
    /// The formulas that it is directly made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Read(_) | Self::Move(_) | Self::Turn | Self::Dice { .. } => Vec::new(),
            Self::Die(part, _) | Self::Chance(part, _) | Self::Apply(_, part) => vec![part],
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
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Assign(Store, Change, Formula),
    /// Each test with its block, and the block if none holds.
    If(Vec<(Formula, Block)>, Block),
    Say(Vec<Piece>),
    End(Ending),
    /// Each move with its weight.
    Play(Vec<(usize, Formula)>),
}

impl Instruction {
    /// It, and every instruction in its blocks.
    pub(crate) fn with_inner(&self) -> Vec<&Self> {
        let mut found = vec![self];
        if let Self::If(arms, otherwise) = self {
            let statements = arms.iter().flat_map(|(_, block)| block).chain(otherwise);
            found.extend(statements.flat_map(|statement| statement.instruction.with_inner()));
        }
        found
    }

    /// Its own formulas that can change what happens, which those of a `say` cannot.
    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Assign(_, _, formula) => vec![formula],
            Self::If(arms, _) => arms.iter().map(|(test, _)| test).collect(),
            Self::Play(options) => options.iter().map(|(_, weight)| weight).collect(),
            Self::Say(_) | Self::End(_) => Vec::new(),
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
        !matches!(instruction, Instruction::Assign(Store::Let(_) | Store::Gauge(_), ..) | Instruction::Say(_))
    })
}

/// Whether any statement of a block, however deep, is of a kind.
fn has(block: &Block, is_of_the_kind: fn(&Instruction) -> bool) -> bool {
    block.iter().any(|statement| match &statement.instruction {
        Instruction::If(arms, otherwise) => {
            arms.iter().map(|(_, block)| block).chain([otherwise]).any(|block| has(block, is_of_the_kind))
        }
        instruction => is_of_the_kind(instruction),
    })
}

pub(crate) fn may_escape(block: &Block) -> bool {
    has(block, |instruction| matches!(instruction, Instruction::End(Ending::Escape)))
}

/// Whether a block tries to escape, and does nothing else.
pub(crate) fn only_escapes(block: &Block) -> bool {
    let does_more = |instruction: &Instruction| {
        !matches!(
            instruction,
            Instruction::End(Ending::Escape) | Instruction::Say(_) | Instruction::Assign(Store::Let(_), ..)
        )
    };
    may_escape(block) && !has(block, does_more)
}
