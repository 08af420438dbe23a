//! The JSON in which a device keeps its lists of runs.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::check_size;
use crate::{Error, ErrorKind, Result, text};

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
    pub(super) fn read<T: DeserializeOwned>(&self, stored: &[u8]) -> Result<T> {
        check_size(self.holds, stored.len(), self.most_bytes)?;
        let refused = |reason: String| Error::new(ErrorKind::Record, format!("{} {reason}", self.holds));
        let damaged = |error: serde_json::Error| refused(format!("is damaged: {error}"));
        let value: serde_json::Value = serde_json::from_slice(text::decode(stored).as_bytes()).map_err(damaged)?;
        if value["format"] != self.name || value["version"] != self.version {
            return Err(refused("is not one that this release reads".to_owned()).suggest("upgrade Lanista"));
        }
        serde_json::from_value(value).map_err(damaged)
    }

    pub(super) fn write(&self, content: &impl Serialize) -> String {
        serde_json::to_string(&Labelled { format: self.name, version: self.version, content })
            .expect("it has only text keys")
    }
}
