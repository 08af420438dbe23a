//! A career in Gladiators: one bout after another, with recovery between.

use super::drivers::{self, Driver, HOST};
use super::record::Entry;
use super::source::{OneDraw, Source};
use super::{Command, Corner, Damage, Event, GladiatorsSetup, GladiatorsView, Phase, Told};
use crate::dice::Dice;
use crate::gladiators::{
    self, Bout, Contender, Fighter, Lineup, Manoeuvre, Opponent, Outcome, Rolls, Training, TrainingOffer,
};
use crate::narrate::Narrator;
use crate::solve::{Perfect, limit_notices};
use crate::{Error, PerSide, Result, Side, text};

#[derive(Clone, Debug)]
pub(super) struct Career {
    pub(super) setup: GladiatorsSetup,
    pub(super) phase: Phase,
    /// The bout under way, or the last one.
    pub(super) card: Card,
    /// Who you may be in the next bout, once nothing is left to do but begin it.
    entering: Option<Rolls>,
    pub(super) offer: Option<TrainingOffer>,
    begun: usize,
}

/// One bout, and who is in it.
#[derive(Clone, Debug)]
pub(super) struct Card {
    pub(super) bout: Bout,
    pub(super) narrator: Narrator,
    pub(super) drivers: PerSide<Driver>,
    contender: Contender,
    fresh: PerSide<Fighter>,
}

impl GladiatorsSetup {
    fn lineup(&self) -> Lineup<'_> {
        Lineup { rules: &self.rules, first: self.foe.fighter, opponent: self.foe.driver.as_deref() }
    }

    fn your_driver(&self) -> &str {
        self.you.driver.as_deref().unwrap_or(HOST)
    }

    /// `turn` is the career's turn number, or `None` for the first bout.
    fn card(&self, mut contender: Contender, fresh: PerSide<Fighter>, turn: Option<u32>) -> Result<Card> {
        let mut bout = Bout::new(&self.rules, fresh.you, fresh.foe);
        fresh.you.check_alive().and(fresh.foe.check_alive())?;
        if turn.is_none() {
            bout = bout.starting(self.range, self.turn)?;
            contender.name = self.foe.name.as_deref().map_or(Ok(contender.name), text::name)?;
        }
        let drivers = PerSide {
            you: Driver::named(self.your_driver(), Side::You, &self.rules)?,
            foe: Driver::named(&contender.habit, Side::Foe, &self.rules)?,
        };
        let opponents = [&drivers.you, &drivers.foe].into_iter().filter_map(Driver::opponent);
        let limit = opponents.fold(self.rules.turn_limit(), |limit, opponent| opponent.turn_limit(limit));
        let mut narrator = Narrator::new(&self.rules, &contender.name);
        if let Some(name) = &self.you.name {
            narrator = narrator.calling_you(&text::name(name)?);
        }
        let turn = turn.unwrap_or(bout.turn());
        Ok(Card { bout: bout.in_career(turn, limit), narrator, drivers, contender, fresh })
    }
}

impl Card {
    fn has_perfect_play(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.drivers[side] == Driver::Opponent(Opponent::Perfect))
    }

    pub(super) fn intro(&self) -> String {
        self.narrator.fill(&self.contender.intro, &[])
    }
}

impl Career {
    /// A career whose first bout has yet to be rolled. Making its card with stand-ins checks the setup.
    pub(super) fn new(setup: GladiatorsSetup) -> Result<Self> {
        let (you, first) = (setup.you.fighter.map_or(setup.rules.your_rolls(), Rolls::from), setup.lineup().first());
        let stand_ins = PerSide { you: you.greatest(), foe: first.rolls.greatest() };
        let card = setup.card(first, stand_ins, None)?;
        Ok(Self { setup, phase: Phase::Between, card, entering: Some(you), offer: None, begun: 0 })
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.entering.is_none()
    }

    fn next_contender(&self) -> Option<Contender> {
        self.setup.lineup().after(self.begun)
    }

    /// Rolls the next bout, when the game is not waiting for a command.
    pub(super) fn carry_on(&self, dice: &mut Source) -> Result<Entry> {
        let (Some(you), Some(contender)) = (self.entering, self.next_contender()) else {
            return Err(self.phase.refusal());
        };
        let (you, foe) = (you.roll(dice), contender.rolls.roll(dice));
        let card = self.next_card(PerSide { you, foe })?;
        if card.has_perfect_play() {
            Perfect::check(&card.bout)?;
        }
        Ok(Entry::Bout { you, foe })
    }

    fn next_card(&self, fighters: PerSide<Fighter>) -> Result<Card> {
        let allowed = |contender: &Contender| {
            contender.rolls.allows(fighters.foe) && self.entering.is_some_and(|you| you.allows(fighters.you))
        };
        let contender = self.next_contender().filter(allowed).ok_or_else(|| {
            Error::illegal(format!("the next bout cannot be {} against {}", fighters.you, fighters.foe))
        })?;
        self.setup.card(contender, fighters, (self.begun > 0).then_some(self.card.bout.turn()))
    }

    pub(super) fn decide(&self, command: Command, perfect: &mut Option<Perfect>, dice: &mut Source) -> Result<Entry> {
        Ok(match command {
            Command::Turn { .. } if self.phase != Phase::Playing => return Err(self.phase.refusal()),
            Command::Turn { you, foe } => {
                let PerSide { you, foe } =
                    drivers::choose(&self.card.bout, &self.card.drivers, PerSide { you, foe }, perfect, dice)?;
                // A rehearsal finds out whether this turn takes a draw.
                let mut dice = OneDraw { source: || dice.draw(), drawn: None };
                self.card.bout.clone().play(you, foe, &mut dice)?;
                Entry::Turn { you, foe, roll: dice.drawn }
            }
            Command::Yield { side } => Entry::Yield { side },
            Command::Next => Entry::Recovery { points: self.setup.rules.recovery().points.roll(dice) },
            Command::Train { strength, dexterity } => Entry::Training { strength, dexterity },
            Command::Stop => Entry::Stop,
            Command::Take { .. } => return Err(Error::illegal("that is not a command of Gladiators")),
        })
    }

    pub(super) fn apply(&mut self, entry: Entry) -> Result<Vec<Told>> {
        let mut events = match (self.phase, entry, self.offer) {
            (_, Entry::Bout { you, foe }, _) => vec![self.begin(PerSide { you, foe })?],
            _ if !self.is_waiting() => return Err(Error::illegal("a bout must begin here")),
            (Phase::Playing, Entry::Turn { you, foe, roll }, _) => self.turn(you, foe, roll)?,
            (Phase::Playing, Entry::Yield { side }, _) => vec![self.card.bout.yield_by(side)?],
            (Phase::Between, Entry::Recovery { points }, _) => vec![self.earn(points)?],
            (Phase::Training, Entry::Training { strength, dexterity }, Some(offer)) => {
                let training = Training { strength, dexterity };
                vec![gladiators::Event::Trained { training, you: self.recover(offer.points, training)? }]
            }
            (Phase::Between, Entry::Stop, _) => {
                self.phase = Phase::Over;
                Vec::new()
            }
            (phase, ..) => return Err(phase.refusal()),
        };
        if let (Phase::Playing, Some(outcome)) = (self.phase, self.card.bout.outcome()) {
            let may_go_on = outcome == Outcome::Win && !self.setup.single;
            let crowned = may_go_on && self.next_contender().is_none();
            self.phase = if may_go_on && !crowned { Phase::Between } else { Phase::Over };
            events.extend(crowned.then_some(gladiators::Event::Crowned { bouts: self.begun as u32 }));
        }
        let tell = |event| {
            let text = match event {
                gladiators::Event::Began { .. } => self.card.intro(),
                _ => self.card.narrator.tell(event).unwrap_or_default(),
            };
            Told { event: Event::Gladiators(event), text }
        };
        Ok(events.into_iter().map(tell).collect())
    }

    fn begin(&mut self, fighters: PerSide<Fighter>) -> Result<gladiators::Event> {
        self.card = self.next_card(fighters)?;
        (self.phase, self.entering, self.begun) = (Phase::Playing, None, self.begun + 1);
        Ok(gladiators::Event::Began { bout: self.begun as u32, you: fighters.you, foe: fighters.foe })
    }

    fn turn(&mut self, you: Manoeuvre, foe: Manoeuvre, roll: Option<f64>) -> Result<Vec<gladiators::Event>> {
        let mut dice = OneDraw { source: || roll.unwrap_or(0.0), drawn: None };
        let turn = self.card.bout.play(you, foe, &mut dice)?;
        if dice.drawn != roll || roll.is_some_and(|roll| !(0.0..1.0).contains(&roll)) {
            return Err(Error::illegal("a turn has a roll from 0 to 1 if a dodge meets its blow, and otherwise none"));
        }
        Ok(turn.into_iter().collect())
    }

    fn earn(&mut self, points: u32) -> Result<gladiators::Event> {
        if !self.setup.rules.recovery().points.values().contains(&points) {
            return Err(Error::illegal(format!("these rules never give {points} points of recovery")));
        }
        let wounded = self.card.bout.fighter(Side::You);
        let offer = self.setup.rules.training_offer(wounded, points);
        if offer.most_strength + offer.most_dexterity > 0 {
            (self.phase, self.offer) = (Phase::Training, Some(offer));
            return Ok(gladiators::Event::Earned { points });
        }
        let rested = self.recover(points, Training::default())?;
        Ok(gladiators::Event::Recovered { points: rested.constitution - wounded.constitution })
    }

    fn recover(&mut self, points: u32, training: Training) -> Result<Fighter> {
        let you = self.setup.rules.recover(self.card.bout.fighter(Side::You), points, training)?;
        (self.entering, self.offer) = (Some(you.into()), None);
        Ok(you)
    }

    pub(super) fn view(&self) -> GladiatorsView {
        let (rules, Card { bout, narrator, contender, fresh, .. }) = (&self.setup.rules, &self.card);
        let corner = |side, driver: &str| {
            let fighter = bout.fighter(side);
            let damage = |range| Damage {
                bash: rules.damage(&fighter, Manoeuvre::Bash, range),
                stab: rules.damage(&fighter, Manoeuvre::Stab, range),
                riposte: rules.riposte(&fighter, range),
            };
            Corner {
                name: narrator.name(side).to_owned(),
                fighter,
                full_constitution: fresh[side].constitution,
                driver: text::printable(driver),
                last: bout.last_manoeuvres().map(|last| last[side]),
                damage: damage(bout.range()),
                damage_by_range: (1..=rules.greatest_range()).map(damage).collect(),
                dodge_chance: rules.dodge_chance(&fighter),
            }
        };
        let notices =
            self.card.has_perfect_play().then(|| limit_notices(rules, *fresh, &Opponent::Perfect, rules.turn_limit()));
        GladiatorsView {
            phase: self.phase,
            bout: self.begun as u32,
            bouts: Some(rules.ladder().len() as u32).filter(|&rungs| rungs > 0 && !self.setup.single),
            turn: bout.turn(),
            turns_left: bout.turns_left(),
            range: bout.range(),
            greatest_range: rules.greatest_range(),
            you: corner(Side::You, self.setup.your_driver()),
            foe: corner(Side::Foe, &contender.habit),
            intro: self.card.intro(),
            outcome: bout.outcome(),
            yielded: bout.yielded(),
            may_yield: rules.may_yield(),
            training: self.offer,
            labels: narrator.labels(),
            notices: notices.unwrap_or_default(),
            hints: !self.setup.no_hints,
        }
    }
}
