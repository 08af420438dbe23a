//! Against recordings of the original programs, and against odds from outside solvers.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::run::{PROGRAM, finish, folder_with, run, run_in, tests_folder};

/// The name, the typed lines and the printout of each recording of `game`.
fn recordings(game: &str) -> Vec<(String, Vec<u8>, String)> {
    let paths = fs::read_dir(tests_folder().join("conformance").join(game)).unwrap().map(|entry| entry.unwrap().path());
    let typed = paths.filter(|path| path.extension().unwrap() == "in");
    let read = |path: std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, fs::read(&path).unwrap(), fs::read_to_string(path.with_extension("out")).unwrap())
    };
    typed.map(read).collect()
}

#[test]
fn the_1970_machine_prints_what_the_pdp8_printed() {
    let recordings = recordings("numbers");
    assert_eq!(recordings.len(), 9);
    for (name, typed, printed) in recordings {
        let ours = run("numbers --plain --pdp8", typed).ok();
        assert_eq!(ours.trim_end_matches('\n'), printed.trim_end_matches('\n'), "{name}");
    }
}

/// Drops what the scan does not settle: spacing, and the picture from RANGE to the next empty line.
fn words_and_numbers(text: &str) -> Vec<String> {
    let (mut kept, mut in_picture) = (Vec::new(), false);
    for line in text.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            [] => in_picture = false,
            ["RANGE", range, ..] => {
                kept.push(format!("RANGE{range}"));
                in_picture = true;
            }
            _ if in_picture => {}
            _ => kept.push(words.concat()),
        }
    }
    kept
}

#[test]
fn gladiators_says_what_the_listing_said() {
    let recordings = recordings("gladiators");
    assert_eq!(recordings.len(), 24);
    for (name, typed, printed) in recordings {
        let ours = run(&format!("gladiators --plain --dice conformance/gladiators/{name}.dice"), typed).ok();
        assert_eq!(words_and_numbers(&ours), words_and_numbers(&printed), "{name}");
    }
}

fn check_odds(file: &str, count: usize) {
    let cases = fs::read_to_string(tests_folder().join("conformance").join(file)).unwrap();
    assert_eq!(cases.lines().count(), count);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let odds = run(&format!("odds --json {}", case["args"].as_str().unwrap()), "").json();
        let error = odds[case["field"].as_str().unwrap()].as_f64().unwrap() - case["value"].as_f64().unwrap();
        assert!(error.abs() <= 1e-8 && odds["error_bound"].as_f64().unwrap() <= 1e-9, "{case}: {odds}");
    }
}

#[test]
fn the_odds_are_those_of_storm_highs_and_a_separate_induction() {
    check_odds("odds.jsonl", 42);
}

#[test]
fn the_odds_of_the_built_in_duels_are_those_of_a_separate_solver() {
    check_odds("duel-odds.jsonl", 36);
}

/// Each case of a file in `folder`, with what the program answers.
fn cases_in(folder: &str, file: &str) -> Vec<(Value, Value)> {
    let cases = fs::read_to_string(tests_folder().join("conformance").join(folder).join(file)).unwrap();
    let answered = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let [rules, arguments] = ["rules", "args"].map(|key| case[key].as_str().unwrap());
        (case.clone(), run(&format!("odds --json --rules conformance/{folder}/{rules} {arguments}"), "").json())
    };
    cases.lines().map(answered).collect()
}

#[test]
fn fights_of_real_size_are_solved_exactly() {
    let cases = [cases_in("large", "odds.jsonl"), cases_in("language", "odds.jsonl")].concat();
    assert_eq!(cases.len(), 11 + 7);
    for (case, odds) in cases {
        let error = odds[case["field"].as_str().unwrap()].as_f64().unwrap() - case["value"].as_f64().unwrap();
        assert!(error.abs() <= 1e-9 && odds["error_bound"].as_f64().unwrap() <= 1e-9, "{case}: {odds}");
    }
    let pool = run("odds --json --rules conformance/large/sorted-pool.toml", "").json();
    assert!((pool["win"].as_f64().unwrap() - 0.393576).abs() < 5e-7 && pool["method"] == "exact", "{pool}");
}

#[test]
fn the_chances_of_dice_are_those_of_icepool() {
    let cases = fs::read_to_string(tests_folder().join("conformance/language/dice.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 13);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let ours = run(&format!("dice --json {}", case["formula"].as_str().unwrap()), "").json();
        assert!((ours["mean"].as_f64().unwrap() - case["mean"].as_f64().unwrap()).abs() < 1e-8, "{}", case["formula"]);
        // The file leaves out the values that are rarer than one in a million.
        let [theirs, ours] =
            [&case, &ours].map(|answer| serde_json::from_value::<Vec<(i64, f64)>>(answer["chances"].clone()).unwrap());
        let chance =
            |all: &[(i64, f64)], value| all.iter().find(|(each, _)| *each == value).map_or(0.0, |(_, chance)| *chance);
        let agree = |&(value, _): &(i64, f64)| (chance(&ours, value) - chance(&theirs, value)).abs() < 1e-9;
        assert!(ours.is_sorted() && theirs.iter().all(agree), "{}", case["formula"]);
    }
}

#[test]
fn public_tables_of_monsters_are_read_under_d20() {
    let rules =
        "version = 2\nextends = 'd20'\nmoves = { lunge = false, drink = false, flee = false }\nhabits.careful = false";
    let tables = [
        ("name,hp,armour,attack,damage,potions\nTamsin,22,15,4,1d8+2,0\nFen troll,3d8+3,13,5,1d10+1,0", 0.701416),
        ("Name,AC,HP,To Hit,Damage\nTamsin,15,22,4,1d8+2\nReed stalker,12,24,5,2d4+1", 0.600905),
    ];
    for (csv, right) in tables {
        let folder = folder_with(&[("plain.toml", rules), ("cast.csv", csv)]);
        let table = run_in(folder.path(), "balance cast.csv --rules plain.toml --json", "").json();
        assert!((table["best"][0][1].as_f64().unwrap() - right).abs() < 5e-7, "{table}");
    }
}

#[test]
fn the_boss_is_estimated_near_the_figures_of_separate_programs() {
    let cases = cases_in("large", "estimates.jsonl");
    assert_eq!(cases.len(), 2);
    for (case, odds) in cases {
        let [win, margin, truth, may_fall_short] =
            [&odds["win"], &odds["margin"], &case["win"], &case["may_fall_short"]]
                .map(|figure| figure.as_f64().unwrap());
        let slack = 2.0 * margin + 0.0005;
        assert!(margin <= 0.005 && (-slack - may_fall_short..=slack).contains(&(win - truth)), "{case}: {odds}");
    }
}

#[test]
fn the_answer_has_the_same_bits_on_any_number_of_cores() {
    let questions = [
        "odds --rules conformance/large/troll.toml",
        "odds --you 5/70/10 --foe 8/75/10",
        "odds --you 5/40/10 --foe 8/40/11 --opponent perfect --turn-limit 40",
        "tune --rules d20 --hero 20/16/5/d8+3/1 --target 72% --within 50% --estimate --margin 2%",
    ];
    for question in questions {
        let [one, three] = ["1", "3"].map(|cores| {
            let mut command = Command::new(PROGRAM);
            command.args(question.split(' ')).arg("--json").current_dir(tests_folder()).env("RAYON_NUM_THREADS", cores);
            finish(command, b"").ok()
        });
        assert_eq!(one, three, "{question}");
    }
}
