use lanista::design::{Report, Summary};

use super::page::PageFlag;
use super::question::OddsFlags;
use crate::console;
use crate::failure::Result;

/// Work out the odds of a bout, or of a career: exactly, or for a large fight as an estimate
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Examples:
  lanista odds --you 5/10/10 --foe 8/11/10
  lanista odds --bouts 6
  lanista odds --rules arena --you 7/12/10 --foe 7/12/10 --opponent perfect
  lanista odds --rules d20 --you hp=30,potions=2 --tactic careful
  lanista odds --rules d20 --slips 15% --detail
  lanista odds --rules boss --foe dragon,hp=150 --set critical=1/5")]
pub struct Args {
    #[command(flatten)]
    asked: OddsFlags,
    #[command(flatten)]
    page: PageFlag,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (mut question, rules) = (self.asked.question()?, &self.asked.fight.rules);
        let page = self.page.claim(&[&rules.name])?;
        // A page has all the detail, and the terminal then has only the figures.
        let mut in_the_terminal = question.clone();
        in_the_terminal.detail &= !page.is_wanted();
        (question.detail, question.cost) = (question.detail || page.is_wanted(), !self.json);
        if let Some(bouts) = self.asked.bouts {
            let career = rules.solve(|watch| question.career_with(bouts, watch))?;
            console::notices(&career.notices);
            page.write(|| Report::of_career(&question, &career))?;
            return console::summarise(self.json, &career, || Summary::of_career(&in_the_terminal, &career));
        }
        let odds = rules.solve(|watch| question.odds_with(watch))?;
        console::notices(&odds.notices);
        page.write(|| Report::of_odds(&question, &odds))?;
        console::summarise(self.json, &odds, || Summary::of_odds(&in_the_terminal, &odds))
    }
}
