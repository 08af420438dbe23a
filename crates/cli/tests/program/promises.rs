//! What version 1 gave, every later version must give. Never remake these fixtures: add to them.

use std::fs;

use serde_json::Value;

use crate::run::{run, run_in, tests_folder};

/// Advice in plain words may improve, and so may a bound. Only their presence is promised.
const FREE_TO_IMPROVE: [&str; 9] =
    ["notices", "verdict", "message", "suggestion", "title", "release", "error_bound", "summary", "csv"];

/// Whether `now` has all that `then` had. It may have more fields.
fn keeps(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(fields), _) => {
            let is_a_hint = then["type"] == "hint";
            for (key, old) in fields {
                let new = now.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                if !(FREE_TO_IMPROVE.contains(&key.as_str()) || is_a_hint && (key == "text" || key == "table")) {
                    keeps(old, new, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .enumerate()
                .for_each(|(index, (old, new))| keeps(old, new, &format!("{place}[{index}]")));
        }
        (Value::Number(old), Value::Number(new)) => {
            assert!((old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-7, "{place}: {old} became {new}")
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

fn cases(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(tests_folder().join("fixtures/v1").join(name)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// A scratch folder with the version 1 rule file, roster and record.
fn stored_files() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["rules.toml", "roster.csv", "record.json"] {
        fs::copy(tests_folder().join("fixtures/v1").join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn each_json_output_keeps_its_fields_and_stored_files_their_meaning() {
    let folder = stored_files();
    for case in cases("outputs.jsonl") {
        let arguments = case["arguments"].as_str().unwrap();
        keeps(&case["output"], &run_in(folder.path(), arguments, "").json(), arguments);
    }
}

#[test]
fn the_engine_answers_as_it_did() {
    let cases = cases("engine.jsonl");
    let requests: String = cases.iter().map(|case| format!("{}\n", case["request"])).collect();
    let replies = run("engine", requests).ok();
    assert_eq!(replies.lines().count(), cases.len());
    for (case, reply) in cases.iter().zip(replies.lines()) {
        keeps(&case["reply"], &serde_json::from_str(reply).unwrap(), &case["request"].to_string());
    }
}

#[test]
fn a_seed_means_the_same_game() {
    for case in cases("seeds.jsonl") {
        let (folder, arguments) = (stored_files(), case["arguments"].as_str().unwrap());
        run_in(folder.path(), &format!("{arguments} --record game.json"), case["typed"].as_str().unwrap()).ok();
        let record: Value = serde_json::from_slice(&fs::read(folder.path().join("game.json")).unwrap()).unwrap();
        assert_eq!(record["log"], case["log"], "{arguments}");
    }
}
