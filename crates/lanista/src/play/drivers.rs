//! Who chooses each side's moves.

use crate::dice::Dice;
use crate::duel::{Bout, Choices, Happening, Player, Rules, pick};
use crate::learner::{self, Memory};
use crate::odds::Strategist;
use crate::{Error, PerSide, Result, Side, text};

pub(super) const HOST: &str = "host";
pub(super) const BEST: &str = "best";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Driver {
    /// The front end, by its commands: usually a person.
    Host,
    Player(Player),
    Learner,
}

impl Driver {
    pub(super) fn named(name: &str, side: Side, rules: &Rules) -> Result<Self> {
        match side {
            _ if text::same_word(name, HOST) => Ok(Self::Host),
            Side::You if text::same_word(name, BEST) => Ok(Self::Player(Player::Best)),
            Side::Foe if rules.is_the_learner(name) => Ok(Self::Learner),
            Side::You if rules.is_the_learner(name) => Err(Error::invalid("only a foe can be the learner")),
            _ => rules.opponent(name).map(Self::Player),
        }
    }

    /// Whether he plays the equilibrium, or starts from it.
    pub(super) fn needs_perfect_play(self) -> bool {
        matches!(self, Self::Learner | Self::Player(Player::Perfect))
    }

    pub(super) fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

/// What the solver has worked out for a game's drivers so far: an equilibrium, and your best reply to a habit.
#[derive(Clone, Debug, Default)]
pub(super) struct Solutions {
    perfect: Strategist,
    best: Strategist,
}

/// Both moves of the coming turn, and whatever their habits say. The foe draws first, as in the listing, and neither
/// sees the other's.
pub(super) fn choose(
    bout: &Bout,
    drivers: PerSide<Driver>,
    given: Choices,
    memory: Option<&Memory>,
    solutions: &mut Solutions,
    dice: &mut dyn Dice,
) -> Result<(Choices, Vec<Happening>)> {
    let (mut moves, mut said, word) = (Choices::default(), Vec::new(), bout.rules().outline().move_word());
    for side in [Side::Foe, Side::You] {
        let (who, must_pass) = (side.name(), bout.available(side)?.is_empty());
        moves[side] = match (drivers[side], given[side], drivers.foe) {
            (Driver::Host, None, _) if !must_pass => {
                return Err(Error::illegal(format!(
                    "the host drives `{who}`, so the turn needs a {word} for that side"
                )));
            }
            (Driver::Host, chosen, _) => chosen,
            (_, Some(_), _) => {
                return Err(Error::illegal(format!("`{who}` chooses its own {word}s, unless its driver is `host`")));
            }
            _ if must_pass => None,
            (Driver::Player(Player::Habit(habit)), ..) => {
                let (chosen, aloud) = bout.choose_aloud(habit, side, dice)?;
                said.extend(aloud);
                chosen
            }
            (Driver::Player(Player::Best), _, Driver::Player(habit @ Player::Habit(_))) => {
                Some(pick(solutions.best.mix(bout, side, habit)?.shares(), dice.draw()))
            }
            (Driver::Learner, ..) => {
                let mix = learner::mix(memory.unwrap_or(&Memory::default()), bout, &mut solutions.perfect)?;
                Some(pick(mix.shares(), dice.draw()))
            }
            _ => Some(pick(solutions.perfect.mix(bout, side, Player::Perfect)?.shares(), dice.draw())),
        };
    }
    Ok((moves, said))
}
