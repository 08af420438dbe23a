//! An opponent of your own, who learns the player's habits: `cargo run --example learner`.

use std::collections::{BTreeMap, HashMap};

use lanista::dice::Seeded;
use lanista::duel::{Bout, Outcome, Rules};
use lanista::{PerSide, Result, Side};

/// The player's moves, counted for each standing of the gauges. In the arena the one gauge is the range.
type Seen = HashMap<Vec<i32>, BTreeMap<usize, u32>>;

/// The foe's lead in life after one turn, found by playing it on a copy of the bout.
fn lead(bout: &Bout, you: usize, foe: usize, dice: &mut Seeded) -> Result<i32> {
    let mut copy = bout.clone();
    copy.play(PerSide { you: Some(you), foe: Some(foe) }, dice)?;
    let life = |side| copy.fighter(side).get("constitution").unwrap_or(0);
    Ok(life(Side::Foe) - life(Side::You))
}

/// The move that trades best against what the player has done from here.
fn reply(bout: &Bout, seen: &Seen, dice: &mut Seeded) -> Result<Option<usize>> {
    let mut best = None;
    for own in bout.available(Side::Foe)?.iter() {
        let mut worth = 0;
        for (&yours, &times) in seen.get(bout.gauges()).into_iter().flatten() {
            for _ in 0..10 {
                worth += i64::from(times) * i64::from(lead(bout, yours, own, dice)?);
            }
        }
        best = best.max(Some((worth, own)));
    }
    Ok(best.map(|(_, own)| own))
}

/// How many of 200 bouts a player who always stabs loses.
fn losses_of_a_stabber(foe_learns: bool) -> Result<u32> {
    let rules = Rules::built_in("arena")?;
    let (fighter, stab) = (rules.fighter("7/12/14")?, rules.outline().move_named("stab")?);
    let (mut seen, mut dice, mut losses) = (Seen::new(), Seeded::new(7), 0);
    for _ in 0..200 {
        let mut bout = Bout::new(&rules, fighter.clone(), fighter.clone(), &mut dice)?;
        while bout.outcome().is_none() {
            let foe = if foe_learns {
                reply(&bout, &seen, &mut dice)?
            } else {
                bout.choose(rules.habit("published")?, Side::Foe, &mut dice)?
            };
            *seen.entry(bout.gauges().to_vec()).or_default().entry(stab).or_default() += 1;
            bout.play(PerSide { you: Some(stab), foe }, &mut dice)?;
        }
        losses += u32::from(bout.outcome() == Some(Outcome::Loss));
    }
    Ok(losses)
}

fn main() -> Result<()> {
    println!("Of 200 bouts in the arena, a player who always stabs loses");
    println!("  {} to the published foe,", losses_of_a_stabber(false)?);
    println!("  {} to one who learns.", losses_of_a_stabber(true)?);
    Ok(())
}

#[test]
fn the_learner_punishes_a_habit() {
    assert!(losses_of_a_stabber(true).unwrap() > 180);
}
