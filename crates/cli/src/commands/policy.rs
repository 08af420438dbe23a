use std::path::PathBuf;

use lanista::design::policy;

use super::question::FightFlags;
use crate::failure::Result;
use crate::{console, files};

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
    /// Print one JSON object, with the table under `csv`
    #[arg(long, conflicts_with = "out")]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let mut question = self.fight.question()?;
        question.opponent = self.opponent;
        self.out.as_deref().map(files::check_named_for_csv).transpose()?;
        let policy =
            console::with_progress(|watch| policy(&question, watch)).map_err(|error| self.fight.rules.blame(error))?;
        console::notices(&policy.notices);
        let Some(path) = &self.out else { return console::report(self.json, &policy, || policy.csv.clone()) };
        files::write_output(path, &policy.csv, &[&self.fight.rules.name])?;
        console::notice(format!("Wrote {} positions to {}", policy.positions, path.display()));
        Ok(())
    }
}
