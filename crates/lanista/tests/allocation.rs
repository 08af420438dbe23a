//! A program of its own, because counting allocations replaces the allocator.

use lanista::PerSide;
use lanista::dice::Seeded;
use lanista::duel::{Bout, Habit, Rules};

#[test]
fn simulated_turns_allocate_nothing() {
    let (rules, mut dice, mut turns) = (Rules::default(), Seeded::new(1), 0);
    let habits = PerSide { you: Habit::Random, foe: rules.habit("published").unwrap() };
    let fighter = rules.fighter("5/10/10").unwrap();
    let start = Bout::new(&rules, fighter.clone(), fighter, &mut dice).unwrap();
    let counted = allocation_counter::measure(|| {
        for _ in 0..1000 {
            let mut bout = start.clone();
            while bout.outcome().is_none() {
                bout.simulate(habits, &mut dice).unwrap();
                turns += 1;
            }
        }
    });
    assert!(turns > 5000);
    assert_eq!(counted.count_total, 0);
}
