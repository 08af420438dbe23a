use lanista::design::{Report, Summary, SweepQuestion, for_spreadsheets, sweep};
use lanista::text::chance;

use super::page::PageFlag;
use super::question::OddsFlags;
use crate::console;
use crate::failure::{Failure, Result};

/// See how the odds change as an attribute or a named number does
///
/// With nothing to vary, it shows what one point more and one less of each is worth.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Examples:
  lanista sweep --rules d20
  lanista sweep --rules d20 --vary foe.hp=10..40:5 --target 50%
  lanista sweep --rules d20 --vary you.hp=10..30:5 --vary foe.armour=11..17:2 --html what-if.html
  lanista sweep --rules standoff --audit --vary you.lives=1..3")]
pub struct Args {
    /// An attribute of either side, or a named number, and its values: you.hp=10..50, crit=1..2:0.25 or foe.hp=10,20,40. Give two for a heat map
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<String>,
    /// Find the first value at which the odds have crossed this, as 50% or 0.5
    #[arg(long, value_name = "CHANCE", value_parser = chance, requires = "vary")]
    target: Option<f64>,
    /// Give the audit's figures in place of the odds, for your fighter against his double
    #[arg(long, requires = "vary")]
    audit: bool,
    #[command(flatten)]
    asked: OddsFlags,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each value
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    page: PageFlag,
}

impl Args {
    pub fn run(self) -> Result {
        let (mut asked, rules) = (SweepQuestion::new(self.asked.question()?, self.vary), &self.asked.fight.rules);
        (asked.target, asked.bouts, asked.audit) = (self.target, self.asked.bouts, self.audit);
        if asked.question.detail && !self.json {
            return Err(Failure::Usage(
                "a sweep has --detail only with --json; to see the spreads at one value, use `lanista odds`".to_owned(),
            ));
        }
        let page = self.page.claim(&[&rules.name])?;
        let sweep = rules.solve(|watch| sweep(&asked, watch))?;
        console::notices(&sweep.notices);
        let report = || Report::of_sweep(&asked, &sweep);
        page.write(report)?;
        match (self.json, self.csv) {
            (true, _) => console::print_json(&sweep),
            (_, true) => console::print(&for_spreadsheets(&sweep.to_csv())),
            // The page has the charts, so only the findings that follow the question are left to tell.
            _ if page.is_wanted() => {
                report()?.lead[1..].iter().try_for_each(|line| console::print(&format!("{line}\n")))
            }
            _ => console::print(&Summary::of_sweep(report()?).to_text()),
        }
    }
}
