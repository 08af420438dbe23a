//! bladeink 2.1 panics if glue (`<>`) follows a character outside ASCII, such as a curly quote.
//! So text that ends in one is padded with an ASCII character, which is taken out again before anyone sees it.

use serde_json::Value;

/// Neither white space nor anything that an author types.
const PAD: char = '\u{1f}';

/// The story with its text padded, if it needs that.
pub fn padded(mut story: Value) -> Option<String> {
    let (mut has_glue, mut functions, mut changed) = (false, Vec::new(), false);
    survey(&story["root"], &mut has_glue, &mut functions);
    let (knots, opening) = story["root"].as_array_mut().filter(|_| has_glue)?.split_last_mut()?;
    pad_all(opening, &mut changed);
    // The text of a function may become a string, which must not change.
    for (_, knot) in knots.as_object_mut().into_iter().flatten().filter(|(name, _)| !functions.contains(name)) {
        pad(knot, &mut changed);
    }
    changed.then(|| story.to_string())
}

pub fn unpadded(text: &str) -> String {
    text.replace(PAD, "")
}

fn survey(code: &Value, has_glue: &mut bool, functions: &mut Vec<String>) {
    match code {
        Value::Array(items) => items.iter().for_each(|item| survey(item, has_glue, functions)),
        Value::Object(fields) => {
            functions.extend(fields.get("f()").and_then(Value::as_str).map(str::to_owned));
            fields.values().for_each(|field| survey(field, has_glue, functions));
        }
        other => *has_glue |= other == "<>",
    }
}

fn pad(code: &mut Value, changed: &mut bool) {
    match code {
        Value::Array(items) => pad_all(items, changed),
        // Of the fields of an object, only containers hold text.
        Value::Object(fields) => {
            fields.values_mut().filter(|field| field.is_array()).for_each(|each| pad(each, changed))
        }
        Value::String(text) if text.starts_with('^') && text.trim_end().ends_with(|last: char| !last.is_ascii()) => {
            text.insert(text.trim_end().len(), PAD);
            *changed = true;
        }
        _ => {}
    }
}

/// Leaves strings and tags as they are.
fn pad_all(items: &mut [Value], changed: &mut bool) {
    let mut depth = 0;
    for item in items {
        match item.as_str() {
            Some("str" | "#") => depth += 1,
            Some("/str" | "/#") => depth -= 1,
            _ if depth <= 0 => pad(item, changed),
            _ => {}
        }
    }
}
