//! The one rule for files that we write: an output replaces only an earlier output of its kind, unless it is forced.

use std::fs;
use std::path::Path;

use lanista::design::{Report, workbook};
use lanista::text;

use crate::failure::{Failure, Result};
use crate::{console, files, leftovers};

/// As much of a file as it takes to tell what it is.
const START: usize = 1 << 20;

#[derive(Clone, Copy)]
pub enum Kind {
    Report,
    Policy,
    TunedRoster,
    /// A copy of a file that the program carries. One that has been edited since is the user's own work.
    Copy(&'static str),
}

impl Kind {
    fn is_of(self, bytes: &[u8]) -> bool {
        let text = text::decode(bytes);
        let headings: Vec<_> = text.lines().next().unwrap_or_default().split([',', ';', '\t', '|']).collect();
        match self {
            _ if workbook::is_workbook(bytes) => false,
            Self::Report => Report::is_one(&text),
            Self::Policy => {
                matches!(headings[..], [.., "win" | "score" | "worth"])
                    && headings.contains(&"move")
                    && headings.iter().any(|heading| heading.starts_with("your_"))
            }
            Self::TunedRoster => headings.len() > 2 && headings.last() == Some(&"hero_wins"),
            Self::Copy(file) => text == file,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Report => "an earlier report",
            Self::Policy => "an earlier table of best play",
            Self::TunedRoster => "a roster that `tune` wrote",
            Self::Copy(_) => "an unchanged copy of this file",
        }
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Replace the output file, even if this command did not write it
    #[arg(long)]
    force: bool,
}

/// A file that may be written. Claim it before the work is done, so that a refusal comes at once.
pub struct Output<'a> {
    pub path: &'a Path,
    kind: Kind,
    force: Force,
}

impl<'a> Output<'a> {
    /// None of the `inputs` that an output is made from is ever replaced.
    pub fn claim(path: &'a Path, kind: Kind, force: Force, inputs: &[&Path]) -> Result<Self> {
        let (shown, ending) = (path.display(), path.extension().unwrap_or_default());
        if inputs.iter().any(|input| input.exists() && files::resolved(input) == files::resolved(path)) {
            return Err(Failure::Usage(format!("{shown} is an input, and is never overwritten; give another name")));
        }
        let is_csv = matches!(kind, Kind::Policy | Kind::TunedRoster);
        // A spreadsheet would refuse CSV under a workbook's name.
        if is_csv && ["xlsx", "xlsm", "xls", "ods"].iter().any(|workbook| ending.eq_ignore_ascii_case(workbook)) {
            return Err(Failure::Usage(format!("{shown} would hold CSV; give a name that ends in .csv")));
        }
        files::check_folder_of(path).map_err(|error| Failure::in_file(path, format!("cannot be written: {error}")))?;
        let output = Self { path, kind, force };
        output.check_what_is_there().map(|()| output)
    }

    fn check_what_is_there(&self) -> Result {
        let has_contents = fs::metadata(self.path).is_ok_and(|old| old.is_file() && old.len() > 0);
        if has_contents && !self.force.force && !self.kind.is_of(&files::read(self.path, START)?) {
            let refusal = format!("is there already, and is not {}", self.kind.name());
            return Err(Failure::in_file(
                self.path,
                format!("{refusal}. It is left as it is: give another name, or --force"),
            ));
        }
        Ok(())
    }

    pub fn write(&self, text: &str) -> Result {
        // The work may have taken a while.
        self.check_what_is_there()?;
        leftovers::sweep(files::folder_of(&files::resolved(self.path)));
        files::replace(self.path, text)
            .map_err(|error| Failure::in_file(self.path, format!("cannot be written: {error}")))
    }
}

/// Gives the user a `file` that the program carries: at `path`, or else on standard output.
pub fn print_or_copy(file: &'static str, path: Option<&Path>, force: Force) -> Result {
    let Some(path) = path else { return console::print(file) };
    Output::claim(path, Kind::Copy(file), force, &[])?.write(file)?;
    console::notice(format!("Wrote {}", path.display()));
    Ok(())
}
