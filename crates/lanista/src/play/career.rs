//! A career under any rules: one bout after another, with recovery and rewards between.

use super::card::Card;
use super::drivers::{self, Driver, Minds};
use super::gladiators::Skin;
use super::record::{Entrance, Entry, Remark};
use super::source::{Occasion, Recorded, Recorder, Source};
use super::{Command, Cue, DuelSetup, Phase, Told, voice};
use crate::coach::{Choosing, prepare_for_rewards};
use crate::dice::{Dice, roll_among};
use crate::duel::{Choices, Contender, Fighter, Happening, Lineup, Moves, Outcome, Rolls, Rules};
use crate::learner::{self, Memory};
use crate::odds::Strategist;
use crate::{Error, PerSide, Result, Side, text};

/// A bout in which the host has had nothing to choose for so many turns is taken never to end, and is drawn.
const MOST_TURNS_WITHOUT_A_CHOICE: u32 = 1000;

#[derive(Clone, Debug)]
pub(super) struct Career {
    pub(super) setup: DuelSetup,
    first_foe: Option<Fighter>,
    pub(super) phase: Phase,
    /// The bout under way, or the last one.
    pub(super) card: Card,
    /// Who you may be in the next bout, once nothing is left to do but begin it.
    pub(super) entering: Option<Rolls>,
    /// While a reward is to be chosen: who you are, and those on offer.
    pub(super) choosing: Option<(Fighter, Moves)>,
    pub(super) begun: usize,
    pub(super) turns_in_all: u32,
    turns_without_a_choice: u32,
    /// The most life with which you have entered a bout.
    pub(super) peak_life: i32,
    /// What was told of the latest recovery, and of its training or reward.
    pub(super) interlude: Vec<String>,
    /// There if the learner may be met.
    memory: Option<Memory>,
    /// There under version 1 rules.
    pub(super) skin: Option<Skin>,
}

impl Career {
    /// A career whose first bout has yet to be rolled. Making its card with stand-ins checks the setup.
    pub(super) fn new(setup: DuelSetup) -> Result<Self> {
        let (rules, outline) = (&setup.rules, setup.rules.outline());
        let [you, first_foe] = [&setup.you, &setup.foe]
            .map(|entrant| entrant.fighter.clone().map(|written| rules.fighter(written)).transpose());
        let (you, first_foe) = (outline.your_rolls(you?)?, first_foe?);
        let first = Lineup { outline, first: first_foe.as_ref(), opponent: setup.foe.driver.as_deref() }
            .after(0)?
            .swap_remove(0);
        let stand_ins = PerSide { you: you.greatest().clone(), foe: first.rolls.greatest().clone() };
        let card = Card::new(&setup, first, stand_ins, None)?;
        let (skin, (choosing, begun, turns_in_all, turns_without_a_choice)) = (Skin::of(&card), Default::default());
        let on_the_ladder = outline.ladder.iter().flatten().map(|foe| &foe.habit);
        let habits = || setup.foe.driver.iter().chain([&outline.foe_habit]).chain(on_the_ladder.clone());
        let memory = habits().any(|habit| rules.is_the_learner(habit)).then(Memory::default);
        Ok(Self {
            memory,
            setup,
            first_foe,
            phase: Phase::Between,
            card,
            entering: Some(you),
            choosing,
            begun,
            turns_in_all,
            turns_without_a_choice,
            peak_life: 0,
            interlude: Vec::new(),
            skin,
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

    /// Rules with no foes of their own have none to follow one who was given.
    fn next_contenders(&self) -> Vec<Contender> {
        self.lineup().after(self.begun).unwrap_or_default()
    }

    pub(super) fn reward_choice(&self) -> Option<Choosing<'_>> {
        let (fighter, offered) = self.choosing.as_ref()?;
        Some(Choosing { rules: self.rules(), lineup: self.lineup(), wins: self.begun, fighter, offered: *offered })
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.entering.is_none() && !(self.phase == Phase::Playing && self.card.plays_itself())
    }

    /// Rolls the next bout, or plays a turn with nothing to choose, when the game is not waiting for a command.
    pub(super) fn carry_on(&self, minds: &mut Minds, dice: &mut Source) -> Result<Entry> {
        let (Some(you), contenders @ [_, ..]) = (&self.entering, &self.next_contenders()[..]) else {
            return self.decide(Command::Move { you: None, foe: None }, minds, dice);
        };
        let mut apart = dice.apart(Occasion::Draw, self.begun);
        let drawn = roll_among(apart.as_mut().unwrap_or(dice), 0..=contenders.len() as u64 - 1) as usize;
        let fighters = PerSide { you: you.roll(dice), foe: contenders[drawn].rolls.roll(dice) };
        let mut recorder = Recorder::new(dice);
        let card = self.next_card(contenders[drawn].clone(), fighters.clone())?.opened(&mut recorder)?;
        if card.has_perfect_play() {
            Strategist::check_perfect(&card.bout)?;
        }
        Ok(Entry::Bout {
            you: Entrance::Known(fighters.you),
            foe: Entrance::Known(fighters.foe),
            drawn,
            rolls: recorder.draws,
        })
    }

    fn next_card(&self, contender: Contender, fighters: PerSide<Fighter>) -> Result<Card> {
        Card::new(&self.setup, contender, fighters, (self.begun > 0).then_some(&self.card.bout))
    }

    /// A rehearsal of whatever takes dice finds out which draws it takes.
    pub(super) fn decide(&self, command: Command, minds: &mut Minds, dice: &mut Source) -> Result<Entry> {
        let outline = self.rules().outline();
        Ok(match (self.translated(command)?, self.phase) {
            (Command::Move { you, foe }, Phase::Playing) => {
                let (moves, said) = drivers::choose(
                    &self.card.bout,
                    self.card.drivers,
                    PerSide { you, foe },
                    self.memory.as_ref(),
                    minds,
                    dice,
                )?;
                let mut recorder = Recorder::new(dice);
                self.card.bout.clone().play(moves, &mut recorder)?;
                let remark = |happening| {
                    if let Happening::Said { side, text } = happening { Some(Remark { side, text }) } else { None }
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
            (Command::Next, Phase::Between) => {
                self.skin.as_ref().map(|skin| Ok(skin.roll_recovery(dice))).unwrap_or_else(|| {
                    let mut apart = dice.apart(Occasion::Recovery, self.begun);
                    let mut recorder = Recorder::new(apart.as_mut().unwrap_or(dice));
                    self.recovered(&mut recorder).map(|_| Entry::Rest { rolls: recorder.draws })
                })?
            }
            (Command::Reward { index }, Phase::Reward) => {
                let mut recorder = Recorder::new(dice);
                self.rewarded(index, &mut recorder)?;
                Entry::Reward { name: outline.rewards[index].name.clone(), rolls: recorder.draws }
            }
            (Command::Train { strength, dexterity }, _) => Entry::Training { strength, dexterity },
            (Command::Stop, _) => Entry::Stop,
            (Command::Take { .. }, _) => return Err(Error::illegal("that is not a command of a fight")),
            (_, phase) => return Err(phase.refusal()),
        })
    }

    pub(super) fn apply(&mut self, entry: &mut Entry) -> Result<Vec<Told>> {
        let was_playing = self.phase == Phase::Playing;
        let mut told = self.follow(entry)?;
        if was_playing && self.phase != Phase::Playing {
            told.extend(self.what_he_read());
        }
        if let Entry::Rest { .. } | Entry::Recovery { .. } | Entry::Training { .. } = entry {
            self.interlude.clear();
        }
        if let Entry::Rest { .. } | Entry::Recovery { .. } | Entry::Training { .. } | Entry::Reward { .. } = entry {
            self.interlude.extend(told.iter().map(|told| told.text.clone()).filter(|text| !text.is_empty()));
        }
        Ok(told)
    }

    fn what_he_read(&self) -> Vec<Told> {
        let memory = self.memory.iter().filter(|_| self.card.drivers.foe == Driver::Learner);
        let sentences = memory.flat_map(|memory| learner::reading(memory, self.rules().outline(), &self.card.herald));
        sentences.map(|sentence| voice::told(Cue::Read {}, sentence)).collect()
    }

    pub(super) fn prepare(&self) {
        let given = self.setup.you.fighter.clone().and_then(|written| self.rules().fighter(written).ok());
        if let Some(you) =
            self.rules().outline().your_rolls(given).ok().filter(|you| you.count() == 1.0 && !self.setup.single)
        {
            prepare_for_rewards(self.rules(), self.setup.foe.driver.as_deref(), you.all());
        }
    }

    fn follow(&mut self, entry: &mut Entry) -> Result<Vec<Told>> {
        let mut told = match (self.phase, &mut *entry) {
            (_, Entry::Bout { you, foe, drawn, rolls }) => self.begin(PerSide { you, foe }, *drawn, rolls)?,
            _ if self.entering.is_some() => return Err(Error::illegal("a bout must begin here")),
            (Phase::Playing, Entry::Turn { .. }) => self.turn(entry)?,
            (Phase::Playing, Entry::Yield { side }) => {
                self.card.bout.yield_by(*side)?;
                voice::ending(&self.card.bout, self.card.bout.turn(), &self.card.herald).into_iter().collect()
            }
            (Phase::Between, Entry::Rest { rolls }) if self.skin.is_none() => self.rest(rolls)?,
            (Phase::Reward, Entry::Reward { name, rolls }) => self.take_reward(name, rolls)?,
            (Phase::Between | Phase::Training, Entry::Recovery { .. } | Entry::Training { .. }) => {
                return self.train(entry);
            }
            (Phase::Between, Entry::Stop) => {
                self.phase = Phase::Over;
                Vec::new()
            }
            (phase, _) => return Err(phase.refusal()),
        };
        if let (Phase::Playing, Some(outcome)) = (self.phase, self.card.bout.outcome()) {
            let may_go_on = outcome == Outcome::Win && !self.setup.single;
            let is_the_last = may_go_on && self.next_contenders().is_empty();
            self.phase = if may_go_on && !is_the_last { Phase::Between } else { Phase::Over };
            if is_the_last && !self.rules().outline().ladder.is_empty() {
                told.push(voice::told(
                    Cue::Triumphed { bouts: self.begun as u32 },
                    self.card.herald.say("crowned", &[]),
                ));
            }
        }
        Ok(match &mut self.skin {
            Some(skin) => skin.retell(&self.card, entry, told)?,
            None => told,
        })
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
        let card = self.next_card(contender, PerSide { you: you.clone(), foe: foe.clone() })?;
        self.card = Recorded::play(rolls, |dice| card.opened(dice))?;
        self.memory.iter_mut().for_each(Memory::begin_bout);
        (self.phase, self.entering, self.begun, self.turns_without_a_choice) =
            (Phase::Playing, None, self.begun + 1, 0);
        self.peak_life = self.peak_life.max(you.now[self.rules().outline().life]);
        let starts =
            |side| voice::told(Cue::Said { side }, self.card.herald.say_of(side, ["you_start", "foe_starts"], &[]));
        let entered = voice::told(Cue::Entered { bout: self.begun as u32, you, foe }, self.card.intro());
        Ok([entered].into_iter().chain(self.card.bout.mover().map(starts)).collect())
    }

    fn moves_of(&self, entry: &Entry) -> Result<Choices> {
        let Entry::Turn { you, foe, .. } = entry else { return Ok(Choices::default()) };
        let place =
            |name: &Option<String>| name.as_deref().map(|name| self.rules().outline().move_named(name)).transpose();
        Ok(PerSide { you: place(you)?, foe: place(foe)? })
    }

    fn turn(&mut self, entry: &Entry) -> Result<Vec<Told>> {
        let (moves, before) = (self.moves_of(entry)?, self.card.bout.clone());
        self.turns_without_a_choice = if self.card.plays_itself() { self.turns_without_a_choice + 1 } else { 0 };
        let happenings = Recorded::play(entry.rolls(), |dice| self.card.bout.play(moves, dice))?;
        if self.turns_without_a_choice >= MOST_TURNS_WITHOUT_A_CHOICE {
            self.card.bout.outcome.get_or_insert(Outcome::Draw);
        }
        self.turns_in_all = self.turns_in_all.saturating_add(1);
        self.memory.iter_mut().for_each(|memory| memory.watch([&before, &self.card.bout], self.card.available.you));
        self.card.look_ahead()?;
        let said = entry
            .remarks()
            .iter()
            .map(|remark| voice::told(Cue::Said { side: remark.side }, text::printable(&remark.text)));
        Ok(said.chain(voice::turn([&before, &self.card.bout], moves, happenings, &self.card.herald)).collect())
    }

    fn recovered(&self, dice: &mut dyn Dice) -> Result<(Fighter, Vec<Happening>)> {
        let mut teller = self.card.bout.teller(dice);
        let (rested, _) =
            self.rules().extras().recoveries(&self.card.bout.fighter(Side::You), Some(&mut teller))?.swap_remove(0);
        Ok((rested, teller.told))
    }

    fn rest(&mut self, rolls: &[f64]) -> Result<Vec<Told>> {
        let ((rested, happenings), outline, herald) =
            (Recorded::play(rolls, |dice| self.recovered(dice))?, self.rules().outline(), &self.card.herald);
        let mut told: Vec<_> = happenings.into_iter().map(|happening| voice::happening(happening, herald)).collect();
        told.push(voice::recovery(&self.card.bout.fighter(Side::You), &rested, outline.life, herald));
        let mut offered = Moves::NONE;
        for reward in 0..outline.rewards.len() {
            offered =
                offered.and(self.rules().extras().offers(reward, &rested)?.then_some(reward).into_iter().collect());
        }
        if offered.is_empty() {
            self.entering = Some(rested.into());
        } else {
            (self.phase, self.choosing) = (Phase::Reward, Some((rested, offered)));
        }
        Ok(told)
    }

    fn rewarded(&self, reward: usize, dice: &mut dyn Dice) -> Result<(Fighter, Vec<Happening>)> {
        let (fighter, _) = self
            .choosing
            .as_ref()
            .filter(|(_, offered)| offered.contains(reward))
            .ok_or_else(|| Error::illegal("that reward is not on offer"))?;
        let mut teller = self.card.bout.teller(dice);
        let (rewarded, _) = self.rules().extras().rewarded(reward, fighter, Some(&mut teller))?.swap_remove(0);
        Ok((rewarded, teller.told))
    }

    fn take_reward(&mut self, name: &str, rolls: &[f64]) -> Result<Vec<Told>> {
        let (reward, herald) = (self.rules().outline().reward_named(name)?, &self.card.herald);
        let (you, happenings) = Recorded::play(rolls, |dice| self.rewarded(reward, dice))?;
        let text = herald.say("rewarded", &[("reward", self.rules().outline().rewards[reward].label.clone())]);
        let taken = voice::told(Cue::Rewarded { name: name.to_owned(), you: you.clone() }, text);
        let told = [taken]
            .into_iter()
            .chain(happenings.into_iter().map(|happening| voice::happening(happening, herald)))
            .collect();
        (self.phase, self.choosing, self.entering) = (Phase::Between, None, Some(you.into()));
        Ok(told)
    }
}
