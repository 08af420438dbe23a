//! Keys that nobody meant, and keyboards and terminals unlike ours.

use std::time::Duration;

use lanista::play::{Phase, View};

use crate::pty::{ENTER, UP};
use crate::{FIGHT, Player, SCHOOL};

const IGNORED: &str = "Pause before you repeat a key";

/// As a keyboard repeats a key.
fn hold(player: &mut Player, key: &str) {
    for _ in 0..30 {
        player.press(key);
        std::thread::sleep(Duration::from_millis(35));
    }
}

#[test]
fn a_paste_makes_no_move() {
    let mut player = Player::of(FIGHT);
    player.paste("bscdpr\nq").wait_for("Pasted text is ignored");
    player.sees("r", "TURN NUMBER 2");
    // Not every terminal marks a paste.
    player.sees("Best scrap since Rome fell", "Pasted text is ignored");
    player.sees("r", "TURN NUMBER 3");
    assert!(player.press("q").exit().success() && player.is_restored());
    assert_eq!(player.saves()[0].1.review().unwrap().bouts[0].turns.len(), 2);
}

#[test]
fn a_pasted_number_still_needs_enter() {
    let mut player = Player::of("numbers --goal 5000 --limit 2000");
    player.paste("1234\n").wait_for("Enter takes 1234");
    assert!(player.saves().is_empty());
}

#[test]
fn the_key_that_wins_a_game_does_not_start_the_next() {
    for pause in ["", "--no-pause"] {
        let mut player = Player::with(&format!("numbers --goal 3 --limit 3 {pause}"), |launch| launch).ready();
        player.press("2");
        hold(&mut player, ENTER);
        assert!(player.wait_for(IGNORED).contains("Another game?"));
        assert_eq!(player.saves()[0].1.phase(), Phase::Between);
        player.press_after_a_pause(ENTER).wait_for("Your play");
    }
}

#[test]
fn a_double_tap_answers_one_question() {
    let mut player = Player::of(SCHOOL);
    player.sees("s", "ANOTHER GO");
    player.sees("\r\r", IGNORED);
    assert_eq!(player.saves()[0].1.phase(), Phase::Training);

    // In a fight, 2 is a stab.
    let mut player = Player::of("");
    hold(&mut player, "2");
    assert!(player.wait_for(IGNORED).contains("TURN NUMBER 1"));
    player.sees("?", "Any key");
    assert!(player.sees("ss", IGNORED).contains("TURN NUMBER 1") && player.saves().is_empty());
}

#[test]
fn a_held_arrow_scrolls_the_log_that_it_opened() {
    let mut player = Player::of(FIGHT);
    player.sees("rrrrrrrrrr", "TURN NUMBER 11");
    player.sees(&UP.repeat(80), "lines 1 to");
}

#[test]
fn leaving_a_ladder_says_so_and_asks() {
    let mut player = Player::of(SCHOOL);
    player.sees("s", "ANOTHER GO");
    player.sees("n", "LEAVE THE LADDER? THAT ENDS THIS CAREER FOR GOOD, AT BOUT 1 OF 2.");
    player.sees("\x1b", "ANOTHER GO");
    assert_eq!(player.saves()[0].1.phase(), Phase::Between);
    player.sees("n\r", "You won 1 bout of 2, in a career of 1 turn.");
    assert!(player.press("q").exit().success());
    assert_eq!(player.saves()[0].1.phase(), Phase::Over);
}

#[test]
fn a_keyboard_of_another_alphabet_is_offered_the_digits() {
    let mut player = Player::of(FIGHT);
    for letter in ["ы", "σ"] {
        assert!(player.sees(letter, "Use the digits").contains("[2] STAB"));
        player.press("2").wait_until("the note to go", |text| !text.contains("Use the digits"));
    }
    assert!(matches!(player.saves()[0].1.view(), View::Duel(view) if view.turn == 3));
}

#[test]
fn a_locale_without_unicode_gets_ascii_alone() {
    let journeys = [
        ("", &[("", "Circus Maximus")][..]),
        (FIGHT, &[("ccddpps", "TURN NUMBER 8"), ("?", "Any key")]),
        (SCHOOL, &[("s", "ANOTHER GO"), ("v", "decisions"), ("?", "Any key"), ("xqy", "(0 to 4)")]),
        ("numbers --goal 47 --limit 6 --seed 1", &[("4\r3", "Enter takes 3"), ("hh", "Hint 2/3")]),
    ];
    for (call, steps) in journeys {
        let mut player = Player::with(&format!("{call} --no-pause"), |launch| launch.env("LC_ALL", "C")).ready();
        steps.iter().for_each(|(keys, wanted)| _ = player.sees(keys, wanted));
        assert!(player.written().is_ascii() && player.written().contains('#'), "{}", player.text());
    }
}
