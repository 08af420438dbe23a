//! The language of version 2 files. Each expected figure is worked out by hand.

use lanista::duel::Rules;
use lanista::odds::{Odds, Question};
use lanista::play::{Command, DuelSetup, Game};
use lanista::{ErrorKind, Result};

/// Five lines, so that whatever follows starts on line 6.
const HEAD: &str = "version = 2\nattributes = ['hp', 'might']\nlife = 'hp'\nyou = { hp = 10, might = -2 }\nfoe = { hp = 10, might = 3 }\n";

fn read(rest: &str) -> Result<Rules> {
    Rules::from_toml(&format!("{HEAD}{rest}"))
}

fn odds(rest: &str) -> Odds {
    Question::new(&read(rest).unwrap_or_else(|error| panic!("{rest}: {error}"))).odds().unwrap()
}

/// The chance that `script`, run once for you, ends in a win.
fn wins(script: &str) -> f64 {
    let tables =
        "tables = { row = [5, 6, 7], grid = [[1, 2], [3, 4]], dragon = 2 }\ncounters.mood = { least = -1, most = 2 }";
    odds(&format!("{tables}\nbout.turn_limit = 1\nmoves.act = {{ side = 'you', does = '''\n{script}\n''' }}")).win
}

#[test]
fn formulas_mean_what_the_reference_says() {
    let truths = [
        "7 / 2 == 3.5",
        "0.1 + 0.2 == 0.3",
        "1 + 2 * 3 == 7 and -2 * -3 == 6 and 8 / 4 / 2 == 1 and 5 - 2 - 1 == 2",
        "-7 % 3 == 2 and 7 % -3 == -2",
        "(my.hp and their.hp) == 1 and (not my.hp) == 0",
        "not 1 == 2",
        "(1 if 0 else 2 if 0 else 3) == 3",
        "1 or 1 / 0",
        "not (0 and 1 / 0)",
        "3 in (1, 3) and 2 not in (1, 3)",
        "floor(-0.5) == -1 and ceil(0.5) == 1 and abs(my.might) == 2 and max(1, 5, 3) == 5",
        "d(0) == 0 and d(1.9) == 1 and sum(-1, d6) == 0 and sum(2.9, 3) == 6",
        "chance(2) and not chance(-1)",
        "row[0] == 5 and row[2.9] == 6 and row[9] == 7 and grid[2][1] == 3 and dragon == 2",
        "turn == 1 and my.last == none and my.move == act and their.move == none",
        "2 × 3 − 1 == 5",
        "round(2.5) == 3 and round(-2.5) == -3 and round(2.49) == 2",
        "clamp(7, 1, 3) == 3 and clamp(-7, 1, 3) == 1 and clamp(1.5, 1, 3) == 1.5",
        "(0)d6kh3 == 0 and 3d1kh5 == 3 and 3d1dl5 == 0 and (2.9)d1 == 2",
    ];
    for truth in truths {
        assert_eq!(wins(&format!("if {truth}: end win")), 1.0, "{truth}");
    }
    let chances = [
        ("2d6 == 7", 1.0 / 6.0),
        ("D6 + d6 == 2", 1.0 / 36.0),
        ("max(d20, d20) == 20", 39.0 / 400.0),
        ("sum(3, d6 >= 5) == 0", 8.0 / 27.0),
        ("d(d2) == 2", 0.25),
        ("d6 in (1, 2)", 1.0 / 3.0),
        ("2d20kh == 20", 39.0 / 400.0),
        ("3d6dh2 == 6", 1.0 / 216.0),
        ("d6!=3", 5.0 / 6.0),
        ("d6! == 7", 1.0 / 36.0),
        ("2d2!kh1 == 2", 0.75),
        ("d2!! > 4", 0.25),
        ("d6ro1 == 1", 1.0 / 36.0),
        ("d6rr<=4 == 5", 0.5),
        ("(their.might)d6cs>=5 == 0", 8.0 / 27.0),
        ("2dF == 0", 1.0 / 3.0),
        ("d% <= 7", 0.07),
        ("chance(0.3) or chance(0.5)", 0.65),
    ];
    for (test, chance) in chances {
        assert!((wins(&format!("if {test}: end win")) - chance).abs() < 1e-12, "{test}");
    }
}

#[test]
fn an_assignment_rounds_down_and_keeps_within_bounds_each_time() {
    let scripts = [
        "my.hp -= 2.9\nif my.hp == 8: end win",
        "my.hp -= 1; my.hp += 5; my.hp -= 1\nif my.hp == 9: end win",
        "my.hp -= 50; my.hp += 3\nif my.hp == 3: end win",
        "my.mood -= 5; my.mood += 1\nif my.mood == 0: end win",
        "let half = 1 / 2\nhalf += 1\nif half == 1.5: end win",
        "let roll = d6\nif roll - roll == 0: end win",
        "if 0: my.hp -= 1; end loss\nend win",
        "    say “Curly {my.hp}.” # a comment\n    end win",
        "their.hp = 0; end loss",
        "let rounds = 2.9\nrepeat rounds: rounds += 1; my.hp -= 1\nif my.hp == 8: end win",
        "repeat -1: end loss\nend win",
        "let roll = sorted(3d6)\nif roll[1] >= roll[2] and roll[2] >= roll[3] and roll[3] > 0 and roll[4] == 0: end win",
    ];
    for script in scripts {
        assert!((wins(script) - 1.0).abs() < 1e-12, "{script}");
    }
}

#[test]
fn a_turn_runs_in_the_order_of_the_reference() {
    let kill = "moves.kill.does = 'their.hp = 0'\n";
    assert_eq!(odds(kill).both_die, 1.0);
    assert_eq!(odds(&format!("{kill}bout.turns = 'in-order'")).win, 1.0);
    assert_eq!(odds(&format!("{kill}bout = {{ turns = 'in-order', first = 'my.might' }}")).loss, 1.0);
    assert_eq!(odds(&format!("{kill}bout = {{ turns = 'alternate', first = '1' }}")).win, 0.5);
    assert_eq!(odds(&format!("{kill}bout.clash = 'end escape'")).escape, 1.0);
    assert_eq!(odds("moves.wait = {}\nbout.upkeep = 'my.hp -= 10'").both_die, 1.0);
    assert_eq!(odds("moves.drain.does = 'my.hp += 5; their.hp = 0'").both_die, 1.0);
}

#[test]
fn a_fault_is_marked_in_the_file_with_what_to_write() {
    let faults = [
        ("their.hpp -= 1", "hpp", "`hp`"),
        ("if d6 = 6: end win", "=", "=="),
        ("if d6 > 3: let roll = 1\ntheir.hp -= roll", "roll", "block"),
        ("their.hp -= act", "act", "=="),
        ("their.might += 2", "their.might", "counter"),
        ("let roll = d20\nif roll == 19 or 20: end win", "20", "in (19, 20)"),
        ("their.hp -= 2d6r1", "2d6r1", "ro1"),
        ("their.hp -= 2d6ro<2", "2d6ro<2", "<=1"),
        ("again", "again", "alternate"),
        ("repeat 101: their.hp -= 1", "101", "100"),
        ("play act", "play", "habit"),
        ("full(my.hp) += 1", "full", "counter"),
        ("if 1 < d6 < 4: end win", "<", "and"),
        ("say \"You roll {d6}.\"", "d6", "let"),
        ("if d6 > 3:\n    my.hp -= 1\n\tend win", "\t", "spaces"),
    ];
    for (script, marked, advice) in faults {
        let file = format!("{HEAD}[moves.act]\ndoes = '''\n{script}\n'''");
        let error = Rules::from_toml(&file).unwrap_err();
        assert_eq!(error.line(), Some(7 + script.lines().count()), "{script}: {error}");
        let from_the_mark: String = script.lines().last().unwrap().chars().skip(error.column().unwrap() - 1).collect();
        assert!(from_the_mark.starts_with(marked), "{script}: {error}");
        assert!(error.suggestion().is_some_and(|suggestion| suggestion.contains(advice)), "{script}: {error}");
    }
    let alternating = read("bout.turns = 'alternate'\nmoves.act.does = 'if their.move == act: end win'").unwrap_err();
    assert!(alternating.line() == Some(7) && alternating.to_string().contains("their.last"), "{alternating}");
}

#[test]
fn a_division_by_zero_counts_only_where_it_can_be_reached_and_leaves_a_game_unchanged() {
    assert_eq!(odds("moves.hit = { side = 'you', does = 'their.hp -= 5 + 0 / (their.hp - 7)' }").win, 1.0);
    let rules = read("moves.hit = { side = 'you', does = 'their.hp -= 5 + 0 / (their.hp - 5)' }").unwrap();
    let error = Question::new(&rules).odds().unwrap_err();
    assert!(error.line() == Some(6) && error.message().contains("foe_hp 5"), "{error}");
    let mut game = Game::start(DuelSetup::career(&rules), 1).unwrap();
    let only_move = Command::turn(&game.view().duel().unwrap().moves[0].name);
    game.play(only_move.clone()).unwrap();
    let before = game.to_record();
    assert_eq!((game.play(only_move).unwrap_err().kind(), game.to_record()), (ErrorKind::Rules, before));
}

#[test]
fn a_file_adds_to_and_takes_from_what_it_extends() {
    let extended = |changes: &str| Rules::from_toml(&format!("version = 2\nextends = 'd20'\n{changes}"));
    let rules = extended("moves.bite.does = 'their.hp -= 1'\nmoves.flee = false\nyou.hp = 9").unwrap();
    let names: Vec<_> = rules.outline().moves.iter().map(|card| card.name.as_str()).collect();
    assert_eq!(names, ["strike", "lunge", "drink", "bite"]);
    assert_eq!(Question::new(&rules).fighters().unwrap().you, "hp=9,armour=16,attack=5,damage=d8+3,potions=1");
    let still_named = extended("moves.lunge = false").unwrap_err();
    assert!(still_named.line() == Some(3) && still_named.message().contains("lunge"), "{still_named}");
}
