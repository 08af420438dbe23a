use schemars::JsonSchema;
use serde::Serialize;

use super::{Character, Roster};
use crate::duel::{Fighter, Habit, Player, Rules};
use crate::odds::{Chance, Effort, Meter, TOLERANCE, Watch, limit_notices, wins};
use crate::{PerSide, Result};

/// The chance that each character, played by you, beats each other one playing by his habit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "BalanceTable")]
#[non_exhaustive]
pub struct Table {
    /// Each with the habit that was used.
    pub characters: Vec<Character>,
    /// With best play: `best[you][foe]`.
    pub best: Vec<Vec<f64>>,
    /// With random play: `random[you][foe]`.
    pub random: Vec<Vec<f64>>,
    /// How much more than each cell of `best` its true chance may be.
    pub best_bounds: Vec<Vec<f64>>,
    /// The same for `random`.
    pub random_bounds: Vec<Vec<f64>>,
    /// The largest of any cell.
    pub error_bound: f64,
    pub notices: Vec<String>,
}

impl Table {
    /// Fails if the roster is too large to solve.
    pub fn new(roster: &Roster, watch: Watch<'_>) -> Result<Self> {
        let (rules, characters) = (roster.rules(), roster.characters());
        let fighters: Vec<_> = characters.iter().map(|character| character.fighter.clone()).collect();
        let foes: Vec<_> = fighters.iter().cloned().zip(roster.opponents()?).collect();
        let tactics = [Player::Best, Player::Habit(Habit::Random)];
        let chances = wins(rules, &tactics, &fighters, &foes, Effort::Show, &Meter::new(watch))?;
        let [(best, best_bounds), (random, random_bounds)] = [0, 1].map(|tactic| figures_and_bounds(&chances[tactic]));
        let all = || chances.iter().flatten().flatten().copied();
        let with_habit = |character: &Character| Character {
            habit: character.habit.clone().or_else(|| Some(rules.default_opponent().to_owned())),
            ..character.clone()
        };
        Ok(Self {
            characters: characters.iter().map(with_habit).collect(),
            best,
            random,
            best_bounds,
            random_bounds,
            error_bound: all().map(Chance::error_bound).fold(0.0, f64::max),
            notices: [roster.notices(), roster.about_the_learner().as_slice(), &notices(rules, &foes, all())].concat(),
        })
    }

    /// One cell of `best`, as far as it is proved.
    pub fn best_chance(&self, you: usize, foe: usize) -> Chance {
        Chance::new(self.best[you][foe], self.best_bounds[you][foe])
    }

    /// One cell of `random`, as far as it is proved.
    pub fn random_chance(&self, you: usize, foe: usize) -> Chance {
        Chance::new(self.random[you][foe], self.random_bounds[you][foe])
    }
}

pub(super) fn figures_and_bounds(chances: &[Vec<Chance>]) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
    let each =
        |figure: fn(Chance) -> f64| chances.iter().map(|row| row.iter().copied().map(figure).collect()).collect();
    (each(|chance| chance.low), each(Chance::error_bound))
}

/// What to say along with the `chances` against `foes`.
pub(super) fn notices(rules: &Rules, foes: &[(Fighter, Player)], chances: impl Iterator<Item = Chance>) -> Vec<String> {
    let about_the_limit = |(foe, opponent): &(Fighter, Player)| {
        limit_notices(rules, &PerSide::from_fn(|_| foe.clone()), *opponent, rules.outline().turn_limit)
    };
    let mut notices = foes.iter().map(about_the_limit).max_by_key(Vec::len).unwrap_or_default();
    let loose: Vec<_> = chances.filter(|chance| chance.error_bound() > TOLERANCE).collect();
    notices.extend(match loose.iter().filter(|chance| !chance.is_proved_to(2)).count() {
        0 => crate::odds::bound_notice(loose.iter().map(|chance| chance.error_bound()).fold(0.0, f64::max)),
        1 => Some("One fight can go on for very long, so its chance is proved only to lie in a range.".to_owned()),
        count => {
            Some(format!("{count} fights can go on for very long, so their chances are proved only to lie in a range."))
        }
    });
    notices
}
