use std::path::PathBuf;

use lanista::design::{Summary, Table, TableQuestion, for_spreadsheets};

use super::accuracy::AccuracyFlags;
use super::page::PageFlag;
use super::question::TacticFlags;
use crate::console;
use crate::failure::Result;
use crate::inputs::{RulesFlag, SheetFlags};

/// Work out how every character of a roster fares against every other
///
/// A roster is a CSV, .xlsx or .ods file with the columns name, each attribute of the rules and, if wanted, habit and moves.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista balance cast.csv\n  lanista balance cast.csv --rules arena --html report.html\n  lanista balance --rules boss\n  lanista balance cast.csv --hero Marcus --slips 15% --detail"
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
    play: TacticFlags,
    /// How every foe chooses, in place of his own habit
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Add the life that a win costs, and each bout's length
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    page: PageFlag,
}

impl Args {
    pub fn run(self) -> Result {
        let rules = self.rules.load()?;
        let roster = self.roster.as_ref().map(|path| self.sheet.roster(path, None, &rules)).transpose()?;
        let inputs: Vec<_> = self.roster.iter().chain([&self.rules.name]).map(PathBuf::as_path).collect();
        let page = self.page.claim(&inputs)?;
        // A name may have a comma in it.
        let names = |given: &String| match roster.as_ref().is_some_and(|roster| roster.find(given).is_ok()) {
            true => vec![given.clone()],
            false => given.split(',').map(str::to_owned).collect(),
        };
        let heroes = self.hero.iter().flat_map(names).collect();
        let mut asked = TableQuestion::default();
        (asked.heroes, asked.tactic, asked.slips) = (heroes, self.play.tactic, self.play.slips);
        (asked.opponent, asked.detail, asked.accuracy) = (self.opponent, self.detail, self.accuracy.accuracy());
        let odds = self.rules.solve(|watch| match &roster {
            Some(roster) => Table::asked(roster, &asked, watch),
            None => Table::of_rules(&rules, &asked, watch),
        })?;
        console::notices(&odds.notices);
        page.write(|| Ok(odds.report()))?;
        match (self.json, self.csv) {
            (true, _) => console::print_json(&odds),
            (_, true) => console::print(&for_spreadsheets(&odds.to_csv())),
            _ if page.is_wanted() => Ok(()),
            _ => console::print(&Summary::of_table(&odds).to_text()),
        }
    }
}
