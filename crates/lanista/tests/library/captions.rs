//! The words on each move's button, held to what playing the move really does.

use lanista::dice::{Dice, Seeded};
use lanista::duel::{Bout, Outcome, Rules};
use lanista::play::{Choice, Command, DuelSetup, Game, Phase};
use lanista::{PerSide, Side};

use crate::common::{built_in, scripted};

const TRIES: u64 = 24;

/// The life that each side loses in each of some real turns. A fighter who falls may have been struck for more.
fn losses(bout: &Bout, moves: PerSide<Option<usize>>) -> Vec<(PerSide<i32>, Bout)> {
    let life = |bout: &Bout, side| {
        bout.fighter(side).get(&bout.rules().outline().attributes[bout.rules().outline().life].name).unwrap()
    };
    let played = |seed| {
        let mut after = bout.clone();
        after.play(moves, &mut Seeded::new(seed)).unwrap();
        (PerSide::from_fn(|side| life(bout, side) - life(&after, side)), after)
    };
    (0..TRIES).map(played).collect()
}

/// Such as `4`, `4–11` or `up to 8`.
fn span(words: &str) -> Option<[i32; 2]> {
    if let Some(most) = words.strip_prefix("up to ") {
        return Some([0, most.parse().ok()?]);
    }
    let (least, most) = words.split_once('–').unwrap_or((words, words));
    Some([least.parse().ok()?, most.parse().ok()?])
}

/// Gives the number of claims that it checked.
fn check(bout: &Bout, choice: &Choice) -> usize {
    let (outline, mut claims) = (bout.rules().outline(), 0);
    let named = |caption: &str, verb: &str, reply: Option<usize>| {
        let labels = caption.strip_prefix(verb).unwrap_or_default();
        reply.is_some_and(|reply| labels.split(", ").any(|label| label == outline.moves[reply].label))
    };
    let replies = bout.available(Side::Foe).unwrap();
    for reply in replies.iter().map(Some).chain(replies.is_empty().then_some(None)) {
        let turns = losses(bout, PerSide { you: Some(outline.move_named(&choice.name).unwrap()), foe: reply });
        let about = format!("{choice:?} against {reply:?}, at {:?}", bout.gauges());
        // Venom hurts whatever is played, and no caption counts it.
        let is_plain = |after: &&(PerSide<i32>, Bout)| {
            let has_venom = |bout: &Bout| {
                outline.gauges.iter().zip(bout.gauges()).any(|(gauge, &value)| gauge.name == "venom" && value > 0)
            };
            matches!(after.1.outcome(), None | Some(Outcome::Draw)) && !has_venom(bout)
        };
        let open: Vec<_> = turns.iter().filter(is_plain).collect();
        let (beats, loses) = (named(&choice.brief, "beats ", reply), named(&choice.risk, "loses to ", reply));
        for (lost, after) in &open {
            assert!(!beats || lost.foe >= lost.you, "{about}");
            assert!(!loses || lost.you.max(0) >= lost.foe, "{about}");
            let other_gauge = |name: &str, side| {
                let is_it = |gauge: &&lanista::duel::Gauge| {
                    gauge.name == name && gauge.holder != lanista::duel::Holder::One(side)
                };
                let place = outline.gauges.iter().position(|gauge| is_it(&gauge))?;
                Some(after.gauges()[place] - bout.gauges()[place])
            };
            let parts: Vec<_> = choice.brief.split(", ").collect();
            for (index, part) in parts.iter().enumerate().filter(|_| !loses) {
                let is_a_chance = parts.get(index + 1).is_some_and(|next| next.ends_with('%'));
                if let Some([least, most]) = span(part.strip_prefix("takes ").unwrap_or(part)) {
                    // He may heal in the same turn, which hides a part of the blow.
                    let heals = reply
                        .is_some_and(|reply| ["mend", "drain", "potion"].contains(&outline.moves[reply].name.as_str()));
                    assert!(
                        lost.foe <= most && (lost.foe >= least || heals || is_a_chance && lost.foe == 0),
                        "{lost:?}: {about}"
                    );
                    claims += 1;
                } else if let Some(change) = part.rsplit_once(' ').filter(|(_, by)| by.starts_with(['+', '-'])) {
                    let seen = other_gauge(
                        change.0.trim_start_matches("their "),
                        if part.starts_with("their ") { Side::You } else { Side::Foe },
                    );
                    assert!(seen.is_none_or(|seen| Ok(seen) == change.1.parse()), "{seen:?}: {about}");
                    claims += 1;
                }
            }
            claims += usize::from(beats || loses);
        }
        if named(&choice.brief, "softens ", reply) {
            let harm = |turns: &[(PerSide<i32>, Bout)]| turns.iter().map(|(lost, _)| lost.you).sum::<i32>();
            let mut others = bout
                .available(Side::You)
                .unwrap()
                .iter()
                .map(|other| losses(bout, PerSide { you: Some(other), foe: reply }));
            assert!(others.any(|other| harm(&turns) < harm(&other)), "{about}");
        }
        // Where nothing is rolled, a move that comes off worse must say so.
        if let [(first, _), ..] = &open[..]
            && open.len() == turns.len()
            && open.iter().all(|(lost, _)| lost == first)
            && reply.is_some()
            && bout.rules().version() > 1
        {
            assert!(loses || first.you <= first.foe.max(0), "{about}");
        }
    }
    claims
}

#[test]
fn every_caption_of_every_built_in_duel_holds_in_real_turns() {
    let mut dice = Seeded::new(3);
    for name in Rules::built_in_names() {
        let (rules, mut claims, mut positions) = (built_in(name), 0, 0);
        let kits = ["heart=10", "net=1,axe=1", "shield=1,trident=1,sandals=1"];
        let foes = ["fisherman", "giant", "widow", "vulture", "legionary"];
        for seed in 0..15 {
            let mut setup = DuelSetup::career(&rules);
            if name == "games" {
                (setup.you.fighter, setup.foe.fighter) = (Some(kits[seed % 3].into()), Some(foes[seed % 5].into()));
            } else if name == "boss" {
                setup.foe.fighter = Some(["wolf", "bat", "witch", "dragon"][seed % 4].into());
            }
            let mut game = Game::start(setup, seed as u64).unwrap();
            for _ in 0..6 {
                let Some(view) = game.view().duel().filter(|view| view.phase == Phase::Playing).cloned() else { break };
                let available: Vec<_> = view.moves.iter().filter(|choice| choice.available).collect();
                claims += available.iter().map(|choice| check(game.bout().unwrap(), choice)).sum::<usize>();
                positions += 1;
                game.play(Command::turn(&available[(dice.draw() * available.len() as f64) as usize].name)).unwrap();
            }
        }
        // The gamebook's captions are its author's, and state no figure.
        assert!(
            positions >= 15 && (claims > 0 || ["gamebook", "published", "arena"].contains(&name)),
            "{name}: {claims} claims"
        );
    }
}

fn captions(game: &Game) -> Vec<String> {
    let caption = |choice: &Choice| format!("{}: {}; {}", choice.label, choice.brief, choice.risk);
    game.view().duel().unwrap().moves.iter().filter(|choice| choice.available).map(caption).collect()
}

#[test]
fn a_guard_is_not_said_to_be_against_the_net_that_punishes_it() {
    let mut setup = DuelSetup::career(&built_in("games"));
    (setup.you.fighter, setup.foe.fighter) = (Some("net=1".into()), Some("fisherman".into()));
    let expected = [
        "STAB: takes 2; loses to PARRY",
        "RAISE: sets blade up; loses to STAB",
        "PARRY: beats STAB; loses to CAST",
        "DUCK: no use now; loses to STAB, CAST",
        "CAST: beats PARRY, DUCK; loses to STAB",
    ];
    assert_eq!(captions(&Game::start(setup, 1).unwrap()), expected);
}

#[test]
fn an_author_can_write_a_caption() {
    let rules = scripted(
        "you.hp = 3\nfoe.hp = 3\nmoves.hit = { caption = 'a fair blow', does = 'their.hp -= 1' }\nmoves.wait = {}",
    );
    let game = Game::start(DuelSetup::career(&rules), 1).unwrap();
    assert_eq!(captions(&game), ["HIT: a fair blow; ", "WAIT: no use now; loses to HIT"]);
}
