//! The library through its public interface. One program, so that it links once and its tests share the cores.

mod arena;
mod common;
mod games;
mod rosters;
mod rule_files;
mod sheets;
mod solver;
mod turns;
