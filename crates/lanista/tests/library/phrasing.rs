//! The same fight, written in several ways, is solved exactly and alike.

use lanista::duel::Rules;
use lanista::odds::{Method, Odds, Question};

use crate::common::{assert_near, scripted};

fn exact(question: Question) -> Odds {
    let odds = question.odds().unwrap();
    assert!(odds.method == Method::Exact && odds.error_bound <= 1e-9, "{odds:?}");
    odds
}

#[track_caller]
fn assert_alike(all: impl IntoIterator<Item = Odds>) -> Odds {
    let all: Vec<_> = all.into_iter().collect();
    assert!(all.len() > 1 && (0.02..0.98).contains(&all[0].value()), "{:?}", all[0]);
    for odds in &all {
        [(odds.win, all[0].win), (odds.loss, all[0].loss), (odds.both_die, all[0].both_die)]
            .into_iter()
            .for_each(|(one, other)| assert_near(one, other));
        assert!((odds.length.unwrap() - all[0].length.unwrap()).abs() < 1e-6, "{odds:?}");
    }
    all[0].clone()
}

fn times(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn six_attacks_in_a_go() {
    let attack = |n| format!("let roll{n} = d20\nif roll{n} >= 9: their.hp -= 2d6 + 1");
    let phrasings = [
        "their.hp -= sum(6, 2d6 + 1 if d20 >= 9 else 0)".to_owned(),
        "let hits = sum(6, d20 >= 9)\ntheir.hp -= sum(2 * hits, d6) + hits".to_owned(),
        times(6, |_| "if d20 >= 9: their.hp -= 2d6 + 1".into()),
        times(6, attack),
        // Every roll is made before any is used.
        times(6, |n| format!("let roll{n} = d20; let wound{n} = 2d6"))
            + "\n"
            + &times(6, |n| format!("if roll{n} >= 9: their.hp -= wound{n} + 1")),
        "let total = 0\n".to_owned() + &times(6, |_| "if d20 >= 9: total += 2d6 + 1".into()) + "\ntheir.hp -= total",
        "let bonus = 1\nif my.hp > 0:\n".to_owned()
            + &times(6, |_| "    if d20 >= 9: their.hp -= min(their.hp, 2d6 + bonus)".into()),
    ];
    let solve = |script: &String| {
        exact(Question::between(
            &scripted(&format!("bout.turns = 'alternate'\nmoves.attack.does = '''\n{script}'''")),
            "100",
            "115",
        ))
    };
    assert_alike(phrasings.iter().map(solve));
}

#[test]
fn both_sides_damage_at_once() {
    let phrasings = [
        "moves.fight.does = 'their.hp -= 4d10'",
        "moves.fight = {}\nbout.clash = 'their.hp -= 4d10; my.hp -= 4d10'",
        "moves.fight = {}\nbout.clash = 'let a = 4d10; let b = 4d10; my.hp -= b; their.hp -= a'",
        "moves.fight.does = 'their.hp -= 2d10'\nbout.clash = 'my.hp -= 2d10; their.hp -= 2d10'",
    ];
    let solve = |rest: &str, limit| {
        let mut question = Question::between(&scripted(rest), "150", "140");
        question.turn_limit = limit;
        exact(question)
    };
    for limit in [None, Some(7)] {
        assert_alike(phrasings.map(|rest| solve(rest, limit)));
    }
}

#[test]
fn one_who_falls_within_a_script_can_be_healed_by_it_but_not_by_the_next() {
    // Your own blow costs you 1 to 12 and then gives back 1 to 12. The foe's blow comes first, and kills on a 12.
    let rules = scripted(
        "bout = { first = 'foe', turn_limit = 1 }
         moves.smite = { side = 'foe', does = 'their.hp -= d12' }
         moves.drain = { side = 'you', does = 'my.hp -= d12; my.hp += d12' }",
    );
    assert_near(exact(Question::between(&rules, "12", "5")).loss, 1.0 / 12.0);
}

#[test]
fn a_rhythm_by_the_turn_or_by_a_counter() {
    let fight = "moves.strike.does = 'their.hp -= d4'\nmoves.guard = { side = 'you', does = 'my.hp += 1' }\nshared.beat.most = 5";
    let phrasings = [
        "my.hp -= 2 * (turn > 2 and turn % 3 == 0)",
        "my.hp -= 2 * (turn not in (1, 2) and (turn + 1) % 3 == 1)",
        "my.hp -= 2 * (min(turn, 3) == 3 and not turn % 3)",
        // Here every turn may differ, as far as can be told.
        "my.hp -= 2 * (turn == 3 * floor(turn / 3))",
        "beat = beat % 3 + 1; my.hp -= 2 * (beat == 3)",
    ];
    assert_alike(
        phrasings
            .map(|clash| exact(Question::between(&scripted(&format!("{fight}\nbout.clash = '{clash}'")), "24", "18"))),
    );
}

#[test]
fn a_table_by_the_turn_is_followed_to_its_last_entry() {
    for (index, turns) in [("turn", 4.0), ("turn + 1", 3.0), ("turn + 0.5", 4.0), ("turn - 0.5", 5.0)] {
        let rules = scripted(&format!("tables.late = [0, 0, 0, 1]\nmoves.hit.does = 'their.hp -= late[{index}]'"));
        assert_eq!(exact(Question::between(&rules, "2", "1")).length, Some(turns), "{index}");
    }
}

/// With every number a thousand times as large, only a thousandth of each life comes about, and no grid is used.
#[test]
fn small_numbers_or_large() {
    let rules = |unit: u32, turns: &str| -> Rules {
        scripted(&format!(
            "you.hp = {}\nfoe.hp = {}\nbout.turns = '{turns}'\nrecovery.does = 'my.hp += {unit} * d3'
             moves.cut.does = 'their.hp -= {unit} * (d3 - (their.last == lunge))'
             moves.lunge.does = 'if d2 == 1: their.hp -= {unit} * 4'
             habits.wild = 'play cut(turn), lunge(3)'",
            9 * unit,
            8 * unit
        ))
    };
    for turns in ["together", "in-order", "alternate"] {
        for (tactic, opponent, limit) in [
            ("best", "wild", None),
            ("wild", "random", Some(9)),
            ("best", "perfect", Some(9)),
            ("wild", "perfect", None),
            ("random", "perfect", None),
        ] {
            let questions = [1, 1000].map(|unit| {
                let mut question = Question::new(&rules(unit, turns)).playing(tactic).against(opponent);
                question.turn_limit = limit;
                question
            });
            assert_alike(questions.clone().map(exact));
            let [small, large] = questions.map(|question| question.career(2).unwrap());
            assert_eq!(large.method, Method::Exact);
            assert_near(small.win, large.win);
        }
    }
}
