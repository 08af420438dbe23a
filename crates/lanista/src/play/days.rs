//! The daily run: which day it is, and the first result of each day on one device.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::{Date, Month};

use super::stored_list::Format;
use super::{RunScore, RunSummary};
use crate::{Error, Result, text};

/// It has room for a century of days.
const FORMAT: Format = Format { name: "lanista-days", version: 1, holds: "list of daily results", most_bytes: 1 << 24 };
const FIRST_DAY: &str = "2026-12-26";

fn date_of(day: &str) -> Result<Date> {
    let parts: Vec<_> = day.split('-').map(|part| (part.len(), text::whole_number(part))).collect();
    let date = match parts[..] {
        [(4, Some(year)), (2, Some(month)), (2, Some(date))] if day.is_ascii() => {
            Month::try_from(month as u8).and_then(|month| Date::from_calendar_date(year as i32, month, date as u8)).ok()
        }
        _ => None,
    };
    date.ok_or_else(|| {
        Error::invalid(format!("{} is not a day", text::quoted(day))).suggest("write it as in 2026-12-26")
    })
}

/// The seed of a day: its digits.
pub(super) fn seed_of(day: &str) -> Result<u64> {
    let (year, month, date) = date_of(day)?.to_calendar_date();
    Ok(year as u64 * 10_000 + month as u64 * 100 + u64::from(date))
}

/// The day's Julian number, by which days are compared and subtracted.
fn count_of(day: &str) -> Result<i32> {
    date_of(day).map(Date::to_julian_day)
}

/// Which daily run a day has, from 1. A day before the first has none.
pub(super) fn number_of(day: &str) -> Option<u32> {
    u32::try_from(count_of(day).ok()? - count_of(FIRST_DAY).ok()?).ok().map(|days| days + 1)
}

/// How the first run of a day went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DayResult {
    pub score: RunScore,
    /// The lines of [`RunSummary::share`].
    pub share: String,
    /// Whether it was finished later than the next day, and so is no part of a streak.
    pub is_late: bool,
}

/// The first result of each daily run. It stands whatever becomes of the game, and any later run of that day is practice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Days(BTreeMap<i32, DayResult>);

#[derive(Serialize, Deserialize)]
struct Stored {
    days: Vec<DayResult>,
}

impl Days {
    /// Takes in what [`Days::to_json`] wrote, apart from days that it has already. If that fails, do not write over it.
    pub fn read(&mut self, stored: &[u8]) -> Result<()> {
        for DayResult { score, share, is_late } in FORMAT.read::<Stored>(stored)?.days {
            let share = share.lines().map(text::printable).collect::<Vec<_>>().join("\n");
            let day = count_of(score.day.as_deref().unwrap_or_default())?;
            self.0.entry(day).or_insert(DayResult { score: score.printable(), share, is_late });
        }
        Ok(())
    }

    pub fn to_json(&self) -> String {
        FORMAT.write(&Stored { days: self.0.values().cloned().collect() })
    }

    /// The earliest first.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = &DayResult> {
        self.0.values()
    }

    pub fn result_of(&self, day: &str) -> Option<&DayResult> {
        self.0.get(&count_of(day).ok()?)
    }

    /// Enters `run` if it is a daily run that is over, and the first of its day. Says whether it was.
    pub fn add(&mut self, run: &RunSummary, today: &str) -> Result<bool> {
        let (today, day) = (count_of(today)?, run.score.day.as_deref().and_then(|day| count_of(day).ok()));
        let Some(day) = day.filter(|day| run.is_over && !self.0.contains_key(day)) else { return Ok(false) };
        self.0.insert(day, DayResult { score: run.score.clone(), share: run.share.clone(), is_late: today > day + 1 });
        Ok(true)
    }

    /// Whether the day of this run has another for its result.
    pub fn is_practice(&self, run: &RunScore) -> bool {
        run.day.as_deref().and_then(|day| self.result_of(day)).is_some_and(|first| first.score != *run)
    }

    /// The days in a row that have a result. Today's run can still be played, so the lack of that one does not end it.
    pub fn streak(&self, today: &str) -> Result<u32> {
        let (today, counts) = (count_of(today)?, |day: &i32| self.0.get(day).is_some_and(|result| !result.is_late));
        let last = if counts(&today) { today } else { today - 1 };
        Ok((0..=last).rev().take_while(counts).count() as u32)
    }
}
