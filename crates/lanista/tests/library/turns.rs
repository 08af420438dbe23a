//! The invariants of Gladiators, and turns worked out from the article's prose.

use crate::common::*;
use lanista::dice::{Listed, Seeded};
use lanista::duel::{Bout, Outcome, Rules};
use lanista::odds::analyse;
use lanista::play::{Command, DuelSetup, Entrant, Event, Game, Phase, Teletype};
use lanista::{PerSide, Side};
use proptest::prelude::*;

/// A bout in which commands choose for both.
fn hosted(rules: &Rules, you: &str, foe: &str) -> DuelSetup {
    DuelSetup::bout(rules, Entrant::new("YOU", you), Entrant::new("CLIVE", foe).driven_by("host"))
}

fn both(you: &str, foe: &str) -> Command {
    Command::Turn { you: Some(you.to_owned()), foe: Some(foe.to_owned()) }
}

fn lives(bout: &Bout) -> PerSide<i32> {
    PerSide::from_fn(|side| bout.fighter(side).get("constitution").unwrap())
}

fn range(game: &Game) -> i32 {
    game.view().duel().unwrap().distance.as_ref().unwrap().value
}

/// Both constitutions and the range after one turn of 7/20/10 against 9/20/15.
fn after(rules: &Rules, from_range: i32, you: &str, foe: &str, draw: &str) -> [i32; 3] {
    let mut setup = hosted(rules, "7/20/10", "9/20/15");
    setup.range = Some(from_range);
    let mut game = Game::with_draws(setup, Listed::parse(draw.as_bytes()).unwrap()).unwrap();
    game.play(both(you, foe)).unwrap();
    let PerSide { you, foe } = lives(game.bout().unwrap());
    [you, foe, range(&game)]
}

#[test]
fn only_his_step_changes_the_range_of_a_blow() {
    let published = Rules::default();
    assert_eq!(after(&published, 2, "stab", "close", ""), [20, 13, 1]);
    assert_eq!(after(&published, 2, "close", "stab", ""), [15, 20, 1]);
    assert_eq!(after(&published, 4, "close", "retreat", ""), [20, 20, 3]);
}

#[test]
fn steps_together_are_summed_and_blows_use_the_new_range() {
    let together = rules("bout.steps = 'together'");
    assert_eq!(after(&together, 2, "close", "stab", ""), [11, 20, 1]);
    assert_eq!(after(&together, 4, "close", "retreat", ""), [20, 20, 4]);
}

#[test]
fn a_dodge_needs_the_right_guard_and_a_draw_below_dexterity() {
    let riposting = rules("damage.riposte = '2/range'");
    assert_eq!(after(&riposting, 3, "parry", "stab", "0.4999"), [20, 15, 3]);
    assert_eq!(after(&riposting, 3, "parry", "stab", "0.5"), [17, 20, 3]);
    assert_eq!(after(&riposting, 3, "duck", "stab", ""), [17, 20, 3]);
    assert_eq!(after(&riposting, 3, "bash", "duck", "0.7499"), [14, 20, 3]);
}

#[test]
fn the_picture_shows_each_pose() {
    let shows = |you, foe, rows: [&str; 3]| {
        let foe = Entrant::new("CLIVE", "1/50/1").driven_by(foe);
        let mut game = Game::start(DuelSetup::bout(&Rules::default(), Entrant::new("YOU", "1/50/1"), foe), 0).unwrap();
        let printout = Teletype::open(&mut game).unwrap().0.enter(&mut game, you).unwrap();
        let printed: String = printout.pieces.iter().map(|piece| piece.text.as_str()).collect();
        let middle: Vec<_> = printed.lines().rev().map(|line| format!("{line:40}")[24..35].to_owned()).collect();
        assert!(middle.windows(3).any(|window| window == rows), "{printed}");
    };
    shows("b", "parry", [" ]       [ ", " ]-     ([ ", " *       * "]);
    shows("s", "duck", [" ]       [ ", " ]\\      [ ", " *        *"]);
    shows("d", "stab", [" ]       [ ", " ]      /[ ", "*        * "]);
    shows("p", "bash", [" ]       [ ", " ])     -[ ", " *       * "]);
}

#[test]
fn training_stops_at_the_articles_caps() {
    let train = |points: u32, strength, dexterity| {
        let mut setup = hosted(&rules(&format!("recovery.points = {points}")), "9/4/17", "1/1/0");
        (setup.single, setup.training) = (false, true);
        let mut game = Game::start(setup, 0).unwrap();
        game.play(both("stab", "duck")).and_then(|_| game.play(Command::Next)).unwrap();
        game.play(Command::Train { strength, dexterity }).map(|_| in_order(&game.bout().unwrap().fighter(Side::You)))
    };
    assert_eq!(train(8, 1, 2).unwrap(), "10/9/19");
    assert!([train(8, 2, 0), train(8, 0, 3), train(2, 1, 2)].iter().all(Result::is_err));
}

/// A bout of the published foe's, as it stands on some `turn`.
fn standing(rules: &Rules, you: &str, foe: &str, range: Option<i32>, turn: u32) -> Bout {
    let mut setup = hosted(rules, you, foe);
    (setup.range, setup.turn, setup.turn_limit) = (range, Some(turn), Some(1));
    Game::start(setup, 0).unwrap().bout().unwrap().clone()
}

#[test]
fn the_published_foe_has_the_chances_of_the_listing() {
    // 8 + 11 + 10 + 15 = 44 against 55 + 110 / 2 = 110, so he stands 0.4 of the time.
    let mix = analyse(&standing(&Rules::default(), "5/10/10", "8/11/10", Some(2), 110), "published").unwrap().foe_mix;
    let expected = [0.4 * 9.0 / 30.0, 0.4 * 0.2, 0.4 * 8.0 / 36.0, 0.4 * 10.0 / 36.0, 0.3, 0.3];
    MANOEUVRES.iter().zip(expected).for_each(|(&manoeuvre, expected)| assert_near(mix[manoeuvre], expected));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_turn_keeps_the_invariants(
        rules in any_rules(), you in any_fighter(), foe in any_fighter(), seed: u64,
        moves in prop::collection::vec((any_manoeuvre(), any_manoeuvre()), 1..40),
    ) {
        let mut game = Game::start(hosted(&rules, &you, &foe), seed).unwrap();
        for (played, (yours, his)) in (1..).zip(moves) {
            let before = game.clone();
            let Ok(turn) = game.play(both(yours, his)) else {
                prop_assert_eq!((before.phase(), game.view()), (Phase::Over, before.view()));
                break;
            };
            let (bout, mut told) = (game.bout().unwrap(), lives(before.bout().unwrap()));
            for happened in turn {
                if let Event::Wounded { side, damage, .. } = happened.event {
                    told[side] = (told[side] - damage as i32).max(0);
                }
            }
            prop_assert_eq!(told, lives(bout));
            prop_assert!((1..=rules.outline().gauges[0].most).contains(&range(&game)) && range(&game).abs_diff(range(&before)) <= 2);
            prop_assert_eq!(bout.fighter(Side::You).get("strength"), fighter(&you).get("strength"));
            prop_assert_eq!(bout.turn(), played + 1);
            let outcome = match (told.you, told.foe) {
                (0, 0) => Some(Outcome::BothDie),
                (0, _) => Some(Outcome::Loss),
                (_, 0) => Some(Outcome::Win),
                _ => (rules.outline().turn_limit == Some(played)).then_some(Outcome::Draw),
            };
            prop_assert_eq!(bout.outcome(), outcome);
        }
    }

    #[test]
    fn a_habit_draws_as_the_solver_expects(rules in any_rules(), foe in any_fighter(), turn in 1..200_u32, weighted: bool) {
        let name = if weighted { "weighted" } else { "published" };
        let (bout, mut dice, mut counts) = (standing(&rules, &foe, &foe, None, turn), Seeded::new(turn.into()), [0; 6]);
        let habit = rules.habit(name).unwrap();
        (0..2000).for_each(|_| counts[bout.choose(habit, Side::Foe, &mut dice).unwrap().unwrap()] += 1);
        for ((manoeuvre, &share), count) in analyse(&bout, name).unwrap().foe_mix.iter().zip(counts) {
            prop_assert!(plausible(count, 2000, share), "{counts:?} for {manoeuvre}: {share}");
        }
    }
}
