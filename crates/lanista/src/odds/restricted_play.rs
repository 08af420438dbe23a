//! Perfect play in which you lack some moves, which shows what each is worth.
//!
//! The equilibrium is found with your moves held to a set. What your score then loses is the worth of those left out.

use super::budget::Meter;
use super::estimate::{Purpose, Sampler, Scenario, StrongPlay};
use super::exact::{Detail, Matchup};
use super::figures::Figures;
use super::model::opening::opened;
use super::{Measure, Odds};
use crate::duel::{Fighter, Moves, Player, Rules};
use crate::{PerSide, Result};

/// In an estimate, the bouts that are watched for the moves on offer in them.
const BOUTS_WATCHED: u64 = 500;

/// The moves that you can ever have in a bout, and those that you can ever have beside another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offered {
    pub(crate) ever: Moves,
    pub(crate) as_a_choice: Moves,
}

impl Offered {
    fn note(&mut self, moves: Moves) {
        self.ever = self.ever.union(moves);
        self.as_a_choice = self.as_a_choice.union(if moves.len() > 1 { moves } else { Moves::NONE });
    }
}

/// Perfect play, where you have only the `allowed` moves and the foe knows it.
pub(crate) fn restricted(
    rules: &Rules,
    fighters: &PerSide<Fighter>,
    allowed: Moves,
    limit: Option<u32>,
    meter: &Meter<'_>,
) -> Result<(Odds, Offered)> {
    let (figures, offered) = perfect_play(rules, fighters, allowed, limit, meter)?;
    Ok((figures.odds(rules.outline(), Measure::Score), offered))
}

pub(super) fn perfect_play(
    rules: &Rules,
    fighters: &PerSide<Fighter>,
    allowed: Moves,
    limit: Option<u32>,
    meter: &Meter<'_>,
) -> Result<(Figures, Offered)> {
    let players = PerSide::from_fn(|_| Player::Perfect);
    let solve = |meter: &Meter<'_>| {
        let mut matchup = Matchup::new(rules, fighters.clone(), players).within(limit);
        matchup.setting.allowed = allowed;
        meter.take_on(matchup.work()?)?;
        let (mut model, mut figures, mut offered) =
            (matchup.model(), Figures::nothing(rules.outline()), Offered::default());
        let (openings, queries) = opened(&mut model, &[], meter)?;
        for (opening, value) in openings.iter().zip(matchup.solve(&mut model, &queries, Detail::Report, None, meter)?) {
            figures.add(opening.chance, &Figures::solved(&value, opening.state.lives.you, Detail::Report));
        }
        model.sets.iter().for_each(|set| offered.note(set.moves.you));
        Ok((figures, offered))
    };
    let estimate = |meter: &Meter<'_>| {
        let scenario = Scenario { allowed, ..Scenario::between(rules, fighters.clone(), players, limit) };
        let (play, at_random, mut offered) =
            (StrongPlay::find(&scenario, Purpose::Figure, meter)?, StrongPlay::default(), Offered::default());
        // Random play goes where perfect play does not.
        for play in [&play, &at_random] {
            Sampler::new(&scenario, play, meter)
                .watch(0..BOUTS_WATCHED, |_, available, _| offered.note(available.you))?;
        }
        let tally = Sampler::new(&scenario, &play, meter).until_within(meter.accuracy.margin())?;
        Ok((Figures::sampled(&tally, rules.outline()), offered))
    };
    meter.exact_or(solve, estimate)
}
