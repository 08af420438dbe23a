//! A script as numbered boxes that lead only forward, so that a listing can pause at any of them and go on later.
//!
//! A `repeat` has a copy of its block for each round that it may have, and a count picks the copy to start at. So the
//! place alone tells how many rounds are left.
//!
//! A listing holds one state for each set of values that its `let`s can have. So each `let` is first moved down to
//! where it is needed, and each box knows which are needed no longer. Neither changes the chance of any outcome.

use std::sync::Arc;

use super::language::{
    Block, Body, Change, Ending, Formula, Instruction, MOST_ROUNDS, Notation, Span, Statement, Store,
};
use crate::duel::Outline;

/// Longer blocks are left in their order, since the work of sorting one grows with the square of its length.
const LONGEST_REORDERED: usize = 300;
const MOST_BOXES: usize = 200_000;

#[derive(Debug)]
pub(super) enum Operation {
    Assign(Store, Change, Formula, Span),
    /// With the box that comes next if the test fails.
    Test(Formula, usize),
    Sort(usize, Arc<Notation>),
    /// With the box that comes next for each count, from 0 up.
    Repeat(Formula, Vec<usize>, Span),
    Again,
    End(Ending),
    Play(Vec<(usize, Formula)>),
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) operation: Operation,
    /// One past the last box is the end of the script.
    pub(super) next: usize,
    pub(super) has_dice: bool,
    pub(super) ahead: Ahead,
}

/// What a box, or any that it can lead to, may do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ahead {
    /// Roll dice, or ask about a life. Either multiplies the work of the outcomes so far.
    pub(super) multiplies: bool,
    pub(super) reads_moves: bool,
    pub(super) heals: bool,
    /// Read the value that each of the first 128 `let`s now has.
    lets: u128,
}

impl Ahead {
    fn or(self, other: Self) -> Self {
        Self {
            multiplies: self.multiplies || other.multiplies,
            reads_moves: self.reads_moves || other.reads_moves,
            heals: self.heals || other.heals,
            lets: self.lets | other.lets,
        }
    }
}

#[derive(Debug)]
pub(super) struct FlowChart {
    pub(super) nodes: Vec<Node>,
    /// For each `let`, one past the last box that reads it.
    needed_until: Vec<usize>,
    /// For each `let` that is a list, the places that are read, from 0. It is `None` if any may be.
    places_read: Vec<Option<Vec<usize>>>,
    /// If so it has no boxes, and the script can only be played.
    pub(super) is_too_large: bool,
}

impl FlowChart {
    pub(super) fn new(body: &Body, outline: &Outline, blows_may_heal: bool) -> Self {
        let (boxes, needed_until) = (size(&body.block), vec![0; body.lets]);
        let mut chart =
            Self { nodes: Vec::new(), needed_until, places_read: places_read(body), is_too_large: boxes > MOST_BOXES };
        if !chart.is_too_large {
            chart.lay_out(&body.block, boxes);
        }
        (0..chart.nodes.len()).rev().for_each(|place| chart.look_ahead(place, outline, blows_may_heal));
        chart
    }

    pub(super) fn ahead(&self, place: usize) -> Ahead {
        self.nodes.get(place).map(|node| node.ahead).unwrap_or_default()
    }

    pub(super) fn places_read(&self, slot: usize) -> Option<&[usize]> {
        self.places_read[slot].as_deref()
    }

    /// Whether the value that a `let` has at `place` may yet be read.
    #[inline]
    pub(super) fn needs(&self, place: usize, slot: usize) -> bool {
        place < self.needed_until[slot]
            && (slot >= u128::BITS as usize || self.nodes[place].ahead.lets & bit(slot) != 0)
    }

    /// Adds the boxes of `block`, which leads to `after`.
    fn lay_out(&mut self, block: &Block, after: usize) {
        let end = self.nodes.len() + size(block);
        for statement in with_lets_lowered(without_calls(block)) {
            let beyond = self.nodes.len() + size(std::slice::from_ref(statement));
            let next = if beyond == end { after } else { beyond };
            match &statement.instruction {
                Instruction::Assign(store, change, formula) => {
                    self.add(Operation::Assign(*store, *change, formula.clone(), statement.span.clone()), next);
                }
                Instruction::If(arms, otherwise) => {
                    for (test, block) in arms {
                        let (first, length) = (self.nodes.len() + 1, size(block));
                        let if_it_fails = if first + length == beyond { next } else { first + length };
                        self.add(Operation::Test(test.clone(), if_it_fails), if length == 0 { next } else { first });
                        self.lay_out(block, next);
                    }
                    self.lay_out(otherwise, next);
                }
                Instruction::End(ending) => self.add(Operation::End(*ending), next),
                Instruction::Play(options) => self.add(Operation::Play(options.clone()), next),
                Instruction::Sort(slot, dice) => self.add(Operation::Sort(*slot, dice.clone()), next),
                Instruction::Repeat(rounds, block) => {
                    let (most, length) = (most_rounds(rounds), size(block));
                    let start = |left: usize| if left * length == 0 { next } else { beyond - left * length };
                    self.add(
                        Operation::Repeat(rounds.clone(), (0..=most).map(start).collect(), statement.span.clone()),
                        next,
                    );
                    (0..most).rev().filter(|_| length > 0).for_each(|left| self.lay_out(block, start(left)));
                }
                Instruction::Again => self.add(Operation::Again, next),
                Instruction::Say(_) | Instruction::Call(..) => {}
            }
        }
    }

    fn add(&mut self, operation: Operation, next: usize) {
        self.nodes.push(Node { operation, next, has_dice: false, ahead: Ahead::default() });
    }

    /// Works out what lies ahead of one box, once that is known of all later ones.
    fn look_ahead(&mut self, place: usize, outline: &Outline, blows_may_heal: bool) {
        let is_a_life = |store: &Store| matches!(store, Store::Attribute(_, index) if *index == outline.life);
        let (node, mut read) = (&self.nodes[place], Vec::new());
        let (mut ahead, mut has_dice) = (self.ahead(node.next), false);
        let formulas = match &node.operation {
            Operation::Assign(store, change, formula, _) => {
                match (store, change) {
                    (Store::Let(slot), Change::Set) => ahead.lets &= !bit(*slot),
                    (Store::Let(slot), _) => read.push(*slot),
                    (_, Change::Subtract) if !blows_may_heal => {}
                    _ => ahead.heals |= is_a_life(store),
                }
                ahead.multiplies |= is_a_life(store) && *change != Change::Subtract;
                vec![formula]
            }
            Operation::Test(test, otherwise) => {
                ahead = ahead.or(self.ahead(*otherwise));
                vec![test]
            }
            Operation::Sort(slot, dice) => {
                (ahead.lets, has_dice) = (ahead.lets & !bit(*slot), true);
                dice.formulas().collect()
            }
            Operation::Repeat(rounds, starts, _) => {
                ahead = starts.iter().fold(ahead, |ahead, &start| ahead.or(self.ahead(start)));
                vec![rounds]
            }
            Operation::End(_) | Operation::Again => Vec::new(),
            Operation::Play(options) => options.iter().map(|(_, weight)| weight).collect(),
        };
        for part in formulas.into_iter().flat_map(Formula::all_parts) {
            match part {
                Formula::Dice { .. } | Formula::Pool(_) | Formula::Chance(..) => has_dice = true,
                Formula::Read(store) if is_a_life(store) => ahead.multiplies = true,
                Formula::Read(Store::Attribute(_, index)) => has_dice |= outline.attributes[*index].dice,
                Formula::Read(Store::Let(slot)) | Formula::Entry(slot, _) => read.push(*slot),
                Formula::Move(_) => ahead.reads_moves = true,
                _ => {}
            }
        }
        for slot in read {
            ahead.lets |= bit(slot);
            self.needed_until[slot] = self.needed_until[slot].max(place + 1);
        }
        ahead.multiplies |= has_dice;
        (self.nodes[place].has_dice, self.nodes[place].ahead) = (has_dice, ahead);
    }
}

fn bit(slot: usize) -> u128 {
    u32::try_from(slot).ok().and_then(|slot| 1_u128.checked_shl(slot)).unwrap_or(0)
}

/// The number of boxes that some statements make, or one more than the most that a chart may have.
fn size(statements: &[Statement]) -> usize {
    let of_one = |statement: &Statement| match &statement.instruction {
        Instruction::If(arms, otherwise) => {
            arms.iter().map(|(_, block)| 1 + size(block)).sum::<usize>() + size(otherwise)
        }
        Instruction::Repeat(rounds, block) => 1 + most_rounds(rounds) * size(block),
        Instruction::Call(arguments, block) => size(arguments) + size(block),
        Instruction::Say(_) => 0,
        _ => 1,
    };
    statements.iter().map(of_one).fold(0, |sum, size| (sum + size).min(MOST_BOXES + 1))
}

fn most_rounds(rounds: &Formula) -> usize {
    rounds.as_number().map_or(MOST_ROUNDS, |rounds| rounds.floor().max(0)) as usize
}

fn places_read(body: &Body) -> Vec<Option<Vec<usize>>> {
    let mut all = vec![Some(Vec::new()); body.lets];
    for part in body.formulas().flat_map(Formula::all_parts) {
        let Formula::Entry(slot, index) = part else { continue };
        match (index.as_number(), &mut all[*slot]) {
            (Some(index), Some(places)) => places.extend(u16::try_from(index.floor() - 1).ok().map(usize::from)),
            (_, places) => *places = None,
        }
    }
    all
}

/// The statements of `block`, with those of each call in its place.
fn without_calls(block: &Block) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in block {
        match &statement.instruction {
            Instruction::Call(arguments, block) => all.extend(arguments.iter().chain(without_calls(block))),
            _ => all.push(statement),
        }
    }
    all
}

/// What a statement reads and assigns, however deep.
#[derive(Default)]
struct Uses {
    reads: Vec<Store>,
    assigns: Vec<Store>,
}

impl Uses {
    fn of(statement: &Statement) -> Self {
        let mut uses = Self::default();
        for instruction in statement.instruction.with_inner() {
            uses.assigns.extend(instruction.target());
            for part in instruction.formulas().into_iter().flat_map(Formula::all_parts) {
                match part {
                    Formula::Read(store) => uses.reads.push(*store),
                    Formula::Entry(slot, _) => uses.reads.push(Store::Let(*slot)),
                    _ => {}
                }
            }
        }
        uses
    }

    /// Whether a `let` with these uses gets the same value after a statement with those of `later`, which does not need it.
    fn may_pass(&self, later: &Self) -> bool {
        // Between bouts, assigning a full value moves the attribute too.
        let moves_attributes = later.assigns.iter().any(|store| matches!(store, Store::Full(..)));
        !moves_attributes
            && !later.reads.iter().chain(&later.assigns).any(|store| self.assigns.contains(store))
            && !later.assigns.iter().any(|store| self.reads.contains(store))
    }
}

/// The statements of `block`, with each `let` as late as it can be.
fn with_lets_lowered(block: Vec<&Statement>) -> Vec<&Statement> {
    let is_a_let = |statement: &Statement| {
        matches!(statement.instruction, Instruction::Assign(Store::Let(_), Change::Set, _) | Instruction::Sort(..))
    };
    if block.len() > LONGEST_REORDERED || !block.iter().copied().any(is_a_let) {
        return block;
    }
    let mut ordered: Vec<_> = block.iter().map(|&statement| (statement, Uses::of(statement))).collect();
    for start in (0..block.len()).rev().filter(|&start| is_a_let(block[start])) {
        let mut place = start;
        while place + 1 < ordered.len() && ordered[place].1.may_pass(&ordered[place + 1].1) {
            ordered.swap(place, place + 1);
            place += 1;
        }
    }
    ordered.into_iter().map(|(statement, _)| statement).collect()
}
