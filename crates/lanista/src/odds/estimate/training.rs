//! Teaches a critic by fitted value iteration, along bouts that it plays itself.
//!
//! In each position every move is tried once with the same dice (common random numbers), so that luck hardly shows in
//! their differences. A move is then taught to be worth what the critic makes of where it led. What the critic got
//! wrong later in the bout is passed back too, fading with each turn, as in TD(lambda).

use smallvec::SmallVec;

use super::critic::{Critic, Judgement, logistic};
use super::features::Features;
use super::network::{Adam, Hidden, Input, Network};
use super::strong_play::StrongPlay;
use super::{Scenario, Simulator, Snapshot, Stream};
use crate::dice::Seeded;
use crate::duel::{Choices, Outcome, pick};
use crate::odds::budget::Meter;
use crate::odds::cores;
use crate::odds::model::tolerate;
use crate::{PerSide, Result, Side};

/// The bouts that are played side by side, and the turns of each between two changes to the network.
const WORKERS: usize = 8;
const TURNS_OF_A_BATCH: usize = 16;

const LEARNING_RATE: f64 = 0.005;
/// The share of a later error that is passed back over each turn.
const LAMBDA: f64 = 0.5;
/// How much more it matters to get the difference between two moves right than what they share.
const ADVANTAGE_WEIGHT: f64 = 4.0;
/// What a bout of the usual length loses of its worth, so that a sure win is not put off for ever.
const DISCOUNT_OF_A_BOUT: f64 = 0.005;

// Each of these goes from its first value to its second as training goes on.
/// The share of bouts that begin anywhere, and of moves that are made at random.
const RANDOM_STARTS: [f64; 2] = [0.7, 0.15];
const RANDOM_MOVES: [f64; 2] = [0.2, 0.04];
/// Other moves are drawn by how near to the best they seem, at this temperature. Without that, a move that pays only
/// when it is followed up, such as one that charges a blow, is dropped before its use is learnt.
const TEMPERATURE: [f64; 2] = [0.3, 0.01];

/// Of more pairs of moves than this, only some are tried.
const MOST_PAIRS_TRIED: usize = 8;
const LONGEST_BOUT: u32 = 500;

/// One pair of moves, tried once.
struct Trial {
    row: usize,
    expected: f64,
    /// What the position that it led to is taken to be worth, and whether the bout is still open there.
    found: f64,
    is_open: bool,
}

/// One turn of a bout, with all that is needed to learn from it.
struct Experience {
    inputs: Vec<Input>,
    hidden: Hidden,
    /// The first is that of the moves that were made.
    trials: SmallVec<[Trial; MOST_PAIRS_TRIED]>,
    /// Whether the next experience is the next turn of the same bout.
    goes_on: bool,
}

/// Plays one bout after another with dice of its own, and sums the gradient of what it meets.
struct Worker<'a> {
    simulator: Simulator<'a>,
    /// The bout under way, and its turns so far.
    bout: Option<(Snapshot, u32)>,
    gradient: Network,
    inputs: Vec<Input>,
}

/// All that the workers share between two changes to the network.
struct Batch<'a> {
    critic: &'a Critic,
    others: &'a StrongPlay,
    /// The share of the training that is done.
    progress: f64,
}

/// Trains a critic for the `choosers`, with about so much `work` if the margin is the usual one. The other side plays
/// as `others` does.
pub(super) fn train(
    scenario: &Scenario,
    features: Features,
    choosers: PerSide<bool>,
    others: &StrongPlay,
    work: f64,
    meter: &Meter<'_>,
) -> Result<Critic> {
    let work = meter.training(work);
    let mut seeds = Stream::Training.seeds(meter.accuracy.seed(), 0);
    let mut critic = Critic::new(scenario, features, choosers, &mut seeds);
    let (mut adam, mut gradient, mut done) = (Adam::new(&critic.network), critic.network.zeros(), 0.0);
    let worker = |_| Worker {
        simulator: Simulator::new(scenario, seeds.next_seed()),
        bout: None,
        gradient: gradient.clone(),
        inputs: Vec::new(),
    };
    let mut workers: Vec<_> = (0..WORKERS).map(worker).collect();
    while done < work {
        let batch = Batch { critic: &critic, others, progress: done / work };
        let spent: f64 = cores::map_all(&mut workers, |worker| worker.play_a_batch(&batch))?.iter().sum();
        workers.iter_mut().for_each(|worker| gradient.absorb(&mut worker.gradient));
        // The rate rises quickly at first, and then falls to almost nothing.
        let rate = LEARNING_RATE * (1.02 - done / work).min(0.1 + 30.0 * done / work);
        adam.step(&mut critic.network, &mut gradient, rate as f32);
        meter.advance(spent)?;
        done += spent;
    }
    Ok(critic)
}

/// How fast a chance changes with the logarithm of its odds.
fn sensitivity(chance: f64) -> f64 {
    chance * (1.0 - chance) + 1e-6
}

impl Batch<'_> {
    /// The value that a schedule has at this point of the training.
    fn now(&self, [first, last]: [f64; 2]) -> f64 {
        first + (last - first) * self.progress
    }
}

impl Worker<'_> {
    /// Plays the turns of one batch, and adds what they teach to its gradient. Gives the work that it took.
    fn play_a_batch(&mut self, batch: &Batch<'_>) -> Result<f64> {
        let mut experiences = Vec::<Experience>::with_capacity(TURNS_OF_A_BATCH);
        for _ in 0..TURNS_OF_A_BATCH {
            // A bout that begins anywhere may meet a fault of the rules where no real one can.
            match tolerate(self.take_a_turn(batch))? {
                Some(experience) => experiences.push(experience),
                None => experiences.last_mut().into_iter().for_each(|experience| experience.goes_on = false),
            }
            self.simulator.work += 3.0 * batch.critic.cost_of_a_look();
        }
        let mut later_error = 0.0;
        for Experience { inputs, hidden, trials, goes_on } in experiences.into_iter().rev() {
            let correction = if goes_on { LAMBDA * later_error } else { 0.0 };
            // A move whose end is already sure takes no part of the correction.
            let made = sensitivity(trials[0].found);
            let share = |trial: &Trial| if trial.is_open { (sensitivity(trial.found) / made).min(1.0) } else { 0.0 };
            let error = |trial: &Trial| trial.found + share(trial) * correction - trial.expected;
            // The part of each error that one shift of all the odds would mend.
            let shift = trials.iter().map(error).sum::<f64>()
                / trials.iter().map(|trial| sensitivity(trial.expected)).sum::<f64>();
            let slope = |trial: &Trial| {
                let common = shift * sensitivity(trial.expected);
                -(common + ADVANTAGE_WEIGHT * (error(trial) - common)) / trials.len() as f64
            };
            let slopes: SmallVec<[_; MOST_PAIRS_TRIED]> =
                trials.iter().map(|trial| (trial.row, slope(trial) as f32)).collect();
            batch.critic.network.add_gradient(&inputs, &hidden, &slopes, &mut self.gradient);
            later_error = error(&trials[0]);
        }
        Ok(std::mem::take(&mut self.simulator.work))
    }

    fn take_a_turn(&mut self, batch: &Batch<'_>) -> Result<Experience> {
        let (snapshot, turns) = match self.bout.take() {
            Some(bout) => bout,
            None if self.simulator.draw() < batch.now(RANDOM_STARTS) => (self.simulator.begin_anywhere()?, 0),
            None => (self.simulator.begin()?, 0),
        };
        let (available, mut inputs) =
            (self.simulator.available(&snapshot)?, Vec::with_capacity(self.inputs.capacity()));
        let judgement = batch.critic.judge(&snapshot, available, &mut inputs);
        let mut moves = Choices::default();
        for side in Side::BOTH.into_iter().filter(|&side| !batch.critic.choosers[side]) {
            moves[side] = batch.others.draw(&mut self.simulator, &snapshot, available, side, &mut self.inputs)?;
        }
        let pairs = self.pairs_to_try(&judgement, batch);
        let (seed, own_dice) = (self.simulator.dice.next_seed(), self.simulator.dice.clone());
        let (columns, mut trials, mut made) = (judgement.moves.foe.len().max(1), SmallVec::new(), None);
        let dice = Seeded::new(seed);
        for pair in pairs {
            let places = PerSide { you: pair / columns, foe: pair % columns };
            let tried = PerSide::from_fn(|side| judgement.moves[side].iter().nth(places[side]).or(moves[side]));
            let mut next = snapshot.clone();
            self.simulator.dice = dice.clone();
            let found = self.simulator.advance(&mut next, tried).and_then(|()| self.worth(batch.critic, &next));
            self.simulator.dice = own_dice.clone();
            let (row, odds) = judgement.pairs[pair];
            trials.push(Trial { row, expected: logistic(odds), found: found?, is_open: next.outcome().is_none() });
            made.get_or_insert(next);
        }
        self.bout = made.filter(|next| next.outcome().is_none() && turns < LONGEST_BOUT).map(|next| (next, turns + 1));
        Ok(Experience { inputs, hidden: judgement.hidden, trials, goes_on: self.bout.is_some() })
    }

    /// The pair that is to be made, and then some others.
    fn pairs_to_try(&mut self, judgement: &Judgement, batch: &Batch<'_>) -> SmallVec<[usize; 16]> {
        let (count, columns) = (judgement.pairs.len(), judgement.moves.foe.len().max(1));
        let own =
            judgement.draw(Side::You, &mut self.simulator) * columns + judgement.draw(Side::Foe, &mut self.simulator);
        let made = if self.simulator.draw() < batch.now(RANDOM_MOVES) {
            self.simulator.pick(count)
        } else if count == columns || columns == 1 {
            let shortfall = |&(_, odds): &(usize, f32)| (odds - judgement.pairs[own].1).abs();
            let weight = |pair| f64::from(libm::expf(-shortfall(pair) / batch.now(TEMPERATURE) as f32));
            let weights: SmallVec<[f64; 16]> = judgement.pairs.iter().map(weight).collect();
            pick(&weights, self.simulator.draw() * weights.iter().sum::<f64>())
        } else {
            own
        };
        let mut pairs: SmallVec<[usize; 16]> = (0..count).collect();
        pairs.swap(0, made);
        if count > MOST_PAIRS_TRIED {
            (1..MOST_PAIRS_TRIED).for_each(|place| pairs.swap(place, place + self.simulator.pick(count - place)));
            pairs.truncate(MOST_PAIRS_TRIED);
        }
        pairs
    }

    fn worth(&mut self, critic: &Critic, snapshot: &Snapshot) -> Result<f64> {
        let scenario = self.simulator.scenario;
        if let Some(outcome) = snapshot.outcome() {
            return scenario.payoff(outcome, snapshot);
        }
        let judgement = critic.judge(snapshot, self.simulator.available(snapshot)?, &mut self.inputs);
        self.simulator.work += critic.cost_of_a_look() + judgement.pairs.len() as f64;
        let (worth, endless) = (judgement.worth(), scenario.payoff(Outcome::Draw, snapshot)?);
        Ok(worth + (endless - worth) * DISCOUNT_OF_A_BOUT / critic.features.turns)
    }
}
