//! A game of either kind, and its log.
//!
//! Play and replay share one path. A command is first decided into an entry of the log, which is where the dice and the
//! opponents are asked. Only entries change the state, so a replay needs neither.

use super::battle::Battle;
use super::career::Career;
use super::drivers::{BEST, Driver, Solutions};
use super::entry::Entry;
use super::record::dice::Source;
use super::{Command, DuelSetup, Phase, Setup, Told, TrainingView, View};
use crate::coach::{Hint, HintStep, bout_hint, numbers_hint};
use crate::dice::{Listed, Seeded};
use crate::duel::Bout;
use crate::numbers::Pdp8;
use crate::{ByName, Error, ErrorKind, Result, text};

/// A fight that plays itself is given up after this many turns.
const MOST_UNATTENDED_TURNS: usize = 5000;

/// A game, from its first move to its last.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) state: State,
    pub(super) dice: Source,
    pub(super) log: Vec<Entry>,
    pub(super) player: Option<String>,
    pub(super) is_a_retry: bool,
    events: Vec<Told>,
    solutions: Solutions,
}

#[derive(Clone, Debug)]
pub(super) enum State {
    Numbers(Box<Battle>),
    Fight(Box<Career>),
}

impl State {
    pub(super) fn new(setup: Setup) -> Result<Self> {
        Ok(match setup {
            Setup::Numbers(setup) => Self::Numbers(Box::new(Battle::new(setup)?)),
            Setup::Duel(setup) => Self::Fight(Box::new(Career::new(setup)?)),
        })
    }

    fn is_waiting(&self) -> bool {
        match self {
            Self::Numbers(battle) => battle.is_waiting(),
            Self::Fight(career) => career.is_waiting(),
        }
    }

    /// The entry for `command`, or with `None` for what happens by itself.
    fn decide(&self, command: Option<Command>, solutions: &mut Solutions, dice: &mut Source) -> Result<Entry> {
        match (self, command) {
            (Self::Numbers(battle), Some(command)) => battle.decide(command, dice),
            (Self::Numbers(battle), None) => Ok(battle.carry_on(dice)),
            (Self::Fight(career), Some(command)) => career.decide(command, solutions, dice),
            (Self::Fight(career), None) => career.carry_on(solutions, dice),
        }
    }

    pub(super) fn apply(&mut self, entry: &mut Entry) -> Result<Vec<Told>> {
        match self {
            _ if *entry == Entry::Hint && self.is_waiting() => Ok(Vec::new()),
            Self::Numbers(battle) => battle.apply(entry),
            Self::Fight(career) => career.apply(entry),
        }
    }
}

impl Game {
    /// The same setup, seed and commands always give the same game.
    pub fn start(setup: impl Into<Setup>, seed: u64) -> Result<Self> {
        Self::open(setup.into(), Source::Seeded(Seeded::new(seed)))
    }

    /// A game whose draws come from a list.
    pub fn with_draws(setup: impl Into<Setup>, draws: Listed) -> Result<Self> {
        Self::open(setup.into(), Source::Listed(draws))
    }

    /// Fights one bout to its end, with no commands. Unless you have a driver, you play `best`.
    pub fn fight(mut setup: DuelSetup, seed: u64) -> Result<Self> {
        setup.you.driver.get_or_insert_with(|| BEST.to_owned());
        let mut game = Self::start(DuelSetup { single: true, ..setup }, seed)?;
        for _ in 0..=MOST_UNATTENDED_TURNS {
            if game.phase() == Phase::Over {
                return Ok(game);
            }
            game.play(Command::Turn { you: None, foe: None })?;
        }
        Err(Error::new(ErrorKind::TooLarge, format!("the fight is still going after {MOST_UNATTENDED_TURNS} turns"))
            .suggest("give the rules a turn limit"))
    }

    fn open(setup: Setup, dice: Source) -> Result<Self> {
        let dice = if is_pdp8(&setup) { Source::Pdp8(Pdp8::AT_POWER_ON) } else { dice };
        let mut game = Self::unopened(setup, dice)?;
        game.advance(None)?;
        Ok(game)
    }

    fn unopened(setup: Setup, dice: Source) -> Result<Self> {
        let (log, player, is_a_retry, events, solutions) = Default::default();
        Ok(Self { state: State::new(setup)?, dice, log, player, is_a_retry, events, solutions })
    }

    pub(super) fn replayed(setup: Setup, dice: Source, log: &[Entry]) -> Result<Self> {
        if is_pdp8(&setup) != matches!(dice, Source::Pdp8(_)) {
            return Err(Error::invalid("its dice are not those of its game"));
        }
        let mut game = Self::unopened(setup, dice)?;
        for (mut entry, number) in log.iter().cloned().zip(1..) {
            let told = game
                .state
                .apply(&mut entry)
                .map_err(|error| error.within(ErrorKind::Record, format!("entry {number} of its log")))?;
            game.note(entry, told);
        }
        if !game.state.is_waiting() {
            return Err(Error::invalid("its log stops in the middle of a move"));
        }
        Ok(game)
    }

    /// Carries out `command` and whatever follows from it. After an error the game is unchanged.
    pub fn play(&mut self, command: Command) -> Result<Vec<Told>> {
        self.advance(Some(command))
    }

    fn advance(&mut self, mut command: Option<Command>) -> Result<Vec<Told>> {
        let (mut state, mut dice, mut steps) = (self.state.clone(), self.dice.clone(), Vec::new());
        while command.is_some() || !state.is_waiting() {
            let mut entry = state.decide(command.take(), &mut self.solutions, &mut dice)?;
            let told = state.apply(&mut entry)?;
            steps.push((entry, told));
        }
        dice.check()?;
        (self.state, self.dice) = (state, dice);
        let all = steps.iter().flat_map(|(_, told)| told.clone()).collect();
        steps.into_iter().for_each(|(entry, told)| self.note(entry, told));
        Ok(all)
    }

    fn note(&mut self, entry: Entry, told: Vec<Told>) {
        if entry.opens() {
            self.events.clear();
        }
        self.events.extend(told);
        self.log.push(entry);
    }

    pub fn phase(&self) -> Phase {
        match &self.state {
            State::Numbers(battle) => battle.phase,
            State::Fight(career) => career.phase,
        }
    }

    pub fn view(&self) -> View {
        match &self.state {
            State::Numbers(battle) => View::Numbers(Box::new(battle.view())),
            State::Fight(career) => View::Duel(Box::new(career.view())),
        }
    }

    /// In a fight, the bout under way or the last one: its outcome, and the fighters with their wounds.
    pub fn bout(&self) -> Option<&Bout> {
        if let State::Fight(career) = &self.state { Some(&career.encounter.bout) } else { None }
    }

    /// What a plan of training would do. It gives points to attributes by name, and is cut to what is allowed.
    pub fn training(&self, plan: &ByName<u32>) -> Result<TrainingView> {
        match &self.state {
            State::Fight(career) => career.training(plan),
            State::Numbers(_) => Err(Error::illegal("only a fight has training")),
        }
    }

    /// All that has happened since this bout, or this Battle of Numbers, began.
    pub fn events(&self) -> &[Told] {
        &self.events
    }

    pub fn setup(&self) -> Setup {
        match &self.state {
            State::Numbers(battle) => battle.setup.clone().into(),
            State::Fight(career) => career.setup.clone().into(),
        }
    }

    /// The seed of the dice, if they have one.
    pub fn seed(&self) -> Option<u64> {
        if let Source::Seeded(dice) = &self.dice { Some(dice.seed()) } else { None }
    }

    /// Whether anyone has yet made a move that the player could look back on.
    pub fn has_moves(&self) -> bool {
        self.log.iter().any(Entry::is_your_move)
    }

    /// Whether the player has done anything that a save should keep: a move, or the taking of a hint.
    pub fn is_under_way(&self) -> bool {
        self.has_moves() || self.hints() > 0
    }

    /// Gives the game the name of whoever plays it, which travels in its record. An empty name takes that away.
    pub fn sign(&mut self, player: &str) -> Result<()> {
        self.player = Some(player).filter(|name| !name.trim().is_empty()).map(text::name).transpose()?;
        Ok(())
    }

    /// Notes in the record that the present choice had help. Call it whenever a hint is shown.
    pub fn note_hint(&mut self) {
        if self.phase() != Phase::Over && self.log.last() != Some(&Entry::Hint) {
            self.log.push(Entry::Hint);
        }
    }

    /// The choices for which a hint was taken.
    pub(super) fn hints(&self) -> u32 {
        self.log.iter().filter(|entry| **entry == Entry::Hint).count() as u32
    }

    /// Fails unless a person can play this game: one whose foe only a host program drives, they cannot.
    pub fn check_playable(&self) -> Result<()> {
        match &self.state {
            State::Fight(career)
                if career.encounter.drivers.you != Driver::Host || career.encounter.drivers.foe == Driver::Host =>
            {
                Err(Error::invalid("this game is driven by another program, so here it can be reviewed but not played"))
            }
            _ => Ok(()),
        }
    }

    /// Advice for you, or in a Battle of Numbers for whoever is to move. It takes no draw.
    pub fn hint(&self, step: HintStep) -> Result<Hint> {
        match &self.state {
            _ if !matches!(self.phase(), Phase::Playing | Phase::Reward) => {
                Err(Error::illegal("there is no move to give a hint for"))
            }
            State::Numbers(battle) if !battle.setup.no_hints => {
                Ok(numbers_hint(&battle.rules, battle.goal, battle.goal == battle.opening, step))
            }
            State::Fight(career) if !career.setup.no_hints => {
                let about_a_move = || {
                    bout_hint(
                        &career.encounter.bout,
                        career.encounter.drivers.foe.player(),
                        &career.encounter.narrator,
                        step,
                    )
                };
                career.reward_choice().map_or_else(about_a_move, |choice| choice.hint(step))
            }
            _ => Err(Error::illegal("hints are off in this game")),
        }
    }

    /// Solves what hints on rewards and their review will need. That can take seconds, so call it early, on another
    /// thread. It serves every copy of the game.
    pub fn prepare(&self) {
        if let State::Fight(career) = &self.state {
            career.prepare();
        }
    }

    /// Takes over what has been solved for the opponents of `other`. Whatever does not fit this game is solved anew.
    pub(crate) fn reuse_tables_of(&mut self, other: &Self) {
        self.solutions = other.solutions.clone();
    }

    /// A new game, with fresh dice, from just before the turn that a review gives as `at`, or else from where this one
    /// stands. It is marked as a retry, and has no player's name.
    pub fn branch(&self, at: impl Into<Option<usize>>, seed: u64) -> Result<Self> {
        let (at, mut setup) = (at.into().unwrap_or(self.log.len()), self.setup());
        if let Setup::Numbers(numbers) = &mut setup {
            // The 1970 machine has no fresh dice to give.
            numbers.pdp8 = false;
        }
        if let Setup::Duel(duel) = &mut setup {
            // A second try is no longer that run.
            duel.run = None;
        }
        let earlier =
            self.log.get(..at).and_then(|log| Self::replayed(setup, Source::Seeded(Seeded::new(seed)), log).ok());
        let earlier = earlier.ok_or_else(|| Error::invalid(format!("this game has no turn at {at}")))?;
        Ok(Self { solutions: self.solutions.clone(), is_a_retry: true, ..earlier })
    }
}

fn is_pdp8(setup: &Setup) -> bool {
    matches!(setup, Setup::Numbers(numbers) if numbers.pdp8)
}
