//! Fighters who differ only in their wounds and their life can be solved on one board.
//!
//! That fails where the rules heal against a full life, or read one. Whether they ever do is known only by trying,
//! so fighters are first shared out hopefully, and again more finely if a board finds that it matters.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use crate::duel::{Fighter, Outline};
use crate::{Error, ErrorKind, PerSide, Result, Side};

/// Fighters of one side who share a board.
#[derive(Clone, Debug)]
pub(super) struct Family {
    /// With the greatest life of them all.
    pub(super) eldest: Fighter,
    /// Their places in the list that was shared out.
    pub(super) members: Vec<usize>,
    mixes_full_lives: bool,
}

/// What is known so far, in one question, of the sides whose full life matters.
#[derive(Debug, Default)]
pub(super) struct Kinship(Arc<PerSide<AtomicBool>>);

/// A board's promise to stop if it reads a full life that is not the same for all its fighters.
#[derive(Clone, Debug, Default)]
pub(super) struct Sharing(Option<(PerSide<bool>, Arc<PerSide<AtomicBool>>)>);

impl Kinship {
    /// Runs `attempt` until it has shared out its fighters finely enough.
    pub(super) fn find<T>(self, mut attempt: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        loop {
            let known = Side::BOTH.map(|side| self.matters(side));
            let answer = attempt(&self);
            if known == Side::BOTH.map(|side| self.matters(side)) {
                return answer;
            }
        }
    }

    pub(super) fn by_full_life() -> Self {
        Self(Arc::new(PerSide::from_fn(|_| AtomicBool::new(true))))
    }

    fn matters(&self, side: Side) -> bool {
        self.0[side].load(Ordering::Relaxed)
    }

    pub(super) fn families<'a>(
        &self,
        outline: &Outline,
        side: Side,
        fighters: impl Iterator<Item = &'a Fighter>,
    ) -> Vec<Family> {
        let (life, mut families, mut places) = (outline.life, Vec::<Family>::new(), FxHashMap::default());
        for (index, fighter) in fighters.enumerate() {
            let mut build = fighter.clone().with(life, if self.matters(side) { fighter.full[life] } else { 0 });
            outline.attribute_gauges(side).for_each(|(_, attribute)| build.now[attribute] = build.full[attribute]);
            let place = *places.entry(build).or_insert_with_key(|build| {
                let eldest = build.clone().with(life, fighter.full[life]);
                families.push(Family { eldest, members: Vec::new(), mixes_full_lives: false });
                families.len() - 1
            });
            let family = &mut families[place];
            let most = family.eldest.full[life].max(fighter.full[life]);
            family.mixes_full_lives |= family.eldest.full[life] != fighter.full[life];
            (family.eldest.now[life], family.eldest.full[life]) = (most, most);
            family.members.push(index);
        }
        families
    }

    pub(super) fn sharing(&self, families: PerSide<&Family>) -> Sharing {
        Sharing(Some((PerSide::from_fn(|side| families[side].mixes_full_lives), self.0.clone())))
    }
}

impl Sharing {
    #[inline(always)]
    pub(super) fn check(&self, read_full_life: PerSide<bool>) -> Result<()> {
        let Some((mixed, matters)) = self.0.as_ref().filter(|_| read_full_life.you || read_full_life.foe) else {
            return Ok(());
        };
        let mut result = Ok(());
        for side in Side::BOTH.into_iter().filter(|&side| mixed[side] && read_full_life[side]) {
            matters[side].store(true, Ordering::Relaxed);
            // `Kinship::find` sees the flag and starts again, so no one is shown this.
            result = Err(Error::new(ErrorKind::Cancelled, "these fighters cannot share a board"));
        }
        result
    }
}
