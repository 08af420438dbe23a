//! Turns a second through the public API, on one core. The arguments are the name of built-in rules, two fighters and
//! the foe's habit. You play at random.

use std::hint::black_box;
use std::time::Instant;

use lanista::dice::Seeded;
use lanista::duel::{Bout, Habit, Rules};
use lanista::{PerSide, Result};

const PUBLISHED: [&str; 4] = ["published", "5/10/10", "8/11/10", "published"];
const TURNS: u32 = 1_000_000;

fn main() -> Result<()> {
    let given: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let given: Vec<_> = given.iter().map(String::as_str).collect();
    let [rules, you, foe, habit] = given.try_into().unwrap_or(PUBLISHED);
    let rules = Rules::built_in(rules)?;
    let (you, foe) = (rules.fighter(you)?, rules.fighter(foe)?);
    let habits = PerSide { you: Habit::Random, foe: rules.habit(habit)? };

    let (mut dice, mut rates) = (Seeded::new(1), Vec::new());
    for _ in 0..9 {
        let (started, mut turns) = (Instant::now(), 0);
        while turns < TURNS {
            let mut bout = Bout::new(&rules, you.clone(), foe.clone(), &mut dice)?;
            while bout.outcome().is_none() {
                bout.simulate(habits, &mut dice)?;
            }
            turns += black_box(bout).turn() - 1;
        }
        rates.push(f64::from(turns) / started.elapsed().as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    println!("{:.0} turns a second", rates[rates.len() / 2]);
    Ok(())
}
