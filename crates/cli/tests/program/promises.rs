//! What a release stored means the same in every later one, and what its docs showed still works.

use std::fs;

use serde_json::Value;

use crate::run::{run, run_in, tests_folder};

/// The fixtures that came with releases 0.1, 0.2 and 0.3.
const RELEASES: [&str; 3] = ["fixtures/v1", "fixtures/v2", "fixtures/v3"];

/// Advice in plain words may improve, and so may a bound. Only their presence is promised.
const FREE_TO_IMPROVE: &[&str] =
    &["notices", "verdict", "message", "suggestion", "title", "release", "error_bound", "summary", "effect", "brief"];
/// Whole files, whose meaning other fixtures hold.
const FILES: [&str; 3] = ["csv", "save", "file"];

/// What a release gave wrongly: the end of its place, what it was, and what it is now. A killing blow was told only as
/// the life that was left, and among moves that all win the coach took the first. The stall had no name.
const MENDED: [(&str, &str, &str); 11] = [
    (".events[24].damage", "1", "3"),
    (".events[24].text", "CROW loses 1.", "CROW loses 3."),
    (".turns[2].story[7]", "CROW loses 1.", "CROW loses 3."),
    (".events[18].damage", "8", "14"),
    (".events[18].text", "You lose 8.", "You lose 14."),
    (".turns[1].story[6]", "You lose 8.", "You lose 14."),
    (".events[7].damage", "1", "4"),
    (".events[7].text", "Rat loses 1.", "Rat loses 4."),
    (".analysis.mix.bash", "1.0", "0.0"),
    (".analysis.mix.retreat", "0.0", "1.0"),
    (".labels.reward_prompt", "CHOOSE A REWARD", "THE ARMOURER'S STALL"),
];

/// The one list that may grow.
const BUILT_IN: &str = r#"{"type":"built_in"}.rules"#;

/// Whether `now` has all that `then` had. It may have more fields.
fn keeps(then: &Value, now: &Value, place: &str) {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match (then, now) {
        _ if MENDED.iter().any(|&(end, was, is)| place.ends_with(end) && [was, is] == [plain(then), plain(now)]) => {}
        (Value::Object(fields), _) => {
            let is_a_hint = then["type"] == "hint";
            for (key, old) in fields {
                let new = now.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                let is_free = FREE_TO_IMPROVE.iter().chain(&FILES).any(|free| free == key);
                // This text is a verdict.
                let is_a_verdict = place.ends_with(".costliest") && key == "text";
                if !(is_free || is_a_verdict || is_a_hint && (key == "text" || key == "table")) {
                    keeps(old, new, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new))
            if old.len() == new.len() || place == BUILT_IN && old.len() < new.len() =>
        {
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

fn cases(release: &str, name: &str) -> Vec<Value> {
    let text = fs::read_to_string(tests_folder().join(release).join(name)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// A scratch folder with a release's rule file, roster and record.
fn stored_files(release: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["rules.toml", "roster.csv", "record.json"] {
        fs::copy(tests_folder().join(release).join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn each_json_output_keeps_its_fields_and_stored_files_their_meaning() {
    for release in RELEASES {
        let folder = stored_files(release);
        for case in cases(release, "outputs.jsonl") {
            let arguments = case["arguments"].as_str().unwrap();
            keeps(&case["output"], &run_in(folder.path(), arguments, "").json(), arguments);
        }
    }
}

#[test]
fn the_engine_answers_as_it_did() {
    for release in RELEASES {
        let cases = cases(release, "engine.jsonl");
        let requests: String = cases.iter().map(|case| format!("{}\n", case["request"])).collect();
        let replies = run("engine", requests).ok();
        assert_eq!(replies.lines().count(), cases.len());
        for (case, reply) in cases.iter().zip(replies.lines()) {
            keeps(&case["reply"], &serde_json::from_str(reply).unwrap(), &case["request"].to_string());
        }
    }
}

#[test]
fn a_seed_means_the_same_game() {
    for release in RELEASES {
        for case in cases(release, "seeds.jsonl") {
            let (folder, arguments) = (stored_files(release), case["arguments"].as_str().unwrap());
            run_in(folder.path(), &format!("{arguments} --record game.json"), case["typed"].as_str().unwrap()).ok();
            let record: Value = serde_json::from_slice(&fs::read(folder.path().join("game.json")).unwrap()).unwrap();
            assert_eq!(record["log"], case["log"], "{arguments}");
        }
    }
}

#[test]
fn a_files_own_names_outrank_the_newer_words_of_the_language() {
    let odds = run("odds --rules fixtures/v2/own-names.toml --foe 8/1/2/2/0 --json", "").json();
    assert!((odds["win"].as_f64().unwrap() - 0.8725916544596355).abs() < 1e-12, "{odds}");
    let (folder, stored) = (stored_files("fixtures/v2"), tests_folder().join("fixtures/v2"));
    fs::copy(stored.join("own-names.json"), folder.path().join("game.json")).unwrap();
    let resumed = run_in(folder.path(), "resume game.json --plain", "set\nset\nset\n").ok();
    let then = fs::read_to_string(stored.join("own-names.out")).unwrap();
    assert_eq!(resumed, then.replace("THE FOE loses 1.", "THE FOE loses 3."), "but for the whole of the last blow");
}

#[test]
fn a_table_of_best_play_keeps_its_columns_and_the_best_runs_their_order() {
    let (folder, stored) = (stored_files("fixtures/v2"), tests_folder().join("fixtures/v2"));
    let table = run_in(folder.path(), "policy --rules rules.toml --you 2/2/0/d2 --foe 1/2/0/1", "").ok();
    assert_eq!(table, fs::read_to_string(stored.join("policy.csv")).unwrap());
    fs::create_dir_all(folder.path().join("data/runs")).unwrap();
    fs::copy(stored.join("best.json"), folder.path().join("data/runs/best.json")).unwrap();
    let listed = run_in(folder.path(), "games --best", "").ok();
    let lines: Vec<_> = listed.lines().collect();
    assert!(lines[0].contains("Won all 7 bouts in 81 turns, with 3 hints") && lines[0].ends_with("2026-12-26"));
    assert!(lines[1].contains("Won 2 of 7 bouts in 40 turns, with no hints") && lines[1].ends_with("seed 7"));
}
