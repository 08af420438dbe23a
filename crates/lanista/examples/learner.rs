//! A custom opponent that learns the player's habits: `cargo run --example learner`.

use lanista::dice::{Dice, Seeded};
use lanista::gladiators::{Bout, Habit, Manoeuvre, Outcome, Rules, Strategy};
use lanista::{Result, Side};

/// Counts what the other side does at each range, and plays whatever trades best against that.
#[derive(Default)]
struct Learner {
    seen: std::collections::HashMap<u32, [u32; 6]>,
    last_range: u32,
}

/// What `side` gains in one turn, found by playing it on a copy of the bout.
fn gain(bout: &Bout, side: Side, own: Manoeuvre, other: Manoeuvre, dice: &mut dyn Dice) -> f64 {
    let (you, foe) = if side == Side::You { (own, other) } else { (other, own) };
    let wounds = bout.clone().play(you, foe, dice).map(|turn| turn.wounds()).unwrap_or_default();
    f64::from(wounds[!side]) - f64::from(wounds[side])
}

impl Strategy for Learner {
    fn choose(&mut self, bout: &Bout, side: Side, dice: &mut dyn Dice) -> Manoeuvre {
        if let Some(last) = bout.last_manoeuvres() {
            self.seen.entry(self.last_range).or_default()[last[!side] as usize] += 1;
        }
        self.last_range = bout.range();
        let seen = self.seen.get(&bout.range()).copied().unwrap_or([1; 6]);
        let mut worth = |own| -> f64 {
            let rehearsals = Manoeuvre::ALL.into_iter().cycle().take(6 * 10);
            rehearsals.map(|other| f64::from(seen[other as usize]) * gain(bout, side, own, other, dice)).sum()
        };
        let worths = Manoeuvre::ALL.map(|own| (worth(own), own));
        worths.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Manoeuvre::Stab, |(_, best)| best)
    }
}

/// How many of 200 bouts a player who always stabs loses to `foe`.
fn losses_of_a_stabber(foe: &mut dyn Strategy) -> Result<u32> {
    let (fighter, mut dice, mut losses) = ("7/12/14".parse()?, Seeded::new(7), 0);
    for _ in 0..200 {
        let mut bout = Bout::new(&Rules::arena(), fighter, fighter);
        while bout.outcome().is_none() {
            let reply = foe.choose(&bout, Side::Foe, &mut dice);
            bout.play(Manoeuvre::Stab, reply, &mut dice)?;
        }
        losses += u32::from(bout.outcome() == Some(Outcome::Loss));
    }
    Ok(losses)
}

fn main() -> Result<()> {
    println!("Of 200 bouts in the arena, a player who always stabs loses");
    println!("  {} to the published foe,", losses_of_a_stabber(&mut Habit::published().clone())?);
    println!("  {} to one who learns.", losses_of_a_stabber(&mut Learner::default())?);
    Ok(())
}

#[test]
fn the_learner_punishes_a_habit() {
    assert!(losses_of_a_stabber(&mut Learner::default()).unwrap() > 180);
}
