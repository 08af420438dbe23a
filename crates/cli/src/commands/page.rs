//! The flag that writes an answer as a page of charts.

use std::path::{Path, PathBuf};

use lanista::design::Report;

use crate::console;
use crate::failure::Result;
use crate::outputs::{Force, Kind, Output};

#[derive(clap::Args)]
pub struct PageFlag {
    /// Write one self-contained page of charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// The page that is to be written, if one is.
pub struct Page<'a>(Option<Output<'a>>);

impl PageFlag {
    /// None of the `inputs` is ever replaced.
    pub fn claim(&self, inputs: &[&Path]) -> Result<Page<'_>> {
        self.html.as_deref().map(|path| Output::claim(path, Kind::Report, self.force, inputs)).transpose().map(Page)
    }
}

impl Page<'_> {
    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn write(&self, report: impl FnOnce() -> lanista::Result<Report>) -> Result {
        let Some(output) = &self.0 else { return Ok(()) };
        output.write(&report()?.to_html())?;
        console::notice(format!("Wrote {}", output.path.display()));
        Ok(())
    }
}
