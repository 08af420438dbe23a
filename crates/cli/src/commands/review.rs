use std::path::PathBuf;

use lanista::coach::{BoutReview, Review, TurnReview};
use lanista::gladiators::Outcome;
use lanista::play::Game;
use lanista::solve::Measure;
use lanista::text::percent;

use crate::columns::{row, table};
use crate::failure::{Failure, Result};
use crate::front::{self, Style};
use crate::screen::{self, Halt};
use crate::{console, files, saves};

const BAR_WIDTH: usize = 12;

/// See why you won or lost: your chances turn by turn, split into decision and luck
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lanista review\n  lanista review game.json --json\n  lanista review game.json --play-from 2"
)]
pub struct Args {
    /// A record [default: the latest game]
    file: Option<PathBuf>,
    /// Print one JSON object, with chances as fractions of 1
    #[arg(long)]
    json: bool,
    /// Play on from just before this turn, as a new game with fresh dice
    #[arg(long, value_name = "TURN", conflicts_with = "json")]
    play_from: Option<u32>,
    /// The game that the turn is in, where turn numbers start again in each [default: the last that has it]
    #[arg(long, value_name = "N", requires = "play_from")]
    bout: Option<u32>,
    /// Save the new game in this file
    #[arg(long, value_name = "FILE", requires = "play_from")]
    record: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

impl Args {
    pub fn run(self) -> Result {
        let (_, game) = saves::find_game(self.file, false)?;
        if let Some(number) = self.play_from {
            let review = grade(&game)?;
            let bouts = review.bouts.iter().filter(|bout| self.bout.is_none_or(|wanted| bout.bout == wanted));
            let turn = bouts.flat_map(|bout| &bout.turns).rfind(|turn| turn.turn == number);
            let turn = turn.ok_or_else(|| Failure::Usage(format!("the game has no turn {number} there")))?;
            let file = self.record.map(|path| saves::SaveFile::named(&path, |path| files::game(path).map(drop)));
            return front::play_saved(game.branch(turn.at, console::fresh_seed())?, self.style, file.transpose()?);
        }
        if self.json { console::print_json(&grade(&game)?) } else { show(&game, self.style) }
    }
}

fn grade(game: &Game) -> Result<Review> {
    Ok(console::with_progress(|watch| game.review_of(.., watch))?)
}

/// On the screen if it suits, and otherwise as a report.
pub fn show(game: &Game, style: Style) -> Result {
    let review = grade(game)?;
    if screen::suits(style) && !review.bouts.is_empty() {
        return screen::review(game, review, style).map_err(Halt::carry_out);
    }
    console::print(&report(&review))
}

pub fn report(review: &Review) -> String {
    if review.bouts.is_empty() {
        return "This game has no move of yours to review.\n".to_owned();
    }
    review.bouts.iter().map(bout_report).collect::<String>()
        + "Decision is what your move cost against all that the foe might have done.\nLuck is the rest of the change. Both are in points.\n"
}

/// A change of chance, in points.
pub fn points(change: f64) -> String {
    if change.abs() < 0.0005 { "0".to_owned() } else { format!("{:+.1}", 100.0 * change) }
}

fn chance_bar(chance: f64) -> String {
    let filled = ((chance * BAR_WIDTH as f64).round() as usize).min(BAR_WIDTH);
    format!("{} |{}{}|", percent(chance, 1), "#".repeat(filled), " ".repeat(BAR_WIDTH - filled))
}

fn bout_report(bout: &BoutReview) -> String {
    let measure = if bout.measure == Measure::Win { "Your chance of winning" } else { "Your expected score" };
    let mut rows = vec![
        row!["Turn", "You", "Foe", "Decision", "Luck", measure],
        row!["start", "", "", "", "", chance_bar(bout.before)],
    ];
    let line = |turn: &TurnReview| {
        let sign = turn.mark.map_or("", |mark| mark.sign());
        row![
            turn.turn,
            format!("{}{sign}", turn.played),
            turn.reply,
            points(turn.decision),
            points(turn.luck),
            chance_bar(turn.after)
        ]
    };
    rows.extend(bout.turns.iter().map(line));
    rows.push(row!["total", "", "", points(bout.decision), points(bout.luck)]);
    let lessons = bout.turns.iter().filter_map(|turn| {
        turn.mark.map(|mark| format!("Turn {}, {mark} ({}): {}\n", turn.turn, mark.sign(), turn.verdict))
    });
    let notes: String = lessons.chain(bout.notices.iter().map(|notice| format!("{notice}\n"))).collect();
    let ending = ending(bout.outcome);
    format!("{} ({ending})\n\n{}\n{notes}{}", bout.title, table(&rows, 3), if notes.is_empty() { "" } else { "\n" })
}

pub fn ending(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win) => "won",
        Some(Outcome::Loss) => "lost",
        Some(Outcome::BothDie) => "both died",
        Some(Outcome::Draw) => "drawn",
        None => "unfinished",
    }
}
