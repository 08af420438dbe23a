use std::path::PathBuf;

use lanista::design::policy;

use super::question::FightFlags;
use crate::console;
use crate::failure::Result;
use crate::outputs::{Force, Kind, Output};

/// Print best play as CSV, with a row for each position, for another game to load
///
/// The columns before `move` say which position a row is for. Against perfect play, a column for each move then has
/// the chance with which to make it. The last column has what the position is worth.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "Examples:\n  lanista policy --rules d20\n  lanista policy --rules standoff --opponent perfect --out standoff.csv"
)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    /// How the foe chooses: random, perfect, a move, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Write it to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print one JSON object, with the table under `csv`
    #[arg(long, conflicts_with = "out")]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let mut question = self.fight.question()?;
        question.opponent = self.opponent;
        let claim = |path| Output::claim(path, Kind::Policy, self.force, &[&self.fight.rules.name]);
        let output = self.out.as_deref().map(claim).transpose()?;
        let policy = self.fight.rules.solve(|watch| policy(&question, watch))?;
        console::notices(&policy.notices);
        let Some(output) = output else {
            return if self.json { console::print_json(&policy) } else { console::print(&policy.csv) };
        };
        output.write(&policy.csv)?;
        console::notice(format!("Wrote {} positions to {}", policy.positions, output.path.display()));
        Ok(())
    }
}
