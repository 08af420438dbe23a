//! A first lesson in mixing: one turn of Bash or Stab against Duck or Parry, played for damage.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Exchange, Gladiator, Knobs, Manoeuvre};
use crate::dice::Dice;
use crate::{Error, PerSide, Result};

/// In the arena at this range the two blows differ, so the right mix is not an even one.
const RANGE: u32 = 3;
/// The right dodge always works for him, which keeps chance out of the lesson.
const FIGHTER: Gladiator = Gladiator { strength: 12, constitution: 100, dexterity: 20 };

/// The lesson's game, and what one mix earns in it. Damage is per turn, on average.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Lesson {
    bash_on_duck: f64,
    bash_on_parry: f64,
    stab_on_duck: f64,
    stab_on_parry: f64,
    /// The share of bashes that cannot be punished, and the damage that it guarantees.
    best_bash_share: f64,
    value: f64,
    /// What the share asked about earns against each dodge, and against a foe who knows it.
    against_duck: f64,
    against_parry: f64,
    punished: f64,
}

/// One turn against a foe who looks for patterns.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct LessonRound {
    /// How likely he thought a bash, from your earlier blows alone.
    expected_bash: f64,
    dodge: Manoeuvre,
    damage: f64,
}

fn damage(blow: Manoeuvre, dodge: Manoeuvre) -> f64 {
    let exchange =
        Exchange::new(&Knobs::arena(), &PerSide::from_fn(|_| FIGHTER), RANGE, PerSide { you: blow, foe: dodge });
    exchange.outcomes().iter().map(|(chance, wounds)| chance * f64::from(wounds.foe)).sum()
}

impl Lesson {
    pub(crate) fn new(bash_share: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&bash_share) {
            return Err(Error::invalid(format!("the share of bashes must be from 0 to 1, not {bash_share}")));
        }
        let [[bash_on_duck, bash_on_parry], [stab_on_duck, stab_on_parry]] = [Manoeuvre::Bash, Manoeuvre::Stab]
            .map(|blow| [Manoeuvre::Duck, Manoeuvre::Parry].map(|dodge| damage(blow, dodge)));
        let earns = |share: f64| {
            [(bash_on_duck, stab_on_duck), (bash_on_parry, stab_on_parry)]
                .map(|(bash, stab)| share * bash + (1.0 - share) * stab)
        };
        // The share at which neither dodge suits him better.
        let best_bash_share =
            (stab_on_duck - stab_on_parry) / (stab_on_duck - stab_on_parry + bash_on_parry - bash_on_duck);
        let ([value, _], [against_duck, against_parry]) = (earns(best_bash_share), earns(bash_share));
        let punished = against_duck.min(against_parry);
        Ok(Self {
            bash_on_duck,
            bash_on_parry,
            stab_on_duck,
            stab_on_parry,
            best_bash_share,
            value,
            against_duck,
            against_parry,
            punished,
        })
    }
}

impl LessonRound {
    /// Plays the last of `blows`. He sees only the ones before it.
    pub(crate) fn play(blows: &[Manoeuvre], dice: &mut impl Dice) -> Result<Self> {
        let Some((&blow, earlier)) = blows.split_last().filter(|_| blows.iter().all(|blow| blow.guard().is_some()))
        else {
            return Err(Error::invalid("the lesson takes one or more blows, each a bash or a stab"));
        };
        let best_share = Lesson::new(0.0)?.best_bash_share;
        let expected_bash = expect_bash(earlier, best_share);
        let ducks = if earlier.is_empty() { dice.draw() < 0.5 } else { expected_bash > best_share };
        let dodge = if ducks { Manoeuvre::Duck } else { Manoeuvre::Parry };
        Ok(Self { expected_bash, dodge, damage: damage(blow, dodge) })
    }
}

/// Counts what followed your last few blows before. A longer match, and a more recent one, counts for more.
fn expect_bash(earlier: &[Manoeuvre], prior: f64) -> f64 {
    const LONGEST_PATTERN: usize = 4;
    const FADING: f64 = 0.95;
    let (mut bashes, mut total) = (prior, 1.0);
    for (index, &next) in earlier.iter().enumerate() {
        let pairs = earlier[..index].iter().rev().zip(earlier.iter().rev());
        let weight =
            f64::from(3_u32.pow(pairs.take(LONGEST_PATTERN).take_while(|(then, now)| then == now).count() as u32));
        bashes = bashes * FADING + if next == Manoeuvre::Bash { weight } else { 0.0 };
        total = total * FADING + weight;
    }
    bashes / total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seeded;
    use Manoeuvre::{Bash, Stab};

    fn mean_damage(blows: &[Manoeuvre]) -> f64 {
        let round = |turns| LessonRound::play(&blows[..turns], &mut Seeded::new(1)).unwrap().damage;
        (1..=blows.len()).map(round).sum::<f64>() / blows.len() as f64
    }

    #[test]
    fn blows_of_6_and_3_mix_as_3_to_6() {
        let lesson = Lesson::new(0.5).unwrap();
        assert_eq!((lesson.bash_on_parry, lesson.stab_on_duck, lesson.punished), (6.0, 3.0, 1.5));
        assert!((lesson.best_bash_share - 1.0 / 3.0).abs() < 1e-12 && (lesson.value - 2.0).abs() < 1e-12);
    }

    #[test]
    fn patterns_are_punished_and_the_right_mix_is_not() {
        for pattern in [&[Stab][..], &[Bash, Stab], &[Bash, Bash, Stab], &[Bash, Bash, Stab, Bash, Stab]] {
            assert!(mean_damage(&pattern.repeat(30)) < 1.0, "{pattern:?}");
        }
        let mut dice = Seeded::new(2);
        let mixed: Vec<_> = (0..1500).map(|_| if dice.draw() < 1.0 / 3.0 { Bash } else { Stab }).collect();
        assert!((mean_damage(&mixed) - 2.0).abs() < 0.25);
    }
}
