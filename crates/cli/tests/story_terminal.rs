//! `lanista story` on a terminal, where it saves by itself and fights fill the screen.

mod pty;

use std::fs;

use pty::Pty;
use tempfile::TempDir;

const STORY: &str = include_str!("fixtures/stories/calls.ink.json");

#[test]
fn a_fight_that_was_left_goes_on_and_an_edit_is_noticed() {
    let folder = TempDir::new().unwrap();
    let write = |story: &str| fs::write(folder.path().join("calls.json"), story).unwrap();
    let start = || Pty::lanista(folder.path(), &["story", "calls.json", "--no-pause"]).start();
    let answer = |terminal: &mut Pty, shown: &str, keys: &str| {
        terminal.wait_for(shown);
        terminal.press(keys);
    };

    write(STORY);
    let mut terminal = start();
    answer(&mut terminal, "2  Fights", "2\r");
    answer(&mut terminal, "[Enter for the fight]", "\r");
    answer(&mut terminal, "TURN NUMBER 1", "b");
    answer(&mut terminal, "TURN NUMBER 2", "q");
    assert_eq!(terminal.exit_code(), 0);
    assert!(terminal.is_restored());

    write(&STORY.replace("Before any game", "A new opening"));
    let mut terminal = start();
    answer(&mut terminal, "1  Go on with the story as it was", "2\r");
    answer(&mut terminal, "A new opening", "quit\r");
    assert_eq!(terminal.exit_code(), 0);

    // A fresh start in which nothing was chosen has not hidden the save.
    write(STORY);
    let mut terminal = start();
    answer(&mut terminal, "You left this story unfinished.", "1\r");
    answer(&mut terminal, "[Enter for the fight]", "\r");
    answer(&mut terminal, "TURN NUMBER 2", "b");
    answer(&mut terminal, "[Enter]", "\r");
    answer(&mut terminal, "First: win in 2, 2 bashes", "quit\r");
    assert_eq!(terminal.exit_code(), 0);
}
