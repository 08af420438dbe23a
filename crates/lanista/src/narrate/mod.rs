//! Events into words and pictures. The words of Gladiators come from its rules, so a rule file can replace them all.

mod labels;
mod narrator;
pub(crate) mod numbers;
mod picture;

pub use labels::Labels;
pub use narrator::Narrator;
