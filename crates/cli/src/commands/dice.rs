use std::path::PathBuf;

use lanista::design::{DiceChances, dice};
use lanista::text::{percent, printable};

use crate::columns::{row, table};
use crate::failure::Result;
use crate::inputs::{RulesFlag, SetFlag};
use crate::{chart, console};

/// A chart has no more rows than this, and leaves out the tails that together are rarer than that.
const MOST_ROWS: usize = 60;
const TAIL: f64 = 5e-5;

/// Show the chances of some dice, or of any formula
///
/// Put a formula in single quotes if it has a space, a bracket, ! or >.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lanista dice 4d6kh3
  lanista dice 'max(d8!, d6!)'
  lanista dice '6d10cs>=8' --json
  lanista dice 'd20 + my.attack >= their.armour' --rules d20")]
pub struct Args {
    /// As a rule file would have it, such as 2d20kh1 + 5
    #[arg(required = true, allow_negative_numbers = true)]
    formula: Vec<String>,
    /// Let it use the tables, the functions and the fighters of these rules
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    set: SetFlag,
    /// Print one JSON object: the mean, and each value with its chance
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result {
        let (formula, flag) = (self.formula.join(" "), self.rules.map(|name| RulesFlag { name, set: self.set }));
        let rules = flag.as_ref().map(RulesFlag::load).transpose()?;
        let chances = dice(&formula, rules.as_ref()).map_err(|error| match &flag {
            Some(flag) => flag.blame(error),
            None => error.into(),
        })?;
        console::report(self.json, &chances, || report(&formula, &chances))
    }
}

fn number(value: f64) -> String {
    // Adding 0 turns a rounded -0 into 0.
    format!("{:.4}", (value * 1e4).round() / 1e4 + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The values of each row. Where there are too many, the rare ends have a row each, and the rest are in equal ranges.
fn rows(chances: &[(f64, f64)]) -> Vec<&[(f64, f64)]> {
    if chances.len() <= MOST_ROWS / 2 {
        return chances.chunks(1).collect();
    }
    let tail = |values: &mut dyn Iterator<Item = &(f64, f64)>| {
        let mut sum = 0.0;
        let is_rare = |(_, chance): &&(f64, f64)| {
            sum += chance;
            sum < TAIL
        };
        values.take_while(is_rare).count()
    };
    let (low, rest) = chances.split_at(tail(&mut chances.iter()));
    let (middle, high) = rest.split_at(rest.len() - tail(&mut rest.iter().rev()));
    let ranges = middle.chunks(middle.len().div_ceil(MOST_ROWS).max(1));
    [low].into_iter().chain(ranges).chain([high]).filter(|values| !values.is_empty()).collect()
}

fn report(formula: &str, DiceChances { mean, chances, .. }: &DiceChances) -> String {
    let rows = rows(chances);
    let shares: Vec<f64> = rows.iter().map(|values| values.iter().map(|(_, chance)| chance).sum()).collect();
    let mut figures = vec![row!["Value", "Chance", "At least"]];
    for (index, values) in rows.iter().enumerate() {
        let (least, most) = (number(values[0].0), number(values[values.len() - 1].0));
        let at_least = if index == 0 { 1.0 } else { shares[index..].iter().sum::<f64>().min(1.0 - f64::EPSILON) };
        let value = if values.len() == 1 { least } else { format!("{least} to {most}") };
        figures.push(row![value, percent(shares[index], 2), percent(at_least, 2)]);
    }
    let (tallest, figures) = (shares.iter().copied().fold(0.0, f64::max), table(&figures, 0));
    let bars = [String::new()].into_iter().chain(shares.iter().map(|share| chart::bar(share / tallest)));
    let lines: String =
        figures.lines().zip(bars).map(|(line, bar)| format!("{line}  {bar}").trim_end().to_owned() + "\n").collect();
    format!("{} has a mean of {}:\n\n{lines}", printable(formula), number(*mean))
}
