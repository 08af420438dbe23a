//! What all our stored formats share: they are JSON, and they name their format and its version.

use serde_json::Value;

use crate::{Error, ErrorKind, Result, text};

pub(crate) fn refused(reason: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Record, reason)
}

/// The JSON of a file that should be a `kind` of thing, such as a `saved story`.
pub(crate) fn json(bytes: &[u8], kind: &str) -> Result<Value> {
    let text = text::decode(bytes);
    serde_json::from_str(&text).map_err(|error| match text.trim_start() {
        "" => refused(format!("this is not a {kind}: the file is empty")),
        start if !start.starts_with('{') => refused(format!("this is not a {kind}, but some other kind of file")),
        _ if error.is_eof() => refused(format!("the {kind} is damaged: it stops short")),
        _ => refused(format!("the {kind} is damaged at line {}, column {}", error.line(), error.column())),
    })
}

/// Fails unless `value` has this `format`, in a version up to the `newest`.
pub(crate) fn check_format(value: &Value, format: &str, newest: u64, kind: &str) -> Result<()> {
    if value["format"] != format {
        return Err(refused(format!("this is not a {kind}: it has no \"format\": \"{format}\"")));
    }
    match value["version"].as_u64() {
        Some(newer) if newer > newest => {
            let reason = format!("the {kind} is version {newer}, newer than this release reads ({newest})");
            Err(refused(reason).suggest("upgrade Lanista"))
        }
        Some(1..) => Ok(()),
        _ => Err(refused(format!("the {kind} is damaged: it has no version"))),
    }
}
