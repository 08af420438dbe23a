//! From a rule file to one tree of values, with all that it inherits.

use std::sync::Arc;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Node, Source, line_at};
use super::{Rules, knobs};
use crate::{Error, ErrorKind, Result, text};

const VERSION: u64 = 1;

pub(super) fn built_in(file: &str, base: Option<&Rules>) -> Rules {
    let read = || extend(base, &to_json(parse(file)?.get_ref()), None);
    read().expect("the tests load every built-in rule file")
}

pub(super) fn from_toml(text: &str) -> Result<Rules> {
    let text = &if parse(text).is_ok() { text.to_owned() } else { text::unpasted(text) };
    let parsed = parse(text)?;
    let changes = to_json(parsed.get_ref());
    if changes.get("version").is_none() {
        return Err(Error::new(ErrorKind::Rules, "the rule file has no version")
            .at_line(Some(1))
            .suggest(format!("put `version = {VERSION}` first, above any [table]")));
    }
    from_tree(&changes, Some(Source { text, root: &parsed }))
}

pub(super) fn from_json(changes: &Value) -> Result<Rules> {
    from_tree(changes, None)
}

fn from_tree(changes: &Value, source: Option<Source<'_>>) -> Result<Rules> {
    let root = Node::root(changes, source);
    root.entries()?;
    if let Some(version) = root.optional("version").filter(|version| *version.value != VERSION) {
        return Err(match version.value.as_u64() {
            Some(newer) if newer > VERSION => {
                version.fault(format!("is newer than this release reads ({VERSION})")).suggest("upgrade Lanista")
            }
            _ => version.expected(format!("{VERSION}, without quotes")),
        });
    }
    let base = match root.optional("extends") {
        Some(name) => Rules::built_in(name.text()?).map_err(|error| name.blame(error))?,
        None => Rules::published(),
    };
    extend(Some(&base), changes, source)
}

pub(super) fn extend(base: Option<&Rules>, changes: &Value, source: Option<Source<'_>>) -> Result<Rules> {
    let mut document = base.map_or(Value::Null, |base| base.0.document.clone());
    merge(&mut document, changes);
    if let Value::Object(keys) = &mut document {
        keys.remove("extends");
    }
    let mut knobs = knobs::read(&Node::root(&document, source))?;
    knobs.document = document;
    Ok(Rules(Arc::new(knobs)))
}

/// Tables merge key by key. Anything else, a list too, is replaced whole.
fn merge(base: &mut Value, changes: &Value) {
    match (base, changes) {
        (Value::Object(base), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(base.entry(key).or_insert(Value::Null), change);
            }
        }
        (base, _) => *base = changes.clone(),
    }
}

fn parse(text: &str) -> Result<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let line = error.span().map(|span| line_at(text, span.start));
        let written = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
        let suggestion = if error.message().contains("duplicate") {
            "keep only one of the two"
        } else if written.contains(['“', '”', '„', '‘', '’']) {
            "use straight quotes, as in \"text\""
        } else {
            "write `key = value`, with words, fractions and rolls in quotes, as in \"1/2\" or \"2-8\""
        };
        Error::new(ErrorKind::Rules, format!("this is not TOML: {}", error.message())).at_line(line).suggest(suggestion)
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

/// What JSON cannot hold, such as a date or `inf`, becomes null, which no knob accepts.
fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        // A file that Git for Windows checked out has its line endings inside the wording too.
        DeValue::String(text) => text.replace("\r\n", "\n").into(),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Value::Null, Value::from),
        DeValue::Float(number) => number.as_str().parse::<f64>().map_or(Value::Null, Value::from),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(_) => Value::Null,
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, item)| (key.get_ref().to_string(), to_json(item.get_ref())));
            let mut map = Map::new();
            map.extend(entries);
            map.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rules_load_from_a_checkout_with_windows_line_endings() {
        let checked_out = |name| Rules::built_in_file(name).unwrap().lines().collect::<Vec<_>>().join("\r\n");
        let published = built_in(&checked_out("published"), None);
        assert_eq!(built_in(&checked_out("arena"), Some(&published)), Rules::arena());
        assert_eq!(published, Rules::published());
    }
}
