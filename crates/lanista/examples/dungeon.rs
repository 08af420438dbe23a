//! A small dungeon with a roster: `cargo run --example dungeon`.
//!
//! The host owns the story, the input and the words. Lanista supplies the fight, its odds and its hints.

use std::error::Error;

use lanista::Side;
use lanista::balance::{Character, Roster};
use lanista::coach::HintStep;
use lanista::gladiators::{self, Fighter, Outcome, Rules, Training};
use lanista::play::{Command, Entrant, Event, Game, GladiatorsSetup, Phase};
use lanista::solve::Question;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let seed = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    explore(seed, &mut std::io::stdin().lines().map_while(std::io::Result::ok)).map(drop)
}

/// Walks through every room, and says how many monsters were beaten.
fn explore(seed: u64, typed: &mut dyn Iterator<Item = String>) -> Result<usize> {
    let (rules, roster) = (Rules::arena(), Roster::parse(include_bytes!("dungeon.csv"))?);
    let (mut hero, mut beaten) = (roster.find("the hero")?.fighter, 0);
    for (monster, seed) in roster.characters()[1..].iter().zip(seed..) {
        let Some((outcome, wounded)) = fight(&rules, hero, monster, seed, typed)? else { break };
        if wounded.constitution() == 0 {
            println!("Your bones join the others.");
            return Ok(beaten);
        }
        beaten += usize::from(outcome == Outcome::Win);
        // Wounds carry over, less what a rest heals.
        hero = rules.recover(wounded, 3, Training::default())?;
    }
    println!("You climb back into daylight, having beaten {beaten}.");
    Ok(beaten)
}

/// The outcome and the hero's state, or `None` if the input ends first.
fn fight(
    rules: &Rules,
    hero: Fighter,
    monster: &Character,
    seed: u64,
    typed: &mut dyn Iterator<Item = String>,
) -> Result<Option<(Outcome, Fighter)>> {
    let habit = monster.habit.as_deref().unwrap_or("random");
    let odds = Question::between(rules, hero, monster.fighter).against(habit).odds()?;
    println!("\n{} bars the way. Played well, you win {:.0}% of the time.", monster.name, 100.0 * odds.win);
    let foe = Entrant::new(&monster.name, monster.fighter).driven_by(habit);
    let mut game = Game::start(GladiatorsSetup::duel(rules, Entrant::new("YOU", hero), foe), seed)?;
    while let (Phase::Playing, Some(bout)) = (game.phase(), game.bout()) {
        let [you, foe] = Side::BOTH.map(|side| bout.fighter(side).constitution());
        println!("You {you}, it {foe}, range {}. bash, stab, parry, duck, retreat, close, flee or hint?", bout.range());
        let Some(line) = typed.next() else { return Ok(None) };
        match (line.trim(), line.parse()) {
            ("hint", _) => println!("{}", game.hint(HintStep::Move)?.text),
            ("flee", _) => drop(game.play(Command::Yield { side: Side::You })?),
            (_, Ok(manoeuvre)) => game.play(Command::manoeuvre(manoeuvre))?.iter().for_each(|told| tell(told.event)),
            (_, Err(error)) => println!("{error}"),
        }
    }
    Ok(game.bout().and_then(|bout| Some((bout.outcome()?, bout.fighter(Side::You)))))
}

fn tell(event: Event) {
    use gladiators::Event::{Chose, Ended, Hit, Riposted};
    match event {
        Event::Gladiators(Chose { side: Side::Foe, manoeuvre, .. }) => println!("  It tries a {manoeuvre}."),
        Event::Gladiators(Hit { side: Side::You, damage, .. } | Riposted { side: Side::Foe, damage, .. }) => {
            println!("  You bleed for {damage}.");
        }
        Event::Gladiators(Hit { damage, .. } | Riposted { damage, .. }) => println!("  It howls, and loses {damage}."),
        Event::Gladiators(Ended { outcome: Outcome::Win, .. }) => println!("  It lies still."),
        _ => {}
    }
}

#[test]
fn fleeing_goes_on_with_the_story_and_fighting_wins_rooms() {
    let saying = |words: &'static [&str]| words.iter().cycle().map(|word| word.to_string());
    assert_eq!(explore(1, &mut saying(&["hint", "nonsense", "flee"])).unwrap(), 0);
    assert!(explore(1, &mut saying(&["close", "bash", "bash"])).unwrap() > 0);
}
