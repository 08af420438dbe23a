//! The JSON in which a device keeps its lists of runs.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::check_size;
use crate::{Result, stored};

pub(super) struct Format {
    pub(super) name: &'static str,
    pub(super) version: u64,
    /// What to call it in an error.
    pub(super) holds: &'static str,
    pub(super) most_bytes: usize,
}

#[derive(Serialize)]
struct Labelled<'a, T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

impl Format {
    pub(super) fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        check_size(&format!("the {}", self.holds), bytes.len(), self.most_bytes)?;
        let value = stored::json(bytes, self.holds)?;
        stored::check_format(&value, self.name, self.version, self.holds)?;
        serde_json::from_value(value)
            .map_err(|error| stored::refused(format!("the {} is damaged: {error}", self.holds)))
    }

    pub(super) fn write(&self, content: &impl Serialize) -> String {
        serde_json::to_string(&Labelled { format: self.name, version: self.version, content })
            .expect("it has only text keys")
    }
}
