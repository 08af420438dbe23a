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

#[test]
fn going_on_from_a_save_that_another_terminal_has_passed_keeps_both() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("calls.json"), STORY).unwrap();
    let start = |shown: &str| {
        let terminal = Pty::lanista(folder.path(), &["story", "calls.json", "--plain", "--no-pause"]).start();
        terminal.wait_for(shown);
        terminal
    };
    start("2  Fights").press("2\rquit\r").exit();
    let save = fs::read_dir(folder.path().join("stories")).unwrap().next().unwrap().unwrap().path();

    let mut stale = start("You left this story unfinished.");
    start("You left this story unfinished.").press("1\r\rbash\rquit\r").exit();
    let newer = fs::read_to_string(&save).unwrap();
    stale.press("1\r\rparry\r").wait_for("Another copy has saved");
    stale.press("quit\r").exit();
    assert_eq!(fs::read_to_string(&save).unwrap(), newer);
    assert_eq!(fs::read_dir(folder.path().join("stories")).unwrap().count(), 2);
}

#[test]
fn a_terminal_that_has_fallen_behind_is_told_at_once_and_both_places_are_offered() {
    let folder = TempDir::new().unwrap();
    let start = |shown: &str| {
        let terminal = Pty::lanista(folder.path(), &["story", "--no-pause"]).start();
        terminal.wait_for(shown);
        terminal
    };
    start("I herded goats").press("2\rquit\r").exit();
    let mut stale = start("You left this story unfinished.");
    start("You left this story unfinished.").press("1\r1\r1\rquit\r").exit();
    stale.press("1\r").wait_for("Three weeks remain");
    assert!(stale.written().contains("Another copy has played on"));
    stale.press("3\rquit\r").exit();

    for (answer, shown) in [("3\r", "One week remains"), ("1\r", "Two weeks remain")] {
        let mut terminal = start("3  Go on from another copy's place: \"Barca gives you a sword");
        terminal.press(answer).wait_for(shown);
        assert_eq!(terminal.press("quit\r").exit_code(), 0);
    }
}

#[test]
fn an_emptied_list_outlasts_a_quit_and_neither_a_warning_nor_glue_stops_the_story() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("shop.json"), include_str!("fixtures/stories/shop.ink.json")).unwrap();
    let start = || Pty::lanista(folder.path(), &["story", "shop.json"]).start();
    let mut terminal = start();
    terminal.wait_for("Sell the sword");
    terminal.press("1\rquit\r").exit();
    let mut terminal = start();
    terminal.wait_for("You left this story unfinished.");
    terminal.press("1\r1\r").wait_for("You leave 0 coins, Zoé, and go.");
    assert!(terminal.text().contains("For sale: sword, shield."));
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn a_second_tap_on_a_fights_ending_does_not_reach_the_story() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("calls.json"), STORY).unwrap();
    let mut terminal = Pty::lanista(folder.path(), &["story", "calls.json", "--no-pause"]).start();
    terminal.wait_for("2  Fights");
    terminal.press("2\r\r").wait_for("TURN NUMBER 1");
    terminal.press("bb").wait_for("[Enter] ");
    terminal.press("\r");
    std::thread::sleep(std::time::Duration::from_millis(30));
    terminal.press("\r").wait_for("First: win in 2");
    assert_eq!(terminal.press("quit\r").exit_code(), 0);
    let after_the_fight = terminal.written().split_once("\x1b[?1049l").unwrap().1.to_owned();
    assert!(!after_the_fight.contains("Type ") && !after_the_fight.contains("TURN NUMBER"), "{after_the_fight}");
}

#[test]
fn emphasis_is_shown_and_ends_with_its_words() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("tags.json"), include_str!("fixtures/stories/tags.ink.json")).unwrap();
    let mut terminal = Pty::lanista(folder.path(), &["story", "tags.json"]).start();
    let text = terminal.wait_for("1  Look");
    let (row, screen) =
        (text.lines().position(|line| line.starts_with("A very large wolf.")).unwrap(), terminal.screen());
    let look = |column| screen.cell(row as u16, column).map(|cell| (cell.italic(), cell.bold())).unwrap();
    assert_eq!([0, 2, 7, 13].map(look), [(false, false), (true, false), (false, true), (false, false)]);
    assert_eq!(terminal.press("quit\r").exit_code(), 0);
}

#[test]
fn a_fight_under_version_2_rules_is_left_in_line_mode_and_taken_up_on_the_full_screen() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("story.ink.json"), include_str!("fixtures/stories/potions.ink.json")).unwrap();
    fs::write(folder.path().join("potions.toml"), include_str!("fixtures/stories/potions.toml")).unwrap();
    Pty::lanista(folder.path(), &["story", ".", "--plain", "--no-pause"]).start().press("\rhit\rquit\r").exit();
    let mut terminal = Pty::lanista(folder.path(), &["story", ".", "--no-pause"]).start();
    terminal.wait_for("You left this story unfinished.");
    terminal.press("1\r\r").wait_for("TURN 2");
    terminal.press("1").wait_for("[Enter] ");
    terminal.press("\r").wait_for("First: win, 7 of 10 hp");
    assert_eq!(terminal.press("quit\r").exit_code(), 0);
}
