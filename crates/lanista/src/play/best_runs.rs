//! The best runs on one device. Where they are kept is the front end's affair.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::RunScore;
use super::stored_list::Format;
use crate::Result;

const MOST_KEPT: usize = 10;
const FORMAT: Format = Format { name: "lanista-runs", version: 1, holds: "list of best runs", most_bytes: 1 << 20 };

/// The ten best runs, the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestRuns(Vec<RunScore>);

#[derive(Serialize, Deserialize)]
struct Stored {
    runs: Vec<RunScore>,
}

/// More wins; then no hints; then a last foe nearer to falling, more life left, and fewer turns.
fn rank(run: &RunScore) -> impl Ord {
    (Reverse(run.wins), run.hints > 0, run.foe_life, Reverse(run.life), run.turns)
}

impl BestRuns {
    /// How the list is sorted, for a player.
    pub const ORDER: &str =
        "Most wins come first, then runs with no hints, then the nearest last bout, then fewest turns.";

    /// Reads what [`BestRuns::to_json`] wrote. If that fails, do not write over it.
    pub fn parse(stored: &[u8]) -> Result<Self> {
        let mut best = Self::default();
        for run in FORMAT.read::<Stored>(stored)?.runs {
            best.add(run.printable());
        }
        Ok(best)
    }

    pub fn to_json(&self) -> String {
        FORMAT.write(&Stored { runs: self.0.clone() })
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
