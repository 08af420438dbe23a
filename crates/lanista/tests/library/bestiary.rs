//! Heroes against a whole bestiary.

use lanista::design::{Roster, Table, TableQuestion};
use lanista::duel::Rules;
use lanista::odds::{Question, unwatched};

use crate::common::{assert_near, built_in};

/// You win with your share of the two skills, and it costs you his. A skill of 13 is a fault.
const TOSS: &str = "version = 2\nattributes = ['hp', 'skill']\nlife = 'hp'\n[moves.toss]\nside = 'you'\ndoes = '''
if chance(my.skill / (my.skill + their.skill) + 0 / (their.skill + their.hp - 14)): their.hp = 0; my.hp -= their.skill
else: my.hp = 0'''";

fn table(rules: &Rules, csv: &str, ask: impl FnOnce(&mut TableQuestion)) -> lanista::Result<Table> {
    let mut asked = TableQuestion::default();
    ask(&mut asked);
    Table::asked(&Roster::parse(csv.as_bytes(), rules).unwrap(), &asked, &unwatched)
}

fn heroes(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[test]
fn a_bestiary_has_costs_and_means_and_names_those_who_beat_all() {
    let csv = "name,hp,skill\nAnn,20,3\nBob,20,6\nRat,1,1\nDragon,1,9\n<i>Ox</i>,1,3\n";
    let table = table(&Rules::from_toml(TOSS).unwrap(), csv, |asked| {
        (asked.heroes, asked.detail) = (heroes(&["Ann", "Bob"]), true)
    })
    .unwrap();
    assert_near(table.row_means[0].unwrap(), 0.5);
    assert_near(table.column_means[1].unwrap(), (0.25 + 0.4) / 2.0);
    assert_near(table.cost.as_ref().unwrap()[1][1].unwrap(), 9.0);
    assert_eq!((&table.beats_all, &table.loses_to_all), (&heroes(&["Dragon"]), &heroes(&["Rat"])));
    let report = table.report();
    assert_eq!(
        report.charts[0].table()[..3],
        [
            ["Foe \\ hero", "Ann", "Bob", "Mean"],
            ["Dragon", "25.0%", "40.0%", "32.5%"],
            ["<i>Ox</i>", "50.0%", "66.7%", "58.3%"]
        ]
    );
    assert!(!report.to_html().contains("<i>") && report.to_html().contains("&lt;i&gt;Ox"));
}

#[test]
fn a_bad_pairing_is_named_and_costs_only_its_own_cell() {
    // The two imps differ only in life, and so would share a solve.
    let (rules, csv) = (Rules::from_toml(TOSS).unwrap(), "name,hp,skill\nAnn,20,13\nImp,1,13\nBig imp,2,13\n");
    let found = table(&rules, csv, |asked| asked.heroes = heroes(&["Ann"])).unwrap();
    assert_eq!(
        (&found.best[0][..], &found.best_bounds[0][..], found.row_means[0]),
        (&[0.0, 0.5][..], &[1.0, 0.0][..], Some(0.5))
    );
    assert_eq!((found.faults.len(), found.faults[0].foe.as_str()), (1, "Imp"));
    assert!(
        found.notices.iter().any(|notice| notice.starts_with("`Ann` against `Imp` has no answer: ")),
        "{:?}",
        found.notices
    );
    assert!(found.to_csv().contains("\nbest,Ann,,0.5"));
    assert!(table(&rules, "name,hp,skill\nImp,1,13\n", |_| ()).unwrap_err().line().is_some());
}

#[test]
fn the_play_of_both_sides_can_be_chosen() {
    let (rules, csv) = (built_in("d20"), "name,hp,armour,attack,damage,potions\nAnn,14,15,4,d8,1\nOrc,2d4,12,3,d6,0\n");
    let table = table(&rules, csv, |asked| {
        (asked.heroes, asked.detail, asked.slips) = (heroes(&["Ann"]), true, Some(0.2));
        (asked.tactic, asked.opponent) = (Some("careful".into()), Some("lunge".into()));
    });
    let mut question = Question::between(&rules, "14/15/4/d8/1", "2d4/12/3/d6/0").playing("careful").against("lunge");
    (question.slips, question.cost) = (Some(0.2), true);
    let (table, odds) = (table.unwrap(), question.odds().unwrap());
    assert_near(table.best[0][0], odds.win);
    assert_near(table.cost.as_ref().unwrap()[0][0].unwrap(), odds.cost.unwrap());
    assert_near(table.length.as_ref().unwrap()[0][0].unwrap(), odds.length.unwrap());
    assert!(table.to_csv().contains("\ncareful,Ann,"));
}
