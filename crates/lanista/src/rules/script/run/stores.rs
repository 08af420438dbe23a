//! Reading and assigning attributes, counters and `let`s.
//!
//! Of a life, no more is asked than the script needs, so that what comes of it holds for as many lives as it can.

use super::state::State;
use super::{Interpreter, Scene};
use crate::Side;
use crate::duel::{LARGEST, Roll, Word};
use crate::number::Number;
use crate::rules::script::language::{Change, Comparison, Formula, Store};

/// More than any fighter has, so larger amounts need not be told apart.
const BEYOND_ALL: i64 = 2 * LARGEST as i64;

fn changed(old: i32, change: Change, amount: i64) -> i64 {
    match change {
        Change::Set => amount,
        Change::Add => i64::from(old) + amount,
        Change::Subtract => i64::from(old) - amount,
    }
}

impl<'a> Interpreter<'a, '_> {
    /// The side whose life `store` is, in a bout.
    #[inline]
    fn life_in(&self, store: Store) -> Option<Side> {
        match (store, self.scene) {
            (Store::Attribute(whose, index), Scene::Bout(_)) if index == self.program.outline.life => {
                Some(whose.side(self.actor))
            }
            _ => None,
        }
    }

    /// If one of `sides` is a life: whose it is, the comparison with it on the left, and the other side.
    #[inline]
    pub(super) fn about_a_life<'f>(
        &self,
        comparison: Comparison,
        [left, right]: &'f [Formula; 2],
    ) -> Option<(Side, Comparison, &'f Formula)> {
        let life = |formula: &Formula| if let Formula::Read(store) = formula { self.life_in(*store) } else { None };
        life(left).map(|side| (side, comparison, right)).or_else(|| Some((life(right)?, comparison.mirrored(), left)))
    }

    pub(super) fn compare_life(&mut self, side: Side, comparison: Comparison, other: Number, state: &State) -> bool {
        let Comparison { less, equal, greater } = comparison;
        let mut has = |least| self.has_life(side, state.wounds[side], least);
        match () {
            () if less != equal && !has(other.ceil()) => less,
            () if greater != equal && has(other.floor() + 1) => greater,
            () => equal,
        }
    }

    #[inline(always)]
    pub(super) fn dice_in(&self, store: Store) -> Option<&'a Roll> {
        match (store, self.scene) {
            (Store::Attribute(_, index), _) if !self.program.outline.attributes[index].dice => None,
            (Store::Attribute(whose, index), Scene::Bout(at)) => at.dice(whose.side(self.actor), index),
            (Store::Attribute(_, index), Scene::Rest(fighter)) => {
                if let Some(Word::Dice(roll)) = fighter.word(index) {
                    Some(roll)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// Whether `side` has at least so much life, after these `wounds`.
    pub(super) fn has_life(&mut self, side: Side, wounds: i64, least: i64) -> bool {
        self.asked_about_life = true;
        let needed = least.saturating_add(wounds).clamp(0, BEYOND_ALL) as i32;
        least <= 0 || matches!(self.scene, Scene::Bout(at) if at.life_is_at_least(side, needed))
    }

    pub(crate) fn anyone_has_fallen(&mut self, state: &State) -> bool {
        Side::BOTH.into_iter().any(|side| !self.has_life(side, state.wounds[side], 1))
    }

    /// The life of `side` as the turn began.
    fn first_life(&mut self, side: Side) -> i64 {
        self.asked_about_life = true;
        if let Scene::Bout(at) = self.scene { at.life(side).into() } else { 0 }
    }

    /// A store that is not dice.
    #[inline(always)]
    pub(super) fn read(&mut self, store: Store, state: &State) -> Number {
        match (store, self.scene) {
            (Store::Let(slot), _) => state.lets[slot],
            (Store::Gauge(gauges), _) => state.gauges[gauges[self.actor]].into(),
            (Store::Attribute(whose, index), Scene::Bout(at)) => {
                let side = whose.side(self.actor);
                match self.program.attribute_gauges[index] {
                    _ if index == self.program.outline.life => {
                        Number::whole((self.first_life(side) - state.wounds[side]).max(0))
                    }
                    Some(gauges) => state.gauges[gauges[side]].into(),
                    None => at.attribute(side, index).into(),
                }
            }
            (Store::Full(whose, index), Scene::Bout(at)) => at.full(whose.side(self.actor), index).into(),
            (Store::Attribute(_, index), _) => state.gauges[index].into(),
            (Store::Full(_, index), _) => state.gauges[state.gauges.len() / 2 + index].into(),
        }
    }

    pub(super) fn may_be_a_blow_that_heals(
        &mut self,
        store: Store,
        change: Change,
        value: Number,
        state: &State,
    ) -> bool {
        match change {
            Change::Subtract => value < Number::ZERO,
            Change::Set => !matches!(store, Store::Let(_)) && value > self.read(store, state),
            Change::Add => false,
        }
    }

    /// A blow that armour more than stops takes nothing, and does not heal.
    #[inline]
    fn is_a_negative_blow(&self, store: Store, change: Change, value: Number) -> bool {
        change == Change::Subtract
            && value < Number::ZERO
            && matches!(store, Store::Attribute(_, index) if index == self.program.outline.life)
            && !self.program.words.as_in_0_2
    }

    /// Gives `None` if a `let` would grow too large.
    pub(super) fn assign(&mut self, store: Store, change: Change, value: Number, state: &mut State) -> Option<()> {
        let amount = if self.is_a_negative_blow(store, change, value) { 0 } else { value.floor() };
        let amount = amount.clamp(-2 * BEYOND_ALL, 2 * BEYOND_ALL);
        let keep_within = |old: &mut i32, least: i32, most: i32| {
            *old = changed(*old, change, amount).clamp(least.into(), most.into()) as i32
        };
        match (store, self.scene) {
            (Store::Let(slot), _) => {
                let old = state.lets[slot];
                state.lets[slot] = match change {
                    Change::Set => value,
                    Change::Add => old.plus(value)?,
                    Change::Subtract => old.minus(value)?,
                };
            }
            (Store::Gauge(gauges), _) => {
                let (index, gauge) = (gauges[self.actor], &self.program.outline.gauges[gauges[self.actor]]);
                keep_within(&mut state.gauges[index], gauge.least, gauge.most);
            }
            (Store::Attribute(whose, index), Scene::Bout(at)) => {
                let side = whose.side(self.actor);
                match self.program.attribute_gauges[index] {
                    Some(gauges) => keep_within(&mut state.gauges[gauges[side]], 0, at.full(side, index)),
                    None => {
                        let before = state.wounds[side];
                        self.change_life(side, change, amount, &mut state.wounds[side]);
                        self.tell_life(side, before, state.wounds[side]);
                    }
                }
            }
            (Store::Attribute(_, index), _) | (Store::Full(_, index), _) => {
                let count = state.gauges.len() / 2;
                let (now, full) = state.gauges.split_at_mut(count);
                let (least, was_full) = (i32::from(index == self.program.outline.life), full[index]);
                if let Store::Full(..) = store {
                    keep_within(&mut full[index], least, LARGEST);
                    now[index] = (now[index] + full[index] - was_full).max(least);
                } else {
                    keep_within(&mut now[index], least, was_full);
                }
            }
        }
        Some(())
    }

    /// Notes that the wounds of this turn have gone from `before` to `after`.
    #[inline]
    fn tell_life(&mut self, side: Side, before: i64, after: i64) {
        let (Some(teller), Scene::Bout(at)) = (self.teller.as_mut().filter(|teller| teller.is_heard), self.scene)
        else {
            return;
        };
        // Setting a life to 0 counts as a huge wound, but is told as the life that he had. Likewise a gain is told from
        // 0, however far below that he was struck.
        let life = i64::from(at.life(side));
        let is_a_blow = (0..LARGEST.into()).contains(&(after - before));
        teller.life_changes[side].add(if is_a_blow { after - before } else { after.min(life) - before.min(life) });
    }

    fn change_life(&mut self, side: Side, change: Change, amount: i64, wounds: &mut i64) {
        let Scene::Bout(at) = self.scene else { return };
        let gain = match change {
            Change::Subtract => -amount,
            Change::Set if amount <= 0 => -BEYOND_ALL,
            Change::Set | Change::Add => amount,
        };
        if gain <= 0 {
            *wounds -= gain;
            return;
        }
        if !self.has_life(side, self.wounds_at_start[side], 1) {
            // The fallen are not healed.
            return;
        }
        let full = i64::from(at.full(side, self.program.outline.life));
        *wounds = if change == Change::Set || !self.has_life(side, *wounds, 1) {
            self.first_life(side) - gain.min(full)
        } else if self.has_life(side, *wounds, full - gain + 1) {
            self.first_life(side) - full
        } else {
            *wounds - gain
        };
    }
}
