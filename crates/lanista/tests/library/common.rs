//! Random rules and fighters, the same on every run.

use std::collections::HashMap;

use lanista::Side;
use lanista::dice::Seeded;
use lanista::duel::{Bout, Fighter, Rules};
use lanista::play::{Command, DuelSetup, Event, Game, Phase, Told};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

pub const MANOEUVRES: [&str; 6] = ["bash", "stab", "parry", "duck", "retreat", "close"];

/// A turn in which both sides choose for themselves.
pub const UNATTENDED: Command = Command::Turn { you: None, foe: None };

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

pub fn built_in(name: &str) -> Rules {
    Rules::built_in(name).unwrap()
}

/// A gladiator.
pub fn fighter(written: &str) -> Fighter {
    Rules::default().fighter(written).unwrap()
}

pub fn bout(rules: &Rules, you: &str, foe: &str) -> Bout {
    Bout::new(rules, rules.fighter(you).unwrap(), rules.fighter(foe).unwrap(), &mut Seeded::new(0)).unwrap()
}

/// The bouts of these tests that end at all have ended by then.
pub const ENDLESS: u32 = 2000;

/// Plays a bout in which both sides have drivers.
pub fn play_out(game: &mut Game) -> Bout {
    while game.phase() == Phase::Playing && game.bout().unwrap().turn() < ENDLESS {
        game.play(UNATTENDED).unwrap();
    }
    game.bout().unwrap().clone()
}

/// So many bouts, each with dice of its own. Those that begin alike share what their drivers have solved.
pub fn fights(setup: DuelSetup, count: u32) -> impl Iterator<Item = Bout> {
    let mut solved: HashMap<String, Game> = HashMap::new();
    (0..u64::from(count)).map(move |seed| {
        let mut game = Game::start(setup.clone(), seed).unwrap();
        let bout = game.bout().unwrap();
        let opening =
            format!("{:?}", (Side::BOTH.map(|side| (bout.name(side), bout.fighter(side).to_string())), bout.gauges()));
        match solved.get(&opening) {
            Some(earlier) => play_out(&mut earlier.branch(1, !seed).unwrap()),
            None => {
                let bout = play_out(&mut game);
                solved.insert(opening, game);
                bout
            }
        }
    })
}

pub fn foes_last_move(game: &Game) -> String {
    let his = |told: &Told| match &told.event {
        Event::Moved { side: Side::Foe, name, .. } => Some(name.clone()),
        _ => None,
    };
    game.events().iter().rev().find_map(his).unwrap()
}

#[track_caller]
pub fn assert_near(figure: f64, expected: f64) {
    assert!((figure - expected).abs() < 1e-9, "{figure} is not {expected}");
}

/// Gladiators, with some knobs turned.
pub fn rules(changes: &str) -> Rules {
    Rules::from_toml(&format!("version = 1\n{changes}")).unwrap()
}

/// Version 2 rules whose one attribute is `hp`.
pub fn scripted(rest: &str) -> Rules {
    Rules::from_toml(&format!("version = 2\nattributes = ['hp']\nlife = 'hp'\n{rest}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn any_fighter() -> impl Strategy<Value = String> {
    (1..=12_u32, 1..=14_u32, 0..=22_u32).prop_map(|(s, c, d)| format!("{s}/{c}/{d}"))
}

pub fn any_manoeuvre() -> impl Strategy<Value = &'static str> {
    select(&MANOEUVRES[..])
}

/// Rules with every knob turned, and the habits `published` and `weighted`.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let shares = || prop::collection::vec(select(&["0", "1/4", "1/3", "1/2", "1", "3/2"][..]), 5);
    let weights = || prop::collection::vec(1..6_u32, 5);
    let bout = (select(&["foe-first", "together"][..]), select(&["'none'", "3", "12"][..]), 10..30_u32);
    let recovery = (0..4_u32, 0..4_u32, any::<bool>(), select(&["'none'", "12"][..]));
    ((1..=5_u32, 1..=5_u32), [shares(), shares()], bout, [weights(), weights(), weights()], 0..40_u32, recovery).prop_map(
        |((a, b), [bash, riposte], (steps, limit, die), [stab, duck, close], nerve, (least, spread, training, cap))| {
            rules(&format!(
                "range = {{ start = {}, greatest = {} }}
                 damage = {{ bash = {bash:?}, stab = '1/range', riposte = {riposte:?} }}
                 bout = {{ steps = '{steps}', turn_limit = {limit}, dodge_die = {die}, may_yield = true }}
                 recovery = {{ points = '{least}-{}', training = {training}, constitution_cap = {cap} }}
                 foe = {{ strength = '3-4', constitution = '4-6', dexterity = '9-10' }}
                 habits.published.routine.nerve = {nerve}
                 habits.weighted = {{ bash = 2, stab = {stab:?}, parry = 1, duck = {duck:?}, retreat = 1, close = {close:?} }}",
                a.min(b),
                a.max(b),
                least + spread,
            ))
        },
    )
}

/// Whether `count` of `trials` is within 4.5 standard errors of `chance`.
pub fn plausible(count: u32, trials: u32, chance: f64) -> bool {
    let expected = chance * f64::from(trials);
    (f64::from(count) - expected).abs() <= 4.5 * (expected * (1.0 - chance)).max(0.0).sqrt() + 1.5
}

/// A fighter's attributes in order, as in `5/10/10`.
pub fn in_order(fighter: &Fighter) -> String {
    let values = serde_json::to_value(fighter).unwrap();
    let each = fighter.attributes().iter().map(|attribute| values[&attribute.name].to_string().replace('"', ""));
    each.collect::<Vec<_>>().join("/")
}
