//! Fighters who differ only in their wounds and their life can be solved on one model.
//!
//! That fails where the rules heal against a full life, or read one. Whether they ever do is known only by trying,
//! so fighters are first grouped as if they never did. A model that finds otherwise stops the question, which starts
//! again with a group for each full life.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use crate::duel::{Fighter, Outline};
use crate::{Error, ErrorKind, PerSide, Result, Side};

/// Fighters of one side who share a model.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Group {
    /// With the greatest life of them all.
    pub(in crate::odds) greatest: Fighter,
    /// Their places in the list that was grouped.
    pub(in crate::odds) members: Vec<usize>,
    mixes_full_lives: bool,
}

/// What is known so far, in one question, of the sides whose full life matters.
#[derive(Debug, Default)]
pub(in crate::odds) struct Sharing(Arc<PerSide<AtomicBool>>);

/// A model's promise to stop if it reads a full life that is not the same for all its fighters.
#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct Guard(Option<(PerSide<bool>, Arc<PerSide<AtomicBool>>)>);

impl Sharing {
    /// Runs `attempt` until its groups are fine enough.
    pub(in crate::odds) fn find<T>(self, mut attempt: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        loop {
            let known = Side::BOTH.map(|side| self.matters(side));
            let answer = attempt(&self);
            if known == Side::BOTH.map(|side| self.matters(side)) {
                return answer;
            }
        }
    }

    pub(in crate::odds) fn by_full_life() -> Self {
        Self(Arc::new(PerSide::from_fn(|_| AtomicBool::new(true))))
    }

    fn matters(&self, side: Side) -> bool {
        self.0[side].load(Ordering::Relaxed)
    }

    pub(in crate::odds) fn groups<'a>(
        &self,
        outline: &Outline,
        side: Side,
        fighters: impl Iterator<Item = &'a Fighter>,
    ) -> Vec<Group> {
        let (life, mut groups, mut places) = (outline.life, Vec::<Group>::new(), FxHashMap::default());
        for (index, fighter) in fighters.enumerate() {
            let mut build = fighter.clone().with(life, if self.matters(side) { fighter.full[life] } else { 0 });
            outline.attribute_gauges(side).for_each(|(_, attribute)| build.now[attribute] = build.full[attribute]);
            let place = *places.entry(build).or_insert_with_key(|build| {
                let greatest = build.clone().with(life, fighter.full[life]);
                groups.push(Group { greatest, members: Vec::new(), mixes_full_lives: false });
                groups.len() - 1
            });
            let group = &mut groups[place];
            let most = group.greatest.full[life].max(fighter.full[life]);
            group.mixes_full_lives |= group.greatest.full[life] != fighter.full[life];
            (group.greatest.now[life], group.greatest.full[life]) = (most, most);
            group.members.push(index);
        }
        groups
    }

    pub(in crate::odds) fn guard(&self, groups: PerSide<&Group>) -> Guard {
        Guard(Some((PerSide::from_fn(|side| groups[side].mixes_full_lives), self.0.clone())))
    }
}

impl Guard {
    #[inline(always)]
    pub(in crate::odds) fn check(&self, read_full_life: PerSide<bool>) -> Result<()> {
        let Some((mixed, matters)) = self.0.as_ref().filter(|_| read_full_life.you || read_full_life.foe) else {
            return Ok(());
        };
        let mut result = Ok(());
        for side in Side::BOTH.into_iter().filter(|&side| mixed[side] && read_full_life[side]) {
            matters[side].store(true, Ordering::Relaxed);
            // `Sharing::find` sees the flag and starts again, so no one is shown this.
            result = Err(Error::new(ErrorKind::Cancelled, "these fighters cannot share a model"));
        }
        result
    }
}
