//! The best runs on one device. Where they are kept is the front end's affair.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::RunScore;
use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

const FORMAT: &str = "lanista-runs";
const VERSION: u64 = 1;
const MOST_KEPT: usize = 10;
const MOST_BYTES: usize = 1 << 20;

/// The ten best runs, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestRuns(Vec<RunScore>);

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    runs: Vec<RunScore>,
}

/// More wins; then no hints; then a last foe nearer to falling, more life left, and fewer turns.
fn rank(run: &RunScore) -> impl Ord {
    (Reverse(run.wins), run.hints > 0, run.foe_life, Reverse(run.life), run.turns)
}

impl BestRuns {
    /// Reads what [`BestRuns::to_json`] wrote. If that fails, do not write over it.
    pub fn parse(stored: &[u8]) -> Result<Self> {
        check_size("the list of best runs", stored.len(), MOST_BYTES)?;
        let refused = |reason: String| Error::new(ErrorKind::Record, format!("the list of best runs {reason}"));
        let damaged = |error: serde_json::Error| refused(format!("is damaged: {error}"));
        let value: serde_json::Value = serde_json::from_slice(text::decode(stored).as_bytes()).map_err(damaged)?;
        if value["format"] != FORMAT || value["version"] != VERSION {
            return Err(refused("is not one that this release reads".to_owned()).suggest("upgrade Lanista"));
        }
        let mut best = Self::default();
        for run in serde_json::from_value::<Stored>(value).map_err(damaged)?.runs {
            best.add(RunScore { day: run.day.as_deref().map(text::printable), foe: text::printable(&run.foe), ..run });
        }
        Ok(best)
    }

    pub fn to_json(&self) -> String {
        let stored = Stored { format: FORMAT.to_owned(), version: VERSION, runs: self.0.clone() };
        serde_json::to_string(&stored).expect("it has only text keys")
    }

    pub fn runs(&self) -> &[RunScore] {
        &self.0
    }

    /// Gives the place of `run`, from 0, if it is among the best. Adding it again changes nothing.
    pub fn add(&mut self, run: RunScore) -> Option<usize> {
        let place = self.0.iter().position(|kept| *kept == run).unwrap_or_else(|| {
            let place = self.0.partition_point(|kept| rank(kept) <= rank(&run));
            self.0.insert(place, run);
            place
        });
        self.0.truncate(MOST_KEPT);
        (place < MOST_KEPT).then_some(place)
    }
}
