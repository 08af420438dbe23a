//! `lanista story`: plays an ink story as scrolling text, and hands its games to the front end.

mod circus;
mod folder;
mod ink;
mod markup;
mod paper;
mod player;
mod saver;
mod script;
mod tags;
mod telling;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use self::script::Script;
use crate::failure::Result;
use crate::front::Style;
use crate::inputs::{SetFlag, SheetFlags};
use crate::outputs::{self, Force};

const FOR_PLAYING: [&str; 11] =
    ["file", "roster", "sheet", "column", "rules", "set", "seed", "save", "afresh", "plain", "no_pause"];

/// Play Circus Maximus, or any ink story that calls for a fight
///
/// On a terminal the story is saved after every choice and every move, and the same command goes on with it.
#[derive(clap::Args, Default)]
#[command(
    after_help = "Examples:\n  lanista story\n  lanista story --include --out lanista.ink\n  lanista story mine.ink.json --roster cast.csv\n  lanista story my-adventure/\n  lanista story --example circus"
)]
pub struct Args {
    /// A story that Inky or inkjs has compiled to JSON, or a folder with story.ink.json, rules.toml and cast.csv [default: Circus Maximus]
    file: Option<PathBuf>,
    /// The cast, as CSV, .xlsx or .ods [default: the one that the story names, if any]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    sheet: SheetFlags,
    /// Built-in rules, or a rule file of either version [default: those that the story names, or published]
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    set: SetFlag,
    /// Repeat the dice of a new story. Left out, the seed is fresh, and is shown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Save in this file, and go on from it if it holds a save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from the beginning. An earlier save is kept
    #[arg(long)]
    afresh: bool,
    #[command(flatten)]
    style: Style,
    /// Print lanista.ink, the file of calls that a story includes
    #[arg(long, conflicts_with_all = FOR_PLAYING)]
    include: bool,
    /// With --include: write it to a new file, as UTF-8
    #[arg(long, value_name = "FILE", requires = "include", conflicts_with_all = FOR_PLAYING)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Write the sources of Circus Maximus into a folder, as a worked example
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    example: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result {
        if self.include {
            return outputs::print_or_copy(circus::INCLUDE, self.out.as_deref(), self.force);
        }
        if let Some(folder) = &self.example {
            return circus::write_sources(folder);
        }
        let script = Script::load(&self)?;
        match saver::open(&script, &self)? {
            Some((telling, saver)) => player::play(&script, telling, saver, self.style, self.seed),
            None => Ok(()),
        }
    }
}

/// Plays Circus Maximus, or goes on with it.
pub fn play_built_in(style: Style) -> Result {
    Args { style, ..Args::default() }.run()
}
