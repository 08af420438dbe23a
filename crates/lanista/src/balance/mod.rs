//! Tools for a game author: rosters, tables of odds, tuning and an audit of the rules. All are exact.

mod audit;
mod heat_map;
mod report;
mod roster;
mod sheet;
mod table;
mod tune;
#[cfg(feature = "workbook")]
pub mod workbook;

pub use audit::{Audit, audit};
pub(crate) use heat_map::{Axis, HeatMap};
pub use roster::{Character, Roster};
pub use table::Table;
pub use tune::{
    Aim, Candidate, RecoveryOdds, TunedFoes, TunedMonster, TunedRecovery, TunedRoster, tune_foes, tune_recovery,
    tune_roster,
};
