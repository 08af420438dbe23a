//! Rules that are written in Rust, and get the solver and the coach for nothing: `cargo run --example own_duel`.
//!
//! Two archers loose together. A snap shot takes 1 heart, and hits half of the time. An aimed shot takes 2, and hits
//! three times in ten. After a win you mend a heart, and may take another or mend them all.

use lanista::coach::HintStep;
use lanista::duel::{Action, Attribute, Branch, Choices, Duel, Fighter, Interlude, Moves, Outline, Rules, Situation};
use lanista::odds::Question;
use lanista::play::{Command, DuelSetup, Entrant, Game, Phase};
use lanista::{Result, Side};

/// Each shot's name, its wound, and its chance.
const SHOTS: [(&str, i32, f64); 2] = [("snap", 1, 0.5), ("aim", 2, 0.3)];

const HEARTS: usize = 0;
const REWARDS: [&str; 2] = ["toughen", "rest"];

struct Archery(Outline);

impl Duel for Archery {
    fn outline(&self) -> &Outline {
        &self.0
    }

    fn available(&self, _at: &Situation<'_>, _side: Side) -> Result<Moves> {
        Ok((0..SHOTS.len()).collect())
    }

    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        let results = |side: Side| {
            let (_, wound, chance) = moves[side].map_or(("", 0, 0.0), |shot| SHOTS[shot]);
            [(wound, chance), (0, 1.0 - chance)]
        };
        for (dealt, your_chance) in results(Side::You) {
            for (taken, foes_chance) in results(Side::Foe) {
                let branch = Branch::new(your_chance * foes_chance, at.gauges());
                branches.push(branch.wounding(Side::Foe, dealt).wounding(Side::You, taken));
            }
        }
        Ok(())
    }

    fn interlude_outcomes(&self, step: Interlude, archer: &Fighter) -> Result<Vec<(Fighter, f64)>> {
        let (left, full) = (archer.get("hearts").unwrap_or(0), archer.full("hearts").unwrap_or(0));
        let after = match step {
            Interlude::Recovery => archer.clone().with_left(HEARTS, left + 1),
            Interlude::Reward(0) => archer.clone().with(HEARTS, full + 1).with_left(HEARTS, left + 1),
            Interlude::Reward(_) => archer.clone().with_left(HEARTS, full),
        };
        Ok(vec![(after, 1.0)])
    }
}

fn archery() -> Result<Rules> {
    let moves = SHOTS.iter().map(|(name, ..)| Action::new(name)).collect();
    let mut outline = Outline::new(vec![Attribute::new("hearts", 1)], HEARTS, moves);
    outline.rewards = REWARDS.map(Action::new).into();
    outline.set_fighter(Side::You, &[4])?;
    outline.add_rung(&[("THE POACHER", &[1], "snap")])?;
    outline.add_rung(&[("THE OUTLAW", &[1], "snap")])?;
    Rules::new(Archery(outline))
}

/// A bout in which you always snap, with what the coach says before it and after it.
fn coached(rules: &Rules) -> Result<Vec<String>> {
    let (you, foe) = (Entrant::new("YOU", "4"), Entrant::new("THE POACHER", "4").driven_by("snap"));
    let mut game = Game::start(DuelSetup::bout(rules, you, foe), 7)?;
    let mut lines = vec![game.hint(HintStep::Move)?.text];
    while game.phase() == Phase::Playing {
        let told = game.play(Command::turn("snap"))?;
        lines.push(told.into_iter().map(|told| told.text).collect::<Vec<_>>().join(" "));
    }
    let turns = game.review()?.bouts.into_iter().flat_map(|bout| bout.turns);
    lines.extend(turns.map(|turn| format!("Turn {}: {}", turn.turn, turn.verdict)));
    Ok(lines)
}

fn main() -> Result<()> {
    let rules = archery()?;
    println!("Best play wins {:.1}%.", 100.0 * Question::between(&rules, "4", "4").against("snap").odds()?.win);
    println!("It takes the whole ladder {}.", Question::new(&rules).career(2)?.chance());
    coached(&rules)?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn the_solver_and_the_coach_know_these_rules() {
    // With a heart each, a snap wins 1/4 of turns, and 1/4 of them decide nothing: so it wins 1/3 in all.
    let rules = archery().unwrap();
    let odds = Question::between(&rules, "1", "1").against("snap").odds().unwrap();
    assert!((odds.win - 1.0 / 3.0).abs() < 1e-6, "{odds:?}");
    let lines = coached(&rules).unwrap();
    assert!(lines[0].starts_with("AIM. It takes 2 hearts 30% of the time."), "{lines:#?}");
    assert!(lines.iter().any(|line| line.ends_with("Best was AIM.")), "{lines:#?}");
}

#[test]
fn a_career_has_their_recovery_rewards_and_ladder() {
    let (rules, mut game) = (archery().unwrap(), Game::start(DuelSetup::career(&archery().unwrap()), 7).unwrap());
    while game.phase() == Phase::Playing {
        game.play(Command::turn("snap")).unwrap();
    }
    game.play(Command::Next).unwrap();
    game.play(Command::Reward { name: "toughen".to_owned() }).unwrap();
    let view = game.view().duel().unwrap().clone();
    assert_eq!((view.foe.name.as_str(), view.you.life.most, view.bouts), ("THE OUTLAW", 5, Some(2)));

    // One heart wins 1/3 of bouts. Toughened to two, he wins at once in 2/3 of them, and in 1/3 of the rest: 7/9.
    let mut question = Question::new(&rules);
    question.you = Some("1".into());
    assert!((question.career(2).unwrap().win - 7.0 / 27.0).abs() < 1e-6);
}
