//! A quick guess at how many positions a fight has, so that one which is far too large is given up early.
//!
//! It plays some thousands of turns. Each mode that they meet is taken to have all the lives between the least and the
//! most that it was met with, thinned as far as the fight skips values of a life. The modes that they miss are
//! reckoned from those that they meet only once or twice, by Chao's estimator.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mode, Model, Query};
use crate::dice::Seeded;
use crate::duel::{Habit, Position, Scope, Situation, Teller};
use crate::{PerSide, Result, Side};

const LONGEST_BOUT: u32 = 300;
/// Rules whose turns are slow to play get fewer of them.
const MOST_WORK_OF_A_TURN: u64 = 400;
/// A mode that is met less often than this is taken to be like the others.
const WELL_KNOWN: u32 = 6;

/// Each turn may meet a new mode.
const MOST_BYTES: usize = 200_000_000;

#[derive(Default)]
struct Census {
    /// The lives that each was met with, and how often.
    modes: FxHashMap<Mode, (Scope, u32)>,
    lives: PerSide<FxHashSet<i32>>,
    turns: u32,
    work: u64,
    most_work: u64,
}

/// The size that a census expects. Both figures are usually too low, since the rarest positions are the most numerous.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeGuess {
    pub(super) modes: f64,
    pub(super) positions_of_a_mode: f64,
}

pub(super) fn take(model: &Model, starts: &[Query], turns: u32) -> SizeGuess {
    let turns = turns.min((MOST_BYTES / model.bytes_of_a_mode()) as u32);
    let (mut census, mut dice) =
        (Census { most_work: u64::from(turns) * MOST_WORK_OF_A_TURN, ..Census::default() }, Seeded::new(0));
    for start in starts.iter().rev().cycle() {
        if census.turns >= turns || census.work > census.most_work {
            break;
        }
        // A fault of the rules is for the search to find.
        _ = census.play(model, start, &mut Teller::unheard(&mut dice));
    }
    census.size_guess()
}

impl Census {
    fn play(&mut self, model: &Model, start: &Query, teller: &mut Teller<'_>) -> Result<()> {
        let (rules, mut position) = (model.rules(), model.position(start.state));
        for played in start.played..start.played + LONGEST_BOUT {
            self.meet(model.mode_at(&position, played), &position);
            let turn = model.setting.first_turn.saturating_add(played);
            let at =
                Situation::new(&model.setting.fighters, rules.outline().life, &position.gauges, position.lives, turn);
            let mut draw = |side| {
                rules.draw_move(
                    model.habits[side].unwrap_or(Habit::Random),
                    &at,
                    side,
                    model.available(&at, side)?,
                    teller,
                )
            };
            let moves = PerSide { you: draw(Side::You)?, foe: draw(Side::Foe)? };
            let branch = rules.play(&at, moves, teller);
            self.work += at.work();
            if position.follow(branch?, None).is_some() || self.work > self.most_work {
                break;
            }
        }
        Ok(())
    }

    fn meet(&mut self, mode: Mode, &Position { lives, .. }: &Position) {
        let (scope, count) = self.modes.entry(mode).or_insert((Scope { least: lives, most: lives }, 0));
        for side in Side::BOTH {
            (scope.least[side], scope.most[side]) =
                (scope.least[side].min(lives[side]), scope.most[side].max(lives[side]));
            self.lives[side].insert(lives[side]);
        }
        (*count, self.turns) = (*count + 1, self.turns + 1);
    }

    fn size_guess(&self) -> SizeGuess {
        let values = PerSide::from_fn(|side| {
            let mut values: Vec<_> = self.lives[side].iter().copied().collect();
            values.sort_unstable();
            values
        });
        let within = |scope: &Scope, side: Side| {
            let up_to = |life: i32| values[side].partition_point(|&value| value <= life) as u64;
            up_to(scope.most[side]) - up_to(scope.least[side] - 1)
        };
        let area = |(scope, _): &(Scope, u32)| within(scope, Side::You) * within(scope, Side::Foe);
        let known: Vec<_> = self.modes.values().filter(|(_, count)| *count >= WELL_KNOWN).map(area).collect();
        let [once, twice] = [1, 2].map(|times| self.modes.values().filter(|(_, count)| *count == times).count() as f64);
        SizeGuess {
            modes: self.modes.len() as f64 + once * (once - 1.0) / (2.0 * (twice + 1.0)),
            positions_of_a_mode: (known.iter().sum::<u64>() as f64 / known.len().max(1) as f64).max(1.0),
        }
    }
}
