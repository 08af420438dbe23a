//! What a fight costs, and what comes of a player who slips.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU32, Ordering};

use lanista::duel::{Outcome, Rules};
use lanista::odds::{Method, Odds, Question};
use lanista::play::DuelSetup;
use lanista::{ErrorKind, Side};

use crate::common::{assert_near, built_in, fights, plausible, scripted};
use crate::grammar::{fluent_rule_file, rule_file};

fn slipping(mut question: Question, chance: f64) -> Question {
    question.slips = Some(chance);
    question
}

fn estimated(mut question: Question) -> Question {
    (question.method, question.margin) = (Some(Method::Estimate), Some(0.015));
    question
}

fn total(chances: &[(i32, f64)]) -> f64 {
    chances.iter().map(|(_, chance)| chance).sum()
}

/// Each turn a coin takes one troop. You win with `left` if the ninth head comes after 12 - `left` tails.
#[test]
fn the_survivors_of_a_war_of_attrition_are_negative_binomial() {
    let rules = scripted("bout.clash = \"if d6 <= 3: their.hp -= 1\\nelse: my.hp -= 1\"\nmoves.press = {}");
    let odds = Question::between(&rules, "12", "9").in_detail().odds().unwrap();
    let left = &odds.left.as_ref().unwrap().you["hp"];
    for &(troops, chance) in &left.chances[1..] {
        let ways: f64 = (1..=8).map(|head| f64::from(12 - troops + head) / f64::from(head)).product();
        assert_near(chance, ways / 2_f64.powi(21 - troops));
    }
    let figures = [left.mean, left.mean_if_won.unwrap(), 100.0 * total(&left.chances[5..]), odds.cost.unwrap()];
    assert_eq!(figures.map(|figure| format!("{figure:.4}")), ["3.6864", "4.9266", "40.1810", "7.0734"]);
    assert_eq!(odds.turns.unwrap().chances[0], (9, 1.0 / 512.0));
}

/// The means come from working backward, and the spreads from following the bout forward.
#[track_caller]
fn check_spreads_hold_together(odds: &Odds, life: &str, about: &str) {
    let (left, turns, uses) = (odds.left.as_ref().unwrap(), odds.turns.as_ref().unwrap(), odds.uses.as_ref().unwrap());
    assert_eq!((odds.method, odds.detail_samples), (Method::Exact, None), "{about}");
    for (_, spread) in left.you.iter().chain(left.foe.iter()) {
        assert_near(total(&spread.chances), 1.0);
    }
    assert!((total(&turns.chances) + turns.endless - 1.0).abs() < 2e-9, "{about}");
    let fallen = left.you[life].chances.iter().find(|(life, _)| *life == 0).map_or(0.0, |(_, chance)| *chance);
    assert!(fallen <= odds.loss + odds.both_die + 1e-8, "{about}");
    if let Some((mean, length)) = turns.mean.zip(odds.length) {
        assert!((mean - length).abs() < 1e-5 * length, "{about}: {mean} is not {length}");
        assert!(uses.you.iter().map(|(_, times)| times).sum::<f64>() <= mean + 1e-6, "{about}");
    }
}

#[test]
fn spreads_sum_to_one_and_agree_with_seeded_play_under_generated_rules() {
    const BOUTS: u32 = 500;
    for (seed, file) in (0..18).flat_map(|seed| [rule_file(seed), fluent_rule_file(seed)]).enumerate() {
        let (rules, tactic) = (Rules::from_toml(&file).unwrap(), ["random", "mine", "best"][seed % 3]);
        let odds = Question::between(&rules, "6/2", "5/1").playing(tactic).in_detail().odds().unwrap();
        check_spreads_hold_together(&odds, "hp", &file);
        let left = odds.left.unwrap();
        if let Some((cost, mean)) = odds.cost.zip(left.you["hp"].mean_if_won) {
            assert!((6.0 - cost - mean).abs() < 1e-5, "{file}: {cost} and {mean}");
        }
        let mut setup = DuelSetup::career(&rules);
        (setup.you.fighter, setup.foe.fighter) = (Some("6/2".into()), Some("5/1".into()));
        setup.you.driver = Some(tactic.to_owned());
        let bouts: Vec<_> = fights(setup, BOUTS).filter(|bout| bout.outcome().is_some()).collect();
        let turns = odds.turns.unwrap();
        for &(count, chance) in &turns.chances {
            let seen = bouts.iter().filter(|bout| bout.turn() == count as u32 + 1).count();
            assert!(plausible(seen as u32, BOUTS, chance), "{file}: {count} turns came {seen} times, at {chance}");
        }
        for side in Side::BOTH.into_iter().filter(|_| turns.endless == 0.0) {
            for (name, spread) in left[side].iter() {
                for &(value, chance) in &spread.chances {
                    let seen = bouts.iter().filter(|bout| bout.fighter(side).get(name) == Some(value)).count();
                    assert!(
                        plausible(seen as u32, BOUTS, chance),
                        "{file}: {name} was {value} {seen} times, at {chance}"
                    );
                }
            }
        }
        assert!(plausible(
            bouts.iter().filter(|bout| bout.outcome() == Some(Outcome::Win)).count() as u32,
            BOUTS,
            odds.win
        ));
    }
}

/// Its odds, unless they would take more than a second or two of counted work.
fn exactly(question: Question) -> Option<Odds> {
    let reports = AtomicU32::new(0);
    let watch = |_| if reports.fetch_add(1, Ordering::Relaxed) < 200 { Continue(()) } else { Break(()) };
    question.odds_with(&watch).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Cancelled)).ok()
}

#[test]
fn spreads_hold_together_with_slips_and_against_perfect_play() {
    let mut solved = 0;
    for (seed, file) in (20..32).flat_map(|seed| [rule_file(seed), fluent_rule_file(seed)]).enumerate() {
        let question = Question::between(&Rules::from_toml(&file).unwrap(), "6/2", "5/1").in_detail();
        let question = if seed % 4 < 2 { question.against("perfect") } else { question };
        let Some(odds) = exactly(slipping(question.playing(["best", "best", "mine"][seed % 3]), 0.2)) else { continue };
        solved += 1;
        check_spreads_hold_together(&odds, "hp", &file);
        if let Some((cost, mean)) = odds.cost.zip(odds.left.unwrap().you["hp"].mean_if_won) {
            assert!((6.0 - cost - mean).abs() < 1e-5, "{file}: {cost} and {mean}");
        }
    }
    assert!(solved >= 20, "only {solved} were small enough to solve");
}

#[test]
fn an_estimate_has_the_same_spreads_within_its_margins() {
    let question = slipping(Question::new(&built_in("d20")).playing("careful").in_detail(), 0.3);
    let (exact, sampled) = (question.odds().unwrap(), estimated(question).odds().unwrap());
    let near = |exact: f64, figure: f64, margin: Option<f64>| {
        assert!((exact - figure).abs() <= 2.0 * margin.unwrap(), "{exact} {figure}")
    };
    near(exact.cost.unwrap(), sampled.cost.unwrap(), sampled.cost_margin);
    near(exact.length.unwrap(), sampled.length.unwrap(), sampled.length_margin);
    for side in Side::BOTH {
        for (name, spread) in sampled.left.as_ref().unwrap()[side].iter() {
            near(exact.left.as_ref().unwrap()[side][name].mean, spread.mean, spread.margin);
        }
        for (name, &times) in sampled.uses.as_ref().unwrap()[side].iter() {
            near(
                exact.uses.as_ref().unwrap()[side][name],
                times,
                Some(sampled.use_margins.as_ref().unwrap()[side][name]),
            );
        }
    }
    assert!(sampled.mean_cost().unwrap().to_string().starts_with("about "));
}

/// The ridge wins for certain if you then climb, and the valley wins 9 times in 10 whatever you then do.
fn mountain(bout: &str) -> Rules {
    scripted(&format!(
        "you.hp = 1\nfoe.hp = 1\ncounters.way = {{ most = 2 }}\n{bout}
         moves.ridge = {{ side = 'you', when = 'my.way == 0', does = 'my.way = 1' }}
         moves.valley = {{ side = 'you', when = 'my.way == 0', does = 'my.way = 2' }}
         moves.climb = {{ side = 'you', when = 'my.way == 1', does = 'their.hp = 0' }}
         moves.fall = {{ side = 'you', when = 'my.way == 1', does = 'my.hp = 0' }}
         moves.walk = {{ side = 'you', when = 'my.way == 2', does = \"if d10 > 1: their.hp = 0\\nelse: my.hp = 0\" }}"
    ))
}

#[test]
fn one_who_slips_does_not_plan_for_it() {
    // He means to take the ridge and does so 8 times in 10, and then climbs 8 times in 10. Had he planned, he would take the valley.
    let expected = 0.8 * 0.8 + 0.2 * 0.9;
    for bout in ["", "bout.turn_limit = 5", "bout.turns = 'alternate'"] {
        for opponent in ["random", "perfect"] {
            let question = slipping(Question::new(&mountain(bout)).against(opponent).in_detail(), 0.4);
            let (odds, career) = (question.odds().unwrap(), question.career(3).unwrap());
            assert_near(odds.win, expected);
            assert_near(odds.uses.unwrap().you["fall"], 0.8 * 0.2);
            assert_near(career.win, expected.powi(3));
            assert_near(career.by_bout.unwrap()[1].win, expected.powi(2));
        }
    }
    let sampled = estimated(slipping(Question::new(&mountain("")), 0.4)).odds().unwrap();
    assert!((sampled.win - expected).abs() < 2.0 * sampled.margin.unwrap(), "{sampled:?}");
}

#[test]
fn one_who_always_slips_plays_at_random() {
    for (name, you, foe) in [("published", "5/10/10", "8/11/10"), ("d20", "hp=12", "hp=9"), ("standoff", "2", "2")] {
        for opponent in [built_in(name).default_opponent(), "perfect"] {
            let question = Question::between(&built_in(name), you, foe).against(opponent);
            let (slips, random) =
                (slipping(question.clone(), 1.0).odds().unwrap(), question.playing("random").odds().unwrap());
            assert!((slips.win - random.win).abs() < 1e-8 && slips.error_bound < 1e-8, "{name}: {slips:?}\n{random:?}");
        }
    }
    assert!(slipping(Question::default(), 15.0).odds().unwrap_err().message().contains("from 0 to 1"));
}

#[test]
fn a_career_is_followed_to_the_chance_that_was_solved() {
    let generated = (100..106).map(|seed| Question::new(&Rules::from_toml(&rule_file(seed)).unwrap()));
    let mut published = Question::between(&Rules::default(), "5/8/10", "4/6/10");
    published.rules = crate::common::rules("foe = { strength = '3-4', constitution = '4-6', dexterity = '10' }");
    for (place, question) in generated.chain([published]).enumerate() {
        for question in [question.clone(), slipping(question, 0.25)] {
            let career = question.clone().in_detail().career(3).unwrap();
            let bouts = career.by_bout.unwrap();
            assert!((bouts[2].win - career.win).abs() < 1e-7 && bouts[2].margin.is_none(), "{place}: {bouts:?}");
            assert!(bouts[0].win >= bouts[1].win && bouts[2].left.is_empty());
            bouts[0].left.iter().for_each(|(_, spread)| assert_near(total(&spread.chances), 1.0));
        }
    }
}

#[test]
fn what_is_left_on_entering_a_bout_is_after_recovery() {
    // A win costs 2 or 3, and 1 comes back.
    let rules = scripted(
        "you.hp = 6\nfoe.hp = 1\nrecovery.does = 'my.hp += 1'\nmoves.hit = { side = 'you', does = 'their.hp = 0; my.hp -= d2 + 1' }",
    );
    let question = Question::new(&rules).in_detail();
    let bouts = question.career(3).unwrap().by_bout.unwrap();
    assert_eq!(bouts[0].left["hp"].chances, [(4, 0.5), (5, 0.5)]);
    assert_eq!(bouts[1].left["hp"].chances, [(2, 0.25), (3, 0.5), (4, 0.25)]);
    assert_eq!(bouts.iter().map(|bout| bout.win).collect::<Vec<_>>(), [1.0, 1.0, 0.5]);
    let sampled = estimated(question).career(3).unwrap().by_bout.unwrap();
    assert!((sampled[2].win - 0.5).abs() < 0.03 && (sampled[1].left["hp"].mean - 3.0).abs() < 0.05, "{sampled:?}");
}

#[test]
fn a_bout_that_never_ends_counts_as_it_stands() {
    let odds = Question::between(&Rules::default(), "5/5/20", "8/11/10")
        .against("stab")
        .playing("parry")
        .in_detail()
        .odds()
        .unwrap();
    let turns = odds.turns.unwrap();
    assert_eq!((turns.endless, turns.mean, odds.cost), (1.0, None, None));
    assert_eq!(odds.left.unwrap().you["constitution"].chances, [(5, 1.0)]);
}

#[test]
fn a_first_look_is_exact_for_a_small_fight_and_rough_for_a_large() {
    let look = |name, foe: Option<&str>| {
        let mut question = Question::new(&built_in(name)).in_detail();
        (question.foe, question.quick) = (foe.map(Into::into), true);
        question.odds().unwrap()
    };
    assert_eq!(look("d20", None), Question::new(&built_in("d20")).in_detail().odds().unwrap());
    let boss = look("boss", Some("dragon"));
    assert!(boss.margin.is_some_and(|margin| (0.005..0.05).contains(&margin)) && boss.left.is_some(), "{boss:?}");
}
