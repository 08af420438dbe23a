use lanista::Side;
use lanista::design::{Audit, audit_with};
use lanista::duel::Fighter;

use super::accuracy::AccuracyFlags;
use crate::columns::{row, table};
use crate::console;
use crate::failure::Result;
use crate::inputs::RulesFlag;

/// Ask whether a rule set is a game: does every move matter, are habits punished, do fights finish?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista audit --rules arena\n  lanista audit --match 6/14/8 --match 9/20/12\n  lanista audit --rules standoff --match 3"
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// A fighter to meet his double; give several for a mean [default: the rules' own; in version 1, 5/10/10, 7/12/10 and 8/16/12]
    #[arg(long = "match", value_name = "FIGHTER", allow_hyphen_values = true)]
    matches: Vec<String>,
    #[command(flatten)]
    accuracy: AccuracyFlags,
    /// Print one JSON object, with figures as fractions of 1
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let rules = self.rules.load()?;
        let matches = self
            .matches
            .iter()
            .map(|written| rules.fighter_for(Side::You, written.as_str()))
            .collect::<lanista::Result<Vec<_>>>()?;
        let audit = console::with_progress(|watch| audit_with(&rules, &matches, self.accuracy.accuracy(), watch))
            .map_err(|error| self.rules.blame(error))?;
        console::notices(&audit.notices);
        console::report(self.json, &audit, || report(&audit))
    }
}

fn report(audit: &Audit) -> String {
    let shown =
        |value: f64| audit.margin.map_or(format!("{value:.3}"), |margin| format!("about {value:.3} (± {margin:.3})"));
    let figure = |name: String, value: f64| row![name, shown(value)];
    let mut figures: Vec<_> =
        audit.ban_cost.iter().map(|(name, &cost)| figure(format!("Cost of banning {name}"), cost)).collect();
    let name = audit.best_habit.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    figures.push(figure(format!("Score of the best one-move habit{name}"), audit.best_habit_score));
    figures.push(figure("Share of perfect fights drawn".to_owned(), audit.draw));
    let matches: Vec<_> = audit.matches.iter().map(Fighter::to_string).collect();
    let reasons: String = audit.dead_moves.iter().map(|(_, dead)| format!("  {}\n", dead.reason)).collect();
    format!(
        "Mirror matches of {}, where free play scores {}:\n\n{}\n{}\n",
        matches.join(", "),
        shown(audit.score),
        table(&figures, 1),
        audit.verdict.join("\n")
    ) + &if reasons.is_empty() { reasons } else { format!("\nWhy they hardly matter:\n\n{reasons}") }
}
