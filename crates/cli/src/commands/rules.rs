use std::path::PathBuf;

use lanista::gladiators::Rules;

use crate::failure::{Failure, Result};
use crate::{console, files};

/// Print a commented rule file to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanista rules arena --out mine.toml")]
pub struct Args {
    /// published or arena
    name: String,
    /// Write it to a new file, as UTF-8
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result {
        let file = Rules::built_in_file(&self.name).map_err(|error| Failure::Usage(error.to_string()))?;
        match &self.out {
            Some(path) => files::write_new(path, file),
            None => console::print(file),
        }
    }
}

#[derive(clap::Args)]
pub struct RulesFlag {
    /// published, arena, or a rule file
    #[arg(long = "rules", value_name = "RULES", default_value = "published")]
    pub name: PathBuf,
}

impl RulesFlag {
    pub fn load(&self) -> Result<Rules> {
        files::rules(&self.name)
    }
}
