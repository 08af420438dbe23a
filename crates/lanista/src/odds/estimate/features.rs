//! What the network is told of how a fight stands: each number that a survey of the fight has seen to vary.
//!
//! Each number is encoded twice. Once it is scaled from -1 to 1, which lets the network carry a trend over to values
//! that it has seldom met. And once it is split between the two nearest of some evenly spaced knots, a piecewise linear
//! basis, which lets each part of its range matter in its own way.

use super::network::Input;
use super::simulator::Phase;
use super::{Scenario, Simulator, Snapshot, Stream};
use crate::duel::{Habit, Moves, Player, TurnCycle, Word};
use crate::odds::model::{cycle_of, tolerate};
use crate::{PerSide, Result, Side};

const SURVEYED_TURNS: usize = 6000;
const LONGEST_SURVEYED_BOUT: usize = 200;
const MOST_SURVEY_WORK: f64 = 1e7;

const MOST_KNOTS: i32 = 16;
/// A counter with no more values than this has a knot for each, even those that the survey never met.
const FEW_VALUES: i32 = 32;
/// A life with no more values than this also has a row for each, since the last blows depend on its exact size.
const EXACT_VALUES: i32 = 160;
/// The input that such a row gets. A small one makes the row learn slowly, so that it picks up less noise.
const WEIGHT_OF_AN_EXACT_VALUE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
enum Source {
    Life(Side),
    Gauge(usize),
    /// As he entered the bout.
    Attribute(Side, usize),
    Full(Side, usize),
    /// The mean of an attribute that is dice, in tenths.
    Dice(Side, usize),
    Turn(Option<TurnCycle>),
    TurnsLeft,
    Wins,
    Opponent,
    IsChoosing,
}

impl Source {
    fn all(scenario: &Scenario) -> Vec<Self> {
        let (outline, habits) = (scenario.rules.outline(), PerSide::from_fn(|side| scenario.habits(side)));
        let unread = outline.unread_gauges(PerSide::from_fn(|side| &habits[side][..]));
        let cycle = cycle_of(&scenario.rules, habits.you.iter().chain(&habits.foe).map(|&habit| Player::Habit(habit)));
        let mut all = vec![Self::Turn(cycle), Self::TurnsLeft, Self::Wins, Self::Opponent, Self::IsChoosing];
        all.extend((0..outline.gauges.len()).filter(|gauge| !unread.contains(gauge)).map(Self::Gauge));
        for side in Side::BOTH {
            all.push(Self::Life(side));
            for (index, attribute) in outline.attributes.iter().enumerate() {
                let is_fixed = index != outline.life && outline.attribute_gauges(side).all(|(_, other)| other != index);
                all.push(match () {
                    () if attribute.dice => Self::Dice(side, index),
                    () if is_fixed => Self::Attribute(side, index),
                    () => Self::Full(side, index),
                });
            }
        }
        all
    }

    #[inline]
    fn read(self, snapshot: &Snapshot) -> i32 {
        match self {
            Self::Life(side) => snapshot.position.lives[side],
            Self::Gauge(gauge) => snapshot.position.gauges[gauge],
            Self::Attribute(side, index) => snapshot.fighters[side].now[index],
            Self::Full(side, index) => snapshot.fighters[side].full[index],
            Self::Dice(side, index) => match snapshot.fighters[side].word(index) {
                Some(Word::Dice(roll)) => {
                    (10.0 * roll.outcomes().map(|(value, chance)| value * chance).sum::<f64>()) as i32
                }
                _ => 0,
            },
            Self::Turn(cycle) => cycle.map_or(snapshot.turn, |cycle| cycle.counter(snapshot.turn)) as i32,
            Self::TurnsLeft => snapshot.turns_left.map_or(0, |left| left.min(LONGEST_SURVEYED_BOUT as u32) as i32),
            Self::Wins => snapshot.wins as i32,
            Self::Opponent => match snapshot.foe {
                Player::Habit(Habit::Named(index)) => 2 + index as i32,
                Player::Habit(Habit::Always(index)) => -1 - index as i32,
                Player::Habit(Habit::Random) => 1,
                Player::Best | Player::Perfect => 0,
            },
            Self::IsChoosing => matches!(snapshot.phase, Phase::Choosing(_)).into(),
        }
    }
}

#[derive(Clone, Debug)]
struct Feature {
    source: Source,
    least: i32,
    most: i32,
    /// The row of the network that takes its trend. Those of its knots follow.
    row: u32,
    knots: u32,
    /// Whether a row for each value follows those.
    is_exact: bool,
}

/// What a survey has found of a scenario.
#[derive(Clone, Debug)]
pub(super) struct Features {
    features: Vec<Feature>,
    pub(super) rows: usize,
    /// The moves that each side was seen to have.
    pub(super) moves: PerSide<Moves>,
    /// The mean length of the bouts that were played.
    pub(super) turns: f64,
}

impl Features {
    pub(super) fn count(&self) -> usize {
        self.features.len()
    }

    /// Plays some bouts, in which whoever has no habit moves at random.
    pub(super) fn survey(scenario: &Scenario, seed: u64) -> Result<Self> {
        let mut simulator = Simulator::new(scenario, Stream::Survey.seeds(seed, 0).next_seed());
        let unseen = |source| Feature { source, least: i32::MAX, most: i32::MIN, row: 0, knots: 0, is_exact: false };
        let features = Source::all(scenario).into_iter().map(unseen).collect();
        let (mut survey, mut bouts) = (Self { features, rows: 0, moves: PerSide::default(), turns: 0.0 }, 0);
        while bouts < SURVEYED_TURNS && survey.turns < SURVEYED_TURNS as f64 && simulator.work < MOST_SURVEY_WORK {
            // A fault of the rules counts only where the play that is measured meets it.
            tolerate(survey.watch(&mut simulator, bouts % 2 == 1))?;
            bouts += 1;
        }
        survey.turns = (survey.turns / bouts as f64).max(1.0);
        survey.features.retain(|feature| feature.least < feature.most);
        let mut rows = 0;
        for feature in &mut survey.features {
            let mut most_knots = MOST_KNOTS;
            if let Source::Gauge(gauge) = feature.source
                && let gauge = &scenario.rules.outline().gauges[gauge]
                && gauge.most - gauge.least < FEW_VALUES
            {
                (feature.least, feature.most, most_knots) = (gauge.least, gauge.most, FEW_VALUES);
            }
            (feature.row, feature.knots) =
                (rows, (feature.most.saturating_sub(feature.least).min(most_knots - 1) + 1) as u32);
            rows += 1 + feature.knots;
            feature.is_exact = matches!(feature.source, Source::Life(_))
                && (MOST_KNOTS..=EXACT_VALUES).contains(&(feature.most - feature.least));
            rows += if feature.is_exact { (feature.most - feature.least + 1) as u32 } else { 0 };
        }
        Ok(Self { rows: rows as usize, ..survey })
    }

    fn watch(&mut self, simulator: &mut Simulator<'_>, begins_anywhere: bool) -> Result<()> {
        let mut snapshot = if begins_anywhere { simulator.begin_anywhere() } else { simulator.begin() }?;
        for _ in 0..LONGEST_SURVEYED_BOUT {
            if snapshot.outcome().is_some() || simulator.work > MOST_SURVEY_WORK {
                break;
            }
            for feature in &mut self.features {
                let value = feature.source.read(&snapshot);
                (feature.least, feature.most) = (feature.least.min(value), feature.most.max(value));
            }
            let (available, players) =
                (simulator.available(&snapshot)?, PerSide { you: simulator.scenario.tactic, foe: snapshot.foe });
            let mut moves = PerSide::default();
            for side in Side::BOTH {
                moves[side] = simulator.draw_move(
                    players[side].habit().unwrap_or(Habit::Random),
                    &snapshot,
                    side,
                    available[side],
                )?;
                self.moves[side] = self.moves[side].union(if snapshot.phase == Phase::Fighting {
                    available[side]
                } else {
                    Moves::NONE
                });
            }
            self.turns += 1.0;
            simulator.advance(&mut snapshot, moves)?;
        }
        Ok(())
    }

    /// The rows that take a trend.
    pub(super) fn trends(&self) -> impl ExactSizeIterator<Item = usize> {
        self.features.iter().map(|feature| feature.row as usize)
    }

    /// Replaces `inputs` with those of `snapshot`.
    #[inline]
    pub(super) fn read(&self, snapshot: &Snapshot, inputs: &mut Vec<Input>) {
        inputs.clear();
        for &Feature { source, least, most, row, knots, is_exact } in &self.features {
            let (above, range) =
                (source.read(snapshot).clamp(least, most) as f32 - least as f32, most as f32 - least as f32);
            let place = above * (knots - 1) as f32 / range;
            let (knot, beyond) = (place as u32, place - (place as u32) as f32);
            inputs.extend([(row, 2.0 * above / range - 1.0), (row + 1 + knot, 1.0 - beyond)]);
            if beyond > 0.0 && knot + 1 < knots {
                inputs.push((row + 2 + knot, beyond));
            }
            if is_exact {
                inputs.push((row + 1 + knots + above as u32, WEIGHT_OF_AN_EXACT_VALUE));
            }
        }
    }
}
