//! A run of Battles of Numbers.

use super::entry::Entry;
use super::record::dice::Source;
use super::{Command, Event, NumbersSetup, NumbersView, Phase, Told, battle_words as words};
use crate::dice::roll_among;
use crate::numbers::{LARGEST, Rules};
use crate::{Error, PerSide, Result, Side, text};

#[derive(Clone, Debug)]
pub(super) struct Battle {
    pub(super) setup: NumbersSetup,
    pub(super) phase: Phase,
    pub(super) rules: Rules,
    pub(super) opening: u64,
    pub(super) goal: u64,
    pub(super) to_move: Side,
    winner: Option<Side>,
    score: PerSide<u32>,
    names: PerSide<String>,
}

impl Battle {
    /// A run whose first game has yet to open.
    pub(super) fn new(setup: NumbersSetup) -> Result<Self> {
        let plain =
            NumbersSetup { pdp8: true, single: setup.single, no_hints: setup.no_hints, ..NumbersSetup::default() };
        if setup.pdp8 && setup != plain {
            return Err(Error::invalid("the 1970 machine plays no variants"));
        }
        let least = setup.least.unwrap_or(1);
        let rules = Rules::new(least, setup.limit.unwrap_or(LARGEST), setup.last_wins)?;
        rules.check_opening(setup.goal.unwrap_or(*Rules::goals(least).start()))?;
        let foe_name = setup.foe_name.as_deref().map(text::name).transpose()?;
        let names = words::names(setup.two_players, foe_name.as_deref());
        let (winner, score) = Default::default();
        Ok(Self { setup, phase: Phase::Between, rules, opening: 0, goal: 0, to_move: Side::You, winner, score, names })
    }

    /// The goals and the play limits that a game can open with.
    fn openings(&self) -> [std::ops::RangeInclusive<u64>; 2] {
        let least = *self.rules.plays().start();
        [(self.setup.goal, Rules::goals(least)), (self.setup.limit, Rules::limits(least))]
            .map(|(fixed, rolled)| fixed.map_or(rolled, |fixed| fixed..=fixed))
    }

    pub(super) fn is_waiting(&self) -> bool {
        let machine_to_move = self.phase == Phase::Playing && self.to_move == Side::Foe && !self.setup.two_players;
        self.opening != 0 && !machine_to_move
    }

    /// What happens next when the game is not waiting for a command.
    pub(super) fn carry_on(&self, dice: &mut Source) -> Entry {
        if self.phase != Phase::Playing {
            return self.roll_opening(dice);
        }
        let count = match (self.rules.winning_plays(self.goal), dice) {
            (Some(plays), _) => *plays.start(),
            (None, Source::Pdp8(machine)) => machine.random_play(*self.rules.plays().end()),
            (None, dice) => roll_among(dice, self.rules.plays()),
        };
        Entry::Take { side: Side::Foe, count }
    }

    fn roll_opening(&self, dice: &mut Source) -> Entry {
        let (goal, limit) = match dice {
            Source::Pdp8(machine) => machine.opening(),
            dice => self.openings().map(|values| roll_among(dice, values)).into(),
        };
        Entry::Opening { goal, limit }
    }

    pub(super) fn decide(&self, command: Command, dice: &mut Source) -> Result<Entry> {
        match command {
            Command::Take { count } => Ok(Entry::Take { side: self.to_move, count }),
            Command::Next => Ok(self.roll_opening(dice)),
            Command::Stop => Ok(Entry::Stop),
            _ => Err(Error::illegal("that is not a command of Battle of Numbers")),
        }
    }

    pub(super) fn apply(&mut self, entry: &Entry) -> Result<Vec<Told>> {
        let events = match (self.phase, entry) {
            (Phase::Between, &Entry::Opening { goal, limit }) => vec![self.open(goal, limit)?],
            (Phase::Between, Entry::Stop) if self.opening != 0 => {
                self.phase = Phase::Over;
                Vec::new()
            }
            (Phase::Playing, &Entry::Take { side, count }) if side == self.to_move => self.take(count)?,
            (phase, _) => return Err(phase.refusal()),
        };
        let tell = |event| {
            let text = words::sentence(&event, &self.names);
            Told::new(event, text)
        };
        Ok(events.into_iter().map(tell).collect())
    }

    fn open(&mut self, goal: u64, limit: u64) -> Result<Event> {
        let [goals, limits] = self.openings();
        if !goals.contains(&goal) || !limits.contains(&limit) {
            return Err(Error::illegal(format!("a game cannot open with goal {goal} and play limit {limit}")));
        }
        self.rules = Rules::new(*self.rules.plays().start(), limit, self.setup.last_wins)?;
        self.to_move = if self.setup.machine_first { Side::Foe } else { Side::You };
        (self.phase, self.opening, self.goal, self.winner) = (Phase::Playing, goal, goal, None);
        Ok(Event::Opened { goal, limit })
    }

    fn take(&mut self, count: u64) -> Result<Vec<Event>> {
        let side = self.to_move;
        let (left, winner) = self.rules.take(side, self.goal, count)?;
        (self.goal, self.to_move, self.winner) = (left.max(0) as u64, !side, winner);
        let mut events = vec![Event::Took { side, count, goal: left }];
        if let Some(winner) = winner {
            self.score[winner] += 1;
            self.phase = if self.setup.single { Phase::Over } else { Phase::Between };
            events.push(Event::Decided { winner });
        }
        Ok(events)
    }

    pub(super) fn view(&self) -> NumbersView {
        let (least, limit) = self.rules.plays().into_inner();
        NumbersView {
            phase: self.phase,
            goal: self.goal,
            opening: self.opening,
            least,
            limit,
            last_wins: self.setup.last_wins,
            two_players: self.setup.two_players,
            to_move: self.to_move,
            winner: self.winner,
            score: self.score,
            names: self.names.clone(),
            summary: words::summary(&self.rules),
            safe: self.rules.safe_numbers(),
            hints: !self.setup.no_hints,
        }
    }
}
