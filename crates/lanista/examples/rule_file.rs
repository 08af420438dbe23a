//! Plays any rule file, with the coach choosing your moves: `cargo run --example rule_file -- FILE`.
//!
//! It knows nothing of the rules but what the view says, as a game with its own screens would.

use std::error::Error;

use lanista::coach::HintStep;
use lanista::duel::Rules;
use lanista::play::{Choice, Command, DuelSetup, Game, Phase};

/// Rules with no ladder have foes without end.
const MOST_BOUTS: u32 = 3;

/// The coach's advice or, if the fight is too large for that, the first choice there is.
fn advised(game: &Game, choices: &[Choice]) -> Option<String> {
    let best = game.hint(HintStep::Move).ok().and_then(|hint| hint.best);
    let mut available = choices.iter().filter(|choice| choice.available);
    available.find(|choice| best.as_ref().is_none_or(|best| *best == choice.name)).map(|choice| choice.name.clone())
}

fn play(rules: &Rules, seed: u64) -> Result<Vec<String>, Box<dyn Error>> {
    let mut game = Game::start(DuelSetup::career(rules), seed)?;
    let mut told = game.events().to_vec();
    loop {
        let view = game.view().duel().ok_or("a duel has the view of one")?.clone();
        let command = match view.phase {
            Phase::Playing => Command::turn(&advised(&game, &view.moves).ok_or("there is no move")?),
            Phase::Reward => Command::Reward { name: advised(&game, &view.rewards).ok_or("there is no reward")? },
            Phase::Training => view.training.ok_or("there are no points")?.command(),
            Phase::Between if view.bout < view.bouts.unwrap_or(MOST_BOUTS) => Command::Next,
            Phase::Between => Command::Stop,
            _ => return Ok(told.into_iter().map(|told| told.text).chain([view.summing_up]).collect()),
        };
        told.extend(game.play(command)?);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = match std::env::args_os().nth(1) {
        Some(path) => Rules::parse(&std::fs::read(path)?)?,
        None => Rules::built_in("beasts")?,
    };
    play(&rules, 7)?.iter().filter(|line| !line.is_empty()).for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn a_file_is_played_to_its_end() {
    let lines = play(&Rules::from_toml(Rules::built_in_file("beasts").unwrap()).unwrap(), 7).unwrap();
    assert!(lines.iter().any(|line| line.starts_with("You take ")), "{lines:#?}");
    assert!(lines.last().unwrap().starts_with("You won "), "{lines:#?}");
}
