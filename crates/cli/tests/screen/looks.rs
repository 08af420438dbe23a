//! Snapshots of every screen, and how they follow the window and `NO_COLOR`.

use insta::assert_snapshot;
use vt100::Color;

use crate::pty::{DOWN, RIGHT};
use crate::{FIGHT, Player, SCHOOL};

#[test]
fn the_menu() {
    assert_snapshot!("menu", Player::of("").wait_for("Circus Maximus"));
}

#[test]
fn a_fight_with_its_hints_and_rules() {
    let mut player = Player::of(FIGHT);
    assert_snapshot!("fight_opening", player.wait_for("TURN NUMBER 1"));
    // Storm gives this bout 0.93128979.
    let nudge = player.sees("h", "HINT 1/3");
    assert!(nudge.contains("you win 93.1%") && !nudge.contains("Next best"), "{nudge}");
    assert_snapshot!("fight_hint_move", player.sees("h", "HINT 2/3"));
    assert_snapshot!("fight_hint_values", player.sees("h", "HINT 3/3"));
    assert_snapshot!("fight_turn", player.sees("css", "TURN NUMBER 4"));
    assert_snapshot!("fight_rules", player.sees("?", "Any key"));
}

#[test]
fn winning_training_and_yielding() {
    let mut player = Player::of(SCHOOL);
    assert_snapshot!("fight_won", player.sees("s", "ANOTHER GO"));
    player.sees("y", "11 → 14   (full: 2 wasted)");
    assert_snapshot!("training", player.sees(&format!("2{DOWN}{RIGHT}"), "10 → 11"));
    assert_snapshot!("fight_yielded", player.sees("\ry\r", "YOU RAISE A FINGER"));
}

#[test]
fn a_review() {
    let mut player = Player::of(FIGHT);
    player.sees(&format!("ccddpp{}", "s".repeat(30)), "REVIEW");
    assert_snapshot!("review_graph", player.sees("v", "decisions"));
    assert_snapshot!("review_position", player.sees("\t", "[Tab] Graph"));
}

#[test]
fn a_battle_of_numbers() {
    let mut player = Player::of("numbers --goal 47 --limit 6 --seed 1");
    assert_snapshot!("numbers_choosing", player.sees("4\r3", "Enter takes 3"));
    assert_snapshot!("numbers_hint", player.sees("\x7fhh", "Hint 2/3"));
    assert_snapshot!("numbers_rules", player.sees("?", "Any key"));
}

#[test]
fn the_largest_goal() {
    let mut player = Player::of("numbers --goal 1000000000000000000 --least 5 --limit 999999999999999999 --last-wins");
    assert_snapshot!("numbers_largest", player.sees("12", "leaving 999999999999999988"));
    player.sees("\r", "The machine wins");
}

#[test]
fn long_and_wide_words() {
    let mut player = Player::of("gladiators --seed 7 --rules awkward.toml");
    assert_snapshot!("awkward_fight", player.sees("h", "TURN NUMBER 2"));
    assert_snapshot!("awkward_rules", player.sees("?", "Scroll"));
}

#[test]
fn the_screen_follows_the_window_and_says_when_it_is_too_small() {
    let mut player = Player::of(FIGHT);
    let usual = player.text();
    let large =
        player.resize(130, 40).wait_until("keys at the foot", |text| text.lines().last().unwrap().contains("QUIT"));
    assert_snapshot!("fight_large", large);
    assert_snapshot!("too_small", player.resize(50, 10).wait_for("too small"));

    let frames = player.frames();
    player.press("s");
    crate::pty::eventually(|| (player.frames() > frames).then_some(()), || "the key was not read".to_owned());
    player.resize(80, 24).wait_until("the same turn, with no move made unseen", |text| text == usual);
}

#[test]
fn every_screen_survives_every_size() {
    let journeys = [
        ("", &["", "c"][..]),
        ("gladiators --seed 7 --rules awkward.toml --foe 1000000/1000000/1000000", &["\t", "?", "x!", "\r", "v"]),
        (SCHOOL, &["s", "y", "v", "\t", "?"]),
        ("numbers --goal 1000000000000000000 --limit 12 --seed 1", &["3\rhhh", "l"]),
    ];
    for (call, steps) in journeys {
        let mut player = Player::of(call);
        for keys in steps {
            player.press(keys);
            for (columns, rows) in [(80, 22_u16), (201, 61), (118, 34)] {
                let keys_row = usize::from((rows + rows.min(44)).div_ceil(2) - 1);
                let has_keys =
                    |text: &str| text.lines().skip(keys_row - 1).take(2).any(|row| row.trim_start().starts_with('['));
                player.resize(columns, rows).wait_until("keys at the foot", has_keys);
            }
        }
        player.resize(12, 3).wait_for("small");
        assert_eq!(player.press(crate::pty::CTRL_C).exit().signal(), Some("Interrupt"), "{call}");
    }
}

#[test]
fn no_color_takes_away_all_colour_and_no_words() {
    let is_coloured = |player: &Player| {
        let screen = player.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.any(|(row, column)| {
            screen
                .cell(row, column)
                .is_some_and(|cell| (cell.fgcolor(), cell.bgcolor()) != (Color::Default, Color::Default))
        })
    };
    let words = |player: &mut Player| player.sees("csshhh", "HINT 3/3").replace(['█', '▀', '▄', ' '], "");
    let (mut plain, mut coloured) =
        (Player::of(FIGHT), Player::with(&format!("{FIGHT} --no-pause"), |launch| launch).ready());
    assert_eq!(words(&mut plain), words(&mut coloured));
    assert!(is_coloured(&coloured) && !is_coloured(&plain));
}
