//! The end of a run of The Games in words, and the best runs on this machine.

use std::path::{Path, PathBuf};

use lanista::coach::Review;
use lanista::duel::Outcome;
use lanista::play::{BestRuns, Game, RunBout, RunScore, RunSummary};

use crate::columns::{row, table};
use crate::failure::{Failure, Result};
use crate::{files, grades, saves};

/// Far more than ten runs take.
const MOST_BYTES: usize = 1 << 20;

/// More games than a day has. Opening every old one would delay the first move.
const LATEST_SAVES: usize = 50;

/// The summary of `game`, if it is a run and is over.
pub fn finished(game: &Game) -> Option<RunSummary> {
    (game.phase() == lanista::play::Phase::Over).then(|| game.run_summary())?
}

/// The run of `day`, if it is among the latest saves and can go on.
pub fn left_unfinished(day: &str) -> Option<(saves::Reading, Game)> {
    let can_go_on = |run: RunSummary| !run.is_over && run.score.day.as_deref() == Some(day);
    saves::games(false, drop).take(LATEST_SAVES).find(|(_, game)| game.run_summary().is_some_and(can_go_on))
}

fn path() -> Result<PathBuf> {
    let folder =
        saves::folder("runs").ok_or_else(|| Failure::Other("there is no data folder; set LANISTA_DATA".into()));
    Ok(folder?.join("best.json"))
}

fn read(path: &Path) -> Result<BestRuns> {
    if path.exists() { files::parse(path, MOST_BYTES, BestRuns::parse) } else { Ok(BestRuns::default()) }
}

pub fn best() -> Result<BestRuns> {
    read(&path()?)
}

/// Puts a finished run among the best, if it is one. A list that cannot be read is left as it is.
pub fn keep(score: RunScore) -> Result {
    let path = path()?;
    let folder = files::folder_of(&path);
    std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    let _lock = saves::lock();
    let mut best = read(&path)?;
    if best.add(score).is_some() {
        files::replace(&path, &best.to_json()).map_err(|error| Failure::in_file(&path, error))?;
    }
    Ok(())
}

pub fn best_table(best: &BestRuns) -> String {
    let line = |(run, place): (&RunScore, usize)| {
        let which = run.day.clone().unwrap_or_else(|| format!("seed {}", run.seed));
        row![format!("{place}."), run.headline(), which]
    };
    table(&best.runs().iter().zip(1..).map(line).collect::<Vec<_>>(), 3)
}

pub fn bout_table(summary: &RunSummary) -> String {
    let line = |(bout, number): (&RunBout, usize)| {
        let took = bout.reward.clone().unwrap_or_default();
        let left = if bout.outcome == Some(Outcome::Win) {
            format!("{}/{}", bout.life, bout.life_before)
        } else {
            String::new()
        };
        row![number, bout.foe, grades::ending(bout.outcome), took, bout.turns, left]
    };
    let head = row!["", "Foe", "Result", "Then", "Turns", "Heart left"];
    table(&[head].into_iter().chain(summary.bouts.iter().zip(1..).map(line)).collect::<Vec<_>>(), 4)
}

pub fn lesson(review: &Review) -> String {
    match &review.costliest {
        Some(costliest) => format!("What cost most. {}", costliest.text),
        None => "No decision of yours cost as much as half a point.".to_owned(),
    }
}

/// How the run stands among the best, if it is one of them.
pub fn standing(score: &RunScore) -> Option<String> {
    let best = best().ok()?;
    match best.runs().iter().position(|run| run == score)? {
        0 => Some("This is your best run yet.".to_owned()),
        place => {
            Some(format!("This is number {} of your best runs. The best: {}.", place + 1, best.runs()[0].headline()))
        }
    }
}
