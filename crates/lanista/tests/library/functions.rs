//! Functions, `again`, `uses`, `win_worth` and changed numbers. Each expected figure is worked out by hand.

use lanista::design::dice;
use lanista::duel::Rules;
use lanista::odds::{Measure, Odds, Question};
use lanista::play::{Command, DuelSetup, Game};

use crate::common::{assert_near, scripted};

const TEN_EACH: &str = "you.hp = 10\nfoe.hp = 10\n";

fn odds(rest: &str) -> Odds {
    Question::new(&scripted(&format!("{TEN_EACH}{rest}"))).odds().unwrap()
}

/// `rest` starts on line 6.
fn fault(rest: &str) -> lanista::Error {
    let rules = Rules::from_toml(&format!("version = 2\nattributes = ['hp']\nlife = 'hp'\n{TEN_EACH}{rest}"));
    rules.and_then(|rules| Question::new(&rules).odds()).unwrap_err()
}

#[test]
fn an_argument_is_rolled_once_and_belongs_to_its_call() {
    let functions = "bout.turn_limit = 1
        functions.twice = { takes = ['x'], gives = 'x + x' }
        functions.less = { takes = ['a', 'b'], gives = 'a - b' }
        functions.spoil = { takes = ['a'], does = 'a += 1; their.hp -= a' }\n";
    let wins = |script: &str| odds(&format!("{functions}moves.act = {{ side = 'you', does = '''\n{script}''' }}")).win;
    assert_near(wins("if twice(d6) == 12: end win"), 1.0 / 6.0);
    assert_near(wins("if twice(twice(d2)) == 8: end win"), 0.5);
    assert_near(wins("let a = 5; let b = 2\nif less(b, a) == -3 and less(less(9, 1), less(3, 1)) == 6: end win"), 1.0);
    assert_near(wins("let a = 2; spoil(a); spoil(a)\nif a == 2 and their.hp == 4: end win"), 1.0);
}

#[test]
fn a_fault_in_a_function_names_its_line_and_the_call() {
    let faults = [
        ("functions.hit = { does = 'their.hpp -= 1' }\nmoves.act.does = 'hit()'", "`hit()` on line 7"),
        (
            "functions.hit = { takes = ['x'], does = 'their.hp -= 1 / x' }\nmoves.act.does = 'hit(0)'",
            "`hit(0)` on line 7",
        ),
        (
            "functions.hit = { does = 'their.hp -= 1' }\nmoves.act.does = 'hit()'\nhabits.bad = 'hit()'",
            "`hit()` on line 8",
        ),
        ("functions.roll = { gives = 'd6' }\nmoves.act.when = 'roll() > 1'", "`roll()` on line 7"),
        ("functions.unused = { does = 'their.hpp -= 1' }\nmoves.act = {}", "hpp"),
    ];
    for (rest, named) in faults {
        let error = fault(rest);
        assert!(error.line() == Some(6) && error.message().contains(named), "{rest}: {error}");
    }
}

#[test]
fn again_keeps_the_go_and_holds_back_the_upkeep_but_counts_as_a_turn() {
    let rules = "bout = { turns = 'alternate', upkeep = 'my.hp -= 9' }
        moves.jab = { side = 'you', uses = 2, does = 'again; their.hp -= 3' }
        moves.hit = { side = 'you', does = 'their.hp -= 4' }
        moves.bite = { side = 'foe', does = 'their.hp -= 10' }";
    let found = odds(rules);
    assert_eq!((found.win, found.length, found.values["hit"]), (1.0, Some(3.0), 0.0));
    assert_eq!(odds(&rules.replace("uses = 2", "uses = 1")).win, 0.0);
    assert_eq!(odds(&rules.replace("upkeep", "turn_limit = 2, upkeep")).win, 0.0);
    assert!(fault("bout.turns = 'alternate'\nmoves.spin.does = 'again'").message().contains("never ends"));
    assert_eq!(odds("bout.turns = 'alternate'\nmoves.flurry.does = 'their.hp -= 1; again'").win, 1.0);
}

#[test]
fn each_fighter_has_his_own_uses_anew_in_every_bout() {
    let rules = scripted("you.hp = 9\nfoe.hp = 2\nmoves.shoot = { uses = 2, does = 'their.hp -= chance(1/2)' }");
    assert_near(Question::new(&rules).odds().unwrap().win, 0.25);
    assert_near(Question::new(&rules).career(2).unwrap().win, 1.0 / 16.0);

    let rules = scripted("you.hp = 9\nfoe.hp = 9\nmoves.wait = {}\nmoves.shout = { uses = 1, side = 'you' }");
    let mut game = Game::start(DuelSetup::career(&rules), 1).unwrap();
    game.play(Command::turn("shout")).unwrap();
    let view = Game::from_record(game.to_record().as_bytes()).unwrap().view();
    let view = view.duel().unwrap();
    assert_eq!((view.moves[1].available, view.moves[1].effect.as_str()), (false, "Used up"));
    assert_eq!((view.you.meters[0].text.as_str(), view.foe.meters.len()), ("0/1", 0));
}

#[test]
fn best_play_goes_for_the_wins_that_are_worth_most() {
    let moves = "moves.rush = { side = 'you', does = 'my.hp -= 6; their.hp = 0' }
        moves.feint = { side = 'you', does = '''if chance(0.7): end win\nelse: end loss''' }\n";
    assert_near(odds(moves).win, 1.0);
    // With a limit it is solved turn by turn.
    for limit in ["", "bout.turn_limit = 5\n"] {
        let found = odds(&format!("{moves}{limit}bout.win_worth = 'my.hp / full(my.hp)'"));
        assert_eq!(found.measure, Measure::Worth);
        [(found.worth, 0.7), (found.win, 0.7), (found.values["rush"], 0.4)]
            .into_iter()
            .for_each(|(figure, right)| assert_near(figure, right));
    }
    let by_turn = "moves.hit = { side = 'you', does = 'their.hp -= 5 * d2' }\nbout.win_worth = '1 / turn'";
    assert_near(odds(by_turn).worth, 0.5 + 0.5 / 2.0);
    let by_counter = "counters.style.most = 4\nmoves.hit = { side = 'you', does = 'my.style = d4; end win' }\nbout.win_worth = 'my.style / 4'";
    assert_near(odds(by_counter).worth, 2.5 / 4.0);
    let as_he_flees = "counters.gold = { start = 3, most = 4 }\nbout.win_worth = 'my.gold / 4 / turn'
        moves = { hit = { side = 'you', does = 'their.hp = 0' }, flee = { side = 'foe', does = 'end escape' } }";
    assert_near(odds(as_he_flees).worth, 0.75);
    let error = fault("bout.win_worth = 'my.hp'\nmoves.hit = { side = 'you', does = 'their.hp = 0' }");
    assert!(error.line() == Some(6) && error.message().contains("from 0 to 1"), "{error}");
}

#[test]
fn a_changed_number_is_kept_in_a_record() {
    let rules = scripted(
        "you.hp = 1\nfoe.hp = 'bulk'\ntables = { luck = 0.5, bulk = 1, row = [1] }\nbout.turn_limit = 1\nmoves.hit = { side = 'you', does = 'their.hp -= row[1] * chance(luck)' }",
    );
    let lucky = rules.with_number("luck", "1/3").unwrap();
    assert_near(Question::new(&lucky).odds().unwrap().win, 1.0 / 3.0);
    let changed = lucky.with_number("bulk", "7").unwrap().with_number("LUCK", "1").unwrap();
    let mut game =
        Game::from_record(Game::start(DuelSetup::career(&changed), 1).unwrap().to_record().as_bytes()).unwrap();
    game.play(Command::turn("hit")).unwrap();
    assert_eq!(game.view().duel().unwrap().foe.life.value, 6);
    for (name, value, cause) in
        [("luk", "1", "luck"), ("row", "1", "no named number"), ("luck", "lots", "1/3"), ("bulk", "0", "hp")]
    {
        assert!(rules.with_number(name, value).is_err_and(|error| error.to_string().contains(cause)), "{name}={value}");
    }
}

#[test]
fn a_formula_may_read_the_rules_and_their_fighters() {
    // An attack of 5 reaches an armour of 13 on 8 or more.
    assert_near(dice("d20 + my.attack >= their.armour", Some(&Rules::built_in("d20").unwrap())).unwrap().mean, 0.65);
    assert_eq!(dice("d2 / 2", None).unwrap().chances, [(0.5, 0.5), (1.0, 0.5)]);
    assert!(dice("my.hp", None).is_err());
}

#[test]
fn dice_are_told_as_they_fall() {
    let rules = scripted("you.hp = 50\nfoe.hp = 50\nmoves.hit = { side = 'you', does = 'their.hp -= 4d6kh3' }");
    let draws = lanista::dice::Listed::parse(b"0.4\n0.01\n0.99\n0.7").unwrap();
    let mut game = Game::with_draws(DuelSetup::career(&rules), draws).unwrap();
    let told: Vec<_> = game.play(Command::turn("hit")).unwrap().into_iter().map(|told| told.text).collect();
    assert_eq!(told[1], "You roll 4d6kh3: 3 + (1) + 6 + 5 = 14.");
}

#[test]
fn a_heal_is_foretold_apart_from_the_blow_that_may_follow() {
    let rules = scripted(
        "moves.mend = { side = 'you', does = 'my.hp += 8' }\nmoves.bite = { side = 'foe', does = 'their.hp -= d12' }",
    );
    let setup =
        DuelSetup::bout(&rules, lanista::play::Entrant::new("A", "20 of 40"), lanista::play::Entrant::new("B", "9"));
    assert_eq!(Game::start(setup, 1).unwrap().view().duel().unwrap().moves[0].effect, "Gives back 8 hp");
}

#[test]
fn a_move_with_many_outcomes_is_foretold_with_its_cost() {
    let view = Game::start(DuelSetup::career(&Rules::built_in("siege").unwrap()), 1).unwrap().view();
    // Of the 7,776 rolls of three dice against two, 2,890 cost the attacker nothing, and 2,275 the defender.
    let effect = "Takes 1 to 2 armies 71% of the time, costs 1 to 2 armies 63% of the time";
    assert_eq!(view.duel().unwrap().moves[0].effect, effect);
}
