//! Named fighters, defaults, moves that belong to a fighter, and the rosters that have them.

use lanista::Side;
use lanista::design::{Roster, Table};
use lanista::duel::Rules;
use lanista::odds::{Question, unwatched};
use lanista::play::{Command, DuelSetup, Entrant, Game};
use lanista::story::{Answer, Host};

use crate::common::{assert_near, built_in};

/// Each move wins at once with a chance of its own, so the odds tell which one a fighter has.
const FILE: &str = "version = 2
    attributes = ['hp', 'armour', 'bite']
    life = 'hp'
    dice = ['bite']
    defaults = { armour = 0, bite = 'd4' }
    you = { hp = 10, armour = 2, moves = ['cut'] }
    foe = { hp = 4, moves = ['wait'] }
    bout = { turns = 'in-order', turn_limit = 1 }
    moves.wait = {}
    moves.cut = { side = 'you', does = 'if chance(1 / their.hp): end win' }
    moves.fire_blast.does = 'if chance(0.9): end win'
    fighters.ogre = { hp = 20, armour = 1, moves = ['wait', 'fire_blast'], habit = 'wait', label = 'THE OGRE' }
    fighters.troll = { hp = 'd2', moves = [] }
    fighters.ghost = { hp = 5 }\n";

fn rules(more: &str) -> Rules {
    Rules::from_toml(&format!("{FILE}{more}")).unwrap()
}

fn win(you: &str, foe: &str) -> f64 {
    Question::between(&rules(""), you, foe).odds().unwrap().win
}

#[test]
fn a_fighter_is_a_name_or_changes_and_is_shown_so() {
    let rules = rules("");
    let shown = [
        ("ogre", "ogre"),
        ("The Ogre, HP = 14", "ogre,hp=14"),
        ("hp=30", "hp=30,armour=2,moves=cut"),
        ("bite=max(d4, d6),hp=3", "hp=3,armour=2,bite=max(d4,d6),moves=cut"),
        ("bite=2d6ro<=2,moves=wait,fire blast", "hp=10,armour=2,bite=2d6ro<=2,moves=wait+fire_blast"),
        ("7/0/3d6cs>=5", "hp=7,armour=0,bite=3d6cs>=5"),
        ("ghost,hp=2d6 + 1", "ghost,hp=2d6+1"),
    ];
    for (written, as_shown) in shown {
        let fighter = rules.fighter_for(Side::You, written).unwrap();
        assert_eq!(fighter.to_string(), as_shown);
        assert_eq!(rules.fighter_for(Side::You, as_shown).unwrap(), fighter);
    }
    let faults = [
        ("orge", "`ogre`"),
        ("hq=3", "`hp`"),
        ("hp=3,hp=4", "twice"),
        ("moves=cutt", "`cut`"),
        ("hp=d6-3", "from 1"),
        ("3/1", "hp=10"),
        ("ogre,moves=+cut", "all the moves"),
        ("ogre,hp+=5", "whole"),
        ("ogre,habit=cut", "opponent"),
    ];
    for (written, advice) in faults {
        assert!(
            rules.fighter_for(Side::You, written).is_err_and(|error| error.to_string().contains(advice)),
            "{written}"
        );
    }
    assert!(rules.fighter("armour=1").is_err_and(|error| error.message().contains("no hp")));
}

#[test]
fn moves_go_with_a_fighter_to_either_seat() {
    assert_near(win("hp=10", "hp=4"), 0.25);
    assert_near(win("10/0/d4", "8/0/d4"), 0.125);
    assert_near(win("ogre", "hp=4"), 0.9);
    assert_near(win("hp=10", "ogre"), 0.05);
    assert_near(win("troll", "hp=4"), 0.0);
    // One who names no moves has all those of his side.
    assert_near(win("ghost", "hp=4"), 0.9);
    assert_near(Question::between(&rules(""), "hp=5,moves=wait", "moves=cut").odds().unwrap().loss, 0.2);
    let question = Question::between(&rules(""), "hp=10", "ogre");
    for lacking in [question.clone().playing("fire_blast"), question.against("cut")] {
        assert!(lacking.odds().is_err_and(|error| error.message().contains("does not have the move")));
    }
    // The troll has 1 or 2.
    assert_near(win("hp=10", "troll"), 0.75);
}

#[test]
fn a_named_fighter_can_stand_on_a_ladder_and_in_a_saved_game() {
    let rules =
        rules("ladder = ['troll', { fighter = { name = 'ogre', hp = 2 } }, { name = 'RAT', fighter = 'hp=5' }]");
    assert_near(Question::new(&rules).career(3).unwrap().win, 0.75 * 0.5 * 0.2);

    let whole = "{ name = 'ogre', hp = 2, armour = 0, bite = 'd4' }";
    let seated = Rules::from_toml(&FILE.replace("{ hp = 4, moves = ['wait'] }", whole)).unwrap();
    assert_eq!(Question::new(&seated).fighters().unwrap().foe, "ogre,hp=2,armour=0 (habit: wait)");

    let mut setup = DuelSetup::career(&rules);
    (setup.you.fighter, setup.foe.fighter) = (Some("ogre,hp=3d6".into()), Some("ogre".into()));
    let mut game = Game::start(setup, 3).unwrap();
    game.play(Command::turn("wait")).unwrap();
    let (view, resumed) = (game.view(), Game::from_record(game.to_record().as_bytes()).unwrap());
    assert_eq!(resumed.view(), view);
    let view = view.duel().unwrap();
    assert_eq!((view.foe.name.as_str(), view.foe.driver.as_str(), view.moves.len()), ("THE OGRE", "wait", 2));

    let next = DuelSetup::bout(&rules, Entrant::new("A", &view.you.fighter), Entrant::new("B", "hp=4"));
    assert_eq!(Game::start(next, 1).unwrap().view().duel().unwrap().moves[1].name, "fire_blast");
}

#[test]
fn a_roster_has_other_headings_defaults_moves_and_hit_dice() {
    let rules = rules("headings.hp = ['Hit Points', 'Life']");
    let csv = b"Name,Life,Hit Points,Moves,Def\nHero,x,10,Cut,1\nMage,x,3,\"Wait, Fire Blast\",2\nRat,x,d2,,3\nBat,x,4 (d4 + 2),none,4";
    let roster = Roster::parse(csv, &rules).unwrap();
    let shown: Vec<_> = roster.characters().iter().map(|each| each.fighter.to_string()).collect();
    assert_eq!(
        shown,
        [
            "hp=10,armour=0,moves=cut",
            "hp=3,armour=0,moves=wait+fire_blast",
            "hp=d2,armour=0",
            "hp=4,armour=0,moves=none"
        ]
    );
    assert!(
        roster.notices().iter().any(|notice| notice.contains("no column: armour 0 and bite d4")),
        "{:?}",
        roster.notices()
    );
    let table = Table::of_heroes(&roster, &["Hero".into(), "Mage".into()], &unwatched).unwrap();
    table.best.concat().into_iter().zip([0.75, 0.25, 0.9, 0.9]).for_each(|(figure, right)| assert_near(figure, right));

    let chosen = Roster::parse(csv, &rules.with_column("armour", "def").unwrap()).unwrap();
    assert_eq!(chosen.characters()[1].fighter.get("armour"), Some(2));
    assert!(
        Roster::parse(csv, &rules.with_column("armour", "AC").unwrap())
            .is_err_and(|error| error.message().contains("no `AC` column"))
    );
    let refusal = Roster::parse(b"Name,Vigour,armour,CR\nRat,3,1,0", &rules).unwrap_err();
    assert!(refusal.message().contains("no `hp` column") && refusal.message().ends_with("`Vigour`, `CR`"), "{refusal}");
    assert!(
        Roster::parse(b"name,hp,moves\nRat,3,cutt", &rules).is_err_and(|error| error.to_string().contains("`cut`"))
    );
}

#[test]
fn an_empty_cell_takes_a_files_own_default_but_not_one_that_it_inherits() {
    let potions = |rules: &Rules| {
        let roster = Roster::parse(b"name,hp,armour,attack,damage,potions\nHero,20,16,5,d8,", rules).unwrap();
        roster.characters()[0].fighter.get("potions")
    };
    assert_eq!(potions(&built_in("d20")), Some(0));
    assert_eq!(potions(&Rules::from_toml("version = 2\nextends = 'd20'").unwrap()), Some(1));
}

#[test]
fn a_column_of_prose_about_moves_is_still_passed_over() {
    let roster =
        Roster::parse(b"name,hp,armour,attack,damage,potions,moves\nOrc,15,13,5,d12,0,30 ft.", &built_in("d20"))
            .unwrap();
    assert_eq!(roster.notices(), ["Column G (`moves`) is ignored."]);
}

#[test]
fn a_story_knows_the_named_fighters_and_rolls_each_once() {
    let rules = rules("");
    let roster = Roster::parse(b"name,hp,moves\nMage,3,fire_blast\nRat,d1000,", &rules).unwrap();
    let ask = |seed, call: &str, [a, b, c]: [&str; 3]| {
        Host::new(&rules, Some(&roster), seed).unwrap().call("lanista_ask", &["", call, a, b, c]).unwrap()
    };
    assert_eq!(ask(1, "odds_of", ["Mage", "ogre", "best"]), Answer::Number(90));
    let life = |seed| ask(seed, "attribute_of", ["Rat", "hp", ""]);
    assert!(life(1) == life(1) && life(1) != life(2) && ask(1, "full_attribute_of", ["rat", "hp", ""]) == life(1));
}

#[test]
fn a_cast_has_room_for_hundreds_of_moves() {
    let attributes: Vec<_> = (1..32).map(|number| format!("a{number}")).collect();
    let mut file =
        format!("version = 2\nattributes = {:?}\nlife = 'hp'\n", [&["hp".to_owned()], &attributes[..]].concat());
    file += "you = { hp = 9, moves = ['m3', 'm70', 'm255'] }\nfoe = { hp = 2, moves = ['m200'] }\n";
    file.extend(attributes.iter().map(|name| format!("defaults.{name} = 0\n")));
    file.extend((0..64).map(|number| format!("counters.c{number}.most = 9\n")));
    file.extend((0..256).map(|number| {
        format!(
            "moves.m{number} = {{ uses = 1, does = 'my.c{} += 1; their.hp -= chance({number} / 256)' }}\n",
            number % 64
        )
    }));
    let rules = Rules::from_toml(&file).unwrap();
    let [a, b, c] = [3.0, 70.0, 255.0].map(|number| number / 256.0);
    for opponent in ["random", "perfect"] {
        assert_near(
            Question::new(&rules).against(opponent).odds().unwrap().win,
            a * b + a * c + b * c - 2.0 * a * b * c,
        );
    }
    let mut game = Game::start(DuelSetup::career(&rules), 1).unwrap();
    game.play(Command::turn("m70")).unwrap();
    assert_eq!(game.view().duel().unwrap().foe.last.as_deref(), Some("m200"));
    assert!(Rules::from_toml(&(file + "moves.last_straw = {}")).is_err_and(|error| error.to_string().contains("256")));
}
