//! Turns a second through the public API, on one core: random play against the published foe.

use std::hint::black_box;
use std::time::Instant;

use lanista::Side;
use lanista::dice::Seeded;
use lanista::gladiators::{Bout, Habit, Rules};

fn main() -> lanista::Result<()> {
    let (rules, random, published) = (Rules::published(), Habit::random(), Habit::published());
    let (you, foe, mut dice) = ("5/10/10".parse()?, "8/11/10".parse()?, Seeded::new(1));
    let mut rates = Vec::new();
    for _ in 0..9 {
        let (started, mut turns) = (Instant::now(), 0_u32);
        for _ in 0..200_000 {
            let mut bout = Bout::new(&rules, black_box(you), black_box(foe));
            while bout.outcome().is_none() {
                let his = published.choose(&bout, Side::Foe, &mut dice);
                bout.play(random.choose(&bout, Side::You, &mut dice), his, &mut dice)?;
                turns += 1;
            }
            black_box(bout.outcome());
        }
        rates.push(f64::from(turns) / started.elapsed().as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    println!("{:.0} turns a second", rates[rates.len() / 2]);
    Ok(())
}
