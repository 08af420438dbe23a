//! What a career does only under version 1 rules: training, and the first release's commands and view.

use super::career::Career;
use super::gladiators::Skin;
use super::record::Entry;
use super::{Command, Corner, Damage, GladiatorsSetup, GladiatorsView, Phase, Told, TrainingView};
use crate::gladiators::{self, Fighter, Manoeuvre, Training};
use crate::{Error, Result, Side, text};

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
