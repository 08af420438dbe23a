//! Duels under version 2 rules, in the smallest window.

use insta::assert_snapshot;
use lanista::duel::Rules;
use lanista::play::{Command, DuelSetup, DuelView, Game, Phase};

use crate::Player;
use crate::pty::{DOWN, ENTER, UP, eventually};

fn smallest(call: &str) -> Player {
    Player::with(&format!("{call} --no-pause"), |launch| launch.env("NO_COLOR", "1").size(80, 22)).ready()
}

fn view_of(game: &Game) -> DuelView {
    game.view().duel().unwrap().clone()
}

/// A blow if there is one, and its key. Where there is no ladder, one further bout is enough.
fn next_step(view: &DuelView) -> (String, Command) {
    let choices = if view.phase == Phase::Reward { &view.rewards } else { &view.moves };
    let blow = choices.iter().position(|choice| choice.available && choice.effect.starts_with("Takes"));
    let place = blow.or(choices.iter().position(|choice| choice.available));
    match (view.phase, place) {
        (Phase::Playing, Some(place)) => ((place + 1).to_string(), Command::turn(&choices[place].name)),
        (Phase::Reward, Some(place)) => {
            (choices[place].key.unwrap().to_string(), Command::Reward { name: choices[place].name.clone() })
        }
        _ if view.bouts.is_some() || view.bout == 1 => ("y".to_owned(), Command::Next),
        _ => (".".to_owned(), Command::Stop),
    }
}

#[test]
fn each_built_in_duel_is_played_to_its_end_with_a_hint_a_resume_and_a_review() {
    let all = Rules::built_in_names().map(|name| (name, Rules::built_in(name).unwrap()));
    for (name, rules) in all.filter(|(_, rules)| rules.version() == 2) {
        let mut expected = Game::start(DuelSetup::career(&rules), 7).unwrap();
        let mut player = smallest(&format!("duel {name} --seed 7"));
        assert!(player.sees("\t", "HINT 1/3").contains("With best play"), "{name}");
        expected.note_hint();
        for step in 0.. {
            let (key, command) = next_step(&view_of(&expected));
            expected.play(command).unwrap();
            let is_saved =
                |player: &Player| player.saves().iter().any(|(_, game)| game.to_record() == expected.to_record());
            player.press(&key);
            eventually(|| is_saved(&player).then_some(()), || format!("{name}, key {key}:\n{}", player.text()));
            if step == 0 {
                assert_eq!((expected.phase(), player.press("\x04").exit_code()), (Phase::Playing, 0), "{name}");
                player.again("resume --no-pause").wait_for(&view_of(&expected).foe.name);
            }
            if expected.phase() == Phase::Over {
                break;
            }
        }
        player.wait_for("in a career of");
        assert!(player.sees("v", "[P] Play from here").contains("decisions"), "{name}");
    }
}

#[test]
fn dice_counters_and_rewards_are_shown() {
    let mut player = smallest("duel d20 --seed 7");
    assert_snapshot!("d20_turn", player.sees("sl", "TURN 5"));
    let mut player = smallest("duel beasts --seed 7");
    player.sees("mn", "Fight on?");
    assert_snapshot!("beasts_rewards", player.sees("y", "CHOOSE A REWARD"));
    assert!(player.sees("hh", "HINT 2/3").contains("GROW. With the best reward"));
    assert!(player.sees("f", "BOUT 2/3").contains("You recover 3. You take FEED."));
    player.press("cq").exit();
    player.again("review --plain").wait_for("Your reward after it, blunder (??): FEED cut your chances");
}

#[test]
fn twelve_moves_fit_and_a_pass_and_an_escape_need_no_key() {
    let mut player = smallest("duel crowded.toml --seed 7");
    let opening = player.text();
    assert!(opening.contains("[=] RUN") && !opening.contains("FINISH"), "{opening}");
    assert!(player.sees("x", "TURN 3").contains("You can do nothing."));
    player.sees("9", "TURN 4");
    assert_snapshot!("crowded", player.sees("b", "BOMB is not available. Needs a bomb."));
    player.sees("=", "You got away from THE DUMMY.");
    player.sees("v", "you got away");
}

#[test]
fn a_move_that_is_added_to_a_rule_file_is_on_every_screen() {
    let mut player = smallest("");
    let file =
        "version = 2\nextends = \"gladiators\"\n[moves.kick]\nhelp = \"A boot.\"\ndoes = \"their.constitution -= 4\"";
    std::fs::write(player.folder.path().join("kick.toml"), file).unwrap();
    player.sees("d", "kick.toml");
    player.sees(&format!("{UP}{ENTER}"), "Which rules?");
    player.sees("kik.toml\r", "error: kik.toml");
    assert!(player.sees("kick.toml\r", "[7] KICK").contains("takes 4"));
    assert!(player.sees("?", "Back").contains("A boot."));
    assert!(player.sees("xhh", "HINT 2/3").contains("KICK. It takes 4 constitution."));
    assert!(player.sees("h", "HINT 3/3").lines().any(|row| row.contains("KICK") && row.contains("100%")));
    player.sees("k", "> You: KICK.");
    player.sees("q", "Circus Maximus");
    player.sees("r", "REVIEW");
    player.sees(ENTER, "KICK cost nothing.");
    player.again("review --plain").wait_for("KICK");
    player.again("gladiators --rules kick.toml --plain").wait_for("K KICK");
}

#[test]
fn a_fight_too_large_to_solve_is_coached_and_reviewed_by_estimates() {
    let mut player = smallest("duel giant.toml --seed 7");
    assert!(player.sees("h", "too large to solve").contains("you win about 100.0% (±"));
    player.sees(&"s".repeat(20), "Fight on?");
    player.sees("yp", "You won all 2 bouts");
    assert!(player.sees("v", "[P] Play from here").contains("Bout 2"));
    player.sees(UP, "~100%");
    player.again("review --plain --bout 2").wait_for("you v RAT");
}

#[test]
fn earlier_bouts_are_reviewed_when_they_are_asked_for() {
    let mut player = smallest("");
    std::fs::write(player.folder.path().join("one.json"), include_str!("../fixtures/records/duel-beasts.json"))
        .unwrap();
    player.again("review one.json").wait_for("you v LYNX");
    player.sees(&format!("{UP}{UP}"), "you v ADDER");
    player.sees(&format!("{DOWN}\x1b[F"), "Your reward after it: FEED");
}

#[test]
fn a_review_gives_a_chance_that_is_not_proved_as_a_range() {
    // Neither can be sure to end this fight, so the solver cannot close its bounds.
    let mut player = smallest("gladiators --you 1/10/20 --foe 25/30/20 --seed 1");
    player.press("ppq").exit();
    let screen = player.again("review").wait_for("[P] Play from here");
    assert!(screen.contains("as far as is proved") && screen.contains("% to 100.0%. After it:"), "{screen}");
    let report = player.again("review --plain").wait_for("Both are in points");
    let rows: Vec<_> = report.lines().filter(|row| row.contains('|')).collect();
    assert!(rows.len() == 3 && rows.iter().all(|row| row.contains("% to 100.0%")), "{report}");
}

#[test]
fn wounds_and_recovery_are_carried_into_the_next_bout_of_gladiators() {
    let mut player = smallest("gladiators --seed 7 --you 5/30/10 --foe 20/10/1 --opponent bash");
    // At range 4 each turn takes 5 from you, and 2 from the foe.
    player.sees("sssss", "CONSTITUTION 5/30");
    let screen = player.sees("y", "BOUT 2");
    let points: u32 = screen.split_once("RECOVERS BY ").unwrap().1[..1].parse().unwrap();
    assert!(screen.contains(&format!("CONSTITUTION {}/30", 5 + points)), "{screen}");
}
