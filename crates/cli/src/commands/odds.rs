use lanista::ByName;
use lanista::design::{Chart, Report};
use lanista::duel::Rules;
use lanista::odds::{CareerOdds, Measure, Odds};
use lanista::text::percent;

use super::page::PageFlag;
use super::question::OddsFlags;
use crate::columns::{row, table};
use crate::failure::Result;
use crate::{chart, console};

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
        let (heading, page) = (question.in_words(self.asked.bouts)?, self.page.claim(&[&rules.name])?);
        let draws = question.detail && !page.is_wanted();
        (question.detail, question.cost) = (question.detail || page.is_wanted(), !self.json);
        let drawn = |charts: &[Chart]| if draws { chart::draw_all(charts) } else { String::new() };
        if let Some(bouts) = self.asked.bouts {
            let career = console::with_progress(|watch| question.career_with(bouts, watch))
                .map_err(|error| rules.blame(error))?;
            console::notices(&career.notices);
            let report = Report::of_career(&question, &career)?;
            page.write(&report)?;
            return console::report(self.json, &career, || career_report(&heading, &career) + &drawn(&report.charts));
        }
        let odds = console::with_progress(|watch| question.odds_with(watch)).map_err(|error| rules.blame(error))?;
        console::notices(&odds.notices);
        let report = Report::of_odds(&question, &odds)?;
        page.write(&report)?;
        // The first chart is of how it ends, which the figures have told.
        console::report(self.json, &odds, || {
            bout_report(&heading, &odds, &question.rules) + &drawn(&report.charts[1..])
        })
    }
}

/// How far the figures can be trusted. `played` is what an estimate counts.
fn basis(error_bound: f64, samples: Option<u64>, played: &str) -> String {
    match samples {
        Some(samples) => format!("Estimated from {samples} {played}."),
        None if error_bound == 0.0 => "Error bound: 0.".to_owned(),
        None => format!("Error bound: {error_bound:.1e}."),
    }
}

fn bout_report(heading: &str, odds: &Odds, rules: &Rules) -> String {
    let name = match odds.measure {
        Measure::Win => "You win",
        Measure::Worth => "Worth",
        _ => "Score",
    };
    let mut chances =
        vec![("You win", odds.win), ("You lose", odds.loss), ("Both die", odds.both_die), ("Draw", odds.draw)];
    chances.extend(
        (odds.escape > 0.0 || odds.measure == Measure::Worth && rules.outline().may_escape)
            .then_some(("  by your escape", odds.escape)),
    );
    chances.extend(
        [("Score", odds.score)].into_iter().chain((odds.measure == Measure::Worth).then_some(("Worth", odds.worth))),
    );
    let mut figures: Vec<_> =
        chances.iter().map(|(name, chance)| row![name, odds.chance_of(*chance).percent(2)]).collect();
    figures.extend(odds.mean_length().map(|turns| {
        row!["Mean turns", if turns.margin.is_some() { format!("{turns:.1}") } else { format!("{turns:.2} ") }]
    }));
    let life = &rules.outline().attributes[rules.outline().life].name;
    let cost = odds.cost_in_words(life).map(|cost| cost + "\n\n").unwrap_or_default();
    let mut key = match odds.measure {
        Measure::Worth if rules.outline().has_win_worth => {
            let escapes = format!(", and {} of your escapes", percent(rules.outline().escape_worth, 0));
            format!(
                "The worth counts each win for its `win_worth`{}.\n",
                if rules.outline().escape_worth > 0.0 { &escapes } else { "" }
            )
        }
        Measure::Worth => format!(
            "The worth counts {} of your escapes, and the score half of a draw.\n",
            percent(rules.outline().escape_worth, 0)
        ),
        _ => "The score counts half of a draw or a double death. ".to_owned(),
    };
    // The other figures describe a play that may be far from the best.
    if odds.margin.is_none() && !odds.chance().is_proved_to(2) {
        (figures, key) = (vec![row![name, odds.chance().percent(2)]], String::new());
    }
    let openings: Vec<_> = odds.openings().map(|(name, value)| row![name, value.percent(2)]).collect();
    let whenever = if rules.outline().alternates { ", when the first go is yours," } else { "" };
    let openings = if openings.len() < 2 {
        String::new()
    } else {
        format!("{} if{whenever} you open with:\n\n{}\n", odds.measure.title(), table(&openings, 1))
    };
    format!(
        "{heading}:\n\n{}\n{cost}{openings}{key}{}\n",
        table(&figures, 1),
        basis(odds.error_bound, odds.samples, "bouts")
    )
}

fn plan_in_words(plan: &ByName<u32>) -> String {
    if plan.iter().all(|(_, points)| *points == 0) {
        return "This assumes that every recovery point goes to constitution. --training gives another plan.\n"
            .to_owned();
    }
    let shares: String = plan.iter().map(|(name, points)| format!("up to {points} into {name}, ")).collect();
    format!("This assumes that each win puts {shares}and the rest into constitution.\n")
}

fn career_report(heading: &str, career: &CareerOdds) -> String {
    let (plan, chance) = (career.training.as_ref().map(plan_in_words).unwrap_or_default(), career.chance());
    format!("{heading} {chance:.2} of the time.\n{plan}{}\n", basis(career.error_bound, career.samples, "careers"))
}
