//! Follows the foe's best reply to a habit through a bout, so that it can be put into words.
//!
//! The reply is solved exactly, and the chance of each position is then carried forward turn by turn. In a fight that
//! is too large for that, the reply is learnt and bouts are played.

use rustc_hash::FxHashMap;

use super::budget::Meter;
use super::estimate::{Purpose, Sampler, Scenario, StrongPlay};
use super::exact::{Matchup, Policy};
use super::model::State;
use super::model::opening::opened;
use super::terms::Terms;
use crate::duel::{Fighter, Habit, Player, Position};
use crate::{PerSide, Result, Side};

/// In an estimate: the bouts that are watched, and the most choices that are noted of each.
const BOUTS_WATCHED: u64 = 2000;
const MOST_CHOICES: usize = 500;
/// A position that is this unlikely changes no word of a description.
const NEGLIGIBLE: f64 = 1e-7;

/// A position in which the foe has a choice, how often a bout passes through it, and what he does there.
pub(crate) struct Visit {
    pub(crate) position: Position,
    pub(crate) is_first: bool,
    pub(crate) frequency: f64,
    pub(crate) reply: usize,
}

/// Follows a bout in which you keep to `habit` and the foe makes the best reply. Gauges that nothing reads are left at 0.
pub(crate) fn best_replies(
    terms: &Terms,
    fighters: PerSide<Fighter>,
    habit: Habit,
    meter: &Meter<'_>,
) -> Result<Vec<Visit>> {
    let players = PerSide { you: Player::Habit(habit), foe: Player::Best };
    let estimate = |meter: &Meter<'_>| {
        let scenario = Scenario::between(&terms.rules, fighters.clone(), players, terms.limit_against(Player::Best));
        let scenario = Scenario { presets: terms.presets.clone(), turn: terms.turn, ..scenario };
        let unread = terms.rules.outline().unread_gauges(PerSide { you: &[habit], foe: &[] });
        let (play, mut visits) = (StrongPlay::find(&scenario, Purpose::Figure, meter)?, Vec::new());
        for bout in 0..BOUTS_WATCHED {
            let first = visits.len();
            Sampler::new(&scenario, &play, meter).watch(bout..bout + 1, |snapshot, available, moves| {
                if let Some(reply) =
                    moves.foe.filter(|_| available.foe.len() > 1 && visits.len() < first + MOST_CHOICES)
                {
                    let mut position = snapshot.position.clone();
                    unread.iter().for_each(|&gauge| position.gauges[gauge] = 0);
                    visits.push(Visit {
                        position,
                        is_first: visits.len() == first,
                        frequency: 1.0 / BOUTS_WATCHED as f64,
                        reply,
                    });
                }
            })?;
        }
        Ok(visits)
    };
    meter.exact_or(|meter| follow_best_replies(terms, terms.matchup(fighters.clone(), players), habit, meter), estimate)
}

fn follow_best_replies(terms: &Terms, matchup: Matchup, habit: Habit, meter: &Meter<'_>) -> Result<Vec<Visit>> {
    meter.take_on(3.0 * matchup.work()?)?;
    let (mut model, turns) = (matchup.model(), matchup.first_horizon());
    let (openings, queries) = opened(&mut model, &terms.presets, meter)?;
    let mut policy = Policy::new(matchup, model, &queries, meter)?;
    let mut standing: Vec<_> = openings.iter().map(|opening| ((opening.state, true), opening.chance)).collect();
    let mut visits = Vec::new();
    for played in 0..turns {
        let mut ended = Frequencies::default();
        // Once for each step of the turn.
        while !standing.is_empty() {
            let mut next = Frequencies::default();
            for ((state, is_first), frequency) in standing {
                let (chosen, successors) = reply_in(&mut policy, state, (habit, played), meter)?;
                visits.extend(chosen.map(|reply| Visit {
                    position: policy.model.position(state),
                    is_first,
                    frequency,
                    reply,
                }));
                for (state, chance) in
                    successors.into_iter().filter(|&(state, _)| policy.model.outcome(state).is_none())
                {
                    let list = if policy.model.mode(state).step.is_some() { &mut next } else { &mut ended };
                    *list.entry((state, is_first && chosen.is_none())).or_default() += frequency * chance;
                }
            }
            standing = in_order(next);
        }
        standing = in_order(ended);
    }
    Ok(visits)
}

/// How often each state is met, before and after the foe's first choice.
type Frequencies = FxHashMap<(State, bool), f64>;

/// The order of a hash table differs by platform, and sums should not.
fn in_order(frequencies: Frequencies) -> Vec<((State, bool), f64)> {
    let mut listed: Vec<_> = frequencies.into_iter().filter(|(_, frequency)| *frequency > NEGLIGIBLE).collect();
    listed.sort_by_key(|&((state, is_first), _)| (state.mode, state.lives.you, state.lives.foe, is_first));
    listed
}

type Successors = Vec<(State, f64)>;

/// The foe's move in `state` if he has a choice there, and where one step leads.
fn reply_in(
    policy: &mut Policy,
    state: State,
    (habit, played): (Habit, u32),
    meter: &Meter<'_>,
) -> Result<(Option<usize>, Successors)> {
    let (set, mix) = (policy.model.set_of(state, meter)?, policy.mix(state, played, Side::Foe));
    let (model, set) = (&policy.model, &policy.model.sets[set as usize]);
    let reply = mix.and_then(|mix| set.moves.foe.played_by(&mix).iter().next()).or(set.moves.foe.iter().next());
    let yours = model.rules().mix(
        habit,
        &model.situation(state, model.setting.first_turn + played),
        Side::You,
        set.moves.you,
    )?;
    let mut successors = Vec::new();
    for (moves, transitions) in set.by_pair().filter(|(moves, _)| moves.foe == reply) {
        let share = moves.you.map_or(1.0, |index| yours[index]);
        successors.extend(transitions.iter().map(|transition| (state.after(transition), share * transition.chance)));
    }
    meter.advance(2.0 * successors.len() as f64)?;
    Ok((reply.filter(|_| set.moves.foe.len() > 1), successors))
}
