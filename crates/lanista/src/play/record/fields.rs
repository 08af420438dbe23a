//! What a record holds, in every version.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::dice::StoredDice;
use crate::Result;
use crate::play::Setup;
use crate::play::entry::Entry;
use crate::stored::refused;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    pub(super) format: String,
    pub(super) version: u64,
    /// The name of whoever played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) player: Option<String>,
    /// Whether it was played on from another record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) retry: bool,
    pub(super) dice: StoredDice,
    pub(super) log: Vec<Entry>,
    pub(super) setup: Setup,
}

impl Record {
    pub(super) fn read(value: Value) -> Result<Self> {
        serde_json::from_value(value).map_err(|error| refused(format!("the record is damaged: {error}")))
    }
}
