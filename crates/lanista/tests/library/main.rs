//! The library through its public interface. One program, so that it links once and its tests share the cores.

mod arena;
mod bestiary;
mod captions;
mod cast;
mod common;
mod costs;
mod duels;
mod estimates;
mod functions;
mod games;
mod grammar;
mod language;
mod large_fights;
mod learner;
mod phrasing;
mod rosters;
mod rule_files;
mod sheets;
mod solver;
mod sweeps;
mod telling;
mod the_day;
mod the_games;
mod tools;
mod turns;
mod warnings;
