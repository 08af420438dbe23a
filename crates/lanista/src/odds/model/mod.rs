//! The rules, compiled for two fighters into a Markov decision process, as far as it is needed.
//!
//! A [`State`] is a mode and the lives. A [`Mode`] is all else that can change, numbered as it is reached. A turn is
//! one step or a chain of them, and the states between the steps are states like any other. The rules are asked for
//! the transitions of a state, and note what they read of the lives. One [`TransitionSet`] then serves for all the
//! lives for which they would have given the same.
//!
//! The methods find states through a [`graph`] of those that can be reached, or on a [`grid`] where that is quicker.

mod census;
pub(super) mod graph;
pub(super) mod grid;
pub(super) mod opening;
pub(super) mod reach;
mod set_cache;
pub(super) mod sharing;
mod size;
mod state;
mod turn_cache;

use rustc_hash::FxHashMap;

use self::set_cache::SetCache;
use self::sharing::Guard;
pub(super) use self::state::{Mode, Query, State, Transition, TransitionSet};
use self::turn_cache::TurnCache;
use super::budget::{Meter, check_memory};
use crate::duel::{
    Branch, Choices, Fighter, Habit, Meaning, Mix, Moves, Outcome, Player, Position, Rules, Scope, Situation, Step,
    TurnCycle, pairs,
};
use crate::{ErrorKind, PerSide, Result, Side};

/// What it costs to ask the rules anything, and to number each outcome, both in units of a script's work. The third is
/// what one such unit costs on the meter.
const WORK_TO_ASK: u64 = 30;
const WORK_OF_A_BRANCH: u64 = 15;
const COST_OF_SCRIPT_WORK: f64 = 0.7;

/// The memory of a mode and of a transition set, each with its entry in the table that finds it.
const BYTES_OF_A_MODE: usize = 600;
const BYTES_OF_A_SET: usize = 200;

/// What a model is built for.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) rules: Rules,
    /// With the greatest lives that are asked about.
    pub(super) fighters: PerSide<Fighter>,
    pub(super) guard: Guard,
    /// The moves that you may make at all.
    pub(super) allowed: Moves,
    /// The chance, on each of your turns, that you make any available move in place of your tactic's.
    pub(super) slips: f64,
    pub(super) first_turn: u32,
    /// How many bouts like this one share the work of the question.
    pub(super) bouts: f64,
}

impl Setting {
    #[inline]
    pub(super) fn slips_of(&self, side: Side) -> f64 {
        if side == Side::You { self.slips } else { 0.0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) setting: Setting,
    /// The greatest life of each side.
    pub(super) most: PerSide<i32>,
    habits: PerSide<Option<Habit>>,
    /// Whether each side's habit is part of the transitions, so that he has no choice left.
    folded: PerSide<bool>,
    /// The turns that modes tell apart. It is `None` if each has modes of its own.
    cycle: Option<TurnCycle>,
    /// The gauges that nothing reads, and that are therefore kept at 0.
    unread: Vec<usize>,
    pub(super) modes: Vec<Mode>,
    numbers: FxHashMap<Mode, u32>,
    pub(super) sets: Vec<TransitionSet>,
    set_cache: SetCache,
    /// There if a named habit is folded in.
    turn_cache: Option<TurnCache>,
    transition_count: usize,
    script_work: u64,
    /// Whether any turn so far has had more than one step.
    has_steps: bool,
    branches: Vec<Branch>,
}

impl Model {
    /// `habits` are those that will be played on it. `cycle` must tell apart the turns that the rules and the `folded` habits do.
    pub(super) fn new(
        setting: Setting,
        habits: PerSide<Option<Habit>>,
        folded: PerSide<bool>,
        cycle: Option<TurnCycle>,
    ) -> Self {
        let outline = setting.rules.outline();
        let folds_a_script = |side: Side| folded[side] && matches!(habits[side], Some(Habit::Named(_)));
        Self {
            most: PerSide::from_fn(|side| setting.fighters[side].full[outline.life]),
            unread: outline.unread_gauges(PerSide::from_fn(|side| habits[side].as_slice())),
            turn_cache: Side::BOTH.into_iter().any(folds_a_script).then(TurnCache::default),
            setting,
            habits,
            folded,
            cycle,
            modes: Vec::new(),
            numbers: FxHashMap::default(),
            sets: Vec::new(),
            set_cache: SetCache::default(),
            transition_count: 0,
            script_work: 0,
            has_steps: false,
            branches: Vec::new(),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    /// The habit of `side`, if it is not folded in.
    pub(super) fn open_habit(&self, side: Side) -> Option<Habit> {
        self.habits[side].filter(|_| !self.folded[side])
    }

    /// Whether each mode belongs to one turn.
    pub(super) fn is_unrolled(&self) -> bool {
        self.cycle.is_none()
    }

    /// The turn number that modes have, `played` turns after the first.
    #[inline]
    pub(super) fn counter(&self, played: u32) -> u32 {
        self.counter_of(self.setting.first_turn.saturating_add(played))
    }

    #[inline]
    fn counter_of(&self, turn: u32) -> u32 {
        self.cycle.map_or(turn, |cycle| cycle.counter(turn))
    }

    #[inline]
    pub(super) fn mode(&self, state: State) -> &Mode {
        &self.modes[state.mode as usize]
    }

    /// How the bout has ended in `state`, if it has. Between two steps it has not, even if someone has no life left.
    #[inline]
    pub(super) fn outcome(&self, state: State) -> Option<Outcome> {
        let mode = self.mode(state);
        if mode.step.is_some() { None } else { Outcome::of(state.lives).or(mode.ending) }
    }

    pub(super) fn position(&self, state: State) -> Position {
        Position { gauges: self.mode(state).gauges.clone(), lives: state.lives }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.modes.len() * self.bytes_of_a_mode()
            + self.sets.len() * BYTES_OF_A_SET
            + self.transition_count * size_of::<Transition>()
    }

    /// A mode is stored twice, in `modes` and as a key of `numbers`, and the room for its gauges is rounded up.
    fn bytes_of_a_mode(&self) -> usize {
        BYTES_OF_A_MODE + 2 * size_of::<i32>() * self.rules().outline().gauges.len().next_power_of_two()
    }

    fn mode_at(&self, position: &Position, played: u32) -> Mode {
        self.tidied(Mode { gauges: position.gauges.clone(), turn: self.counter(played), step: None, ending: None })
    }

    /// Clears what can make no difference, so that equal modes get one number.
    fn tidied(&self, mut mode: Mode) -> Mode {
        self.unread.iter().for_each(|&gauge| mode.gauges[gauge] = 0);
        // Once the bout has ended, only attributes matter. The exception is `win_worth`, which may read any gauge: a
        // fallen foe makes a win of any ending, so nothing can be cleared for it.
        if mode.ending.is_some() && !self.rules().outline().has_win_worth {
            let lasts = |meaning| matches!(meaning, Meaning::Attribute(_));
            let gauges = mode.gauges.iter_mut().zip(&self.rules().outline().gauges);
            gauges.filter(|(_, gauge)| !lasts(gauge.meaning)).for_each(|(value, _)| *value = 0);
            mode.turn = 0;
        }
        mode
    }

    fn number(&mut self, mode: Mode) -> u32 {
        *self.numbers.entry(mode).or_insert_with_key(|mode| {
            self.has_steps |= mode.step.is_some();
            self.modes.push(mode.clone());
            self.modes.len() as u32 - 1
        })
    }

    /// The state of a position that stands `played` turns after the first.
    pub(super) fn state(&mut self, position: &Position, played: u32) -> State {
        State { mode: self.number(self.mode_at(position, played)), lives: position.lives }
    }

    /// [`Model::state`], if the model already has its mode.
    pub(super) fn find(&self, position: &Position, played: u32) -> Option<State> {
        let mode = *self.numbers.get(&self.mode_at(position, played))?;
        let within = Side::BOTH.into_iter().all(|side| position.lives[side] <= self.most[side]);
        within.then_some(State { mode, lives: position.lives })
    }

    /// What the rules see in `state`, on turn number `turn`. Give it to [`Model::account_for`] when they have read it.
    #[inline]
    pub(super) fn situation(&self, state: State, turn: u32) -> Situation<'_> {
        let Setting { rules, fighters, .. } = &self.setting;
        Situation::new(fighters, rules.outline().life, &self.mode(state).gauges, state.lives, turn)
    }

    /// What the rules say that your win in `state` is worth.
    pub(super) fn win_worth(&self, state: State, meter: &Meter<'_>) -> Result<f64> {
        let at = self.situation(state, self.mode(state).turn.saturating_sub(1));
        let worth = self.rules().win_worth(&at);
        meter.advance(self.account_for(&at)?).and(worth)
    }

    /// The work that reading `at` has cost. Fails if what was read does not hold for all who share the model.
    #[inline]
    pub(super) fn account_for(&self, at: &Situation<'_>) -> Result<f64> {
        self.setting.guard.check(at.read_full_life())?;
        Ok(at.work() as f64 * COST_OF_SCRIPT_WORK)
    }

    pub(super) fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        let available = self.rules().available(at, side)?;
        Ok(if side == Side::You { available.restricted_to(self.setting.allowed) } else { available })
    }

    /// The chance that `side` makes each of the `available` moves, by his `habit` or by a slip.
    pub(super) fn mix(&self, habit: Habit, at: &Situation<'_>, side: Side, available: Moves) -> Result<Mix> {
        let mut mix = self.rules().mix(habit, at, side, available)?;
        mix.slip(available, self.setting.slips_of(side));
        Ok(mix)
    }

    /// Where the first step of `moves` can lead from `state`, and how likely each is.
    pub(super) fn successors(&mut self, state: State, moves: Choices, meter: &Meter<'_>) -> Result<Vec<(State, f64)>> {
        let (mut branches, turn) = (Vec::new(), self.mode(state).turn);
        let at = self.situation(state, turn);
        let listed = self.rules().step(&at, &Step::new(0, moves), &mut branches);
        meter.advance(self.account_for(&at)?).and(listed)?;
        let transitions = branches.into_iter().map(|branch| self.transition(turn, 0, branch));
        Ok(transitions.map(|transition| (state.after(&transition), transition.chance)).collect())
    }

    fn transition(
        &mut self,
        turn: u32,
        pair: u32,
        Branch { chance, wounds, ending, gauges, next }: Branch,
    ) -> Transition {
        let turn = if next.is_some() { turn } else { self.counter_of(turn.saturating_add(1)) };
        let mode = self.number(self.tidied(Mode { gauges, turn, step: next.filter(|_| ending.is_none()), ending }));
        Transition { mode, pair, wounds: PerSide::from_fn(|side| wounds[side].min(self.most[side])), chance }
    }

    /// The number of the transition set of an open state.
    #[inline]
    pub(super) fn set_of(&mut self, state: State, meter: &Meter<'_>) -> Result<u32> {
        self.set_cache.find(state).map_or_else(|| self.compile(state, meter).1, Ok)
    }

    /// [`Model::set_of`], with the lives for which the same set or the same error holds.
    fn set_and_scope(&mut self, state: State, meter: &Meter<'_>) -> (Scope, Result<u32>) {
        match self.set_cache.find(state) {
            Some(known) => (self.sets[known as usize].scope, Ok(known)),
            None => self.compile(state, meter),
        }
    }

    #[cold]
    fn compile(&mut self, state: State, meter: &Meter<'_>) -> (Scope, Result<u32>) {
        let (mut branches, mut turn_cache) = (std::mem::take(&mut self.branches), self.turn_cache.take());
        branches.clear();
        let at = self.situation(state, self.mode(state).turn);
        let listed = match &self.mode(state).step {
            Some(step) => {
                at.spend(WORK_TO_ASK);
                self.rules().step(&at, step, &mut branches).map(|()| (PerSide::default(), vec![branches.len() as u32]))
            }
            None => self.list_each_pair(&at, turn_cache.as_mut(), &mut branches, meter),
        };
        at.spend(WORK_OF_A_BRANCH * branches.len() as u64);
        let (mut scope, work, cost) = (at.scope(), at.work(), self.account_for(&at));
        scope.most = PerSide::from_fn(|side| scope.most[side].min(self.most[side]));
        (self.turn_cache, self.script_work) = (turn_cache, self.script_work + work);
        let checked = cost.and_then(|cost| meter.advance(cost)).and(check_memory(self.bytes() as f64)).and(listed);
        let set = checked.map(|(moves, ends)| self.add_set(state, scope, moves, ends, &mut branches));
        self.branches = branches;
        (scope, set)
    }

    fn add_set(
        &mut self,
        state: State,
        scope: Scope,
        moves: PerSide<Moves>,
        mut ends: Vec<u32>,
        branches: &mut Vec<Branch>,
    ) -> u32 {
        let (turn, mut transitions) = (self.mode(state).turn, Vec::with_capacity(branches.len()));
        let (mut listed, mut taken) = (branches.drain(..), 0);
        for (end, pair) in ends.iter_mut().zip(0..) {
            let first = transitions.len();
            for branch in listed.by_ref().take(*end as usize - taken) {
                let transition = self.transition(turn, pair, branch);
                let wounds = PerSide::from_fn(|side| transition.wounds[side].min(scope.most[side]));
                transitions.push(Transition { wounds, ..transition });
            }
            state::merge(&mut transitions, first);
            (taken, *end) = (*end as usize, transitions.len() as u32);
        }
        transitions.shrink_to_fit();
        self.transition_count += transitions.len();
        self.set_cache.add(state.mode, scope, self.sets.len() as u32);
        self.sets.push(TransitionSet { mode: state.mode, scope, moves, ends, transitions });
        self.sets.len() as u32 - 1
    }

    /// Lists the branches of each row and column in turn. Gives the moves that have their own, and where each pair ends.
    fn list_each_pair(
        &self,
        at: &Situation<'_>,
        mut turn_cache: Option<&mut TurnCache>,
        all: &mut Vec<Branch>,
        meter: &Meter<'_>,
    ) -> Result<(PerSide<Moves>, Vec<u32>)> {
        let (mut apart, mut together) = (PerSide::<Moves>::default(), PerSide::<Vec<(Option<usize>, f64)>>::default());
        for side in Side::BOTH {
            let available = self.available(at, side)?;
            match self.habits[side].filter(|_| self.folded[side] && !available.is_empty()) {
                Some(habit) => {
                    let mix = self.mix(habit, at, side, available)?;
                    together[side] = available.played_by(&mix).iter().map(|index| (Some(index), mix[index])).collect();
                }
                None => apart[side] = available,
            }
        }
        let shares = |side: Side, own: Option<usize>| {
            together[side].iter().copied().chain(together[side].is_empty().then_some((own, 1.0)))
        };
        let (mut ends, mut branches) = (Vec::new(), Vec::new());
        for PerSide { you: row, foe: column } in pairs(apart) {
            for (you, your_share) in shares(Side::You, row) {
                for (foe, his_share) in shares(Side::Foe, column) {
                    at.spend(WORK_TO_ASK);
                    match &mut turn_cache {
                        Some(cache) => cache.first_step(self.rules(), at, PerSide { you, foe }, &mut branches)?,
                        None => self.rules().step(at, &Step::new(0, PerSide { you, foe }), &mut branches)?,
                    }
                    meter.check(at.work() as f64 * COST_OF_SCRIPT_WORK)?;
                    check_memory((4 * all.len() * size_of::<Branch>()) as f64)?;
                    let weighted = |branch: Branch| Branch { chance: branch.chance * your_share * his_share, ..branch };
                    all.extend(branches.drain(..).map(weighted));
                }
            }
            ends.push(all.len() as u32);
        }
        Ok((apart, ends))
    }
}

/// The cycle of turns that the rules and these `players` tell apart, unless every turn may differ.
pub(super) fn cycle_of(rules: &Rules, players: impl IntoIterator<Item = Player>) -> Option<TurnCycle> {
    players
        .into_iter()
        .try_fold(rules.outline().cycle_of_the_rules()?, |cycle, player| cycle.and(rules.cycle_of(player)?))
}

/// Turns a fault of the rules into `None`.
pub(super) fn tolerate<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Rules => Ok(None),
        other => other.map(Some),
    }
}
