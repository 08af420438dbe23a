//! Every tool answers for a fight that is too large to solve.

use std::ops::ControlFlow;
use std::sync::Mutex;

use lanista::ErrorKind;
use lanista::coach::HintStep;
use lanista::design::{Aim, Roster, Table, audit_with, grade, policy, tune_roster};
use lanista::duel::{Outcome, Rules};
use lanista::odds::{Accuracy, Method, Question, unwatched};
use lanista::play::{Command, DuelSetup, Entrant, Game, Phase};

use crate::common::scripted;

/// Its dice cannot be listed at all. A swing takes 800 on the mean, and a flail 400.
fn vast() -> Rules {
    scripted(
        "you.hp = 2600\nfoe.hp = 2600\nbout.turns = 'alternate'
         moves.flail.does = 'their.hp -= d800'
         moves.swing.does = 'their.hp -= 799 + d1000 - d1000 + d1000 / d1000 / 1000 + d1000 / d1000 / 1000'",
    )
}

fn roughly() -> Accuracy {
    Accuracy::new(None, Some(0.02), None)
}

#[test]
fn the_coach_the_review_and_the_perfect_foe_all_know_the_better_move() {
    let setup = DuelSetup::bout(&vast(), Entrant::new("A", "2600"), Entrant::new("B", "2600").driven_by("perfect"));
    let mut game = Game::start(setup, 1).unwrap();
    let hint = game.hint(HintStep::Move).unwrap();
    assert!(hint.best.as_deref() == Some("swing") && hint.text.contains("about "), "{hint:?}");
    while game.phase() == Phase::Playing {
        game.play(Command::turn("flail")).unwrap();
    }
    let review = game.review().unwrap().bouts.remove(0);
    let first = &review.turns[0];
    assert_eq!((review.ending, first.reply.as_str(), first.best.as_str()), (Some(Outcome::Loss), "SWING", "SWING"));
    assert!(first.mark.is_some() && first.margin.is_some() && first.verdict.contains("from about"), "{first:?}");
}

#[test]
fn the_learner_plays_it() {
    let (you, foe) = (Entrant::new("A", "2600").driven_by("flail"), Entrant::new("B", "2600").driven_by("learner"));
    let game = Game::fight(DuelSetup::bout(&vast(), you, foe), 2).unwrap();
    assert_eq!(game.bout().unwrap().outcome(), Some(Outcome::Loss));
}

#[test]
fn a_table_has_exact_cells_beside_estimates() {
    let rules = scripted("moves.hit.does = 'their.hp -= d(min(1000, full(my.hp))) + d(min(1000, full(my.hp))) / 7'");
    let roster = Roster::parse(b"name,hp\nRat,4\nGiant,9000\n", &rules).unwrap();
    let mut asked = lanista::design::TableQuestion::default();
    asked.accuracy = roughly();
    let table = Table::asked(&roster, &asked, &unwatched).unwrap();
    assert_eq!([table.best_chance(0, 0).method(), table.best_chance(1, 1).method()], [Method::Exact, Method::Estimate]);
    let line = table.to_csv().lines().nth(2).unwrap().to_owned();
    assert!(line.starts_with("best,Giant,") && line.contains(",about 0.") && line.contains("(± 0.0"), "{line}");
    assert!(
        table.to_html().contains(">about ") && table.notices.iter().any(|notice| notice.contains("at least as good"))
    );
}

#[test]
fn an_audit_and_a_grade_find_the_dead_move() {
    let audit = audit_with(&vast(), &[], roughly(), &unwatched).unwrap();
    assert!(
        audit.method == Method::Estimate && audit.ban_cost["swing"] > 0.4 && audit.ban_cost["flail"] < 0.06,
        "{audit:?}"
    );
    let grade = grade(&Question::new(&vast()).with_accuracy(roughly()), "flail", &unwatched).unwrap();
    assert!(
        grade.margin.is_some() && grade.exploitability > 0.4 && grade.reply.concat().contains("swing"),
        "{grade:?}"
    );
}

#[test]
fn a_monster_is_tuned_by_bisection() {
    let roster = Roster::parse(b"name,hp,habit\nHero,2600,\nOgre,1000,swing\n", &vast()).unwrap();
    let mut aim = Aim::default().with_accuracy(Accuracy::new(None, Some(0.01), None));
    (aim.target, aim.within, aim.tactic) = (Some(0.4), Some(0.02), "swing".to_owned());
    let ogre = tune_roster(&roster, "Hero", &aim, &unwatched).unwrap().monsters.remove(0);
    assert!(ogre.reached && ogre.after.margin.is_some() && ogre.after.fighter.get("hp").unwrap() > 2600, "{ogre:?}");
}

#[test]
fn a_table_of_best_play_says_that_it_would_be_too_large() {
    let error = policy(&Question::new(&vast()), &unwatched).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.message().contains("the table would be too large"), "{error}");
}

#[test]
fn a_table_of_best_play_has_no_rows_if_you_never_move() {
    let rules = scripted(
        "bout.turn_limit = 3\nmoves.bite = { side = 'foe', does = 'their.hp -= 1' }\nmoves.wait.when = 'my.hp > 3'",
    );
    assert_eq!(policy(&Question::between(&rules, "3", "3"), &unwatched).unwrap().positions, 0);
}

#[test]
fn progress_rises_through_an_estimate_which_can_be_cancelled_at_any_point() {
    let shares = Mutex::new(Vec::new());
    let watch = |share: f64| {
        shares.lock().unwrap().push(share);
        if share < 0.2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    assert_eq!(Question::new(&vast()).odds_with(&watch).unwrap_err().kind(), ErrorKind::Cancelled);
    let shares = shares.into_inner().unwrap();
    assert!(shares.len() > 50 && shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.05), "{shares:?}");
}
