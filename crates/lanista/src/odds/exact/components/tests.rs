//! Components that are small or regular enough to work out by hand.

use super::component::{Component, LENGTH, NEVER_ENDS, WORTH, figures};
use super::policy_iteration::{Optimum, solve};
use crate::Side;
use crate::odds::budget::Meter;

/// Where an action leads: to a member, or out of the component with some worth.
#[derive(Clone, Copy)]
enum To {
    Member(usize),
    Exit(f64),
}
use To::{Exit, Member};

type Actions = Vec<Vec<(f64, To)>>;

fn solved(endless: f64, members: Vec<(Side, Actions)>) -> (Optimum, Vec<usize>) {
    let mut component = Component::default();
    component.clear(endless);
    for (chooser, actions) in members {
        for action in actions {
            let (mut exit, mut worth) = (0.0, 0.0);
            for (chance, to) in action {
                match to {
                    Member(other) => component.add_link(other, chance),
                    Exit(its_worth) => (exit, worth) = (exit + chance, worth + chance * its_worth),
                }
            }
            component.end_action(exit, figures(worth, &[0.0; 6]), 1.0);
        }
        component.end_member(chooser);
    }
    let optimum = solve(&component, true, &Meter::silent()).unwrap();
    let choices =
        (0..component.len()).map(|member| optimum.policy[member] - component.actions_of(member).start).collect();
    (optimum, choices)
}

/// A gambler with 1 to `stakes - 1` coins, who wins each toss with the chance `up`.
fn gambler(stakes: usize, up: f64) -> Optimum {
    let with = |coins: usize| match coins {
        0 => Exit(0.0),
        _ if coins == stakes => Exit(1.0),
        _ => Member(coins - 1),
    };
    solved(
        0.0,
        (1..stakes).map(|coins| (Side::You, vec![vec![(up, with(coins + 1)), (1.0 - up, with(coins - 1))]])).collect(),
    )
    .0
}

#[test]
fn a_fair_gambler_is_ruined_as_huygens_found_by_every_method() {
    // Elimination at once, elimination after iteration has proved slow, and the sparse factors.
    for stakes in [10, 150, 5000] {
        let Optimum { figures, gap, .. } = gambler(stakes, 0.5);
        for (coins, figures) in (1..).zip(figures) {
            assert!((figures[WORTH] - coins as f64 / stakes as f64).abs() < 1e-12 && gap < 1e-10);
            assert!((figures[LENGTH] / (coins * (stakes - coins)) as f64 - 1.0).abs() < 1e-10);
        }
    }
}

#[test]
fn iteration_solves_a_gambler_whose_game_is_soon_over() {
    let odds = |coins: i32| 1.0 - (1.0_f64 / 9.0).powi(coins);
    for (coins, figures) in (1..).zip(gambler(20, 0.9).figures) {
        assert!((figures[WORTH] - odds(coins) / odds(20)).abs() < 1e-14);
    }
}

#[test]
fn a_bout_of_a_million_million_turns_keeps_its_digits() {
    // A ring, which is left from one member once in a thousand million times, for a win one time in four.
    let onward = |member: usize| (Side::You, vec![vec![(1.0, Member((member + 1) % 1000))]]);
    let mut ring: Vec<_> = (0..1000).map(onward).collect();
    ring[0].1 = vec![vec![(1.0 - 1e-9, Member(1)), (0.25e-9, Exit(1.0)), (0.75e-9, Exit(0.0))]];
    let (Optimum { figures, gap, .. }, _) = solved(0.0, ring);
    assert!((figures[500][WORTH] - 0.25).abs() < 1e-12 && gap < 1e-9, "{figures:?} {gap}");
    assert!((figures[0][LENGTH] / 1e12 - 1.0).abs() < 1e-6);
}

#[test]
fn a_sure_win_is_taken_and_not_put_off() {
    let wait_or_win = |other| (Side::You, vec![vec![(1.0, Member(other))], vec![(1.0, Exit(1.0))]]);
    let (Optimum { figures, .. }, choices) = solved(0.0, vec![wait_or_win(1), wait_or_win(0)]);
    assert_eq!((choices, figures[0][WORTH], figures[0][LENGTH]), (vec![1, 1], 1.0, 1.0));
}

#[test]
fn whoever_would_lose_by_fighting_waits_for_ever() {
    let fight_or_wait = |side, worth, other| (side, vec![vec![(1.0, Exit(worth))], vec![(1.0, Member(other))]]);
    let (Optimum { figures, .. }, choices) =
        solved(0.5, vec![fight_or_wait(Side::You, 0.2, 1), fight_or_wait(Side::Foe, 0.9, 0)]);
    assert_eq!((choices, figures[0][WORTH], figures[0][NEVER_ENDS]), (vec![1, 1], 0.5, 1.0));
}

#[test]
fn a_winning_foe_does_not_rely_on_you_to_give_up() {
    // Handing you the go is as good for him as his slow win, and shorter, but only if you then resign.
    let yours = (Side::You, vec![vec![(1.0, Exit(0.0))], vec![(1.0, Member(1))]]);
    let his = (Side::Foe, vec![vec![(1.0, Member(0))], vec![(0.01, Exit(0.0))]]);
    let (Optimum { figures, .. }, choices) = solved(0.5, vec![yours, his]);
    assert_eq!((choices[1], figures[1][WORTH]), (1, 0.0));
}
