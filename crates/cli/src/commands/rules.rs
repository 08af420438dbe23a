use std::path::PathBuf;

use lanista::columns::{row, table};
use lanista::duel::Rules;

use crate::console;
use crate::failure::{Failure, Result};
use crate::outputs::{self, Force};

/// Print a commented rule file to start from, or list the built-in rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lanista rules\n  lanista rules d20 --out mine.toml")]
pub struct Args {
    /// Which built-in rules [default: list them]
    name: Option<String>,
    /// Write it to a new file, as UTF-8
    #[arg(long, value_name = "FILE", requires = "name")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> Result {
        let Some(name) = self.name else { return console::print(&list()?) };
        let file = Rules::built_in_file(&name).map_err(|error| Failure::Usage(error.to_string()))?;
        outputs::print_or_copy(file, self.out.as_deref(), self.force)
    }
}

fn list() -> Result<String> {
    let mut rows = vec![row!["Name", "Version", "What it is"]];
    for name in Rules::built_in_names() {
        // Each file starts with a sentence about itself.
        let first_line = Rules::built_in_file(name)?.lines().next().unwrap_or_default().trim_start_matches("# ");
        rows.push(row![
            name,
            Rules::built_in(name)?.version(),
            first_line.split_inclusive(". ").next().unwrap_or_default()
        ]);
    }
    Ok(format!(
        "{}\nVersion 1 turns the knobs of Gladiators, and version 2 states a whole duel.\nTo copy one: lanista rules NAME --out mine.toml\n",
        table(&rows, 3)
    ))
}
