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
    let (best, random) = out.split_once("with best play").unwrap().1.split_once("with random play").unwrap();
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

#[test]
fn what_the_boss_costs_is_estimated_within_its_margin() {
    let odds = run("odds --rules conformance/large/boss.toml --tactic casual --detail --margin 1% --json", "").json();
    let [mean, margin] = ["mean", "margin"].map(|field| odds["left"]["you"]["hp"][field].as_f64().unwrap());
    assert!((mean - 88.4).abs() <= margin + 0.05 && margin < 2.0, "{mean} {margin}");
}

#[test]
fn plain_odds_say_what_a_win_costs_and_the_detail_is_drawn() {
    let plain = run("odds --rules siege --you 1 --foe 1", "").ok();
    assert!(plain.contains("A win costs 0.0 armies on the mean.") && !plain.contains('█'), "{plain}");
    let drawn = run("odds --rules siege --you 1 --foe 1 --detail", "").ok();
    // One die against one, and the defender wins a tie.
    assert!(drawn.contains(&format!("0  58.33%   100.00%  {}\n", "█".repeat(40))), "{drawn}");
}

#[test]
fn a_page_of_charts_replaces_only_another() {
    let folder = folder_with(&[("cast.csv", CAST), ("mine.html", "<title>Odds report</title>")]);
    for arguments in
        ["odds --rules d20", "sweep --rules d20 --vary foe.hp=5..8", "odds --rules d20 --bouts 2", "balance cast.csv"]
    {
        run_in(folder.path(), &format!("{arguments} --html page.html"), "").ok();
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        assert!(page.contains("<figure") && page.contains("<table>") && !page.contains("<script"), "{arguments}");
        assert_eq!(run_in(folder.path(), &format!("{arguments} --html mine.html"), "").status, Some(1));
    }
}

#[test]
fn a_number_is_set_only_in_rules() {
    let ran = run("dice d6 --set x=2", "");
    assert!(ran.status == Some(2) && ran.err.contains("--rules"), "{ran:?}");
}
