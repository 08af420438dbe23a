//! Rule files that are meant to hurt, run under caps on memory and on processor time.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::run::{PROGRAM, Ran, finish, folder_with};

fn capped(arguments: &str, rules: &str, typed: &str) -> Ran {
    let head = "version = 2\nattributes = ['hp']\nlife = 'hp'\nyou.hp = 30\nfoe.hp = 30\n";
    let folder = folder_with(&[("hostile.toml", &format!("{head}{rules}"))]);
    let mut command = Command::new("sh");
    let line = format!("ulimit -v 1500000; ulimit -t 20; exec {PROGRAM} {arguments}");
    command.args(["-c", &line]).current_dir(folder.path()).env("RAYON_NUM_THREADS", "2");
    finish(command, typed.as_bytes())
}

fn doing(script: &str) -> String {
    format!("[moves.hit]\ndoes = '''\n{script}\n'''\n")
}

fn lines(count: usize, line: &dyn Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

fn nested_sums() -> String {
    doing("their.hp -= sum(100, sum(100, sum(100, sum(100, d1000))))")
}

fn multiplying_counters() -> String {
    let declared: String = (0..16).map(|n| format!("counters.c{n}.most = 1000\n")).collect();
    declared
        + &doing(&(0..16).map(|n| format!("my.c{n} += d2 - 1\n")).chain(["their.hp -= 1".into()]).collect::<String>())
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let cases = [
        (doing(&format!("their.hp -= {}1{}", "(".repeat(50_000), ")".repeat(50_000))), "32"),
        (doing(&format!("their.hp -= {}1", "- ".repeat(50_000))), "32"),
        (doing(&format!("their.hp -= {}1", "not ".repeat(50_000))), "32"),
        (doing(&(lines(100, &|n| format!("{}if d2 > 1:", " ".repeat(n))) + "\n" + &" ".repeat(100) + "end win")), "32"),
        (doing(&lines(501, &|_| "their.hp -= 1".into())), "500"),
        (nested_sums(), "too many dice"),
        (doing("their.hp -= 101d6"), "100"),
        (doing("their.hp -= d1!"), "for ever"),
        (doing("their.hp -= d(my.hp - 29)!!"), "for ever"),
        (doing("their.hp -= d6rr<=6"), "never stop"),
        (doing("repeat 100:\n repeat 100:\n  repeat 100:\n   repeat 100: my.hp += d2"), "`repeat`"),
        (
            doing("repeat my.hp:\n repeat my.hp:\n  repeat my.hp:\n   repeat my.hp:\n    repeat my.hp: my.hp += d2"),
            "`repeat`",
        ),
        (
            "functions.a.does = 'b()'\nfunctions.b.does = 'a()'\n".to_owned() + &doing("a()"),
            "calls itself, by way of `b`",
        ),
        (
            lines(30, &|n| format!("functions.f{n}.gives = 'f{0}() + f{0}()'", n + 1))
                + "\nfunctions.f30.gives = 'd2'\n"
                + &doing("their.hp -= f0()"),
            "kB of text",
        ),
        ("bout.turns = 'alternate'\n".to_owned() + &doing("again"), "never ends"),
        (doing("their.hp -= d1001"), "1000"),
        (doing("their.hp -= d(my.hp * 1000)"), "`d30000`"),
        (doing("their.hp -= 99999999999999999999999999"), "line 8"),
        (
            doing(&format!("let big = 999999\n{}\ntheir.hp -= big", lines(9, &|_| "big = big * big".into()))),
            "overflows",
        ),
    ];
    for (rules, cause) in cases {
        let ran = capped("odds --rules hostile.toml", &rules, "");
        let start: String = rules.chars().take(80).collect();
        assert!(ran.status == Some(1) && ran.err.contains(cause), "{start}: {:?} {:.600}", ran.status, ran.err);
        assert!(ran.err.len() < 2000, "{start}");
    }
}

#[test]
fn what_can_be_played_is_answered() {
    let rolls = lines(12, &|n| format!("let r{n} = d100"));
    let all: Vec<_> = (0..12).map(|n| format!("r{n}")).collect();
    let cases = [
        doing("their.hp -= d1000 / d1000 + d1000 / d1000"),
        doing(&format!("{rolls}\ntheir.hp -= max({}) - min({0})", all.join(", "))),
        multiplying_counters(),
        "counters.a.most = 900\ncounters.b.most = 900\n".to_owned() + &doing("my.a += d6; my.b += d6"),
    ];
    for rules in cases {
        assert_eq!(
            capped("odds --rules hostile.toml --json --margin 5%", &rules, "").json()["method"],
            "estimate",
            "{rules}"
        );
    }
}

fn play_one_turn(rules: &str) -> serde_json::Value {
    let head = "version = 2\nattributes = ['hp']\nlife = 'hp'\nyou.hp = 30\nfoe.hp = 30\n";
    let start = serde_json::json!({ "type": "start", "setup": { "game": "duel", "rules": format!("{head}{rules}") } });
    let turn = r#"{"type": "play", "game": 1, "command": {"type": "turn", "you": "hit"}}"#;
    serde_json::from_str(capped("engine", "", &format!("{start}\n{turn}\n")).ok().lines().last().unwrap()).unwrap()
}

#[test]
fn what_is_too_large_to_solve_still_plays_unless_one_turn_is_too_much() {
    assert_eq!(play_one_turn(&multiplying_counters())["view"]["foe"]["life"]["value"], 29);
    assert_eq!(play_one_turn(&nested_sums())["kind"], "too_large");
}
