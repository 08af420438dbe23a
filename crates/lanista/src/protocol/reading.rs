//! From the bytes of a request to what it asks, or to why it cannot be understood.

use serde_json::Value;

use super::VERSION;
use super::messages::Request;
use crate::error::{check_size, unreadable};
use crate::rules::file::Ordered;
use crate::{Result, decimal, duel};

pub(super) const MOST_BYTES: usize = 16 << 20;

/// Where a request can have rules.
const RULES_AT: [&str; 3] = ["/rules", "/question/rules", "/setup/rules"];

/// How the messages start that say that JSON has the wrong shape. Any other is ours, and is about a value.
const ABOUT_THE_SHAPE: [&str; 4] = ["missing field", "unknown ", "invalid ", "duplicate field"];

/// Sets `id` as soon as it is known, so that even a refusal can repeat it.
pub(super) fn read(bytes: &[u8], id: &mut Option<Value>) -> Result<Request> {
    check_size("the request", bytes.len(), MOST_BYTES)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let not_json = |error| unreadable(format!("the request is not JSON: {error}"));
    let mut value: Value = serde_json::from_slice(bytes).map_err(not_json)?;
    *id = value
        .as_object_mut()
        .ok_or_else(|| unreadable("a request is an object").suggest(r#"try {"type": "hello"}"#))?
        .remove("id");
    decimal::make_whole(&mut value);
    let mut rules = None;
    if let Some((path, found)) =
        RULES_AT.iter().find_map(|path| Some((path, value.pointer(path)?))).filter(|(_, found)| !found.is_null())
    {
        let was_an_object = found["version"].as_f64() == Some(2.0);
        if was_an_object {
            // The order of its keys is the order of its moves, and only the request's own text still has that.
            let whole: Ordered = serde_json::from_slice(bytes).map_err(not_json)?;
            let text = path.split('/').skip(1).try_fold(&whole, |table, key| table.get(key)).map(Ordered::to_toml);
            value.pointer_mut(path).into_iter().for_each(|rules| *rules = text.clone().into());
        }
        rules = value.pointer(path).map(|rules| (rules.clone(), was_an_object));
    }
    let request = typed(value);
    match rules.filter(|(_, was_an_object)| request.is_err() || *was_an_object) {
        // A fault in the rules is told as it would be if they came alone.
        Some((rules, was_an_object)) => {
            let checked = duel::Rules::from_value(&rules);
            checked.map_err(|error| if was_an_object { error.at_line(None) } else { error }).and(request)
        }
        None => request,
    }
}

fn typed(mut value: Value) -> Result<Request> {
    let version = value.as_object_mut().and_then(|fields| fields.remove("version"));
    if let Some(version) = version.filter(|version| *version != VERSION) {
        return Err(unreadable(format!("this engine speaks version {VERSION} of the protocol, not {version}")));
    }
    if !value["type"].is_string() {
        return Err(unreadable("the request has no `type`").suggest(r#"try {"type": "hello"}"#));
    }
    serde_json::from_value(value).map_err(|error| match error.to_string() {
        cause if ABOUT_THE_SHAPE.iter().any(|start| cause.starts_with(start)) => {
            unreadable(format!("this is not a request that the engine knows: {cause}"))
        }
        cause => unreadable(cause),
    })
}
