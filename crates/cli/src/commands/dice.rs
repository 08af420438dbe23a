use std::path::PathBuf;

use lanista::design::{Summary, dice};

use crate::console;
use crate::failure::Result;
use crate::inputs::{RulesFlag, SetFlag};

/// Show the chances of some dice, or of any formula
///
/// Put a formula in single quotes if it has a space, a bracket, ! or >.
#[derive(clap::Args)]
#[command(mut_arg("set", |set| set.requires("rules")))]
#[command(after_help = "Examples:
  lanista dice 4d6kh3
  lanista dice 'max(d8!, d6!)'
  lanista dice '6d10cs>=8' --json
  lanista dice 'd20 + my.attack >= their.armour' --rules d20")]
pub struct Args {
    /// As a rule file would have it, such as 2d20kh1 + 5
    #[arg(required = true, allow_negative_numbers = true)]
    formula: Vec<String>,
    /// Let it use the tables, the functions and the fighters of these rules
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    set: SetFlag,
    /// Print one JSON object: the mean, and each value with its chance
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (formula, flag) = (self.formula.join(" "), self.rules.map(|name| RulesFlag { name, set: self.set }));
        let rules = flag.as_ref().map(RulesFlag::load).transpose()?;
        let chances = dice(&formula, rules.as_ref()).map_err(|error| match &flag {
            Some(flag) => flag.blame(error),
            None => error.into(),
        })?;
        console::summarise(self.json, &chances, || Ok(Summary::of_dice(&formula, &chances)))
    }
}
