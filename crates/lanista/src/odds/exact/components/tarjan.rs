//! Finds the states that can be reached, and their strongly connected components, by Tarjan's depth-first search.
//!
//! States that can lead to each other form a component. The search finishes each after all that it can lead to.

use std::ops::Range;

use crate::Result;
use crate::odds::budget::Meter;
use crate::odds::model::graph::{Footprint, Graph, UNSEEN};
use crate::odds::model::{Model, Query, State};

/// In the mark of a state whose component is whole. The other bits are then its level.
const FINISHED: u32 = 1 << 31;

/// The open states of a graph, component by component. Each component leads only to earlier ones.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Components {
    pub(in crate::odds) graph: Graph,
    /// Within a component, a state comes after most of those that it leads to.
    pub(super) order: Vec<u32>,
    /// Where each component ends in `order`, and its level: it leads only to components of lower levels.
    pub(super) ends: Vec<(u32, u32)>,
    /// The place of each open state in `order`. That of a finished one is beyond its end.
    pub(super) places: Vec<u32>,
}

/// A state whose transitions are being followed.
struct Frame {
    number: u32,
    set: u32,
    followed: usize,
    /// The least and the greatest mark of the states that they lead to.
    least: u32,
    greatest: u32,
}

struct Search {
    found: Components,
    /// Until a state is finished, its mark is the earliest state that it is known to lead to.
    marks: Vec<u32>,
    path: Vec<Frame>,
    /// States that have been left, whose component is not yet whole.
    pending: Vec<u32>,
}

impl Components {
    pub(in crate::odds) fn find(
        model: &mut Model,
        queries: &[Query],
        footprint: Footprint,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let (order, ends, places, marks, path, pending) = Default::default();
        let found = Self { graph: Graph::new(model, queries, footprint), order, ends, places };
        let mut search = Search { found, marks, path, pending };
        for query in queries {
            if search.found.graph.number(query.state) == UNSEEN {
                search.run(query.state, model, meter)?;
            }
        }
        let Search { mut found, marks: mut places, .. } = search;
        found.order.iter().zip(0..).for_each(|(&number, place)| places[number as usize] = place);
        found.places = places;
        Ok(found)
    }

    /// The components of each level, from the lowest.
    pub(super) fn by_level(&self) -> Vec<Vec<u32>> {
        let mut levels = vec![Vec::new(); self.ends.iter().map(|&(_, level)| level as usize + 1).max().unwrap_or(0)];
        self.ends.iter().zip(0..).for_each(|(&(_, level), component)| levels[level as usize].push(component));
        levels
    }

    /// Splits some `components` into runs that each have about so much `work`.
    pub(super) fn tasks<'a>(&'a self, components: &'a [u32], work: f64) -> impl Iterator<Item = &'a [u32]> {
        let (wanted, mut states) = ((work * self.order.len() as f64 / self.graph.cost()) as usize, 0);
        components.split_inclusive(move |&component| {
            states += self.span(component as usize).len();
            states >= wanted && std::mem::take(&mut states) > 0
        })
    }

    /// Where one component lies in `order`.
    #[inline]
    pub(super) fn span(&self, component: usize) -> Range<usize> {
        component.checked_sub(1).map_or(0, |earlier| self.ends[earlier].0 as usize)..self.ends[component].0 as usize
    }
}

impl Search {
    fn run(&mut self, root: State, model: &mut Model, meter: &Meter<'_>) -> Result<()> {
        self.enter(root, model, meter)?;
        while let Some(frame) = self.path.last_mut() {
            let (graph, marks) = (&self.found.graph, &self.marks[..]);
            let (state, mut unseen) = (graph.states[frame.number as usize], None);
            let (mut least, mut greatest, mut followed) = (frame.least, frame.greatest, frame.followed);
            for transition in &model.sets[frame.set as usize].transitions[followed..] {
                let Some(&mark) = marks.get(graph.number(state.after(transition)) as usize) else {
                    unseen = Some(state.after(transition));
                    break;
                };
                (least, greatest, followed) = (least.min(mark), greatest.max(mark), followed + 1);
            }
            (frame.least, frame.greatest, frame.followed) = (least, greatest, followed);
            match unseen {
                Some(next) => self.enter(next, model, meter)?,
                None => self.leave(),
            }
        }
        Ok(())
    }

    #[inline]
    fn enter(&mut self, state: State, model: &mut Model, meter: &Meter<'_>) -> Result<()> {
        let number = self.found.graph.add(state);
        if model.outcome(state).is_some() {
            self.marks.push(FINISHED);
            return Ok(());
        }
        self.marks.push(number);
        let set = self.found.graph.expand(number, model, meter)?;
        self.path.push(Frame { number, set, followed: 0, least: number, greatest: FINISHED });
        Ok(())
    }

    #[inline]
    fn leave(&mut self) {
        let Some(Frame { number, least, greatest, .. }) = self.path.pop() else { return };
        if least < number {
            // It is in the component of an earlier state, whose level must cover what it leads to.
            self.marks[number as usize] = least;
            self.pending.push(number);
            self.path.last_mut().into_iter().for_each(|parent| parent.greatest = parent.greatest.max(greatest));
            return;
        }
        let first = self.pending.iter().rposition(|&other| other < number).map_or(0, |last_outside| last_outside + 1);
        for member in self.pending.drain(first..).chain([number]) {
            self.marks[member as usize] = greatest + 1;
            self.found.order.push(member);
        }
        self.found.ends.push((self.found.order.len() as u32, greatest + 1 - FINISHED));
    }
}
