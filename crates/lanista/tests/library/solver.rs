//! The solver against real play, against known figures, and at its limits.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::common::*;
use lanista::duel::{Outcome, Rules};
use lanista::odds::{Accuracy, Method, Question};
use lanista::play::{Command, DuelSetup, Entrant, Game, Phase};
use lanista::{ByName, ErrorKind};
use proptest::prelude::*;
use proptest::sample::select;

fn published(you: &str, foe: &str) -> Question {
    Question::between(&Rules::default(), you, foe)
}

fn any_opponent() -> impl Strategy<Value = &'static str> {
    select(&["published", "weighted", "random", "perfect"][..])
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn seeded_bouts_agree_with_the_odds(
        rules in any_rules(), you in any_fighter(), foe in any_fighter(), name in any_opponent(),
        tactic in select(&["best", "best", "random", "stab"][..]),
    ) {
        const TRIALS: u32 = 1000;
        let odds = Question::between(&rules, &*you, &*foe).against(name).playing(tactic).odds().unwrap();
        prop_assume!(odds.length.is_some());
        prop_assert!(odds.error_bound <= 1e-9, "{odds:?}");
        let setup = DuelSetup::bout(&rules, Entrant::new("A", you).driven_by(tactic), Entrant::new("B", foe).driven_by(name));
        let (mut counts, mut lengths) = (HashMap::new(), Vec::new());
        for bout in fights(setup, TRIALS) {
            *counts.entry(bout.outcome().unwrap()).or_insert(0) += 1;
            lengths.push(f64::from(bout.turn() - 1));
        }
        for (outcome, chance) in [(Outcome::Win, odds.win), (Outcome::Loss, odds.loss), (Outcome::BothDie, odds.both_die), (Outcome::Draw, odds.draw)] {
            prop_assert!(plausible(*counts.get(&outcome).unwrap_or(&0), TRIALS, chance), "{counts:?} against {odds:?}");
        }
        let mean = lengths.iter().sum::<f64>() / f64::from(TRIALS);
        let error = lengths.iter().map(|length| (length - mean).powi(2)).sum::<f64>().sqrt() / f64::from(TRIALS);
        prop_assert!((mean - odds.length.unwrap()).abs() <= 4.5 * error + 0.02, "{mean} turns against {odds:?}");
    }

    #[test]
    fn no_tactic_does_better_than_best_play(rules in any_rules(), you in any_fighter(), foe in any_fighter(), name in any_opponent(), manoeuvre in any_manoeuvre()) {
        let question = Question::between(&rules, you, foe).against(name);
        let best = question.odds().unwrap();
        let fixed = question.playing(manoeuvre).odds().unwrap();
        prop_assert!(fixed.value() <= best.value() + best.error_bound + 1e-11);
        prop_assert!((best.values.iter().map(|(_, value)| *value).fold(0.0, f64::max) - best.value()).abs() < 1e-9);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn seeded_careers_agree_with_the_odds(rules in any_rules(), name in select(&["published", "published", "weighted"][..]), turn in 1..90_u32) {
        const TRIALS: u32 = 1200;
        let plan: ByName<u32> = [("strength", 1), ("dexterity", 1)].into_iter().collect();
        let mut question = Question::new(&rules).against(name).playing("stab");
        question.turn = Some(turn);
        question.training = (serde_json::to_value(&rules).unwrap()["recovery"]["training"] == true).then(|| plan.clone());
        let mut setup = DuelSetup::career(&rules);
        (setup.foe.driver, setup.turn) = (Some(name.to_owned()), Some(turn));
        let wins_three = |seed: &u32| {
            let (mut game, mut wins) = (Game::start(setup.clone(), (*seed).into()).unwrap(), 0);
            while wins < 3 && game.phase() != Phase::Over {
                let command = match game.phase() {
                    Phase::Playing => Command::turn("stab"),
                    Phase::Between => Command::Next,
                    _ => game.training(&plan).unwrap().command(),
                };
                game.play(command).unwrap();
                wins += u32::from(game.phase() == Phase::Between);
            }
            wins == 3
        };
        let (won, odds) = ((0..TRIALS).filter(wins_three).count() as u32, question.career(3).unwrap());
        prop_assert!(odds.error_bound <= 1e-9 && plausible(won, TRIALS, odds.win), "{won} of {TRIALS} against {odds:?}");
    }
}

#[test]
fn a_career_against_perfect_play_is_the_product_of_its_bouts_when_every_wound_heals() {
    let rules = rules(
        "recovery = { points = 9, constitution_cap = 9 }\nfoe = { strength = 5, constitution = 8, dexterity = 10 }",
    );
    let question = Question::between(&rules, "6/9/10", "5/8/10").against("perfect").playing("random");
    assert!((question.career(3).unwrap().win / question.odds().unwrap().win.powi(3) - 1.0).abs() < 1e-9);
}

#[test]
fn perfect_play_has_the_known_values_at_each_limit() {
    for (limit, value) in [(None, -0.870), (Some(100), -0.968), (Some(1000), -0.997)] {
        let mut question = published("5/15/10", "8/13/11").against("perfect");
        question.turn_limit = limit;
        let odds = question.odds().unwrap();
        assert!((2.0 * odds.score - 1.0 - value).abs() < 0.0005 && odds.error_bound <= 1e-9, "{odds:?}");
        assert_eq!(odds.notices.len(), usize::from(limit.is_none()));
    }
}

#[test]
fn nobody_dithers_in_a_won_position() {
    // One blow kills, nothing can be dodged, and the other could not kill within the limit.
    for (you, foe, opponent) in
        [("40/60/0", "1/5/0", "perfect"), ("1/5/0", "40/60/0", "perfect"), ("40/60/0", "1/5/0", "random")]
    {
        let odds = published(you, foe).against(opponent).odds().unwrap();
        assert!((odds.length.unwrap() - 1.0).abs() < 1e-9, "{odds:?}");
    }
}

#[test]
fn a_bound_that_will_not_close_is_owned_up_to_and_progress_never_falls() {
    let shares = Mutex::new(Vec::new());
    let watch = |share| {
        shares.lock().unwrap().push(share);
        ControlFlow::Continue(())
    };
    let slow = published("5/1/20", "8/11/19").odds_with(&watch).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(
        shares.len() > 2 && shares.is_sorted() && shares.iter().all(|share| (0.0..=1.0).contains(share)),
        "{shares:?}"
    );
    assert!(
        slow.error_bound > 1e-9 && slow.error_bound < 0.02 && slow.length.is_none() && slow.notices.len() == 1,
        "{slow:?}"
    );
    let endless = published("5/1/20", "8/11/19").playing("parry").odds().unwrap();
    assert!(endless.draw > 1.0 - 1e-9 && endless.length.is_none() && endless.notices.len() == 1, "{endless:?}");
}

#[test]
fn the_limit_of_perfect_play_is_doubled_only_where_that_decides_the_bouts() {
    // Each turn one side loses a life, so 25 lives each take from 25 to 49 turns.
    let slow = scripted(
        "moves.a = {}\nmoves.b = {}\nbout.clash = 'my.hp -= my.move == their.move; their.hp -= my.move != their.move'",
    );
    let against_perfect =
        |rules: &Rules, life: &str| Question::between(rules, life, life).against("perfect").odds().unwrap();
    let (long, short) = (against_perfect(&slow, "25"), against_perfect(&slow, "12"));
    assert!(long.draw == 0.0 && long.notices[0].contains("drawn after 60."), "{long:?}");
    assert!(short.draw == 0.0 && short.notices[0].contains("drawn after 30 turns"), "{short:?}");
    // Whoever strikes a guard is hurt, so both guard for ever.
    let guarded = scripted(
        "moves.guard = {}\nmoves.strike.does = 'their.hp -= their.move == strike; my.hp -= their.move == guard'",
    );
    let stand_off = against_perfect(&guarded, "12");
    assert!(stand_off.draw > 0.5 && stand_off.notices[0].contains("drawn after 30 turns"), "{stand_off:?}");
}

#[test]
fn perfect_play_brings_no_limit_where_turns_alternate() {
    // The first to strike needs 100 blows, which is 199 turns.
    let rules = scripted("bout.turns = 'alternate'\nmoves.strike.does = 'their.hp -= 1'\nmoves.wait = {}");
    let odds = Question::between(&rules, "100", "100").against("perfect").odds().unwrap();
    assert_eq!((odds.win, odds.length, odds.notices.len()), (1.0, Some(199.0), 0));
    let setup = DuelSetup::bout(
        &rules,
        Entrant::new("A", "100").driven_by("wait"),
        Entrant::new("B", "100").driven_by("perfect"),
    );
    let bout = Game::fight(setup, 1).unwrap().bout().unwrap().clone();
    assert_eq!((bout.outcome(), bout.turn()), (Some(Outcome::Loss), 201));
}

#[test]
fn a_question_too_large_for_an_exact_answer_is_refused_with_its_cause() {
    let exact = |question: Question| question.with_accuracy(Accuracy::new(Some(Method::Exact), None, None));
    let lives = exact(Question::new(&rules(
        "you.constitution = '1-400'\nfoe = { strength = 5, constitution = '1-400', dexterity = 5 }",
    )));
    let wide = exact(Question::new(&rules("foe = { strength = '1-1000000', dexterity = '0-1000000' }")));
    for error in [lives.odds().err(), wide.odds().err(), wide.career(2).err()].map(Option::unwrap) {
        assert!(error.kind() == ErrorKind::TooLarge && error.message().contains("the limit is"), "{error}");
    }
}
