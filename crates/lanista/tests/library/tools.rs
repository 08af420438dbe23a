//! The design tools under rules that are not Gladiators, and the bounds on what they report.

use std::ops::ControlFlow;

use lanista::ErrorKind;
use lanista::design::{Aim, Roster, Table, audit, grade, policy, tune_foes, tune_roster};
use lanista::duel::Rules;
use lanista::odds::{Chance, Question, unwatched};
use lanista::protocol::Engine;
use serde_json::{Value, json};

use crate::common::{assert_near, built_in};
use crate::grammar::rule_file;

/// One throw of scissors, paper, stone.
fn hands() -> Rules {
    let beats = |winner: &str, loser: &str| format!("moves.{winner}.does = 'if their.move == {loser}: end win'\n");
    let moves = beats("stone", "scissors") + &beats("paper", "stone") + &beats("scissors", "paper");
    let rest = "you.hp = 1\nfoe.hp = 1\nbout.turn_limit = 1\nhabits.heavy = 'play stone(2), paper, scissors'";
    Rules::from_toml(&format!("version = 2\nattributes = ['hp']\nlife = 'hp'\n{moves}{rest}")).unwrap()
}

#[test]
fn a_grade_is_what_the_best_reply_gains() {
    let graded = grade(&Question::new(&hands()), "heavy", &unwatched).unwrap();
    // Against paper he wins a quarter of the time, and draws a quarter.
    assert_near(graded.perfect, 0.5);
    assert_near(graded.worst_case, 0.375);
    assert_near(graded.exploitability, 0.125);
    assert!(graded.reply[0].contains("paper"), "{:?}", graded.reply);
    assert_near(grade(&Question::new(&hands()), "random", &unwatched).unwrap().exploitability, 0.0);
    let stabbing = grade(&Question::between(&built_in("arena"), "5/10/10", "5/10/10"), "stab", &unwatched).unwrap();
    assert!(stabbing.exploitability > 0.4 && stabbing.reply.concat().contains("parry"), "{stabbing:?}");
}

#[test]
fn an_audit_knows_the_cost_of_each_hand() {
    let audited = audit(&hands(), &[], &unwatched).unwrap();
    // Without one hand, a third of a game is lost on average, which is a sixth of the score.
    assert_eq!(audited.ban_cost.len(), 3);
    audited.ban_cost.iter().for_each(|(_, &cost)| assert_near(cost, 1.0 / 6.0));
    assert_near(audited.draw, 1.0 / 3.0);
    assert_eq!((audited.best_habit_score, audited.passed), (0.0, false));
    assert_eq!(
        audit(&built_in("d20"), &[built_in("d20").fighter("6/12/5/d6/0").unwrap()], &unwatched)
            .unwrap()
            .never_available,
        ["drink"]
    );
}

/// Two fighters of so many hit points, with these `moves` and a counter named `spent`.
fn equals(hp: u32, moves: &str) -> Rules {
    let fighters = format!("attributes = ['hp']\nlife = 'hp'\nyou.hp = {hp}\nfoe.hp = {hp}");
    Rules::from_toml(&format!("version = 2\n{fighters}\ncounters.spent.most = 1\n{moves}")).unwrap()
}

#[test]
fn an_audit_lets_a_restricted_player_make_the_moves_that_he_must() {
    let audited = |hp, moves| audit(&equals(hp, moves), &[], &unwatched).unwrap();
    let tiring = audited(
        10,
        "moves.smash = { when = 'not my.spent', does = 'their.hp -= 2d4; my.spent = 1' }
         moves.jab.does = 'their.hp -= 1; my.spent = 0'",
    );
    assert!(!tiring.passed && tiring.best_habit.as_deref() == Some("smash"), "{tiring:?}");
    assert!((tiring.best_habit_score - 0.5).abs() < 0.005, "{tiring:?}");
    let forced = audited(
        10,
        "moves.shoot = { when = 'not my.spent', does = 'their.hp -= d6; my.spent = 1' }
         moves.load = { when = 'my.spent', does = 'my.spent = 0' }",
    );
    assert!(!forced.passed && forced.ban_cost.iter().all(|(_, &cost)| cost == 0.0), "{forced:?}");
}

#[test]
fn the_tools_agree_with_each_other_under_generated_rules() {
    for file in (300..330).map(rule_file).filter(|file| !file.contains("turn_limit = 'none'")) {
        let near = |a: f64, b: f64, what: &str| assert!((a - b).abs() < 1e-7, "{what}: {a} and {b}, under {file}");
        let (rules, only_wins) = (Rules::from_toml(&file).unwrap(), file.replace("worth = 0.25", "worth = 0"));
        let (mirror, only_wins) = (Question::between(&rules, "4/2", "4/2"), Rules::from_toml(&only_wins).unwrap());

        let audited = audit(&rules, &[rules.fighter("4/2").unwrap()], &unwatched).unwrap();
        near(audited.score, mirror.clone().against("perfect").odds().unwrap().score, "the audit's score");
        if let Some(name) = &audited.best_habit {
            let fixed = mirror.clone().against("perfect").playing(name).odds().unwrap();
            assert!(audited.best_habit_score <= fixed.score + 1e-7, "the best reply is no worse than perfect: {file}");
        }

        let roster = Roster::parse(b"name,hp,power,habit,target\nHero,4,2,mine,\nFoe,5,1,his,50%", &rules).unwrap();
        let table = Table::of_heroes(&roster, &["Hero".to_owned()], &unwatched).unwrap();
        let odds = |rules, foe: &str, tactic| Question::between(rules, "4/2", foe).playing(tactic).odds().unwrap();
        near(table.best[0][0], odds(&only_wins, "5/1", "best").win, "best play in a table");
        near(table.random[0][0], odds(&rules, "5/1", "random").win, "random play in a table");
        if let Some(escapes) = &table.escapes {
            near(escapes[0][0], odds(&rules, "5/1", "best").escape, "escapes in a table");
        }

        // A close target is out of reach under many of these rules, and the search for it is long.
        let mut aim = Aim::default();
        (aim.within, aim.change) = (Some(0.1), vec!["hp".to_owned()]);
        let tuned = tune_roster(&roster, "Hero", &aim, &unwatched).unwrap().monsters.remove(0);
        near(tuned.before.win, table.best[0][0], "the chance before tuning");
        near(tuned.after.win, odds(&only_wins, &tuned.after.fighter.to_string(), "best").win, "the chance after it");
    }
}

#[test]
fn the_best_habit_of_an_audit_has_the_worst_case_of_its_grade() {
    for (name, fighter) in [("arena", "5/6/10"), ("standoff", "3"), ("gladiators", "5/6/10")] {
        let rules = built_in(name);
        let audited = audit(&rules, &[rules.fighter(fighter).unwrap()], &unwatched).unwrap();
        let graded = |name: &str| grade(&Question::between(&rules, fighter, fighter), name, &unwatched).unwrap();
        let best = rules.outline().moves.iter().map(|action| graded(&action.name).worst_case).fold(0.0, f64::max);
        assert_near(audited.best_habit_score, best);
    }
}

#[test]
fn a_table_is_for_the_play_that_wins_most_with_the_escapes_beside_it() {
    let cast = "name,hp,armour,attack,damage,potions,habit\nHero,20,16,5,d8+3,1,\nOgre,40,13,6,2d8+4,0,brute";
    let table = Table::new(&Roster::parse(cast.as_bytes(), &built_in("d20")).unwrap(), &unwatched).unwrap();
    assert!(table.best[0][1] > table.random[0][1] && table.escapes.unwrap()[0][1] > 0.5);
}

#[test]
fn no_one_move_wins_more_than_a_tables_best_play_against_a_perfect_monster() {
    let (rules, cast) = (
        built_in("d20"),
        "name,hp,armour,attack,damage,potions,habit\nHero,20,16,5,d8+3,1,\nOrc,17,13,5,d12+3,0,perfect",
    );
    let table =
        Table::of_heroes(&Roster::parse(cast.as_bytes(), &rules).unwrap(), &["Hero".to_owned()], &unwatched).unwrap();
    let question = Question::between(&rules, "20/16/5/d8+3/1", "17/13/5/d12+3/0").against("perfect");
    for tactic in ["strike", "lunge", "best"] {
        assert!(question.clone().playing(tactic).odds().unwrap().win <= table.best[0][0] + 1e-9, "{tactic}: {table:?}");
    }
}

#[test]
fn a_monster_who_is_far_too_strong_is_still_tuned() {
    for (giant, change) in [("300,13,5,d12+3", vec!["hp".to_owned()]), ("200,19,14,4d10+8", Vec::new())] {
        let cast = format!(
            "name,hp,armour,attack,damage,potions,habit,target\nHero,20,16,5,d8+3,1,,\nGiant,{giant},0,brute,50%"
        );
        let (roster, mut aim) = (Roster::parse(cast.as_bytes(), &built_in("d20")).unwrap(), Aim::default());
        aim.change = change;
        let tuned = tune_roster(&roster, "Hero", &aim, &unwatched).unwrap().monsters.remove(0);
        assert!(tuned.reached, "{tuned:?}");
    }
}

#[test]
fn a_monster_never_has_the_heros_seat_where_the_seats_differ() {
    let sided =
        "moves.cut = { side = 'you', does = 'their.hp -= d4' }\nmoves.bite = { side = 'foe', does = 'their.hp -= d2' }";
    let roster = Roster::parse(b"name,hp\nHero,5\nRat,3\nWolf,6", &equals(5, sided)).unwrap();
    let table = Table::new(&roster, &unwatched).unwrap();
    assert_eq!((table.rows.join(" "), table.columns.join(" ")), ("Hero".to_owned(), "Rat Wolf".to_owned()));
}

#[test]
fn with_no_roster_the_rules_own_foe_is_tuned() {
    let (rules, mut aim) = (built_in("d20"), Aim::default());
    (aim.target, aim.change) = (Some(0.6), vec!["hp".to_owned()]);
    let found = tune_foes(&rules, &rules.fighter("20/16/5/d8+3/1").unwrap(), None, &aim, &unwatched).unwrap();
    let after_hp = |fighter: &str| fighter.split([' ', ',']).skip(1).take(4).collect::<Vec<_>>().join(",");
    let own = Question::new(&rules).fighters().unwrap().foe;
    assert_eq!(after_hp(&found.foes[0].fighter.to_string()), after_hp(&own));
}

#[test]
fn tuning_changes_the_sign_of_no_value() {
    let cast = "name,hp,armour,attack,damage,potions,habit\nPage,9,11,4,d4+3,1,\nKnight,25,16,3,d4+3,0,careful";
    let mut aim = Aim::default();
    aim.target = Some(0.6);
    let tuned = tune_roster(&Roster::parse(cast.as_bytes(), &built_in("d20")).unwrap(), "Page", &aim, &unwatched);
    let knight = tuned.unwrap().monsters.remove(0);
    assert!(knight.reached && !knight.after.fighter.to_string().contains('-'), "{knight:?}");
}

#[test]
fn a_policy_has_a_row_for_each_position() {
    let table = policy(&Question::new(&hands()).against("heavy"), &unwatched).unwrap();
    assert_eq!(table.csv.lines().collect::<Vec<_>>(), ["turn,your_hp,foe_hp,move,win", "1,1,1,paper,0.5"]);
    let mixed = policy(&Question::new(&hands()).against("perfect"), &unwatched).unwrap();
    assert!(mixed.csv.contains("0.333333333,0.333333333,0.333333333,0.5"), "{}", mixed.csv);
    // Osborne's figure for three armies a side.
    let siege = policy(&Question::between(&built_in("siege"), "5", "5"), &unwatched).unwrap();
    assert!(siege.csv.contains("\n3,3,assault,0.470251092"), "{}", siege.csv);
}

const CAST: &str = "name,hp,armour,attack,damage,potions,target\nHero,20,16,+5,1d8 + 3,0,\nOrc,15,13,+5,d12+3,0,50%\n";

#[test]
fn a_roster_has_the_columns_of_its_rules() {
    let table = Table::new(&Roster::parse(CAST.as_bytes(), &built_in("d20")).unwrap(), &unwatched).unwrap();
    let alone = Question::between(&built_in("d20"), "20/16/5/d8+3/0", "15/13/5/d12+3/0");
    assert_near(table.best[0][1], alone.odds().unwrap().win);
    assert_near(table.random[0][1], alone.playing("random").odds().unwrap().win);
}

#[test]
fn a_bad_cell_asks_for_a_number_even_where_the_rules_name_some() {
    let rules = "version = 2\nattributes = ['hp']\nlife = 'hp'\nyou.hp = 1\nfoe.hp = 1\ntables.giant = 9\n\
                 moves.hit.does = 'their.hp -= 1'";
    let error = Roster::parse(b"name,hp\nOx,about 3", &Rules::from_toml(rules).unwrap()).unwrap_err();
    assert_eq!(error.suggestion(), Some("write a whole number, or a name from the rules' tables: use one of giant"));
}

#[test]
fn tuning_changes_only_what_it_may_and_tells_of_the_best_single_move() {
    let (rules, mut aim) = (built_in("d20"), Aim::default());
    (aim.change, aim.within) = (vec!["hp".to_owned()], Some(0.02));
    let tuned = tune_roster(&Roster::parse(CAST.as_bytes(), &rules).unwrap(), "Hero", &aim, &unwatched).unwrap();
    let orc = &tuned.monsters[0].after;
    assert!(
        tuned.monsters[0].reached && orc.fighter.to_string().ends_with(",armour=13,attack=5,damage=d12+3,potions=0"),
        "{orc:?}"
    );
    let (question, single) =
        (Question::between(&rules, "20/16/5/d8+3/0", &orc.fighter), orc.best_single_move.as_ref().unwrap());
    assert!((question.odds().unwrap().win - 0.5).abs() <= 0.02);
    assert_near(single.win, question.playing(&single.name).odds().unwrap().win);

    (aim.target, aim.change) = (Some(0.57), Vec::new());
    let siege = built_in("siege");
    let foes = tune_foes(&siege, &siege.fighter("10").unwrap(), None, &aim, &unwatched).unwrap();
    assert_eq!(foes.foes[0].fighter.to_string(), "armies=10");
}

#[test]
fn a_plateau_does_not_end_the_search() {
    let cast = Roster::parse(b"name,str,con,dex,habit,target\nOgre,7,8,15,charger,80%", &built_in("arena")).unwrap();
    let tuned = tune_roster(&cast, "6/14/12", &Aim::default(), &unwatched).unwrap();
    assert!(tuned.monsters[0].reached && (tuned.monsters[0].after.win - 0.8).abs() <= 0.01, "{:?}", tuned.monsters);
}

#[test]
fn a_slow_cell_gets_more_work_and_no_unproved_figure_is_printed() {
    let cast = Roster::parse(b"name,str,con,dex\nSpark,1,10,20\nColossus,25,30,20", &Rules::default()).unwrap();
    let table = Table::new(&cast, &unwatched).unwrap();
    let (cell, alone) =
        (table.best_chance(0, 1), Question::between(&Rules::default(), "1/10/20", "25/30/20").odds().unwrap());
    assert!(cell.low > 0.9 && cell.low <= alone.chance().high && alone.win <= cell.high + 1e-9, "{cell:?} {alone:?}");
    assert_eq!(
        [Chance::new(0.063, 0.937), Chance::new(0.063, 1e-9)].map(|chance| chance.to_string()),
        ["6.3% to 100.0%", "6.3%"]
    );
}

#[test]
fn a_watcher_can_cancel_any_long_question() {
    let (stop, long) = (|_| ControlFlow::Break(()), Question::between(&Rules::default(), "5/100/10", "8/110/10"));
    let errors = [
        long.odds_with(&stop).err(),
        long.career_with(2, &stop).err(),
        grade(&long, "stab", &stop).err(),
        policy(&long, &stop).err(),
        audit(&built_in("arena"), &[], &stop).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Cancelled); 5]);
}

fn ask(engine: &mut Engine, request: Value) -> Value {
    serde_json::from_str(&engine.answer(request.to_string().as_bytes())).unwrap()
}

#[test]
fn the_engine_has_every_tool_for_any_rules() {
    let (engine, siege) = (&mut Engine::new(1), json!({ "rules": "siege", "you": 3, "foe": "3" }));
    assert_near(ask(engine, json!({ "type": "odds", "question": siege }))["win"].as_f64().unwrap(), 0.470251091747);
    let requests = [
        (json!({ "type": "policy", "question": siege }), "policy"),
        (json!({ "type": "grade", "habit": "echo", "question": { "rules": "standoff" } }), "grade"),
        (json!({ "type": "audit", "rules": "standoff", "matches": ["1"] }), "audit"),
        (json!({ "type": "balance", "rules": "d20", "roster": CAST }), "balance"),
        (
            json!({ "type": "tune_roster", "rules": "d20", "roster": CAST, "hero": "Hero", "aim": { "change": ["hp"] } }),
            "tuned_roster",
        ),
        (json!({ "type": "tune_foes", "rules": "siege", "hero": 5, "aim": { "target": 0.5 } }), "tuned_foes"),
        (
            json!({ "type": "tune_recovery", "question": { "rules": "d20" }, "bouts": 2, "aim": { "target": 0.45 } }),
            "tuned_recovery",
        ),
    ];
    for (request, kind) in requests {
        let reply = ask(engine, request);
        assert_eq!(reply["type"], kind, "{reply}");
    }
}

#[test]
fn a_fault_in_rules_has_one_shape_in_every_request() {
    let (engine, rules) = (&mut Engine::new(1), "version = 1\nbout.step = 1");
    let alone = ask(engine, json!({ "type": "rules", "rules": rules }));
    assert_eq!((&alone["line"], &alone["suggestion"]), (&json!(2), &json!("did you mean `steps`?")));
    assert_eq!(ask(engine, json!({ "type": "odds", "question": { "rules": rules } })), alone);
    assert_eq!(ask(engine, json!({ "type": "start", "setup": { "game": "gladiators", "rules": rules } })), alone);
}

#[test]
fn a_whole_number_may_be_written_as_a_decimal() {
    let engine = &mut Engine::new(1);
    let started = ask(engine, json!({ "type": "start", "seed": 7.0, "setup": { "game": "gladiators" } }));
    let record = ask(engine, json!({ "type": "save", "game": 1.0 }))["record"].to_string();
    let as_decimals = record
        .replace("\"version\":1", "\"version\":1.0")
        .replace("\"version\":3", "\"version\":3.0")
        .replace("\"strength\":5", "\"strength\":5.0");
    let loaded = ask(engine, json!({ "type": "load", "record": serde_json::from_str::<Value>(&as_decimals).unwrap() }));
    assert!(as_decimals != record && loaded["view"] == started["view"], "{loaded}");
}

/// Solved afresh on each of its hundreds of turns, this took minutes.
#[test]
fn a_fight_of_long_waits_is_answered() {
    let setup = json!({ "you": { "fighter": "5/1/20" }, "foe": { "fighter": "8/11/19" } });
    let reply = ask(&mut Engine::new(1), json!({ "type": "fight", "seed": 1, "setup": setup }));
    assert!(reply["view"]["phase"] == "over" || reply["kind"] == "too_large", "{reply}");
}
