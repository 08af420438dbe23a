//! Follows the chance of each state forward through a bout, turn by turn, under play that is already decided.
//!
//! The methods that work backward give only means. This gives the whole distribution of how a bout ends, and when.

use std::collections::BTreeMap;

use super::matchup::Matchup;
use super::plan::Plan;
use crate::duel::{Bout, Mix, Moves, Outcome};
use crate::odds::budget::{Meter, too_large};
use crate::odds::model::graph::{COST_OF_A_STATE, COST_OF_A_TRANSITION, Footprint, Graph, NO_SET, UNSEEN};
use crate::odds::model::{Model, State};
use crate::{PerSide, Result, Side};

/// A state that is less likely than this on some turn is dropped.
const NEGLIGIBLE: f64 = 1e-18;
/// The bout is followed until no more than this share of it is still open.
const ALL_BUT: f64 = 1e-11;
/// A plan that stops at a horizon may leave this much open.
const MOST_LEFT_OPEN: f64 = 1e-6;
/// After each run of so many turns, it is judged whether the rest can be afforded.
const TURNS_BETWEEN_CHECKS: u32 = 1000;

/// The moves that a side has in a position, and the chance that he makes each.
pub(in crate::odds) type Choice = (Moves, Mix);

/// Something that happens in a bout, with some chance.
pub(in crate::odds) enum Passage<'a> {
    Turn(&'a PerSide<Choice>),
    /// It stops after so many turns. With no `outcome`, it has come to a stand-off that never ends.
    End {
        gauges: &'a [i32],
        lives: PerSide<i32>,
        outcome: Option<Outcome>,
        played: u32,
    },
}

/// A state in which some bouts begin, the turns that have been played by then, and the chance of that.
pub(in crate::odds) type Start = (State, u32, f64);

pub(in crate::odds) struct Flow<'a> {
    matchup: &'a Matchup,
    model: &'a mut Model,
    plan: &'a Plan,
    meter: &'a Meter<'a>,
    /// The number of the first turn, and the turn limit.
    first_turn: u32,
    limit: Option<u32>,
    graph: Graph,
    /// By its number, the chance that has come to each state and not yet gone on.
    chances: Vec<f64>,
    /// The states that have some: those in which the next turn begins, and those within this turn, by their step.
    positions: Vec<u32>,
    steps: BTreeMap<u32, Vec<u32>>,
    /// For each transition set, the choice of each side whose habit is folded into it.
    folded: Vec<Option<PerSide<Choice>>>,
    work: f64,
}

impl<'a> Flow<'a> {
    pub(in crate::odds) fn new(
        matchup: &'a Matchup,
        model: &'a mut Model,
        plan: &'a Plan,
        meter: &'a Meter<'a>,
    ) -> Self {
        let footprint = Footprint { passes: 0.0, bytes_of_a_state: 3 * size_of::<f64>(), bytes_of_a_transition: 0 };
        let (graph, (chances, positions, steps, folded, work)) =
            (Graph::new(model, &[], footprint), Default::default());
        let (first_turn, limit) = (matchup.setting.first_turn, matchup.limit);
        Self { matchup, model, plan, meter, first_turn, limit, graph, chances, positions, steps, folded, work }
    }

    /// For a bout of a career, which begins after so many turns of that.
    pub(super) fn after(self, turns: u32, meets_limit: bool) -> Self {
        Self { first_turn: self.first_turn.saturating_add(turns), limit: self.limit.filter(|_| meets_limit), ..self }
    }

    /// Shows `see` all that can happen, with its chance. Fails if the bout goes on for longer than can be followed.
    pub(in crate::odds) fn run(mut self, mut starts: Vec<Start>, mut see: impl FnMut(Passage<'_>, f64)) -> Result<()> {
        starts.sort_by_key(|&(_, played, _)| std::cmp::Reverse(played));
        let all: f64 = starts.iter().map(|(.., chance)| chance).sum();
        let (mut open, mut at_last_check) = (Vec::new(), all);
        for played in 0..=Bout::MOST_TURNS {
            while let Some((state, _, chance)) = starts.pop_if(|(_, due, _)| *due <= played) {
                self.arrive(state, chance);
            }
            open.clear();
            let numbers = std::mem::take(&mut self.positions);
            for (number, chance) in self.take(numbers) {
                let state = self.graph.states[number as usize];
                let outcome = self.model.outcome(state).or((self.limit == Some(played)).then_some(Outcome::Draw));
                if outcome.is_some() || self.plan.is_a_stand_off(state) {
                    see(
                        Passage::End { gauges: &self.model.mode(state).gauges, lives: state.lives, outcome, played },
                        chance,
                    );
                } else {
                    open.push((number, chance));
                }
            }
            let left: f64 = open.iter().map(|(_, chance)| chance).sum();
            let is_beyond_the_plan = played >= self.plan.served();
            if is_beyond_the_plan && left > MOST_LEFT_OPEN {
                break;
            } else if is_beyond_the_plan || (starts.is_empty() && left <= ALL_BUT * all) {
                return Ok(());
            }
            self.play_a_turn(&open, played, &mut see)?;
            let work = std::mem::take(&mut self.work);
            self.meter.advance(1.0 + work)?;
            if (played + 1) % TURNS_BETWEEN_CHECKS == 0 && self.limit.is_none() {
                let decay = libm::log(std::mem::replace(&mut at_last_check, left) / left).max(f64::EPSILON);
                let runs_to_go = libm::log(left / (ALL_BUT * all)) / decay;
                self.meter.check(runs_to_go * f64::from(TURNS_BETWEEN_CHECKS) * work)?;
            }
        }
        Err(too_large("the bout goes on for too long to be followed turn by turn".to_owned()))
    }

    fn play_a_turn(&mut self, open: &[(u32, f64)], played: u32, see: &mut impl FnMut(Passage<'_>, f64)) -> Result<()> {
        for &(number, chance) in open {
            let (state, set) = (self.graph.states[number as usize], self.set_of(number)?);
            let choices = self.choices(state, set, played)?;
            see(Passage::Turn(&choices), chance);
            let moves = self.model.sets[set].moves;
            let share = |side: Side, own: Option<usize>| own.map_or(1.0, |index| choices[side].1[index]);
            for (pair, made) in crate::duel::pairs(moves).enumerate() {
                self.go_on(state, set, pair, chance * share(Side::You, made.you) * share(Side::Foe, made.foe));
            }
        }
        while let Some((_, numbers)) = self.steps.pop_first() {
            for (number, chance) in self.take(numbers) {
                let set = self.set_of(number)?;
                self.go_on(self.graph.states[number as usize], set, 0, chance);
            }
        }
        Ok(())
    }

    fn choices(&mut self, state: State, set: usize, played: u32) -> Result<PerSide<Choice>> {
        let model = &*self.model;
        if self.folded.len() <= set {
            self.folded.resize(set + 1, None);
        }
        let mut choices = match &self.folded[set] {
            Some(known) => known.clone(),
            None => self.folded[set].insert(folded_choices(self.matchup, model, state)?).clone(),
        };
        let moves = model.sets[set].moves;
        for side in Side::BOTH.into_iter().filter(|&side| !moves[side].is_empty()) {
            let mix = match model.open_habit(side) {
                Some(habit) => {
                    let at = model.situation(state, self.first_turn.saturating_add(played));
                    let mix = model.mix(habit, &at, side, moves[side]);
                    self.work += model.account_for(&at)?;
                    mix?
                }
                None => {
                    let planned = self.plan.mix(model, state, played, side);
                    let mut mix = planned.ok_or_else(|| too_large("the play is not known so far ahead".to_owned()))?;
                    mix.slip(moves[side], model.setting.slips_of(side));
                    mix
                }
            };
            choices[side] = (moves[side], mix);
        }
        Ok(choices)
    }

    fn set_of(&mut self, number: u32) -> Result<usize> {
        self.work += COST_OF_A_STATE;
        match self.graph.sets[number as usize] {
            NO_SET => self.graph.expand(number, self.model, self.meter).map(|set| set as usize),
            known => Ok(known as usize),
        }
    }

    /// Sends `chance` on from `state`, by the transitions of one pair of moves.
    #[inline]
    fn go_on(&mut self, state: State, set: usize, pair: usize, chance: f64) {
        for index in self.model.sets[set].span(pair).take_while(|_| chance > 0.0) {
            let transition = self.model.sets[set].transitions[index];
            self.arrive(state.after(&transition), chance * transition.chance);
            self.work += COST_OF_A_TRANSITION;
        }
    }

    #[inline(always)]
    fn arrive(&mut self, state: State, chance: f64) {
        let mut number = self.graph.number(state);
        if number == UNSEEN {
            number = self.graph.add(state);
            self.chances.push(0.0);
        }
        if self.chances[number as usize] == 0.0 {
            match &self.model.mode(state).step {
                Some(step) => self.steps.entry(step.number).or_default().push(number),
                None => self.positions.push(number),
            }
        }
        self.chances[number as usize] += chance;
    }

    /// Takes the chance from each of these states.
    fn take(&mut self, mut numbers: Vec<u32>) -> Vec<(u32, f64)> {
        numbers.sort_unstable();
        let taken = numbers.into_iter().map(|number| (number, std::mem::take(&mut self.chances[number as usize])));
        taken.filter(|(_, chance)| *chance > NEGLIGIBLE).collect()
    }
}

/// The moves and the mix of each side whose habit is folded into the model. They are the same in all the states that
/// share a transition set, since what the habit read is part of that set's scope.
fn folded_choices(matchup: &Matchup, model: &Model, state: State) -> Result<PerSide<Choice>> {
    let (at, mut choices) = (model.situation(state, model.mode(state).turn), PerSide::<Choice>::default());
    for side in Side::BOTH.into_iter().filter(|&side| model.open_habit(side).is_none()) {
        if let Some(habit) = matchup.players[side].habit() {
            let available = model.available(&at, side)?;
            choices[side] = (available, model.mix(habit, &at, side, available)?);
        }
    }
    Ok(choices)
}
