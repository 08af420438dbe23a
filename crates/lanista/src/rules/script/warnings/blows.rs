//! Finds the blows that come to less than nothing, as when armour is more than the roll.
//!
//! Bounds cannot see that `if a > b: their.hp -= a - b` is safe. So they only say whether to look, and a blow is
//! reported once it has really been struck, in a short spell of seeded play.

use super::flow::{Findings, Flow};
use crate::dice::{Seeded, roll};
use crate::duel::{Bout, Fighter, Habit, Rules};
use crate::rules::script::language::{Flaw, Span};
use crate::rules::script::origin::Origin;
use crate::rules::script::program::Program;
use crate::rules::script::run::{Interpreter, Scene};
use crate::rules::script::turn;
use crate::{Error, PerSide, Result, Side};

const BOUTS: usize = 200;
const TURNS_OF_A_BOUT: usize = 30;
const MOST_STEPS: u64 = 300_000;

/// A warning for each line that strikes one when some of these `fighters` meet, and for each percentage of theirs that
/// is taken for a chance.
pub(in crate::rules::script) fn among_fighters(
    program: &Program,
    rules: &Rules,
    fighters: &PerSide<Vec<Fighter>>,
) -> Vec<Error> {
    let all = fighters.you.iter().chain(&fighters.foe);
    if fighters.you.is_empty() || fighters.foe.is_empty() {
        return Vec::new();
    }
    let Findings { negative_blows: suspects, percentages, .. } = Flow::of_fighters(program, all).through_all();
    let (mut dice, mut struck, mut steps) = (Seeded::new(0), Vec::new(), 0);
    for _ in 0..if suspects.is_empty() { 0 } else { BOUTS } {
        let pair =
            PerSide::from_fn(|side| fighters[side][roll(&mut dice, fighters[side].len() as u64) as usize].clone());
        // A fault of the rules is for the question itself to report.
        if steps > MOST_STEPS || play(program, rules, pair, &mut dice, &mut struck, &mut steps).is_err() {
            break;
        }
    }
    let was_struck =
        |(origin, flaw): &(&Origin, Flaw)| struck.iter().any(|(by, span)| (by, span) == (*origin, &flaw.span));
    suspects.into_iter().filter(was_struck).chain(percentages).map(|(origin, flaw)| origin.error(&flaw)).collect()
}

fn play(
    program: &Program,
    rules: &Rules,
    fighters: PerSide<Fighter>,
    dice: &mut Seeded,
    struck: &mut Vec<(Origin, Span)>,
    steps: &mut u64,
) -> Result<()> {
    let mut bout = Bout::unopened(rules, fighters)?.opened(dice)?;
    for _ in 0..TURNS_OF_A_BOUT {
        if bout.outcome().is_some() || *steps > MOST_STEPS {
            break;
        }
        let moves = PerSide {
            you: bout.choose(Habit::Random, Side::You, dice)?,
            foe: bout.choose(Habit::Random, Side::Foe, dice)?,
        };
        let (at, mut teller) = (bout.situation(), bout.teller(dice));
        teller.is_heard = false;
        let mut interpreter = Interpreter::new(program, Scene::Bout(&at), Some(&mut teller));
        (interpreter.moves, interpreter.negative_blows) = (moves, Some(Vec::new()));
        let Some(mut branch) = turn::play(&mut interpreter, at.gauges())?.next() else { break };
        for blow in interpreter.negative_blows.take().unwrap_or_default() {
            struck.extend((!struck.contains(&blow)).then_some(blow));
        }
        drop(interpreter);
        *steps += at.work();
        rules.check(&at, &mut branch)?;
        bout.follow(moves, branch);
    }
    Ok(())
}
