//! What bare `lanista` offers.

use lanista::gladiators::Rules;
use lanista::play::{GladiatorsSetup, NumbersSetup, Setup};

use crate::commands::games;
use crate::console;
use crate::failure::Result;
use crate::front::Style;

const MENU: &str = "\
LANISTA

  1  Battle of Numbers   Take turns to subtract from the goal. Whoever leaves 1 wins.
  2  Gladiators          Type BASH, STAB, PARRY, DUCK, RETREAT or CLOSE, and outlast him.
  3  The arena           Gladiators in which every manoeuvre matters, up a ladder of foes.

In any game, HINT asks the coach and QUIT leaves.

";

pub fn run(style: Style) -> Result {
    console::print(MENU)?;
    while let Some(line) = console::ask("Which (1 to 3)? ")? {
        let setup: Setup = match line.trim().to_lowercase().as_str() {
            "1" | "numbers" => NumbersSetup::default().into(),
            "2" | "gladiators" => GladiatorsSetup::default().into(),
            "3" | "arena" => GladiatorsSetup::career(&Rules::arena()).into(),
            "q" | "quit" => break,
            _ => continue,
        };
        return games::start(setup, style);
    }
    Ok(())
}
