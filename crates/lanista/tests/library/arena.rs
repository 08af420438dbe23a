//! Holds the arena to its design targets, through the solver.

use lanista::design::audit;
use lanista::odds::{Question, unwatched};
use serde_json::Value;

use crate::common::{MANOEUVRES, built_in};

fn ladder() -> Vec<Value> {
    serde_json::to_value(built_in("arena")).unwrap()["ladder"].as_array().unwrap().clone()
}

/// The chance that a fresh hero, over all his rolls, beats one foe of the ladder.
fn fresh_hero_beats(rung: &Value, tactic: &str) -> f64 {
    let mut question = Question::new(&built_in("arena")).against(rung["habit"].as_str().unwrap()).playing(tactic);
    question.foe = Some(rung["fighter"].as_str().unwrap().into());
    question.odds().unwrap().win
}

#[test]
fn every_manoeuvre_matters_no_habit_gets_by_and_fights_finish() {
    let audit = audit(&built_in("arena"), &[], &unwatched).unwrap();
    assert!(audit.ban_cost.iter().all(|(_, &cost)| cost >= 0.03), "{audit:?}");
    assert!(audit.best_habit_score <= 0.10 && audit.draw <= 0.10 && audit.passed, "{audit:?}");
}

#[test]
fn the_ladder_runs_from_a_gentle_foe_to_a_perfect_one() {
    let ladder = ladder();
    assert!(ladder.len() >= 8 && ladder.iter().all(|rung| rung["intro"].is_string()));
    assert!(fresh_hero_beats(&ladder[0], "random") > 0.9);
    assert_eq!(ladder.last().unwrap()["habit"], "perfect");
}

#[test]
fn reading_a_foe_is_worth_20_points_over_the_best_single_manoeuvre() {
    let edge = |rung: &Value| {
        let habits = MANOEUVRES.map(|only| fresh_hero_beats(rung, only));
        fresh_hero_beats(rung, "best") - habits.into_iter().fold(0.0, f64::max)
    };
    let edges: Vec<f64> = ladder().iter().map(edge).collect();
    assert!(edges.iter().sum::<f64>() / edges.len() as f64 >= 0.20, "{edges:?}");
}

#[test]
fn best_play_takes_the_ladder_20_to_50_times_in_100() {
    let mut question = Question::new(&built_in("arena"));
    question.training = Some([("strength", 1), ("dexterity", 1)].into_iter().collect());
    let odds = question.career(ladder().len() as u32).unwrap();
    assert!((0.20..=0.50).contains(&odds.win) && odds.error_bound <= 1e-9, "{odds:?}");
}
