//! Saved states that mean the same to bladeink and to inkjs.

use bladeink::story::Story;
use bladeink::value_type::ValueType;
use serde_json::{Map, Value, json};

use super::aids::origins;

/// The rewritten story's own variables have a space in their names, as no author's can, and are not saved.
pub const SCRATCH: &str = " scratch";
/// What ink saves for an infinite number.
const HUGE: f64 = 3.4e38;

/// Holds the names of the `LIST`s of a temporary variable, which bladeink neither saves nor tells.
pub fn origins_variable(name: &str) -> String {
    format!("{name} origins")
}

/// `state`, which bladeink wrote of `story`, with what it left out.
pub fn for_saving(mut state: Value, story: &Story) -> Value {
    for name in story.get_global_variables() {
        let saved = match story.get_variable(&name) {
            Some(ref value @ ValueType::List(ref list)) if list.items.is_empty() => empty_list(origins(value)),
            Some(ValueType::Float(number)) if number.is_infinite() => HUGE.copysign(number.into()).into(),
            Some(ValueType::Float(number)) if number.is_nan() => 0.0.into(),
            _ => continue,
        };
        state["variablesState"][name] = saved;
    }
    each_scope(&mut state, &|temporaries| {
        let notes = temporaries.clone();
        temporaries.retain(|name, _| !name.contains(' '));
        for (name, value) in temporaries {
            let noted = notes.get(&origins_variable(name)).and_then(|names| names.as_str()?.strip_prefix('^'));
            match noted {
                Some(names) if is_empty_list(value) => *value = empty_list(names.split_whitespace().collect()),
                _ if value.is_null() => *value = HUGE.into(),
                _ => {}
            }
        }
    });
    // `previousContentObject` may point inside a rewritten instruction, which is no place in the author's story. Only
    // the threads of choices need it, so it is removed from the others.
    let threads = state.pointer_mut("/flows/DEFAULT_FLOW/callstack/threads").and_then(Value::as_array_mut);
    for thread in threads.into_iter().flatten().filter_map(Value::as_object_mut) {
        thread.remove("previousContentObject");
    }
    mend_choices(&mut state);
    state
}

/// A state that either runtime saved, as `story`, which has just been loaded, needs it.
pub fn for_restoring(mut state: Value, story: &Story) -> Value {
    for (name, value) in state.get_mut("variablesState").and_then(Value::as_object_mut).into_iter().flatten() {
        // The first release saved no origins, and `null` for infinity. Those that it was declared with are the best guess.
        if is_empty_list(value) && value["origins"].is_null() {
            *value = empty_list(story.get_variable(name).as_ref().map(origins).unwrap_or_default());
        } else if value.is_null() {
            *value = HUGE.into();
        }
    }
    each_scope(&mut state, &|temporaries| {
        for (name, value) in temporaries.clone().iter().filter(|(_, value)| value["list"].is_object()) {
            let items = value["list"].as_object().into_iter().flatten().filter_map(|(item, _)| item.split('.').next());
            let mut names: Vec<_> =
                items.chain(value["origins"].as_array().into_iter().flatten().filter_map(Value::as_str)).collect();
            names.dedup();
            temporaries.insert(origins_variable(name), format!("^{}", names.join(" ")).into());
        }
    });
    mend_choices(&mut state);
    fit_numbers(&mut state);
    state
}

/// inkjs writes whole numbers that ink cannot hold. Both runtimes take those for fractions.
pub fn fit_numbers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(fit_numbers),
        Value::Object(fields) => fields.values_mut().for_each(fit_numbers),
        Value::Number(number) if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_err()) => {
            *json = number.as_f64().into();
        }
        _ => {}
    }
}

fn is_empty_list(value: &Value) -> bool {
    value["list"].as_object().is_some_and(Map::is_empty)
}

fn empty_list(origins: Vec<impl Into<Value>>) -> Value {
    json!({ "list": {}, "origins": Value::from(origins) })
}

/// Visits the temporary variables of every frame of every thread.
fn each_scope(json: &mut Value, visit: &impl Fn(&mut Map<String, Value>)) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| each_scope(item, visit)),
        Value::Object(fields) if fields.get("exp").is_some_and(Value::is_boolean) && fields.contains_key("type") => {
            fields.get_mut("temp").and_then(Value::as_object_mut).map(visit);
        }
        Value::Object(fields) => fields.values_mut().for_each(|field| each_scope(field, visit)),
        _ => {}
    }
}

/// bladeink needs the `tags` of a choice, which inkjs may leave out. It also forgets that a fallback choice is hidden,
/// so one that can no longer be taken is dropped.
fn mend_choices(state: &mut Value) {
    let Some(Value::Array(choices)) = state.pointer_mut("/flows/DEFAULT_FLOW/currentChoices") else { return };
    let is_shown = |choice: &Value| choice["text"] != "" || choice["isInvisibleDefault"] == false;
    if choices.iter().any(is_shown) {
        choices.retain(is_shown);
    }
    for choice in choices.iter_mut().filter_map(Value::as_object_mut) {
        choice.entry("tags").or_insert(Value::Array(Vec::new()));
    }
}
