//! Reads the tables of a version 2 file, and checks them against each other.

pub(super) mod declarations;
pub(super) mod fighters;
mod functions;
pub(super) mod headings;
mod playable;
pub(super) mod scripts;
pub(super) mod staging;
mod wording;
