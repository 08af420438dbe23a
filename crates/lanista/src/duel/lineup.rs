//! Who fights: fighters before they are rolled, and the foes of a career in order.

use super::{Fighter, Outline, Roll, Word};
use crate::dice::Dice;
use crate::number::Number;
use crate::{Error, Result, Side};

/// A fighter some of whose attributes are rolled before he fights, and so a distribution over fighters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rolls {
    /// The fighter with the highest value of each roll.
    greatest: Fighter,
    /// The place of each rolled attribute, with its roll. The values are whole, and already checked.
    rolled: Vec<(usize, Roll)>,
}

/// A change to an attribute. One that is rolled keeps its dice if it is changed `By` some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    To(i64),
    By(i64),
}

impl From<Fighter> for Rolls {
    fn from(fighter: Fighter) -> Self {
        let unrolled: Vec<_> = fighter.unrolled().map(|(attribute, roll)| (attribute, roll.clone())).collect();
        let fixed = Self { greatest: fighter, rolled: Vec::new() };
        unrolled.into_iter().fold(fixed, |rolls, (attribute, roll)| rolls.rolling(attribute, roll))
    }
}

impl Rolls {
    pub(crate) fn rolling(mut self, attribute: usize, roll: Roll) -> Self {
        let most = roll.chances().next_back().map_or(0, |(most, _)| most.floor() as i32);
        self.greatest = self.greatest.with(attribute, most);
        self.rolled.extend((roll.count() > 1).then_some((attribute, roll)));
        self
    }

    /// The same, with a change to one attribute that is a number. Fails if it can then have a value that it may not.
    pub(crate) fn changed(&self, attribute: usize, change: Change) -> Result<Self> {
        let (own, others): (Vec<_>, _) = self.rolled.iter().cloned().partition(|(index, _)| *index == attribute);
        let (allowed, mut fighter) = (&self.greatest.attributes()[attribute], self.greatest.clone());
        let stat = match (change, own.first()) {
            (Change::By(0), _) => return Ok(self.clone()),
            (Change::To(value), _) => (allowed.checked(value)?, None),
            (Change::By(points), None) => (allowed.checked(i64::from(fighter.now[attribute]) + points)?, None),
            (Change::By(points), Some((_, roll))) => allowed.rolled(&roll.plus(points))?,
        };
        fighter.set(attribute, stat);
        Ok(others.into_iter().fold(fighter.into(), |rolls: Self, (index, roll)| rolls.rolling(index, roll)))
    }

    pub(crate) fn greatest(&self) -> &Fighter {
        &self.greatest
    }

    /// As he is written, with his dice yet to be rolled.
    pub(crate) fn unrolled(&self) -> Fighter {
        let mut fighter = self.greatest.clone();
        for (attribute, roll) in &self.rolled {
            fighter.set(*attribute, (roll.median().floor() as i32, Some(Word::Rolled(roll.clone()))));
        }
        fighter
    }

    pub(crate) fn count(&self) -> f64 {
        self.rolled.iter().map(|(_, roll)| roll.count() as f64).product()
    }

    /// How many values one attribute can take.
    pub(crate) fn count_of(&self, attribute: usize) -> f64 {
        self.rolled.iter().find(|(index, _)| *index == attribute).map_or(1.0, |(_, roll)| roll.count() as f64)
    }

    /// Every one of them, with his chance. Check [`Rolls::count`] first.
    pub(crate) fn all(&self) -> Vec<(Fighter, f64)> {
        self.rolled.iter().fold(vec![(self.greatest.clone(), 1.0)], |fighters, (attribute, roll)| {
            let with_each = |(fighter, chance): (Fighter, f64)| {
                roll.chances()
                    .map(move |(value, own)| (fighter.clone().with(*attribute, value.floor() as i32), chance * own))
            };
            fighters.into_iter().flat_map(with_each).collect()
        })
    }

    /// The fighter with the middle value of each roll.
    pub(crate) fn median(&self) -> Fighter {
        self.with_values(Roll::median)
    }

    pub(crate) fn roll(&self, dice: &mut dyn Dice) -> Fighter {
        self.with_values(|roll| roll.draw(dice))
    }

    /// The fighter in whom each rolled attribute has the `value` of its roll.
    fn with_values(&self, mut value: impl FnMut(&Roll) -> Number) -> Fighter {
        let set =
            |fighter: Fighter, (attribute, roll): &(usize, Roll)| fighter.with(*attribute, value(roll).floor() as i32);
        self.rolled.iter().fold(self.greatest.clone(), set)
    }

    /// The one of these fighters who has the same values as `fighter`, if the rolls can give those.
    pub(crate) fn matching(&self, fighter: &Fighter) -> Option<Fighter> {
        let mut found = self.greatest.clone();
        for (attribute, roll) in &self.rolled {
            let value = fighter.now[*attribute];
            roll.chances().find(|(possible, _)| *possible == value.into())?;
            found = found.with(*attribute, value);
        }
        let same_dice = |(index, attribute): (usize, &super::Attribute)| {
            !attribute.dice || found.word(index) == fighter.word(index)
        };
        (found.now == fighter.now && found.attributes().iter().enumerate().all(same_dice)).then_some(found)
    }
}

/// The foe of one bout, before he is rolled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contender {
    pub(crate) name: String,
    pub(crate) rolls: Rolls,
    /// The name of his habit, or `perfect`.
    pub(crate) habit: String,
    pub(crate) intro: String,
}

impl Contender {
    /// A named fighter brings his own label, and perhaps a habit. Any other is called `usual_name`, and plays by the
    /// habit of the rules' own foe.
    pub(crate) fn new(rolls: Rolls, usual_name: &str, outline: &Outline) -> Self {
        let identity = rolls.greatest().identity.as_deref();
        let name = identity.map_or(usual_name, |identity| &identity.label).to_owned();
        let habit = identity.and_then(|identity| identity.habit.as_ref()).unwrap_or(&outline.foe_habit).clone();
        Self { name, rolls, habit, intro: String::new() }
    }
}

/// The foes of a career, in order.
#[derive(Clone, Copy)]
pub(crate) struct Lineup<'a> {
    pub(crate) outline: &'a Outline,
    /// Takes the place of the first foe.
    pub(crate) first: Option<&'a Fighter>,
    /// Takes the place of every foe's habit.
    pub(crate) opponent: Option<&'a str>,
}

impl Lineup<'_> {
    /// Those who may be met after `wins` wins, each as likely as the next. There is no one past the top of a ladder.
    pub(crate) fn after(&self, wins: usize) -> Result<Vec<Contender>> {
        let Outline { ladder, foe_names, foe, .. } = self.outline;
        let only = |rolls| vec![Contender::new(rolls, &foe_names[wins % foe_names.len()], self.outline)];
        let mut contenders = match (self.first, foe) {
            (Some(fighter), _) if wins == 0 => only(fighter.clone().into()),
            _ if !ladder.is_empty() => ladder.get(wins).cloned().unwrap_or_default(),
            (_, Some(rolls)) => only(rolls.clone()),
            (_, None) => return Err(self.outline.lacks("foe")),
        };
        if let Some(opponent) = self.opponent {
            contenders.iter_mut().for_each(|contender| contender.habit = opponent.to_owned());
        }
        Ok(contenders)
    }
}

impl Outline {
    /// The rules' own fighter for `side`, in a bout that is not on the ladder.
    pub(crate) fn seat(&self, side: Side) -> Option<&Rolls> {
        (if side == Side::You { &self.you } else { &self.foe }).as_ref()
    }

    /// `given`, or else the fighter whom the rules roll for you.
    pub(crate) fn your_rolls(&self, given: Option<Fighter>) -> Result<Rolls> {
        given.map(Rolls::from).or_else(|| self.you.clone()).ok_or_else(|| self.lacks("you"))
    }

    fn lacks(&self, side: &str) -> Error {
        Error::invalid(format!("no fighter is given for `{side}`, and these rules have none of their own"))
            .suggest(format!("give one as {}, or add a [{side}] table to the rules", self.fighter_form()))
    }
}
