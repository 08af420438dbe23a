//! Runs scripts. With a teller an interpreter draws each roll, in `value` and `perform`. Without one it lists them all, in
//! `evaluate` and `execute`. What an operator or an assignment means is written once, in `arithmetic` and `stores`.

mod arithmetic;
mod distribution;
mod evaluate;
mod execute;
mod perform;
mod pools;
mod state;
mod stores;
mod value;

pub(super) use distribution::Distribution;
pub(super) use execute::FEW;
pub(super) use state::{Pause, State, States, join, merge, part, take_out};

use smallvec::SmallVec;

use super::language::{Flaw, Span, Whose};
use super::origin::Origin;
use super::pool::{Lists, Pool};
use super::program::{Program, Script};
use crate::duel::{Choices, Fighter, Moves, Situation, Teller};
use crate::number::Number;
use crate::{Error, ErrorKind, PerSide, Side};

/// The work of playing a turn, and of listing it whole: well under a second each.
const MOST_WORK_TO_PLAY: u64 = 1_000_000;
const MOST_WORK_TO_LIST: u64 = 20_000_000;
/// The work of listing one step for the solver: a few seconds.
const MOST_WORK_FOR_A_STEP: u64 = 400_000_000;

/// Where a script runs.
#[derive(Clone, Copy)]
pub(super) enum Scene<'a> {
    Bout(&'a Situation<'a>),
    /// Between bouts. A state's gauges are then this fighter's attributes, and after them their full values.
    Rest(&'a Fighter),
    /// An attribute's value, which reads nothing.
    Nowhere,
}

/// Why a script could not be finished.
pub(super) enum Halt {
    Flaw(Box<Flaw>),
    TooMuchWork,
}

pub(super) type Ran<T> = Result<T, Halt>;

pub(super) struct Interpreter<'a, 't> {
    pub(super) program: &'a Program,
    scene: Scene<'a>,
    pub(super) teller: Option<&'a mut Teller<'t>>,
    pub(super) moves: Choices,
    /// For a habit: the moves that it may play.
    pub(super) available: Moves,
    /// The side for whom the script at hand runs, and the wounds of this turn as it started.
    actor: Side,
    wounds_at_start: PerSide<i64>,
    /// The side to whom the telling gives the dice that are being rolled.
    roller: Whose,
    /// Whether the script at hand has asked anything about a life.
    asked_about_life: bool,
    /// Whether a listing may pause, to go on as another step.
    pub(super) may_pause: bool,
    /// The arguments of the functions that are giving a value, by slot.
    arguments: SmallVec<[Number; 4]>,
    /// The rows that each pool has given, by the places that are read.
    lists: Vec<(Pool, Option<Vec<usize>>, Lists)>,
    work: u64,
    /// The first halt met in working out a single value. It is kept here so that `value` can return a bare number,
    /// which is quicker than a `Result`. `checked_value` takes it out.
    halt: Option<Halt>,
    /// If they are wanted, the statements that have taken away less than nothing, or set a higher value.
    pub(super) negative_blows: Option<Vec<(Origin, Span)>>,
    /// Those of them in the script at hand, until it ends and they are given its origin.
    in_this_script: Vec<Span>,
}

impl<'a, 't> Interpreter<'a, 't> {
    pub(super) fn new(program: &'a Program, scene: Scene<'a>, teller: Option<&'a mut Teller<'t>>) -> Self {
        let (moves, available, wounds_at_start) = Default::default();
        Self {
            program,
            scene,
            teller,
            moves,
            available,
            actor: Side::You,
            roller: Whose::My,
            wounds_at_start,
            asked_about_life: false,
            may_pause: false,
            arguments: SmallVec::new(),
            lists: Vec::new(),
            work: 0,
            halt: None,
            in_this_script: Vec::new(),
            negative_blows: None,
        }
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Ran<()> {
        self.work += work as u64;
        self.foresee(0)
    }

    /// Fails if so much `more` work would be too much.
    #[inline]
    fn foresee(&self, more: u64) -> Ran<()> {
        if self.work.saturating_add(more) > self.most_work() { Err(Halt::TooMuchWork) } else { Ok(()) }
    }

    #[inline]
    fn most_work(&self) -> u64 {
        match () {
            () if self.teller.is_some() => MOST_WORK_TO_PLAY,
            () if self.may_pause => MOST_WORK_FOR_A_STEP,
            () => MOST_WORK_TO_LIST,
        }
    }

    fn set_argument(&mut self, slot: usize, value: Number) {
        self.arguments.resize(self.arguments.len().max(slot + 1), Number::ZERO);
        self.arguments[slot] = value;
    }

    /// Words a halt in `script`, with the position in which it came.
    fn error<T>(&self, script: &Script<T>, halt: Halt) -> Error {
        let position = match self.scene {
            Scene::Bout(at) => format!(" {}", self.program.outline.describe(at)),
            Scene::Rest(fighter) => format!(" for the fighter {fighter}"),
            Scene::Nowhere => String::new(),
        };
        match halt {
            Halt::Flaw(flaw) => script.origin.error(&Flaw { message: format!("{}{position}", flaw.message), ..*flaw }),
            Halt::TooMuchWork => {
                let message = match self.teller {
                    Some(_) => "this has too many dice or rounds to play: the limit is a million steps a turn",
                    None => "this has too many outcomes to list",
                };
                let flaw = Flaw::new(
                    &(0..0),
                    message,
                    "roll fewer dice or smaller ones, keep fewer in `let`s at once, and do not nest sums or `repeat`s",
                );
                script.origin.error(&flaw).of_kind(ErrorKind::TooLarge)
            }
        }
    }
}

impl Drop for Interpreter<'_, '_> {
    fn drop(&mut self) {
        if let Scene::Bout(at) = self.scene {
            at.spend(self.work);
        }
    }
}

fn flaw(span: &Span, message: impl Into<String>, advice: impl Into<String>) -> Halt {
    Halt::Flaw(Flaw::new(span, message, advice))
}
