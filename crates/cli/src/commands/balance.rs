use std::path::PathBuf;

use lanista::balance::Table;
use lanista::text::percent;

use super::rules::RulesFlag;
use crate::columns::{row, table};
use crate::failure::Result;
use crate::{console, files};

/// Foes side by side, so that a table fits 80 columns.
const FOES_ACROSS: usize = 7;

/// Work out how every character of a roster fares against every other
///
/// A roster is a CSV, .xlsx or .ods file with the columns name, strength, constitution, dexterity and, if wanted, habit.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista balance cast.csv\n  lanista balance cast.csv --rules arena --html report.html"
)]
pub struct Args {
    roster: PathBuf,
    /// Which sheet of a workbook is the roster [default: the one with a roster's headings]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[command(flatten)]
    rules: RulesFlag,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write a self-contained report with a heat map
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result {
        let rules = self.rules.load()?;
        let roster = files::roster(&self.roster, self.sheet.as_deref(), &rules)?;
        let odds = console::with_progress(|progress| Table::with_progress(&roster, &rules, progress))?;
        console::further_notices(roster.notices(), &odds.notices);
        if let Some(path) = &self.html {
            files::write_output(path, &odds.to_html(), &[&self.roster, &self.rules.name])?;
            console::notice(format!("Wrote {}", path.display()));
        }
        match (self.json, self.csv) {
            (true, _) => console::print_json(&odds),
            (_, true) => console::print(&files::for_spreadsheets(&odds.to_csv())),
            _ if self.html.is_some() => Ok(()),
            _ => console::print(&report(&odds)),
        }
    }
}

fn report(odds: &Table) -> String {
    let numbered = || odds.characters.iter().zip(1..);
    let cast: Vec<_> = numbered()
        .map(|(character, number)| {
            row![number, character.name, character.fighter, character.habit.as_deref().unwrap_or_default()]
        })
        .collect();
    let mut report = format!("The cast, with strength/constitution/dexterity and habit:\n\n{}", table(&cast, 4));
    for (tactic, wins) in [("best", &odds.best), ("random", &odds.random)] {
        report += &format!("\nWith {tactic} play, the chance that each row beats each numbered foe:\n");
        for foes in (0..wins.len()).collect::<Vec<_>>().chunks(FOES_ACROSS) {
            let heading = [row!["", ""], foes.iter().map(|foe| format!("v {}", foe + 1)).collect()].concat();
            let rows = numbered().zip(wins).map(|((character, number), wins)| {
                [row![number, character.name], foes.iter().map(|&foe| percent(wins[foe], 1)).collect()].concat()
            });
            report += &format!("\n{}", table(&std::iter::once(heading).chain(rows).collect::<Vec<_>>(), 2));
        }
    }
    report
}
