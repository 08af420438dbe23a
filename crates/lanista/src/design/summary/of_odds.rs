//! The odds of a bout and of a career, in words.

use super::Summary;
use crate::columns::row;
use crate::design::Report;
use crate::duel::Outline;
use crate::odds::{CareerOdds, Measure, Odds, Question};
use crate::text::percent;
use crate::{ByName, Result};

impl Summary {
    /// `odds` are the answer to `question`. If that asks for detail, the spreads are drawn too.
    pub fn of_odds(question: &Question, odds: &Odds) -> Result<Self> {
        let outline = question.rules.outline();
        // Where best play is not proved, the other figures describe a play that may be far from it.
        let is_settled = odds.margin.is_some() || odds.chance().is_proved_to(2);
        let (figures, key) = match is_settled {
            true => (figures(odds, outline), what_counts(odds.measure, outline)),
            false => (vec![row![name_of(odds.measure), odds.chance().percent(2)]], String::new()),
        };
        let mut summary = Self::default()
            .lines(question.in_words(None)? + ":")
            .figures(figures)
            .lines(odds.cost_in_words(&outline.attributes[outline.life].name).unwrap_or_default());
        let openings: Vec<_> = odds.openings().map(|(name, value)| row![name, value.percent(2)]).collect();
        if openings.len() > 1 {
            let whenever = if outline.alternates { ", when the first go is yours," } else { "" };
            summary = summary.lines(format!("{} if{whenever} you open with:", odds.measure.title())).figures(openings);
        }
        // The first chart is of how it ends, which the figures have told.
        let spreads = if question.detail { Report::of_odds(question, odds)?.charts.split_off(1) } else { Vec::new() };
        Ok(summary.lines(key + &basis(odds.error_bound, odds.samples, "bouts")).charts(spreads))
    }

    /// `career` is the answer to `question`. If that asks for detail, each bout is drawn too.
    pub fn of_career(question: &Question, career: &CareerOdds) -> Result<Self> {
        let (asked, chance) = (question.in_words(Some(career.bouts))?, career.chance());
        let plan = career.training.as_ref().map(plan_in_words).unwrap_or_default();
        let basis = basis(career.error_bound, career.samples, "careers");
        let bouts = if question.detail { Report::of_career(question, career)?.charts } else { Vec::new() };
        Ok(Self::default().lines(format!("{asked} {chance:.2} of the time.\n{plan}{basis}")).charts(bouts))
    }
}

fn name_of(measure: Measure) -> &'static str {
    match measure {
        Measure::Win => "You win",
        Measure::Score => "Score",
        Measure::Worth => "Worth",
    }
}

fn figures(odds: &Odds, outline: &Outline) -> Vec<Vec<String>> {
    let is_of_worth = odds.measure == Measure::Worth;
    let mut chances =
        vec![("You win", odds.win), ("You lose", odds.loss), ("Both die", odds.both_die), ("Draw", odds.draw)];
    if odds.escape > 0.0 || is_of_worth && outline.may_escape {
        chances.push(("  by your escape", odds.escape));
    }
    chances.push(("Score", odds.score));
    chances.extend(is_of_worth.then_some(("Worth", odds.worth)));
    // The space stands under the percent signs, so that the digits line up.
    let length = odds.mean_length().map(|turns| {
        row!["Mean turns", if turns.margin.is_some() { format!("{turns:.1}") } else { format!("{turns:.2} ") }]
    });
    chances.into_iter().map(|(name, chance)| row![name, odds.chance_of(chance).percent(2)]).chain(length).collect()
}

fn what_counts(measure: Measure, outline: &Outline) -> String {
    let escapes = format!("{} of your escapes", percent(outline.escape_worth, 0));
    match measure {
        Measure::Worth if !outline.has_win_worth => {
            format!("The worth counts {escapes}, and the score half of a draw.\n")
        }
        Measure::Worth if outline.escape_worth > 0.0 => {
            format!("The worth counts each win for its `win_worth`, and {escapes}.\n")
        }
        Measure::Worth => "The worth counts each win for its `win_worth`.\n".to_owned(),
        _ => "The score counts half of a draw or a double death. ".to_owned(),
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

fn plan_in_words(plan: &ByName<u32>) -> String {
    if plan.iter().all(|(_, points)| *points == 0) {
        return "This assumes that every recovery point goes to constitution. --training gives another plan.\n"
            .to_owned();
    }
    let shares: String = plan.iter().map(|(name, points)| format!("up to {points} into {name}, ")).collect();
    format!("This assumes that each win puts {shares}and the rest into constitution.\n")
}
