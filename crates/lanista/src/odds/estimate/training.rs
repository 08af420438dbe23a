//! Teaches a critic by fitted value iteration, along bouts that it plays itself.
//!
//! In each stand every move is tried once with the same dice, so that luck hardly shows in their differences. A move
//! is then taught to be worth what the critic makes of where it led. What the critic got wrong later in the bout is
//! passed back too, fading with each turn, as in TD(lambda).

use smallvec::SmallVec;

use super::critic::{Critic, Judgement, logistic};
use super::features::Features;
use super::network::{Adam, Hidden, Input, Network};
use super::strong_play::StrongPlay;
use super::{Scenario, Simulator, Stand, Stream};
use crate::dice::Seeded;
use crate::duel::{Choices, Outcome, pick};
use crate::odds::budget::Meter;
use crate::odds::cores;
use crate::odds::model::tolerate;
use crate::{PerSide, Result, Side};

/// The bouts that are played side by side, and the turns of each between two changes to the network.
const STUDENTS: usize = 8;
const TURNS_OF_A_BATCH: usize = 16;

const LEARNING_RATE: f64 = 0.005;
/// The share of a later error that is passed back over each turn.
const LAMBDA: f64 = 0.5;
/// How much more it matters to get the difference between two moves right than what they share.
const CONTRAST: f64 = 4.0;
/// What a bout of the usual length loses of its worth, so that a sure win is not put off for ever.
const HASTE: f64 = 0.005;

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
    /// What the stand that it led to is taken to be worth, and whether that is still open.
    found: f64,
    is_open: bool,
}

/// One turn of a bout.
struct Lesson {
    inputs: Vec<Input>,
    hidden: Hidden,
    /// The first is that of the moves that were made.
    trials: SmallVec<[Trial; MOST_PAIRS_TRIED]>,
    /// Whether the next lesson follows from them.
    goes_on: bool,
}

struct Student<'a> {
    simulator: Simulator<'a>,
    /// The bout under way, and its turns so far.
    bout: Option<(Stand, u32)>,
    gradient: Network,
    inputs: Vec<Input>,
}

/// All that the students share in one batch.
struct Class<'a> {
    critic: &'a Critic,
    others: &'a StrongPlay,
    /// From 0 to 1.
    progress: f64,
}

/// Trains a critic for the `choosers`, with about so much `work`. The other side plays as `others` does.
pub(super) fn train(
    scenario: &Scenario,
    features: Features,
    choosers: PerSide<bool>,
    others: &StrongPlay,
    work: f64,
    meter: &Meter<'_>,
) -> Result<Critic> {
    let mut seeds = Stream::Training.seeds(meter.accuracy.seed(), 0);
    let mut critic = Critic::new(scenario, features, choosers, &mut seeds);
    let (mut adam, mut gradient, mut done) = (Adam::new(&critic.network), critic.network.zeros(), 0.0);
    let student = |_| Student {
        simulator: Simulator::new(scenario, seeds.next_seed()),
        bout: None,
        gradient: gradient.clone(),
        inputs: Vec::new(),
    };
    let mut students: Vec<_> = (0..STUDENTS).map(student).collect();
    while done < work {
        let class = Class { critic: &critic, others, progress: done / work };
        let spent: f64 = cores::map_all(&mut students, |student| student.study(&class))?.iter().sum();
        students.iter_mut().for_each(|student| gradient.absorb(&mut student.gradient));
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

impl Class<'_> {
    fn now(&self, [first, last]: [f64; 2]) -> f64 {
        first + (last - first) * self.progress
    }
}

impl Student<'_> {
    /// Plays the turns of one batch, and adds what they teach to its gradient. Gives the work that it took.
    fn study(&mut self, class: &Class<'_>) -> Result<f64> {
        let mut lessons = Vec::<Lesson>::with_capacity(TURNS_OF_A_BATCH);
        for _ in 0..TURNS_OF_A_BATCH {
            // A bout that begins anywhere may meet a fault of the rules where no real one can.
            match tolerate(self.take_a_turn(class))? {
                Some(lesson) => lessons.push(lesson),
                None => lessons.last_mut().into_iter().for_each(|lesson| lesson.goes_on = false),
            }
            self.simulator.work += 3.0 * class.critic.cost_of_a_look();
        }
        let mut later_error = 0.0;
        for Lesson { inputs, hidden, trials, goes_on } in lessons.into_iter().rev() {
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
                -(common + CONTRAST * (error(trial) - common)) / trials.len() as f64
            };
            let slopes: SmallVec<[_; MOST_PAIRS_TRIED]> =
                trials.iter().map(|trial| (trial.row, slope(trial) as f32)).collect();
            class.critic.network.add_gradient(&inputs, &hidden, &slopes, &mut self.gradient);
            later_error = error(&trials[0]);
        }
        Ok(std::mem::take(&mut self.simulator.work))
    }

    fn take_a_turn(&mut self, class: &Class<'_>) -> Result<Lesson> {
        let (stand, turns) = match self.bout.take() {
            Some(bout) => bout,
            None if self.simulator.draw() < class.now(RANDOM_STARTS) => (self.simulator.begin_anywhere()?, 0),
            None => (self.simulator.begin()?, 0),
        };
        let (available, mut inputs) = (self.simulator.available(&stand)?, Vec::with_capacity(self.inputs.capacity()));
        let judgement = class.critic.judge(&stand, available, &mut inputs);
        let mut moves = Choices::default();
        for side in Side::BOTH.into_iter().filter(|&side| !class.critic.choosers[side]) {
            moves[side] = class.others.draw(&mut self.simulator, &stand, available, side, &mut self.inputs)?;
        }
        let pairs = self.pairs_to_try(&judgement, class);
        let (seed, own_dice) = (self.simulator.dice.next_seed(), self.simulator.dice.clone());
        let (columns, mut trials, mut made) = (judgement.moves.foe.len().max(1), SmallVec::new(), None);
        let dice = Seeded::new(seed);
        for pair in pairs {
            let places = PerSide { you: pair / columns, foe: pair % columns };
            let tried = PerSide::from_fn(|side| judgement.moves[side].iter().nth(places[side]).or(moves[side]));
            let mut next = stand.clone();
            self.simulator.dice = dice.clone();
            let found = self.simulator.advance(&mut next, tried).and_then(|()| self.worth(class.critic, &next));
            self.simulator.dice = own_dice.clone();
            let (row, odds) = judgement.pairs[pair];
            trials.push(Trial { row, expected: logistic(odds), found: found?, is_open: next.outcome().is_none() });
            made.get_or_insert(next);
        }
        self.bout = made.filter(|next| next.outcome().is_none() && turns < LONGEST_BOUT).map(|next| (next, turns + 1));
        Ok(Lesson { inputs, hidden: judgement.hidden, trials, goes_on: self.bout.is_some() })
    }

    /// The pair that is to be made, and then some others.
    fn pairs_to_try(&mut self, judgement: &Judgement, class: &Class<'_>) -> SmallVec<[usize; 16]> {
        let (count, columns) = (judgement.pairs.len(), judgement.moves.foe.len().max(1));
        let own =
            judgement.draw(Side::You, &mut self.simulator) * columns + judgement.draw(Side::Foe, &mut self.simulator);
        let made = if self.simulator.draw() < class.now(RANDOM_MOVES) {
            self.simulator.pick(count)
        } else if count == columns || columns == 1 {
            let shortfall = |&(_, odds): &(usize, f32)| (odds - judgement.pairs[own].1).abs();
            let weight = |pair| f64::from(libm::expf(-shortfall(pair) / class.now(TEMPERATURE) as f32));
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

    fn worth(&mut self, critic: &Critic, stand: &Stand) -> Result<f64> {
        let scenario = self.simulator.scenario;
        if let Some(outcome) = stand.outcome() {
            return scenario.payoff(outcome, stand);
        }
        let judgement = critic.judge(stand, self.simulator.available(stand)?, &mut self.inputs);
        self.simulator.work += critic.cost_of_a_look() + judgement.pairs.len() as f64;
        let (worth, endless) = (judgement.worth(), scenario.payoff(Outcome::Draw, stand)?);
        Ok(worth + (endless - worth) * HASTE / critic.features.turns)
    }
}
