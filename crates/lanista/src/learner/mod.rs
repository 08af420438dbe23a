//! An opponent who starts from perfect play, and leaves it as far as your past moves give him reason to.
//!
//! He weighs rival accounts of your play by how well each has foretold it. One is that you play perfectly, and the
//! others are simple patterns. As far as he believes that first one he keeps to his equilibrium, and otherwise he makes
//! the best reply to what they foretell together. He sees only finished turns.

mod belief;
mod memory;
mod pattern;
mod reading;

pub(crate) use memory::Memory;
pub(crate) use reading::reading;

use self::belief::Belief;
use self::memory::Context;
use crate::duel::{Bout, Mix, Outline, Player};
use crate::odds::{Spot, Strategist};
use crate::{PerSide, Result, Side};

/// He looks a second turn ahead only where a turn has no more outcomes than this.
const MOST_OUTCOMES_TO_LOOK_PAST: usize = 400;
/// And only after those moves of yours that are likelier than this.
const LIKELY: f64 = 0.12;
/// The solver's score assumes that you play perfectly from then on, so it sees no use in a lead in life that perfect
/// play could make up. As far as he believes in a pattern, he gives this weight to the share of life that is left.
const GREED: f64 = 0.5;

struct Learner<'a> {
    outline: &'a Outline,
    belief: Belief,
    full_lives: PerSide<f64>,
}

/// The chance of each of his moves in the coming turn.
pub(crate) fn mix(memory: &Memory, bout: &Bout, strategist: &mut Strategist) -> Result<Mix> {
    let (outline, mut belief) = (bout.rules().outline(), Belief::default());
    for seen in memory.earlier_bouts() {
        belief.observe(&seen.context, None, seen.chosen);
    }
    belief.cap_evidence();
    // The solver is asked about this bout's turns from the first on, so that a resumed game solves the same position as
    // one that was never left, and so makes the same moves.
    for (seen, then) in memory.this_bout() {
        belief.observe(&seen.context, Some(&strategist.mix(then, Side::You, Player::Perfect)?), seen.chosen);
    }
    let mut his = strategist.mix(bout, Side::Foe, Player::Perfect)?;
    let Some(spot) = strategist.spot(bout) else { return Ok(his) };
    let full_lives = PerSide::from_fn(|side| bout.fighters[side].full[outline.life].into());
    let (trust, turns) = (belief.trust(), if spot.outcomes().len() <= MOST_OUTCOMES_TO_LOOK_PAST { 2 } else { 1 });
    let scores = Learner { outline, belief, full_lives }.your_scores(&spot, memory.trail().clone(), turns);
    let harder_on_you = |best: usize, next: usize| {
        let gain = scores[best] - scores[next];
        if gain > 1e-9 || (gain > -1e-9 && his[next] > his[best]) { next } else { best }
    };
    if let Some(reply) = spot.available(Side::Foe).iter().reduce(harder_on_you) {
        his = his.scaled(1.0 - trust);
        his[reply] += trust;
    }
    Ok(his)
}

impl Learner<'_> {
    /// What he expects you to score after each of his moves, looking so many `turns` ahead. If he must pass, the score
    /// is in the place of his first move.
    fn your_scores(&self, spot: &Spot<'_>, trail: Context, turns: u32) -> Mix {
        let context = trail.at(self.outline, spot.gauges(), spot.available(Side::You));
        let (predicted, mut scores) = (self.belief.predict(&context, &spot.mix(Side::You)), Mix::default());
        for (moves, next, chance) in spot.outcomes() {
            let share = moves.you.map_or(1.0, |yours| predicted[yours]);
            let score = if turns > 1 && share > LIKELY && next.is_open() {
                let later = self.your_scores(&next, context.after(moves, [spot.lives(), next.lives()]), turns - 1);
                next.available(Side::Foe).or_pass().map(|his| later[his.unwrap_or(0)]).fold(1.0, f64::min)
            } else {
                self.judge(&next)
            };
            scores[moves.foe.unwrap_or(0)] += share * chance * score;
        }
        scores
    }

    fn judge(&self, spot: &Spot<'_>) -> f64 {
        if !spot.is_open() {
            return spot.score();
        }
        let [yours, his] = Side::BOTH.map(|side| f64::from(spot.lives()[side]) / self.full_lives[side]);
        let greed = GREED * self.belief.trust();
        (1.0 - greed) * spot.score() + greed * yours / (yours + his)
    }
}
