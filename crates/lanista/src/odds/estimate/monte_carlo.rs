//! Measures some play by playing it, and says how far the figure may be from the truth.
//!
//! Bouts are sampled in growing batches until the 95% interval of their mean is as narrow as was asked.

use std::ops::Range;

use super::simulator::Phase;
use super::{Scenario, Simulator, Snapshot, Stream, StrongPlay};
use crate::duel::{Bout, Choices, Moves, Outcome, Position};
use crate::odds::accuracy::USUAL_MARGIN;
use crate::odds::budget::Meter;
use crate::odds::exact::Passage;
use crate::odds::exact::lanes::add_lanes;
use crate::odds::ledger::Ledger;
use crate::odds::{Chance, Chances, Mean, cores};
use crate::{PerSide, Result, Side};

/// A 95% interval is this many standard errors to each side.
pub(in crate::odds) const Z: f64 = 1.96;

const FIRST_BOUTS: u64 = 32;
const MOST_BOUTS_OF_A_TASK: u64 = 256;
/// For the usual margin, sampling stops at this many times the allowance even if that is not met.
const PATIENCE: f64 = 4.0;

/// A bout in which no life has changed for this many turns is a stand-off, and so a draw.
const STAND_OFF: u32 = 1000;
/// One in which no life has reached a new low for this many turns, and for so many times as long as it took to reach
/// the last, is left unfinished.
const STALLED: u32 = 3000;
const STALLED_TIMES: u32 = 10;

const WORK_BETWEEN_CHECKS: f64 = 1e6;

/// What has come of some bouts.
#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct Tally {
    pub(in crate::odds) bouts: u64,
    /// Sums over the bouts: of the measure, of its square, and of each ending.
    sum: f64,
    squares: f64,
    endings: Chances,
    /// Sums of the turns, and of the life that each win cost, each with that of its squares.
    turns: [f64; 2],
    cost: [f64; 2],
    /// There if the spreads are asked for.
    pub(in crate::odds) ledger: Option<Box<Ledger>>,
    /// The bouts that reached their turn limit, those in a stand-off, and those that were left unfinished.
    at_the_limit: u64,
    stand_offs: u64,
    unfinished: u64,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        (self.bouts, self.sum, self.squares) =
            (self.bouts + other.bouts, self.sum + other.sum, self.squares + other.squares);
        self.endings.add(1.0, &other.endings);
        (self.turns, self.cost) = (add_lanes(self.turns, 1.0, other.turns), add_lanes(self.cost, 1.0, other.cost));
        self.at_the_limit += other.at_the_limit;
        match (&mut self.ledger, &other.ledger) {
            (Some(own), Some(other)) => own.add(1.0, other),
            (own @ None, other) => own.clone_from(other),
            (Some(_), None) => {}
        }
        (self.stand_offs, self.unfinished) = (self.stand_offs + other.stand_offs, self.unfinished + other.unfinished);
    }

    fn share(&self, sum: f64) -> f64 {
        sum / self.bouts.max(1) as f64
    }

    pub(super) fn mean(&self) -> f64 {
        self.share(self.sum)
    }

    /// Half the width of the interval that chance alone leaves.
    pub(super) fn noise(&self) -> f64 {
        margin(self.sum, self.squares, self.bouts)
    }

    /// The measure. An unfinished bout might yet have ended in any way, so their share is part of the margin.
    pub(in crate::odds) fn chance(&self) -> Chance {
        Chance::estimated(self.mean(), (self.noise() + self.unfinished()).min(1.0))
    }

    pub(in crate::odds) fn chances(&self) -> Chances {
        Chances::from_lanes(self.endings.lanes().map(|sum| self.share(sum)))
    }

    /// The mean turns, if every bout ended.
    pub(in crate::odds) fn length(&self) -> Option<Mean> {
        let [sum, squares] = self.turns;
        (self.stand_offs + self.unfinished == 0).then(|| Mean::of_sums(sum, Some(squares), self.bouts.max(1) as f64))
    }

    /// The life that a win costs, if any bout was won.
    pub(in crate::odds) fn cost(&self) -> Option<Mean> {
        let [sum, squares] = self.cost;
        (self.endings.win > 0.0).then(|| Mean::of_sums(sum, Some(squares), self.endings.win))
    }

    pub(in crate::odds) fn at_the_limit(&self) -> f64 {
        self.share(self.at_the_limit as f64)
    }

    pub(in crate::odds) fn unfinished(&self) -> f64 {
        self.share(self.unfinished as f64)
    }
}

/// Half the width of a 95% interval about the mean of `count` figures from 0 to 1, from their sum and that of their squares.
///
/// It covers the interval of Agresti and Coull, which adds two figures of 0 and two of 1. So it does not shrink to
/// nothing when every bout so far has gone one way.
pub(in crate::odds) fn margin(sum: f64, squares: f64, count: u64) -> f64 {
    let padded = count as f64 + 4.0;
    let centre = (sum + 2.0) / padded;
    let variance = ((squares + 2.0) / padded - centre * centre).max(0.0);
    Z * (variance / padded).sqrt() + (centre - sum / count.max(1) as f64).abs()
}

/// The figure that a tally is of.
#[derive(Clone, Copy)]
pub(in crate::odds) enum Counted {
    Measure,
    Wins,
    Escapes,
}

/// Plays bouts of a scenario.
#[derive(Clone, Copy)]
pub(in crate::odds) struct Sampler<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) play: &'a StrongPlay,
    pub(super) stream: Stream,
    pub(super) meter: &'a Meter<'a>,
    /// Where each bout starts, if not as the scenario does.
    pub(super) start: Option<&'a Snapshot>,
    /// The moves that are made in the first turn, where they can be.
    pub(super) opening: Choices,
    pub(super) counted: Counted,
    pub(super) keeps_a_ledger: bool,
}

impl<'a> Sampler<'a> {
    pub(in crate::odds) fn new(scenario: &'a Scenario, play: &'a StrongPlay, meter: &'a Meter<'a>) -> Self {
        Self {
            scenario,
            play,
            stream: Stream::Measure,
            meter,
            start: None,
            opening: Choices::default(),
            counted: Counted::Measure,
            keeps_a_ledger: false,
        }
    }

    pub(in crate::odds) fn keeping_a_ledger(self, keeps_a_ledger: bool) -> Self {
        Self { keeps_a_ledger, ..self }
    }

    pub(in crate::odds) fn counting(self, counted: Counted) -> Self {
        Self { counted, ..self }
    }

    pub(in crate::odds) fn starting_from(self, start: &'a Snapshot) -> Self {
        Self { start: Some(start), ..self }
    }

    pub(in crate::odds) fn opening_with(self, opening: Choices) -> Self {
        Self { opening, ..self }
    }

    /// Plays until chance leaves no more than the `wanted` margin, or that proves too much work.
    pub(in crate::odds) fn until_within(&self, wanted: f64) -> Result<Tally> {
        let (mut tally, start) = (Tally::default(), self.meter.done());
        let allowance = PATIENCE * self.meter.allowance() * (USUAL_MARGIN / wanted).max(1.0).powi(2);
        let mut bouts = FIRST_BOUTS;
        while bouts > tally.bouts {
            tally.add(&self.tally(tally.bouts..bouts)?);
            let cost = (self.meter.done() - start) / bouts as f64;
            // More bouts cannot narrow the part of the margin that comes from unfinished ones.
            let excess = self.noise(&tally) / wanted.max(tally.unfinished() / 2.0);
            if excess > 1.0 {
                let needed = (1.03 * excess * excess).clamp(1.05, 4.0) * bouts as f64;
                bouts = needed.min(allowance / cost) as u64;
                self.meter.expect(cost * bouts.saturating_sub(tally.bouts) as f64);
            }
        }
        Ok(tally)
    }

    /// The margin that decides when to stop. The spreads are many chances at once, so with a ledger it is that of a
    /// chance of one half, which is the widest.
    fn noise(&self, tally: &Tally) -> f64 {
        let half = tally.bouts as f64 / 2.0;
        if self.keeps_a_ledger { margin(half, half, tally.bouts) } else { tally.noise() }
    }

    /// Plays the bouts with these numbers, or as many of them as a small part of the allowance covers.
    pub(in crate::odds) fn at_most(&self, bouts: Range<u64>) -> Result<Tally> {
        let (start, few) = (self.meter.done(), bouts.end.min(bouts.start + 8));
        let mut tally = self.tally(bouts.start..few)?;
        let affordable = self.meter.allowance() / 20.0 / (self.meter.done() - start) * tally.bouts as f64;
        tally.add(&self.tally(few..bouts.end.min(few + affordable as u64))?);
        Ok(tally)
    }

    /// Plays the bouts with these numbers. A bout has the same dice whoever asks for it.
    pub(in crate::odds) fn tally(&self, bouts: Range<u64>) -> Result<Tally> {
        let length = ((bouts.end - bouts.start) / 8).clamp(1, MOST_BOUTS_OF_A_TASK);
        let parts = cores::map_all(bouts.clone().step_by(length as usize), |first| {
            self.watch(first..bouts.end.min(first + length), |_, _, _| ())
        })?;
        let mut tally = Tally::default();
        parts.iter().for_each(|part| tally.add(part));
        Ok(tally)
    }

    /// [`Sampler::tally`] on one core. `look` sees each turn: how the bout stands, the moves on offer, and those that are made.
    pub(in crate::odds) fn watch(
        &self,
        bouts: Range<u64>,
        mut look: impl FnMut(&Snapshot, PerSide<Moves>, Choices),
    ) -> Result<Tally> {
        let (mut seeds, mut tally, mut work) =
            (self.stream.seeds(self.meter.accuracy.seed(), bouts.start), Tally::default(), 0.0);
        tally.ledger = self.keeps_a_ledger.then(|| Ledger::new(self.scenario.rules.outline()).into());
        for _ in bouts {
            let mut simulator = Simulator::new(self.scenario, seeds.next_seed());
            self.play_out(&mut simulator, &mut tally, &mut look)?;
            work += simulator.work;
        }
        self.meter.advance(work).map(|()| tally)
    }

    fn play_out(
        &self,
        simulator: &mut Simulator<'_>,
        tally: &mut Tally,
        look: &mut impl FnMut(&Snapshot, PerSide<Moves>, Choices),
    ) -> Result<()> {
        let mut snapshot = self.start.map_or_else(|| simulator.begin(), |start| Ok(start.clone()))?;
        let (mut inputs, mut stall, mut turns) = (Vec::new(), Stall::new(&snapshot), 0);
        let (outline, mut made, mut passed) = (self.scenario.rules.outline(), PerSide::<Vec<usize>>::default(), 0);
        let outcome = loop {
            if let Some(outcome) = snapshot.outcome() {
                tally.at_the_limit += u64::from(outcome == Outcome::Draw && snapshot.turns_left == Some(0));
                break outcome;
            } else if let Some(is_a_stand_off) = stall.has_lasted(&snapshot) {
                *(if is_a_stand_off { &mut tally.stand_offs } else { &mut tally.unfinished }) += 1;
                break Outcome::Draw;
            }
            let (available, mut moves) = (simulator.available(&snapshot)?, Choices::default());
            for side in [Side::Foe, Side::You] {
                let opening = self.opening[side].filter(|&index| turns == 0 && available[side].contains(index));
                moves[side] = opening.or(self.play.draw(simulator, &snapshot, available, side, &mut inputs)?);
            }
            look(&snapshot, available, moves);
            if let Some(ledger) = tally.ledger.as_mut().filter(|_| snapshot.phase == Phase::Fighting) {
                Side::BOTH.into_iter().for_each(|side| made[side].extend(moves[side]));
                if std::mem::replace(&mut passed, snapshot.wins) < snapshot.wins {
                    ledger.pass(outline, snapshot.wins - 1, Some(&snapshot.fighters.you), 1.0);
                }
            }
            simulator.advance(&mut snapshot, moves)?;
            turns += 1;
            if simulator.work > WORK_BETWEEN_CHECKS {
                self.meter.advance(std::mem::take(&mut simulator.work))?;
            }
        };
        let (Position { gauges, lives }, endings) = (&snapshot.position, Chances::of(outcome));
        if let Some(ledger) = &mut tally.ledger {
            ledger.note(
                outline,
                Passage::End { gauges, lives: *lives, outcome: snapshot.outcome(), played: turns },
                1.0,
            );
            Side::BOTH.into_iter().for_each(|side| ledger.note_moves(side, &mut made[side]));
            ledger.pass(outline, snapshot.wins, None, endings.win);
        }
        let cost = endings.win * f64::from(snapshot.fighters.you.now[outline.life] - lives.you);
        let [turns, cost] = [turns.into(), cost].map(|amount: f64| [amount, amount * amount]);
        let payoff = match self.counted {
            Counted::Measure => self.scenario.payoff(outcome, &snapshot)?,
            Counted::Wins => endings.win,
            Counted::Escapes => endings.escape,
        };
        tally.add(&Tally { bouts: 1, sum: payoff, squares: payoff * payoff, endings, turns, cost, ..Tally::default() });
        Ok(())
    }
}

/// Watches a bout with no limit for signs that it will not end.
struct Stall {
    wins: usize,
    lives: PerSide<i32>,
    lowest: PerSide<i32>,
    /// The turns of this bout: in all, when a life last changed, and when one last reached a new low.
    turns: u32,
    changed: u32,
    fell: u32,
}

impl Stall {
    fn new(snapshot: &Snapshot) -> Self {
        Self {
            wins: snapshot.wins,
            lives: snapshot.position.lives,
            lowest: snapshot.position.lives,
            turns: 0,
            changed: 0,
            fell: 0,
        }
    }

    /// Counts a turn. It is `None` while the bout should go on, and then says whether it is a stand-off or only
    /// unfinished.
    #[inline]
    fn has_lasted(&mut self, snapshot: &Snapshot) -> Option<bool> {
        if snapshot.wins != self.wins {
            *self = Self::new(snapshot);
        }
        let lives = snapshot.position.lives;
        self.turns += 1;
        if lives != std::mem::replace(&mut self.lives, lives) {
            self.changed = self.turns;
        }
        for side in Side::BOTH {
            if lives[side] < self.lowest[side] {
                (self.lowest[side], self.fell) = (lives[side], self.turns);
            }
        }
        let is_a_stand_off = self.turns - self.changed > STAND_OFF.max(STALLED_TIMES * self.changed.min(STALLED));
        let is_stalled =
            self.turns - self.fell > STALLED.max(STALLED_TIMES * self.fell) || self.turns > Bout::MOST_TURNS;
        (is_a_stand_off || is_stalled).then_some(self.turns - self.changed > STAND_OFF)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that the interval of so many tosses of a coin holds its true `chance`, by the binomial distribution.
    fn coverage(tosses: u64, chance: f64) -> f64 {
        let ways = |heads: f64| {
            libm::lgamma(tosses as f64 + 1.0) - libm::lgamma(heads + 1.0) - libm::lgamma(tosses as f64 - heads + 1.0)
        };
        let covering = (0..=tosses)
            .map(|heads| heads as f64)
            .filter(|&heads| (heads / tosses as f64 - chance).abs() <= margin(heads, heads, tosses));
        covering
            .map(|heads| (ways(heads) + heads * chance.ln() + (tosses as f64 - heads) * (1.0 - chance).ln()).exp())
            .sum()
    }

    #[test]
    fn the_interval_covers_a_coin_of_any_bias() {
        for chance in [0.0005, 0.004, 0.05, 0.3, 0.5, 0.97] {
            assert!(coverage(1000, chance) > 0.945, "{chance}");
        }
        assert!(coverage(40_000, 0.5) < 0.955);
    }
}
