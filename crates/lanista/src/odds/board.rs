//! The rules compiled for two fighters, as far as they are needed.
//!
//! A position is a mode and two lives. A mode is all else that can change, numbered as it is reached. What a turn
//! can do is a pattern of jumps, and one pattern is painted over all the lives for which the rules would give it.

use rustc_hash::FxHashMap;

use super::family::Sharing;
use super::recall::Recall;
use super::repertoire::Repertoire;
use super::work::{MOST_JUMPS, MOST_MODES, MOST_POSITIONS, MOST_SCRIPT_STEPS, Meter, check_positions};
use crate::duel::{
    Branch, Choices, Fighter, Gauges, Habit, Meaning, Moves, Outcome, Position, Rules, Scope, Situation,
};
use crate::{Error, ErrorKind, PerSide, Result, Side};

const UNSEEN: u32 = u32::MAX;
const FAULTY: u32 = u32::MAX - 1;

/// Steps of a script that asking the rules anything is counted as, and steps of the meter that each is worth.
const STEPS_TO_ASK: u64 = 8;
const SCRIPT_STEP_COST: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mode {
    pub(super) gauges: Gauges,
    /// How the bout has ended, unless someone has fallen.
    pub(super) ending: Option<Outcome>,
    /// The turn number, where the rules read it. Otherwise all modes have the first.
    pub(super) turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) mode: u32,
    pub(super) lives: PerSide<i32>,
}

/// One outcome of a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub(super) mode: u32,
    pub(super) wounds: PerSide<i32>,
    pub(super) chance: f64,
}

impl Place {
    #[inline]
    pub(super) fn after(self, jump: &Jump) -> Self {
        Self { mode: jump.mode, lives: PerSide::from_fn(|side| (self.lives[side] - jump.wounds[side]).max(0)) }
    }
}

/// The jumps of each pair of moves: a row for each of yours, and a column for each of his.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) mode: u32,
    pub(super) scope: Scope,
    /// A side who passes, or whose habit is folded in, has none, and so one row or column.
    pub(super) moves: PerSide<Moves>,
    /// Where the jumps of each pair end, row by row.
    pub(super) ends: Vec<u32>,
    pub(super) jumps: Vec<Jump>,
}

impl Pattern {
    #[inline]
    pub(super) fn shape(&self) -> PerSide<usize> {
        PerSide::from_fn(|side| self.moves[side].len().max(1))
    }

    /// Where the jumps of one pair are.
    #[inline]
    pub(super) fn span(&self, pair: usize) -> std::ops::Range<usize> {
        pair.checked_sub(1).map_or(0, |earlier| self.ends[earlier] as usize)..self.ends[pair] as usize
    }
}

/// What a board is built for.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) rules: Rules,
    /// With the greatest lives that are asked about.
    pub(super) fighters: PerSide<Fighter>,
    pub(super) sharing: Sharing,
    /// The moves that you may make at all.
    pub(super) allowed: Moves,
    pub(super) first_turn: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) setting: Setting,
    /// The greatest life of each side.
    pub(super) most: PerSide<i32>,
    /// The habits whose mixes are part of the patterns.
    folded: PerSide<Option<Habit>>,
    /// The gauges that nothing reads, and that are therefore kept at 0.
    pub(super) forgotten: Vec<usize>,
    pub(super) modes: Vec<Mode>,
    numbers: FxHashMap<Mode, u32>,
    /// The pattern of each cell. Cells run along your life from 0, then his, then the mode.
    painted: Vec<u32>,
    pub(super) patterns: Vec<Pattern>,
    jump_count: usize,
    script_steps: u64,
    branches: Vec<Branch>,
    /// There if a named habit is folded in.
    recall: Option<Recall>,
    /// There if the same foe is met on other boards too. It is handed on from each to the next.
    pub(super) repertoire: Option<Repertoire>,
}

impl Board {
    /// `habits` are those that will be played on it, and the `folded` ones must not read the turn.
    pub(super) fn new(setting: Setting, habits: PerSide<Option<Habit>>, folded: PerSide<bool>) -> Result<Self> {
        let outline = setting.rules.outline();
        let most = PerSide::from_fn(|side| setting.fighters[side].full[outline.life]);
        check_positions(f64::from(most.you) * f64::from(most.foe))?;
        let habit_reads = |reader: Side, owner: Side| match habits[reader] {
            Some(Habit::Named(index)) => outline.habits[index].reads_last[usize::from(reader != owner)],
            _ => false,
        };
        let is_unread = |&index: &usize| match (outline.gauges[index].meaning, outline.gauges[index].holder) {
            (Meaning::LastMove { read_by_rules: false }, crate::duel::Holder::One(owner)) => {
                !habit_reads(Side::You, owner) && !habit_reads(Side::Foe, owner)
            }
            _ => false,
        };
        Ok(Self {
            most,
            folded: PerSide::from_fn(|side| habits[side].filter(|_| folded[side])),
            forgotten: (0..outline.gauges.len()).filter(is_unread).collect(),
            setting,
            modes: Vec::new(),
            numbers: FxHashMap::default(),
            painted: Vec::new(),
            patterns: Vec::new(),
            jump_count: 0,
            script_steps: 0,
            branches: Vec::new(),
            recall: Side::BOTH
                .into_iter()
                .any(|side| folded[side] && matches!(habits[side], Some(Habit::Named(_))))
                .then(Recall::default),
            repertoire: None,
        })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    /// Whether each mode belongs to one turn.
    pub(super) fn is_unrolled(&self) -> bool {
        self.rules().outline().reads_turn
    }

    pub(super) fn cell_count(&self) -> usize {
        self.painted.len()
    }

    #[inline]
    pub(super) fn cell(&self, place: Place) -> usize {
        let row = place.mode as usize * (self.most.foe as usize + 1) + place.lives.foe as usize;
        row * (self.most.you as usize + 1) + place.lives.you as usize
    }

    #[inline]
    pub(super) fn outcome(&self, place: Place) -> Option<Outcome> {
        Outcome::of(place.lives).or_else(|| self.modes[place.mode as usize].ending)
    }

    fn mode_of(&self, mut gauges: Gauges, ending: Option<Outcome>, played: u32) -> Mode {
        self.forgotten.iter().for_each(|&gauge| gauges[gauge] = 0);
        let turn = self.setting.first_turn + if self.is_unrolled() && ending.is_none() { played } else { 0 };
        if ending.is_some() {
            // Only your attributes outlast the bout.
            let lasting: Gauges =
                self.rules().outline().attribute_gauges(Side::You).map(|(gauge, _)| gauge as i32).collect();
            gauges.iter_mut().zip(0..).filter(|(_, index)| !lasting.contains(index)).for_each(|(value, _)| *value = 0);
        }
        Mode { gauges, ending, turn }
    }

    fn number(&mut self, mode: Mode) -> Result<u32> {
        if let Some(&known) = self.numbers.get(&mode) {
            return Ok(known);
        }
        let plane = (self.most.you as usize + 1) * (self.most.foe as usize + 1);
        let open_cells = (self.modes.len() + 1) as f64 * f64::from(self.most.you) * f64::from(self.most.foe);
        if open_cells > MOST_POSITIONS || self.modes.len() >= MOST_MODES {
            return Err(self.too_large());
        }
        self.painted.resize(self.painted.len() + plane, UNSEEN);
        self.numbers.insert(mode.clone(), self.modes.len() as u32);
        self.modes.push(mode);
        Ok(self.modes.len() as u32 - 1)
    }

    /// The place of a position that stands `played` turns after the first.
    pub(super) fn place(&mut self, position: &Position, played: u32) -> Result<Place> {
        Ok(Place { mode: self.number(self.mode_of(position.gauges.clone(), None, played))?, lives: position.lives })
    }

    /// [`Board::place`], if the board already has it.
    pub(super) fn find(&self, position: &Position, played: u32) -> Option<Place> {
        let mode = *self.numbers.get(&self.mode_of(position.gauges.clone(), None, played))?;
        let within = Side::BOTH.into_iter().all(|side| position.lives[side] <= self.most[side]);
        within.then_some(Place { mode, lives: position.lives })
    }

    /// What the rules see at `place`, on turn number `turn`. Give it to [`Board::account_for`] when they have read it.
    #[inline]
    pub(super) fn situation(&self, place: Place, turn: u32) -> Situation<'_> {
        let Setting { rules, fighters, .. } = &self.setting;
        Situation::new(fighters, rules.outline().life, &self.modes[place.mode as usize].gauges, place.lives, turn)
    }

    /// The steps of the meter that reading `at` has cost. Fails if what was read does not hold for the whole board.
    #[inline]
    pub(super) fn account_for(&self, at: &Situation<'_>) -> Result<f64> {
        self.setting.sharing.check(at.read_full_life())?;
        Ok(at.work() as f64 * SCRIPT_STEP_COST)
    }

    pub(super) fn available(&self, at: &Situation<'_>, side: Side) -> Result<Moves> {
        let available = self.rules().available(at, side)?;
        let allowed = available.among(if side == Side::You { self.setting.allowed } else { Moves::ALL });
        // A ban that would leave him no move is lifted.
        Ok(if allowed.is_empty() { available } else { allowed })
    }

    /// Where `moves` can lead from `place`, and how likely each is.
    pub(super) fn successors(&mut self, place: Place, moves: Choices, meter: &Meter<'_>) -> Result<Vec<(Place, f64)>> {
        let (mut branches, turn) = (std::mem::take(&mut self.branches), self.modes[place.mode as usize].turn);
        let at = self.situation(place, turn);
        let listed = self.rules().outcomes(&at, moves, &mut branches);
        meter.advance(self.account_for(&at)?).and(listed)?;
        let reached =
            branches.drain(..).map(|branch| self.jump(turn, branch).map(|jump| (place.after(&jump), jump.chance)));
        let reached = reached.collect();
        self.branches = branches;
        reached
    }

    fn jump(&mut self, turn: u32, Branch { chance, wounds, ending, gauges }: Branch) -> Result<Jump> {
        let mode = self.number(self.mode_of(gauges, ending, turn - self.setting.first_turn + 1))?;
        Ok(Jump { mode, wounds: PerSide::from_fn(|side| wounds[side].min(self.most[side])), chance })
    }

    /// The pattern of an open place, if it has been worked out and the rules have no fault there.
    #[inline]
    pub(super) fn known_pattern(&self, place: Place) -> Option<usize> {
        Some(self.painted[self.cell(place)]).filter(|&pattern| pattern < FAULTY).map(|pattern| pattern as usize)
    }

    /// The number of the pattern of an open place.
    #[inline]
    pub(super) fn pattern_at(&mut self, place: Place, meter: &Meter<'_>) -> Result<usize> {
        self.known_pattern(place).map_or_else(|| self.paint(place, meter), Ok)
    }

    /// Works out every open place of a mode. Not all can be reached, so a fault of the rules is only reported.
    pub(super) fn paint_plane(&mut self, mode: u32, meter: &Meter<'_>) -> Result<bool> {
        let mut faultless = true;
        for foe in 1..=self.most.foe {
            let mut you = 1;
            while you <= self.most.you {
                let place = Place { mode, lives: PerSide { you, foe } };
                let pattern = if self.painted[self.cell(place)] == FAULTY {
                    None
                } else {
                    tolerate(self.pattern_at(place, meter))?
                };
                faultless &= pattern.is_some();
                you = 1 + pattern.map_or(you, |pattern| self.patterns[pattern].scope.most.you);
            }
        }
        Ok(faultless)
    }

    #[cold]
    fn paint(&mut self, place: Place, meter: &Meter<'_>) -> Result<usize> {
        let (mut branches, turn) = (std::mem::take(&mut self.branches), self.modes[place.mode as usize].turn);
        let mut recall = self.recall.take();
        let at = self.situation(place, turn);
        let listed = self.list(&at, recall.as_mut(), &mut branches);
        let (mut scope, steps, cost) = (at.scope(), at.work(), self.account_for(&at)?);
        self.recall = recall;
        scope.most = PerSide::from_fn(|side| scope.most[side].min(self.most[side]));
        meter.advance(cost)?;
        self.script_steps += steps;
        if self.script_steps > MOST_SCRIPT_STEPS || self.jump_count > MOST_JUMPS {
            return Err(self.too_large());
        }
        let (moves, ends) = listed.inspect_err(|_| self.fill(place.mode, scope, FAULTY))?;
        let mut pattern = Pattern { mode: place.mode, scope, moves, ends, jumps: Vec::with_capacity(branches.len()) };
        let mut listed = branches.drain(..);
        let mut taken = 0;
        for end in &mut pattern.ends {
            let first = pattern.jumps.len();
            for branch in listed.by_ref().take(*end as usize - taken) {
                let jump = self.jump(turn, branch)?;
                pattern
                    .jumps
                    .push(Jump { wounds: PerSide::from_fn(|side| jump.wounds[side].min(scope.most[side])), ..jump });
            }
            taken = *end as usize;
            merge(&mut pattern.jumps, first);
            *end = pattern.jumps.len() as u32;
        }
        drop(listed);
        self.branches = branches;
        self.jump_count += pattern.jumps.len() + STEPS_TO_ASK as usize;
        self.patterns.push(pattern);
        self.fill(place.mode, scope, self.patterns.len() as u32 - 1);
        Ok(self.patterns.len() - 1)
    }

    /// Lists the branches of each row and column in turn. Gives the moves that have their own, and where each pair ends.
    fn list(
        &self,
        at: &Situation<'_>,
        mut recall: Option<&mut Recall>,
        all: &mut Vec<Branch>,
    ) -> Result<(PerSide<Moves>, Vec<u32>)> {
        let (mut apart, mut together) = (PerSide::<Moves>::default(), PerSide::<Vec<(Option<usize>, f64)>>::default());
        for side in Side::BOTH {
            let available = self.available(at, side)?;
            match self.folded[side].filter(|_| !available.is_empty()) {
                Some(habit) => {
                    let mix = self.rules().mix(habit, at, side, available)?;
                    together[side] = available.played_by(&mix).iter().map(|index| (Some(index), mix[index])).collect();
                }
                None => apart[side] = available,
            }
        }
        let shares = |side: Side, own: Option<usize>| {
            together[side].iter().copied().chain(together[side].is_empty().then_some((own, 1.0)))
        };
        let (mut ends, mut branches) = (Vec::new(), Vec::new());
        for (row, column) in apart.you.or_pass().flat_map(|row| apart.foe.or_pass().map(move |column| (row, column))) {
            for (you, your_share) in shares(Side::You, row) {
                for (foe, his_share) in shares(Side::Foe, column) {
                    at.spend(STEPS_TO_ASK);
                    match &mut recall {
                        Some(recall) => recall.outcomes(self.rules(), at, PerSide { you, foe }, &mut branches)?,
                        None => self.rules().outcomes(at, PerSide { you, foe }, &mut branches)?,
                    }
                    if at.work() + self.script_steps > MOST_SCRIPT_STEPS || all.len() > MOST_JUMPS / 4 {
                        return Err(self.too_large());
                    }
                    all.extend(
                        branches
                            .drain(..)
                            .map(|branch| Branch { chance: branch.chance * your_share * his_share, ..branch }),
                    );
                }
            }
            ends.push(all.len() as u32);
        }
        Ok((apart, ends))
    }

    fn fill(&mut self, mode: u32, scope: Scope, pattern: u32) {
        for foe in scope.least.foe..=scope.most.foe {
            let [first, last] =
                [scope.least.you, scope.most.you].map(|you| self.cell(Place { mode, lives: PerSide { you, foe } }));
            self.painted[first..=last].fill(pattern);
        }
    }
}

/// Joins those of the jumps from `first` on that land alike.
fn merge(jumps: &mut Vec<Jump>, first: usize) {
    let key = |jump: &Jump| (jump.mode, jump.wounds.foe, jump.wounds.you);
    jumps[first..].sort_unstable_by_key(|jump| (key(jump), jump.chance.to_bits()));
    let mut kept = first;
    for index in first..jumps.len() {
        if kept > first && key(&jumps[kept - 1]) == key(&jumps[index]) {
            jumps[kept - 1].chance += jumps[index].chance;
        } else {
            jumps[kept] = jumps[index];
            kept += 1;
        }
    }
    jumps.truncate(kept);
}

/// Turns a fault of the rules into `None`.
pub(super) fn tolerate<T>(result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Rules => Ok(None),
        other => other.map(Some),
    }
}
