//! Estimates, held against exact figures.

use lanista::duel::Rules;
use lanista::odds::{Accuracy, Method, Odds, Question};

use crate::common::{built_in, scripted};
use crate::grammar::wide_rule_file;

fn estimated(question: &Question, margin: f64, seed: u64) -> Question {
    question.clone().with_accuracy(Accuracy::new(Some(Method::Estimate), Some(margin), Some(seed)))
}

/// Generated fights in which either side may win, with their exact odds.
fn open_fights(tactic: &str) -> impl Iterator<Item = (Question, Odds)> {
    let solved = move |seed| {
        let question = Question::new(&Rules::from_toml(&wide_rule_file(seed)).unwrap()).playing(tactic);
        (question.clone(), question.odds().unwrap())
    };
    (0..).map(solved).filter(|(_, odds)| (0.1..0.9).contains(&odds.value()) && odds.length.is_some())
}

/// The exact figures come from turns that are listed in steps, and the estimates from turns that are played whole.
#[test]
fn the_interval_holds_the_exact_figure_about_95_times_in_100() {
    let mut covered = 0;
    for ((question, exact), first) in open_fights("mine").take(30).zip((0..).step_by(20)) {
        assert_eq!(exact.method, Method::Exact);
        let estimates: Vec<_> =
            (first..first + 20).map(|seed| estimated(&question, 0.04, seed).odds().unwrap()).collect();
        covered += estimates.iter().filter(|odds| (odds.value() - exact.value()).abs() <= odds.margin.unwrap()).count();
        let mean = estimates.iter().map(Odds::value).sum::<f64>() / 20.0;
        assert!((mean - exact.value()).abs() < 0.02, "{mean} against {exact:?} under {:?}", question.rules);
    }
    // Of 600, 570 are expected, with a standard deviation of 5.3.
    assert!((553..=588).contains(&covered), "{covered}");
}

#[test]
fn an_estimate_says_that_it_is_one_and_is_the_same_each_time() {
    let question = Question::new(&built_in("d20")).playing("careful");
    let [one, same, other] = [1, 1, 2].map(|seed| estimated(&question, 0.02, seed).odds().unwrap());
    assert!(one == same && one.win != other.win);
    assert!(
        one.method == Method::Estimate
            && one.error_bound == 1.0
            && one.margin.unwrap() <= 0.02
            && one.samples.unwrap() > 1000
    );
    let shown = one.chance().percent(2);
    assert!(shown.starts_with("about ") && shown.ends_with("% (± 2.0)"), "{shown}");
    assert!(one.openings().all(|(_, value)| value.to_string().starts_with("about ")));
    assert!(estimated(&question, 0.0, 1).odds().unwrap_err().message().contains("margin must be"));
}

#[test]
fn a_career_with_rewards_is_estimated_as_it_is_solved() {
    let question = Question::new(&built_in("beasts")).playing("viper");
    let (exact, estimate) = (question.career(2).unwrap(), estimated(&question, 0.01, 0).career(2).unwrap());
    assert!(estimate.method == Method::Estimate && (estimate.win - exact.win).abs() < 0.02, "{estimate:?} {exact:?}");
}

#[test]
fn a_stand_off_is_a_draw_and_a_bout_that_is_cut_short_widens_the_margin() {
    let ask = |rest: &str| estimated(&Question::between(&scripted(rest), "50", "50"), 0.05, 0).odds().unwrap();
    let idle = ask("moves.wait = {}");
    assert!(idle.draw == 1.0 && idle.margin.unwrap() <= 0.05 && idle.length.is_none(), "{idle:?}");
    let mending = ask("moves.tap.does = 'their.hp -= d2'\nbout.upkeep = 'my.hp += 50 * (turn % 2)'");
    assert!(
        mending.margin.unwrap() > 0.5 && mending.notices.iter().any(|notice| notice.contains("still going")),
        "{mending:?}"
    );
}

/// It takes some minutes. Run it with `cargo test --release --test library -- --ignored --nocapture`.
#[test]
#[ignore = "a measurement"]
fn how_far_estimated_best_play_falls_short() {
    let shortfall =
        |(question, exact): (Question, Odds)| exact.value() - estimated(&question, 0.001, 0).odds().unwrap().value();
    let mut shortfalls: Vec<_> = open_fights("best").take(24).map(shortfall).collect();
    shortfalls.sort_by(f64::total_cmp);
    let mean = shortfalls.iter().sum::<f64>() / shortfalls.len() as f64;
    println!("mean {mean:.4}, median {:.4}, worst {:.4}", shortfalls[12], shortfalls[23]);
    assert!(shortfalls[0] > -0.002 && mean < 0.005);
}
