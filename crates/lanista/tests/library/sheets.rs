//! A sheet is never misread in silence.

use crate::common::*;
use lanista::design::{Aim, Roster, Table, tune_roster};
use lanista::duel::Rules;
use lanista::odds::unwatched;

const HEADER: &str = "name,strength,constitution,dexterity";

fn parse(csv: &[u8]) -> lanista::Result<Roster> {
    Roster::parse(csv, &Rules::default())
}

/// The characters as `A 5/10/10`, and the notices as one text.
#[track_caller]
fn read(sheet: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let roster = parse(sheet.as_ref()).unwrap();
    let cast =
        roster.characters().iter().map(|character| format!("{} {}", character.name, in_order(&character.fighter)));
    (cast.collect(), roster.notices().join("\n"))
}

#[track_caller]
fn assert_names(notices: &str, wanted: &[&str]) {
    assert!(wanted.iter().all(|words| notices.contains(words)), "{wanted:?} are not all in: {notices}");
}

#[test]
fn a_plain_sheet_has_no_notice() {
    assert_eq!(read(format!("{HEADER},habit,target,\nZoë,5,10,10,,,\n\nMax,7,12,10,parry,70%,\n")).1, "");
}

#[test]
fn rows_follow_the_headings_above_them() {
    let sheet = format!("{HEADER}\nA,5,10,10\n\nMonsters\nDEX,Name,STR,CON,habit\n10,B,8,11,parry\n");
    let (cast, notices) = read(&sheet);
    assert_eq!(cast, ["A 5/10/10", "B 8/11/10"]);
    assert_names(&notices, &["row 4 (`Monsters`)", "headings for the rows below: row 5"]);
    assert_eq!(parse(sheet.as_bytes()).unwrap().characters()[1].habit.as_deref(), Some("parry"));

    let partial = parse(format!("{HEADER}\nA,5,10,10\nname,dex,str,luck\nB,10,8,11").as_bytes());
    assert_names(partial.unwrap_err().message(), &["row 3", "no `constitution` column"]);
}

#[test]
fn a_near_heading_is_read_or_named() {
    let (cast, notices) = read("Monster name,Strenght,CON (1-20),dex,habits,Tagret,STR mod,\nA,5,11,10,parry,70%,1,x");
    assert_eq!(cast, ["A 5/11/10"]);
    assert_names(
        &notices,
        &[
            "Column A (`Monster name`) is read as name",
            "Column B (`Strenght`) is read as strength",
            "Column C (`CON (1-20)`) is read as constitution",
            "Column E (`habits`) is ignored. To have it read, head it `habit`",
            "Column F (`Tagret`) is ignored. To have it read, head it `target`",
            "G (`STR mod`) and H (no heading) are ignored",
        ],
    );
}

#[test]
fn a_summary_is_skipped_and_named() {
    let summaries = [
        "Grand Total,12,22,20",
        "TOTAL:,12,22,20",
        ",12,22,20",
        "Average,6,11,10",
        "Итого,12,22,20",
        "Subtotal,12,22,20\nGrand Total,12,22,20",
        "Min,5,10,10\nMax,7,12,10",
    ];
    for summary in summaries {
        let (cast, notices) = read(format!("{HEADER}\nA,5,10,10\nB,7,12,10\n{summary}\n"));
        assert_eq!(cast, ["A 5/10/10", "B 7/12/10"], "{summary}");
        assert_names(&notices, &["Skipped, as a summary", "row 4"]);
    }
    let groups = "A,5,10,10\nB,6,11,10\nMen total,11,21,20\nC,1,2,3\nRats total,1,2,3\nAverage,4,7.67,7.67";
    assert_eq!(read(format!("{HEADER}\n{groups}")).0, ["A 5/10/10", "B 6/11/10", "C 1/2/3"]);
}

#[test]
fn a_character_who_only_looks_like_a_summary_stays() {
    for (row, is_doubted) in
        [("Total,9,9,9", true), ("Giant,12,22,20", true), ("Max,7,12,10", true), ("Average Joe,6,11,10", false)]
    {
        let (cast, notices) = read(format!("{HEADER}\nA,5,10,10\nB,7,12,10\n{row}\n"));
        assert_eq!((cast.len(), notices.contains("may be a summary")), (3, is_doubted), "{row}");
    }
}

#[test]
fn another_alphabets_code_page_is_read() {
    let (cast, notices) = read([HEADER.as_bytes(), b"\r\nOx,1,1,1\r\n\xc2\xe8\xf2\xff\xe7\xfc,6,12,10\r\n"].concat());
    assert_eq!(cast[1], "Витязь 6/12/10");
    assert_names(&notices, &["windows-1251", "`Витязь`", "CSV UTF-8"]);
}

#[test]
fn rows_with_no_scores_are_each_named() {
    let gaps: String = (1..=53).map(|number| format!("Mist {number},,-,n/a\n")).collect();
    let (cast, notices) = read(format!("name,str,dex,con\nRanger,6,10,12\n{gaps}Boar,7,8,10\n"));
    assert_eq!(cast, ["Ranger 6/12/10", "Boar 7/10/8"]);
    assert_names(&notices, &["no scores: row 3 (`Mist 1`)", "and row 55 (`Mist 53`)."]);
}

#[test]
fn a_modifier_is_not_part_of_a_score() {
    let (cast, notices) = read("name,str,dex,con\nRanger,14 (+2),10(+0),7 (−2)\n");
    assert_eq!(cast, ["Ranger 14/7/10"]);
    assert_names(&notices, &["`14 (+2)` is read as `14`"]);
    assert!(parse(b"name,str,dex,con\nRanger,14 (18),10,7\n").is_err(), "either figure may be meant");
}

#[test]
fn every_bad_cell_is_listed_at_once() {
    let rows: String = (2..=300).map(|row| format!("N{row},x,10,y\n")).collect();
    let error = parse(format!("{HEADER}\n{rows}").as_bytes()).unwrap_err();
    assert_names(error.message(), &["598 cells", "row 2, column B (strength): `x`", "row 3, column D", "B300, D300"]);

    let habits = parse(format!("{HEADER},habit\nA,1,1,1,shy\nB,1,1,1,bold").as_bytes());
    assert_names(habits.unwrap_err().message(), &["row 2, column E", "row 3, column E"]);
}

#[test]
fn a_missing_column_is_told_with_the_headings_that_were_found() {
    let error = parse(b"name,str,hp,agility\nA,1,1,1").unwrap_err();
    assert_names(error.message(), &["`constitution`", "`dexterity`", "not used: `hp`, `agility`"]);
    assert_names(parse(b"wer,kraft\nA,1").unwrap_err().message(), &["`wer` and `kraft`"]);
}

#[test]
fn the_tools_pass_the_notices_on_and_tuning_keeps_the_sheets_shape() {
    let sheet = format!("{HEADER}\nHero,5,10,10\nMist,,,\nname,dex,str,con\nOx,10,8,11\n");
    let (roster, mut aim) = (parse(sheet.as_bytes()).unwrap(), Aim::default());
    aim.target = Some(0.7);
    let tuned = tune_roster(&roster, "Hero", &aim, &unwatched).unwrap();
    assert_eq!([&Table::new(&roster, &unwatched).unwrap().notices, &tuned.notices], [roster.notices(); 2]);
    assert_eq!(read(&tuned.csv).0[1], format!("Ox {}", in_order(&tuned.monsters[0].after.fighter)));
    assert!(tuned.monsters[0].after.fighter != fighter("8/11/10") && tuned.csv.contains("Mist"));
}

#[test]
fn a_rule_file_reads_alike_from_windows_or_a_web_page() {
    let arena = Rules::built_in_file("arena").unwrap();
    assert_eq!(Rules::from_toml(&arena.replace('\n', "\r\n")).unwrap(), built_in("arena"));
    let pasted = "```toml\nversion\u{a0}=\u{a0}1\nextends = \"arena\"\n```\n";
    assert_eq!(Rules::from_toml(pasted).unwrap(), Rules::from_toml("version = 1\nextends = 'arena'").unwrap());
}

/// Rules in which each side can only strike.
fn plain_d20() -> Rules {
    let without = "moves = { lunge = false, drink = false, flee = false }\nhabits.careful = false";
    Rules::from_toml(&format!("version = 2\nextends = 'd20'\n{without}")).unwrap()
}

fn bestiary(rows: &str) -> lanista::Result<Roster> {
    let csv = format!("name;hp;armour;attack;damage;potions\nHero;22;15;4;1d8+2;0\n{rows}");
    Roster::parse(csv.as_bytes(), &plain_d20())
}

/// The figures are those of a separate solver.
#[test]
fn a_stat_block_is_read_as_a_player_reads_it() {
    let monsters = [
        ("30;13;5;1-8;0", 0.597_145),
        ("26 (4d8 + 8);13 (hides);+4;7 (1d10 + 2) slashing;0", 0.422_163),
        ("23;13;4;2W4+2;0", 0.530_929),
        ("24;12;5;2d4+1;", 0.600_905),
        ("24;12;5;2d4+1;—", 0.600_905),
    ];
    for (cells, win) in monsters {
        let table = Table::new(&bestiary(&format!("Monster;{cells}")).unwrap(), &unwatched).unwrap();
        assert!((table.best[0][1] - win).abs() < 1e-6, "{cells}: {}", table.best[0][1]);
    }
}

#[test]
fn a_range_that_two_rolls_could_give_is_refused_with_both() {
    assert_names(&bestiary("Ooze;30;13;5;2-12;0").unwrap_err().to_string(), &["row 3", "2d6", "d11 + 1"]);
    for either in ["1d6/1d8", "1/2"] {
        assert_names(&bestiary(&format!("Ooze;30;13;5;{either};0")).unwrap_err().to_string(), &["two values"]);
    }
    assert_eq!(in_order(&bestiary("Ooze;30;13;5;1-6 + 2;0").unwrap().characters()[1].fighter), "30/13/5/d6+2/0");
}

#[test]
fn a_gap_takes_the_rules_value_and_a_row_that_does_not_apply_is_skipped() {
    let roster = bestiary("Reed;24;12;5;2d4+1;\nMoss;6;5;0;N/A;0\nSwarm;varies;5;0;d4;0").unwrap();
    assert_eq!(roster.characters().len(), 2);
    assert_eq!(parse(format!("{HEADER},habit\nA,1,1,1,N/A").as_bytes()).unwrap().characters()[0].habit, None);
    assert_names(&roster.notices().join("\n"), &["potions", "`Moss`", "`Swarm`"]);
}
