//! One module for each command: its flags, its help, and where its answer goes.

mod accuracy;
pub mod audit;
pub mod balance;
pub mod dice;
pub mod engine;
pub mod grade;
pub mod manual;
pub mod odds;
mod page;
pub mod play;
pub mod policy;
mod question;
pub mod review;
pub mod rules;
pub mod sweep;
pub mod tune;
