//! What the tools print and write.

use std::fs;

use crate::run::{folder_with, run, run_in};

const CAST: &str = "Name;Strength;Constitution;Dexterity;Notes\nMarcus;5;10;10;the hero\nOx;8;11;10;slow\n";

#[test]
fn odds_for_a_person_have_percentages_and_each_opening() {
    let out = run("odds --you 5/10/10 --foe 8/11/10", "").ok();
    assert!(
        out.contains("93.13%")
            && ["bash", "stab", "parry", "duck", "retreat", "close"].iter().all(|name| out.contains(name))
    );
    assert!(run("odds --you 5/10/10 --foe 8/11/10 --opponent perfect --json", "").err.contains("after 30 turns"));
    assert!(run("odds --rules arena --bouts 2", "").ok().contains("every recovery point goes to constitution"));
}

#[test]
fn balance_says_which_play_each_table_is_for() {
    let folder = folder_with(&[("cast.csv", CAST)]);
    let out = run_in(folder.path(), "balance cast.csv", "").ok();
    let (best, random) = out.split_once("With best play").unwrap().1.split_once("With random play").unwrap();
    assert!(best.contains("93.1%") && random.contains("25.9%"), "{out}");
}

#[test]
fn no_tool_overwrites_its_input() {
    let folder = folder_with(&[("cast.csv", CAST), ("cast-tuned.csv", "precious")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for arguments in ["tune cast.csv --hero Marcus --target 70% --out ./cast.csv", "balance cast.csv --html cast.csv"] {
        assert_eq!(run_in(folder.path(), arguments, "").status, Some(2));
    }
    run_in(folder.path(), "tune cast.csv --hero Marcus --target 70%", "").ok();
    assert_eq!([read("cast.csv"), read("cast-tuned.csv")], [CAST, "precious"]);
    assert!(
        read("cast-tuned-2.csv")
            .starts_with("Name;Strength;Constitution;Dexterity;Notes;hero_wins\nMarcus;5;10;10;the hero;\nOx;")
    );
}

#[test]
fn the_man_page_and_the_completions_know_every_command() {
    for out in [run("man", "").ok(), run("completions zsh", "").ok()] {
        assert!(["numbers", "gladiators", "tune", "pdp8"].iter().all(|word| out.contains(word)));
    }
}
