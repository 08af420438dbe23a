//! The order of a turn, and the steps into which the solver may take it.

use super::language::Body;
use super::program::{First, Program, Script, Turns};
use super::run::{Distribution, FEW, Interpreter, Pause, State, States, join, merge, part, take_out};
use crate::duel::{Branch, Choices, LARGEST, Meaning, Step};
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

/// The parts of a turn, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Clash,
    Precedence,
    FirstMove,
    SecondMove,
    FirstUpkeep,
    SecondUpkeep,
}

const STAGES: [Stage; 6] =
    [Stage::Clash, Stage::Precedence, Stage::FirstMove, Stage::SecondMove, Stage::FirstUpkeep, Stage::SecondUpkeep];

/// Where a step begins.
#[derive(Clone, Copy)]
struct Point {
    stage: Stage,
    /// The side who acts first, once that is known.
    first: Side,
    /// At place 0, the stage has not begun.
    pause: Pause,
}

impl Point {
    /// More boxes than the flow chart of any script has.
    const PLACES: u32 = 1 << 24;
    const START: Self = Self::before(Stage::Clash, Side::You);

    const fn before(stage: Stage, first: Side) -> Self {
        Self { stage, first, pause: Pause { place: 0, had_fallen: PerSide { you: false, foe: false } } }
    }

    /// Three flags take the lowest bits, then the place, and then the stage. So a later point has a higher number, as a
    /// [`Step`] must.
    fn number(self) -> u32 {
        let Pause { place, had_fallen } = self.pause;
        let flags = (self.first as u32) << 2 | u32::from(had_fallen.you) << 1 | u32::from(had_fallen.foe);
        (self.stage as u32 * Self::PLACES + place) * 8 + flags
    }

    fn numbered(number: u32) -> Self {
        let (stage, place) = (STAGES[(number / 8 / Self::PLACES) as usize], number / 8 % Self::PLACES);
        let had_fallen = PerSide { you: number & 2 != 0, foe: number & 1 != 0 };
        Self { stage, first: Side::BOTH[usize::from(number & 4 != 0)], pause: Pause { place, had_fallen } }
    }
}

struct Turn<'i, 'a, 't> {
    interpreter: &'i mut Interpreter<'a, 't>,
    program: &'a Program,
    /// Where turns alternate, the side whose go it is.
    mover: Option<Side>,
    /// Whether an earlier step has already noted the moves as the last ones.
    has_noted_moves: bool,
    finished: States,
    paused: Vec<Branch>,
}

/// All that can come of the interpreter's moves. With a teller, that is one branch.
pub(super) fn play(
    interpreter: &mut Interpreter<'_, '_>,
    gauges: &[i32],
) -> Result<impl Iterator<Item = Branch> + use<>> {
    Turn::new(interpreter, gauges).list(Point::START, State::from(gauges))
}

/// All that can come of one step of a turn.
pub(super) fn step(
    interpreter: &mut Interpreter<'_, '_>,
    gauges: &[i32],
    step: &Step,
) -> Result<impl Iterator<Item = Branch> + use<>> {
    (interpreter.moves, interpreter.may_pause) = (step.moves, true);
    let mut turn = Turn::new(interpreter, gauges);
    turn.has_noted_moves = step.number > 0 && !turn.rules_read_last_moves();
    turn.list(
        Point::numbered(step.number),
        State { lets: step.held[..].into(), lists: step.lists.clone(), ..State::from(gauges) },
    )
}

fn branch((state, chance): (State, f64)) -> Branch {
    let wounds = PerSide::from_fn(|side| state.wounds[side].min(LARGEST.into()) as i32);
    Branch { chance, wounds, ending: state.ending, gauges: state.gauges, next: None }
}

impl<'i, 'a, 't> Turn<'i, 'a, 't> {
    #[inline]
    fn new(interpreter: &'i mut Interpreter<'a, 't>, gauges: &[i32]) -> Self {
        let (program, finished, paused) = (interpreter.program, States::new(), Vec::new());
        Self { interpreter, program, mover: program.mover(gauges), has_noted_moves: false, finished, paused }
    }

    #[inline]
    fn list(mut self, from: Point, mut state: State) -> Result<impl Iterator<Item = Branch> + use<>> {
        if from.number() == Point::START.number() {
            for side in Side::BOTH {
                let uses = self.interpreter.moves[side].and_then(|index| self.program.moves[index].uses);
                uses.inspect(|uses| state.gauges[uses[side]] -= 1);
            }
        }
        let mut states = vec![(state, 1.0)];
        if from.stage == Stage::Clash {
            states = self.run(from, states)?;
            self.finished = take_out(&mut states, |state| state.ending.is_some());
        }
        match self.mover {
            _ if from.stage > Stage::Precedence => self.act(from, states)?,
            Some(side) => self.act(Point::before(Stage::FirstMove, side), states)?,
            None if self.is_wide(&states) && self.precedence_matters() => {
                self.pause(Point::before(Stage::Precedence, Side::You), states);
            }
            None => {
                let by_chance = |state: &State| precedence(self.interpreter, state).map(|first| [first.you, first.foe]);
                let foe_first = part(&mut states, by_chance)?;
                self.act(Point::before(Stage::FirstMove, Side::You), states)?;
                self.act(Point::before(Stage::FirstMove, Side::Foe), foe_first)?;
            }
        }
        let mut finished = std::mem::take(&mut self.finished);
        for (state, _) in &mut finished {
            self.note_moves(state);
            self.program.end_the_go(&mut state.gauges);
        }
        merge(&mut finished);
        Ok(finished.into_iter().map(branch).chain(self.paused))
    }

    /// The script of a stage, and the side for whom it runs.
    #[inline]
    fn script(&self, stage: Stage, first: Side) -> Option<(&'a Script<Body>, Side)> {
        let side = if matches!(stage, Stage::SecondMove | Stage::SecondUpkeep) { !first } else { first };
        let script = match stage {
            Stage::Clash => return Some((self.program.clash.as_ref()?, Side::You)),
            _ if self.mover == Some(!side) => return None,
            Stage::Precedence => return None,
            Stage::FirstMove | Stage::SecondMove => &self.program.moves[self.interpreter.moves[side]?].does,
            Stage::FirstUpkeep | Stage::SecondUpkeep => &self.program.upkeep,
        };
        Some((script.as_ref()?, side))
    }

    /// The moves of those whose turn it is, and then their upkeep.
    fn act(&mut self, from: Point, mut states: States) -> Result<()> {
        for &stage in &STAGES[from.stage as usize..] {
            let Some((script, _)) = self.script(stage, from.first).filter(|_| !states.is_empty()) else { continue };
            let point = if stage == from.stage { from } else { Point::before(stage, from.first) };
            if point.pause.place == 0 {
                if stage == Stage::FirstUpkeep {
                    join(&mut self.finished, take_out(&mut states, |state| self.program.goes_again(&state.gauges)));
                }
                if let Some(kept_up) = self.harmless_upkeep(point, &states) {
                    states = kept_up;
                    break;
                }
                // Where both move together, one who has just fallen still makes his move, as in Gladiators.
                let needs_both_alive = stage == Stage::FirstUpkeep
                    || (stage < Stage::FirstUpkeep && self.program.turns != Turns::Together);
                if self.is_wide(&states) && (needs_both_alive || script.chart(self.program).ahead(0).multiplies) {
                    self.pause(point, states);
                    return Ok(());
                }
                if needs_both_alive {
                    let is_over = |state: &State| state.ending.is_some() || self.interpreter.anyone_has_fallen(state);
                    let over = take_out(&mut states, is_over);
                    join(&mut self.finished, over);
                }
            }
            states = self.run(point, states)?;
        }
        join(&mut self.finished, states);
        Ok(())
    }

    /// Runs an upkeep that changes only counters, without asking whether anyone has fallen. Counters do not matter
    /// after a fall, and a listing that reads no life serves for all lives.
    ///
    /// It is `None` if the upkeep does more, or meets a fault, which may come about only after a fall. The upkeep then
    /// runs in the usual way.
    #[inline]
    fn harmless_upkeep(&mut self, point: Point, states: &States) -> Option<States> {
        if point.stage != Stage::FirstUpkeep || self.interpreter.teller.is_some() || !self.program.upkeep_only_counts {
            return None;
        }
        let scripts = [Stage::FirstUpkeep, Stage::SecondUpkeep].map(|stage| self.script(stage, point.first));
        let may_pause = std::mem::take(&mut self.interpreter.may_pause);
        let mut scripts = scripts.into_iter().flatten();
        let kept_up =
            scripts.try_fold(states.clone(), |states, (script, side)| self.interpreter.run(script, side, states));
        self.interpreter.may_pause = may_pause;
        kept_up.ok()
    }

    /// Runs the script of a stage from `point`. Gives the states that have not paused in it.
    #[inline]
    fn run(&mut self, point: Point, mut states: States) -> Result<States> {
        let Some((script, side)) = self.script(point.stage, point.first) else { return Ok(states) };
        states = match point.pause.place {
            0 => self.interpreter.run(script, side, states)?,
            _ => self.interpreter.resume(script, side, point.pause, states.swap_remove(0).0)?,
        };
        if self.interpreter.may_pause {
            let paused = take_out(&mut states, |state| state.pause.is_some());
            self.pause(point, paused);
        }
        Ok(states)
    }

    #[inline]
    fn is_wide(&self, states: &States) -> bool {
        self.interpreter.may_pause && states.len() > FEW
    }

    fn precedence_matters(&self) -> bool {
        matches!(self.program.first, First::Higher(_))
            && STAGES[Stage::FirstMove as usize..].iter().any(|&stage| self.script(stage, Side::You).is_some())
    }

    fn rules_read_last_moves(&self) -> bool {
        self.program.outline.gauges[self.program.words.last_move.you].meaning
            == Meaning::LastMove { read_by_rules: true }
    }

    #[inline]
    fn note_moves(&self, state: &mut State) {
        for side in Side::BOTH.into_iter().filter(|&side| !self.has_noted_moves && self.mover != Some(!side)) {
            state.gauges[self.program.words.last_move[side]] =
                self.interpreter.moves[side].map_or(0, |index| index as i32 + 1);
        }
    }

    /// Ends the step for `states`, at `point` or where each has paused within its stage.
    fn pause(&mut self, point: Point, states: States) {
        for (mut state, chance) in states {
            if state.ending.is_some() {
                self.finished.push((state, chance));
                continue;
            }
            let point = Point { pause: state.pause.unwrap_or_default(), ..point };
            let mut moves = self.interpreter.moves;
            if !self.rules_read_last_moves() {
                self.note_moves(&mut state);
                moves = self.moves_needed(point);
            }
            let step = Step { number: point.number(), moves, held: state.lets.to_vec(), lists: state.lists.clone() };
            self.paused.push(branch((state, chance)).then(step));
        }
    }

    /// The moves that the rest of the turn makes or reads. Leaving out the others lets different moves share a step.
    fn moves_needed(&self, point: Point) -> Choices {
        let reads_moves = |&stage: &Stage| {
            let place = if stage == point.stage { point.pause.place as usize } else { 0 };
            self.script(stage, point.first)
                .is_some_and(|(script, _)| script.chart(self.program).ahead(place).reads_moves)
        };
        let are_read = STAGES[point.stage as usize..].iter().any(reads_moves);
        let his_stage = |side| if side == point.first { Stage::FirstMove } else { Stage::SecondMove };
        PerSide::from_fn(|side| self.interpreter.moves[side].filter(|_| are_read || point.stage <= his_stage(side)))
    }
}
