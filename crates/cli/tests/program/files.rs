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
    let folder = folder_with(&[("cast.csv", &format!("{HEADER}\nA,x,10,10\nB,7,12,\n"))]);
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
fn a_rule_file_that_is_not_unicode_is_said_not_to_be() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("mine.toml"), b"version = 1\n# \xc2\xe8\xf2\xff\xe7\xfc\n").unwrap();
    let ran = run_in(folder.path(), "odds --you 1/1/1 --foe 1/1/1 --rules mine.toml", "");
    assert!(ran.status == Some(0) && ran.err.contains("`Âèòÿçü`"), "{}", ran.err);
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
