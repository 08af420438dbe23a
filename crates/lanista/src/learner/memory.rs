//! What the learner has seen of your play. It follows from a game's log alone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::duel::{Bout, Choices, Gauge, Gauges, Meaning, Moves, Outline};
use crate::{PerSide, Side};

/// The longest cycle of moves that he can notice.
pub(super) const LONGEST_CYCLE: usize = 6;
const MOST_REMEMBERED: usize = 200;

/// All that you could see when you chose a move, and that a pattern may depend on.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub(super) available: Moves,
    /// Your moves in this bout, the latest first.
    pub(super) yours: [Option<usize>; LONGEST_CYCLE],
    pub(super) his_last: Option<usize>,
    /// The life that each side has lost since you last chose.
    pub(super) lost: PerSide<i32>,
    /// The bout's gauges, with all but the counters at 0.
    pub(super) counters: Gauges,
}

impl Context {
    /// This history, with the counters and the available moves of the position in which you now choose.
    pub(super) fn at(self, outline: &Outline, gauges: &[i32], available: Moves) -> Self {
        let counter = |(gauge, &value): (&Gauge, &i32)| if gauge.meaning == Meaning::Counter { value } else { 0 };
        Self { available, counters: outline.gauges.iter().zip(gauges).map(counter).collect(), ..self }
    }

    /// After a turn that took the lives from `before` to `after`.
    pub(super) fn after(&self, moves: Choices, [before, after]: [PerSide<i32>; 2]) -> Self {
        let mut next = Self { his_last: moves.foe.or(self.his_last), ..self.clone() };
        if moves.you.is_some() {
            next.yours.rotate_right(1);
            (next.yours[0], next.lost) = (moves.you, PerSide::default());
        }
        Side::BOTH.into_iter().for_each(|side| next.lost[side] += before[side] - after[side]);
        next
    }
}

/// One move of yours, and the context in which you made it.
#[derive(Debug)]
pub(super) struct Seen {
    pub(super) context: Context,
    pub(super) chosen: usize,
    bout_number: usize,
    bout: Bout,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    seen: VecDeque<Arc<Seen>>,
    bout_number: usize,
    /// The recent moves and wounds of this bout, which are the history in the context of your next move.
    trail: Context,
}

impl Memory {
    pub(crate) fn begin_bout(&mut self) {
        (self.bout_number, self.trail) = (self.bout_number + 1, Context::default());
    }

    /// Notes the turn between two states of a bout, in which you chose among the `available` moves.
    pub(crate) fn watch(&mut self, [before, after]: [&Bout; 2], available: Moves) {
        if let Some(chosen) = after.last.you {
            let context = self.trail.clone().at(before.rules().outline(), before.gauges(), available);
            self.seen.push_back(Arc::new(Seen {
                context,
                chosen,
                bout_number: self.bout_number,
                bout: before.clone(),
            }));
        }
        if self.seen.len() > MOST_REMEMBERED {
            self.seen.pop_front();
        }
        self.trail = self.trail.after(after.last, [before.position.lives, after.position.lives]);
    }

    pub(super) fn trail(&self) -> &Context {
        &self.trail
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Seen> + Clone {
        self.seen.iter().map(|seen| &**seen)
    }

    pub(super) fn earlier_bouts(&self) -> impl Iterator<Item = &Seen> {
        self.all().filter(|seen| seen.bout_number < self.bout_number)
    }

    /// Each with the bout as it then stood.
    pub(super) fn this_bout(&self) -> impl Iterator<Item = (&Seen, &Bout)> {
        self.all().filter(|seen| seen.bout_number == self.bout_number).map(|seen| (seen, &seen.bout))
    }
}
