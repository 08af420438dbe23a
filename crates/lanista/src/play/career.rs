//! A career under any rules: one bout after another, with recovery and rewards between.

use super::drivers::{self, Driver, Solutions};
use super::encounter::Encounter;
use super::entry::{Entrance, Entry, Remark};
use super::record::dice::{Occasion, Recorded, Recorder, Source};
use super::{Command, DuelSetup, Event, Phase, Told, narration};
use crate::coach::{Choosing, prepare_for_rewards};
use crate::dice::roll_among;
use crate::duel::{Choices, Contender, Fighter, Happening, Lineup, Moves, Offer, Outcome, Rolls, Rules};
use crate::learner::{self, Memory};
use crate::{Error, PerSide, Result, Side, text};

/// A bout in which the host has had nothing to choose for so many turns is taken never to end, and is drawn.
const MOST_TURNS_WITHOUT_A_CHOICE: u32 = 1000;

#[derive(Clone, Debug)]
pub(super) struct Career {
    pub(super) setup: DuelSetup,
    first_foe: Option<Fighter>,
    pub(super) phase: Phase,
    /// The bout under way, or the last one.
    pub(super) encounter: Encounter,
    /// Who you may be in the next bout, once nothing is left to do but begin it.
    pub(super) entering: Option<Rolls>,
    /// While a reward is to be chosen: who you are, and those on offer.
    pub(super) choosing: Option<(Fighter, Moves)>,
    /// How many bouts have begun.
    pub(super) begun: usize,
    pub(super) turns_in_all: u32,
    turns_without_a_choice: u32,
    /// The most life with which you have entered a bout.
    pub(super) peak_life: i32,
    /// The lines that told of the latest recovery, and of its training or reward.
    pub(super) interlude: Vec<String>,
    /// What the learner has seen of your play. It is kept only if he may be met in this career.
    memory: Option<Memory>,
    /// While points are to be shared out in training.
    pub(super) offer: Option<Offer>,
}

impl Career {
    /// A career whose first bout has yet to be rolled. Until then its encounter has stand-ins for both fighters: making
    /// that one finds any fault in the setup before a die is thrown.
    pub(super) fn new(setup: DuelSetup) -> Result<Self> {
        let (rules, outline) = (&setup.rules, setup.rules.outline());
        let [you, first_foe] = [(Side::You, &setup.you), (Side::Foe, &setup.foe)]
            .map(|(side, entrant)| entrant.fighter.clone().map(|written| rules.fighter_for(side, written)).transpose());
        let (you, first_foe) = (outline.your_rolls(you?)?, first_foe?);
        let first = Lineup { outline, first: first_foe.as_ref(), opponent: setup.foe.driver.as_deref() }
            .after(0)?
            .swap_remove(0);
        let stand_ins = PerSide { you: you.greatest().clone(), foe: first.rolls.greatest().clone() };
        let encounter = Encounter::new(&setup, first, stand_ins, None)?;
        if setup.training {
            rules.with_training(&Default::default())?;
        }
        let on_the_ladder = outline.ladder.iter().flatten().map(|foe| &foe.habit);
        let habits = || {
            setup.foe.driver.iter().chain([&outline.foe_habit, &encounter.contender.habit]).chain(on_the_ladder.clone())
        };
        let memory = habits().any(|habit| rules.is_the_learner(habit)).then(Memory::default);
        Ok(Self {
            memory,
            setup,
            first_foe,
            phase: Phase::Between,
            encounter,
            entering: Some(you),
            choosing: None,
            begun: 0,
            turns_in_all: 0,
            turns_without_a_choice: 0,
            peak_life: 0,
            interlude: Vec::new(),
            offer: None,
        })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    fn lineup(&self) -> Lineup<'_> {
        Lineup {
            outline: self.rules().outline(),
            first: self.first_foe.as_ref(),
            opponent: self.setup.foe.driver.as_deref(),
        }
    }

    /// The foes from whom the next is drawn. There are none after the last rung of a ladder, or when the first foe was
    /// given and the rules have no foes of their own.
    fn next_contenders(&self) -> Vec<Contender> {
        self.lineup().after(self.begun).unwrap_or_default()
    }

    pub(super) fn reward_choice(&self) -> Option<Choosing<'_>> {
        let (fighter, offered) = self.choosing.as_ref()?;
        Some(Choosing { rules: self.rules(), lineup: self.lineup(), wins: self.begun, fighter, offered: *offered })
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.entering.is_none() && !(self.phase == Phase::Playing && self.encounter.plays_itself())
    }

    /// Rolls the next bout, or plays a turn with nothing to choose, when the game is not waiting for a command.
    pub(super) fn carry_on(&self, solutions: &mut Solutions, dice: &mut Source) -> Result<Entry> {
        let (Some(you), contenders @ [_, ..]) = (&self.entering, &self.next_contenders()[..]) else {
            return self.decide(Command::Turn { you: None, foe: None }, solutions, dice);
        };
        let mut apart = dice.apart(Occasion::Draw, self.begun);
        let drawn = roll_among(apart.as_mut().unwrap_or(dice), 0..=contenders.len() as u64 - 1) as usize;
        let fighters = PerSide { you: you.roll(dice), foe: contenders[drawn].rolls.roll(dice) };
        let mut recorder = Recorder::new(dice);
        self.next_encounter(contenders[drawn].clone(), fighters.clone())?.opened(&mut recorder)?;
        Ok(Entry::Bout {
            you: Entrance::Known(fighters.you),
            foe: Entrance::Known(fighters.foe),
            drawn,
            rolls: recorder.draws,
        })
    }

    fn next_encounter(&self, contender: Contender, fighters: PerSide<Fighter>) -> Result<Encounter> {
        Encounter::new(&self.setup, contender, fighters, (self.begun > 0).then_some(&self.encounter.bout))
    }

    /// Turns a command into an entry of the log, and changes nothing but the dice. Whatever takes dice is played on a
    /// copy, to find out which draws the entry must hold.
    pub(super) fn decide(&self, command: Command, solutions: &mut Solutions, dice: &mut Source) -> Result<Entry> {
        let outline = self.rules().outline();
        Ok(match (command, self.phase) {
            (Command::Turn { you, foe }, Phase::Playing) => {
                let (moves, said) = drivers::choose(
                    &self.encounter.bout,
                    self.encounter.drivers,
                    self.moves_named([&you, &foe])?,
                    self.memory.as_ref(),
                    solutions,
                    dice,
                )?;
                let mut recorder = Recorder::new(dice);
                self.encounter.bout.clone().play(moves, &mut recorder)?;
                let has_spoken = self.encounter.announcement().is_some();
                let remark = |happening| match happening {
                    Happening::Said { side, text } if !(has_spoken && side == Side::Foe) => Some(Remark { side, text }),
                    _ => None,
                };
                let name = |chosen: Option<usize>| chosen.map(|index| outline.moves[index].name.clone());
                Entry::turn(
                    name(moves.you),
                    name(moves.foe),
                    recorder.draws,
                    said.into_iter().filter_map(remark).collect(),
                )
            }
            (Command::Yield { side }, _) => Entry::Yield { side },
            (Command::Next, Phase::Between) => self.decide_recovery(dice)?,
            (Command::Reward { name }, Phase::Reward) => self.decide_reward(&name, dice)?,
            (Command::Train { strength, dexterity }, _) => Entry::Training { strength, dexterity },
            (Command::Stop, _) => Entry::Stop,
            (Command::Take { .. }, _) => return Err(Error::illegal("that is not a command of a fight")),
            (_, phase) => return Err(phase.refusal()),
        })
    }

    /// Changes the career by one entry, and tells what happened. The entry is mutable so that a fighter who was read
    /// from a record can be replaced by the checked one.
    pub(super) fn apply(&mut self, entry: &mut Entry) -> Result<Vec<Told>> {
        let was_playing = self.phase == Phase::Playing;
        let mut told = self.follow(entry)?;
        if was_playing && self.phase != Phase::Playing {
            told.extend(self.what_he_read());
        }
        told.extend(self.encounter.announcement().filter(|_| self.phase == Phase::Playing).unwrap_or_default());
        if let Entry::Rest { .. } | Entry::Recovery { .. } | Entry::Training { .. } = entry {
            self.interlude.clear();
        }
        if let Entry::Rest { .. } | Entry::Recovery { .. } | Entry::Training { .. } | Entry::Reward { .. } = entry {
            self.interlude.extend(told.iter().map(|told| told.text.clone()).filter(|text| !text.is_empty()));
        }
        Ok(told)
    }

    fn what_he_read(&self) -> Vec<Told> {
        let memory = self.memory.iter().filter(|_| self.encounter.drivers.foe == Driver::Learner);
        let sentences =
            memory.flat_map(|memory| learner::reading(memory, self.rules().outline(), &self.encounter.narrator));
        sentences.map(|sentence| Told::new(Event::Read {}, sentence)).collect()
    }

    /// Solves the ladder ahead of time, if your fighter is fixed and there is a career to play.
    pub(super) fn prepare(&self) {
        let given =
            self.setup.you.fighter.clone().and_then(|written| self.rules().fighter_for(Side::You, written).ok());
        if let Some(you) =
            self.rules().outline().your_rolls(given).ok().filter(|you| you.count() == 1.0 && !self.setup.single)
        {
            prepare_for_rewards(self.rules(), self.setup.foe.driver.as_deref(), you.greatest());
        }
    }

    fn follow(&mut self, entry: &mut Entry) -> Result<Vec<Told>> {
        let mut told = match (self.phase, &mut *entry) {
            (_, Entry::Bout { you, foe, drawn, rolls }) => self.begin(PerSide { you, foe }, *drawn, rolls)?,
            _ if self.entering.is_some() => return Err(Error::illegal("a bout must begin here")),
            (Phase::Playing, Entry::Turn { you, foe, .. }) => {
                let moves = self.moves_named([you, foe])?;
                self.turn(moves, entry)?
            }
            (Phase::Playing, Entry::Yield { side }) => {
                self.encounter.bout.yield_by(*side)?;
                narration::ending(&self.encounter.bout, self.encounter.bout.turn(), &self.encounter.narrator)
                    .into_iter()
                    .collect()
            }
            (Phase::Between, Entry::Rest { rolls }) => self.rest(rolls)?,
            (Phase::Reward, Entry::Reward { name, rolls }) => self.take_reward(name, rolls)?,
            (Phase::Between, Entry::Recovery { points }) => self.earn(*points)?,
            (Phase::Training, &mut Entry::Training { strength, dexterity }) => {
                self.train(&[("strength", strength), ("dexterity", dexterity)].into_iter().collect())?
            }
            (Phase::Between, Entry::Stop) => {
                self.phase = Phase::Over;
                Vec::new()
            }
            (phase, _) => return Err(phase.refusal()),
        };
        if let (Phase::Playing, Some(outcome)) = (self.phase, self.encounter.bout.outcome()) {
            let may_go_on = outcome == Outcome::Win && !self.setup.single;
            let is_the_last = may_go_on && self.next_contenders().is_empty();
            self.phase = if may_go_on && !is_the_last { Phase::Between } else { Phase::Over };
            if is_the_last && !self.rules().outline().ladder.is_empty() {
                told.push(Told::new(
                    Event::Triumphed { bouts: self.begun as u32 },
                    self.encounter.narrator.say("crowned", &[]),
                ));
            }
        }
        Ok(told)
    }

    fn begin(&mut self, entrances: PerSide<&mut Entrance>, drawn: usize, rolls: &[f64]) -> Result<Vec<Told>> {
        let stated = PerSide { you: entrances.you.stated(self.rules())?, foe: entrances.foe.stated(self.rules())? };
        let contender = self.next_contenders().into_iter().nth(drawn);
        let you = self.entering.as_ref().and_then(|you| you.matching(&stated.you));
        let (Some(you), Some(foe), Some(contender)) =
            (you, contender.as_ref().and_then(|foe| foe.rolls.matching(&stated.foe)), contender)
        else {
            return Err(Error::illegal(format!("the next bout cannot be {} against {}", stated.you, stated.foe)));
        };
        (*entrances.you, *entrances.foe) = (Entrance::Known(you.clone()), Entrance::Known(foe.clone()));
        let encounter = self.next_encounter(contender, PerSide { you: you.clone(), foe: foe.clone() })?;
        self.encounter = Recorded::play(rolls, |dice| encounter.opened(dice))?;
        self.memory.iter_mut().for_each(Memory::begin_bout);
        (self.phase, self.entering, self.begun, self.turns_without_a_choice) =
            (Phase::Playing, None, self.begun + 1, 0);
        self.peak_life = self.peak_life.max(you.now[self.rules().outline().life]);
        let starts = |side| {
            Told::new(Event::Said { side }, self.encounter.narrator.say_of(side, ["you_start", "foe_starts"], &[]))
        };
        let entered = Told::new(Event::Entered { bout: self.begun as u32, you, foe }, self.encounter.intro());
        Ok([entered].into_iter().chain(self.encounter.bout.mover().map(starts)).collect())
    }

    fn moves_named(&self, [you, foe]: [&Option<String>; 2]) -> Result<Choices> {
        let place =
            |name: &Option<String>| name.as_deref().map(|name| self.rules().outline().move_named(name)).transpose();
        Ok(PerSide { you: place(you)?, foe: place(foe)? })
    }

    fn turn(&mut self, moves: Choices, entry: &Entry) -> Result<Vec<Told>> {
        let before = self.encounter.bout.clone();
        self.encounter.note_read(moves.you);
        self.turns_without_a_choice = if self.encounter.plays_itself() { self.turns_without_a_choice + 1 } else { 0 };
        let happenings = Recorded::play(entry.rolls(), |dice| self.encounter.bout.play(moves, dice))?;
        if self.turns_without_a_choice >= MOST_TURNS_WITHOUT_A_CHOICE {
            self.encounter.bout.outcome.get_or_insert(Outcome::Draw);
        }
        self.turns_in_all = self.turns_in_all.saturating_add(1);
        self.memory
            .iter_mut()
            .for_each(|memory| memory.watch([&before, &self.encounter.bout], self.encounter.available.you));
        self.encounter.look_ahead()?;
        let said = entry
            .remarks()
            .iter()
            .map(|remark| Told::new(Event::Said { side: remark.side }, text::printable(&remark.text)));
        let told = said
            .chain(narration::turn([&before, &self.encounter.bout], happenings, &self.encounter.narrator))
            .collect();
        self.encounter.before = Some(before);
        Ok(told)
    }
}
