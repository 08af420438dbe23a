//! Whole games: records, hints and reviews.

use crate::common::*;
use lanista::coach::{HintStep, Mark};
use lanista::duel::{Outcome, Rules};
use lanista::play::{Command, DuelSetup, Entrant, Game, NumbersSetup, Phase, Setup, Teletype, View};
use lanista::{ErrorKind, Side};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

fn numbers(settings: Value) -> NumbersSetup {
    serde_json::from_value(settings).unwrap()
}

fn duel(you: &str, foe: &str, driver: &str) -> DuelSetup {
    let (you, foe) = (Entrant::new("YOU", you), Entrant::new("CLIVE", foe));
    DuelSetup::bout(&Rules::default(), you, foe.driven_by(driver))
}

fn any_setup() -> impl Strategy<Value = Setup> {
    let gladiators = (any_rules(), select(&["published", "weighted", "perfect"][..])).prop_map(|(rules, driver)| {
        let mut setup = DuelSetup::career(&rules);
        setup.foe.driver = Some(driver.to_owned());
        setup.into()
    });
    let variants = (1..4_u64, any::<[bool; 3]>()).prop_map(|(least, [last_wins, machine_first, two_players])| {
        numbers(json!({ "least": least, "last_wins": last_wins, "machine_first": machine_first, "two_players": two_players })).into()
    });
    prop_oneof![4 => gladiators, 2 => variants, 1 => Just(numbers(json!({ "pdp8": true })).into())]
}

/// Commands of both games, legal or not.
fn any_commands() -> impl Strategy<Value = Vec<Command>> {
    let command = prop_oneof![
        30 => any_manoeuvre().prop_map(Command::turn),
        30 => Just(Command::turn("stab")),
        60 => (0..14_u64).prop_map(|count| Command::Take { count }),
        20 => Just(Command::Next),
        20 => (0..3_u32, 0..3_u32).prop_map(|(strength, dexterity)| Command::Train { strength, dexterity }),
        1 => select(vec![Command::Stop, Command::Yield { side: Side::You }, Command::Yield { side: Side::Foe }]),
    ];
    prop::collection::vec(command, 0..70)
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_game_resumed_after_every_command_is_the_unbroken_one(setup in any_setup(), seed: u64, commands in any_commands()) {
        let mut unbroken = Game::start(setup, seed).unwrap();
        let mut record = unbroken.to_record();
        for command in commands {
            let mut resumed = Game::from_record(record.as_bytes()).unwrap();
            let told = unbroken.play(command.clone());
            prop_assert_eq!(&resumed.play(command), &told);
            prop_assert_eq!((resumed.view(), resumed.events()), (unbroken.view(), unbroken.events()));
            prop_assert_eq!(resumed.to_record(), unbroken.to_record());
            prop_assert_eq!(told.is_err(), record == unbroken.to_record());
            record = resumed.to_record();
        }
    }

    #[test]
    fn decision_and_luck_add_up_to_the_change_in_value(setup in any_setup(), seed: u64, commands in any_commands()) {
        let mut game = Game::start(setup, seed).unwrap();
        commands.into_iter().for_each(|command| drop(game.play(command)));
        for bout in game.review().unwrap().bouts {
            let sum: f64 = bout.turns.iter().map(|turn| turn.decision + turn.luck).sum();
            prop_assert!((sum - (bout.after - bout.before)).abs() < 1e-9, "{bout:?}");
            for turn in &bout.turns {
                prop_assert!(turn.decision < 1e-9 && (turn.played != turn.best || turn.mark.is_none()), "{turn:?}");
                // A hint solves the position afresh, so it is a second opinion on the review's one sweep.
                if let Some(analysis) = game.branch(turn.at, 0).unwrap().hint(HintStep::Move).unwrap().analysis {
                    prop_assert!((analysis.odds.value() - turn.before).abs() < 1e-8, "{turn:?}");
                }
            }
        }
    }
}

#[test]
fn a_move_is_graded_against_what_the_foe_might_have_done() {
    let first_turn = |seed| {
        let mut game = Game::start(duel("5/4/10", "8/4/10", "published"), seed).unwrap();
        game.play(Command::turn("close")).unwrap();
        game.review().unwrap().bouts.remove(0).turns.remove(0)
    };
    let turns: Vec<_> = (0..20).map(first_turn).collect();
    assert!(turns.iter().all(|turn| (turn.decision - turns[0].decision).abs() < 1e-9 && turn.mark.is_some()));
    assert!(turns.iter().any(|turn| turn.luck > 0.01) && turns.iter().any(|turn| turn.luck < -0.01));
}

#[test]
fn a_battle_of_numbers_is_explained_by_its_safe_numbers() {
    let verdicts = |goal: u64, last_wins: bool, counts: &[u64]| {
        let setup = numbers(json!({ "goal": goal, "limit": 3, "last_wins": last_wins, "two_players": true }));
        let mut game = Game::start(setup, 1).unwrap();
        counts.iter().for_each(|&count| drop(game.play(Command::Take { count }).unwrap()));
        let bout = game.review().unwrap().bouts.remove(0);
        assert!(bout.notices.iter().any(|notice| notice.contains("Player 1")));
        bout.turns.into_iter().map(|turn| turn.verdict).collect::<Vec<_>>()
    };
    let expected = [
        "Taking 2 from 15 leaves 13, a safe number.",
        "Taking 1 from 12 threw away a forced win. Taking 3 leaves 9, a safe number.",
        "No play could force a win: with 9 left to you, your opponent was safe.",
    ];
    assert_eq!(verdicts(15, false, &[2, 1, 1, 2, 1]), expected);
    assert_eq!(verdicts(3, true, &[1]), ["Taking 1 from 3 threw away a forced win. Taking 3 wins at once."]);
}

#[test]
fn a_hint_says_why_to_strike_a_foe_who_is_out_of_reach() {
    let (you, foe) = (Entrant::new("A", "6/9/10"), Entrant::new("B", "6/3/10"));
    let rules = Rules::from_toml("version = 1\nextends = 'arena'\nbout.turn_limit = 1").unwrap();
    let game = Game::start(DuelSetup::bout(&rules, you, foe.driven_by("close")), 1).unwrap();
    let hint = game.hint(HintStep::Move).unwrap().text;
    let expected = "BASH. It does nothing here, but he plays CLOSE 100% of the time, and then it takes 3.";
    assert!(hint.starts_with(expected), "{hint}");
}

#[test]
fn marks_begin_at_5_10_and_15_points() {
    let mut seen = Vec::new();
    for seed in 0..60 {
        let mut setup = duel("5/9/10", "8/11/10", "published");
        setup.you.driver = Some("random".to_owned());
        for turn in Game::fight(setup, seed).unwrap().review().unwrap().bouts.remove(0).turns {
            let expected = [None, Some(Mark::Inaccuracy), Some(Mark::Mistake), Some(Mark::Blunder)];
            assert_eq!(turn.mark, expected[((-turn.decision / 0.05) as usize).min(3)], "{turn:?}");
            seen.push(turn.mark);
        }
    }
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 4);
}

#[test]
fn a_foe_of_unknown_habit_is_graded_as_perfect_and_the_review_says_so() {
    let mut game = Game::start(duel("6/10/10", "6/10/10", "host"), 1).unwrap();
    assert_eq!(game.play(Command::turn("stab")).unwrap_err().kind(), ErrorKind::IllegalMove);
    game.play(Command::Turn { you: Some("stab".to_owned()), foe: Some("stab".to_owned()) }).unwrap();
    let bout = game.review().unwrap().bouts.remove(0);
    assert!((bout.before - 0.5).abs() < 1e-9 && bout.notices[0].contains("perfectly"), "{bout:?}");
}

#[test]
fn the_perfect_foe_does_not_see_your_manoeuvre() {
    for seed in 0..8 {
        let start = Game::start(duel("7/6/10", "7/6/10", "perfect"), seed).unwrap();
        let reply = |manoeuvre| {
            let mut game = start.clone();
            game.play(Command::turn(manoeuvre)).unwrap();
            foes_last_move(&game)
        };
        assert!(MANOEUVRES.iter().all(|manoeuvre| reply(manoeuvre) == reply("bash")));
    }
}

#[test]
fn one_who_yields_loses_alive_with_his_wounds() {
    let mut setup = duel("5/10/10", "8/11/10", "stab");
    assert!(Game::start(setup.clone(), 1).unwrap().play(Command::Yield { side: Side::You }).is_err());
    setup.rules = rules("bout.may_yield = true");
    let mut game = Game::start(setup, 1).unwrap();
    game.play(Command::turn("duck")).unwrap();
    game.play(Command::Yield { side: Side::You }).unwrap();
    let bout = game.bout().unwrap();
    assert_eq!(
        (bout.outcome(), bout.yielded(), in_order(&bout.fighter(Side::You)).as_str()),
        (Some(Outcome::Loss), true, "5/8/10")
    );
}

#[test]
fn a_fight_that_never_ends_is_refused() {
    let mut setup = duel("5/10/10", "5/10/10", "parry");
    setup.you.driver = Some("duck".to_owned());
    assert_eq!(Game::fight(setup, 1).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn hints_for_numbers_come_in_steps() {
    let hint = |goal, step| Game::start(numbers(json!({ "goal": goal, "limit": 12 })), 1).unwrap().hint(step).unwrap();
    assert_eq!([HintStep::Nudge, HintStep::Move].map(|step| hint(110, step).count), [None, Some(5)]);
    assert_eq!(
        hint(20, HintStep::Values).table,
        ["Taking 1 to 5 loses.", "Taking 6 wins.", "Taking 7 to 12 loses.", "Safe numbers: 14, 1"]
    );
    assert!(hint(105, HintStep::Nudge).text.contains("opening cannot be won"));
}

#[test]
fn following_the_hints_beats_the_machine_in_every_winnable_variant() {
    for seed in 0..200 {
        let setup = numbers(json!({ "least": 1 + seed % 3, "last_wins": seed % 2 == 0, "single": true }));
        let mut game = Game::start(setup, seed).unwrap();
        let winnable = game.hint(HintStep::Move).unwrap().count.is_some();
        while game.phase() == Phase::Playing {
            game.play(Command::Take { count: game.hint(HintStep::Move).unwrap().count.unwrap_or(1 + seed % 3) })
                .unwrap();
        }
        let View::Numbers(view) = game.view() else { unreachable!() };
        assert_eq!(view.winner == Some(Side::You), winnable, "seed {seed}");
    }
}

#[test]
fn a_machine_that_wins_before_you_can_play_does_not_loop() {
    let mut game = Game::start(numbers(json!({ "goal": 3, "machine_first": true })), 1).unwrap();
    assert_eq!(Teletype::open(&mut game).unwrap().1.prompt, None);
}

#[test]
fn a_damaged_impossible_or_newer_record_is_refused_with_the_reason() {
    let mut game = Game::start(duel("5/10/10", "8/11/10", "stab"), 1).unwrap();
    game.play(Command::turn("parry")).unwrap();
    let changes = [
        ("/version", json!(4), "newer"),
        ("/format", json!("other"), "not a record"),
        ("/log/0/bout/you/constitution", json!(99), "entry 1 of its log"),
        ("/log/1/turn/roll", json!(1.5), "entry 2 of its log"),
        ("/log/1/turn/you", json!("duck"), "entry 2 of its log"),
        ("/log/1/turn/you", json!("kick"), "no manoeuvre named `kick`"),
        ("/log/1", json!({ "recovery": { "points": 3 } }), "impossible"),
        ("/log", json!([]), "impossible"),
        ("/setup/rules/range/start", json!(0), "range.start"),
        ("/setup/rules", Value::Null, "lost its rules"),
    ];
    for (place, value, reason) in changes {
        let mut record = serde_json::to_value(&game).unwrap();
        *record.pointer_mut(place).unwrap() = value;
        let error = Game::from_record(record.to_string().as_bytes()).unwrap_err();
        assert!(error.kind() == ErrorKind::Record && error.message().contains(reason), "{place}: {error}");
    }
    let record = game.to_record();
    assert!((0..record.len() - 2).step_by(97).all(|cut| Game::from_record(&record.as_bytes()[..cut]).is_err()));
}
