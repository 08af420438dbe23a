//! What rules may read of a bout, and what they may make of it.
//!
//! A [`Situation`] tracks dependencies: each question about a life narrows the range of lives that would have given the
//! same answer. The solver caches a turn's outcomes for that whole range.

use std::cell::Cell;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use smallvec::SmallVec;

use super::{Choices, Fighter, Repertoire, Roll, Word};
use crate::number::Number;
use crate::{PerSide, Side};

pub(crate) type Gauges = SmallVec<[i32; 10]>;

/// The sorted dice that a script holds, each row with the slot of its `let`, in the order of those.
pub(crate) type Rows = Vec<(usize, Arc<[i32]>)>;

/// How a bout ended, for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Win,
    Loss,
    BothDie,
    Draw,
    /// A draw in which you left.
    YouEscape,
    /// A draw in which the foe left.
    FoeEscapes,
}

impl Outcome {
    /// The outcome, if anyone has fallen.
    #[inline]
    pub(crate) fn of(lives: PerSide<i32>) -> Option<Self> {
        match (lives.you > 0, lives.foe > 0) {
            (true, true) => None,
            (true, false) => Some(Self::Win),
            (false, true) => Some(Self::Loss),
            (false, false) => Some(Self::BothDie),
        }
    }

    pub(crate) fn won_by(side: Side) -> Self {
        if side == Side::You { Self::Win } else { Self::Loss }
    }
}

/// All that changes within a bout, apart from the turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) gauges: Gauges,
    pub(crate) lives: PerSide<i32>,
}

impl Position {
    /// Takes the outcome of a turn, after which so many turns are left. Gives how the bout has ended, if it has.
    #[inline]
    pub(crate) fn follow(&mut self, branch: Branch, turns_left: Option<u32>) -> Option<Outcome> {
        let lives = PerSide::from_fn(|side| self.lives[side].saturating_sub(branch.wounds[side]).max(0));
        *self = Self { gauges: branch.gauges, lives };
        Outcome::of(lives).or(branch.ending).or((turns_left == Some(0)).then_some(Outcome::Draw))
    }
}

/// The lives, from `least` to `most` on each side, for which an answer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub(crate) least: PerSide<i32>,
    pub(crate) most: PerSide<i32>,
}

impl Scope {
    const ALL: Self = Self { least: PerSide { you: 0, foe: 0 }, most: PerSide { you: i32::MAX, foe: i32::MAX } };

    #[inline]
    pub(crate) fn contains(&self, lives: PerSide<i32>) -> bool {
        Side::BOTH.into_iter().all(|side| (self.least[side]..=self.most[side]).contains(&lives[side]))
    }
}

/// All that an answer has read of the two fighters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) scope: Scope,
    full_life: PerSide<bool>,
    your_fighter: bool,
}

/// A bout as a turn begins, or a [`Step`] of one.
///
/// It notes what is asked about the two lives, and the solver uses each answer for all the lives that would have
/// given the same. So ask no more than you need: [`Situation::life_is_at_least`] is cheaper than [`Situation::life`].
#[derive(Debug)]
pub struct Situation<'a> {
    fighters: &'a PerSide<Fighter>,
    life: usize,
    gauges: &'a [i32],
    lives: PerSide<i32>,
    turn: u32,
    scope: Cell<Scope>,
    read_full_life: Cell<PerSide<bool>>,
    read_your_fighter: Cell<bool>,
    work: Cell<u64>,
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn new(
        fighters: &'a PerSide<Fighter>,
        life: usize,
        gauges: &'a [i32],
        lives: PerSide<i32>,
        turn: u32,
    ) -> Self {
        let (scope, read_full_life, work) = (Cell::new(Scope::ALL), Cell::default(), Cell::new(0));
        Self { fighters, life, gauges, lives, turn, scope, read_full_life, read_your_fighter: Cell::new(false), work }
    }

    #[inline]
    fn fighter(&self, side: Side) -> &'a Fighter {
        self.read_your_fighter.set(self.read_your_fighter.get() || side == Side::You);
        &self.fighters[side]
    }

    #[inline]
    pub fn gauges(&self) -> &'a [i32] {
        self.gauges
    }

    /// The number of this turn. Rules and habits that read it must say so in their outline.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// An attribute with which `side` entered the bout. For his life it is what is left.
    #[inline]
    pub fn attribute(&self, side: Side, attribute: usize) -> i32 {
        if attribute == self.life { self.life(side) } else { self.fighter(side).now[attribute] }
    }

    /// An attribute of `side`, unwounded.
    #[inline]
    pub fn full(&self, side: Side, attribute: usize) -> i32 {
        if attribute == self.life {
            let mut read = self.read_full_life.get();
            read[side] = true;
            self.read_full_life.set(read);
        }
        self.fighter(side).full[attribute]
    }

    #[inline]
    pub fn life(&self, side: Side) -> i32 {
        self.narrow(side, self.lives[side], self.lives[side]);
        self.lives[side]
    }

    #[inline]
    pub fn life_is_at_least(&self, side: Side, least: i32) -> bool {
        let it_is = self.lives[side] >= least;
        if it_is {
            self.narrow(side, least, i32::MAX);
        } else {
            self.narrow(side, 0, least - 1);
        }
        it_is
    }

    #[inline]
    fn narrow(&self, side: Side, least: i32, most: i32) {
        let mut scope = self.scope.get();
        (scope.least[side], scope.most[side]) = (scope.least[side].max(least), scope.most[side].min(most));
        self.scope.set(scope);
    }

    /// An attribute of `side` that is dice.
    pub fn dice(&self, side: Side, attribute: usize) -> Option<&'a Roll> {
        if let Some(Word::Dice(roll)) = self.fighter(side).word(attribute) { Some(roll) } else { None }
    }

    /// The list of moves that `side` has of his own.
    #[inline]
    pub(crate) fn repertoire(&self, side: Side) -> Option<&'a Repertoire> {
        self.fighter(side).repertoire.as_deref()
    }

    /// The lives for which all that has been read so far would be the same.
    #[inline]
    pub(crate) fn scope(&self) -> Scope {
        self.scope.get()
    }

    #[inline]
    pub(crate) fn read_full_life(&self) -> PerSide<bool> {
        self.read_full_life.get()
    }

    /// Whether what has been read so far could differ for another fighter of yours, or another life.
    pub(crate) fn has_read_you(&self) -> bool {
        let Scope { least, most } = self.scope();
        self.read_your_fighter.get() || (least.you, most.you) != (Scope::ALL.least.you, Scope::ALL.most.you)
    }

    /// The same situation, with nothing yet read of it.
    pub(crate) fn unread(&self) -> Self {
        Self::new(self.fighters, self.life, self.gauges, self.lives, self.turn)
    }

    pub(crate) fn reading(&self) -> Reading {
        Reading { scope: self.scope(), full_life: self.read_full_life(), your_fighter: self.read_your_fighter.get() }
    }

    /// For a cached answer that is used here: notes what that answer read, as if it had been worked out again.
    pub(crate) fn take_in(&self, Reading { scope, full_life, your_fighter }: Reading) {
        self.read_your_fighter.set(your_fighter || self.read_your_fighter.get());
        Side::BOTH.into_iter().for_each(|side| self.narrow(side, scope.least[side], scope.most[side]));
        self.read_full_life.set(PerSide::from_fn(|side| full_life[side] || self.read_full_life()[side]));
    }

    /// Counts steps of a script, so that the solver can hold them to a budget.
    pub(crate) fn spend(&self, steps: u64) {
        self.work.set(self.work.get() + steps);
    }

    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.work.get()
    }

    /// The lives, without noting that they were read. It is for messages and for looking in a cache, never for an
    /// outcome.
    pub(crate) fn lives_unnoted(&self) -> PerSide<i32> {
        self.lives
    }
}

/// A point in a turn from which [`Duel::step`](super::Duel::step) goes on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// It is 0 as the turn begins, and rises from each step to the next.
    pub number: u32,
    /// The moves, as far as the rest of the turn needs them.
    pub moves: Choices,
    /// The values that a script holds in its `let`s.
    pub(crate) held: Vec<Number>,
    pub(crate) lists: Rows,
}

impl Step {
    pub fn new(number: u32, moves: Choices) -> Self {
        Self { number, moves, held: Vec::new(), lists: Rows::new() }
    }
}

/// One thing that can come of a turn, or of a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    pub chance: f64,
    /// The life that each side loses. It may be more than he has, or below 0 to heal him, up to his full life.
    pub wounds: PerSide<i32>,
    /// How the bout ends, unless someone has fallen.
    pub ending: Option<Outcome>,
    pub(crate) gauges: Gauges,
    /// There if the turn is not yet over.
    pub(crate) next: Option<Box<Step>>,
}

impl Branch {
    /// A turn that leaves the gauges so, and wounds no one.
    #[inline]
    pub fn new(chance: f64, gauges: &[i32]) -> Self {
        Self { chance, wounds: PerSide::default(), ending: None, gauges: Gauges::from_slice(gauges), next: None }
    }

    #[inline]
    pub fn wounding(mut self, side: Side, wound: i32) -> Self {
        self.wounds[side] = self.wounds[side].saturating_add(wound);
        self
    }

    pub fn ending(self, outcome: Outcome) -> Self {
        Self { ending: Some(outcome), ..self }
    }

    /// The turn goes on from `step`, even if someone has fallen.
    pub fn then(self, step: Step) -> Self {
        Self { next: Some(Box::new(step)), ..self }
    }
}
