//! Events into words and pictures. The words of a fight come from its rules, so a rule file can replace them all.

mod herald;
mod labels;
mod narrator;
pub(crate) mod numbers;
mod picture;

pub(crate) use herald::Herald;
pub use labels::Labels;
pub use narrator::Narrator;
