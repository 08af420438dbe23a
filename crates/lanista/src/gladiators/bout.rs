use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::exchange::Exchange;
use super::{Event, Fighter, Manoeuvre, Rules, Turn};
use crate::dice::Dice;
use crate::{Error, PerSide, Result, Side};

/// How a bout ended, for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The foe fell or yielded.
    Win,
    /// You fell or yielded.
    Loss,
    BothDie,
    /// The turn limit came first.
    Draw,
}

/// Whatever picks a side's manoeuvres: a habit, a solver, or your own code.
pub trait Strategy {
    /// The manoeuvre of `side` for the coming turn.
    fn choose(&mut self, bout: &Bout, side: Side, dice: &mut dyn Dice) -> Manoeuvre;
}

/// One fight between two fighters.
#[derive(Clone, Debug)]
pub struct Bout {
    pub(super) rules: Rules,
    pub(super) fighters: PerSide<Fighter>,
    pub(super) range: u32,
    pub(super) turn: u32,
    pub(super) turns_left: Option<u32>,
    pub(super) last: Option<PerSide<Manoeuvre>>,
    pub(super) outcome: Option<Outcome>,
    pub(super) yielded: bool,
}

impl Bout {
    /// The greatest starting turn, and the greatest turn limit.
    pub const MOST_TURNS: u32 = 1_000_000;

    /// A bout at the rules' starting range, on turn 1.
    #[inline]
    pub fn new(rules: &Rules, you: Fighter, foe: Fighter) -> Self {
        let mut bout = Self {
            rules: rules.clone(),
            fighters: PerSide { you, foe },
            range: rules.starting_range(),
            turn: 1,
            turns_left: rules.turn_limit(),
            last: None,
            outcome: None,
            yielded: false,
        };
        bout.judge();
        bout
    }

    /// The same bout at another range.
    pub fn at_range(self, range: u32) -> Result<Self> {
        Ok(Self { range: checked("the range", range, self.rules.greatest_range())?, ..self })
    }

    /// The same bout later in a career. The published foe steps more as the turn number grows.
    pub fn at_turn(self, turn: u32) -> Result<Self> {
        Ok(Self { turn: checked("the turn number", turn, Self::MOST_TURNS)?, ..self })
    }

    /// The same bout, drawn if it is still open after `turns` more.
    pub fn with_turn_limit(self, turns: u32) -> Result<Self> {
        Ok(Self { turns_left: Some(checked("the turn limit", turns, Self::MOST_TURNS)?), ..self })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fighter of `side`, with his wounds.
    #[inline]
    pub fn fighter(&self, side: Side) -> Fighter {
        self.fighters[side]
    }

    #[inline]
    pub fn range(&self) -> u32 {
        self.range
    }

    /// The number of the coming turn.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The turns until a draw, if there is a limit.
    pub fn turns_left(&self) -> Option<u32> {
        self.turns_left
    }

    /// What both sides did last turn.
    pub fn last_manoeuvres(&self) -> Option<PerSide<Manoeuvre>> {
        self.last
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the loser gave up, and so is alive.
    pub fn yielded(&self) -> bool {
        self.yielded
    }

    /// Plays one turn. It takes a draw only if a dodge meets its blow, and fails only if the bout is over.
    #[inline]
    pub fn play(&mut self, you: Manoeuvre, foe: Manoeuvre, dice: &mut (impl Dice + ?Sized)) -> Result<Turn> {
        self.check_open()?;
        let moves = PerSide { you, foe };
        let exchange = Exchange::new(&self.rules, &self.fighters, self.range, moves);
        let dodged = exchange.is_dodged(dice);
        let wounds = exchange.wounds(dodged);
        let constitution = PerSide::from_fn(|side| self.fighters[side].constitution.saturating_sub(wounds[side]));
        let number = self.turn;
        self.fighters = PerSide::from_fn(|side| self.fighters[side].with_constitution(constitution[side]));
        self.range = exchange.range;
        self.turn = number.saturating_add(1);
        self.turns_left = self.turns_left.map(|left| left - 1);
        self.last = Some(moves);
        self.judge();
        Ok(Turn { number, moves, exchange, dodged, constitution, outcome: self.outcome })
    }

    /// `side` gives up: he loses, alive, with his wounds. Fails unless the rules allow it.
    pub fn yield_by(&mut self, side: Side) -> Result<Event> {
        self.check_open()?;
        if !self.rules.may_yield() {
            return Err(Error::illegal("these rules do not let a fighter yield"));
        }
        let outcome = if side == Side::You { Outcome::Loss } else { Outcome::Win };
        (self.outcome, self.yielded) = (Some(outcome), true);
        Ok(Event::Ended { outcome, yielded: true, turn: self.turn })
    }

    #[inline]
    pub(crate) fn check_open(&self) -> Result<()> {
        if self.outcome.is_some() { Err(over()) } else { Ok(()) }
    }

    #[inline]
    fn judge(&mut self) {
        let alive = PerSide::from_fn(|side| self.fighters[side].constitution > 0);
        self.outcome = Outcome::of(alive).or((self.turns_left == Some(0)).then_some(Outcome::Draw));
    }
}

impl Outcome {
    /// The outcome, if anyone has fallen.
    #[inline]
    pub(crate) fn of(alive: PerSide<bool>) -> Option<Self> {
        match (alive.you, alive.foe) {
            (true, true) => None,
            (true, false) => Some(Self::Win),
            (false, true) => Some(Self::Loss),
            (false, false) => Some(Self::BothDie),
        }
    }
}

#[cold]
fn over() -> Error {
    Error::illegal("the bout is over")
}

fn checked(what: &str, value: u32, most: u32) -> Result<u32> {
    if !(1..=most).contains(&value) {
        return Err(Error::invalid(format!("{what} must be from 1 to {most}, not {value}")));
    }
    Ok(value)
}
