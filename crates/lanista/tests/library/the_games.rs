//! The targets of The Games, and what a run keeps.

use std::collections::{BTreeMap, BTreeSet};

use lanista::Side;
use lanista::coach::HintStep;
use lanista::design::audit;
use lanista::duel::Rules;
use lanista::odds::{Question, unwatched};
use lanista::play::{BestRuns, Command, DuelSetup, Game, Phase};

fn games() -> Rules {
    Rules::built_in("games").unwrap()
}

#[test]
fn every_move_matters_and_perfect_fights_are_decided() {
    let audited = audit(&games(), &[], &unwatched).unwrap();
    assert!(audited.passed && audited.ban_cost.len() == 6 && audited.best_habit_score <= 0.10, "{audited:?}");
    assert!(audited.ban_cost.iter().all(|(_, &cost)| cost >= 0.10), "{audited:?}");
    let you = &audited.matches[0];
    let equals = Question::between(&games(), you, you).against("perfect").odds().unwrap();
    assert!(equals.draw <= 0.05 && equals.both_die <= 0.15, "{equals:?}");
}

#[test]
fn a_run_is_won_by_skill() {
    let wins = |tactic: &str, bouts| Question::new(&games()).playing(tactic).career(bouts).unwrap().win;
    assert!((0.35..=0.65).contains(&wins("best", 7)));
    // These hold before the last bouts are even reached, which are the slowest to solve.
    assert!(wins("random", 5) < 0.01);
    assert!(games().outline().moves.iter().all(|card| wins(&card.name, 5) < 0.05));
}

#[test]
fn best_play_uses_many_moves_and_every_reward() {
    let mut setup = DuelSetup::career(&games());
    setup.you.driver = Some("best".to_owned());
    let (mut moves, mut rewards, mut foes) =
        (BTreeMap::<String, u32>::new(), BTreeMap::<String, u32>::new(), BTreeSet::new());
    for seed in 0..24 {
        let mut game = Game::start(setup.clone(), seed).unwrap();
        while game.phase() != Phase::Over {
            foes.insert(game.bout().unwrap().name(Side::Foe).to_owned());
            let command = match game.phase() {
                Phase::Playing => Command::Turn { you: None, foe: None },
                Phase::Between => Command::Next,
                _ => {
                    let name = game.hint(HintStep::Move).unwrap().best.unwrap();
                    *rewards.entry(name.clone()).or_default() += 1;
                    Command::Reward { name }
                }
            };
            for told in game.play(command).unwrap() {
                if let lanista::play::Event::Moved { side: Side::You, name, .. } = told.event {
                    *moves.entry(name).or_default() += 1;
                }
            }
        }
    }
    println!("{moves:?}\n{rewards:?}");
    let share = f64::from(*moves.values().max().unwrap()) / f64::from(moves.values().sum::<u32>());
    assert!(share <= 0.45, "{moves:?}");
    assert_eq!((rewards.len(), foes.len()), (7, 17), "{rewards:?} {foes:?}");
}

/// Plays the hinted move, or with `rash` the first that is available, and the first reward on offer, until `bouts` are behind.
fn play(game: &mut Game, rash: bool, bouts: u32) {
    while game.phase() != Phase::Over && game.view().duel().unwrap().bout <= bouts {
        let command = match game.phase() {
            Phase::Playing if rash => {
                Command::turn(&game.view().duel().unwrap().moves.iter().find(|choice| choice.available).unwrap().name)
            }
            Phase::Playing => Command::turn(&game.hint(HintStep::Move).unwrap().best.unwrap()),
            Phase::Between => Command::Next,
            _ => Command::Reward { name: game.view().duel().unwrap().rewards[0].name.clone() },
        };
        game.play(command).unwrap();
    }
}

#[test]
fn a_day_has_the_same_foes_and_offers_however_they_are_fought() {
    let second_foe = |day: &str, opening: &[&str]| {
        let mut game = Game::daily_run(day).unwrap();
        for name in opening {
            game.play(Command::turn(name)).unwrap();
        }
        play(&mut game, false, 2);
        game.run_summary().unwrap().bouts.into_iter().map(|bout| (bout.foe, bout.reward)).collect::<Vec<_>>()
    };
    let days = ["2026-12-26", "2026-12-27", "2027-01-01"]
        .map(|day| (second_foe(day, &[]), second_foe(day, &["stab", "duck"])));
    assert!(days.iter().all(|(one, other)| one == other && one.len() == 3), "{days:?}");
    assert!(days.iter().any(|(foes, _)| *foes != days[0].0));
    assert_eq!(Game::daily_run("2026-12-26").unwrap().seed(), Some(20_261_226));
    assert!(["26-12-2026", "2026-13-01", "today", ""].iter().all(|day| Game::daily_run(day).is_err()));
}

#[test]
fn a_run_is_summed_up_with_its_hints_and_its_costliest_decision() {
    let mut game = Game::daily_run("2026-12-26").unwrap();
    game.note_hint();
    game.note_hint();
    play(&mut game, false, 1);
    play(&mut game, true, 7);
    let game = Game::from_record(game.to_record().as_bytes()).unwrap();
    let (summary, review) = (game.run_summary().unwrap(), game.review().unwrap());
    assert!(summary.is_over && summary.bouts[0].reward.is_some(), "{summary:?}");
    assert_eq!(summary.score.turns as usize, review.bouts.iter().map(|bout| bout.turns.len()).sum::<usize>());
    assert!(summary.share.starts_with("Lanista: The Games, 2026-12-26\n") && summary.share.ends_with("with 1 hint"));
    let worst =
        review.bouts.iter().flat_map(|bout| &bout.turns).min_by(|a, b| a.decision.total_cmp(&b.decision)).unwrap();
    assert_eq!(review.costliest.unwrap().at, worst.at);
    assert!(game.branch(worst.at, 1).unwrap().run_summary().is_none());
}

#[test]
fn the_best_runs_are_the_ten_with_most_wins_and_unhelped_ones_first() {
    let score = |wins, hints| {
        let mut score = Game::run(1).unwrap().run_summary().unwrap().score;
        (score.wins, score.hints) = (wins, hints);
        score
    };
    let mut best = BestRuns::default();
    assert_eq!(
        [(2, 0), (5, 1), (5, 0), (5, 1)].map(|(wins, hints)| best.add(score(wins, hints))),
        [0, 0, 0, 1].map(Some)
    );
    (2..12).for_each(|hints| _ = best.add(score(3, hints)));
    assert_eq!((best.runs().len(), best.add(score(1, 0))), (10, None));
    assert_eq!(BestRuns::parse(best.to_json().as_bytes()).unwrap(), best);
    let first = r#"{"format":"lanista-runs","version":1,"runs":[{"day":"2026-12-26","seed":"20261226","wins":7,"bouts":7,"life":3,"foe_life":0,"foe":"THE CHAMPION","turns":81,"hints":0}]}"#;
    assert_eq!(
        BestRuns::parse(first.as_bytes()).unwrap().runs()[0].headline(),
        "Won all 7 bouts in 81 turns, with no hints"
    );
    assert!(BestRuns::parse(first.replace(":1,", ":2,").as_bytes()).is_err());
}

/// The move that follows `words` in the trainer's latest line.
fn move_after(line: &str, words: &str) -> String {
    line.split_once(words).unwrap().1.split(|letter: char| !letter.is_alphabetic()).next().unwrap().to_lowercase()
}

#[test]
fn the_trainer_keeps_her_word_in_every_line_of_play_and_advises_only_what_can_be_done() {
    let (mut open, mut seen) = (vec![Game::run(1).unwrap()], BTreeSet::new());
    while let Some(game) = open.pop() {
        let (line, view) = (&game.events().last().unwrap().text, game.view().duel().unwrap().clone());
        let (promised, available) = (move_after(line, "I shall "), view.moves.iter().filter(|choice| choice.available));
        let advised = line
            .split(|letter: char| !letter.is_alphabetic())
            .rfind(|word| word.len() > 3 && *word == word.to_uppercase());
        assert!(available.clone().any(|choice| Some(choice.label.as_str()) == advised), "{line} {view:?}");
        for choice in available {
            let mut next = game.clone();
            next.play(Command::turn(&choice.name)).unwrap();
            let (bout, after) = (next.bout().unwrap(), next.view().duel().unwrap().clone());
            assert_eq!(after.foe.last.as_ref(), Some(&promised), "{line}");
            // Her habit does not read the turn, so a position that comes again goes on as before.
            if after.phase == Phase::Playing
                && seen.insert((bout.gauges().to_vec(), after.you.life.value, after.foe.life.value))
            {
                open.push(next);
            }
        }
    }
    assert!(seen.len() > 500, "{}", seen.len());
}

#[test]
fn given_another_habit_the_trainer_promises_nothing() {
    for driver in ["learner", "random", "thresher"] {
        let mut setup = DuelSetup::career(&games());
        setup.foe.driver = Some(driver.to_owned());
        let mut game = Game::start(setup, 1).unwrap();
        for name in ["raise", "duck"] {
            game.play(Command::turn(name)).unwrap();
        }
        assert!(game.events().iter().all(|told| !told.text.contains("I shall")), "{:?}", game.events());
    }
}

#[test]
fn among_moves_that_all_win_the_coach_advises_one_that_costs_no_heart() {
    let mut game = Game::run(1).unwrap();
    while game.phase() == Phase::Playing {
        game.play(Command::turn(&game.hint(HintStep::Move).unwrap().best.unwrap())).unwrap();
    }
    let bout = &game.run_summary().unwrap().bouts[0];
    assert!(bout.life == 10 && bout.turns <= 6, "{bout:?}");
}
