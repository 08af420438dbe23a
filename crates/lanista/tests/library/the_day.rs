//! The first result of each daily run.

use lanista::play::{Command, Days, Game, Phase, RunSummary};

/// A run that is lost to the trainer, after some `openings`.
fn lost(day: &str, openings: &[&str]) -> RunSummary {
    let (mut game, mut moves) = (Game::daily_run(day).unwrap(), openings.iter().chain(std::iter::repeat(&"parry")));
    while game.phase() == Phase::Playing {
        game.play(Command::turn(moves.next().unwrap())).unwrap();
    }
    game.run_summary().unwrap()
}

#[test]
fn only_a_day_of_the_calendar_has_a_run_and_each_has_its_number() {
    assert!(["2026-02-31", "2027-02-29", "2027-04-31"].iter().all(|day| Game::daily_run(day).is_err()));
    let number = |day| Game::daily_run(day).unwrap().run_summary().unwrap().day_number;
    assert_eq!(
        ["2026-12-25", "2026-12-26", "2027-01-01", "2028-02-29"].map(number),
        [None, Some(1), Some(7), Some(431)]
    );
}

#[test]
fn the_first_result_stands_and_any_other_is_practice() {
    let (mut days, day) = (Days::default(), "2027-01-05");
    let (first, second, open) =
        (lost(day, &[]), lost(day, &["stab"]), Game::daily_run(day).unwrap().run_summary().unwrap());
    assert_eq!([&open, &first, &second].map(|run| days.add(run, day).unwrap()), [false, true, false]);
    assert_eq!([&open, &first, &second].map(|run| days.is_practice(&run.score)), [true, false, true]);
    assert_eq!(days.result_of(day).unwrap().share, first.share);
    assert!(!days.add(&Game::run(1).unwrap().run_summary().unwrap(), day).unwrap());

    let (mut other_tab, mut read) = (Days::default(), Days::default());
    other_tab.add(&second, day).unwrap();
    [&days, &other_tab].into_iter().for_each(|kept| read.read(kept.to_json().as_bytes()).unwrap());
    assert_eq!(read, days);
}

#[test]
fn a_streak_is_the_days_in_a_row_that_were_played_in_time() {
    let mut days = Days::default();
    // The second is finished after midnight, and the first is made up for long afterwards.
    for (day, today) in [
        ("2027-02-26", "2027-03-01"),
        ("2027-02-27", "2027-02-28"),
        ("2027-02-28", "2027-02-28"),
        ("2027-03-01", "2027-03-01"),
    ] {
        days.add(&lost(day, &[]), today).unwrap();
    }
    assert_eq!(["2027-03-01", "2027-03-02", "2027-03-03"].map(|today| days.streak(today).unwrap()), [3, 3, 0]);
}

#[test]
fn version_1_of_the_days_opens_and_a_later_one_is_refused() {
    let (stored, mut days) = (include_str!("../fixtures/days-v1.json"), Days::default());
    days.read(stored.as_bytes()).unwrap();
    assert_eq!(days.results().map(|day| (day.score.wins, day.is_late)).collect::<Vec<_>>(), [(7, false), (2, true)]);
    assert_eq!(days.to_json(), stored.trim_end());
    assert!(days.read(stored.replace(":1,", ":2,").as_bytes()).unwrap_err().to_string().contains("this release"));
    assert!(days.read(&stored.as_bytes()[..60]).unwrap_err().to_string().contains("damaged"));
}
