//! Tools for whoever designs a duel: rosters, tables of odds, sweeps, charts, tuning, an audit of the rules, the grade of a habit,
//! best play as a table, and the chances of dice. All take any rules.
//!
//! ```
//! use lanista::design::{Roster, Table};
//! use lanista::duel::Rules;
//! use lanista::odds::unwatched;
//!
//! let roster = Roster::parse(b"name,armies\nRome,10\nVeii,4", &Rules::built_in("siege")?)?;
//! let table = Table::new(&roster, &unwatched)?;
//! assert_eq!(table.best_chance(0, 0).to_string(), "56.8%");
//! # Ok::<(), lanista::Error>(())
//! ```

mod audit;
mod datum;
mod dead_move;
mod dice;
mod grade;
mod heat_map;
mod policy;
mod report;
mod roster;
mod seats;
mod sheet;
mod summary;
mod sweep;
mod table;
mod tune;
mod variable;
#[cfg(feature = "workbook")]
pub mod workbook;

pub use audit::{Audit, audit, audit_with};
pub use datum::Datum;
pub use dead_move::DeadMove;
pub use dice::{DiceChances, dice};
pub use grade::{Grade, grade};
pub(crate) use heat_map::{Axis, HeatMap};
pub use policy::{Policy, policy};
pub use report::{Chart, Label, Report, Shape};
pub use roster::{Character, Roster};
pub(crate) use sheet::Sheet;
pub use sheet::{for_spreadsheets, write_sheet};
pub use summary::Summary;
pub use sweep::{Answer, At, Difference, Point, Sensitivity, Sweep, SweepQuestion, sweep};
pub use table::{BadPairing, Table, TableQuestion};
pub use tune::{
    Aim, Alteration, Candidate, Goal, RecoveryOdds, SingleMove, TuneQuestion, Tuned, TunedFight, TunedFoes,
    TunedMonster, TunedRecovery, TunedRoster, tune, tune_fight, tune_foes, tune_recovery, tune_roster,
};
