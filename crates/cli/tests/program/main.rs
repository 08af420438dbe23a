//! The `lanista` program through pipes, as scripts use it.

mod conformance;
mod daily;
mod docs;
mod duels;
mod engine;
mod files;
mod hostile;
mod line_mode;
mod promises;
mod reports;
mod run;
mod workbooks;
