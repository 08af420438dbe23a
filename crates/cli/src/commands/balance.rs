use std::path::PathBuf;

use lanista::design::{Roster, Table, for_spreadsheets};

use super::accuracy::AccuracyFlags;
use crate::columns::{row, table};
use crate::console;
use crate::failure::Result;
use crate::inputs::{RulesFlag, SheetFlags};
use crate::outputs::{Force, Kind, Output};

/// Foes side by side, so that a table fits 80 columns: of exact cells, and of estimates.
const FOES_ACROSS: [usize; 2] = [7, 3];

/// Work out how every character of a roster fares against every other
///
/// A roster is a CSV, .xlsx or .ods file with the columns name, each attribute of the rules and, if wanted, habit and moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista balance cast.csv\n  lanista balance cast.csv --rules arena --html report.html\n  lanista balance --rules boss"
)]
pub struct Args {
    /// [default: your fighter in the rules, against their named fighters]
    roster: Option<PathBuf>,
    #[command(flatten)]
    sheet: SheetFlags,
    /// The characters in your seat, who meet all the others [default: everyone, or the first where the sides have different moves]
    #[arg(long, value_name = "NAMES")]
    hero: Vec<String>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a self-contained report with a heat map
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> Result {
        let rules = self.rules.load()?;
        let roster = match &self.roster {
            Some(path) => self.sheet.roster(path, None, &rules)?,
            None => Roster::of_rules(&rules)?,
        };
        let inputs: Vec<_> = self.roster.iter().chain([&self.rules.name]).map(PathBuf::as_path).collect();
        let claim = |path| Output::claim(path, Kind::Report, self.force, &inputs);
        let html = self.html.as_deref().map(claim).transpose()?;
        // A name may have a comma in it.
        let names = |given: &String| match roster.find(given) {
            Ok(_) => vec![given.clone()],
            Err(_) => given.split(',').map(str::to_owned).collect(),
        };
        let mut heroes: Vec<_> = self.hero.iter().flat_map(names).collect();
        if heroes.is_empty() && self.roster.is_none() {
            heroes.push(roster.characters()[0].name.clone());
        }
        let odds =
            console::with_progress(|watch| Table::with_accuracy(&roster, &heroes, self.accuracy.accuracy(), watch))
                .map_err(|error| self.rules.blame(error))?;
        console::notices(&odds.notices);
        if let Some(output) = html {
            output.write(&odds.to_html())?;
            console::notice(format!("Wrote {}", output.path.display()));
        }
        match (self.json, self.csv) {
            (true, _) => console::print_json(&odds),
            (_, true) => console::print(&for_spreadsheets(&odds.to_csv())),
            _ if self.html.is_some() => Ok(()),
            _ => console::print(&report(&odds)),
        }
    }
}

fn report(odds: &Table) -> String {
    let cast: Vec<_> = odds
        .characters
        .iter()
        .zip(1..)
        .map(|(character, number)| {
            row![number, character.name, character.habit.as_deref().unwrap_or_default(), character.fighter]
        })
        .collect();
    let mut report = format!("The cast, with their habits:\n\n{}", table(&cast, 4));
    let number = |name: &String| odds.place_of(name) + 1;
    for panel in odds.panels() {
        report += &format!("\n{}:\n", panel.meaning.replace("each foe", "each numbered foe"));
        let across = FOES_ACROSS[usize::from(panel.cells.iter().flatten().any(|cell| cell.margin.is_some()))];
        for (part, foes) in odds.columns.chunks(across).enumerate() {
            let heading = [row!["", ""], foes.iter().map(|foe| format!("v {}", number(foe))).collect()].concat();
            let rows = odds.rows.iter().zip(&panel.cells).map(|(name, cells)| {
                let cells = cells.iter().skip(part * across).take(across);
                [row![number(name), name], cells.map(|cell| cell.percent(1)).collect()].concat()
            });
            report += &format!("\n{}", table(&std::iter::once(heading).chain(rows).collect::<Vec<_>>(), 2));
        }
    }
    report
}
