//! The end of a run of The Games in words, and the runs that this machine keeps.

use std::path::PathBuf;

use lanista::coach::Review;
use lanista::columns::{row, table};
use lanista::duel::Outcome;
use lanista::play::{BestRuns, Days, Game, RunBout, RunScore, RunSummary};
use time::UtcDateTime;

use crate::failure::{Failure, Result};
use crate::{files, grades, saves};

/// The lists have their own limits, and this is above both.
const MOST_BYTES: usize = 1 << 24;
const DAYS_SHOWN: usize = 7;

/// More games than a day has. Opening every old one would delay the first move.
const LATEST_SAVES: usize = 50;

/// The summary of `game`, if it is a run and is over.
pub fn finished(game: &Game) -> Option<RunSummary> {
    (game.phase() == lanista::play::Phase::Over).then(|| game.run_summary())?
}

/// The run of `day`, if it is among the latest saves and can go on.
pub fn left_unfinished(day: &str) -> Option<(saves::Reading, Game)> {
    let is_of_the_day = |run: RunSummary| run.score.day.as_deref() == Some(day);
    // A summary replays the whole log, so the phase is asked first.
    let can_go_on =
        |game: &Game| game.phase() != lanista::play::Phase::Over && game.run_summary().is_some_and(is_of_the_day);
    saves::games(false, drop).take(LATEST_SAVES).find(|(_, game)| can_go_on(game))
}

pub fn today() -> String {
    UtcDateTime::now().date().to_string()
}

fn path(name: &str) -> Result<PathBuf> {
    let folder =
        saves::folder("runs").ok_or_else(|| Failure::Other("there is no data folder; set LANISTA_DATA".into()));
    Ok(folder?.join(name))
}

fn read<T: Default>(name: &str, parse: fn(&[u8]) -> lanista::Result<T>) -> Result<T> {
    let path = path(name)?;
    if path.exists() { files::parse(&path, MOST_BYTES, parse) } else { Ok(T::default()) }
}

fn write(name: &str, text: &str) -> Result {
    let path = path(name)?;
    files::replace(&path, text).map_err(|error| Failure::in_file(&path, error))
}

pub fn best() -> Result<BestRuns> {
    read("best.json", BestRuns::parse)
}

pub fn days() -> Result<Days> {
    read("days.json", |stored| {
        let mut days = Days::default();
        days.read(stored).map(|()| days)
    })
}

/// The daily results to show at the end of `run`. There are none unless it is a daily run and they can be read.
pub fn days_for(run: &RunSummary) -> Days {
    run.score.day.as_ref().and_then(|_| days().ok()).unwrap_or_default()
}

/// Enters a finished run as its day's result and among the best, unless it is practice. A list that cannot be read is
/// left as it is.
pub fn keep(run: &RunSummary) -> Result {
    let folder = path("")?;
    std::fs::create_dir_all(&folder).map_err(|error| Failure::in_file(&folder, error))?;
    let _lock = saves::lock();
    if run.score.day.is_some() {
        let mut days = days()?;
        if days.add(run, &today())? {
            write("days.json", &days.to_json())?;
        } else if days.is_practice(&run.score) {
            return Ok(());
        }
    }
    let mut best = best()?;
    best.add(run.score.clone()).map_or(Ok(()), |_| write("best.json", &best.to_json()))
}

pub fn best_table(best: &BestRuns) -> String {
    let line = |(run, place): (&RunScore, usize)| {
        let which = run.day.clone().unwrap_or_else(|| format!("seed {}", run.seed));
        row![format!("{place}."), format!("{}; {}", run.headline(), run.last_bout()), which]
    };
    match best.runs() {
        [] => "No run yet. To play one: lanista games\n".to_owned(),
        runs => format!(
            "{}\n{}\n",
            table(&runs.iter().zip(1..).map(line).collect::<Vec<_>>(), 3),
            textwrap::fill(BestRuns::ORDER, 78)
        ),
    }
}

/// The lines for a friend, with how to meet the same foes. After practice they are those of the day's first run.
pub fn to_share(run: &RunSummary, days: &Days) -> String {
    let Some(day) = &run.score.day else { return format!("{}\nlanista games --seed {}", run.share, run.score.seed) };
    format!("{}\nlanista games --daily", days.result_of(day).map_or(&run.share, |first| &first.share))
}

/// Of a daily run: whether it counts, the streak, the past days, and the time until the next.
pub fn about_the_days(run: &RunSummary, days: &Days) -> Vec<String> {
    if run.score.day.as_deref().and_then(|day| days.result_of(day)).is_none() {
        return Vec::new();
    }
    let practice =
        days.is_practice(&run.score).then(|| "This run was practice. The day's first result stands.".to_owned());
    let wins: Vec<_> = days.results().rev().take(DAYS_SHOWN).map(|day| day.score.wins.to_string()).collect();
    let now = UtcDateTime::now();
    let minutes = 24 * 60 - 60 * u32::from(now.hour()) - u32::from(now.minute());
    let streak = days.streak(&today()).unwrap_or(0);
    let lines = [
        format!("Days in a row: {streak}. The next run is in {} h {} min.", minutes / 60, minutes % 60),
        format!("Wins on your last days, the latest first: {}.", wins.join(" ")),
    ];
    practice.into_iter().chain(lines).collect()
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
