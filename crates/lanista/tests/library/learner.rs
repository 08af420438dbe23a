//! The learner against people with patterns, and against perfect play.

use lanista::Side;
use lanista::dice::{Dice, Seeded};
use lanista::duel::{Outcome, Rules};
use lanista::odds::Question;
use lanista::play::{Command, DuelSetup, Entrant, Event, Game, Phase};

use crate::common::{MANOEUVRES, UNATTENDED, foes_last_move};

const BASH: usize = 0;
const STAB: usize = 1;
const PARRY: usize = 2;
const DUCK: usize = 3;
const RETREAT: usize = 4;
const CLOSE: usize = 5;

/// What a player knows as he chooses.
#[derive(Default)]
struct Last {
    turn: usize,
    yours: usize,
    his: Option<usize>,
    dealt: i32,
    taken: i32,
}

type Player = fn(&Last, f64) -> usize;

fn any(draw: f64) -> usize {
    (6.0 * draw) as usize
}

fn guard(his: Option<usize>) -> usize {
    match his {
        Some(BASH) => DUCK,
        Some(STAB) => PARRY,
        Some(PARRY) => BASH,
        Some(RETREAT) => CLOSE,
        _ => STAB,
    }
}

const PATTERNED: [(&str, Player); 8] = [
    ("a cycle of two", |last, _| [BASH, STAB][last.turn % 2]),
    ("a cycle of three", |last, _| [CLOSE, BASH, STAB][last.turn % 3]),
    ("a cycle of four", |last, _| [STAB, PARRY, BASH, DUCK][last.turn % 4]),
    ("repeats what drew blood", |last, draw| if last.dealt > 0 { last.yours } else { any(draw) }),
    ("swaps blows when hurt", |last, _| if last.taken > last.dealt { 1 - last.yours } else { last.yours }),
    ("answers his last move", |last, _| guard(last.his)),
    ("mostly answers it", |last, draw| if draw < 0.8 { guard(last.his) } else { any((draw - 0.8) * 5.0) }),
    ("copies him", |last, _| last.his.unwrap_or(STAB)),
];

fn setup(foe: &str) -> DuelSetup {
    let arena = Rules::built_in("arena").unwrap();
    DuelSetup::bout(&arena, Entrant::new("YOU", "4/24/10"), Entrant::new("HE", "4/24/10").driven_by(foe))
}

fn play_out(game: &mut Game, player: Player, seed: u64, turns: usize) {
    let (mut last, mut dice) = (Last::default(), Seeded::new(!seed));
    let life = |game: &Game, side| game.bout().unwrap().fighter(side).get("constitution").unwrap();
    while game.phase() == Phase::Playing && last.turn < turns {
        let (yours, before) = (player(&last, dice.draw()), Side::BOTH.map(|side| life(game, side)));
        game.play(Command::turn(MANOEUVRES[yours])).unwrap();
        let his = MANOEUVRES.iter().position(|&name| name == foes_last_move(game));
        let (taken, dealt) = (before[0] - life(game, Side::You), before[1] - life(game, Side::Foe));
        last = Last { turn: last.turn + 1, yours, his, dealt, taken };
    }
}

/// The foe's mean score. Each bout is a copy of one whose equilibrium is already solved, with dice of its own.
fn his_score(setup: &DuelSetup, bouts: u64, play: impl Fn(&mut Game, u64)) -> f64 {
    let mut solved = Game::start(setup.clone(), 0).unwrap();
    play(&mut solved, 0);
    let score = |seed| {
        let mut game = solved.branch(1, seed).unwrap();
        play(&mut game, seed);
        match game.bout().unwrap().outcome().unwrap() {
            Outcome::Win => 0.0,
            Outcome::Loss => 1.0,
            _ => 0.5,
        }
    };
    (0..bouts).map(score).sum::<f64>() / bouts as f64
}

#[test]
fn he_scores_twenty_points_more_than_perfect_play_against_patterns() {
    let gain = |(name, player): (&str, Player)| {
        let [learner, perfect] = ["learner", "perfect"]
            .map(|foe| his_score(&setup(foe), 100, |game, seed| play_out(game, player, seed, 99)));
        println!("{name}: {learner:.3} against {perfect:.3}");
        learner - perfect
    };
    let gains = PATTERNED.map(gain);
    assert!(gains.iter().sum::<f64>() / gains.len() as f64 >= 0.20, "{gains:?}");
}

#[test]
fn he_gives_up_at_most_five_points_to_perfect_play() {
    let games = Rules::built_in("games").unwrap();
    let equal = || Entrant::new("A", "8/0/0/0/0/0/0/0");
    for mut setup in [setup("learner"), DuelSetup::bout(&games, equal(), equal().driven_by("learner"))] {
        setup.you.driver = Some("perfect".to_owned());
        let score = his_score(&setup, 600, |game, _| {
            while game.phase() == Phase::Playing {
                game.play(UNATTENDED).unwrap();
            }
        });
        println!("against perfect play: {score:.3}");
        // Between equals, perfect play scores a half.
        assert!(score >= 0.45, "{score}");
    }
}

#[test]
fn he_never_sees_this_turns_choice() {
    let mut game = Game::start(setup("learner"), 3).unwrap();
    play_out(&mut game, PATTERNED[1].1, 3, 7);
    let reply = |yours| {
        let mut game = game.clone();
        game.play(Command::turn(MANOEUVRES[yours])).unwrap();
        foes_last_move(&game)
    };
    assert!((1..6).all(|yours| reply(yours) == reply(0)));
}

#[test]
fn a_resumed_game_keeps_what_he_knew_and_he_tells_it_afterwards() {
    let mut game = Game::start(setup("learner"), 5).unwrap();
    play_out(&mut game, PATTERNED[0].1, 5, 6);
    let mut resumed = Game::from_record(game.to_record().as_bytes()).unwrap();
    [&mut game, &mut resumed].into_iter().for_each(|game| play_out(game, PATTERNED[0].1, 5, 99));
    assert_eq!(resumed.to_record(), game.to_record());

    let replayed = Game::from_record(game.to_record().as_bytes()).unwrap();
    let read = replayed.events().iter().find(|told| matches!(told.event, Event::Read { .. })).unwrap();
    let stabs = (game.bout().unwrap().turn() - 1) / 2;
    assert_eq!(read.text, format!("HE had read you: after your BASH, you played STAB {stabs} times in {stabs}."));
}

#[test]
fn the_odds_refuse_him_but_on_a_ladder_and_a_habit_of_that_name_outranks_him() {
    let refusal = Question::new(&Rules::default()).against("learner").odds().unwrap_err();
    assert!(refusal.message().contains("depends on all that you did"), "{refusal}");
    let ladder = |habit: &str| {
        let file = format!(
            "version = 1\nextends = 'arena'\nladder = [{{ name = 'A', fighter = '5/9/9', habit = '{habit}' }}]"
        );
        Question::new(&Rules::from_toml(&file).unwrap()).career(1).unwrap()
    };
    assert_eq!(ladder("learner").win, ladder("perfect").win);
    assert!(ladder("learner").notices.concat().contains("stands in"));
    let own = Rules::from_toml("version = 1\nhabits.learner = { stab = 1 }").unwrap();
    let [named, stabbing] = ["learner", "stab"].map(|foe| Question::new(&own).against(foe).odds().unwrap().win);
    assert_eq!(named, stabbing);
}

#[test]
fn he_plays_any_rules() {
    for name in Rules::built_in_names() {
        let mut setup = DuelSetup::career(&Rules::built_in(name).unwrap());
        (setup.you.driver, setup.foe.driver) = (Some("random".to_owned()), Some("learner".to_owned()));
        let game = Game::fight(setup, 1).unwrap();
        assert!(
            game.events().last().is_some_and(|told| told.text.contains("read") || told.text.starts_with("And")),
            "{name}"
        );
    }
}
