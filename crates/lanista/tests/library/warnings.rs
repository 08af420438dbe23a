//! Rules that run but cannot be meant draw a warning, and sound ones draw none.

use lanista::duel::Rules;
use lanista::odds::Question;

use crate::common::{assert_near, built_in};

/// Five lines, so that what is added starts on line 6.
const PREAMBLE: &str = "version = 2
attributes = ['hp', 'might', 'armour']
life = 'hp'
you = { hp = 10, might = 3, armour = 2 }
foe = { hp = 10, might = 3, armour = 2 }
";

fn with(rest: &str) -> Rules {
    Rules::from_toml(&format!("{PREAMBLE}{rest}")).unwrap()
}

/// The script starts on line 7.
fn hitting(script: &str) -> Rules {
    with(&format!("moves.hit.does = '''\n{script}\n'''\n[moves.guard]"))
}

#[track_caller]
fn assert_warns(rules: &Rules, line: usize, words: &str) {
    let warnings = rules.warnings();
    let found = warnings.iter().any(|warning| warning.line() == Some(line) && warning.to_string().contains(words));
    assert!(found, "`{words}` is not said of line {line}: {warnings:#?}");
    let notices = Question::new(rules).odds().unwrap().notices;
    assert!(notices.iter().any(|notice| notice.contains(&format!("ine {line}"))), "{notices:?}");
}

#[test]
fn a_slip_in_a_script_is_named_with_its_line() {
    let slips = [
        ("their.hp =- 3", 7, "-="),
        ("if chance(50): their.hp -= 3", 7, "50 / 100"),
        ("if d20 in (1-10): their.hp -= 3", 7, "range"),
        ("if their.move != hit or their.move != guard: their.hp -= 3", 7, "always"),
        ("their.hp -= d6\nif their.hp < 0: my.hp += 3", 8, "never"),
        ("their.hp -= d6\nmy.might = my.might + 1", 8, "counter"),
        ("their.hp -= d6 - their.armour", 7, "+="),
        ("their.hp -= 6d10>=8", 7, "6d10cs>=8"),
        ("if d20 + my.might >= 20: their.hp -= 4\nelif d20 + my.might >= 10: their.hp -= 2", 8, "let"),
        ("their.hp = their.hp - (d6 - their.armour)", 7, "max(0"),
        ("their.hp -= 1\ntheir.armour -= d4 - 2", 8, "max(0"),
        ("their.hp -= min(0, d6 - their.armour)", 7, "never takes"),
        ("if d20 + my.might >= 20: their.hp -= 4\nelif my.might + d20 >= 10: their.hp -= 2", 8, "let"),
        ("if d20 >= 20: their.hp -= 4\nelse:\n  if d20 >= 10: their.hp -= 2", 9, "let"),
        ("if d20 >= 5 and d20 <= 10: their.hp -= 4", 7, "let"),
        ("if my.hp / full(my.hp) < 50: their.hp -= 4", 7, "always"),
        ("their.hp -= 1\nif my.hp > full(my.hp): their.hp -= 4", 8, "never"),
        ("their.hp -= 1\nif my.move == guard: their.hp -= 4", 8, "never"),
        ("let blow = d6\ntheir.hp -= 2", 7, "blow"),
        ("their.hp -= 1\nif d6 > 6: their.hp -= 3", 8, "never"),
    ];
    for (script, line, words) in slips {
        assert_warns(&hitting(script), line, words);
    }
}

#[test]
fn a_slip_among_the_keys_is_named_with_its_line() {
    let hit = "moves.hit.does = 'their.hp -= d6'\n";
    assert_warns(&with(&format!("{hit}[tables]\nturn_limit = 3")), 8, "[bout]");
    let bought = "moves.shed.does = 'my.armour -= 1'\nrewards.shop.does = 'my.armour += 1'";
    let with_none = format!("{PREAMBLE}{hit}{bought}").replace("armour = 2", "armour = 0");
    assert_warns(&Rules::from_toml(&with_none).unwrap(), 8, "full");
    assert_warns(&Rules::from_toml("version = 2\nextends = 'd20'\n[moves.strik]\nhelp = 'x'").unwrap(), 3, "strike");
    assert_warns(&with(&format!("{hit}[moves.guard]\n[habits]\ndull = 'play hit; play guard'")), 9, "never runs");
    assert_warns(&with("bout.turn_limit = 10\nmoves.hit.does = 'their.hp -= 2 if turn > 30 else 1'"), 7, "never");
    let dropped = "version = 2\nextends = 'd20'\nattributes = ['hp', 'armour', 'attack', 'damage', 'potions', 'fire']\ndice = ['fire']\nyou.fire = 'd6'\nfoe.fire = 'd6'";
    assert_warns(&Rules::from_toml(dropped).unwrap(), 4, "`damage`");
    let undeclared = "version = 2\nattributes = ['hp', 'blow']\nlife = 'hp'\nyou = { hp = 9, blow = 'd8' }
        foe = { hp = 9, blow = 3 }\nmoves.hit.does = 'their.hp -= my.blow'";
    assert_warns(&Rules::from_toml(undeclared).unwrap(), 4, "dice");
}

#[test]
fn the_built_in_rules_draw_no_warning() {
    for name in Rules::built_in_names() {
        assert_eq!(built_in(name).warnings(), [], "{name}");
    }
}

#[test]
fn sound_rules_draw_no_warning() {
    let sound = [
        "their.hp -= max(0, d6 - their.armour)",
        "let blow = d6\nif blow > their.armour: their.hp = their.hp - (blow - their.armour)",
        "if d100 <= their.armour * 5: say 'Dodged.'\nelif d100 <= my.might * 20: their.hp -= 2",
        "if d6 >= 3 and d6 >= 4: their.hp -= 2",
        "if chance(my.might / 10): their.hp -= 2",
    ];
    for script in sound {
        assert_eq!(Question::new(&hitting(script)).odds().unwrap().notices, [""; 0], "{script}");
    }
    assert_eq!(
        Rules::from_toml("version = 2\nextends = 'd20'\nmoves.plunge.does = 'their.hp -= 1'").unwrap().warnings(),
        []
    );
}

#[test]
fn a_fighters_percentage_is_no_chance() {
    let notices =
        Question::between(&hitting("if chance(my.might): their.hp -= 2"), "9/75/0", "9/40/0").odds().unwrap().notices;
    assert!(notices.concat().contains("divide by 100"), "{notices:?}");
}

#[test]
fn a_blow_that_armour_more_than_stops_heals_nobody() {
    let win = |script| Question::between(&hitting(script), "10/3/2", "10/3/4").odds().unwrap().win;
    assert_near(win("their.hp -= d6 - their.armour"), win("their.hp -= max(0, d6 - their.armour)"));
    assert!((win("their.hp -= d6 - their.armour") - 0.1792).abs() < 5e-5);
}

#[test]
fn d00_has_a_hundred_faces_and_a_table_may_hold_a_fraction() {
    let one_blow = |blow: &str| {
        let rules = with(&format!(
            "bout.turn_limit = 1\nmoves.hit = {{ side = 'you', does = 'their.hp -= {blow}' }}\ntables.crit = 1.5"
        ));
        Question::between(&rules, "1/0/0", "61/0/0").odds().unwrap().win
    };
    assert_near(one_blow("d00"), 0.4);
    assert_near(one_blow("crit * 2 * d30"), 10.0 / 30.0);
}
