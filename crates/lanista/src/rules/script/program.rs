//! A version 2 rule file, checked and ready to run.

use std::sync::OnceLock;

use super::flow_chart::FlowChart;
use super::language::{Body, Facts, Formula, Purpose, Vocabulary, comments};
use super::origin::Origin;
use crate::duel::Outline;
use crate::{PerSide, Side};

/// A script or a formula, and where it was written.
#[derive(Debug)]
pub(super) struct Script<T> {
    pub(super) body: T,
    pub(super) origin: Origin,
    chart: OnceLock<FlowChart>,
}

impl<T> Script<T> {
    pub(super) fn new(body: T, origin: Origin) -> Self {
        Self { body, origin, chart: OnceLock::new() }
    }
}

impl Script<Body> {
    /// It is laid out when it is first listed.
    pub(super) fn chart(&self, program: &Program) -> &FlowChart {
        self.chart.get_or_init(|| FlowChart::new(&self.body, &program.outline, program.words.as_in_0_2))
    }
}

/// A move or a reward.
#[derive(Debug)]
pub(super) struct ActionRules {
    pub(super) side: Option<Side>,
    /// If it has a limit, the gauge of the uses that each side has left.
    pub(super) uses: Option<PerSide<usize>>,
    pub(super) when: Option<Script<Formula>>,
    pub(super) does: Option<Script<Body>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turns {
    Together,
    InOrder,
    /// The gauge that says whose go it is. From an `again` to the end of its turn, it has [`AGAIN`] added.
    Alternate {
        mover: usize,
    },
}

const AGAIN: i32 = 2;

#[derive(Debug)]
pub(super) enum First {
    Side(Side),
    Higher(Box<Script<Formula>>),
}

#[derive(Debug)]
pub(super) struct Program {
    /// Without the fighters, who are read with its help.
    pub(super) outline: Outline,
    /// For each attribute but life, its gauges if a bout can change it.
    pub(super) attribute_gauges: Vec<Option<PerSide<usize>>>,
    pub(super) words: Vocabulary,
    /// Where each of the functions among those was written.
    pub(super) functions: Vec<Origin>,
    pub(super) turns: Turns,
    pub(super) first: First,
    pub(super) clash: Option<Script<Body>>,
    pub(super) upkeep: Option<Script<Body>>,
    /// Whether the upkeep changes only counters, and nothing reads those once someone has fallen.
    pub(super) upkeep_only_counts: bool,
    pub(super) win_worth: Option<Script<Formula>>,
    pub(super) moves: Vec<ActionRules>,
    pub(super) habits: Vec<Script<Body>>,
    pub(super) recovery: Option<Script<Body>>,
    pub(super) rewards: Vec<ActionRules>,
    /// What each script and formula was found to do as it was read.
    pub(super) facts: Vec<(Purpose, Origin, Facts)>,
}

impl Program {
    /// The side whose go it is, where turns alternate.
    #[inline]
    pub(super) fn mover(&self, gauges: &[i32]) -> Option<Side> {
        let Turns::Alternate { mover } = self.turns else { return None };
        Some(Side::BOTH[(gauges[mover] & !AGAIN) as usize])
    }

    pub(super) fn go_again(&self, gauges: &mut [i32]) {
        if let Turns::Alternate { mover } = self.turns {
            gauges[mover] |= AGAIN;
        }
    }

    #[inline]
    pub(super) fn goes_again(&self, gauges: &[i32]) -> bool {
        matches!(self.turns, Turns::Alternate { mover } if gauges[mover] >= AGAIN)
    }

    #[inline]
    pub(super) fn end_the_go(&self, gauges: &mut [i32]) {
        if let Turns::Alternate { mover } = self.turns {
            gauges[mover] = if gauges[mover] >= AGAIN { gauges[mover] - AGAIN } else { 1 - gauges[mover] };
        }
    }

    /// Where in the user's file its scripts have comments.
    pub(super) fn comments(&self) -> Vec<std::ops::Range<usize>> {
        let in_script = |origin: &Origin| {
            comments(origin.own_text()).iter().filter_map(|span| origin.in_file(span)).collect::<Vec<_>>()
        };
        let origins = self.facts.iter().map(|(_, origin, _)| origin).chain(&self.functions);
        origins.filter(|origin| origin.own_text().contains('#')).flat_map(in_script).collect()
    }

    /// The scripts of a turn.
    pub(super) fn turn_scripts(&self) -> impl Iterator<Item = &Script<Body>> {
        self.moves.iter().flat_map(|action| &action.does).chain(&self.clash).chain(&self.upkeep)
    }

    /// The scripts that run between bouts.
    pub(super) fn rests(&self) -> impl Iterator<Item = &Script<Body>> {
        self.rewards.iter().flat_map(|action| &action.does).chain(&self.recovery)
    }
}
