// The example in the README of release 0.1.0. Never change it.
use lanista::gladiators::{Bout, Habit, Manoeuvre, Rules};
use lanista::{Side, dice::Seeded, narrate::Narrator};

fn main() -> lanista::Result<()> {
    let (rules, mut dice) = (Rules::published(), Seeded::new(7));
    let narrator = Narrator::new(&rules, "CLIVE");
    let mut bout = Bout::new(&rules, "5/10/10".parse()?, "8/11/10".parse()?);
    while bout.outcome().is_none() {
        let reply = Habit::published().choose(&bout, Side::Foe, &mut dice);
        for event in bout.play(Manoeuvre::Stab, reply, &mut dice)? {
            narrator.tell(event).inspect(|line| println!("{line}"));
        }
    }
    Ok(())
}
