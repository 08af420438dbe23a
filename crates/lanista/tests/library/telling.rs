//! What a turn and a foe are shown as: whole blows, the exchange, gear, tells and whose the dice are.

use lanista::Side;
use lanista::duel::Rules;
use lanista::play::{Command, DuelSetup, DuelView, Event, Game, Phase};

use crate::common::{built_in, scripted};

fn view(game: &Game) -> DuelView {
    game.view().duel().unwrap().clone()
}

fn against(foe: &str, driver: Option<&str>) -> Game {
    let mut setup = DuelSetup::career(&built_in("games"));
    (setup.foe.fighter, setup.foe.driver) = (Some(foe.into()), driver.map(Into::into));
    Game::start(setup, 1).unwrap()
}

fn both(game: &mut Game, you: &str, foe: &str) -> String {
    let told = game.play(Command::Turn { you: Some(you.into()), foe: Some(foe.into()) }).unwrap();
    told.iter().skip(2).map(|told| told.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_killing_blow_is_told_whole_and_a_potion_apart_from_a_wound() {
    let rules = scripted(
        "you.hp = 10\nfoe = { hp = 3, names = ['OX'] }\nbout.turns = 'in-order'
         moves = { hit.does = 'their.hp -= 7', drink.does = 'my.hp += 5', slay.does = 'their.hp = 0' }",
    );
    let start = || {
        let mut setup = DuelSetup::career(&rules);
        setup.foe.driver = Some("host".to_owned());
        Game::start(setup, 1).unwrap()
    };
    let mut game = start();
    assert_eq!(both(&mut game, "drink", "hit"), "You lose 7.");
    assert_eq!(both(&mut game, "drink", "hit"), "You regain 5. You lose 7.");
    assert_eq!(both(&mut game, "hit", "hit"), "OX loses 7. OX is beaten. You win.");
    assert_eq!(both(&mut start(), "slay", "hit"), "OX loses 3. OX is beaten. You win.");
}

#[test]
fn an_exchange_says_who_got_the_better_of_it_and_why() {
    let mut game = against("huntress", Some("host"));
    assert_eq!(view(&game).exchange, None);
    for (you, foe, text, better, wounds) in [
        ("parry", "stab", "Your PARRY stops her STAB.", Some(Side::You), [0, 1]),
        ("raise", "stab", "Her STAB gets past your RAISE.", Some(Side::Foe), [3, 0]),
        ("duck", "rest", "Your DUCK, her REST: no blow lands.", None, [0, 0]),
        ("stab", "stab", "Your STAB and her STAB both land.", None, [2, 2]),
        ("raise", "parry", "Your RAISE, her PARRY: no blow lands.", None, [0, 0]),
        ("bash", "stab", "Your BASH hits harder than her STAB.", Some(Side::You), [2, 4]),
    ] {
        both(&mut game, you, foe);
        let exchange = view(&game).exchange.unwrap();
        assert_eq!(
            (exchange.text.as_str(), exchange.better, [exchange.wounds.you, exchange.wounds.foe]),
            (text, better, wounds)
        );
    }
}

#[test]
fn a_foes_gear_is_shown_and_explained_and_the_telling_gives_the_reason() {
    let mut giant = against("giant", Some("host"));
    let DuelView { you, foe, .. } = view(&giant);
    assert_eq!(foe.look, ["large", "beard", "black", "shield", "axe", "mail"]);
    assert!(!you.look.contains(&"shield".to_owned()));
    let axe = foe.meters.iter().find(|meter| meter.name == "axe").unwrap();
    assert_eq!(axe.help, "For both breaths, a BASH needs no RAISE.");
    assert!(both(&mut giant, "parry", "bash").starts_with("An axe needs no RAISE"));
    assert!(both(&mut against("huntress", Some("host")), "raise", "stab").contains("the trident takes 3"));
    let title = &giant.review().unwrap().bouts[0].title;
    assert_eq!(title, "Bout 1: you v THE GIANT, heart 10 v 14, no gear v SHIELD, AXE and MAIL");
}

#[test]
fn afterwards_the_tell_is_shown_with_how_often_it_was_read() {
    let rules = scripted(
        "you.hp = 9\nfoe = { hp = 2, names = ['OX'], habit = 'steady' }
         moves.hit.does = \"\"\"
if their.move == guard: my.hp -= 1
else: their.hp -= 1\"\"\"
         moves.guard = {}
         moves.wait = {}
         habits.steady = \"\"\"
if my.last == hit: play wait
play hit\"\"\"
         tells.steady = { says = 'he hits after a wait.', when.hit = 'their.last == wait' }",
    );
    let mut game = Game::start(DuelSetup::career(&rules), 1).unwrap();
    for chosen in ["wait", "wait", "guard", "wait", "wait", "wait", "guard"] {
        assert_eq!((game.phase(), view(&game).tell.as_str()), (Phase::Playing, ""));
        game.play(Command::turn(chosen)).unwrap();
    }
    assert_eq!(view(&game).tell, "OX's tell: he hits after a wait. Times that you read it: 2 of 3.");
}

#[test]
fn the_new_tables_name_their_faults_and_an_heir_may_outgrow_them() {
    let fault =
        |more: &str| Rules::from_toml(&format!("version = 2\nextends = 'games'\n{more}")).unwrap_err().to_string();
    assert!(fault("gear.hat = {}").contains("hat"));
    assert!(fault("tells.clark = { says = 'x', when.stab = '1' }").contains("clerk"));
    assert!(fault("tells.clerk.when.stab = 'my.hart > 1'").contains("heart"));
    assert!(fault("tells.clerk.when.stab = 'd6 > 1'").contains("dice"));
    assert!(fault("bout.telegraph = 'teach'").contains("teaches"));
    let heir = Rules::from_toml("version = 2\nextends = 'games'\nhabits.clerk = 'play parry'").unwrap();
    let mut setup = DuelSetup::career(&heir);
    (setup.foe.fighter, setup.you.driver, setup.single) = (Some("clerk".into()), Some("best".to_owned()), true);
    assert_eq!(view(&Game::fight(setup, 1).unwrap()).tell, "");
}

#[test]
fn dice_are_told_as_their_owners() {
    for (name, chosen, owners) in [("siege", "assault", [3, 2]), ("gamebook", "fight", [1, 1])] {
        let mut game = Game::start(DuelSetup::career(&built_in(name)), 1).unwrap();
        let told = game.play(Command::turn(chosen)).unwrap();
        let rolls = |owner| {
            told.iter().filter(|told| matches!(told.event, Event::Rolled { side, .. } if side == owner)).count()
        };
        assert_eq!(Side::BOTH.map(rolls), owners, "{name}");
    }
}
