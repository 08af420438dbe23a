//! Turns a second through the public API, on one core: random play of the published game, or of the duels named.

use std::hint::black_box;
use std::time::Instant;

use lanista::dice::Seeded;
use lanista::{PerSide, Result, Side, duel, gladiators};

/// The median rate, where `bout` plays one and gives its turns.
fn rate(bouts: u32, mut bout: impl FnMut(&mut Seeded) -> Result<u32>) -> Result<f64> {
    let (mut dice, mut rates) = (Seeded::new(1), Vec::new());
    for _ in 0..9 {
        let started = Instant::now();
        let turns = (0..bouts).map(|_| bout(&mut dice)).sum::<Result<u32>>()?;
        rates.push(f64::from(turns) / started.elapsed().as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    Ok(rates[rates.len() / 2])
}

fn published() -> Result<f64> {
    use gladiators::{Bout, Habit, Rules};
    let (rules, random, published) = (Rules::published(), Habit::random(), Habit::published());
    let (you, foe) = ("5/10/10".parse()?, "8/11/10".parse()?);
    rate(200_000, |dice| {
        let (mut bout, mut turns) = (Bout::new(&rules, black_box(you), black_box(foe)), 0);
        while bout.outcome().is_none() {
            let his = published.choose(&bout, Side::Foe, dice);
            bout.play(random.choose(&bout, Side::You, dice), his, dice)?;
            turns += 1;
        }
        black_box(bout.outcome());
        Ok(turns)
    })
}

/// `fight` is the name of built-in rules, and two fighters.
fn any_duel(fight: &[String]) -> Result<f64> {
    use duel::{Bout, Habit, Rules};
    let rules = Rules::built_in(&fight[0])?;
    let (you, foe) = (rules.fighter(fight[1].as_str())?, rules.fighter(fight[2].as_str())?);
    rate(10_000, |dice| {
        let mut bout = Bout::new(&rules, you.clone(), foe.clone(), dice)?;
        while bout.outcome().is_none() {
            bout.simulate(PerSide::from_fn(|_| Habit::Random), dice)?;
        }
        Ok(black_box(bout).turn() - 1)
    })
}

fn main() -> Result<()> {
    let fight: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    println!("{:.0} turns a second", if fight.len() == 3 { any_duel(&fight)? } else { published()? });
    Ok(())
}
