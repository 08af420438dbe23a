//! Sums up how bouts end and what is done in them, for their spreads. Each entry has a weight: its chance where a bout
//! is followed exactly, and 1 where bouts are played.

use std::collections::BTreeMap;

use super::exact::Passage;
use super::spreads::{BoutPassed, Mean, Spread, Spreads, Turns};
use super::{Chance, TOLERANCE};
use crate::duel::{Fighter, Moves, Outcome, Outline};
use crate::{PerSide, Side};

/// The weight of each value.
#[derive(Clone, Debug, Default)]
struct Histogram(BTreeMap<i32, f64>);

impl Histogram {
    fn note(&mut self, value: i32, weight: f64) {
        if weight > 0.0 {
            *self.0.entry(value).or_default() += weight;
        }
    }

    fn add(&mut self, weight: f64, other: &Self) {
        other.0.iter().for_each(|(&value, own)| self.note(value, weight * own));
    }

    fn total(&self) -> f64 {
        self.0.values().sum()
    }

    fn mean(&self, is_sampled: bool) -> Option<Mean> {
        let moment = |power| self.0.iter().map(|(&value, weight)| weight * f64::from(value).powi(power)).sum();
        (!self.0.is_empty()).then(|| Mean::of_sums(moment(1), is_sampled.then(|| moment(2)), self.total()))
    }

    /// Each value with its share of `all`.
    fn chances(&self, all: f64) -> Vec<(i32, f64)> {
        self.0.iter().map(|(&value, weight)| (value, weight / all)).collect()
    }

    fn spread(&self, won: Option<&Self>, is_sampled: bool) -> Spread {
        let (mean, if_won) = (self.mean(is_sampled).unwrap_or_default(), won.and_then(|won| won.mean(is_sampled)));
        Spread {
            mean: mean.value,
            margin: mean.margin,
            mean_if_won: if_won.map(|mean| mean.value),
            margin_if_won: if_won.and_then(|mean| mean.margin),
            chances: self.chances(self.total()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    /// For each attribute that can change, what is left of it: in all bouts, and in those that you win.
    left: PerSide<Vec<[Histogram; 2]>>,
    /// Of the bouts that end.
    turns: Histogram,
    /// For each move, the sum of its uses and, in bouts that are played, of their squares.
    uses: PerSide<Vec<[f64; 2]>>,
    /// For each bout of a career: the weight of getting past it, and what is left on entering the next.
    passed: Vec<(f64, Vec<Histogram>)>,
}

/// The attributes of `side` that a bout can change, life first: the place of each, and of its gauge.
fn changing(outline: &Outline, side: Side) -> impl Iterator<Item = (usize, Option<usize>)> {
    let others = outline.attribute_gauges(side).map(|(gauge, attribute)| (attribute, Some(gauge)));
    [(outline.life, None)].into_iter().chain(others)
}

impl Ledger {
    pub(super) fn new(outline: &Outline) -> Self {
        Self {
            left: PerSide::from_fn(|side| changing(outline, side).map(|_| Default::default()).collect()),
            uses: PerSide::from_fn(|_| vec![[0.0; 2]; outline.moves.len()]),
            ..Self::default()
        }
    }

    pub(super) fn note(&mut self, outline: &Outline, passage: Passage<'_>, weight: f64) {
        match passage {
            Passage::Turn(choices) => {
                for side in Side::BOTH {
                    let (available, mix) = &choices[side];
                    available.iter().for_each(|index| self.uses[side][index][0] += weight * mix[index]);
                }
            }
            Passage::End { gauges, lives, outcome, played } => {
                for side in Side::BOTH {
                    for ((_, gauge), [all, won]) in changing(outline, side).zip(&mut self.left[side]) {
                        let value = gauge.map_or(lives[side], |gauge| gauges[gauge]);
                        all.note(value, weight);
                        won.note(value, if outcome == Some(Outcome::Win) { weight } else { 0.0 });
                    }
                }
                self.turns.note(played as i32, if outcome.is_some() { weight } else { 0.0 });
            }
        }
    }

    /// Notes the moves that `side` has `made` in one bout that was played.
    pub(super) fn note_moves(&mut self, side: Side, made: &mut [usize]) {
        made.sort_unstable();
        for alike in made.chunk_by(|one, next| one == next) {
            let (count, [sum, squares]) = (alike.len() as f64, &mut self.uses[side][alike[0]]);
            (*sum, *squares) = (*sum + count, *squares + count * count);
        }
    }

    /// Notes a win of the bout in this `place` of a career, and as whom you enter the next, if there is one.
    pub(super) fn pass(&mut self, outline: &Outline, place: usize, entrant: Option<&Fighter>, weight: f64) {
        if self.passed.len() <= place {
            self.passed.resize(place + 1, (0.0, vec![Histogram::default(); self.left.you.len()]));
        }
        let (passed, left) = &mut self.passed[place];
        *passed += weight;
        for ((attribute, _), left) in changing(outline, Side::You).zip(left) {
            entrant.inspect(|entrant| left.note(entrant.now[attribute], weight));
        }
    }

    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        for side in Side::BOTH {
            let (own, others) = (self.left[side].as_flattened_mut(), other.left[side].as_flattened());
            own.iter_mut().zip(others).for_each(|(own, other)| own.add(weight, other));
            let (own, others) = (self.uses[side].as_flattened_mut(), other.uses[side].as_flattened());
            own.iter_mut().zip(others).for_each(|(own, other)| *own += weight * other);
        }
        self.turns.add(weight, &other.turns);
        let bouts = self.passed.len().max(other.passed.len());
        self.passed.resize(bouts, (0.0, vec![Histogram::default(); self.left.you.len()]));
        for ((passed, left), other) in self.passed.iter_mut().zip(&other.passed) {
            *passed += weight * other.0;
            left.iter_mut().zip(&other.1).for_each(|(own, other)| own.add(weight, other));
        }
    }

    /// It lists the `moves` that each side has. With `samples`, so many bouts were played.
    pub(super) fn spreads(&self, outline: &Outline, moves: PerSide<Moves>, samples: Option<u64>) -> Spreads {
        let (all, is_sampled) = (self.left.you[0][0].total(), samples.is_some());
        let left = PerSide::from_fn(|side| {
            let each = changing(outline, side).zip(&self.left[side]);
            each.map(|((attribute, _), [all, won])| {
                (&outline.attributes[attribute].name, all.spread(Some(won), is_sampled))
            })
            .collect()
        });
        let uses = PerSide::from_fn(|side| {
            outline.by_move(moves[side], |index| {
                let [sum, squares] = self.uses[side][index];
                Mean::of_sums(sum, is_sampled.then_some(squares), all)
            })
        });
        let endless = Some(1.0 - self.turns.total() / all).filter(|&share| share > TOLERANCE).unwrap_or(0.0);
        let (mut chances, mut cut) = (self.turns.chances(all), 0.0);
        while let Some((_, chance)) = chances.pop_if(|(_, chance)| cut + *chance < TOLERANCE) {
            cut += chance;
        }
        let mean = self.turns.mean(is_sampled).filter(|_| endless == 0.0);
        let turns =
            Turns { mean: mean.map(|mean| mean.value), margin: mean.and_then(|mean| mean.margin), chances, endless };
        Spreads { left, turns, uses, samples }
    }

    /// Each of the `bouts` of a career. With `samples`, so many careers were played.
    pub(super) fn by_bout(&self, outline: &Outline, bouts: u32, samples: Option<u64>) -> Vec<BoutPassed> {
        let bout = |place: usize| {
            let (passed, left) = self.passed.get(place).map_or((0.0, &[][..]), |(passed, left)| (*passed, left));
            let chance = Chance::share(passed / samples.unwrap_or(1) as f64, samples);
            let left = changing(outline, Side::You).zip(left).filter(|(_, left)| !left.0.is_empty());
            let left = left.map(|((attribute, _), left)| {
                (&outline.attributes[attribute].name, left.spread(None, samples.is_some()))
            });
            BoutPassed { win: chance.low, margin: chance.margin, left: left.collect() }
        };
        (0..bouts as usize).map(bout).collect()
    }
}
