//! The library as the module `lanista._native`. Arguments and answers cross as JSON, with the engine's own names, and
//! the package in `python/` gives them keywords and types.

mod faults;
mod game;
mod inputs;
mod questions;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::inputs::{Roster, Rules};
    #[pymodule_export]
    use crate::questions::{Answer, audit, balance, career, dice, grade, odds, policy, sweep, tune};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    /// No file that can be read is larger than a workbook.
    #[pymodule_export]
    const MOST_FILE_BYTES: usize = lanista::design::workbook::MOST_BYTES;

    /// The style sheet of every answer's HTML.
    #[pyfunction]
    fn style() -> String {
        lanista::design::Summary::style()
    }
}
