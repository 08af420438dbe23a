//! Version 2 records, and what the engine tells a front end so that it need do no sums.

use lanista::Side;
use lanista::play::{Command, Event, Game, Phase};
use serde_json::{Value, json};

use crate::run::{run, tests_folder};

const STORED: [&str; 6] = ["beasts", "d20", "gamebook", "gladiators", "siege", "standoff"];

fn replies(requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    run("engine", lines).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn opened(name: &str) -> Game {
    Game::from_record(&std::fs::read(tests_folder().join("fixtures/records").join(name)).unwrap()).unwrap()
}

#[test]
fn a_stored_game_in_which_a_blow_healed_replays_as_it_was_played() {
    let foes_life = |game: &Game| -> Vec<_> {
        let life = |event: &Event| match *event {
            Event::Wounded { side: Side::Foe, life, .. } | Event::Healed { side: Side::Foe, life, .. } => Some(life),
            _ => None,
        };
        game.events().iter().filter_map(|told| life(&told.event)).collect()
    };
    let game = opened("blow-that-healed.json");
    let saved_again = Game::from_record(game.to_record().as_bytes()).unwrap();
    // As release 0.2.0 printed it.
    assert_eq!([foes_life(&game), foes_life(&saved_again)], [[3, 1, 2, 0]; 2]);
}

#[test]
fn a_stored_game_that_reached_the_limit_which_perfect_play_once_brought_is_still_drawn() {
    let game = opened("limit-of-60.json");
    for game in [&game, &Game::from_record(game.to_record().as_bytes()).unwrap()] {
        let bout = game.bout().unwrap();
        assert_eq!((bout.outcome(), bout.turn()), (Some(lanista::duel::Outcome::Draw), 61));
    }
}

#[test]
fn a_record_keeps_its_player_its_hints_and_that_it_is_a_retry() {
    let said = run("review fixtures/records/signed-retry.json --plain", "").ok();
    assert!(
        ["Played by Ada", "a retry", "hint was taken for 1 choice"].iter().all(|words| said.contains(words)),
        "{said}"
    );
    let first_try = run("review fixtures/records/duel-standoff.json --plain", "").ok();
    assert!(!first_try.contains("retry") && !first_try.contains("hint was"), "{first_try}");

    let mut game = Game::start(opened("duel-standoff.json").setup(), 1).unwrap();
    game.note_hint();
    assert!(Game::from_record(game.to_record().as_bytes()).unwrap().is_under_way(), "a hint before the first move");
}

#[test]
fn only_what_a_game_uses_is_publishable() {
    let rules = "version = 2 # SECRET\nattributes = ['hp']\nlife = 'hp'\nmoves.hit.does = 'their.hp -= 1 # SECRET'";
    let roster = "SECRET plans\nname,hp,notes,target\nOx,3,SECRET,70%\nSECRET,,,";
    let reply = replies(&[json!({ "type": "publishable", "rules": rules, "roster": roster })]).remove(0);
    assert!(!reply.to_string().contains("SECRET") && reply["roster"].as_str().unwrap().contains("Ox,3"), "{reply}");
    assert!(reply["rules"].as_str().unwrap().contains("their.hp -= 1"), "{reply}");
}

#[test]
fn version_2_records_open_and_their_seed_and_moves_make_them_again() {
    for name in STORED {
        let stored =
            std::fs::read_to_string(tests_folder().join(format!("fixtures/records/duel-{name}.json"))).unwrap();
        let opened = Game::from_record(stored.as_bytes()).unwrap();
        assert_eq!(opened.phase(), Phase::Over, "{name}");
        let (mut game, record) =
            (Game::start(opened.setup(), 7).unwrap(), serde_json::from_str::<Value>(&stored).unwrap());
        for entry in record["log"].as_array().unwrap() {
            let command = match (entry["turn"]["you"].as_str(), entry["reward"]["name"].as_str()) {
                (Some(name), _) => Command::turn(name),
                (_, Some(name)) => Command::Reward { name: name.to_owned() },
                _ if entry.get("rest").is_some() => Command::Next,
                _ if entry == "stop" => Command::Stop,
                _ => continue,
            };
            game.play(command).unwrap();
        }
        assert_eq!(game.to_record(), stored.replacen("\"version\": 2", "\"version\": 3", 1), "{name}");
    }
}

#[test]
fn the_engine_does_the_sums_of_training() {
    let rules = json!({ "version": 1, "recovery": { "points": "5", "training": true } });
    let setup = json!({ "game": "duel", "rules": rules, "you": { "fighter": "8/10/10" }, "foe": { "fighter": "1/1/1", "driver": "retreat" } });
    let plan = |plan| json!({ "type": "training", "game": 1, "plan": plan });
    let replies = replies(&[
        json!({ "type": "start", "setup": setup, "seed": 1 }),
        plan(json!({})),
        json!({ "type": "play", "game": 1, "command": { "type": "turn", "you": "stab" } }),
        json!({ "type": "play", "game": 1, "command": { "type": "next" } }),
        plan(json!({ "strength": 9, "dexterity": 1 })),
        plan(json!({ "luck": 1 })),
    ]);
    assert_eq!([&replies[1]["type"], &replies[5]["type"]], ["error"; 2]);
    assert_eq!(replies[3]["view"]["training"]["confirm"], "TRAIN: CONSTITUTION +5", "{replies:?}");
    // Strength stops at 10.
    assert_eq!(replies[4]["plan"], json!({ "strength": 2, "dexterity": 1 }));
    let after: Vec<_> = replies[4]["rows"].as_array().unwrap().iter().map(|row| row["after"].clone()).collect();
    assert_eq!(after, [10, 11, 12]);
}

#[test]
fn the_engine_lists_safe_numbers() {
    let among = |from: u32, to: u32| json!({ "type": "safe_numbers", "game": 1, "from": from, "to": to });
    let start = json!({ "type": "start", "setup": { "game": "numbers", "goal": "21", "limit": "3" } });
    let replies = replies(&[start, among(1, 13), among(1, 10_001)]);
    assert_eq!(replies[1]["numbers"], json!([1, 5, 9, 13]));
    assert_eq!(replies[2]["kind"], "too_large");
}

#[test]
fn a_duel_refuses_a_wrong_call_by_its_cause() {
    let calls =
        [("duel d20 --you 5/10/10", "hp=20,armour=16"), ("duel d20 --train", "no training"), ("duel d2O", "d20")];
    for (call, cause) in calls {
        let ran = run(call, "");
        assert!(ran.status == Some(2) && ran.err.contains(cause), "{call}: {}", ran.err);
    }
}
