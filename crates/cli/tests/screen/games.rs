//! Runs of The Games.

use insta::assert_snapshot;
use lanista::play::{Command, Game, Phase};

use crate::Player;
use crate::pty::{ENTER, eventually};

/// Raises and bashes whenever it can, and takes the first reward, to the end of the run.
fn play_out(player: &mut Player, mut expected: Game) {
    let mut last = ('h', Phase::Playing);
    while expected.phase() != Phase::Over {
        let view = expected.view().duel().unwrap().clone();
        let named = |name: &str| view.moves.iter().find(|choice| choice.available && choice.name == name);
        let (key, command) = match view.phase {
            Phase::Playing => {
                let choice = named("bash").or(named("stab")).or(named("raise")).unwrap();
                (choice.key.unwrap(), Command::turn(&choice.name))
            }
            _ => (view.rewards[0].key.unwrap(), Command::Reward { name: view.rewards[0].name.clone() }),
        };
        expected.play(command).unwrap();
        if expected.phase() == Phase::Between {
            expected.play(Command::Next).unwrap();
        }
        // The same key for another question would be taken for a double tap.
        if last.0 == key && last.1 != view.phase {
            player.press_after_a_pause(&key.to_string());
        } else {
            player.press(&key.to_string());
        }
        last = (key, view.phase);
        let is_saved = || player.saves().iter().any(|(_, game)| game.to_record() == expected.to_record());
        eventually(|| is_saved().then_some(()), || format!("key {key}:\n{}", player.text()));
    }
}

#[test]
fn a_run_is_summed_up_and_kept_among_the_best() {
    let mut player = Player::of("games --seed 7");
    player.sees("h", "HINT 1/3");
    let mut expected = Game::run(7).unwrap();
    expected.note_hint();
    play_out(&mut player, expected);
    assert_snapshot!("run_ending", player.sees(ENTER, "What cost most"));
    assert_eq!(player.press("q").exit_code(), 0);
    assert!(player.written().contains("Lanista: The Games, seed 7"));
    player.again("games --best").wait_for("with 1 hint");
}

#[test]
fn the_daily_run_goes_on_where_it_was_left() {
    let mut player = Player::of("games --daily");
    player.sees("1", "TURN 2");
    assert_eq!(player.press("\x04").exit_code(), 0);
    let day = player.saves()[0].1.run_summary().unwrap().score.day.unwrap();
    let is_still_that_day = || time::UtcDateTime::now().date().to_string() == day;
    player.again("games --daily --no-pause");
    player.wait_until("the second turn", |text| text.contains("TURN 2") || !is_still_that_day());
    assert_eq!(player.saves().len(), 1);
}
