//! Who gets the better of two moves that are made together.
//!
//! It is the side who does more harm. If neither does any, it is the side whose move stopped the other's blow. A move's
//! caption and the line after a turn both go by this, so they never disagree.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Serialize;

use super::effect::{Forecaster, SAME, mean};
use crate::duel::{Bout, Branch, LARGEST, Narrator, Outcome};
use crate::{PerSide, Side};

/// The last turn at a glance, where both sides made a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exchange {
    /// The side who got the better of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Side>,
    /// The side whose blow was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Side>,
    /// The life that each side lost.
    pub wounds: PerSide<u32>,
    /// Both moves and what came of them, in a short sentence with no figures.
    pub text: String,
}

impl Exchange {
    /// `before` and `after` are the bout on either side of a turn.
    pub(crate) fn of([before, after]: [&Bout; 2], narrator: &Narrator) -> Option<Self> {
        let (moves, mut forecaster) =
            ([after.last.you?, after.last.foe?], Forecaster::new(before, narrator, Side::You));
        let (wounds, anyway) =
            (PerSide::from_fn(|side| after.life_changes[side].lost), forecaster.wounds_anyway().unwrap_or_default());
        let harm = PerSide::from_fn(|side| wounds[side].saturating_sub(anyway[side].unsigned_abs()));
        let is_stopped = |&side: &Side| harm[!side] == 0 && forecaster.is_blunted(moves, side);
        let stopped = Side::BOTH.into_iter().find(is_stopped);
        let better = match harm.foe.cmp(&harm.you) {
            Ordering::Greater => Some(Side::You),
            Ordering::Less => Some(Side::Foe),
            Ordering::Equal => stopped.map(|side| !side),
        };
        let key = match better {
            Some(side) if stopped == Some(!side) => ["you_stop", "foe_stops"][side as usize],
            Some(side) if harm[side] == 0 => ["you_land", "foe_lands"][side as usize],
            Some(side) => ["you_hit_harder", "foe_hits_harder"][side as usize],
            None if harm.you > 0 => "both_land",
            None => "none_lands",
        };
        let [yours, theirs] = moves.map(|index| narrator.r#move(index));
        Some(Self { better, stopped, wounds, text: narrator.sentence(key, &[("yours", yours), ("theirs", theirs)]) })
    }
}

/// The life that `side` loses in a `branch`. A defeat counts as all of it.
fn loss(branch: &Branch, side: Side) -> i32 {
    if branch.ending == Some(Outcome::won_by(!side)) { LARGEST } else { branch.wounds[side].max(0) }
}

impl Forecaster<'_> {
    /// The life that each side would lose if neither moved, as to a poison, unless chance has a part in that.
    fn wounds_anyway(&mut self) -> Option<PerSide<i32>> {
        let branches = self.listed(None, None)?;
        let of = |branch: &Branch| PerSide::from_fn(|side| loss(branch, side));
        branches.first().map(of).filter(|first| branches.iter().all(|branch| of(branch) == *first))
    }

    /// Whether the move of `striker`, which is either `chosen` or `reply`, does less harm than it would unopposed. That
    /// does not count if the other move heals, or may fell him first: then the harm is less, but no blow was stopped.
    fn is_blunted(&mut self, [chosen, reply]: [usize; 2], striker: Side) -> bool {
        let unmet = if striker == self.side { self.listed(Some(chosen), None) } else { self.listed(None, Some(reply)) };
        let unstruck =
            if striker == self.side { self.listed(None, Some(reply)) } else { self.listed(Some(chosen), None) };
        let (Some(met), Some(unmet), Some(unstruck)) = (self.listed(Some(chosen), Some(reply)), unmet, unstruck) else {
            return false;
        };
        let (harm, life) = (|branch: &Branch| loss(branch, !striker), self.bout.position.lives[striker]);
        let heals = unstruck.iter().any(|branch| branch.wounds[!striker] < 0);
        let may_fall_first = unstruck.iter().any(|branch| loss(branch, striker) >= life);
        !heals && !may_fall_first && mean(&met, &harm) < mean(&unmet, &harm) - SAME
    }

    /// The least and the most harm that this side's move does against a reply.
    pub(super) fn harm(&mut self, chosen: usize, reply: Option<usize>) -> Option<[i32; 2]> {
        let (other, anyway) = (!self.side, self.wounds_anyway()?);
        let branches = self.listed(Some(chosen), reply)?;
        let amounts = || branches.iter().map(|branch| (loss(branch, other) - anyway[other]).max(0));
        Some([amounts().min()?, amounts().max()?])
    }

    /// The side who gets the better of this side's move and a reply, if the dice cannot turn it the other way.
    pub(crate) fn better(&mut self, chosen: usize, reply: usize) -> Option<Side> {
        let (side, anyway, branches) = (self.side, self.wounds_anyway()?, self.listed(Some(chosen), Some(reply))?);
        let harm = |branch: &Branch, side: Side| (loss(branch, side) - anyway[side]).max(0);
        let leads = |side: Side| branches.iter().any(|branch| harm(branch, !side) > harm(branch, side));
        match (leads(side), leads(!side)) {
            (true, false) => Some(side),
            (false, true) => Some(!side),
            _ if branches.iter().any(|branch| harm(branch, side) + harm(branch, !side) > 0) => None,
            _ => Side::BOTH.into_iter().find(|&side| self.is_blunted([chosen, reply], !side)),
        }
    }
}
