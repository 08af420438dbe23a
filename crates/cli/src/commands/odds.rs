use lanista::gladiators::{Fighter, Training};
use lanista::solve::{CareerOdds, Measure, Odds, Question, Tactic};
use lanista::text::percent;

use super::rules::RulesFlag;
use crate::columns::{row, table};
use crate::console;
use crate::failure::Result;

/// Work out the exact odds of a bout, or of a career
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "Examples:\n  lanista odds --you 5/10/10 --foe 8/11/10\n  lanista odds --bouts 6\n  lanista odds --rules arena --you 7/12/10 --foe 7/12/10 --opponent perfect"
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesFlag,
    /// How the foe chooses: published, random, perfect, a manoeuvre, or a habit that the rules name
    #[arg(long, value_name = "HABIT")]
    opponent: Option<String>,
    /// Your strength/constitution/dexterity [default: the mean over all rolls]
    #[arg(long, value_name = "FIGHTER")]
    you: Option<Fighter>,
    /// The first foe's, who then has the rules' usual habit [default: the first of the ladder, or the mean over all rolls]
    #[arg(long, value_name = "FIGHTER")]
    foe: Option<Fighter>,
    /// The range at which the first bout starts
    #[arg(long, value_name = "N")]
    range: Option<u32>,
    /// The turn number at which it starts. The published foe steps more as it grows
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// A bout still open after this many turns is a draw
    #[arg(long, value_name = "N")]
    turn_limit: Option<u32>,
    /// How you play: best, random, or one manoeuvre always
    #[arg(long, default_value = "best")]
    tactic: Tactic,
    /// The chance of winning this many in a row
    #[arg(long, value_name = "N")]
    bouts: Option<u32>,
    /// The points for strength/dexterity after each win, such as 1/0. The rest go to constitution
    #[arg(long, value_name = "PLAN", requires = "bouts")]
    training: Option<Training>,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
}

pub fn describe(tactic: Tactic) -> String {
    match tactic {
        Tactic::Always(manoeuvre) => format!("{manoeuvre} every turn"),
        other => format!("{other} play"),
    }
}

impl Args {
    pub fn run(self) -> Result {
        let mut question = Question::new(&self.rules.load()?).playing(self.tactic);
        (question.you, question.foe, question.opponent) = (self.you, self.foe, self.opponent);
        (question.range, question.turn, question.turn_limit) = (self.range, self.turn, self.turn_limit);
        question.training = self.training;
        let you = self.you.map_or("A rolled fighter".to_owned(), |you| you.to_string());
        let heading = format!("{you} against {}, with {}", question.first_foe(), describe(self.tactic));
        if let Some(bouts) = self.bouts {
            let career = console::with_progress(|progress| question.career_with(bouts, progress))?;
            console::notices(&career.notices);
            let heading = format!("{you}, with {}", describe(self.tactic));
            return console::report(self.json, &career, || career_report(&heading, &career));
        }
        let odds = console::with_progress(|progress| question.odds_with(progress))?;
        console::notices(&odds.notices);
        console::report(self.json, &odds, || bout_report(&heading, &odds))
    }
}

fn bound(error_bound: f64) -> String {
    if error_bound == 0.0 { "0".to_owned() } else { format!("{error_bound:.1e}") }
}

fn bout_report(heading: &str, odds: &Odds) -> String {
    let chances = [
        ("You win", odds.win),
        ("You lose", odds.loss),
        ("Both die", odds.both_die),
        ("Draw", odds.draw),
        ("Score", odds.score),
    ];
    let mut figures: Vec<_> = chances.iter().map(|(name, chance)| row![name, percent(*chance, 2)]).collect();
    figures.extend(odds.length.map(|turns| row!["Mean turns", format!("{turns:.2} ")]));
    let openings: Vec<_> = odds.values.iter().map(|(manoeuvre, value)| row![manoeuvre, percent(*value, 2)]).collect();
    let measure = if odds.measure == Measure::Win { "chance of winning" } else { "score" };
    format!(
        "{heading}:\n\n{}\nYour {measure} if you open with:\n\n{}\n\
         The score counts half of a draw or a double death. Error bound: {}.\n",
        table(&figures, 1),
        table(&openings, 1),
        bound(odds.error_bound)
    )
}

fn career_report(heading: &str, career: &CareerOdds) -> String {
    let plan = match career.training {
        None => String::new(),
        Some(plan) if plan == Training::default() => {
            "This assumes that every recovery point goes to constitution. --training gives another plan.\n".to_owned()
        }
        Some(Training { strength, dexterity }) => format!(
            "This assumes that each win puts up to {strength} into strength, up to {dexterity} into dexterity, and the rest into constitution.\n"
        ),
    };
    let bouts = if career.bouts == 1 { "the bout".to_owned() } else { format!("{} bouts in a row", career.bouts) };
    format!(
        "{heading}, wins {bouts} {} of the time.\n{plan}Error bound: {}.\n",
        percent(career.win, 2),
        bound(career.error_bound)
    )
}
