//! Rule files: what they can change, and how a fault in one is told.

use crate::common::*;
use lanista::dice::Seeded;
use lanista::duel::Rules;
use lanista::play::{DuelSetup, Game, Printout, Teletype};
use lanista::{ErrorKind, PerSide, Side};

/// What the first blow of a bout takes from a foe who answers in kind.
fn damage(rules: &Rules, you: &str, blow: &str) -> i32 {
    let (mut bout, blow) = (bout(rules, you, "1/100/1"), rules.outline().move_named(blow).ok());
    bout.play(PerSide { you: blow, foe: blow }, &mut Seeded::new(0)).unwrap();
    100 - bout.fighter(Side::Foe).get("constitution").unwrap()
}

#[test]
fn a_built_in_file_is_a_rule_file_like_any_other() {
    for name in ["published", "arena"] {
        assert_eq!(Rules::from_toml(Rules::built_in_file(name).unwrap()).unwrap(), Rules::built_in(name).unwrap());
    }
}

#[test]
fn a_file_can_change_one_value() {
    let longer = rules("extends = 'arena'\nbout.turn_limit = 50");
    assert_eq!((longer.outline().turn_limit, longer.outline().may_yield), (Some(50), true));
    assert_eq!(damage(&rules("range = { start = 6, greatest = 6 }"), "13/1/1", "bash"), 3);
}

#[test]
fn a_decimal_share_is_exact() {
    // In binary, 0.07 * 100 is a hair over 7, which would round up to 8.
    assert_eq!(damage(&rules("damage.stab = 0.07"), "100/1/1", "stab"), 7);
}

#[test]
fn a_fault_comes_with_its_line_and_a_suggestion() {
    let faults = [
        ("[bout]\ndodge_dice = 20", 3, "`bout.dodge_dice`", "did you mean `dodge_die`?"),
        ("\n[recovry]\npoints = 3", 3, "`recovry`", "did you mean `recovery`?"),
        ("[bout]\nmay_yield = 'yes'", 3, "the text `yes`", "true or false"),
        ("[range]\nstart = 9", 3, "`range.start` is 9", "from 1 to 4"),
        ("[range]\ngreatest = 3", 2, "`range.start` is 4", "from 1 to 3"),
        ("[damage]\nbash = [\n  1,\n  '1/0',\n  1, 1]", 5, "`damage.bash[2]`", "share of strength"),
        ("damage.stab = [1, 1]", 2, "has 2 values", "one for each range"),
        ("you.constitution = '11-9'", 2, "`you.constitution`", "the lesser first"),
        ("you.strength = nan", 2, "`you.strength`", "whole number"),
        ("recovery.points = 2-8", 2, "not TOML", "in quotes"),
        ("extends = 'arnea'", 2, "no built-in rules", "did you mean `arena`?"),
        ("[habits.idle]\nbash = [1, 0, 1, 1]", 2, "nothing to do at range 2", "weight above 0"),
        ("[habits.Perfect]\nbash = 1", 2, "name that is taken", "another"),
        ("[[ladder]]\nname = 'OX'\nfighter = '5/5/5'\nhabit = 'publishd'", 5, "`ladder[1].habit`", "`published`"),
        ("[[ladder]]\nname = 'OX'", 2, "`ladder[1].fighter` is missing", "5/10/10"),
        ("[wording]\nwin = '{fo} falls'", 3, "`fo` in braces", "did you mean `foe`?"),
        ("[wording]\n\nbash = 'SMASH'", 4, "same letter", "reword"),
        ("[wording]\nwin = \"\\u001b[2J\"", 3, "control character", "take it out"),
    ];
    for (changes, line, cause, suggestion) in faults {
        let error = Rules::from_toml(&format!("version = 1\n{changes}")).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Rules, Some(line)), "{error}");
        assert!(error.message().contains(cause) && error.suggestion().unwrap().contains(suggestion), "{error}");
    }
}

#[test]
fn a_file_needs_a_version_that_this_release_knows() {
    assert!(Rules::from_toml("you.strength = 6").unwrap_err().message().contains("no version"));
    assert!(Rules::from_toml("version = 3\nnew_knob = 1").unwrap_err().message().contains("newer"));
}

#[test]
fn a_file_that_is_empty_or_unfinished_is_told_what_it_lacks() {
    assert!(Rules::from_toml("").unwrap_err().to_string().contains("version = 2"));
    let unclosed = "version = 2\n[moves.cut]\ndoes = '''\ntheir.hp -= 1\n\n[moves.jab]\ndoes = '''\ntheir.hp -= 2\n'''";
    let error = Rules::from_toml(unclosed).unwrap_err();
    assert!(error.line() == Some(3) && error.to_string().contains("'''"), "{error}");
}

#[test]
fn a_huge_or_deep_file_is_refused() {
    assert_eq!(Rules::from_toml(&"#".repeat(Rules::MOST_BYTES + 1)).unwrap_err().kind(), ErrorKind::TooLarge);
    for deep in [format!("a = {}", "[".repeat(100_000)), format!("{}b = 1", "a.".repeat(100_000))] {
        assert_eq!(Rules::from_toml(&deep).unwrap_err().kind(), ErrorKind::Rules);
    }
}

const WOLF: &str = include_str!("../../examples/wolf.toml");

fn printed(printout: &Printout) -> String {
    printout.pieces.iter().map(|piece| piece.text.as_str()).chain(printout.prompt.as_deref()).collect()
}

#[test]
fn the_same_fight_can_be_a_wolf_in_german() {
    let wolf = Rules::from_toml(WOLF).unwrap();
    let typed = ["hieb", "?", "stich", "Parade", "x", "ducken", "vor", "ja", "1", "0", "zurück", "s", "h"];
    let mut all = String::new();
    for seed in 0..150 {
        let mut game = Game::start(DuelSetup::career(&wolf), seed).unwrap();
        let (mut teletype, printout) = Teletype::open(&mut game).unwrap();
        all += &printed(&printout);
        for line in
            typed.iter().cycle().skip(seed as usize).take(if seed % 10 == 0 { 2 } else { 150 }).chain(&["fliehen"])
        {
            all += &printed(&teletype.enter(&mut game, line).unwrap());
        }
    }
    for line in
        ["Du erwachst im Morgengrauen", "Der Wolf trollt sich", "Die Bärin brummt", "Du rennst", "Der Wald gehört dir"]
    {
        assert!(all.contains(line), "never said: {line}");
    }
    // The published wording is all in capitals, and the German has no word that is.
    let english = all
        .split(|c: char| !c.is_alphabetic())
        .find(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase()));
    assert_eq!(english, None);
}

#[test]
fn the_wolf_replaces_every_line_and_label() {
    let wording = |rules: &Rules| serde_json::to_value(rules).unwrap()["wording"].as_object().unwrap().clone();
    let german = wording(&Rules::from_toml(WOLF).unwrap());
    let unchanged: Vec<_> = wording(&Rules::default()).into_iter().filter(|(key, line)| german[key] == *line).collect();
    assert_eq!(unchanged, []);
}
