//! The `lanista` program: reads the command line, and hands over to one command.

mod commands;
mod console;
mod failure;
mod files;
mod front;
mod grades;
mod inputs;
mod leftovers;
mod menu;
mod outputs;
mod plain;
mod runs;
mod saves;
mod screen;
mod shelf;
mod story;
mod style;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{audit, balance, dice, engine, grade, manual, odds, play, policy, review, rules, sweep, tune};
use crate::failure::{Failure, Result};

/// Design a duel, solve it exactly, and play it. Battle of Numbers and Gladiators are restored.
///
/// With no command, it offers a menu. Battle of Numbers is by Edward D. Huthnance (1970), and Gladiators by
/// Simon Goodwin.
#[derive(Parser)]
#[command(name = "lanista", version, max_term_width = 100, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  lanista\n  lanista games --daily\n  lanista duel d20\n  lanista odds --rules d20 --foe hp=22\n  lanista dice 4d6kh3"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    style: front::Style,
}

// Only the command that is named has its flags built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Games(play::Games),
    Numbers(play::Numbers),
    Gladiators(play::Gladiators),
    Duel(play::Duel),
    Resume(play::Resume),
    Review(review::Args),
    Odds(odds::Args),
    Sweep(sweep::Args),
    Balance(balance::Args),
    Tune(tune::Args),
    Audit(audit::Args),
    Grade(grade::Args),
    Policy(policy::Args),
    Dice(dice::Args),
    Rules(rules::Args),
    Story(story::Args),
    Engine(engine::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn run() -> Result {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => {
            // Help lists every command, so it needs them all built.
            let mut whole = Cli::command();
            whole.build();
            return failure::from_clap(&whole.try_get_matches().err().unwrap_or(error));
        }
    };
    match cli.command {
        None => menu::run(cli.style),
        Some(Command::Games(command)) => command.run(),
        Some(Command::Numbers(command)) => command.run(),
        Some(Command::Gladiators(command)) => command.run(),
        Some(Command::Duel(command)) => command.run(),
        Some(Command::Resume(command)) => command.run(),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Odds(command)) => command.run(),
        Some(Command::Sweep(command)) => command.run(),
        Some(Command::Balance(command)) => command.run(),
        Some(Command::Tune(command)) => command.run(),
        Some(Command::Audit(command)) => command.run(),
        Some(Command::Grade(command)) => command.run(),
        Some(Command::Policy(command)) => command.run(),
        Some(Command::Dice(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Story(command)) => command.run(),
        Some(Command::Engine(command)) => command.run(),
        Some(Command::Completions(command)) => command.run::<Cli>(),
        Some(Command::Man(command)) => command.run::<Cli>(),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            console::notice(format!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}
