//! What a career under version 1 rules has besides: the telling of the listing, training, and the first release's
//! events, view and setup. The bout itself is played as any other is.

use super::card::Card;
use super::career::Career;
use super::record::Entry;
use super::source::{Recorded, Source};
use super::{
    Command, Contestant, Corner, Cue, Damage, DuelSetup, Entrant, Event, GladiatorsSetup, GladiatorsView, Phase, Told,
    TrainingView,
};
use crate::coach::Hint;
use crate::gladiators::{self, Bout, Fighter, Gladiators, Manoeuvre, Training, TrainingOffer};
use crate::narrate::Narrator;
use crate::{Error, Result, Side, solve, text};

#[derive(Clone, Debug)]
pub(super) struct Skin {
    /// The career's bout as it now stands.
    pub(super) bout: Bout,
    pub(super) narrator: Narrator,
    pub(super) offer: Option<TrainingOffer>,
    /// There if the game was started as Gladiators, and so has its events and its view.
    pub(super) setup: Option<GladiatorsSetup>,
}

impl From<&GladiatorsSetup> for DuelSetup {
    fn from(setup: &GladiatorsSetup) -> Self {
        let contestant =
            |Entrant { name, fighter, driver }: Entrant| Contestant { name, fighter: fighter.map(Into::into), driver };
        Self {
            rules: (&setup.rules).into(),
            you: contestant(setup.you.clone()),
            foe: contestant(setup.foe.clone()),
            counters: gladiators::starting_range(setup.range),
            turn: setup.turn,
            turn_limit: None,
            single: setup.single,
            no_hints: setup.no_hints,
        }
    }
}

impl Skin {
    pub(super) fn of(card: &Card) -> Option<Self> {
        let (rules, names) = (&card.bout.rules().kind::<Gladiators>()?.rules, &card.herald.names);
        let narrator = Narrator::new(rules, &names.foe).calling_you(&names.you);
        Some(Self { bout: Bout::of(rules, &card.bout), narrator, offer: None, setup: None })
    }

    pub(super) fn roll_recovery(&self, dice: &mut Source) -> Entry {
        Entry::Recovery { points: self.bout.rules().recovery().points.roll(dice) }
    }

    /// What `entry` did, as the listing tells it. `told` is the same as any duel would.
    pub(super) fn retell(&mut self, card: &Card, entry: &Entry, told: Vec<Told>) -> Result<Vec<Told>> {
        let mut events = Vec::new();
        if let (Entry::Turn { .. }, Some(you), Some(foe)) = (entry, card.bout.last.you, card.bout.last.foe) {
            events.extend(Recorded::play(entry.rolls(), |dice| {
                self.bout.play(Manoeuvre::ALL[you], Manoeuvre::ALL[foe], dice)
            })?);
        }
        if let (Entry::Bout { .. }, Some(fresh)) = (entry, Self::of(card)) {
            self.narrator = fresh.narrator;
        }
        self.bout = Bout::of(self.bout.rules(), &card.bout);
        events.extend(told.iter().filter_map(|told| match told.cue.as_ref()? {
            Cue::Entered { bout, you, foe } => {
                Some(gladiators::Event::Began { bout: *bout, you: Fighter::of(you), foe: Fighter::of(foe) })
            }
            &Cue::Finished { outcome, yielded: true, turn } => {
                Some(gladiators::Event::Ended { outcome: outcome.into(), yielded: true, turn })
            }
            &Cue::Triumphed { bouts } => Some(gladiators::Event::Crowned { bouts }),
            _ => None,
        }));
        Ok(events.into_iter().map(|event| self.tell(event, card)).collect())
    }

    fn tell(&self, event: gladiators::Event, card: &Card) -> Told {
        use gladiators::Event::*;
        let cue = match event {
            Began { bout, you, foe } => Cue::Entered { bout, you: you.into(), foe: foe.into() },
            Chose { side, manoeuvre } => {
                Cue::Moved { side, name: manoeuvre.name().to_owned(), pose: Some(manoeuvre.name().to_owned()) }
            }
            Stepped { side, .. } | Dodged { side, .. } | Missed { side, .. } => Cue::Said { side },
            Hit { side, damage, constitution, .. } => Cue::Wounded { side, damage, life: constitution },
            Riposted { side, damage, constitution } => Cue::Wounded { side: !side, damage, life: constitution },
            Ended { outcome, yielded, turn } => Cue::Finished { outcome: outcome.into(), yielded, turn },
            Recovered { points } => {
                let wounded = self.bout.fighter(Side::You);
                Cue::Rested { you: wounded.with_constitution(wounded.constitution + points).into() }
            }
            Earned { .. } => Cue::Said { side: Side::You },
            Trained { you, .. } => Cue::Rested { you: you.into() },
            Crowned { bouts } => Cue::Triumphed { bouts },
        };
        let text = if let Began { .. } = event { card.intro() } else { self.narrator.tell(event).unwrap_or_default() };
        Told { event: if self.setup.is_some() { Event::Gladiators(event) } else { Event::Duel }, text, cue: Some(cue) }
    }

    /// Adds a hint's fields for Gladiators.
    pub(super) fn dress(hint: Hint) -> Hint {
        let manoeuvre = hint.best.as_deref().and_then(|name| name.parse().ok());
        Hint { manoeuvre, analysis: hint.figures.as_ref().map(solve::Analysis::of), ..hint }
    }
}

impl Career {
    pub(super) fn of_gladiators(setup: GladiatorsSetup) -> Result<Self> {
        [setup.you.fighter, setup.foe.fighter].into_iter().flatten().try_for_each(Fighter::check_alive)?;
        let mut career = Self::new((&setup).into())?;
        career.skin.iter_mut().for_each(|skin| skin.setup = Some(setup.clone()));
        Ok(career)
    }

    /// A turn of manoeuvres is a turn of the moves that have their names.
    pub(super) fn translated(&self, command: Command) -> Result<Command> {
        let Command::Turn { you, foe } = command else { return Ok(command) };
        let place = |manoeuvre: Option<Manoeuvre>| {
            manoeuvre.map(|manoeuvre| self.rules().outline().move_named(manoeuvre.name())).transpose()
        };
        Ok(Command::Move { you: place(you)?, foe: place(foe)? })
    }

    /// Earns the points of a recovery, or spends them.
    pub(super) fn train(&mut self, entry: &Entry) -> Result<Vec<Told>> {
        let Some(skin) = &mut self.skin else { return Err(self.phase.refusal()) };
        let (rules, wounded) = (skin.bout.rules().clone(), skin.bout.fighter(Side::You));
        let (event, rested) = match (entry, skin.offer) {
            (&Entry::Recovery { points }, None) if !rules.recovery().points.values().contains(&points) => {
                return Err(Error::illegal(format!("these rules never give {points} points of recovery")));
            }
            (&Entry::Recovery { points }, None) => match rules.training_offer(wounded, points) {
                offer if offer.most_strength + offer.most_dexterity > 0 => {
                    (self.phase, skin.offer) = (Phase::Training, Some(offer));
                    return Ok(vec![skin.tell(gladiators::Event::Earned { points }, &self.card)]);
                }
                _ => {
                    let rested = rules.recover(wounded, points, Training::default())?;
                    (gladiators::Event::Recovered { points: rested.constitution - wounded.constitution }, rested)
                }
            },
            (&Entry::Training { strength, dexterity }, Some(offer)) => {
                let training = Training { strength, dexterity };
                let you = rules.recover(wounded, offer.points, training)?;
                (gladiators::Event::Trained { training, you }, you)
            }
            _ => return Err(self.phase.refusal()),
        };
        (self.entering, skin.offer) = (Some(crate::duel::Fighter::from(rested).into()), None);
        Ok(vec![skin.tell(event, &self.card)])
    }

    /// What `plan` would do, while there are points to share.
    pub(super) fn training(&self, plan: Training) -> Option<TrainingView> {
        let skin = self.skin.as_ref()?;
        Some(TrainingView::new(skin.offer?, skin.bout.fighter(Side::You), plan, &self.card.herald))
    }

    /// The view of a game that was started as Gladiators.
    pub(super) fn gladiators_view(&self) -> Option<GladiatorsView> {
        let Skin { bout, narrator, offer, .. } = self.skin.as_ref().filter(|skin| skin.setup.is_some())?;
        let (rules, duel) = (bout.rules(), self.view());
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
                full_constitution: Fighter::of(&self.card.bout.fighters[side]).constitution,
                driver: text::printable(driver),
                last: bout.last_manoeuvres().map(|last| last[side]),
                damage: damage(bout.range()),
                damage_by_range: (1..=rules.greatest_range()).map(damage).collect(),
                dodge_chance: rules.dodge_chance(&fighter),
            }
        };
        Some(GladiatorsView {
            phase: self.phase,
            bout: duel.bout,
            bouts: duel.bouts,
            turn: bout.turn(),
            turns_left: bout.turns_left(),
            range: bout.range(),
            greatest_range: rules.greatest_range(),
            you: corner(Side::You, &duel.you.driver),
            foe: corner(Side::Foe, &duel.foe.driver),
            intro: duel.intro.clone(),
            outcome: bout.outcome(),
            yielded: bout.yielded(),
            may_yield: rules.may_yield(),
            training: *offer,
            labels: narrator.labels(),
            notices: duel.notices.clone(),
            hints: duel.hints,
            duel,
        })
    }
}
