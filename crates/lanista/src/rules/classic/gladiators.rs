//! Gladiators as a [`Duel`]. Its one gauge is the range.

use std::sync::Arc;

use super::gladiator::{ATTRIBUTES, CONSTITUTION, STRENGTH, fighter};
use super::knobs::Phrase;
use super::policy::Stance;
use super::{Exchange, Gladiator, Knobs, Manoeuvre, Policy};
use crate::duel::{
    Action, Branch, Choices, Duel, Fighter, Gauge, Happening, Holder, Moves, Outline, Pace, Situation, Teller, Wording,
};
use crate::{Error, PerSide, Result, Side, text};

const AUDITORS: [[u32; 3]; 3] = [[5, 10, 10], [7, 12, 10], [8, 16, 12]];

pub(super) struct Gladiators {
    knobs: Arc<Knobs>,
    outline: Outline,
}

impl Gladiators {
    pub(super) fn new(knobs: Arc<Knobs>) -> Self {
        let action = |manoeuvre: Manoeuvre| Action {
            label: text::printable(knobs.wording.get(Phrase::of(manoeuvre))),
            pose: Some(manoeuvre.name().to_owned()),
            ..Action::new(manoeuvre.name())
        };
        let for_foes = knobs.wording_for.iter().map(|(foe, his_own)| (foe.clone(), his_own.lines())).collect();
        let mut outline = Outline {
            gauges: vec![Gauge::new(
                "range",
                Holder::Both,
                knobs.starting_range as i32,
                1..=knobs.greatest_range as i32,
            )],
            turn_limit: knobs.turn_limit,
            may_yield: knobs.may_yield,
            may_dodge: true,
            you: Some(knobs.rolls.you.clone()),
            foe: Some(knobs.rolls.foe.clone()),
            foe_names: knobs.foe_names.clone(),
            foe_habit: knobs.foe_habit.clone(),
            ladder: knobs.ladder.iter().map(|foe| vec![foe.clone()]).collect(),
            turn_carries_over: true,
            life_has_no_cap: true,
            recovery: Some(knobs.recovery.clone()),
            auditors: AUDITORS.map(fighter).to_vec(),
            wording: Wording { for_all: knobs.wording.lines(), for_foes, is_the_listings: true },
            ..Outline::new(ATTRIBUTES.to_vec(), CONSTITUTION, Manoeuvre::ALL.map(action).to_vec())
        };
        knobs.habits.iter().for_each(|(name, policy)| outline.add_habit(name, policy.changes_with_the_turn()));
        Self { knobs, outline }
    }

    /// One of the outline's habits, and all that it looks at.
    #[inline(always)]
    fn stance(&self, habit: usize, at: &Situation<'_>, side: Side) -> (&Policy, Stance<'_>) {
        let policy = &self.knobs.habits[habit].1;
        let fighter =
            if policy.minds_wounds() { Gladiator::with_wounds(at, side) } else { Gladiator::without_wounds(at, side) };
        (policy, Stance { knobs: &self.knobs, fighter, range: at.gauges()[0] as u32, turn: at.turn() })
    }

    #[inline]
    fn exchange(&self, at: &Situation<'_>, moves: Choices) -> Result<(PerSide<Manoeuvre>, Exchange)> {
        let (Some(you), Some(foe)) = (moves.you, moves.foe) else {
            return Err(Error::illegal("a gladiator cannot pass"));
        };
        let moves = PerSide { you: Manoeuvre::ALL[you], foe: Manoeuvre::ALL[foe] };
        let fighters = PerSide::from_fn(|side| Gladiator::without_wounds(at, side));
        Ok((moves, Exchange::new(&self.knobs, &fighters, at.gauges()[0] as u32, moves)))
    }
}

#[inline]
fn branch(exchange: &Exchange, chance: f64, wounds: PerSide<u32>) -> Branch {
    Branch::new(chance, &[exchange.range as i32])
        .wounding(Side::You, wounds.you as i32)
        .wounding(Side::Foe, wounds.foe as i32)
}

/// The lines for a dodge, and the listing's `SLEEP` before it resolves.
fn dodge(side: Side, manoeuvre: Manoeuvre, succeeded: bool) -> Happening {
    use Phrase::*;
    let ([attempt, success, failure], seconds) = match (side, manoeuvre) {
        (Side::You, Manoeuvre::Duck) => ([YouDuck, YouDuckSucceeds, YouDuckFails], 3),
        (Side::You, _) => ([YouParry, YouParrySucceeds, YouParryFails], 4),
        (Side::Foe, Manoeuvre::Duck) => ([FoeDucks, FoeDuckSucceeds, FoeDuckFails], 5),
        (Side::Foe, _) => ([FoeParries, FoeParrySucceeds, FoeParryFails], 2),
    };
    let keys = [attempt, if succeeded { success } else { failure }].map(Phrase::key);
    Happening::Dodged { side, succeeded, keys, seconds }
}

/// Tells what came of each side's manoeuvre.
fn tell(moves: PerSide<Manoeuvre>, exchange: &Exchange, dodged: bool, told: &mut Vec<Happening>) {
    use Phrase::*;
    // Your step is told before his blow only if it changed the range of that blow.
    let first = if moves.you.step() != 0 && exchange.midway == exchange.range { Side::You } else { Side::Foe };
    for side in [first, !first] {
        let (target, wounds, key) =
            (!side, exchange.wounds(dodged), |phrases: [Phrase; 2]| phrases[side as usize].key());
        if moves[side].step() != 0 {
            let range = if side == Side::Foe { exchange.midway } else { exchange.range };
            told.push(Happening::Worded { side, key: key([YouStep, FoeSteps]), blank: Some(("range", range)) });
        } else if moves[side].guard().is_some() {
            told.extend(exchange.dodge.map(|_| dodge(target, moves[target], dodged)));
            told.extend(match (dodged, wounds[side], wounds[target]) {
                (true, 0, _) => None,
                (true, damage, _) => Some(Happening::Wounded { side, damage, key: key([FoeRipostes, YouRiposte]) }),
                (false, _, 0) => Some(Happening::Worded { side, key: key([YouMiss, FoeMisses]), blank: None }),
                (false, _, damage) => {
                    Some(Happening::Wounded { side: target, damage, key: key([FoeIsHit, YouAreHit]) })
                }
            });
        }
    }
}

impl Duel for Gladiators {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn available(&self, _at: &Situation<'_>, _side: Side) -> Result<Moves> {
        Ok((0..Manoeuvre::ALL.len()).collect())
    }

    fn outcomes(&self, at: &Situation<'_>, moves: Choices, branches: &mut Vec<Branch>) -> Result<()> {
        let (_, exchange) = self.exchange(at, moves)?;
        let possible = exchange.outcomes().into_iter().filter(|(chance, _)| *chance > 0.0);
        branches.extend(possible.map(|(chance, wounds)| branch(&exchange, chance, wounds)));
        Ok(())
    }

    fn weigh(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        _available: Moves,
        weights: &mut [f64],
    ) -> Result<()> {
        let (policy, stance) = self.stance(habit, at, side);
        weights.copy_from_slice(&policy.chances(stance));
        Ok(())
    }

    fn play(&self, at: &Situation<'_>, moves: Choices, teller: &mut Teller<'_>) -> Result<Branch> {
        let (moves, exchange) = self.exchange(at, moves)?;
        let dodged = exchange.is_dodged(teller.dice);
        if teller.is_heard {
            tell(moves, &exchange, dodged, &mut teller.told);
        }
        Ok(branch(&exchange, 1.0, exchange.wounds(dodged)))
    }

    fn choose(
        &self,
        habit: usize,
        at: &Situation<'_>,
        side: Side,
        _available: Moves,
        teller: &mut Teller<'_>,
    ) -> Option<Result<usize>> {
        let (policy, stance) = self.stance(habit, at, side);
        Some(Ok(policy.draw(stance, teller.dice) as usize))
    }

    fn pace(&self, fighters: &PerSide<Fighter>, striker: Side) -> Option<Pace> {
        let (knobs, strength) = (&self.knobs, fighters[striker].now[STRENGTH] as u32);
        let striker = Gladiator { strength, constitution: 0, dexterity: 0 };
        let hardest_at =
            |range| knobs.damage(&striker, Manoeuvre::Bash, range).max(knobs.damage(&striker, Manoeuvre::Stab, range));
        let total: f64 = (1..=knobs.greatest_range).map(|range| f64::from(hardest_at(range))).sum();
        Some(Pace { hardest: knobs.greatest_wound(&striker), usual: total / f64::from(knobs.greatest_range) })
    }
}
