//! The first steps of turns that a model has already listed.
//!
//! A habit that reads a life, or the last move, makes many transition sets out of the same few turns.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::duel::{Branch, Choices, Gauges, Meaning, Reading, Rules, Situation, Step};

const MOST_BRANCHES_KEPT: usize = 100_000;

/// The outcomes of a step, and the lives for which they hold.
type Listing = (Reading, Vec<Branch>);

#[derive(Clone, Debug, Default)]
pub(super) struct TurnCache {
    turns: FxHashMap<(Gauges, u32, Choices), Vec<Listing>>,
    branches_kept: usize,
}

impl TurnCache {
    /// [`Rules::step`], as the turn begins.
    pub(super) fn first_step(
        &mut self,
        rules: &Rules,
        at: &Situation<'_>,
        moves: Choices,
        branches: &mut Vec<Branch>,
    ) -> Result<()> {
        let outline = rules.outline();
        // Where both move in every turn, the turn overwrites both last moves. If only habits read those, its outcomes
        // do not depend on them, so they are left out of the key.
        let matters = |meaning| outline.alternates || meaning != Meaning::LastMove { read_by_rules: false };
        let gauges = outline.gauges.iter().zip(at.gauges());
        let key = gauges.map(|(gauge, &value)| if matters(gauge.meaning) { value } else { 0 }).collect();
        let known = self.turns.entry((key, at.turn(), moves)).or_default();
        if let Some((reading, listed)) = known.iter().rfind(|(reading, _)| reading.scope.contains(at.lives_unnoted())) {
            at.take_in(*reading);
            at.spend(listed.len() as u64);
            branches.clone_from(listed);
            return Ok(());
        }
        let unread = at.unread();
        let listed = rules.step(&unread, &Step::new(0, moves), branches);
        at.take_in(unread.reading());
        at.spend(unread.work());
        // Many listings under one key mean that the rules read each life exactly, so more would seldom be used again.
        if listed.is_ok() && known.len() < 16 && self.branches_kept < MOST_BRANCHES_KEPT {
            self.branches_kept += 1 + branches.len();
            known.push((unread.reading(), branches.clone()));
        }
        if self.turns.len() > MOST_BRANCHES_KEPT {
            *self = Self::default();
        }
        listed
    }
}
