//! What if: sweeps, the tuning of a hero or a number, and why a move is dead.

use lanista::design::{Aim, Report, Sweep, SweepQuestion, audit, sweep, tune_fight, tune_foes};
use lanista::duel::Rules;
use lanista::odds::{Question, unwatched};
use serde_json::json;

use crate::common::{assert_near, built_in, scripted};

/// One toss, which you win with your share of the two lives, and the `edge`. A win costs you the `toll`.
fn toss() -> Rules {
    scripted(
        "you.hp = 6\nfoe.hp = 2\ntables = { edge = 0, toll = 1 }
         moves.toss = { side = 'you', does = \"\"\"
if chance((my.hp + edge) / (my.hp + edge + their.hp)): their.hp = 0; my.hp -= toll
else: my.hp = 0\"\"\" }",
    )
}

fn swept(question: Question, vary: &[&str], target: Option<f64>) -> Sweep {
    let mut asked = SweepQuestion::new(question, vary.iter().copied());
    asked.target = target;
    sweep(&asked, &unwatched).unwrap()
}

fn chances(sweep: &Sweep) -> Vec<f64> {
    sweep.points.iter().map(|point| point.answer.chance().low).collect()
}

#[test]
fn the_least_life_that_wins_half_of_the_time_is_found() {
    let plain =
        "version = 2\nextends = 'd20'\nmoves = { lunge = false, drink = false, flee = false }\nhabits.careful = false";
    let question = Question::between(&Rules::from_toml(plain).unwrap(), "10/15/4/d8+2/0", "25/14/5/d10+2/0");
    let sweep = swept(question, &["you.hp=10..50"], Some(0.5));
    assert_eq!(json!(sweep.reaches), json!({"you.hp": 29}));
    assert_eq!(sweep.points[19].answer.chance().percent(4), "50.5837%");
    assert_eq!(json!(sweep)["points"][19]["at"], json!({"you.hp": 29}));
}

#[test]
fn a_target_is_crossed_from_the_side_on_which_the_sweep_starts() {
    let reaches = |vary, target| json!(swept(Question::new(&toss()), &[vary], Some(target)).reaches);
    assert_eq!(reaches("foe.hp=1..20", 0.5), json!({"foe.hp": 6}));
    assert_eq!(reaches("foe.hp=20..1", 0.55), json!({"foe.hp": 4}));
    assert_eq!(reaches("edge=0..3:0.5", 0.78), json!({"edge": 1.5}));
    assert_eq!(reaches("you.hp=6..9", 0.5), json!(null));
}

#[test]
fn two_things_vary_row_by_row() {
    let sweep = swept(Question::new(&toss()), &["edge=0,2", "foe.hp=2..6:2"], None);
    let expected = [6.0 / 8.0, 0.6, 0.5, 0.8, 8.0 / 12.0, 8.0 / 14.0];
    chances(&sweep).into_iter().zip(expected).for_each(|(chance, expected)| assert_near(chance, expected));
    assert!(
        sweep.to_csv().starts_with("edge,foe.hp,win,cost,length\n0,2,0.750000000,1,1\n0,4,0.6"),
        "{}",
        sweep.to_csv()
    );
}

/// Some of these heal against a full life, and so cannot share a solve.
#[test]
fn each_point_has_the_odds_that_it_would_have_alone() {
    for (name, life, you, foe) in [
        ("d20", "hp", "hp=9", "hp=8"),
        ("published", "constitution", "5/9/10", "8/8/10"),
        ("standoff", "lives", "1", "1"),
    ] {
        for opponent in [built_in(name).default_opponent(), "perfect"] {
            let mut question = Question::between(&built_in(name), you, foe).against(opponent);
            (question.slips, question.cost) = (Some(0.1), true);
            let sweep = swept(question.clone(), &[&format!("you.{life}=2,4"), &format!("foe.{life}=3..2")], None);
            for (point, (yours, his)) in sweep.points.iter().zip([(2, 3), (2, 2), (4, 3), (4, 2)]) {
                let with_life = |fighter: &str, left: i32| {
                    let mut fighter = json!(built_in(name).fighter_for(lanista::Side::You, fighter).unwrap());
                    fighter[life] = left.into();
                    Some(serde_json::from_value(fighter).unwrap())
                };
                let (mut alone, shared) = (question.clone(), point.answer.odds().unwrap());
                alone.you = with_life(you, yours);
                alone.foe = if name == "d20" { Some(format!("hp={his}").into()) } else { with_life(foe, his) };
                let alone = alone.odds().unwrap();
                assert!((alone.value() - shared.value()).abs() < 1e-8, "{name} {opponent}: {alone:?}\n{shared:?}");
                assert_eq!([alone.cost.is_some(), shared.cost.is_some()], [alone.win > 0.0; 2], "{name} {opponent}");
                assert!(
                    alone.cost.zip(shared.cost).is_none_or(|(one, other)| (one - other).abs() < 1e-5),
                    "{name} {opponent}"
                );
            }
        }
    }
}

#[test]
fn in_a_career_every_foe_is_varied() {
    let mut asked = SweepQuestion::new(Question::new(&toss()), ["foe.hp=4"]);
    asked.bouts = Some(2);
    assert_near(chances(&sweep(&asked, &unwatched).unwrap())[0], 0.6 * 5.0 / 9.0);
}

#[test]
fn one_point_of_each_is_ranked() {
    let worth = swept(Question::new(&toss()), &[], None).sensitivities.unwrap();
    assert_eq!(worth.iter().map(|each| each.name.as_str()).collect::<Vec<_>>(), ["foe.hp", "you.hp", "edge", "toll"]);
    assert_near(worth[0].less.as_ref().unwrap().chance, 6.0 / 7.0 - 0.75);
    assert_near(worth[3].more.as_ref().unwrap().cost.unwrap(), 1.0);

    // One who is rolled keeps his dice, and a life of 0 is left out.
    let rolled = swept(Question::between(&toss(), "hp=d2+1", "1"), &[], None).sensitivities.unwrap();
    let of = |name| rolled.iter().find(|each| each.name == name).unwrap();
    assert_near(of("you.hp").more.as_ref().unwrap().chance, (0.8 - 2.0 / 3.0) / 2.0);
    assert_eq!(of("foe.hp").less, None);
}

#[test]
fn a_fault_is_blamed_on_its_point() {
    let error = sweep(&SweepQuestion::new(Question::new(&toss()), ["edge=0,-8"]), &unwatched).unwrap_err();
    assert!(error.message().starts_with("at edge -8: "), "{error}");
}

/// Rock, paper and scissors, and a pebble that is a rock which does only so much.
fn with_a_pebble() -> Rules {
    scripted(
        "you.hp = 2\nfoe.hp = 2\ntables.pebble_hit = 0
         moves.rock.does = 'if their.move == scissors: their.hp -= 1'
         moves.pebble.does = 'if their.move == scissors: their.hp -= pebble_hit'
         moves.paper.does = 'if their.move in (rock, pebble): their.hp -= 1'
         moves.scissors.does = 'if their.move == paper: their.hp -= 1'",
    )
}

#[test]
fn the_audit_says_which_move_outdoes_a_dead_one_and_a_sweep_where_it_comes_alive() {
    let dead = audit(&with_a_pebble(), &[], &unwatched).unwrap().dead_moves;
    assert_eq!(dead.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["pebble"]);
    assert_eq!((dead["pebble"].outdone_by.as_deref(), dead["pebble"].available), (Some("rock"), 1.0));
    assert!(dead["pebble"].reason.starts_with("rock is at least as good as pebble wherever"));

    let mut asked = SweepQuestion::new(Question::new(&with_a_pebble()), ["pebble_hit=0..2"]);
    asked.audit = true;
    let report = Report::of_sweep(&asked, &sweep(&asked, &unwatched).unwrap()).unwrap();
    assert_eq!(report.lead[1..], ["pebble comes alive at pebble_hit 2."]);
    assert_eq!(report.charts[0].to_html().matches("<polyline").count(), 2 * 4, "a curve and a key for each move");
}

#[test]
fn a_move_that_is_better_against_one_reply_is_not_called_outdone() {
    let rules = scripted(
        "you.hp = 1\nfoe.hp = 1\nbout.turn_limit = 1
         moves.jab.does = 'if their.move != jab and their.move != doze: their.hp -= 1'
         moves.sneak.does = 'if their.move == doze: their.hp -= 1'
         moves.doze = {}",
    );
    let dead = audit(&rules, &[], &unwatched).unwrap().dead_moves;
    assert_eq!((&dead["sneak"].outdone_by, dead["sneak"].instead.as_deref()), (&None, Some("jab")));
}

fn aim(change: &str, set: impl FnOnce(&mut Aim)) -> Aim {
    let mut aim = Aim::default();
    aim.change = vec![change.to_owned()];
    set(&mut aim);
    aim
}

#[test]
fn tuning_changes_the_hero_or_a_number_and_aims_at_a_cost_or_a_length() {
    let tuned = |rules: &Rules, aim| {
        let tuned = tune_fight(&Question::new(rules), None, &aim, &unwatched).unwrap();
        (json!(tuned.changes), tuned.reached)
    };
    let change = |name, before, after| (json!([{"name": name, "before": before, "after": after}]), true);
    assert_eq!(tuned(&toss(), aim("you.hp", |aim| aim.target = Some(0.8))), change("you.hp", 6, 8));
    assert_eq!(tuned(&toss(), aim("edge", |aim| aim.target = Some(0.5))), change("edge", 0, -4));
    assert_eq!(tuned(&toss(), aim("toll", |aim| aim.cost = Some(4.0))), change("toll", 1, 4));
    assert_eq!(tuned(&toss(), aim("toll", |aim| aim.target = Some(0.9))), (json!([]), false));

    // Each turn takes one life on a coin's toss, so a bout lasts twice his life.
    let coin = scripted("you.hp = 1\nfoe.hp = 3\nmoves.hit = { side = 'you', does = 'their.hp -= d2 - 1' }");
    let foes =
        tune_foes(&coin, &coin.fighter("1").unwrap(), None, &aim("hp", |aim| aim.length = Some(14.0)), &unwatched);
    assert_eq!(foes.unwrap().foes[0].fighter.to_string(), "hp=7");
    let sampled = aim("hp", |aim| (aim.length, aim.method) = (Some(14.0), Some(lanista::odds::Method::Estimate)));
    assert_eq!(tuned(&coin, sampled), change("foe.hp", 3, 7));
}
