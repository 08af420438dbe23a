//! The flags that say which rules to use, and how to read a roster.

use std::path::{Path, PathBuf};

use lanista::ErrorKind;
use lanista::design::Roster;
use lanista::duel::Rules;
use lanista::odds::Watch;

use crate::failure::{Failure, Result};
use crate::{console, files};

#[derive(clap::Args)]
pub struct RulesFlag {
    /// A rule file, or the name of built-in rules, which `lanista rules` lists
    #[arg(long = "rules", value_name = "RULES", default_value = "published")]
    pub name: PathBuf,
    #[command(flatten)]
    pub set: SetFlag,
}

#[derive(clap::Args, Clone, Default)]
pub struct SetFlag {
    /// Change a named number of the rules' [tables], such as crit=1.5 or odds=1/3
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair, value_delimiter = ',')]
    set: Vec<(String, String)>,
}

impl SetFlag {
    pub fn apply(&self, rules: Rules) -> Result<Rules> {
        Ok(self.set.iter().try_fold(rules, |rules, (name, value)| rules.with_number(name, value))?)
    }
}

/// How to read a roster.
#[derive(clap::Args, Default)]
pub struct SheetFlags {
    /// Which sheet of a workbook is the roster [default: the one with a roster's headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Read an attribute from the roster's column with another heading, such as armour=AC
    #[arg(long, value_name = "ATTRIBUTE=HEADING", value_parser = pair)]
    column: Vec<(String, String)>,
}

impl SheetFlags {
    /// `usual_sheet` is read if no flag names one.
    pub fn roster(&self, path: &Path, usual_sheet: Option<&str>, rules: &Rules) -> Result<Roster> {
        let rules =
            self.column.iter().try_fold(rules.clone(), |rules, (field, heading)| rules.with_column(field, heading))?;
        files::roster(path, self.sheet.as_deref().or(usual_sheet), &rules)
    }
}

fn pair(written: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = written.split_once('=').ok_or("it has no = sign")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl RulesFlag {
    pub fn load(&self) -> Result<Rules> {
        self.set.apply(files::rules(&self.name)?)
    }

    /// Answers a question about these rules, and shows its progress.
    pub fn solve<T>(&self, question: impl FnOnce(Watch<'_>) -> lanista::Result<T>) -> Result<T> {
        console::with_progress(question).map_err(|error| self.blame(error))
    }

    /// A fault that a script meets only as it runs is shown in its file, as one found on loading is.
    pub fn blame(&self, error: lanista::Error) -> Failure {
        let is_in_the_file = error.line().is_some() && matches!(error.kind(), ErrorKind::Rules | ErrorKind::TooLarge);
        match files::read(&self.name, Rules::MOST_BYTES) {
            Ok(bytes) if is_in_the_file => files::pointing_into(&self.name, &bytes, &error),
            _ => error.into(),
        }
    }
}
