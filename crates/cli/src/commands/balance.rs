use std::path::PathBuf;

use lanista::design::Table;
use lanista::odds::Chance;

use super::rules::RulesFlag;
use crate::columns::{row, table};
use crate::failure::Result;
use crate::{console, files};

/// Foes side by side, so that a table fits 80 columns.
const FOES_ACROSS: usize = 7;

/// Work out how every character of a roster fares against every other
///
/// A roster is a CSV, .xlsx or .ods file with the columns name, each attribute of the rules and, if wanted, habit.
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
        let odds =
            console::with_progress(|watch| Table::new(&roster, watch)).map_err(|error| self.rules.blame(error))?;
        console::further_notices(roster.notices(), &odds.notices);
        if let Some(path) = &self.html {
            files::write_output(path, &odds.to_html(), &[&self.roster, &self.rules.name])?;
            console::notice(format!("Wrote {}", path.display()));
        }
        match (self.json, self.csv) {
            (true, _) => console::print_json(&odds),
            (_, true) => console::print(&files::for_spreadsheets(&odds.to_csv())),
            _ if self.html.is_some() => Ok(()),
            _ => console::print(&report(&odds, &rules.outline().fighter_form())),
        }
    }
}

fn report(odds: &Table, form: &str) -> String {
    let numbered = || odds.characters.iter().zip(1..);
    let cast: Vec<_> = numbered()
        .map(|(character, number)| {
            row![number, character.name, character.fighter, character.habit.as_deref().unwrap_or_default()]
        })
        .collect();
    let mut report = format!("The cast, with {form} and habit:\n\n{}", table(&cast, 4));
    for (tactic, cell) in
        [("best", Table::best_chance as fn(&Table, usize, usize) -> Chance), ("random", Table::random_chance)]
    {
        report += &format!("\nWith {tactic} play, the chance that each row beats each numbered foe:\n");
        for foes in (0..odds.characters.len()).collect::<Vec<_>>().chunks(FOES_ACROSS) {
            let heading = [row!["", ""], foes.iter().map(|foe| format!("v {}", foe + 1)).collect()].concat();
            let rows = numbered().map(|(character, number)| {
                [row![number, character.name], foes.iter().map(|&foe| cell(odds, number - 1, foe).percent(1)).collect()]
                    .concat()
            });
            report += &format!("\n{}", table(&std::iter::once(heading).chain(rows).collect::<Vec<_>>(), 2));
        }
    }
    report
}
