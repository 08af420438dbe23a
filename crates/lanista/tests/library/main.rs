//! The library through its public interface. One program, so that it links once and its tests share the cores.

mod arena;
mod common;
mod duels;
mod games;
mod grammar;
mod language;
mod learner;
mod rosters;
mod rule_files;
mod sheets;
mod solver;
mod the_games;
mod tools;
mod turns;
mod warnings;
