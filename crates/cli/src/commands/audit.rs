use lanista::Side;
use lanista::design::{Summary, audit_with};

use super::accuracy::AccuracyFlags;
use crate::console;
use crate::failure::Result;
use crate::inputs::RulesFlag;

/// Ask whether a rule set is a game: does every move matter, are habits punished, do fights finish?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista audit --rules arena\n  lanista audit --match 6/14/8 --match 9/20/12\n  lanista audit --rules standoff --match 3"
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// A fighter to meet his double; give several for a mean [default: the rules' own; in version 1, 5/10/10, 7/12/10 and 8/16/12]
    #[arg(long = "match", value_name = "FIGHTER", allow_hyphen_values = true)]
    matches: Vec<String>,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with figures as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let rules = self.rules.load()?;
        let matches = self
            .matches
            .iter()
            .map(|written| rules.fighter_for(Side::You, written.as_str()))
            .collect::<lanista::Result<Vec<_>>>()?;
        let audit = self.rules.solve(|watch| audit_with(&rules, &matches, self.accuracy.accuracy(), watch))?;
        console::notices(&audit.notices);
        console::summarise(self.json, &audit, || Ok(Summary::of_audit(&audit)))
    }
}
