//! A bout in which the turn does not matter, solved in the order that its wounds give.
//!
//! Places that can lead to each other form a group. Tarjan's search finishes each group after all that it can lead
//! to, and it is solved there and then. Most groups are one place. A bout that never ends is a draw.

mod group;
mod iterate;

use self::group::{Exit, Group};
use super::board::{Board, Place};
use super::finding::{Chances, Detail, Finding, Probe, Stakes};
use super::work::Meter;
use super::{TIE, TOLERANCE};
use crate::Result;
use crate::duel::Outcome;

const UNSEEN: u32 = u32::MAX;
const SOLVED: u32 = u32::MAX;

/// The length of a bout that never ends. It is finite so that the less likely stand-off is the shorter.
const ENDLESS: f64 = 1e200;

/// About how many steps of a sweep take as long as one place here.
pub(super) const PLACE_COST: f64 = 60.0;

/// What comes of the play that was chosen at a place.
#[derive(Clone, Copy, Debug, Default)]
struct Report {
    chances: Chances,
    length: f64,
    choice: u8,
}

/// A place whose group is not yet whole.
#[derive(Clone, Copy)]
struct Open {
    slot: u32,
    pattern: usize,
    /// Where the slots that its jumps lead to start, in `targets`.
    first_target: usize,
}

/// A place whose jumps are being followed.
struct Visit {
    place: Place,
    open: Open,
    followed: usize,
    earliest: u32,
}

pub(super) struct Ordered<'a> {
    stakes: Stakes<'a>,
    detail: Detail,
    /// For each cell, the order in which it was first met.
    slots: Vec<u32>,
    /// For each slot: the earliest open slot that it is known to reach, what it is worth, and how much more it may be.
    earliest: Vec<u32>,
    worths: Vec<f64>,
    gaps: Vec<f64>,
    reports: Vec<Report>,
    has_gaps: bool,
    path: Vec<Visit>,
    open: Vec<Open>,
    targets: Vec<u32>,
    group: Group,
    unmetered_jumps: usize,
}

impl<'a> Ordered<'a> {
    pub(super) fn solve(
        board: &mut Board,
        stakes: Stakes<'a>,
        detail: Detail,
        probes: &[Probe],
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let mut ordered = Self {
            stakes,
            detail,
            slots: Vec::new(),
            earliest: Vec::new(),
            worths: Vec::new(),
            gaps: Vec::new(),
            reports: Vec::new(),
            has_gaps: false,
            path: Vec::new(),
            open: Vec::new(),
            targets: Vec::new(),
            group: Group::default(),
            unmetered_jumps: 0,
        };
        for probe in probes {
            ordered.slots.resize(board.cell_count(), UNSEEN);
            if ordered.slots[board.cell(probe.place)] == UNSEEN {
                ordered.search(board, probe.place, meter)?;
            }
        }
        Ok(ordered)
    }

    /// What was found at a place that a probe can lead to.
    pub(super) fn finding(&self, board: &Board, place: Place) -> Finding {
        let slot = self.slots[board.cell(place)] as usize;
        let (low, high) = (self.worths[slot], self.worths[slot] + self.gaps.get(slot).unwrap_or(&0.0));
        let Some(&Report { chances, length, choice }) = self.reports.get(slot) else {
            return Finding { low, high, ..Finding::default() };
        };
        let low = chances.win + self.stakes.of_escape(chances.escape);
        let best =
            board.known_pattern(place).and_then(|pattern| board.patterns[pattern].moves.you.iter().nth(choice.into()));
        let length = (length < ENDLESS.sqrt() && high - low <= TOLERANCE).then_some(length);
        Finding { low, high: high.max(low), chances, length, best, mixes: None }
    }

    /// The option that was chosen in each cell that was reached.
    pub(super) fn choices(&self) -> Vec<Option<u8>> {
        self.slots.iter().map(|&slot| self.reports.get(slot as usize).map(|report| report.choice)).collect()
    }

    fn search(&mut self, board: &mut Board, root: Place, meter: &Meter<'_>) -> Result<()> {
        self.enter(board, root, meter)?;
        'path: while let Some(visit) = self.path.last_mut() {
            let jumps = &board.patterns[visit.open.pattern].jumps;
            let targets = &mut self.targets[visit.open.first_target..][..jumps.len()];
            for (jump, target) in jumps.iter().zip(targets).skip(visit.followed) {
                let next = visit.place.after(jump);
                *target = self.slots[board.cell(next)];
                if *target == UNSEEN {
                    self.enter(board, next, meter)?;
                    continue 'path;
                }
                visit.earliest = visit.earliest.min(self.earliest[*target as usize]);
                visit.followed += 1;
            }
            let (open, earliest) = (visit.open, visit.earliest);
            self.path.pop();
            self.earliest[open.slot as usize] = earliest;
            if earliest == open.slot {
                self.finish(board, open, meter)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn enter(&mut self, board: &mut Board, place: Place, meter: &Meter<'_>) -> Result<()> {
        let slot = self.worths.len() as u32;
        self.slots[board.cell(place)] = slot;
        if let Some(outcome) = board.outcome(place) {
            let [low, high] = match self.stakes.victory.filter(|_| outcome == Outcome::Win) {
                Some(victory) => {
                    let worth = victory.with(board.rules().outline(), &board.modes[place.mode as usize].gauges);
                    worth.row(0)[place.lives.you as usize - 1]
                }
                None => [self.stakes.of(outcome); 2],
            };
            self.add_slot(SOLVED, low, Chances::of(outcome));
            self.set_gap(slot, high - low);
            return Ok(());
        }
        let open = Open { slot, pattern: board.pattern_at(place, meter)?, first_target: self.targets.len() };
        if self.slots.len() < board.cell_count() {
            self.slots.resize(board.cell_count(), UNSEEN);
        }
        let jumps = board.patterns[open.pattern].jumps.len();
        self.add_slot(slot, 0.0, Chances::default());
        self.targets.resize(open.first_target + jumps, UNSEEN);
        board.check_jumps_in_hand(self.targets.len())?;
        self.open.push(open);
        self.path.push(Visit { place, open, followed: 0, earliest: slot });
        self.unmetered_jumps += jumps;
        if self.unmetered_jumps > 1 << 14 {
            meter.advance(2.0 * std::mem::take(&mut self.unmetered_jumps) as f64)?;
        }
        Ok(())
    }

    #[inline]
    fn add_slot(&mut self, earliest: u32, worth: f64, chances: Chances) {
        self.earliest.push(earliest);
        self.worths.push(worth);
        if self.detail == Detail::Report {
            self.reports.push(Report { chances, ..Report::default() });
        }
    }

    fn set_gap(&mut self, slot: u32, gap: f64) {
        if gap > 0.0 {
            self.has_gaps = true;
            self.gaps.resize(self.worths.len(), 0.0);
            self.gaps[slot as usize] = gap;
        }
    }

    /// Solves the group that was entered by `first`.
    #[inline]
    fn finish(&mut self, board: &Board, first: Open, meter: &Meter<'_>) -> Result<()> {
        let start = self.open.iter().rposition(|open| open.slot == first.slot).unwrap_or(0);
        let mut gap = 0.0;
        if start + 1 == self.open.len() {
            self.solve_alone(board, first);
        } else {
            gap = self.solve_together(board, start, meter)?;
        }
        if self.has_gaps {
            let of_target = |&target: &u32| self.gaps.get(target as usize).copied().unwrap_or(0.0);
            gap += self.targets[first.first_target..].iter().map(of_target).fold(0.0, f64::max);
        }
        for index in start..self.open.len() {
            let slot = self.open[index].slot;
            self.earliest[slot as usize] = SOLVED;
            self.set_gap(slot, gap.min(1.0 - self.worths[slot as usize]));
        }
        self.open.truncate(start);
        self.targets.truncate(first.first_target);
        Ok(())
    }

    /// A place that leads back only to itself. Each option is worth the mean of where it leaves for.
    #[inline]
    fn solve_alone(&mut self, board: &Board, open: Open) {
        let (pattern, targets) = (&board.patterns[open.pattern], &self.targets[open.first_target..]);
        let leaving = |option| {
            let span = pattern.span(option);
            let all = pattern.jumps[span.clone()].iter().zip(&targets[span]);
            all.filter(|(_, target)| **target != open.slot).map(|(jump, &target)| (jump.chance, target as usize))
        };
        let (mut options, mut best) = ([(0.0, 0.0); crate::duel::Moves::MOST_AVAILABLE], 0.0_f64);
        for (option, kept) in options.iter_mut().enumerate().take(pattern.ends.len()) {
            let (leaves, sum) = leaving(option).fold((0.0, 0.0), |(leaves, sum), (chance, target)| {
                (leaves + chance, sum + chance * self.worths[target])
            });
            *kept = (leaves, if leaves > 0.0 { sum / leaves } else { 0.0 });
            best = if kept.1 > best { kept.1 } else { best };
        }
        self.worths[open.slot as usize] = best;
        if self.detail == Detail::Bounds {
            return;
        }
        let mut chosen = Report { length: f64::INFINITY, ..Report::default() };
        for (option, &(leaves, _)) in
            options[..pattern.ends.len()].iter().enumerate().filter(|(_, (_, worth))| *worth >= best - TIE)
        {
            let mut report = Report {
                length: if leaves > 0.0 { 1.0 / leaves } else { ENDLESS },
                choice: option as u8,
                ..Report::default()
            };
            for (chance, target) in leaving(option) {
                let (share, next) = (chance / leaves, &self.reports[target]);
                report.chances.add(share, &next.chances);
                report.length += share * next.length;
            }
            if report.length < chosen.length - TIE {
                chosen = report;
            }
        }
        self.reports[open.slot as usize] = chosen;
    }

    /// Gives how much more than was found the group's places may be worth.
    fn solve_together(&mut self, board: &Board, start: usize, meter: &Meter<'_>) -> Result<f64> {
        let members = &self.open[start..];
        // While it is solved, each member's `earliest` is its place in the group.
        members.iter().zip(0..).for_each(|(open, member)| self.earliest[open.slot as usize] = member);
        self.group.clear();
        for open in members {
            let (pattern, targets) = (&board.patterns[open.pattern], &self.targets[open.first_target..]);
            for option in 0..pattern.ends.len() {
                let mut exit = Exit::default();
                for (jump, &target) in pattern.jumps[pattern.span(option)].iter().zip(&targets[pattern.span(option)]) {
                    match self.earliest[target as usize] {
                        SOLVED => {
                            exit.add(jump.chance, self.worths[target as usize], self.reports.get(target as usize))
                        }
                        member => self.group.add_link(member, jump.chance),
                    }
                }
                self.group.end_option(exit);
            }
            self.group.end_member();
        }
        let gap = self.group.solve(meter)?;
        members.iter().zip(&self.group.worths).for_each(|(open, &worth)| self.worths[open.slot as usize] = worth);
        if self.detail == Detail::Report {
            let reports = self.group.report(meter)?;
            members.iter().zip(reports).for_each(|(open, report)| self.reports[open.slot as usize] = report);
        }
        Ok(gap)
    }
}
