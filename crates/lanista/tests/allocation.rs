//! A program of its own, because counting allocations replaces the allocator.

use lanista::Side;
use lanista::dice::Seeded;
use lanista::gladiators::{Bout, Habit, Rules};

#[test]
fn bouts_and_their_events_allocate_nothing() {
    let (rules, you, foe) = (Rules::published(), Habit::random(), Habit::published());
    let (fighter, mut dice, mut events) = ("5/10/10".parse().unwrap(), Seeded::new(1), 0);
    let counted = allocation_counter::measure(|| {
        for _ in 0..1000 {
            let mut bout = Bout::new(&rules, fighter, fighter);
            while bout.outcome().is_none() {
                let (yours, his) = (you.choose(&bout, Side::You, &mut dice), foe.choose(&bout, Side::Foe, &mut dice));
                events += bout.play(yours, his, &mut dice).unwrap().into_iter().count();
            }
        }
    });
    assert!(events > 10_000);
    assert_eq!(counted.count_total, 0);
}
