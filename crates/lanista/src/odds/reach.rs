//! Which places can be reached, and when.

use rustc_hash::FxHashSet;

use super::board::{Board, Place};
use super::finding::Probe;
use super::work::Meter;
use crate::duel::{Habit, Moves};
use crate::{PerSide, Result, Side};

/// The depth of what cannot be reached in time.
pub(super) const NEVER: u32 = u32::MAX;

/// Each place that the probes can lead to within `turns`, finished ones too, with the fewest turns that it takes.
pub(super) fn places(board: &mut Board, probes: &[Probe], turns: u32, meter: &Meter<'_>) -> Result<Vec<Probe>> {
    let mut waiting = probes.to_vec();
    waiting.sort_by_key(|probe| std::cmp::Reverse(probe.played));
    let (mut seen, mut found, mut next) = (Vec::new(), Vec::<Probe>::new(), 0);
    let mut visit = |board: &Board, found: &mut Vec<Probe>, place, played| {
        if seen.len() < board.cell_count() {
            seen.resize(board.cell_count(), false);
        }
        if !std::mem::replace(&mut seen[board.cell(place)], true) {
            found.push(Probe::at(place, played));
        }
    };
    loop {
        let due = |probe: &mut Probe| found.get(next).is_none_or(|open| probe.played <= open.played);
        if let Some(probe) = waiting.pop_if(due) {
            visit(board, &mut found, probe.place, probe.played);
            continue;
        }
        let Some(&Probe { place, played, .. }) = found.get(next) else { return Ok(found) };
        next += 1;
        if played < turns && board.outcome(place).is_none() {
            let pattern = board.pattern_at(place, meter)?;
            let jumps = &board.patterns[pattern].jumps;
            jumps.iter().for_each(|jump| visit(board, &mut found, place.after(jump), played + 1));
            meter.advance(jumps.len() as f64)?;
        }
    }
}

/// Works out every place of each mode that the probes can lead to within `turns`. Gives the fewest turns that each
/// mode takes, and whether the rules were without fault in all of them.
pub(super) fn modes(board: &mut Board, probes: &[Probe], turns: u32, meter: &Meter<'_>) -> Result<(Vec<u32>, bool)> {
    let mut depths = vec![NEVER; board.modes.len()];
    let mut queue = std::collections::VecDeque::new();
    for probe in probes {
        let mode = probe.place.mode;
        if std::mem::replace(&mut depths[mode as usize], if board.is_unrolled() { probe.played } else { 0 }) == NEVER {
            queue.push_back(mode);
        }
    }
    let (mut faultless, mut leads_to, mut listed) = (true, Vec::<Vec<u32>>::new(), 0);
    while let Some(mode) = queue.pop_front() {
        if depths[mode as usize] >= turns || board.modes[mode as usize].ending.is_some() {
            continue;
        }
        faultless &= board.paint_plane(mode, meter)?;
        depths.resize(board.modes.len(), NEVER);
        leads_to.resize(board.modes.len(), Vec::new());
        for pattern in &board.patterns[std::mem::replace(&mut listed, board.patterns.len())..] {
            let known = &mut leads_to[pattern.mode as usize];
            known.extend(pattern.jumps.iter().map(|jump| jump.mode));
            known.dedup();
        }
        for next in std::mem::take(&mut leads_to[mode as usize]) {
            if depths[next as usize] == NEVER {
                depths[next as usize] = depths[mode as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    Ok((depths, faultless))
}

/// Follows the bout turn by turn, and shows `visit` each open place that can be reached on each.
/// `habits` are those that the board has not folded in. It fails at the first fault of the rules that it meets.
pub(super) fn by_turn(
    board: &mut Board,
    habits: PerSide<Option<Habit>>,
    probes: &[Probe],
    turns: u32,
    meter: &Meter<'_>,
    mut visit: impl FnMut(Probe) -> Result<()>,
) -> Result<()> {
    let (mut open, mut seen) = (Vec::<Place>::new(), FxHashSet::default());
    let last_probe = probes.iter().map(|probe| probe.played).max().unwrap_or(0);
    for played in 0..turns {
        let joining = probes.iter().filter(|_| played <= last_probe).filter(|probe| probe.played == played);
        open.extend(joining.map(|probe| probe.place).filter(|&place| seen.insert(place)));
        seen.clear();
        for place in std::mem::take(&mut open) {
            if board.outcome(place).is_some() {
                continue;
            }
            visit(Probe::at(place, played))?;
            let pattern = board.pattern_at(place, meter)?;
            let (pattern, at) = (&board.patterns[pattern], board.situation(place, board.setting.first_turn + played));
            let mut made = PerSide::from_fn(|_| Moves::ALL);
            for (side, habit) in Side::BOTH.into_iter().filter_map(|side| Some((side, habits[side]?))) {
                made[side] =
                    pattern.moves[side].played_by(&board.rules().mix(habit, &at, side, pattern.moves[side])?);
            }
            let is_made = |side: Side, chosen: Option<usize>| chosen.is_none_or(|index| made[side].contains(index));
            let pairs =
                pattern.moves.you.or_pass().flat_map(|you| pattern.moves.foe.or_pass().map(move |foe| (you, foe)));
            for (pair, _) in
                pairs.enumerate().filter(|(_, (you, foe))| is_made(Side::You, *you) && is_made(Side::Foe, *foe))
            {
                let reached = pattern.jumps[pattern.span(pair)].iter().map(|jump| place.after(jump));
                open.extend(reached.filter(|&place| seen.insert(place)));
            }
            meter.advance(board.account_for(&at)? + 4.0 * pattern.jumps.len() as f64)?;
        }
        if open.is_empty() && played >= last_probe {
            break;
        }
    }
    Ok(())
}
