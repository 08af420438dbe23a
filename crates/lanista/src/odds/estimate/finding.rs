//! Finds play for each side who has no habit: an approximate equilibrium, or a strong reply to the other side.
//!
//! Against a habit, the plain habits are first raced against each other in sampled bouts. If the best of them leaves
//! room to do better, a network is trained, and raced against that one.

use super::features::Features;
use super::monte_carlo::Sampler;
use super::strong_play::{Reply, StrongPlay};
use super::training::train;
use super::{Opponent, Scenario, Simulator, Stream};
use crate::duel::{Habit, Player};
use crate::odds::Measure;
use crate::odds::budget::{LEAST_WORK, Meter};
use crate::odds::model::tolerate;
use crate::{PerSide, Result, Side};

/// The share of an allowance that goes to training.
const TRAINING: f64 = 0.8;

/// A cell of a table is first given little work. If it then proves a close fight, where better play shows, it gets this much.
const WORK_OF_A_CLOSE_FIGHT: f64 = 1.2e8;
const CLOSE: std::ops::Range<f64> = 0.04..1.0;

/// The bouts of each round of a race. Whoever is clearly behind after one drops out.
const ROUNDS: [u64; 4] = [64, 256, 1024, 4096];
/// The fighters with whom you may enter a career's bouts, for an equilibrium to be learnt among.
const ENTRANTS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::odds) enum Purpose {
    /// The play is needed only from the start, so a habit that cannot be bettered will do.
    Figure,
    /// It is needed wherever a player may lead the bout.
    Anywhere,
}

impl StrongPlay {
    pub(in crate::odds) fn find(scenario: &Scenario, purpose: Purpose, meter: &Meter<'_>) -> Result<Self> {
        // Slips are unplanned, so the play is found as if there were none. They count only when it is measured.
        let scenario = &Scenario { slips: 0.0, ..scenario.clone() };
        let (seed, replier) = (meter.accuracy.seed(), scenario.replier());
        let has_perfect_play = scenario.opponents().any(|foe| foe.player == Player::Perfect);
        let critics = u8::from(has_perfect_play) + u8::from(replier.is_some());
        let (work, mut play) = (TRAINING * meter.allowance() / f64::from(critics.max(1)), Self::default());
        meter.expect(meter.training(work) * f64::from(critics));
        if has_perfect_play {
            let game = among_perfect_players(scenario, seed)?;
            play.equilibrium =
                Some(train(&game, Features::survey(&game, seed)?, PerSide::from_fn(|_| true), &play, work, meter)?);
        }
        let Some(side) = replier else { return Ok(play) };
        let features = Features::survey(scenario, seed)?;
        let has_no_choice = features.moves[side].len() < 2 && scenario.rules.outline().rewards.is_empty();
        // With one move there is nothing to race, and a race of bouts that hardly end is long.
        if let Some(only) = features.moves[side].iter().next().filter(|_| has_no_choice && purpose == Purpose::Figure) {
            return Ok(Self { reply: Some(Reply::Habit(Habit::Always(only))), ..play });
        }
        let named = (0..scenario.rules.outline().habits.len()).map(Habit::Named);
        let habits = features.moves[side].iter().map(Habit::Always).chain(named).chain([Habit::Random]);
        let (habit, shortfall) = play.race(scenario, side, habits.map(Reply::Habit).collect(), &ROUNDS[..3], meter)?;
        if purpose == Purpose::Figure && (has_no_choice || shortfall <= meter.accuracy.margin()) {
            return Ok(Self { reply: Some(habit), ..play });
        }
        let learn = |work: f64, rival: Reply| {
            let critic = train(scenario, features.clone(), PerSide::from_fn(|each| each == side), &play, work, meter)?;
            play.race(scenario, side, vec![Reply::Learnt(critic.into()), rival], &ROUNDS, meter)
        };
        let (mut reply, shortfall) = learn(work, habit)?;
        if work < WORK_OF_A_CLOSE_FIGHT / 2.0 && meter.allowance() >= LEAST_WORK && CLOSE.contains(&shortfall) {
            meter.expect(meter.training(WORK_OF_A_CLOSE_FIGHT));
            (reply, _) = learn(WORK_OF_A_CLOSE_FIGHT, reply)?;
        }
        Ok(Self { reply: Some(reply), ..play })
    }

    /// The one of `replies` that does best for `side`, and the first of those that tie. Gives also by how much it may
    /// fall short of winning every bout.
    fn race(
        &self,
        scenario: &Scenario,
        side: Side,
        replies: Vec<Reply>,
        rounds: &[u64],
        meter: &Meter<'_>,
    ) -> Result<(Reply, f64)> {
        let runner =
            |reply| (Self { equilibrium: self.equilibrium.clone(), reply: Some(reply) }, super::Tally::default());
        let mut runners: Vec<_> = replies.into_iter().map(runner).collect();
        let own = |tally: &super::Tally| if side == Side::You { tally.mean() } else { 1.0 - tally.mean() };
        let deadline = meter.done() + (1.0 - TRAINING) * meter.allowance();
        for &bouts in rounds {
            let mut sound = Vec::new();
            for (play, mut tally) in runners {
                let sampler = Sampler { stream: Stream::Race, ..Sampler::new(scenario, &play, meter) };
                // A habit that was written for the foe may meet a fault of the rules when you play it. It then drops
                // out.
                if let Some(more) = tolerate(sampler.tally(tally.bouts..bouts))? {
                    tally.add(&more);
                    sound.push((play, tally));
                }
            }
            let bar = sound.iter().map(|(_, tally)| own(tally) - tally.noise()).fold(0.0, f64::max);
            sound.retain(|(_, tally)| own(tally) + tally.noise() >= bar);
            runners = sound;
            let is_flawless = runners.iter().any(|(_, tally)| own(tally) == 1.0);
            if (runners.len() < 2 && !is_flawless) || meter.done() > deadline {
                break;
            }
        }
        let winner = runners.into_iter().reduce(|best, next| if own(&next.1) > own(&best.1) { next } else { best });
        let winner = winner.and_then(|(play, tally)| Some((play.reply?, 1.0 - own(&tally) + tally.noise())));
        // If all meet a fault, so will the play that is measured, and the error is then shown.
        Ok(winner.unwrap_or((Reply::Habit(Habit::Random), 1.0)))
    }
}

/// The single bouts against perfect foes that can come about in `scenario`, with perfect play on your side too.
fn among_perfect_players(scenario: &Scenario, seed: u64) -> Result<Scenario> {
    let mut foes = Vec::<Opponent>::new();
    for foe in scenario.opponents().filter(|foe| foe.player == Player::Perfect) {
        foes.extend((!foes.contains(foe)).then(|| foe.clone()));
    }
    let mut yours = scenario.yours.clone();
    let mut simulator = Simulator::new(scenario, Stream::Survey.seeds(seed, 1).next_seed());
    for _ in (0..ENTRANTS).filter(|_| scenario.rungs.len() > 1) {
        yours.extend(tolerate(simulator.begin_anywhere())?.map(|snapshot| snapshot.fighters.you.clone().into()));
    }
    Ok(Scenario { yours, rungs: vec![foes], tactic: Player::Perfect, measure: Measure::Score, ..scenario.clone() })
}
