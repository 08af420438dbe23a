//! A small dungeon with a roster: `cargo run --example dungeon`.
//!
//! The host owns the story, the input and the words. Lanista supplies the fight, its odds and its hints.

use std::error::Error;

use lanista::Side;
use lanista::coach::HintStep;
use lanista::design::{Character, Roster};
use lanista::duel::{Fighter, Outcome, Rules};
use lanista::odds::Question;
use lanista::play::{Command, DuelSetup, Entrant, Event, Game, Phase};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let seed = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    explore(seed, &mut std::io::stdin().lines().map_while(std::io::Result::ok)).map(drop)
}

/// Walks through every room, and says how many monsters were beaten.
fn explore(seed: u64, typed: &mut dyn Iterator<Item = String>) -> Result<usize> {
    let rules = Rules::built_in("arena")?;
    let roster = Roster::parse(include_bytes!("dungeon.csv"), &rules)?;
    let (mut hero, mut beaten) = (roster.find("the hero")?.fighter.clone(), 0);
    for (monster, seed) in roster.characters()[1..].iter().zip(seed..) {
        let Some((outcome, wounded)) = fight(&rules, &hero, monster, seed, typed)? else { break };
        let left = wounded.get("constitution").unwrap_or(0);
        if left == 0 {
            println!("Your bones join the others.");
            return Ok(beaten);
        }
        beaten += usize::from(outcome == Outcome::Win);
        // Wounds carry over, less what a rest heals.
        hero = wounded.with_left(rules.outline().life, left + 3);
    }
    println!("You climb back into daylight, having beaten {beaten}.");
    Ok(beaten)
}

/// The outcome and the hero's state, or `None` if the input ends first.
fn fight(
    rules: &Rules,
    hero: &Fighter,
    monster: &Character,
    seed: u64,
    typed: &mut dyn Iterator<Item = String>,
) -> Result<Option<(Outcome, Fighter)>> {
    let habit = monster.habit.as_deref().unwrap_or("random");
    let odds = Question::between(rules, hero, &monster.fighter).against(habit).odds()?;
    println!("\n{} bars the way. Played well, you win {:.0}% of the time.", monster.name, 100.0 * odds.win);
    let foe = Entrant::new(&monster.name, &monster.fighter).driven_by(habit);
    let mut game = Game::start(DuelSetup::bout(rules, Entrant::new("YOU", hero), foe), seed)?;
    while let Some(view) = game.view().duel().filter(|view| view.phase == Phase::Playing) {
        let (you, foe, range) = (view.you.life.value, view.foe.life.value, &view.shared[0].text);
        println!("You {you}, it {foe}, range {range}. bash, stab, parry, duck, retreat, close, flee or hint?");
        let Some(line) = typed.next() else { return Ok(None) };
        match line.trim() {
            "hint" => println!("{}", game.hint(HintStep::Move)?.text),
            "flee" => drop(game.play(Command::Yield { side: Side::You })?),
            name => match game.play(Command::turn(name)) {
                Ok(turn) => turn.into_iter().for_each(|told| tell(told.event)),
                Err(error) => println!("{error}"),
            },
        }
    }
    Ok(game.bout().and_then(|bout| Some((bout.outcome()?, bout.fighter(Side::You)))))
}

fn tell(event: Event) {
    match event {
        Event::Moved { side: Side::Foe, name, .. } => println!("  It tries a {name}."),
        Event::Wounded { side: Side::You, damage, .. } => println!("  You bleed for {damage}."),
        Event::Wounded { damage, .. } => println!("  It howls, and loses {damage}."),
        Event::Finished { outcome: Outcome::Win, .. } => println!("  It lies still."),
        _ => {}
    }
}

#[test]
fn fleeing_goes_on_with_the_story_and_fighting_wins_rooms() {
    let saying = |words: &'static [&str]| words.iter().cycle().map(|word| word.to_string());
    assert_eq!(explore(1, &mut saying(&["hint", "nonsense", "flee"])).unwrap(), 0);
    assert!(explore(1, &mut saying(&["close", "bash", "bash"])).unwrap() > 0);
}
