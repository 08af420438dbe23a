//! The order of a turn.

use super::program::{First, Program, Turns};
use super::run::{Distribution, Interpreter, State, States, join, merge, part, take_out};
use crate::duel::{Branch, LARGEST};
use crate::{PerSide, Result, Side};

/// The chance that each side acts first.
pub(super) fn precedence(interpreter: &mut Interpreter<'_, '_>, state: &State) -> Result<PerSide<f64>> {
    let formula = match &interpreter.program.first {
        First::Side(first) => return Ok(PerSide::from_fn(|side| f64::from(u8::from(side == *first)))),
        First::Higher(formula) => formula,
    };
    let (yours, his) =
        (interpreter.work_out(formula, Side::You, state)?, interpreter.work_out(formula, Side::Foe, state)?);
    if let (Distribution::Sure(yours), Distribution::Sure(his)) = (&yours, &his)
        && yours != his
    {
        return Ok(PerSide { you: f64::from(u8::from(yours > his)), foe: f64::from(u8::from(yours < his)) });
    }
    // Both run from the least up, so his chances below and above each of yours are found in one pass.
    let (mut chances, mut his) = (PerSide::<f64>::default(), his.iter().peekable());
    let (mut he_is_lower, mut you_are_lower, mut ties) = (0.0, 0.0, 0.0);
    for (value, chance) in yours.iter() {
        while let Some((_, below)) = his.next_if(|(other, _)| *other < value) {
            (he_is_lower, chances.foe) = (he_is_lower + below, chances.foe + below * you_are_lower);
        }
        chances.you += chance * he_is_lower;
        if let Some((_, level)) = his.next_if(|(other, _)| *other == value) {
            (ties, he_is_lower, chances.foe) =
                (ties + chance * level, he_is_lower + level, chances.foe + level * you_are_lower);
        }
        you_are_lower += chance;
    }
    chances.foe += his.map(|(_, above)| above).sum::<f64>() * you_are_lower;
    let [his_toss, your_toss] = if ties > 0.0 { interpreter.chance(0.5).as_test() } else { [0.0; 2] };
    Ok(PerSide { you: chances.you + ties * your_toss, foe: chances.foe + ties * his_toss })
}

/// The side whose go it is, where turns alternate.
pub(super) fn mover(program: &Program, gauges: &[i32]) -> Option<Side> {
    if let Turns::Alternate { mover } = program.turns { Some(Side::BOTH[gauges[mover] as usize]) } else { None }
}

/// All that can come of the interpreter's moves. With a teller, that is one branch.
pub(super) fn play(
    interpreter: &mut Interpreter<'_, '_>,
    gauges: &[i32],
) -> Result<impl Iterator<Item = Branch> + use<>> {
    let (program, mover) = (interpreter.program, mover(interpreter.program, gauges));
    let mut states = vec![(State::from(gauges), 1.0)];
    if let Some(clash) = &program.clash {
        states = interpreter.run(clash, Side::You, states)?;
    }
    let mut finished = take_out(&mut states, |state| state.ending.is_some());
    if let Some(side) = mover {
        act(interpreter, &[side], states, &mut finished)?;
    } else {
        let foe_first = part(&mut states, |state| precedence(interpreter, state).map(|first| [first.you, first.foe]))?;
        act(interpreter, &[Side::You, Side::Foe], states, &mut finished)?;
        act(interpreter, &[Side::Foe, Side::You], foe_first, &mut finished)?;
    }
    for (state, _) in &mut finished {
        for side in Side::BOTH.into_iter().filter(|&side| mover.is_none_or(|mover| mover == side)) {
            state.gauges[program.last_move[side]] = interpreter.moves[side].map_or(0, |index| index as i32 + 1);
        }
        if let Turns::Alternate { mover } = program.turns {
            state.gauges[mover] = 1 - state.gauges[mover];
        }
    }
    merge(&mut finished);
    Ok(finished.into_iter().map(|(state, chance)| Branch {
        chance,
        wounds: PerSide::from_fn(|side| state.wounds[side].min(LARGEST.into()) as i32),
        ending: state.ending,
        gauges: state.gauges,
    }))
}

/// The moves of those whose turn it is, in `order`, and then their upkeep.
fn act(interpreter: &mut Interpreter<'_, '_>, order: &[Side], mut states: States, finished: &mut States) -> Result<()> {
    if states.is_empty() {
        return Ok(());
    }
    let program = interpreter.program;
    for &side in order {
        if let Some(does) = interpreter.moves[side].and_then(|index| program.moves[index].does.as_ref()) {
            // Together, a fallen fighter still acts, as in the listing.
            if program.turns != Turns::Together {
                set_aside_the_fallen(interpreter, &mut states, finished);
            }
            states = interpreter.run(does, side, states)?;
        }
    }
    if let Some(upkeep) = &program.upkeep {
        let keep_up = |interpreter: &mut Interpreter<'_, '_>, states| {
            order.iter().try_fold(states, |states, &side| interpreter.run(upkeep, side, states))
        };
        // Counters mean nothing once someone has fallen. Not asking who has lets one listing serve for all lives.
        let is_harmless = interpreter.teller.is_none() && program.upkeep_only_counts;
        states = match is_harmless.then(|| keep_up(interpreter, states.clone())) {
            Some(Ok(states)) => states,
            _ => {
                set_aside_the_fallen(interpreter, &mut states, finished);
                keep_up(interpreter, states)?
            }
        };
    }
    join(finished, states);
    Ok(())
}

fn set_aside_the_fallen(interpreter: &mut Interpreter<'_, '_>, states: &mut States, finished: &mut States) {
    join(finished, take_out(states, |state| state.ending.is_some() || interpreter.anyone_has_fallen(state)));
}
