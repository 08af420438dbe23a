//! Whole games, played with keys.

use lanista::duel::{Outcome, Rules};
use lanista::play::{Command, DuelSetup, Entrant, Game, NumbersSetup, Phase, Setup, View};

use crate::pty::{DOWN, ENTER, LEFT, RIGHT, UP};
use crate::{FIGHT, Player, SCHOOL};

#[test]
fn a_battle_of_numbers_is_won_by_the_rule_and_the_score_runs_on() {
    // With plays of 1 to 3, whoever leaves 9, 5 and 1 wins.
    let mut player = Player::of("numbers --goal 11 --limit 3 --seed 1");
    for wrong in ["4\r", "-2\r", "0\r", "\r"] {
        player.sees("1", "Enter takes 1, leaving 10");
        player.sees(&format!("\x7f{wrong}"), "Take a whole number from 1 to 3.");
    }
    player.press(&format!("{RIGHT}{RIGHT}{RIGHT}{RIGHT}{LEFT}{ENTER}"));
    for (left, next) in [(9, 5), (5, 1)] {
        let text = player.wait_for(&format!("leaving {left}.\n The machine takes"));
        let reply: u32 = text.rsplit_once("The machine takes ").unwrap().1[..1].parse().unwrap();
        player.sees(&format!("{}\r", 4 - reply), &format!("You take {}, leaving {next}.", 4 - reply));
    }
    player.wait_for("You: 1 · The machine: 0");
    player.sees("y1\r3\r3\r", "You: 1 · The machine: 1");
    assert_eq!(player.press("n").exit_code(), 0);
    assert_eq!(player.saves()[0].1.phase(), Phase::Over);
}

#[test]
fn two_people_take_turns() {
    let mut player = Player::of("numbers --two-players --goal 7 --limit 4 --last-wins");
    player.sees("3\r", "Player 2, your play");
    assert!(player.sees("4\r", "Player 2 wins").contains("Player 1: 0 · Player 2: 1"));
}

#[test]
fn the_1970_machine_is_on_the_screen_too() {
    let screen = Player::of("numbers --pdp8").wait_for("The goal is");
    let opening = Player::with("numbers --pdp8 --plain", |launch| launch).wait_for("YOUR PLAY IS");
    let goal = opening.split_once("GOAL =").unwrap().1.trim_start().split_once('.').unwrap().0;
    assert!(screen.contains(&format!("The goal is {goal},")), "{screen}{opening}");
}

#[test]
fn keys_play_the_same_fight_as_commands_and_skip_the_animation() {
    let mut setup = DuelSetup::default();
    let entrant = |fighter: &str| {
        let mut entrant = Entrant::default();
        entrant.fighter = Some(fighter.into());
        entrant
    };
    (setup.you, setup.foe) = (entrant("5/10/10"), entrant("8/11/10"));
    let (mut expected, mut player) = (Game::start(setup, 7).unwrap(), Player::with(FIGHT, |launch| launch).ready());
    let keys =
        "bSpdrc123456".chars().zip(["bash", "stab", "parry", "duck", "retreat", "close"].into_iter().cycle()).cycle();
    let mut typed = String::new();
    for (key, manoeuvre) in keys {
        expected.play(Command::turn(manoeuvre)).unwrap();
        typed.push(key);
        if expected.phase() != Phase::Playing {
            break;
        }
    }
    player.press(&typed).wait_for("REVIEW");
    // A turn that is played out in full takes about 20 frames.
    assert!(typed.len() > 6 && player.frames() < 8 * typed.len() + 25, "{} for {typed}", player.frames());
    assert_eq!(player.press("q").exit_code(), 0);
    assert_eq!(player.saves()[0].1.to_record(), expected.to_record());
}

#[test]
fn a_turn_is_played_out_in_frames_and_comes_to_rest() {
    let mut player = Player::with(FIGHT, |launch| launch.env("NO_COLOR", "1")).ready();
    let at_rest = Player::of(FIGHT).sees("c", "TURN NUMBER 2");
    player.press("c").wait_until("the turn at rest", |text| text == at_rest);
    crate::pty::eventually(|| (player.frames() > 2).then_some(()), || "the turn took one frame".to_owned());
}

#[test]
fn a_ladder_is_climbed_with_training() {
    let mut player = Player::of(SCHOOL);
    // Of 5 points, strength can take only 4.
    player.sees(&format!("sy5{DOWN}3{UP}{LEFT}{ENTER}"), "STRENGTH 9, CONSTITUTION 12, DEXTERITY 11.");
    player.sees("b", "THE WOODEN SWORD IS YOURS");
    assert_eq!(player.press(ENTER).exit_code(), 0);
}

#[test]
fn a_single_game_shows_its_ending_and_offers_the_review_before_it_returns() {
    let mut numbers = NumbersSetup::default();
    (numbers.goal, numbers.single, numbers.foe_name) = (Some(3), true, Some("The gambler".to_owned()));
    let [hero, foe] = [("HERO", "9/9/9"), ("RAT", "1/1/1")].map(|(name, his)| Entrant::new(name, his));
    let duel = DuelSetup::bout(&Rules::default(), hero, foe.driven_by("bash"));
    let games = [(Setup::from(numbers), "1\r", "The gambler wins."), (duel.into(), "sss", "RAT FALLS")];
    for (setup, keys, ending) in games {
        let mut player = Player::of("");
        std::fs::write(player.folder.path().join("one.json"), Game::start(setup, 1).unwrap().to_record()).unwrap();
        player.again("resume one.json --no-pause").wait_for("[?]");
        assert!(!player.sees(keys, ending).to_lowercase().contains("another"));
        player.sees("v", "[P] Play from here");
        player.sees("q", ending);
        assert!(player.press(ENTER).exit().success() && player.is_restored());
    }
}

#[test]
fn a_yield_must_be_confirmed() {
    let mut player = Player::of(SCHOOL);
    player.sees("y", "YIELD?");
    player.sees("sr", "TURN NUMBER 2");
    player.sees("y\r", "YOU RAISE A FINGER");
    let View::Duel(view) = player.saves()[0].1.view() else { panic!("not a fight") };
    assert_eq!((view.outcome, view.yielded, view.foe.life.value), (Some(Outcome::Loss), true, 3));
}

#[test]
fn every_action_has_a_key_when_the_manoeuvres_take_the_letters() {
    let mut player = Player::of("gladiators --seed 7 --rules awkward.toml");
    player.sees("hqyv2", "> Quick thrust");
    player.sees("56", "TURN NUMBER 8");
    player.sees("\t", "Hint 1/3");
    player.sees("!\r", "YOU RAISE A FINGER");
    let review = player.saves()[0].1.review().unwrap();
    let played: Vec<_> = review.bouts[0].turns.iter().map(|turn| turn.played.chars().next().unwrap()).collect();
    assert_eq!(String::from_iter(played), "HQYVQ退2Y");
}

#[test]
fn hints_can_be_turned_off() {
    for (call, turn) in [(FIGHT, "hs"), ("numbers --goal 30 --limit 3", "\t1\r")] {
        let mut player = Player::of(&format!("{call} --no-hints"));
        player.press(turn).press("q").exit();
        assert!(player.saves().len() == 1 && !player.written().to_lowercase().contains("hint"), "{call}");
    }
}

#[test]
fn playing_on_from_the_review_makes_a_new_record() {
    let mut player = Player::of("numbers --goal 11 --limit 3 --seed 1");
    player.sees("1\r3\r3\r", "The machine wins");
    let (lost_path, lost) = player.saves().remove(0);
    player.sees("v", "?? blunder: Taking 1 from 11 threw away a forced win. Taking 2 leaves");
    player.sees(RIGHT, "Turn 2: 9 left");
    player.sees(&format!("{LEFT}p"), "● 11 left");
    player.sees("2\r", "You take 2, leaving 9.");
    player.sees("q", "[P] Play from here");
    player.press_after_a_pause("q").wait_for("Another game?");
    assert_eq!(player.press_after_a_pause("q").exit_code(), 0);

    let (old, new): (Vec<_>, Vec<_>) = player.saves().into_iter().partition(|(path, _)| *path == lost_path);
    assert_eq!(old[0].1.to_record(), lost.to_record());
    assert!(new.len() == 1 && new[0].1.phase() == Phase::Playing && new[0].1.seed() != lost.seed());
    player.wait_for("The game from turn 1 is saved in");
}

#[test]
fn the_review_command_opens_the_screen_unless_told_not_to() {
    let mut player = Player::of(FIGHT);
    player.press("ccq").exit();
    player.again("review").wait_for("[P] Play from here");
    player.again("review --plain").wait_for("Your chance of winning");
    assert_eq!(player.exit_code(), 0);
}

#[test]
fn the_menu_starts_games_and_continues_an_older_one() {
    let mut player = Player::of("");
    player.sees("c", "There is no unfinished game yet.");
    player.sees("2", "TURN NUMBER 1");
    player.sees("r", "TURN NUMBER 2");
    player.sees("q", "Circus Maximus");
    player.sees(&format!("{UP}{ENTER}"), "Your play");
    player.sees("1\r", "The machine takes");
    player.sees("q", "Circus Maximus");
    let list = player.sees("c", "1 of 2");
    let is_newest = list.find("GLADIATORS") < list.find("Battle of Numbers");
    player.sees(&format!("{}{ENTER}", if is_newest { "" } else { DOWN }), "TURN NUMBER 2");
    player.sees("q", "Circus Maximus");
    player.sees("6", "YOUR PLAY IS");
    assert!(player.is_restored());
}

#[test]
fn a_long_solve_shows_that_it_is_alive_and_can_be_given_up() {
    let mut player = Player::of("gladiators --seed 7 --you 5/250/10 --foe 5/200/10");
    let first = player.press("h").wait_for("The coach is thinking");
    player.wait_until("the spinner to turn", |text| text != first && text.contains("The coach is thinking"));
    player.sees("\x1b", "[H] HINT");
    player.sees("r", "TURN NUMBER 2");
}

#[test]
fn a_save_that_fails_is_said_once_on_the_screen() {
    let mut player =
        Player::with(&format!("{FIGHT} --no-pause"), |launch| launch.env("LANISTA_DATA", "school.toml")).ready();
    player.sees("r", "! Cannot save in school.toml");
    player.sees("rr", "TURN NUMBER 4");
    assert_eq!(player.sees(UP, "Any").matches("Cannot save").count(), 1);
    assert_eq!(player.press("xq").exit_code(), 0);
    assert!(!player.text().contains("ave"), "{}", player.text());
}

#[test]
fn a_terminal_that_cannot_draw_gets_line_mode() {
    let dumb = Player::with(FIGHT, |launch| launch.env("TERM", "dumb"));
    let asked = Player::with(&format!("{FIGHT} --plain"), |launch| launch);
    let old = Player::with(FIGHT, |launch| launch.env("TERM", "vt100"));
    for player in [dumb, asked, old] {
        player.wait_for("MANOEUVRE ?");
        assert!(!player.written().contains('\x1b'));
    }
}
