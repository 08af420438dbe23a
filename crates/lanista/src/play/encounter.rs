//! One bout of a career, and who is in it.

use super::DuelSetup;
use super::drivers::{Driver, HOST};
use crate::dice::Dice;
use crate::duel::{Bout, Contender, Fighter, Moves, Narrator, Player};
use crate::{PerSide, Result, Side, text};

#[derive(Clone, Debug)]
pub(super) struct Encounter {
    pub(super) bout: Bout,
    pub(super) narrator: Narrator,
    pub(super) drivers: PerSide<Driver>,
    pub(super) contender: Contender,
    /// Each side's moves in the coming turn.
    pub(super) available: PerSide<Moves>,
    /// The bout as it stood before the last turn.
    pub(super) before: Option<Bout>,
    pub(super) reads: Reads,
}

/// How often the foe's tell showed when you had a move that beats what it foretold, and how often you made one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reads {
    pub(super) chances: u32,
    pub(super) taken: u32,
}

impl DuelSetup {
    /// The turn limit of the setup, or else of the rules. Where there is none, perfect play may bring one of its own.
    pub(super) fn usual_limit(&self) -> Result<Option<u32>> {
        Ok(self
            .turn_limit
            .map(|turns| Bout::checked_turns("the turn limit", turns))
            .transpose()?
            .or(self.rules.outline().turn_limit))
    }

    pub(super) fn your_driver(&self) -> &str {
        self.you.driver.as_deref().unwrap_or(HOST)
    }
}

impl Encounter {
    /// A bout that is yet to be opened. `earlier` is the one before it in the career, if there was one.
    pub(super) fn new(
        setup: &DuelSetup,
        mut contender: Contender,
        fighters: PerSide<Fighter>,
        earlier: Option<&Bout>,
    ) -> Result<Self> {
        let (rules, outline) = (&setup.rules, setup.rules.outline());
        let mut bout = Bout::unopened(rules, fighters)?;
        match earlier {
            Some(earlier) if outline.turn_carries_over => bout.turn = earlier.turn,
            Some(_) => {}
            None => {
                outline
                    .presets(setup.counters.as_ref(), setup.range)?
                    .into_iter()
                    .for_each(|(gauge, value)| bout.position.gauges[gauge] = value);
                bout.turn = Bout::checked_turns("the turn number", setup.turn.unwrap_or(1))?;
                contender.name = setup.foe.name.as_deref().map_or(Ok(contender.name), text::name)?;
            }
        }
        let drivers = PerSide {
            you: Driver::named(setup.your_driver(), Side::You, rules)?,
            foe: Driver::named(&contender.habit, Side::Foe, rules)?,
        };
        let players = [drivers.you, drivers.foe]
            .into_iter()
            .filter(|driver| driver.needs_perfect_play())
            .map(|_| Player::Perfect);
        bout.turns_left = players.fold(setup.usual_limit()?, |limit, player| rules.limit_against(player, limit));
        let label = bout.fighters.you.identity.as_ref().map(|identity| identity.label.clone());
        let narrator = Narrator::new(
            rules,
            setup.you.name.as_deref().map(text::name).transpose()?.or(label).as_deref(),
            &contender.name,
        );
        Ok(Self {
            bout: bout.naming(&narrator.names.you, &narrator.names.foe),
            narrator,
            drivers,
            contender,
            available: PerSide::default(),
            before: None,
            reads: Reads::default(),
        })
    }

    pub(super) fn opened(mut self, dice: &mut dyn Dice) -> Result<Self> {
        self.bout = self.bout.opened(dice)?;
        self.look_ahead().map(|()| self)
    }

    /// Works out which moves each side has in the coming turn.
    pub(super) fn look_ahead(&mut self) -> Result<()> {
        self.available = PerSide { you: self.bout.available(Side::You)?, foe: self.bout.available(Side::Foe)? };
        Ok(())
    }

    /// Whether a host takes part, but has nothing to choose in the coming turn.
    pub(super) fn plays_itself(&self) -> bool {
        let mut hosted = Side::BOTH.into_iter().filter(|&side| self.drivers[side] == Driver::Host).peekable();
        self.bout.outcome().is_none() && hosted.peek().is_some() && hosted.all(|side| self.available[side].is_empty())
    }

    pub(super) fn has_perfect_play(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.drivers[side].needs_perfect_play())
    }

    /// The ladder's line about this foe. For a foe who announces his moves, that line is his first announcement. It
    /// would be false if he had been given another habit than his own, and so is then left out.
    pub(super) fn intro(&self) -> String {
        let own = self.bout.fighters.foe.identity.as_ref().and_then(|identity| identity.habit.as_deref());
        if self.telegraphs() && own.is_some_and(|own| !text::same_word(own, &self.contender.habit)) {
            return String::new();
        }
        self.narrator.fill(&self.contender.intro, &[])
    }
}
