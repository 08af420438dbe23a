//! What a career under version 1 rules has besides: the telling of the listing, and the first release's events and
//! setup. The bout itself is played as any other is.

use super::card::Card;
use super::record::Entry;
use super::source::{Recorded, Source};
use super::{Contestant, Cue, DuelSetup, Entrant, Event, GladiatorsSetup, Told};
use crate::coach::Hint;
use crate::gladiators::{self, Bout, Fighter, Gladiators, Manoeuvre, TrainingOffer};
use crate::narrate::Narrator;
use crate::{Result, Side};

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
            run: None,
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

    pub(super) fn tell(&self, event: gladiators::Event, card: &Card) -> Told {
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
        Hint { manoeuvre, ..hint }
    }
}
