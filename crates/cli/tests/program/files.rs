//! Authors' files, in and out.

use std::fs;

use crate::run::{folder_with, run, run_in};

const HEADER: &str = "name,strength,constitution,dexterity";

#[test]
fn what_is_passed_over_in_a_roster_is_said_once_and_is_in_the_json() {
    let folder = folder_with(&[("cast.csv", &format!("{HEADER}\nA,5,10,10\nMist,,,\nB,7,12,10\n"))]);
    for tool in ["balance cast.csv --json", "tune cast.csv --hero A --target 70% --json"] {
        let ran = run_in(folder.path(), tool, "");
        assert_eq!(ran.err.matches("row 3 (`Mist`)").count(), 1, "{}", ran.err);
        assert!(ran.json()["notices"][0].as_str().unwrap().contains("`Mist`"));
    }
    let request = serde_json::json!({ "type": "roster", "roster": format!("{HEADER}\nA,1,1,1\nMist") });
    assert!(run("engine", format!("{request}\n")).json()["notices"][0].as_str().unwrap().contains("`Mist`"));
}

#[test]
fn each_bad_cell_has_a_line() {
    let folder = folder_with(&[("cast.csv", &format!("{HEADER}\nA,x,10,10\nB,7,12,y\n"))]);
    let ran = run_in(folder.path(), "balance cast.csv", "");
    let lines: Vec<_> = ran.err.lines().collect();
    assert_eq!((ran.status, lines[0]), (Some(1), "error: cast.csv: 2 cells cannot be read:"));
    assert!(lines[1].starts_with("  row 2, column B") && lines[2].starts_with("  row 3, column D"), "{lines:?}");
}

#[test]
fn csv_beyond_ascii_is_marked_for_excel() {
    for (name, start) in [("Витязь", "\u{feff}tactic,you,Витязь"), ("Ox", "tactic,you,Ox")] {
        let folder = folder_with(&[("cast.csv", &format!("{HEADER}\n{name},5,10,10\n"))]);
        assert!(run_in(folder.path(), "balance cast.csv --csv", "").ok().starts_with(start));
    }
}

#[test]
fn a_rule_file_in_a_code_page_is_read() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("mine.toml"), b"version = 1\nwording.title = '\xc2\xe8\xf2\xff\xe7\xfc'\n").unwrap();
    assert!(run_in(folder.path(), "gladiators --rules mine.toml", "").ok().contains("Витязь"));
}

#[test]
fn rules_are_written_as_utf_8_and_never_over_an_authors_edits() {
    let folder = folder_with(&[("edited.toml", "version = 1")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(run_in(folder.path(), "rules arena --out mine.toml", "").ok(), "");
    assert_eq!(read("mine.toml"), run("rules arena", "").ok());
    assert_eq!(run_in(folder.path(), "rules arena --out edited.toml", "").status, Some(1));
    assert_eq!(read("edited.toml"), "version = 1");
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_it_is_forced() {
    let folder = folder_with(&[("cast.csv", &format!("{HEADER}\nA,5,10,10\nB,7,12,10\n"))]);
    let outputs = [
        ("policy --rules siege --you 2 --foe 2 --out", "policy.csv"),
        ("balance cast.csv --html", "table.html"),
        ("tune cast.csv --hero A --target 70% --out", "tuned.csv"),
        ("gladiators --seed 1 --record", "game.json"),
        ("rules siege --out", "siege.toml"),
    ];
    let write = |command: &str, name: &str| run_in(folder.path(), &format!("{command} {name}"), "s\n");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    for (command, name) in outputs.iter().chain(&outputs[..3]) {
        write(command, name).ok();
    }
    for (command, own) in outputs {
        for (_, other) in outputs.into_iter().filter(|(_, other)| *other != own) {
            let (before, ran) = (read(other), write(command, other));
            assert!(ran.status != Some(0) && read(other) == before, "{command} {other}: {ran:?}");
        }
    }
    assert!(write(outputs[0].0, "game.json").err.contains("--force"));
    write(outputs[0].0, "game.json --force").ok();
    assert_eq!(read("game.json"), read("policy.csv"));
}

#[test]
fn a_missing_folder_and_a_wrong_file_are_named_in_plain_words() {
    let folder = folder_with(&[("cast.csv", &format!("{HEADER}\nA,5,10,10\n"))]);
    let missing = run_in(folder.path(), "balance cast.csv --html nowhere/table.html", "").err;
    assert!(missing.contains("no folder") && missing.contains("nowhere"), "{missing}");
    let wrong = run_in(folder.path(), "odds --rules cast.csv", "").err;
    assert!(wrong.contains("not a rule file"), "{wrong}");
}

#[test]
fn a_pipe_gets_no_progress() {
    assert_eq!(run("odds --you 5/100/10 --foe 8/110/10", "").err, "");
}

#[test]
fn every_command_warns_of_rules_that_cannot_be_meant() {
    let rules =
        "version = 2\nattributes = ['hp']\nlife = 'hp'\nyou.hp = 3\nfoe.hp = 3\nmoves.hit.does = 'their.hp =- 1'";
    let folder = folder_with(&[("slip.toml", rules), ("cast.csv", "name,hp\nA,3\nB,2")]);
    let tools = ["odds", "audit", "policy", "grade hit", "balance cast.csv", "tune cast.csv --hero A --target 50%"];
    for command in tools.map(|tool| format!("{tool} --rules slip.toml")).into_iter().chain(["duel slip.toml".into()]) {
        let said = run_in(folder.path(), &command, "").err;
        assert_eq!(said.matches("-=").count(), 1, "{command}: {said}");
    }
}
