//! Rosters as spreadsheets save them, and the tools that read them.

use crate::common::*;
use lanista::design::{Aim, Roster, Table, audit, tune_foes, tune_recovery, tune_roster};
use lanista::duel::{Fighter, Rules};
use lanista::odds::{Question, unwatched};

const HEADER: &str = "name,strength,constitution,dexterity";

fn parse(csv: &[u8]) -> lanista::Result<Roster> {
    Roster::parse(csv, &Rules::default())
}

fn roster(rows: &str) -> Roster {
    parse(format!("{HEADER},habit,target\n{rows}").as_bytes()).unwrap()
}

fn aim(target: f64) -> Aim {
    let mut aim = Aim::default();
    aim.target = Some(target);
    aim
}

fn win(you: &Fighter, foe: &Fighter) -> f64 {
    Question::between(&Rules::default(), you, foe).odds().unwrap().win
}

#[test]
fn every_way_of_saving_reads_alike() {
    let clean = format!("{HEADER}\nZoë,7,12,10\n\"Ox, the\",9,14,0\n");
    let saved: [Vec<u8>; 8] = [
        format!("{HEADER}\nZoë,7E+00,1.2E+01,10\n\"Ox, the\",9,14,0\nTotal,16,26,10\n").into(),
        "\u{feff}sep=;\r\nName;Strength;Constitution;Dexterity\r\nZoë;7,0;12;10\r\nOx, the;9;14;0\r\n".into(),
        "My cast,,,\n\n,,,\n DEX , Name,notes,CON,STR\n10, Zoë ,\"two\nlines\",12.0,7\n,,,,\n0,\"Ox, the\",,14,9"
            .into(),
        "\"name\"\t\"strength\"\t\"constitution\"\t\"dexterity\"\rZoë\t7\t12\t10\rOx, the\t9\t14\t0\r".into(),
        format!(",{HEADER},\n,Zoë,7,12,10,\n,{HEADER},\n,\"Ox, the\",9,14,0,,,\n# drafted in May\n").into(),
        clean.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in saved {
        let roster = parse(&bytes).unwrap();
        let read: Vec<_> =
            roster.characters().iter().map(|character| (character.name.as_str(), character.fighter.clone())).collect();
        assert_eq!(read, [("Zoë", fighter("7/12/10")), ("Ox, the", fighter("9/14/0"))]);
    }
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    let faults = [
        ("A,7,12,10\n\n\nB,7.5,1,1", "row 5, column B (strength): `7.5`"),
        ("\"A\nB\",1,1,1\nC,1,1.000,1", "row 3, column C (constitution): `1.000` may be decimals or thousands"),
        (",7,12,10", "row 2, column A (name)"),
        ("Ox,1,1,1\nOX,2,2,2", "row 3, column A (name): `OX` is also the name in row 2"),
        ("A,7,0,12,10", "row 2, column E"),
        ("A,1,1,1\n\"B,1,1,1\nC,1,1,1", "row 3 opens a quote"),
        ("", "this one has 0"),
    ];
    for (rows, expected) in faults {
        let error = parse(format!("{HEADER}\n{rows}").as_bytes()).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
    let message = |csv: &str| parse(csv.as_bytes()).unwrap_err().to_string();
    assert!(message("name,strength,str,con,dex\nA,1,1,1,1").contains("columns B and C are both strength"));
    assert!(message("name,strength,dexterity\nA,1,1").contains("no `constitution` column"));
    assert!(message(&",".repeat(4_000_000)).contains("more than 16384 columns"));
    assert!(message(&format!("{HEADER},habit\nA,1,1,1,charger")).contains("`arena`"));
    let unknown = message(&format!("{HEADER},habit\nA,1,1,1,publishd"));
    assert!(unknown.contains("row 2, column E (habit)") && unknown.contains("`published`?"), "{unknown}");
}

#[test]
fn each_cell_of_the_table_is_that_bouts_odds() {
    let (rules, cast) = (Rules::default(), roster("A,5,10,10\nB,8,11,10\nC,5,6,10,random\nD,8,7,10,perfect"));
    let table = Table::new(&cast, &unwatched).unwrap();
    assert!((table.best[0][1] - 0.931_289_792_797).abs() < 1e-9, "Storm's figure for this pair");
    for (tactic, rows) in [("best", &table.best), ("random", &table.random)] {
        for (you, row) in table.characters.iter().zip(rows) {
            for (foe, cell) in table.characters.iter().zip(row) {
                let question =
                    Question::between(&rules, &you.fighter, &foe.fighter).against(foe.habit.as_ref().unwrap());
                assert!((question.playing(tactic).odds().unwrap().win - cell).abs() < 2e-9);
            }
        }
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_a_page_and_a_terminal() {
    let table = Table::new(&roster("=1+1,5,5,5\n<b>,5,5,5\n@A\u{1b}[2J,5,5,5"), &unwatched).unwrap();
    assert!(table.to_csv().starts_with("tactic,you,'=1+1,<b>,'@A\u{fffd}[2J\nbest,'=1+1,0."));
    assert!(table.to_html().contains("&lt;b&gt;") && !table.to_html().contains("<b>"));
}

#[test]
fn tuning_makes_the_smallest_change_that_meets_each_target() {
    let (hero, cast) = (&fighter("5/10/10"), roster("Hero,5,10,10\n=Wolf,7,11,10\nOx,9,12,8,,85%"));
    let tuned = tune_roster(&cast, "hero", &aim(0.7), &unwatched).unwrap();
    let written = parse(tuned.csv.as_bytes()).unwrap();
    assert_eq!(&written.find("Hero").unwrap().fighter, hero);
    for (monster, target) in tuned.monsters.iter().zip([0.7, 0.85]) {
        let (old, new) = (&monster.before.fighter, &written.find(&monster.name).unwrap().fighter);
        assert!(
            monster.reached
                && (win(hero, new) - target).abs() <= 0.01
                && (win(hero, new) - monster.after.win).abs() < 1e-8
        );
        let change = |f: &Fighter, name| f.get(name).unwrap().abs_diff(old.get(name).unwrap());
        let points = |f: &Fighter| change(f, "strength") + change(f, "constitution") + change(f, "dexterity");
        let all =
            (1..20).flat_map(|s| (1..25).flat_map(move |c| (0..20).map(move |d| fighter(&format!("{s}/{c}/{d}")))));
        assert!(all.filter(|other| points(other) < points(new)).all(|other| (win(hero, &other) - target).abs() > 0.01));
    }
}

#[test]
fn a_target_out_of_reach_is_said_to_be() {
    let harmless = roster("Dummy,1,3,0,duck");
    let tuned = tune_roster(&harmless, "5/10/10", &aim(0.5), &unwatched).unwrap();
    assert!(!tuned.monsters[0].reached && tuned.monsters[0].after.fighter == fighter("1/3/0"));
    assert!(!tune_foes(&Rules::default(), &fighter("2/3/5"), Some("duck"), &aim(0.5), &unwatched).unwrap().reached);
}

#[test]
fn the_foes_that_are_found_have_the_chance_that_was_asked() {
    let found = tune_foes(&Rules::default(), &fighter("5/10/10"), None, &aim(0.7), &unwatched).unwrap();
    assert!(
        found.foes.len() > 5
            && found.foes.iter().all(|foe| (win(&fighter("5/10/10"), &foe.fighter) - 0.7).abs() <= 0.01)
    );
}

#[test]
fn the_recovery_that_is_found_brackets_the_target() {
    let career = |points: &str| {
        let rules = rules(&format!(
            "foe = {{ strength = 9, constitution = 12, dexterity = 10 }}\nrecovery.points = '{points}'"
        ));
        Question::between(&rules, "5/10/10", "9/12/10")
    };
    let tuned = tune_recovery(&career("2-8"), 3, &aim(0.5), &unwatched).unwrap();
    let [less, more] = [0, 1].map(|side| career(&tuned.nearby[side].points).career(3).unwrap().win);
    assert_eq!(tuned.reached, (tuned.win - 0.5).abs() <= 0.01);
    assert!(less <= 0.5 && 0.5 <= more && (tuned.win - 0.5).abs() == (0.5 - less).min(more - 0.5));
    assert!(!tune_recovery(&career("2-8"), 2, &aim(0.999), &unwatched).unwrap().reached);
}

#[test]
fn no_ban_costs_anything_under_the_published_rules() {
    let audit = audit(&Rules::default(), &[], &unwatched).unwrap();
    assert!(audit.ban_cost.iter().all(|(_, &cost)| cost == 0.0) && !audit.passed, "{audit:?}");
    assert!((audit.best_habit_score - 0.5).abs() < 1e-9);
}

#[test]
fn a_bound_that_closes_slowly_is_not_passed_off_as_the_odds() {
    let (cast, mut aim) = (roster("A,5,1,20\nB,8,11,19"), aim(0.99));
    aim.within = Some(0.02);
    let tuned = tune_roster(&cast, "A", &aim, &unwatched).unwrap();
    assert!(tuned.monsters[0].after.fighter == fighter("8/11/19") && tuned.notices.len() == 1, "{tuned:?}");
    let table = Table::new(&cast, &unwatched).unwrap();
    assert!(table.best[0][1] > 0.99 && table.notices.len() == 1, "{table:?}");
}

#[test]
fn a_table_agrees_with_each_bout_alone_whatever_a_habit_reads_of_you() {
    for test in ["my.life > 2", "their.life > 2", "their.skill > 4", "full(their.life) > 3"] {
        let rules = Rules::from_toml(&format!(
            r#"
            version = 2
            attributes = ["life", "skill"]
            life = "life"
            bout.turn_limit = 8
            foe = {{ life = 3, skill = 3, habit = "moody" }}
            moves.cut.does = "their.life -= d10 <= my.skill"
            moves.swing.does = "their.life -= 2 * (d20 <= my.skill)"
            habits.moody = "play cut(turn), swing(9 if {test} else 1)"
            "#
        ))
        .unwrap();
        let fighters: Vec<_> = (1..=8).map(|skill| format!("{}/{skill}", 3 + skill % 2)).collect();
        let rows: String =
            fighters.iter().map(|fighter| format!("{fighter},{}\n", fighter.replace('/', ","))).collect();
        let roster = Roster::parse(format!("name,life,skill\n{rows}").as_bytes(), &rules).unwrap();
        let table = Table::new(&roster, &unwatched).unwrap();
        for (you, foe) in (0..8).map(|you| (you, 7 - you)) {
            let alone = Question::between(&rules, &*fighters[you], &*fighters[foe]).odds().unwrap();
            assert!((table.best[you][foe] - alone.win).abs() < 1e-9, "{test}: {you} against {foe}");
        }
    }
}
