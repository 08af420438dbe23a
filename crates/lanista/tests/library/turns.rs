//! The rules' invariants, and turns worked out from the article's prose.

use crate::common::*;
use lanista::dice::{Listed, Seeded};
use lanista::gladiators::Manoeuvre::{self, *};
use lanista::gladiators::{Bout, Event, Habit, Opponent, Outcome, Rules, Training};
use lanista::narrate::Narrator;
use lanista::{PerSide, Side};
use proptest::prelude::*;

/// Both constitutions and the range after one turn of 7/20/10 against 9/20/15.
fn after(rules: &Rules, range: u32, you: Manoeuvre, foe: Manoeuvre, draw: &str) -> [u32; 3] {
    let mut bout = Bout::new(rules, fighter("7/20/10"), fighter("9/20/15")).at_range(range).unwrap();
    let mut dice = Listed::parse(draw.as_bytes()).unwrap();
    bout.play(you, foe, &mut dice).unwrap();
    dice.check().unwrap();
    [bout.fighter(Side::You).constitution(), bout.fighter(Side::Foe).constitution(), bout.range()]
}

#[test]
fn only_his_step_changes_the_range_of_a_blow() {
    let published = Rules::published();
    assert_eq!(after(&published, 2, Stab, Close, ""), [20, 13, 1]);
    assert_eq!(after(&published, 2, Close, Stab, ""), [15, 20, 1]);
    assert_eq!(after(&published, 4, Close, Retreat, ""), [20, 20, 3]);
}

#[test]
fn steps_together_are_summed_and_blows_use_the_new_range() {
    let together = rules("bout.steps = 'together'");
    assert_eq!(after(&together, 2, Close, Stab, ""), [11, 20, 1]);
    assert_eq!(after(&together, 4, Close, Retreat, ""), [20, 20, 4]);
}

#[test]
fn a_dodge_needs_the_right_guard_and_a_draw_below_dexterity() {
    let riposting = rules("damage.riposte = '2/range'");
    assert_eq!(after(&riposting, 3, Parry, Stab, "0.4999"), [20, 15, 3]);
    assert_eq!(after(&riposting, 3, Parry, Stab, "0.5"), [17, 20, 3]);
    assert_eq!(after(&riposting, 3, Duck, Stab, ""), [17, 20, 3]);
    assert_eq!(after(&riposting, 3, Bash, Duck, "0.7499"), [14, 20, 3]);
}

#[test]
fn the_picture_shows_each_pose() {
    let picture = |you, foe| {
        let mut bout = Bout::new(&Rules::published(), fighter("1/50/1"), fighter("1/50/1"));
        bout.play(you, foe, &mut Seeded::new(0)).unwrap();
        let scene = Narrator::new(bout.rules(), "CLIVE").scene(&bout);
        scene.lines().rev().take(3).map(|line| format!("{line:40}")[24..35].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(picture(Bash, Parry), [" ]       [ ", " ]-     ([ ", " *       * "]);
    assert_eq!(picture(Stab, Duck), [" ]       [ ", " ]\\      [ ", " *        *"]);
    assert_eq!(picture(Duck, Stab), [" ]       [ ", " ]      /[ ", "*        * "]);
    assert_eq!(picture(Parry, Bash), [" ]       [ ", " ])     -[ ", " *       * "]);
}

#[test]
fn training_stops_at_the_articles_caps() {
    let (rules, veteran) = (Rules::published().with_training().unwrap(), fighter("9/4/17"));
    assert_eq!(rules.recover(veteran, 8, Training { strength: 1, dexterity: 2 }).unwrap(), fighter("10/9/19"));
    for (points, strength, dexterity) in [(8, 2, 0), (8, 0, 3), (2, 1, 2)] {
        assert!(rules.recover(veteran, points, Training { strength, dexterity }).is_err());
    }
    assert!(Rules::published().recover(veteran, 8, Training { strength: 1, dexterity: 0 }).is_err());
}

#[test]
fn the_published_foe_has_the_chances_of_the_listing() {
    // 8 + 11 + 10 + 15 = 44 against 55 + 110 / 2 = 110, so he stands 0.4 of the time.
    let bout = Bout::new(&Rules::published(), fighter("5/10/10"), fighter("8/11/10")).at_range(2).unwrap();
    let mix = Habit::published().mix(&bout.at_turn(110).unwrap(), Side::Foe);
    let expected = [0.4 * 9.0 / 30.0, 0.4 * 0.2, 0.4 * 8.0 / 36.0, 0.4 * 10.0 / 36.0, 0.3, 0.3];
    assert!(mix.iter().zip(expected).all(|((_, share), expected)| (share - expected).abs() < 1e-12), "{mix:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_turn_keeps_the_invariants(
        rules in any_rules(), you in any_fighter(), foe in any_fighter(), seed: u64,
        moves in prop::collection::vec((any_manoeuvre(), any_manoeuvre()), 1..40),
    ) {
        let (mut bout, mut dice) = (Bout::new(&rules, you, foe), Seeded::new(seed));
        for (played, (yours, his)) in (1..).zip(moves) {
            let before = bout.clone();
            let Ok(turn) = bout.play(yours, his, &mut dice) else {
                prop_assert!(before.outcome().is_some());
                prop_assert_eq!(bout.turn(), before.turn());
                break;
            };
            let mut told = PerSide::from_fn(|side| before.fighter(side).constitution());
            for event in turn {
                match event {
                    Event::Hit { side, damage, .. } => told[side] = told[side].saturating_sub(damage),
                    Event::Riposted { side, damage, .. } => told[!side] = told[!side].saturating_sub(damage),
                    _ => {}
                }
            }
            prop_assert_eq!(told, PerSide::from_fn(|side| bout.fighter(side).constitution()));
            prop_assert!((1..=rules.greatest_range()).contains(&bout.range()) && bout.range().abs_diff(before.range()) <= 2);
            prop_assert_eq!((bout.fighter(Side::You).strength(), bout.fighter(Side::Foe).dexterity()), (you.strength(), foe.dexterity()));
            prop_assert_eq!(bout.turn(), played + 1);
            let outcome = match (told.you, told.foe) {
                (0, 0) => Some(Outcome::BothDie),
                (0, _) => Some(Outcome::Loss),
                (_, 0) => Some(Outcome::Win),
                _ => (rules.turn_limit() == Some(played)).then_some(Outcome::Draw),
            };
            prop_assert_eq!(bout.outcome(), outcome);
        }
    }

    #[test]
    fn a_habit_draws_as_its_mix_says(rules in any_rules(), foe in any_fighter(), turn in 1..200_u32, weighted: bool) {
        let Opponent::Habit(habit) = rules.opponent(if weighted { "weighted" } else { "published" }).unwrap() else { unreachable!() };
        let (bout, mut dice, mut counts) = (Bout::new(&rules, foe, foe).at_turn(turn).unwrap(), Seeded::new(turn.into()), [0; 6]);
        (0..2000).for_each(|_| counts[habit.choose(&bout, Side::Foe, &mut dice) as usize] += 1);
        for (manoeuvre, &share) in habit.mix(&bout, Side::Foe).iter() {
            prop_assert!(plausible(counts[manoeuvre as usize], 2000, share), "{counts:?} for {manoeuvre}: {share}");
        }
    }
}
