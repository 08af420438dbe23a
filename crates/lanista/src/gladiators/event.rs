use schemars::JsonSchema;
use serde::Serialize;

use super::exchange::Exchange;
use super::{Fighter, Manoeuvre, Outcome, Training};
use crate::{PerSide, Side};

/// Something that happened in Gladiators. `side` is always the one it is said of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "GladiatorsEvent")]
#[non_exhaustive]
pub enum Event {
    /// A bout began. `bout` counts from 1.
    #[non_exhaustive]
    Began { bout: u32, you: Fighter, foe: Fighter },
    #[non_exhaustive]
    Chose { side: Side, manoeuvre: Manoeuvre },
    /// A Close or a Retreat, and the range after it.
    #[non_exhaustive]
    Stepped { side: Side, manoeuvre: Manoeuvre, range: u32 },
    /// A Duck met a Bash, or a Parry met a Stab.
    #[non_exhaustive]
    Dodged { side: Side, manoeuvre: Manoeuvre, succeeded: bool },
    /// `side` was hit by `blow`, and has `constitution` left.
    #[non_exhaustive]
    Hit { side: Side, blow: Manoeuvre, damage: u32, constitution: u32 },
    /// The blow of `side` does nothing at this range.
    #[non_exhaustive]
    Missed { side: Side, blow: Manoeuvre },
    /// `side` struck back after a dodge. The other has `constitution` left.
    #[non_exhaustive]
    Riposted { side: Side, damage: u32, constitution: u32 },
    /// The bout is over, on turn number `turn`.
    #[non_exhaustive]
    Ended { outcome: Outcome, yielded: bool, turn: u32 },
    /// You gained constitution between bouts.
    #[non_exhaustive]
    Recovered { points: u32 },
    /// You have points to share among your attributes.
    #[non_exhaustive]
    Earned { points: u32 },
    #[non_exhaustive]
    Trained { training: Training, you: Fighter },
    /// You have beaten the last foe of the ladder.
    #[non_exhaustive]
    Crowned { bouts: u32 },
}

/// One turn as it was played. Iterate over it for its [`Event`]s; until then they cost nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub(super) number: u32,
    pub(super) moves: PerSide<Manoeuvre>,
    pub(super) exchange: Exchange,
    pub(super) dodged: bool,
    pub(super) constitution: PerSide<u32>,
    pub(super) outcome: Option<Outcome>,
}

impl Turn {
    /// The constitution that each side lost, counting a fatal blow in full.
    pub fn wounds(&self) -> PerSide<u32> {
        self.exchange.wounds(self.dodged)
    }

    /// What came of one side's manoeuvre.
    fn resolve(&self, side: Side) -> [Option<Event>; 2] {
        let manoeuvre = self.moves[side];
        if manoeuvre.step() != 0 {
            let range = if side == Side::Foe { self.exchange.midway } else { self.exchange.range };
            return [Some(Event::Stepped { side, manoeuvre, range }), None];
        }
        if manoeuvre.guard().is_none() {
            return [None, None];
        }
        let (target, wounds) = (!side, self.wounds());
        let dodge = Event::Dodged { side: target, manoeuvre: self.moves[target], succeeded: self.dodged };
        let result = match (self.dodged, wounds[side], wounds[target]) {
            (true, 0, _) => None,
            (true, damage, _) => Some(Event::Riposted { side: target, damage, constitution: self.constitution[side] }),
            (false, _, 0) => Some(Event::Missed { side, blow: manoeuvre }),
            (false, _, damage) => {
                Some(Event::Hit { side: target, blow: manoeuvre, damage, constitution: self.constitution[target] })
            }
        };
        [self.exchange.dodge.map(|_| dodge), result]
    }
}

impl IntoIterator for Turn {
    type Item = Event;
    type IntoIter = Events;

    fn into_iter(self) -> Self::IntoIter {
        let chose = |side| Some(Event::Chose { side, manoeuvre: self.moves[side] });
        // Your step is told before his blow only if it changed the range of that blow.
        let you_first = self.moves.you.step() != 0 && self.exchange.midway == self.exchange.range;
        let first = if you_first { Side::You } else { Side::Foe };
        let ([a, b], [c, d]) = (self.resolve(first), self.resolve(!first));
        let ended = self.outcome.map(|outcome| Event::Ended { outcome, yielded: false, turn: self.number });
        Events([chose(Side::You), chose(Side::Foe), a, b, c, d, ended].into_iter())
    }
}

/// The events of one [`Turn`], in the order in which they are told.
#[derive(Clone, Debug)]
pub struct Events(std::array::IntoIter<Option<Event>, 7>);

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.0.find_map(|event| event)
    }
}
