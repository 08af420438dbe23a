//! What every kind of rules must do: real play agrees with the solver.

use lanista::dice::Seeded;
use lanista::duel::{Action, Attribute, Bout, Branch, Choices, Duel, Habit, Moves, Outcome, Outline, Rules, Situation};
use lanista::odds::{Method, Odds, Question};
use lanista::play::{Command, DuelSetup, Game};
use lanista::{ErrorKind, PerSide, Result, Side};

use crate::common::{ENDLESS, fights, plausible, play_out};
use crate::grammar::{fluent_rule_file, rule_file};

fn ending(bout: Bout) -> Outcome {
    bout.outcome().unwrap_or(Outcome::Draw)
}

/// File 21 lists an exploding pool anew for every turn, and takes longer than all the rest together. Another has its place.
fn quick_fluent_rule_file(seed: u64) -> String {
    fluent_rule_file(if seed == 21 { 57 } else { seed })
}

fn driven(rules: &Rules, tactic: &str) -> DuelSetup {
    let mut setup = DuelSetup::career(rules);
    setup.you.driver = Some(tactic.to_owned());
    setup
}

#[track_caller]
fn check_play_agrees(setup: &DuelSetup, odds: &Odds, bouts: u32, about: &str) {
    assert!((odds.win + odds.loss + odds.both_die + odds.draw - 1.0).abs() < 1e-9, "{about}: {odds:?}");
    assert!(odds.error_bound <= 1e-9 && odds.escape <= odds.draw, "{about}: {odds:?}");
    let outcomes: Vec<_> = fights(setup.clone(), bouts).map(ending).collect();
    let expected = [
        (Outcome::Win, odds.win),
        (Outcome::Loss, odds.loss),
        (Outcome::BothDie, odds.both_die),
        (Outcome::YouEscape, odds.escape),
    ];
    for (outcome, chance) in expected {
        let count = outcomes.iter().filter(|&&seen| seen == outcome).count() as u32;
        assert!(plausible(count, bouts, chance), "{about}: {outcome:?} came {count} times in {bouts}, at {chance}");
    }
}

#[track_caller]
fn check_rules(rules: &Rules, tactic: &str, bouts: u32, about: &str) {
    let odds = Question::new(rules).playing(tactic).odds().unwrap_or_else(|error| panic!("{about}: {error}"));
    check_play_agrees(&driven(rules, tactic), &odds, bouts, about);
}

#[test]
fn random_play_agrees_with_the_solver_under_all_built_in_rules() {
    for name in Rules::built_in_names() {
        check_rules(&Rules::built_in(name).unwrap(), "random", 1500, name);
    }
}

#[test]
fn play_agrees_with_the_solver_under_generated_rules() {
    for seed in 0..48 {
        let file = rule_file(seed);
        let rules = Rules::from_toml(&file).unwrap_or_else(|error| panic!("{file}\n{error}"));
        check_rules(&rules, ["random", "mine"][seed as usize % 2], 600, &file);
    }
}

#[test]
fn play_agrees_with_the_solver_under_generated_rules_that_use_every_part() {
    let files: Vec<_> = (0..56).map(quick_fluent_rule_file).collect();
    for part in [
        "kh", "kl", "dl1", "dh2", "d3!", "!!", "ro", "rr", "cs", "dF", "d%", ")d3kh(", "sorted(", "repeat ", "again",
        "    jab(", "round(",
    ] {
        assert!(files.iter().any(|file| file.contains(part)), "no file has {part}");
    }
    for (seed, file) in files.iter().enumerate() {
        let rules = Rules::from_toml(file).unwrap_or_else(|error| panic!("{file}\n{error}"));
        check_rules(&rules, ["random", "mine", "best"][seed % 3], 600, file);
    }
}

#[test]
fn the_worth_of_wins_is_the_same_solved_and_sampled() {
    for file in (0..28).map(quick_fluent_rule_file) {
        let mut question = Question::new(&Rules::from_toml(&file).unwrap()).playing("mine");
        let exact = question.odds().unwrap();
        (question.method, question.margin) = (Some(Method::Estimate), Some(0.02));
        let sampled = question.odds().unwrap();
        assert!((exact.worth - sampled.worth).abs() <= 2.0 * sampled.margin.unwrap(), "{file}\n{exact:?}\n{sampled:?}");
    }
}

#[test]
fn a_simulation_takes_the_same_course_as_a_bout_that_is_told() {
    let built_in = [("gamebook", "10/24/11"), ("d20", "20/16/5/d8+3/1"), ("siege", "9"), ("standoff", "3")];
    let built_in = built_in.map(|(name, fighter)| (Rules::built_in(name).unwrap(), fighter));
    let generated = (0..24)
        .flat_map(|seed| [rule_file(seed), fluent_rule_file(seed)])
        .map(|file| (Rules::from_toml(&file).unwrap(), "6/2"));
    for (rules, fighter) in built_in.into_iter().chain(generated) {
        let (fighter, mut dice) = (rules.fighter(fighter).unwrap(), Seeded::new(3));
        let habits = PerSide { you: Habit::Random, foe: rules.habit(rules.default_opponent()).unwrap() };
        let mut told = Bout::new(&rules, fighter.clone(), fighter, &mut dice).unwrap();
        let (mut silent, mut same_dice) = (told.clone(), dice.clone());
        while told.outcome().is_none() && told.turn() < ENDLESS {
            let [you, foe] = Side::BOTH.map(|side| told.choose(habits[side], side, &mut dice).unwrap());
            told.play(PerSide { you, foe }, &mut dice).unwrap();
            assert_eq!(silent.simulate(habits, &mut same_dice).unwrap(), PerSide { you, foe });
            let standing = |bout: &Bout| (Side::BOTH.map(|side| bout.fighter(side)), bout.gauges().to_vec());
            assert_eq!((standing(&silent), silent.outcome()), (standing(&told), told.outcome()));
        }
    }
}

#[test]
fn best_play_earns_what_the_solver_says() {
    const BOUTS: u32 = 6000;
    for name in ["d20", "beasts", "standoff"] {
        let rules = Rules::built_in(name).unwrap();
        check_rules(&rules, "best", BOUTS, name);
        // So many bouts would show up a driver who fell 3 points short.
        let win = Question::new(&rules).odds().unwrap().win;
        assert!(!plausible(((win - 0.03) * f64::from(BOUTS)) as u32, BOUTS, win), "{name}");
    }
}

#[test]
fn careers_with_rewards_agree_with_the_solver() {
    for seed in 100..112 {
        let rules = Rules::from_toml(&rule_file(seed)).unwrap();
        let wins_twice = |seed: &u32| {
            let mut game = Game::start(driven(&rules, "random"), (*seed).into()).unwrap();
            if ending(play_out(&mut game)) != Outcome::Win {
                return false;
            }
            game.play(Command::Next).unwrap();
            let rewards = game.view().duel().unwrap().rewards.clone();
            let offered: Vec<_> = rewards.iter().filter(|reward| reward.available).collect();
            game.play(Command::Reward { name: offered[*seed as usize % offered.len()].name.clone() }).unwrap();
            ending(play_out(&mut game)) == Outcome::Win
        };
        let chance = Question::new(&rules).playing("random").career(2).unwrap().win;
        assert!(plausible((0..600).filter(wins_twice).count() as u32, 600, chance), "{}", rule_file(seed));
    }
}

/// A habit that reads the turn to no purpose sends the solver down its other road.
#[test]
fn solving_by_wounds_and_by_turns_give_the_same() {
    let unlimited = (200..260).map(rule_file).filter(|file| file.contains("turn_limit = 'none'"));
    for file in unlimited {
        let timed = file.replace("his = 'if ", "his = 'if turn > -my.hp and ");
        let [by_wounds, by_turns] =
            [&file, &timed].map(|file| Question::new(&Rules::from_toml(file).unwrap()).odds().unwrap());
        assert!(by_wounds.error_bound <= 1e-9, "{file}");
        let gain = by_wounds.worth - by_turns.worth;
        assert!((-1e-9..=by_turns.error_bound + 1e-9).contains(&gain), "{file}\n{by_wounds:?}\n{by_turns:?}");
    }
}

/// Each side flips a coin of this weight to wound the other.
struct Coins(Outline, f64);

impl Duel for Coins {
    fn outline(&self) -> &Outline {
        &self.0
    }

    fn available(&self, _: &Situation<'_>, _: Side) -> Result<Moves> {
        Ok([0].into_iter().collect())
    }

    fn outcomes(&self, at: &Situation<'_>, _: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        branches.push(Branch::new(self.1, at.gauges()).wounding(Side::Foe, 1));
        branches.push(Branch::new(0.4, at.gauges()).wounding(Side::You, 1));
        Ok(())
    }
}

#[test]
fn a_duel_in_rust_is_solved_unless_its_chances_do_not_add_up() {
    let odds = |heads| {
        let outline = Outline::new(vec![Attribute::new("life", 1)], 0, vec![Action::new("flip")]);
        Question::between(&Rules::new(Coins(outline, heads)).unwrap(), "2", "2").odds()
    };
    // The best of three: two heads, or a head and a tail in either order and then a head.
    assert!((odds(0.6).unwrap().win - (0.36 + 2.0 * 0.24 * 0.6)).abs() < 1e-12);
    assert!(
        odds(0.5).is_err_and(|error| error.kind() == ErrorKind::Rules && error.message().contains("add up to 0.9"))
    );
}

#[test]
fn a_stand_off_is_proved() {
    let question = Question::between(&Rules::default(), "5/5/20", "8/11/10").against("stab");
    let (best, parrying) = (question.odds().unwrap(), question.playing("parry").odds().unwrap());
    assert_eq!((best.win, best.error_bound, parrying.draw, parrying.error_bound), (0.0, 0.0, 1.0, 0.0));
}

#[test]
fn healing_without_end_is_still_proved() {
    let file = "version = 2\nattributes = ['hp']\nlife = 'hp'
        moves.tug.does = 'if d3 > 1: their.hp -= 1; my.hp += 1'\nbout = { turns = 'alternate', first = '0' }";
    let odds = Question::between(&Rules::from_toml(file).unwrap(), "20", "20").odds().unwrap();
    assert!((odds.win - 0.5).abs() < 1e-9 && odds.error_bound < 1e-9, "{odds:?}");
}
