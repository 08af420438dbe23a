//! Places that can all lead to each other, solved by improving a policy until nothing is better.

use std::ops::Range;

use super::{ENDLESS, Report};
use crate::Result;
use crate::odds::TIE;
use crate::odds::finding::Chances;
use crate::odds::lanes::add_lanes;
use crate::odds::work::Meter;

/// A gap between floor and ceiling at which iteration stops.
pub(super) const SETTLED: f64 = 1e-11;

/// A group of up to this many is solved by elimination. A larger one is iterated, but up to the second size it is
/// eliminated after all if that does not settle.
const SMALL: usize = 100;
const LARGEST_ELIMINATED: usize = 1000;

/// A gain of less than this share is rounding.
const ROUNDING: f64 = 1e-14;
const MOST_IMPROVEMENTS: usize = 500;

/// What an option gets from the jumps that leave the group: sums, each weighted by its jump's chance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) chance: f64,
    pub(super) worth: f64,
    length: f64,
    chances: Chances,
}

impl Exit {
    #[inline]
    pub(super) fn add(&mut self, chance: f64, worth: f64, report: Option<&Report>) {
        self.chance += chance;
        self.worth += chance * worth;
        if let Some(report) = report {
            self.length += chance * report.length;
            self.chances.add(chance, &report.chances);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) exit: Exit,
    links: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Group {
    /// The jumps within the group: to which member, and how likely.
    links: Vec<(u32, f64)>,
    pub(super) choices: Vec<Choice>,
    /// Where each member's choices end.
    ends: Vec<usize>,
    /// The choice that each member makes.
    pub(super) policy: Vec<usize>,
    pub(super) worths: Vec<f64>,
    is_iterated: bool,
    matrix: Vec<f64>,
}

impl Group {
    pub(super) fn clear(&mut self) {
        self.links.clear();
        self.choices.clear();
        self.ends.clear();
    }

    #[inline]
    pub(super) fn add_link(&mut self, member: u32, chance: f64) {
        self.links.push((member, chance));
    }

    #[inline]
    pub(super) fn end_option(&mut self, exit: Exit) {
        let first = self.choices.last().map_or(0, |choice| choice.links.end);
        self.choices.push(Choice { exit, links: first..self.links.len() });
    }

    pub(super) fn end_member(&mut self) {
        self.ends.push(self.choices.len());
    }

    pub(super) fn size(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub(super) fn choices_of(&self, member: usize) -> Range<usize> {
        member.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[member]
    }

    #[inline]
    pub(super) fn links(&self, choice: usize) -> impl Iterator<Item = (usize, f64)> {
        self.links[self.choices[choice].links.clone()].iter().map(|&(member, chance)| (member as usize, chance))
    }

    /// A figure if `member` keeps to `choice` until it takes him elsewhere. `own` is what its exits and its turn add.
    #[inline]
    pub(super) fn look_ahead<const N: usize>(
        &self,
        member: usize,
        choice: usize,
        own: [f64; N],
        figures: &[[f64; N]],
    ) -> Option<[f64; N]> {
        let (mut leaves, mut sums) = (self.choices[choice].exit.chance, own);
        for (other, chance) in self.links(choice).filter(|&(other, _)| other != member) {
            leaves += chance;
            sums = add_lanes(sums, chance, figures[other]);
        }
        (leaves > 0.0).then(|| sums.map(|sum| sum / leaves))
    }

    #[inline]
    pub(super) fn worth_of(&self, member: usize, choice: usize, worths: &[f64]) -> f64 {
        self.look_ahead(member, choice, [self.choices[choice].exit.worth], worths.as_chunks().0)
            .map_or(0.0, |[worth]| worth)
    }

    /// Finds each member's worth, and a policy that earns it. Gives how much more the true worths may be.
    pub(super) fn solve(&mut self, meter: &Meter<'_>) -> Result<f64> {
        self.is_iterated = self.size() > SMALL;
        if self.is_iterated {
            let gap = self.iterate_worths(meter)?;
            if gap <= SETTLED || self.size() > LARGEST_ELIMINATED {
                return Ok(gap);
            }
            self.is_iterated = false;
        } else {
            let by_its_exits = |choice: usize| {
                self.choices[choice].exit.worth / self.choices[choice].exit.chance.max(f64::MIN_POSITIVE)
            };
            let likely_best =
                |member| self.choices_of(member).reduce(|a, b| if by_its_exits(b) > by_its_exits(a) { b } else { a });
            self.policy = (0..self.size()).filter_map(likely_best).collect();
        }
        for _ in 0..MOST_IMPROVEMENTS {
            self.worths = self.evaluate(|exit| [exit.worth], [0.0], meter)?.into_flattened();
            let mut improved = false;
            for member in 0..self.size() {
                let mut best = self.worths[member] * (1.0 + ROUNDING);
                for choice in self.choices_of(member) {
                    let worth = self.worth_of(member, choice, &self.worths);
                    if worth > best && choice != self.policy[member] {
                        (best, self.policy[member], improved) = (worth, choice, true);
                    }
                }
            }
            if !improved {
                return Ok(0.0);
            }
        }
        // Rounding has kept the policy changing, so the ceiling is proved another way.
        self.iterate_worths(meter)
    }

    /// Among the choices that tie, takes those of the shortest bout, and then the first. Says what comes of them.
    pub(super) fn report(&mut self, meter: &Meter<'_>) -> Result<Vec<Report>> {
        let (mut lengths, mut took_the_first) = (Vec::new(), false);
        for _ in 0..MOST_IMPROVEMENTS {
            lengths = self.evaluate(|exit| [1.0 + exit.length], [ENDLESS], meter)?;
            if took_the_first {
                break;
            }
            if !self.shorten(&lengths, false) {
                took_the_first = self.shorten(&lengths, true);
                if !took_the_first {
                    break;
                }
            }
        }
        let chances = self.evaluate(|exit| exit.chances.lanes(), [0.0; 4], meter)?;
        let report = |member: usize| Report {
            chances: Chances::from_lanes(chances[member]),
            length: lengths[member][0],
            choice: (self.policy[member] - self.choices_of(member).start) as u8,
        };
        Ok((0..self.size()).map(report).collect())
    }

    #[inline]
    pub(super) fn ties(&self, member: usize, choice: usize) -> bool {
        self.worth_of(member, choice, &self.worths) >= self.worths[member] - TIE
    }

    /// Moves each member to a tied choice that is shorter, or else to the first that is as short. Says if any moved.
    fn shorten(&mut self, lengths: &[[f64; 1]], to_the_first: bool) -> bool {
        let mut moved = false;
        for member in 0..self.size() {
            let (present, [mut shortest]) = (self.policy[member], lengths[member]);
            let margin = TIE + shortest * if self.is_iterated { 1e-10 } else { ROUNDING };
            for choice in self.choices_of(member).filter(|&choice| choice != present) {
                if !self.ties(member, choice) {
                    continue;
                }
                let Some([length]) = self.look_ahead(member, choice, [1.0 + self.choices[choice].exit.length], lengths)
                else {
                    continue;
                };
                // Where one more turn is lost in the margin, an equal length may hide a choice that never ends.
                let is_as_short =
                    to_the_first && choice < self.policy[member] && margin < 0.5 && length <= shortest + margin;
                if is_as_short || (!to_the_first && length < shortest - margin) {
                    (shortest, self.policy[member], moved) = (length, choice, true);
                }
            }
        }
        moved
    }

    /// Each member's figures under the policy. `own` gives what one turn adds, and `endless` those of a stand-off.
    fn evaluate<const N: usize>(
        &mut self,
        own: impl Fn(&Exit) -> [f64; N],
        endless: [f64; N],
        meter: &Meter<'_>,
    ) -> Result<Vec<[f64; N]>> {
        if self.is_iterated {
            return self.iterate_policy(own, endless, meter);
        }
        let (size, mut matrix) = (self.size(), std::mem::take(&mut self.matrix));
        // Each row has the chance of going to each member, and last that of leaving.
        let width = size + 1;
        matrix.clear();
        matrix.resize(size * width, 0.0);
        let mut figures = Vec::with_capacity(size);
        for (row, &choice) in matrix.chunks_exact_mut(width).zip(&self.policy) {
            self.links(choice).for_each(|(other, chance)| row[other] += chance);
            row[size] = self.choices[choice].exit.chance;
            figures.push(own(&self.choices[choice].exit));
        }
        // Members are taken out from the last. Nothing is subtracted, so even the rarest exit is kept exactly.
        for member in (0..size).rev() {
            let (earlier, row) = matrix[..(member + 1) * width].split_at_mut(member * width);
            let leaves = row[size] + row[..member].iter().sum::<f64>();
            if leaves > 0.0 {
                row.iter_mut().for_each(|chance| *chance /= leaves);
                figures[member] = figures[member].map(|figure| figure / leaves);
            } else {
                (row[size], figures[member]) = (1.0, endless);
            }
            for (other, its_row) in
                earlier.chunks_exact_mut(width).enumerate().filter(|(_, its_row)| its_row[member] > 0.0)
            {
                let through = its_row[member];
                its_row[..member].iter_mut().zip(&*row).for_each(|(chance, onward)| *chance += through * onward);
                its_row[size] += through * row[size];
                figures[other] = add_lanes(figures[other], through, figures[member]);
            }
        }
        for (member, row) in matrix.chunks_exact(width).enumerate() {
            figures[member] =
                (0..member).fold(figures[member], |sums, other| add_lanes(sums, row[other], figures[other]));
        }
        self.matrix = matrix;
        if size > 16 {
            meter.advance((size * size * size / 50) as f64)?;
        }
        Ok(figures)
    }
}
