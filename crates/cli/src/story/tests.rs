//! Whole playthroughs of Circus Maximus.

use std::collections::{BTreeMap, BTreeSet};

use lanista::Side;
use lanista::design::audit;
use lanista::dice::{Dice, Seeded};
use lanista::duel::Rules;
use lanista::odds::unwatched;
use lanista::play::{Command, DuelView, Game, NumbersView, Phase, View};
use lanista::story::Save;

use super::script::Script;
use super::telling::{Stop, Telling};

/// How a player fights. They all choose at random in the story.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Player {
    /// Any legal move, and now and then a yield.
    Random,
    /// Stabs every turn.
    Recruit,
    /// Does what Barca, Murena and Melitta advise.
    Pupil,
    /// A pupil who loses to Sura, and yields to Aquila.
    Bought,
}

fn below(count: usize, dice: &mut Seeded) -> usize {
    (dice.draw() * count as f64) as usize
}

impl Player {
    fn command(self, game: &Game, dice: &mut Seeded) -> Command {
        match game.view() {
            View::Numbers(view) => Command::Take { count: self.take(&view, dice) },
            View::Duel(view) if self.yields(&view, dice) => Command::Yield { side: Side::You },
            View::Duel(view) => Command::turn(self.manoeuvre(&view, dice)),
            _ => unreachable!("there are two games"),
        }
    }

    fn take(self, view: &NumbersView, dice: &mut Seeded) -> u64 {
        match self {
            Self::Pupil => ((view.goal - 1) % (view.limit + 1)).max(1),
            _ => 1 + below(view.limit as usize, dice) as u64,
        }
    }

    fn yields(self, view: &DuelView, dice: &mut Seeded) -> bool {
        (self == Self::Random && below(20, dice) == 0) || (self == Self::Bought && view.foe.name == "Aquila")
    }

    fn manoeuvre<'a>(self, view: &'a DuelView, dice: &mut Seeded) -> &'a str {
        match (self, view.foe.name.as_str(), view.shared[0].value) {
            (Self::Random, ..) => &view.moves[below(6, dice)].name,
            (Self::Recruit, ..) => "stab",
            (_, "Ursus", 1) => "duck",
            (_, "Murena", 3) => "parry",
            (_, "Cato", 2..) => "close",
            (_, "Aquila", 1 | 2) => ["duck", "bash"][below(2, dice)],
            (_, "Aquila", 3) => ["parry", "stab"][below(2, dice)],
            (_, _, 1 | 2) => "bash",
            _ => "stab",
        }
    }
}

/// Every line, choice and move. `interrupted` goes on from the text of a save at each choice and after each move.
fn play(script: &Script, player: Player, seed: u64, interrupted: bool) -> Vec<String> {
    let mut telling = Telling::begin(&script.source, script.host(seed).unwrap(), seed).unwrap();
    let (mut dice, mut transcript) = (Seeded::new(!seed), Vec::new());
    let run = |telling: &mut Telling| telling.run().unwrap_or_else(|fault| panic!("{player:?}, seed {seed}: {fault}"));
    let reopen = |save: String| Telling::resume(Save::parse(save.as_bytes()).unwrap()).unwrap();
    loop {
        let mut stop = run(&mut telling);
        if interrupted {
            telling = reopen(telling.save(None).unwrap());
            stop = run(&mut telling);
        }
        transcript.extend_from_slice(telling.page());
        match stop {
            Stop::End => return transcript,
            Stop::Restart => panic!("Circus Maximus never starts itself again"),
            Stop::Choice(choices) => {
                telling.choose(below(choices.len(), &mut dice)).unwrap();
                transcript.extend(choices.into_iter().map(|choice| choice.text));
            }
            Stop::Game(mut game) => {
                while game.phase() != Phase::Over {
                    let told = game.play(player.command(&game, &mut dice)).unwrap();
                    transcript.extend(told.into_iter().map(|told| told.text));
                    if interrupted {
                        telling = reopen(telling.save(Some(&game)).unwrap());
                        let Stop::Game(resumed) = run(&mut telling) else { panic!("the save has lost its game") };
                        game = resumed;
                    }
                }
                telling.finish(&game).unwrap();
            }
        }
    }
}

/// How often each ending comes. Every playthrough must reach one.
fn endings(player: Player, playthroughs: u64) -> BTreeMap<String, u32> {
    let (script, mut endings) = (Script::load(&super::Args::default()).unwrap(), BTreeMap::new());
    for seed in 0..playthroughs {
        let transcript = play(&script, player, seed, false);
        let leak = transcript.iter().find(|line| line.contains(['{', '}', '|', '>']));
        assert_eq!(leak, None, "{player:?}, seed {seed}");
        let ending = transcript.iter().find_map(|line| line.strip_prefix("THE END: "));
        *endings.entry(ending.unwrap_or_else(|| panic!("{player:?}, seed {seed}: no ending")).into()).or_default() += 1;
    }
    endings
}

#[test]
fn random_playthroughs_all_reach_an_ending() {
    assert_eq!(endings(Player::Random, 200).values().sum::<u32>(), 200);
}

#[test]
fn every_ending_is_reached() {
    let written = include_str!("../../story/endings.ink").lines();
    let written: BTreeSet<_> =
        written.filter_map(|line| line.strip_prefix("-> the_end(\"")?.strip_suffix("\")")).collect();
    let reached = [(Player::Pupil, 60), (Player::Bought, 10), (Player::Recruit, 30)];
    let reached = reached.map(|(player, playthroughs)| endings(player, playthroughs));
    assert_eq!(reached.iter().flat_map(BTreeMap::keys).map(String::as_str).collect::<BTreeSet<_>>(), written);
    assert_eq!(written.len(), 8, "the story tells the player that there are eight");
}

#[test]
fn saving_and_resuming_at_every_point_changes_nothing() {
    let script = Script::load(&super::Args::default()).unwrap();
    for (player, seed) in [(Player::Pupil, 1), (Player::Random, 2)] {
        assert_eq!(play(&script, player, seed, true), play(&script, player, seed, false));
    }
}

#[test]
fn every_manoeuvre_matters_under_its_rules() {
    let audit = audit(&Rules::from_toml(super::circus::RULES).unwrap(), &[], &unwatched).unwrap();
    assert!(audit.ban_cost.iter().all(|(_, cost)| *cost >= 0.03), "{audit:?}");
}

/// The figures of docs/stories.md.
#[test]
#[ignore = "a measurement, which takes a few minutes"]
fn balance() {
    let freed = [Player::Random, Player::Recruit, Player::Pupil].map(|player| {
        let endings = endings(player, 1000);
        println!("{player:?}: {endings:#?}");
        endings.get("The Wooden Sword").copied().unwrap_or(0)
    });
    assert!(freed.is_sorted(), "better play should be rewarded: {freed:?}");
}
