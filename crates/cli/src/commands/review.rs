use std::path::PathBuf;

use lanista::coach::{BoutReview, Review, TurnReview};
use lanista::columns::{row, table};
use lanista::odds::Chance;
use lanista::play::Game;

use crate::failure::{Failure, Result};
use crate::front::{self, Style};
use crate::screen::{self, Halt};
use crate::{console, files, grades, saves};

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
    /// Only this bout, or this Battle of Numbers [default: all; with --play-from, the last that has the turn]
    #[arg(long, value_name = "N")]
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
            let at = find_turn(&game, self.bout, number)?;
            let file = self.record.map(|path| saves::SaveFile::named(&path, |path| files::game(path).map(drop)));
            return front::play_saved(game.branch(at, console::fresh_seed())?, self.style, file.transpose()?);
        }
        if let Some(bout) = self.bout.filter(|bout| !game.reviewable().contains(bout)) {
            return Err(Failure::Usage(format!("the game has no bout {bout} in which you moved")));
        }
        if self.json { console::print_json(&grade(&game, self.bout)?) } else { show(&game, self.bout, self.style) }
    }
}

/// Where a turn is in the record. Only as many bouts are solved as it takes to find it.
fn find_turn(game: &Game, bout: Option<u32>, number: u32) -> Result<usize> {
    for each in game.reviewable().into_iter().rev().filter(|&each| bout.is_none_or(|wanted| each == wanted)) {
        let review = grade(game, Some(each))?;
        if let Some(turn) = review.bouts.iter().flat_map(|bout| &bout.turns).rfind(|turn| turn.turn == number) {
            return Ok(turn.at);
        }
    }
    Err(Failure::Usage(format!("the game has no turn {number} there")))
}

/// One bout, or all.
fn grade(game: &Game, bout: Option<u32>) -> Result<Review> {
    let wanted = bout.map_or(0..=u32::MAX, |bout| bout..=bout);
    Ok(console::with_progress(|watch| game.review_of(wanted, watch))?)
}

/// On the screen if it suits, opening at `bout` or the latest, and otherwise as a report of that bout or of all.
pub fn show(game: &Game, bout: Option<u32>, style: Style) -> Result {
    if screen::suits(style)
        && let Some(first) = bout.or(game.reviewable().pop())
        && let Some(review) = grades::last_bout(grade(game, Some(first))?)
    {
        return screen::review(game, review, style).map_err(Halt::carry_out);
    }
    console::print(&report(&grade(game, bout)?))
}

fn report(review: &Review) -> String {
    if review.bouts.is_empty() {
        return "This game has no move of yours to review.\n".to_owned();
    }
    let provenance = Some(review.provenance()).filter(|line| !line.is_empty()).map(|line| line + "\n\n");
    provenance.into_iter().chain(review.bouts.iter().map(bout_report)).collect::<String>()
        + "Decision is what your move cost against all that the foe might have done.\nLuck is the rest of the change. Both are in points.\n"
}

/// The bar reaches as far as is proved, and dots run on to the most that the chance can be.
fn chance_bar(chance: Chance) -> String {
    let cells = |chance: f64| ((chance * BAR_WIDTH as f64).round() as usize).min(BAR_WIDTH);
    let (sure, at_most) = (cells(chance.low), cells(if chance.is_proved_to(1) { chance.low } else { chance.high }));
    format!("{chance} |{}{}{}|", "#".repeat(sure), ".".repeat(at_most - sure), " ".repeat(BAR_WIDTH - at_most))
}

fn bout_report(bout: &BoutReview) -> String {
    let mut rows = vec![
        row!["Turn", "You", "Foe", "Decision", "Luck", grades::measure(bout)[1]],
        row!["start", "", "", "", "", chance_bar(grades::chances(bout, 0)[0])],
    ];
    let line = |(index, turn): (usize, &TurnReview)| {
        let (sign, [decision, luck]) = (turn.mark.map_or("", |mark| mark.sign()), grades::changes(turn));
        let after = chance_bar(grades::chances(bout, index)[1]);
        row![turn.turn, format!("{}{sign}", turn.played), turn.reply, decision, luck, after]
    };
    rows.extend(bout.turns.iter().enumerate().map(line));
    let [decision, luck] = grades::totals(bout);
    rows.push(row!["total", "", "", decision, luck]);
    let lessons = bout.turns.iter().filter_map(|turn| {
        turn.mark.map(|mark| format!("Turn {}, {mark} ({}): {}", turn.turn, mark.sign(), turn.verdict))
    });
    let notes: String =
        lessons.chain(grades::reward(bout)).chain(bout.notices.iter().cloned()).map(|note| note + "\n").collect();
    let ending = grades::ending(bout.ending);
    format!("{} ({ending})\n\n{}\n{notes}{}", bout.title, table(&rows, 3), if notes.is_empty() { "" } else { "\n" })
}
